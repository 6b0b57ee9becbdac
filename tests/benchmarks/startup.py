"""Time to the first frame, and memory, beside a bare Textual app, under a real pty. Linux only.

python -m tests.benchmarks.startup
"""

import os
import re
import select
import tempfile
import time
from pathlib import Path
from statistics import median

from saves.games import SaveFile, read_save
from saves.settings import Settings, save_settings
from tests.benchmarks.saving import usual_match
from tests.benchmarks.terminal import BARE, GAME, drain, running
from tests.games import play

STARTS = 11


def half_played(home):
    """A 300-point game against the computer on turn 5, waiting for the person to activate."""
    match, save = usual_match(1, bot="normal"), SaveFile.new(home / "saves")
    for _ in play(match, 1):
        question = match.state.pending
        if match.state.turn == 5 and (question.seat, question.tag) == (1, "activate"):
            break
    save.write(match)
    save.close()
    return save.path


def first_frame(arguments, sign, home):
    began, seen = time.perf_counter(), b""
    with running(arguments, home) as (terminal, _):
        while sign not in seen:
            assert select.select([terminal], [], [], 30)[0], "the app drew nothing"
            seen += os.read(terminal, 65536)
        return time.perf_counter() - began


def megabytes(arguments, home):
    """Resident, after some activations with the computer's replies."""
    with running(arguments, home) as (terminal, app):
        drain(terminal, 30)
        for key in [b"\t", b"\r", b"e", b" ", b"p"] * 8:
            os.write(terminal, key)
            drain(terminal, 0.3)
        status = Path(f"/proc/{app.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        save_settings(home, Settings(name="Red", tutorial_offered=True))
        resume = [GAME, "play", str(save := half_played(home))]
        cases = {"bare": ([BARE], b"Turn"), "menu": ([GAME], b"Quick"), "board": (resume, b"Turn")}
        rounds = [[first_frame(*case, home) for case in cases.values()] for _ in range(STARTS)]
        bare, menu, board = map(median, zip(*rounds, strict=True))
        print(f"start of the bare app: {bare * 1000:.0f} ms")
        for name, took, target in (("the menu", menu, 1.5), ("a resumed board", board, 2)):
            print(f"start to {name}: {took * 1000:.0f} ms, {took / bare:.2f}x (target: {target}x)")
        before = read_save(save).decisions
        least, used = megabytes([BARE], home), megabytes(resume, home)
        assert read_save(save).decisions >= before + 20, "the keys did not play the game"
        print(
            f"memory in a 300-point game: {used:.1f} MB against {least:.1f} MB: "
            f"{used / least:.2f}x (target: 1.7x)"
        )


if __name__ == "__main__":
    main()
