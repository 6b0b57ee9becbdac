"""An ability applied by hand keeps the terms that its card states."""

from engine.cards.abilities import Ability
from engine.rules.stats import stat
from tests.helpers import Game, holding, unit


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
