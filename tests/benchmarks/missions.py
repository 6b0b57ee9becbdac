"""Whether the missions are even, are scored in, and reward a player that heeds them.

python -m tests.benchmarks.missions [MISSION...] [--games N] [--jobs N] [--seed N] [--points N]
"""

import argparse
import os
import sys
from collections import Counter

from msgspec.structs import replace

from engine.ai.profiles import PROFILES
from engine.model.dice import seed_from
from tests.benchmarks.strength import Bench
from tui.control.mission_game import usual_seats
from tui.control.simulation import ROUND, play_series

HEEDLESS = "heedless"
"""`normal`, but the objectives are worth nothing to it."""
PROFILES[HEEDLESS] = PROFILES["normal"]._replace(objectives=0.0)
MAPS = {150: ("crossing", "cloister"), 300: ("old-road", "drowned-town")}


def totals(bench, mission, bots, points):
    """Half of the games on each map, with the ready armies and the bots changing seats."""
    found, seats = Counter(), usual_seats(mission)
    for name in MAPS[points if seats == 2 else 300]:
        series = replace(
            bench.series(bots, points),
            battlefield=bench.library.maps[name],
            mission=mission,
            seats=seats,
            seed=seed_from(f"{bench.seed} {mission.id} {name}"),
        )
        found += play_series(series, -(-bench.games // (2 * ROUND)) * ROUND, bench.jobs).totals
    return found


def even(bench, mission, points):
    found = totals(bench, mission, ("normal", "normal"), points)
    if usual_seats(mission) == 2:
        decided = found["games"] - found["draws"]
        bench.rate(f"{mission.id}: seat 1 wins", found["seat 1"], decided, 0.4, 0.6)
    bench.rate(f"{mission.id}: points are scored", found["scored"], found["games"], 0.9)


def heeded(bench, mission, points):
    found = totals(bench, mission, ("normal", HEEDLESS), points)
    bench.rate(f"{mission.id}: normal beats heedless", found["bot 0"], found["games"], 0.65)


PARTS = {"even": even, "heeded": heeded}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("missions", nargs="*", metavar="MISSION", help="default: all")
    parser.add_argument("--only", choices=PARTS, help="one kind of figure")
    parser.add_argument("--games", type=int, default=224, help="the least for each figure")
    parser.add_argument("--points", type=int, choices=MAPS, default=150)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    bench = Bench(args)
    missions = bench.library.missions
    if unknown := set(args.missions) - set(missions):
        parser.error(f"no such mission: {', '.join(sorted(unknown))}")
    print(f"{'':38}{'Measured (95% interval)':32}Wanted")
    for name in args.missions or missions:
        for part in [args.only] if args.only else PARTS:
            PARTS[part](bench, missions[name], args.points)
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
