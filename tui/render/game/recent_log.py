"""The end of the log, in the few lines under the board."""

from collections.abc import Container, Sequence
from itertools import pairwise, takewhile

from rich.text import Text

from engine.model.events import AttackRolled, Event, ResistanceRolled, StateGained, TextEvent
from tui.control.game.selection import Selection
from tui.render.lines import clip, styled
from tui.render.log import BLOWS, blow_in_brief, blow_in_full, log_lines
from tui.theme import Look

ROOMY = 5
"""From so many lines up, the log is simply its last events."""
_LOOK_BACK = 60
_HOUSEKEEPING = ("end", "initiative", "activate")
_STATES = "state"
_IMPORTANT = (*BLOWS, "removed", "chat", "decided", _STATES)
"""These stay news after a later roll."""
_NEW_ACTION = ("use", "declare", "activate", "turn")
_MINOR = ("declare", "react", "gnosis", "note", "trigger", "tokens")


def last_roll(selection: Selection, events: Sequence[Event]) -> Event | None:
    """The roll that has just been made. It stays in sight whatever came of it."""
    told = events[-_LOOK_BACK:]
    rolls = [event for event in told[_news_start(selection, told) :] if _is_a_roll(event)]
    latest = told[_last_activation_start(told) :]
    found = None
    for event in reversed(latest):
        if found and event.kind in ("use", "activate"):
            break
        # A resistance roll comes second to the blow that called for it.
        if _is_a_roll(event) and not isinstance(event, ResistanceRolled):
            return found if found and event.kind not in BLOWS else event
        found = found or (event if _is_a_roll(event) else None)
    return found or next((event for event in reversed(rolls) if event.kind in BLOWS), None)


def rolled_in_this_activation(events: Sequence[Event]) -> bool:
    latest = takewhile(lambda event: event.kind != "activate", reversed(events))
    return any(map(_is_a_roll, latest))


def _is_a_roll(event: Event) -> bool:
    return event.kind in BLOWS or (event.kind == "roll" and event.unit is not None)


def _last_activation_start(told: Sequence[Event]) -> int:
    """Where the last activation that has done something began."""
    starts = (place for place, event in enumerate(told[:-1]) if event.kind == "activate")
    return (0, *starts)[-1]


def _news_start(selection: Selection, told: Sequence[Event]) -> int:
    """Where the last activation played here began, if it did more than begin."""
    units, last = selection.view.units, _last_activation_start(told)
    starts = ((n, e.unit) for n, e in enumerate(told[:-1]) if e.kind == "activate")
    own = (
        n
        for n, u in starts
        if u is not None and u < len(units) and units[u].seat in selection.seats
    )
    return (last if not selection.seats else 0, *own)[-1]


def recent_lines(
    look: Look, selection: Selection, events: Sequence[Event], width: int, room: int
) -> list[Text]:
    """The last events or, if those would leave out the last roll, the ones that matter most."""
    told, roll = _told(selection, events[-_LOOK_BACK:]), last_roll(selection, events)
    lines: list[Text] = []
    for event in reversed(told) if room >= ROOMY else ():
        more = log_lines(look, selection.view, event, width)
        if len(lines) + len(more) > room:
            break
        lines[:0], roll = more, None if event is roll else roll
    if lines and roll is None:
        return lines
    return _digest(look, selection, _with_states_joined(told), width, room)


def _with_states_joined(told: list[Event]) -> list[Event]:
    """The states that one action gave a unit share a line, so that all are told or none."""
    found, places = list[Event](), dict[int, int]()
    for event in told:
        if event.kind in _NEW_ACTION:
            places = {}
        if not isinstance(event, StateGained):
            found.append(event)
            continue
        state = f"{event.state} {event.amount}"
        if (place := places.setdefault(event.unit, len(found))) == len(found):
            found.append(TextEvent(_STATES, f"{event.unit_name} gets {state}", event.unit))
        else:
            found[place] = TextEvent(_STATES, f"{found[place].text}, {state}", event.unit)
    return found


def _told(selection: Selection, events: Sequence[Event]) -> list[Event]:
    """When play begins, the aim of the game takes the place of the deployment."""
    start = next((n for n, e in enumerate(events) if e.kind == "turn" and e.amount == 1), None)
    if start is None:
        return list(events)
    whose = f"You play the {selection.seats[0]}s. " if len(selection.seats) == 1 else ""
    goal = f"Remove the enemy, or keep more levels after turn {selection.view.setup.turns}."
    if selection.view.objectives:
        goal = f"Score from the objectives, and lead after turn {selection.view.setup.turns}."
    aims = [TextEvent("goal", whose + goal)] * bool(selection.seats)
    chat = [event for event in events[:start] if event.kind == "chat"]
    return [*chat, events[start], *aims, *events[start + 1 :]]


