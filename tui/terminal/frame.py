"""The cells that a terminal shows, and those that it should show next."""

import re
from functools import lru_cache

from rich.cells import cell_len, split_graphemes
from rich.color import Color
from rich.style import Style
from textual.strip import Strip

from tui.terminal.patch import Cell, Patch, Row, paint, patch
from tui.terminal.pen import ATTRIBUTES, RESET, Pen

_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f]")


class Frame:
    """Rows are replaced and never changed, so they may be shared with whoever drew them."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self._next: list[Row] = [[(" ", "")] * width] * height
        self._shown: list[Row] | None = None
        self._pen = Pen()
        self._prepared: tuple[list[Row], Patch] | None = None

    def put(self, x: int, y: int, cells: Row) -> None:
        """Whatever falls outside the frame is left out."""
        if not (0 <= y < len(self._next) and 0 <= x < self.width and cells):
            return
        if x == 0 and len(cells) == self.width:
            self._next[y] = cells
            return
        old, end = self._next[y], x + len(cells)
        row = old[:x] + cells + old[end:]
        # Half of a wide character cannot be drawn, so the half that is left over is blanked.
        if not old[x][0]:
            row[x - 1] = (" ", row[x - 1][1])
        if end < self.width and not row[end][0]:
            row[end] = (" ", row[end][1])
        if end > self.width and not row[self.width][0]:
            row[self.width - 1] = (" ", row[self.width][1])
        self._next[y] = row[: self.width]

    def prepare(self, rows: list[Row], *, erases: bool) -> None:
        """Work out now what to write, in case the next frame turns out to be these rows."""
        shown = self._shown
        if shown and len(rows) == len(shown) and len(rows[0]) == self.width:
            self._prepared = rows, patch(shown, rows, self._pen, erases=erases)

    def take_changes(self, *, erases: bool) -> str:
        """What to write to bring the terminal up to date. The first time, that is everything.

        A terminal of xterm's family keeps its pen for the next frame, so a driver must reset it.
        """
        shown, self._shown = self._shown, self._next.copy()
        prepared, self._prepared = self._prepared, None
        if shown is None:
            text, self._pen = paint(self._next, erases=erases)
        elif prepared and prepared[0] == self._next:
            text, self._pen = prepared[1]
        else:
            text, self._pen = patch(shown, self._next, self._pen, erases=erases)
        if not erases and self._pen != Pen():
            text, self._pen = text + RESET, Pen()
        return text


def cells_of_strip(strip: Strip) -> Row:
    row: Row = []
    for text, style, control in strip:
        if not control:
            row += _cells(text, _style_words(style) if style else "")
    return row


@lru_cache(maxsize=1024)
def _cells(text: str, style: str) -> tuple[Cell, ...]:
    text = _CONTROL_CHARACTERS.sub("", text)
    if text.isascii() or all(cell_len(character) == 1 for character in set(text)):
        return tuple([_shared(character, style) for character in text])
    cells: Row = []
    for start, end, width in split_graphemes(text)[0]:
        if width:
            cells += [_shared(text[start:end], style)] + [_shared("", style)] * (width - 1)
    return tuple(cells)


@lru_cache(maxsize=2048)
def _shared(character: str, style: str) -> Cell:
    """One tuple for equal cells, so that a frame costs a pointer a cell."""
    return character, style


@lru_cache(maxsize=1024)
def _style_words(style: Style) -> str:
    """Not `str(style)`, which names a reduced colour as it was before, and includes links."""
    words = [name for name in ATTRIBUTES if getattr(style, name)]
    return " ".join([*words, _colour_name(style.color), "on", _colour_name(style.bgcolor)])


def _colour_name(colour: Color | None) -> str:
    if colour is None or colour.is_default:
        return "default"
    return colour.get_truecolor().hex if colour.number is None else f"color({colour.number})"
