"""A seat's view: a state built from only what that seat may know."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.cards.parts import defaults_of
from engine.model.ability_index import AbilityIndex
from engine.model.records import CardInPlay, SeatState, StandingOrders, Unit
from engine.model.state import PER_DECISION, State
from engine.model.steps import Trigger
from engine.model.visibility import PUBLIC

T = TypeVar("T")


def _blanks(record: Any) -> dict[str, Any]:
    """What stands in a view for each field that is not declared public: its default, or None."""
    if issubclass(record, Struct):
        defaults, names = defaults_of(record), record.__struct_fields__
    else:
        defaults, names = record._field_defaults, record._fields
    return {name: defaults.get(name) for name in names if name not in PUBLIC[record]}


def public_part(record: type[T]) -> Callable[[T], T] | None:
    """A function that leaves only a record's public fields; None if all of them are public."""
    blanks = _blanks(record)
    rebuild: Any = replace if issubclass(record, Struct) else getattr(record, "_replace")  # noqa: B009
    return (lambda item: rebuild(item, **blanks)) if blanks else None


_STATE_BLANKS = _blanks(State) | dict.fromkeys(PER_DECISION, ())
_public_unit, _public_seat = public_part(Unit), public_part(SeatState)
_public_orders, _public_card = public_part(StandingOrders), public_part(CardInPlay)
_NO_ORDERS = StandingOrders()


def view(state: State, seat: int | None = None) -> State:
    """With no seat, the public view. The real rules run on it, except that it cannot roll.

    It shares its units with the state, so copy it before changing anything.
    """
    seen = _public_state(state)
    if _public_unit:
        seen.units = [u if u.seat == seat else _public_unit(u) for u in state.units]
        if hand := state.hand:
            units = tuple(u if u.seat == seat else _public_unit(u) for u in hand.units)
            seen.hand = hand._replace(units=units)
    if _public_seat:
        seen.seats = _others_hidden(state.seats, seat, _public_seat)
    if _public_orders and state.orders.count(_NO_ORDERS) < len(state.orders):
        seen.orders = _others_hidden(state.orders, seat, _public_orders)
    if state.cards:
        seen.cards, seen.index = _cards_seen(state, seat)
    if seen.index is not state.index:
        # A trigger that only a secret card waits for would give that card away.
        seen.stack = [
            step
            for step in state.stack
            if not isinstance(step, Trigger) or (step.trigger, step.unit) in seen.index.listeners
        ]
    return seen


def all_cards_view(state: State) -> State:
    """The view of a finished game: every card and order shows, but not the dice's seed."""
    return _public_state(state)


def _public_state(state: State) -> State:
    seen = replace(state, **_STATE_BLANKS)
    seen.events = []
    return seen


def _others_hidden(
    by_seat: tuple[T, ...], seat: int | None, hide: Callable[[T], T]
) -> tuple[T, ...]:
    return tuple([item if n == seat else hide(item) for n, item in enumerate(by_seat, 1)])


def _cards_seen(state: State, seat: int | None) -> tuple[tuple[CardInPlay, ...], AbilityIndex]:
    """The cards as a seat sees them, and the index of just those. Kept until a card changes."""
    index, cards = state.index, state.cards
    kept = index.cards_seen.get(seat)
    if kept and kept[0] is cards:
        return kept[1], index.views.get(kept[2], index)
    assert _public_card
    secret = tuple(n for n, held in enumerate(cards) if not held.revealed and held.seat != seat)
    seen = tuple(_public_card(held) if n in secret else held for n, held in enumerate(cards))
    if secret and secret not in index.views:
        index.views[secret] = AbilityIndex(state.units, seen)
    index.cards_seen[seat] = cards, seen, secret
    return seen, index.views.get(secret, index)


def imagined(seen: State, seed: str) -> State:
    """A view with dice of its own, for the computer to try things out on."""
    trial = seen.copy()
    trial.seed = seed
    return trial
