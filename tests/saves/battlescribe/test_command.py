import zipfile

import pytest

from saves.armies import read_army
from saves.battlescribe import markup, sources
from saves.library import load_library
from tests.samples import read_pack
from tests.saves.battlescribe.invented import (
    EMPIRE,
    ROSTER,
    SYSTEM,
    as_json,
    cost,
    hero,
    node,
    pick,
    roster,
    system,
    xml,
    zipped,
)
from tui.cli.main import main

GST, CAT, ROS = xml(SYSTEM), xml(EMPIRE), xml(ROSTER)
CAST = {"wren-oakhart", "mother-quill", "brass-heron", "pike-levy"}


class Player:
    def __init__(self, folder, capsys):
        self.folder, self.home, self.capsys = folder, folder / "home", capsys
        self.pack = self.home / "packs" / "battlescribe.toml"
        self.army_file = self.home / "armies" / "night-watch.toml"

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def imports(self, *arguments, status=0):
        assert main(["import", *map(str, arguments)]) == status
        told = self.capsys.readouterr()
        return told.err if status else told.out

    def data(self):
        self.file("data/Game.gst", GST)
        return self.file("data/Empire.cat", CAT).parent

    def army(self, tree):
        told = self.imports(self.data(), self.file("list.ros", xml(tree)))
        return read_army(self.army_file, load_library(self.home).cards), told


