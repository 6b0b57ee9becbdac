"""Key latency and memory of `anima serve`, measured from outside it, on 127.0.0.1. Linux only.

python -m tests.benchmarks.serving [--seconds 20] [--reconnects 500] [--only PART]
"""

import argparse
import asyncio
import gc
import os
import re
import tempfile
import time
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles

from engine.model.records import Player
from engine.play.match import Match
from engine.play.start import new_game
from saves.games import SaveFile, read_save
from saves.library import built_in
from saves.server.records import GameTable, Limits, TableSeat, TableSettings
from saves.server.store import ServerStore
from tests.tui.ssh.clients import (
    DOWN,
    ENTER,
    ESC,
    LEFT,
    RIGHT,
    UP,
    Client,
    new_key,
    run,
    server_process,
    until,
)
from tui.control.lobby.members import Members

PLAYERS, KEYS_A_SECOND, COMPUTER_GAMES = 20, 5, 4
ROUND_TRIP = [RIGHT] * 6 + [DOWN] * 2 + [LEFT] * 6 + [UP] * 2
CLUB, CLUB_TABLES, STORED_TABLES = 200, 50, 200
CLUB_SECONDS = 16  # whole round trips, so that the next ones start from the same square
KEYS = [new_key() for _ in range(CLUB)]


class Typist(Client):
    answered = None

    def data_received(self, data, datatype):
        if self.answered and not self.answered.done():
            self.answered.set_result(time.perf_counter())
        elif not self.answered:
            super().data_received(data, datatype)

    async def latencies(self, seconds, chance):
        """From each arrow key to the first bytes of its answer."""
        found, due = [], time.perf_counter()
        for key, _ in zip(cycle(ROUND_TRIP), range(seconds * KEYS_A_SECOND), strict=False):
            due += chance.uniform(0.5, 1.5) / KEYS_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            self.answered, sent = asyncio.get_running_loop().create_future(), time.perf_counter()
            self.type(key)
            found.append(await asyncio.wait_for(self.answered, 10) - sent)
        return found


