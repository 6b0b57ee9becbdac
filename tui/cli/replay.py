"""`anima replay`: step through a saved game, print it, or verify its log."""

import argparse
from pathlib import Path

from engine.errors import GameError
from engine.model.state import RULES_REVISION
from engine.text import counted
from saves.errors import FileError
from saves.games import find_save, read_saved
from saves.home import data_folder
from saves.replays import first_difference
from saves.save_format import SavedGame
from tui.cli.common import add_ascii_option, has_terminal
from tui.control.replay_position import ReplayPosition
from tui.plain.position import position_lines, transcript


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("save", metavar="SAVE", help="a path, or a name from `anima saves`")
    add("--verify", action="store_true", help="replay the log and compare it with the position")
    add("--at", type=int, metavar="N", help="start at, or print, the position after N log lines")
    add("--plain", action="store_true", help="print the game; the default without a terminal")
    add_ascii_option(parser)


def run(args: argparse.Namespace) -> int:
    path = find_save(data_folder() / "saves", args.save)
    saved = read_saved(path)
    if args.verify:
        return _verify(path, saved)
    match, at = saved.match, args.at
    if at is not None and not 0 <= at <= len(match.log):
        raise GameError(f"--at must be from 0 to {len(match.log)} for this game")
    if args.plain or not has_terminal():
        lines = transcript(match) if at is None else position_lines(ReplayPosition(match).view(at))
        for line in lines:
            print(line)
        return 0
    from tui.launch import open_app
    from tui.screens.replay import ReplayScreen

    screen = ReplayScreen(match)
    if at is not None:
        screen.open_at(at)
    return open_app(screen, ascii=args.ascii)


def _verify(path: Path, saved: SavedGame) -> int:
    if difference := first_difference(saved.match):
        if saved.revision != RULES_REVISION:
            difference += f" (played under rules revision {saved.revision}, not {RULES_REVISION})"
        raise FileError(path, difference)
    print(
        f"Verified: {counted(len(saved.match.log), 'decision')} in the log give the saved position"
    )
    return 0
