"""A saved game in a few words, and as a small picture."""

from datetime import datetime
from math import ceil

from rich.text import Text

from saves.listing import SaveInfo
from tui.render.text import fitted
from tui.theme import Look

_GROUNDS = {
    "#": "wall-ground",
    "=": "water-ground",
    "*": "woods-ground",
    "~": "rough-ground",
    ".": "panel",
}
"""In the order in which they hide each other when squares share a place in the picture."""


def progress(save: SaveInfo) -> str:
    if save.over:
        return save.result
    return f"turn {save.turn}/{save.turns}" if save.turn else "deploying"


def opponents(save: SaveInfo) -> str:
    return " v ".join(player.name for player in save.players)


def when(moment: datetime) -> str:
    local, today = moment.astimezone(), datetime.now().date()
    if local.date() == today:
        return f"today {local:%H:%M}"
    return f"{local:%b %d %H:%M}" if local.year == today.year else f"{local:%Y-%m-%d}"


def save_summary(save: SaveInfo) -> str:
    return f"{fitted(opponents(save), 40, pad=False)}, {progress(save)}, {when(save.saved)}"


def position_picture(look: Look, save: SaveInfo, width: int, height: int) -> list[Text]:
    """Two squares to a cell in colour, and else one sign a cell, with each unit's seat."""
    rows = save.board.split("\n")
    scale = min(1.0, width / len(rows[0]), 2 * height / len(rows))
    in_colour = look.tinted and not look.ascii
    across, down = ceil(len(rows[0]) * scale - 1e-9), ceil(len(rows) * scale / 2 - 1e-9)
    grid = _scaled(save, rows, across, min(2 * down, len(rows)) if in_colour else down)
    if not in_colour:
        return [Text.assemble(*((sign, _colour(sign, "muted")) for sign in row)) for row in grid]
    colours = [[_colour(sign, _GROUNDS.get(sign, "panel")) for sign in row] for row in grid]
    colours += [["background"] * across] * (len(colours) % 2)
    return [
        Text.assemble(*(("▀", f"{top} on {low}") for top, low in zip(*pair, strict=True)))
        for pair in zip(colours[::2], colours[1::2], strict=True)
    ]


def _colour(sign: str, of_terrain: str) -> str:
    return f"seat-{sign}" if sign.isdigit() else of_terrain


def _scaled(save: SaveInfo, rows: list[str], across: int, down: int) -> list[list[str]]:
    grid, order = [["."] * across for _ in range(down)], list(_GROUNDS)
    for y, row in enumerate(rows):
        cells = grid[y * down // len(rows)]
        for x, sign in enumerate(row):
            place = x * across // len(row)
            cells[place] = min(cells[place], sign, key=order.index)
    for x, y, seat in zip(*[iter(save.units)] * 3, strict=True):
        grid[y * down // len(rows)][x * across // len(rows[0])] = str(seat)
    return grid
