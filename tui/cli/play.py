"""`anima play`: a quick game, a scenario or a save, on the full screen or as plain lines."""

import argparse
from pathlib import Path

from tui.cli.common import add_ascii_option, add_pack_option, require_terminal, warn
from tui.control.opening import GameRequest
from tui.control.runner import Runner


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a scenario, a save, or a name from `anima saves`")
    add(
        "--mission",
        metavar="ID",
        help="a new game of a mission: an id from `anima missions`, or a file",
    )
    add("--seed", type=int, metavar="N", help="the dice of a new game; a save keeps its own")
    add("--save", type=Path, metavar="PATH", help="where to save the game")
    add("--plain", action="store_true", help="lines of text, for screen readers and scripts")
    add("--json", action="store_true", help="the plain mode for programs: a JSON object a line")
    add_pack_option(parser)
    add_ascii_option(parser)


def run(args: argparse.Namespace) -> int:
    plain = args.plain or args.json
    if not plain:
        require_terminal()
    request = GameRequest(args.file, args.seed, args.save, args.pack, args.mission)
    # The full screen reports a fault in the settings itself.
    save, match = request.open(warn, warn_of_settings=plain)
    runner = Runner(match, save)
    try:
        if args.json:
            from tui.cli.json_play import play_json

            return play_json(runner, save)
        if plain:
            from tui.cli.plain import play_plain

            return play_plain(runner, save)
        from tui.launch import open_game

        return open_game(runner, packs=args.pack, ascii=args.ascii)
    finally:
        runner.close()
