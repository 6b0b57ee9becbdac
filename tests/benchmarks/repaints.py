"""The bytes of a start, a new screen and a resize, at 80x24 in 256 colours, under a real pty.

python -m tests.benchmarks.repaints
"""

import os
import signal
import tempfile
from pathlib import Path

from saves.settings import Settings, save_settings
from tests.benchmarks.terminal import GAME, drain, resize, running

ESCAPE, DOWN = b"\x1b", b"\x1b[B"
CASES = {
    "menu": ([], [("down", DOWN), ("help", b"?"), ("back", ESCAPE), ("resize", (81, 24))]),
    "board": (
        ["play", "--seed", "1"],
        [("help", b"?"), ("back", ESCAPE), ("activate", b"\r"), ("resize", (81, 24))],
    ),
}


def bytes_until_quiet(terminal, patience):
    total = len(drain(terminal, patience)[0])
    while data := drain(terminal, 1.5)[0]:
        total += len(data)
    return total


def measure(arguments, steps):
    with tempfile.TemporaryDirectory() as home:
        save_settings(Path(home), Settings(name="Red", tutorial_offered=True, pace="instant"))
        with running([GAME, *arguments], home, (80, 24)) as (terminal, app):
            yield "start", bytes_until_quiet(terminal, 60)
            for name, step in steps:
                if isinstance(step, bytes):
                    os.write(terminal, step)
                else:
                    resize(terminal, *step)
                    app.send_signal(signal.SIGWINCH)
                yield name, bytes_until_quiet(terminal, 5)


def main():
    for name, case in CASES.items():
        print(f"{name}:", ", ".join(f"{step} {sent:,}" for step, sent in measure(*case)))


if __name__ == "__main__":
    main()
