"""`anima play --plain`: the plain game on standard input and output."""

import shlex
import sys
from collections.abc import Callable, Iterable

from engine.errors import GameError
from engine.text import printable
from saves.games import SaveFile
from saves.home import data_folder
from tui.cli.common import warn
from tui.cli.input_lines import input_lines, is_quit
from tui.control.record import record_when_over
from tui.control.runner import Runner
from tui.plain.game import PlainGame


def play_plain(runner: Runner, save: SaveFile) -> int:
    """The exit status: 1 if a script's command was refused."""
    game = PlainGame(runner, save, print_lines, warn)
    record_when_over(runner, data_folder(), lambda error: warn(f"not in your record: {error}"))
    game.begin()
    status = enter_lines(game.enter, lambda: runner.match.state.over)
    if runner.match.state.over and sys.stdin.isatty() and not runner.save_error:
        print_lines([f"To review it: anima review {shlex.quote(save.path.stem)} --plain"])
    return status


def enter_lines(enter: Callable[[str], None], is_over: Callable[[], bool]) -> int:
    """Until the input ends, or until the end of what a person at the keyboard is playing."""
    typed, refused = sys.stdin.isatty(), False
    lines = input_lines()
    while not (typed and is_over()):
        print("> " * typed, end="", flush=True)
        if (line := next(lines, None)) is None or is_quit(line):
            break
        try:
            if line:
                enter(line)
        except GameError as error:
            warn(error, "error")
            refused = True
    return int(refused and not typed)


def print_lines(lines: Iterable[str]) -> None:
    print("".join(f"{printable(line)}\n" for line in lines), end="", flush=True)
