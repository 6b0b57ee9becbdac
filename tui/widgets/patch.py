"""The fewest bytes that turn one picture on a terminal into the next."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from rich.color import ColorSystem
from rich.style import Style

from tui.widgets.cells import Cell, Picture

_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}
_SHOW_ON_A_SPACE = frozenset("47")
_OFF = {"1": "22", "2": "22", "3": "23", "4": "24", "7": "27"}
_SHORT_STEPS = {-1: "\x1bM", 0: "", 1: "\x1bD"}
"""Up or down a row, in the same column."""
WORTH_A_JUMP = 4
"""Unchanged cells are written again, rather than jumped over, when there are fewer than this."""


class Pen(NamedTuple):
    """As SGR codes."""

    colour: str = "39"
    ground: str = "49"
    attributes: frozenset[str] = frozenset()


@lru_cache(maxsize=4096)
def _pen(words: str, system: ColorSystem) -> Pen:
    style = Style.parse(words)
    colour, ground = (
        ";".join(shade.downgrade(system).get_ansi_codes(front)) if shade else default
        for shade, front, default in ((style.color, True, "39"), (style.bgcolor, False, "49"))
    )
    return Pen(
        colour, ground, frozenset(c for name, c in _ATTRIBUTES.items() if getattr(style, name))
    )


@lru_cache(maxsize=4096)
def _switch(old: Pen, new: Pen) -> str:
    off = {_OFF[code] for code in old.attributes - new.attributes}
    on = [code for code in new.attributes if code not in old.attributes or _OFF[code] in off]
    colours = [wanted for had, wanted in zip(old[:2], new[:2], strict=True) if had != wanted]
    return f"\x1b[{';'.join((*sorted(off), *sorted(on), *colours))}m"


def _alike(sign: str, one: Pen, other: Pen) -> bool:
    if sign != " " or one == other:
        return one == other
    return one.ground == other.ground and not (one.attributes | other.attributes) & _SHOW_ON_A_SPACE


def _changed(old: list[Cell], new: list[Cell], system: ColorSystem) -> Iterator[int]:
    for x in compress(count(), map(ne, old, new)):
        (was, old_style), (now, style) = old[x], new[x]
        if now and (was != now or not _alike(now, _pen(old_style, system), _pen(style, system))):
            yield x


class _Run(NamedTuple):
    """Changed cells in a row that one pen can draw."""

    y: int
    x: int
    end: int
    signs: str


def _runs(old: Picture, new: Picture, system: ColorSystem) -> dict[Pen, list[_Run]]:
    found: dict[Pen, list[_Run]] = {}
    for y, (before, row) in enumerate(zip(old.rows, new.rows, strict=True)):
        if before != row:
            for pen, run in _runs_in_row(y, before, row, system, found):
                found.setdefault(pen, []).append(run)
    return found


def _spans(before: list[Cell], row: list[Cell], system: ColorSystem) -> list[list[int]]:
    """The first and the last column of each stretch of changed cells in one style."""
    spans: list[list[int]] = []
    for x in _changed(before, row, system):
        if spans and spans[-1][1] == x - 1 and row[x][1] == row[x - 1][1]:
            spans[-1][1] = x
        else:
            spans.append([x, x])
    return spans


def _runs_in_row(
    y: int, before: list[Cell], row: list[Cell], system: ColorSystem, used: Collection[Pen]
) -> list[tuple[Pen, _Run]]:
    """Blanks join the letters next to them, or else take a pen that is in use anyway."""
    runs: list[tuple[Pen, _Run]] = []
    for x, last_x in _spans(before, row, system):
        end = last_x + 1 + (last_x + 1 < len(row) and not row[last_x + 1][0])
        signs, wanted = "".join([sign for sign, _ in row[x:end]]), _pen(row[x][1], system)
        blank = not signs.strip(" ")
        if runs and x - runs[-1][1].end < WORTH_A_JUMP:
            pen, last = runs[-1]
            if not (blank or last.signs.strip(" ")) and _alike(" ", pen, wanted):
                pen = wanted
            gap = row[last.end : x]
            joins = _alike(" " if blank else signs, pen, wanted)
            if joins and all(_alike(sign, pen, _pen(style, system)) for sign, style in gap):
                between = "".join([sign for sign, _ in gap])
                runs[-1] = pen, _Run(y, last.x, end, last.signs + between + signs)
                continue
        if blank:
            wanted = next((pen for pen in used if _alike(" ", pen, wanted)), wanted)
        runs.append((wanted, _Run(y, x, end, signs)))
    return runs


@lru_cache(maxsize=4096)
def _move(y: int, x: int, to_y: int, to_x: int) -> str:
    """`x` is negative where it is not known: terminals differ after their last column."""
    down, across = to_y - y, to_x - x
    ways = [f"\x1b[{to_y + 1};{to_x + 1}H" if to_x else f"\x1b[{to_y + 1}H"]
    if x >= 0:
        rows = _SHORT_STEPS.get(down, f"\x1b[{abs(down)}{'AB'[down > 0]}")
        back = "\b" * -across if across > -4 else f"\x1b[{-across}D"
        ways.append(rows + (back if across <= 0 else f"\x1b[{across if across > 1 else ''}C"))
        ways.append(rows + (f"\x1b[{to_x + 1}G" if to_x else "\r"))
    return min(ways, key=len)


def _written(run: _Run, pen: Pen, erases: bool) -> tuple[str, int]:
    """With the column that it leaves the cursor in."""
    letters = run.signs.rstrip(" ")
    blanks = len(run.signs) - len(letters)
    if erases and blanks > WORTH_A_JUMP + 1 and not pen.attributes & _SHOW_ON_A_SPACE:
        return f"{letters}\x1b[{blanks}X", run.end - blanks
    return run.signs, run.end


def patch(old: Picture, new: Picture, system: ColorSystem, *, erases: bool = False) -> str:
    """For pictures of one size, drawn from the terminal's top left corner.

    It goes pen by pen rather than row by row, since a jump is shorter than a change of colour.
    `erases` is for a terminal that erases to the pen's background.
    """
    out: list[str] = []
    pen, y, x = Pen(), 0, -1
    by_pen = _runs(old, new, system)
    for wanted in sorted(by_pen, key=lambda p: (p.ground, p.colour, sorted(p.attributes))):
        out.append(_switch(pen, wanted) if pen != wanted else "")
        pen = wanted
        for run in by_pen[pen]:
            signs, end = _written(run, pen, erases)
            out += [_move(y, x, run.y, run.x), signs]
            y, x = run.y, end if end < new.width else -1
    return "".join(out) + "\x1b[m" if out else ""
