"""What each action does. Keys, clicks and menus all come through here."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from typing import NamedTuple

from engine.analysis.approaches import Approach
from engine.analysis.options import Option
from engine.board.squares import Square, between_centres
from engine.model.commands import Command
from engine.model.records import Unit
from engine.rules.stats import innate_range, stat
from engine.text import inches
from tui.control.game.hints import THINKING
from tui.control.game.keyed_options import LIST_PROMPTS, KeyedOption, variants
from tui.control.game.session import GameSession
from tui.keys import ABILITY_KEYS, ACTIONS, BY_NAME, GameAction

JUMP = 4
_FOR_SPECTATORS = (
    "card",
    "roster",
    "log",
    "threat",
    "zone",
    "close-up",
    "mission",
    "help",
    "leave",
)
_PREVIEWED = ("seek", "escape", "use", "play")
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
CURSOR_STEPS = {
    **_DIRECTIONS,
    **{f"jump-{name}": (x * JUMP, y * JUMP) for name, (x, y) in _DIRECTIONS.items()},
    "up-left": (-1, -1), "up-right": (1, -1), "down-left": (-1, 1), "down-right": (1, 1),
}  # fmt: skip
_SKIP_PAUSE = 1.5
"""In guards: the pause that ends a run of skips. A held key's first repeat comes sooner."""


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
        self._skipped_at = -inf
        """When Enter last skipped something, or came too soon after doing so."""
        self._picked: Approach | None = None
        """The move and attack that the attack's own key has just previewed."""
        self._early: tuple[str, int, int] | None = None
        """An action whose key came while the unit's last one was being shown, its turn and unit."""
        self._actions: dict[str, Callable[[], object]] = {
            "confirm": self._confirm, "back": self._back, "skip": self._skip, "undo": session.undo,
            "next": partial(self._cycle, 1), "previous": partial(self._cycle, -1),
            "more": partial(self._step_variant, 1), "less": partial(self._step_variant, -1),
            "gnosis": self._gnosis, "threat": self._threat, "zone": self._cycle_radius,
            "close-up": self._switch_view, "finish": self._finish,
            "best-attack": self._best_attack, **screen_actions,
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
        selection, when = self.selection, time.monotonic() if when is None else when
        had_moment, selection.moment = selection.moment is not None, None
        if extra := self._extra_actions().get(action):
            extra.run()
            return
        if action in ("confirm", "finish", "best-attack") and selection.awaits_hint:
            self.session.say(THINKING, "muted")  # it stands in the preview's place
            return
        selection.awaits_hint = False
        if action == "confirm" and self._only_skips(when, had_moment):
            return
        if action in ("finish", "best-attack") and self._follows_a_wait(when):
            return
        answers = action == "confirm" or any(c.action == action for c in selection.answers)
        if answers and self.too_soon(when):
            return
        self.last_action, self._skipped_at = action, -inf
        if action in ("back", "undo"):
            self._early = None
        if action in ("up", "down") and selection.prompt in LIST_PROMPTS and not selection.aim:
            self._step_row(CURSOR_STEPS[action][1])
        elif action in CURSOR_STEPS:
            across, down = CURSOR_STEPS[action]
            selection.move_to(Square(selection.cursor.column + across, selection.cursor.row + down))
        elif handler := self._actions.get(action):
            handler()
        elif action in BY_NAME:
            self._choose_by_key(action)

    def _only_skips(self, when: float, had_moment: bool) -> bool:
        """Whether an Enter may have been meant to skip the others' moves, or a blow's moment.

        One that strikes the same blow again passes through the moment.
        """
        session, selection, guard = self.session, self.selection, self.guard_seconds
        if not session.live:
            return False
        waiting = not (selection.mine or selection.view.over)
        if waiting or when < self._skipped_at + _SKIP_PAUSE * guard:
            self._skipped_at = when
            self._skip()
            return True
        repeats = session.last_order and session.last_order == selection.command()
        return self._follows_a_wait(when) or (had_moment and not repeats)

    def _follows_a_wait(self, when: float) -> bool:
        """Whether the key came too soon after the others' moves for its preview to be read."""
        return self.session.was_waiting and when < self.session.asked_at + self.guard_seconds

    def take_early_action(self) -> None:
        """Take the action whose key came early, if the same unit is the next to be asked."""
        selection, view = self.selection, self.selection.view
        if self._early is None:
            return
        action, *activation = self._early
        same = activation == [view.turn, view.active and view.active.id]
        if selection.mine or not same:
            self._early = None
        if same and selection.prompt == "action":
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
        order = selection.order() if selection.prompt == "activate" else None
        again |= bool(order and not order.activated)
        if selection.mine and again:
            self.act("confirm", when)

    def choose(self, choice: KeyedOption) -> None:
        """An answer is taken at once. An action is previewed first, and its key again takes it."""
        selection, option = self.selection, choice.option
        previewed = selection.aim == option and not selection.hinted
        if choice.action == "confirm" or (previewed and selection.prompt != "deploy"):
            self._confirm()
        elif choice.plan:
            self.session.answer_attack([step.command for step in choice.plan.steps])
        elif self._pick_way(choice):
            return
        elif choice.reason:
            self.session.say(f"{option.label}: {choice.reason}.")
        elif self._needs_aim(option):
            selection.take_aim(option)
        else:
            self.session.submit(selection.with_gnosis(option.command, option))

    def _pick_way(self, choice: KeyedOption) -> bool:
        """For an attack that needs a move first: preview the two, or else give that order."""
        selection, option = self.selection, choice.option
        if selection.prompt != "action" or option.aim != "unit":
            return False
        view, cursor, direct = selection.view, selection.cursor, selection.squares_for(option)
        if cursor in direct:
            return False
        order = selection.order()
        if order and order.move and order.option == option and self._picked == order:
            self._confirm()
            return True
        pointed = view.unit_at(cursor)
        enemies = view.enemies(selection.focus) if selection.focus else []
        enemies.sort(key=lambda enemy: between_centres(enemy.square, cursor))
        for enemy in [pointed] if pointed in enemies else [] if direct else enemies:
            for place, way in enumerate(selection.orders_at(enemy.square)):
                if way.option == option:
                    selection.aim = None
                    selection.move_to(enemy.square)
                    selection.variant = place
                    self._picked = selection.order()
                    return True
        return False

    def _step_row(self, step: int) -> None:
        selection = self.selection
        place = -max(step, 0) if selection.row is None else selection.row
        selection.row, selection.hinted = (place + step) % len(selection.answers), None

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
        choice = next(
            (c for c in (*selection.answers, *selection.choices) if c.action == action), None
        )
        activates = selection.prompt == "activate" and action != "end" and not choice
        if choice:
            self.choose(choice)
        elif activates and (unit := self._previewed_unit()):
            at = selection.cursor
            if self.session.submit(Command("activate", unit.id)) and selection.prompt == "action":
                selection.move_to(at)
                self._choose_by_key(action)
        elif selection.prompt == "activate":
            self.session.say("Activate one of your ready units first.")
        elif selection.mine:
            what = "That key" if action in ABILITY_KEYS else BY_NAME[action].description
            self.session.say(f"{what}: not at this prompt.")
        elif (unit := selection.view.active) and unit.seat in self.session.seats:
            self._early = (action, selection.view.turn, unit.id)

    def _previewed_unit(self) -> Unit | None:
        """Between activations: the ready unit that the preview would activate."""
        unit, order = self.selection.next_to_act, self.selection.order()
        meant = unit and order and (order.activated or order.command.target == unit.id)
        return unit if meant else None

    def _confirm(self) -> None:
        selection, session = self.selection, self.session
        if selection.view.over and session.live:
            self._actions["leave"]()
        elif order := selection.order():
            session.give(order)
        elif selection.row is not None and selection.prompt in LIST_PROMPTS:
            self.choose(selection.answers[selection.row])
        elif selection.prompt == "referee":
            self._actions["referee-step"]()
        elif (other := session.other_ready_unit()) is not None and session.undo():
            session.submit(Command("activate", other))
        elif selection.prompt in LIST_PROMPTS:
            keys = [
                session.keys.shown(c.action) for c in selection.answers if c.action and not c.reason
            ]
            session.say(f"Answer with its key: {', '.join(keys)}.")

    def _finish(self) -> None:
        """Give the previewed order, and end the activation once it has been carried out."""
        selection, session = self.selection, self.session
        view, order = selection.view, selection.order()
        unit = view.active or selection.next_to_act
        if selection.prompt not in ("action", "activate") or not (unit and order):
            self._choose_by_key("end")
        elif session.give(order):
            self._early = ("end", view.turn, unit.id)
            self.take_early_action()

    def _best_attack(self) -> None:
        """Give that order if it is on show. From elsewhere, go back to the unit and show it."""
        selection = self.selection
        unit = selection.view.active if selection.prompt == "action" else selection.next_to_act
        if order := selection.best_attack():
            selection.move_to(selection.view.units[order.command.target or 0].square)
            self.session.give(order)
        elif unit:
            selection.aim = None
            selection.move_to(unit.square)
            if not selection.best_attack():
                self.session.say(f"{unit.name} can attack nobody from where it is.")

    def _back(self) -> None:
        selection = self.selection
        unit = selection.focus or selection.next_to_act
        if selection.hinted or (selection.aim and selection.prompt not in ("deploy", "place")):
            if not selection.hinted:
                selection.aim = None
            selection.hinted = None
            # Left where it was, the cursor would have Enter give much the same order.
            if selection.prompt == "action" and unit and unit.at:
                selection.move_to(unit.at)
        elif selection.radius or selection.threat:
            selection.radius, selection.threat = "", False
        elif not selection.mine:
            self._skip()
        elif unit and unit.at and unit.at != selection.cursor:
            selection.move_to(unit.at)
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
        selection = self.selection
        selection.variant += step
        selection.hinted = None
        self._keep_row()

    def _keep_row(self) -> None:
        """Another amount, or Gnosis, can leave fewer answers."""
        if (row := self.selection.row) is not None:
            self.selection.row = min(row, len(self.selection.answers) - 1)

    def _gnosis(self) -> None:
        selection = self.selection
        if selection.view.setup.rules != "full":
            self.session.say("Gnosis belongs to the full rules.")
        elif steps := selection.gnosis_steps():
            selection.gnosis = (selection.gnosis + 1) % (steps + 1)
            self._keep_row()
        else:
            self.session.say("There is no Gnosis to spend, or no roll to spend it on.")

    def _threat(self) -> None:
        self.selection.threat, self.selection.radius = not self.selection.threat, ""

    def _switch_view(self) -> None:
        self.selection.other_view = not self.selection.other_view

    def _cycle_radius(self) -> None:
        selection, unit = self.selection, self.selection.subject
        reach = innate_range(selection.view, unit)
        selection.radius = {"": "zone", "zone": "range" if reach else ""}.get(selection.radius, "")
        if selection.radius:
            size = reach if selection.radius == "range" else stat(selection.view, unit, "zone")
            what = "range and sight" if selection.radius == "range" else "Control Zone"
            self.session.say(f"{unit.name}'s {what}: {inches(size)}.", "")
