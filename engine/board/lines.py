"""The straight line between two squares, and what stands on it."""

from collections.abc import Container, Iterator
from functools import lru_cache

from engine.board.squares import Square
from engine.board.terrain import WALL, Board

Offset = tuple[int, int]
Stride = tuple[int, int, tuple[Offset, Offset] | None]


@lru_cache(maxsize=8192)
def strides(across: int, down: int) -> tuple[Stride, ...]:
    """Each square entered on the way to an offset, the last included.

    One entered exactly through a corner comes with the two squares that the line only touches.
    """
    wide, tall = abs(across), abs(down)
    right, below = (1 if across > 0 else -1), (1 if down > 0 else -1)
    found: list[Stride] = []
    x = y = 0
    while x < wide or y < tall:
        lead = (1 + 2 * x) * tall - (1 + 2 * y) * wide
        corner = None
        if lead == 0:
            corner = ((x + 1) * right, y * below), (x * right, (y + 1) * below)
        x, y = x + (lead <= 0), y + (lead >= 0)
        found.append((x * right, y * below, corner))
    return tuple(found)


def trace(a: Square, b: Square) -> Iterator[tuple[Square, tuple[Square, ...]]]:
    """Each square entered from `a` to `b`, `b` included, with the corner squares just before it."""
    column, row = a
    for x, y, corner in strides(b[0] - column, b[1] - row):
        touched = tuple(Square(column + i, row + j) for i, j in corner) if corner else ()
        yield Square(column + x, row + y), touched


def line(a: Square, b: Square) -> list[Square]:
    """The squares whose inside the line crosses, the ends left out."""
    column, row = a
    return [Square(column + x, row + y) for x, y, _ in strides(b[0] - column, b[1] - row)[:-1]]


def obstacle(
    board: Board, units: Container[Offset], a: Square, b: Square, terrain: str = WALL
) -> Square | None:
    """The first unit or square of `terrain` that stops the line. By default, what blocks sight."""
    column, row = a
    rows = board.rows
    for x, y, corner in strides(b[0] - column, b[1] - row):
        if corner:
            for i, j in corner:
                if rows[row + j][column + i] not in terrain and (column + i, row + j) not in units:
                    break
            else:
                return Square(column + corner[0][0], row + corner[0][1])
        at = column + x, row + y
        if (rows[at[1]][at[0]] in terrain or at in units) and at != b:
            return Square(*at)
    return None
