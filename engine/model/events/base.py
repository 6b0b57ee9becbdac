"""What all events share, and the decorator that declares one."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from msgspec import Struct

from engine.model.records import Player

BY_HAND = "by hand"
"""The cause of what is done with the referee's hand."""


class _Subject:
    """What every event can be asked. Each is a field only of the events that declare it."""

    __slots__ = ()

    kind: str
    """Its family, which decides its colour and its pause on the screen."""
    unit: int | None = None
    """Whom it is about."""
    other: int | None = None
    """The second unit: the target, or the one that caused it."""
    amount: int = 0


class Event(Struct, _Subject, kw_only=True):
    """Something that happened. It is worded only when its `text` is read."""

    tag: ClassVar[str]
    """Its name in a save."""
    field_names: ClassVar[tuple[str, ...]]
    unit_names: tuple[str, ...] = ()
    """Set by `State.emit`, like `players`, so that the event can be worded later."""
    players: tuple[Player, ...] = ()

    def words(self) -> str:
        raise NotImplementedError

    @property
    def text(self) -> str:
        """Its line in the log."""
        return self.words()

    @property
    def unit_name(self) -> str:
        return "" if self.unit is None else self.unit_names[self.unit]

    @property
    def other_name(self) -> str:
        return "" if self.other is None else self.unit_names[self.other]

    def seat_name(self, seat: int) -> str:
        return self.players[seat - 1].name

    def values(self) -> tuple[object, ...]:
        return tuple([getattr(self, name) for name in self.field_names])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.values() == self.values()

    def __ne__(self, other: object) -> bool:
        return not self == other  # a struct's own would compare the names too

    def __hash__(self) -> int:
        return hash((self.tag, self.values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.values()}"


_E = TypeVar("_E", bound=Event)
EVENT_TYPES: dict[str, type[Event]] = {}
"""By tag."""


def event(tag: str, kind: str = "") -> Callable[[type[_E]], type[_E]]:
    """Declare an event. One that lacks its wording, its kind or a tag of its own fails to load."""

    def declare(cls: type[_E]) -> type[_E]:
        own = vars(cls)
        fields = tuple(cls.__annotations__)
        if "words" not in own:
            raise TypeError(f"the event {cls.__name__} has no wording: give it a words() method")
        if not (kind or "kind" in own or "kind" in fields):
            raise TypeError(f"the event {cls.__name__} has no kind")
        if tag in EVENT_TYPES:
            raise TypeError(f'the tag "{tag}" already belongs to {EVENT_TYPES[tag].__name__}')
        cls.tag, cls.field_names, EVENT_TYPES[tag] = tag, fields, cls
        if kind:
            cls.kind = kind
        return cls

    return declare


@event("message")
class TextEvent(Event):
    """Ready-made words: chat, a screen's own remark, or an event from a format 1 save."""

    kind: str
    line: str
    unit: int | None = None
    other: int | None = None
    amount: int = 0

    def words(self) -> str:
        return self.line


def in_brackets(cause: str) -> str:
    return f" ({cause})" if cause else ""
