"""The end of the game, and who wins it."""

from engine.model import events
from engine.model.proposals import AfterRemoval, RemoveUnit
from engine.model.state import State
from engine.model.steps import FinishAttack
from engine.rules.objectives import sides_that_won


def sides_in_game(state: State) -> set[int]:
    return {unit.side for unit in state.units if unit.keeps_side_in_game}


def victory_waits(state: State) -> bool:
    """Whether a removal is to come or may be undone, or its attack is still to be closed."""
    return state.hand is not None or any(
        isinstance(step, AfterRemoval | RemoveUnit)
        or (isinstance(step, FinishAttack) and step.removed)
        for step in state.stack
    )


def is_decided(state: State) -> bool:
    """Whether at most one side is left, or one has met an objective that wins the game."""
    return len(sides_in_game(state)) < 2 or bool(state.objectives and sides_that_won(state))


def end_if_decided(state: State) -> None:
    if is_decided(state) and not victory_waits(state):
        record_scores(state)
        end_game(state)


def record_scores(state: State) -> None:
    row = [state.levels(seat) + state.objective_points(seat) for seat in state.setup.seats]
    state.scores = (*state.scores, tuple(row))


def leading_sides(state: State) -> list[int]:
    """The side that would win if the game ended now, or those that would draw."""
    standing = sides_in_game(state)
    standing = standing & sides_that_won(state) or standing
    totals = {side: levels for side, levels in state.score().items() if side in standing}
    return [side for side, levels in totals.items() if levels == max(totals.values())]


def end_game(state: State) -> None:
    best, setup = leading_sides(state), state.setup
    state.over = True
    state.winners = tuple(seat for seat in setup.seats if [setup.side(seat)] == best)
    state.emit(events.GameEnded(state.winners))
