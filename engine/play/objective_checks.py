"""What is true of a mission's objectives and reinforcements in every reachable position."""

from engine import limits
from engine.errors import require
from engine.model.objective_steps import ObjectiveStep
from engine.model.state import State
from engine.play.missions import check_on_board


def check_objectives(state: State) -> None:
    setup, units = state.setup, range(len(state.units))
    count, most = len(setup.objectives), limits.MOST_OBJECTIVES
    require(count <= most, f"there are {count}; the limit is {most}", "objectives")
    require(len(state.objectives) == count, f"the game has {count}", "objectives")
    sides = set(map(setup.side, setup.seats))
    for objective, standing in zip(setup.objectives, state.objectives, strict=True):
        name, kind = objective.name, objective.kind
        check_on_board(setup, name, objective.at, objective.zone)
        check_on_board(setup, name, standing.dropped_at, None)
        marked = objective.unit in units if objective.pays_once else objective.unit is None
        placed = (objective.zone is not None, objective.at is not None)
        whole = marked and placed == (kind == "reach", kind not in ("reach", "remove"))
        require(whole, f"{name} has the wrong place or unit for its kind", "objectives")
        require(min(objective.points, objective.within) >= 0, "cannot be negative", "objectives")
        require(
            objective.seat in (None, *setup.seats), f"there is no seat {objective.seat}", "seat"
        )
        paid = all(side in sides and points >= 0 for side, points in standing.paid)
        require(paid, f"{name} cannot have paid that", "paid")
        claimed = standing.claimed_by is None or (kind == "claim" and standing.claimed_by in sides)
        require(claimed, f"{name} cannot be claimed by {standing.claimed_by}", "claimed_by")
        if standing.carrier is not None:
            carried = standing.carrier in units and state.units[standing.carrier].at
            require(carried and kind == "carry", f"{name} has no such carrier", "carrier")
    carriers = [standing.carrier for standing in state.objectives if standing.carrier is not None]
    require(len(set(carriers)) == len(carriers), "a unit carries one relic", "carrier")
    waiting = any(isinstance(step, ObjectiveStep) for step in state.stack)
    require(not waiting, "no decision interrupts a claim or a lift", "stack")
    if any(unit.waits_for == "turn" for unit in state.units):
        require(setup.zones, "reinforcements need zones to arrive in", "waits_for")
