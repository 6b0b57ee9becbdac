"""What players share in one process, and the work that is kept off its event loop."""

import asyncio
from itertools import count
from threading import Event, current_thread, main_thread
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from saves.errors import FileError
from saves.games import SaveFile
from tests.tui.ssh.clients import in_a_loop, until
from tests.tui.ssh.serving import join, serving
from tests.tui.ssh.tables import duel
from tui.ssh import background


def stored_game(club):
    """A table whose game is on the disk and not in memory."""
    ann, bob, _ = club.start()
    number = duel(club.lobby.store, ann.member, bob.member)
    club.start()
    club.lobby._reading.cancel()
    return club.lobby.games, number


@pytest.mark.parametrize("meanwhile", ["nothing", "opened", "read", "given up", "stopped"])
@in_a_loop
async def test_a_save_is_read_once_in_a_thread_whatever_happens(club, monkeypatch, meanwhile):
    games, number = stored_game(club)
    path, resume, threads = club.lobby.store.game_path(number), SaveFile.resume, []
    monkeypatch.setattr(SaveFile, "resume", lambda p: threads.append(current_thread()) or resume(p))
    reading = asyncio.create_task(games.read_ahead(number))
    await asyncio.sleep(0)
    match meanwhile:
        case "opened":
            games.open(number)
        case "read":
            await games.read_ahead(number)
        case "given up":
            reading.cancel()
        case "stopped":
            club.stop()
    await asyncio.wait([reading])
    assert len(threads) == 1 and threads[0] is not main_thread()
    assert (number in games.loaded) == (meanwhile != "stopped")
    club.stop()
    SaveFile(path).close()  # nobody has kept its lock


@in_a_loop
async def test_a_damaged_save_is_refused_only_when_it_is_opened(club):
    games, number = stored_game(club)
    club.lobby.store.game_path(number).write_text("format = 2")
    await games.read_ahead(number)
    with pytest.raises(FileError, match="cut short"):
        games.open(number)


@in_a_loop
async def test_after_a_start_a_player_waits_only_for_the_saves_of_their_own_games(club):
    ann, bob, eve = club.start()
    store = club.lobby.store
    own, hosted = duel(store, ann.member, bob.member), duel(store, bob.member, eve.member)
    store.write_table(replace(store.tables()[-1], host=ann.member))
    club.start()
    club.lobby.read_tables_of(ann.member)
    assert club.lobby.tables[own].progress and not club.lobby.tables[hosted].progress


@in_a_loop
async def test_a_slow_disk_holds_up_no_arrival_and_loses_no_change(club, monkeypatch):
    ann, *_ = club.start()
    store, members, disk = club.lobby.store, club.lobby.members, Event()
    write = store.write_member
    monkeypatch.setattr(store, "write_member", lambda member: disk.wait(10) and write(member))
    members.note(ann.member, table=7)
    assert members[ann.member].table == 7
    disk.set()
    members.rename(ann.member, "Anna")
    members.note(ann.member, solo="game")
    club.stop()
    (stored,) = (member for member in store.members() if member.id == ann.member)
    assert (stored.table, stored.name, stored.solo) == (7, "Anna", "game")


@in_a_loop
async def test_a_shared_chat_is_still_drawn_for_each_terminal_and_its_focus(home):
    async with serving(home) as server:
        ann, bob = await join(server, "ann"), await join(server, "bob")
        eve = await join(server, "eve", term="vt100")
        await bob.press("\t", "┏━ Chat")
        server.lobby.notice("Welcome")
        await ann.sees("│ now Server: Welcome", "╭─ Chat")
        await bob.sees("┃ now Server: Welcome", "┏━ Chat")
        await eve.sees("| now Server: Welcome")


@in_a_loop
async def test_background_jobs_wait_for_other_work_but_not_for_ever(monkeypatch):
    clock, done, jobs = count(), [], background.BackgroundJobs()
    monkeypatch.setattr(background, "time", SimpleNamespace(perf_counter=lambda: next(clock)))
    first, second, third = (lambda n=n: done.append((n, next(clock))) for n in range(3))
    for job in (first, second, third, first):
        jobs.add(job)
    jobs.discard(second)
    await until(lambda: len(done) == 2)
    assert [n for n, _ in done] == [0, 2] and done[0][1] == 2 * background.MOST_LOOKS
