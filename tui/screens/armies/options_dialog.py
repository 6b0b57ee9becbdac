"""The dialog that picks a character's pilot, upgrades and other options."""

from collections.abc import Callable

from rich.console import Group, RenderableType
from textual.app import ComposeResult

from engine.cards.army_text import option_text
from engine.cards.characters import Character, CharacterOption
from engine.cards.text import rules_text
from tui.control.army_draft import ArmyDraft, option_objection, with_option_toggled
from tui.render.text import plain, spread
from tui.screens.page import Dialog
from tui.widgets.bindings import bind, bind_confirm, bind_shared
from tui.widgets.pane import Pane, framed
from tui.widgets.row_list import Row, RowList

MOST_ROWS, ABOUT_LINES = 10, 6


class OptionsDialog(Dialog[None]):
    """Each change takes effect at once."""

    BINDINGS = [
        bind_confirm("select", "Take or leave"),
        bind("space", "select"),
        bind_shared("back", "back", "Done"),
        bind("e", "back"),
    ]

    def __init__(
        self, draft: ArmyDraft, place: int, card: Character, changed: Callable[[], None]
    ) -> None:
        """`card` is the printed card of the character at that place in the army."""
        self._draft, self._place, self._card, self._changed = draft, place, card, changed
        self._options = RowList(self._rows, self._toggle, one_click=True)
        self._about = Pane(self._draw_about)
        rows = min(len(card.options), MOST_ROWS)
        self._options.styles.height, self._about.styles.height = rows, ABOUT_LINES
        super().__init__(self._options, lines=rows + ABOUT_LINES, width=64)

    def body(self) -> ComposeResult:
        yield framed(f"Options of {self._card.name}", self._options, self._about)

    def _toggle(self, option: CharacterOption) -> None:
        self._draft.change(with_option_toggled(self._draft.army, self._place, self._card, option))
        self._changed()

    def _rows(self) -> list[Row[CharacterOption]]:
        picked = {option.id for option in self._draft.army.characters[self._place].picked}

        def row(option: CharacterOption) -> Row[CharacterOption]:
            mark, style = ("[x]", "good") if option.id in picked else ("[ ]", "text")
            name = plain(f"{mark} {option.name}", style)
            price = plain(f"{option.kind} {option.level:+3}", "muted")
            return Row(option, lambda width: spread(name, price, width))

        return [row(option) for option in self._card.options]

    def _draw_about(self, width: int) -> RenderableType:
        if (option := self._options.value) is None:
            return Group()
        reason = option_objection(self._draft.army, self._place, self._card, option)
        texts = [option_text(option), *(f"{a.name}: {rules_text(a)}" for a in option.abilities)]
        return Group(
            plain(f"If changed: {reason}" if reason else "", "warning"),
            plain(" ".join(filter(None, texts)) or option.about),
        )
