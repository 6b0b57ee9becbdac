"""Games between any two ways of deciding, with the luck of the attack rolls counted apart."""

import gc
from typing import NamedTuple

from engine.ai import players
from engine.analysis.odds import blow_odds
from engine.game import advance, begin
from engine.model.dice import seed_from
from engine.model.records import Player
from engine.model.steps import RollAttack
from engine.model.view import view
from engine.play.start import new_game
from saves.library import built_in

WOUND_SHARE = 0.55
"""The share of a unit's level that its life stands for, in a margin."""


class Played(NamedTuple):
    """Both figures are in points, for seat 1."""

    state: object
    margin: float
    luck: float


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


def play(state, seats, settled=None):
    """To the end, or until the margin passes `settled`. `seats` has a player for each seat."""
    luck, decisions = 0.0, 0
    while (question := state.pending) and not (settled and abs(margin(state)) > settled):
        command = seats[question.seat - 1](view(state, question.seat), f"{state.seed} {decisions}")
        state, decisions = begin(state, command), decisions + 1
        luck += _run_counting_luck(state)
    return Played(state, margin(state), luck)


def margin(state):
    return sum(_worth(unit, unit.life) for unit in state.units)


def _worth(unit, life):
    card = unit.character
    kept = 1 - WOUND_SHARE * (1 - life / card.life) if life > 0 else 0
    return card.level * kept * (1 if unit.side == 1 else -1)


def _run_counting_luck(state):
    """Runs to the next prompt. Luck is what its blows did, less what they were expected to do."""
    expected = {}
    while True:
        if state.stack[-1:] == [RollAttack()] and (unit := state.units[state.attack.target]).life:
            odds = blow_odds(state, state.attack).damage
            mean = sum(chance * _worth(unit, unit.life - amount) for amount, chance in odds)
            expected.setdefault(unit.id, mean)
        if not advance(state):
            break
    return sum(_worth(state.units[n], state.units[n].life) - was for n, was in expected.items())
