"""The fewest bytes that turn one grid of cells on a terminal into the next."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress, count
from operator import ne
from typing import NamedTuple

from tui.terminal.pen import RESET, Pen, in_order, move, pen_of, switch

Cell = tuple[str, str]
"""A character and its Rich style. The cell behind a wide character holds ""."""
Row = list[Cell]

_RUNS_COMPARED = 3
"""How many of a pen's next runs are tried for the shortest jump."""
_UNKNOWN: Cell = ("\0", "")
_WORTH_A_JUMP = 5
"""Unchanged cells are written again, rather than jumped over, when they take fewer bytes."""


class Patch(NamedTuple):
    text: str
    pen: Pen
    """What it leaves the terminal with."""


class _Run:
    """Changed cells in a row that can be written with one pen."""

    __slots__ = ("end", "is_blank", "pen", "text", "x", "y")

    def __init__(self, y: int, x: int, end: int, text: str, row: Row) -> None:
        self.y, self.x, self.text, self.pen = y, x, text, pen_of(row[x][1])
        self.end = end + (end < len(row) and not row[end][0])
        self.is_blank = bool(self.pen.blank) and not text.strip(" ")
        """Whether any pen with its background would draw it."""

    def distance(self, before: "_Run") -> int:
        """A rough measure of the jump to it from the end of another."""
        return 8 * abs(before.y - self.y) + min(abs(before.end - self.x), 16)


def _draws(pen: Pen, cell: Cell) -> bool:
    """Whether a cell looks the same in that pen. A space shows little but its background."""
    own = pen_of(cell[1])
    return own == pen or (cell[0] == " " and own.blank == pen.blank != "")


def _stretches(y: int, before: Row, row: Row) -> list[_Run]:
    """The changed cells, joined only where they touch and have one style."""
    found: list[_Run] = []
    start, end, text, held = 0, -1, "", ""
    for x in compress(count(), map(ne, before, row)):
        character, style = row[x]
        if character == before[x][0] and _draws(pen_of(style), before[x]):
            continue
        if x == end and style == held:
            text += character
            end += 1
        elif character:
            if text:
                found.append(_Run(y, start, end, text, row))
            start, end, text, held = x, x + 1, character, style
    return [*found, _Run(y, start, end, text, row)] if text else found


def _joined(last: _Run, run: _Run, row: Row, erases: bool) -> bool:
    """Extend `last` over `run`, if one pen can draw both and that is shorter than a jump."""
    erased = run.is_blank and (erases or run.pen.blank == "49")
    if run.x - last.end >= _WORTH_A_JUMP and not erased:
        return False
    if last.pen != run.pen and not (
        last.pen.blank == run.pen.blank and (last.is_blank or run.is_blank)
    ):
        return False
    pen, between = run.pen if last.is_blank else last.pen, ""
    if gap := row[last.end : run.x]:
        between = "".join([character for character, _ in gap])
        if len(between.encode()) >= _WORTH_A_JUMP and (not erased or between.strip(" ")):
            return False
        for cell in set(gap):
            if not _draws(pen, cell):
                return False
    last.is_blank = last.is_blank and run.is_blank and not between.strip(" ")
    last.end, last.text, last.pen = run.end, last.text + between + run.text, pen
    return True


def _runs(old: Sequence[Row], new: Sequence[Row], erases: bool) -> list[_Run]:
    runs: list[_Run] = []
    for y, (before, row) in enumerate(zip(old, new, strict=True)):
        if before is not row and before != row:
            for run in _stretches(y, before, row):
                if not (runs and runs[-1].y == y and _joined(runs[-1], run, row, erases)):
                    runs.append(run)
    return runs


def _by_pen(runs: list[_Run], held: Pen) -> dict[Pen, list[_Run]]:
    """A blank run goes with the nearest run on its background, so it needs no pen of its own."""
    found: dict[Pen, list[_Run]] = {}
    written = [run for run in runs if not run.is_blank]
    for run in runs:
        pen = run.pen
        if run.is_blank:
            beside = [other for other in written if other.pen.blank == pen.blank]
            if beside:
                pen = min(beside, key=run.distance).pen
            else:
                pen = next((p for p in (held, *found) if p.blank == pen.blank), pen)
        found.setdefault(pen, []).append(run)
    return found


def _written(run: _Run, pen: Pen, row: Row, erases: bool) -> tuple[str, int]:
    """What to write for a run, and the column that it leaves the cursor in."""
    letters = run.text.rstrip(" ")
    blanks = len(run.text) - len(letters)
    if blanks > 3 and (pen.blank == "49" or (erases and pen.blank)):
        if all(cell[0] == " " and _draws(pen, cell) for cell in set(row[run.end :])):
            return f"{letters}\x1b[K", run.end - blanks
        if blanks > 4:
            return f"{letters}\x1b[{blanks}X", run.end - blanks
    return run.text, run.end


def patch(old: Sequence[Row], new: Sequence[Row], held: Pen, *, erases: bool = False) -> Patch:
    """What turns `old` into `new`, for grids of one size in the terminal's top left corner.

    It goes pen by pen rather than row by row, since a jump is shorter than a change of colour.
    `erases` is for a terminal of xterm's family, which erases to the background colour in use.
    """
    out: list[str] = []
    y, x = 0, -1
    runs = _by_pen(_runs(old, new, erases), held)
    for wanted, pen in in_order(held, frozenset(runs)):
        out.append(switch(held, pen))
        held, left = pen, runs[wanted]
        while left:
            jumps = [move(y, x, run.y, run.x, erases) for run in left[:_RUNS_COMPARED]]
            run = left.pop(jumps.index(jump := min(jumps, key=len)))
            text, end = _written(run, pen, new[run.y], erases)
            out += [jump, text]
            # Terminals differ after their last column, and over the width of some characters.
            certain = end < len(new[0]) and len(run.text) == run.end - run.x
            y, x = run.y, end if certain else -1
    return Patch("".join(out), held)


def paint(rows: Sequence[Row], *, erases: bool = False) -> Patch:
    """What draws a whole grid, whatever the terminal showed before."""
    if not rows or not rows[0]:
        return Patch(RESET, Pen())
    style = Counter(chain.from_iterable(rows)).most_common(1)[0][0][1]
    background, start, pen, blank = pen_of(style).blank, RESET, Pen(), _UNKNOWN
    if background == "49" or (erases and background):
        pen, blank = Pen(background=background, blank=background), (" ", style)
        start += switch(Pen(), pen) + "\x1b[H" + "\x1bD".join(["\x1b[K"] * len(rows))
    rest = patch([[blank] * len(rows[0])] * len(rows), rows, pen, erases=erases)
    return rest._replace(text=start + rest.text)
