"""`anima play --plain`: the plain game on standard input and output."""

import codecs
import io
import sys
from collections.abc import Iterable, Iterator

from engine import limits
from engine.errors import GameError
from engine.text import printable
from saves.games import SaveFile
from tui.cli.common import warn
from tui.control.runner import Runner
from tui.plain.game import PlainGame


def play_plain(runner: Runner, save: SaveFile) -> int:
    """The exit status: 1 if a script's command was refused."""
    game, typed, refused = PlainGame(runner, save, _print, warn), sys.stdin.isatty(), False
    game.begin()
    for line in _read_lines(runner, typed):
        if line.lower() in ("quit", "exit"):
            break
        try:
            game.enter(line)
        except GameError as error:
            warn(error, "error")
            refused = True
    return int(refused and not typed)


def _read_lines(runner: Runner, typed: bool) -> Iterator[str]:
    if not typed:
        _read_utf_16_if_marked()
    while not (typed and runner.match.state.over):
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


def _print(lines: Iterable[str]) -> None:
    print("".join(f"{printable(line)}\n" for line in lines), end="", flush=True)
