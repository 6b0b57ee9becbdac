"""Puts the game screen together. Each part is drawn once for a view, then only pasted."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.board.squares import Square
from engine.model.records import Unit
from tui.control.game.keyed_options import LIST_PROMPTS
from tui.control.game.session import GameSession
from tui.render.game import bars, panel
from tui.render.game.board import draw_board
from tui.render.game.layout import Box, fits, lay_out
from tui.render.game.moment import moment_frame
from tui.render.game.placing import least_covering, places_near
from tui.render.game.side_cards import paint_side_cards
from tui.render.game.viewport import CLOSE_UP, COMPACT, Scale, Viewport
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
        board = selection.view.board
        close = fits(CLOSE_UP.size_of(board), width, height, top) != selection.other_view
        scale = CLOSE_UP if close else COMPACT
        layout = lay_out(scale.size_of(board), width, height, top)
        self._paint_board(look, picture, layout.board, scale)
        paint_side_cards(look, session, picture, layout)
        if selection.prompt in LIST_PROMPTS and not (selection.aim or selection.typing):
            view = selection.view
            attacker = view.units[view.attack.attacker] if view.attacks else None
            fighters = self._boxes(filter(None, (selection.focus, attacker)))
            panel.paint_answers(look, session, picture, layout, fighters)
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

    def _paint_board(self, look: Look, picture: Picture, place: Box, scale: Scale) -> None:
        self.viewport.follow(self.selection, scale, place.width, place.height)
        board = draw_board(look, self.selection, self.viewport)
        x, y = (place.width - board.width) // 2, place.y + (place.height - board.height) // 2
        picture.paste(x, y, board)
        self._board_at = (x, y)
        self._paint_moment(look, picture, place)

    def _boxes(self, units: Iterable[Unit], margin: int = 0) -> list[Box]:
        """Where those of the units that are in view stand on the screen, or stood."""
        viewport, before, found = self.viewport, self.selection.view_before.units, []
        for unit in units:
            at = unit.at or (before[unit.id].at if unit.id < len(before) else None)
            if at and viewport.nearest(at) == at:
                (x, y), (width, height) = viewport.cell_of(at), viewport.scale
                x, y = x + self._board_at[0] - margin, y + self._board_at[1]
                found.append(Box(x, y, width + 2 * margin, height))
        return found

    def _paint_moment(self, look: Look, picture: Picture, area: Box) -> None:
        view, moment = self.selection.view, self.selection.moment
        if moment:
            frame = self.selection.cached(
                ("moment", look), lambda: moment_frame(look, view, moment)
            )
            numbers = (*moment.losses, *(e.unit for e in moment.events if e.unit is not None))
            about = self._boxes((view.units[number] for number in numbers), 2)
            inside = area._replace(y=area.y + 1, height=area.height - 1)
            places = places_near((*about, area)[0], frame.width, frame.height, inside)
            place = least_covering(places, about, self._boxes(view.units, 1))
            picture.paste(place.x, place.y, frame)

    def _action_bar(self, look: Look, width: int, extras: Extras) -> Picture:
        session, selection, keys = self.session, self.selection, self.session.keys
        more = list(extras.buttons)
        if selection.view.over and session.live:
            more.insert(0, ("confirm", "Results"))
        elif session.can_skip:
            more.insert(0, ("skip", "Skip"))

        def draw() -> Picture:
            buttons = [bars.button(look, keys.shown(name), label, name) for name, label in more]
            return bars.action_bar(
                look, keys, selection, width, buttons, session.runner.hints_allowed
            )

        aim = selection.aim and (selection.aim.command, len(selection.variants()) > 1)
        order = selection.order() if selection.prompt == "activate" else None
        activates = bool(order and order.activated)
        return selection.cached(("bar", look, width, aim, activates, extras.buttons), draw)
