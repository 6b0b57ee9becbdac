"""The ways to spend what is left of one activation, each with its worth."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple, TypeVar

from engine.ai.ability_candidates import AbilityCandidate, deeds, helps_an_attack, rehearsed, usable
from engine.ai.attack_candidates import AttackCandidate, AttackFinder
from engine.ai.attack_tables import KINDS, AttackOdds
from engine.ai.evaluation import NOBODY, Evaluation, TargetOutcome
from engine.ai.move_candidates import MoveFinder
from engine.analysis.options import Option, is_legal, options
from engine.model.commands import END, Command
from engine.model.state import State
from engine.rules.activation import activation_of, is_ready
from engine.rules.movement import ESCAPE_ON
from engine.rules.specials import own_move
from engine.rules.stats import forbidden_by, stat

Clock = Callable[[], bool]
T = TypeVar("T")
MOST_STRIKES, MOST_DEEDS, MOST_TRIALS = 800, 60, 8
"""Work is limited by count, so that a seed gives the same game on any machine."""
FUSS = 0.15
"""An action must gain this much, so that a unit with nothing to do stands still."""


class ActivationPlan(NamedTuple):
    value: float
    command: Command
    """Its first step. The rest is planned again once the dice have spoken."""
    at: int
    ap: int
    """Where it ends, and with how many AP."""
    deed: Command | None = None
    """The attack or ability that it is for."""
    struck: TargetOutcome = NOBODY
    blows: tuple[AttackOdds, ...] = ()
    extra: float = 0.0
    """The part of its value that is not in blows, squares and AP."""


def menu_for(state: State) -> list[Option]:
    """What the active unit could still do, ending apart."""
    activation = activation_of(state)
    if activation.closed or not is_ready(state.units[activation.unit]):
        return []
    idle = ["end", "walk", "run", "charge", "escape"] if activation.moved else ["end"]
    if activation.sought or not any(unit.hidden for unit in state.units):
        idle.append("seek")
    return usable(state, [option for option in options(state) if option.command.verb not in idle])


class ActivationPlanner:
    def __init__(
        self, field: Evaluation, menu: list[Option], late: Clock, escaped: bool = False
    ) -> None:
        self.late, self._trials = late, MOST_TRIALS
        activation = activation_of(field.state)
        self.field, self.menu, self.one = field, menu, field.fighters[activation.unit]
        self.acted, self.may_move = activation.acted, bool(menu) and not activation.moved
        self.free = escaped or activation.escaped or not self.one.engaged
        self.mover = MoveFinder(field, self.one)
        if self.may_move:
            self._find_ways()
        self._rests: dict[int, tuple[float, int, int]] = {}

    def _find_ways(self) -> None:
        if self.free:
            self.mover.add_basic_ways()
        for option in self.menu:
            power = option.power
            if power and power.ability.kind == "movement" and (effect := own_move(power)):
                self.mover.add_special_way(option, effect)

    @cached_property
    def strikes(self) -> list[AttackCandidate]:
        attacks = [option for option in self.menu if self.is_attack(option)]
        striker = AttackFinder(self.mover, attacks, self.may_move, self.free)
        return list(self._at_most(MOST_STRIKES, striker.strikes(with_moves=not self.acted)))

    def _at_most(self, most: int, items: Iterator[T]) -> Iterator[T]:
        return takewhile(lambda _: not self.late(), islice(items, most))

    def is_attack(self, option: Option) -> bool:
        if option.power:
            return option.power.ability.kind in KINDS
        verb = option.command.verb
        return verb in KINDS and not forbidden_by(self.field.state, self.one.unit, verb)

    @cached_property
    def plans(self) -> list[ActivationPlan]:
        """The best first. The rules may yet refuse one."""
        found = [self.stay(), *self._moves(), *self._attacks()]
        for deed in self._at_most(MOST_DEEDS, deeds(self.mover, self.menu, not self.acted)):
            found += self._deed(deed)
        if not self.free and self.may_move:
            found += self._escape()
        return sorted(found, key=lambda plan: -plan.value)

    def stay(self, paid: int = 0) -> ActivationPlan:
        at, ap = self.one.at, self.one.ap - paid
        return ActivationPlan(self.mover.value(at, ap), END, at, ap)

    def _moves(self, paid: int = 0) -> Iterator[ActivationPlan]:
        mover = self.mover
        for spot in mover.spots():
            ap, gain = self.one.ap - spot.way.cost - paid, spot.way.gain
            if ap >= 0:
                value = mover.value(spot.at, ap) + gain - FUSS * (1 + spot.way.cost)
                yield ActivationPlan(value, mover.command(spot), spot.at, ap, extra=gain)

    def _rest(self, ap: int) -> tuple[float, int, int]:
        """The best value, square and AP for a unit that has acted, and may still move."""
        if ap not in self._rests:
            value, here = self.mover.value, self.one.at
            ends = [
                (value(at, ap - way.cost) + way.gain - FUSS, at, ap - way.cost)
                for at, way in self.mover.spots()
                if way.cost <= ap
            ]
            self._rests[ap] = max([(value(here, ap), here, ap), *ends])
        return self._rests[ap]

    def _attacks(self, paid: int = 0, moving_first: bool = True) -> list[ActivationPlan]:
        return [
            self._attack(strike, self.one.ap - strike.cost - paid)
            for strike in self.strikes
            if strike.cost + paid <= self.one.ap and (moving_first or strike.spot is None)
        ]

    def _attack(self, strike: AttackCandidate, ap: int) -> ActivationPlan:
        mover, at, struck = self.mover, strike.at, strike.struck
        value = mover.value(at, ap, struck)
        if not strike.moves and mover.ways:
            _, away, left = self._rest(ap)
            if (moved := mover.value(away, left, struck) - FUSS) > value:
                value, at, ap = moved, away, left
        first = mover.command(strike.spot) if strike.spot else strike.command
        value += strike.gain - FUSS * (1 + strike.moves)
        return ActivationPlan(
            value, first, at, ap, strike.command, struck, strike.blows, strike.riders
        )

    def _deed(self, deed: AbilityCandidate) -> Iterator[ActivationPlan]:
        ap, spot = self.one.ap - deed.cost, deed.spot
        if spot:
            ap, gain = ap - spot.way.cost, deed.gain + spot.way.gain
            value = self.mover.value(spot.at, ap) + gain - 3 * FUSS
            yield ActivationPlan(
                value, self.mover.command(spot), spot.at, ap, deed.command, extra=gain
            )
            return
        if deed.gain > FUSS:
            value, at, left = self._rest(ap)
            yield _led_by(deed, [ActivationPlan(value, END, at, left)], deed.gain)
            if after := self._attacks(deed.cost, moving_first=not deed.acts):
                yield _led_by(deed, after, deed.gain)
        if deed.use is None:
            return
        frees = any(effect.do == "escape" for effect in deed.use.ability.effects)
        if frees and not self.free and self.may_move:
            yield _led_by(deed, self._once_free(deed.cost, not deed.acts), deed.gain)
        elif self._trials and helps_an_attack(self.field, deed.use, bool(self.strikes)):
            self._trials -= 1
            yield from self._prepared(deed)

    def _prepared(self, deed: AbilityCandidate) -> Iterator[ActivationPlan]:
        """The real rules try the ability, and the attacks that could follow it are weighed."""
        field = self.field
        state = rehearsed(field.state, deed.command)
        if state is None or state.pending != field.state.pending:
            return
        menu = menu_for(state)
        if not any(map(self.is_attack, menu)):
            return
        planner = ActivationPlanner(Evaluation(state, field.side, field.profile), menu, self.late)
        if not (after := planner._attacks()):
            return
        gain = deed.later
        if deed.chance < 1:
            failed = [plan.value for plan in self._attacks(deed.cost, moving_first=False)]
            worse = max([self._rest(self.one.ap - deed.cost)[0], *failed])
            gain -= (1 - deed.chance) * (max(plan.value for plan in after) - worse)
        yield _led_by(deed, after, gain)

    @cached_property
    def _escaped(self) -> "ActivationPlanner":
        return ActivationPlanner(self.field, self.menu, self.late, escaped=True)

    def _once_free(self, paid: int, moving_first: bool = True) -> list[ActivationPlan]:
        free = self._escaped
        return [self.stay(paid), *free._moves(paid), *free._attacks(paid, moving_first)]

    def _escape(self) -> Iterator[ActivationPlan]:
        state, one = self.field.state, self.one
        option = next((o for o in self.menu if o.command.verb == "escape"), None)
        if option is None or not self._wants_out() or not is_legal(state, option.command):
            return
        stuck = self.stay(option.cost)
        failed = max(plan.value for plan in (stuck, *self._attacks(option.cost)))
        best = max(plan.value for plan in self._once_free(option.cost))
        chance = min(max(11 - ESCAPE_ON + stat(state, one.unit, "escape"), 0), 10) / 10
        value = chance * best + (1 - chance) * failed - 3 * FUSS
        yield stuck._replace(value=value, command=option.command, extra=value - stuck.value)

    def _wants_out(self) -> bool:
        one = self.one
        hurt = one.life * 2 <= one.unit.character.life
        return hurt or one.mobility.range > 0 or self.field.turns_left < 2


def _led_by(deed: AbilityCandidate, after: list[ActivationPlan], gain: float) -> ActivationPlan:
    best = max(after, key=lambda plan: plan.value)
    return best._replace(
        value=best.value + gain - FUSS,
        command=deed.command,
        deed=deed.command,
        extra=best.extra + gain,
    )
