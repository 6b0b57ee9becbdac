"""The rules for building an army."""

import pytest

from engine.cards.abilities import UnitTest
from engine.cards.armies import Army, Recruit, faults
from tests.helpers import advantage, character

LIGHT, DARK = character("Lit", faction="light"), character("Dim", faction="dark")
STRAY, GUARD = character("Stray"), character("Guard", organization="empire")
SWORD, PLAN = advantage("Sword"), advantage("Plan", kind="plot")


def broken(*units, points=300, build="faction", **keys):
    recruits = tuple(u if isinstance(u, Recruit) else Recruit(u) for u in units)
    return " | ".join(faults(Army(name="A", points=points, build=build, units=recruits, **keys)))


def test_the_total_may_meet_the_limit_or_fall_short_but_not_pass_it():
    army = (Recruit(LIGHT, (SWORD,)), STRAY)
    assert not broken(*army, points=85) and not broken(*army, points=300)
    assert broken(*army, points=84) == "costs 85 points, 1 over the limit of 84"


def test_an_army_needs_a_character():
    assert broken() == "the army has no characters"


def test_no_character_is_in_an_army_twice():
    assert "Stray is in the army 2 times" in broken(STRAY, STRAY)


def test_a_faction_build_never_holds_both_light_and_dark():
    assert "cannot mix Light (Lit) and Dark (Dim)" in broken(LIGHT, DARK)
    assert not broken(LIGHT, STRAY) and not broken(DARK, STRAY)


def test_an_organization_build_holds_one_organization_and_at_least_one_member():
    nun = character("Nun", organization="church")
    assert "not 2: Church and Empire" in broken(GUARD, nun, build="organization")
    assert "at least one member" in broken(STRAY, build="organization")


def test_an_organization_build_takes_one_wanderer_or_one_team_of_any_faction():
    reed, crane = (
        character(n, team="birds", faction=f) for n, f in (("R", "light"), ("C", "dark"))
    )
    assert not broken(GUARD, STRAY, build="organization")
    assert not broken(GUARD, reed, crane, build="organization")
    assert "not 2" in broken(GUARD, reed, crane, STRAY, build="organization")
    assert "not 2" in broken(GUARD, LIGHT, STRAY, build="organization")


def test_there_are_no_more_advantage_cards_than_characters():
    assert "1 too many" in broken(Recruit(STRAY, (SWORD,)), cards=(PLAN,))


def test_a_character_holds_one_card_or_two_with_equipment():
    cards, porter = (SWORD, advantage("Cloak")), character("Porter", innate=("equipment",))
    assert broken(Recruit(STRAY, cards), LIGHT) == "Stray holds 2 cards, and may hold 1"
    assert not broken(Recruit(porter, cards), LIGHT)
    beast = character("Beast", innate=("no-cards",))
    assert broken(Recruit(beast, (SWORD,))) == "Beast holds 1 card, and may hold 0"


def test_each_kind_of_card_has_its_place():
    assert "goes on a character" in broken(STRAY, cards=(SWORD,))
    assert "goes on the army" in broken(Recruit(STRAY, (PLAN,)))


def test_a_card_may_restrict_who_takes_it_and_how_often():
    halo = advantage("Halo", only=UnitTest(faction=("light",)), copies=1)
    duet = advantage("Duet", kind="team", needs=("lit", "guard"))
    assert not broken(Recruit(LIGHT, (halo,)), GUARD, cards=(duet,))
    assert broken(Recruit(STRAY, (halo,))) == "Stray may not take Halo"
    assert "2 copies of Halo" in broken(Recruit(LIGHT, (halo,)), Recruit(STRAY, (halo,)))
    assert broken(LIGHT, cards=(duet,)) == "Duet needs Guard in the army"


def test_the_full_rules_add_a_tenth_for_cards_alone():
    dear = Recruit(STRAY, (advantage("Crown", cost=8),))
    assert not broken(dear, LIGHT, points=80, rules="full")
    assert "1 over the limit of 79" in broken(STRAY, LIGHT, points=79, rules="full")
    assert "8 over" in broken(dear, LIGHT, points=80)


@pytest.mark.parametrize(("role", "points"), [("leader", 500), ("agent", 300)])
def test_the_full_rules_limit_leaders_and_agents(role, points):
    pair = [character(name, role=role) for name in ("One", "Two")]
    assert not broken(*pair, points=points, rules="full")
    assert "allow 1" in broken(*pair, points=points - 1, rules="full")
    assert not broken(*pair, points=100)


def test_agents_need_not_be_unique_under_the_full_rules():
    spy = character("Spy", role="agent")
    assert not broken(spy, spy, rules="full") and broken(spy, spy)
