"""What the groups of the plain lobby's commands share."""

from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from engine.errors import NotUnderstood

Lines = Iterable[str]
Say = Callable[[Lines], None]


class Verb(NamedTuple):
    """A command. `run` is given the rest of the line, and returns what to say."""

    usage: str
    """It begins with the command's word. What may be left out is in square brackets."""
    about: str
    run: Callable[[str], Lines | Awaitable[Lines]]

    @property
    def word(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def needs_more(self) -> bool:
        return self.usage.partition(" ")[2][:1] not in ("", "[")


def number_in(text: str, what: str = "a table's number") -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise NotUnderstood(f'"{text[:20]}" is not {what}')
    return int(text)


def require_yes(text: str, word: str, warning: str) -> None:
    """Raises NotUnderstood until what cannot be taken back has been typed with yes after it."""
    if text.lower() != "yes":
        raise NotUnderstood(f"{warning} To go ahead, type: {word} yes")
