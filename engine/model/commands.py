"""A decision, from a person, a script or the computer. `notation` turns one into text and back."""

from typing import NamedTuple

from engine.board.squares import Square

ASIDES = ("order", "gnosis", "arm", "disarm")
"""Secret settings that a seat may change at any moment. They answer no question."""

ANY_TIME = (*ASIDES, "concede")


class Command(NamedTuple):
    verb: str
    target: int | None = None
    """The unit that the command names: `attack 2k`, `activate 1a`."""
    square: Square | None = None
    name: str = ""
    """An ability, card, choice, stat, state or order, as a slug."""
    amount: int | None = None
    user: int | None = None
    """Whose ability it is, where that needs saying: `use 1a:ward`."""
    options: tuple[str, ...] = ()
    """What follows `with`."""

    @property
    def gnosis(self) -> bool:
        return "gnosis" in self.options


PASS, END, DODGE, COUNTER = map(Command, ("pass", "end", "dodge", "counter"))
