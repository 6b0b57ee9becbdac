"""Gnosis: under the full rules, a point declared before a roll adds a die to it."""

from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.records import GnosisRoll
from engine.model.state import State
from engine.rules.stats import seat_bonus

OPTIONS = ("gnosis", "counter-gnosis")
"""The second is for the blow of a counterattack; the first goes to its dodge."""


def check_gnosis(state: State, seat: int, command: Command, allowed: tuple[str, ...]) -> None:
    for option in command.options:
        if option not in allowed:
            raise Refused(f'"{option}" does not go with this {command.verb}')
    if state.setup.rules != "full":
        raise Refused("Gnosis belongs to the full rules")
    needed, held = len(set(command.options)), state.seats[seat - 1].gnosis
    if needed > held:
        raise Refused(f"needs {needed} Gnosis, has {held}")


def spend_gnosis(state: State, seat: int, points: int) -> None:
    if points:
        state.change_seat(seat, gnosis=max(state.seats[seat - 1].gnosis - points, 0))
        state.emit(events.GnosisSpent(seat, int(points)))


def refill_gnosis(state: State) -> None:
    if state.setup.rules == "full":
        for seat in state.setup.seats:
            points = state.setup.gnosis + seat_bonus(state, seat, "gnosis")
            state.change_seat(seat, gnosis=max(points, 0))


def dice_by_order(state: State, seat: int, kind: GnosisRoll) -> int:
    """How many dice a roll with no prompt has. A standing order may spend Gnosis on a second."""
    extra = kind in state.orders[seat - 1].gnosis and state.seats[seat - 1].gnosis > 0
    spend_gnosis(state, seat, int(extra))
    return 1 + extra
