"""A seat's view: a state built from only what that seat may know."""

from engine.model.ability_index import AbilityIndex
from engine.model.records import CardInPlay, StandingOrders
from engine.model.state import State
from engine.model.steps import Trigger

_NO_ORDERS = StandingOrders()


def view(state: State, seat: int | None = None) -> State:
    """With no seat, the public view. The real rules run on it, except that it cannot roll."""
    seen = state.copy()
    seen.seed, seen.fixed_dice = None, ()
    seen.orders = tuple([o if n == seat else _NO_ORDERS for n, o in enumerate(state.orders, 1)])
    secret = tuple(
        number for number, held in enumerate(state.cards) if not held.revealed and held.seat != seat
    )
    if not secret:
        return seen
    seen.cards = tuple(
        CardInPlay(None, held.seat, held.holder) if number in secret else held
        for number, held in enumerate(state.cards)
    )
    if secret not in state.index.views:
        state.index.views[secret] = AbilityIndex(seen.units, seen.cards)
    seen.index = state.index.views[secret]
    # A trigger that only a secret card waits for would give that card away.
    seen.stack = [
        step
        for step in seen.stack
        if not isinstance(step, Trigger) or (step.trigger, step.unit) in seen.index.listeners
    ]
    return seen


def imagined(seen: State, seed: str) -> State:
    """A view with dice of its own, for the computer to try things out on."""
    trial = seen.copy()
    trial.seed = seed
    return trial
