"""A seat's view: a state built from only what that seat may know."""

from engine.index import Index
from engine.pieces import Held, Orders
from engine.state import State
from engine.steps import Fire

_NO_ORDERS = Orders()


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
        Held(None, held.seat, held.holder) if number in secret else held
        for number, held in enumerate(state.cards)
    )
    if secret not in state.index.views:
        state.index.views[secret] = Index(seen.units, seen.cards)
    seen.index = state.index.views[secret]
    # A trigger that only a secret card waits for would give that card away.
    seen.stack = [
        step
        for step in seen.stack
        if not isinstance(step, Fire) or (step.trigger, step.unit) in seen.index.listeners
    ]
    return seen


def imagined(seen: State, seed: str) -> State:
    """A view with dice of its own, for the computer to try things out on."""
    trial = seen.copy()
    trial.seed = seed
    return trial
