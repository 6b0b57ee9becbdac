"""Fields of a form that open a dialog."""

from collections.abc import Callable
from typing import Any

from tui.screens.dialogs import Ask
from tui.screens.page import Page
from tui.widgets.form import Field


def number(
    page: Page[Any],
    label: str,
    current: int,
    allowed: range,
    change: Callable[[int], object],
    about: str = "",
    *,
    step: int = 1,
) -> Field:
    """A field that goes by multiples of `step`, and on Enter takes a typed number."""

    def stepped(by: int) -> None:
        goal = (current // step + 1 if by > 0 else (current - 1) // step) * step
        if goal in allowed:
            change(goal)

    def check(text: str) -> str | None:
        sound = text.isascii() and text.isdigit() and int(text) in allowed
        return None if sound else f"A whole number from {allowed[0]} to {allowed[-1]}, please."

    def ask() -> None:
        page.open(Ask(label, str(current), check, longest=6), lambda text: change(int(text)))

    return Field(label, str(current), about, stepped, ask)
