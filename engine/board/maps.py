"""A map: a board with deployment zones for each number of players."""

from itertools import combinations

from msgspec import Struct

from engine import limits
from engine.board.squares import Zone
from engine.board.terrain import Board
from engine.errors import Invalid


class Map(Struct, frozen=True, kw_only=True):
    id: str = ""
    name: str
    about: str = ""
    map: Board
    zones: tuple[tuple[Zone, ...], ...]
    """Layouts, each with a zone for seat 1, 2 and so on."""

    def __post_init__(self) -> None:
        if not self.zones:
            raise Invalid("a map needs at least one layout of zones", "zones")
        for layout in self.zones:
            check_zones(self.map, layout)

    @property
    def most_seats(self) -> int:
        return max(map(len, self.zones))

    def zones_for(self, seats: int) -> tuple[Zone, ...]:
        """The smallest layout that has room."""
        if seats > self.most_seats:
            raise Invalid(f"{self.name} has zones for {self.most_seats} players, not {seats}")
        return min((z for z in self.zones if len(z) >= seats), key=len)[:seats]


def check_zones(board: Board, layout: tuple[Zone, ...]) -> None:
    if not 2 <= len(layout) <= limits.MOST_SEATS:
        raise Invalid(f"a layout has 2 to {limits.MOST_SEATS} zones, not {len(layout)}", "zones")
    for zone in layout:
        if zone.first not in board or zone.last not in board:
            raise Invalid(f"zone {zone} is off the {board.width}x{board.height} map", "zones")
        if not any(map(board.passable, zone.squares())):
            raise Invalid(f"zone {zone} has no square to stand on", "zones")
    for one, other in combinations(layout, 2):
        if one.holds(other.nearest(one.first)):
            raise Invalid(f"zones {one} and {other} overlap", "zones")
