"""`anima play --plain`: the plain game on standard input and output."""

import codecs
import io
import sys
from collections.abc import Callable, Iterable, Iterator

from engine import limits
from engine.errors import GameError
from engine.text import printable
from saves.games import SaveFile
from saves.home import data_folder
from tui.cli.common import warn
from tui.control.record import record_when_over
from tui.control.runner import Runner
from tui.plain.game import PlainGame


def play_plain(runner: Runner, save: SaveFile) -> int:
    """The exit status: 1 if a script's command was refused."""
    game = PlainGame(runner, save, print_lines, warn)
    record_when_over(runner, data_folder(), lambda error: warn(f"not in your record: {error}"))
    game.begin()
    return enter_lines(game.enter, lambda: runner.match.state.over)


def enter_lines(enter: Callable[[str], None], is_over: Callable[[], bool]) -> int:
    """Until the input ends, or until the end of what a person at the keyboard is playing."""
    typed, refused = sys.stdin.isatty(), False
    for line in _read_lines(is_over, typed):
        if line.lower() in ("quit", "exit"):
            break
        try:
            enter(line)
        except GameError as error:
            warn(error, "error")
            refused = True
    return int(refused and not typed)


def _read_lines(is_over: Callable[[], bool], typed: bool) -> Iterator[str]:
    if not typed:
        _read_utf_16_if_marked()
    while not (typed and is_over()):
        print("> " * typed, end="", flush=True)
        line = rest = sys.stdin.readline(limits.LONGEST_TEXT)
        if not line:
            return
        while rest and not rest.endswith("\n"):  # the tail of an endless line
            rest = sys.stdin.readline(limits.LONGEST_TEXT)
        if (line := " ".join(line.lstrip("\ufeff").split())) and not line.startswith("#"):
            yield line


def _read_utf_16_if_marked() -> None:
    """Notepad and PowerShell write files of commands in UTF-16."""
    stdin = sys.stdin
    if not (isinstance(stdin, io.TextIOWrapper) and isinstance(stdin.buffer, io.BufferedReader)):
        return
    if stdin.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        stdin.reconfigure(encoding="utf-16", errors="replace")


def print_lines(lines: Iterable[str]) -> None:
    print("".join(f"{printable(line)}\n" for line in lines), end="", flush=True)
