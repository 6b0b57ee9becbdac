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
from tui.keys import ABILITY_KEYS, ACTIONS, BY_NAME
from tui.render.lines import fit, styled
from tui.screens.game import pages
from tui.screens.game.bars import choice_button
from tui.screens.game.choices import ASKED, KeyedOption, variants
from tui.screens.game.referee import step_window
from tui.screens.game.session import GameSession
from tui.screens.game.typed import command_line
from tui.screens.game.windows import Window, WindowRow

JUMP = 4
_WATCHING = ("card", "roster", "log", "threat", "zone", "help", "leave")
_PREVIEWED = ("seek", "escape", "use", "play")
_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
STRIDES = _WAYS | {f"jump-{name}": (x * JUMP, y * JUMP) for name, (x, y) in _WAYS.items()}


class Controls:
    def __init__(self, session: GameSession, outer: dict[str, Callable[[], object]]) -> None:
        """`outer` holds the actions that reach beyond the game: help, hint, save-as, leave."""
        self.session, self.table, self.outer = session, session.table, outer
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
            "gnosis": self._gnosis, "threat": self._threat, "zone": self._ring,
            "command": self._type, "concede": self._concede,
            "hand": partial(pages.with_secrets, session, hand),
            "orders": lambda: pages.with_secrets(session, lambda: pages.orders_window(session)),
        }  # fmt: skip
        self._windows: dict[str, Callable[[], Window]] = {
            "card": lambda: pages.card_window(session, self.table.subject),
            "roster": lambda: pages.roster_window(session),
            "log": lambda: pages.log_window(session),
            "menu": self._menu_window,
        }

    def too_soon(self, when: float) -> bool:
        """Whether a key or click at that time may not answer what is on the screen."""
        sudden = self.table.prompt in (*ASKED, "place") or self.table.view.over
        return sudden and when < self.session.asked_at + self.guard_seconds

    def act(self, action: str, when: float | None = None) -> None:
        table = self.table
        answers = action == "confirm" or any(c.action == action for c in table.choices)
        if answers and self.too_soon(time.monotonic() if when is None else when):
            return
        self.on_action(action)
        if action in STRIDES:
            across, down = STRIDES[action]
            table.move_to(Square(table.cursor.column + across, table.cursor.row + down))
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
            if action in (*STRIDES, *self._windows, "help", "leave"):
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
        table, again = self.table, at == self.table.cursor
        if not again:
            table.move_to(at, scroll=False)
        if table.mine and (again or table.prompt == "activate"):
            self.act("confirm", when)

    def choose(self, choice: KeyedOption) -> None:
        """An answer is taken at once. An action is previewed first, and its key again takes it."""
        table, option = self.table, choice.option
        if choice.action == "confirm" or (table.aim == option and table.prompt != "deploy"):
            self._confirm()
        elif choice.reason:
            self.session.say(f"{option.label}: {choice.reason}.")
        elif self._needs_aim(option):
            table.take_aim(option)
        else:
            self.session.submit(table.with_gnosis(option.command, option))

    def _needs_aim(self, option: Option) -> bool:
        table = self.table
        previewed = table.prompt not in ASKED and option.command.verb in _PREVIEWED
        return (
            previewed or bool(option.aim) or len(variants(table.view, option, option.command)) > 1
        )

    def _choose_by_key(self, action: str) -> None:
        table = self.table
        choice = next((c for c in table.choices if c.action == action), None)
        wakes = table.prompt == "activate" and action != "end" and not choice
        if choice:
            self.choose(choice)
        elif wakes and (command := table.command()):
            if self.session.submit(command) and table.prompt == "action":
                self._choose_by_key(action)
        elif table.prompt == "activate":
            self.session.say("Activate one of your ready units first.")
        elif table.mine:
            what = "That key" if action in ABILITY_KEYS else BY_NAME[action].description
            self.session.say(f"{what}: not at this prompt.")

    def _confirm(self) -> None:
        table, session = self.table, self.session
        if table.view.over and session.live:
            self.outer["leave"]()
        elif not table.mine:
            self._skip()
        elif command := table.command():
            session.submit(command)
        elif table.prompt == "referee":
            session.window = step_window(session)
        elif (other := self.other_ready_unit()) is not None and session.undo():
            session.submit(Command("activate", other))
        elif table.prompt in ASKED:
            keys = [
                session.keys.shown(c.action) for c in table.choices if c.action and not c.reason
            ]
            session.say(f"Answer with its key: {', '.join(keys)}.")

    def other_ready_unit(self) -> int | None:
        """The friend under the cursor, while the active unit has done nothing."""
        view, unit = self.table.view, self.table.view.unit_at(self.table.cursor)
        own = unit and unit is not view.active and unit.seat == self.session.seat
        return unit.id if unit and own and is_ready(unit) and self._fresh() else None

    def _fresh(self) -> bool:
        shown, table = self.session.feed.shown, self.table
        last = next((entry.command for entry in reversed(shown) if entry.seat), "")
        return table.prompt == "action" and not table.aim and last.startswith("activate")

    def _back(self) -> None:
        table = self.table
        if table.hinted:
            table.hinted = None
        elif table.aim and table.prompt not in ("deploy", "place"):
            table.aim = None
        elif table.ring or table.threat:
            table.ring, table.threat = "", False
        elif not table.mine:
            self._skip()
        elif table.focus and table.focus.at and table.focus.at != table.cursor:
            table.move_to(table.focus.at)
        elif self._fresh():
            at = table.cursor
            self.session.undo()
            table.move_to(at)

    def _skip(self) -> None:
        if not self.table.mine and self.session.live:
            self.session.skip()

    def _cycle(self, step: int) -> None:
        table = self.table
        if table.prompt == "deploy" and table.aim:
            waiting = [choice.option for choice in table.choices if choice.option.aim]
            table.aim = waiting[(waiting.index(table.aim) + step) % len(waiting)]
        elif stops := table.stops():
            place = stops.index(table.cursor) if table.cursor in stops else -max(step, 0)
            table.move_to(stops[(place + step) % len(stops)])

    def _vary(self, step: int) -> None:
        self.table.variant += step
        self.table.hinted = None

    def _gnosis(self) -> None:
        table = self.table
        if table.view.setup.rules != "full":
            self.session.say("Gnosis belongs to the full rules.")
        elif steps := table.gnosis_steps():
            table.gnosis = (table.gnosis + 1) % (steps + 1)
        else:
            self.session.say("There is no Gnosis to spend, or no roll to spend it on.")

    def _threat(self) -> None:
        self.table.threat, self.table.ring = not self.table.threat, ""
        if self.table.threat:
            words = "An enemy could attack a unit at x in this turn, and at + in its next."
            self.session.say(f"{words} Point at an enemy to see its reach alone.", "")

    def _ring(self) -> None:
        table, unit = self.table, self.table.subject
        reach = innate_range(table.view, unit)
        table.ring = {"": "zone", "zone": "range" if reach else ""}.get(table.ring, "")
        if table.ring:
            size = reach if table.ring == "range" else stat(table.view, unit, "zone")
            what = "range and sight" if table.ring == "range" else "Control Zone"
            self.session.say(f"{unit.name}'s {what}: {inches(size)}.", "")

    def _type(self) -> None:
        self.session.line = command_line(self.session, self._history, self.act)

    def _concede(self) -> None:
        session = self.session
        if session.seat is None:
            session.say("You are only watching.")
            return
        words = f"{self.table.view.name(session.seat)}'s units will be removed from the game."
        concede = partial(session.submit, Command("concede"))
        session.window = pages.question_window(session, "Concede?", words, "Concede", concede, True)

    def _menu_window(self) -> Window:
        widest = max(row.text.cell_len for row in self._menu(0))
        return Window("Menu", self._menu, min(max(widest + 8, 40), 80), opened_by="menu")

    def _menu(self, _: int) -> list[WindowRow]:
        """Everything that has a key, so that the mouse can reach it too."""
        look, keys = self.session.look, self.session.keys
        rows = []
        for choice in self.table.choices:
            if choice.option.power or not choice.action:
                text = fit(look, choice_button(look, keys, choice).text, 24)
                why = styled(look, text, (choice.reason or "", "faint"))
                rows.append(WindowRow(why, partial(self.choose, choice), action=choice.action))
        also = ("undo", "gnosis") if self.table.view.setup.rules == "full" else ("undo",)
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
