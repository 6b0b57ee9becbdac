"""Units that a mission brings onto the table in a later turn."""

from engine.board.squares import between_centres
from engine.model import events
from engine.model.state import State
from engine.model.steps import Step
from engine.rules.deployment import usual_square
from engine.rules.places import enter_table
from engine.rules.trigger_steps import trigger_steps


def bring_reinforcements(state: State) -> list[Step]:
    """They arrive ready in their seat's zone or, if that is full, as near to it as can be.

    Returns the steps of their start-of-game abilities.
    """
    steps: list[Step] = []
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
        steps += trigger_steps(state, "start", unit)
    return steps
