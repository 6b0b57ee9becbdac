"""A data folder in format 2, which is never edited, opens whole."""

import json
import shutil
import tomllib
from itertools import islice

import pytest

from engine.model.steps import AskReaction
from saves.armies import ArmyFolder
from saves.games import read_save
from saves.last_choices import last_choices
from saves.library import load_library
from saves.record import read_record
from saves.server.records import DAY_MINUTES, now
from tests.games import play
from tests.samples import SAMPLES, anima
from tests.tui.ssh.clients import in_a_loop
from tests.tui.ssh.serving import ask, serving
from tui.control.lobby.own_keys import key_lines


@pytest.fixture
def folder(home):
    return shutil.copytree(SAMPLES.with_name("format-2"), home, dirs_exist_ok=True)


def test_its_saves_open_and_play_on(folder):
    paused = read_save(folder / "saves" / "relic-with-a-summon.toml")
    assert (
        isinstance(paused.state.pending, AskReaction) and paused.state.setup.mission.id == "relic"
    )
    assert any(unit.character.summon for unit in paused.state.units)
    cut_off = read_save(folder / "saves" / "cut-off-long-game.toml")
    assert (len(cut_off.log), cut_off.state.turn) == (28, 2)
    for match in (paused, cut_off):
        assert match.position(len(match.log) // 2).turn >= 1
        assert len(list(islice(play(match, 1), 10))) == 10


def test_its_army_mission_record_and_choices_open(folder):
    library = load_library(folder)
    assert library.problems == [] and "my-escort" in library.missions
    ((_, army, _),) = ArmyFolder(folder / "armies").armies(library.cards)
    assert [option.id for option in army.characters[0].picked] == ["mother-superior"]
    record = read_record(folder)
    assert len(record.games) == len(record.campaigns) == 1
    assert last_choices(folder).quick_mission == "flags"


def test_its_campaign_resumes_in_its_first_battle(folder):
    said = anima("campaign", "first", "--plain", typed="band\ndeploy auto\n")
    assert said.status == 0 and "Brother Tobit" in said.out and "Turn 1" in said.out


@in_a_loop
async def test_its_server_has_the_result_the_rating_and_the_queue(folder):
    async with serving(folder) as server:
        assert "concede" in (await ask(server, "bob", "get-game 1")).out
        assert "bob" in json.dumps(json.loads((await ask(server, "bob", "standings --json")).out))
        played = await ask(server, "ann", "plain", "open 2\nactivate b2\nend\n")
        assert "A queued activation is played" in played.out and not server.store.problems


@in_a_loop
async def test_a_player_file_with_a_key_in_both_letter_cases_opens_with_the_later_day(folder):
    path = folder / "server" / "players" / "b7a8896b1379d108e27e8fd818362553" / "player.toml"
    key = tomllib.loads(path.read_text())["key"]
    path.write_text(f'{path.read_text()}"{key}" = {now() - 3 * DAY_MINUTES}\n')
    async with serving(folder) as server:
        member = server.lobby.members[path.parent.name]
        assert not server.store.problems
        assert key_lines(member, "") == {key: f"{key} 3 days ago"}
