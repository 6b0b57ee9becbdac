"""An army as text, to be copied out of one terminal and pasted into another."""

import json

from rich.console import Group

from engine.cards.armies import Army
from engine.cards.characters import Advantage
from saves.armies import recruit_keys
from tui.render.text import plain
from tui.screens.page import Page
from tui.widgets.bindings import BACK, bind
from tui.widgets.pane import Pane


def compact_text(army: Army) -> str:
    """An army file with one line a unit, so that it fits on a screen."""

    def quoted(words: object) -> str:
        return json.dumps(words, ensure_ascii=False)  # for printable text it is TOML as well

    def ids(cards: tuple[Advantage, ...]) -> str:
        return f"cards = {quoted([card.id for card in cards])}"

    lines = [f"name = {quoted(army.name)}", f"points = {army.points}"]
    lines += [f'build = "{army.build}"', f'rules = "{army.rules}"']
    lines += [ids(army.cards)] * bool(army.cards) + ["units = ["]
    for unit in army.units:
        keys = ", ".join(f"{key} = {quoted(value)}" for key, value in recruit_keys(unit).items())
        lines.append(f"  {{ {keys} }},")
    return "\n".join([*lines, "]", ""])


class ShareScreen(Page[None]):
    heading = "The army as text"
    BINDINGS = [bind("c", "copy", "Copy"), BACK]

    def __init__(self, army: Army) -> None:
        super().__init__()
        self.text = compact_text(army)
        # No frame: it would be selected along with the text.
        self.panes = [Pane(lambda width: Group(*map(plain, self.text.split("\n"))))]

    def hint(self) -> str:
        return "If c does not reach your clipboard, hold Shift and drag over the text."

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.text)
        self.say("Sent to your terminal's clipboard. Not every terminal allows that.")
