"""Every roll: proposed, rolled, perhaps re-rolled, and handed to the rule that waits for it."""

from msgspec.structs import replace

from engine.model import events
from engine.model.dice import roll
from engine.model.proposals import KeepDice, RerollDice, RollDice, RollKind, UsesDice
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.interrupts import amend, applies, innermost, may_interrupt
from engine.rules.registry import Steps, handles

Dice = tuple[int, ...]
ROLL_POINTS = (RollDice, KeepDice)


def unit_roll(kind: RollKind, unit: Unit, count: int, then: UsesDice) -> RollDice:
    return RollDice(kind, unit.seat, unit.id, then, count)


@applies(RollDice)
def _roll(state: State, step: RollDice) -> Steps:
    # A roll always has a die, however many were taken away.
    count = max(step.count, 0 if step.set_dice else 1)
    dice = roll(state, step.seat, count, lowest=step.keeps_lowest) + step.set_dice
    if step.unit is not None and not may_interrupt(state, (KeepDice,), step.unit):
        return (replace(step.then, dice=dice),)
    return (KeepDice(step.kind, step.seat, step.unit, step.then, dice),)


@applies(KeepDice)
def _keep(_: State, step: KeepDice) -> Steps:
    return (replace(step.then, dice=step.dice),)


def kept_and_rerolled(dice: Dice, step: RerollDice) -> tuple[Dice, Dice]:
    kept, dropped = list(dice), []
    for face in step.faces or dice:
        if face in kept:
            kept.remove(face)
            dropped.append(face)
    return tuple(kept), tuple(dropped)


@handles(RerollDice)
def _reroll(state: State, step: RerollDice) -> None:
    rolled = innermost(state, KeepDice)
    assert rolled
    kept, dropped = kept_and_rerolled(rolled.dice, step)
    if dropped:
        fresh = roll(state, rolled.seat, len(dropped), lowest=rolled.keeps_lowest)
        amend(state, KeepDice, dice=(*kept, *fresh))
        state.emit(events.Rerolled(rolled.unit, rolled.seat, dropped, fresh))
