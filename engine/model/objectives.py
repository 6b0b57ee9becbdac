"""A mission's objectives: what each asks for, and how it stands."""

from typing import Literal, NamedTuple

from msgspec import Struct

from engine.board.squares import Square, Zone

ObjectiveKind = Literal["hold", "claim", "carry", "reach", "escort", "remove"]
PaidTo = Literal["anyone", "owner", "enemies"]
FIRST_PAYING_TURN = 2


class MissionTitle(Struct, frozen=True):
    id: str
    name: str
    text: str = ""


class Objective(Struct, frozen=True, kw_only=True):
    """An objective as it was placed for one game."""

    kind: ObjectiveKind
    name: str
    points: int
    at: Square | None = None
    within: int = 0
    zone: Zone | None = None
    """What a `reach` objective pays for standing in."""
    unit: int | None = None
    """The marked unit of an `escort` or `remove` objective."""
    seat: int | None = None
    """Its owner."""
    pays: PaidTo = "anyone"
    turns: tuple[int, ...] = ()
    """The turns in which it pays; if there are none, all but the first."""
    wins: bool = False
    """Whether the side that it pays wins at once."""

    @property
    def pays_once(self) -> bool:
        return self.kind in ("escort", "remove")

    def pays_in(self, turn: int) -> bool:
        return turn in self.turns if self.turns else turn >= FIRST_PAYING_TURN


class ObjectiveState(NamedTuple):
    claimed_by: int | None = None
    """The side whose flag it is."""
    carrier: int | None = None
    dropped_at: Square | None = None
    paid: tuple[tuple[int, int], ...] = ()
    """Each side that it has paid, with the points so far."""
