"""The shipped rules scripts, checked without the data that they are for."""

import re
from collections import Counter

import pytest

from engine.cards.text import rules_text
from saves.battlescribe.headers import Header, Passage
from saves.battlescribe.rules_scripts import FOLDER, scripted_abilities, shipped_scripts
from saves.files import read_toml, toml_files

FIGURES = ("attack", "damage", "defense", "armor", "life", "resistance")


def stand_in(name):
    return 3 if name in FIGURES else f"the {name}"


@pytest.mark.parametrize("key", shipped_scripts())
def test_a_script_gives_abilities_that_a_pack_would_accept(key):
    script = shipped_scripts()[key]
    assert re.fullmatch(r"[0-9a-f]{12}", key) and script.entry and script.does
    passage = Passage(Header("Sample", cost=1), "Its words.")
    abilities = scripted_abilities(script, passage, stand_in)
    assert all(rules_text(ability) for ability in abilities)
    assert all(ability.automated for ability in abilities) == (not script.by_hand)


def test_no_text_has_two_scripts():
    keys = Counter(t["text"] for path in toml_files(FOLDER) for t in read_toml(path)["scripts"])
    assert [key for key, count in keys.items() if count > 1] == []
