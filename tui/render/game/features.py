"""What stands on a square besides terrain and units. Both views of the board draw these."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.board.squares import Square
from tui.control.game.selection import Selection


class Feature(NamedTuple):
    at: Square
    signs: str
    """Two ASCII characters that cannot pass for a unit's label, so no digit comes first."""
    colour: str
    """A name in the palette."""
    name: str
    """A word or two, shown under the board when the cursor is on it."""
    area: tuple[Square, ...] = ()
    """Squares that belong to it, which are dotted in its colour."""


def features(selection: Selection) -> dict[Square, Feature]:
    """Of two on one square, the later is drawn."""
    found = [*_lesson_goals(selection)]
    return {feature.at: feature for feature in found if feature.at in selection.view.board}


def _lesson_goals(selection: Selection) -> Iterator[Feature]:
    return (Feature(at, "()", "accent", "goal") for at in selection.goals)
