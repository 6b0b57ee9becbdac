"""Small windows over a screen: a notice, a yes or no, a line of text, a choice from a list."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import ModalScreen

from engine.errors import GameError
from engine.text import printable
from saves.errors import FileError
from tui.screens.page import KeyBar, Page, PageAction
from tui.widgets.caret import EDITING_KEYS, Typed
from tui.widgets.pane import Drawing, Pane, Row, Rows
from tui.widgets.themed_console import fitted, plain

T = TypeVar("T")


class Dialog(Page[T], ModalScreen[T]):
    """It is dismissed with None when the player backs out."""

    def __init__(self, pane: Pane, lines: int = 0, width: int = 64) -> None:
        super().__init__()
        self.panes, self._lines, self._width = [pane], lines, width

    def actions(self) -> list[PageAction]:
        return [PageAction("escape", "Cancel", self.leave)]

    def compose(self) -> ComposeResult:
        pane = self.panes[0]
        lines = self._lines or len(self.app.ink.lines(pane.draw(self._width - 4), self._width - 4))
        box = Container(pane, KeyBar(self.actions), id="box")
        box.styles.width, box.styles.height = self._width, lines + 3
        self.add_class("-shaded" if self.app.look.tinted else "-unshaded")
        yield box


def _paragraphs(text: str | Sequence[str]) -> Drawing:
    lines = [text] if isinstance(text, str) else text
    return lambda width: Group(Text(), *(plain(line) for line in lines), Text())


class Notice(Dialog[None]):
    def __init__(self, title: str, text: str | Sequence[str] | Drawing, width: int = 72) -> None:
        super().__init__(Pane(text if callable(text) else _paragraphs(text), title), width=width)

    def actions(self) -> list[PageAction]:
        return [PageAction("enter", "Close", self.leave), PageAction("escape", "", self.leave)]


class Confirm(Dialog[bool]):
    """Only `y` says yes, so that a stray Enter destroys nothing."""

    def __init__(self, title: str, text: str | Sequence[str], yes: str = "Yes") -> None:
        super().__init__(Pane(_paragraphs(text), title))
        self._yes = yes

    def actions(self) -> list[PageAction]:
        return [
            PageAction("y", self._yes, lambda: self.leave(True)),
            PageAction("n", "No", lambda: self.leave(False)),
            PageAction("escape", "", lambda: self.leave(False)),
        ]


def refusal_of(work: Callable[[str], object]) -> Callable[[str], str | None]:
    """A check for `Ask` that does the work, so that a refusal leaves the window open."""

    def check(text: str) -> str | None:
        try:
            work(text)
        except GameError as error:
            return error.cause if isinstance(error, FileError) else str(error)
        return None

    return check


class Ask(Dialog[str]):
    """A line of text. `check` gives the reason to refuse one, or None. Typing replaces `text`."""

    def __init__(
        self,
        title: str,
        text: str = "",
        check: Callable[[str], str | None] = lambda text: None,
        longest: int = 60,
    ) -> None:
        super().__init__(Pane(self._field, title), lines=4, width=70)
        self._line, self._check, self._longest = Typed(printable(text)), check, longest
        self._untouched, self._refusal = True, ""

    @property
    def text(self) -> str:
        return self._line.text

    def actions(self) -> list[PageAction]:
        return [
            PageAction("enter", "OK", self._accept),
            *(PageAction(key, "", partial(self._edit, key)) for key in EDITING_KEYS),
            *super().actions(),
        ]

    def typed(self, text: str) -> bool:
        line = Typed() if self._untouched else self._line
        self._set(line.adding(printable(text[: self._longest]), self._longest))
        return True

    def _edit(self, key: str) -> None:
        self._set(self._line.edited(key))

    def _set(self, line: Typed) -> None:
        self._line, self._untouched, self._refusal = line, False, ""

    def _accept(self) -> None:
        text = " ".join(self.text.split())
        self._refusal = (self._check(text) or "") if text else "Type something first."
        if not self._refusal:
            self.leave(text)

    def _field(self, width: int) -> RenderableType:
        shown = Text(self._line.before, "chosen" if self._untouched else "heading")
        while shown.cell_len > max(width - 3, 0):
            shown = Text(shown.plain[1:], shown.style)
        after = self._line.after
        caret = (after[0], "chosen") if after else ("_", "accent")
        line = Text.assemble(("> ", "accent"), shown, caret, (after[1:], "heading"))
        line.truncate(width)
        return Group(Text(), line, plain(self._refusal, "bad"))


class Choose(Dialog[T]):
    """One of some (value, label) pairs. Those whose value is None are shown but cannot be had."""

    def __init__(
        self, title: str, options: Sequence[tuple[T | None, str]], current: T | None = None
    ) -> None:
        rows = [self._row(value, label) for value, label in options]
        choices = Rows(lambda: rows, self.leave, title, one_click=True)
        if current is not None:
            choices.point_at(current)
        longest = max(Text(label).cell_len for label in (title, *(o[1] for o in options)))
        super().__init__(choices, lines=len(rows), width=max(40, min(76, longest + 8)))

    def actions(self) -> list[PageAction]:
        return [
            PageAction("enter", "Choose", lambda: self.panes[0].press("enter")),
            *super().actions(),
        ]

    @staticmethod
    def _row(value: T | None, label: str) -> Row[T]:
        if value is None:
            return Row(None, lambda width: fitted(f"  {label}", width, "muted"))
        return Row(value, lambda width: fitted(label, width))
