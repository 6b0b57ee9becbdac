"""Files as people type them: what is read, and what is said of the rest."""

import tomllib
from codecs import BOM_UTF8

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from engine.cards.abilities import EffectOption
from engine.text import slug
from saves.armies import army_from_text
from saves.errors import FileError
from saves.files import parse_toml, toml_text
from saves.library import CONTENT, built_in
from saves.old_ids import with_whole_ids
from saves.packs import pack_from_text, read_pack_file
from saves.toml_scan import TomlScan
from tests.helpers import Game, ability, effect, unit
from tests.samples import PACK, SAMPLES, SCENARIO, anima, read_scenario, sample_cards
from tui.render.cards import advantage_card
from tui.theme import Look

TEXT = PACK.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("walk = 8", 'walk = 8"'), ("walk = 8", "walk = 8”"), ("walk = 8", "walk = 8 in"),
        ("walk = 8", 'walk = "8 inches"'), ("walk = 8", "walk = 8''  # inches"),
        ("walk = 8\nrun = 12", "walk = 8/12"), ("walk = 8\nrun = 12", 'move = 8" / 12"'),
        ("walk = 8", 'walk = "8/12"'), ("walk = 8", "walk = 08"), ("attack = 5", "attack = 5,"),
        ("attack = 5", "attack = 5;  # good"), ("max_ap = 4", "Max AP = 4"),
        ('"Tide Warden"', "“Tide Warden”"), ('"Tide Warden"', '"Tide Warden”,'),
        ('"Tide Warden"', "„Tide Warden“"), ('"Tide Warden"', "‘Tide Warden’"),
        ('"Tide Warden"', "Tide Warden"), ('["prowler", "mystic"]', "[prowler, “mystic”,]"),
        ('["prowler", "mystic"]', "prowler, mystic"), ("amount = 2 }", "amount = 2, }"),
        ("amount = 2 }", '\n  amount = 2"\n}'), ('[{ do = "hide" }]', '["hide"]'),
        ('"Move one friend 2 inches before', '“Move one friend 2 inches before'),
    ],
)  # fmt: skip
def test_a_form_with_one_meaning_is_read(old, new):
    assert old in TEXT
    assert pack_from_text(TEXT.replace(old, new)) == pack_from_text(TEXT)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a = True\nb = FALSE\nc = yes", {"a": True, "b": False, "c": "yes"}),
        ('a = "Push it 2" away, or 3"."', {"a": 'Push it 2" away, or 3".'}),
        ("a = “The “Reed” isn’t here”", {"a": "The “Reed” isn’t here"}),
        ("```toml\na = 1\n```\n", {"a": 1}),
        ("a = 'Reed's'", {"a": "Reed's"}),
        ("a = “””\n.#\n..\n“””", {"a": ".#\n..\n"}),
        ('a = "yes = 8\\", “True”,"\nb = no', {"a": 'yes = 8", “True”,', "b": "no"}),
    ],
)
def test_a_repair_changes_only_what_is_wrong(typed, meant):
    assert parse_toml(typed, "typed") == meant


def test_valid_files_need_no_repair_and_every_key_is_found():
    for path in [*CONTENT.rglob("*.toml"), *PACK.parent.rglob("*.toml")]:
        scan = TomlScan(text := path.read_text(encoding="utf-8"))
        assert scan.edits == [], path
        assert {key for key, *_ in scan.places} == set(tomllib.loads(text)), path


KEYS = st.text("ab “'.", max_size=3)
VALUES = st.recursive(
    st.text(max_size=12) | st.integers(-999, 999) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from("abc"), VALUES))
def test_one_mistake_leaves_the_meaning_of_the_rest_alone(table):
    text = toml_text(table)
    repaired = TomlScan(f"z = True\n{text}").repaired()
    assert tomli.loads(repaired) == {"z": True, **tomli.loads(text)}


@given(st.text("a1 =\n[]{},.#\"'“”\\:", max_size=25))
def test_any_text_is_read_or_refused_with_its_line(text):
    try:
        parse_toml(text, "typed")
    except FileError as error:
        assert 1 <= error.excerpt.number <= text.count("\n") + 1 and error.excerpt.lines(20)


