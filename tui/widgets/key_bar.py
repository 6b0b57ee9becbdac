"""The bottom line of a page: its keys, each of which can be clicked."""

from collections.abc import Callable, Iterator, Sequence

from rich.text import Text
from textual.binding import Binding
from textual.keys import format_key

from tui.render.text import spread
from tui.widgets.pane import Pane

_KEY_NAMES = {
    "escape": "Esc", "enter": "Enter", "delete": "Del", "pageup": "PgUp", "pagedown": "PgDn",
    "right": "◂ ▸",
}  # fmt: skip


def _key_name(key: str) -> str:
    name = _KEY_NAMES.get(key) or format_key(key)
    return name if key in _KEY_NAMES or len(name) == 1 else name.title()


class KeyBar(Pane):
    DEFAULT_CSS = "KeyBar { height: 1; }"

    def __init__(self, bindings: Callable[[], Sequence[Binding]]) -> None:
        super().__init__(self._bar)
        self._shown_bindings = bindings

    async def clicked(self, column: int, line: int) -> None:
        for binding, text in self._buttons(self.size.width):
            if column < text.cell_len:
                await self.app.run_action(binding.action, self.screen)
                return
            column -= text.cell_len

    def _buttons(self, width: int) -> Iterator[tuple[Binding, Text]]:
        shown = [(binding, _key_name(binding.key)) for binding in self._shown_bindings()]
        tight = sum(len(key) + len(binding.description) + 2 for binding, key in shown)
        gap = " " * max(0, min(2, (width - tight) // max(1, len(shown))))
        for binding, key in shown:
            yield binding, Text.assemble(" ", (key, "key"), f" {binding.description}{gap}")

    def _bar(self, width: int) -> Text:
        return spread(Text().join(text for _, text in self._buttons(width)), "", width, "bar")
