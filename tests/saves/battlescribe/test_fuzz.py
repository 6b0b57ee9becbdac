"""Whatever the input, the import gives cards that a pack takes, or a refusal."""

import re
from contextlib import suppress
from random import Random

import pytest

from engine.cards.abilities import Ability
from engine.errors import GameError
from saves.battlescribe.headers import passages
from saves.battlescribe.job import ImportJob
from saves.battlescribe.translation import translate
from saves.codec import structure, unstructure
from tests.saves.battlescribe.invented import ROSTER, SYSTEM, as_json, xml, zipped
from tests.saves.battlescribe.test_grammar import UNDERSTOOD, WREN

ODD = ["", "-1", "0", "1e999", "9" * 40, "²", "٣", "/", "::", "...", "o" * 12, "e-wren-oakhart",
       "g-pilot", "g-advantage-cards", "x" * 300, "oo — (", "Team", "Pilot", "ß" * 60]  # fmt: skip
ODD_JSON = ["null", "[]", "{}", "[[1]]", "true", "1e999", '"\\ud800"', '"\\u001b[2J"', '{"a":[{}]}']


def mutated(text, chance, form):
    places = list(
        re.finditer(r'(?<==")[^"]*|(?<=>)[^<]+' if form == "xml" else r'(?<=: )"[^"]*"', text)
    )
    for place in sorted(chance.sample(places, 4), key=lambda found: -found.start()):
        odd = chance.choice(ODD)
        if form == "json":
            odd = chance.choice([f'"{odd}"', *ODD_JSON[: chance.randrange(len(ODD_JSON) + 1)]])
        text = text[: place.start()] + odd + text[place.end() :]
    return text.encode()


@pytest.mark.parametrize(("form", "write"), [("xml", xml), ("json", as_json)])
def test_odd_values(tmp_path, form, write, rounds=40):
    chance, done = Random(6), 0
    paths = [tmp_path / "data", tmp_path / "list"]
    for number in range(rounds):
        for path, tree in zip(paths, (SYSTEM, ROSTER), strict=True):
            path.write_bytes(mutated(write(tree), chance, form))
        with suppress(GameError):
            ImportJob(tmp_path / str(number)).run(paths)
            done += 1
    assert done > rounds // 2


@pytest.mark.parametrize("data", [xml(SYSTEM).encode(), zipped({"a.gst": xml(SYSTEM)})], ids=len)
def test_damaged_bytes(tmp_path, data, rounds=60):
    chance, refused = Random(7), 0
    for number in range(rounds):
        damaged = bytearray(data)
        for _ in range(3):
            damaged[chance.choice([-1, 1]) * chance.randrange(90)] = chance.randrange(256)
        (path := tmp_path / "a.gstz").write_bytes(damaged)
        try:
            ImportJob(tmp_path / str(number)).run([path])
        except GameError:
            refused += 1
    assert refused > rounds // 3


def test_shuffled_phrases(rounds=1500):
    chance, automated = Random(8), 0
    texts = [case[1] for case in UNDERSTOOD]
    for _ in range(rounds):
        said = ". ".join(chance.sample(texts, chance.randint(1, 2))).split()
        if chance.random() < 0.5:
            at = chance.randrange(len(said))
            said[at : at + 1] = chance.choice(
                [[], ["0"], ["99"], chance.choice(texts).split()[-3:]]
            )
        for passage in passages(chance.choice(UNDERSTOOD)[0], " ".join(said)):
            ability = translate(passage, WREN).ability
            assert structure(unstructure(ability), Ability) == ability
            assert bool(ability.text) != bool(ability.note) or not said
            automated += ability.automated
    assert automated > rounds // 30
