"""What each action does. Keys, clicks and menus all come through here."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from engine.analysis.options import Option
from engine.board.squares import Square
from engine.model.commands import Command
from engine.rules.stats import innate_range, stat
from engine.text import inches
from tui.control.game.keyed_options import LIST_PROMPTS, KeyedOption, variants
from tui.control.game.session import GameSession
from tui.keys import ABILITY_KEYS, ACTIONS, BY_NAME, GameAction

JUMP = 4
_FOR_SPECTATORS = ("card", "roster", "log", "threat", "zone", "help", "leave")
_PREVIEWED = ("seek", "escape", "use", "play")
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
CURSOR_STEPS = _DIRECTIONS | {
    f"jump-{name}": (x * JUMP, y * JUMP) for name, (x, y) in _DIRECTIONS.items()
}


class ExtraAction(NamedTuple):
    """An action that a lesson, a replay or a served game adds or replaces."""

    label: str
    """For the menu. One with none is not listed."""
    run: Callable[[], object]


class Controls:
    def __init__(
        self,
        session: GameSession,
        screen_actions: Mapping[str, Callable[[], object]],
        extra_actions: Callable[[], Mapping[str, ExtraAction]],
    ) -> None:
        """`screen_actions` are those that need a screen, such as opening a window or leaving."""
        self.session, self.selection = session, session.selection
        self._extra_actions = extra_actions
        self.guard_seconds = 0.4
        """A key this soon after a question opens was meant for what came before it."""
        self.last_action = ""
        self._actions: dict[str, Callable[[], object]] = {
            "confirm": self._confirm, "back": self._back, "skip": self._skip, "undo": session.undo,
            "next": partial(self._cycle, 1), "previous": partial(self._cycle, -1),
            "more": partial(self._step_variant, 1), "less": partial(self._step_variant, -1),
            "gnosis": self._gnosis, "threat": self._threat, "zone": self._cycle_radius,
            **screen_actions,
        }  # fmt: skip

    def too_soon(self, when: float) -> bool:
        """Whether a key or click at that time may not answer what is on the screen."""
        sudden = self.selection.prompt in (*LIST_PROMPTS, "place") or self.selection.view.over
        return sudden and when < self.session.asked_at + self.guard_seconds

    def offers(self, action: str) -> bool:
        """Whether an action's key stands for it now. At another prompt it may stand for another."""
        if action not in BY_NAME:
            return action in self._extra_actions()
        return BY_NAME[action].context in ("always", self.selection.key_context)

    def act(self, action: str, when: float | None = None) -> None:
        """Take an action of tui.keys. `when` is the time at which its key was pressed."""
        selection = self.selection
        if extra := self._extra_actions().get(action):
            extra.run()
            return
        answers = action == "confirm" or any(c.action == action for c in selection.choices)
        if answers and self.too_soon(time.monotonic() if when is None else when):
            return
        self.last_action = action
        if action in CURSOR_STEPS:
            across, down = CURSOR_STEPS[action]
            selection.move_to(Square(selection.cursor.column + across, selection.cursor.row + down))
        elif handler := self._actions.get(action):
            handler()
        elif action in BY_NAME:
            self._choose_by_key(action)

    def menu_actions(self) -> list[GameAction]:
        """The actions that the menu lists after the abilities."""
        also = ("undo", "gnosis") if self.selection.view.setup.rules == "full" else ("undo",)
        listed = (a for a in ACTIONS if a.group in ("Looking", "Game") or a.name in also)
        playing = bool(self.session.seats)
        return [a for a in listed if a.name != "menu" and (playing or a.name in _FOR_SPECTATORS)]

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
        activates = selection.prompt == "activate" and action != "end" and not choice
        if choice:
            self.choose(choice)
        elif activates and (command := selection.command()):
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
            self._actions["leave"]()
        elif not selection.mine:
            self._skip()
        elif command := selection.command():
            session.submit(command)
        elif selection.prompt == "referee":
            self._actions["referee-step"]()
        elif (other := session.other_ready_unit()) is not None and session.undo():
            session.submit(Command("activate", other))
        elif selection.prompt in LIST_PROMPTS:
            keys = [
                session.keys.shown(c.action) for c in selection.choices if c.action and not c.reason
            ]
            session.say(f"Answer with its key: {', '.join(keys)}.")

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
        elif self.session.just_activated():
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

    def _step_variant(self, step: int) -> None:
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
