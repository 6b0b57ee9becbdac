"""The board: its terrain, and distances across it."""

from collections.abc import Iterator
from math import sqrt

from engine import limits
from engine.board.squares import Square
from engine.errors import Invalid

OPEN, ROUGH, WOODS, WATER, WALL = ".~*=#"
TERRAIN = {OPEN: "open", ROUGH: "rough", WOODS: "woods", WATER: "water", WALL: "wall"}
DIFFICULT = ROUGH + WOODS
IMPASSABLE = WATER + WALL


class Board:
    """A grid of terrain that never changes. A mask is a set of its squares: a bit for each."""

    __slots__ = ("_ring", "all", "difficult", "height", "impassable", "rows", "stride", "width")

    def __init__(self, text: str) -> None:
        self.rows = _rows(text)
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self.stride = self.width + 1  # a spare bit stops a shifted row spilling into the next
        self.all = self._mask("".join(TERRAIN))
        self.difficult = self._mask(DIFFICULT)
        self.impassable = self._mask(IMPASSABLE)
        self._ring = 0b111 | 0b101 << self.stride | 0b111 << 2 * self.stride

    def _mask(self, kinds: str) -> int:
        bits = "".join("1" if mark in kinds else "0" for mark in " ".join(self.rows))
        return int(bits[::-1], 2)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.rows == other.rows

    def __hash__(self) -> int:
        return hash(self.rows)

    def __str__(self) -> str:
        return "\n".join(self.rows) + "\n"

    def __repr__(self) -> str:
        return f"<Board {self.width}x{self.height}>"

    def __contains__(self, at: Square) -> bool:
        return 0 <= at[0] < self.width and 0 <= at[1] < self.height

    def __getitem__(self, at: Square) -> str:
        return self.rows[at[1]][at[0]]

    def passable(self, at: Square) -> bool:
        column, row = at
        inside = 0 <= column < self.width and 0 <= row < self.height
        return inside and self.rows[row][column] not in IMPASSABLE

    def bit(self, at: Square) -> int:
        return 1 << at[1] * self.stride + at[0]

    def around(self, at: Square) -> int:
        """The eight squares round one. At an edge it has stray bits, which stand for no square."""
        return self._ring << at[1] * self.stride + at[0] >> self.stride + 1

    def squares(self, mask: int | None = None) -> Iterator[Square]:
        """The squares of a mask, or of the whole board, in reading order."""
        bits = bin(self.all if mask is None else mask)[:1:-1]
        index = bits.find("1")
        while index >= 0:
            yield Square(index % self.stride, index // self.stride)
            index = bits.find("1", index + 1)

    def nth(self, mask: int, number: int) -> Square:
        """One square of a mask, counted from 0 in reading order."""
        low, high = 0, mask.bit_length()
        above = mask.bit_count() - number
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if (mask >> middle).bit_count() >= above else (low, middle)
        return Square(low % self.stride, low // self.stride)

    def adjacent(self, a: Square, b: Square) -> bool:
        across, down = a[0] - b[0], a[1] - b[1]
        if not (-2 < across < 2 and -2 < down < 2):
            return False
        if across and down:
            return self.rows[a[1]][b[0]] != WALL or self.rows[b[1]][a[0]] != WALL
        return a != b

    def distance(self, a: Square, b: Square) -> float:
        """In inches, from base to base."""
        across, down = a[0] - b[0], a[1] - b[1]
        apart = sqrt(across * across + down * down)  # unlike hypot, equal for equal distances
        if apart < 1.5 and (a == b or self.adjacent(a, b)):
            return 0.0
        return apart - 1


def _rows(text: str) -> tuple[str, ...]:
    """Indentation, blank lines and spaces between squares mean nothing."""
    rows = tuple(row for line in text.splitlines() if (row := "".join(line.split())))
    if not rows:
        raise Invalid("the map has no squares", "map")
    if len(rows) > limits.MOST_ROWS or len(rows[0]) > limits.MOST_COLUMNS:
        most = f"{limits.MOST_COLUMNS}x{limits.MOST_ROWS}"
        raise Invalid(f"the map is {len(rows[0])}x{len(rows)}; the limit is {most}", "map")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Invalid(f"row {number} has {len(row)} squares, row 1 has {len(rows[0])}", "map")
        for mark in row:
            if mark not in TERRAIN:
                raise Invalid(f"row {number} holds {mark!r}; terrain is . ~ * = or #", "map")
    return rows
