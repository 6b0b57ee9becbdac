"""Games between any two ways of deciding."""

import gc

from engine.ai import players
from engine.game import apply
from engine.model.dice import seed_from
from engine.model.records import Player
from engine.model.view import view
from engine.play.start import new_game
from saves.library import built_in


def player(profile):
    return lambda seen, stream: players.decide_with(profile, seen, stream)


def ready_armies(points=150):
    return [army for _, army in sorted(built_in().armies.items()) if army.points == points]


def start(armies, map_id, seed, rules="basic", mission=None):
    sides = [(Player(f"Seat {seat}", bot="hard"), army) for seat, army in enumerate(armies, 1)]
    return new_game(built_in().maps[map_id], sides, seed_from(seed), rules=rules, mission=mission)


def collect_garbage_rarely():
    """The computer's caches are large, and hold no garbage."""
    gc.freeze()
    gc.set_threshold(200_000, 50, 1000)


def play(state, seats):
    """The last position. `seats` has a player for each seat."""
    decisions = 0
    while question := state.pending:
        command = seats[question.seat - 1](view(state, question.seat), f"{state.seed} {decisions}")
        state, decisions = apply(state, command)[0], decisions + 1
    return state
