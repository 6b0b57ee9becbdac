"""The engine's speed in random play, beside python-chess, and with 80 units beside 8.

python -m tests.benchmarks.engine_speed [--rounds N]

The contenders take turns in short rounds, timed by CPU time, and the median ratio is reported.
"""

import argparse
import sys
import time
from itertools import count, cycle
from random import Random
from statistics import median

import chess

from engine.ai.random_play import decide
from engine.game import apply
from engine.model.dice import seed_from
from engine.model.records import Player
from engine.model.view import view
from engine.play.start import new_game
from saves.library import built_in
from tests.games import random_army

ROUND = 2000
TARGET = 0.45


def chess_moves():
    rng = Random(1)
    while True:
        board = chess.Board()
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
            yield


def decisions(starts):
    """Each is a seat's view, an action and its target, and the rules' answer."""
    rng = Random(1)
    for number, start in zip(count(), cycle(starts)):
        state = start.copy()
        state.seed = seed_from(number)
        while question := state.pending:
            state, _ = apply(state, decide(view(state, question.seat), rng))
            yield


def usual_games():
    """Each ready 300-point army against the next, on each map."""
    library = built_in()
    armies = [army for army in library.armies.values() if army.points == 300]
    pairs = zip(armies, armies[1:] + armies[:1], cycle(library.maps.values()), strict=False)
    return [
        new_game(ground, [(Player("Red"), red), (Player("Blue"), blue)], "0", deployed=True)
        for red, blue, ground in pairs
    ]


def games_with(units):
    """Four players on the largest map."""
    ground = max(built_in().maps.values(), key=lambda m: m.map.width * m.map.height)
    rng = Random(1)
    return [
        new_game(
            ground,
            [(Player(f"Player {n}"), random_army(rng, units // 4)) for n in range(4)],
            "0",
            deployed=True,
        )
        for _ in range(4)
    ]


def seconds_each(work):
    began = time.process_time()
    for _ in range(ROUND):
        next(work)
    return (time.process_time() - began) / ROUND


def compare(one, other, rounds):
    """The median seconds a step of each, and the median of their ratios."""
    times = [(seconds_each(one), seconds_each(other)) for _ in range(rounds)]
    return (*map(median, zip(*times, strict=True)), median(a / b for a, b in times))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    theirs, ours, share = compare(chess_moves(), decisions(usual_games()), rounds)
    print(
        f"random play at 300 points: {1 / ours:,.0f} decisions a second against python-chess's "
        f"{1 / theirs:,.0f} moves: {share:.2f}x (target: at least {TARGET}x)"
    )
    many, few, growth = compare(decisions(games_with(80)), decisions(games_with(8)), rounds)
    print(
        f"a decision with 80 units: {many * 1e6:.0f} us against {few * 1e6:.0f} us with 8: "
        f"{growth:.1f}x (target: at most 10x)"
    )
    return int(share < TARGET or growth > 10)


if __name__ == "__main__":
    sys.exit(main())
