"""The built-in roster and armies: how many, how varied, and all legal."""

from collections import Counter
from typing import get_args

import pytest
from msgspec.structs import fields, replace

from engine.cards import vocabulary as v
from engine.cards.abilities import Condition, UnitTest
from engine.cards.armies import faults
from engine.cards.characters import CONTROL_ZONE
from engine.text import slug
from tests.saves.built_in import ABILITIES, ADVANTAGES, CARDS, CHARACTERS, EFFECTS, LIBRARY

CONDITIONS = [each.when for each in ABILITIES + EFFECTS if each.when]
UNIT_TESTS = [
    test
    for test in (
        *(each.only for each in ADVANTAGES + ABILITIES + EFFECTS),
        *(test for when in CONDITIONS for test in (when.user, when.other)),
    )
    if test
]


def ids(card):
    return card.id


def test_the_content_loads_without_a_problem():
    assert not LIBRARY.problems


def test_each_organization_and_the_wanderers_have_seven_characters_or_more():
    sizes = Counter(card.organization for card in CHARACTERS)
    assert set(sizes) == {*v.ORGANIZATIONS, None}
    assert min(sizes.values()) >= 7


@pytest.mark.parametrize("organization", v.ORGANIZATIONS)
def test_each_organization_has_a_leader_an_agent_and_a_team_card(organization):
    roles = {card.role for card in CHARACTERS if card.organization == organization}
    assert roles >= {"leader", "agent"}
    teams = [card for card in ADVANTAGES if card.kind == "team" and card.only]
    assert any(organization in card.only.organization for card in teams)


def test_a_pair_of_wanderers_has_a_team_card():
    pair = [card for card in CHARACTERS if card.team]
    assert [card.organization for card in pair] == [None, None]
    assert pair[0].team == pair[1].team
    assert any(set(card.needs) == set(map(ids, pair)) for card in ADVANTAGES)


def test_every_faction_class_and_innate_ability_is_on_a_character():
    assert {card.faction for card in CHARACTERS} == set(get_args(v.Faction))
    assert {name for card in CHARACTERS for name in card.classes} == set(get_args(v.Class))
    assert {name for card in CHARACTERS for name in card.innate} == set(get_args(v.Innate))
    assert any(card.range for card in CHARACTERS)
    assert any(card.immune for card in CHARACTERS)
    assert any(card.zone > CONTROL_ZONE for card in CHARACTERS)


def test_there_are_thirty_advantage_cards_or_more_over_the_four_kinds():
    assert len(ADVANTAGES) >= 30
    assert {card.kind for card in ADVANTAGES} == set(get_args(v.CardKind))


@pytest.mark.parametrize(
    ("words", "used"),
    [
        (v.TriggerName, {e.on for e in EFFECTS} | {a.trigger for a in ABILITIES}),
        (v.Recipient, {e.to for e in EFFECTS}),
        (v.Duration, {e.lasts for e in EFFECTS}),
        (v.Stat, {e.stat for e in EFFECTS}),
        (v.StateName, {name for e in EFFECTS if e.do == "state" for name in e.state}),
        (v.AbilityKind, {a.kind for a in ABILITIES}),
        (v.AbilityType, {a.type for a in ABILITIES}),
        (v.TargetKind, {a.target for a in ABILITIES}),
    ],
    ids=["trigger", "recipient", "duration", "stat", "state", "kind", "type", "aim"],
)
def test_the_cards_use_the_whole_vocabulary(words, used):
    assert set(get_args(words)) - used == set()


@pytest.mark.parametrize(("kind", "written"), [(Condition, CONDITIONS), (UnitTest, UNIT_TESTS)])
def test_the_cards_use_every_condition(kind, written):
    for key in fields(kind):
        assert any(getattr(each, key.name) != key.default for each in written), key.name


def test_the_cards_spend_action_points_life_and_tokens():
    assert {a.spend.what for a in ABILITIES if a.spend} > {"ap", "life"}


@pytest.mark.parametrize("card", CHARACTERS, ids=ids)
def test_a_character_has_two_to_four_special_actions_that_it_can_pay_for(card):
    actions = [ability for ability in card.abilities if ability.kind != "passive"]
    assert 2 <= len(actions) <= len(card.abilities) <= 4
    gathered = {e.name: e.most for a in card.abilities for e in a.effects if e.do == "tokens"}
    holds = {"ap": card.max_ap, "life": card.life - 1, **gathered}
    for action in actions:
        assert action.type
        assert action.cost <= card.max_ap
        if spend := action.spend:
            assert spend.most + action.cost * (spend.what == "ap") <= holds[spend.what]


@pytest.mark.parametrize("card", CARDS, ids=ids)
def test_a_card_is_automated_described_and_fits_beside_the_board(card):
    assert card.about and card.id == slug(card.name) and len(card.name) <= 16
    assert card.abilities
    for ability in card.abilities:
        assert ability.effects and not ability.text
        assert ability.automated
        assert len(ability.name) <= 15


def test_figures_stay_in_the_tabletop_range():
    bounds = {
        "attack": (3, 7), "damage": (1, 8), "defense": (7, 10), "armor": (0, 6), "life": (8, 50),
        "resistance": (8, 13),
    }  # fmt: skip
    for card in CHARACTERS:
        assert (card.walk, card.run) in ((6, 10), (8, 12), (12, 16)), card.name
        for figure, (least, most) in bounds.items():
            assert least <= getattr(card, figure) <= most, (card.name, figure)


def test_no_name_is_used_twice():
    names = [card.name for card in CARDS]
    names += [ability.name for card in CHARACTERS for ability in card.abilities]
    assert [name for name, uses in Counter(names).items() if uses > 1] == []


def test_the_characters_that_cards_name_exist():
    named = [name for test in UNIT_TESTS for name in test.character]
    named += [name for card in ADVANTAGES for name in card.needs]
    assert set(named) <= set(map(ids, CHARACTERS))


@pytest.mark.parametrize("points", [150, 300])
@pytest.mark.parametrize("side", [*v.ORGANIZATIONS, "light", "dark"])
def test_each_side_has_a_ready_army(side, points):
    army = LIBRARY.armies[f"{side}-{points}"]
    assert army.points == points
    assert army.build == ("organization" if side in v.ORGANIZATIONS else "faction")
    assert any(side in (card.organization, card.faction) for card in army.characters)


@pytest.mark.parametrize("name", LIBRARY.armies)
def test_a_ready_army_is_legal_under_both_rule_sets_and_spends_its_points(name):
    army = LIBRARY.armies[name]
    for rules in get_args(v.Rules):
        assert faults(replace(army, rules=rules)) == []
    assert army.about and army.points - army.cost <= 5
    assert len({card.name[0] for card in army.characters}) == len(army.units)
