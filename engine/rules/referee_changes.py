"""What each step of the referee's hand does to a unit. `referee` checks the commands."""

from engine import limits
from engine.cards.abilities import Effect
from engine.model import events
from engine.model.events import BY_HAND
from engine.model.new_units import new_unit
from engine.model.proposals import RemoveUnit, ResolveRollByHand
from engine.model.records import ActiveEffect
from engine.model.referee_steps import (
    BringBackByHand,
    BringInByHand,
    ChangeApByHand,
    ChangeLifeByHand,
    ChangeStatByHand,
    ChangeTokensByHand,
    HideByHand,
    NoteBeyondRange,
    RemoveByHand,
    RollByHand,
    SetStateByHand,
)
from engine.model.state import State
from engine.rules.conditions import tokens
from engine.rules.damage import heal, lose_life
from engine.rules.effect_results import add_lasting, change_ap
from engine.rules.places import enter_table
from engine.rules.recovery import starting_ap
from engine.rules.referee import known_characters
from engine.rules.registry import Steps, handles
from engine.rules.rolls import unit_roll
from engine.rules.states import set_state
from engine.rules.stats import stat


@handles(BringInByHand)
def _bring_in(state: State, step: BringInByHand) -> Steps:
    seat, character = state.units[step.unit].seat, known_characters(state)[step.name]
    unit = new_unit(state.setup, state.units, seat, character)
    unit.life = 0  # so that it enters with full life and AP, as a removed unit does
    state.units.append(unit)
    state.reindex()
    return (BringBackByHand(unit.id, step.square),)


@handles(BringBackByHand)
def _bring_back(state: State, step: BringBackByHand) -> None:
    """A unit that was only waiting keeps its wounds and its AP."""
    unit = state.units[step.unit]
    if unit.place == "removed":
        unit.life = stat(state, unit, "life")
        unit.ap = starting_ap(state, unit)
    enter_table(state, unit, step.square)
    state.emit(events.BroughtIn(unit.id, step.square))


@handles(NoteBeyondRange)
def _note_beyond_range(state: State, step: NoteBeyondRange) -> None:
    state.emit(events.StruckBeyondRange(step.unit, step.target, step.ability, step.amount))


@handles(ChangeLifeByHand)
def _change_life(state: State, step: ChangeLifeByHand) -> Steps:
    unit = state.units[step.unit]
    heal(state, unit, step.amount, BY_HAND)
    return lose_life(unit, -step.amount, "referee", BY_HAND)


@handles(ChangeApByHand)
def _change_ap(state: State, step: ChangeApByHand) -> None:
    change_ap(state, state.units[step.unit], step.amount, BY_HAND)


@handles(SetStateByHand)
def _set_state(state: State, step: SetStateByHand) -> None:
    set_state(state.units[step.unit], step.name, step.amount)
    if step.amount:
        state.emit(events.StateGained(step.unit, step.name, step.amount, BY_HAND))
    else:
        state.emit(events.StateLost(step.unit, step.name, BY_HAND))


@handles(ChangeStatByHand)
def _change_stat(state: State, step: ChangeStatByHand) -> None:
    unit, amount, lasts = step.unit, step.amount, step.lasts
    effect = Effect(do="modify", stat=step.stat, amount=amount, lasts=lasts)
    depth = len(state.attacks) if lasts == "attack" else 0
    source = unit if step.user is None else step.user
    add_lasting(
        state, ActiveEffect(effect, unit, source, step.ability, amount, lasts, step.upkeep, depth)
    )
    state.emit(events.StatChangedByHand(unit, step.stat, amount, lasts))


@handles(ChangeTokensByHand)
def _change_tokens(state: State, step: ChangeTokensByHand) -> None:
    unit = state.units[step.unit]
    held = min(max(tokens(unit, step.name) + step.amount, 0), limits.BIGGEST_NUMBER)
    unit.tokens = {**unit.tokens, step.name: held}
    state.emit(events.TokensChanged(unit.id, step.name, held))


@handles(HideByHand)
def _hide(state: State, step: HideByHand) -> None:
    state.units[step.unit].hidden = True
    state.emit(events.Hidden(step.unit, BY_HAND))


@handles(RemoveByHand)
def _remove(_: State, step: RemoveByHand) -> Steps:
    return (RemoveUnit(step.unit, "referee", None),)


@handles(RollByHand)
def _roll(state: State, step: RollByHand) -> Steps:
    return (unit_roll("ability", state.units[step.unit], 1, ResolveRollByHand(step.unit)),)


@handles(ResolveRollByHand)
def _log_roll(state: State, step: ResolveRollByHand) -> None:
    state.emit(events.RolledByHand(step.unit, step.dice))
