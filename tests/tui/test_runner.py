"""The runner saves before it tells, and keeps a game moving when nobody else does."""

import asyncio
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from engine.errors import Refused
from engine.model.records import Player
from engine.play import notation
from engine.play.match import Match
from saves.games import SaveFile, read_save
from tests.samples import played, sample_match
from tests.tui.menus.sitting import sitting
from tui.control.runner import Runner


def against_the_computer():
    start = sample_match().state.copy()
    start.setup = replace(start.setup, players=(Player("Red"), Player("Blue", bot="easy")))
    return Match(start)


def say(runner, seat, line):
    runner.submit(seat, runner.number, notation.read(runner.view(seat), line, seat))


async def until(runner, holds):
    changed = asyncio.Event()
    runner.watch(changed.set)
    runner.start()
    while not holds():
        await asyncio.wait_for(changed.wait(), 30)
        changed.clear()
    runner.stop()


def test_a_decision_is_on_disk_before_anyone_hears_of_it(tmp_path):
    save, on_disk = SaveFile.new(tmp_path), []
    runner = Runner(sample_match(), save)
    runner.watch(lambda: on_disk.append(len(read_save(save.path).log)))
    say(runner, 1, "activate 1r")
    say(runner, 1, "end")
    assert on_disk == [1, 2]


def test_an_answer_to_an_older_decision_is_refused():
    runner = Runner(sample_match())
    number = runner.number
    say(runner, 1, "activate 1r")
    runner.undo(1)
    with pytest.raises(Refused, match="moved on"):
        runner.submit(1, number, notation.read(runner.view(1), "activate 1t"))


def test_entries_hold_no_secret_setting_and_no_position():
    runner = Runner(sample_match("order 1r never; activate 1r"))
    assert "never" not in repr(runner.entries())
    assert [entry.after for entry in runner.entries()] == [None, None]


def test_the_computer_plays_the_same_in_a_thread_as_in_line():
    threaded, inline = (Runner(played(against_the_computer(), "activate 1r; end")) for _ in "12")
    asyncio.run(until(threaded, lambda: threaded.match.state.pending.seat == 1))
    while inline.play_computer():
        pass
    assert threaded.match.state == inline.match.state
    assert inline.match.log[-1].by == "computer"


def test_a_fault_in_the_computer_does_not_stop_the_game(monkeypatch):
    monkeypatch.setattr("engine.ai.players.decide", lambda *_: 1 / 0)
    runner = Runner(played(against_the_computer(), "activate 1r; end"))
    asyncio.run(until(runner, lambda: runner.match.state.pending.seat == 1))
    assert isinstance(runner.failure, ZeroDivisionError)


def test_the_app_reports_a_fault_in_the_computer_once(monkeypatch, home):
    async def play():
        async with sitting(first=runner) as player:
            while runner.match.state.pending.seat != 1:
                await player.settle()
            await player.settle()
            return [notice.message for notice in player.app._notifications]

    monkeypatch.setattr("engine.ai.players.decide", lambda *_: 1 / 0)
    runner = Runner(played(against_the_computer(), "activate 1r; end"))
    (notice,), (report,) = asyncio.run(play()), (home / "reports").iterdir()
    assert str(report) in notice and "ZeroDivisionError" in report.read_text()


def test_a_fault_in_writing_is_never_passed_off_as_saved():
    runner = Runner(sample_match(), SimpleNamespace(write=lambda match: 1 / 0))
    assert runner.save_error and isinstance(runner.failure, ZeroDivisionError)


def test_the_computer_concedes_once_the_log_is_full(monkeypatch):
    monkeypatch.setattr("engine.limits.MOST_DECISIONS", 2)
    runner = Runner(played(against_the_computer(), "activate 1r; end"))
    assert runner.play_computer() and runner.match.state.winners == (1,)
