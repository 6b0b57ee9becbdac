"""A map drawn small enough to fit, with each seat's zone."""

from collections import Counter
from collections.abc import Mapping

from rich.text import Text

from engine.board.maps import Map
from engine.board.squares import Square, Zone
from engine.board.terrain import OPEN, ROUGH, WALL, WATER, WOODS, Board
from engine.model.state import State
from engine.rules.objectives import square_of
from tui.render.objectives import SIGNS
from tui.screens.title import TERRAIN_STYLES
from tui.theme import Look

_HALF_CELL_COLOURS = {WALL: "wall", WOODS: "woods", WATER: "water", ROUGH: "rough"}


def map_lines(look: Look, battlefield: Map, seats: int, width: int, height: int) -> list[Text]:
    zones = battlefield.zones_for(min(seats, battlefield.most_seats))
    return _lines(look, battlefield.map, zones, {}, width, height)


def game_lines(look: Look, seen: State, width: int, height: int) -> list[Text]:
    """With the objectives that are places."""
    signs = {
        at: SIGNS[objective.kind]
        for number, objective in enumerate(seen.setup.objectives)
        if objective.kind != "remove" and (at := square_of(seen, number))
    }
    return _lines(look, seen.board, seen.setup.zones, signs, width, height)


def _lines(
    look: Look,
    board: Board,
    zones: tuple[Zone, ...],
    signs: Mapping[Square, str],
    width: int,
    height: int,
) -> list[Text]:
    # A cell is about twice as tall as it is wide. Even steps of scale look best.
    across = min(2.0, width / board.width, 2 * max(1, height) / board.height)
    across = int(2 * across) / 2 if across >= 1 else across
    columns, rows = max(1, int(board.width * across)), max(1, int(board.height * across / 2))
    middles = {
        (
            (zone.first[0] + zone.last[0] + 1) * columns // (2 * board.width),
            (zone.first[1] + zone.last[1] + 1) * rows // (2 * board.height),
        ): seat
        for seat, zone in enumerate(zones, 1)
    }
    marked = {
        (
            min(at.column * columns // board.width, columns - 2) + n,
            at.row * rows // board.height,
        ): mark
        for at, sign in signs.items()
        for n, mark in enumerate(sign)
    }
    halves = look.tinted and not look.ascii and (columns, 2 * rows) == (board.width, board.height)
    lines = []
    for row in range(rows):
        line = Text(" " * ((width - columns) // 2), no_wrap=True)
        for column in range(columns):
            squares = [
                Square(x, y)
                for y in _share(row, rows, board.height)
                for x in _share(column, columns, board.width)
            ]
            mark = _look_of([board[at] for at in squares])
            seat = next((n for n, zone in enumerate(zones, 1) if zone.holds(squares[0])), None)
            if sign := marked.get((column, row)):
                line.append(sign, look.badge("accent"))
            elif named := middles.get((column, row)):
                line.append(str(named), look.badge(f"seat-{named}"))
            elif halves and len(squares) == 2:
                line.append("▀", " on ".join(_colour(board, zones, at) for at in squares))
            elif mark != OPEN:
                line.append(mark, TERRAIN_STYLES[mark])
            elif seat:
                line.append(":", f"seat-{seat} on panel")
            else:
                line.append(". "[column % 2], TERRAIN_STYLES[OPEN])
        lines.append(line)
    return lines


def _colour(board: Board, zones: tuple[Zone, ...], at: Square) -> str:
    """For a square drawn as half a cell, which shows every square in half the lines."""
    if board[at] == OPEN:
        return "run-ground" if any(zone.holds(at) for zone in zones) else "floor"
    return _HALF_CELL_COLOURS[board[at]]


def _share(cell: int, cells: int, squares: int) -> range:
    first = cell * squares // cells
    return range(first, max(first + 1, (cell + 1) * squares // cells))


def _look_of(marks: list[str]) -> str:
    """Any terrain shows before open ground, or thin walls would vanish."""
    features = Counter(mark for mark in marks if mark != OPEN)
    return features.most_common(1)[0][0] if features else OPEN
