"""Hidden units, and seeking them."""

from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.proposals import ResolveSeek
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import AskAction, RollSeek
from engine.rules.activation import action, activation_of, check_ap, check_calm, check_may_act
from engine.rules.conditions import engaged
from engine.rules.gnosis import spend_gnosis
from engine.rules.lasting import end_effects
from engine.rules.movement import escape_or_seek_total
from engine.rules.registry import Steps, handles, plans
from engine.rules.rolls import unit_roll
from engine.rules.secrets import reveal_if_decisive
from engine.rules.stats import Modifier, cost_of, forbidden_by, stat

SEEK_ON = 8


def why_not_hide(state: State, unit: Unit) -> str | None:
    if unit.hidden:
        return f"{unit.name} is already hidden"
    if engaged(state, unit):
        return f"{unit.name} cannot hide while engaged"
    barrier = forbidden_by(state, unit, "hide")
    return f"{barrier} forbids hiding" if barrier else None


def reveal(state: State, unit: Unit) -> None:
    if unit.hidden:
        unit.hidden = False
        state.emit(events.Revealed(unit.id))
        end_effects(state, lambda held: held.holder == unit.id and held.effect.do == "hide")


def hidden_in_zone(state: State, unit: Unit, further: int = 0) -> list[Unit]:
    zone = stat(state, unit, "zone") + further
    return [
        enemy
        for enemy in state.enemies(unit)
        if enemy.hidden and state.board.distance(unit.square, enemy.square) <= zone
    ]


def why_not_seek(state: State, unit: Unit) -> str | None:
    sought = unit is state.active and activation_of(state).sought
    return "it may seek once a turn" if sought else None


@plans(AskAction, "seek")
def _plan_seek(state: State, question: AskAction, command: Command) -> Steps:
    unit = state.units[question.unit]
    if reason := why_not_seek(state, unit):
        raise Refused(reason)
    check_may_act(state, unit, "seek")
    check_calm(unit)
    check_ap(unit, cost := cost_of(state, unit, "seek"))
    return action(question, cost, "acting", ("seek",), RollSeek(unit.id, command.gnosis))


@handles(RollSeek)
def _roll_seek(state: State, step: RollSeek) -> Steps:
    unit = state.units[step.unit]
    spend_gnosis(state, unit.seat, step.gnosis)
    return (unit_roll("seek", unit, 1 + step.gnosis, ResolveSeek(unit.id)),)


@handles(ResolveSeek)
def _resolve_seek(state: State, step: ResolveSeek) -> None:
    unit = state.units[step.unit]
    if unit.at is None:
        return
    rolled = escape_or_seek_total(state, step, "seek", SEEK_ON - step.bonus)
    if step.bonus:
        terms = (*rolled.terms, *events.terms_of([Modifier(step.ability, step.bonus)]))
        rolled = rolled._replace(total=rolled.total + step.bonus, terms=terms)
    near = hidden_in_zone(state, unit, step.further) if rolled.total >= SEEK_ON else []
    found = [enemy for enemy in near if _is_found(state, enemy, rolled.total)]
    if unit is state.active:
        state.change_activation(sought=True)
    state.emit(events.SeekRolled(unit.id, rolled, SEEK_ON, bool(found)))
    for enemy in found:
        reveal(state, enemy)


def is_found_by(state: State, unit: Unit, total: int) -> bool:
    """Whether a seek with this total finds a hidden unit within its reach."""
    return total >= SEEK_ON + stat(state, unit, "stealth")


def _is_found(state: State, unit: Unit, total: int) -> bool:
    return reveal_if_decisive(state, [unit], lambda: is_found_by(state, unit, total))
