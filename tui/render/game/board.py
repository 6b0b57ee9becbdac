"""The board as cells: two columns a square, with rulers, and markers for units out of sight."""

from rich.text import Text

from engine.board.squares import Square, column_name
from engine.board.terrain import OPEN, TERRAIN
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.conditions import engaged
from engine.rules.stats import stat
from tui.control.game.selection import Selection
from tui.render.bars import badly_hurt, seat_ink
from tui.render.game import marks
from tui.render.game.features import features
from tui.render.lines import TextPart, clip, styled
from tui.render.picture import Cell, ClickTarget, Picture
from tui.theme import Look

RULER = 3
"""Columns for a row's number and the gap after it."""
TINT_SIGNS = {"free": "o", "walk": ":", "run": ",", "range": "'"}
CellRows = list[list[Cell]]
"""The whole board. Square n is at cells 2n + 1 and 2n + 2, which leaves a margin for marks."""


class Viewport:
    """The squares that fit on the screen."""

    def __init__(self) -> None:
        self.left = self.top = self.columns = self.rows = 0

    def follow(self, selection: Selection, width: int, height: int) -> None:
        board, was = selection.view.board, (self.columns, self.rows)
        self.columns = max(min(board.width, (width - RULER) // 2), 1)
        self.rows = max(min(board.height, height - 1), 1)
        resized = was != (self.columns, self.rows)
        for at in selection.scroll_to + [selection.cursor] * resized:
            self.left = _scrolled(self.left, self.columns, at.column)
            self.top = _scrolled(self.top, self.rows, at.row)
        selection.scroll_to = []
        self.left = max(min(self.left, board.width - self.columns), 0)
        self.top = max(min(self.top, board.height - self.rows), 0)

    def nearest(self, at: Square) -> Square:
        return Square(
            min(max(at.column, self.left), self.left + self.columns - 1),
            min(max(at.row, self.top), self.top + self.rows - 1),
        )

    def square_at(self, x: int, y: int) -> Square | None:
        at = Square(self.left + (x - RULER) // 2, self.top + y - 1)
        return at if self.nearest(at) == at else None


def _scrolled(first: int, span: int, wanted: int) -> int:
    """A scroll redraws every square, so it goes in strides."""
    stride = span // 4
    if wanted <= first:
        return wanted - stride
    return wanted - span + 1 + stride if wanted >= first + span - 1 else first


def draw_board(look: Look, selection: Selection, viewport: Viewport) -> Picture:
    threat = selection.threat and tuple(each.enemy.id for each in marks.shown_threats(selection))
    radius = selection.radius and (selection.radius, selection.subject.id)
    key = ("board", look, selection.aim and selection.aim.command, threat, radius)
    rows = [row.copy() for row in selection.cached(key, lambda: _fixed_layer(look, selection))]
    _draw_cursor_layer(look, selection, rows)
    picture = Picture(
        RULER + 2 * viewport.columns, viewport.rows + 1, look.style("text on background")
    )
    across, down = selection.cached(
        ("rulers", look, viewport.left, viewport.columns),
        lambda: _rulers(look, selection.view, viewport),
    )
    picture.rows[0][RULER:] = across
    for y in range(viewport.rows):
        cells = rows[viewport.top + y][
            2 * viewport.left + 1 : 2 * (viewport.left + viewport.columns) + 1
        ]
        margin = (" ", picture.base) if viewport.left else rows[viewport.top + y][0]
        picture.rows[y + 1] = [*down[viewport.top + y], margin, *cells]
    _draw_edge_markers(look, selection, viewport, picture)
    return picture


def _rulers(look: Look, view: State, viewport: Viewport) -> tuple[list[Cell], CellRows]:
    """Names of two letters would run together, so only every other one is written."""
    colour = look.style("muted on background")
    columns = range(viewport.left, viewport.left + viewport.columns)
    names = ("" if n > 25 and n % 2 else column_name(n) for n in columns)
    across = [(sign, colour) for name in names for sign in name.ljust(2)]
    down = [[(s, colour) for s in f"{n + 1:>2}"[-2:]] for n in range(view.board.height)]
    return across, down


def _ground(look: Look, mark: str, tint: str | None) -> list[Cell]:
    if mark == OPEN:
        style = look.style(f"{tint} on {tint}-ground" if tint else "faint on floor")
        return [(TINT_SIGNS[tint] if tint else OPEN, style), (" ", style)]
    name = TERRAIN[mark]
    style = look.style(f"{name} on {tint or name}-ground")
    return [(mark, style), (TINT_SIGNS[tint] if tint else mark, style)]


def reach_legend(look: Look, selection: Selection, width: int) -> list[Text]:
    """What the signs round the active unit stand for."""
    costs = {c.action: c.option.cost for c in selection.choices if not c.reason}
    shown = set(selection.cached("tints", lambda: marks.tints(selection)).values())
    parts: list[TextPart] = []
    for tint in filter(shown.__contains__, ("free", "walk", "run")):
        words = f" {tint}, {costs[tint]} AP   " if tint in costs else " free move   "
        parts += [(f" {TINT_SIGNS[tint]} ", f"{tint} on {tint}-ground"), (words, "muted")]
    return [clip(look, styled(look, *parts), width)] if parts else []


def _fixed_layer(look: Look, selection: Selection) -> CellRows:
    """What stays as it is while the cursor moves."""
    view, tints = selection.view, marks.tints(selection)
    margin = (" ", look.style("text on background"))
    grounds = {(m, t): _ground(look, m, t) for m in TERRAIN for t in (None, *TINT_SIGNS)}
    rows = [
        [
            margin,
            *(c for x, m in enumerate(row) for c in grounds[m, tints.get(Square(x, y))]),
            margin,
        ]
        for y, row in enumerate(view.board.rows)
    ]
    for at, now in marks.threatened(selection).items() if selection.threat else ():
        sign, ground = ("x", "threat-ground") if now else ("+", "floor")
        if at not in tints and view.board[at] == OPEN:
            _set(rows, at, f"{sign} ", look.style(f"threat on {ground}"))
        else:
            _tint(rows, 2 * at.column + 2, at.row, sign, look.style("threat"))
    for at, (sign, colour) in _life_changes(selection).items():
        # Never in a block of a seat's colour, which would pass for a unit.
        block = colour == "accent" and look.depth != "none"
        _set(rows, at, sign, look.badge(colour) if block else look.style(f"bold {colour} on floor"))
    units = [unit for unit in view.units if unit.at]
    targets = selection.cached("targets", lambda: marks.targets(selection))
    for unit in units:
        _set(rows, unit.square, _label(unit), _unit_style(look, selection, unit))
    for unit in units:
        _mark_unit(look, selection, rows, unit, unit.at in targets)
    return rows


def _life_changes(selection: Selection) -> marks.SquareSigns:
    return selection.cached("life_changes", lambda: marks.life_changes(selection))


def _is_empty(selection: Selection, at: tuple[int, int]) -> bool:
    """Whether a sign may be drawn there."""
    return at not in selection.view.places and at not in _life_changes(selection)


def _set(rows: CellRows, at: Square, signs: str, style: str) -> None:
    rows[at.row][2 * at.column + 1 : 2 * at.column + 3] = [(sign, style) for sign in signs]


def _tint(rows: CellRows, x: int, y: int, sign: str, colour: str) -> None:
    """A sign on whatever ground is there."""
    ground = rows[y][x][1].partition(" on ")[2].partition(" ")[0] or "default"
    rows[y][x] = (sign, f"{colour} on {ground}")


def _label(unit: Unit) -> str:
    return unit.label if unit.spent else unit.label.upper()


def _unit_style(look: Look, selection: Selection, unit: Unit) -> str:
    colour, line = seat_ink(unit.seat), " underline" * engaged(selection.view, unit)
    if unit.spent or unit.hidden:
        return look.style(f"bold {colour} on panel") + line
    return look.badge(colour) + line


def _mark_unit(look: Look, selection: Selection, rows: CellRows, unit: Unit, target: bool) -> None:
    """Marks stand beside the label or, between two other units, in place of its digit."""
    view = selection.view
    wanted = (
        ("@", "accent", unit is view.active),
        (">", "accent", target),
        ("?", "subterfuge", unit.hidden),
        ("!", "bad", badly_hurt(unit.life, stat(view, unit, "life"))),
    )
    column, y = unit.square
    x = 2 * column + 1
    sides = ((x - 1, column - 1), (x + 2, column + 1))
    places = [place for place, beside in sides if _is_empty(selection, (beside, y))]
    for sign, colour, holds in wanted:
        if holds and places:
            place = places.pop(0)
            _tint(
                rows,
                place,
                y,
                "<" if target and sign == ">" and place > x else sign,
                look.style(f"bold {colour}"),
            )
        elif holds:
            rows[y][x] = (sign, rows[y][x][1])


def _draw_cursor_layer(look: Look, selection: Selection, rows: CellRows) -> None:
    view, at = selection.view, selection.cursor
    for covered in marks.area(selection):
        if covered not in view.places:
            _set(rows, covered, f"{view.board[covered]}x", look.style("threat on threat-ground"))
    for feature in features(selection).values():
        if feature.at not in view.places:
            _set(rows, feature.at, feature.signs, look.badge(feature.colour))
    for (column, y), (sign, colour) in marks.path_arrows(selection).items():
        if _is_empty(selection, (column, y)) and rows[y][2 * column + 1][0] not in "@?!":
            _tint(rows, 2 * column + 1, y, sign, look.style(colour))
    unit = view.unit_at(at)
    if unit is None:
        _set(rows, at, "[]", look.badge("cursor"))
        return
    x, colour = 2 * at.column + 1, look.style("bold cursor")
    beside = ((x - 1, at.column - 1, "["), (x + 2, at.column + 1, "]"))
    free = [
        (place, sign) for place, column, sign in beside if _is_empty(selection, (column, at.row))
    ]
    for place, sign in free:
        _tint(rows, place, at.row, sign, colour)
    if len(free) < 2:
        _set(rows, at, _label(unit), look.badge("cursor") if look.depth != "none" else "underline")


def _draw_edge_markers(
    look: Look, selection: Selection, viewport: Viewport, picture: Picture
) -> None:
    for unit in selection.view.units:
        if unit.at is None or (edge := viewport.nearest(unit.at)) == unit.at:
            continue
        across, down = unit.at.column - edge.column, unit.at.row - edge.row
        arrow = ("<>"[across > 0]) if abs(across) >= abs(down) else "^v"[down > 0]
        x, y = RULER + 2 * (edge.column - viewport.left), 1 + edge.row - viewport.top
        if arrow in "<^":  # the rulers have room
            x, y = (0, y) if arrow == "<" else (x, 0)
        elif edge in selection.view.places or edge == selection.cursor:
            continue
        signs = f"{unit.seat}>" if arrow == ">" else f"{arrow}{unit.seat}"  # "2v" is a label
        style = look.style(f"bold {seat_ink(unit.seat)} on panel")
        picture.put(x, y, [(sign, style) for sign in signs])
        picture.spots.append(ClickTarget(x, y, 2, unit.at))
