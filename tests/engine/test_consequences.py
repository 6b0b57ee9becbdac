"""What previews and menus say of a command, against what the rules then do."""

from contextlib import suppress
from random import Random

import pytest
from pytest import approx

from engine.analysis.consequences import Risks, attack_forecast, risks, summarize
from engine.analysis.forecast import forecast
from engine.analysis.options import commands, fallback, is_legal, options
from engine.game import apply
from engine.model.commands import DODGE
from engine.model.records import Attack
from engine.model.steps import AskReaction
from engine.model.view import imagined, view
from engine.play import notation
from engine.rules.conditions import engaged_with
from tests.engine.enumeration import TooMany, agrees, enumerated
from tests.engine.positions import SEEDS, positions
from tests.helpers import Game, ability, effect, holding, plus, unit
from tui.render.previews import preview_lines


def passive(*effects):
    return ability("Trait", "passive", *effects)


def said(drawing, line, **keys):
    state = Game(drawing, **keys).play("activate 1a").state
    return " ".join(preview_lines(view(state, 1), notation.read(state, line)))


@pytest.mark.parametrize(
    ("target", "warned"),
    [
        (unit(ap=3), True),
        (unit(ap=2), False),
        (unit(ap=3, innate=("damage-resistance",)), False),
        (unit(ap=3, states={"berserk": 2}), False),
        (unit(ap=3, states={"paralyzed": 2}), False),
        (holding(passive(effect("forbid", action="counter")), ap=3), False),
        (holding(passive(effect("cost", action="counter", amount=-1)), ap=2), True),
        (holding(ability("Riposte", "counter", plus("attack", 1), cost=2), ap=2), True),
    ],
)
def test_a_counter_is_warned_of_only_where_it_can_be_made(target, warned):
    assert ("has the AP to counter" in said("Ab", "attack 2b", b=target)) == warned


def test_there_is_no_counter_to_a_long_weapon_or_to_one_that_forbids_it():
    pike = ability("It", "attack", plus("attack", 1), range=2)
    stun = ability("It", "attack", effect("forbid", action="react", to="target", on="use"))
    assert "counter" not in said("A.b", "use it 2b", A=holding(pike))
    assert "AP to counter" not in said("Ab", "use it 2b", A=holding(stun))


def test_the_lack_of_a_dodge_is_warned_of_only_where_the_action_causes_it():
    rally = ability("It", "effect", effect("ap", amount=2), cost=1)
    sidestep = ability("Sidestep", "dodge", plus("defense", 1), cost=0)
    assert "leaves 0 AP: cannot dodge" in said("Ab", "attack 2b", A=unit(ap=2))
    assert "cannot dodge" not in said("Ab", "use it", A=holding(rally, ap=1))
    assert "cannot dodge" not in said("Ab", "attack 2b", A=holding(sidestep, ap=2))
    assert "cannot" not in said("Ab", "attack 2b", A=unit(ap=2, innate=("damage-resistance",)))


def test_the_chance_to_hit_is_the_attackers_own_when_the_defender_strikes_first():
    first_strike = holding(passive(effect("attack", on="attacked")), attack=0)
    lines = said("Ab", "attack 2b", A=unit(max_life=30), b=first_strike)
    assert "(2 AP): hits 70%" in lines and "If it dodges: hits 21%" in lines
    # One time in five the first strike removes it, and its own attack is never rolled.
    assert "(2 AP): hits 56%" in said("AbB", "attack 2b", A=unit(life=1), b=first_strike)


def test_a_series_says_which_figures_are_for_all_of_its_blows():
    flurry = holding(ability("Flurry", "attack", effect("attack"), cost=2))
    lines = said("Ab", "use flurry 2b", A=flurry, b=unit(ap=0, life=1))
    assert "hits 70%" in lines and "kills 91%" in lines and "the first blow's" in lines
    assert "first blow" not in said("Ab", "attack 2b", A=flurry)


def test_each_intercept_is_offered_at_its_own_cost():
    slow = holding(passive(effect("cost", action="intercept", amount=2)))
    game = Game("....d... A......b ....c...", rules="full", c=slow).play("activate 1a; charge 2b")
    offered = {
        option.cost: [command.target for command in commands(game.state, option)]
        for option in options(game.state)
        if option.command.verb == "intercept"
    }
    assert offered == {1: [game["d"].id], 3: [game["c"].id]}


def some_commands(seen, rng):
    """One legal command for each option that has any."""
    for option in options(seen):
        if found := [c for c in commands(seen, option) if c.amount in (None, option.amounts[0])]:
            yield option, rng.choice(found)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_options_cost_is_the_least_ap_for_which_the_rules_allow_it(seed):
    rng, tried = Random(seed), 0
    for seen in positions(seed, "action", "reaction", "intercept", "offer", most=40):
        for option, command in some_commands(seen, rng):
            summary = summarize(seen, command)
            free_step = command.verb == "walk" and not summary.cost
            assert summary.cost == option.cost or free_step
            if summary.cost and "berserk" not in summary.actor.states:
                trial, tried = seen.copy(), tried + 1
                for ap in (summary.cost - 1, summary.cost):
                    trial.units[summary.actor.id].ap = ap
                    assert is_legal(trial, command) == (ap == summary.cost)
    assert tried


@pytest.mark.parametrize("seed", SEEDS)
def test_an_attacks_odds_and_defenses_are_those_of_every_real_roll(seed):
    rng = Random(seed)
    for seen in positions(seed, "action", most=12):
        for _, command in some_commands(seen, rng):
            if attack := summarize(seen, command).attack:
                stated = attack_forecast(seen, command, attack)
                with suppress(TooMany):
                    due = enumerated(seen, command, most=150)
                    assert agrees(stated.taken, due)
                    assert stated.taken.defenses == due.defenses
                    dodged = enumerated(seen, command, dodging=True, most=150)
                    assert (stated.dodged or stated.taken).hit == approx(dodged.hit)


def really(seen, command, seed):
    """The position at the unit's next prompt, with every other prompt declined."""
    state, _ = apply(imagined(seen, seed), command)
    while state.pending and state.pending.tag not in ("action", "activate"):
        state, _ = apply(state, fallback(state))
    return state


@pytest.mark.parametrize("seed", SEEDS)
def test_the_warnings_of_a_move_come_true(seed):
    rng = Random(seed)
    for seen in positions(seed, "action", most=30):
        for _, command in some_commands(seen, rng):
            if command.verb not in ("walk", "run"):
                continue
            summary, after = summarize(seen, command), really(seen, command, "dice")
            if after.pending != seen.pending or after.rolled != seen.rolled:
                continue  # it set off an ability that rolls, so the result is not certain
            stated, mover = risks(seen, command, summary, forecast(seen, command)), after.active
            assert {u.id for u in stated.engages} == {u.id for u in engaged_with(after, mover)}
            assert stated.ends_actions == after.activation.closed
            if not seen.index.listeners:
                assert stated.poison == seen.active.life - mover.life
            if stated.ap_short_of_a_dodge is not None and after.enemies(mover):
                after.attacks = (Attack(after.enemies(mover)[0].id, mover.id, "melee"),)
                after.stack.append(AskReaction(mover.seat))
                assert stated.ap_short_of_a_dodge == mover.ap and not is_legal(after, DODGE)


def test_a_move_warns_of_what_it_engages_and_of_poison():
    game = Game("A....b", A=unit(states={"poison": 2})).play("activate 1a")
    command = notation.read(game.state, "walk e1")
    found = risks(
        game.state, command, summarize(game.state, command), forecast(game.state, command)
    )
    assert found == Risks(engages=(game["b"],), poison=1)
