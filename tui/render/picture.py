"""A picture as a grid of character cells, with the places that can be clicked."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from tui.terminal.patch import Cell as Cell


class ClickTarget(NamedTuple):
    x: int
    y: int
    width: int
    meaning: object


class _Pasted(NamedTuple):
    """The places of a picture that was pasted in. They are looked into only at a click."""

    x: int
    y: int
    spots: "list[ClickTarget | _Pasted]"


@lru_cache(maxsize=16)
def _blank(style: str) -> Cell:
    """The same tuple each time, which makes rows quick to compare."""
    return " ", style


@lru_cache(maxsize=512)
def _over(under: str, style: object) -> str:
    return f"{under} {style}"


def cells_of(line: Text, base: str) -> list[Cell]:
    plain = line.plain
    styles, reached = [base] * len(plain), 0
    for start, end, style in line.spans:
        if reached <= start <= end <= len(plain):
            styles[start:end] = [_over(base, style)] * (end - start)
        else:
            styles[start:end] = [_over(under, style) for under in styles[start:end]]
        reached = max(reached, end)
    if plain.isprintable() and (plain.isascii() or all(cell_len(s) == 1 for s in set(plain))):
        return list(zip(plain, styles, strict=True))
    cells: list[Cell] = []
    for sign, style in zip(plain, styles, strict=True):
        if not sign.isprintable() and sign != "\u200c":
            continue
        if width := cell_len(sign):
            cells += [(sign, style)] + [("", style)] * (width - 1)
        elif cells and cells[-1][0] and sign != "\ufe0f":  # that one would widen its character
            cells[-1] = (cells[-1][0] + sign, cells[-1][1])
    return cells


def _meanings(spots: list[ClickTarget | _Pasted], x: int, y: int) -> Iterator[object]:
    """Of all that is at a cell, the front one first."""
    for spot in reversed(spots):
        if isinstance(spot, _Pasted):
            yield from _meanings(spot.spots, x - spot.x, y - spot.y)
        elif spot.y == y and spot.x <= x < spot.x + spot.width:
            yield spot.meaning


class Picture:
    def __init__(self, width: int, height: int, base: str) -> None:
        self.width, self.height, self.base = width, height, base
        blank = [_blank(base)] * width
        self.rows: list[list[Cell]] = [blank.copy() for _ in range(height)]
        self.spots: list[ClickTarget | _Pasted] = []

    @classmethod
    def of(cls, lines: Sequence[Text], width: int, base: str) -> "Picture":
        picture = cls(width, len(lines), base)
        picture.write_lines(0, 0, lines)
        return picture

    def put(self, x: int, y: int, cells: list[Cell]) -> None:
        if not (0 <= y < self.height and 0 <= x < self.width and cells):
            return
        row, end = self.rows[y], min(x + len(cells), self.width)
        # Half of a wide character cannot be drawn, so the half that is left over is blanked.
        if not row[x][0]:
            row[x - 1] = (" ", row[x - 1][1])
        if end < self.width and not row[end][0]:
            row[end] = (" ", row[end][1])
        row[x:end] = cells[: end - x]
        if end - x < len(cells) and not cells[end - x][0]:
            row[end - 1] = (" ", row[end - 1][1])

    def write(self, x: int, y: int, line: Text, meaning: object = None, base: str = "") -> int:
        """Returns the column after it."""
        cells = cells_of(line, base or self.base)
        self.put(x, y, cells)
        if meaning is not None:
            self.spots.append(ClickTarget(x, y, len(cells), meaning))
        return x + len(cells)

    def write_lines(self, x: int, y: int, lines: Iterable[Text]) -> None:
        for row, line in enumerate(lines, y):
            self.write(x, row, line)

    def paste(self, x: int, y: int, other: "Picture") -> None:
        end = x + other.width
        inside = 0 <= x < end <= self.width and 0 <= y <= self.height - other.height
        for number, cells in enumerate(other.rows, y):
            if inside and (row := self.rows[number])[x][0] and (end == self.width or row[end][0]):
                row[x:end] = cells  # nothing is cut, so it needs none of the care of `put`
            else:
                self.put(x, number, cells)
        if other.spots:
            self.spots.append(_Pasted(x, y, other.spots))

    def meaning_at(self, x: int, y: int) -> object:
        return next(_meanings(self.spots, x, y), None)

    def text(self) -> str:
        return "\n".join("".join(sign for sign, _ in row) for row in self.rows)
