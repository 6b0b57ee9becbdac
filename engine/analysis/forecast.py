"""The exact odds of a command's results: the real rules are run on a view for every die face."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from msgspec import Struct, field

from engine.analysis.branch_merging import BranchMerger
from engine.analysis.odds import landings
from engine.analysis.options import OpenDefense, fallback, is_legal, legal_commands, open_defenses
from engine.game import advance, begin
from engine.model import events
from engine.model.commands import DODGE, Command
from engine.model.dice import FACES, NeedsDice, ways
from engine.model.proposals import KeepDice, Proposal, RerollDice, ResolveResistance, Roll, RollDice
from engine.model.state import State
from engine.model.steps import (
    ApplyHit,
    AskAction,
    AskIntercept,
    AskReaction,
    CollectPoison,
    FinishAttack,
    RollAttack,
    StartExchange,
    Step,
)
from engine.rules.combat import attack_continues
from engine.rules.interrupts import may_interrupt
from engine.rules.rolls import ROLL_POINTS, Dice

MOST_BRANCHES = 2500
"""Past about this many, a sample of the branches stands for the rest."""
MANY_UNITS = 64
"""A branch costs by its number of units, so past this many there are fewer branches."""
LEAST_OVERRUN = 500
MOST_DICE_TOLD_APART = 3
"""Where an interrupter sees each die of a larger roll, they are all taken to show the one kept."""
_ROLLING = (RollAttack, RollDice, RerollDice)


class Ending(NamedTuple):
    """A position at the end of the exchange. It is exact only for the units that began it."""

    state: State
    chance: float


class Forecast(Struct):
    """Chances from 0 to 1. Units are given by id."""

    hit: float = 0.0
    """That the command's own attack hits; for a reaction, the attack that it answers."""
    loss: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    """The life that each unit can expect to lose; less than 0 for a gain."""
    removed: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    gains: defaultdict[tuple[int, str], float] = field(default_factory=lambda: defaultdict(float))
    """That a unit comes to have a state, or to be "hidden", "revealed" or "escaped"."""
    resisted: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    """How many resistance rolls each unit can expect to win."""
    exact: bool = True
    """False where there were too many branches: the later rolls are then estimates."""
    defenses: set[OpenDefense] = field(default_factory=set)
    """Those that the target of the command's own attack may be offered."""
    side_effects: defaultdict[tuple[int, str], float] = field(
        default_factory=lambda: defaultdict(float)
    )
    """That a unit is thrown, pushed or pulled, loses AP, or comes under a standing effect."""
    interceptors: set[int] = field(default_factory=set)
    """The units that could step into the command's own attack. The figures are for none."""
    endings: list[Ending] = field(default_factory=list)


class _Branch(NamedTuple):
    state: State
    judged: bool
    """Whether the attack that `Forecast.hit` is about has been rolled, or has lapsed."""
    chance: float


def forecast(
    seen: State, command: Command, *, dodging: bool = False, branches: int = MOST_BRANCHES
) -> Forecast:
    """For an action, or for a reaction to the attack under way, up to the end of its exchange.

    Enemies that are asked to react dodge if `dodging` and they can. Every other prompt is
    declined, or else given its first option. Raises Refused for a command that is not legal.
    """
    start = begin(seen, command)
    start.seed, start.fixed_dice = None, ()
    start.stack = [CollectPoison(), *start.stack[_steps_after_exchange(seen) :]]
    explorer = _BranchExplorer(
        seen, dodging, branches * MANY_UNITS // max(len(seen.units), MANY_UNITS)
    )
    frontier = explorer.settle([(seen, _Branch(start, False, 1.0))])
    while frontier:
        frontier = explorer.settle(
            [(b.state, after) for b in frontier for after in explorer.roll(b)]
        )
    return explorer.result


def _steps_after_exchange(seen: State) -> int:
    """How many steps at the bottom of the stack belong to what comes after the exchange."""
    if isinstance(seen.pending, AskReaction | AskIntercept):
        return max(_places(seen, RollAttack, StartExchange))
    if interrupted := _places(seen, Proposal, FinishAttack):
        return max(_places(seen, AskAction), default=interrupted[0] - 1) + 1
    return len(seen.stack) - (not isinstance(seen.pending, AskAction))


