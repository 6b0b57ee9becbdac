"""Squares and their names."""

import re
from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from engine.errors import NotUnderstood

_NAME = re.compile(r"([a-z]{1,2})([0-9]{1,3})")


class Square(NamedTuple):
    """A column and a row, counted from 0 at the top left, which is `a1` to players."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"


def column_name(column: int) -> str:
    first, last = divmod(column, 26)
    return (chr(96 + first) if first else "") + chr(97 + last)


def is_square(text: str) -> bool:
    return _NAME.fullmatch(text.strip().lower()) is not None


def square(text: str) -> Square:
    found = _NAME.fullmatch(text.strip().lower())
    if not found:
        raise NotUnderstood(f'"{text}" is not a square; squares look like c7')
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - 96
    return Square(column - 1, int(found[2]) - 1)


def between_centres(a: Square, b: Square) -> float:
    return hypot(a[0] - b[0], a[1] - b[1])


def neighbours(centre: Square) -> list[Square]:
    """The eight squares round one, in reading order. Some may be off the board."""
    column, row = centre
    return [Square(column + x, row + y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]


class Zone(NamedTuple):
    """A rectangle, corners included: `a1-d16`."""

    first: Square
    last: Square

    def __str__(self) -> str:
        return f"{self.first}-{self.last}"

    def squares(self) -> Iterator[Square]:
        for row in range(self.first.row, self.last.row + 1):
            for column in range(self.first.column, self.last.column + 1):
                yield Square(column, row)

    @property
    def middle(self) -> Square:
        return Square(*((a + b) // 2 for a, b in zip(self.first, self.last, strict=True)))

    def nearest(self, to: Square) -> Square:
        return Square(
            min(max(to.column, self.first.column), self.last.column),
            min(max(to.row, self.first.row), self.last.row),
        )

    def holds(self, at: Square) -> bool:
        return self.nearest(at) == at


def zone(text: str) -> Zone:
    corners = re.split(r"[-:–]", text)
    if len(corners) != 2:
        raise NotUnderstood(f'"{text}" is not a zone; zones look like a1-d16')
    columns, rows = zip(*map(square, corners), strict=True)
    return Zone(Square(min(columns), min(rows)), Square(max(columns), max(rows)))
