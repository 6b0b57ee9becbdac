from random import Random

import pytest

from engine.cards.abilities import Ability
from engine.cards.armies import Army, Recruit, faults
from engine.cards.characters import Advantage, Cards
from engine.cards.fill import fill, random_army
from saves.library import built_in
from tests.helpers import character

CARDS = built_in().cards


def cards_of(*characters):
    return Cards({card.id: card for card in characters})


def army_of(*characters, **keys):
    units = tuple(map(Recruit, characters))
    return Army(**{"name": "Test", "points": 150, "build": "faction", "units": units, **keys})


@pytest.mark.parametrize("rules", ["basic", "full"])
@pytest.mark.parametrize("points", [100, 150, 300, 600])
def test_a_random_army_is_legal_and_spends_its_points(points, rules):
    for seed in range(3):
        army = random_army(CARDS, points, rules, Random(seed))
        assert not faults(army)
        assert army.cost >= 0.85 * points and army.levels >= 0.75 * points


def test_the_seed_alone_decides_the_army():
    backwards = Cards(dict(reversed(CARDS.characters.items())), CARDS.advantages)
    army = fill(army_of(), CARDS, Random(1))
    assert army == fill(army_of(), backwards, Random(1)) != fill(army_of(), CARDS, Random(2))


def test_an_illegal_army_keeps_all_it_has_and_breaks_no_new_rule():
    army = army_of(character("Sun", faction="light"), character("Moon", faction="dark"))
    filled = fill(army, CARDS, Random(1))
    assert filled.characters[:2] == army.characters and len(filled.units) > 2
    assert faults(filled) == faults(army)


def test_a_team_card_brings_in_its_team():
    crowd = [character(f"Extra {number}") for number in range(20)]
    pact = Advantage(id="pact", name="Pact", kind="team", cost=5, needs=("reed", "crane"))
    cards = cards_of(*crowd, character("Reed"), character("Crane"))
    assert not faults(fill(army_of(cards=(pact,)), cards, Random(1)))


def test_a_lone_wanderer_gets_an_organization():
    army = army_of(character("Drifter"), build="organization")
    assert not faults(fill(army, CARDS, Random(1)))


def test_characters_that_need_the_referee_come_last():
    by_hand = (Ability(name="Odd", text="Something odd."),)
    odd = [character(f"Odd {number}", abilities=by_hand) for number in range(9)]
    plain = [character(f"Plain {number}") for number in range(3)]
    assert not fill(army_of(), cards_of(*odd, *plain), Random(1)).needs_referee
