"""Every record inside a card, with its place as an error names it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from engine.cards.abilities import Effect

Place = tuple[str, ...]


class CardWarning(NamedTuple):
    """Something on a card that loads, but cannot be what its writer meant."""

    place: Place
    reason: str


def parts_of(record: Any, place: Place = ()) -> Iterator[tuple[Any, Place]]:
    yield record, place
    for key in attrs.fields(type(record)):
        value = getattr(record, key.name)
        if attrs.has(type(value)):
            yield from parts_of(value, (*place, key.name))
        elif isinstance(value, tuple) and value and attrs.has(type(value[0])):
            for number, item in enumerate(value, 1):
                name = "" if isinstance(item, Effect) else getattr(item, "name", "")
                label = (
                    f'{key.name} "{getattr(item, "id", name) if key.name == "options" else name}"'
                )
                yield from parts_of(item, (*place, label if name else f"{key.name} {number}"))
