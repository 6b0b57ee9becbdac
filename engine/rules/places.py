"""A unit's place: coming onto the table, leaving it for a while, and leaving it for good."""

from engine.board.squares import Square
from engine.model.events import Event, event
from engine.model.markers import INFILTRATION
from engine.model.records import ActiveEffect, Unit, WaitsFor
from engine.model.state import State
from engine.rules.lasting import end_effects, tied_to_zone
from engine.rules.objectives import drop_relic

_WAITING = {
    "deployment": "to be deployed", "call": "not summoned", "infiltration": "infiltrating",
    "landing": "in the air", "landing-in-contact": "in the air",
}  # fmt: skip


def whereabouts(unit: Unit) -> str:
    """For a unit that is not on the table."""
    return _WAITING.get(unit.waits_for, "still to arrive") if unit.life else "removed"


def enter_table(state: State, unit: Unit, at: Square) -> None:
    """For a unit that has life, in mid-game. Its seat has a go in this turn."""
    state.put(unit, at)
    unit.waits_for = "deployment"
    if unit.seat not in state.initiative:
        state.initiative = (*state.initiative, unit.seat)


def leave_table(state: State, unit: Unit, waits_for: WaitsFor) -> None:
    """It keeps its life, states and tokens. The effects that it kept going end.

    So do those on it, unless they last the game or put off its removal.
    """

    def ends(held: ActiveEffect) -> bool:
        if held.holder == unit.id and held.lasts != "game" and held.effect.do != "linger":
            return True
        return held.source == unit.id and (held.upkeep > 0 or tied_to_zone(held))

    drop_relic(state, unit)
    state.put(unit, None)
    unit.waits_for, unit.hidden = waits_for, False
    end_effects(state, ends)


def mark_removed(state: State, unit: Unit) -> None:
    """Nothing can interrupt this, and it sets nothing off: rules propose `RemoveUnit` instead."""
    if unit.waits_for == "infiltration":
        state.markers = tuple(m for m in state.markers if m[:2] != (INFILTRATION, unit.seat))
    leave_table(state, unit, "deployment")
    end_effects(state, lambda held: held.holder == unit.id)
    unit.life, unit.states, unit.poison_due = 0, {}, 0


@event("summon-lost", "effect")
class SummonLost(Event):
    unit: int
    other: int

    def words(self) -> str:
        return f"{self.unit_name} is lost with its Summoner, {self.other_name}"


def remove_summons(state: State, summoner: Unit) -> None:
    """For a unit that was removed. Its summons go for good, even if it is then revived."""
    for unit in state.units:
        if unit.summoner == summoner.id and unit.life:
            state.emit(SummonLost(unit.id, summoner.id))
            mark_removed(state, unit)
