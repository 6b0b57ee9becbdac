"""Rules scripts at work in an import, on invented data."""

import pytest

from engine.cards.characters import Cards
from engine.cards.text import rules_text
from saves.battlescribe.cards import import_cards
from saves.battlescribe.headers import passages
from saves.battlescribe.markup import parse
from saves.battlescribe.report import Report, texts_line
from saves.battlescribe.rules_scripts import Script, fingerprint, shipped_scripts
from saves.battlescribe.sources import Document
from tests.saves.battlescribe.invented import card, group, hero, imported, power, system, xml

GUST = ("oo — Gust (Ki, Attack)", "The wind is with her, and 2 of its teeth.")
JAB = ("o — Jab (Ki, Attack)", "+1 Attack.")
BITE = {"kind": "attack", "effects": [{"do": "modify", "stat": "damage", "amount": 2}]}


def key(title, text):
    return fingerprint(passages(title, text)[0])


@pytest.fixture
def ship(monkeypatch):
    def add(source, *abilities, **keys):
        script = Script(key(*source), "e", "Does a thing.", abilities, **keys)
        monkeypatch.setitem(shipped_scripts(), script.text, script)

    return add


def wren(*texts, **keys):
    data, report = system(hero("Wren", *(power(*text) for text in texts), **keys)), Report()
    cards = import_cards(
        [Document("data", parse(xml(data).encode(), "data"))], Cards(), report
    ).cards
    return cards.characters["wren"], report


def reasons(report, heading):
    return [note.reason for note in report.notes if note.heading == heading]


def test_a_script_takes_its_name_cost_and_type_from_the_heading(ship):
    ship(GUST, BITE, {"part": "Lull", "effects": [{"do": "pierce", "amount": 1}]})
    gust, lull = wren(GUST)[0].abilities
    assert (gust.name, gust.cost, gust.type, gust.note) == ("Gust", 2, "ki", GUST[1])
    assert (lull.name, lull.cost, rules_text(lull)) == ("Gust: Lull", 0, "Pierces 1 Armor.")


def test_case_spacing_and_punctuation_do_not_change_a_text():
    assert key(GUST[0], "the wind is with her;  and 2 of its TEETH") == key(*GUST)


@pytest.mark.parametrize(
    "changed",
    [
        (GUST[0], GUST[1].replace("2", "3")),
        (GUST[0], GUST[1].replace("2", "-2")),
        (GUST[0], GUST[1] + " Once."),
        (GUST[0].replace("oo", "ooo"), GUST[1]),
        (GUST[0].replace("Attack", "Charge"), GUST[1]),
    ],
)
def test_a_changed_text_gets_no_stale_script(ship, changed):
    ship(GUST, BITE)
    assert not wren(changed)[0].abilities[0].automated


def test_a_script_goes_before_the_grammar(ship):
    ship(JAB, BITE)
    assert rules_text(wren(JAB)[0].abilities[0]) == "+2 Damage."


def test_a_script_names_other_texts_and_second_figures_without_spelling_them(ship):
    effects = [{"do": "set", "stat": "damage", "amount": "@damage"}]
    ship(GUST, {"kind": "attack", "effects": effects, "when": {"after": f"@{key(*JAB)}"}})
    found, _ = wren(GUST, JAB, line="5 4/7 9 1 13 10 8/12 3/4")
    assert rules_text(found.abilities[0]) == "Damage becomes 7. Only right after Jab."


def test_a_script_amends_another_ability_and_its_card(ship):
    amends = ({"text": key(*JAB), "range": 2, "effects": BITE["effects"]},)
    ship(GUST, amends=amends, card={"innate": ["flight"]}, assumes="she flies")
    found, report = wren(GUST, JAB)
    assert [rules_text(a) for a in found.abilities] == ['Reaches 2". +1 Attack and +2 Damage.']
    assert found.innate == ("flight",) and "she flies" in reasons(report, "Assumed")


def test_a_script_whose_other_text_has_changed_is_left_to_the_players(ship):
    ship(GUST, amends=({"text": key(*JAB), "range": 2},))
    found, report = wren(GUST, (JAB[0], "+2 Attack."))
    assert [(a.automated, a.range) for a in found.abilities] == [(False, None), (True, None)]
    assert "its script does not fit" in reasons(report, "Not automated")[0]


def test_a_script_can_give_terms_to_what_stays_by_hand(ship):
    ship(GUST, {"kind": "effect", "upkeep": 1, "target": "enemy", "range": 6}, by_hand="one-off")
    found, report = wren(GUST)
    (gust,) = found.abilities
    assert (gust.automated, gust.text, gust.upkeep, gust.range) == (False, GUST[1], 1, 6)
    assert reasons(report, "Not automated") == ["one-off"]


def test_a_script_is_for_an_advantage_card_too(ship):
    ship(("Charm", GUST[1]), BITE | {"cost": 1}, card={"discard": True})
    cards, _ = imported(system(hero("Wren"), group("Equipment", card("Charm", GUST[1]))))
    assert cards.advantages["charm"].automated and cards.advantages["charm"].discard


def test_every_text_is_accounted_for(ship):
    ship(GUST, BITE)
    _, report = wren(GUST, JAB, ("Odd", "Who knows?"), ("Equipment", "Holds two cards."))
    assert texts_line(report.texts) == (
        "Of 4 texts: 1 read by the grammar, 1 by a script, 1 stated on the card, "
        "1 left to play by hand"
    )
