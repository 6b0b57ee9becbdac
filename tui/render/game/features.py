"""What stands on a square besides terrain and units. Both views of the board draw these."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.analysis.mission_words import standing_text
from engine.board.squares import Square
from engine.model.markers import INFILTRATION, covers
from engine.model.state import State
from engine.rules import objectives
from engine.rules.markers import marker_text
from tui.control.game.selection import Selection
from tui.render.bars import seat_ink
from tui.render.objectives import is_lit, objective_ink, sign_of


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
    found = [*_markers(selection.view), *_objectives(selection.view), *_lesson_goals(selection)]
    return {feature.at: feature for feature in found if feature.at in selection.view.board}


def _markers(view: State) -> Iterator[Feature]:
    board = view.board
    for marker in view.markers:
        signs = "%%" if marker.name == INFILTRATION else "<>"
        squares = () if marker.radius == 0 else board.squares()
        area = tuple(at for at in squares if covers(board, marker, at))
        yield Feature(marker.at, signs, seat_ink(marker.seat), marker_text(view, marker), area)


def _lesson_goals(selection: Selection) -> Iterator[Feature]:
    return (Feature(at, "()", "accent", "goal") for at in selection.goals)


def _objectives(view: State) -> Iterator[Feature]:
    """In the colour of the side that has each, and faint where it will pay only in a later turn."""
    for number, objective in enumerate(view.setup.objectives):
        zone = objective.zone
        at = zone.middle if zone else objectives.square_of(view, number)
        if at is None or objectives.is_finished(view, number):
            continue
        area = objectives.area_of(view.board, objective) if is_lit(view, number) else ()
        name = f"{objective.name}: {standing_text(view, number)}"
        yield Feature(at, sign_of(view, number), objective_ink(view, number), name, area)
