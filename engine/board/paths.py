"""Where a walk can go: Dijkstra's search on whole masks, some ten times quicker than by square."""

from bisect import bisect_left
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import accumulate
from math import sqrt
from operator import or_

from engine.board.lines import line_masks
from engine.board.squares import Square, between_centres, neighbours
from engine.board.terrain import Board

FREE_MOVE = 2
_INCH = 1 << 36
"""Lengths are added up as whole numbers, so that equal ones meet exactly."""
_DIAGONAL = round(sqrt(2) * _INCH)
_MANY_RINGS = 200
_LONG_WALK = 24


class Reach:
    """The cheapest paths from one square, up to a length in inches."""

    def __init__(self, board: Board, start: Square, most: float, blocked: int, slow: int) -> None:
        self.board, self.start, self._blocked, self._slow = board, start, blocked, slow
        self.rings = _spread(board, start, most, blocked, slow)
        """Each length of path with the squares first reached at it, shortest first."""

    def mask(self, most: float = float("inf")) -> int:
        """Every square reached within `most` inches, the start left out."""
        return sum([ring for length, ring in self.rings[1:] if length <= most])

    def length(self, to: Square) -> float | None:
        bit = self.board.bit(to)
        if len(self.rings) > _MANY_RINGS:
            place = bisect_left(self._reached, True, key=lambda mask: bool(mask & bit))
            return self.rings[place][0] if place < len(self.rings) else None
        for length, ring in self.rings:
            if ring & bit:
                return length
        return None

    @cached_property
    def _reached(self) -> list[int]:
        """Each ring with all those inside it."""
        return list(accumulate((ring for _, ring in self.rings), or_))

    def path(self, to: Square) -> list[Square]:
        """The squares entered on a cheapest path, or none where there is no path."""
        path: list[Square] = []
        while to != self.start and self.length(to) is not None:
            path.append(to)
            to = self._step_before(to)
        return path[::-1]

    def _step_before(self, to: Square) -> Square:
        board = self.board
        factor = 2 if self._slow & board.bit(to) else 1
        ways = []
        for before in neighbours(to):
            if before not in board or (length := self.length(before)) is None:
                continue
            sides = board.bit(Square(before[0], to[1])) | board.bit(Square(to[0], before[1]))
            if before[0] == to[0] or before[1] == to[1] or sides & self._blocked != sides:
                total = round(length + factor * between_centres(before, to), 6)
                ways.append((total, between_centres(before, self.start), before))
        return min(ways)[2]


_short_reach = lru_cache(maxsize=256)(Reach)
_long_reach = lru_cache(maxsize=8)(Reach)  # one that covers a large map takes megabytes


def reach(board: Board, start: Square, most: float, blocked: int, slow: int) -> Reach:
    """`blocked` squares cannot be entered or slipped between; `slow` ones cost double."""
    return (_short_reach if most <= _LONG_WALK else _long_reach)(board, start, most, blocked, slow)


def path_length(
    board: Board, start: Square, to: Square, most: float, blocked: int, slow: int
) -> float | None:
    """The length of a cheapest path of up to `most` inches. Over open ground it needs no search."""
    across, down = abs(to[0] - start[0]), abs(to[1] - start[1])
    direct = (min(across, down) * _DIAGONAL + abs(across - down) * _INCH) / _INCH
    if direct > most:
        return None
    entered, touched = line_masks(board, start, to)
    if (entered | touched) & (blocked | slow):
        return reach(board, start, most, blocked, slow).length(to)
    return direct


def _spread(
    board: Board, start: Square, most: float, blocked: int, slow: int
) -> list[tuple[float, int]]:
    """The squares first reached at each length, shortest first."""
    down = board.stride
    # A diagonal step is open from the squares where its two sides are not both blocked.
    west, east, north, south = blocked << 1, blocked >> 1, blocked << down, blocked >> down
    to_se, to_sw = board.all & ~(south & east), board.all & ~(south & west)
    to_ne, to_nw = board.all & ~(north & east), board.all & ~(north & west)
    unseen = board.all & ~blocked | board.bit(start)
    limit = most * _INCH
    waiting = {0: board.bit(start)}
    queue = [0]
    rings = []
    while queue:
        length = heappop(queue)
        ring = waiting.pop(length) & unseen
        if not ring:
            continue
        unseen ^= ring
        rings.append((length / _INCH, ring))
        if length + _INCH > limit:
            continue
        sides = (ring << 1 | ring >> 1 | ring << down | ring >> down) & unseen
        corners = unseen & (
            ((ring & to_se) << 2 | ring & to_sw) << down - 1
            | ((ring & to_ne) << 2 | ring & to_nw) >> down + 1
        )
        for squares, step in (sides, _INCH), (corners, _DIAGONAL):
            further = length + step
            if slowed := squares & slow:
                squares ^= slowed
                if (slower := further + step) in waiting:
                    waiting[slower] |= slowed
                elif slower <= limit:
                    waiting[slower] = slowed
                    heappush(queue, slower)
            if further in waiting:
                waiting[further] |= squares
            elif squares and further <= limit:
                waiting[further] = squares
                heappush(queue, further)
    return rings
