"""Files as people save and type them give the same result, or a message that names the cause."""

import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards.armies import faults
from engine.errors import GameError
from saves import files
from saves.armies import ArmyFolder, army_from_text, army_text, read_army
from saves.errors import FileError
from saves.games import read_save
from saves.library import built_in, load_library
from saves.packs import pack_from_text, pack_text, read_pack_file
from saves.settings import Settings, load_settings, save_settings
from tests.samples import (
    ARMY,
    MAP,
    PACK,
    SAMPLES,
    SAVE,
    SCENARIO,
    edited,
    read_pack,
    read_scenario,
    sample_cards,
)

CONFIG = SAMPLES / "config.toml"


def _settings(path):
    folder = path.parent
    return load_settings(folder if path == CONFIG else path.rename(folder / "config.toml").parent)


READERS = {
    PACK: read_pack,
    ARMY: lambda path: read_army(path, sample_cards()),
    SCENARIO: lambda path: read_scenario(path, sample_cards, "seed"),
    MAP: lambda path: [(m.name, m.map, m.zones) for m in read_pack_file(path).maps],
    SAVE: lambda path: read_save(path).state,
    CONFIG: _settings,
}
SAVED_AS = {
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "Notepad's UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "quoted numbers": lambda text: re.sub(r"(?m)^(\w+) = (\d+)$", r'\1 = "\2"', text).encode(),
    "capital keys": lambda text: re.sub(r"(?m)^\w+ =", lambda k: k[0].upper(), text).encode(),
    "an indent": lambda text: re.sub(r"(?m)^", "\t  ", text).encode(),
    "no-break spaces": lambda text: re.sub(r"(?m)^(\w+) =", "\\1\u00a0=", text).encode(),
}


def _name(value):
    return getattr(value, "stem", None)


@pytest.mark.parametrize("how", SAVED_AS)
@pytest.mark.parametrize("sample", READERS, ids=_name)
def test_a_file_reads_the_same_however_it_was_saved(sample, how, tmp_path):
    path = tmp_path / sample.name
    path.write_bytes(SAVED_AS[how](sample.read_text(encoding="utf-8")))
    assert READERS[sample](path) == READERS[sample](sample)


@pytest.mark.parametrize(
    ("sample", "old", "new"),
    [
        (PACK, '"azur-alliance"', '"Azur  Alliance"'),
        (PACK, '"unaligned"', '"Neutral"'),
        (PACK, "defense", "defence"),
        (PACK, "armor", "Armour"),
        (PACK, "max_ap", '"Max AP"'),
        (PACK, 'team = "reed-and-rush"', 'team = "Reed and Rush"\norganization = "Wanderer"'),
        (PACK, '["prowler", "mystic"]', '"Prowler, Mystic"'),
        (PACK, "life = 13", "life = 13.0"),
        (PACK, '"tide-warden"', '"Tide-Warden"'),
        (ARMY, '"tide-warden"', '" TIDE warden "'),
        (ARMY, '"organization"', '"Organisation"'),
        (ARMY, '["pocket-whetstone"]', '"Pocket Whetstone"'),
        (SCENARIO, '"b1"', '" B1"'),
        (SCENARIO, "haste = 2", 'Haste = "2"'),
        (SCENARIO, "hidden = true", 'hidden = "Yes"'),
        (SCENARIO, "....#.....", ". . . . # . . . . ."),
        (SAVE, 'character = "reed"', 'character = "Reed"'),
        (CONFIG, '"colour-blind"', '"Color Blind"'),
        (CONFIG, '"256"', "256"),
    ],
    ids=_name,
)
def test_a_value_reads_the_same_however_it_was_typed(sample, old, new, tmp_path):
    assert READERS[sample](edited(sample, tmp_path, old, new)) == READERS[sample](sample)


