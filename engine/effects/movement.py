"""Words that move a unit: throw, push, pull, move, teleport and escape."""

from engine.cards.abilities import Effect
from engine.cards.checks import check_follows_damage
from engine.cards.words import Defaults, Keys, TextContext, always, never, no_check
from engine.model import events
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import AskPlace, FinishAction
from engine.rules import forced_movement
from engine.rules.effect_results import InstantWord
from engine.rules.interrupts import amend, innermost
from engine.rules.registry import Steps
from engine.rules.stats import amount_of
from engine.text import inches


def _shove(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    user = state.units[use.user]
    centre = use.square if effect.around == "target" else user.at or use.origin
    length = use.damage if effect.do == "throw" else amount_of(state, effect, use)
    if effect.do == "throw" and user is state.active and (action := innermost(state, FinishAction)):
        amend(state, FinishAction, names=(*action.names, "throw"))
    return forced_movement.shove(state, unit, user, centre, length, effect.do) if centre else ()


def _with_inches(effect: Effect) -> str:
    return f"{effect.do} {inches(effect.amount)}"


THROW = InstantWord(
    name="throw",
    keys=Keys(Effect),
    defaults=Defaults(to="target", to_in_attack="target", on_in_attack="damage"),
    check=no_check,
    check_in_ability=check_follows_damage,
    harmful=always,
    text=lambda *_: "is thrown",
    summary=lambda _: "thrown",
    traits=(),
    depends_on="squares",
    result=_shove,
    matters=always,
    refusal=no_check,
)

PUSH = InstantWord(
    name="push",
    keys=Keys(Effect, needs=("amount",), takes=("per",)),
    defaults=Defaults(to="target", to_in_attack="target", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=always,
    text=lambda effect, context: f"is pushed {inches(effect.amount)}{context.per} away",
    summary=lambda effect: f"pushed {inches(effect.amount)}",
    traits=(),
    depends_on="squares",
    result=_shove,
    matters=always,
    refusal=no_check,
)

PULL = InstantWord(
    name="pull",
    keys=Keys(Effect, needs=("amount",), takes=("per",)),
    defaults=Defaults(to="target", to_in_attack="target", on_in_attack="hit"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, context: f"is pulled {inches(effect.amount)}{context.per} closer",
    summary=lambda effect: f"pulled {inches(effect.amount)}",
    traits=(),
    depends_on="squares",
    result=_shove,
    matters=always,
    refusal=no_check,
)


def _move_text(effect: Effect, context: TextContext) -> str:
    moves = f"{effect.do}s" if context.target == "square" else f"may {effect.do}"
    moves = moves if effect.to == "self" else f"may be {effect.do.removesuffix('e')}ed"
    return f"{moves} up to {inches(effect.amount)}"


def move_by_effect(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    if use.ability.target == "square" and effect.to == "self" and use.square:
        return (forced_movement.effect_move(unit, effect, use.square),)
    return (AskPlace(state.units[use.user].seat, unit.id, effect, use.ability.name),)


MOVE = InstantWord(
    name="move",
    keys=Keys(Effect, needs=("amount",)),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="after"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=_move_text,
    summary=_with_inches,
    traits=("moves",),
    depends_on="squares",
    result=move_by_effect,
    matters=always,
    refusal=no_check,
)

TELEPORT = InstantWord(
    name="teleport",
    keys=Keys(Effect, needs=("amount",)),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="after"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=_move_text,
    summary=_with_inches,
    traits=("moves",),
    depends_on="squares",
    result=move_by_effect,
    matters=always,
    refusal=no_check,
)


def _escape(state: State, _effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if unit is state.active:
        state.change_activation(escaped=True)
        state.emit(events.Escaped(unit.id, use.ability.name))


ESCAPE = InstantWord(
    name="escape",
    keys=Keys(Effect),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="after"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda *_: "escapes without a roll",
    summary=lambda _: "escape",
    traits=(),
    depends_on="recipient",
    result=_escape,
    matters=always,
    refusal=no_check,
)
