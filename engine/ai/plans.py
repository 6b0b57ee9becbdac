"""The ways to spend what is left of one activation, each with its worth."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.ai.arms import KINDS, Blow
from engine.ai.field import NOBODY, Field, Struck
from engine.ai.moves import Mover, Spot
from engine.ai.specials import Deed, deeds, helps_an_attack, rehearsed, usable
from engine.ai.strikes import Strike, Striker
from engine.commands import END, Command
from engine.options import Option, is_legal, options
from engine.rules.activation import activation_of, is_ready
from engine.rules.movement import ESCAPE_ON
from engine.rules.specials import own_move
from engine.rules.stats import forbidden_by, stat

FUSS = 0.05
"""An action must gain this much, so that a unit with nothing to do stands still."""


class Plan(NamedTuple):
    value: float
    command: Command
    """Its first step. The rest is planned again once the dice have spoken."""
    at: int
    ap: int
    """Where it ends, and with how many AP."""
    deed: Command | None = None
    """The attack or ability that it is for."""
    struck: Struck = NOBODY
    blows: tuple[Blow, ...] = ()
    extra: float = 0.0
    """The part of its value that is not in blows, squares and AP."""


class Planner:
    def __init__(self, field: Field) -> None:
        state = field.state
        activation = activation_of(state)
        self.field, self.one = field, field.fighters[activation.unit]
        self.mover = Mover(field, self.one)
        self.may_move = not activation.moved
        self.free = activation.escaped or not self.one.engaged
        able = not activation.closed and is_ready(self.one.unit)
        self.menu = usable(state, options(state)) if able else []
        if able and self.may_move:
            self._find_ways()
        attacks = [option for option in self.menu if self._is_attack(option)]
        self.striker = Striker(self.mover, attacks, self.may_move, self.free)
        self.acted = activation.acted
        self._rests: dict[int, tuple[float, int, int]] = {}

    def _find_ways(self) -> None:
        if self.free:
            self.mover.add_basic_ways()
        for option in self.menu:
            power = option.power
            if power and power.ability.kind == "movement" and (effect := own_move(power)):
                self.mover.add_special_way(option, effect)

    def _is_attack(self, option: Option) -> bool:
        if option.power:
            return option.power.ability.kind in KINDS
        verb = option.command.verb
        return verb in KINDS and not forbidden_by(self.field.state, self.one.unit, verb)

    def plans(self) -> list[Plan]:
        """The best first. The rules may yet refuse one."""
        found = [self.stay(), *self._moves()]
        strikes = self.striker.strikes(with_moves=not self.acted)
        found += [self._strike(strike) for strike in strikes]
        direct = [strike for strike in strikes if strike.spot is None]
        for deed in deeds(self.mover, self.menu, with_moves=not self.acted):
            found += self._deed(deed, direct)
        if not self.free and self.may_move:
            found += self._escape(direct)
        return sorted(found, key=lambda plan: -plan.value)

    def stay(self) -> Plan:
        one = self.one
        return Plan(self.mover.value(one.at, one.ap), END, one.at, one.ap)

    def _moves(self) -> Iterator[Plan]:
        mover = self.mover
        for spot in mover.spots():
            ap, gain = self.one.ap - spot.way.cost, spot.way.gain
            value = mover.value(spot.at, ap) + gain - FUSS * (1 + spot.way.cost)
            yield Plan(value, mover.command(spot), spot.at, ap, extra=gain)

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

    def _strike(self, strike: Strike, paid: int = 0) -> Plan:
        mover, at, ap = self.mover, strike.at, self.one.ap - strike.cost - paid
        value = mover.value(at, ap, strike.struck)
        if not strike.moves and mover.ways:
            _, away, left = self._rest(ap)
            if (moved := mover.value(away, left, strike.struck) - FUSS) > value:
                value, at, ap = moved, away, left
        first = mover.command(strike.spot) if strike.spot else strike.command
        value += strike.gain - FUSS * (1 + strike.moves)
        return Plan(
            value, first, at, ap, strike.command, strike.struck, strike.blows, strike.riders
        )

    def _deed(self, deed: Deed, direct: list[Strike]) -> Iterator[Plan]:
        ap = self.one.ap - deed.cost
        if deed.spot:
            yield self._deed_after(deed, deed.spot, ap - deed.spot.way.cost)
            return
        if deed.gain > FUSS:
            value, at, left = self._rest(ap)
            yield Plan(
                value + deed.gain - FUSS, deed.command, at, left, deed.command, extra=deed.gain
            )
            after = [self._strike(strike, deed.cost) for strike in direct if strike.cost <= ap]
            yield from self._led_by(deed, after, deed.gain)
        if deed.use and helps_an_attack(self.field, deed.use, bool(direct)):
            yield from self._prepared(deed, direct)

    def _deed_after(self, deed: Deed, spot: Spot, ap: int) -> Plan:
        gain = deed.gain + spot.way.gain
        value = self.mover.value(spot.at, ap) + gain - 3 * FUSS
        return Plan(value, self.mover.command(spot), spot.at, ap, deed.command, extra=gain)

    def _led_by(self, deed: Deed, after: list[Plan], gain: float) -> Iterator[Plan]:
        if after:
            best = max(after, key=lambda plan: plan.value)
            yield best._replace(
                value=best.value + gain - FUSS,
                command=deed.command,
                deed=deed.command,
                extra=best.extra + gain,
            )

    def _prepared(self, deed: Deed, direct: list[Strike]) -> Iterator[Plan]:
        """The real rules try the ability, and the attacks that could follow it are weighed."""
        field = self.field
        state = rehearsed(field.state, deed.command)
        if state is None or state.pending != field.state.pending or not state.active:
            return
        if state.active.at is None or state.active.ap == 0:
            return
        planner = Planner(Field(state, field.side, field.temper))
        strikes = planner.striker.strikes(with_moves=not planner.acted)
        after = [planner._strike(strike) for strike in strikes]
        # What the trial already shows, such as AP gained, must not be counted again.
        gain = deed.later
        if after and deed.chance < 1:
            ap = self.one.ap - deed.cost
            failed = [self._strike(s, deed.cost).value for s in direct if s.cost <= ap]
            best = max(plan.value for plan in after)
            gain -= (1 - deed.chance) * (best - max([self._rest(ap)[0], *failed]))
        yield from self._led_by(deed, after, gain)

    def _escape(self, direct: list[Strike]) -> Iterator[Plan]:
        field, one = self.field, self.one
        option = next((o for o in self.menu if o.command.verb == "escape"), None)
        if option is None or not self._wants_out() or not is_legal(field.state, option.command):
            return
        state = field.state.copy()
        state.change_activation(escaped=True)
        state.units[one.id].ap = ap = one.ap - option.cost
        best = Planner(Field(state, field.side, field.temper)).plans()[0]
        stuck = [self._strike(s, option.cost).value for s in direct if s.cost <= ap]
        failed = max([self.mover.value(one.at, ap), *stuck])
        chance = min(max(11 - ESCAPE_ON + stat(state, one.unit, "escape"), 0), 10) / 10
        value = chance * (best.value - field.poison(one, option.cost)) + (1 - chance) * failed
        yield Plan(
            value - FUSS, option.command, one.at, ap, extra=value - self.mover.value(one.at, ap)
        )

    def _wants_out(self) -> bool:
        one = self.one
        hurt = one.life * 2 <= one.unit.character.life
        return hurt or one.gait.range > 0 or one.ap > 3 or self.field.turns_left < 2
