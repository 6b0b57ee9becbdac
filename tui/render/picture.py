"""A picture as a grid of character cells, with the places that can be clicked."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from tui.terminal.patch import Cell as Cell


class ClickTarget(NamedTuple):
    x: int
    y: int
    width: int
    meaning: object


def cells_of(line: Text, base: str) -> list[Cell]:
    plain = line.plain
    styles = [base] * len(plain)
    for start, end, style in line.spans:
        styles[start:end] = [f"{under} {style}" for under in styles[start:end]]
    if plain.isprintable() and all(cell_len(sign) == 1 for sign in set(plain)):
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


class Picture:
    def __init__(self, width: int, height: int, base: str) -> None:
        self.width, self.height, self.base = width, height, base
        self.rows: list[list[Cell]] = [[(" ", base)] * width for _ in range(height)]
        self.spots: list[ClickTarget] = []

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
        for row, cells in enumerate(other.rows, y):
            self.put(x, row, cells)
        self.spots += [ClickTarget(x + s.x, y + s.y, s.width, s.meaning) for s in other.spots]

    def meaning_at(self, x: int, y: int) -> object:
        spots = (s for s in reversed(self.spots) if s.y == y and s.x <= x < s.x + s.width)
        return next((spot.meaning for spot in spots), None)

    def text(self) -> str:
        return "\n".join("".join(sign for sign, _ in row) for row in self.rows)
