"""`anima show`: a saved position, as the public or one seat knows it."""

import argparse
import json

from engine.errors import GameError
from saves.games import find_save, read_save
from saves.home import data_folder
from tui.plain.position import hand_lines, outcome, position_json, position_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("save", metavar="SAVE", help="a path, or a name from `anima saves`")
    parser.add_argument("--seat", type=int, metavar="N", help="add this seat's secrets")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    match = read_save(find_save(data_folder() / "saves", args.save))
    seats = match.state.setup.seats
    if args.seat is not None and args.seat not in seats:
        raise GameError(f"there is no seat {args.seat}; this game has seats 1 to {len(seats)}")
    seen = match.view(args.seat)
    if args.json:
        print(json.dumps(position_json(seen)))
        return 0
    question = seen.pending
    print(*position_lines(seen), *(hand_lines(seen, args.seat) if args.seat else ()), sep="\n")
    print(f"Waiting for {seen.name(question.seat)}: {question.tag}" if question else outcome(seen))
    return 0
