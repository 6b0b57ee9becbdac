"""A save's log: one string a decision, `SEAT BY: COMMAND | DICE | EVENTS | CHANGES`."""

import json
import re
from typing import cast, get_args

from engine.model.events import Event
from engine.model.state import State
from engine.play.match import DecidedBy, LogEntry
from engine.text import printable
from saves.errors import Fault
from saves.event_rows import read_event, write_event
from saves.files import Table

_LINE = re.compile(rf"([1-8]) ({'|'.join(get_args(DecidedBy))}): (.*?) \| (-|[0-9 ]+) \| (?=\[)")
_NEXT = " | "
_DECODER = json.JSONDecoder()
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def _compact(value: object) -> str:
    # With no apostrophe in it, a line fits a TOML literal string, which needs no escapes.
    return _ENCODER.encode(value).replace("'", r"\u0027")


def events_text(events: tuple[Event, ...], start: State) -> str:
    return _compact([write_event(event, start) for event in events])


def write_line(entry: LogEntry, changes: Table, start: State) -> str:
    dice = " ".join(map(str, entry.dice)) or "-"
    head = f"{entry.seat} {entry.by}: {entry.command}"
    return _NEXT.join((head, dice, events_text(entry.events, start), _compact(changes)))


def read_line(line: object, start: State, units: int) -> tuple[LogEntry, Table]:
    """`units` is the most that the game can have had."""
    found = _LINE.match(line) if isinstance(line, str) else None
    try:
        if not found or int(found[1]) > len(start.seats):
            raise ValueError
        rows, end = _DECODER.raw_decode(found.string, found.end())
        changes = json.loads(found.string[end + len(_NEXT) :])
        if not isinstance(changes, dict):
            raise ValueError
        dice = tuple(map(int, found[4].strip("-").split()))
        by = cast(DecidedBy, found[2])
        events = tuple([read_event(row, start, units) for row in rows])
        return LogEntry(int(found[1]), printable(found[3]), by, dice, events), changes
    except (ValueError, TypeError, RecursionError):
        raise Fault("the line is damaged") from None


def read_events(text: object, start: State) -> tuple[Event, ...]:
    try:
        rows = json.loads(cast(str, text))
        return tuple(read_event(row, start, len(start.units)) for row in rows)
    except (ValueError, TypeError, RecursionError):
        raise Fault("the line is damaged") from None