@pytest.mark.parametrize(
    ("sample", "old", "new", "said"),
    [
        (PACK, "attack = 5", "atack = 5", 'warden": unknown key "atack" (did you mean "attack"'),
        (PACK, "attack = 5", 'attack = "five"', 'attack: must be a whole number, not "five"'),
        (PACK, "attack = 5", "attack = true", "attack: must be a whole number"),
        (PACK, "attack = 5", "attack = 5000", "over the limit of 999"),
        (PACK, "attack = 5\n", "", 'the key "attack" is missing'),
        (PACK, "defense = 9", "defense = 9\ndefence = 8", '"defense" is given twice'),
        (PACK, "life = 13", "life = 0", "life: must be at least 1"),
        (PACK, '"poison"', '"poisin"', 'abilities "Salt Cut", effects 2, state 1: "poisin"'),
        (PACK, 'id = "reed"', 'id = "Tide Warden"', "two cards have the id"),
        (PACK, '"Reed"', f'"{"x" * 61}"', "the limit is 60"),
        (ARMY, '"reed"', '"red"', 'units 2: there is no character "red" (did you mean "reed"?)'),
        (ARMY, "points = 100", "points = -1", "points: must be 1 to"),
        (SCENARIO, '"b1"', '"z9"', "z9 is off the 10x3 map"),
        (SCENARIO, '"b1"', '"e2"', "stands in wall"),
        (SCENARIO, '"b1"', '"c1"', "are both at c1"),
        (SCENARIO, "life = 7", "life = 14", "has 14 life; it can have 0 to 13"),
        (SCENARIO, "ap = 4", "ap = 5", "has 5 ap"),
        (SCENARIO, "haste", "hast", 'did you mean "haste"'),
        (SCENARIO, "[4, 9, 3]", "[4, 11]", "dice: a die shows 1 to 10, not 11"),
        (SCENARIO, "first = 1", "first = 3", "first: there is no seat 3"),
        (SCENARIO, "....#.....", "....#....", "map: row 2 has 9 squares"),
        (SCENARIO, "....#.....", "....X.....", "row 2 holds 'X'"),
        (MAP, "h1-i3", "b1-c3", "overlap"),
        (CONFIG, "pace", "speed", 'unknown key "speed"'),
    ],
    ids=_name,
)  # fmt: skip
def test_a_mistake_names_the_file_the_place_and_the_cause(sample, old, new, said, tmp_path):
    with pytest.raises(FileError) as refusal:
        READERS[sample](edited(sample, tmp_path, old, new))
    assert str(tmp_path) in str(refusal.value)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "holds no characters"),
        ('\nname = "Привет"'.encode("cp1251"), "line 2 is not UTF-8 or Windows-1252"),
        (b"a = " + b"[" * 5000 + b"]" * 5000, "nested over the limit"),
        (b"a" + b".a" * 100_000 + b" = 1", "nested over the limit"),
        (b"a = " + b"9" * 5000, "not valid TOML"),
        (b"#" * (files.BIGGEST_FILE + 1), "over the limit of 4 MB"),
    ],
    ids=["empty", "cyrillic", "deep lists", "deep keys", "long number", "huge"],
)
def test_a_file_past_a_limit_is_refused(data, said, tmp_path):
    (path := tmp_path / "pack.toml").write_bytes(data)
    with pytest.raises(FileError, match=said):
        read_pack(path)


def test_names_keep_accents_and_wide_letters_but_lose_escape_codes(tmp_path):
    path = edited(PACK, tmp_path, '"Reed"', r'"Zoe\u0308 葦 [/]\u001b[31m"')
    assert read_pack(path).characters["reed"].name == "Zoë 葦 [/][31m"


@pytest.mark.parametrize("name", ["../../up", "/etc/passwd", "a\\b", "", "...", "nul", "x" * 500])
def test_a_name_never_becomes_a_path(name):
    assert re.fullmatch(r"[a-z0-9][a-z0-9-]{0,50}\.toml", files.file_name(name))
    assert files.file_name(name) != "nul.toml"


def test_every_built_in_card_and_army_survives_being_written():
    library = built_in()
    assert pack_from_text(pack_text(library.cards)) == library.cards
    for army in library.armies.values():
        assert army_from_text(army_text(army), library.cards) == army


def test_the_kept_army_and_settings_open_whole():
    army = read_army(ARMY, sample_cards())
    assert (army.cost, faults(army)) == (90, [])
    assert load_settings(SAMPLES) == Settings(
        name="Red", theme="colour-blind", ascii=True, colours="256", pace="fast", bell=False,
        tutorial_offered=True, keys={"walk": "z"},
    )  # fmt: skip


def test_a_broken_pack_in_the_data_folder_hides_no_other(home):
    files.write_atomically(home / "packs" / "bad.toml", "[[characters]]\nid = 3.5")
    files.write_atomically(home / "packs" / "good.toml", PACK.read_text())
    files.write_atomically(home / "maps" / "Two Banks.toml", MAP.read_text())
    library = load_library()
    assert "reed" in library.cards.characters
    assert "two-banks" in library.maps
    assert ["bad.toml" in str(problem) for problem in library.problems] == [True]
    assert "reed" not in built_in().cards.characters


def test_the_shelf_never_overwrites_another_army(tmp_path):
    shelf, army = ArmyFolder(tmp_path), read_army(ARMY, sample_cards())
    path = shelf.save(army)
    with pytest.raises(FileError, match="already an army"):
        shelf.save(army)
    assert shelf.save(army, replacing=path) == path
    assert [found.army for found in shelf.armies(sample_cards())] == [army]


def test_broken_settings_are_not_overwritten(home):
    files.write_atomically(home / "config.toml", "theme = ")
    with pytest.raises(FileError):
        save_settings(home, Settings(name="Red"))
    assert (home / "config.toml").read_text() == "theme = "


ODD_VALUES = st.sampled_from(
    [-1, 0, 1, 7, 99, 10**30, 1.5, float("nan"), True, "", "x", "a1", "zz99",
     [], [[]], [0], {}, {"a": 1}]
)  # fmt: skip


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@pytest.mark.parametrize("sample", READERS, ids=_name)
@settings(max_examples=60)
@given(data=st.data())
def test_any_edit_is_read_or_refused_in_words(sample, data, tmp_path):
    table = tomllib.loads(sample.read_text(encoding="utf-8"))
    holder, key = data.draw(st.sampled_from(list(places_in(table))))
    if data.draw(st.integers(0, 4)):
        holder[key] = data.draw(ODD_VALUES)
    else:
        del holder[key]
    (path := tmp_path / "edited.toml").write_text(files.toml_text(table), encoding="utf-8")
    try:
        assert READERS[sample](path) is not None
    except GameError as refusal:
        assert str(refusal).startswith(str(tmp_path))
