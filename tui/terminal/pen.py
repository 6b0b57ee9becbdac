"""A terminal's pen: its colours and attributes, and the shortest ways to change and move it."""

from functools import lru_cache
from typing import NamedTuple

from rich.style import Style

ATTRIBUTES = {
    "bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9",
}  # fmt: skip
RESET = "\x1b[m"
_OFF = {"1": "22", "2": "22", "3": "23", "4": "24", "7": "27", "9": "29"}
_SHORT_STEPS = {-1: "\x1bM", 0: "", 1: "\x1bD"}
"""Up or down a row, in the same column."""
_SHORTER_STEPS = _SHORT_STEPS | {rows: "\v" * rows for rows in (1, 2, 3)}
"""For a terminal of xterm's family, where a vertical tab goes down a row."""


class Pen(NamedTuple):
    """A style as the terminal's SGR codes."""

    foreground: str = "39"
    background: str = "49"
    attributes: str = ""
    """A digit for each."""
    blank: str = "49"
    """The background, if that is all that a space shows; else empty."""


def _pen(foreground: str, background: str, attributes: str) -> Pen:
    marked = any(code in attributes for code in "479")
    return Pen(foreground, background, attributes, "" if marked else background)


@lru_cache(maxsize=1024)
def pen_of(words: str) -> Pen:
    """For a Rich style."""
    style = Style.parse(words)
    return _pen(
        ";".join(style.color.get_ansi_codes()) if style.color else "39",
        ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else "49",
        "".join([code for name, code in ATTRIBUTES.items() if getattr(style, name)]),
    )


@lru_cache(maxsize=1024)
def switch(old: Pen, new: Pen) -> str:
    if old == new:
        return ""
    off = {_OFF[code] for code in old.attributes if code not in new.attributes}
    on = [code for code in new.attributes if code not in old.attributes or _OFF[code] in off]
    colours = [wanted for had, wanted in zip(old[:2], new[:2], strict=True) if had != wanted]
    return f"\x1b[{';'.join((*sorted(off), *on, *colours))}m"


def _in_reverse(pen: Pen, backgrounds: list[str]) -> Pen:
    """One that draws the same on a commoner background, or else the pen itself.

    Bold changes the first 16 colours and the default ones, so those are never swapped.
    """
    swapped = "4" + pen.foreground[1:]
    exact = pen.foreground.startswith("38;") and pen.background.startswith("48;")
    commoner = backgrounds.count(swapped) > backgrounds.count(pen.background)
    if exact and commoner and pen.attributes in ("", "1"):
        return _pen("3" + pen.background[1:], swapped, pen.attributes + "7")
    return pen


@lru_cache(maxsize=32)
def in_order(held: Pen, pens: frozenset[Pen]) -> list[tuple[Pen, Pen]]:
    """Each pen and the one to draw it with, in an order that keeps the changes short."""
    backgrounds = [held.background, *(pen.background for pen in pens)]
    left = {pen: _in_reverse(pen, backgrounds) for pen in sorted(pens)}
    found = []

    def cost(wanted: Pen) -> tuple[bool, bool, int]:
        # One whose colour is also on another background goes last, and leads on to that.
        ink, ground, _, _ = pen = left[wanted]
        leads_on = any(p.foreground == ink and p.background != ground for p in left.values())
        return ground != held.background, leads_on and ink != held[0], len(switch(held, pen))

    while left:
        held = left.pop(wanted := min(left, key=cost))
        found.append((wanted, held))
    return found


def move(y: int, x: int, to_y: int, to_x: int, is_xterm: bool) -> str:
    """The shortest cursor movement. `x` is negative where it is not known."""
    direct = f"\x1b[{to_y + 1};{to_x + 1}H" if to_x else f"\x1b[{to_y + 1}H"
    if x < 0:
        return direct
    across, column = _across(to_x - x), f"\x1b[{to_x + 1}G" if to_x else "\r"
    stepped = _down(to_y - y, is_xterm) + (across if len(across) <= len(column) else column)
    return stepped if len(stepped) < len(direct) else direct


@lru_cache(maxsize=256)
def _down(rows: int, is_xterm: bool) -> str:
    steps = _SHORTER_STEPS if is_xterm else _SHORT_STEPS
    return steps.get(rows, f"\x1b[{abs(rows)}{'AB'[rows > 0]}")


@lru_cache(maxsize=512)
def _across(columns: int) -> str:
    if columns > 0:
        return f"\x1b[{columns if columns > 1 else ''}C"
    return "\b" * -columns if columns > -4 else f"\x1b[{-columns}D"
