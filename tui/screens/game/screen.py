"""The game screen: it joins Textual's events and a runner's changes to the controls."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer

from engine.board.squares import Square
from engine.limits import LONGEST_COMMAND
from engine.model.commands import Command
from engine.model.records import Unit
from engine.model.state import State
from tui.control import requests
from tui.control.game.command_line import CommandLine
from tui.control.game.controls import Controls, ExtraAction
from tui.control.game.hints import Hints
from tui.control.game.keyed_options import KeyedOption
from tui.control.game.session import GameSession
from tui.control.runner import Runner
from tui.keys import KeyMap
from tui.render.game.painter import Extras, Painter
from tui.render.picture import Picture
from tui.render.previews import preview_lines
from tui.screens.game.bindings import game_bindings
from tui.screens.game.preparer import Preparer
from tui.widgets.base_app import BaseApp
from tui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from tui.screens.game.dialogs import GameDialog

WHEEL_SQUARES = 3
COMMAND_PROMPT = ":"


def _window(name: str, *arguments: object) -> "GameDialog":
    """By its module in this folder and its name. The board is drawn before any is imported."""
    window: GameDialog = resolve_name(f"{__package__}.{name}")(*arguments)
    return window


class GameScreen(Screen[str], inherit_bindings=False):
    """Dismissed with "left" or "over". The caller closes the runner.

    `seats` are those played here: several for hot seat, none for a spectator. Lessons, replays
    and served games override `extras`, `extra_actions`, `goals` and `on_shown`.
    """

    app: BaseApp
    DEFAULT_CSS = "GameScreen { overflow: hidden; padding: 0; }"
    BINDINGS = [*game_bindings()]
    starts_runner: ClassVar[bool] = True
    shows_recap: ClassVar[bool] = True

    class Changed(Message):
        """Posted by the runner's listener, which may be called from another connection's task."""

    def __init__(self, runner: Runner, seats: tuple[int, ...]) -> None:
        super().__init__()
        self.runner, self.seats = runner, seats
        self.session = session = GameSession(runner, seats)
        self.controls = Controls(session, self._screen_actions(), self.extra_actions)
        self.painter, self.canvas = Painter(session), Canvas(self._paint)
        self.dialog: GameDialog | None = None
        """The window or text field that is open over the board."""
        self._hints = Hints(session)
        self._preparer = Preparer(self, self.painter, self._paint_with)
        self._command_line = CommandLine(
            self.controls, self.close_dialog, self._show_card, self._show_odds
        )
        self._stop_watching: Callable[[], None] = lambda: None
        self._next_step: Timer | None = None
        self._seen: tuple[int, int] | None = None
        self._owes_recap = self.shows_recap
        session.on_seat_changed = self.close_dialog

    @property
    def view(self) -> State:
        """What is on the screen, which may be behind the game."""
        return self.session.selection.view

    def extras(self, width: int) -> Extras:
        """What is drawn besides the game."""
        return Extras()

    def extra_actions(self) -> dict[str, ExtraAction]:
        """Actions on offer now, by their names in tui.keys. They replace the game's own."""
        return {}

    def goals(self) -> Sequence[Square]:
        """Squares to mark on the board."""
        return ()

    def on_shown(self) -> None:
        """Another position is about to be drawn."""

    def say(self, words: str) -> None:
        """Shown under the board until the next action."""
        self.session.say(words, "accent")
        self.redraw()

    def redraw(self) -> None:
        if self.canvas.is_attached:
            self.canvas.redraw()
        if self.dialog:
            self.dialog.redraw()

    def open_dialog(self, dialog: "GameDialog") -> None:
        self.close_dialog()
        self.dialog, dialog.game = dialog, self
        self.app.push_screen(dialog)

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog.close()

    def confirm(self, title: str, words: str, yes: str, then: Callable[[], object]) -> None:
        self.open_dialog(_window("dialogs:GameConfirm", title, words, yes, then))

    def leave(self) -> None:
        outcome = "over" if self.runner.view(None).over and self.session.live else "left"
        if (error := self.session.save_error) and self.seats:
            words = f"The game could not be saved: {error}"
            self.confirm("Not saved", words, "Leave", partial(self.finish, outcome))
        else:
            self.finish(outcome)

    def finish(self, outcome: str) -> None:
        """Close the screen, with no question asked."""
        self.close_dialog()
        if self.is_active:
            self.dismiss(outcome)

    def _screen_actions(self) -> dict[str, Callable[[], object]]:
        def opens(name: str) -> Callable[[], None]:
            return lambda: self.open_dialog(_window(name, self))

        return {
            "card": lambda: self._show_card(self.session.selection.subject),
            "roster": opens("pages:roster_window"),
            "mission": opens("pages:mission_window"),
            "log": opens("pages:log_window"),
            "menu": opens("pages:menu_window"),
            "referee-step": opens("referee:step_window"),
            "hand": partial(self._with_secrets, opens("hand:HandWindow")),
            "orders": partial(self._with_secrets, opens("orders:orders_window")),
            "command": self._open_command_line,
            "concede": self._concede,
            "hint": self._ask_for_hint,
            "help": lambda: self.app.handle(requests.OpenPage("help")),
            "save-as": self._save_as,
            "leave": self.leave,
        }

    def _show_card(self, unit: Unit) -> None:
        self.open_dialog(_window("pages:card_window", self, unit))

    def _show_odds(self, command: Command) -> None:
        self.session.say(" ".join(preview_lines(self.view, command)), "")

    def _with_secrets(self, open_window: Callable[[], None]) -> None:
        """Open a window that only one seat may see. In hot seat the others are warned first."""
        session = self.session

        def show() -> None:
            session.show_secrets(True)
            open_window()

        if session.seat is None:
            session.say("You are only watching.")
        elif session.viewer:
            show()
        else:
            name = self.view.name(session.seat)
            words = f"Everybody but {name}: look away. {name}'s cards and true odds will be shown "
            self.confirm("Look away", f"{words}until another player must decide.", "Show", show)

    def _open_command_line(self) -> None:
        from tui.screens.game.dialogs import InputBar
        from tui.widgets.text_input import TextInput

        field = TextInput(longest=LONGEST_COMMAND, history=self._command_line.history)
        self.open_dialog(InputBar(COMMAND_PROMPT, field, self._command_line.enter))

    def _concede(self) -> None:
        session = self.session
        if session.seat is None:
            session.say("You are only watching.")
        else:
            words = f"{self.view.name(session.seat)}'s units will be removed from the game."
            self.confirm("Concede?", words, "Concede", partial(session.submit, Command("concede")))

    def _save_as(self) -> None:
        if self.seats:
            self.app.handle(requests.SaveGameAs(self.runner))
        else:
            self.session.say("You are only watching.")

    def _ask_for_hint(self) -> None:
        async def show(work: Awaitable[None]) -> None:
            await work
            self.redraw()

        if work := self._hints.ask():
            self.run_worker(show(work))

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        session, profile = self.session, self.app.profile
        session.keys, session.pace = KeyMap(profile.settings.keys), profile.settings.pace
        session.remote = profile.remote
        self._stop_watching = self.runner.watch(self._runner_changed)
        if self.starts_runner:
            self.runner.start()
        self._advance()
        self._show_recap()

    def on_unmount(self) -> None:
        self._stop_watching()

    def on_screen_resume(self) -> None:
        self.session.pace = self.app.profile.settings.pace
        self._show_recap()
        self.redraw()

    def _show_recap(self) -> None:
        """Once, when the screen is first on top."""
        if self._owes_recap and self.is_active:
            self._owes_recap, seat = False, self.session.seat
            if seat and (missed := self.session.feed.recap(seat)):
                self.open_dialog(_window("pages:RecapWindow", self, missed))

    def _runner_changed(self) -> None:
        self.post_message(self.Changed())

    def on_game_screen_changed(self) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self._next_step:
            self._next_step.stop()
        self._advance()
        self.redraw()

    def _advance(self) -> None:
        """Show the moves that are due, and set a timer for the next."""
        session = self.session
        wait = session.advance()
        self.controls.take_early_action()
        self._next_step = self.set_timer(wait, self._catch_up) if wait else None
        if self._seen != (seen := (len(session.feed.shown), session.number)):
            self._seen = seen
            self.on_shown()

    def _paint(self, width: int, height: int) -> Picture:
        selection, (prompt, text) = self.session.selection, self._line_typed()
        selection.goals, selection.typing = tuple(self.goals()), prompt is not None
        selection.typed_command = text if prompt == COMMAND_PROMPT else None
        return self.painter.paint(self.app.look, width, height, self.extras(width))

    def _line_typed(self) -> tuple[str | None, str]:
        """Its prompt and its text. The prompt is None while no line is open."""
        if self.dialog:
            from tui.screens.game.dialogs import InputBar

            if isinstance(self.dialog, InputBar):
                return self.dialog.prompt, self.dialog.text
        return None, ""

    def _paint_with(self, painter: Painter) -> Picture:
        width, height = self.canvas.size
        return painter.paint(self.app.look, width, height, self.extras(width))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take" or self.controls.offers(str(parameters[0]))

    def action_take(self, action: str) -> None:
        selection = self.session.selection
        hidden, selection.notice = selection.notice[0], ("", "")
        if not (hidden and action == "best-attack"):  # that key first brings its preview back
            self.controls.act(action, self.app.key_time)
        self.redraw()
        if self.app.can_draw and not self.session.remote:  # a server has no time to spare
            self._preparer.after(action)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.is_active:  # an earlier click has opened a window
            return
        selection, controls = self.session.selection, self.controls
        meaning = self.canvas.picture.meaning_at(event.screen_x, event.screen_y)
        selection.notice, selection.moment = ("", ""), None
        if event.button == 3:
            controls.act("back")
        elif isinstance(meaning, Square):
            selection.move_to(meaning)
        elif isinstance(meaning, KeyedOption):
            if not controls.too_soon(event.time):
                controls.choose(meaning)
        elif isinstance(meaning, str):
            controls.act(meaning, event.time)
        elif meaning is None and (at := self.painter.square_at(event.screen_x, event.screen_y)):
            controls.click_square(at, event.time)
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        selection = self.session.selection
        at = self.painter.square_at(event.screen_x, event.screen_y)
        covered = self.canvas.picture.meaning_at(event.screen_x, event.screen_y) is not None
        if at and at != selection.cursor and self.is_active and not covered:
            selection.move_to(at, scroll=False)
            selection.notice = ("", "")
            self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll_board(1, event.shift or event.ctrl)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll_board(-1, event.shift or event.ctrl)

    def on_mouse_scroll_right(self) -> None:
        self._scroll_board(1, True)

    def on_mouse_scroll_left(self) -> None:
        self._scroll_board(-1, True)

    def _scroll_board(self, direction: int, sideways: bool) -> None:
        if sideways:
            self.painter.viewport.left += direction * WHEEL_SQUARES
        else:
            self.painter.viewport.top += direction * WHEEL_SQUARES
        self.redraw()
