"""Losing life, leaving the table, and the end of the game."""

from collections.abc import Callable

from engine import limits
from engine.board.squares import Square
from engine.cards.vocabulary import AREAS
from engine.model import events
from engine.model.records import ActiveEffect, Unit
from engine.model.state import State
from engine.model.steps import Do, Phase, Step, Trigger
from engine.rules.registry import Steps, handles
from engine.rules.stats import forbidden_by, stat


def fire(
    state: State, trigger: str, unit: Unit, other: Unit | None = None, damage: int = 0,
    tags: tuple[str, ...] = (), other_was_at: Square | None = None,
) -> list[Step]:  # fmt: skip
    """The step for a trigger, if any ability waits for it."""
    if (trigger, unit.id) not in state.index.listeners:
        return []
    return [
        Trigger(
            trigger, unit.id, other.id if other else None, unit.at, damage, tags, (), other_was_at
        )
    ]


def chain_goes_on(state: State) -> bool:
    """Count one more thing set off by the same action. Cards cannot answer each other for ever."""
    state.triggers += 1
    if state.triggers == limits.MOST_TRIGGERS + 1:
        state.emit(events.ChainEnded(limits.MOST_TRIGGERS))
    return state.triggers <= limits.MOST_TRIGGERS


def lose_life(state: State, unit: Unit, amount: int, by: Unit | None = None) -> list[Step]:
    lost = min(amount, unit.life)
    if by and by.side != unit.side:
        by.damage_dealt += lost
    unit.life -= lost
    return remove(state, unit, by) if lost and not unit.life else []


def suffer(state: State, unit: Unit, amount: int, cause: str, by: Unit | None = None) -> list[Step]:
    """Life lost to something other than an attack."""
    if amount <= 0 or not unit.life:
        return []
    state.emit(events.LifeLost(unit.id, by.id if by else None, amount, cause))
    return lose_life(state, unit, amount, by)


def heal(state: State, unit: Unit, amount: int, cause: str) -> None:
    gain = min(amount, stat(state, unit, "life") - unit.life)
    if gain <= 0:
        return
    if barrier := forbidden_by(state, unit, "heal"):
        state.emit(events.HealingForbidden(unit.id, barrier))
        return
    unit.life += gain
    state.emit(events.Healed(unit.id, gain, cause))


def keep_in_bounds(state: State, unit: Unit) -> None:
    """After a maximum has changed."""
    unit.life = min(unit.life, stat(state, unit, "life"))
    unit.ap = min(unit.ap, stat(state, unit, "max-ap"))


def remove(state: State, unit: Unit, by: Unit | None = None) -> list[Step]:
    steps = [
        step
        for trigger in ("removed", "friend-removed", "enemy-removed")
        for step in fire(state, trigger, unit, by)
    ]
    if by and by.side != unit.side:
        by.kills += 1
    state.emit(events.Removed(unit.id, by.id if by else None))
    take_off(state, unit)
    end_if_decided(state)
    return steps


def take_off(state: State, unit: Unit) -> None:
    state.put(unit, None)
    unit.life = unit.poison_due = 0
    unit.hidden, unit.states = False, {}
    end_effects(
        state,
        lambda e: (
            e.holder == unit.id or (e.source == unit.id and (e.upkeep > 0 or tied_to_zone(e)))
        ),
    )


def tied_to_zone(held: ActiveEffect) -> bool:
    """It reached its holder round its source, and lasts only while the holder stays there."""
    effect = held.effect
    return effect.to in AREAS and not (effect.aura or effect.keeps or effect.around == "target")


def end_effects(state: State, ends: Callable[[ActiveEffect], bool]) -> None:
    ended = [held for held in state.lasting if ends(held)]
    if not ended:
        return
    state.lasting = tuple(held for held in state.lasting if not ends(held))
    for held in ended:
        holder = state.units[held.holder]
        if held.effect.do == "hide" and holder.hidden:
            holder.hidden = False
            state.emit(events.HidingEnded(holder.id))


def end_if_decided(state: State) -> None:
    """A step by hand that may yet be rejected ends nothing."""
    if state.hand is None and len({unit.side for unit in state.units if unit.life}) < 2:
        record_scores(state)
        end_game(state)


def record_scores(state: State) -> None:
    state.scores = (*state.scores, tuple(map(state.levels, state.setup.seats)))


def end_game(state: State) -> None:
    standing = {unit.side for unit in state.units if unit.life}
    totals = {side: levels for side, levels in state.score().items() if side in standing}
    best = [side for side, levels in totals.items() if levels == max(totals.values())]
    setup = state.setup
    state.over = True
    state.winners = tuple(seat for seat in setup.seats if [setup.side(seat)] == best)
    state.emit(events.GameEnded(state.winners))


def pay(unit: Unit, ap: int) -> None:
    """For an action or a reaction. Poison collects when the exchange is over."""
    unit.ap = max(unit.ap - ap, 0)  # a card that is used up may have taken its maximum with it
    if "poison" in unit.states:
        unit.poison_due += ap


@handles("pay")
def _pay(state: State, step: Do) -> None:
    pay(state.units[step.unit], step.amount)


def poison_steps(state: State) -> list[Step]:
    due = [unit for unit in state.units if unit.poison_due]
    due.sort(key=lambda unit: unit is state.active)  # the defender first
    return [Do("poison-takes", unit.id) for unit in due]


@handles("poison")
def _poison(state: State, _: Phase) -> Steps:
    return poison_steps(state)


@handles("poison-takes")
def _poison_takes(state: State, step: Do) -> Steps:
    unit = state.units[step.unit]
    due, unit.poison_due = unit.poison_due, 0
    return suffer(state, unit, due, "poison")
