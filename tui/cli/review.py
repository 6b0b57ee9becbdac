"""`anima review`: the decisions that cost a player most in a finished game, and their luck."""

import argparse
import shlex
import sys

from engine.text import percent
from saves.games import find_save, read_save
from saves.home import data_folder
from tui.cli.common import add_ascii_option, has_terminal
from tui.cli.plain import print_lines
from tui.control.review import Review, usual_seat
from tui.render.review import review_lines

_BAR = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("save", metavar="SAVE", help="a path, or a name from `anima saves`")
    add("--seat", type=int, metavar="N", help="whose decisions; by default the first person's")
    add("--plain", action="store_true", help="print the review; the default without a terminal")
    add_ascii_option(parser)


def run(args: argparse.Namespace) -> int:
    match = read_save(find_save(data_folder() / "saves", args.save))
    review = Review(match, usual_seat(match) if args.seat is None else args.seat)
    if not args.plain and has_terminal():
        from tui.launch import open_app
        from tui.screens.review import ReviewScreen

        return open_app(ReviewScreen(match, (review.seat,), may_branch=True), ascii=args.ascii)
    try:
        for progress in review.work():
            _show_progress(f"[{'#' * int(_BAR * progress):<{_BAR}}] {percent(progress)}")
    finally:
        _show_progress("")
    save = shlex.quote(args.save)
    print_lines(review_lines(review, lambda place: f"anima replay {save} --at {place}"))
    return 0


def _show_progress(bar: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{bar:<{_BAR + 7}}\r", end="", file=sys.stderr, flush=True)
