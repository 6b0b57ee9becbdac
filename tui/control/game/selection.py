"""The view on the screen, the cursor, and the decision that is being put together."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar, cast

from engine.analysis.approaches import Approach, PossibleHit, best_hit, hits_now, possible_hits
from engine.analysis.fights import fight_of
from engine.analysis.lookahead import changes_nothing, life_restored
from engine.analysis.options import Option, commands, gnosis_for
from engine.board.squares import Square, between_centres
from engine.model.arrival_steps import AskFreeAttack, AskSquare
from engine.model.commands import Command
from engine.model.events import Event
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import AskApproval, AskChoice, AskOffer, AskPlace, AskReferee, AskUpkeep
from engine.rules.activation import is_ready
from engine.rules.deployment import usual_square
from engine.rules.objectives import is_finished, square_of
from tui.control.game.answers import attack_answers
from tui.control.game.keyed_options import (
    LIST_PROMPTS,
    KeyedOption,
    choices,
)
from tui.control.game.moments import Moment
from tui.control.game.orders import orders_before_activating, orders_for
from tui.keys import KeyContext

T = TypeVar("T")
MOST_CACHED = 400
FEW_SQUARES = 12
"""Tab goes through the squares on offer where there are no more than this."""
_ANSWERED_LIKE = {"square": "place", "free-attack": "place", "redeploy": "deploy"}


class Selection:
    def __init__(self, view: State, seats: tuple[int, ...]) -> None:
        self.view, self.seats = view, seats
        self.view_before = view
        """The view from before the last thing that happened on the board."""
        self.mine = False
        """Whether the view's pending decision is to be taken here and now."""
        self.cursor = next((unit.at for unit in view.units if unit.at), Square(0, 0))
        self.scroll_to: list[Square] = [self.cursor]
        """Squares that the next drawing should scroll to, the most important last."""
        self.recent_units: list[int] = []
        """Units whose cards were shown, the latest first."""
        self.aim: Option | None = None
        """The option for which a target, a square or an amount is being picked."""
        self.hinted: Command | None = None
        self.awaits_hint = False
        """Whether a hint has been asked for, and nothing has been done since."""
        self.variant = self.gnosis = 0
        self.row: int | None = None
        """The place of the answer that has been picked out with the arrows."""
        self.threat = False
        self.other_view = False
        """Whether the player has switched from the usual view: the close-up where it fits."""
        self.moment: Moment | None = None
        """The blow or removal that is being shown on the board."""
        self.radius = ""
        """Which reach of the unit under the cursor is shaded: "zone", "range" or none."""
        self.most_compared = 12
        """Of so many ready units, the cursor starts on the one with the best attack."""
        self.typing = False
        """Whether a text field is open."""
        self.typed_command: str | None = None
        """What the command line holds so far, while it is open."""
        self.goals: tuple[Square, ...] = ()
        """Squares that a lesson points at."""
        self.notice = ("", "")
        """Words and their style, which stand in the preview's place until the next key."""
        self._cache = OrderedDict[Hashable, object]()

    def cached(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result of `work`, which is kept until the view changes."""
        cache = self._cache
        try:
            cache.move_to_end(key)
        except KeyError:
            pass
        else:
            return cast(T, cache[key])
        cache[key] = found = work()
        if len(cache) > MOST_CACHED:
            cache.popitem(last=False)
        return found

    def show(self, view: State, events: Sequence[Event], mine: bool) -> None:
        if any(event.kind in ("activate", "move", "hit", "miss", "use") for event in events):
            self.view_before = self.view
        self.view, self.mine, self._cache = view, mine, OrderedDict()
        self.recent_units = [number for number in self.recent_units if number < len(view.units)]
        for kind in ("deploy", "activate", "use", "move", "declare"):
            for event in (e for e in events if e.kind == kind):
                self._move_to_units(event.unit, event.other if kind != "move" else None)

    def begin_decision(self) -> None:
        """Forget what was half chosen, and put the cursor where the new prompt is."""
        self.aim, self.hinted, self.variant, self.gnosis = None, None, 0, 0
        view, focus, self.row, self.awaits_hint = self.view, self.focus, None, False
        if not self.mine:
            return
        if self.prompt == "activate":
            ready = self._ready_units()[: self.most_compared]
            best = max(ready, key=lambda unit: hit.worth if (hit := self._best_hit(unit)) else 0)
            self.move_to(best.square)
        elif self.prompt in ("deploy", "place"):
            self.take_aim(self.choices[0].option)
        elif self.prompt in LIST_PROMPTS and focus:
            self._move_to_units(view.attack.attacker if view.attacks else None, focus.id)
        elif focus and self.prompt == "action" and view.activation and view.activation.actions:
            if all(hit.enemy.at != self.cursor for hit in hits_now(view)):
                self._move_to_units(focus.id)
                if view.activation.moved and (found := self._best_hit(focus)):
                    self.move_to(found.enemy.square)
        elif focus and view.unit_at(self.cursor) is None:
            self._move_to_units(focus.id)

    def _move_to_units(self, *numbers: int | None) -> None:
        for number in numbers:
            known = number is not None and number < len(self.view.units)
            if known and (at := self.view.units[number or 0].at):
                self.move_to(at)

    def move_to(self, at: Square, scroll: bool = True) -> None:
        board = self.view.board
        column, row = min(max(at[0], 0), board.width - 1), min(max(at[1], 0), board.height - 1)
        self.cursor, self.hinted, self.awaits_hint = Square(column, row), None, False
        self.variant *= self.aim is not None or self.answers_attack
        self.scroll_to = [*self.scroll_to[-1:], self.cursor] if scroll else []
        if unit := self.view.unit_at(self.cursor):
            self.recent_units = [unit.id, *(n for n in self.recent_units if n != unit.id)]

    def show_hint(self, command: Command) -> None:
        """Put the cursor on a command's target, and make it what Enter does."""
        unit = None if command.target is None else self.view.units[command.target]
        self.move_to(command.square or (unit and unit.at) or self.cursor)
        self.hinted = command

    @property
    def prompt(self) -> str:
        """The kind of decision to be taken here; empty when there is none."""
        tag = self.view.pending.tag if self.mine and self.view.pending else ""
        return _ANSWERED_LIKE.get(tag, tag)

    @property
    def key_context(self) -> KeyContext:
        if self.prompt in (*LIST_PROMPTS, "place"):
            return "answering"
        return "deploying" if self.prompt == "deploy" else "acting"

    @property
    def focus(self) -> Unit | None:
        """The unit that the pending decision is about."""
        view, question = self.view, self.view.pending
        if isinstance(question, AskUpkeep | AskPlace | AskSquare | AskFreeAttack):
            return view.units[question.unit]
        if isinstance(question, AskOffer | AskChoice | AskReferee | AskApproval):
            return view.units[question.use.user]
        if self.prompt == "deploy" and self.aim and self.aim.command.target is not None:
            return view.units[self.aim.command.target]
        return view.units[view.attack.target] if view.attacks else view.active

    @property
    def subject(self) -> Unit:
        """The unit under the cursor, or else the acting one, or else the last one shown."""
        view = self.view
        return view.unit_at(self.cursor) or self.focus or view.units[(*self.recent_units, 0)[0]]

    @property
    def fight(self) -> list[Unit]:
        """The units in the fight under the cursor."""
        unit = self.view.unit_at(self.cursor)
        return self.cached(("fight", unit.id), lambda: fight_of(self.view, unit)) if unit else []

    @property
    def choices(self) -> list[KeyedOption]:
        unit = None if self.prompt == "deploy" else self.focus
        return self.cached("choices", lambda: choices(self.view, unit) if self.mine else [])

    @property
    def answers_attack(self) -> bool:
        return self.prompt in ("reaction", "intercept")

    @property
    def answers(self) -> list[KeyedOption]:
        """What the keys choose from: at an attack, the rows of the reaction window."""
        if not self.answers_attack:
            return self.choices
        key = ("answers", self.variant, self.gnosis)
        return self.cached(key, lambda: attack_answers(self.view, self.variant, self.with_gnosis))

    def legal(self, option: Option) -> list[Command]:
        return self.cached(("legal", option.command), lambda: commands(self.view, option))

    def squares_for(self, option: Option) -> list[Square]:
        """Where the cursor can stand for an option to be legal, the nearest first."""
        units, focus = self.view.units, self.focus
        here = focus.at if focus and focus.at else self.cursor
        legal = self.legal(option) if option.aim and self.prompt != "referee" else []
        found = dict.fromkeys(c.square or units[c.target or 0].square for c in legal)
        return sorted(found, key=lambda at: between_centres(here, at))

    def take_aim(self, option: Option) -> None:
        self.aim, self.variant, self.hinted = option, 0, None
        squares = self.squares_for(option)
        if self.prompt == "deploy" and self.focus:
            self.move_to(self.focus.at or usual_square(self.view, self.focus))
        elif (option.aim == "unit" or option.command.verb in ("claim", "lift")) and squares:
            useful = self._useful_targets(option) or squares
            if self.cursor not in useful or self.view.unit_at(self.cursor) is self.focus:
                self.move_to(useful[0])
        elif isinstance(self.view.pending, AskSquare) and squares:
            self.move_to(squares[0])
        elif option.power and option.power.ability.summons and squares:
            self.move_to(self._nearest_to_an_enemy(squares, self.view.units[option.power.user]))
        elif self.prompt == "place":
            self._move_to_units(self.focus.id if self.focus else None)

    def _nearest_to_an_enemy(self, squares: list[Square], of: Unit) -> Square:
        enemies = [enemy.square for enemy in self.view.enemies(of)] or squares[:1]
        return min(squares, key=lambda at: min(between_centres(at, there) for there in enemies))

    def _useful_targets(self, option: Option) -> list[Square]:
        """Those on which it would do something, the one that it hurts or heals most first."""
        view, found = self.view, dict[Square, float]()
        if self.prompt == "action":
            hits = (hit for hit in possible_hits(view) if hit.option == option)
            found = {hit.enemy.square: hit.worth for hit in hits}
        for command in self.legal(option) if option.power and not found else ():
            if command.target is not None and not changes_nothing(view, command):
                found[view.units[command.target].square] = life_restored(view, command)
        return sorted(
            filter(found.__contains__, self.squares_for(option)), key=lambda at: -found[at]
        )

    def _ready_units(self) -> list[Unit]:
        seat = self.view.pending and self.view.pending.seat
        return [unit for unit in self.view.units if unit.seat == seat and is_ready(unit)]

    def tab_stops(self) -> list[Square]:
        """Where Tab goes: the targets of the aim, a choice of ready units, or else all."""
        view = self.view
        units = [unit for unit in view.units if unit.at]
        if self.aim and self.aim.aim == "unit":
            return self.squares_for(self.aim)
        on_offer = self.squares_for(self.aim) if self.aim and self.prompt == "place" else []
        if isinstance(view.pending, AskSquare) and 0 < len(on_offer) <= FEW_SQUARES:
            return sorted(on_offer)
        ready = self._ready_units() if self.prompt == "activate" else []
        if len(ready) > 1:
            return [unit.square for unit in ready]
        if (focus := ready[0] if ready else self.focus) and (here := focus.at):
            units.sort(key=lambda u: between_centres(here, u.square))
            units.sort(key=lambda u: (u.side == focus.side, u is focus, u.hidden))
        numbers = range(len(view.objectives)) if self.prompt == "action" else ()
        goals = (square_of(view, n) for n in numbers if not is_finished(view, n))
        enemies = [unit.square for unit in units if focus and unit.side != focus.side]
        return list(dict.fromkeys((*enemies, *filter(None, goals), *(u.square for u in units))))

    def variants(self) -> list[Approach]:
        """What + and - step through, for the square under the cursor."""
        return self._variants_at(self.cursor)

    def _variants_at(self, at: Square) -> list[Approach]:
        view = self.view
        found = self.orders_at(at, self.aim) if self.mine else []
        if found or self.aim or (unit := self.next_to_act) is None:
            return found
        return self.cached(
            ("orders by", unit.id, at), lambda: orders_before_activating(view, unit, at)
        )

    @property
    def next_to_act(self) -> Unit | None:
        """Between activations: the last of the deciding seat's ready units that the cursor met."""
        question, met = self.view.pending, (self.view.units[n] for n in self.recent_units)
        if self.prompt != "activate" or question is None:
            return None
        return next((unit for unit in met if unit.seat == question.seat and is_ready(unit)), None)

    def orders_at(self, at: Square, aim: Option | None = None) -> list[Approach]:
        return self.cached(
            ("orders", aim and aim.command, at), lambda: orders_for(self.view, aim, at)
        )

    def order(self) -> Approach | None:
        """What Enter would do."""
        if self.hinted:
            return Approach(self.hinted)
        if not (found := self.variants()):
            return None
        way = found[self.variant % len(found)]
        return way._replace(command=self.with_gnosis(way.command, way.option))

    def command(self) -> Command | None:
        """The command of that order, less any move that comes first."""
        return order.command if (order := self.order()) else None

    def _best_hit(self, unit: Unit) -> PossibleHit | None:
        return self.cached(("best hit", unit.id), lambda: best_hit(self.view, unit))

    def best_attack(self) -> Approach | None:
        """With the cursor on the unit that is to act: what Enter would do at its best target."""
        unit = self.view.active if self.prompt == "action" else self.next_to_act
        idle = unit and unit.at == self.cursor and not (self.aim or self.hinted)
        if not (unit and idle and (hit := self._best_hit(unit))):
            return None
        # An enemy on a flag also offers the claim, which has no option.
        way = next((way for way in self._variants_at(hit.enemy.square) if way.option), None)
        return way and way._replace(command=self.with_gnosis(way.command, way.option))

    def with_gnosis(self, command: Command, option: Option | None) -> Command:
        """The command with Gnosis added: setting 1 is for the roll, 2 for a counter, 3 for both."""
        if not self.gnosis:
            return command
        allowed = gnosis_for(self.view, option or Option(command, ""))
        steps = (allowed[:1], allowed[1:] or allowed, allowed)
        return command._replace(options=steps[self.gnosis - 1])

    def gnosis_steps(self) -> int:
        """How many settings the Gnosis key has, apart from off."""
        question, open_to_it = self.view.pending, [c for c in self.answers if not c.reason]
        parts = (part for c in open_to_it for part in (c.plan.parts if c.plan else [c.option]))
        most = max((len(gnosis_for(self.view, part)) for part in parts), default=0)
        held = self.view.seats[question.seat - 1].gnosis if question else 0
        return 3 if most > 1 and held > 1 else most
