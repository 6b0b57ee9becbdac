"""A page whose list is narrowed by the words typed in a search box."""

from typing import Any, TypeVar

from textual.binding import Binding

from engine import limits
from tui.screens.page import Page
from tui.widgets.row_list import RowList
from tui.widgets.text_input import TextInput

T = TypeVar("T")

WHILE_SEARCHING = (
    Binding("enter", "end_search", "Done", priority=True),
    Binding("up", "browse(-1)", show=False),
    Binding("down", "browse(1)", show=False),
)
"""They go first in a subclass's BINDINGS, ahead of its own use of Enter."""


class SearchPage(Page[T]):
    """A subclass places `search_box`, and follows it in `on_input_changed`."""

    def __init__(self, searched: RowList[Any], placeholder: str) -> None:
        super().__init__()
        self._searched = searched
        self.search_box = TextInput(longest=limits.LONGEST_NAME, id="search")
        self.search_box.placeholder, self.search_box.display = placeholder, False

    @property
    def searching(self) -> bool:
        return self.focused is self.search_box

    @property
    def search_words(self) -> str:
        return self.search_box.value

    def clear_search(self) -> None:
        self.search_box.clear()

    def leave_page(self) -> None:
        self.leave()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("end_search", "browse"):
            return self.searching
        return action == "back" or not self.searching

    def key_labels(self) -> dict[str, str]:
        return {"back": "Clear"} if self.searching or self.search_words else {}

    def action_search(self) -> None:
        self.search_box.display = True
        self.set_focus(self.search_box, scroll_visible=False)

    def action_end_search(self) -> None:
        self.search_box.display = bool(self.search_words)
        self.set_focus(self._searched, scroll_visible=False)

    def action_browse(self, rows: int) -> None:
        self._searched.action_move(rows)

    def action_back(self) -> None:
        """It clears a search before it leaves."""
        if self.searching or self.search_words:
            self.clear_search()
            self.action_end_search()
        else:
            self.leave_page()
