"""What a mission adds to a unit's worth, and to a side's prospects."""

from typing import NamedTuple

from engine.model.objectives import Objective
from engine.model.records import Unit
from engine.model.state import State
from engine.rules import objectives

LATER_TURN_WEIGHT = 0.7
"""How much a turn's pay counts against the turn before, since much can change."""
WIN_SHARE = 0.15
"""What winning at once is worth, as a share of all the levels in the game."""
WOUND_LIFE = 6
"""A carrier drops its relic at any wound. The computer spreads that loss over so much life."""


class Stake(NamedTuple):
    removal: float = 0.0
    per_life: float = 0.0


def paying_turns(state: State, objective: Objective) -> list[int]:
    """As turns from now: 0 is this one."""
    turns = range(state.turn, state.setup.turns + 1)
    return [turn - state.turn for turn in turns if objective.pays_in(turn)]


def prize(state: State, objective: Objective) -> float:
    """The worth of one payment."""
    levels = sum(unit.character.level for unit in state.units) if objective.wins else 0
    return objective.points + WIN_SHARE * levels


def lasting_prize(state: State, objective: Objective) -> float:
    """The worth of having it now, and of the chance to keep it."""
    turns = sum(LATER_TURN_WEIGHT**later for later in paying_turns(state, objective))
    return prize(state, objective) * turns


def stake_in(state: State, unit: Unit) -> Stake:
    """What its side loses with it, beyond its level."""
    removal = per_life = 0.0
    for number, objective in enumerate(state.setup.objectives):
        if objectives.is_finished(state, number):
            continue
        worth = prize(state, objective)
        if objective.unit == unit.id:
            removal += 0.6 * worth
            per_life += 0.4 * worth / unit.character.life
        elif state.objectives[number].carrier == unit.id:
            per_life += 0.6 * lasting_prize(state, objective) / WOUND_LIFE
        elif objective.kind in ("hold", "reach") and objective.pays_in(state.turn):
            inside = objectives.covers(state.board, objective, unit.square)
            counts = objective.kind == "hold" or objectives.may_be_paid(state, objective, unit.side)
            removal += 0.4 * worth * (inside and counts and objectives.takes_part(unit))
    return Stake(removal + _share_of_points(state, unit), per_life)


def _share_of_points(state: State, unit: Unit) -> float:
    """A side's points are worth nothing once its last unit has gone."""
    left = sum(other.side == unit.side and other.keeps_side_in_game for other in state.units)
    return state.objective_points(unit.side) / max(left, 1) ** 2


def expected_score(state: State, weight: float) -> dict[int, float]:
    """By side, with part of what the objectives would go on paying as things stand."""
    score: dict[int, float] = dict(state.score())
    for number, objective in enumerate(state.setup.objectives):
        for side in objectives.sides_meeting(state, number):
            more = objective.points if objective.pays_once else lasting_prize(state, objective)
            score[side] += weight * more
    return score
