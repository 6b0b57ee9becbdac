"""Coming down again, for a unit that took off. Its landing opens its next activation."""

from engine.board.squares import Square, neighbours
from engine.errors import Refused
from engine.model.arrival_steps import AskSquare, Land
from engine.model.events import Event, event
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import ActivateUnit, AskAction, AskActivate
from engine.rules.activation import due_to_land, is_ready
from engine.rules.places import enter_table
from engine.rules.registry import Steps, handles
from engine.rules.routes import what_is_at
from engine.rules.square_choices import SQUARE_RULES, SquareRule
from engine.rules.trigger_steps import trigger_steps


@event("landed", "deploy")
class Landed(Event):
    unit: int
    square: Square

    def words(self) -> str:
        return f"{self.unit_name} lands at {self.square}"


def _beside_enemies(state: State, unit: Unit) -> list[Square]:
    """The free squares in contact with an enemy that is not hidden."""
    seen = (enemy.square for enemy in state.enemies(unit) if not enemy.hidden)
    return [
        at
        for there in seen
        for at in neighbours(there)
        if state.is_free(at) and state.board.adjacent(at, there)
    ]


def _why_not(state: State, question: AskSquare, at: Square) -> str | None:
    unit = state.units[question.unit]
    if not state.is_free(at):
        return f"{what_is_at(state, at)} is in the way"
    # With no enemy to land beside, any square will do.
    beside = _beside_enemies(state, unit) if unit.waits_for == "landing-in-contact" else ()
    return f"{unit.name} must land beside an enemy" if beside and at not in beside else None


def _later(state: State, question: AskSquare) -> Steps:
    seat = question.seat
    for unit in due_to_land(state):
        if unit.seat == seat and unit.id > question.unit:
            return (AskSquare(seat, unit.id, "landing"),)
    if any(unit.seat == seat and is_ready(unit) for unit in state.units):
        return (AskActivate(seat),)
    raise Refused("no other unit of yours is ready")


def _asks(state: State, question: AskSquare) -> str:
    unit = state.units[question.unit]
    where = "beside an enemy" if unit.waits_for == "landing-in-contact" else "on any free square"
    return f"{unit.name} lands {where}, and is activated"


SQUARE_RULES["landing"] = SquareRule(
    asks=_asks,
    label="Land",
    pass_label="Another unit first",
    applies=lambda state, question: state.units[question.unit] in due_to_land(state),
    why_not=_why_not,
    steps=lambda _, question, at: (
        ActivateUnit(question.unit),
        Land(question.unit, at),
        AskAction(question.seat, question.unit),
    ),
    passed=_later,
)


@handles(Land)
def _land(state: State, step: Land) -> Steps:
    unit = state.units[step.unit]
    if unit.place != "waiting" or not state.is_free(step.square):
        return ()
    enter_table(state, unit, step.square)
    unit.moved = True
    state.change_activation(moved=True, last=("landing", "move"))
    state.emit(Landed(unit.id, step.square))
    # Its activation began in the air, where none of its abilities could go off.
    return trigger_steps(state, "activation", unit) + trigger_steps(state, "arrival", unit)
