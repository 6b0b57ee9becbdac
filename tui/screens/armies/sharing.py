"""Armies as text, to be copied out of one terminal and pasted into another."""

import json

from rich.console import Group, RenderableType
from rich.text import Text

from engine.cards.armies import Army
from engine.cards.characters import Advantage
from engine.text import printable
from saves.armies import army_from_text
from saves.errors import FileError
from tui.screens.armies.roster import roster
from tui.screens.page import Page, PageAction
from tui.widgets.pane import Pane
from tui.widgets.themed_console import fitted, plain

LONGEST_PASTE = 20_000


def compact_text(army: Army) -> str:
    """An army file with one line a unit, so that it fits on a screen."""

    def quoted(words: str | list[str]) -> str:
        return json.dumps(words, ensure_ascii=False)  # for printable text it is TOML as well

    def ids(cards: tuple[Advantage, ...]) -> str:
        return f"cards = {quoted([card.id for card in cards])}"

    lines = [f"name = {quoted(army.name)}", f"points = {army.points}"]
    lines += [f'build = "{army.build}"', f'rules = "{army.rules}"']
    lines += [ids(army.cards)] * bool(army.cards) + ["units = ["]
    for unit in army.units:
        held = f", {ids(unit.cards)}" if unit.cards else ""
        lines.append(f"  {{ character = {quoted(unit.character.id)}{held} }},")
    return "\n".join([*lines, "]", ""])


class ShareScreen(Page[None]):
    heading = "The army as text"

    def __init__(self, army: Army) -> None:
        super().__init__()
        self.text = compact_text(army)
        # No frame: it would be selected along with the text.
        self.panes = [Pane(lambda width: Group(*map(plain, self.text.split("\n"))))]

    def hint(self) -> str:
        return "If c does not reach your clipboard, hold Shift and drag over the text."

    def actions(self) -> list[PageAction]:
        return [PageAction("c", "Copy", self._copy), PageAction("escape", "Back", self.leave)]

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self.text)
        self.say("Sent to your terminal's clipboard. Not every terminal allows that.")


class PasteScreen(Page[Army]):
    """Some terminals send a paste as key presses, so Enter is a new line and Tab accepts."""

    heading = "Paste an army"

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._read: tuple[str, Army | str] = ("", "")
        self._entry: Pane = Pane(self._last_lines, "Paste or type it here")
        self.panes = [self._entry, Pane(self._draw_army, self._army_name)]

    def actions(self) -> list[PageAction]:
        return [
            PageAction("tab", "Take this army", self._accept),
            PageAction("delete", "Clear", lambda: self._set("")),
            PageAction("escape", "Back", self.leave),
            PageAction("backspace", "", lambda: self._set(self.text[:-1])),
            *(
                PageAction(key, "", lambda: self._set(self.text + "\n"))
                for key in ("enter", "ctrl+j")
            ),
        ]

    def typed(self, text: str) -> bool:
        lines = text[: LONGEST_PASTE + 1].replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self._set(self.text + "\n".join(map(printable, lines)))
        return True

    def _set(self, text: str) -> None:
        if len(text) > LONGEST_PASTE:
            self.say(f"An army's text is at most {LONGEST_PASTE:,} characters.", "bad")
        else:
            self.text = text

    def _army(self) -> Army | str:
        """Or else what is wrong with the text."""
        if self._read[0] != self.text:
            try:
                self._read = self.text, army_from_text(self.text, self.app.profile.library.cards)
            except FileError as error:
                self._read = self.text, error.cause if self.text.strip() else ""
        return self._read[1]

    def _accept(self) -> None:
        if isinstance(army := self._army(), Army):
            self.leave(army)
        else:
            self.say("There is no army to take yet.", "bad")

    def _last_lines(self, width: int) -> RenderableType:
        lines = (self.text + "_").rsplit("\n", self._entry.room)[-self._entry.room :]
        return Group(*(fitted(line[: 2 * width], width) for line in lines))

    def _army_name(self) -> str:
        return army.name if isinstance(army := self._army(), Army) else ""

    def _draw_army(self, width: int) -> RenderableType:
        if isinstance(army := self._army(), Army):
            return roster(self.app.look, army, width)
        about = "An army file, or the text that t shows for any army."
        return plain(army, "bad") if army else Text(about, "muted")
