"""A list of settings: left and right step through a setting's values, and Enter opens it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from rich.text import Text

from tui.screens.dialogs import Ask
from tui.screens.page import Page
from tui.widgets.pane import Row, Rows, heading_row
from tui.widgets.themed_console import fitted, plain

T = TypeVar("T")


class Field(NamedTuple):
    label: str | Text
    shown: str | Text = ""
    about: str = ""
    step: Callable[[int], object] | None = None
    open: Callable[[], object] | None = None
    topic: int | None = None
    """For a page that shows something beside a group of fields."""


def choice(
    label: str, current: T, values: Mapping[T, str], change: Callable[[T], object], about: str = ""
) -> Field:
    """A field that goes round `values`, each shown by its name."""
    order = list(values)

    def step(by: int) -> None:
        change(order[(order.index(current) + by) % len(order)] if current in values else order[0])

    return Field(label, values.get(current, str(current)), about, step)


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


class Form(Rows[Field]):
    """A string among the fields is a heading."""

    def __init__(
        self,
        fields: Callable[[], Sequence[Field | str]],
        title: str | None = None,
        *,
        label_width: int = 14,
        id: str | None = None,
    ) -> None:
        super().__init__(lambda: [self._row(f) for f in fields()], self._open, title, id=id)
        self._label_width = label_width

    @property
    def about(self) -> str:
        field = self.value
        return field.about if field else ""

    def press(self, key: str) -> bool:
        field, by = self.value, {"left": -1, "right": 1, "space": 1}.get(key)
        if field and field.step and by:
            field.step(by)
        return bool(by) or super().press(key)

    def clicked(self, column: int, line: int) -> None:
        rows = self.rows()
        if line >= len(rows) or (field := rows[line].value) is None:
            return
        self.cursor, column = line, column - 2 - self._label_width
        if field.step and 0 <= column <= 1:
            field.step(-1)
        elif field.step and column >= Text.assemble(field.shown).cell_len + 2:
            field.step(1)
        else:
            self._open(field)

    @staticmethod
    def _open(field: Field) -> None:
        if field.open:
            field.open()
        elif field.step:
            field.step(1)

    def _row(self, field: Field | str) -> Row[Field]:
        if isinstance(field, str):
            return heading_row(field)

        def draw(width: int) -> Text:
            shown = plain(field.shown, "heading") if isinstance(field.shown, str) else field.shown
            if not shown:
                return fitted(field.label, width)
            shown = fitted(shown, width - self._label_width - 4, pad=False)
            left, right = ("◂ ", " ▸") if field.step else ("  ", "")
            label = fitted(field.label, self._label_width)
            return Text.assemble(label, (left, "muted"), shown, (right, "muted"))

        return Row(field, draw)
