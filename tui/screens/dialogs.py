"""Dialogs that ask something: a yes or no, a line of text, a choice from a list."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from engine.errors import GameError
from saves.errors import FileError
from tui.render.text import fitted, plain
from tui.screens.page import Dialog, paragraphs
from tui.widgets.bindings import bind, bind_confirm, bind_shared
from tui.widgets.pane import Pane, framed
from tui.widgets.row_list import Row, RowList
from tui.widgets.text_input import TextInput

T = TypeVar("T")


class Confirm(Dialog[bool]):
    """Only `y` says yes, so that a stray Enter destroys nothing."""

    BINDINGS = [bind("y", "yes", "Yes"), bind("n", "back", "No"), bind_shared("back", "back")]

    def __init__(self, title: str, text: str | Sequence[str], yes: str = "Yes") -> None:
        super().__init__(Pane(paragraphs(text), title))
        self._yes = yes

    def key_labels(self) -> dict[str, str]:
        return {"yes": self._yes}

    def action_yes(self) -> None:
        self.leave(True)

    def action_back(self) -> None:
        self.leave(False)


def refusal_of(work: Callable[[str], object]) -> Callable[[str], str | None]:
    """A check for `Ask` that does the work, so that a refusal leaves the dialog open."""

    def check(text: str) -> str | None:
        try:
            work(text)
        except GameError as error:
            return error.cause if isinstance(error, FileError) else str(error)
        return None

    return check


class Ask(Dialog[str]):
    """A line of text. `check` gives the reason to refuse one, or None. Typing replaces `text`."""

    BINDINGS = [Binding("enter", "accept", "OK", priority=True)]

    def __init__(
        self,
        title: str,
        text: str = "",
        check: Callable[[str], str | None] = lambda text: None,
        longest: int = 60,
    ) -> None:
        self.input = TextInput(text, longest=longest)
        super().__init__(self.input, lines=4, width=70)
        self._question, self._check, self._refusal = title, check, ""

    def body(self) -> ComposeResult:
        refusal = Pane(lambda width: plain(self._refusal, "bad"))
        yield framed(self._question, self.input, refusal)

    def before_key(self) -> None:
        super().before_key()
        self._refusal = ""

    def action_accept(self) -> None:
        text = " ".join(self.input.value.split())
        self._refusal = (self._check(text) or "") if text else "Type something first."
        if not self._refusal:
            self.leave(text)


class Choose(Dialog[T]):
    """One of some (value, label) pairs. Those whose value is None are shown but not chosen."""

    BINDINGS = [bind_confirm("select", "Choose")]

    def __init__(
        self, title: str, options: Sequence[tuple[T | None, str]], current: T | None = None
    ) -> None:
        rows = [self._row(value, label) for value, label in options]
        choices = RowList(lambda: rows, self.leave, title, one_click=True)
        if current is not None:
            choices.point_at(current)
        longest = max(Text(label).cell_len for label in (title, *(o[1] for o in options)))
        super().__init__(choices, lines=len(rows), width=max(40, min(76, longest + 8)))

    @staticmethod
    def _row(value: T | None, label: str) -> Row[T]:
        if value is None:
            return Row(None, lambda width: fitted(f"  {label}", width, "muted"))
        return Row(value, lambda width: fitted(label, width))
