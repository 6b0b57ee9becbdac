"""A page with a chat, whose line is typed over the key bar.

A dialog would hide the chat, and opening one holds up a server's other players.
"""

from collections.abc import Callable
from typing import TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import Reactive
from textual.widget import Widget

from tui.screens.lobby.lobby_page import LobbyPage, longest_typed
from tui.widgets.pane import Pane
from tui.widgets.text_input import TextInput

T = TypeVar("T")
_HOW_TO_SEND = Text.assemble(("Enter", "key"), " Send   ", ("Esc", "key"), " Cancel")


class ChatLine(Widget):
    BINDINGS = [
        Binding("enter", "send", show=False, priority=True),
        Binding("escape", "close", show=False),
    ]

    def __init__(self, longest: int, send: Callable[[str], None], close: Callable[[], None]):
        super().__init__()
        self.input, self._send, self._close = TextInput(longest=longest), send, close

    def compose(self) -> ComposeResult:
        yield Pane(lambda width: Text(" Say:", "key"))
        yield self.input

    def action_send(self) -> None:
        self._send(" ".join(self.input.value.split()))

    def action_close(self) -> None:
        self._close()

    def on_descendant_blur(self) -> None:
        if self.visible and self.screen.focused is not self.input:
            self._close()


class ChatPage(LobbyPage[T]):
    """While `is_typing`, a subclass allows none of its actions, and gives this one's `hint`."""

    # Textual's own repaints the whole screen, though the panes redraw themselves for the focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self._chat_line: ChatLine | None = None
        """Made at its first use, since most people only read."""
        self._focused_before: Widget | None = None

    @property
    def is_typing(self) -> bool:
        return self._chat_line is not None and self.focused is self._chat_line.input

    def hint(self) -> str | Text:
        return _HOW_TO_SEND

    def before_key(self) -> None:
        """Typing changes nothing on the page, unless a refusal is on show."""
        if self._status or not self.is_typing:
            super().before_key()

    async def action_chat(self) -> None:
        if self._chat_line is None:
            self._chat_line = ChatLine(longest_typed(self.app), self._send, self._close_line)
            await self.mount(self._chat_line)
        self._focused_before = self.focused
        self._chat_line.visible = True  # changing `display` would repaint the whole page
        self.set_focus(self._chat_line.input, scroll_visible=False)
        self._redraw_bars()

    def _send(self, text: str) -> None:
        if not text or self.attempt(lambda: self.app.lobby.say(self.app.member, text)):
            self._close_line()
        else:
            self._redraw_bars()

    def _close_line(self) -> None:
        assert self._chat_line
        if self.is_typing:
            self.set_focus(self._focused_before, scroll_visible=False)
        self._chat_line.input.clear()
        self._chat_line.visible = False
        self._redraw_bars()
        self.app.call_later(self.catch_up)

    def _redraw_bars(self) -> None:
        for bar in self.query_children(Pane):
            bar.redraw()
