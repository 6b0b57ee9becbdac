"""Stopping a game that the rules would have go on. No player's command can do it."""

from engine.errors import Refused
from engine.game import run
from engine.model import events
from engine.model.state import State
from engine.rules.referee import undo_unapproved_steps
from engine.rules.victory import record_scores

STOP = "stop"
"""Stands in the log in place of a command."""


def ended_early(state: State, how: events.EarlyEnding, winners: tuple[int, ...] = ()) -> State:
    """The final position. The team-mates of `winners` win with them."""
    setup = state.setup
    if state.over:
        raise Refused("the game is over")
    if any(seat not in setup.seats for seat in winners):
        raise Refused(f"the seats are 1 to {len(setup.seats)}")
    if len(sides := set(map(setup.side, winners))) > 1:
        raise Refused("the winners must be of one side")
    after = state.copy()
    if after.hand:
        undo_unapproved_steps(after)
    record_scores(after)
    after.hand, after.over = None, True
    after.winners = tuple(seat for seat in setup.seats if setup.side(seat) in sides)
    after.emit(events.EndedEarly(how))
    after.void = how in ("aborted", "void")
    if not after.void:
        after.emit(events.GameEnded(after.winners))
    run(after)
    return after
