"""The program itself, on a terminal."""

import fcntl
import os
import pty
import resource
import select
import shutil
import signal
import struct
import subprocess
import sys
import termios
from contextlib import contextmanager, suppress

import pytest

from saves.games import read_save
from saves.listing import list_saves
from tests.samples import ROOT, SAVE, anima

MAIN = "import sys; from tui.cli.main import main; sys.exit(main())"
BREAK_HELP = "import tui.screens.help as h; h.HelpScreen.__init__ = lambda _: 1 / 0; "
# Many short sleeps: Python misses a signal that lands just before one long one begins.
STUCK_HELP = (
    "import os, time, tui.app; tui.app.AnimaApp.handle = "
    "lambda *_: (os.write(1, b'stuck'), [time.sleep(0.05) for _ in range(12000)]); "
)
ENDLESS_THOUGHT = (
    "import os, tui.control.runner; "
    "tui.control.runner.think = "
    "lambda *_: (os.write(1, b'musing'), all(n for n in iter(lambda: 1, 0))); "
)
LEAVES_THE_SCREEN = b"\x1b[?1049l"


class Program:
    def __init__(self, command, **streams):
        self.terminal, own = pty.openpty()
        fcntl.ioctl(own, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.modes = termios.tcgetattr(self.terminal)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), own) | streams
        self.process = subprocess.Popen(command, cwd=ROOT, start_new_session=True, **streams)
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

    def send(self, keys, answer=None):
        """It waits for the answer, or else for the program's end."""
        self.output = b""
        os.write(self.terminal, keys)
        self.read_until(answer)

    def start_a_game(self, keys=b"g"):
        self.read_until(b"Quick game")
        self.send(keys, b"Turn 1")
        os.write(self.terminal, b":order all dodge\r")  # an untouched game leaves no save
        self.send(b"X", b"Concede?")
        os.write(self.terminal, b"n")

    def ends_restored(self):
        """Its exit status."""
        self.read_until(LEAVES_THE_SCREEN)
        self.read_until()
        status = self.process.wait(30)
        assert termios.tcgetattr(self.terminal) == self.modes
        assert b"Traceback" not in self.output
        with pytest.raises(ProcessLookupError):  # nothing of its group is left
            os.killpg(self.process.pid, 0)
        return status


@contextmanager
def running(*arguments, fault="", through=(), **streams):
    program = Program([*through, sys.executable, "-c", fault + MAIN, *arguments], **streams)
    try:
        yield program
    finally:
        program.process.kill()
        program.process.wait()
        with suppress(OSError):
            os.close(program.terminal)


@pytest.fixture
def at_a_reaction(home):
    (home / "saves").mkdir(parents=True)
    return shutil.copy(SAVE, home / "saves" / "drill.toml")


@pytest.fixture
def one_good_save(home):
    yield
    assert [save.error for save in list_saves(home / "saves")] == [None]


def test_sigterm_restores_the_terminal_and_bytes_that_are_not_utf8_do_no_harm(one_good_save):
    with running() as program:
        program.start_a_game(b"\xff\xfe\xc3g")
        program.process.terminate()
        assert program.ends_restored() == 128 + signal.SIGTERM


def test_losing_the_terminal_ends_the_program(one_good_save, home):
    with running() as program:
        program.start_a_game()
        os.close(program.terminal)
        program.terminal = -1
        assert program.process.wait(30) in (128 + signal.SIGHUP, -signal.SIGALRM)
    assert not (home / "reports").exists()


def test_an_unexpected_error_leaves_a_report_and_no_traceback(one_good_save, home):
    with running(fault=BREAK_HELP) as program:
        program.start_a_game()
        os.write(program.terminal, b"?")
        assert program.ends_restored() == 1
    (report,) = (home / "reports").iterdir()
    after = program.output.rpartition(LEAVES_THE_SCREEN)[2].decode()
    assert "Your game is saved" in after and str(report) in after
    assert "ZeroDivisionError" in report.read_text()


