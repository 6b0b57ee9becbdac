"""One unit's go: what it may still do, and paying for it."""

from typing import Literal

from engine import limits
from engine.errors import Refused
from engine.model import events
from engine.model.arrival_steps import AskSquare
from engine.model.commands import Command
from engine.model.records import IN_THE_AIR, Activation, Unit
from engine.model.state import State
from engine.model.steps import (
    ActivateUnit,
    AskAction,
    AskActivate,
    EndActivation,
    EndTurn,
    FinishAction,
    NextActivation,
    PayForAction,
    Step,
)
from engine.rules.poison import pay, poison_steps
from engine.rules.registry import Steps, handles, keeps_open, plans
from engine.rules.stats import forbidden_by
from engine.rules.trigger_steps import trigger_steps

CountsAs = Literal["acting", "moving", "neither"]


def named_unit(state: State, command: Command) -> Unit:
    """The unit that a command names, which must be on the board."""
    if command.target is None or not 0 <= command.target < len(state.units):
        raise Refused(f"{command.verb} needs a unit")
    unit = state.units[command.target]
    if unit.at is None:
        raise Refused(f"{unit.name} is not on the board")
    return unit


def is_ready(unit: Unit) -> bool:
    return unit.at is not None and not unit.spent and "paralyzed" not in unit.states


def due_to_land(state: State) -> list[Unit]:
    """The units that took off in an earlier turn, if there is a square to land on."""
    due = [unit for unit in state.units if unit.waits_for in IN_THE_AIR and not unit.spent]
    return due if due and state.board.all & ~(state.board.impassable | state.occupied_mask) else []


def activation_of(state: State) -> Activation:
    assert state.activation is not None
    return state.activation


def acting_unit(state: State) -> Unit:
    """`State.active`, where there must be one."""
    return state.units[activation_of(state).unit]


def check_may_act(state: State, unit: Unit, *actions: str, follows: bool = False) -> None:
    """What every active action needs but its cost. One that `follows` another may follow a move."""
    activation = activation_of(state)
    if activation.closed and not follows:
        raise Refused("it acted and then moved, so it can do no more")
    if not is_ready(unit):
        raise Refused(f"{unit.name} is {'spent' if unit.spent else 'paralyzed'}")
    if activation.actions >= limits.MOST_ACTIONS:
        raise Refused(f"the limit is {limits.MOST_ACTIONS} actions in one activation")
    if actions and (barrier := forbidden_by(state, unit, *actions)):
        raise Refused(f"{barrier} forbids it")


def check_ap(unit: Unit, cost: int) -> None:
    if unit.ap < cost:
        raise Refused(f"needs {cost} AP, has {unit.ap}")


def check_calm(unit: Unit) -> None:
    if "berserk" in unit.states:
        raise Refused("a berserk unit may only attack, charge or move")


def action(
    question: AskAction, cost: int, counts_as: CountsAs, names: tuple[str, ...], *steps: Step
) -> Steps:
    """The steps of an active action, after which the unit is asked again."""
    return (PayForAction(cost, counts_as), *steps, FinishAction(names), question)


@handles(PayForAction)
def _act(state: State, step: PayForAction) -> Steps:
    was = activation_of(state)
    unit, moving = state.units[was.unit], step.counts_as == "moving"
    pay(unit, step.cost)
    unit.moved |= moving
    state.triggers = 0
    state.activation = Activation(
        unit.id, was.acted or step.counts_as == "acting", was.moved or moving,
        was.closed or (moving and was.acted), was.escaped, was.sought, was.actions + 1,
        was.last, was.last_hit, False, was.last_target,
    )  # fmt: skip
    return trigger_steps(state, "moving", unit) if moving else ()


@handles(FinishAction)
def _done(state: State, step: FinishAction) -> Steps:
    was = activation_of(state)
    state.activation = Activation(*was[:7], step.names, was.hit, False, was.target)
    return poison_steps(state) + trigger_steps(state, "after", state.units[was.unit])


@handles(NextActivation)
def _next_activation(state: State, step: NextActivation) -> Steps:
    state.activation = None
    order = state.initiative
    landing = {unit.seat: unit.id for unit in reversed(due_to_land(state))}
    for offset in range(len(order)):
        place = (state.next_up + offset) % len(order)
        if (seat := order[place]) in landing or _may_activate(state, seat):
            state.next_up = (place + 1) % len(order)
            if seat in landing:
                return (AskSquare(seat, landing[seat], "landing"), step)
            return (AskActivate(seat), step)
    return (EndTurn(),)


def ready_units(state: State, seat: int) -> list[Unit]:
    return [unit for unit in state.units if unit.seat == seat and is_ready(unit)]


def _may_activate(state: State, seat: int) -> bool:
    for unit in state.units:  # noqa: SIM110 (`any` takes twice as long, at most decisions)
        if unit.seat == seat and is_ready(unit):
            return True
    return False


@keeps_open(AskActivate)
def _has_a_ready_unit(state: State, question: AskActivate) -> bool:
    return _may_activate(state, question.seat)


@keeps_open(AskAction)
def _is_on_the_board(state: State, question: AskAction) -> bool:
    return state.units[question.unit].at is not None


@plans(AskActivate, "activate")
def _plan_activate(state: State, question: AskActivate, command: Command) -> Steps:
    unit = named_unit(state, command)
    if unit.seat != question.seat:
        raise Refused(f"{unit.name} belongs to {state.name(unit.seat)}")
    if not is_ready(unit):
        raise Refused(f"{unit.name} is {'spent' if unit.spent else 'paralyzed'}")
    return (ActivateUnit(unit.id), AskAction(unit.seat, unit.id))


@handles(ActivateUnit)
def _activate(state: State, step: ActivateUnit) -> Steps:
    unit = state.units[step.unit]
    state.activation, state.triggers = Activation(unit.id), 0
    state.emit(events.Activated(unit.id, unit.seat))
    return trigger_steps(state, "activation", unit)


@handles(EndActivation)
def _end(state: State, step: EndActivation) -> Steps:
    unit = state.units[step.unit]
    unit.spent = True
    state.emit(events.ActivationEnded(unit.id, unit.ap))
    return poison_steps(state)
