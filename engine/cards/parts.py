"""Every record inside a card, with its place as an error names it."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from engine.cards.abilities import Effect

Place = tuple[str, ...]


class CardWarning(NamedTuple):
    """Something on a card that loads, but cannot be what its writer meant."""

    place: Place
    reason: str


@cache
def defaults_of(record: Any) -> dict[str, object]:
    """The default of each field of a struct that has one. They are shared: never change them."""
    return {
        key.name: key.default_factory() if key.default is NODEFAULT else key.default
        for key in fields(record)
        if not key.required
    }


def parts_of(record: Any, place: Place = ()) -> Iterator[tuple[Any, Place]]:
    yield record, place
    for key in record.__struct_fields__:
        value = getattr(record, key)
        if isinstance(value, Struct):
            yield from parts_of(value, (*place, key))
        elif isinstance(value, tuple) and value and isinstance(value[0], Struct):
            for number, item in enumerate(value, 1):
                name = "" if isinstance(item, Effect) else getattr(item, "name", "")
                label = f'{key} "{getattr(item, "id", name) if key == "options" else name}"'
                yield from parts_of(item, (*place, label if name else f"{key} {number}"))
