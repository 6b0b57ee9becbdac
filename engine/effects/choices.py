"""The word that lets a player pick among effects: choose."""

from engine.cards.abilities import Effect
from engine.cards.words import Defaults, Keys, TextContext, WholeClause, always, never, no_check
from engine.errors import require
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import AskChoice
from engine.rules.effect_results import InstantWord
from engine.rules.registry import Steps
from engine.text import listed, slug


def _check_options(effect: Effect) -> None:
    names = {slug(option.name) for option in effect.options} - {""}
    require(len(names) == len(effect.options) > 1, "give two or more named ones", "options")
    nested = any(e.options for option in effect.options for e in option.effects)
    require(not nested, "a choice cannot hold another choice", "options")


def _choose_text(_: Effect, context: TextContext) -> str:
    whom = "" if context.whom == "it" else f" for {context.whom}"
    return f"choose {listed(context.options, 'or')}{whom}"


def _choose(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    if effect.to != "self":
        use = use._replace(target=unit.id, square=unit.at)
    return (AskChoice(state.units[use.user].seat, effect, use),)


CHOOSE = InstantWord(
    name="choose",
    keys=Keys(Effect, needs=("options",)),
    defaults=Defaults(to="self", to_in_attack="self", on_in_attack="hit"),
    check=_check_options,
    check_in_ability=no_check,
    harmful=never,
    text=WholeClause(_choose_text),
    summary=lambda effect: "/".join(option.name for option in effect.options),
    traits=(),
    depends_on="everything",
    result=_choose,
    matters=always,
    refusal=no_check,
)
