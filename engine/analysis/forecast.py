"""The exact odds of a command's results: the real rules are run on a view for every die face."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from attrs import define, field

from engine.analysis.branch_merging import BranchMerger
from engine.analysis.odds import landings
from engine.analysis.options import OpenDefense, fallback, is_legal, open_defenses
from engine.game import advance, begin
from engine.model.commands import DODGE, Command
from engine.model.dice import FACES, NeedsDice, ways
from engine.model.state import State
from engine.model.steps import (
    AskAction,
    AskIntercept,
    AskReaction,
    Do,
    Phase,
    ResistEffects,
    Step,
)
from engine.rules.combat import goes_on

MOST_BRANCHES = 2500
"""Past about this many, a sample of the branches stands for the rest."""
MANY_UNITS = 64
"""A branch costs by its number of units, so past this many there are fewer branches."""
LEAST_OVERRUN = 500
_ATTACK_ROLL = Phase("attack-roll")
_ROLLING = ("escape", "seek", "doom", "hand-roll")


class Ending(NamedTuple):
    """A position at the end of the exchange. It is exact only for the units that began it."""

    state: State
    chance: float


@define
class Forecast:
    """Chances from 0 to 1. Units are given by id."""

    hit: float = 0.0
    """That the command's own attack hits; for a reaction, the attack that it answers."""
    loss: defaultdict[int, float] = field(factory=lambda: defaultdict(float))
    """The life that each unit can expect to lose; less than 0 for a gain."""
    removed: defaultdict[int, float] = field(factory=lambda: defaultdict(float))
    gains: defaultdict[tuple[int, str], float] = field(factory=lambda: defaultdict(float))
    """That a unit comes to have a state, or to be "hidden", "revealed" or "escaped"."""
    resisted: defaultdict[int, float] = field(factory=lambda: defaultdict(float))
    """How many resistance rolls each unit can expect to win."""
    exact: bool = True
    """False where there were too many branches: the later rolls are then estimates."""
    defenses: set[OpenDefense] = field(factory=set, eq=False)
    """Those that the target of the command's own attack may be offered."""
    endings: list[Ending] = field(factory=list, eq=False, repr=False)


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
    start.stack = [Phase("poison"), *start.stack[_steps_after_exchange(seen) :]]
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
        closing = (_ATTACK_ROLL, Phase("engage"))
        return max(place for place, step in enumerate(seen.stack) if step in closing)
    return len(seen.stack) - (not isinstance(seen.pending, AskAction))


class _BranchExplorer:
    """Goes through the branches a roll at a time, joining those with the same future."""

    def __init__(self, seen: State, dodging: bool, branches: int) -> None:
        assert seen.pending
        self.side, self.dodging, self.left = seen.setup.side(seen.pending.seat), dodging, branches
        self.overrun = max(branches, LEAST_OVERRUN)
        self.merger = BranchMerger(seen)
        answering = isinstance(seen.pending, AskReaction | AskIntercept)
        self.depth = len(seen.attacks) + (not answering)
        """Of the attack that `Forecast.hit` is about. Those that it sets off are deeper."""
        self.result = Forecast()

    def roll(self, branch: _Branch) -> Iterator[_Branch]:
        state, judged, chance = branch
        step = state.stack[-1]
        own = step == _ATTACK_ROLL and len(state.attacks) == self.depth
        if step == _ATTACK_ROLL and goes_on(state, state.attack):
            for landing, share in landings(state, state.attack):
                after = state.copy()
                after.stack[-1] = landing
                self.result.hit += chance * share * (landing.hit and own and not judged)
                yield _Branch(after, judged or own, chance * share)
            return
        for after, share, rolled in _each_face(state):
            if rolled and isinstance(step, ResistEffects) and len(after.stack) < len(state.stack):
                self.result.resisted[step.unit] += chance * share
            yield _Branch(after, judged or own, chance * share)

    def settle(self, rolled: list[tuple[State, _Branch]]) -> list[_Branch]:
        """Run each on from the position before its roll to its next roll."""
        merged: dict[Hashable, _Branch] = {}
        for before, (state, judged, chance) in rolled:
            state, judged = self._run_to_a_roll(state, judged)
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

    def _run_to_a_roll(self, state: State, judged: bool) -> tuple[State, bool]:
        while state.stack and (state.over or not _rolls(state.stack[-1])):
            under_way = len(state.attacks) >= self.depth
            if not advance(state) and (question := state.pending):
                if isinstance(question, AskReaction) and len(state.attacks) == self.depth:
                    self.result.defenses.update(() if judged else open_defenses(state))
                enemy = state.setup.side(question.seat) != self.side
                dodges = self.dodging and enemy and is_legal(state, DODGE)
                state = begin(state, DODGE if dodges else fallback(state))
            judged = judged or (under_way and len(state.attacks) < self.depth)
        return state, judged


def _rolls(step: Step) -> bool:
    if isinstance(step, Do):
        return step.verb in _ROLLING
    return isinstance(step, ResistEffects) or step == _ATTACK_ROLL


def _each_face(state: State) -> Iterator[tuple[State, float, bool]]:
    """The positions after a step that may roll, their chances, and whether it did."""
    after = state.copy()
    try:
        advance(after)
    except NeedsDice as needed:
        count, lowest = needed.count, needed.lowest
    else:
        yield after, 1.0, False
        return
    # A resistance roll leaves nothing behind but its verdict, so ten faces are two branches.
    resisting = isinstance(state.stack[-1], ResistEffects)
    found: dict[int, tuple[State, float]] = {}
    for face in FACES:
        after = state.copy()
        after.fixed_dice = (face,) * count
        advance(after)
        kind = len(after.stack) if resisting else face
        share = ways(face, count, lowest=lowest) / 10**count
        found[kind] = after, share + (found[kind][1] if kind in found else 0)
    for after, share in found.values():
        yield after, share, True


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
            result.removed[unit.id] += chance * (not unit.life)
        if was.states is not unit.states or was.hidden != unit.hidden:
            gained = [s for s, level in unit.states.items() if level > was.states.get(s, 0)]
            if was.hidden != unit.hidden and unit.life:
                gained.append("hidden" if unit.hidden else "revealed")
            for name in gained:
                result.gains[unit.id, name] += chance
    now, then = after.activation, before.activation
    if now and then and now.escaped and not then.escaped:
        result.gains[now.unit, "escaped"] += chance
