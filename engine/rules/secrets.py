"""Face-down cards: one that is always on is revealed the first time it changes a result."""

from collections.abc import Callable, Container, Iterable
from typing import TypeVar

from engine.model import events
from engine.model.records import Unit
from engine.model.state import State

T = TypeVar("T")


def reveal_card(state: State, number: int) -> None:
    held = state.cards[number]
    if held.revealed or held.card is None:
        return
    state.change_card(number, revealed=True, armed=True)
    state.emit(events.CardRevealed(held.holder, held.seat, held.card.name))


def face_down_on(
    state: State, units: Iterable[Unit], keys: Container[str] | None = None
) -> list[int]:
    """The face-down cards that are always on for these units; with `keys`, for those figures."""
    found = []
    for unit in units:
        for card, key in state.index.cards_on[unit.id]:
            if (keys is None or key in keys) and not state.cards[card].revealed:
                found.append(card)
    return sorted(set(found)) if found else found


def reveal_if_decisive(
    state: State,
    units: Iterable[Unit],
    work_out: Callable[[], T],
    result: Callable[[T], object] = lambda found: found,
) -> T:
    """Work something out with only the cards that change its result, and reveal those.

    The arithmetic that comes back is safe to show to every seat, and its result is the true one.
    """
    found = work_out()
    secrets = face_down_on(state, units)
    if not secrets:
        return found
    truth, idle = result(found), state.ignored
    for number in secrets:
        state.ignored = (*idle, number)
        without = work_out()
        if result(without) == truth:
            found, idle = without, state.ignored
        else:
            reveal_card(state, number)
    state.ignored = ()
    return found


def without_secrets(state: State) -> State:
    """The position with no face-down card counted, for deciding whether to ask anything."""
    secrets = face_down_on(state, state.units)
    if not secrets:
        return state
    public = state.copy()
    public.ignored = tuple(secrets)
    return public
