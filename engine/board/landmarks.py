"""Squares found by their place between a zone and the middle, so that they suit any map."""

from collections.abc import Collection, Sequence
from math import dist, inf

from engine.board.paths import reach
from engine.board.squares import Square, Zone
from engine.board.terrain import Board

Point = tuple[float, float]
LEEWAY = 1.6
"""How much further from the exact middle a square may be, if the walks to it are more even."""


def centre_of(zone: Zone) -> Point:
    return (zone.first.column + zone.last.column) / 2, (zone.first.row + zone.last.row) / 2


class Landmarks:
    def __init__(self, board: Board, zones: Sequence[Zone]) -> None:
        self.board, self.zones = board, zones
        self.middle = (board.width - 1) / 2, (board.height - 1) / 2
        starts = [
            min(filter(board.passable, z.squares()), key=lambda at, z=z: self._rank(at, z))  # type: ignore[misc]
            for z in zones
        ]
        self._walks = [reach(board, at, inf, board.impassable, board.difficult) for at in starts]
        shared = board.all
        for walk in self._walks:
            shared &= walk.mask() | board.bit(walk.start)
        self._squares = list(board.squares(shared or board.all & ~board.impassable))
        """Those that every seat can walk to, if there are any."""

    def _rank(self, at: Square, zone: Zone, aim: Point | None = None) -> tuple[float, ...]:
        """Ties go the same way from every zone, so that a symmetric map stays so."""
        (x, y), (mx, my) = centre_of(zone), self.middle
        across = (mx - x) * (at.row - y) - (my - y) * (at.column - x)
        gaps = (dist(at, point) for point in (aim or (x, y), self.middle, (x, y)))
        return *(round(gap, 6) for gap in gaps), across

    def _free(self, taken: Collection[Square]) -> list[Square]:
        return [at for at in self._squares if at not in taken] or self._squares

    def centre(self, taken: Collection[Square] = ()) -> Square:
        """Of the squares nearest to the middle, the one to which the seats' walks are most even."""
        free = self._free(taken)
        nearest = min(dist(at, self.middle) for at in free)

        def unevenness(at: Square) -> float:
            lengths = [walk.length(at) or 0.0 for walk in self._walks]
            return max(lengths) - min(lengths) + dist(at, self.middle) / 2

        return min((at for at in free if dist(at, self.middle) <= nearest + LEEWAY), key=unevenness)

    def ahead(self, seat: int, forward: int, right: int, taken: Collection[Square] = ()) -> Square:
        """`forward` per cent of the way to the middle, then `right` per cent to the edge."""
        zone = self.zones[seat - 1]
        (x, y), (mx, my) = centre_of(zone), self.middle
        ahead_x, ahead_y = mx - x, my - y
        x, y = x + ahead_x * forward / 100, y + ahead_y * forward / 100
        side_x, side_y = (-ahead_y, ahead_x) if right > 0 else (ahead_y, -ahead_x)
        room = min(_room(x, side_x, 2 * mx), _room(y, side_y, 2 * my))
        share = 0.0 if room == inf else room * abs(right) / 100
        aim = x + side_x * share, y + side_y * share
        return min(self._free(taken), key=lambda at: self._rank(at, zone, aim))


def _room(start: float, step: float, end: float) -> float:
    """How many steps fit between 0 and `end`."""
    return max(((end if step > 0 else 0) - start) / step, 0.0) if step else inf
