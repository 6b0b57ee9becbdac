"""Running a full-screen program under a real pty, and the bare Textual app to compare with."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import contextmanager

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
QUIET_SECONDS = 0.08


def resize(terminal, width, height):
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))


@contextmanager
def running(arguments, home, size=(120, 40)):
    """`python -c ARGUMENTS...` in 256 colours. Gives the terminal and the process."""
    terminal, child = pty.openpty()
    resize(child, *size)
    environment = {"TERM": "xterm-256color", "ANIMA_HOME": str(home), "LANG": "C.UTF-8"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), child)
    app = subprocess.Popen([sys.executable, "-c", *arguments], env=environment, **pipes)
    try:
        yield terminal, app
    finally:
        app.kill()
        app.wait()
        os.close(terminal)
        os.close(child)


def drain(terminal, patience):
    """The bytes up to a silence, and when the last came."""
    data, last = b"", time.perf_counter()
    while select.select([terminal], [], [], QUIET_SECONDS if data else patience)[0]:
        data, last = data + os.read(terminal, 65536), time.perf_counter()
    return data, last
