"""Walking, running and escaping."""

from typing import Literal

from engine.board.squares import Square
from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.proposals import ResolveEscape, ResolveUnitRoll
from engine.model.records import AbilityUse, ActiveEffect, Unit
from engine.model.state import State
from engine.model.steps import AskAction, MoveUnit, RollEscape
from engine.rules.activation import action, activation_of, check_ap, check_calm, check_may_act
from engine.rules.conditions import engaged
from engine.rules.exemptions import ignores
from engine.rules.gnosis import spend_gnosis
from engine.rules.intangibility import held_by, is_intangible
from engine.rules.lasting import end_effects, tied_to_zone
from engine.rules.registry import Steps, handles, plans
from engine.rules.rolls import unit_roll
from engine.rules.secrets import reveal_if_decisive
from engine.rules.stats import cost_of, forbidden_by, in_area, modifiers, total
from engine.rules.trigger_steps import trigger_steps

ESCAPE_ON = 6


def check_unmoved(state: State) -> None:
    if activation_of(state).moved:
        raise Refused("it has already moved this turn")


def check_unengaged(state: State, unit: Unit) -> None:
    """A unit that has escaped moves and shoots as if unengaged."""
    if not activation_of(state).escaped and (enemies := held_by(state, unit)):
        raise Refused(f"engaged with {enemies[0].name}: escape first")


def move_forbidden_by(state: State, unit: Unit, verb: str) -> str | None:
    """The name of the effect that forbids a walk, a run or a charge."""
    return forbidden_by(state, unit, verb, "move")


def check_may_move(state: State, unit: Unit, verb: str, use: AbilityUse | None = None) -> None:
    again = verb == "charge" and ignores(state, unit, "one-move", use=use)
    if not again:
        check_unmoved(state)
    check_may_act(state, unit, follows=again)
    if barrier := move_forbidden_by(state, unit, verb):
        raise Refused(f"{barrier} forbids it")
    if not (use and is_intangible(state, unit, use) and not is_intangible(state, unit)):
        check_unengaged(state, unit)


def move(state: State, unit: Unit, to: Square) -> None:
    """Any change of square. An effect that covers a zone ends for a unit that is now outside it."""
    state.put(unit, to)
    if state.lasting:
        end_effects(state, lambda held: _left_behind(state, held))


def _left_behind(state: State, held: ActiveEffect) -> bool:
    source = state.units[held.source]
    if source.at is None or not tied_to_zone(held):
        return False
    return not in_area(state, held.effect, source, state.units[held.holder])


@handles(MoveUnit)
def _move(state: State, step: MoveUnit) -> Steps:
    unit = state.units[step.unit]
    if unit.at and state.is_free(step.square):
        state.emit(events.Moved(unit.id, step.how, unit.at, step.square))
        move(state, unit, step.square)
        return trigger_steps(state, "moved", unit)
    return ()


@plans(AskAction, "escape")
def _plan_escape(state: State, question: AskAction, command: Command) -> Steps:
    unit = state.units[question.unit]
    if not engaged(state, unit):
        raise Refused("it is not engaged")
    if not held_by(state, unit):
        raise Refused("it needs no escape, and may move away")
    if activation_of(state).escaped:
        raise Refused("it has already escaped")
    check_unmoved(state)
    check_may_act(state, unit, "escape")
    check_calm(unit)
    check_ap(unit, cost := cost_of(state, unit, "escape"))
    step = RollEscape(unit.id, command.gnosis)
    return action(question, cost, "neither", ("escape",), step)


def escape_or_seek_total(
    state: State, step: ResolveUnitRoll, name: Literal["escape", "seek"], needed: int
) -> events.Sum:
    """The roll with its modifiers. It succeeds with a total of `needed` or more."""
    unit, die = state.units[step.unit], max(step.dice)
    changes = reveal_if_decisive(
        state,
        [unit],
        lambda: modifiers(state, unit, name),
        lambda found: total(name, 0, found) + die >= needed,
    )
    return events.Sum(total(name, 0, changes) + die, 0, events.terms_of(changes), step.dice)


@handles(RollEscape)
def _roll_escape(state: State, step: RollEscape) -> Steps:
    unit = state.units[step.unit]
    spend_gnosis(state, unit.seat, step.gnosis)
    roll = unit_roll("escape", unit, 1 + step.gnosis, ResolveEscape(unit.id))
    return (*trigger_steps(state, "escaping", unit), roll)


@handles(ResolveEscape)
def _resolve_escape(state: State, step: ResolveEscape) -> None:
    unit = state.units[step.unit]
    if unit.at is None:
        return
    rolled = escape_or_seek_total(state, step, "escape", ESCAPE_ON)
    escaped = rolled.total >= ESCAPE_ON
    state.change_activation(escaped=escaped)
    state.emit(events.EscapeRolled(unit.id, rolled, ESCAPE_ON, escaped))
