"""The page on writing cards names the whole vocabulary, and its examples work."""

import re
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import fields

from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Condition, Effect, EffectOption, Spend, UnitTest
from engine.cards.characters import Advantage, Character
from saves.library import load_library
from tests.helpers import Game, unit

PAGE = (Path(__file__).parents[2] / "docs" / "cards.md").read_text(encoding="utf-8")


@pytest.fixture
def library(tmp_path):
    for number, example in enumerate(re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)):
        path = tmp_path / ("maps/mill-pond.toml" if "zones" in example else f"packs/{number}.toml")
        path.parent.mkdir(exist_ok=True)
        path.write_text(example, encoding="utf-8")
    loaded = load_library(tmp_path)
    assert loaded.problems == []
    return loaded


def test_the_example_character_blinds_and_then_hits_harder(library):
    game = Game("Ab....", dice=[1, 4], A=unit(library.cards.characters["lamplighter"]))
    game.play("activate a1; use flare b1; use hot-pole b1; pass")
    assert (game["b"].states, game["b"].life, game.at("b")) == ({"blind": 1}, 6, "d1")


def test_the_example_card_spends_its_tokens_on_a_choice(library):
    holder = unit(cards=[library.cards.advantages["storm-jar"]], tokens={"thunder": 1})
    game = Game("A.b", A=holder).play("activate a1; use uncork with 2; choose bolt")
    assert (game["b"].life, game["A"].tokens) == (8, {"thunder": 0})


def test_the_example_map_seats_up_to_four(library):
    assert len(library.maps["mill-pond"].zones_for(3)) == 3


def test_the_page_names_every_word_and_key():
    lists = (
        v.Faction,
        v.Class,
        v.Role,
        v.CardKind,
        v.StateGroup,
        v.Innate,
        v.Stat,
        v.AbilityType,
        v.AbilityKind,
    )
    lists += (
        v.TargetKind,
        v.Recipient,
        v.TriggerName,
        v.Duration,
        v.ActionName,
        v.Status,
        v.AttackTag,
    )
    records = (Character, Advantage, Ability, Effect, EffectOption, Spend, Condition, UnitTest)
    words = {word for each in lists for word in get_args(each)}
    words |= {key.name for record in records for key in fields(record)}
    assert words - set(re.findall(r"`([\w-]+)`", PAGE) + re.findall(r"(\w+) = ", PAGE)) == set()
