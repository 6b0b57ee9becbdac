"""Stepping in between a proposal and its being applied.

An interrupter is given the state and the proposal, and returns one of three things:

- None, to stay out. It must then have changed nothing, and is asked again after any other steps in.
- A changed proposal, which takes the place of the one that it was given.
- Steps, which may include a question. They run while the proposal waits beneath them on the stack,
  where `amend` changes it. The game can be saved there as at any prompt.

The forecast stays exact if an interrupter reads and changes no units but its `units` and those in
the proposal, and takes no notice of the order of the dice.
"""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from engine.model.proposals import Harm, Proposal, Roll
from engine.model.state import State
from engine.model.steps import Step
from engine.rules.registry import HANDLERS, Handler, Steps, handles

P = TypeVar("P", bound=Proposal)
S = TypeVar("S", bound=Step)
StepIn = Callable[[State, Any], Proposal | Steps | None]


class Interrupter(NamedTuple):
    order: int
    name: str
    units: Callable[[State], Collection[int]]
    step_in: StepIn
    alone: bool


INTERRUPTERS: dict[type[Proposal], list[Interrupter]] = {}


def interrupts(
    point: type[Proposal], name: str, units: Callable[[State], Collection[int]], order: int = 0,
    alone: bool = False,
) -> Callable[[StepIn], StepIn]:  # fmt: skip
    """Register an interrupter. Lower orders go first, and `name` is stored in saves.

    `units` gives those that it may help, harm or act through in this game. It is asked only about
    their proposals and their seats' rolls, so a game without its card does not pay for it.
    One that works `alone` needs none of them but those in the proposal.
    """

    def add(step_in: StepIn) -> StepIn:
        if point not in HANDLERS:
            raise TypeError(f"{point.__name__} is not a point at which to interrupt")
        others = INTERRUPTERS.get(point, [])
        if any(other.name == name for other in others):
            raise TypeError(f'{point.__name__} already has an interrupter called "{name}"')
        INTERRUPTERS[point] = sorted([*others, Interrupter(order, name, units, step_in, alone)])
        return step_in

    return add


def applies(point: type[P]) -> Callable[[Callable[[State, P], Steps]], Handler]:
    """Register what a proposal does once no interrupter is left to step in."""

    def add(apply: Callable[[State, P], Steps]) -> Handler:
        @handles(point)
        def handler(state: State, proposal: P) -> Steps:
            steps = _interruption(state, proposal) if point in INTERRUPTERS else ()
            return steps or apply(state, proposal)

        return handler

    return add


def _interruption(state: State, proposal: Proposal) -> Steps:
    """The steps of the first interrupter that steps in, and then the proposal again."""
    for _, name, units, step_in, _ in INTERRUPTERS[type(proposal)]:
        concerned = units(state)
        if not concerned or name in proposal.interrupted_by:
            continue
        if _subjects(state, proposal).isdisjoint(concerned):
            continue
        answer = step_in(state, proposal)
        if answer is not None:
            done = (*proposal.interrupted_by, name)
            if isinstance(answer, Proposal):
                return (replace(answer, interrupted_by=done),)
            return (*answer, replace(proposal, interrupted_by=done))
    return ()


def _subjects(state: State, proposal: Proposal) -> set[int]:
    if isinstance(proposal, Harm):
        return {proposal.unit} if proposal.by is None else {proposal.unit, proposal.by}
    assert isinstance(proposal, Roll)
    if proposal.unit is None:
        return {unit.id for unit in state.units if unit.seat == proposal.seat}
    return {proposal.unit}


def may_interrupt(state: State, points: Collection[type[Proposal]], *units: int) -> bool:
    """Whether anything could step in at these points for one of these units."""
    for point in points:
        for interrupter in INTERRUPTERS.get(point, ()):
            if (concerned := interrupter.units(state)) and not set(units).isdisjoint(concerned):
                return True
    return False


def interrupter_units(state: State) -> list[set[int]]:
    """The units of each interrupter that has any in this game, and does not work alone."""
    every = (one for listed in INTERRUPTERS.values() for one in listed)
    found = (set(one.units(state)) for one in every if not one.alone)
    return [units for units in found if units]


def innermost(state: State, kind: type[S]) -> S | None:
    """The waiting step of this kind that will run first."""
    return next((step for step in reversed(state.stack) if isinstance(step, kind)), None)


def amend(state: State, kind: type[Step], **changes: Any) -> None:
    """Change the waiting step of this kind that will run first."""
    place = max(place for place, step in enumerate(state.stack) if isinstance(step, kind))
    state.stack[place] = replace(state.stack[place], **changes)
