"""The commands, the plain mode and the JSON that scripts rely on."""

import json
import os
import shutil
import signal
import subprocess

import pytest

from saves.games import read_save
from tests.samples import ANIMA, ARMY, PACK, ROOT, SAVE, SCENARIO, anima, edited, fresh_save
from tui import __version__


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.toml"


def drill(save, typed):
    return anima("play", SCENARIO, "--pack", PACK, "--plain", "--save", save, typed=typed)


def shown(save, *flags):
    return json.loads(anima("show", save, "--json", *flags).out)


def test_version_and_wrong_usage():
    assert anima("--version")[:2] == (0, f"anima-tactics {__version__}\n")
    for wrong in (["fly"], ["show"], ["army"], ["play", "--seed", "x"]):
        assert anima(*wrong).status == 2


def test_the_full_screen_needs_a_terminal(home):
    for arguments in ([], ["play"]):
        ran = anima(*arguments)
        assert (ran.status, "--plain" in ran.err) == (1, True)
    assert not home.exists()


def test_show_json_has_the_fixed_keys():
    position = shown(SAVE)
    fixed = {"turn": 1, "over": False, "winners": [], "pending": {"seat": 2, "kind": "reaction"}}
    assert position.items() >= fixed.items()
    unit = {
        "label": "1t", "seat": 1, "character": "tide-warden", "at": "b1", "life": 7, "ap": 0,
        "spent": False, "hidden": False, "states": {"haste": 2},
    }  # fmt: skip
    assert position["units"][0].items() >= unit.items()


def test_show_keeps_secrets_from_all_but_their_seat(save):
    played = drill(save, "board\ncard 1t\n")
    outputs = [played.out] + [
        anima("show", save, *flags).out for flags in ([], ["--json"], ["--seat", "2"])
    ]
    assert not any("hetstone" in out or read_save(save).state.seed in out for out in outputs)
    assert "Pocket Whetstone" in anima("show", save, "--seat", 1).out
    assert shown(save, "--seat", 1)["cards"][0]["id"] == "pocket-whetstone"
    assert anima("show", save, "--seat", 3).status == 1


def test_a_refused_command_is_one_line_changes_nothing_and_play_goes_on(save):
    ran = drill(save, "# a note\n\n  ACTIVATE   1T \nwalk j1\nfly\nodds walk j1\nattack c1\n")
    assert ran.status == 1
    assert [line[:7] for line in ran.err.splitlines()] == ["error: "] * 3
    assert [entry.command for entry in read_save(save).log] == ["activate 1t", "attack 2t"]


def test_looking_decides_nothing(save):
    asks = "help\nboard\ncard 2r\nodds attack 2t\noptions\nhand\nlog\nhint\n"
    ran = drill(save, f"activate 1t\n{asks}undo\nquit\nactivate 1r\n")
    assert (ran.status, ran.err, read_save(save).log) == (0, "", [])
    for said in ("Movement 8/12", "70%", "engaged with", "Pocket Whetstone", "Hint: "):
        assert said in ran.out


def test_resuming_tells_what_happened_and_asks_again(save):
    shutil.copy(SAVE, save)
    ran = anima("play", save, "--plain", typed="concede\n")
    assert "resists Salt Cut" in ran.out
    assert "Dodge: hit 21%" in ran.out
    position = shown(save)
    assert (position["over"], position["winners"], position["pending"]) == (True, [1], None)
    assert position["units"][2].items() >= {"at": None, "life": 0}.items()


def test_a_scenario_is_never_written_to(tmp_path):
    scenario = shutil.copy(SCENARIO, tmp_path / "drill.toml")
    ran = anima("play", scenario, "--pack", PACK, "--plain", "--save", scenario)
    assert (ran.status, scenario.read_text()) == (1, SCENARIO.read_text())


def test_a_quick_game_is_seeded_listed_and_resumed_by_name(home):
    first_go = "activate 1h\nend\n"
    for _ in range(2):
        assert anima("play", "--plain", "--seed", 7, typed=first_go).status == 0
    one, other = (read_save(path).state for path in (home / "saves").glob("*.toml"))
    assert one == other
    assert any(unit.spent for unit in one.units if unit.seat == 2)
    (home / "saves" / "torn.toml").write_text("format = 1\n[game")
    listing = anima("saves")
    assert (listing.status, len(listing.out.splitlines())) == (0, 3)
    assert "torn.toml: not valid TOML" in listing.err
    name = next(line.split()[0] for line in listing.out.splitlines() if "Computer" in line)
    assert anima("play", name, "--plain", typed="save My Game\n").status == 0
    assert shown("my game") == shown(name)


def test_cards_prints_matches_and_json():
    ran = anima("cards", "TIDE", "warden", "--pack", PACK, "--ascii")
    assert "Salt Cut" in ran.out
    assert ran.out.isascii()
    found = json.loads(anima("cards", "tide", "--json", "--pack", PACK).out)
    warden = next(card for card in found["characters"] if card["id"] == "tide-warden")
    assert warden.items() >= {"max_ap": 4, "classes": ["warrior"], "defense": 9}.items()
    assert warden["abilities"][0].items() >= {"name": "Salt Cut", "automated": True}.items()
    assert "poison 2" in warden["abilities"][0]["text"]
    assert {card["id"]: card["automated"] for card in found["advantages"]}["tide-table"] is False


