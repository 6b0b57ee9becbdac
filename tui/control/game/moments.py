"""A blow or a removal, which has a moment of its own on the board."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.model.events import AttackRolled, Event

_SECONDS, _SECONDS_FOR_A_REMOVAL = 1.6, 2.2


class Moment(NamedTuple):
    events: tuple[Event, ...]
    """Its blows and removals."""
    losses: dict[int, int]
    """The life lost by each unit that was struck at, hurt or removed."""

    @property
    def removes(self) -> bool:
        return any(event.kind == "removed" for event in self.events)

    @property
    def seconds(self) -> float:
        """At the normal pace."""
        return _SECONDS_FOR_A_REMOVAL if self.removes else _SECONDS


def moment_of(events: Sequence[Event]) -> Moment | None:
    """That of one decision's events, if they hold a blow or a removal."""
    shown = tuple(e for e in events if isinstance(e, AttackRolled) or e.kind == "removed")
    losses: dict[int, int] = {}
    for event in events:
        blow = isinstance(event, AttackRolled)
        number = event.other if blow else event.unit
        if number is not None and (blow or event.kind in ("life", "removed")):
            losses[number] = losses.get(number, 0) + event.amount
    return Moment(shown, losses) if shown and losses else None
