"""A cursor move at 120x40 in 256 colours, beside a bare Textual app, each under a real pty.

python -m tests.benchmarks.cursor
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from itertools import cycle, islice
from statistics import median, quantiles

BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    CSS = "Static { width: 20; height: 1 }"
    count = 0

    def compose(self):
        yield Static("Turn 0")

    def on_key(self):
        self.count += 1
        self.query_one(Static).update(f"Turn {self.count}", layout=False)

Bare().run()
"""
GAME = "import sys; from tui.cli.main import main; sys.exit(main())"
UP, DOWN, RIGHT, LEFT = (b"\x1b[" + letter for letter in (b"A", b"B", b"C", b"D"))
QUIET_SECONDS, KEYS = 0.08, 60
WALK = [RIGHT] * 9 + [DOWN] * 3 + [LEFT] * 9 + [UP] * 3
CASES = {
    "bare app": ([BARE], [RIGHT]),
    "over reach": ([GAME, "play", "--seed", "1"], WALK),
    "a new card at every key": ([GAME, "play", "--seed", "1"], [b"\t"]),
}


def drain(terminal, patience):
    """The bytes up to a silence, and when the last came."""
    data, last = b"", time.perf_counter()
    while select.select([terminal], [], [], QUIET_SECONDS if data else patience)[0]:
        data, last = data + os.read(terminal, 65536), time.perf_counter()
    return data, last


def measure(arguments, keys):
    terminal, child = pty.openpty()
    fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
    with tempfile.TemporaryDirectory() as home:
        environment = {"TERM": "xterm-256color", "ANIMA_HOME": home, "LANG": "C.UTF-8"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), child)
        app = subprocess.Popen([sys.executable, "-c", *arguments], env=environment, **pipes)
        try:
            while b"Turn" not in (data := drain(terminal, 30)[0]):
                assert data, "the app drew nothing"
            os.write(terminal, b"\r")  # activates a unit, which shows its reach
            while drain(terminal, 1)[0]:
                pass
            samples = []
            for key in islice(cycle(keys), KEYS):
                sent = time.perf_counter()
                os.write(terminal, key)
                data, last = drain(terminal, 2)
                samples.append(((last - sent) * 1000, len(data)))
            return *zip(*samples, strict=True), len(drain(terminal, 2)[0])
        finally:
            app.kill()
            app.wait()
            os.close(terminal)
            os.close(child)


def main():
    bare = None
    for name, case in CASES.items():
        times, sizes, idle = measure(*case)
        middle, slow = median(times), quantiles(times, n=20)[-1]
        bare = bare or (middle, slow)
        print(
            f"{name:24} median {middle:.1f} ms ({middle / bare[0]:.2f}x), "
            f"p95 {slow:.1f} ms ({slow / bare[1]:.2f}x); "
            f"bytes: median {median(sizes):.0f}, most {max(sizes)}, idle {idle}"
        )


if __name__ == "__main__":
    main()
