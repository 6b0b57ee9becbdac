"""Setting off triggers. `triggers` carries them out."""

from engine import limits
from engine.board.squares import Square
from engine.model import events
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import Step, Trigger


def trigger_steps(
    state: State, trigger: str, unit: Unit, other: Unit | None = None, damage: int = 0,
    tags: tuple[str, ...] = (), other_was_at: Square | None = None,
) -> list[Step]:  # fmt: skip
    """The step for a trigger, if any ability waits for it."""
    if (trigger, unit.id) not in state.index.listeners:
        return []
    return [
        Trigger(
            trigger, unit.id, other.id if other else None, unit.at, damage, tags, (), other_was_at
        )
    ]


def in_phase_order(state: State) -> list[Unit]:
    """The units on the table, by seat and then unit."""
    return sorted((unit for unit in state.units if unit.at), key=lambda unit: unit.seat)


def phase_triggers(state: State, phase: str) -> list[Step]:
    if phase not in state.index.cues:
        return []
    return [step for unit in in_phase_order(state) for step in trigger_steps(state, phase, unit)]


def count_trigger(state: State) -> bool:
    """Count one more thing set off by the same action. Cards cannot answer each other for ever."""
    state.triggers += 1
    if state.triggers == limits.MOST_TRIGGERS + 1:
        state.emit(events.ChainEnded(limits.MOST_TRIGGERS))
    return state.triggers <= limits.MOST_TRIGGERS


def removal_triggers(
    state: State, unit: Unit, by: Unit | None, square: Square | None
) -> list[Step]:
    """For a unit that was removed from `square`."""
    return [
        Trigger(trigger, unit.id, by.id if by else None, square)
        for trigger in ("removed", "friend-removed", "enemy-removed")
        if (trigger, unit.id) in state.index.listeners
    ]
