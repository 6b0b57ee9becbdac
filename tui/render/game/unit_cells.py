"""The cells of the units and the cursor, in the compact view and in the close-up."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.board.squares import Square
from engine.cards.vocabulary import HELPFUL
from engine.model.records import Unit
from engine.rules.conditions import engaged
from engine.rules.stats import stat
from tui.control.game.selection import Selection
from tui.render.bars import life_colour, seat_ink
from tui.render.game.ground import shown_features, signed_squares
from tui.render.game.viewport import CLOSE_UP, Scale
from tui.theme import Look

BAR_CELLS = 4


class Stamp(NamedTuple):
    """Signs to put on the board, `across` and `down` from a square's first cell."""

    at: Square
    across: int
    down: int
    signs: str
    style: str
    keeps_ground: bool = False


def board_label(unit: Unit) -> str:
    return unit.label if unit.spent else unit.label.upper()


def _label_style(look: Look, selection: Selection, unit: Unit) -> str:
    colour, line = seat_ink(unit.seat), " underline" * engaged(selection.view, unit)
    if selection.moment and unit.id in selection.moment.losses:
        return look.badge("accent") + line
    if unit.spent or unit.hidden:
        return look.style(f"bold {colour} on panel") + line
    return look.badge(colour) + line


def unit_stamps(look: Look, selection: Selection, scale: Scale) -> list[Stamp]:
    draw, signed = _close_up if scale == CLOSE_UP else _compact, signed_squares(selection)
    units = (unit for unit in selection.view.units if unit.at)
    return [stamp for unit in units for stamp in draw(look, selection, unit, signed)]


def _free_sides(at: Square, signed: set[Square]) -> list[int]:
    """In the compact view: the cells beside a label that touch no other."""
    beside = ((-1, at.column - 1), (2, at.column + 1))
    return [across for across, column in beside if (column, at.row) not in signed]


def _compact(look: Look, selection: Selection, unit: Unit, signed: set[Square]) -> Iterator[Stamp]:
    """A mark with no free side is left to the list of the fight."""
    at, most = unit.square, stat(selection.view, unit, "life")
    yield Stamp(at, 0, 0, board_label(unit), _label_style(look, selection, unit))
    gauge = look.signs.gauge[min(max(3 * unit.life - 1, 0) // most, 2)]
    feature = shown_features(selection).get(at)
    wanted = (
        ("@", "accent", unit is selection.view.active),
        (feature.signs[0], feature.colour, True) if feature else ("", "", False),
        ("?", "subterfuge", unit.hidden),
        (gauge, life_colour(unit.life, most), unit.life < most),
        ("!", "bad", any(name not in HELPFUL for name in unit.states)),
    )
    shown = [(sign, colour) for sign, colour, holds in wanted if holds]
    sides = _free_sides(at, signed)
    if unit is not selection.view.active:
        sides.reverse()
    for across, (sign, colour) in zip(sides, shown, strict=False):
        yield Stamp(at, across, 0, sign, look.style(f"bold {colour} on background"))


def _close_up(look: Look, selection: Selection, unit: Unit, _: set[Square]) -> Iterator[Stamp]:
    """The label and the states, over the life and the AP on a bar of the life that is left."""
    at, most = unit.square, stat(selection.view, unit, "life")
    yield Stamp(at, 0, 0, "@" if unit is selection.view.active else " ", _accent(look), True)
    feature = shown_features(selection).get(at)
    sign, colour = (feature.signs[0], feature.colour) if feature else (" ", "text")
    yield Stamp(at, 0, 1, sign, look.style(f"bold {colour}"), True)
    yield Stamp(at, 1, 0, board_label(unit), _label_style(look, selection, unit))
    lost = selection.moment.losses.get(unit.id, 0) if selection.moment else 0
    if lost:
        yield Stamp(at, 3, 0, f"-{lost}"[-2:] if lost < 100 else "++", look.badge("bad"))
    else:
        yield from _states(look, unit)
    life = f"{unit.life:>2}" if unit.life < 100 else "++"
    figures = f"{life}{look.signs.held}{unit.ap if unit.ap < 10 else '+'}"
    filled = BAR_CELLS if unit.life >= most else min(round(BAR_CELLS * unit.life / most) or 1, 3)
    ground = f"{life_colour(unit.life, most)}-ground"
    for place, sign in enumerate(figures):
        style = look.style(f"bold text on {ground if place < filled else 'panel'}")
        if not look.tinted:
            ink = life_colour(unit.life, most) if place < 2 else "recovery"
            style = look.style(f"bold {ink} on floor") + " underline" * (place < filled)
        yield Stamp(at, 1 + place, 1, sign, style)


def _states(look: Look, unit: Unit) -> Iterator[Stamp]:
    """Two letters of a lone state, or else the capital of each."""
    names = ["? "] * unit.hidden + sorted(unit.states, key=HELPFUL.__contains__)
    if len(names) == 1:
        letters = [(letter, names[0]) for letter in names[0][:2]]
    else:
        letters = [(name[0].upper(), name) for name in names[:2]] or [(" ", "")] * 2
    if len(names) > 2:
        letters[1] = ("+", names[1])
    for across, (letter, name) in enumerate(letters, 3):
        colour = "good" if name in HELPFUL else "subterfuge" if name == "? " else "bad"
        yield Stamp(unit.square, across, 0, letter, look.style(f"italic {colour} on panel"))


def _accent(look: Look) -> str:
    return look.style("bold accent")


def target_stamps(
    look: Look, selection: Selection, scale: Scale, targets: set[Square], taken: list[Stamp]
) -> Iterator[Stamp]:
    """An arrow at each unit that can be targeted, on a side that no other mark has."""
    if scale == CLOSE_UP:
        active = selection.view.active and selection.view.active.at
        yield from (Stamp(at, 0, 0, ">", _accent(look), True) for at in targets if at != active)
    elif targets:
        signed, used = signed_squares(selection), {stamp[:2] for stamp in taken}
        for at in targets:
            for across in [side for side in _free_sides(at, signed) if (at, side) not in used][:1]:
                yield Stamp(
                    at, across, 0, "><"[across > 0], look.style("bold accent on background")
                )


def cursor_stamps(look: Look, selection: Selection, scale: Scale) -> Iterator[Stamp]:
    at, close = selection.cursor, scale == CLOSE_UP
    unit = selection.view.unit_at(at)
    if unit is None:
        yield Stamp(at, close, 0, "[]", look.badge("cursor"))
        return
    sides = [0, CLOSE_UP.width] if close else _free_sides(at, signed_squares(selection))
    active = selection.view.active
    if close and active and active.at == (at.column + 1, at.row):
        sides.pop()  # that cell holds the active unit's mark
    for across in sides:
        yield Stamp(at, across, 0, "[]"[across > 0], look.style("bold text on background"))
    if len(sides) < 2 or (close and look.depth != "none"):
        style = look.badge("cursor") if look.depth != "none" else "italic underline"
        yield Stamp(at, close, 0, board_label(unit), style)
