"""The moments inside a roll, a loss of life and a removal, at which cards step in."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from engine.model.proposals import (
    Harm,
    KeepDice,
    LoseLife,
    Proposal,
    RemoveUnit,
    ResolveResistance,
    Roll,
    RollDice,
)
from engine.model.state import State
from engine.model.steps import Trigger
from engine.rules.interrupts import interrupts
from engine.rules.loss_limits import LIMITING, LossLimited, cause_of, lingers, loss_limit
from engine.rules.registry import Steps
from engine.rules.triggers import sets_something_off


def _concerned_by(cue: str) -> Callable[[State], Collection[int]]:
    return lambda state: state.index.cues.get(cue, ())


def _if_heard(state: State, proposal: Proposal, trigger: Trigger) -> Steps | None:
    """Stepping in for nothing would show that a face-down card was listening."""
    state.stack.append(proposal)  # where abilities will find it, if they do step in
    heard = sets_something_off(state, trigger)
    state.stack.pop()
    return (trigger,) if heard else None


def _roll_moment(state: State, name: str, roll: Roll) -> Steps | None:
    # A card's own table has no better and worse faces that the rules could know of.
    if roll.unit is None or roll.kind == "ability":
        return None
    other = roll.then.use.user if isinstance(roll.then, ResolveResistance) else None
    tags: tuple[str, ...] = ()
    if roll.kind in ("attack", "dodge"):
        attack = state.attack
        other, tags = attack.target if roll.kind == "attack" else attack.attacker, attack.tags
    at = state.units[roll.unit].at
    return _if_heard(state, roll, Trigger(name, roll.unit, other, at, tags=tags, cause=roll.kind))


@interrupts(RollDice, "resisting", _concerned_by("resisting"), order=10, alone=True)
def _before_resisting(state: State, roll: RollDice) -> Steps | None:
    return _roll_moment(state, "resisting", roll) if roll.kind == "resistance" else None


@interrupts(RollDice, "rolling", _concerned_by("rolling"), order=11, alone=True)
def _before_rolling(state: State, roll: RollDice) -> Steps | None:
    return _roll_moment(state, "rolling", roll)


@interrupts(KeepDice, "rolled", _concerned_by("rolled"), order=10, alone=True)
def _after_rolling(state: State, roll: KeepDice) -> Steps | None:
    return _roll_moment(state, "rolled", roll)


def _harm_moment(state: State, name: str, harm: Harm, amount: int = 0) -> Steps | None:
    if harm.source == "referee":
        return None
    tags = state.attack.tags if harm.source == "attack" and state.attacks else ()
    at, cause = state.units[harm.unit].at, cause_of(harm)
    return _if_heard(state, harm, Trigger(name, harm.unit, harm.by, at, amount, tags, cause=cause))


@interrupts(LoseLife, "wounded", _concerned_by("wounded"), order=20, alone=True)
def _before_losing_life(state: State, loss: LoseLife) -> Steps | None:
    return _harm_moment(state, "wounded", loss, loss.amount) if loss.amount > 0 else None


def _is_first_removal(state: State, removal: RemoveUnit) -> bool:
    """A unit that is struck down during its own last act gets no second one."""
    waiting = (step for step in state.stack if isinstance(step, RemoveUnit))
    return not removal.life_left and all(step.unit != removal.unit for step in waiting)


@interrupts(RemoveUnit, "falling", _concerned_by("falling"), order=10, alone=True)
def _before_removal(state: State, removal: RemoveUnit) -> Steps | None:
    if not _is_first_removal(state, removal) or lingers(state, state.units[removal.unit]):
        return None
    return _harm_moment(state, "falling", removal)


@interrupts(RemoveUnit, "dying", _concerned_by("dying"), order=30, alone=True)
def _once_removal_is_certain(state: State, removal: RemoveUnit) -> Steps | None:
    return _harm_moment(state, "dying", removal) if _is_first_removal(state, removal) else None


def _units_with_limits(state: State) -> Collection[int]:
    cues = state.index.cues
    return [unit for word in LIMITING if word in cues for unit in cues[word]]


@interrupts(LoseLife, "limit", _units_with_limits, order=10, alone=True)
def _limit(state: State, loss: LoseLife) -> LoseLife | None:
    struck = loss.source == "attack" and state.attacks and state.attack.target == loss.unit
    attack = state.attack if struck else None
    limit = loss_limit(state, state.units[loss.unit], cause_of(loss), attack)
    if limit is None or limit.amount >= loss.amount or loss.source == "referee":
        return None
    state.emit(LossLimited(loss.unit, limit.amount, limit.name))
    return replace(loss, amount=limit.amount)


@interrupts(RemoveUnit, "linger", _concerned_by("linger"), order=20, alone=True)
def _linger(state: State, removal: RemoveUnit) -> RemoveUnit | None:
    held = lingers(state, state.units[removal.unit])
    if held is None or removal.life_left or removal.source == "referee":
        return None
    return replace(removal, life_left=1, saved_by=held.name)
