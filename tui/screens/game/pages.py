"""The windows that show more of the game: a full card, the units, the log, the recap, the menu."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text
from textual import events

from engine.model.events import Event
from engine.model.records import Unit
from tui.control.game.controls import CURSOR_STEPS
from tui.keys import ABILITY_KEYS
from tui.render.cards import card_title, full_card_lines
from tui.render.game.bars import choice_button
from tui.render.lines import fit, styled
from tui.render.log import log_lines
from tui.render.objectives import mission_page
from tui.render.roster import roster
from tui.screens.game.bindings import game_bindings
from tui.screens.game.dialogs import DialogOwner, ListItem, ListWindow, TextWindow
from tui.widgets.bindings import bind_shared

MOST_EVENTS = 5000
"""Laying out more would hold the screen for seconds."""
_ALSO_TAKEN = (*CURSOR_STEPS, "card", "roster", "mission", "log", "menu", "help", "leave")
"""The actions whose keys do their usual work as well as closing the recap."""


def card_window(game: DialogOwner, unit: Unit) -> TextWindow:
    look, view = game.app.look, game.session.selection.view
    keys = [game.session.keys.shown(action) for action in ABILITY_KEYS]
    title = f"{card_title(look, unit).plain}  level {unit.character.level}"
    return TextWindow(
        title, lambda width: full_card_lines(look, view, unit, width, keys), 72, "card"
    )


def roster_window(game: DialogOwner) -> ListWindow:
    selection = game.session.selection

    def items(width: int) -> list[ListItem]:
        return [
            ListItem(line, partial(selection.move_to, unit.at) if unit and unit.at else None)
            for line, unit in roster(game.app.look, selection.view, width)
        ]

    return ListWindow("Units", items, 80, "roster")


def mission_window(game: DialogOwner) -> TextWindow:
    mission = game.session.selection.view.setup.mission

    def lines(width: int) -> list[Text]:
        return mission_page(game.app.look, game.session.selection.view, width)

    return TextWindow(mission.name if mission else "How to win", lines, 76, "mission")


def log_window(game: DialogOwner) -> TextWindow:
    def lines(width: int) -> list[Text]:
        return _log_lines(game, game.session.feed.events, width)

    return TextWindow("Log", lines, 110, "log", at_end=True)


def _log_lines(game: DialogOwner, log: Sequence[Event], width: int) -> list[Text]:
    look, view, cut = game.app.look, game.session.selection.view, len(log) > MOST_EVENTS
    earlier = [styled(look, ("Earlier lines are in the replay of this game.", "muted"))] * cut
    by_event = (log_lines(look, view, event, width) for event in log[-MOST_EVENTS:])
    return earlier + [line for lines in by_event for line in lines]


class RecapWindow(TextWindow):
    """What happened since the player's last decision. Any key or click closes it."""

    BINDINGS = [
        bind_shared("back", "back", "or any other key carries on"),
        *game_bindings(without=("back",)),
    ]

    def __init__(self, game: DialogOwner, missed: Sequence[Event]) -> None:
        lines = partial(_log_lines, game, missed)
        super().__init__("Since your last decision", lines, 78, at_end=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return True

    def action_take(self, action: str) -> None:
        if action in _ALSO_TAKEN:
            self.close_then(partial(self.game.controls.act, action))
        else:
            self.leave()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.leave()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.prevent_default()
        self.leave()


def menu_window(game: DialogOwner) -> ListWindow:
    """Everything that has a key, so that the mouse can reach it too."""
    widest = max(item.text.cell_len for item in _menu_items(game))
    return ListWindow("Menu", lambda _: _menu_items(game), min(max(widest + 8, 40), 80), "menu")


def _menu_items(game: DialogOwner) -> list[ListItem]:
    look, session, controls, keys = game.app.look, game.session, game.controls, game.session.keys

    def item(action: str, words: str, key_width: int = 0) -> ListItem:
        text = styled(look, (keys.shown(action).ljust(key_width), "bold accent"), f" {words}")
        return ListItem(text, partial(controls.act, action), action)

    items = []
    for choice in session.selection.choices:
        if choice.option.power or not choice.action:
            name = fit(look, choice_button(look, keys, choice).text, 24)
            text = styled(look, name, (choice.reason or "", "faint"))
            items.append(ListItem(text, partial(controls.choose, choice), choice.action))
    for action in controls.menu_actions():
        leaves_replay = action.name == "leave" and not session.live
        items.append(item(action.name, "Leave" if leaves_replay else action.description))
    labels = {name: extra.label for name, extra in game.extra_actions().items() if extra.label}
    widest = max((len(keys.shown(name)) for name in labels), default=0)
    extras = [item(name, label, widest) for name, label in labels.items()]
    return items + extras if session.live else extras + items