@pytest.mark.parametrize(
    ("old", "new", "said", "pointed_at"),
    [
        ("attack = 5", "attack: 5", "as in attack = 5", ": 5"),
        ("attack = 5", "attack = 5 damage = 4", "a line of its own", "damage = 4"),
        ("attack = 5", "attack =", "give a number", ""),
        ("attack = 5", "attack = 5\nattack = 6", "given twice", ""),
        ("attack = 5", "atack = 5,", 'did you mean "attack"', "atack = 5,"),
        ("attack = 5", "attack = 1O", "must be a whole number", "1O"),
        ("walk = 8", "walk = 8/10", "the run is 10 here and 12", "8/10"),
        ('"Reed"', '"Reed', "end the text with a quote", ""),
        ('"Reed"', "Squad #1", "straight quotes", "Squad #1"),
        ('"Reed"', "1st Squad #2", "straight quotes", "st Squad #2"),
        ('"Reed"', "Song in F# Minor", "straight quotes", "Song in F#"),
        ('"Reed"', '"C:\\Reed"', "backslash twice", 'eed"'),
        ('["prowler", "mystic"]', '[“prowler”, "mystic" "warrior"]', "comma", '"warrior"]'),
        ('"poison"', "poisin", 'did you mean "poison"', "poisin, level"),
        ("life = 10", "life = 0", "at least 1", "0"),
        ('text = "Move', 'text = """Move', "never closed", '"""Move'),
    ],
)
def test_anything_else_gets_the_line_a_pointer_and_what_to_type(old, new, said, pointed_at):
    text = TEXT.replace(old, new, 1)
    with pytest.raises(FileError) as refusal:
        pack_from_text(text)
    number, before, rest = excerpt = refusal.value.excerpt
    assert said in str(refusal.value) and rest.startswith(pointed_at)
    assert new.split("\n")[-1] in text.split("\n")[number - 1]
    line, pointer = excerpt.lines(100)
    assert line.endswith(before + rest) and line[pointer.index("^") :] == rest


def test_windows_1252_is_read_even_among_lines_of_utf_8(tmp_path):
    named = TEXT.replace("Tide Warden", "Señor Œil").replace("Reed", "Zoë")
    (first, second), path = named.split('id = "reed"\n'), tmp_path / "pack.toml"
    for mark, rest in ((b"", second.encode("cp1252")), (BOM_UTF8, second.encode())):
        path.write_bytes(mark + f'# “café”\n{first}id = "reed"\n'.encode("cp1252") + rest)
        assert [card.name for card in read_pack_file(path).characters] == ["Señor Œil", "Zoë"]


def test_short_forms_of_armies_maps_and_scenarios(tmp_path):
    army = 'name = A\npoints = 150\nbuild = faction\nunits = ["vetch", "Sister Maren"]'
    units, path = army_from_text(army, built_in().cards).units, tmp_path / "typed.toml"
    assert [unit.character.id for unit in units] == ["vetch", "sister-maren"]
    path.write_text('name = M\nmap = """\n...\n..."""\nzones = [a1-a2, c1-c2]')
    assert [len(layout) for layout in read_pack_file(path).maps[0].zones] == [2]
    for typed, mode in (("false", "off"), ("Yes", "on")):
        path.write_text(f"referee = {typed}\n{SCENARIO.read_text()}")
        assert read_scenario(path, sample_cards, "seed").setup.referee == mode


def test_ids_keep_vowel_marks_names_keep_joiners_and_texts_keep_line_breaks():
    assert len({slug(name) for name in ("किसी", "कसी", "किस", "น้ำ", "นำ")}) == 5
    assert slug("Zoë's ❤️ Café") == "zoes-cafe"
    text = TEXT.replace('"Reed"', '"می\u200cخواهم\u202e"').replace("friend 2", "friend.\\n\\n\\n2")
    cards = pack_from_text(text)
    assert cards.characters["reed"].name == "می\u200cخواهم"
    drawn = advantage_card(Look(), cards.advantages["tide-table"], 60)
    lines = [line.plain.strip("│ ") for line in drawn[2:5]]
    assert lines == ["Move one friend.", "", "2 inches before the first turn."]


def test_a_format_1_save_with_ids_that_lost_their_vowel_marks_plays_on(tmp_path):
    """Its unit has used a once-a-game ability for tokens, which its next attack needs."""
    source, copy = SAMPLES / "hindi-save.toml", tmp_path / "copy.toml"
    typed = "use तैयारी\nuse भारी वार b1\npass\n"
    said = anima("play", source, "--save", copy, "--plain", typed=typed)
    assert "once a game" in said.err and "spends 2 शक्ति" in said.out and "8 damage" in said.out
    assert anima("replay", "--verify", copy).status == 0


def test_abilities_that_shared_an_id_in_format_1_each_get_their_own_cards():
    names = {"a": "वार", "b": "वीर"}

    def save(first, second):
        cards = [{"id": n, "abilities": [{"name": name}]} for n, name in names.items()]
        position = {
            "units": [{"character": "a"}, {"character": "b"}],
            "used_this_game": {f"unit 0 {first}": 1, f"unit 1 {second}": 2},
            "lasting": [f"character a {first}", f"character b {second}"],
        }
        return {"characters": cards, "position": position}

    assert with_whole_ids(save("व-र", "व-र")) == save("वार", "वीर")


def test_an_option_named_by_a_number_is_chosen_by_its_name():
    options = (EffectOption(name=name, effects=()) for name in ("2", "1", "Other"))
    odd = ability("Odd", "effect", effect("choose", options=tuple(options)))
    for typed, chosen in (("1", "1"), ("2", "2"), ("3", "Other")):
        game = Game("A.b", A=unit(abilities=(odd,)))
        game.play(f"activate 1a; use odd; choose {typed}")
        assert game.state.events[-1].words().endswith(f"chooses {chosen}")
