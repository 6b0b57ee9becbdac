"""An ability applied by hand keeps the terms that its card states."""

import pytest

from engine.analysis.options import options
from engine.cards.abilities import Ability
from engine.play import notation
from engine.rules.stats import stat
from tests.helpers import Game, holding, unit
from tui.render.previews import preview_lines


def using(drawing="Ab..c", **keys):
    rite = Ability(name="Rite", text="Do as the card says.", **{"kind": "effect", "cost": 1} | keys)
    game = Game(drawing, referee="on", dice=[5] * 3, A=holding(rite), b=unit(ap=0, max_life=40))
    return game.play("activate 1a")


def next_turn(game):
    return game.play("end; activate 2b; end; activate 2c; end")


def test_tokens_are_added_and_never_fall_below_none():
    game = using().play("use rite; tokens 1a embers +3; tokens 1a embers -1; tokens 2b ash -1")
    assert (game["A"].tokens, game["b"].tokens) == ({"embers": 2}, {"ash": 0})


def test_only_the_first_attack_of_a_charge_has_its_bonus():
    game = using(kind="charge").play("use rite; strike 2b; strike 2b; done")
    assert game.log.count("+ 2 charge") == 1


def test_a_change_lasts_while_its_upkeep_is_paid():
    game = next_turn(using(upkeep=2).play("use rite; stat 2b armor -1; done"))
    assert (game.pending, game.state.pending.cost) == ((1, "upkeep"), 2)
    assert stat(game.state, game["b"], "armor") == 0
    assert stat(game.play("drop").state, game["b"], "armor") == 1


def test_an_upkeep_is_due_whatever_the_steps_were():
    game = using(upkeep=1).play("use rite; done")
    assert game.refusal("use rite") == "it is already in effect"
    assert next_turn(game).pending == (1, "upkeep")


def test_a_unit_that_it_is_aimed_at_must_be_in_range():
    game = using(target="enemy", range=2)
    assert 'the range is 2"' in game.refusal("use rite 2c")
    assert game.play("use rite 2b").pending == (1, "referee")


@pytest.mark.parametrize(("reach", "noted"), [(2, True), (3, False)])
def test_a_strike_beyond_the_stated_range_is_made_and_pointed_out(reach, noted):
    game = using("A...b\n....c", kind="distance-attack", range=reach).play("use rite; strike 2b")
    assert game["b"].life < 40
    assert ('is beyond the 2" range of Rite' in game.log, "beyond" in game.log) == (noted, noted)


def test_a_strike_is_not_measured_for_an_ability_that_states_no_range():
    assert "beyond" not in using("A...b\n....c", kind="attack").play("use rite; strike 2b").log


def wake(trigger):
    return Ability(name="Wake", kind="reaction", trigger=trigger, text="Something happens.")


@pytest.mark.parametrize("trigger", ["dying", "removed"])
def test_it_is_offered_as_its_owner_is_removed(trigger):
    def struck_down(referee):
        doomed = holding(wake(trigger), life=1, ap=0)
        return Game("Abc", referee=referee, dice=[9], b=doomed).play("activate 1a; attack 2b")

    assert struck_down("off").pending == (1, "action")
    for referee, approval in (("on", ""), ("approve", "; approve")):
        game = struck_down(referee)
        assert game.pending == (2, "offer")
        game.play(f"use wake; life 1a -3; done{approval}")
        assert (game["A"].life, game["b"].place, game.pending) == (9, "removed", (1, "action"))


def test_it_is_offered_in_its_phase():
    game = Game("Ab..c", referee="on", A=holding(wake("upkeep"))).play("activate 1a")
    assert next_turn(game).pending == (1, "offer")


def test_a_power_with_no_moment_is_listed_at_its_own_prompts_and_outlives_its_owner():
    odd = holding(Ability(name="Odd", text="Something happens."), life=1, ap=0)
    game = Game("ABc ... D..", referee="on", dice=[9], B=odd)

    def listed():
        return "Odd" in [option.label for option in options(game.state)]

    assert listed() and game.play("activate 1a") and not listed()
    game.play("end; activate 2c; attack 1b; end; use odd; life 2c -2; done")
    assert game["c"].life == 10


def test_a_strike_by_hand_outside_any_activation_has_a_preview():
    game = Game("Ab", referee="on", A=unit(abilities=(wake("start"),))).play("use wake")
    assert game.state.active is None
    assert "hits 70%" in preview_lines(game.state, notation.read(game.state, "strike 2b"))[0]
