"""The board as cells, at either scale, with rulers and markers for units out of sight."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.board.squares import Square, column_name
from tui.control.game.selection import Selection
from tui.render.bars import seat_ink
from tui.render.game import marks, threat_map
from tui.render.game.ground import Ground, Grounds, cursor_grounds, fixed_grounds, sign_on, terrain
from tui.render.game.unit_cells import Stamp, cursor_stamps, target_stamps, unit_stamps
from tui.render.game.viewport import COMPACT, RULER, Scale, Viewport
from tui.render.picture import Cell, ClickTarget, Picture
from tui.theme import Look

CellRows = list[list[Cell]]


class _FixedLayer(NamedTuple):
    """What stays as it is while the cursor moves."""

    rows: CellRows
    """The ground of the whole board, with a margin of one cell on either side for marks."""
    grounds: Grounds
    units: list[Stamp]


def draw_board(look: Look, selection: Selection, viewport: Viewport) -> Picture:
    scale, board = viewport.scale, selection.view.board
    fixed = selection.cached(
        ("board", look, scale, _overlays(selection)), lambda: _fixed_layer(look, selection, scale)
    )
    rows = [row.copy() for row in fixed.rows]
    _lay(rows, scale, cursor_grounds(look, selection, fixed.grounds, scale))
    _stamp(rows, scale, fixed.units)
    _stamp(
        rows, scale, target_stamps(look, selection, scale, marks.pointed(selection), fixed.units)
    )
    _stamp(rows, scale, cursor_stamps(look, selection, scale))
    picture = _in_view(look, rows, viewport)
    if (viewport.columns, viewport.rows) != (board.width, board.height):
        _draw_edge_markers(look, selection, viewport, picture)
    return picture


def _overlays(selection: Selection) -> tuple[object, ...]:
    """All that the fixed layer depends on, besides the view."""
    threat = selection.threat and (
        threat_map.threatened_unit(selection).id,
        *(each.enemy.id for each in threat_map.pointed_at(selection)),
    )
    radius = selection.radius and (selection.radius, selection.subject.id)
    aim = selection.aim and selection.aim.command
    return aim, threat, radius, selection.goals, bool(selection.moment)


def _fixed_layer(look: Look, selection: Selection, scale: Scale) -> _FixedLayer:
    margin, rows = (" ", look.style("text on background")), CellRows()
    for marks_in_row in selection.view.board.rows:
        squares = [_cells(terrain(look, mark), scale) for mark in marks_in_row]
        for down in range(scale.height):
            rows.append([margin, *(cell for square in squares for cell in square[down]), margin])
    grounds = fixed_grounds(look, selection)
    _lay(rows, scale, grounds)
    return _FixedLayer(rows, grounds, unit_stamps(look, selection, scale))


@lru_cache(maxsize=1024)
def _cells(ground: Ground, scale: Scale) -> CellRows:
    first, second, filler, figure = ground
    if scale == COMPACT:
        return [[first, second]]
    under = [filler, *((sign, second[1]) for sign in figure), *[filler] * scale.width]
    return [[filler, first, second, filler, filler], under[: scale.width]]


def _lay(rows: CellRows, scale: Scale, grounds: Grounds) -> None:
    for at, ground in grounds.items():
        x = 1 + scale.width * at.column
        for y, cells in enumerate(_cells(ground, scale), scale.height * at.row):
            rows[y][x : x + scale.width] = cells


def _stamp(rows: CellRows, scale: Scale, stamps: Iterable[Stamp]) -> None:
    for at, across, down, signs, style, keeps_ground in stamps:
        row = rows[scale.height * at.row + down]
        for x, sign in enumerate(signs, 1 + scale.width * at.column + across):
            row[x] = sign_on(row[x], sign, style) if keeps_ground else (sign, style)


def _in_view(look: Look, rows: CellRows, viewport: Viewport) -> Picture:
    """The viewport's part of the board, between its rulers."""
    (across, down), colour = viewport.scale, look.style("muted on background")
    start, width = 1 + across * viewport.left, across * viewport.columns
    picture = Picture(RULER + width, 1 + down * viewport.rows, look.style("text on background"))
    picture.rows[0][RULER:] = _column_ruler(viewport.left, viewport.columns, viewport.scale, colour)
    numbers = _row_ruler(viewport.top, viewport.rows, down, colour)
    shown = rows[down * viewport.top :]
    for line, number, row in zip(picture.rows[1:], numbers, shown, strict=False):
        line[:2], line[RULER:] = number, row[start : start + width]
        if not viewport.left:
            line[2] = row[0]
    return picture


@lru_cache(maxsize=16)
def _row_ruler(first: int, count: int, down: int, style: str) -> CellRows:
    names = ("" if y % down else str(first + y // down + 1)[-2:] for y in range(down * count))
    return [[(sign, style) for sign in name.rjust(2)] for name in names]


@lru_cache(maxsize=16)
def _column_ruler(first: int, count: int, scale: Scale, style: str) -> list[Cell]:
    """In the compact view, names of two letters would run together, so every other is left out."""
    columns = range(first, first + count)
    if scale == COMPACT:
        names = [("" if n > 25 and n % 2 else column_name(n)).ljust(2) for n in columns]
    else:
        names = [f" {column_name(n)}".ljust(scale.width) for n in columns]
    return [(sign, style) for sign in "".join(names)]


def _draw_edge_markers(
    look: Look, selection: Selection, viewport: Viewport, picture: Picture
) -> None:
    places = selection.view.places
    for unit in selection.view.units:
        if unit.at is None or (edge := viewport.nearest(unit.at)) == unit.at:
            continue
        across, down = unit.at.column - edge.column, unit.at.row - edge.row
        arrow = ("<>"[across > 0]) if abs(across) >= abs(down) else "^v"[down > 0]
        x, y = viewport.cell_of(edge)
        beside = (Square(edge.column + step, edge.row) for step in (-1, 1))
        if arrow in "<^":  # the rulers have room
            x, y = (0, y) if arrow == "<" else (x, 0)
        elif edge in places or edge == selection.cursor:
            continue
        elif viewport.scale != COMPACT:
            x, y = (x + 3, y) if arrow == ">" else (x + 1, y + 1)
        elif any(at in places and viewport.nearest(at) == at for at in beside):
            continue  # its digit would run into a label
        signs = f"{unit.seat}>" if arrow == ">" else f"{arrow}{unit.seat}"  # "2v" is a label
        style = look.style(f"bold {seat_ink(unit.seat)} on panel")
        picture.put(x, y, [(sign, style) for sign in signs])
        picture.spots.append(ClickTarget(x, y, 2, unit.at))
