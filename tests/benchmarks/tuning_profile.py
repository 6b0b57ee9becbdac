"""Fits the weights of `hard` in engine/ai/profiles.py by self-play under the real rules.

python -m tests.benchmarks.tuning_profile [--games N] [--seed TEXT] [--jobs N]

The method is SPSA: every weight is nudged up or down at random, that player meets the one with the
opposite nudges, and the weights move a little towards the winner. It prints the new weights,
and then plays them against the present ones: take them only if they win.
"""

import argparse
import multiprocessing
import os
from math import exp
from random import Random

from engine.ai.profiles import PROFILES
from tests.benchmarks.balance_games import MAPS, RULES, Game, edge, share_won
from tests.benchmarks.self_play import collect_garbage_rarely, ready_armies
from tui.control.simulation import interval

NUDGES = {
    "outlook": 0.15, "wariness": 0.4, "foresight": 0.5, "drive": 0.5, "ap": 0.35, "patience": 0.5,
    "cohesion": 0.6, "thrift": 0.35, "side_effects": 0.5, "counters": 0.5, "caution": 0.2,
    "removal": 0.3, "enemy_ap": 0.35, "other_targets": 0.5, "own_attacks": 0.5, "chasing": 0.5,
}  # fmt: skip
"""As the logarithm of a factor. Each is about enough to change a game's result."""
SHARES = {"outlook", "removal"}
"""These cannot pass 1."""
ROUND = 40
"""Games between two changes of the weights."""
GAMES, CHECK = 2400, 320
PULL = 100
"""Over a run of `GAMES` or more, a nudge that is worth 1% of the games is taken once."""


def moved(profile, steps):
    """Each weight by so many of its nudges."""
    new = {name: getattr(profile, name) * exp(NUDGES[name] * n) for name, n in steps.items()}
    return profile._replace(**new | {name: min(new[name], 1.0) for name in SHARES})


def random_game(rng):
    armies = rng.sample(list(ready_armies(150).values()), 2)
    return Game(*armies, rng.choice(MAPS), rng.choice(RULES), rng.choice((1, 2)), str(rng.random()))


def trials(profile, rng):
    """For each game, the nudges and the arguments of `edge`. Both players get both armies."""
    for _ in range(ROUND // 2):
        signs = {name: rng.choice((-1, 1)) for name in NUDGES}
        opposite = {name: -sign for name, sign in signs.items()}
        game = random_game(rng)
        for own, other in ((signs, opposite), (opposite, signs)):
            yield own, (game, moved(profile, own), moved(profile, other))


def tune(profile, games, rng, play_all):
    """Yields the weights after each round."""
    for _ in range(games // ROUND):
        nudges, matches = zip(*trials(profile, rng), strict=True)
        results = list(zip(nudges, play_all(edge, matches), strict=True))
        gains = {name: sum(signs[name] * won for signs, won in results) for name in NUDGES}
        steps = {name: PULL * gain / max(games, GAMES) / 2 for name, gain in gains.items()}
        profile = moved(profile, steps)
        yield profile


def games_won(new, old, rng, play_all):
    """Of `CHECK` games, a draw as half."""
    games = [random_game(rng) for _ in range(CHECK // 2)]
    won = sum(play_all(share_won, [(game, new, old) for game in games]))
    return won + len(games) - sum(play_all(share_won, [(game, old, new) for game in games]))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if args.games < ROUND:
        parser.error(f"--games must be {ROUND} or more")
    collect_garbage_rarely()
    with multiprocessing.Pool(args.jobs) as pool:
        rounds = tune(PROFILES["hard"], args.games, Random(args.seed), pool.starmap)
        for number, profile in enumerate(rounds, 1):
            weights = ", ".join(f"{name}={getattr(profile, name):.3g}" for name in NUDGES)
            print(f"{number * ROUND} games: {weights}", flush=True)
        won = games_won(profile, PROFILES["hard"], Random(f"{args.seed} check"), pool.starmap)
    low, high = interval(won, CHECK)
    print(
        f"They win {won / CHECK:.1%} of {CHECK} ({low:.0%} to {high:.0%}) against the present ones."
    )


if __name__ == "__main__":
    main()
