"""What each action does. Keys, clicks and menus all come through here."""

import time
from collections.abc import Callable
from functools import partial

from engine.analysis.options import Option
from engine.board.squares import Square
from engine.model.commands import Command
from engine.rules.activation import is_ready
from engine.rules.stats import innate_range, stat
from engine.text import inches
from tui.control.game.command_line import command_line
from tui.control.game.keyed_options import LIST_PROMPTS, KeyedOption, variants
from tui.control.game.session import GameSession
from tui.keys import ABILITY_KEYS, ACTIONS, BY_NAME
from tui.render.game.bars import choice_button
from tui.render.lines import fit, styled
from tui.screens.game import pages
from tui.screens.game.referee import step_window
from tui.screens.game.windows import Window, WindowRow

JUMP = 4
_WATCHING = ("card", "roster", "log", "threat", "zone", "help", "leave")
_PREVIEWED = ("seek", "escape", "use", "play")
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
CURSOR_STEPS = _DIRECTIONS | {
    f"jump-{name}": (x * JUMP, y * JUMP) for name, (x, y) in _DIRECTIONS.items()
}


class Controls:
    def __init__(self, session: GameSession, outer: dict[str, Callable[[], object]]) -> None:
        """`outer` holds the actions that reach beyond the game: help, hint, save-as, leave."""
        self.session, self.selection, self.outer = session, session.selection, outer
        self.guard_seconds = 0.4
        """A key this soon after a question opens was meant for what came before it."""
        self.extra_rows: Callable[[], list[WindowRow]] = list
        self.on_action: Callable[[str], None] = lambda _: None
        self._history: list[str] = []
        hand = partial(pages.hand_window, session, self.choose)
        self._actions: dict[str, Callable[[], object]] = {
            "confirm": self._confirm, "back": self._back, "skip": self._skip, "undo": session.undo,
            "next": partial(self._cycle, 1), "previous": partial(self._cycle, -1),
            "more": partial(self._vary, 1), "less": partial(self._vary, -1),
            "gnosis": self._gnosis, "threat": self._threat, "zone": self._cycle_radius,
            "command": self._type, "concede": self._concede,
            "hand": partial(pages.with_secrets, session, hand),
            "orders": lambda: pages.with_secrets(session, lambda: pages.orders_window(session)),
        }  # fmt: skip
        self._windows: dict[str, Callable[[], Window]] = {
            "card": lambda: pages.card_window(session, self.selection.subject),
            "roster": lambda: pages.roster_window(session),
            "log": lambda: pages.log_window(session),
            "menu": self._menu_window,
        }

    def too_soon(self, when: float) -> bool:
        """Whether a key or click at that time may not answer what is on the screen."""
        sudden = self.selection.prompt in (*LIST_PROMPTS, "place") or self.selection.view.over
        return sudden and when < self.session.asked_at + self.guard_seconds

    def act(self, action: str, when: float | None = None) -> None:
        selection = self.selection
        answers = action == "confirm" or any(c.action == action for c in selection.choices)
        if answers and self.too_soon(time.monotonic() if when is None else when):
            return
        self.on_action(action)
        if action in CURSOR_STEPS:
            across, down = CURSOR_STEPS[action]
            selection.move_to(Square(selection.cursor.column + across, selection.cursor.row + down))
        elif action in self._windows:
            self.session.window = self._windows[action]()
        elif handler := self.outer.get(action) or self._actions.get(action):
            handler()
        else:
            self._choose_by_key(action)

    def in_window(self, action: str) -> None:
        session, window = self.session, self.session.window
        assert window
        keyed = next((row for row in window.rows if action and row.action == action), None)
        if window.passing:
            session.window = None
            if action in (*CURSOR_STEPS, *self._windows, "help", "leave"):
                self.act(action)
        elif keyed or action in ("confirm", "skip"):
            self.pick(keyed or window.current)
        elif action in ("back", "leave") or (action and action == window.opened_by):
            session.window = None
        else:
            window.move(action)

    def pick(self, row: WindowRow | None) -> None:
        if row and row.turn and not row.pick:
            row.turn(1)
            return
        self.session.window = None
        if row and row.pick:
            row.pick()

    def click_square(self, at: Square, when: float) -> None:
        """The first click previews and the second commits. Activating needs only one."""
        selection, again = self.selection, at == self.selection.cursor
        if not again:
            selection.move_to(at, scroll=False)
        if selection.mine and (again or selection.prompt == "activate"):
            self.act("confirm", when)

    def choose(self, choice: KeyedOption) -> None:
        """An answer is taken at once. An action is previewed first, and its key again takes it."""
        selection, option = self.selection, choice.option
        if choice.action == "confirm" or (selection.aim == option and selection.prompt != "deploy"):
            self._confirm()
        elif choice.reason:
            self.session.say(f"{option.label}: {choice.reason}.")
        elif self._needs_aim(option):
            selection.take_aim(option)
        else:
            self.session.submit(selection.with_gnosis(option.command, option))

    def _needs_aim(self, option: Option) -> bool:
        selection = self.selection
        previewed = selection.prompt not in LIST_PROMPTS and option.command.verb in _PREVIEWED
        return (
            previewed
            or bool(option.aim)
            or len(variants(selection.view, option, option.command)) > 1
        )

    def _choose_by_key(self, action: str) -> None:
        selection = self.selection
        choice = next((c for c in selection.choices if c.action == action), None)
        wakes = selection.prompt == "activate" and action != "end" and not choice
        if choice:
            self.choose(choice)
        elif wakes and (command := selection.command()):
            if self.session.submit(command) and selection.prompt == "action":
                self._choose_by_key(action)
        elif selection.prompt == "activate":
            self.session.say("Activate one of your ready units first.")
        elif selection.mine:
            what = "That key" if action in ABILITY_KEYS else BY_NAME[action].description
            self.session.say(f"{what}: not at this prompt.")

    def _confirm(self) -> None:
        selection, session = self.selection, self.session
        if selection.view.over and session.live:
            self.outer["leave"]()
        elif not selection.mine:
            self._skip()
        elif command := selection.command():
            session.submit(command)
        elif selection.prompt == "referee":
            session.window = step_window(session)
        elif (other := self.other_ready_unit()) is not None and session.undo():
            session.submit(Command("activate", other))
        elif selection.prompt in LIST_PROMPTS:
            keys = [
                session.keys.shown(c.action) for c in selection.choices if c.action and not c.reason
            ]
            session.say(f"Answer with its key: {', '.join(keys)}.")

    def other_ready_unit(self) -> int | None:
        """The friend under the cursor, while the active unit has done nothing."""
        view, unit = self.selection.view, self.selection.view.unit_at(self.selection.cursor)
        own = unit and unit is not view.active and unit.seat == self.session.seat
        return unit.id if unit and own and is_ready(unit) and self._just_activated() else None

    def _just_activated(self) -> bool:
        shown, selection = self.session.feed.shown, self.selection
        last = next((entry.command for entry in reversed(shown) if entry.seat), "")
        return selection.prompt == "action" and not selection.aim and last.startswith("activate")

    def _back(self) -> None:
        selection = self.selection
        if selection.hinted:
            selection.hinted = None
        elif selection.aim and selection.prompt not in ("deploy", "place"):
            selection.aim = None
        elif selection.radius or selection.threat:
            selection.radius, selection.threat = "", False
        elif not selection.mine:
            self._skip()
        elif selection.focus and selection.focus.at and selection.focus.at != selection.cursor:
            selection.move_to(selection.focus.at)
        elif self._just_activated():
            at = selection.cursor
            self.session.undo()
            selection.move_to(at)

    def _skip(self) -> None:
        if not self.selection.mine and self.session.live:
            self.session.skip()

    def _cycle(self, step: int) -> None:
        selection = self.selection
        if selection.prompt == "deploy" and selection.aim:
            waiting = [choice.option for choice in selection.choices if choice.option.aim]
            selection.aim = waiting[(waiting.index(selection.aim) + step) % len(waiting)]
        elif stops := selection.tab_stops():
            place = stops.index(selection.cursor) if selection.cursor in stops else -max(step, 0)
            selection.move_to(stops[(place + step) % len(stops)])

    def _vary(self, step: int) -> None:
        self.selection.variant += step
        self.selection.hinted = None

    def _gnosis(self) -> None:
        selection = self.selection
        if selection.view.setup.rules != "full":
            self.session.say("Gnosis belongs to the full rules.")
        elif steps := selection.gnosis_steps():
            selection.gnosis = (selection.gnosis + 1) % (steps + 1)
        else:
            self.session.say("There is no Gnosis to spend, or no roll to spend it on.")

    def _threat(self) -> None:
        self.selection.threat, self.selection.radius = not self.selection.threat, ""
        if self.selection.threat:
            words = "An enemy could attack a unit at x in this turn, and at + in its next."
            self.session.say(f"{words} Point at an enemy to see its reach alone.", "")

    def _cycle_radius(self) -> None:
        selection, unit = self.selection, self.selection.subject
        reach = innate_range(selection.view, unit)
        selection.radius = {"": "zone", "zone": "range" if reach else ""}.get(selection.radius, "")
        if selection.radius:
            size = reach if selection.radius == "range" else stat(selection.view, unit, "zone")
            what = "range and sight" if selection.radius == "range" else "Control Zone"
            self.session.say(f"{unit.name}'s {what}: {inches(size)}.", "")

    def _type(self) -> None:
        self.session.line = command_line(self.session, self._history, self.act)

    def _concede(self) -> None:
        session = self.session
        if session.seat is None:
            session.say("You are only watching.")
            return
        words = f"{self.selection.view.name(session.seat)}'s units will be removed from the game."
        concede = partial(session.submit, Command("concede"))
        session.window = pages.question_window(session, "Concede?", words, "Concede", concede, True)

    def _menu_window(self) -> Window:
        widest = max(row.text.cell_len for row in self._menu(0))
        return Window("Menu", self._menu, min(max(widest + 8, 40), 80), opened_by="menu")

    def _menu(self, _: int) -> list[WindowRow]:
        """Everything that has a key, so that the mouse can reach it too."""
        look, keys = self.session.look, self.session.keys
        rows = []
        for choice in self.selection.choices:
            if choice.option.power or not choice.action:
                text = fit(look, choice_button(look, keys, choice).text, 24)
                why = styled(look, text, (choice.reason or "", "faint"))
                rows.append(WindowRow(why, partial(self.choose, choice), action=choice.action))
        also = ("undo", "gnosis") if self.selection.view.setup.rules == "full" else ("undo",)
        for action in ACTIONS:
            listed = action.group in ("Looking", "Game") or action.name in also
            if (
                listed
                and action.name != "menu"
                and (self.session.seats or action.name in _WATCHING)
            ):
                words = action.description
                words = "Leave" if action.name == "leave" and not self.session.live else words
                text = styled(look, (keys.shown(action.name), "bold accent"), f" {words}")
                rows.append(WindowRow(text, partial(self.act, action.name), action=action.name))
        extra = self.extra_rows()
        return rows + extra if self.session.live else extra + rows
