"""The fewest bytes that turn one grid of cells on a terminal into the next."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress, count
from operator import ne
from typing import NamedTuple

from rich.style import Style

Cell = tuple[str, str]
"""A character and its Rich style. The cell behind a wide character holds ""."""
Row = list[Cell]

ATTRIBUTES = {
    "bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9",
}  # fmt: skip
_SHOW_ON_A_SPACE = frozenset("479")
_OFF = {"1": "22", "2": "22", "3": "23", "4": "24", "7": "27", "9": "29"}
_SHORT_STEPS = {-1: "\x1bM", 0: "", 1: "\x1bD"}
"""Up or down a row, in the same column."""
_SHORTER_STEPS = _SHORT_STEPS | {rows: "\v" * rows for rows in (1, 2, 3)}
"""For a terminal of xterm's family, where a vertical tab goes down a row."""
_RUNS_COMPARED = 6
"""How many of a style's next runs are tried for the shortest jump."""
_RESET = "\x1b[m"
_UNKNOWN: Cell = ("\0", "")
WORTH_A_JUMP = 4
"""Unchanged cells are written again, rather than jumped over, when there are fewer than this."""


class _Codes(NamedTuple):
    """A style as the terminal's SGR codes."""

    foreground: str = "39"
    background: str = "49"
    attributes: frozenset[str] = frozenset()


@lru_cache(maxsize=4096)
def _codes(words: str) -> _Codes:
    style = Style.parse(words)
    return _Codes(
        ";".join(style.color.get_ansi_codes()) if style.color else "39",
        ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else "49",
        frozenset(code for name, code in ATTRIBUTES.items() if getattr(style, name)),
    )


@lru_cache(maxsize=4096)
def _switch(old: _Codes, new: _Codes) -> str:
    if old == new:
        return ""
    off = {_OFF[code] for code in old.attributes - new.attributes}
    on = [code for code in new.attributes if code not in old.attributes or _OFF[code] in off]
    colours = [wanted for had, wanted in zip(old[:2], new[:2], strict=True) if had != wanted]
    return f"\x1b[{';'.join((*sorted(off), *sorted(on), *colours))}m"


def _alike(text: str, one: _Codes, other: _Codes) -> bool:
    """Whether the text looks the same in both styles. A space shows little but its background."""
    if text != " " or one == other:
        return one == other
    marked = (one.attributes | other.attributes) & _SHOW_ON_A_SPACE
    return one.background == other.background and not marked


def _changed(old: Row, new: Row) -> Iterator[int]:
    for x in compress(count(), map(ne, old, new)):
        (was, old_style), (now, style) = old[x], new[x]
        if now and (was != now or not _alike(now, _codes(old_style), _codes(style))):
            yield x


class _Run(NamedTuple):
    """Changed cells in a row that can be written in one style."""

    y: int
    x: int
    end: int
    text: str


def _runs(old: Sequence[Row], new: Sequence[Row]) -> dict[_Codes, list[_Run]]:
    found: dict[_Codes, list[_Run]] = {}
    for y, (before, row) in enumerate(zip(old, new, strict=True)):
        if before is not row and before != row:
            for codes, run in _runs_in_row(y, before, row, found):
                found.setdefault(codes, []).append(run)
    return found


def _spans(before: Row, row: Row) -> list[list[int]]:
    """The first and the last column of each stretch of changed cells in one style."""
    spans: list[list[int]] = []
    for x in _changed(before, row):
        if spans and spans[-1][1] == x - 1 and row[x][1] == row[x - 1][1]:
            spans[-1][1] = x
        else:
            spans.append([x, x])
    return spans


