"""The board as cells: two columns a square, with rulers, and markers for units out of sight."""

from rich.text import Text

from engine.board.squares import Square, column_name
from engine.board.terrain import OPEN, TERRAIN
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.conditions import engaged
from engine.rules.stats import stat
from tui.render.bars import badly_hurt, seat_ink
from tui.render.lines import TextPart, clip, styled
from tui.screens.game import marks
from tui.screens.game.selection import Selection
from tui.theme import Look
from tui.widgets.cells import Cell, ClickTarget, Picture

RULER = 3
"""Columns for a row's number and the gap after it."""
TINT_SIGNS = {"free": "o", "walk": ":", "run": ",", "range": "'"}
CellRows = list[list[Cell]]
"""The whole board. Square n is at cells 2n + 1 and 2n + 2, which leaves a margin for marks."""


class Viewport:
    """The squares that fit on the screen."""

    def __init__(self) -> None:
        self.left = self.top = self.columns = self.rows = 0

    def follow(self, table: Selection, width: int, height: int) -> None:
        board, was = table.view.board, (self.columns, self.rows)
        self.columns = max(min(board.width, (width - RULER) // 2), 1)
        self.rows = max(min(board.height, height - 1), 1)
        resized = was != (self.columns, self.rows)
        for at in table.in_sight + [table.cursor] * resized:
            self.left = _scrolled(self.left, self.columns, at.column)
            self.top = _scrolled(self.top, self.rows, at.row)
        table.in_sight = []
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


def draw_board(look: Look, table: Selection, port: Viewport) -> Picture:
    threat = table.threat and tuple(each.enemy.id for each in marks.shown_threats(table))
    ringed = table.ring and (table.ring, table.subject.id)
    key = ("board", look, table.aim and table.aim.command, threat, ringed)
    rows = [row.copy() for row in table.once(key, lambda: _standing(look, table))]
    _draw_passing(look, table, rows)
    picture = Picture(RULER + 2 * port.columns, port.rows + 1, look.style("text on background"))
    across, down = table.once(
        ("rulers", look, port.left, port.columns), lambda: _rulers(look, table.view, port)
    )
    picture.rows[0][RULER:] = across
    for y in range(port.rows):
        cells = rows[port.top + y][2 * port.left + 1 : 2 * (port.left + port.columns) + 1]
        margin = (" ", picture.base) if port.left else rows[port.top + y][0]
        picture.rows[y + 1] = [*down[port.top + y], margin, *cells]
    _draw_edge_markers(look, table, port, picture)
    return picture


def _rulers(look: Look, view: State, port: Viewport) -> tuple[list[Cell], CellRows]:
    """Names of two letters would run together, so only every other one is written."""
    ink = look.style("muted on background")
    columns = range(port.left, port.left + port.columns)
    names = ("" if n > 25 and n % 2 else column_name(n) for n in columns)
    across = [(sign, ink) for name in names for sign in name.ljust(2)]
    down = [[(s, ink) for s in f"{n + 1:>2}"[-2:]] for n in range(view.board.height)]
    return across, down


def _ground(look: Look, mark: str, tint: str | None) -> list[Cell]:
    if mark == OPEN:
        style = look.style(f"{tint} on {tint}-ground" if tint else "faint on floor")
        return [(TINT_SIGNS[tint] if tint else OPEN, style), (" ", style)]
    name = TERRAIN[mark]
    style = look.style(f"{name} on {tint or name}-ground")
    return [(mark, style), (TINT_SIGNS[tint] if tint else mark, style)]


def reach_legend(look: Look, table: Selection, width: int) -> list[Text]:
    """What the signs round the active unit stand for."""
    costs = {c.action: c.option.cost for c in table.choices if not c.reason}
    shown = set(table.once("tints", lambda: marks.tints(table)).values())
    parts: list[TextPart] = []
    for tint in filter(shown.__contains__, ("free", "walk", "run")):
        words = f" {tint}, {costs[tint]} AP   " if tint in costs else " free move   "
        parts += [(f" {TINT_SIGNS[tint]} ", f"{tint} on {tint}-ground"), (words, "muted")]
    return [clip(look, styled(look, *parts), width)] if parts else []


def _standing(look: Look, table: Selection) -> CellRows:
    """What stays as it is while the cursor moves."""
    view, tints = table.view, marks.tints(table)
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
    for at, now in marks.threatened(table).items() if table.threat else ():
        sign, ground = ("x", "threat-ground") if now else ("+", "floor")
        if at not in tints and view.board[at] == OPEN:
            _set(rows, at, f"{sign} ", look.style(f"threat on {ground}"))
        else:
            _tint(rows, 2 * at.column + 2, at.row, sign, look.style("threat"))
    for at, (sign, ink) in _flashes(table).items():
        # Never in a block of a seat's colour, which would pass for a unit.
        block = ink == "accent" and look.depth != "none"
        _set(rows, at, sign, look.badge(ink) if block else look.style(f"bold {ink} on floor"))
    units = [unit for unit in view.units if unit.at]
    targets = table.once("targets", lambda: marks.targets(table))
    for unit in units:
        _set(rows, unit.square, _label(unit), _unit_style(look, table, unit))
    for unit in units:
        _mark_unit(look, table, rows, unit, unit.at in targets)
    return rows


def _flashes(table: Selection) -> marks.Strokes:
    return table.once("flashes", lambda: marks.flashes(table))


def _is_bare(table: Selection, at: tuple[int, int]) -> bool:
    """Whether a sign may be drawn there."""
    return at not in table.view.places and at not in _flashes(table)


def _set(rows: CellRows, at: Square, signs: str, style: str) -> None:
    rows[at.row][2 * at.column + 1 : 2 * at.column + 3] = [(sign, style) for sign in signs]


def _tint(rows: CellRows, x: int, y: int, sign: str, ink: str) -> None:
    """A sign on whatever ground is there."""
    ground = rows[y][x][1].partition(" on ")[2].partition(" ")[0] or "default"
    rows[y][x] = (sign, f"{ink} on {ground}")


def _label(unit: Unit) -> str:
    return unit.label if unit.spent else unit.label.upper()


def _unit_style(look: Look, table: Selection, unit: Unit) -> str:
    ink, line = seat_ink(unit.seat), " underline" * engaged(table.view, unit)
    if unit.spent or unit.hidden:
        return look.style(f"bold {ink} on panel") + line
    return look.badge(ink) + line


def _mark_unit(look: Look, table: Selection, rows: CellRows, unit: Unit, target: bool) -> None:
    """Marks stand beside the label or, between two other units, in place of its digit."""
    view = table.view
    wanted = (
        ("@", "accent", unit is view.active),
        (">", "accent", target),
        ("?", "subterfuge", unit.hidden),
        ("!", "bad", badly_hurt(unit.life, stat(view, unit, "life"))),
    )
    column, y = unit.square
    x = 2 * column + 1
    sides = ((x - 1, column - 1), (x + 2, column + 1))
    places = [place for place, beside in sides if _is_bare(table, (beside, y))]
    for sign, ink, holds in wanted:
        if holds and places:
            place = places.pop(0)
            _tint(
                rows,
                place,
                y,
                "<" if target and sign == ">" and place > x else sign,
                look.style(f"bold {ink}"),
            )
        elif holds:
            rows[y][x] = (sign, rows[y][x][1])


def _draw_passing(look: Look, table: Selection, rows: CellRows) -> None:
    view, at = table.view, table.cursor
    for covered in marks.area(table):
        if covered not in view.places:
            _set(rows, covered, f"{view.board[covered]}x", look.style("threat on threat-ground"))
    for goal in table.goals:
        if goal in view.board and goal not in view.places:
            _set(rows, goal, "()", look.badge("accent"))
    for (column, y), (sign, ink) in marks.strokes(table).items():
        if _is_bare(table, (column, y)) and rows[y][2 * column + 1][0] not in "@?!":
            _tint(rows, 2 * column + 1, y, sign, look.style(ink))
    unit = view.unit_at(at)
    if unit is None:
        _set(rows, at, "[]", look.badge("cursor"))
        return
    x, ink = 2 * at.column + 1, look.style("bold cursor")
    beside = ((x - 1, at.column - 1, "["), (x + 2, at.column + 1, "]"))
    free = [(place, sign) for place, column, sign in beside if _is_bare(table, (column, at.row))]
    for place, sign in free:
        _tint(rows, place, at.row, sign, ink)
    if len(free) < 2:
        _set(rows, at, _label(unit), look.badge("cursor") if look.depth != "none" else "underline")


def _draw_edge_markers(look: Look, table: Selection, port: Viewport, picture: Picture) -> None:
    for unit in table.view.units:
        if unit.at is None or (edge := port.nearest(unit.at)) == unit.at:
            continue
        across, down = unit.at.column - edge.column, unit.at.row - edge.row
        arrow = ("<>"[across > 0]) if abs(across) >= abs(down) else "^v"[down > 0]
        x, y = RULER + 2 * (edge.column - port.left), 1 + edge.row - port.top
        if arrow in "<^":  # the rulers have room
            x, y = (0, y) if arrow == "<" else (x, 0)
        elif edge in table.view.places or edge == table.cursor:
            continue
        signs = f"{unit.seat}>" if arrow == ">" else f"{arrow}{unit.seat}"  # "2v" is a label
        style = look.style(f"bold {seat_ink(unit.seat)} on panel")
        picture.put(x, y, [(sign, style) for sign in signs])
        picture.spots.append(ClickTarget(x, y, 2, unit.at))
