"""A line of text to type."""

from collections.abc import Sequence

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from engine.text import JOINERS, printable


class TextInput(Input):
    """Textual's Input, taking only printable text. It never blinks, so an idle screen is silent."""

    BINDINGS = [
        Binding("up", "recall(1)", show=False),
        Binding("down", "recall(-1)", show=False),
    ]

    def __init__(
        self, value: str = "", *, longest: int, history: Sequence[str] = (), id: str | None = None
    ) -> None:
        """Up and down go through `history`, whose newest line is its last."""
        super().__init__(printable(value), compact=True, id=id)
        self.cursor_blink = False
        self._longest, self._history, self._recalled = longest, history, 0

    def replace(self, text: str, start: int, end: int) -> None:
        """All typing and pasting comes through here. What does not fit is left off."""
        room = self._longest - len(self.value) + abs(end - start)
        before = self.value[: min(start, end)]  # it decides whether a joiner may follow
        text = printable(before + text[: self._longest])[len(before) :]
        super().replace(text[: max(room, 0)], start, end)

    def on_key(self, event: events.Key) -> None:
        if event.character in tuple(JOINERS):  # Textual does not count them as typing
            self.replace(event.character or "", *self.selection)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "recall" or bool(self._history)

    def action_recall(self, back: int) -> None:
        self._recalled = min(max(self._recalled + back, 0), len(self._history))
        self.value = self._history[-self._recalled] if self._recalled else ""
        self.cursor_position = len(self.value)
