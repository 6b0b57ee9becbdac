"""`anima play --plain --json`, and the example bot."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from saves.games import read_save
from tests.samples import ANIMA, PACK, ROOT, SCENARIO, anima

FIGHT = """
name = "Fight"
rules = "full"
gnosis = 1
first = 1
turns = 1
map = "....\\n...."

[[characters]]
id = "dummy"
name = "Dummy"
faction = "light"
classes = ["warrior"]
level = 30
attack = 4
damage = 3
defense = 10
armor = 0
life = 3
resistance = 8
walk = 8
run = 12
max_ap = 4
recovery = 3
abilities = [{ name = "Rite", kind = "effect", cost = 1, text = "By hand." }]

[[players]]
units = [{ character = "dummy", at = "a1" }]

[[players]]
units = [{ character = "dummy", at = "b1" }]
"""


def answers(*arguments, typed=""):
    ran = anima("play", "--plain", "--json", "--seed", 1, *arguments, typed=typed)
    assert ran.err == ""
    return ran.status, [json.loads(line) for line in ran.out.splitlines()]


@pytest.fixture
def fight(tmp_path):
    (path := tmp_path / "fight.toml").write_text(FIGHT, encoding="utf-8")
    return lambda lines: answers(path, typed=lines.replace("; ", "\n") + "\n")[1]


def test_every_line_has_one_answer_whatever_its_bytes():
    refused = [b"\xff\xfe\x80", b"fly", b"x" * 20_000, b"undo", b"odds", b"\x00\x1b[2J"]
    refused += [b"activate 1h" + b" " * 9000 + b"and more"]
    idle = [b"", b"  \r", b"# " + b"x" * 9000, b"help", b"board", b"quit"]
    typed = b"\n".join([*refused, *idle, b"activate 1h\n"])
    command = [*ANIMA, "play", "--plain", "--json", "--seed", "1"]
    ran = subprocess.run(command, input=typed, capture_output=True, cwd=ROOT, check=False)
    first, *rest = map(json.loads, ran.stdout.splitlines())
    assert list(first) == ["error", "events", "state", "legal"]
    assert "Turn 1 of 10" in first["events"] and "activate 1h" in first["legal"]
    assert [bool(each["error"]) for each in rest] == [True] * len(refused) + [False] * len(idle)
    for each in rest:
        assert (each["events"], each["state"], each["legal"]) == ([], *list(first.values())[2:])
    assert ["text" in each for each in rest[-3:]] == [True, True, False]
    assert (ran.returncode, ran.stderr) == (1, b"")


def test_undo_gives_the_earlier_decision_again(fight):
    start, active, undone = fight("activate 1d; undo")
    assert "attack 2d" in active["legal"] and active["events"] == ["Player 1 activates Dummy 1D"]
    assert (undone["state"], undone["legal"]) == (start["state"], start["legal"])


def test_it_exits_with_the_game_and_counts_in_no_record(home):
    status, (_, refused, last) = answers(typed="fly\nconcede\nboard\n")
    assert refused["error"] and (status, last["state"]["winners"], last["legal"]) == (0, [2], [])
    assert not (home / "record.toml").exists()


def test_odds_are_figures(fight):
    *_, blow, lucky, seek, _, taken, dodged = fight(
        "activate 1d; odds attack 2d; odds attack 2d with gnosis; odds seek; attack 2d; "
        "odds pass; odds dodge"
    )
    odds = blow["odds"]  # 4 and a die against 10: a 6 hits, and its 3 damage removes
    assert odds.items() >= {"cost": 2, "target": "2d", "hit": 0.5, "damage": 1.5}.items()
    assert odds["units"] == {"2d": {"damage": 1.5, "kill": 0.5, "gains": {}}}
    assert (lucky["odds"]["hit"], seek["odds"]["target"], seek["odds"]["hit"]) == (0.75, None, 0)
    assert taken["odds"]["kill"] == 0.5 > dodged["odds"]["kill"] == odds["dodged"]["kill"]


def test_the_referees_hand_is_played_from_the_list(fight):
    _, _, odds, hand, *_, last = fight("activate 1d; odds use rite; use rite; remove 2d; done")
    assert odds["odds"]["exact"] is False
    assert {"remove 2d", "done"} <= set(hand["legal"])
    assert last["state"]["winners"] == [1]


def test_state_is_the_deciding_seats_and_has_no_other_secret(tmp_path):
    save, seen = tmp_path / "game.toml", set()
    arguments = (SCENARIO, "--pack", PACK, "--save", save)
    for _ in range(3):
        _, found = answers(*arguments, typed="board\nlog\nhand\noptions\n")
        seat = found[0]["state"]["pending"]["seat"]
        assert found[0]["state"] == json.loads(anima("show", save, "--json", "--seat", seat).out)
        assert ("hetstone" in json.dumps(found)) == (seat == 1)
        assert read_save(save).state.seed not in json.dumps(found)
        seen.add(seat)
        arguments = (save,)
        answers(save, typed=("end" if "end" in found[0]["legal"] else found[0]["legal"][0]) + "\n")
    assert seen == {1, 2}


def test_the_example_bot_plays_the_example_scenario_to_its_end(tmp_path):
    bot, duel = ROOT / "docs/examples/bot.py", ROOT / "docs/examples/duel.toml"
    scenario = duel.read_text(encoding="utf-8")
    page = (ROOT / "docs" / "programs.md").read_text(encoding="utf-8")
    assert re.findall(r"```toml\n(.*?)```", page, re.DOTALL) == [scenario]
    assert len(bot.read_text(encoding="utf-8").splitlines()) <= 30
    (short := tmp_path / "duel.toml").write_text(f"turns = 2\n{scenario}", encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    ran = subprocess.run(
        [sys.executable, bot, short, "--seed", "1", "--save", tmp_path / "game.toml"],
        env=os.environ | {"PATH": path, "PYTHONPATH": str(ROOT)},
        capture_output=True, text=True, check=True,
    )  # fmt: skip
    match = read_save(tmp_path / "game.toml")
    assert match.state.over and ran.stdout == f"Winning seats: {list(match.state.winners)}\n"
    verbs = {entry.command.split()[0] for entry in match.log if entry.seat == 1}
    assert "walk" in verbs and verbs & {"attack", "charge"}
