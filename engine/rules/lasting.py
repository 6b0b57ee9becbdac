"""The end of effects that last."""

from collections.abc import Callable

from engine.cards.vocabulary import AREAS
from engine.model import events
from engine.model.records import ActiveEffect
from engine.model.state import State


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
