"""The ways to spend what is left of one activation, each with its worth."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple, TypeVar

from engine.ai.ability_candidates import (
    AbilityCandidate,
    ability_candidates,
    helps_an_attack,
    tried_out,
    usable,
)
from engine.ai.attack_candidates import AttackCandidate, AttackFinder
from engine.ai.attack_tables import KINDS, AttackOdds
from engine.ai.evaluation import NOBODY, Evaluation, TargetOutcome
from engine.ai.move_candidates import MoveFinder
from engine.ai.objective_candidates import taking_candidates
from engine.ai.terrain_masks import NEVER
from engine.analysis.options import Option, is_legal, options
from engine.model.commands import END, Command
from engine.model.dice import chance_to_reach
from engine.model.state import State
from engine.rules.activation import activation_of, is_ready
from engine.rules.movement import ESCAPE_ON
from engine.rules.specials import own_move
from engine.rules.stats import stat

OutOfTime = Callable[[], bool]
T = TypeVar("T")
MOST_ATTACKS, MOST_ABILITIES, MOST_TRIALS = 800, 60, 8
"""Work is limited by count, so that a seed gives the same game on any machine."""
LEAST_GAIN = 0.15
"""An action must gain this much, so that a unit with nothing to do stands still."""


class ActivationPlan(NamedTuple):
    value: float
    command: Command
    """Its first step. The rest is planned again once the dice have been rolled."""
    at: int
    ap: int
    """Where it ends, and with how many AP."""
    purpose: Command | None = None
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
        self,
        evaluation: Evaluation,
        menu: list[Option],
        out_of_time: OutOfTime,
        escaped: bool = False,
    ) -> None:
        self.out_of_time, self._trials = out_of_time, MOST_TRIALS
        activation = activation_of(evaluation.state)
        self.evaluation, self.menu, self.fighter = (
            evaluation,
            menu,
            evaluation.fighters[activation.unit],
        )
        self.acted, self.may_move = activation.acted, bool(menu) and not activation.moved
        self.free = escaped or activation.escaped or not self.fighter.engaged
        self.mover = MoveFinder(evaluation, self.fighter)
        if self.may_move:
            self._find_moves()
        self._endings: dict[int, tuple[float, int, int]] = {}

    def _find_moves(self) -> None:
        if self.free:
            self.mover.add_basic_moves()
        for option in self.menu:
            power = option.power
            if power and power.ability.kind == "movement" and (effect := own_move(power)):
                self.mover.add_special_move(option, effect)

    @cached_property
    def attack_candidates(self) -> list[AttackCandidate]:
        attacks = [option for option in self.menu if self.is_attack(option)]
        finder = AttackFinder(self.mover, attacks, self.may_move, self.free)
        return list(
            self._at_most(MOST_ATTACKS, finder.attack_candidates(with_moves=not self.acted))
        )

    def _at_most(self, most: int, items: Iterator[T]) -> Iterator[T]:
        return takewhile(lambda _: not self.out_of_time(), islice(items, most))

    def is_attack(self, option: Option) -> bool:
        """Whether it is an attack or a charge that no effect forbids."""
        if option.kind == "charge":
            return bool(self.fighter.mobility.charges)
        armed = option.power or self.fighter.stats.weapons[0].cost != NEVER
        return option.kind in KINDS and bool(armed)

    @cached_property
    def plans(self) -> list[ActivationPlan]:
        """The best first. The rules may yet refuse one."""
        found = [self.stay(), *self._moves(), *self._attacks()]
        for ability in self._at_most(
            MOST_ABILITIES, ability_candidates(self.mover, self.menu, not self.acted)
        ):
            found += self._ability(self._less_objectives_lost(ability))
        for taking in taking_candidates(self.mover, self.menu, not self.acted):
            found += self._ability(taking)
        if not self.free and self.may_move:
            found += self._escape()
        return sorted(found, key=lambda plan: -plan.value)

    def _less_objectives_lost(self, ability: AbilityCandidate) -> AbilityCandidate:
        """A unit that hides holds nothing."""
        effects, values = ability.use.ability.effects if ability.use else (), self.mover.objectives
        if not (values.goals and any(e.do == "hide" and e.to == "self" for e in effects)):
            return ability
        at = ability.destination.at if ability.destination else self.fighter.at
        return ability._replace(gain=ability.gain - values.lost_by_hiding(at))

    def stay(self, paid: int = 0) -> ActivationPlan:
        at, ap = self.fighter.at, self.fighter.ap - paid
        return ActivationPlan(self.mover.value(at, ap), END, at, ap)

    def _moves(self, paid: int = 0) -> Iterator[ActivationPlan]:
        mover = self.mover
        for destination in mover.destinations():
            ap, gain = self.fighter.ap - destination.move.cost - paid, destination.move.gain
            if ap >= 0:
                value = (
                    mover.value(destination.at, ap)
                    + gain
                    - LEAST_GAIN * (1 + destination.move.cost)
                )
                yield ActivationPlan(
                    value, mover.command(destination), destination.at, ap, extra=gain
                )

    def _best_ending(self, ap: int) -> tuple[float, int, int]:
        """The best value, square and AP for a unit that has acted, and may still move."""
        if ap not in self._endings:
            value, here = self.mover.value, self.fighter.at
            ends = [
                (value(at, ap - move.cost) + move.gain - LEAST_GAIN, at, ap - move.cost)
                for at, move in self.mover.destinations()
                if move.cost <= ap
            ]
            self._endings[ap] = max([(value(here, ap), here, ap), *ends])
        return self._endings[ap]

    def _attacks(self, paid: int = 0, moving_first: bool = True) -> list[ActivationPlan]:
        return [
            self._attack(candidate, self.fighter.ap - candidate.cost - paid)
            for candidate in self.attack_candidates
            if candidate.cost + paid <= self.fighter.ap
            and (moving_first or candidate.destination is None)
        ]

    def _attack(self, candidate: AttackCandidate, ap: int) -> ActivationPlan:
        mover, at, struck = self.mover, candidate.at, candidate.struck
        value = mover.value(at, ap, struck)
        if not candidate.moves and mover.moves:
            _, away, left = self._best_ending(ap)
            if (moved := mover.value(away, left, struck) - LEAST_GAIN) > value:
                value, at, ap = moved, away, left
        first = mover.command(candidate.destination) if candidate.destination else candidate.command
        value += candidate.gain - LEAST_GAIN * (1 + candidate.moves)
        return ActivationPlan(
            value,
            first,
            at,
            ap,
            candidate.command,
            struck,
            candidate.blows,
            candidate.side_effect_value,
        )

    def _ability(self, ability: AbilityCandidate) -> Iterator[ActivationPlan]:
        ap, destination = self.fighter.ap - ability.cost, ability.destination
        if destination:
            ap, gain = ap - destination.move.cost, ability.gain + destination.move.gain
            value = self.mover.value(destination.at, ap) + gain - 3 * LEAST_GAIN
            yield ActivationPlan(
                value,
                self.mover.command(destination),
                destination.at,
                ap,
                ability.command,
                extra=gain,
            )
            return
        if ability.gain > LEAST_GAIN:
            value, at, left = self._best_ending(ap)
            yield _starting_with(ability, [ActivationPlan(value, END, at, left)], ability.gain)
            if after := self._attacks(ability.cost, moving_first=not ability.acts):
                yield _starting_with(ability, after, ability.gain)
        if ability.use is None:
            return
        frees = any(effect.do == "escape" for effect in ability.use.ability.effects)
        if frees and not self.free and self.may_move:
            yield _starting_with(
                ability, self._once_free(ability.cost, not ability.acts), ability.gain
            )
        elif self._trials and helps_an_attack(
            self.evaluation, ability.use, bool(self.attack_candidates)
        ):
            self._trials -= 1
            yield from self._attacks_after(ability)

    def _attacks_after(self, ability: AbilityCandidate) -> Iterator[ActivationPlan]:
        """The real rules try the ability, and the attacks that could follow it are weighed."""
        evaluation = self.evaluation
        state = tried_out(evaluation.state, ability.command)
        if state is None or state.pending != evaluation.state.pending:
            return
        menu = menu_for(state)
        if not any(map(self.is_attack, menu)):
            return
        planner = ActivationPlanner(
            Evaluation(state, evaluation.side, evaluation.profile), menu, self.out_of_time
        )
        if not (after := planner._attacks()):
            return
        gain = ability.later
        if ability.chance < 1:
            failed = [plan.value for plan in self._attacks(ability.cost, moving_first=False)]
            worse = max([self._best_ending(self.fighter.ap - ability.cost)[0], *failed])
            gain -= (1 - ability.chance) * (max(plan.value for plan in after) - worse)
        yield _starting_with(ability, after, gain)

    @cached_property
    def _escaped(self) -> "ActivationPlanner":
        return ActivationPlanner(self.evaluation, self.menu, self.out_of_time, escaped=True)

    def _once_free(self, paid: int, moving_first: bool = True) -> list[ActivationPlan]:
        free = self._escaped
        takings = taking_candidates(free.mover, self.menu, moving_first and not self.acted)
        return [
            self.stay(paid),
            *free._moves(paid),
            *free._attacks(paid, moving_first),
            *(
                plan
                for taking in takings
                for plan in free._ability(taking._replace(cost=taking.cost + paid))
                if plan.ap >= 0
            ),
        ]

    def _escape(self) -> Iterator[ActivationPlan]:
        state, fighter = self.evaluation.state, self.fighter
        option = next((o for o in self.menu if o.command.verb == "escape"), None)
        if option is None or not self._wants_to_escape() or not is_legal(state, option.command):
            return
        stuck = self.stay(option.cost)
        failed = max(plan.value for plan in (stuck, *self._attacks(option.cost)))
        best = max(plan.value for plan in self._once_free(option.cost))
        chance = chance_to_reach(ESCAPE_ON, stat(state, fighter.unit, "escape"))
        value = chance * best + (1 - chance) * failed - 3 * LEAST_GAIN
        yield stuck._replace(value=value, command=option.command, extra=value - stuck.value)

    def _wants_to_escape(self) -> bool:
        fighter = self.fighter
        hurt = fighter.life * 2 <= fighter.unit.character.life
        if self.mover.objectives.goals:
            return True
        return hurt or fighter.mobility.range > 0 or self.evaluation.turns_left < 2


def _starting_with(
    ability: AbilityCandidate, after: list[ActivationPlan], gain: float
) -> ActivationPlan:
    best = max(after, key=lambda plan: plan.value)
    return best._replace(
        value=best.value + gain - LEAST_GAIN,
        command=ability.command,
        purpose=ability.command,
        extra=best.extra + gain,
    )