@pytest.fixture
def player(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("ANIMA_HOME", str(tmp_path / "home"))
    return Player(tmp_path, capsys)


def test_a_folder_becomes_a_pack_in_the_library(player):
    player.file("data/backups/Old.gst", "not read")
    told = player.imports(player.data())
    assert "4 characters and 2 advantage cards" in told
    assert "special actions: 1 of 2 (50%)" in told
    library = load_library(player.home)
    assert set(library.cards.characters) >= CAST and not library.problems
    assert "Old Trick: not understood" in player.imports(player.data(), "--verbose")


@pytest.mark.parametrize(
    "files",
    [
        {"a.zip": zipped({"x/G.gst": GST, "x/E.CAT": CAT, "x/read.md": "", "__MACOSX/G.gst": "?"})},
        {"a.gstz": zipped({"G.gst": GST}), "b.catz": zipped({"data": CAT})},
        {"a.zip": zipped({"G.gstz": zipped({"G.gst": GST}), "E.cat": CAT, "G.gst": GST})},
        {"a.gst": "\ufeff\r\n" + GST, "b.cat": CAT.encode("utf-16")},
        {"a.json": as_json(SYSTEM), "b.txt": CAT.encode("utf-16-le")},
    ],
)
def test_archives_and_encodings(player, files):
    player.imports(*(player.file(*file) for file in files.items()))
    assert set(read_pack(player.pack).characters) == CAST


BAD = {
    "empty.gst": ("", "is empty"),
    "cut.gst": (GST[:900], "broken XML"),
    "cut.json": (as_json(ROSTER)[:90], "broken JSON"),
    "page.cat": ("<html></html>", "not a BattleScribe"),
    "list.json": ("[1, 2]", "not a BattleScribe"),
    "notes.cat": ("hello", "not a BattleScribe"),
    "picture.cat": (b"\x89PNG\xff", "not UTF-8"),
    "dtd.gst": ('<!DOCTYPE a [<!ENTITY a "b">]><gameSystem name="&a;"/>', "DTD"),
    "deep.gst": ("<gameSystem>" + "<a>" * 99, "nested over the limit"),
    "deep.json": ('{"roster":' + '{"a":' * 99 + "1" + "}" * 100, "nested over the limit"),
    "deeper.json": ("[" * 200_000, "nested over the limit"),
    "cut.zip": (zipped({"G.gst": GST})[:-30], "damaged"),
    "other.zip": (zipped({"a.txt": "a"}), "no BattleScribe files"),
    "bzip.zip": (zipped({"G.gst": GST}, zipfile.ZIP_BZIP2), "unzip it first"),
    "dolls.zip": (zipped({"a.gstz": zipped({"a.gstz": zipped({"a.gst": GST})})}), "nested"),
    "iron.gst": (xml(system(name="Iron War", id="iron")), "another game"),
    "iron.ros": (xml(roster(game="Iron War")), 'a roster for "Iron War"'),
    "empty.ros": (xml(roster()), "roster is empty"),
    "crowd.ros": (xml(roster(pick("Pike Levy", number=40))), "limit of 26"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_named_and_nothing_is_written(player, name):
    content, reason = BAD[name]
    told = player.imports(player.data(), player.file(name, content), status=1)
    assert name in told and reason in told
    assert not player.home.exists()


def test_a_missing_path_and_an_empty_folder(player):
    assert "no such file" in player.imports(player.folder / "none.gst", status=1)
    assert "no BattleScribe files" in player.imports(player.folder, status=1)


@pytest.mark.parametrize(
    ("module", "limit", "value", "reason"),
    [
        (sources, "BIGGEST_FILE", 3000, "unzipped, it is over"),
        (sources, "BIGGEST_TOTAL", 5000, "the files together"),
        (sources, "MOST_FILES", 2, "2 files an import"),
        (sources, "MOST_MEMBERS", 1, "limit of 1 files"),
        (markup, "MOST_ELEMENTS", 50, "50 elements"),
    ],
)
def test_bounds(player, monkeypatch, module, limit, value, reason):
    monkeypatch.setattr(module, limit, value)
    archive = player.file("a.zip", zipped({"G.gst": GST, "E.cat": CAT}))
    assert reason in player.imports(archive, status=1)


def test_importing_again_changes_nothing(player):
    player.imports(player.data())
    before = player.pack.read_bytes()
    player.imports(player.data())
    assert player.pack.read_bytes() == before
    assert list(player.pack.parent.iterdir()) == [player.pack]


def test_new_data_replaces_an_unedited_pack_and_says_so(player):
    player.imports(player.data())
    told = player.imports(player.file("new.gst", xml(system(hero("Newcomer")))))
    assert list(read_pack(player.pack).characters) == ["newcomer"]
    assert "kept as battlescribe.toml.1.bak" in told


@pytest.mark.parametrize("which", ["pack", "army_file"])
def test_an_edited_file_is_replaced_only_by_force_and_with_a_backup(player, which):
    paths, path = (player.data(), player.file("list.ros", ROS)), getattr(player, which)
    player.imports(*paths)
    path.write_text(edited := path.read_text() + "# mine\n")
    assert "has been edited" in player.imports(*paths, status=1)
    assert path.read_text() == edited
    player.imports(*paths, "--force")
    assert path.read_text() != edited
    assert path.with_suffix(".toml.1.bak").read_text() == edited


def test_out_writes_elsewhere_but_not_over_another_file(player):
    out = player.folder / "cards.toml"
    assert "--pack" in player.imports(player.data(), "--out", out)
    assert set(read_pack(out).characters) == CAST and not player.pack.exists()
    mine = player.file("mine.toml", "name = 'mine'")
    assert "not an import's" in player.imports(player.data(), "--out", mine, status=1)
    ros = player.file("list.ros", ROS)
    assert "one file" in player.imports(player.data(), ros, "--out", out, status=1)
    assert "import the game's data first" in player.imports(ros, status=1)
    assert "2 characters" in player.imports(ros, "--pack", out)


@pytest.mark.parametrize(
    "file", [("a.ros", ROS), ("a.rosz", zipped({"a.ros": ROS})), ("a.json", as_json(ROSTER))]
)
def test_a_roster_in_each_form_becomes_a_legal_army(player, file):
    player.imports(player.data())
    player.imports(player.file(*file))
    army = read_army(player.army_file, load_library(player.home).cards)
    assert (army.name, army.points, army.build, army.cost) == (
        "Night Watch",
        300,
        "organization",
        90,
    )
    assert [(unit.character.id, [card.id for card in unit.cards]) for unit in army.units] == [
        ("wren-oakhart", ["grit-strap"]),
        ("mother-quill", []),
    ]
    assert [card.id for card in army.cards] == ["dawn-mist"]
    assert main(["army", "check", str(player.army_file)]) == 0


def test_selections_are_found_by_entry_then_by_name_and_the_rest_are_listed(player):
    army, told = player.army(
        roster(
            pick("Renamed", id="e-wren-oakhart"),
            pick("Squad", pick("Mother Quill", id="new-id")),
            pick("Stranger", type="model"),
            force="Army",
        )
    )
    assert [card.id for card in army.characters] == ["wren-oakhart", "mother-quill"]
    assert "Stranger: no imported character" in told
    assert army.points == 100 and "no point limit" in told


def test_a_roster_that_breaks_a_rule_is_imported_and_told(player):
    limit = node("costLimit", name="Levels", value="30.0")
    army, told = player.army(roster(pick("Wren Oakhart"), limits=[limit]))
    assert army.points == 30 and "It breaks a rule: costs 40" in told


def test_a_rosters_pilot_is_an_option_and_the_army_needs_no_pack_of_its_own(player):
    army, _ = player.army(roster(pick("Brass Heron", pick("Ace Tully"))))
    (heron,) = army.characters
    assert (heron.level, heron.recovery, heron.attack, army.rules) == (65, 3, 6, "full")
    assert [path.name for path in (player.home / "packs").iterdir()] == ["battlescribe.toml"]


def test_an_option_that_the_card_lacks_and_a_custom_name_are_listed(player):
    _, told = player.army(roster(pick("Pike Levy", pick("Drill", cost(5)), customName="Old Tom")))
    assert "Pike Levy, Drill: the imported card has no such option" in told
    assert '"Old Tom"' in told


def test_a_nested_number_is_shared_out_among_the_copies(player):
    army, _ = player.army(roster(pick("Pike Levy", pick("Grit Strap", number=2), number=3)))
    assert [len(unit.cards) for unit in army.units] == [1, 1, 0]


def test_another_roster_of_the_same_name_is_numbered_and_the_same_one_is_renewed(player):
    player.imports(player.data())
    for file, name in (
        ("a.ros", "Wren Oakhart"),
        ("b.ros", "Pike Levy"),
        ("a.ros", "Mother Quill"),
    ):
        player.imports(player.file(file, xml(roster(pick(name)))))
    cards = load_library(player.home).cards
    armies = (read_army(path, cards) for path in (player.home / "armies").glob("*.toml"))
    assert {army.name: army.characters[0].name for army in armies} == {
        "Night Watch": "Mother Quill",
        "Night Watch 2": "Pike Levy",
    }


def test_a_folder_s_json_roster_and_bsr_are_read_and_other_json_is_skipped(player, tmp_path):
    (folder := tmp_path / "downloads").mkdir()
    (folder / "data.bsr").write_bytes(zipped({"game.gst": xml(SYSTEM), "index.xml": "<x/>"}))
    (folder / "list.json").write_text(as_json(ROSTER), encoding="utf-8")
    (folder / "package.json").write_text("[1, 2]", encoding="utf-8")
    told = player.imports(folder)
    assert "Imported the army Night Watch" in told and "package.json" in told
