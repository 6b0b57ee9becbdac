"""Turning characters into units, each with its label."""

from collections.abc import Sequence
from string import ascii_lowercase

from engine import limits
from engine.cards.characters import Character
from engine.errors import Invalid
from engine.model.records import Setup, Unit
from engine.text import slug


def new_unit(setup: Setup, others: Sequence[Unit], seat: int, character: Character) -> Unit:
    """Its label is the seat, and its name's initial or else the first free letter."""
    taken = {unit.label[1:] for unit in others if unit.seat == seat}
    free = [letter for letter in ascii_lowercase if letter not in taken]
    if not free:
        most = limits.MOST_UNITS_A_SEAT
        raise Invalid(f"{setup.player(seat).name} has too many units; the limit is {most}", "units")
    initial = slug(character.name)[:1]
    label = f"{seat}{initial if initial in free else free[0]}"
    twin = any(unit.character.name == character.name for unit in others)
    name = named_apart(character, label) if twin else character.name
    side = setup.side(seat)
    return Unit(len(others), label, name, seat, side, character, None, character.life, 0)


def named_apart(character: Character, label: str) -> str:
    return f"{character.name} {label.upper()}"
