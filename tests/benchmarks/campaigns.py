"""How often campaigns are won, with `normal` fighting the band's battles.

python -m tests.benchmarks.campaigns [DIFFICULTY...] [--runs N] [--seed N] [--camp KIND] [--details]
"""

import argparse
import sys
from collections import Counter, defaultdict
from itertools import pairwise

from tests.campaigning import CONTENT, fresh, play_to_the_end
from tui.control.simulation import interval

WANTED = {"normal": (0.25, 0.42)}


def measure(difficulty, runs, seed, favourite):
    """Wins and tries, for whole campaigns and for each kind of battle. Organizations take turns."""
    counts = defaultdict(Counter)
    for number in range(runs):
        end = play_to_the_end(fresh(number, difficulty, seed), favourite=favourite)
        for key in ("campaigns", f"campaigns as {end.organization.id}"):
            counts[key].update(tries=1, wins=end.phase == "won")
        counts["campaigns with a death"].update(tries=1, wins=bool(end.dead))
        for stage, result in enumerate(end.results):
            battle = end.battle(stage, result.lane)
            for key in (
                f"stage {stage + 1}",
                f"danger {battle.danger}",
                f"mission {battle.mission or 'none'}, seat {battle.seat}",
                f"against {battle.enemy.id}",
            ):
                counts[key].update(tries=1, wins=result.outcome == "won")
    return counts


def main():
    levels = {level.id: level for level in CONTENT.difficulties}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("difficulties", nargs="*", default=list(levels))
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--camp", help="take this kind of offer at every camp that allows it")
    parser.add_argument("--details", action="store_true", help="by stage, mission and organization")
    args, rates, missed = parser.parse_args(), [], False
    for name in (name for name in levels if name in args.difficulties):
        counts = measure(levels[name], args.runs, args.seed, args.camp)
        for key in sorted(counts) if args.details else ["campaigns"]:
            wins, tries = counts[key]["wins"], counts[key]["tries"]
            low, high = interval(wins, tries)
            figure = f"{wins / tries:4.0%} of {tries} ({low:.0%} to {high:.0%})"
            print(f"{name:8}{key:34}{figure}", flush=True)
        rates.append(counts["campaigns"]["wins"] / args.runs)
        least, most = WANTED.get(name, (0, 1))
        if not (args.camp or least <= rates[-1] <= most):
            print(f"MISSED: {least:.0%} to {most:.0%}")
            missed = True
    if any(easier <= harder for easier, harder in pairwise(rates)):
        print("MISSED: the difficulties are not in order")
        missed = True
    return missed


if __name__ == "__main__":
    sys.exit(main())
