"""Tunes the weights of `hard` by self-play, and prints them for engine/ai/profiles.py.

python -m tests.benchmarks.tuning [--games N] [--seed N] [--rate R]

This is SPSA. In each game every weight is moved a step up for one seat and a step down for the
other, at random, and then a little towards the winner's. Both seats have the same army, and the
result is the margin less the luck of the attack rolls, which takes far fewer games than wins do.
Check what it prints on other seeds before keeping it: a thousand games move a weight that does not
matter by about a step.
"""

import argparse
from random import Random
from statistics import mean

from engine.ai.profiles import PROFILES
from tests.benchmarks import self_play

WEIGHTS = {
    "wariness": (0.25, 0.1), "foresight": (0.1, 0.0), "drive": (0.13, 0.1), "ap": (0.02, 0.01),
    "patience": (8.0, 0.0), "cohesion": (0.25, 0.0), "thrift": (0.3, 0.1), "caution": (0.17, 0.4),
    "side_effects": (0.25, 0.1), "removal": (0.12, 0.05), "enemy_ap": (0.25, 0.1),
    "other_targets": (0.7, 0.0), "own_attacks": (0.25, 0.0), "counters": (0.3, 0.1),
    "chasing": (0.35, 0.0), "search_weight": (0.2, 0.0), "rank_penalty": (2.2, 0.0),
    "next_turn": (0.2, 0.0), "reply_patience": (8.0, 0.0), "last_ap": (1.0, 0.0),
}  # fmt: skip
"""For each weight: its step, and the least that it may be."""
MAPS = ("crossing", "broken-wall", "crossing", "cloister", "crossing", "heron-mere", "drowned-town")
SETTLED = 65
"""A game is stopped at this margin, in points."""
LUCK_WEIGHT = 1.1
"""A lucky blow goes on paying, so a margin moves by more than the blow's own luck."""
LARGEST_RESULT = 70


def moved(weights, signs, steps):
    return {
        name: max(weights[name] + signs[name] * steps * step, least)
        for name, (step, least) in WEIGHTS.items()
    }


def tune(start, games, seed, rate):
    """Yields the weights after each game. The rate falls to half of `rate` by the last."""
    rng, armies = Random(seed), self_play.ready_armies()
    weights = {name: getattr(start, name) for name in WEIGHTS}
    for number in range(games):
        signs = {name: rng.choice((-1, 1)) for name in WEIGHTS}
        seats = [self_play.player(start._replace(**moved(weights, signs, way))) for way in (1, -1)]
        state = self_play.start(
            [armies[number % len(armies)]] * 2, MAPS[number % len(MAPS)],
            f"tuning {seed} {number}", "full" if number % 5 == 0 else "basic",
        )  # fmt: skip
        played = self_play.play(state, seats, SETTLED)
        result = played.margin - LUCK_WEIGHT * played.luck
        result = max(min(result, LARGEST_RESULT), -LARGEST_RESULT)
        weights = moved(weights, signs, result * rate / (1 + number / games))
        yield weights


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rate", type=float, default=0.0012, help="steps for a point of margin")
    args = parser.parse_args()
    self_play.collect_garbage_rarely()
    history = []
    for weights in tune(PROFILES["hard"], args.games, args.seed, args.rate):
        history.append(weights)
        if len(history) % 100 == 0 or len(history) == args.games:
            latest = history[-max(len(history) // 3, 1) :]
            means = (f"{name}={mean(w[name] for w in latest):.3g}" for name in WEIGHTS)
            print(f"After {len(history)} games: {', '.join(means)}", flush=True)


if __name__ == "__main__":
    main()
