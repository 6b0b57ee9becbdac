"""`anima simulate`: computer against computer, with the figures that tune a pack."""

import argparse
import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, cast, get_args

from attrs import evolve

from engine import limits
from engine.board.maps import Map
from engine.cards.armies import Army, faults
from engine.cards.vocabulary import Rules
from engine.errors import GameError, suggest
from engine.model.records import Bot
from engine.text import listed, slug
from saves.armies import ArmyFolder
from saves.home import data_folder
from saves.library import Library
from saves.packs import read_pack_file
from saves.quick import new_seed
from tui.cli.army import find_army, library_with_warnings
from tui.cli.main import add_pack_option, warn

if TYPE_CHECKING:
    from tui.control.simulation import Series

BOTS: tuple[Bot, ...] = get_args(Bot)
USUAL_POINTS, MOST_POINTS = 150, 5000
MOST_GAMES, MOST_JOBS = 10_000_000, 256
SMALL_MAP, STANDARD_MAP, SMALL_GAME = "crossing", "old-road", 200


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
    add("--turns", type=_count(limits.MOST_TURNS), default=10, metavar="N", help="default: 10")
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
    from tui.cli.simulation_report import figures, report
    from tui.control.simulation import play_series

    seed = SystemRandom().randrange(1_000_000) if args.seed is None else args.seed
    series = series_from(args, library_with_warnings(args.pack), new_seed(seed))
    with _progress_bar(args.games) as progress:
        started = time.perf_counter()
        tally = play_series(series, args.games, args.jobs or _cores(), progress)
        seconds = time.perf_counter() - started
    found = {**figures(series, tally, seconds), "seed": seed}
    print(json.dumps(found) if args.json else report(found))
    return 0


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def series_from(args: argparse.Namespace, library: Library, seed: str) -> "Series":
    from tui.control.simulation import BUILT, Series

    names = args.armies or _usual_armies(args, library) or [BUILT, BUILT]
    armies = [(name, None if name.lower() == BUILT else _army(name, library)) for name in names]
    given = [army for _, army in armies if army]
    points = args.points or max((army.points for army in given), default=USUAL_POINTS)
    rules: Rules = args.rules or (
        "full" if any(army.rules == "full" for army in given) else "basic"
    )
    for name, army in armies:
        if army and (broken := faults(evolve(army, points=points, rules=rules))):
            raise GameError(f"{name} is not a legal army: {'; '.join(broken)}")
        if army and army.needs_referee:
            warn(f"{name} holds abilities that are not automated; the computer leaves them alone")
    cheapest = min(character.level for character in library.cards.characters.values())
    if len(given) < len(armies) and points < cheapest:
        raise GameError(f"{points} points buy no character; the cheapest costs {cheapest}")
    return Series(
        bots=args.bots, armies=tuple(armies), cards=library.cards, points=points, rules=rules,
        battlefield=_map(args.map, library, points), turns=args.turns, seed=seed,
    )  # fmt: skip


def _usual_armies(args: argparse.Namespace, library: Library) -> list[str]:
    """The ready ones. None with a pack of characters, so that those get to play."""
    if any(read_pack_file(path).characters for path in args.pack):
        return []
    points = args.points or USUAL_POINTS
    rules: Rules = args.rules or "basic"
    ready = [
        name
        for name, army in sorted(library.armies.items())
        if army.points == points and not faults(evolve(army, rules=rules))
    ]
    return ready if len(ready) > 1 else []


def _army(name: str, library: Library) -> Army:
    own = ArmyFolder(data_folder() / "armies").path_for(name)
    known = slug(name) in library.armies or os.path.exists(own) or os.path.exists(name)
    if not known and Path(name).name == name and not Path(name).suffix:
        advice = suggest(name, library.armies) or f"; the ready ones are {listed(library.armies)}"
        raise GameError(f'there is no army called "{name}"{advice}')
    return find_army(name, library)


def _map(name: str | None, library: Library, points: int) -> Map:
    name = name or (SMALL_MAP if points <= SMALL_GAME else STANDARD_MAP)
    if slug(name) in library.maps and not os.path.isfile(name):
        return library.maps[slug(name)]
    if not os.path.exists(name):
        raise GameError(f'there is no map called "{name}"; there are {listed(library.maps)}')
    if not (maps := read_pack_file(Path(name)).maps):
        raise GameError(f"{name} holds no map")
    return maps[0]


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    """One line on a terminal, wiped at the end. No thread draws it, since the workers fork."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _: None
        return
    started, drawn = time.monotonic(), 0.0
    width = max(shutil.get_terminal_size().columns - 3, 1)  # room for the terminal's own ^C

    def draw(done: int) -> None:
        nonlocal drawn
        if (now := time.monotonic()) - drawn < 0.1:
            return
        drawn, filled = now, 30 * done // games
        left = f", about {(now - started) * (games - done) / done:.0f} s left" if done else ""
        line = f"[{'#' * filled}{'.' * (30 - filled)}] {done}/{games} games{left}"
        print(f"\r{line:<{width}.{width}}", end="", file=sys.stderr, flush=True)

    try:
        draw(0)
        yield draw
    finally:
        print(f"\r{'':<{width + 2}}\r", end="", file=sys.stderr, flush=True)
