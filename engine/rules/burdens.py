"""A unit that carries a relic, or is being escorted, moves only by walking and cannot hide."""

from engine.model.records import Unit
from engine.model.state import State

FORBIDDEN = frozenset(("run", "charge", "intercept", "hide"))


def relic_of(state: State, unit: Unit) -> int | None:
    """The objective that it carries."""
    return next((n for n, held in enumerate(state.objectives) if held.carrier == unit.id), None)


def is_escorted(state: State, unit: Unit) -> bool:
    return any(o.kind == "escort" and o.unit == unit.id for o in state.setup.objectives)


def burden_of(state: State, unit: Unit) -> str | None:
    """What keeps it to a walk, in words that fit "... forbids it"."""
    objectives = state.setup.objectives
    if not objectives:
        return None
    if (number := relic_of(state, unit)) is not None:
        return f"carrying the {objectives[number].name}"
    return "being escorted" if is_escorted(state, unit) else None
