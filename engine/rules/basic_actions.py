"""Walk, run, charge, attack and end: what each needs wherever it is aimed, and its steps."""

from engine.errors import Refused
from engine.model.commands import Command
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import AskAction, DeclareAttack, EndActivation, MoveUnit
from engine.rules import routes
from engine.rules.activation import action, check_ap, named_unit
from engine.rules.attack_targets import basic_attack, charge, check_no_rage
from engine.rules.intangibility import is_intangible
from engine.rules.movement import check_may_move
from engine.rules.registry import Steps, plans
from engine.rules.stats import cost_of, forbidden_by, stat


def check_walk(state: State, unit: Unit) -> None:
    check_no_rage(state, unit)
    check_may_move(state, unit, "walk")


def free_move(state: State, unit: Unit) -> int:
    """The inches that it may walk for nothing."""
    hindered = forbidden_by(state, unit, "free-move") and not is_intangible(state, unit)
    return 0 if hindered else stat(state, unit, "free-move")


def move_mask(state: State, unit: Unit, verb: str) -> int:
    """The squares that a walk or a run could end on, if nothing bars the unit from moving."""
    if verb == "run":
        return routes.run_mask(state, unit)
    return routes.walk_mask(state, unit, walk_limit(state, unit))


def walk_limit(state: State, unit: Unit) -> int:
    """The inches that a unit can pay to walk."""
    most = stat(state, unit, "walk")
    return most if unit.ap >= cost_of(state, unit, "walk") else min(most, free_move(state, unit))


def _what_is_free(state: State, unit: Unit) -> str:
    if most := free_move(state, unit):
        return f'only a walk of {most}" is free'
    return f"{forbidden_by(state, unit, 'free-move')} forbids a free move"


def check_run(state: State, unit: Unit) -> None:
    check_no_rage(state, unit)
    check_may_move(state, unit, "run")
    check_ap(unit, cost_of(state, unit, "run"))


def check_charge(state: State, unit: Unit) -> None:
    check_may_move(state, unit, "charge")
    check_ap(unit, cost_of(state, unit, "charge"))


@plans(AskAction, "walk")
def _plan_walk(state: State, question: AskAction, command: Command) -> Steps:
    unit = state.units[question.unit]
    check_walk(state, unit)
    length = routes.walk_length(state, unit, command.square, stat(state, unit, "walk"))
    cost = 0 if length <= free_move(state, unit) else cost_of(state, unit, "walk")
    if cost > unit.ap:
        raise Refused(f"needs {cost} AP, has {unit.ap}; {_what_is_free(state, unit)}")
    assert command.square
    step = MoveUnit(unit.id, command.square, "walks" if cost else "steps")
    return action(question, cost, "moving", ("walk", "move"), step)


@plans(AskAction, "run")
def _plan_run(state: State, question: AskAction, command: Command) -> Steps:
    unit = state.units[question.unit]
    check_run(state, unit)
    step = MoveUnit(unit.id, routes.run_end(state, unit, command.square), "runs")
    return action(question, cost_of(state, unit, "run"), "moving", ("run", "move"), step)


@plans(AskAction, "attack")
def _plan_attack(state: State, question: AskAction, command: Command) -> Steps:
    unit = state.units[question.unit]
    attack = basic_attack(state, unit, named_unit(state, command), command.gnosis)
    return action(
        question, cost_of(state, unit, "attack"), "acting", ("attack",), DeclareAttack(attack)
    )


@plans(AskAction, "charge")
def _plan_charge(state: State, question: AskAction, command: Command) -> Steps:
    unit = state.units[question.unit]
    check_charge(state, unit)
    attack = charge(state, unit, named_unit(state, command), command)
    cost = cost_of(state, unit, "charge")
    return action(question, cost, "moving", ("charge", "move"), DeclareAttack(attack))


@plans(AskAction, "end")
def _plan_end(state: State, question: AskAction, _: Command) -> Steps:
    check_no_rage(state, state.units[question.unit])
    return (EndActivation(question.unit),)
