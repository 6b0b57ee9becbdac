"""Where each part of the game screen goes, for a size of terminal and of board."""

from functools import lru_cache
from typing import NamedTuple

from tui.render.cards import SMALL_HEIGHT
from tui.render.game.viewport import RULER

NARROWEST_CARD, WIDEST_CARD = 29, 45
NARROWEST_BOARD = 51
LOWEST_PANEL, NARROWEST_PANEL = 6, 75
STACKED_HEIGHT, LOWEST_ARMIES = 16, 5


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Layout(NamedTuple):
    board: Box
    cards: tuple[Box, ...]
    panel: Box
    """The summary, the preview and the log, with the action bar as its last row."""
    armies: Box | None


@lru_cache(maxsize=16)
def lay_out(board: tuple[int, int], width: int, height: int, top: int) -> Layout:
    """`board` is its size in cells, and `top` the first row under the header and any banner."""
    room = max(height - top - LOWEST_PANEL, 3)
    tall = min(max(board[1], SMALL_HEIGHT), room)
    least = 2 * NARROWEST_CARD if width >= 140 and height < 36 else NARROWEST_CARD
    wide = min(max(board[0], NARROWEST_BOARD), max(width - least, RULER + 2))
    beside, below = width - wide, top + tall
    area, panel = Box(0, top, wide, tall), Box(0, below, width, height - below)
    arrange = _side_by_side if beside >= 2 * NARROWEST_CARD else _stacked
    return arrange(area, panel, width, height)


def fits(board: tuple[int, int], width: int, height: int, top: int) -> bool:
    """Whether a board of that size is shown whole."""
    area = lay_out(board, width, height, top).board
    return board[0] <= area.width and board[1] <= area.height


def _side_by_side(area: Box, panel: Box, width: int, height: int) -> Layout:
    top, tall, beside, below = area.y, area.height, width - area.width, panel.y
    each, rows = min((beside - 1) // 2, WIDEST_CARD), min(tall, SMALL_HEIGHT)
    each = max(each, NARROWEST_CARD)
    cards = tuple(Box(width - n * each, top, each, rows) for n in (2, 1))
    area = area._replace(width=width - 2 * each)
    if cards[0].x >= NARROWEST_PANEL and (left := height - top - rows - 1) >= LOWEST_ARMIES:
        armies = Box(cards[0].x, top + rows, 2 * each, left)
        return Layout(area, cards, panel._replace(width=armies.x), armies)
    if tall - rows >= LOWEST_ARMIES:
        return Layout(area, cards, panel, Box(cards[0].x, top + rows, 2 * each, tall - rows))
    if panel.height >= 10 and width - WIDEST_CARD >= NARROWEST_PANEL:
        armies = Box(width - WIDEST_CARD, below, WIDEST_CARD, panel.height - 1)
        return Layout(area, cards, panel._replace(width=armies.x), armies)
    return Layout(area, cards, panel, None)


def _stacked(area: Box, panel: Box, width: int, height: int) -> Layout:
    """One card, or two where the column is tall enough."""
    top, tall, beside = area.y, area.height, width - area.width
    each = max(min(beside - (beside > NARROWEST_CARD), WIDEST_CARD), NARROWEST_CARD)
    x, column = width - each, tall
    if x >= NARROWEST_PANEL and height - top - 1 >= 2 * STACKED_HEIGHT:
        panel, column = panel._replace(width=x), height - top - 1
    count = 2 if column >= 2 * STACKED_HEIGHT else 1
    rows = min(column // count, SMALL_HEIGHT if each < 40 else STACKED_HEIGHT)
    if count == 2 and column - 2 * rows < LOWEST_ARMIES:
        rows = column // 2
    left = column - count * rows
    cards = tuple(Box(x, top + n * rows, each, rows) for n in range(count))
    armies = Box(x, top + count * rows, each, left) if left >= LOWEST_ARMIES else None
    return Layout(area, cards, panel, armies)
