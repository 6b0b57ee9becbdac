"""Paying AP, and the life that poison takes for it."""

from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import CollectPoison, PayAp, Step, TakePoison
from engine.rules.damage import lose_life
from engine.rules.registry import Steps, handles


def pay(unit: Unit, ap: int) -> None:
    """For an action or a reaction. Poison collects when the exchange is over."""
    unit.ap = max(unit.ap - ap, 0)  # a card that is used up may have taken its maximum with it
    if "poison" in unit.states:
        unit.poison_due += ap


@handles(PayAp)
def _pay(state: State, step: PayAp) -> None:
    pay(state.units[step.unit], step.amount)


def poison_steps(state: State) -> list[Step]:
    if not (due := [unit for unit in state.units if unit.poison_due]):
        return []
    due.sort(key=lambda unit: unit is state.active)  # the defender first
    return [TakePoison(unit.id) for unit in due]


@handles(CollectPoison)
def _collect_poison(state: State, _: CollectPoison) -> Steps:
    return poison_steps(state)


@handles(TakePoison)
def _take_poison(state: State, step: TakePoison) -> Steps:
    unit = state.units[step.unit]
    due, unit.poison_due = unit.poison_due, 0
    return lose_life(unit, due, "poison", "poison")
