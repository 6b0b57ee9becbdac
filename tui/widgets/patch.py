"""The fewest bytes that turn one picture on a terminal into the next."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.color import ColorSystem
from rich.style import Style

from tui.widgets.cells import Cell, Picture

_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7"}
_SHOW_ON_A_SPACE = frozenset("47")
_OFF = {"1": "22", "2": "22", "3": "23", "4": "24", "7": "27"}
_INDEX = "\x1bD"
"""Down one row, in the same column."""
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
    for x, (was, now) in enumerate(zip(old, new, strict=True)):
        if was == now or not now[0]:
            continue
        if was[0] != now[0] or not _alike(now[0], _pen(was[1], system), _pen(now[1], system)):
            yield x


class _Run(NamedTuple):
    """Changed cells in a row that one pen can draw."""

    y: int
    x: int
    end: int
    signs: str


def _runs(old: Picture, new: Picture, system: ColorSystem, erases: bool) -> dict[Pen, list[_Run]]:
    found: dict[Pen, list[_Run]] = {}
    for y, (before, row) in enumerate(zip(old.rows, new.rows, strict=True)):
        if before != row:
            for pen, run in _runs_in_row(y, before, row, system, found, erases):
                found.setdefault(pen, []).append(run)
    return found


def _runs_in_row(
    y: int,
    before: list[Cell],
    row: list[Cell],
    system: ColorSystem,
    used: Collection[Pen],
    erases: bool,
) -> list[tuple[Pen, _Run]]:
    """Blanks join the letters next to them, or else take a pen that is in use anyway."""
    runs: list[tuple[Pen, _Run]] = []
    for x in _changed(before, row, system):
        sign, wanted = row[x][0], _pen(row[x][1], system)
        end = x + 1 + (x + 1 < len(row) and not row[x + 1][0])
        if runs:
            pen, last = runs[-1]
            if last.signs.isspace() and sign != " " and _alike(" ", pen, wanted):
                pen = wanted
            gap = row[last.end : x + 1]
            near = len(gap) <= WORTH_A_JUMP or (erases and all(s == " " for s, _ in gap))
            if near and all(_alike(s, pen, _pen(style, system)) for s, style in gap):
                runs[-1] = pen, _Run(y, last.x, end, last.signs + "".join(s for s, _ in gap))
                continue
        if sign == " ":
            wanted = next((pen for pen in used if _alike(sign, pen, wanted)), wanted)
        runs.append((wanted, _Run(y, x, end, sign)))
    return runs


def _move(y: int, x: int, to: _Run) -> str:
    """`x` is negative where it is not known: terminals differ after their last column."""
    down, across = to.y - y, to.x - x
    ways = [f"\x1b[{to.y + 1};{to.x + 1}H" if to.x else f"\x1b[{to.y + 1}H"]
    if x >= 0:
        rows = _INDEX * down if 0 <= down < 2 else f"\x1b[{abs(down)}{'AB'[down > 0]}"
        back = "\b" * -across if across > -4 else f"\x1b[{-across}D"
        ways.append(rows + (back if across <= 0 else f"\x1b[{across if across > 1 else ''}C"))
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
    by_pen = _runs(old, new, system, erases)
    for wanted in sorted(by_pen, key=lambda p: (p.ground, p.colour, sorted(p.attributes))):
        out.append(_switch(pen, wanted) if pen != wanted else "")
        pen = wanted
        for run in by_pen[pen]:
            signs, end = _written(run, pen, erases)
            out += [_move(y, x, run), signs]
            y, x = run.y, end if end < new.width else -1
    return "".join(out) + "\x1b[m" if out else ""
