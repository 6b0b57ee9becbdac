"""What saving costs as a game grows long, and as the saves grow many.

python -m tests.benchmarks.saving
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from engine.analysis.options import fallback
from engine.model.commands import Command
from engine.model.dice import seed_from
from engine.model.records import Player
from engine.play.match import Match
from engine.play.start import new_game
from saves.games import SaveFile
from saves.library import built_in
from saves.settings import Settings, save_settings
from tests.benchmarks.terminal import GAME, running
from tests.games import play, random_command
from tui.control.game.session import GameSession
from tui.control.runner import Runner

GAMES, MANY, RUNS = 3, 1000, 9


def usual_match(seed, bot=None, turns=10):
    library = built_in()
    armies = library.armies["light-300"], library.armies["dark-300"]
    battlefield = next(found for found in library.maps.values() if found.map.width == 36)
    sides = list(zip((Player("Red"), Player("Blue", bot=bot)), armies, strict=True))
    return Match(new_game(battlefield, sides, seed_from(seed), first=1, deployed=True, turns=turns))


def decisions(folder):
    """Through a screen's session, in games where nobody strikes, so that turns cost alike."""
    seconds = {2: [], 10: [], 99: []}
    for seed in range(GAMES):
        match, rng = usual_match(seed, turns=99), Random(seed)
        runner = Runner(match, save := SaveFile.new(folder))
        session = GameSession(runner, (1, 2))
        session.pace = "instant"
        session.advance()
        while question := match.state.pending:
            command, turn = random_command(match.view(question.seat), rng), match.state.turn
            if match.state.activation and command.verb not in ("walk", "run"):
                command = fallback(match.view(question.seat))
            began = time.perf_counter()
            session.submit(command)
            seconds.get(turn, []).append(time.perf_counter() - began)
        runner.close()
    first, *later = (median(each) * 1000 for each in seconds.values())
    told = ", ".join(
        f"{ms:.2f} ms on turn {turn} ({ms / first:.2f}x)"
        for ms, turn in zip(later, (10, 99), strict=True)
    )
    size = save.path.stat().st_size // 1024
    print(f"a decision with its autosave: {first:.2f} ms on turn 2, {told}; the save is {size} KB")


def fill(home, finished):
    """One unfinished game, older than all the finished ones."""
    save_settings(home, Settings(name="Red", tutorial_offered=True))
    match, save = usual_match(0), SaveFile(home / "saves" / "unfinished.toml")
    for _ in play(match, 0):
        if match.state.turn == 5:
            break
    save.write(match)
    os.utime(save.path, (1e9, 1e9))
    match.submit(1, match.number, Command("concede"))
    text = save.text(match)
    save.close()
    for number in range(finished):
        (home / "saves" / f"finished-{number}.toml").write_text(text, encoding="utf-8")


def listing(home):
    began, environment = time.perf_counter(), os.environ | {"ANIMA_HOME": str(home)}
    command = [sys.executable, "-c", GAME, "saves"]
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def wait_for(terminal, words):
    seen = b""
    while words not in seen:
        seen += os.read(terminal, 65536)


def continuing(home):
    began = time.perf_counter()
    with running([GAME], home, (80, 24)) as (terminal, _):
        wait_for(terminal, b"Quick game")
        os.write(terminal, b"c")
        wait_for(terminal, b"Turn 5")
        took = time.perf_counter() - began
    os.utime(home / "saves" / "unfinished.toml", (1e9, 1e9))
    return took


def many_saves(folder):
    homes = one, many = folder / "one", folder / "many"
    fill(one, 0)
    fill(many, MANY - 1)
    for name, measure in (("start to Continue's game", continuing), ("anima saves", listing)):
        first = [measure(home) for home in homes][1]
        runs = [[measure(home) for home in homes] for _ in range(RUNS)]
        few, lots = (median(each) * 1000 for each in zip(*runs, strict=True))
        print(
            f"{name}: {lots:.0f} ms with {MANY:,} saves against {few:.0f} ms with one: "
            f"{lots / few:.2f}x (the first time, {first:.2f} s)"
        )


def main():
    with tempfile.TemporaryDirectory(dir=".") as folder:  # the temporary folder may be in memory
        decisions(Path(folder))
        many_saves(Path(folder).resolve())


if __name__ == "__main__":
    main()
