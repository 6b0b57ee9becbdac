"""The turn: recovery, upkeep, and its end."""

from engine.errors import Refused
from engine.model import events
from engine.model.arrival_steps import LoosenBind
from engine.model.commands import Command
from engine.model.records import IN_THE_AIR, Unit
from engine.model.state import State
from engine.model.steps import (
    AskUpkeep,
    DropUpkeep,
    EndTurn,
    Initiative,
    NextActivation,
    OweUpkeep,
    PayUpkeep,
    Recovery,
    StartGame,
    StartTurn,
    Upkeep,
    WearOffStates,
)
from engine.rules.damage import heal
from engine.rules.gnosis import refill_gnosis
from engine.rules.infiltration import arrival_questions
from engine.rules.lasting import end_effects
from engine.rules.loss_limits import remove_lingering
from engine.rules.objectives import pay_objectives, sides_that_won
from engine.rules.recovery import ap_after_recovery
from engine.rules.registry import Steps, handles, keeps_open, plans
from engine.rules.reinforcements import bring_reinforcements
from engine.rules.secrets import reveal_if_decisive
from engine.rules.states import HEALING
from engine.rules.stats import changed_cost, standing
from engine.rules.trigger_steps import in_phase_order, phase_triggers
from engine.rules.victory import end_game, record_scores
from engine.text import slug


@handles(StartGame)
def _start(state: State, _: StartGame) -> Steps:
    record_scores(state)
    return (StartTurn(),)


@handles(StartTurn)
def _turn(state: State, _: StartTurn) -> Steps:
    state.turn += 1
    state.used_this_turn = {}
    refill_gnosis(state)
    state.emit(events.TurnBegan(state.turn, state.setup.turns))
    opening: Steps = (*arrival_questions(state), Recovery(), Upkeep())
    if state.turn == 1:
        opening = phase_triggers(state, "start")
    return (*opening, Initiative(), NextActivation())


@handles(Recovery)
def _recovery(state: State, _: Recovery) -> Steps:
    for unit in in_phase_order(state):
        _recover(state, unit)
    for unit in state.units:
        if unit.waits_for in IN_THE_AIR:
            _recover(state, unit)
    return bring_reinforcements(state) + phase_triggers(state, "recovery")


def _recover(state: State, unit: Unit) -> None:
    unit.ap = reveal_if_decisive(state, [unit], lambda: ap_after_recovery(state, unit))
    unit.spent = unit.moved = False
    if "healing" in unit.states:
        heal(state, unit, HEALING, "healing")
    regenerate(state, unit)


def regenerate(state: State, unit: Unit) -> None:
    for source in standing(state, unit, "regenerate"):
        heal(state, unit, source.amount, source.name)


@handles(Upkeep)
def _upkeep(state: State, _: Upkeep) -> Steps:
    wearing = [WearOffStates(unit.id) for unit in in_phase_order(state) if unit.states]
    kept_up = {(e.source, e.name, e.upkeep): None for e in state.lasting if e.upkeep}
    owed = [OweUpkeep(unit, name, cost) for unit, name, cost in kept_up]
    owed.sort(key=lambda step: (state.units[step.unit].seat, step.unit))
    bound = [LoosenBind(u.id) for u in state.units if u.summoner is not None and u.at]
    return (*wearing, *bound, *owed, *phase_triggers(state, "upkeep"))


@handles(OweUpkeep)
def _owe(state: State, step: OweUpkeep) -> Steps:
    unit = state.units[step.unit]
    cost = upkeep_cost(state, unit, step.amount)
    question = AskUpkeep(unit.seat, unit.id, step.name, cost)
    if not _in_effect(state, question):
        return ()
    sealed = "seal" in unit.states
    if sealed or unit.ap < cost:
        state.emit(events.UpkeepFailed(unit.id, step.name, cost, unit.ap, sealed))
        return (DropUpkeep(unit.id, step.name),)
    return (question,)


def upkeep_cost(state: State, unit: Unit, printed: int) -> int:
    """A change to the cost of an upkeep counts for the first that the unit pays in a turn."""
    if _paid_key(unit) in state.used_this_turn:
        return printed
    return changed_cost(state, unit, printed, ("upkeep",), free=True)


def _paid_key(unit: Unit) -> str:
    return f"unit {unit.id} paid upkeep"


@keeps_open(AskUpkeep)
def _in_effect(state: State, question: AskUpkeep) -> bool:
    return any((e.source, e.name) == (question.unit, question.name) for e in state.lasting)


@plans(AskUpkeep, "keep", "drop", "pass")
def _plan_upkeep(_: State, question: AskUpkeep, command: Command) -> Steps:
    if command.name not in ("", slug(question.name)):
        raise Refused(f"the upkeep due now is for {question.name}")
    answer = PayUpkeep if command.verb == "keep" else DropUpkeep
    return (answer(question.unit, question.name, question.cost),)


@handles(PayUpkeep)
def _keep(state: State, step: PayUpkeep) -> None:
    unit = state.units[step.unit]
    unit.ap -= step.amount
    if standing(state, unit, "cost upkeep"):
        state.used_this_turn = {**state.used_this_turn, _paid_key(unit): 1}
    state.emit(events.UpkeepPaid(unit.id, step.name, step.amount))


@handles(DropUpkeep)
def _drop(state: State, step: DropUpkeep) -> None:
    unit = state.units[step.unit]
    state.emit(events.UpkeepDropped(unit.id, step.name))
    end_effects(state, lambda e: e.upkeep > 0 and (e.source, e.name) == (unit.id, step.name))


@handles(EndTurn)
def _end_turn(state: State, step: EndTurn) -> Steps:
    if removals := remove_lingering(state):
        return (*removals, step)
    end_effects(state, lambda held: held.lasts in ("turn", "attack"))
    pay_objectives(state)
    record_scores(state)
    if state.turn >= state.setup.turns or sides_that_won(state):
        end_game(state)
    return (StartTurn(),)
