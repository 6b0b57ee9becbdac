"""A save's log: one string a decision, `SEAT BY: COMMAND | DICE | EVENTS | CHANGES`."""

import json
import re
from typing import cast, get_args

from engine.model.records import Event
from engine.play.match import DecidedBy, LogEntry
from engine.text import printable
from saves.errors import Fault
from saves.files import Table

_LINE = re.compile(rf"([1-8]) ({'|'.join(get_args(DecidedBy))}): (.*?) \| (-|[0-9 ]+) \| (?=\[)")
_NEXT = " | "
_DECODER = json.JSONDecoder()


def _compact(value: object) -> str:
    # With no apostrophe in it, a line fits a TOML literal string, which needs no escapes.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("'", r"\u0027")


def events_text(events: tuple[Event, ...]) -> str:
    return _compact([_trimmed(event) for event in events])


def _trimmed(event: Event) -> list[object]:
    parts: list[object] = list(event)
    while len(parts) > 2 and parts[-1] == Event._field_defaults[Event._fields[len(parts) - 1]]:
        parts.pop()
    return parts


def write_line(entry: LogEntry, changes: Table) -> str:
    dice = " ".join(map(str, entry.dice)) or "-"
    head = f"{entry.seat} {entry.by}: {entry.command}"
    return _NEXT.join((head, dice, events_text(entry.events), _compact(changes)))


def read_line(line: object, seats: int, units: int) -> tuple[LogEntry, Table]:
    found = _LINE.match(line) if isinstance(line, str) else None
    try:
        if not found or int(found[1]) > seats:
            raise ValueError
        events, end = _DECODER.raw_decode(found.string, found.end())
        changes = json.loads(found.string[end + len(_NEXT) :])
        if not isinstance(changes, dict):
            raise ValueError
        dice = tuple(map(int, found[4].strip("-").split()))
        by = cast(DecidedBy, found[2])
        return LogEntry(
            int(found[1]), printable(found[3]), by, dice, _events(events, units)
        ), changes
    except (ValueError, TypeError, RecursionError):
        raise Fault("the line is damaged") from None


def read_events(text: object, units: int) -> tuple[Event, ...]:
    try:
        return _events(json.loads(cast(str, text)), units)
    except (ValueError, TypeError, RecursionError):
        raise Fault("the line is damaged") from None


def _events(rows: list[list[object]], units: int) -> tuple[Event, ...]:
    events = tuple(Event(*row) for row in rows)  # type: ignore[arg-type]
    for kind, text, unit, other, amount in events:
        known = all(n is None or (type(n) is int and 0 <= n < units) for n in (unit, other))
        if not (known and type(kind) is type(text) is str and type(amount) is int):
            raise ValueError
    return tuple(e if e.text.isprintable() else e._replace(text=printable(e.text)) for e in events)
