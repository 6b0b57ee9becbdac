"""A list of settings: left and right step through a setting's values, and Enter opens it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from rich.text import Text

from tui.render.text import fitted, plain
from tui.widgets.bindings import bind, bind_shared
from tui.widgets.row_list import Row, RowList, heading_row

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


class Form(RowList[Field]):
    """A string among the fields is a heading."""

    BINDINGS = [
        bind_shared("left", "step(-1)"),
        bind_shared("right", "step(1)"),
        bind("space", "step(1)"),
    ]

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

    def action_step(self, by: int) -> None:
        if (field := self.value) and field.step:
            field.step(by)

    async def clicked(self, column: int, line: int) -> None:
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


CHANGE = bind_shared("right", "step", "Change", priority=True)


class FormHolder:
    """For a page that binds CHANGE, so that its key bar names the form's keys."""

    _form: Form

    def action_step(self) -> None:
        self._form.action_step(1)
