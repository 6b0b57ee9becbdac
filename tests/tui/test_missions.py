"""Mission files, and missions from the command line."""

import json
import re
from io import StringIO

import pytest

from saves.errors import FileError
from saves.library import built_in, load_library
from saves.missions import read_mission
from tests.samples import ROOT
from tui.cli.main import main
from tui.keys import KeyMap, check_keys

OWN = 'name = "Well"\ntext = "Drink."\n[[objectives]]\nkind = "claim"\nat = "d6"\npoints = 25\n'


@pytest.fixture
def anima(home, capsys, monkeypatch):
    def run(*args, typed="", status=0):
        monkeypatch.setattr("sys.stdin", StringIO(typed))
        assert main(list(map(str, args))) == status
        out, err = capsys.readouterr()
        return err if status else out

    return run


def written(folder, text, name="well.toml"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_the_list_has_the_built_in_missions_and_the_players_own(anima, home):
    written(home / "missions", OWN)
    listed = json.loads(anima("missions", "--json"))
    assert [mission["id"] for mission in listed] == [*built_in().missions, "well"]
    assert len(listed) > 8 and all(mission["name"] and mission["text"] for mission in listed)
    assert "well: Well (10 turns)\n    Drink." in anima("missions")


def test_a_mission_file_is_played_in_the_plain_mode_and_shown_as_json(anima, tmp_path):
    path, save = written(tmp_path, OWN), tmp_path / "game.toml"
    out = anima("play", "--mission", path, "--plain", "--seed", 1, "--save", save, typed="mission")
    assert "Mission: Well. Drink." in out and "  Flag at d6: unclaimed" in out
    shown = json.loads(anima("show", save, "--json"))
    assert (shown["mission"], shown["objectives"][0]["at"]) == ("well", "d6")
    assert [p["score"] for p in shown["players"]] == [p["levels"] for p in shown["players"]]


@pytest.mark.parametrize(("mission", "seats"), [("Last Stand", 2), ("crown", 4)])
def test_a_simulation_counts_the_games_with_objective_points(anima, mission, seats):
    asked = ("--games", 2, "--jobs", 1, "--seed", 1, "--turns", 2, "--bots", "easy,easy")
    found = json.loads(anima("simulate", "--mission", mission, "--json", *asked))
    assert found["games_with_objective_points"] > 0 and len(found["seat_wins"]) == seats


def test_a_wrong_mission_is_refused_with_advice(anima, tmp_path):
    assert 'did you mean "relic"' in anima("play", "--plain", "--mission", "relik", status=1)
    assert "takes no scenario" in anima("play", "x", "--plain", "--mission", "hill", status=1)
    far = written(tmp_path, OWN.replace("d6", "az40"))
    assert "off the 24x16 map" in anima("simulate", "--mission", far, status=1)
    assert "this is a mission" in anima("play", far, "--plain", status=1)


def test_the_manuals_example_plays(anima, tmp_path):
    page = (ROOT / "docs" / "missions.md").read_text(encoding="utf-8")
    path = written(tmp_path, re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert "Turn 3 brings 1 more unit for Computer." in anima("play", "--plain", "--mission", path)


def test_a_scenario_may_name_its_map(anima, tmp_path):
    text = 'name = "S"\nmap = "Old Road"\n' + "".join(
        f'[[players]]\nunits = [{{ character = "hale-brannock", at = "{at}" }}]\n'
        for at in ("a1", "aj24")
    )
    assert "at aj24" in anima("play", written(tmp_path, text), "--plain")
    wrong = written(tmp_path, text.replace("Road", "Raod"))
    assert 'did you mean "old-road"' in anima("play", wrong, "--plain", status=1)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"Well"', '""', "cannot be empty"),
        ('"claim"', '"clam"', 'did you mean "claim"'),
        ("points = 25", "within = 3", "does not take it"),
        ("points = 25", "points = -1", "must be 0 to 999"),
        ("points = 25", "turns = [1]", "must be 2 to 99"),
        ('at = "d6"', "forward = 50", 'needs a "seat"'),
        ("points = 25", 'seat = "red"', '"each" or "enemies"'),
        ("points = 25", '[[units]]\nseat = 1\ncharacter = "nobody"', "there is no character"),
    ],
)
def test_a_mistake_in_a_mission_is_named_and_stops_no_other(home, old, new, reason):
    path = written(home / "missions", OWN.replace(old, new))
    with pytest.raises(FileError, match=reason):
        read_mission(path, built_in().cards)
    library = load_library(home)
    assert len(library.problems) == 1 and library.missions == built_in().missions


def test_the_mission_keys_give_way_to_keys_that_a_player_has_mapped():
    own = {"down": "j", "up": "k"}
    keys = KeyMap(own)
    assert not check_keys(own) and (keys.key("down"), keys.key("up")) == ("j", "k")
    assert len({keys.key(name) for name in ("down", "up", "claim", "lift", "mission")}) == 5
