"""What opens over the board, built on the menus' widgets: a text, a list, a form, a line."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.strip import Strip

from tui.control.game.controls import Controls, ExtraAction
from tui.control.game.session import GameSession
from tui.screens.dialogs import Confirm
from tui.screens.game.bindings import game_bindings
from tui.screens.page import Dialog
from tui.widgets.base_app import BaseApp
from tui.widgets.bindings import SHARED_KEYS, bind_confirm, bind_shared
from tui.widgets.form import CHANGE, Field, Form, FormHolder
from tui.widgets.pane import END, Pane
from tui.widgets.row_list import Row, RowList
from tui.widgets.text_input import TextInput

FRAME_COLUMNS, FRAME_ROWS = 4, 3
"""What a dialog adds to its contents: the frame, its padding and the key bar."""


class DialogOwner(Protocol):
    """The game screen, as its dialogs use it."""

    app: BaseApp
    session: GameSession
    controls: Controls
    dialog: "GameDialog | None"

    def extra_actions(self) -> dict[str, ExtraAction]: ...
    def open_dialog(self, dialog: "GameDialog") -> None: ...
    def redraw(self) -> None: ...


class GameDialog(Dialog[bool]):
    """The board behind it stays undimmed and goes on moving. A click outside closes it."""

    game: DialogOwner
    """Set by the screen that opens it."""

    def compose(self) -> ComposeResult:
        yield from super().compose()
        self.remove_class("-shaded", "-unshaded")

    def close(self) -> None:
        if self.is_on_top:
            self.game.dialog = None
            self.dismiss()

    def close_then(self, work: Callable[[], object]) -> None:
        """The work is done at once, so that a key typed ahead finds it done."""
        if self.is_on_top:
            self.close()
            work()
            self.game.redraw()

    def leave(self, result: bool | None = None) -> None:
        self.close_then(lambda: None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 3 or not self.query_one("#box").region.contains(*event.screen_offset):
            self.leave()


class GameConfirm(Confirm, GameDialog):
    def __init__(self, title: str, words: str, yes: str, then: Callable[[], object]) -> None:
        super().__init__(title, words, yes)
        self._then = then

    def action_yes(self) -> None:
        self.close_then(self._then)


class GameWindow(GameDialog):
    """As tall as its contents, which follow the game. The key that opened it closes it."""

    BINDINGS = [
        bind_shared("back", "back", "Close"),
        *game_bindings(without={*SHARED_KEYS, "skip"} - {"help"}),
    ]

    def __init__(self, pane: Pane, width: int, opened_by: str = "") -> None:
        super().__init__(pane, lines=1, width=width)
        self._opened_by = opened_by

    def line_count(self, width: int) -> int:
        """How many lines the contents need at a width."""
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take" or parameters[0] in (self._opened_by, "leave")

    def action_take(self, action: str) -> None:
        self.leave()

    def on_mount(self) -> None:
        self._fit()

    def on_resize(self) -> None:
        self._fit()

    def redraw(self) -> None:
        if self.is_mounted and self.is_on_top:
            self._fit()
        super().redraw()

    def _fit(self) -> None:
        width, height = self.app.size
        lines = self.line_count(min(self._width, width) - FRAME_COLUMNS)
        for box in self.query("#box"):
            box.styles.height = max(min(lines + FRAME_ROWS, height - 2), FRAME_ROWS + 1)


class _LinesPane(Pane):
    """Only the lines in view are drawn, since a log may have thousands."""

    def __init__(self, lines: Callable[[int], Sequence[Text]], title: str) -> None:
        super().__init__(title=title)
        self._lines = lines

    def visible_lines(self, width: int) -> tuple[list[Strip], int]:
        lines, strip = self._lines(width), self.app.themed_console.strip
        self.top = max(0, min(self.top, len(lines) - self.room))
        return [strip(line, width) for line in lines[self.top : self.top + self.room]], len(lines)

    def action_move(self, lines: int) -> None:
        """It does not wait for a drawing to learn its length, so a key typed ahead counts."""
        last = max(len(self._lines(self.size.width)) - self.room, 0) if self.size.width else END
        self.top = max(0, min(min(self.top, last) + lines, last))


class TextWindow(GameWindow):
    """Lines to read, which are made again for a new width or when the log has grown."""

    BINDINGS = [bind_confirm("back", "")]

    def __init__(
        self,
        title: str,
        lines: Callable[[int], Sequence[Text]],
        width: int,
        opened_by: str = "",
        *,
        at_end: bool = False,
    ) -> None:
        self._cached = lru_cache(maxsize=2)(lambda width, _events: lines(width))
        pane = _LinesPane(self._lines_at, title)
        pane.top = END if at_end else 0
        super().__init__(pane, width, opened_by)

    def _lines_at(self, width: int) -> Sequence[Text]:
        return self._cached(width, len(self.game.session.feed.events))

    def line_count(self, width: int) -> int:
        return len(self._lines_at(width))


class ListItem(NamedTuple):
    text: Text
    run: Callable[[], object] | None = None
    """Done once the window has closed. The cursor skips an item with none."""
    action: str = ""
    """The action whose key picks it too."""


class ListWindow(GameWindow):
    BINDINGS = [bind_confirm("select", "Choose")]

    def __init__(
        self,
        title: str,
        items: Callable[[int], Sequence[ListItem]],
        width: int,
        opened_by: str = "",
    ) -> None:
        """`items` is given the width that a row has."""
        self._items = items
        super().__init__(
            RowList(self._rows, self.close_then, title, one_click=True), width, opened_by
        )

    def _current_items(self) -> Sequence[ListItem]:
        width = min(self._width, self.app.size.width) - FRAME_COLUMNS - 2  # 2 for the cursor
        return self.game.session.selection.cached((self, width), lambda: self._items(width))

    def _rows(self) -> list[Row[Callable[[], object]]]:
        def row(item: ListItem) -> Row[Callable[[], object]]:
            return Row(item.run, lambda _: item.text if item.run else Text("  ") + item.text)

        return [row(item) for item in self._current_items()]

    def line_count(self, width: int) -> int:
        return len(self._current_items())

    def _keyed(self, action: object) -> Callable[[], object] | None:
        found = (item.run for item in self._current_items() if item.action == action)
        return next(found, None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return super().check_action(action, parameters) or bool(self._keyed(parameters[0]))

    def action_take(self, action: str) -> None:
        self.close_then(self._keyed(action) or (lambda: None))


class FormWindow(FormHolder, GameWindow):
    """Settings that left and right change. It stays open while they do."""

    BINDINGS = [CHANGE]

    def __init__(
        self,
        title: str,
        fields: Callable[[], Sequence[Field | str]],
        width: int,
        label_width: int,
        opened_by: str = "",
    ) -> None:
        self._fields, self._form = fields, Form(fields, title, label_width=label_width)
        super().__init__(self._form, width, opened_by)

    def line_count(self, width: int) -> int:
        return len(self._fields())


class InputBar(GameDialog):
    """A line typed on the last row of the screen."""

    DEFAULT_CSS = "InputBar > #box { dock: bottom; height: 1; }"
    BINDINGS = [
        Binding("enter", "accept", show=False, priority=True),
        Binding("backspace", "erase_prompt", show=False, priority=True),
    ]

    def __init__(self, prompt: str, field: TextInput, entered: Callable[[str], bool]) -> None:
        """`entered` returns False to keep the line open, having said why."""
        super().__init__(field)
        self.prompt, self._field, self._entered = prompt, field, entered

    @property
    def text(self) -> str:
        return self._field.value

    def compose(self) -> ComposeResult:
        prompt = Pane(lambda width: Text(self.prompt, "key"))
        prompt.styles.width = len(self.prompt)
        self._field.styles.width = "1fr"
        yield Horizontal(prompt, self._field, id="box")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "erase_prompt" or not self.text

    def action_erase_prompt(self) -> None:
        self.leave()

    def action_accept(self) -> None:
        if self._entered(self.text):
            self.close()
        self.game.redraw()

    def before_key(self) -> None:
        self.game.session.selection.notice = ("", "")

    def on_input_changed(self) -> None:
        self.game.redraw()
