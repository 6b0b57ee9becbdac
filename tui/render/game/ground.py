"""How each square looks under the units: its terrain, and the signs laid over that."""

from functools import lru_cache
from typing import NamedTuple

from rich.text import Text

from engine.board.squares import Square
from engine.board.terrain import OPEN, TERRAIN
from tui.control.game.selection import Selection
from tui.render.game import marks, threat_map
from tui.render.game.features import Feature, features
from tui.render.game.viewport import COMPACT, Scale
from tui.render.lines import TextPart, clip, styled
from tui.render.picture import Cell
from tui.theme import Look

TINT_SIGNS = {"free": "o", "walk": ":", "run": ",", "range": "'"}


class Ground(NamedTuple):
    first: Cell
    second: Cell
    filler: Cell
    """For the rest of a square in the close-up."""
    figure: str = ""
    """Written under the signs in the close-up, in the style of the second."""


Grounds = dict[Square, Ground]


def sign_on(under: Cell, sign: str, colour: str) -> Cell:
    """A sign in a Rich style, on the background that a cell has."""
    background = under[1].partition(" on ")[2].partition(" ")[0] or "default"
    return sign, f"{colour} on {background}"


def _filled(signs: str, style: str, filler: Cell) -> Ground:
    return Ground((signs[0], style), (signs[1], style), filler)


@lru_cache(maxsize=512)
def terrain(look: Look, mark: str, tint: str | None = None) -> Ground:
    if mark == OPEN:
        style = look.style(f"{tint} on {tint}-ground" if tint else "faint on floor")
        return _filled(f"{TINT_SIGNS[tint] if tint else OPEN} ", style, (" ", style))
    name = TERRAIN[mark]
    style = look.style(f"{name} on {tint or name}-ground")
    return _filled(mark + (TINT_SIGNS[tint] if tint else mark), style, (mark, style))


def shown_features(selection: Selection) -> dict[Square, Feature]:
    return selection.cached(("features", selection.goals), lambda: features(selection))


def signed_squares(selection: Selection) -> set[Square]:
    """Those whose two cells say something that no mark or arrow may cover."""

    def find() -> set[Square]:
        units = (unit.at for unit in selection.view.units if unit.at)
        return {*units, *shown_features(selection), *marks.removals(selection)}

    return selection.cached(("signed", selection.goals), find)


def fixed_grounds(look: Look, selection: Selection) -> Grounds:
    """The squares that differ from their terrain, whatever the cursor does."""
    board, tints = selection.view.board, marks.tints(selection)
    found = {at: terrain(look, board[at], tint) for at, tint in tints.items()}

    def at_present(at: Square) -> Ground:
        return found.get(at) or terrain(look, board[at])

    for feature in shown_features(selection).values():
        for at in filter(board.passable, feature.area):
            was = at_present(at)
            dot = sign_on(was.second, look.signs.dot, look.style(f"bold {feature.colour}"))
            found[at] = was._replace(second=dot)
    for at, danger in threat_map.dangers(selection).items() if selection.threat else ():
        found[at] = _threatened(look, at_present(at), danger)
    for at in marks.removals(selection):
        found[at] = _filled("XX", look.style("bold bad on floor"), terrain(look, OPEN).filler)
    for at, feature in shown_features(selection).items():
        found[at] = _filled(feature.signs, look.badge(feature.colour), at_present(at).filler)
    return found


def _threatened(look: Look, was: Ground, danger: threat_map.SquareThreat) -> Ground:
    """The first cell keeps the terrain or the reach."""
    ink = look.style("threat" if danger.this_turn else "muted")
    shade = threat_map.shade_sign(look, danger)
    if danger.this_turn:
        colour = look.style(f"threat on {threat_map.GROUNDS[danger.level]}")
        first = sign_on((" ", colour), was.first[0], was.first[1].partition(" on ")[0])
        was = Ground(first, (shade, colour), (was.filler[0], first[1]))
    return was._replace(second=sign_on(was.second, shade, ink), figure=f"-{danger.damage:.0f}")


def cursor_grounds(look: Look, selection: Selection, fixed: Grounds, scale: Scale) -> Grounds:
    """The area being aimed and the previewed path."""
    board, found = selection.view.board, Grounds()
    signed = signed_squares(selection)
    style = look.style("threat on threat-ground")
    for at in marks.area(selection):
        if at not in signed:
            found[at] = _filled(f"{board[at]}x", style, (" ", style))
    for at, (sign, colour) in marks.path_arrows(selection).items():
        if at not in signed:
            was = found.get(at) or fixed.get(at) or terrain(look, board[at])
            if scale == COMPACT:
                found[at] = _on_path(was, sign, look.style(f"{colour} on background"))
            else:
                found[at] = was._replace(first=sign_on(was.first, sign, look.style(colour)))
    return found


def _on_path(was: Ground, arrow: str, style: str) -> Ground:
    """In the compact view a path is one band, which sends one colour."""
    second = (" ", style) if was.second[0] == " " else was.second
    return was._replace(first=(arrow, style), second=second)


def reach_legend(look: Look, selection: Selection, finish: str, width: int) -> list[Text]:
    """What the signs round the active unit stand for. `finish` is the name of that key."""
    costs = {c.action: c.option.cost for c in selection.choices if not c.reason}
    shown = set(marks.tints(selection).values())
    parts: list[TextPart] = []
    for tint in filter(shown.__contains__, ("free", "walk", "run")):
        words = f" {tint}, {costs[tint]} AP   " if tint in costs else " free move   "
        parts += [(f" {TINT_SIGNS[tint]} ", f"{tint} on {tint}-ground"), (words, "muted")]
    key = (f"[{finish}]", "bold accent"), (" does it and ends", "muted")
    return [clip(look, styled(look, *parts, *key), width)] if parts else []
