"""All loss of life and all removal, each proposed before it is applied; and healing."""

from engine.model import events
from engine.model.proposals import (
    AfterRemoval,
    Harm,
    HarmSource,
    LoseLife,
    RemoveUnit,
)
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import FinishAttack, Step
from engine.rules.interrupts import amend, applies, innermost
from engine.rules.loss_limits import lingers
from engine.rules.objectives import drop_relic, pay_for_removal
from engine.rules.places import mark_removed, remove_summons
from engine.rules.registry import Steps
from engine.rules.stats import forbidden_by, stat
from engine.rules.trigger_steps import removal_triggers
from engine.rules.victory import end_if_decided


def lose_life(
    unit: Unit, amount: int, source: HarmSource, cause: str, by: Unit | None = None,
    tags: tuple[str, ...] = (),
) -> list[Step]:  # fmt: skip
    """The step that proposes a loss of life, if there is any to lose."""
    return [LoseLife(unit.id, source, by.id if by else None, amount, cause, tags)] * (amount > 0)


@applies(LoseLife)
def _lose_life(state: State, step: LoseLife) -> Steps:
    unit = state.units[step.unit]
    if step.amount <= 0 or unit.place == "removed":
        return ()
    # An attack's own event already gives its damage, unless something has stepped in since.
    if step.source != "attack" or step.interrupted_by:
        state.emit(events.LifeLost(unit.id, step.by, step.amount, step.cause))
    if step.amount >= unit.life:
        return (RemoveUnit(unit.id, step.source, step.by),)
    _take_life(state, step, step.amount)
    return ()


def _take_life(state: State, step: Harm, amount: int) -> None:
    if amount <= 0:
        return
    unit = state.units[step.unit]
    unit.life -= amount
    drop_relic(state, unit)
    if enemy := _enemy_behind(state, step):
        enemy.damage_dealt += amount
    if attack := _attack_on_target(state, step):
        amend(state, FinishAttack, lost=attack.lost + amount)


def _enemy_behind(state: State, step: Harm) -> Unit | None:
    by = None if step.by is None else state.units[step.by]
    return by if by and by.side != state.units[step.unit].side else None


def _attack_on_target(state: State, step: Harm) -> FinishAttack | None:
    """The step that will close the attack, if this is its damage and it falls on its target."""
    attack = innermost(state, FinishAttack) if step.source == "attack" else None
    return attack if attack and state.attack.target == step.unit else None


@applies(RemoveUnit)
def _remove(state: State, step: RemoveUnit) -> Steps:
    unit = state.units[step.unit]
    if unit.place == "removed":
        end_if_decided(state)
        return ()
    square = unit.at
    _take_life(state, step, unit.life - max(step.life_left, 0))
    if unit.life:
        state.emit(events.Survived(unit.id, unit.life, step.saved_by))
        end_if_decided(state)  # its last act may have removed the last enemy
        return ()
    if enemy := _enemy_behind(state, step):
        enemy.kills += 1
    state.emit(events.Removed(unit.id, step.by))
    mark_removed(state, unit)
    steps: list[Step] = [AfterRemoval(unit.id, step.source, step.by, square)]
    if _attack_on_target(state, step):
        amend(state, FinishAttack, removed=True)  # its triggers follow the attack's own
        return steps
    by = None if step.by is None else state.units[step.by]
    return steps + removal_triggers(state, unit, by, square)


@applies(AfterRemoval)
def _after_removal(state: State, step: AfterRemoval) -> Steps:
    by = None if step.by is None else state.units[step.by]
    pay_for_removal(state, state.units[step.unit], by)
    remove_summons(state, state.units[step.unit])
    end_if_decided(state)
    return ()


def heal(state: State, unit: Unit, amount: int, cause: str) -> None:
    gain = min(amount, stat(state, unit, "life") - unit.life)
    if gain <= 0:
        return
    fallen = lingers(state, unit)
    if barrier := fallen.name if fallen else forbidden_by(state, unit, "heal"):
        state.emit(events.HealingForbidden(unit.id, barrier))
        return
    unit.life += gain
    state.emit(events.Healed(unit.id, gain, cause))


def keep_in_bounds(state: State, unit: Unit) -> None:
    """After a maximum has changed."""
    unit.life = min(unit.life, stat(state, unit, "life"))
    unit.ap = min(unit.ap, stat(state, unit, "max-ap"))
