"""`anima simulate`: computer against computer, with the figures that tune a pack."""

import argparse
import json
import os
import time
from collections.abc import Callable
from random import SystemRandom
from typing import cast, get_args

from engine import limits
from engine.cards.vocabulary import Rules
from engine.model.records import Bot
from engine.text import listed
from saves.quick import new_seed
from tui.cli.army import library_with_warnings
from tui.cli.common import add_pack_option, warn
from tui.cli.progress import progress_bar
from tui.cli.simulation_report import report
from tui.control.simulation import play_series
from tui.control.simulation_figures import figures
from tui.control.simulation_request import USUAL_POINTS, SimulationRequest

BOTS: tuple[Bot, ...] = get_args(Bot)
MOST_POINTS = 5000
MOST_GAMES, MOST_JOBS = 10_000_000, 256


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--games", type=_count(MOST_GAMES), default=100, metavar="N", help="default: 100")
    add(
        "--bots", type=_bots, default=("normal", "normal"), metavar="A,B",
        help=f"each of {listed(BOTS, 'or')}; default: normal,normal",
    )  # fmt: skip
    add(
        "--armies", type=_names, metavar="A,B",
        help="ready armies, your own, files, or auto for ones that the computer builds; "
        "of more than two, each pair meets in turn. Default: the ready armies of that size",
    )  # fmt: skip
    add(
        "--points", type=_count(MOST_POINTS), metavar="N",
        help=f"the point limit; default: the armies', or {USUAL_POINTS}",
    )  # fmt: skip
    add("--seed", type=int, metavar="N", help="the same seed plays the same games")
    add("--jobs", type=_count(MOST_JOBS), metavar="N", help="processes; default: one a core")
    add("--map", metavar="MAP", help="a map's id or file; default: one that suits the points")
    add("--rules", type=str.lower, choices=get_args(Rules), help="default: the armies', or basic")
    add(
        "--turns", type=_count(limits.MOST_TURNS), metavar="N", help="default: the mission's, or 10"
    )
    add("--mission", metavar="ID", help="an id from `anima missions`, or a file")
    add_pack_option(parser)
    add("--json", action="store_true", help="print the figures as JSON")


def _count(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 20 and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"needs a whole number from 1 to {most:,}")
        return int(text)

    return read


def _names(text: str) -> list[str]:
    names = [name.strip() for name in text.split(",")]
    if len(names) < 2 or not all(names):
        raise argparse.ArgumentTypeError("needs two names with a comma between them")
    return names


def _bots(text: str) -> tuple[Bot, Bot]:
    names = _names(text.lower())
    for name in names:
        if name not in BOTS:
            raise argparse.ArgumentTypeError(f"{name!r} is not {listed(BOTS, 'or')}")
    if len(names) > 2:
        raise argparse.ArgumentTypeError(f"needs two bots, not {len(names)}")
    return cast(tuple[Bot, Bot], tuple(names))


def run(args: argparse.Namespace) -> int:
    seed = SystemRandom().randrange(1_000_000) if args.seed is None else args.seed
    request = SimulationRequest(
        bots=args.bots, armies=args.armies, points=args.points, rules=args.rules, map=args.map,
        turns=args.turns, packs=args.pack, mission=args.mission,
    )  # fmt: skip
    series = request.series(library_with_warnings(args.pack), new_seed(seed), warn)
    with progress_bar("games") as show:
        show(0, args.games)
        started = time.perf_counter()
        jobs = args.jobs or _cores()
        tally = play_series(series, args.games, jobs, lambda done: show(done, args.games))
        seconds = time.perf_counter() - started
    found = {**figures(series, tally, seconds), "seed": seed}
    print(json.dumps(found) if args.json else report(found))
    return 0


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
