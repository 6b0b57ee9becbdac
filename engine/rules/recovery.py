"""The AP that a unit starts with, and those that it has after each Recovery."""

from typing import TypeVar

from engine.model.records import Unit
from engine.model.state import State
from engine.rules.stats import stat

Amount = TypeVar("Amount", int, float)


def recovered(held: Amount, recovery: int, max_ap: int) -> Amount:
    """The AP held after Recovery. `held` may be an expected value."""
    return held + recovery if held + recovery < max_ap else max_ap


def ap_after_recovery(state: State, unit: Unit) -> int:
    return recovered(unit.ap, stat(state, unit, "recovery"), stat(state, unit, "max-ap"))


def starting_ap(state: State, unit: Unit) -> int:
    """For a unit that enters the game: one more than its printed recovery."""
    return recovered(1, unit.character.recovery, stat(state, unit, "max-ap"))
