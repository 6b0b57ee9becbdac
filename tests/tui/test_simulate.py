"""`anima simulate`: its figures, its errors, and that it leaves no process behind."""

import json
import os
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import pytest

from saves.library import built_in
from tests.samples import ANIMA, ARMY, MAP, PACK, ROOT, anima, sample_cards
from tui.control.simulation import Series, interval


def simulate(*arguments):
    ran = anima("simulate", "--json", "--jobs", "1", "--turns", "3", "--seed", "1", *arguments)
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


def test_a_seed_gives_the_same_figures_whatever_the_jobs():
    arguments = ["--games", "4", "--bots", "normal,easy", "--seed", "5", "--turns", "3", "--json"]
    shared = subprocess.run(
        [*ANIMA, "simulate", *arguments, "--jobs", "2"],
        capture_output=True, text=True, cwd=ROOT, check=True,
        env={**os.environ, "PYTHONHASHSEED": "7"},
    )  # fmt: skip
    found = simulate(*arguments)
    assert found["games"] == sum(found["wins"]) + found["draws"] == 4
    assert {**json.loads(shared.stdout), "seconds": 0} == {**found, "seconds": 0}
    assert shared.stderr == ""  # no progress bar without a terminal
    assert simulate(*arguments, "--seed", "6")["characters"] != found["characters"]


def test_wins_follow_the_order_of_the_bots():
    arguments = ("--games", "2", "--seed", "1", "--turns", "10")
    assert simulate(*arguments, "--bots", "Random, normal")["wins"] == [0, 2]


def test_in_four_games_each_bot_has_each_seat_with_each_army():
    library = built_in()
    armies = tuple((name, library.armies[name]) for name in ("light-150", "dark-150"))
    series = Series(
        bots=("easy", "hard"), armies=armies, battlefield=library.maps["crossing"], points=150,
        seed="test",
    )  # fmt: skip
    games = [series.seating(number) for number in range(4)]
    places = Counter((s, bot, name) for game in games for s, (bot, name, _) in enumerate(game))
    assert len(places) == 8
    assert [game[0][0] for game in games] == [0, 1, 0, 1]


def test_the_report_shows_rates_characters_and_abilities():
    arguments = ("--games", "2", "--armies", "light-150,dark-150", "--seed", "1", "--jobs", "1")
    out = anima("simulate", *arguments).out
    for words in ("seed 1", "95% interval", "seat 2", "dark-150", "Survives", "Mend Wounds"):
        assert words in out
    assert max(map(len, out.splitlines())) < 80


def test_it_counts_damage_and_uses():
    found = simulate("--games", "2", "--armies", "light-150,dark-150", "--seed", "1")
    assert len(found["characters"]) == 8
    assert sum(card["damage"] for card in found["characters"]) > 0
    assert sum(sum(card["uses"].values()) for card in found["characters"]) > 0


def test_it_takes_a_pack_an_army_file_a_map_file_and_the_full_rules():
    found = simulate(
        "--games", "1", "--pack", PACK, "--armies", f"{ARMY},auto", "--map", MAP, "--rules", "full"
    )
    assert (found["rules"], found["points"]) == ("full", 100)
    assert {card["id"] for card in found["characters"]} & set(sample_cards().characters)


def test_the_computer_builds_armies_for_a_size_with_no_ready_ones():
    found = simulate("--games", "1", "--points", "90")
    levels = [built_in().cards.characters[card["id"]].level for card in found["characters"]]
    assert 90 < sum(levels) <= 180


@pytest.mark.parametrize(
    "wrong",
    [
        "--games 0", "--games x", "--jobs -1", "--bots normal", "--bots normal,clever",
        "--bots easy,easy,easy", "--armies light-150", "--rules house", "--turns 100",
    ],
)  # fmt: skip
def test_wrong_usage(wrong):
    ran = anima("simulate", *wrong.split())
    assert (ran.status, wrong.split()[0] in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("refused", "cause"),
    [
        ("--armies light-15,dark-150", 'did you mean "light-150"'),
        ("--armies missing.toml,dark-150", "missing.toml"),
        ("--armies light-300,dark-150 --points 150", "over the limit of 150"),
        ("--map atlantis", "crossing"),
        ("--points 3", "buy no character"),
        ("--pack missing.toml", "missing.toml"),
    ],
)
def test_refused_input_names_its_cause(refused, cause):
    ran = anima("simulate", *refused.split())
    assert (ran.status, cause in ran.err, ran.out) == (1, True, "")


def test_wilsons_interval():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0.0, 0.2775), abs=1e-4)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("ending", ["interrupt", "kill"])
def test_a_terminal_shows_progress_and_no_worker_outlives_the_command(ending):
    screen, terminal = os.openpty()
    command = [*ANIMA, "simulate", "--games", "100000", "--jobs", "2", "--turns", "1"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, cwd=ROOT, start_new_session=True
    ) as running:
        os.close(terminal)
        shown = b""
        while b"s left" not in shown:
            shown += os.read(screen, 1000)
        if ending == "interrupt":
            os.killpg(running.pid, signal.SIGINT)
        else:
            running.kill()
        # Its output closes only once every worker that shares it has gone.
        assert running.communicate(timeout=60)[0] == b""
    os.close(screen)
    assert b"/100000 games" in shown
    assert running.returncode == (130 if ending == "interrupt" else -signal.SIGKILL)


def test_ctrl_c_is_never_raised_inside_the_pool(monkeypatch):
    usual = signal.getsignal(signal.SIGINT)
    submit, outlasted = ProcessPoolExecutor.submit, []

    def interrupted(pool, *work):
        signal.raise_signal(signal.SIGINT)
        outlasted.append(work)
        return submit(pool, *work)

    monkeypatch.setattr(ProcessPoolExecutor, "submit", interrupted)
    assert anima("simulate", "--games", 400, "--jobs", 2, "--turns", 1, "--seed", 1).status == 130
    assert outlasted
    assert signal.getsignal(signal.SIGINT) is usual
