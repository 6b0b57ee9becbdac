"""Words for moves with a shape of their own: dash, place, recoil and move-again."""

from engine.cards.abilities import Ability, Effect
from engine.cards.words import Defaults, Keys, TextContext, always, never, no_check
from engine.effects.movement import move_by_effect
from engine.errors import require
from engine.model.events import Event, event
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import AskPlace
from engine.rules import forced_movement
from engine.rules.effect_results import InstantWord
from engine.rules.forced_movement import Dash, Placing
from engine.rules.registry import Steps
from engine.rules.stats import stat
from engine.text import inches

_OF_THE_USER = Defaults(to="picked", to_in_attack="self", on_in_attack="after")


def _dash_text(effect: Dash, context: TextContext) -> str:
    moves = "moves" if context.target == "square" else "may move"
    moves = moves if effect.to == "self" else "may be moved"
    clear = ", but not into contact with an enemy" * effect.clear
    through = " through any terrain" * effect.through
    return f"{moves} up to {inches(effect.amount)} in a straight line{through}{clear}"


DASH = InstantWord(
    name="dash",
    keys=Keys(Dash, needs=("amount",), takes=("clear", "through")),
    defaults=_OF_THE_USER,
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=_dash_text,
    summary=lambda effect: f"moves {inches(effect.amount)} straight",
    traits=("moves",),
    depends_on="squares",
    result=move_by_effect,
    matters=always,
    refusal=no_check,
)


def _check_place(effect: Placing) -> None:
    require(not (effect.amount and effect.contact), "give it or contact, not both", "amount")


def _check_place_in(effect: Placing, ability: Ability) -> None:
    aimed = ability.target != "self" or ability.kind in ("passive", "reaction", "dodge", "counter")
    require(effect.to != "self" or aimed, '"place" on itself needs a target to go to', "effects")


def _where(effect: Placing) -> str:
    anchor = "the target" if effect.to == "self" else "this unit"
    if effect.contact:
        return f"in contact with {anchor}"
    if effect.amount:
        return f"within {inches(effect.amount)} of {anchor}"
    return f"within its Control Zone's reach of {anchor}" if effect.to == "self" else (
        "anywhere in this unit's Control Zone"
    )  # fmt: skip


def _place_summary(effect: Placing) -> str:
    if effect.contact:
        return "placed in contact"
    return f"placed within {inches(effect.amount)}" if effect.amount else "placed in zone"


def _question(state: State, effect: Placing, use: AbilityUse, unit: Unit) -> AskPlace | None:
    user = state.units[use.user]
    centre = use.square if effect.to == "self" else user.at
    if centre is None:
        return None
    radius = 0 if effect.contact else effect.amount or stat(state, user, "zone")
    return AskPlace(user.seat, unit.id, effect, use.ability.name, centre, radius)


def _place(state: State, effect: Placing, use: AbilityUse, unit: Unit) -> Steps:
    question = _question(state, effect, use, unit)
    return (question,) if question else ()


def _has_room(state: State, effect: Placing, use: AbilityUse, unit: Unit) -> bool:
    question = _question(state, effect, use, unit)
    return question is not None and bool(forced_movement.places_for(state, question))


PLACE = InstantWord(
    name="place",
    keys=Keys(Placing, takes=("amount", "contact", "nearest")),
    defaults=Defaults(to="picked", to_in_attack="target", on_in_attack="hit"),
    check=_check_place,
    check_in_ability=_check_place_in,
    harmful=never,
    text=lambda effect, _: (
        f"may be placed {_where(effect)}{', on the nearest such square' * effect.nearest}"
    ),
    summary=_place_summary,
    traits=(),
    depends_on="squares",
    result=_place,
    matters=_has_room,
    refusal=lambda *given: None if _has_room(*given) else "there is no free square for it",
)


def _recoil(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    if use.square is None:
        return ()
    return forced_movement.shove(state, unit, unit, use.square, effect.amount, "push")


def _check_on_itself(effect: Effect, _: Ability) -> None:
    require(effect.to == "self", f'"{effect.do}" is for its user', "effects")


RECOIL = InstantWord(
    name="recoil",
    keys=Keys(Effect, needs=("amount",)),
    defaults=Defaults(to="self", to_in_attack="self", on_in_attack="after"),
    check=no_check,
    check_in_ability=_check_on_itself,
    harmful=never,
    text=lambda effect, _: f"moves {inches(effect.amount)} straight away from the target",
    summary=lambda effect: f"recoils {inches(effect.amount)}",
    traits=(),
    depends_on="squares",
    result=_recoil,
    matters=lambda _state, _effect, use, _unit: use.square is not None,
    refusal=no_check,
)


@event("may-move-again", "effect")
class MayMoveAgain(Event):
    unit: int
    cause: str

    def words(self) -> str:
        return f"{self.unit_name} may move again ({self.cause})"


def _has_moved(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> bool:
    return unit is state.active and state.activation is not None and state.activation.moved


def _move_again(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if _has_moved(state, effect, use, unit):
        state.change_activation(moved=False, closed=False, acted=False)
        state.emit(MayMoveAgain(unit.id, use.ability.name))


MOVE_AGAIN = InstantWord(
    name="move-again",
    keys=Keys(Effect),
    defaults=_OF_THE_USER,
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda *_: "may make another movement in this activation",
    summary=lambda _: "may move again",
    traits=(),
    depends_on="recipient",
    result=_move_again,
    matters=_has_moved,
    refusal=lambda *given: None if _has_moved(*given) else "it has not moved in this activation",
)
