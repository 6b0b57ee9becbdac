"""Words that handle advantage cards: show-cards, take-card, give-card and discard."""

from engine.cards.abilities import Effect
from engine.cards.words import Defaults, Keys, TextContext, WholeClause, always, never, no_check
from engine.model.events import Event, event
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules.ability_costs import discard_card
from engine.rules.effect_results import InstantWord
from engine.rules.held_cards import card_to_give, face_down_cards, held_cards, pass_card
from engine.rules.secrets import reveal_card

_AIMED = Defaults(to="target", to_in_attack="target", on_in_attack="hit")


@event("card-discarded", "effect")
class CardDiscarded(Event):
    unit: int
    card: str

    def words(self) -> str:
        return f"{self.unit_name}'s {self.card} leaves play"


def _show(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> None:
    for number in face_down_cards(state, unit):
        reveal_card(state, number)


def _why_not_show(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> str | None:
    return None if face_down_cards(state, unit) else f"{unit.name} has no face-down card"


SHOW_CARDS = InstantWord(
    name="show-cards",
    keys=Keys(Effect),
    defaults=_AIMED._replace(to="picked"),
    check=no_check,
    check_in_ability=no_check,
    harmful=always,
    text=lambda *_: "turns its cards face up",
    summary=lambda _: "show cards",
    traits=(),
    depends_on="recipient",
    result=_show,
    matters=lambda state, _effect, _use, unit: bool(face_down_cards(state, unit)),
    refusal=_why_not_show,
)


def _take(state: State, _effect: Effect, use: AbilityUse, unit: Unit) -> None:
    user = state.units[use.user]
    costs = {
        number: card.cost
        for number in held_cards(state, unit)
        if (card := state.cards[number].card) and card.kind == "equipment"
    }
    if costs and user.at and user is not unit:
        pass_card(state, max(costs, key=costs.__getitem__), user)


def _why_not_take(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> str | None:
    """On public facts alone: a face-down card may be equipment."""
    for held in (state.cards[number] for number in held_cards(state, unit)):
        if not held.revealed or (held.card and held.card.kind == "equipment"):
            return None
    return f"{unit.name} holds no equipment"


def _take_text(_: Effect, context: TextContext) -> str:
    return f"it takes the dearest equipment card from {context.whom}".rstrip(",")


TAKE_CARD = InstantWord(
    name="take-card",
    keys=Keys(Effect),
    defaults=_AIMED,
    check=no_check,
    check_in_ability=no_check,
    harmful=always,
    text=WholeClause(_take_text),
    summary=lambda _: "steal equipment",
    traits=(),
    depends_on="everything",
    result=_take,
    matters=lambda *given: _why_not_take(*given) is None,
    refusal=_why_not_take,
)


def _give(state: State, _effect: Effect, use: AbilityUse, unit: Unit) -> None:
    if (number := card_to_give(state, state.units[use.user], unit)) is not None:
        pass_card(state, number, unit)


def _why_not_give(state: State, _effect: Effect, use: AbilityUse, unit: Unit) -> str | None:
    if card_to_give(state, state.units[use.user], unit) is None:
        return f"it has no equipment that {unit.name} has room for"
    return None


def _give_text(_: Effect, context: TextContext) -> str:
    return f"it gives an equipment card to {context.whom}".rstrip(",")


GIVE_CARD = InstantWord(
    name="give-card",
    keys=Keys(Effect),
    defaults=_AIMED,
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=WholeClause(_give_text),
    summary=lambda _: "give equipment",
    traits=(),
    depends_on="everything",
    result=_give,
    matters=always,
    refusal=_why_not_give,
)


def _discard(state: State, _effect: Effect, use: AbilityUse, unit: Unit) -> None:
    held = None if use.card is None else state.cards[use.card]
    if use.card is not None and held and held.card and not held.discarded:
        discard_card(state, use.card)
        state.emit(CardDiscarded(unit.id, held.card.name))


DISCARD = InstantWord(
    name="discard",
    keys=Keys(Effect),
    defaults=Defaults(to="self", to_in_attack="self", on_in_attack="after"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda *_: "loses this card",
    summary=lambda _: "card is lost",
    traits=(),
    depends_on="recipient",
    result=_discard,
    matters=lambda _state, _effect, use, _unit: use.card is not None,
    refusal=no_check,
)
