"""Games against the `hard` of another checkout, which plays in its own plain mode.

That checkout starts each game, from its own cards and armies, and is the referee. Our player takes
the person's seat, and follows the game by playing the log of its save under our rules.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from engine.ai.players import decide
from engine.game import apply
from engine.model.view import view
from engine.play import notation
from saves.games import read_save

# It runs in the first release, with that release's names. One process plays all the games, so
# that its caches stay warm.
HOST = """
import gc, json, sys
from pathlib import Path
from engine.match import Match
from engine.pieces import Player
from engine.start import new_game
from saves.games import SaveFile
from saves.library import built_in
from tui.cli import plain_words
from tui.cli.main import main

plain_words.prompt_lines = lambda seen: []  # nobody reads the person's odds, which are slow
gc.set_threshold(200_000, 50, 1000)
while line := sys.stdin.buffer.readline():  # the plain mode peeks at the bytes that follow
    path, armies, place, rules, seed, seat = json.loads(line)
    players = [Player("New"), Player("Released", bot="hard")][:: 1 if seat == 1 else -1]
    sides = [(player, built_in().armies[army]) for player, army in zip(players, armies)]
    save = SaveFile.at(Path(path))
    save.write(Match(new_game(built_in().maps[place], sides, seed, rules=rules)))
    save.close()
    main(["play", "--plain", path])
    print("Left the game.", flush=True)
"""
LOG_LINE = re.compile(r"^    ['\"]+(\d) \w+: (.*?) \| ", re.MULTILINE)
LAST_LINE_OF_HELP = "Terrain:"


@contextmanager
def released_game_host(checkout):
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"}
        env |= {f"XDG_{kind}_HOME": folder for kind in ("DATA", "CONFIG", "CACHE", "STATE")}
        with subprocess.Popen(
            [sys.executable, "-c", HOST], cwd=checkout, env=env, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        ) as process:  # fmt: skip
            yield ReleasedHost(process, Path(folder) / "game.toml")


class ReleasedHost:
    def __init__(self, process, path):
        self.process, self.path = process, path
        self.waits = []
        """The seconds that each of our decisions took, by the clock."""

    def play(self, armies, map_id, rules, seed, seat):
        """The last position of a game in which our `hard` has `seat`."""
        self._send(json.dumps([str(self.path), armies, map_id, rules, seed, seat]))
        state, followed = read_save(self.path).start.copy(), 0
        # A computer gives standing orders only in a computer's seat.
        players = tuple(replace(player, bot="hard") for player in state.setup.players)
        state.setup = replace(state.setup, players=players)
        while True:
            log = LOG_LINE.findall(self.path.read_text().rpartition("\nlog = [")[2])
            for who, text in log[followed:]:
                state, _ = apply(state, notation.read(state, text, int(who)), int(who))
            followed = len(log)
            if not state.pending:
                break
            assert state.pending.seat == seat, f"the two sets of rules differ in game {seed}"
            started = time.perf_counter()
            command = decide("hard", view(state, seat), f"{seed} {followed}")
            self.waits.append(time.perf_counter() - started)
            self._send(notation.write(state, command))
        self._send("quit", until="Left the game.")
        theirs = read_save(self.path).state
        assert theirs.over and theirs.winners == state.winners, f"game {seed} has two results"
        self.path.unlink()
        return state

    def _send(self, line, until=LAST_LINE_OF_HELP):
        """The help that follows a line shows when all that came of it has been printed."""
        self.process.stdin.write(f"{line}\nhelp\n" if until == LAST_LINE_OF_HELP else f"{line}\n")
        self.process.stdin.flush()
        printed = []
        for answer in self.process.stdout:
            printed.append(answer)
            if answer.startswith(("error:", "warning:")):
                break
            if answer.startswith(until):
                return
        raise RuntimeError(f"the other checkout failed on {line}:\n{''.join(printed[-12:])}")
