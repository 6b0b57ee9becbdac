"""Today's `hard` against that of an earlier checkout, driven through its plain mode.

python -m tests.benchmarks.strength_match CHECKOUT [--games N] [--seed N]
"""

import argparse
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import quantiles

from engine.model.dice import seed_from
from tests.benchmarks.released import released_game_host
from tests.benchmarks.self_play import collect_garbage_rarely
from tests.benchmarks.strength import SMALL_MAPS
from tui.control.simulation import ROUND, interval

ARMIES = (
    "azur-alliance", "church", "dark", "empire", "light", "samael", "wanderers", "wissenschaft"
)  # fmt: skip


def games(count, seed):
    """In each round of four, each player has each seat with each of two ready armies."""
    pairs = list(combinations([f"{army}-150" for army in ARMIES], 2))
    Random(seed).shuffle(pairs)
    for number in range(count):
        rounds, game = divmod(number, ROUND)
        armies = pairs[rounds % len(pairs)][:: 1 if game < 2 else -1]
        rules = "full" if rounds % 3 == 2 else "basic"
        map_id = SMALL_MAPS[rounds % len(SMALL_MAPS)]
        yield armies, map_id, rules, seed_from(f"{seed} {number}"), 1 + game % 2


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if not (args.checkout / "engine" / "start.py").is_file():
        parser.error(f"{args.checkout} is not a checkout of the first release")
    collect_garbage_rarely()
    wins = draws = 0
    with released_game_host(args.checkout.resolve()) as host:
        for played, game in enumerate(games(args.games, args.seed), 1):
            winners = host.play(*game).winners
            wins, draws = wins + (game[-1] in winners), draws + (not winners)
            if played % 20 == 0 or played == args.games:
                low, high = interval(wins, played)
                print(
                    f"{played} games: {wins} won, {wins / played:.1%} ({low:.1%} to {high:.1%}), "
                    f"{draws} drawn. {len(host.waits)} decisions: "
                    f"{quantiles(host.waits, n=20)[-1]:.3f} s at p95, "
                    f"{max(host.waits):.2f} s at worst",
                    flush=True,
                )


if __name__ == "__main__":
    main()
