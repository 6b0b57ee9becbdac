"""What a table adds over the board: a line of news, its menu, its spectators, and its orders."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from engine.model.events import Event, TextEvent
from engine.text import counted, listed
from saves.server.records import ChatMessage, GameTable, now
from tui.control.lobby.chat import speaker
from tui.control.lobby.clocks import bank_left
from tui.control.lobby.listing import age, span, terms_of
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.table_actions import ASK_ABOUT, TableAction, TableActions
from tui.render.game import bars
from tui.render.lines import clip, safe, styled, wrap
from tui.render.picture import Picture
from tui.screens.game.dialogs import FormWindow, ListItem, ListWindow, TextWindow
from tui.screens.game.orders import order_fields
from tui.screens.game.screen import GameScreen
from tui.screens.lobby.lobby_app import LobbyApp
from tui.theme import Look
from tui.widgets.form import Field, choice

Attempt = Callable[[Callable[[], object]], object]
"""Does some work, or says on the screen why it was refused."""


def banner(look: Look, words: str, buttons: Sequence[tuple[str, str, str]], width: int) -> Picture:
    """One line under the header. A button is a key, a label and an action."""
    picture = Picture(width, 1, look.style("text on panel"))
    right = [bars.button(look, *button) for button in buttons]
    x = width - bars.span(right)
    picture.write(0, 0, clip(look, styled(look, (words, "bold warning")), x - 1))
    bars.write_buttons(picture, x, right)
    return picture


def chat_event(line: ChatMessage) -> Event:
    when = f" ({age(line.time)} ago)" if now() - line.time > 1 else ""
    return TextEvent("chat", f"{speaker(line)}{when}: {line.text}")


def watchers(lobby: Lobby, table: GameTable) -> list[str]:
    return [lobby.members.name(member) for member in lobby.onlookers(table)]


def table_window(
    game: GameScreen,
    app: LobbyApp,
    table: GameTable,
    actions: TableActions | None,
    attempt: Attempt,
) -> ListWindow:
    look, lobby = app.look, app.lobby

    def item(words: str, run: Callable[[], object] | None, note: str = "") -> ListItem:
        text = styled(look, (words, "" if run else "muted"), (f" ({note})" * bool(note), "muted"))
        return ListItem(text, partial(attempt, run) if run else None)

    def ending(action: TableAction) -> ListItem:
        then = partial(attempt, action.run)
        ask = partial(game.confirm, f"{action.label}?", action.warning, action.label, then)
        run = None if action.reason else ask if action.warning else action.run
        return item(action.label, run, action.reason or "")

    def items(width: int) -> list[ListItem]:
        show = partial(game.open_dialog, spectators_window(game, app, table.number))
        found = [item("Spectators and their chat", show, listed(watchers(lobby, table)))]
        if actions:
            muted = actions.table.chair(actions.seat).mutes_spectators
            mute = partial(actions.mute_spectators, not muted)
            found.append(item(f"{'Hear' if muted else 'Mute'} the spectators", mute))
            if queued := actions.queued():
                found.append(item("Clear my queue", actions.clear_queue, _queue_words(queued)))
            found = [*map(ending, actions.ways_to_end()), *found]
        about = wrap(safe(look, terms_of(table, lobby.library)), width)
        if table.terms.time_bank:
            about += wrap(safe(look, _banks(lobby, lobby.table(table.number))), width)
        return [*found, item("", None), *(item(line, None) for line in about)]

    return ListWindow(table.terms.name, items, 72, "table")


def _queue_words(queued: Sequence[Sequence[str]]) -> str:
    units = " ".join(commands[0].removeprefix("activate ").upper() for commands in queued)
    return f"{counted(len(queued), 'activation')}: {units}"


def _banks(lobby: Lobby, table: GameTable) -> str:
    left = (
        f"{lobby.members.name(member)} {span(bank_left(table, seat))}"
        for seat, member in table.people.items()
    )
    return f"In the bank: {', '.join(left)}"


def spectators_window(game: GameScreen, app: LobbyApp, number: int) -> TextWindow:
    look, lobby, member = app.look, app.lobby, app.member

    def lines(width: int) -> list[Text]:
        table = lobby.table(number)
        heard = lobby.chat(number, member)
        said = [f"{age(c.time):>3} {c.name}: {c.text}" for c in heard if c.spectator]
        seat = table.seat_of(member)
        if seat and table.chair(seat).mutes_spectators and not table.result:
            said = ["You have their chat muted until the game is over."]
        here = f"Watching now: {listed(watchers(lobby, table)) or 'nobody'}"
        paragraphs = [*((words, "") for words in said), (here, "accent")]
        return [
            styled(look, (line, style))
            for words, style in paragraphs
            for line in wrap(safe(look, words), width)
        ]

    return TextWindow("Spectators", lines, 72, "table", at_end=True)


def slow_orders_window(game: GameScreen, actions: TableActions, attempt: Attempt) -> FormWindow:
    def fields() -> list[Field | str]:
        asked = actions.table.chair(actions.seat).ask_about
        ask = choice(
            "Wait for me on", asked, ASK_ABOUT, lambda b: attempt(partial(actions.ask_about, b))
        )
        note = 'While you are away, "always ask" dodges when it matters.'
        return [ask, "", *order_fields(game), "", note]

    return FormWindow("Standing orders", fields, 76, 32, "orders")
