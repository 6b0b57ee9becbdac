"""What goes wrong with files."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import GameError, Invalid
from engine.text import printable
from saves.decoding import text_of, tidy_text

if TYPE_CHECKING:
    from saves.excerpts import Excerpt

_BIGGEST_SEARCHED = 1024 * 1024


class FileError(GameError):
    """Names the file, the place in it, and the cause. `cause` leaves the file out."""

    def __init__(self, source: object, cause: str, excerpt: "Excerpt | None" = None) -> None:
        self.source, self.cause = printable(str(source)), printable(cause)
        self.excerpt = excerpt
        """The line at fault, where it is known. It is not part of the one-line message."""
        super().__init__(f"{self.source}: {self.cause}")

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.source, self.cause, self.excerpt)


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
def naming(source: object, text: str | None = None) -> Iterator[None]:
    """Whatever is wrong inside is wrong with this file, or with the `text` that was pasted."""
    try:
        yield
    except FileError:
        raise
    except GameError as error:
        raise in_file(source, placed(error), text) from None


def in_file(source: object, fault: Fault, text: str | None = None) -> FileError:
    return FileError(source, str(fault), _excerpt(source, text, fault))


def _excerpt(source: object, text: str | None, fault: Fault) -> "Excerpt | None":
    """Only a mistake pays for reading the file again."""
    from saves.excerpts import excerpt_of

    if text is None and isinstance(source, Path):
        with suppress(OSError, ValueError):
            if source.is_file() and source.stat().st_size <= _BIGGEST_SEARCHED:
                text = text_of(source.read_bytes())
    return excerpt_of(tidy_text(text), fault.place, fault.reason) if text else None
