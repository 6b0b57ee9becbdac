"""Carrying out an effect on a unit: an instant word has its result, a standing one takes hold."""

from collections.abc import Callable

from engine import limits
from engine.cards.abilities import Effect
from engine.cards.phrases import standing_text
from engine.cards.words import E, Word
from engine.model import events
from engine.model.records import AbilityUse, ActiveEffect, Unit
from engine.model.state import State
from engine.model.steps import ApplyEffect
from engine.rules.damage import keep_in_bounds
from engine.rules.registry import Steps, handles
from engine.rules.stats import amount_of, stat


class InstantWord(Word[E], frozen=True, kw_only=True):
    """A word that happens once. Each of these parts is given the recipient last."""

    result: Callable[[State, E, AbilityUse, Unit], Steps | None]
    """Changes the state, and returns any steps that follow."""
    matters: Callable[[State, E, AbilityUse, Unit], bool]
    """Whether the result would change anything. A passive does not go off for nothing."""
    refusal: Callable[[State, E, AbilityUse, Unit], str | None]
    """Why an action that has only this effect may not be used on the unit, if it may not."""


@handles(ApplyEffect)
def _apply_effect(state: State, step: ApplyEffect) -> Steps | None:
    unit, effect = state.units[step.unit], step.effect
    if unit.at is None:
        return None
    word = effect.word
    result = word.result if isinstance(word, InstantWord) else _take_hold
    return result(state, effect, step.use, unit)


def matters(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> bool:
    """Whether the effect would change anything for the unit."""
    word = effect.word
    return word.matters(state, effect, use, unit) if isinstance(word, InstantWord) else True


def refusal(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> str | None:
    """Why an action that has only this effect may not be used on the unit, if it may not."""
    word = effect.word
    return word.refusal(state, effect, use, unit) if isinstance(word, InstantWord) else None


def add_lasting(state: State, new: ActiveEffect) -> None:
    """An ability does not stack with itself, unless it lasts the game."""
    kept = state.lasting
    if new.lasts != "game":
        same = (new.effect, new.holder, new.name, new.attack)
        kept = tuple(e for e in kept if (e.effect, e.holder, e.name, e.attack) != same)
    if len(kept) < limits.MOST_LASTING:
        state.lasting = (*kept, new)
    if new.effect.stat in ("life", "max-ap"):
        keep_in_bounds(state, state.units[new.holder])


def _take_hold(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    ability, lasts, amount = use.ability, effect.lasts or "turn", amount_of(state, effect, use)
    if lasts == "upkeep" and state.units[use.user].at is None:
        return
    upkeep = ability.upkeep if lasts == "upkeep" else 0
    depth = len(state.attacks) if lasts == "attack" else 0
    add_lasting(
        state, ActiveEffect(effect, unit.id, use.user, ability.name, amount, lasts, upkeep, depth)
    )
    summary = standing_text(effect, amount)
    state.emit(events.EffectGained(unit.id, summary, ability.name, amount, effect.aura))


def change_ap(state: State, unit: Unit, amount: int, cause: str) -> None:
    change = min(max(unit.ap + amount, 0), stat(state, unit, "max-ap")) - unit.ap
    unit.ap += change
    if change:
        state.emit(events.ApChanged(unit.id, change, cause))
