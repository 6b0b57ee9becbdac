"""A finished game as others may have it: every card shows, but no player's standing orders."""

from pathlib import Path

from engine.errors import Refused
from engine.model.state import State
from engine.play.match import Match
from saves.games import read_saved
from saves.save_format import SaveWriter


def public_save_text(path: Path) -> str:
    """It rewrites every line of the log, so a server runs it off its loop.

    Orders to spend Gnosis and to arm a card stay, since the dice of the replay depend on them.
    """
    saved = read_saved(path)
    match = saved.match
    if not match.state.over:
        raise Refused("that game is not over")
    log = [
        entry._replace(after=_without_orders(match.position(place)))
        for place, entry in enumerate(match.log, 1)
        if not entry.command.startswith("order")
    ]
    start, end = _without_orders(match.start), _without_orders(match.state)
    blank = saved._replace(match=Match(start, opening=match.opening), lines=[])
    return SaveWriter(blank.match, blank).text(Match(start, state=end, log=log))


def _without_orders(state: State) -> State:
    bare = state.copy()
    bare.orders = tuple(orders._replace(reactions=(), keep_paying=()) for orders in state.orders)
    return bare
