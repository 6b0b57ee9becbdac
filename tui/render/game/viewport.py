"""The two sizes at which the board is drawn, and the part of it that is on the screen."""

from typing import NamedTuple

from engine.board.squares import Square
from engine.board.terrain import Board
from tui.control.game.selection import Selection

RULER = 3
"""Columns for a row's number and the gap after it."""


class Scale(NamedTuple):
    """The cells of one square."""

    width: int
    height: int

    def size_of(self, board: Board) -> tuple[int, int]:
        """The cells of a whole board, with its rulers."""
        return RULER + self.width * board.width, 1 + self.height * board.height


COMPACT, CLOSE_UP = Scale(2, 1), Scale(5, 2)


class Viewport:
    """The squares that fit on the screen."""

    def __init__(self) -> None:
        self.scale = COMPACT
        self.left = self.top = self.columns = self.rows = 0

    def follow(self, selection: Selection, scale: Scale, width: int, height: int) -> None:
        board, was = selection.view.board, (self.columns, self.rows)
        self.columns = max(min(board.width, (width - RULER) // scale.width), 1)
        self.rows = max(min(board.height, (height - 1) // scale.height), 1)
        if scale != self.scale:
            self.scale, selection.scroll_to = scale, []
            self._centre_on([unit.square for unit in selection.fight] or [selection.cursor])
        resized = was != (self.columns, self.rows)
        for at in selection.scroll_to + [selection.cursor] * resized:
            self.left = _scrolled(self.left, self.columns, at.column)
            self.top = _scrolled(self.top, self.rows, at.row)
        selection.scroll_to = []
        self.left = max(min(self.left, board.width - self.columns), 0)
        self.top = max(min(self.top, board.height - self.rows), 0)

    def _centre_on(self, squares: list[Square]) -> None:
        columns, rows = zip(*squares, strict=True)
        self.left = (min(columns) + max(columns) + 1 - self.columns) // 2
        self.top = (min(rows) + max(rows) + 1 - self.rows) // 2

    def nearest(self, at: Square) -> Square:
        return Square(
            min(max(at.column, self.left), self.left + self.columns - 1),
            min(max(at.row, self.top), self.top + self.rows - 1),
        )

    def cell_of(self, at: Square) -> tuple[int, int]:
        """Where a square's first cell is in the board's picture."""
        across, down = self.scale
        return RULER + across * (at.column - self.left), 1 + down * (at.row - self.top)

    def square_at(self, x: int, y: int) -> Square | None:
        across, down = self.scale
        at = Square(self.left + (x - RULER) // across, self.top + (y - 1) // down)
        return at if self.nearest(at) == at else None


def _scrolled(first: int, span: int, wanted: int) -> int:
    """A scroll redraws every square, so it goes in strides."""
    stride = span // 4
    if wanted <= first:
        return wanted - stride
    return wanted - span + 1 + stride if wanted >= first + span - 1 else first