def _runs_in_row(
    y: int, before: Row, row: Row, used: Collection[_Codes]
) -> list[tuple[_Codes, _Run]]:
    """Blanks join the letters next to them, or else take a style that is in use anyway."""
    runs: list[tuple[_Codes, _Run]] = []
    for x, last_x in _spans(before, row):
        end = last_x + 1 + (last_x + 1 < len(row) and not row[last_x + 1][0])
        text, wanted = "".join([character for character, _ in row[x:end]]), _codes(row[x][1])
        blank = not text.strip(" ")
        if runs and x - runs[-1][1].end < WORTH_A_JUMP:
            codes, last = runs[-1]
            if not (blank or last.text.strip(" ")) and _alike(" ", codes, wanted):
                codes = wanted
            gap = row[last.end : x]
            joins = _alike(" " if blank else text, codes, wanted)
            if joins and all(_alike(character, codes, _codes(style)) for character, style in gap):
                between = "".join([character for character, _ in gap])
                runs[-1] = codes, _Run(y, last.x, end, last.text + between + text)
                continue
        if blank:
            wanted = next((codes for codes in used if _alike(" ", codes, wanted)), wanted)
        runs.append((wanted, _Run(y, x, end, text)))
    return runs


@lru_cache(maxsize=4096)
def _move(y: int, x: int, to_y: int, to_x: int, is_xterm: bool) -> str:
    """The shortest cursor movement. `x` is negative where it is not known."""
    down, across = to_y - y, to_x - x
    ways = [f"\x1b[{to_y + 1};{to_x + 1}H" if to_x else f"\x1b[{to_y + 1}H"]
    if x >= 0:
        steps = _SHORTER_STEPS if is_xterm else _SHORT_STEPS
        rows = steps.get(down, f"\x1b[{abs(down)}{'AB'[down > 0]}")
        back = "\b" * -across if across > -4 else f"\x1b[{-across}D"
        ways.append(rows + (back if across <= 0 else f"\x1b[{across if across > 1 else ''}C"))
        ways.append(rows + (f"\x1b[{to_x + 1}G" if to_x else "\r"))
    return min(ways, key=len)


def _written(run: _Run, codes: _Codes, erases: bool) -> tuple[str, int]:
    """What to write for a run, and the column that it leaves the cursor in."""
    letters = run.text.rstrip(" ")
    blanks = len(run.text) - len(letters)
    if erases and blanks > WORTH_A_JUMP + 1 and not codes.attributes & _SHOW_ON_A_SPACE:
        return f"{letters}\x1b[{blanks}X", run.end - blanks
    return run.text, run.end


def patch(old: Sequence[Row], new: Sequence[Row], *, erases: bool = False) -> str:
    """What turns `old` into `new`, for grids of one size in the terminal's top left corner.

    It goes style by style rather than row by row, since a jump is shorter than a change of colour.
    `erases` is for a terminal of xterm's family, which erases to the background colour in use.
    """
    out: list[str] = []
    codes, y, x = _Codes(), 0, -1
    runs = _runs(old, new)
    for wanted in sorted(runs, key=lambda c: (c.background, c.foreground, sorted(c.attributes))):
        out.append(_switch(codes, wanted))
        codes = wanted
        left = runs[codes]
        while left:
            jumps = [_move(y, x, run.y, run.x, erases) for run in left[:_RUNS_COMPARED]]
            run = left.pop(jumps.index(jump := min(jumps, key=len)))
            text, end = _written(run, codes, erases or codes.background == "49")
            out += [jump, text]
            # Terminals differ after their last column, and over the width of some characters.
            certain = end < len(new[0]) and len(run.text) == run.end - run.x
            y, x = run.y, end if certain else -1
    return "".join(out) + _RESET if out else ""


def paint(rows: Sequence[Row], *, erases: bool = False) -> str:
    """What draws a whole grid, whatever the terminal showed before."""
    if not rows or not rows[0]:
        return ""
    commonest = Counter(chain.from_iterable(rows)).most_common(1)[0][0]
    codes, start = _codes(commonest[1]), _RESET
    blank = (" ", commonest[1])
    if (erases or codes.background == "49") and not codes.attributes & _SHOW_ON_A_SPACE:
        erase_rows = _SHORT_STEPS[1].join(["\x1b[K"] * len(rows))
        colour = _switch(_Codes(), _Codes(background=codes.background))
        start += f"{colour}\x1b[H{erase_rows}{_RESET}"
    else:
        blank = _UNKNOWN
    return start + patch([[blank] * len(rows[0])] * len(rows), rows, erases=erases)
