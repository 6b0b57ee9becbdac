"""Taking in an army that is pasted as text."""

from rich.console import Group, RenderableType
from rich.text import Text
from textual.binding import Binding
from textual.message import Message
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from engine.cards.armies import Army
from engine.text import printable
from saves.armies import army_from_text
from saves.errors import FileError
from tui.render.army import roster
from tui.render.text import with_excerpt
from tui.screens.page import Page
from tui.widgets.bindings import BACK
from tui.widgets.pane import Pane

LONGEST_PASTE = 20_000


class ArmyTextArea(TextArea):
    """Textual's TextArea, taking only so much printable text."""

    class TooLong(Message):
        pass

    def __init__(self) -> None:
        super().__init__(soft_wrap=False, highlight_cursor_line=False, classes="-framed")
        self.cursor_blink = False
        self.border_title = "Paste or type it here"

    def edit(self, edit: Edit) -> EditResult:
        """All typing and pasting comes through here."""
        if edit.text and len(self.text) + len(edit.text) > LONGEST_PASTE:
            self.post_message(self.TooLong())
            edit.text = ""
        lines = edit.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        edit.text = "\n".join(map(printable, lines))
        return super().edit(edit)


class PasteScreen(Page[Army]):
    """Some terminals send a paste as key presses, so Enter is a new line and Tab accepts."""

    DEFAULT_CSS = "PasteScreen ArmyTextArea { width: 1fr; }"
    heading = "Paste an army"
    BINDINGS = [
        Binding("tab", "accept", "Take this army"),
        Binding("delete", "clear", "Clear", priority=True),
        Binding("ctrl+j", "new_line", show=False),
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._read: tuple[str, Army | FileError | None] = ("", None)
        self._entry = ArmyTextArea()
        self.panes = [self._entry, Pane(self._draw_army, self._army_name)]

    def action_clear(self) -> None:
        self._entry.clear()

    def action_new_line(self) -> None:
        self._entry.insert("\n")

    def on_army_text_area_too_long(self) -> None:
        self.say(f"An army's text is at most {LONGEST_PASTE:,} characters.", "bad")
        self.redraw_soon()

    def _army(self) -> Army | FileError | None:
        """The army in the text, or else what is wrong with the text."""
        if self._read[0] != (text := self._entry.text):
            try:
                self._read = text, army_from_text(text, self.app.profile.library.cards)
            except FileError as error:
                self._read = text, error if text.strip() else None
        return self._read[1]

    def action_accept(self) -> None:
        if isinstance(army := self._army(), Army):
            self.leave(army)
        else:
            self.say("There is no army to take yet.", "bad")

    def _army_name(self) -> str:
        return army.name if isinstance(army := self._army(), Army) else ""

    def _draw_army(self, width: int) -> RenderableType:
        if isinstance(army := self._army(), Army):
            return roster(self.app.look, army, width)
        about = "An army file, or the text that t shows for any army."
        return (
            Group(*with_excerpt(army.cause, army, width, "bad")) if army else Text(about, "muted")
        )
