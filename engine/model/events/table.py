"""Events of play between people: a decision made for somebody, and a game stopped early."""

from typing import Literal

from engine.model.events.base import Event, event

StandIn = Literal["computer", "order", "queue", "server"]
"""What decides in a person's place."""
EarlyEnding = Literal["agreed", "aborted", "decided", "void"]

_STAND_INS: dict[StandIn, str] = {
    "computer": "Out of time: the computer decides for {}",
    "order": "A standing order answers for {}",
    "queue": "A queued activation is played for {}",
    "server": "{} has gone or is out of time, and the game is claimed",
}
EARLY_ENDINGS: dict[EarlyEnding, str] = {
    "agreed": "The players agree to a draw",
    "aborted": "The game is aborted before its first move",
    "decided": "The server's host decides the game",
    "void": "The server's host ends the game with no result",
}


@event("decided-for", "decided")
class DecidedFor(Event):
    seat: int
    by: StandIn
    unit: int | None = None
    """The one that is activated."""

    def words(self) -> str:
        words = _STAND_INS[self.by].format(self.seat_name(self.seat))
        return words if self.unit is None else f"{words}: {self.unit_name}"


@event("ended-early", "over")
class EndedEarly(Event):
    how: EarlyEnding

    def words(self) -> str:
        return EARLY_ENDINGS[self.how]
