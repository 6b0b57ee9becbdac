"""Words that hide and reveal a unit: hide, reveal and seek."""

from engine.cards.abilities import Effect
from engine.cards.words import Defaults, Keys, always, never, no_check
from engine.errors import require
from engine.model import events
from engine.model.proposals import ResolveSeek
from engine.model.records import AbilityUse, ActiveEffect, Unit
from engine.model.state import State
from engine.rules.effect_results import InstantWord, add_lasting
from engine.rules.hiding import hidden_in_zone, reveal, why_not_hide, why_not_seek
from engine.rules.registry import Steps
from engine.rules.rolls import unit_roll
from engine.rules.stats import forbidden_by
from engine.text import inches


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


class SpecialSeek(Effect, frozen=True, kw_only=True):
    further: int = 0
    """The inches that it reaches beyond the Control Zone."""


def _seek_text(effect: SpecialSeek, _: object) -> str:
    bonus = f" at +{effect.amount}" if effect.amount else ""
    beyond = f", up to {inches(effect.further)} beyond its Control Zone" if effect.further else ""
    return f"seeks{bonus}{beyond}"


def _why_not_seek(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> str | None:
    barrier = forbidden_by(state, unit, "seek")
    return f"{barrier} forbids it" if barrier else why_not_seek(state, unit)


def _seek(state: State, effect: SpecialSeek, use: AbilityUse, unit: Unit) -> Steps:
    if _why_not_seek(state, effect, use, unit):
        return ()
    then = ResolveSeek(unit.id, use.ability.name, effect.amount, effect.further)
    return (unit_roll("seek", unit, 1, then),)


SEEK = InstantWord(
    name="seek",
    keys=Keys(SpecialSeek, takes=("amount", "further")),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="after"),
    check=lambda effect: require(effect.further >= 0, "must be at least 0", "further"),
    check_in_ability=no_check,
    harmful=never,
    text=_seek_text,
    summary=lambda effect: f"seek +{effect.amount}" if effect.amount else "seek",
    traits=(),
    depends_on="everything",
    result=_seek,
    matters=lambda state, effect, _use, unit: bool(hidden_in_zone(state, unit, effect.further)),
    refusal=_why_not_seek,
)
