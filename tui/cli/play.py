"""`anima play`: a quick game, a scenario or a save, on the full screen or as plain lines."""

import argparse
from pathlib import Path

from engine.cards.characters import Cards
from engine.model.state import State
from engine.play.match import Match
from saves.errors import FileError
from saves.files import BIGGEST_SAVE, read_toml
from saves.games import SaveFile, find_save
from saves.home import data_folder
from saves.save_format import is_save
from saves.settings import load_settings
from tui.cli.main import add_ascii_option, add_pack_option, require_terminal, warn
from tui.control.runner import Runner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a scenario, a save, or a name from `anima saves`")
    add("--seed", type=int, metavar="N", help="the dice of a new game; a save keeps its own")
    add("--save", type=Path, metavar="PATH", help="where to save the game")
    add("--plain", action="store_true", help="lines of text, for screen readers and scripts")
    add_pack_option(parser)
    add_ascii_option(parser)


def run(args: argparse.Namespace) -> int:
    if not args.plain:
        require_terminal()
    save, match = _open(args)
    runner = Runner(match, save)
    try:
        if args.plain:
            from tui.cli.plain import PlainGame

            return PlainGame(runner, save).run()
        from tui.launch import open_game

        return open_game(runner, packs=args.pack, ascii=args.ascii)
    finally:
        runner.close()


def _open(args: argparse.Namespace) -> tuple[SaveFile, Match]:
    folder = data_folder() / "saves"
    if args.pack:
        _cards(args)  # a pack that was asked for is checked even if no card of it is used
    if args.file is None:
        start = _quick_game(args)
    else:
        path = find_save(folder, args.file)
        if _looks_like_a_save(path) or is_save(table := read_toml(path, BIGGEST_SAVE)):
            return _resume(path, args.save)
        from saves.quick import new_seed
        from saves.scenarios import scenario_from

        if args.save and _same_file(path, args.save):
            raise FileError(path, "a scenario is never written to; give --save another path")
        start = scenario_from(table, path, lambda: _cards(args, True), new_seed(args.seed))
    save = SaveFile.at(args.save) if args.save else SaveFile.new(folder, start.setup.name)
    return save, Match(start)


def _looks_like_a_save(path: Path) -> bool:
    """Spares reading the usual save twice."""
    try:
        if not path.is_file():
            return False  # a pipe can be read only once
        with path.open("rb") as file:
            return file.read(9) == b"format = "
    except OSError:
        return False


def _resume(path: Path, save_to: Path | None) -> tuple[SaveFile, Match]:
    if save_to is None or _same_file(path, save_to):
        return SaveFile.resume(path)
    return SaveFile.copy_of(path, save_to)


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _cards(args: argparse.Namespace, warnings: bool = False) -> Cards:
    from saves.library import load_library

    library = load_library(packs=args.pack)
    for problem in library.problems if warnings else ():
        warn(problem)
    return library.cards


def _quick_game(args: argparse.Namespace) -> State:
    from saves.quick import new_seed, quick_game

    try:
        name = load_settings(data_folder()).name
    except FileError as error:
        name = ""
        if args.plain:  # the full screen says so itself
            warn(error)
    return quick_game(new_seed(args.seed), name)
