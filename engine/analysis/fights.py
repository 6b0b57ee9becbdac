"""Which units are in one fight."""

from engine.board.squares import neighbours
from engine.model.records import Unit
from engine.model.state import State


def fight_of(state: State, unit: Unit) -> list[Unit]:
    """A unit and all that are joined to it by contact between enemies, if any is."""
    found = [unit]
    for member in found:
        for other in filter(None, map(state.unit_at, neighbours(member.square))):
            new = other.side != member.side and all(other is not each for each in found)
            if new and state.board.adjacent(member.square, other.square):
                found.append(other)
    return sorted(found, key=lambda each: (each.seat, each.id)) if len(found) > 1 else []