@pytest.mark.parametrize("how", [signal.SIGHUP, signal.SIGINT, signal.SIGKILL])
def test_a_signal_while_the_computer_thinks_loses_nothing(how, home):
    with running("play", "--seed", "1", fault=ENDLESS_THOUGHT) as program:
        program.read_until(b"Turn 1")
        program.send(b":activate 1h\r:end\r", b"musing")
        program.process.send_signal(how)
        if how != signal.SIGKILL:
            assert program.ends_restored() == 128 + how
    (save,) = list_saves(home / "saves")
    assert [entry.command for entry in read_save(save.path).log] == ["activate 1h", "end"]
    assert "Computer activates" in anima("play", save.name, "--plain").out


def test_a_second_program_is_refused_and_a_stuck_one_still_obeys_sigterm(at_a_reaction):
    with running("play", at_a_reaction, fault=STUCK_HELP) as program:
        program.read_until(b"must answer")
        assert "in use" in anima("play", at_a_reaction, "--plain", typed="dodge\n").err
        program.send(b"\x1b[27u?", b"stuck")
        program.process.terminate()
        assert program.ends_restored() == 128 + signal.SIGTERM
    assert read_save(at_a_reaction).state == read_save(SAVE).state


@pytest.mark.parametrize(
    "setting", [("LC_ALL", "C"), ("LANG", "C"), ("TERM", "dumb")], ids="=".join
)
def test_a_poor_terminal_gets_ascii_and_outlasts_bad_escapes(setting, monkeypatch, at_a_reaction):
    for name in ("LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(*setting)
    with running("play", at_a_reaction, stderr=subprocess.DEVNULL) as program:
        program.read_until(b"Counter")
        assert program.output.isascii()
        os.write(program.terminal, b"\x1b[99999999999u\x03")
        assert program.ends_restored() == 0


def test_ctrl_l_repaints_and_exported_sizes_do_not_stop_a_resize(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    with running() as program:
        program.read_until(b"Quick game")
        program.send(b"\x0c", b"Quick game")
        fcntl.ioctl(program.terminal, termios.TIOCSWINSZ, struct.pack("4H", 20, 60, 0, 0))
        program.process.send_signal(signal.SIGWINCH)
        program.read_until(b"60x20")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it limits another process's files")
def test_a_failing_write_is_shown_and_the_next_decision_tries_again(home):
    with running("play", "--seed", "1") as program:
        program.read_until(b"Turn 1")
        (save,) = list_saves(home / "saves")
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(program.process.pid, resource.RLIMIT_FSIZE, (1000, limits[1]))
        program.send(b":activate 1h\r", b"NOT SAVED")
        assert read_save(save.path).log == []
        resource.prlimit(program.process.pid, resource.RLIMIT_FSIZE, limits)
        program.send(b":walk h7\r", b"walks")
        assert len(read_save(save.path).log) == 2


def test_a_read_only_data_folder_is_played_from_and_left_as_it_was(at_a_reaction, home):
    without_root = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    (home / "saves").chmod(0o555)
    try:
        probe = f"{' '.join(without_root)} test ! -w {home / 'saves'}"
        if subprocess.run(probe, shell=True, capture_output=True).returncode:
            pytest.skip("this user can write anywhere")
        with running("play", "drill", through=without_root) as program:
            program.read_until(b"NOT SAVED")
            os.write(program.terminal, b"\x03")
            assert program.ends_restored() == 1
    finally:
        (home / "saves").chmod(0o755)
    assert b"could not be saved" in program.output and b"permission denied" in program.output
    assert at_a_reaction.read_bytes() == SAVE.read_bytes()


def test_the_menu_needs_neither_the_rules_nor_the_content():
    code = "import sys, tui.app, tui.screens.menu; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "tui.screens.menu" in loaded.split()
    assert not {"cattrs", "attrs", "msgspec", "engine.model.state", "saves.library"} & set(
        loaded.split()
    )
