"""Words that give, remove and keep off states: state, cure and immune."""

from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.cards.phrases import states_text
from engine.cards.words import Defaults, Keys, StandingWord, TextContext, always, never, no_check
from engine.errors import require
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules import stats
from engine.rules.effect_results import InstantWord
from engine.rules.states import apply_state, cure
from engine.text import counted, listed


def _check_state(effect: Effect) -> None:
    require(set(effect.state) <= set(v.STATES), "name each state to apply", "state")


def _with_levels(effect: Effect) -> list[str]:
    return [f"{name} {effect.level}" for name in effect.state]


def _state(state: State, effect: Effect, _: AbilityUse, unit: Unit) -> None:
    for name in effect.state:
        apply_state(state, unit, name, effect.level)


STATE = InstantWord(
    name="state",
    keys=Keys(Effect, needs=("state",), takes=("level",)),
    defaults=Defaults(to="picked", to_in_attack="target", on_in_attack="hit"),
    check=_check_state,
    check_in_ability=no_check,
    harmful=lambda effect: any(name in v.HARMFUL for name in effect.state),
    text=lambda effect, _: f"gets {listed(_with_levels(effect))}",
    summary=lambda effect: ", ".join(_with_levels(effect)),
    traits=(),
    depends_on="recipient",
    result=_state,
    matters=always,
    refusal=no_check,
)


def _cure_text(effect: Effect, _: TextContext) -> str:
    some = {0: "", 1: "one of its "}.get(effect.amount, f"up to {effect.amount} of its ")
    levels = f"{counted(effect.most, 'level')} of " if effect.most else ""
    return f"loses {levels}{some}{states_text(effect.state)}"


def _cure(state: State, effect: Effect, _: AbilityUse, unit: Unit) -> None:
    cure(state, unit, v.states_in(effect.state), effect.amount, effect.most or 0)


def _has_any(_state: State, effect: Effect, _: AbilityUse, unit: Unit) -> bool:
    return any(name in unit.states for name in v.states_in(effect.state))


def _cure_summary(effect: Effect) -> str:
    return "cured" if effect.state == ("harmful",) else f"loses {states_text(effect.state)}"


CURE = InstantWord(
    name="cure",
    keys=Keys(Effect, needs=("state",), takes=("amount", "most")),
    defaults=Defaults(to="picked", to_in_attack="target", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=lambda effect: any(name in v.HELPFUL for name in v.states_in(effect.state)),
    text=_cure_text,
    summary=_cure_summary,
    traits=(),
    depends_on="recipient",
    result=_cure,
    matters=_has_any,
    refusal=no_check,
)


def _immune_label(effect: Effect) -> str:
    return f"immune to {states_text(effect.state)}"


IMMUNE = StandingWord(
    name="immune",
    keys=Keys(Effect, needs=("state",)),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="use"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, _: f"is {_immune_label(effect)}",
    summary=_immune_label,
    traits=(),
    depends_on="recipient",
    label=_immune_label,
    bears_on=lambda _: "immune",
    read_by=stats.immune,
    may_be_secret=always,
    defensive=never,
)
