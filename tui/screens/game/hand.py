"""The window of a seat's advantage cards, where they are read, played, armed and disarmed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult

from engine.cards.characters import Advantage
from engine.model.commands import Command
from engine.model.records import CardInPlay
from engine.rules.seats import can_be_armed
from engine.text import slug
from tui.control.game.keyed_options import KeyedOption
from tui.render.bars import label
from tui.render.cards import advantage_lines
from tui.render.glossary import glossary_lines
from tui.render.lines import fit, paragraph, spread, styled
from tui.screens.game.dialogs import FRAME_COLUMNS, FRAME_ROWS, DialogOwner, GameWindow
from tui.widgets.bindings import bind_confirm, bind_shared
from tui.widgets.pane import Pane, framed
from tui.widgets.row_list import Row, RowList

WIDTH = 76
_ROW_WIDTH = WIDTH - FRAME_COLUMNS - 2
_LEAST_ROWS = 6
"""Of the list, which the text under it leaves in view."""


class _HandRow(NamedTuple):
    text: Text
    detail: Sequence[Text] = ()
    run: Callable[[], object] = lambda: None
    toggles: bool = False
    """Whether `run` arms or disarms the card, which leaves the window open."""


class HandWindow(GameWindow):
    BINDINGS = [
        bind_confirm("select", "Choose"),
        bind_shared("right", "toggle_armed", "Arm or disarm"),
        bind_shared("left", "toggle_armed"),
    ]

    def __init__(self, game: DialogOwner) -> None:
        self._list = RowList(lambda: [self._row(row) for row in self._hand()], self._choose)
        self._detail = Pane(self._detail_lines)
        super().__init__(self._list, WIDTH, "hand")
        self._title = f"{game.session.selection.view.name(game.session.seat or 1)}'s hand"

    def body(self) -> ComposeResult:
        self._detail.styles.height = self._detail_height()
        yield framed(self._title, self._list, self._detail)

    def line_count(self, width: int) -> int:
        return len(self._hand()) + self._detail_height()

    def key_labels(self) -> dict[str, str]:
        row = self._list.value
        return {} if row and row.toggles else {"toggle_armed": ""}

    def action_toggle_armed(self) -> None:
        if (row := self._list.value) and row.toggles:
            row.run()

    def _choose(self, row: _HandRow) -> None:
        if row.toggles:
            row.run()
        else:
            self.close_then(row.run)

    @staticmethod
    def _row(row: _HandRow) -> Row[_HandRow]:
        return Row(row, lambda _: row.text)

    def _detail_height(self) -> int:
        rows = self._hand()
        room = self.app.size.height - FRAME_ROWS - 3 - min(len(rows), _LEAST_ROWS)
        tallest = min(max(len(row.detail) for row in rows), room)
        return tallest + bool(tallest)

    def _detail_lines(self, width: int) -> Group:
        row, room = self._list.value, self._detail_height() - 1
        lines = list(row.detail if row else ())
        if len(lines) > room:
            lines[room - 1 :] = [styled(self.app.look, (self.app.look.signs.more, "muted"))]
        return Group(Text(), *(Text("  ") + line for line in lines))

    def _hand(self) -> list[_HandRow]:
        return self.game.session.selection.cached(self, partial(_hand_rows, self.game))


def _hand_rows(game: DialogOwner) -> list[_HandRow]:
    look, session = game.app.look, game.session
    own = (pair for pair in enumerate(session.selection.view.cards) if pair[1].seat == session.seat)
    rows = [row for number, held in own for row in _card_rows(game, number, held)]
    rows = rows or [_HandRow(styled(look, ("You have no advantage cards.", "muted")))]
    hide = _HandRow(styled(look, "Hide my cards again"), run=partial(session.show_secrets, False))
    return rows + [hide] * session.hot_seat


def _card_rows(game: DialogOwner, number: int, held: CardInPlay) -> list[_HandRow]:
    """A row for each way to play the card and one to arm it, or else one that only shows it."""
    look, session, selection, card = game.app.look, game.session, game.session.selection, held.card
    if card is None:
        return []
    holder = None if held.holder is None else selection.view.units[held.holder]
    where = styled(look, label(look, holder), f" {holder.name}") if holder else styled(look, "army")
    detail = advantage_lines(look, card, _ROW_WIDTH)
    detail += glossary_lines(look, detail, _ROW_WIDTH)[1:]

    def line(name: str, state: str, colour: str) -> Text:
        left = styled(look, fit(look, styled(look, (name, "bold")), 32), " ", where)
        return spread(look, left, styled(look, (state, colour)), _ROW_WIDTH)

    plays = [c for c in selection.choices if c.option.power and c.option.power.card == number]
    rows = []
    for play in plays:
        state = ("cannot be played", "muted") if play.reason else ("PLAYABLE", "bold good")
        why = (
            paragraph(look, f"Not now: {play.reason}.", _ROW_WIDTH, "warning")
            if play.reason
            else []
        )
        text = line(_name(card, play), *state)
        rows.append(_HandRow(text, [*why, *detail], partial(game.controls.choose, play)))
    if can_be_armed(held) and not held.discarded:
        state = ("< armed >", "good") if held.armed else ("< disarmed >", "warning")
        toggle = Command("disarm" if held.armed else "arm", name=slug(card.id))
        rows.append(
            _HandRow(line(card.name, *state), detail, partial(session.submit, toggle), True)
        )
    status = _status(held, holder is not None and not holder.life)
    return rows or [_HandRow(line(card.name, status, "muted"), detail)]


def _name(card: Advantage, play: KeyedOption) -> str:
    """With the ability's own, where the card has several."""
    power = play.option.power
    named = power and len(card.abilities) > 1 and power.ability.name != card.name
    return f"{card.name}: {power.ability.name}" if power and named else card.name


def _status(held: CardInPlay, holder_removed: bool) -> str:
    if held.discarded:
        return "used"
    return "lost" if holder_removed else "in play" if held.revealed else "face down"
