"""Key latency and memory of `anima serve`, measured from outside it, on 127.0.0.1. Linux only.

python -m tests.benchmarks.serving [--seconds 20] [--reconnects 500]
"""

import argparse
import asyncio
import gc
import os
import re
import tempfile
import time
from itertools import cycle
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
from tests.tui.ssh.clients import DOWN, LEFT, RIGHT, UP, Client, new_key, server_process, until
from tui.control.lobby.members import Members

PLAYERS, KEYS_A_SECOND, COMPUTER_GAMES = 20, 5, 4
ROUND_TRIP = [RIGHT] * 6 + [DOWN] * 2 + [LEFT] * 6 + [UP] * 2
KEYS = [new_key() for _ in range(PLAYERS)]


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


def prepare(home, computer_games):
    """Players in pairs at deployed games of 150 points. Returns the computer games' saves."""
    store, library = ServerStore(home / "server"), built_in()
    members = Members(store, Limits(), bool, list)
    ids = [members.with_key(key.get_fingerprint(), "player").id for key in KEYS]
    seatings = [
        [TableSeat(member=m, ready=True) for m in ids[n : n + 2]] for n in range(0, PLAYERS, 2)
    ]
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
    store.close()
    return [store.game_path(len(seatings) - n) for n in range(computer_games)]


async def connect(server, key):
    client = await Typist.connect(server.port, "player", key)
    await until(lambda: b"Turn" in client.received, lambda: client.text)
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


async def latency(folder, seconds):
    prepare(folder / "alone", 0)
    async with server_process(folder / "alone") as server:
        lone = median(await type_together(await seat(server, KEYS[:1]), seconds))
    saves = prepare(folder / "crowd", COMPUTER_GAMES)
    async with server_process(folder / "crowd") as server:
        clients = await seat(server, KEYS)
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


async def memory(folder, reconnects):
    prepare(folder / "memory", 0)
    async with server_process(folder / "memory") as server:
        idle = megabytes(server)
        await type_together(await seat(server, KEYS), 4)
        each = (megabytes(server) - idle) / PLAYERS
        print(f"memory: {idle:.0f} MB idle, {each:.2f} MB a player (the aim is at most 3)")
        readings = []
        for number in range(1, reconnects + 1):
            client = await connect(server, KEYS[0])
            client.drop()
            if number % max(1, reconnects // 5) == 0:
                readings.append(f"{megabytes(server):.1f} MB after {number}")
        print(f"reconnects: {', '.join(readings)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="of typing; 0 skips latency")
    parser.add_argument("--reconnects", type=int, default=500, help="0 skips memory")
    args = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as folder:
        if args.seconds:
            asyncio.run(latency(Path(folder), args.seconds))
        if args.reconnects:
            asyncio.run(memory(Path(folder), args.reconnects))


if __name__ == "__main__":
    main()
