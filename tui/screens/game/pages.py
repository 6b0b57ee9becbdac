"""The windows that show more of the game: full card, units, log, hand and standing orders."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from rich.text import Text

from engine.model.commands import Command
from engine.model.events import Event
from engine.model.records import CardInPlay, Unit
from engine.rules.seats import GNOSIS_ROLLS, REACTION_ORDERS, can_be_armed
from engine.text import slug
from tui.control.game.keyed_options import KeyedOption
from tui.control.game.session import GameSession
from tui.keys import ABILITY_KEYS
from tui.render.bars import label
from tui.render.cards import advantage_lines, card_title, full_card_lines
from tui.render.lines import fit, paragraph, spread, styled
from tui.render.log import log_lines
from tui.render.roster import roster
from tui.screens.game.windows import Window, WindowRow, page

MOST_EVENTS = 5000
"""Laying out more would hold the screen for seconds."""
ORDERS = {
    "ask": "always ask", "dodge": "dodge when it matters", "counter": "counter when favourable",
    "never": "never react",
}  # fmt: skip


def card_window(session: GameSession, unit: Unit) -> Window:
    look, keys = session.look, [session.keys.shown(action) for action in ABILITY_KEYS]
    view = session.selection.view
    title = styled(look, card_title(look, unit), (f"  level {unit.character.level}", "muted"))
    lines = page(lambda width: full_card_lines(look, view, unit, width, keys))
    return Window(title, lines, 72, opened_by="card")


def roster_window(session: GameSession) -> Window:
    selection = session.selection

    def rows(width: int) -> list[WindowRow]:
        return [
            WindowRow(line, partial(selection.move_to, unit.at) if unit and unit.at else None)
            for line, unit in roster(session.look, selection.view, width)
        ]

    return Window("Units", rows, 80, opened_by="roster")


def log_window(session: GameSession) -> Window:
    @lru_cache(maxsize=1)
    def rows(width: int, _length: int) -> list[WindowRow]:
        return page(partial(_told, session, session.feed.events))(width)

    def current(width: int) -> list[WindowRow]:
        return rows(width, len(session.feed.events))

    return Window("Log", current, 110, opened_by="log", at_end=True)


def recap_window(session: GameSession, events: Sequence[Event]) -> Window:
    lines = page(partial(_told, session, events))
    return Window("Since your last decision", lines, 78, at_end=True, passing=True)


def _told(session: GameSession, events: Sequence[Event], width: int) -> list[Text]:
    look, view, cut = session.look, session.selection.view, len(events) > MOST_EVENTS
    earlier = [styled(look, ("Earlier lines are in the replay of this game.", "muted"))] * cut
    told = (log_lines(look, view, event, width) for event in events[-MOST_EVENTS:])
    return earlier + [line for lines in told for line in lines]


def question_window(
    session: GameSession,
    title: str,
    words: str,
    yes: str,
    then: Callable[[], object],
    careful: bool,
) -> Window:
    """Where it pays to be `careful`, a stray Enter says no."""
    look = session.look
    answers = [WindowRow(styled(look, yes), then), WindowRow(styled(look, "Go back"), lambda: None)]

    def rows(width: int) -> list[WindowRow]:
        text = [WindowRow(line) for line in (*paragraph(look, words, width), Text())]
        return text + (answers[::-1] if careful else answers)

    return Window(title, rows, 56)


def with_secrets(session: GameSession, then: Callable[[], Window]) -> None:
    """Open a window that only one seat may see. In hot seat the others are warned first."""

    def show() -> None:
        session.unlocked = True
        session.show()
        session.window = then()

    if session.seat is None:
        session.say("You are only watching.")
    elif session.viewer:
        show()
    else:
        name = session.selection.view.name(session.seat)
        words = f"Everybody but {name}: look away. {name}'s cards and true odds will be shown "
        words += "until another player must decide."
        session.window = question_window(session, "Look away", words, "Show them", show, False)


def hand_window(session: GameSession, choose: Callable[[KeyedOption], None]) -> Window:
    look = session.look

    def lock() -> None:
        session.unlocked, session.selection.aim, session.selection.hinted = False, None, None
        session.show()
        session.selection.begin_decision()

    def rows(width: int) -> list[WindowRow]:
        cards = enumerate(session.selection.view.cards)
        own = [(n, held) for n, held in cards if held.seat == session.seat]
        found = [row for n, held in own for row in _card_rows(session, n, held, width, choose)]
        found = found or [WindowRow(styled(look, ("You have no advantage cards.", "muted")))]
        return found + [WindowRow(styled(look, "Hide my cards again"), lock)] * session.hot_seat

    return Window(
        f"{session.selection.view.name(session.seat or 1)}'s hand", rows, 76, opened_by="hand"
    )


def _card_rows(
    session: GameSession,
    number: int,
    held: CardInPlay,
    width: int,
    choose: Callable[[KeyedOption], None],
) -> list[WindowRow]:
    look, selection, card = session.look, session.selection, held.card
    if card is None:
        return []
    holder = None if held.holder is None else selection.view.units[held.holder]
    where = styled(look, label(look, holder), f" {holder.name}") if holder else styled(look, "army")
    detail = advantage_lines(look, card, width)

    def line(name: str, state: str, colour: str) -> Text:
        left = styled(look, fit(look, styled(look, (name, "bold")), 24), " ", where)
        return spread(look, left, styled(look, (state, colour)), width)

    def arm(_: int) -> None:
        session.submit(Command("disarm" if held.armed else "arm", name=slug(card.id)))

    ways = [c for c in selection.choices if c.option.power and c.option.power.card == number]
    rows = []
    for way in ways:
        state = ("cannot be played", "muted") if way.reason else ("PLAYABLE", "bold good")
        why = paragraph(look, f"Not now: {way.reason}.", width, "warning") if way.reason else []
        name = card.name if len(ways) == 1 else way.option.label
        rows.append(WindowRow(line(name, *state), partial(choose, way), detail=[*why, *detail]))
    if can_be_armed(held) and not held.discarded:
        state = ("< armed >", "good") if held.armed else ("< disarmed >", "warning")
        rows.append(WindowRow(line(card.name, *state), turn=arm, detail=detail))
    lost = holder is not None and not holder.life
    idle = (
        "used"
        if held.discarded
        else "lost"
        if lost
        else "in play"
        if held.revealed
        else "face down"
    )
    return rows or [WindowRow(line(card.name, idle, "muted"), lambda: None, detail=detail)]


def orders_window(session: GameSession) -> Window:
    look, seat = session.look, session.seat or 1

    def setting(name: Text, value: str, turn: Callable[[int], object]) -> WindowRow:
        return WindowRow(styled(look, fit(look, name, 36), (f"< {value} >", "accent")), turn=turn)

    def react(unit: int | None, now: str, step: int) -> None:
        names = list(REACTION_ORDERS)
        place = [str(name) for name in names].index(now) + step
        session.submit(Command("order", unit, name=names[place % len(names)]))

    def send(command: Command, _: int) -> None:
        session.submit(command)

    def rows(_: int) -> list[WindowRow]:
        view = session.selection.view
        orders = view.orders[seat - 1]
        units = [unit for unit in view.units if unit.seat == seat and unit.life]
        given = {orders.reaction(unit.id) for unit in units}
        common = given.pop() if len(given) == 1 else ""
        every = partial(react, None, common or "never")
        found = [setting(styled(look, "Every unit"), ORDERS.get(common, "as below"), every)]
        for unit in units:
            order, name = orders.reaction(unit.id), card_title(look, unit)
            found.append(setting(name, ORDERS[order], partial(react, unit.id, order)))
            if any(use.ability.upkeep for use in view.index.powers[unit.id]):
                pays = unit.id in orders.keep_paying
                switch = partial(
                    send, Command("order", unit.id, name="ask-upkeep" if pays else "keep")
                )
                value = "keep paying" if pays else "always ask"
                found.append(setting(styled(look, ("   its upkeep", "muted")), value, switch))
        for roll in GNOSIS_ROLLS if view.setup.rules == "full" else ():
            on = roll in orders.gnosis
            switch = partial(send, Command("gnosis", name=roll, amount=int(not on)))
            name = styled(look, f"Gnosis on {roll} rolls")
            found.append(setting(name, "spend" if on else "keep", switch))
        return found

    return Window("Standing orders", rows, 70, opened_by="orders")
