"""A table's save is read in a thread, while its player's keys go on."""

import asyncio
from threading import Event

from saves.games import SaveFile
from tests.tui.ssh.clients import ENTER, Client, in_a_loop, until
from tests.tui.ssh.serving import KEYS, app_of, join, prepare_duel, serving


@in_a_loop
async def test_a_click_and_a_key_during_the_reading_open_the_table_once(home, monkeypatch):
    prepare_duel(home)
    async with serving(home) as server:
        for member in list(server.lobby.members):
            server.lobby.members.change(member.id, table=0)
        ann, games = await join(server, "ann", "Duel"), server.lobby.games
        await games.read_ahead(1)
        games.close(1)
        resume, begun, go_on = SaveFile.resume, Event(), Event()
        monkeypatch.setattr(
            SaveFile, "resume", lambda p: (begun.set(), go_on.wait(9), resume(p))[2]
        )
        row = next(n for n, line in enumerate(ann.text.splitlines(), 1) if "Duel" in line)
        ann.type(f"\x1b[<0;8;{row}M\x1b[<0;8;{row}m")
        await until(begun.is_set)
        ann.type(ENTER)
        await asyncio.sleep(0.1)
        go_on.set()
        await ann.sees("Turn 1")
        await asyncio.sleep(0.1)
        assert len(app_of(server, "ann").screen_stack) == 2


@in_a_loop
async def test_a_fault_in_the_reading_does_not_keep_its_players_from_the_lobby(
    home, monkeypatch, fault_expected
):
    prepare_duel(home)
    async with serving(home) as server:
        await server.lobby.games.read_ahead(1)
        server.lobby.games.close(1)
        monkeypatch.setattr(SaveFile, "resume", lambda path: 1 / 0)
        first = await Client.connect(server.port, "ann", KEYS["ann"])
        await until(lambda: first.closed)
        await join(server, "ann", "Lobby")
