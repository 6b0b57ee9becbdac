"""What goes wrong with files."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import GameError, Invalid
from engine.text import printable


class FileError(GameError):
    """Names the file, the place in it, and the cause. `cause` leaves the file out."""

    def __init__(self, source: object, cause: str) -> None:
        self.source, self.cause = printable(str(source)), printable(cause)
        super().__init__(f"{self.source}: {self.cause}")

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.source, self.cause)


class Fault(GameError):
    """A wrong value. It gathers its place as it rises through the tables that hold it."""

    def __init__(self, reason: str, *place: str) -> None:
        super().__init__(reason)
        self.reason, self.place = reason, place

    def __str__(self) -> str:
        return f"{', '.join(self.place)}: {self.reason}" if self.place else self.reason


def placed(error: GameError, *place: str) -> Fault:
    """The same error, one level further out."""
    if isinstance(error, Fault):
        inner, reason = error.place, error.reason
    else:
        inner, reason = (error.key,) if isinstance(error, Invalid) and error.key else (), str(error)
    if place and inner[:1] == place[-1:]:
        inner = inner[1:]
    if place and inner and inner[0].startswith(" "):  # an item's name joins its list's key
        return Fault(reason, *place[:-1], place[-1] + inner[0], *inner[1:])
    return Fault(reason, *place, *inner)


@contextmanager
def at(*place: str) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except GameError as error:
        raise placed(error, *place) from None


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Whatever is wrong inside is wrong with this file."""
    try:
        yield
    except FileError:
        raise
    except GameError as error:
        raise FileError(source, str(placed(error))) from None
