"""What the short form of an ability says."""

import pytest

from engine.cards import text
from engine.cards.abbreviations import SHORTEST, abbreviated
from engine.cards.abilities import Ability, Spend
from engine.cards.summaries import summary
from saves.library import built_in

ABILITIES = [a for card in built_in().cards.characters.values() for a in card.abilities]
BY_NAME = {ability.name: ability for ability in ABILITIES}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Dazzle", 'shot 12": +2 Attack; on hit foe blind 1 (Effect 15)'),
        ("Couched Lance", "charge: +2 Damage, pierces 2 Armor"),
        ("Throat Cut", "attack if self is hidden: +1 attack die, +3 Damage"),
        ("Shield Bash", 'attack: +2 Attack; on hit foe -1 AP, pushed 2"'),
        ("Cutpurse", "attack: on hit foe -1 AP, self +1 AP; once a turn"),
        ("Unstable", 'passive: when removed: all others within 1" -3 life'),
        ("Dirge", "area: foes in zone -2 Damage; upkeep 1 AP"),
        ("Cover Them", 'react when a friend within 2" is attacked: friend +4 Armor'),
        ("Benison", "on self/friend in zone: choose Vigour/Bulwark/Mending; once a turn"),
    ],
)
def test_a_summary_says_what_it_is_when_and_to_whom(name, expected):
    assert str(summary(BY_NAME[name])) == expected


def test_no_summary_leaves_out_a_condition_an_effect_number_an_upkeep_or_a_limit():
    for ability in ABILITIES:
        said = str(summary(ability)).replace("the foe", "the target").replace("if self", "if it")
        terms = text.terms(ability, False)
        wanted = [term.removeprefix("only ").replace("never ", "except ") for term in terms]
        wanted += [f"Effect {e.resist}" for e in ability.effects if e.resist is not None]
        wanted += [text.effect_condition(ability, [e]) for e in ability.effects if e.when]
        assert [part for part in wanted if part not in said] == [], said


def test_one_of_a_plural_token_reads_well():
    assert "spend 1 of its orders" in text.terms(BY_NAME["Shift Ground"], False)
    assert "spend 2 orders" in text.terms(BY_NAME["Strike Now"], False)


def test_only_an_enemy_is_called_a_foe():
    assert "if target life 3+" in abbreviated(str(summary(BY_NAME["Stimulant"])), SHORTEST)
    assert "if foe hurt" in abbreviated(str(summary(BY_NAME["Passing Bell"])), SHORTEST)


def test_abbreviating_keeps_every_figure():
    for said in (str(summary(ability)) for ability in ABILITIES):
        short = iter(abbreviated(said, SHORTEST))
        assert all(digit in short for digit in said if digit.isdigit()), said


def test_an_ability_applied_by_hand_still_has_its_terms():
    rite = Ability(name="Rite", kind="effect", cost=1, target="enemy", range=8, per_game=1,
                   spend=Spend(what="life", least=2, most=2), text="As you like.")  # fmt: skip
    assert str(summary(rite)) == 'on a foe within 8": by hand; spend 2 life, once a game'
