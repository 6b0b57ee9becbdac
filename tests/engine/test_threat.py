"""Where an enemy could attack in its next activation."""

from random import Random

import pytest

from engine.analysis.consequences import summarize
from engine.analysis.options import commands, fallback, options
from engine.analysis.threat import threats
from engine.board.squares import square
from engine.game import apply
from engine.model.commands import Command
from engine.model.steps import AskActivate
from engine.model.view import imagined
from tests.engine.positions import SEEDS, positions
from tests.helpers import Game, ability, effect, holding, plus, unit

ROW = "A" + "." * 28 + "b"
DART = ability("Dart", "distance-attack", plus("attack", 1), cost=2, range=10)
LANCE = ability("Lance", "charge", plus("run", 4), cost=4)
GROUND = """
b..#......
...#.~~...
.*....=...
....#.....
.....#...A
"""


def furthest(game):
    (threat,) = threats(game.state, 1)
    return max((29 - at.column for at in threat.squares), default=0)


@pytest.mark.parametrize(
    ("enemy", "squares"),
    [
        (unit(ap=1), 0),
        (unit(ap=2), 3),
        (unit(ap=3), 13),
        (unit(ap=2, abilities=(DART,)), 13),
        (unit(ap=3, abilities=(DART,)), 19),
        (unit(ap=3, abilities=(DART,), states={"seal": 1}), 13),
        (unit(ap=3, abilities=(LANCE,)), 13),
        (unit(ap=4, abilities=(LANCE,)), 17),
    ],
)
def test_an_enemy_reaches_only_as_far_as_it_can_pay_for(enemy, squares):
    assert furthest(Game(ROW, b=enemy)) == squares


def test_a_spent_enemy_threatens_next_turn_with_what_it_recovers():
    game = Game(ROW, b=unit(ap=0))
    game["b"].spent = True
    assert furthest(game) == 13
    assert not threats(game.state, 1)[0].this_turn


def test_an_enemy_that_will_not_act_again_is_no_threat():
    assert threats(Game(ROW, b=unit(states={"paralyzed": 2})).state, 1) == []
    game = Game(ROW, turns=1)
    game["b"].spent = True
    assert threats(game.state, 1) == []


def test_an_engaged_enemy_must_pay_to_escape():
    held = "A" + "." * 28 + "bB"
    assert furthest(Game(held, b=unit(ap=3))) == 3
    assert furthest(Game(held, b=unit(ap=4))) == 13


@pytest.mark.parametrize(
    ("change", "ap", "squares"),
    [
        (effect("forbid", action="move"), 5, 1),
        (effect("forbid", action="charge"), 3, 9),
        (effect("cost", action="charge", amount=-1), 2, 13),
        (effect("cost", action="attack", amount=1), 2, 0),
        (plus("run", -2), 3, 11),
        (effect("ap", amount=1, on="activation"), 2, 13),
    ],
)
def test_effects_on_the_enemy_change_its_reach(change, ap, squares):
    assert furthest(Game(ROW, b=holding(ability("It", "passive", change), ap=ap))) == squares


def test_a_berserk_enemy_neither_escapes_nor_passes_a_nearer_target():
    berserk = unit(ap=5, states={"berserk": 2})
    assert furthest(Game("A" + "." * 28 + "bB", b=berserk)) == 1
    (threat,) = threats(Game("A" + "." * 28 + "b...B", b=berserk).state, 1)
    assert min(at.column for at in threat.squares) == 29 - 4


def after(state, command):
    """With every roll a 10 and every other prompt declined; None if the unit cannot go on."""
    state = imagined(state, "test")
    state.fixed_dice = (10,)
    state, _ = apply(state, command)
    while state.pending and state.pending.tag not in ("action", "activate"):
        state, _ = apply(state, fallback(state))
    return state if state.pending and state.pending.tag == "action" else None


def can_attack(state, target, steps=(("escape",), ("walk", "run"))):
    """By the real options, after an escape and a move."""
    if state is None:
        return False
    menu = options(state)
    aimed = (c for o in menu if o.aim == "unit" for c in commands(state, o) if c.target == target)
    if any(summarize(state, command).attack for command in aimed):
        return True
    return any(
        can_attack(after(state, command), target, steps[place + 1 :])
        for place, verbs in enumerate(steps)
        for option in menu
        if option.command.verb in verbs
        for command in commands(state, option)
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_in_random_positions_it_agrees_with_what_each_enemy_can_really_do(seed):
    rng = Random(seed)
    for seen in positions(seed, "action", most=3):
        own = seen.active
        for threat in (each for each in threats(seen, own.side) if each.this_turn):
            state, enemy = seen.copy(), threat.enemy
            state.stack = [AskActivate(enemy.seat)] * 2
            if not (state := after(state, Command("activate", enemy.id))):
                continue
            state.put(target := state.units[own.id], None)
            target.hidden = False
            free = [at for at in state.board.squares() if state.is_free(at)]
            near = [at for at in free if state.board.distance(at, enemy.square) < 20]
            for at in rng.sample(near, 2):
                state.put(target, at)
                assert (at in threat.squares) == can_attack(state, own.id), (enemy.name, at)


@pytest.mark.parametrize("keys", [{"ap": 3}, {"ap": 2, "range": 3}, {"ap": 3, "range": 2}])
def test_it_agrees_with_what_the_enemy_can_really_do(keys):
    game = Game(GROUND, first=2, b=unit(walk=3, run=5, **keys))
    (threat,) = threats(game.state, 1)
    active, _ = apply(game.state, Command("activate", game["b"].id))
    really = set()
    for at in filter(active.is_free, active.board.squares()):
        state = active.copy()
        state.put(state.units[game["A"].id], at)
        really |= {at} if can_attack(state, game["A"].id) else set()
    assert threat.squares == really
    assert square("b2") in really