def test_army_check_lists_every_fault_with_amounts(tmp_path):
    ran = anima("army", "check", ARMY, "--pack", PACK)
    assert (ran.status, "90 of 100 points" in ran.out) == (0, True)
    twice = edited(ARMY, tmp_path, '"reed"', '"tide-warden"\ncards = ["tide-table"]')
    ran = anima("army", "check", twice, "--pack", PACK)
    assert ran.status == 1
    for fault in ("2 times", "5 over the limit of 100", "1 too many", "it goes on the army"):
        assert fault in ran.out


def test_replay_prints_and_verifies(tmp_path):
    ran = anima("replay", SAVE)
    assert "8. Red: use salt-cut 2t" in ran.out
    assert "never" not in ran.out  # a standing order is secret
    fresh = fresh_save(tmp_path)
    assert anima("replay", fresh, "--verify").status == 0
    ran = anima("replay", edited(fresh, tmp_path, "life = 7", "life = 6"), "--verify")
    assert (ran.status, "Tide Warden 1T's life is 6" in ran.err) == (1, True)


@pytest.mark.parametrize("command", [["show"], ["replay"], ["army", "check"], ["cards", "--pack"]])
def test_a_missing_file_or_a_folder_is_named(command, tmp_path):
    for path in (tmp_path / "missing.toml", tmp_path):
        ran = anima(*command, path)
        assert (ran.status, ran.err.startswith(f"error: {path}: ")) == (1, True)


def test_an_unexpected_error_leaves_the_game_saved_and_a_report(save, home, monkeypatch):
    monkeypatch.setattr("tui.plain.game.hand_lines", lambda *_: 1 / 0)
    ran = drill(save, "activate 1t\nhand\n")
    (report,) = (home / "reports").iterdir()
    assert (ran.status, str(report) in ran.err, "Traceback" in ran.err) == (1, True, False)
    assert "ZeroDivisionError" in report.read_text()
    assert len(read_save(save).log) == 1


def test_play_goes_on_where_nothing_can_be_saved(home):
    home.write_text("a file where the data folder should be")
    ran = anima("play", SCENARIO, "--pack", PACK, "--plain", typed="activate 1t\n")
    assert (ran.status, "activates Tide Warden" in ran.out) == (0, True)
    assert ran.err.count("warning: not saved") == 1 and "Saved as" not in ran.out


def started(*arguments, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*ANIMA, *map(str, arguments)], cwd=ROOT, **pipes | streams)


def test_input_that_is_not_utf_8_is_only_a_refused_command(save):
    game = started("play", shutil.copy(SAVE, save), "--plain")
    _, err = game.communicate(b"\xef\xbb\xbfboard\r\n\xff\xfe\x1b[2J\ndodge\r\n")
    assert (game.returncode, err.count(b"\n"), b"\x1b" in err) == (1, 1, False)
    assert read_save(save).log[-1].command == "dodge"


def test_commands_may_come_from_a_utf_16_file(save):
    game = started("play", shutil.copy(SAVE, save), "--plain")
    _, err = game.communicate(f"# first\r\nDodge{' ' * 300}\r\n".encode("utf-16"))
    assert (game.returncode, err, read_save(save).log[-1].command) == (0, b"", "dodge")


def test_closed_streams_are_no_fault_and_never_become_the_save(save, home):
    game = [*ANIMA, "play", shutil.copy(SAVE, save), "--plain"]
    assert subprocess.run(["sh", "-c", '"$@" <&- >&- 2>&-', "-", *game], cwd=ROOT).returncode == 0
    assert read_save(save).state == read_save(SAVE).state and not (home / "reports").exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is full")
def test_output_to_a_full_device_is_an_error():
    with open("/dev/full", "w") as full:
        showing = started("show", SAVE, stdout=full)
    assert showing.communicate()[1] == b"error: cannot write the output: no space left on device\n"
    assert showing.returncode == 1


def test_a_fault_in_the_computer_is_reported_once_and_play_goes_on(home, monkeypatch):
    monkeypatch.setattr("engine.ai.players.decide", lambda *_: 1 / 0)
    ran = anima("play", "--plain", typed="activate 1h\nend\nactivate 1l\nend\n")
    (report,) = (home / "reports").iterdir()
    assert (ran.status, ran.err.count(str(report))) == (0, 1)
    assert "ZeroDivisionError" in report.read_text()


@pytest.mark.parametrize(
    ("command", "path", "said"),
    [
        (["play", "--plain"], ARMY, "an army, not a scenario"),
        (["play", "--plain"], PACK, "a pack, not a scenario"),
        (["army", "check"], SAVE, "a saved game, not an army"),
        (["cards", "--pack"], SCENARIO, "a scenario, not a pack"),
        (["show"], SCENARIO, "a scenario, not a saved game"),
    ],
)
def test_a_file_of_another_kind_is_called_what_it_is(command, path, said):
    assert anima(*command, path) == (1, "", f"error: {path}: this is {said}\n")


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    listing = started("cards", stdout=writing)
    os.close(writing)
    assert (listing.communicate()[1], listing.returncode) == (b"", 0)


@pytest.mark.parametrize("how", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_at_a_reaction_prompt_loses_nothing(how, save):
    with started("play", SCENARIO, "--pack", PACK, "--plain", "--save", save) as game:
        game.stdin.write(b"activate 1t\nattack 2t\n")
        game.stdin.flush()
        next(line for line in game.stdout if b"is attacked" in line)
        assert "in use" in anima("play", save, "--plain").err
        game.send_signal(how)
        assert b"Traceback" not in game.communicate()[1]
    assert shown(save)["pending"] == {"seat": 2, "kind": "reaction"}
    assert anima("play", save, "--plain", typed="dodge\n").status == 0
