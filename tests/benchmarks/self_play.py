"""Games between any two ways of deciding."""

import gc
from itertools import count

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
    return {name: a for name, a in sorted(built_in().armies.items()) if a.points == points}


def start(armies, map_id, seed, rules="basic", mission=None):
    sides = [(Player(f"Seat {seat}", bot="hard"), army) for seat, army in enumerate(armies, 1)]
    return new_game(built_in().maps[map_id], sides, seed_from(seed), rules=rules, mission=mission)


def collect_garbage_rarely():
    """The computer's caches are large, and hold no garbage."""
    gc.freeze()
    gc.set_threshold(200_000, 50, 1000)


def decisions(state, seats):
    """Each position, its command and the position after. `seats` has a player for each seat."""
    for number in count():
        if not (question := state.pending):
            return
        command = seats[question.seat - 1](view(state, question.seat), f"{state.seed} {number}")
        before, state = state, apply(state, command)[0]
        yield before, command, state


def play(state, seats):
    """The last position."""
    for *_, after in decisions(state, seats):
        state = after
    return state
