"""The program itself, on a terminal."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
from contextlib import contextmanager, suppress

import pytest

from saves.games import list_saves

MENU = "import sys; from tui.launch import open_menu; sys.exit(open_menu())"
BREAK_HELP = "import tui.app; tui.app.AnimaApp.show_help = lambda app: 1 / 0; "
LEAVES_THE_SCREEN = b"\x1b[?1049l"


class Program:
    def __init__(self, code):
        self.terminal, own = pty.openpty()
        fcntl.ioctl(own, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.process = subprocess.Popen(
            [sys.executable, "-c", code], stdin=own, stdout=own, stderr=own, start_new_session=True
        )
        os.close(own)
        self.output = b""

    def read_until(self, words=None):
        with suppress(OSError):  # the program has closed its end
            while words is None or words not in self.output:
                assert select.select([self.terminal], [], [], 60)[0], self.output[-500:]
                self.output += (data := os.read(self.terminal, 65536))
                if not data:
                    break
        assert words is None or words in self.output, self.output[-500:]

    def start_a_game(self, keys=b"g"):
        self.read_until(b"Quick game")
        os.write(self.terminal, keys)
        self.read_until(b"Turn 1")


@contextmanager
def running(code=MENU):
    program = Program(code)
    try:
        yield program
    finally:
        program.process.kill()
        program.process.wait()
        with suppress(OSError):
            os.close(program.terminal)


@pytest.fixture
def one_good_save(home):
    yield
    assert [save.error for save in list_saves(home / "saves")] == [None]


def test_sigterm_restores_the_terminal_and_bytes_that_are_not_utf8_do_no_harm(one_good_save):
    with running() as program:
        program.start_a_game(b"\xff\xfe\xc3g")
        program.process.terminate()
        program.read_until(LEAVES_THE_SCREEN)
        program.read_until()
        assert program.process.wait(30) != 0


def test_losing_the_terminal_ends_the_program(one_good_save, home):
    with running() as program:
        program.start_a_game()
        os.close(program.terminal)
        program.terminal = -1
        assert program.process.wait(30) in (128 + signal.SIGHUP, -signal.SIGALRM)
    assert not (home / "reports").exists()


def test_an_unexpected_error_leaves_a_report_and_no_traceback(one_good_save, home):
    with running(BREAK_HELP + MENU) as program:
        program.start_a_game()
        os.write(program.terminal, b"?")
        program.read_until()
        assert program.process.wait(30) == 1
    (report,) = (home / "reports").iterdir()
    after = program.output.rpartition(LEAVES_THE_SCREEN)[2].decode()
    assert "Your game is saved" in after and str(report) in after
    assert b"Traceback" not in program.output and "ZeroDivisionError" in report.read_text()


def test_the_menu_needs_neither_the_rules_nor_the_content():
    code = "import sys, tui.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "tui.screens.menu" in loaded.split()
    assert not {"cattrs", "attrs", "engine.state", "saves.library"} & set(loaded.split())
