"""Puts the game screen together. Each part is drawn once for a view, then only pasted."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from engine.board.squares import Square, between_centres
from engine.model.events import Event
from engine.model.records import Unit
from tui.control.game.controls import Controls
from tui.control.game.keyed_options import LIST_PROMPTS
from tui.keys import ABILITY_KEYS, key_name
from tui.render.cards import small_card
from tui.render.game import bars
from tui.render.game.advice import advice
from tui.render.game.answers import answer_window
from tui.render.game.board import Viewport, draw_board
from tui.render.game.layout import LOWEST_PANEL, Box, lay_out
from tui.render.game.recent_log import ROOMY, last_roll, recent_lines
from tui.render.lines import TextPart, box, paragraph, styled
from tui.render.picture import ClickTarget, Picture
from tui.render.roster import chips, roster

MOST_BANNER_LINES = 6
SMALLEST = (40, 12)
"""Below this nothing is drawn. The app has long since said that the terminal is too small."""


class Extras(NamedTuple):
    """What a subclass of the screen adds."""

    status: str = ""
    banner: str = ""
    keys: tuple[tuple[str, str], ...] = ()


class ExtraKey(NamedTuple):
    key: str


class Painter:
    def __init__(self, controls: Controls) -> None:
        self.controls, self.session, self.selection = controls, controls.session, controls.selection
        self.viewport = Viewport()
        self._board_at = (0, 0)

    def square_at(self, x: int, y: int) -> Square | None:
        return self.viewport.square_at(x - self._board_at[0], y - self._board_at[1])

    @property
    def _base(self) -> str:
        return self.session.look.style("text on background")

    def paint(self, width: int, height: int, extras: Extras) -> Picture:
        session, selection, look = self.session, self.selection, self.session.look
        picture = Picture(width, height, self._base)
        if width < SMALLEST[0] or height < SMALLEST[1]:
            return picture
        saved = self._saved()
        key = ("header", look, width, saved, extras.status)
        picture.paste(
            0,
            0,
            selection.cached(
                key, lambda: bars.header(look, session.keys, selection, width, saved, extras.status)
            ),
        )
        banner = selection.cached(
            ("banner", look, width, extras.banner), lambda: self.draw_banner(extras.banner, width)
        )
        picture.paste(0, 1, banner)
        top = 1 + banner.height
        layout = lay_out(selection.view.board, width, height, top, LOWEST_PANEL)
        asking = selection.prompt in LIST_PROMPTS and not (selection.aim or session.line)
        question = self._question(layout.panel.width) if asking else None
        if question:
            rolled = last_roll(session.feed.events, this_activation=True) is not None
            layout = lay_out(selection.view.board, width, height, top, question.height + rolled)
        self._paint_board(picture, layout.board)
        for unit, place in zip(self._units(len(layout.cards)), layout.cards, strict=False):
            picture.paste(place.x, place.y, self._card(unit, place))
        if layout.armies:
            picture.paste(layout.armies.x, layout.armies.y, self._armies(layout.armies))
        if question:
            self._paint_question(picture, layout.panel, question)
        else:
            self._paint_panel(picture, layout.panel)
            picture.paste(0, height - 1, self.draw_bar(width, extras))
        if session.window:
            window = session.window.draw(look, session.keys, width, height - 2)
            picture.spots = []
            picture.paste(
                (width - window.width) // 2, 1 + (height - 2 - window.height) // 3, window
            )
        return picture

    def _saved(self) -> TextPart:
        runner = self.session.runner
        if self.session.save_error:
            return ("NOT SAVED", "bold bad")
        return ("saved" if runner.store and self.session.live else "", "muted")

    def draw_banner(self, words: str, width: int) -> Picture:
        """A subclass may draw its own."""
        look = self.session.look
        edge = (f"{look.signs.box[5]} ", "accent")
        lines = [line for part in words.splitlines() for line in paragraph(look, part, width - 3)]
        lines = [styled(look, edge, line) for line in lines[:MOST_BANNER_LINES]]
        return Picture.of(lines, width, self._base)

    def _paint_board(self, picture: Picture, place: Box) -> None:
        self.viewport.follow(self.selection, place.width, place.height)
        board = draw_board(self.session.look, self.selection, self.viewport)
        x, y = (place.width - board.width) // 2, place.y + (place.height - board.height) // 2
        picture.paste(x, y, board)
        self._board_at = (x, y)

    def _units(self, count: int) -> list[Unit]:
        """With room for two cards, the second stays on the last unit that the cursor met."""
        selection, view = self.selection, self.selection.view
        if count == 1:
            return [selection.subject]
        seen, seat = [view.units[number] for number in selection.recent_units], self.session.seat
        first = selection.focus or next((u for u in seen if u.seat == seat), selection.subject)
        others = [
            u
            for u in seen
            if u is not first and u.life and (selection.focus or u.seat != first.seat)
        ]
        here = first.at or selection.cursor
        nearest = sorted(view.enemies(first), key=lambda u: between_centres(here, u.square))
        return [first, *others, *nearest][:2]

    def _card(self, unit: Unit, place: Box) -> Picture:
        session, selection = self.session, self.selection

        def draw() -> Picture:
            keys = [session.keys.shown(action) for action in ABILITY_KEYS]
            lines = small_card(session.look, selection.view, unit, place.width, place.height, keys)
            picture = Picture.of(lines, place.width, self._base)
            own = [
                c for c in selection.choices if c.option.power and c.option.power.user == unit.id
            ]
            for y, line in enumerate(lines):
                named = (c for c in own if line.plain[4:].startswith(c.option.label[:12]))
                picture.spots.append(ClickTarget(0, y, place.width, next(named, "card")))
            return picture

        return selection.cached(("card", session.look, unit.id, place), draw)

    def _armies(self, place: Box) -> Picture:
        look, view = self.session.look, self.selection.view

        def draw() -> Picture:
            inner, room = place.width - 4, place.height - 2
            rows = roster(look, view, inner)
            for dense in (False, True):
                if len(rows) > room:
                    rows = [(line, None) for line in chips(look, view, inner, dense=dense)]
            if len(rows) > room:
                rows[room - 1 :] = [(styled(look, ("More in the list of units", "muted")), None)]
            lines = ([line for line, _ in rows] + [Text()] * room)[:room]
            framed = box(look, lines, place.width, styled(look, ("Armies", "muted")))
            picture = Picture.of(framed, place.width, self._base)
            for y, (_, unit) in enumerate(rows[:room], 1):
                picture.spots.append(ClickTarget(0, y, place.width, (unit and unit.at) or "roster"))
            return picture

        return self.selection.cached(("armies", look, place), draw)

    def _question(self, width: int) -> Picture:
        session, selection = self.session, self.selection
        key = ("question", session.look, width, selection.gnosis, selection.hinted)
        return selection.cached(
            key, lambda: answer_window(session.look, session.keys, selection, width)
        )

    def _paint_question(self, picture: Picture, place: Box, question: Picture) -> None:
        """A line or two of log goes before the question, as it happened. More goes underneath."""
        spare = place.height - question.height
        above = spare if spare < ROOMY - 2 else 0
        below = place.y + above + question.height
        picture.paste(0, place.y + above, question)
        self._paint_log(picture, Box(0, place.y if above else below, place.width, spare))
        if (notice := self.selection.notice)[0]:
            lines = paragraph(self.session.look, notice[0], place.width, notice[1])
            y = (
                min(below, picture.height - len(lines))
                if below < picture.height
                else place.y + above - len(lines)
            )
            picture.paste(0, y, Picture.of(lines, place.width, self._base))

    def _paint_panel(self, picture: Picture, place: Box) -> None:
        session, selection, look = self.session, self.selection, self.session.look
        where = bars.cursor_position(selection)
        room, focus = place.width - 12, selection.focus
        key = ("summary", look, room, selection.gnosis, focus.id if focus else None)
        strip = Picture(place.width, 1, look.style("text on panel"))
        strip.paste(
            0, 0, selection.cached(key, lambda: bars.summary(look, session.keys, selection, room))
        )
        strip.write(place.width - len(where) - 2, 0, styled(look, (f" {where}", "muted")))
        picture.paste(0, place.y, strip)
        rows = place.height - 2
        rolled = last_roll(session.feed.events) is not None
        most = min(rows - rolled, 5)
        lines = advice(self.controls, place.width - 1, most, min(rows - 2 * rolled, most))
        kept = max(len(lines), (4 if rows > 6 else 2) * selection.mine)
        self._paint_log(picture, Box(0, place.y + 1 + kept, place.width, rows - kept))
        picture.write_lines(0, place.y + 1, lines)
        if lines and lines[0].plain.startswith(enter := session.keys.shown("confirm")):
            picture.spots.append(ClickTarget(0, place.y + 1, len(enter), "confirm"))
        if selection.hinted and selection.notice[0]:
            hint = paragraph(look, selection.notice[0], place.width, selection.notice[1])
            picture.paste(0, place.y + 1 - len(hint), Picture.of(hint, place.width, strip.base))

    def _paint_log(self, picture: Picture, place: Box) -> None:
        events, look = self.session.feed.events, self.session.look
        if place.height > 0:
            key = ("log", look, place, len(events))
            picture.paste(0, place.y, self.selection.cached(key, lambda: self._log(events, place)))

    def _log(self, events: Sequence[Event], place: Box) -> Picture:
        look, ruled = self.session.look, place.height > ROOMY
        lines = recent_lines(look, self.selection, events, place.width - 1, place.height - ruled)
        rule = [styled(look, (look.signs.box[4] * (place.width - 1), "faint"))] * ruled
        picture = Picture.of([*rule, *lines], place.width, self._base)
        picture.spots = [ClickTarget(0, y, place.width, "log") for y in range(picture.height)]
        return picture

    def draw_bar(self, width: int, extras: Extras) -> Picture:
        """The last row. A subclass may draw its own."""
        session, selection, look, keys = (
            self.session,
            self.selection,
            self.session.look,
            self.session.keys,
        )
        if session.line:
            return session.line.draw(look, width)
        more = [
            bars.button(look, key_name(key), label, ExtraKey(key)) for key, label in extras.keys
        ]
        if selection.view.over and session.live:
            more.insert(0, bars.button(look, keys.shown("confirm"), "Results", "confirm"))
        elif session.live and not selection.mine:
            more.insert(0, bars.button(look, keys.shown("skip"), "Skip", "skip"))
        aim = selection.aim and (selection.aim.command, len(selection.variants()) > 1)
        key = ("bar", look, width, aim, extras.keys)
        return selection.cached(key, lambda: bars.action_bar(look, keys, selection, width, more))
