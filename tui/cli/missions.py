"""`anima missions`: the missions that can be played."""

import argparse
import json
from textwrap import fill

from engine.play.missions import Mission
from tui.cli.army import library_with_warnings
from tui.cli.common import add_pack_option

WIDTH = 79


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_pack_option(parser)
    parser.add_argument("--json", action="store_true", help="print the missions as JSON")


def run(args: argparse.Namespace) -> int:
    missions = library_with_warnings(args.pack).missions.values()
    if args.json:
        keys = ("id", "name", "text", "turns", "least_sides")
        print(json.dumps([{key: getattr(mission, key) for key in keys} for mission in missions]))
    else:
        print("\n\n".join(map(_entry, missions)))
    return 0


def _entry(mission: Mission) -> str:
    sides = f", {mission.least_sides} sides or more" * (mission.least_sides > 2)
    heading = f"{mission.id}: {mission.name} ({mission.turns} turns{sides})"
    text = fill(mission.text, WIDTH, initial_indent="    ", subsequent_indent="    ")
    return f"{heading}\n{text}".rstrip()