def _digest(
    look: Look, selection: Selection, told: list[Event], width: int, room: int
) -> list[Text]:
    """A line an event, for those that matter most, in the order that they happened."""
    view, slain = selection.view, _killing_blows(told)
    news, rest = _by_importance(selection, told, slain)
    shown: dict[int, list[Text]] = {}

    def add(place: int, most: int) -> None:
        event = told[place]
        if isinstance(event, AttackRolled):
            shown[place] = [blow_in_brief(look, view, event, place in slain, width)]
        else:
            shown[place] = _at_most(look, log_lines(look, view, event, width), most, width)

    def left() -> int:
        return room - sum(map(len, shown.values()))

    for place in news:
        if left():
            add(
                place,
                left() if told[place].kind in ("chat", "use") or _is_a_roll(told[place]) else 1,
            )
    for place in news:
        if left() and isinstance(blow := told[place], AttackRolled):
            full = blow_in_full(look, view, blow, place in slain, width)
            shown[place] = full if len(full) <= left() + 1 else shown[place]
    for place, blow in enumerate(told):
        states = _unshown_states(told, place, shown) if place in shown else ""
        if states and isinstance(blow, AttackRolled):
            brief = blow_in_brief(look, view, blow, place in slain, width - len(states))
            shown[place] = [styled(look, brief, (states, "magical"))]
    for place in rest:
        if left():
            add(place, left())
    return [line for place in sorted(shown) for line in shown[place]]


def _unshown_states(told: list[Event], blow: int, shown: Container[int]) -> str:
    """The states that a blow gave its target, if they have no line of their own."""
    for place, event in enumerate(told[blow + 1 :], blow + 1):
        if event.kind in _NEW_ACTION:
            break
        joined = isinstance(event, TextEvent) and event.kind == _STATES
        if joined and event.unit == told[blow].other and place not in shown:
            return f"; {event.text.rpartition(' gets ')[2]}"
    return ""


def _killing_blows(told: Sequence[Event]) -> dict[int, int]:
    """The places of the blows that removed their target, each with that of the removal."""
    return {
        place: place + 1
        for place, (blow, after) in enumerate(pairwise(told))
        if blow.kind == "hit" and after.kind == "removed" and after.unit == blow.other
    }


def _by_importance(
    selection: Selection, told: list[Event], slain: dict[int, int]
) -> tuple[list[int], list[int]]:
    """The places of the news, the weightiest first, and of what may fill the lines left over."""
    last, first, roll = len(told) - 1, _news_start(selection, told), last_roll(selection, told)

    rolled_at = next((place for place, event in enumerate(told) if event is roll), 0)
    blows = (n for n, e in enumerate(told) if isinstance(e, AttackRolled) and e.attack.dice)
    last_die = max((place for place in blows if place <= rolled_at), default=len(told))

    def is_news(place: int) -> bool:
        event = told[place]
        if place == last and not selection.mine:
            return event.kind not in ("end", "initiative")
        rolled_off = event.kind == "roll" and event.unit is None
        if rolled_off or event.kind in (*_HOUSEKEEPING, *_MINOR):
            return False
        return place >= (first if event.kind in _IMPORTANT else max(first, rolled_at))

    def weight(place: int) -> tuple[bool, ...]:
        event = told[place]
        chat = event.kind == "chat" and place > last - 3
        # While a move is being shown, its line comes first.
        shown = place == last and not selection.mine and event.kind in ("move", "declare", "use")
        # What a unit failed to resist matters more than the roll.
        state = isinstance(event, TextEvent) and event.kind == _STATES
        rolled = event is roll and not isinstance(event, ResistanceRolled)
        grave = place in slain or event.kind in ("removed", "over", "concede")
        # Of the blows of one blast, that which removed a unit stands for the rest.
        deadly = place in slain and last_die <= place <= rolled_at
        blow = event.kind in (*BLOWS, "decided")
        return chat, shown, deadly, rolled, grave, state, event is roll, blow

    places = [place for place in range(last, -1, -1) if place not in slain.values()]
    news = sorted(filter(is_news, places), key=weight, reverse=True)
    return news, [p for p in places if p not in news and told[p].kind not in _HOUSEKEEPING]


def _at_most(look: Look, lines: list[Text], most: int, width: int) -> list[Text]:
    if len(lines) <= most:
        return lines
    rest = styled(look, lines[most - 1], *(line[1:] for line in lines[most:]))
    return [*lines[: most - 1], clip(look, rest, width)]
