"""Where an enemy could attack in its next activation."""

import pytest

from engine.analysis.options import commands, options
from engine.analysis.threat import threats
from engine.board.squares import square
from engine.game import apply
from engine.model.commands import Command
from tests.helpers import Game, ability, plus, unit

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


def can_attack(state, target):
    """By the real options, after any one move."""

    def strikes(now):
        aimed = (c for o in options(now) if o.aim == "unit" for c in commands(now, o))
        return any(command.target == target for command in aimed)

    moves = (c for o in options(state) if o.aim == "square" for c in commands(state, o))
    return strikes(state) or any(strikes(apply(state, move)[0]) for move in moves)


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
