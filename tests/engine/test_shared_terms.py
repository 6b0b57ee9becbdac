"""Limits and offers that several abilities or units share, and amounts that a rule works out."""

import pytest

from engine.ai.players import decide
from engine.analysis.options import is_legal, options
from engine.cards.abilities import Ability, Condition, EffectOption, Spend
from engine.errors import Invalid
from engine.model.commands import Command
from engine.model.view import view
from engine.rules.stats import stat
from saves.codec import structure
from tests.engine.casting import DRAINED
from tests.helpers import Game, ability, advantage, effect, holding, plus, unit


def written(**table):
    return structure({"name": "It", "cost": 1, **table}, Ability)


def test_abilities_with_a_shared_limit_use_it_up_together():
    keys = {"cost": 1, "per_turn": 1, "shared_limit": "spells"}
    spells = [ability(name, "effect", plus("armor", 1), **keys) for name in ("Ward", "Wall")]
    game = Game("A.b", A=holding(*spells)).play("activate 1a; use ward")
    assert game.refusal("use wall") == "once a turn, and used"


def test_an_army_card_that_any_unit_uses_alike_is_offered_once():
    mark = effect("mark", name="prey", lasts="game")
    pick = ability("Pick", "reaction", mark, trigger="start", target="enemy", range=999)
    cards = {1: [advantage("Writ", pick, kind="plot")]}
    for states in ({}, {"paralyzed": 1}):
        game = Game("ABC.d", army_cards=cards, A=unit(states=states))
        assert game.pending == (1, "offer")
        assert game.play("pass").pending == (1, "activate")


def test_a_choice_sent_to_an_area_is_made_for_each_unit():
    states = tuple(
        EffectOption(name=name, effects=(effect("state", state=(name,), to="target"),))
        for name in ("haste", "shield")
    )
    bless = ability("Bless", "effect", effect("choose", to="friends", options=states), cost=1)
    game = Game("AB.c", A=holding(bless)).play(
        "activate 1a; use bless; choose haste; choose shield"
    )
    assert (game["A"].states, game["B"].states) == ({"haste": 1}, {"shield": 1})


def test_gnosis_can_be_spent_on_an_ability():
    spend = Spend(what="gnosis", least=1, most=1)
    feast = ability("Feast", "effect", effect("ap", amount=1), spend=spend, per_turn=3)
    game = Game("A.b", rules="full", gnosis=1, A=holding(feast, ap=1)).play(
        "activate 1a; use feast"
    )
    assert (game["A"].ap, game.refusal("use feast")) == (2, "needs 1 Gnosis, has 0")


def test_an_ability_may_have_to_follow_a_throw():
    hurl = ability("Hurl", "attack", effect("throw"), cost=1)
    gloat = ability("Gloat", "effect", plus("armor", 1), when=Condition(after=("throw",)))
    game = Game("Ab.......", dice=[1, 4], A=holding(hurl, gloat), b=DRAINED)
    assert "after a throw" in game.play("activate 1a; use hurl 2b").refusal("use gloat")
    assert stat(game.play("use hurl 2b; use gloat").state, game["A"], "armor") == 2


def test_an_amount_may_count_the_die_of_a_roll():
    heal = {"do": "heal", "amount": 1, "per": "die"}
    roll = {"do": "roll", "least": 1, "options": [{"name": "Mend", "effects": [heal]}]}
    game = Game("A.b", dice=[7], A=holding(written(kind="effect", effects=[roll]), life=1))
    assert game.play("activate 1a; use it")["A"].life == 8
    with pytest.raises(Invalid, match="outside a roll"):
        written(kind="effect", effects=[heal])


def test_a_special_dodge_may_set_damage_resistance_aside():
    screen = written(kind="dodge", effects=[{"do": "ignore", "rule": "damage-resistance"}])
    game = Game("Ab", dice=[5, 5], b=holding(screen, innate=("damage-resistance",)))
    assert "Damage Resistance" in game.play("activate 1a; attack 2b").refusal("dodge")
    assert game.play("use it")["b"].life == 12


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [("cost", 2, 3), ("range", 8, 9), ("area", 1, 2), ("life", 2, 3), ("level", 1, 2)],
)
def test_an_ability_is_used_as_another_alters_it(change, before, after):
    effects = [
        {"do": "lose-life", "amount": 2},
        {"do": "state", "state": "slow", "to": "enemies", "within": 1},
    ]
    bolt = written(kind="distance-attack", range=8, cost=2, effects=effects)

    def figure(name):
        alter = {"do": "alter", "change": change, "amount": 1, "abilities": name}
        game = Game("A.b", A=holding(bolt, written(name="Lens", cost=0, effects=[alter])))
        (used,) = (o.power.ability for o in options(game.play("activate 1a").state) if o.power)
        life, state = used.effects
        figures = (used.cost, used.range, state.within, life.amount, state.level)
        return figures[("cost", "range", "area", "life", "level").index(change)]

    assert (figure("Other"), figure("It")) == (before, after)


def test_a_hand_to_hand_attack_gains_reach_only_where_it_is_named():
    def reaches(**keys):
        alter = {"do": "alter", "change": "range", "amount": 2, **keys}
        lens = written(name="Lens", cost=0, effects=[alter])
        game = Game("A.b", A=holding(written(kind="attack"), lens)).play("activate 1a")
        return is_legal(game.state, Command("use", game["b"].id, name="it"))

    assert reaches(abilities="It") and not reaches()


def test_the_computer_values_an_extra_attack_on_a_unit_that_it_cannot_harm():
    lash = written(kind="effect", effects=[{"do": "attack", "to": "enemies", "within": 2}])
    game = Game("Ab", A=holding(lash), b=unit(innate=("intangible",))).play("activate 1a")
    assert is_legal(game.state, decide("normal", view(game.state, 1), "test"))
