"""Puts the game screen together. Each part is drawn once for a view, then only pasted."""

from typing import NamedTuple

from engine.board.squares import Square
from tui.control.game.keyed_options import LIST_PROMPTS
from tui.control.game.session import GameSession
from tui.render.game import bars, panel
from tui.render.game.answers import answer_window
from tui.render.game.board import Viewport, draw_board
from tui.render.game.layout import LOWEST_PANEL, Box, lay_out
from tui.render.game.recent_log import last_roll
from tui.render.game.side_cards import paint_side_cards
from tui.render.lines import TextPart
from tui.render.picture import Picture
from tui.theme import Look

SMALLEST = (40, 12)
"""Below this nothing is drawn: the app says that the terminal is too small."""


class Extras(NamedTuple):
    """What a lesson, a replay or a served game adds to the screen."""

    status: str = ""
    """A few words for the header."""
    banner: Picture | None = None
    """It stands under the header."""
    buttons: tuple[tuple[str, str], ...] = ()
    """Further actions for the action bar, each with its label."""
    bar: Picture | None = None
    """It replaces the action bar."""


class Painter:
    def __init__(self, session: GameSession) -> None:
        self.session, self.selection = session, session.selection
        self.viewport = Viewport()
        self._board_at = (0, 0)

    def square_at(self, x: int, y: int) -> Square | None:
        """The square drawn at a cell of the screen."""
        return self.viewport.square_at(x - self._board_at[0], y - self._board_at[1])

    def paint(self, look: Look, width: int, height: int, extras: Extras) -> Picture:
        session, selection = self.session, self.selection
        picture = Picture(width, height, look.style("text on background"))
        if width < SMALLEST[0] or height < SMALLEST[1]:
            return picture
        picture.paste(0, 0, self._header(look, width, extras.status))
        top = 1
        if extras.banner:
            picture.paste(0, top, extras.banner)
            top += extras.banner.height
        layout = lay_out(selection.view.board, width, height, top, LOWEST_PANEL)
        if answers := self._answers(look, layout.panel.width):
            rolled = last_roll(session.feed.events, this_activation=True) is not None
            layout = lay_out(selection.view.board, width, height, top, answers.height + rolled)
        self._paint_board(look, picture, layout.board)
        paint_side_cards(look, session, picture, layout)
        if answers:
            panel.paint_answers(look, session, picture, layout.panel, answers)
        else:
            panel.paint_preview(look, session, picture, layout.panel)
            picture.paste(0, height - 1, extras.bar or self._action_bar(look, width, extras))
        return picture

    def _header(self, look: Look, width: int, status: str) -> Picture:
        session, selection = self.session, self.selection
        saved: TextPart = ("saved" if session.runner.store and session.live else "", "muted")
        if session.save_error:
            saved = ("NOT SAVED", "bold bad")
        return selection.cached(
            ("header", look, width, saved, status),
            lambda: bars.header(look, session.keys, selection, width, saved, status),
        )

    def _paint_board(self, look: Look, picture: Picture, place: Box) -> None:
        self.viewport.follow(self.selection, place.width, place.height)
        board = draw_board(look, self.selection, self.viewport)
        x, y = (place.width - board.width) // 2, place.y + (place.height - board.height) // 2
        picture.paste(x, y, board)
        self._board_at = (x, y)

    def _answers(self, look: Look, width: int) -> Picture | None:
        """The list of answers, while the prompt is answered from one."""
        keys, selection = self.session.keys, self.selection
        if selection.prompt not in LIST_PROMPTS or selection.aim or selection.typing:
            return None
        key = ("answers", look, width, selection.gnosis, selection.hinted)
        return selection.cached(key, lambda: answer_window(look, keys, selection, width))

    def _action_bar(self, look: Look, width: int, extras: Extras) -> Picture:
        session, selection, keys = self.session, self.selection, self.session.keys
        more = list(extras.buttons)
        if selection.view.over and session.live:
            more.insert(0, ("confirm", "Results"))
        elif session.live and not selection.mine:
            more.insert(0, ("skip", "Skip"))

        def draw() -> Picture:
            buttons = [bars.button(look, keys.shown(name), label, name) for name, label in more]
            return bars.action_bar(look, keys, selection, width, buttons)

        aim = selection.aim and (selection.aim.command, len(selection.variants()) > 1)
        return selection.cached(("bar", look, width, aim, extras.buttons), draw)
