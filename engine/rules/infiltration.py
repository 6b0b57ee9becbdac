"""Infiltration: markers stand in for a unit at deployment, and it comes out at one of them."""

from engine.board.squares import Square, between_centres
from engine.errors import Refused
from engine.model.arrival_steps import ArriveFromMarker, AskSquare, Infiltrate, PlaceMarker
from engine.model.commands import Command
from engine.model.events import Event, event
from engine.model.markers import INFILTRATION
from engine.model.records import Marker, Unit
from engine.model.state import State
from engine.model.steps import AskDeploy
from engine.rules.burdens import burden_of
from engine.rules.markers import why_no_marker
from engine.rules.places import enter_table
from engine.rules.registry import Steps, handles, plans
from engine.rules.square_choices import SQUARE_RULES, SquareRule, legal_squares
from engine.rules.stats import forbidden_by, has
from engine.rules.trigger_steps import trigger_steps

FIRST_MARKERS, APART, LAST_TURN = 3, 6, 4


@event("infiltrates", "deploy")
class Infiltrates(Event):
    unit: int

    def words(self) -> str:
        return f"{self.unit_name} infiltrates"


@event("came-out", "deploy")
class CameOut(Event):
    unit: int
    square: Square
    hidden: bool

    def words(self) -> str:
        return f"{self.unit_name} arrives at {self.square}{', hidden' * self.hidden}"


def infiltrators(state: State, seat: int) -> list[Unit]:
    """Those that have still to arrive."""
    return [u for u in state.units if u.seat == seat and u.waits_for == "infiltration"]


def markers_of(state: State, seat: int) -> list[Square]:
    return [m.at for m in state.markers if m.seat == seat and m.name == INFILTRATION]


@plans(AskDeploy, "infiltrate")
def _plan_infiltrate(state: State, question: AskDeploy, command: Command) -> Steps:
    seat = question.seat
    army = [u for u in state.units if u.seat == seat and u.waits_for not in ("call", "turn")]
    unit = next((u for u in army if u.id == command.target and u.awaits_deployment), None)
    if unit is None:
        raise Refused("that is not one of your units still to be placed")
    if not has(state, unit, "infiltration"):
        raise Refused(f"{unit.name} has no Infiltration")
    if burden := burden_of(state, unit):
        raise Refused(f"{burden} forbids it")
    already = len(infiltrators(state, seat))
    if 2 * (already + 1) > len(army):
        raise Refused("at most half an army may infiltrate")
    marker = AskSquare(seat, unit.id, "infiltration")
    if len(markers_of(state, seat)) <= already and not any(legal_squares(state, marker)):
        raise Refused(f'no square is {APART}" from your markers and from every enemy zone')
    return (Infiltrate(unit.id), *[marker] * (1 if already else FIRST_MARKERS))


@handles(Infiltrate)
def _infiltrate(state: State, step: Infiltrate) -> None:
    state.units[step.unit].waits_for = "infiltration"
    state.emit(Infiltrates(step.unit))


def _why_no_marker(state: State, question: AskSquare, at: Square) -> str | None:
    setup, distance = state.setup, state.board.distance
    for seat, zone in enumerate(setup.zones, 1):
        if setup.side(seat) != setup.side(question.seat) and distance(at, zone.nearest(at)) < APART:
            return f"{at} is less than {APART}\" from {state.name(seat)}'s zone"
    for other in markers_of(state, question.seat):
        if distance(at, other) < APART:
            return f'{at} is less than {APART}" from your marker at {other}'
    return why_no_marker(state, None, at)


def _needs_its_marker(_state: State, _: AskSquare) -> Steps:
    raise Refused("the marker must be placed")


def _is_infiltrating(state: State, question: AskSquare) -> bool:
    return state.units[question.unit].waits_for == "infiltration"


SQUARE_RULES["infiltration"] = SquareRule(
    asks=lambda state, question: (
        f"Place infiltration marker {len(markers_of(state, question.seat)) + 1}, "
        f'{APART}" from your others and from enemy zones'
    ),
    label="Place it",
    pass_label="",
    applies=_is_infiltrating,
    why_not=_why_no_marker,
    steps=lambda _, question, at: (PlaceMarker(Marker(INFILTRATION, question.seat, at, 0)),),
    passed=_needs_its_marker,
)


def arrival_questions(state: State) -> Steps:
    """For the start of Recovery."""
    if not state.markers:
        return ()
    waiting = (unit for seat in state.setup.seats for unit in infiltrators(state, seat))
    return [AskSquare(unit.seat, unit.id, "arrival") for unit in waiting]


def last_turn_to_arrive(state: State) -> int:
    return min(LAST_TURN, state.setup.turns)


def _asks_to_arrive(state: State, question: AskSquare) -> str:
    name, last = state.units[question.unit].name, last_turn_to_arrive(state)
    if state.turn >= last:
        return f"{name} must arrive at one of your markers"
    return f"{name} may arrive at one of your markers, or wait until turn {last} at the latest"


def _wait(state: State, question: AskSquare) -> Steps:
    if state.turn >= (last := last_turn_to_arrive(state)):
        raise Refused(f"{state.units[question.unit].name} must arrive by turn {last}")
    return ()


SQUARE_RULES["arrival"] = SquareRule(
    asks=_asks_to_arrive,
    label="Arrive",
    pass_label="Wait",
    applies=_is_infiltrating,
    why_not=lambda state, question, at: (
        None if at in markers_of(state, question.seat) else f"you have no marker at {at}"
    ),
    steps=lambda _, question, at: (ArriveFromMarker(question.unit, at),),
    passed=_wait,
)


def arrival_square(state: State, marker: Square) -> Square | None:
    """The nearest free square, then the topmost, then the leftmost."""
    free = filter(state.is_free, state.board.squares())
    return min(free, key=lambda at: between_centres(marker, at), default=None)


@handles(ArriveFromMarker)
def _arrive(state: State, step: ArriveFromMarker) -> Steps:
    unit, at = state.units[step.unit], arrival_square(state, step.square)
    if at is None:
        return ()
    enter_table(state, unit, at)
    unit.hidden = not forbidden_by(state, unit, "hide")
    state.emit(CameOut(unit.id, at, unit.hidden))
    used = [step.square] if infiltrators(state, unit.seat) else markers_of(state, unit.seat)
    gone = [Marker(INFILTRATION, unit.seat, square, 0) for square in used]
    state.markers = tuple(marker for marker in state.markers if marker not in gone)
    # It was not on the table when the game's opening abilities went off.
    return trigger_steps(state, "start", unit) + trigger_steps(state, "arrival", unit)