def _places(state: State, *kinds: type[Step]) -> list[int]:
    return [place for place, step in enumerate(state.stack) if isinstance(step, kinds)]


class _BranchExplorer:
    """Goes through the branches a roll at a time, joining those with the same future."""

    def __init__(self, seen: State, dodging: bool, branches: int) -> None:
        assert seen.pending
        self.side, self.dodging, self.left = seen.setup.side(seen.pending.seat), dodging, branches
        self.overrun = max(branches, LEAST_OVERRUN)
        self.merger = BranchMerger(seen)
        answering = isinstance(seen.pending, AskReaction | AskIntercept) or any(
            isinstance(step, Roll) and step.kind in ("attack", "dodge") for step in seen.stack
        )
        self.depth = len(seen.attacks) + (not answering)
        """Of the attack that `Forecast.hit` is about. Those that it sets off are deeper."""
        self.result = Forecast()

    def roll(self, branch: _Branch) -> Iterator[_Branch]:
        """The branches after a step that may roll."""
        state, judged, chance = branch
        if isinstance(state.stack[-1], RollAttack) and _is_plain_attack(state):
            for landing, share in landings(state, state.attack):
                after = state.copy()
                after.stack[-1] = landing
                yield _Branch(after, judged, chance * share)
            return
        after = state.copy()
        try:
            advance(after)
        except NeedsDice as needed:
            yield from self._each_roll(branch, needed)
        else:
            lapsed = len(after.attacks) < self.depth <= len(state.attacks)
            yield _Branch(after, judged or lapsed, chance)

    def _each_roll(self, branch: _Branch, needed: NeedsDice) -> Iterable[_Branch]:
        state, judged, chance = branch
        step = state.stack[-1]
        own = isinstance(step, RollDice) and step.unit is not None and [step.unit]
        watched = not own or may_interrupt(state, [KeepDice], *own)
        each_die = watched and needed.count <= MOST_DICE_TOLD_APART
        self.result.exact &= each_die or not watched
        # A resistance roll leaves nothing behind but its verdict, so ten faces are two branches.
        by_verdict = isinstance(step, RollDice) and step.kind == "resistance" and not watched
        found: dict[Hashable, _Branch] = {}
        for dice, share in _every_roll(needed.count) if each_die else _kept_faces(needed):
            after = state.copy()
            after.fixed_dice = dice
            advance(after)
            if by_verdict:
                if isinstance(after.stack[-1], KeepDice):
                    advance(after)
                self._advance(after, chance * share)
            key = len(after.stack) if by_verdict else dice
            twin = found.get(key)
            found[key] = _Branch(after, judged, chance * share + (twin.chance if twin else 0))
        return found.values()

    def settle(self, rolled: list[tuple[State, _Branch]]) -> list[_Branch]:
        """Run each on from the position before its roll to its next roll."""
        merged: dict[Hashable, _Branch] = {}
        for before, (state, judged, chance) in rolled:
            state, judged = self._run_to_a_roll(state, judged, chance)
            _tally(before, state, chance, self.result)
            self.left -= len(state.stack) // MANY_UNITS  # a long stack is slow to copy
            if state.stack:
                key = (judged, self.merger.key(state))
                twin = merged.get(key)
                merged[key] = _Branch(state, judged, chance + (twin.chance if twin else 0))
            else:
                self.result.endings.append(Ending(state, chance))
        self.left -= len(rolled)
        if merged and self.left < -self.overrun:  # a chain of triggers: its far end is left out
            self.result.exact = False
            return []
        room = max(self.left // 20, 2)
        if len(merged) <= room:
            return list(merged.values())
        self.result.exact = False
        return _sample(list(merged.values()), room)

    def _run_to_a_roll(self, state: State, judged: bool, chance: float) -> tuple[State, bool]:
        while state.stack and (state.over or not isinstance(state.stack[-1], _ROLLING)):
            step, under_way = state.stack[-1], len(state.attacks) >= self.depth
            if isinstance(step, ApplyHit) and not judged and len(state.attacks) == self.depth:
                self.result.hit += chance * step.hit
                judged = True
            if not self._advance(state, chance) and (question := state.pending):
                if isinstance(question, AskReaction) and len(state.attacks) == self.depth:
                    self.result.defenses.update(() if judged else open_defenses(state))
                if isinstance(question, AskIntercept) and len(state.attacks) == self.depth:
                    able = (
                        c for c in legal_commands(state) if c.verb == "intercept" and not judged
                    )
                    self.result.interceptors.update(c.target or 0 for c in able)
                enemy = state.setup.side(question.seat) != self.side
                dodges = self.dodging and enemy and is_legal(state, DODGE)
                state = begin(state, DODGE if dodges else fallback(state))
            judged = judged or (under_way and len(state.attacks) < self.depth)
        return state, judged

    def _advance(self, state: State, chance: float) -> bool:
        """Carry out a step, counting its side effects, and a resistance roll that is won."""
        step, told = state.stack[-1], len(state.events)
        went_on = advance(state)
        for each in state.events[told:]:
            if each.unit is not None and (name := _side_effect(each)):
                self.result.side_effects[each.unit, name] += chance
        if isinstance(step, ResolveResistance) and went_on and state.units[step.unit].at:
            event = state.events[-1]
            if isinstance(event, events.ResistanceRolled) and event.resisted:
                self.result.resisted[step.unit] += chance
        return went_on


def _side_effect(event: events.Event) -> str:
    if isinstance(event, events.Shoved):
        return "thrown" if event.word == "throw" else f"{event.word}ed"
    if isinstance(event, events.ApChanged):
        return f"{event.amount:+} AP"
    return event.cause if isinstance(event, events.EffectGained) else ""


def _is_plain_attack(state: State) -> bool:
    """Whether nothing can come between its dice and its result, so that `landings` has its odds."""
    attack = state.attack
    watched = may_interrupt(state, ROLL_POINTS, attack.attacker, attack.target)
    watched |= ("attack-rolled", attack.target) in state.index.listeners
    return attack_continues(state, attack) and not watched


def _kept_faces(needed: NeedsDice) -> Iterator[tuple[Dice, float]]:
    """A roll for each face that may be the one kept, with its chance."""
    count = needed.count
    for face in FACES:
        yield (face,) * count, ways(face, count, lowest=needed.lowest) / 10**count


def _every_roll(count: int) -> Iterator[tuple[Dice, float]]:
    """Each set of faces, in any order, with its chance."""
    for dice in combinations_with_replacement(FACES, count):
        orders = factorial(count) // prod(factorial(dice.count(face)) for face in set(dice))
        yield dice, orders / 10**count


def _sample(branches: list[_Branch], count: int) -> list[_Branch]:
    """Those found at even intervals of chance, each standing for its interval."""
    interval = sum(branch.chance for branch in branches) / count
    found, passed = [], interval / 2
    for branch in branches:
        marks, passed = divmod(passed + branch.chance, interval)
        if marks:
            found.append(branch._replace(chance=marks * interval))
    return found


def _tally(before: State, after: State, chance: float, result: Forecast) -> None:
    for was, unit in zip(before.units, after.units, strict=False):
        if was.life != unit.life:
            result.loss[unit.id] += chance * (was.life - unit.life)
            result.removed[unit.id] += chance * ((not unit.life) - (not was.life))
        if was.states is not unit.states or was.hidden != unit.hidden:
            gained = [s for s, level in unit.states.items() if level > was.states.get(s, 0)]
            if was.hidden != unit.hidden and unit.at:
                gained.append("hidden" if unit.hidden else "revealed")
            for name in gained:
                result.gains[unit.id, name] += chance
    now, then = after.activation, before.activation
    if now and then and now.escaped and not then.escaped:
        result.gains[now.unit, "escaped"] += chance
