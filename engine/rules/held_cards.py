"""The advantage cards that a unit holds, and their passing from one unit to another."""

from engine.cards.armies import card_slots, may_hold
from engine.model.events import Event, event
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.damage import keep_in_bounds
from engine.rules.secrets import reveal_card


@event("card-passed", "effect")
class CardPassed(Event):
    unit: int
    other: int
    card: str

    def words(self) -> str:
        return f"{self.unit_name} gets {self.card} from {self.other_name}"


def held_cards(state: State, unit: Unit) -> list[int]:
    return [
        n for n, held in enumerate(state.cards) if held.holder == unit.id and not held.discarded
    ]


def face_down_cards(state: State, unit: Unit) -> list[int]:
    return [number for number in held_cards(state, unit) if not state.cards[number].revealed]


def card_to_give(state: State, giver: Unit, unit: Unit) -> int | None:
    """Equipment that the unit can use and has room for; first any that the giver cannot use."""
    if giver is unit or len(held_cards(state, unit)) >= card_slots(unit.character):
        return None
    found = [
        (may_hold(giver.character, card), -number)
        for number in held_cards(state, giver)
        if (card := state.cards[number].card)
        and card.kind == "equipment"
        and card.suits(unit.character)
    ]
    return -min(found)[1] if found else None


def pass_card(state: State, number: int, unit: Unit) -> None:
    """The card changes hands face up. A unit that may not take it only carries it."""
    held = state.cards[number]
    assert held.card and held.holder is not None
    reveal_card(state, number)
    state.change_card(number, holder=unit.id, seat=unit.seat, passed_on=True)
    state.reindex()
    keep_in_bounds(state, state.units[held.holder])
    keep_in_bounds(state, unit)
    state.emit(CardPassed(unit.id, held.holder, held.card.name))
