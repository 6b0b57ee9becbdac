"""Units that a mission brings onto the table in a later turn."""

from engine.board.squares import between_centres
from engine.model import events
from engine.model.state import State
from engine.rules.deployment import usual_square
from engine.rules.places import enter_table


def bring_reinforcements(state: State) -> None:
    """They arrive ready in their seat's zone or, if that is full, as near to it as can be."""
    for unit in state.units:
        if unit.waits_for != "turn" or unit.arrives_in > state.turn:
            continue
        zone = state.setup.zones[unit.seat - 1]
        if any(map(state.is_free, zone.squares())):
            at = usual_square(state, unit)
        elif free := list(filter(state.is_free, state.board.squares())):
            at = min(free, key=lambda near: between_centres(near, zone.nearest(near)))
        else:
            continue
        enter_table(state, unit, at)
        state.emit(events.ReinforcementArrived(unit.id, at))
