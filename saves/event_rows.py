"""Events as the JSON of a save's log: `{"TAG": [FIELD, ...]}`, or a list for ready-made words."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from msgspec import NODEFAULT

from engine.board.squares import Square, square
from engine.cards.parts import defaults_of
from engine.errors import GameError
from engine.model.events import EVENT_TYPES, Event, TextEvent
from engine.model.state import State
from engine.text import printable

_Reader = Callable[[Any], Any]
_NAMES = "names"
"""Of the units that joined after the start. One may since have been taken back."""


def write_event(event: Event, start: State) -> object:
    values, defaults = list(event.values()), _defaults(event.tag)
    while values and values[-1] == defaults[len(values) - 1]:
        values.pop()
    if isinstance(event, TextEvent):
        return values
    row = {event.tag: [_stored(value) for value in values]}
    if max(event.unit or 0, event.other or 0) >= len(start.units):
        row[_NAMES] = list(event.unit_names[len(start.units) :])
    return row


@cache
def _defaults(tag: str) -> list[object]:
    kind = EVENT_TYPES[tag]
    return [defaults_of(kind).get(name, NODEFAULT) for name in kind.field_names]


def _stored(value: object) -> object:
    if not isinstance(value, tuple):
        return value
    return str(value) if isinstance(value, Square) else [_stored(part) for part in value]


def read_event(row: object, start: State, most_units: int) -> Event:
    """Raises ValueError for a damaged row."""
    try:
        tag, values, names = TextEvent.tag, row, start.unit_names
        if isinstance(row, dict):
            (tag,) = row.keys() - {_NAMES}
            values = row[tag]
            if _NAMES in row:
                names += _reader(tuple[str, ...])(row[_NAMES])
        kind: Any = EVENT_TYPES[tag]
        event: Event = _reader(kind)(values)
        event.unit_names, event.players = names, start.setup.players
        event.words()  # so that it cannot fail later, on the screen
    except (LookupError, TypeError, GameError) as error:
        raise ValueError from error
    units = (event.unit or 0, event.other or 0)
    if min(units) < 0 or max(units) >= most_units or getattr(event, "seat", 1) < 1:
        raise ValueError
    return event


@cache
def _reader(kind: Any) -> _Reader:
    """Positional and quick: a long log has tens of thousands of values."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in (int, bool):
        return lambda value: value if type(value) is kind else _refuse()
    if kind is str:
        return lambda value: printable(value) if type(value) is str else _refuse()
    if kind is Square:
        return lambda value: square(value) if type(value) is str else _refuse()
    if origin is Literal:
        return lambda value: value if value in parts else _refuse()
    if origin in (Union, UnionType):
        (read,) = (_reader(part) for part in parts if part is not NoneType)
        return lambda value: None if value is None else read(value)
    if origin is tuple:
        item = _reader(parts[0])
        return lambda value: tuple(map(item, value)) if type(value) is list else _refuse()
    readers = [_reader(part) for part in _field_types(kind)]

    def record(values: Any) -> Any:
        if type(values) is not list or len(values) > len(readers):
            _refuse()
        return kind(*[read(value) for read, value in zip(readers, values, strict=False)])

    return record


def _field_types(record: Any) -> list[Any]:
    names = record.field_names if issubclass(record, Event) else record._fields
    return [record.__annotations__[name] for name in names]


def _refuse() -> None:
    raise ValueError
