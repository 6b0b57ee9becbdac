"""Who an objective would pay, and paying them."""

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from engine.board.squares import Square
from engine.board.terrain import Board
from engine.model import events
from engine.model.objectives import Objective
from engine.model.records import Unit
from engine.model.state import State, replaced
from engine.rules.conditions import engaged


class Payment(NamedTuple):
    objective: int
    side: int
    points: int


def takes_part(unit: Unit) -> bool:
    """Whether it may hold, claim and carry."""
    return unit.at is not None and not unit.hidden and unit.character.summon is None


def may_be_paid(state: State, objective: Objective, side: int) -> bool:
    if objective.pays == "anyone" or objective.seat is None:
        return True
    return (state.setup.side(objective.seat) == side) == (objective.pays == "owner")


def square_of(state: State, number: int) -> Square | None:
    """Where an objective is now. A zone has no square, nor has a marked unit off the table."""
    objective, standing = state.setup.objectives[number], state.objectives[number]
    if standing.carrier is not None:
        return state.units[standing.carrier].at
    if objective.kind == "remove" and objective.unit is not None:
        return state.units[objective.unit].at
    return standing.dropped_at or objective.at


def covers(board: Board, objective: Objective, at: Square) -> bool:
    """Whether a unit on this square is inside a `hold`, `escort` or `reach` objective."""
    if objective.zone:
        return objective.zone.holds(at)
    return objective.at is not None and board.distance(at, objective.at) <= objective.within


@lru_cache(maxsize=256)
def area_of(board: Board, objective: Objective) -> tuple[Square, ...]:
    """The passable squares that it covers."""
    if objective.kind not in ("hold", "escort", "reach"):
        return ()
    passable = board.squares(board.all & ~board.impassable)
    return tuple(at for at in passable if covers(board, objective, at))


def units_inside(state: State, objective: Objective) -> list[Unit]:
    return [u for u in state.units if takes_part(u) and covers(state.board, objective, u.square)]


def levels_inside(state: State, objective: Objective) -> Counter[int]:
    """By side."""
    levels: Counter[int] = Counter()
    for unit in units_inside(state, objective):
        levels[unit.side] += unit.character.level
    return levels


def holder(levels: Counter[int]) -> int | None:
    """The side with the most levels, unless there is a tie."""
    (side, most), (_, next_most) = (*levels.most_common(2), (0, 0), (0, 0))[:2]
    return side if most > next_most else None


def is_finished(state: State, number: int) -> bool:
    """Whether it can never pay again."""
    objective = state.setup.objectives[number]
    if objective.pays_once and state.objectives[number].paid:
        return True
    if objective.unit is not None and state.units[objective.unit].place == "removed":
        return True
    return bool(objective.turns) and state.turn > max(objective.turns)


def sides_meeting(state: State, number: int) -> list[int]:
    """The sides that meet an objective now, whatever the turn: each once for every payment."""
    objective, standing = state.setup.objectives[number], state.objectives[number]
    sides: list[int | None] = []
    match objective.kind:
        case _ if is_finished(state, number):
            pass
        case "hold":
            sides = [holder(levels_inside(state, objective))]
        case "claim":
            sides = [standing.claimed_by]
        case "carry" if standing.carrier is not None:
            carrier = state.units[standing.carrier]
            sides = [carrier.side] * takes_part(carrier)
        case "reach":
            sides = [u.side for u in units_inside(state, objective) if not engaged(state, u)]
        case "escort":
            sides = [u.side for u in units_inside(state, objective) if u.id == objective.unit]
    playing = {unit.side for unit in state.units if unit.keeps_side_in_game}
    return [s for s in sides if s in playing and s and may_be_paid(state, objective, s)]


def payments_due(state: State) -> list[Payment]:
    """What the end of this turn would pay, as things stand."""
    return [
        Payment(number, side, objective.points * times)
        for number, objective in enumerate(state.setup.objectives)
        if objective.pays_in(state.turn)
        for side, times in sorted(Counter(sides_meeting(state, number)).items())
    ]


def pay_objectives(state: State) -> None:
    for payment in payments_due(state):
        _pay(state, payment, f"the {label(state, payment.objective)}")


def pay_for_removal(state: State, unit: Unit, by: Unit | None) -> None:
    """A marked unit pays the enemy that removed it or, if none did, all of its enemies."""
    for number, objective in enumerate(state.setup.objectives):
        marked = objective.kind == "remove" and objective.unit == unit.id
        if marked and not state.objectives[number].paid:
            enemies = {u.side for u in state.units if u.keeps_side_in_game} - {unit.side}
            for side in [by.side] if by and by.side in enemies else sorted(enemies):
                _pay(state, Payment(number, side, objective.points), f"removing {unit.name}")


def _pay(state: State, payment: Payment, reason: str) -> None:
    paid = dict(state.objectives[payment.objective].paid)
    paid[payment.side] = paid.get(payment.side, 0) + payment.points
    change_objective(state, payment.objective, paid=tuple(sorted(paid.items())))
    state.emit(events.ObjectivePaid(payment.side, payment.points, reason))


def sides_that_won(state: State) -> set[int]:
    """Those paid by an objective that wins the game."""
    pairs = zip(state.setup.objectives, state.objectives, strict=True)
    return {side for objective, standing in pairs if objective.wins for side, _ in standing.paid}


def label(state: State, number: int) -> str:
    """Its name and its place, as in "Flag at c2"."""
    objective = state.setup.objectives[number]
    if objective.kind == "remove" and objective.unit is not None:
        return f"{objective.name} {state.units[objective.unit].label.upper()}"
    if state.objectives[number].carrier is not None:
        return objective.name
    return f"{objective.name} at {objective.zone or square_of(state, number)}"


def change_objective(state: State, number: int, **changes: Any) -> None:
    changed = state.objectives[number]._replace(**changes)
    state.objectives = replaced(state.objectives, number, changed)


def drop_relic(state: State, unit: Unit) -> None:
    for number, standing in enumerate(state.objectives):
        if standing.carrier == unit.id:
            change_objective(state, number, carrier=None, dropped_at=unit.square)
            name = state.setup.objectives[number].name
            state.emit(events.RelicDropped(unit.id, name, unit.square))
