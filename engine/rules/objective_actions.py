"""Claiming a flag and lifting a relic."""

from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.objective_steps import ClaimFlag, LiftRelic
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import AskAction
from engine.rules.activation import action, check_ap, check_calm, check_may_act
from engine.rules.burdens import relic_of
from engine.rules.conditions import engaged_with
from engine.rules.objectives import (
    change_objective,
    is_finished,
    label,
    square_of,
    takes_part,
)
from engine.rules.registry import Steps, handles, plans

TAKING_COST = 1
VERBS = {"claim": "claim", "carry": "lift"}
"""The command for each kind of objective that is taken by an action."""
_THINGS = {"claim": "flag", "lift": "relic"}


def verbs_in(state: State) -> list[str]:
    """The commands that this game's objectives add."""
    kinds = {objective.kind for objective in state.setup.objectives}
    return [verb for kind, verb in VERBS.items() if kind in kinds]


def lying_about(state: State, verb: str) -> list[int]:
    """The flags, or the relics that nobody carries."""
    return [
        number
        for number, objective in enumerate(state.setup.objectives)
        if VERBS.get(objective.kind) == verb
        and state.objectives[number].carrier is None
        and not is_finished(state, number)
    ]


def check_may_take(state: State, unit: Unit, verb: str) -> None:
    """What a claim or a lift needs wherever it is aimed."""
    check_may_act(state, unit)
    check_calm(unit)
    if not takes_part(unit):
        raise Refused(f"{'a hidden unit' if unit.hidden else 'a summon'} cannot {verb}")
    if verb == "lift" and relic_of(state, unit) is not None:
        raise Refused("it can carry only one relic")
    if enemies := engaged_with(state, unit):
        raise Refused(f"engaged with {enemies[0].name}")
    check_ap(unit, TAKING_COST)


@plans(AskAction, "claim", "lift")
def _plan_take(state: State, question: AskAction, command: Command) -> Steps:
    unit, verb, at = state.units[question.unit], command.verb, command.square
    there = [number for number in lying_about(state, verb) if square_of(state, number) == at]
    if at is None or not there:
        raise Refused(f"there is no {_THINGS[verb]} to {verb}" + (f" at {at}" if at else ""))
    check_may_take(state, unit, verb)
    number = next((n for n in there if state.objectives[n].claimed_by != unit.side), None)
    if number is None:
        raise Refused(f"the {label(state, there[0])} is yours already")
    if state.board.distance(unit.square, at) > 0:
        raise Refused(f"it must be on or adjacent to the {label(state, number)}")
    step = (ClaimFlag if verb == "claim" else LiftRelic)(unit.id, number)
    return action(question, TAKING_COST, "acting", (verb,), step)


@handles(ClaimFlag)
def _claim(state: State, step: ClaimFlag) -> None:
    flag = state.setup.objectives[step.objective]
    assert flag.at
    change_objective(state, step.objective, claimed_by=state.units[step.unit].side)
    state.emit(events.FlagClaimed(step.unit, flag.name, flag.at))


@handles(LiftRelic)
def _lift(state: State, step: LiftRelic) -> None:
    change_objective(state, step.objective, carrier=step.unit, dropped_at=None)
    state.emit(events.RelicLifted(step.unit, state.setup.objectives[step.objective].name))
