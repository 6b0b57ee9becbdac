"""The built-in organization advantages, and the cards that change deployment."""

from collections import Counter

import pytest

from engine.cards import vocabulary as v
from engine.cards.armies import Army, Recruit
from engine.cards.options import with_options
from engine.model.records import Attack
from engine.rules.deployment import allowance
from engine.rules.stats import stat
from tests.helpers import Game, unit
from tests.saves.built_in import ADVANTAGES, LIBRARY

CARD = LIBRARY.cards.advantages
GEAR = with_options(LIBRARY.cards.characters["heron-gear"])


def test_each_organization_has_two_advantages():
    cards = [card for card in ADVANTAGES if card.kind == "organization"]
    assert Counter(card.only.organization[0] for card in cards) == dict.fromkeys(v.ORGANIZATIONS, 2)


@pytest.mark.parametrize(
    ("key", "name", "mode", "foe_life", "gain"),
    [
        ("drilled-ranks", "defense", "charge", 12, 1), ("drilled-ranks", "defense", "melee", 12, 0),
        ("shared-creed", "resistance", "melee", 12, 1), ("rangefinders", "range", "ranged", 12, 2),
        ("full-gallop", "damage", "charge", 12, 1), ("full-gallop", "damage", "melee", 12, 0),
        ("scent-of-blood", "attack", "melee", 5, 1), ("scent-of-blood", "attack", "melee", 6, 0),
        ("assembly-line", "resistance", "melee", 12, 0),
    ],
)  # fmt: skip
def test_a_figure_changes_for_every_unit(key, name, mode, foe_life, gain):
    game = Game("ABc", army_cards={1: [CARD[key]]}, B=unit(range=8), c=unit(life=foe_life))
    attack = Attack(*((2, 1) if name == "defense" else (1, 2)), mode)
    assert stat(game.state, game["B"], name, attack) - getattr(game["B"].character, name) == gain


@pytest.mark.parametrize(
    ("key", "change", "amount"),
    [("forward-camp", "zone", 3), ("pathfinders", "advanced", 1), ("feigned-march", "redeploy", 2)],
)
def test_a_change_to_deployment(key, change, amount):
    game = Game("A.b", army_cards={1: [CARD[key]]})
    assert [allowance(game.state, game[letter], change) for letter in "Ab"] == [amount, 0]


def test_a_death_mends_the_killer_and_the_friends_nearby():
    cards = {1: [CARD["feast-of-fear"]], 2: [CARD["vigil"]]}
    hurt = {letter: unit(life=1, ap=0) for letter in "bcd"}
    game = Game("Ab....cd", dice=[9], army_cards=cards, A=unit(life=1), **hurt)
    game.play("activate a1; attack b1")
    assert [game[letter].life for letter in "Acd"] == [4, 3, 1]


def test_the_assembly_line_makes_gears_cheaper_and_steadier():
    card = CARD["assembly-line"]
    army = Army(name="A", points=200, build="organization", cards=(card,), units=(Recruit(GEAR),))
    game = Game("A.b", army_cards={1: [card]}, A=unit(GEAR))
    assert (army.cost, stat(game.state, game["A"], "resistance")) == (45, 10)
