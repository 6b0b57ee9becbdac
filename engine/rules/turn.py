"""The turn: recovery, upkeep, initiative, and its end."""

from itertools import groupby

from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import AskUpkeep, Do, Phase, Step
from engine.rules.gnosis import refill_gnosis, roll_by_order
from engine.rules.life import end_effects, end_game, fire, heal, record_scores
from engine.rules.recovery import ap_after_recovery
from engine.rules.registry import Steps, handles, keeps_open, plans
from engine.rules.secrets import reveal_if_decisive
from engine.rules.states import HEALING
from engine.rules.stats import seat_bonus
from engine.text import slug


def _on_board(state: State) -> list[Unit]:
    """By seat, and then unit."""
    return sorted((unit for unit in state.units if unit.at), key=lambda unit: unit.seat)


def _fire_for_all(state: State, trigger: str) -> list[Step]:
    return [step for unit in _on_board(state) for step in fire(state, trigger, unit)]


@handles("start")
def _start(state: State, _: Phase) -> Steps:
    record_scores(state)
    return (Phase("turn"),)


@handles("turn")
def _turn(state: State, _: Phase) -> Steps:
    state.turn += 1
    state.used_this_turn = {}
    refill_gnosis(state)
    state.emit(events.TurnBegan(state.turn, state.setup.turns))
    opening: Steps = (Phase("recovery"), Phase("upkeep"))
    if state.turn == 1:
        opening = _fire_for_all(state, "start")
    return (*opening, Phase("initiative"), Phase("next-activation"))


@handles("recovery")
def _recovery(state: State, _: Phase) -> Steps:
    for unit in _on_board(state):
        _recover(state, unit)
    return _fire_for_all(state, "recovery")


def _recover(state: State, unit: Unit) -> None:
    unit.ap = reveal_if_decisive(state, [unit], lambda: ap_after_recovery(state, unit))
    unit.spent = unit.moved = False
    if "healing" in unit.states:
        heal(state, unit, HEALING, "healing")


@handles("upkeep")
def _upkeep(state: State, _: Phase) -> Steps:
    wearing = [Do("wear-off", unit.id) for unit in _on_board(state) if unit.states]
    kept_up = {(e.source, e.name, e.upkeep): None for e in state.lasting if e.upkeep}
    owed = [Do("owe", unit, cost, name) for unit, name, cost in kept_up]
    owed.sort(key=lambda step: (state.units[step.unit].seat, step.unit))
    return (*wearing, *owed, *_fire_for_all(state, "upkeep"))


@handles("owe")
def _owe(state: State, step: Do) -> Steps:
    unit = state.units[step.unit]
    question = AskUpkeep(unit.seat, unit.id, step.name, step.amount)
    if not _in_effect(state, question):
        return ()
    sealed = "seal" in unit.states
    if sealed or unit.ap < step.amount:
        state.emit(events.UpkeepFailed(unit.id, step.name, step.amount, unit.ap, sealed))
        return (Do("drop", unit.id, name=step.name),)
    return (question,)


@keeps_open(AskUpkeep)
def _in_effect(state: State, question: AskUpkeep) -> bool:
    return any((e.source, e.name) == (question.unit, question.name) for e in state.lasting)


@plans(AskUpkeep, "keep", "drop", "pass")
def _plan_upkeep(_: State, question: AskUpkeep, command: Command) -> Steps:
    if command.name not in ("", slug(question.name)):
        raise Refused(f"the upkeep due now is for {question.name}")
    verb = "keep" if command.verb == "keep" else "drop"
    return (Do(verb, question.unit, question.cost, question.name),)


@handles("keep")
def _keep(state: State, step: Do) -> None:
    unit = state.units[step.unit]
    unit.ap -= step.amount
    state.emit(events.UpkeepPaid(unit.id, step.name, step.amount))


@handles("drop")
def _drop(state: State, step: Do) -> None:
    unit = state.units[step.unit]
    state.emit(events.UpkeepDropped(unit.id, step.name))
    end_effects(state, lambda e: e.upkeep > 0 and (e.source, e.name) == (unit.id, step.name))


@handles("initiative")
def _initiative(state: State, _: Phase) -> None:
    setup = state.setup
    seats = [seat for seat in setup.seats if state.in_game(seat)]
    first = setup.first
    if state.turn == 1 and first:
        order = sorted(seats, key=lambda seat: (seat - first) % len(setup.players))
    else:
        order = roll_off(state, seats, "initiative")
    state.initiative, state.next_up = tuple(order), 0
    state.emit(events.InitiativeWon(order[0]))


def roll_off(state: State, seats: list[int], purpose: events.RollOffPurpose) -> list[int]:
    """The seats from the highest roll down. Tied ones roll again among themselves."""
    if len(seats) < 2:
        return seats
    rolls = []
    for seat in seats:
        dice = roll_by_order(state, seat, "initiative")
        rolls.append(events.SeatRoll(seat, dice, seat_bonus(state, seat, "initiative")))
    totals = {roll.seat: roll.total for roll in rolls}
    state.emit(events.RolledOff(purpose, tuple(rolls)))
    ranked = sorted(seats, key=lambda seat: -totals[seat])
    ties = [list(tied) for _, tied in groupby(ranked, totals.get)]
    return [seat for tied in ties for seat in roll_off(state, tied, "tie")]


@handles("end-turn")
def _end_turn(state: State, _: Phase) -> Steps:
    end_effects(state, lambda held: held.lasts in ("turn", "attack"))
    record_scores(state)
    if state.turn >= state.setup.turns:
        end_game(state)
    return (Phase("turn"),)
