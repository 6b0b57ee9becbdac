"""The game screen: it joins Textual's events and a runner's changes to the controls."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer

from engine.board.squares import Square
from engine.model.commands import Command
from engine.model.events import Event, TextEvent
from engine.model.state import State
from tui.control.game.controls import Controls
from tui.control.game.keyed_options import LIST_PROMPTS, KeyedOption
from tui.control.game.session import GameSession
from tui.control.runner import Runner, off_the_loop
from tui.keys import Keys, key_name
from tui.render.game.painter import ExtraKey, Extras, Painter
from tui.render.lines import styled
from tui.render.picture import Picture
from tui.screens.game import pages
from tui.screens.game.windows import Line, WindowRow
from tui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from tui.app import AnimaApp

WHEEL_SQUARES = 3


def _hint(seen: State, stream: str) -> tuple[Command, str]:
    from engine.ai.players import hint  # loaded off the loop, and only when asked for

    return hint(seen, stream)


class GameScreen(Screen[str], inherit_bindings=False):
    """Dismissed with "left" or "over". The caller closes the runner.

    `seats` are those played here: several for hot seat, none for a spectator. A subclass may
    override `status_text`, `banner`, `goals`, `extra_keys`, `on_my_decision`, `on_game_action`
    and `on_shown`, and call `add_log_line`, `ask_line`, `say`, `show_position`, `redraw` and
    `finish`. It may replace `painter` with one that has its own `draw_banner` or `draw_bar`.
    """

    DEFAULT_CSS = "GameScreen { overflow: hidden; padding: 0; }"
    starts_runner: ClassVar[bool] = True
    shows_recap: ClassVar[bool] = True

    class Changed(Message):
        """The runner's listener may be called from another connection's task."""

    def __init__(self, runner: Runner, seats: tuple[int, ...]) -> None:
        super().__init__()
        self.runner, self.seats = runner, seats
        self.session = GameSession(runner, seats)
        outer: dict[str, Callable[[], object]] = {
            "help": lambda: self.anima.show_help(),
            "save-as": self._save_as,
            "hint": self._ask_for_hint,
            "leave": self.leave,
        }
        self.controls = Controls(self.session, outer)
        self.controls.extra_rows, self.controls.on_action = self._extra_rows, self.on_game_action
        self.painter = Painter(self.controls)
        self.canvas = Canvas(self._paint)
        self._stop_watching: Callable[[], None] = lambda: None
        self._next_step: Timer | None = None
        self._hinting: tuple[int, int | None] | None = None
        self._seen: tuple[int, int] | None = None

    @property
    def anima(self) -> "AnimaApp":
        return cast("AnimaApp", self.app)

    @property
    def view(self) -> State:
        """What is on the screen, which may be behind the game."""
        return self.session.selection.view

    def status_text(self) -> str:
        """A few words for the header."""
        return ""

    def banner(self) -> str:
        """Plain text for up to six lines under the header."""
        return ""

    def extra_keys(self) -> dict[str, tuple[str, Callable[[], object]]]:
        """A label and a handler for each key. They come before the game's own keys."""
        return {}

    def on_my_decision(self, seat: int) -> None:
        """The game has come to wait for a seat here, after waiting for another."""

    def goals(self) -> Sequence[Square]:
        """Squares to mark on the board."""
        return ()

    def on_game_action(self, action: str) -> None:
        """An action of tui.keys is about to be taken, by key, click or menu."""

    def on_shown(self) -> None:
        """Another position is about to be drawn."""

    def add_log_line(self, text: str, kind: str = "chat", after: int | None = None) -> None:
        """After so many entries of the game's log, or else at its end."""
        self.session.feed.note(TextEvent(kind, text), after)
        self.redraw()

    def ask_line(self, prompt: str, entered: Callable[[str], object]) -> None:
        def done(text: str) -> bool:
            entered(text)
            return True

        self.session.line = Line(prompt, done)

    def say(self, words: str) -> None:
        """Shown under the board until the next key."""
        self.session.say(words, "accent")
        self.redraw()

    def show_position(self, view: State, log: Sequence[Event], news: Sequence[Event] = ()) -> None:
        """Stop following the runner. The cursor and the marks on the board follow `news`."""
        self.session.show_position(view, log, news)
        self.redraw()

    def redraw(self) -> None:
        if self.canvas.is_attached:
            self.canvas.redraw()

    def leave(self) -> None:
        session, error = self.session, self.session.save_error
        outcome = "over" if self.runner.view(None).over and session.live else "left"
        if error and self.seats:
            words = f"The game could not be saved: {error}"
            go = partial(self.finish, outcome)
            session.window = pages.question_window(session, "Not saved", words, "Leave", go, True)
        else:
            self.finish(outcome)

    def _save_as(self) -> None:
        if self.seats:
            self.anima.save_as(self.runner)
        else:
            self.session.say("You are only watching.")

    def finish(self, outcome: str) -> None:
        """Close the screen, with no question asked."""
        if self.is_active:
            self.dismiss(outcome)

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        session = self.session
        self._read_settings()
        session.remote = self.anima.profile.remote
        session.on_decision = self.on_my_decision
        self._stop_watching = self.runner.watch(self._runner_changed)
        if self.starts_runner:
            self.runner.start()
        self._settle()
        if self.shows_recap and session.seat and (news := session.feed.recap(session.seat)):
            session.window = pages.recap_window(session, news)

    def on_unmount(self) -> None:
        self._stop_watching()

    def on_screen_resume(self) -> None:
        self._read_settings()
        self.redraw()

    def _read_settings(self) -> None:
        session, settings = self.session, self.anima.profile.settings
        session.look, session.keys, session.pace = (
            self.anima.look,
            Keys(settings.keys),
            settings.pace,
        )

    def _runner_changed(self) -> None:
        self.post_message(self.Changed())

    def on_game_screen_changed(self) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self._next_step:
            self._next_step.stop()
        self._settle()
        self.redraw()

    def _settle(self) -> None:
        session = self.session
        wait = session.advance()
        self._next_step = self.set_timer(wait, self._catch_up) if wait else None
        if self._seen != (seen := (len(session.feed.shown), session.number)):
            self._seen = seen
            self.on_shown()

    def _paint(self, width: int, height: int) -> Picture:
        self.session.look, self.session.selection.goals = self.anima.look, tuple(self.goals())
        keys = tuple((key, label) for key, (label, _) in self.extra_keys().items() if label)
        return self.painter.paint(width, height, Extras(self.status_text(), self.banner(), keys))

    def _extra_rows(self) -> list[WindowRow]:
        look = self.session.look
        named = {key_name(key): does for key, does in self.extra_keys().items() if does[0]}
        widest = max(map(len, named), default=0)
        return [
            WindowRow(styled(look, (name.ljust(widest), "bold accent"), f" {label}"), handler)
            for name, (label, handler) in named.items()
        ]

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        session = self.session
        typed = event.character if event.is_printable and event.character else ""
        key = typed if typed.strip() else event.key
        action = session.keys.action(key, session.selection.moment) or ""
        session.selection.notice = ("", "")
        if session.line:
            self._type(session.line, event.key, typed)
        elif session.window:
            self.controls.in_window(action)
        elif extra := self.extra_keys().get(key):
            extra[1]()
        elif action:
            self.controls.act(action, event.time)
        self.redraw()

    def _type(self, line: Line, key: str, typed: str) -> None:
        erased = key == "backspace" and not line.text
        if key == "escape" or erased or (key == "enter" and line.entered(line.text)):
            self.session.line = None
        elif typed:
            line.type(typed)
        else:
            line.edit(key)

    def on_paste(self, event: events.Paste) -> None:
        if self.session.line:
            self.session.line.type(event.text[:1000])
            self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        session, controls = self.session, self.controls
        meaning = self.canvas.picture.meaning_at(event.screen_x, event.screen_y)
        session.selection.notice, session.line = ("", ""), None
        if session.window:
            self._click_window(meaning, event)
        elif event.button == 3:
            controls.act("back")
        elif isinstance(meaning, Square):
            session.selection.move_to(meaning)
        elif isinstance(meaning, ExtraKey):
            self.extra_keys()[meaning.key][1]()
        elif isinstance(meaning, KeyedOption):
            if not controls.too_soon(event.time):
                controls.choose(meaning)
        elif meaning and isinstance(meaning, str):
            controls.act(meaning, event.time)
        elif at := self.painter.square_at(event.screen_x, event.screen_y):
            controls.click_square(at, event.time)
        self.redraw()

    def _click_window(self, meaning: object, event: events.MouseDown) -> None:
        """A setting turns on with the left button and back with the right."""
        window = self.session.window
        assert window
        if isinstance(meaning, int):
            row, again = window.rows[meaning], window.rows[meaning] is window.current
            window.select(meaning)
            if row.turn:
                row.turn(-1 if event.button == 3 else 1)
            elif again or not row.detail:
                self.controls.pick(row)
        elif meaning is None or window.passing or event.button == 3:
            self.session.window = None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        session, at = self.session, self.painter.square_at(event.screen_x, event.screen_y)
        if at and at != session.selection.cursor and not (session.window or session.line):
            session.selection.move_to(at, scroll=False)
            session.selection.notice = ("", "")
            self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(1, event.shift or event.ctrl)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(-1, event.shift or event.ctrl)

    def on_mouse_scroll_right(self) -> None:
        self._wheel(1, True)

    def on_mouse_scroll_left(self) -> None:
        self._wheel(-1, True)

    def _wheel(self, way: int, sideways: bool) -> None:
        viewport, window = self.painter.viewport, self.session.window
        if window:
            window.move("down" if way > 0 else "up")
        elif sideways:
            viewport.left += way * WHEEL_SQUARES
        else:
            viewport.top += way * WHEEL_SQUARES
        self.redraw()

    def _ask_for_hint(self) -> None:
        if not self.session.selection.mine:
            self.session.say("A hint is for your own decisions.")
            return
        self.session.say("Thinking...", "muted")
        asked = (self.session.number, self.session.viewer)
        if asked != self._hinting:
            self._hinting = asked
            self.run_worker(self._show_hint(self.view, asked))

    async def _show_hint(self, seen: State, asked: tuple[int, int | None]) -> None:
        session, selection = self.session, self.session.selection
        command, why = await off_the_loop(self.runner.executor, _hint, seen, f"hint {asked[0]}")
        self._hinting = None
        if asked != (session.number, session.viewer):
            return
        at = command.square or (None if command.target is None else seen.units[command.target].at)
        selection.move_to(at or selection.cursor)
        selection.hinted = command
        does = f" {session.keys.shown('confirm')} does it." * (selection.prompt in LIST_PROMPTS)
        session.say(f"Hint: {why.rstrip('.')}.{does}", "accent")
        self.redraw()
