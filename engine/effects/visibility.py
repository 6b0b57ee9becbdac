"""Words that hide and reveal a unit: hide and reveal."""

from engine.cards.abilities import Effect
from engine.cards.words import Defaults, Keys, always, never, no_check
from engine.model import events
from engine.model.records import AbilityUse, ActiveEffect, Unit
from engine.model.state import State
from engine.rules.effect_results import InstantWord, add_lasting
from engine.rules.hiding import reveal, why_not_hide


def _hide(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if reason := why_not_hide(state, unit):
        state.emit(events.HidingRefused(unit.id, reason))
        return
    unit.hidden = True
    state.emit(events.Hidden(unit.id))
    if upkeep := use.ability.upkeep:
        add_lasting(
            state, ActiveEffect(effect, unit.id, use.user, use.ability.name, 0, "upkeep", upkeep)
        )


HIDE = InstantWord(
    name="hide",
    keys=Keys(Effect),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="after"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda *_: "becomes hidden",
    summary=lambda _: "hide",
    traits=("kept-up",),
    depends_on="squares",
    result=_hide,
    matters=lambda state, _effect, _use, unit: why_not_hide(state, unit) is None,
    refusal=lambda state, _effect, _use, unit: why_not_hide(state, unit),
)


def _reveal(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> None:
    reveal(state, unit)


REVEAL = InstantWord(
    name="reveal",
    keys=Keys(Effect),
    defaults=Defaults(to="picked", to_in_attack="target", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=always,
    text=lambda *_: "is revealed",
    summary=lambda _: "revealed",
    traits=(),
    depends_on="recipient",
    result=_reveal,
    matters=lambda _state, _effect, _use, unit: unit.hidden,
    refusal=no_check,
)
