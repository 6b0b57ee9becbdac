"""A page: a title bar, some panes, a status line, and a bar of keys that can be clicked.

A page holds its own state, and its panes are drawn again after each key or click.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.screen import ModalScreen, Screen
from textual.widget import Widget

from engine.errors import GameError
from tui.control.requests import OpenPage, Request
from tui.render.text import plain, spread
from tui.widgets.base_app import BaseApp
from tui.widgets.bindings import bind_confirm, bind_shared
from tui.widgets.key_bar import KeyBar
from tui.widgets.pane import Drawing, Pane
from tui.widgets.row_list import RowList

T = TypeVar("T")
R = TypeVar("R")


class Page(Screen[T]):
    """A subclass gives `heading`, `BINDINGS` and `panes`, and `body` if there is more to show."""

    DEFAULT_CSS = """
    Page { overflow: hidden; }
    Page > #body { layout: horizontal; }
    Page #title-bar, Page #status { height: 1; }
    """
    app: BaseApp
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]
    BINDINGS = [
        bind_shared("next", "app.focus_next"),
        bind_shared("previous", "app.focus_previous"),
        bind_shared("right", "app.focus_next"),
        bind_shared("left", "app.focus_previous"),
    ]
    heading = ""

    def __init__(self) -> None:
        super().__init__()
        self.panes: list[Widget] = []
        """The widgets that take the focus, in the order of Tab. The first starts with it."""
        self._redraw_due = False
        self._status: Text | None = None

    def body(self) -> ComposeResult:
        yield from self.panes

    def corner(self) -> str | Text:
        """The right end of the title bar."""
        return ""

    def hint(self) -> str | Text:
        """Shown in the status line while `say` has put nothing there."""
        return ""

    def key_labels(self) -> dict[str, str]:
        """Labels, by action, that replace those in BINDINGS for now. An empty one hides the key."""
        return {}

    def compose(self) -> ComposeResult:
        yield Pane(self._title_bar, id="title-bar")
        with Container(id="body"):
            yield from self.body()
        yield Pane(self._status_line, id="status")
        yield KeyBar(self.shown_bindings)

    def on_mount(self) -> None:
        for pane in self.panes:
            pane.can_focus = True
        if self.panes:
            self.set_focus(self.panes[0], scroll_visible=False)

    @property
    def focus_chain(self) -> list[Widget]:
        return self.panes

    @property
    def is_on_top(self) -> bool:
        stack = self.app.screen_stack
        return bool(stack) and stack[-1] is self

    def shown_bindings(self) -> list[Binding]:
        """The page's keys that work now, one for each action, in the order of BINDINGS."""
        declared = (vars(kind).get("BINDINGS", ()) for kind in type(self).__mro__)
        order = [b.action for bindings in declared for b in bindings if isinstance(b, Binding)]
        labels = self.key_labels()
        shown: dict[str, Binding] = {}
        for node, binding, *_ in self.active_bindings.values():
            label = labels.get(binding.action, binding.description)
            if node is self and binding.show and label:
                shown.setdefault(binding.action, replace(binding, description=label))
        return sorted(shown.values(), key=lambda binding: order.index(binding.action))

    def say(self, words: str, style: str = "good") -> None:
        """Shown in the status line until the next key."""
        self._status = plain(words, style)

    def attempt(self, work: Callable[[], object]) -> bool:
        """Whether it was done. If it raised GameError, the page says why."""
        try:
            work()
        except GameError as error:
            self.refuse(self.app.profile.told(error))
            return False
        return True

    def request(self, request: Request) -> bool:
        """Ask the app, as `attempt` does."""
        return self.attempt(lambda: self.app.handle(request))

    def refuse(self, reason: str) -> None:
        """In the status line, or in a dialog if it is too long for that."""
        if Text(reason).cell_len < self.size.width - 1:
            self.say(reason if "/" in reason else reason[:1].upper() + reason[1:], "bad")
        else:
            self.open(Notice("That cannot be done", reason))

    def open(self, screen: Screen[R], then: Callable[[R], object] | None = None) -> None:
        """`then` gets the screen's result, unless the player backed out."""

        def closed(answer: R | None) -> None:
            if then and answer is not None and answer is not False:
                self.attempt(lambda: then(answer))
            self.redraw()

        self.app.push_screen(screen, closed)

    def leave(self, result: T | None = None) -> None:
        if self.is_on_top:
            self.dismiss(result)

    def action_back(self) -> None:
        self.leave()

    def action_help(self) -> None:
        self.request(OpenPage("help"))

    def action_select(self) -> Awaitable[object] | None:
        """Choose the row under the cursor of the focused list, or else of the page's first."""
        lists = (pane for pane in (self.focused, *self.panes) if isinstance(pane, RowList))
        return next(lists).action_select()

    def before_key(self) -> None:
        """The app calls this for each key and paste."""
        self._status = None
        self.redraw_soon()

    def redraw_soon(self) -> None:
        """Once, after all the keys that are waiting."""
        if not self._redraw_due:
            self._redraw_due = self.app.call_later(self._redraw_after_keys)

    def redraw(self) -> None:
        if self.is_attached and self.is_current:
            for pane in self.walk_children(Pane):
                pane.redraw()

    def on_pane_used(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.call_later(self.redraw)

    def _redraw_after_keys(self) -> None:
        self._redraw_due = False
        self.redraw()

    def _title_bar(self, width: int) -> Text:
        name = Text.assemble((" ANIMA TACTICS ", "brand"), " ", plain(self.heading, "heading"))
        return spread(name, Text.assemble(self.corner(), " "), width, "bar")

    def _status_line(self, width: int) -> Text:
        return spread(Text.assemble(" ", self._status or self.hint()), "", width, "muted")


class Dialog(Page[T], ModalScreen[T]):
    """A small page over another screen. It is dismissed with None when the player backs out."""

    BINDINGS = [bind_shared("back", "back", "Cancel")]

    def __init__(self, pane: Widget, lines: int = 0, width: int = 64) -> None:
        """`lines` is the height inside the frame; by default, that of the pane's drawing."""
        super().__init__()
        self.panes, self._lines, self._width = [pane], lines, width

    def compose(self) -> ComposeResult:
        pane, lines, inside = self.panes[0], self._lines, self._width - 4
        if not lines and isinstance(pane, Pane):
            lines = len(self.app.themed_console.lines(pane.draw(inside), inside))
        box = Container(*self.body(), KeyBar(self.shown_bindings), id="box")
        box.styles.width, box.styles.height = self._width, lines + 3
        self.add_class("-shaded" if self.app.look.tinted else "-unshaded")
        yield box


def paragraphs(text: str | Sequence[str]) -> Drawing:
    lines = [text] if isinstance(text, str) else text
    return lambda width: Group(Text(), *(plain(line) for line in lines), Text())


class Notice(Dialog[None]):
    """Something to read. It is here because every page refuses with one."""

    BINDINGS = [bind_confirm("back", "Close"), bind_shared("back", "back")]

    def __init__(self, title: str, text: str | Sequence[str] | Drawing, width: int = 72) -> None:
        super().__init__(Pane(text if callable(text) else paragraphs(text), title), width=width)