def prepare(home, computer_games, tables=PLAYERS // 2):
    """Players in pairs at deployed games of 150 points. Returns the computer games' saves."""
    store, library = ServerStore(home / "server"), built_in()
    members = Members(store, Limits(), bool, list)
    ids = [members.with_key(key.get_fingerprint(), "player").id for key in KEYS]
    pairs = (ids[2 * n % CLUB :][:2] for n in range(tables))
    seatings = [[TableSeat(member=m, ready=True) for m in pair] for pair in pairs]
    seatings += [[TableSeat(bot="normal"), TableSeat(bot="hard")]] * computer_games
    for number, chairs in enumerate(seatings, 1):
        points = 300 if chairs[0].bot else 150
        armies = [library.armies[f"{side}-{points}"] for side in ("light", "dark")]
        players = [Player(f"Seat {n}", bot=chair.bot) for n, chair in enumerate(chairs, 1)]
        sides = list(zip(players, armies, strict=True))
        save = SaveFile(store.game_path(number))
        save.write(Match(new_game(library.maps["crossing"], sides, str(number), deployed=True)))
        save.close()
        terms = TableSettings(name=f"Table {number}", map="crossing", points=points)
        store.write_table(
            GameTable(number=number, host=ids[0], terms=terms, chairs=tuple(chairs), started=True)
        )
        for chair in chairs:
            if chair.member:
                members.change(chair.member, table=number)
    (store.folder / "limits.toml").write_text(f"connections_per_address = {CLUB + 1}")
    store.close()
    return [store.game_path(len(seatings) - n) for n in range(computer_games)]


async def connect(server, key, sign=b"Turn"):
    client = await Typist.connect(server.port, "player", key, compression_algs=["zlib@openssh.com"])
    await until(lambda: sign in client.received, lambda: client.text)
    return client


async def seat(server, keys):
    clients = [await connect(server, key) for key in keys]
    for client in clients:  # to a square from which every key of the round trip moves the cursor
        client.type("\x1b[H" * 6 + "\x1b[5~" * 4 + DOWN * 6)
    await asyncio.sleep(2)
    return clients


async def type_together(clients, seconds):
    gc.collect()
    gc.disable()  # this process's pauses are not the server's
    typed = await asyncio.gather(*(c.latencies(seconds, Random(n)) for n, c in enumerate(clients)))
    gc.enable()
    return [1000 * latency for each in typed for latency in each]


def megabytes(server):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def cpu_seconds(server):
    fields = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def lone_median(folder, seconds):
    prepare(folder, 0)
    async with server_process(folder) as server:
        return median(await type_together(await seat(server, KEYS[:1]), seconds))


async def latency(folder, args):
    seconds = args.seconds
    lone = await lone_median(folder / "alone", seconds)
    saves = prepare(folder / "crowd", COMPUTER_GAMES)
    async with server_process(folder / "crowd") as server:
        clients = await seat(server, KEYS[:PLAYERS])
        before = sum(len(read_save(save).log) for save in saves)
        crowd = await type_together(clients, seconds)
        matches = [read_save(save) for save in saves]
    decisions = sum(len(match.log) for match in matches) - before
    running = sum(not match.state.over for match in matches)
    p95 = quantiles(crowd, n=20)[-1]
    print(f"a lone player: median {lone:.1f} ms")
    print(f"{PLAYERS} players: median {median(crowd):.1f} ms, p95 {p95:.1f}, most {max(crowd):.0f}")
    print(f"  beside {decisions} computer decisions; {running} of {len(saves)} games still running")
    print(f"  p95 is {p95 / lone:.1f}x the lone median (the aim is at most 6x)")


async def memory(folder, args):
    reconnects = args.reconnects
    prepare(folder / "memory", 0)
    async with server_process(folder / "memory") as server:
        idle = megabytes(server)
        await type_together(await seat(server, KEYS[:PLAYERS]), 4)
        each = (megabytes(server) - idle) / PLAYERS
        print(f"memory: {idle:.0f} MB idle, {each:.2f} MB a player (the aim is at most 3)")
        readings = []
        for number in range(1, reconnects + 1):
            client = await connect(server, KEYS[0])
            client.drop()
            if number % max(1, reconnects // 5) == 0:
                readings.append(f"{megabytes(server):.1f} MB after {number}")
        print(f"reconnects: {', '.join(readings)}")


async def chat_each_second(client, said):
    for number in count():
        client.type(f"/line {number}\r")
        said.append(number)
        await asyncio.sleep(1)


async def reconnect_each_second(server, clients):
    """By turns somebody at a table and somebody in the lobby."""
    for number in count(PLAYERS):
        for place, sign in ((number, b"Turn"), (number + 2 * CLUB_TABLES, b"Lobby")):
            clients[place].drop()
            await asyncio.sleep(1)
            clients[place] = await connect(server, KEYS[place], sign)


async def club(folder, args):
    """Half of the players at tables, and half in the lobby, where one of them chats."""
    prepare(folder / "club", 0, CLUB_TABLES)
    async with server_process(folder / "club") as server:
        idle = megabytes(server)
        seated = await seat(server, KEYS[: 2 * CLUB_TABLES])
        waiting = [await connect(server, key, b"Lobby") for key in KEYS[2 * CLUB_TABLES :]]
        await asyncio.sleep(3)
        chatting = asyncio.create_task(chat_each_second(waiting[0], said := []))
        measured = []
        for typists in (PLAYERS // 4, PLAYERS):
            before = cpu_seconds(server)
            crowd = await type_together(seated[:typists], CLUB_SECONDS)
            measured.append((typists, crowd, (cpu_seconds(server) - before) / CLUB_SECONDS))
        chatting.cancel()
        await until(lambda: f"line {said[-1]}" in waiting[-1].text)
        each = (megabytes(server) - idle) / CLUB
        returning = asyncio.create_task(reconnect_each_second(server, seated + waiting))
        churn = await type_together(seated[: PLAYERS // 4], CLUB_SECONDS)
        returning.cancel()
    lone = await lone_median(folder / "lone", CLUB_SECONDS // 2)
    for typists, crowd, busy in measured:
        p95 = quantiles(crowd, n=20)[-1]
        print(f"{CLUB} players, {typists} typing: median {median(crowd):.1f} ms, p95 {p95:.1f}")
        print(f"  p95 is {p95 / lone:.1f}x the lone median of {lone:.1f} (the aim is at most 6x)")
        print(f"  the server used {busy:.0%} of a core, at a load of {os.getloadavg()[0]:.1f}")
    print(f"  {idle:.0f} MB idle, {each:.2f} MB a player (the aim is at most 1.5)")
    p95 = quantiles(churn, n=20)[-1]
    print(f"with a departure and a login each second: p95 {p95:.1f} ms, most {max(churn):.0f}")


async def start_up(folder, args):
    """From the command to the answer to a first `status`, by turns with and without tables."""
    homes = {tables: folder / f"start-{tables}" for tables in (0, STORED_TABLES)}
    prepare(homes[STORED_TABLES], 0, STORED_TABLES)
    taken = {tables: [] for tables in homes}
    for tables in [*homes] * 5:
        began = time.perf_counter()
        async with server_process(homes[tables]) as server:
            await run(server.port, "status", key=KEYS[0])
            taken[tables].append(time.perf_counter() - began)
    empty, full = map(median, taken.values())
    print(f"start-up: {empty:.2f} s empty, {full:.2f} s with {STORED_TABLES} tables")
    print(f"  {full / empty:.2f}x (the aim is at most 2x)")


async def traffic(client, keys):
    """The bytes that are drawn for these keys, and those that are sent, SSH's own included."""
    await asyncio.sleep(0.5)
    receive, before, sizes = client.connection.data_received, len(client.received), []
    client.connection.data_received = lambda data: (sizes.append(len(data)), receive(data))
    for key, pause in keys:
        client.type(key)
        await asyncio.sleep(pause)
    return len(client.received) - before, sum(sizes)


async def compression(folder, args):
    looking = [(key, 0.1) for key in [*ROUND_TRIP, "?", ESC] * 5]
    playing = [("m", 1), ("g", 2), *[("n", 0.5), (ENTER, 0.5)] * 25]  # a quick game, by its hints
    sessions = {"cursor moves and help": (0, b"Turn", looking), "play": (-1, b"Lobby", playing)}
    prepare(folder / "compression", 0)
    async with server_process(folder / "compression") as server:
        for name, (player, sign, keys) in sessions.items():
            drawn, sent = await traffic(await connect(server, KEYS[player], sign), keys)
            print(f"compression, {name}: {drawn:,} bytes drawn, {sent:,} sent: {drawn / sent:.1f}x")


def main():
    parts = {part.__name__: part for part in (latency, memory, club, start_up, compression)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="of typing")
    parser.add_argument("--reconnects", type=int, default=500)
    parser.add_argument("--only", choices=parts, action="append", help="may be repeated")
    args = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as folder:
        for name in args.only or parts:
            asyncio.run(parts[name](Path(folder), args))


if __name__ == "__main__":
    main()
