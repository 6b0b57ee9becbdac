"""The ways in which the game says no. Each message is in a player's words."""

from collections.abc import Iterable


class GameError(Exception):
    """Input that the game cannot take."""


class NotUnderstood(GameError):
    """A line that is not a command."""


class Refused(GameError):
    """A command that the rules do not allow now."""


class Invalid(GameError):
    """A card, map or position that cannot exist. `key` is the key at fault, where there is one."""

    def __init__(self, reason: str, key: str = "") -> None:
        super().__init__(reason)
        self.key = key


def require(holds: object, reason: str, key: str) -> None:
    if not holds:
        raise Invalid(reason, key)


def suggest(word: str, known: Iterable[str], closeness: float = 0.6) -> str:
    """The tail of a message about a misspelling, or nothing when no known word is close."""
    from difflib import get_close_matches  # only a mistake pays for this import

    close = get_close_matches(word[:100].lower(), sorted(known), n=1, cutoff=closeness)
    return f' (did you mean "{close[0]}"?)' if close else ""
