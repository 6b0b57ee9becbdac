"""The walks and runs that are open to the active unit, as sets of squares."""

from collections.abc import Iterator

from engine.analysis.options import options, why_barred
from engine.model.state import State
from engine.rules import routes
from engine.rules.activation import acting_unit
from engine.rules.basic_actions import free_move, move_mask


def open_moves(state: State) -> Iterator[tuple[str, int]]:
    """Each verb with the squares that it reaches: the free move, the rest of a walk, then a run."""
    unit = acting_unit(state)
    for option in options(state):
        verb, free = option.command.verb, 0
        if verb in ("walk", "run") and not why_barred(state, option):
            squares = move_mask(state, unit, verb)
            if verb == "walk":
                free = squares & routes.walk_mask(state, unit, free_move(state, unit))
            yield from ((verb, part) for part in (free, squares ^ free) if part)
