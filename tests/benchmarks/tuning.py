"""Fits the network of `hard` by self-play, and writes engine/ai/network_weights.py.

python -m tests.benchmarks.tuning [--games N] [--seed N] [--afresh]

The network plays quick practice games against itself, and learns from each round of them. Those
games are simpler than the real one, so check the result with `strength` and `strength_match`.
"""

import argparse
import textwrap
from collections import deque
from pathlib import Path
from random import Random

import numpy as np

from engine.ai import network_weights
from engine.ai.network import Network
from tests.benchmarks.tuning_fit import Fitter, Games, random_weights
from tests.benchmarks.tuning_games import FEATURES, PracticeGames

NEURONS = 32
ROUND, ROUNDS_KEPT, ROUNDS_REPLAYED = 100, 20, 4
NOISE = 0.12
"""The most that chance adds to a plan's log odds, so that the games try more than one way."""
FIRST_RATE, LAST_RATE = 0.002, 0.0001
HEADING = (
    '''"""The weights of the network, as `python -m tests.benchmarks.tuning` writes them."""\n\n'''
)


def train(practice, weights, rounds, seed):
    """Changes the weights in place, and yields after each round."""
    fitter, rng, kept = Fitter(weights, seed), Random(seed), deque(maxlen=ROUNDS_KEPT)
    for number in range(rounds):
        kept.append(games := practice.self_play(weights, ROUND, NOISE, rng))
        replayed = rng.sample(kept, min(len(kept), ROUNDS_REPLAYED))
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * number / rounds
        fitter.learn(Games.joined([games, *replayed]), rate)
        yield number + 1


def share_won(practice, weights, rival, games):
    """Each start is played from both sides. A draw is half."""
    won = 0.0
    for number in range(games):
        way = 1 if number % 2 else -1
        _, position = practice.start(Random(f"match {number // 2}"))
        lead = way * practice.lead(position, *(weights, rival)[::way], 0.0, number)
        won += (lead > 0) + (lead == 0) / 2
    return won / games


def write(weights):
    rows = (" ".join(str(round(1000 * float(w))) for w in neuron) for neuron in weights.T)
    table = "\n\n".join(textwrap.fill(row, 100, break_on_hyphens=False) for row in rows)
    Path(network_weights.__file__).write_text(f'{HEADING}WEIGHTS = """\\\n{table}\n"""\n')


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    args = parser.parse_args()
    practice = PracticeGames(NEURONS)
    practice.check_features(Random(args.seed))
    if args.afresh:
        start = random_weights(FEATURES, NEURONS, args.seed)
    else:
        start = np.array(Network(network_weights.WEIGHTS).rows, "f4").T.copy()
    weights = start.copy()
    for rounds in train(practice, weights, -(-args.games // ROUND), args.seed):
        if rounds % 50 == 0:
            print(f"{rounds * ROUND} games", flush=True)
    write(weights)
    print(f"They win {share_won(practice, weights, start, 1000):.1%} of 1000 against the old ones.")


if __name__ == "__main__":
    main()
