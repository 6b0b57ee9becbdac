"""The straight line between two squares, and what stands on it."""

from collections.abc import Container, Iterator
from functools import lru_cache
from math import floor, isqrt

from engine.board.squares import Square
from engine.board.terrain import WALL, Board

Offset = tuple[int, int]
LineStep = tuple[int, int, tuple[Offset, Offset] | None]


@lru_cache(maxsize=8192)
def _shared(step: LineStep) -> LineStep:
    """One object for equal steps. Lines have most in common, so this saves megabytes."""
    return step


def steps_to(across: int, down: int) -> tuple[LineStep, ...]:
    """Each square entered on the way to an offset, the last included.

    One entered exactly through a corner comes with the two squares that the line only touches.
    """
    wide, tall = abs(across), abs(down)
    right, below = (1 if across > 0 else -1), (1 if down > 0 else -1)
    found: list[LineStep] = []
    x = y = 0
    while x < wide or y < tall:
        lead = (1 + 2 * x) * tall - (1 + 2 * y) * wide
        corner = None
        if lead == 0:
            corner = ((x + 1) * right, y * below), (x * right, (y + 1) * below)
        x, y = x + (lead <= 0), y + (lead >= 0)
        found.append(_shared((x * right, y * below, corner)))
    return tuple(found)


line_steps = lru_cache(maxsize=8192)(steps_to)
"""For callers that do not keep a result of their own."""


def trace(a: Square, b: Square) -> Iterator[tuple[Square, tuple[Square, ...]]]:
    """Each square entered from `a` to `b`, `b` included, with the corner squares just before it."""
    column, row = a
    for x, y, corner in line_steps(b[0] - column, b[1] - row):
        touched = tuple(Square(column + i, row + j) for i, j in corner) if corner else ()
        yield Square(column + x, row + y), touched


def line(a: Square, b: Square) -> list[Square]:
    """The squares whose inside the line crosses, the ends left out."""
    column, row = a
    return [Square(column + x, row + y) for x, y, _ in line_steps(b[0] - column, b[1] - row)[:-1]]


@lru_cache(maxsize=8192)
def _masks_in_box(stride: int, across: int, down: int) -> tuple[int, int, int]:
    """A line's squares from the top left of its box: entered, entered by a corner, and touched."""
    origin = max(-down, 0) * stride + max(-across, 0)
    entered = cornered = touched = 0
    for x, y, corner in steps_to(across, down):
        entered |= (bit := 1 << origin + y * stride + x)
        cornered |= bit if corner else 0
        touched |= sum(1 << origin + j * stride + i for i, j in corner or ())
    return entered, cornered, touched


def line_masks(board: Board, a: Square, b: Square) -> tuple[int, int]:
    """The squares entered from `a` to `b`, `b` included, and those only touched at a corner."""
    entered, _, touched = _masks_in_box(board.stride, b[0] - a[0], b[1] - a[1])
    box = min(a[1], b[1]) * board.stride + min(a[0], b[0])
    return entered << box, touched << box


def straight_reach(board: Board, start: Square, most: int, blocked: int, slow: int) -> int:
    """The squares that a line arrives at within `most` inches, each `slow` square adding one."""
    column, row = start
    stride, found = board.stride, 0
    # The squares that cannot be entered through a corner, by the way that the line is going.
    pinched = {
        (left, up): (blocked >> 1 if left else blocked << 1)
        & (blocked >> stride if up else blocked << stride)
        for left in (False, True)
        for up in (False, True)
    }
    for down in range(max(-most, -row), min(most + 1, board.height - row)):
        span = isqrt(most * most - down * down)
        for across in range(max(-span, -column), min(span + 1, board.width - column)):
            entered, cornered, _ = _masks_in_box(stride, across, down)
            box = (row + down if down < 0 else row) * stride + (
                column + across if across < 0 else column
            )
            if blocked >> box & entered or (
                cornered and pinched[across < 0, down < 0] >> box & cornered
            ):
                continue
            left = most - (slow >> box & entered).bit_count()
            if entered and left > 0 and across * across + down * down <= left * left:
                found |= 1 << (row + down) * stride + column + across
    return found


def disc(board: Board, centre: Square, most: float) -> int:
    """The squares within `most` inches between centres, the centre included."""
    column, row = centre
    found, rows, squared = 0, floor(most), floor(most * most)
    for down in range(max(-rows, -row), min(rows + 1, board.height - row)):
        span = isqrt(squared - down * down)
        left, right = max(column - span, 0), min(column + span + 1, board.width)
        found |= (1 << right - left) - 1 << (row + down) * board.stride + left
    return found


def obstacle(
    board: Board, units: Container[Offset], a: Square, b: Square, terrain: str = WALL
) -> Square | None:
    """The first unit or square of `terrain` that stops the line. By default, what blocks sight."""
    column, row = a
    rows = board.rows
    for x, y, corner in line_steps(b[0] - column, b[1] - row):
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
