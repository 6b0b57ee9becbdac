"""Placing markers. They block nothing; cards test whether one covers a unit."""

from engine.board.squares import Square
from engine.board.terrain import DIFFICULT
from engine.cards.abilities import Effect
from engine.model.arrival_steps import AskSquare, PlaceMarker
from engine.model.events import Event, event
from engine.model.markers import INFILTRATION
from engine.model.records import Marker
from engine.model.state import State
from engine.rules.registry import Steps, handles
from engine.rules.routes import what_is_at
from engine.rules.square_choices import SQUARE_RULES, SquareRule
from engine.text import inches, slug


@event("marker-placed", "deploy")
class MarkerPlaced(Event):
    seat: int
    name: str
    square: Square

    def words(self) -> str:
        article = "an" if self.name[:1] in "aeiou" else "a"
        return f"{self.seat_name(self.seat)} places {article} {self.name} marker at {self.square}"


@handles(PlaceMarker)
def _place(state: State, step: PlaceMarker) -> None:
    """A seat's cards place one marker of a name, so placing it again moves it."""
    new = step.marker
    others = (m for m in state.markers if new.name == INFILTRATION or m[:2] != new[:2])
    state.markers = (*others, new)
    state.emit(MarkerPlaced(new.seat, new.name, new.at))


def marker_text(state: State, marker: Marker) -> str:
    """Whose it is, and what it covers."""
    covers = f", covering {inches(marker.radius)}" if marker.radius else ""
    covers = ", covering its terrain" if marker.radius is None else covers
    return f"{state.name(marker.seat)}'s {marker.name} marker{covers}"


def why_no_marker(state: State, effect: Effect | None, at: Square) -> str | None:
    """An effect with no `amount` marks a piece of terrain."""
    if not state.board.passable(at):
        return f"{what_is_at(state, at)} is in the way"
    if effect and not effect.amount and state.board[at] not in DIFFICULT:
        return f"{at} is not in woods or rough ground"
    return None


def placing(effect: Effect, seat: int, at: Square) -> PlaceMarker:
    return PlaceMarker(Marker(slug(effect.name), seat, at, effect.amount or None))


def _asks(_: State, question: AskSquare) -> str:
    effect = question.effect
    assert effect
    return f"Place the {effect.name} marker{'' if effect.amount else ' in woods or rough ground'}"


def _steps(_: State, question: AskSquare, at: Square) -> Steps:
    assert question.effect
    return (placing(question.effect, question.seat, at),)


SQUARE_RULES["marker"] = SquareRule(
    asks=_asks,
    label="Place it",
    pass_label="Place none",
    applies=lambda state, question: bool(question.effect) and state.in_game(question.seat),
    why_not=lambda state, question, at: why_no_marker(state, question.effect, at),
    steps=_steps,
    passed=lambda *_: (),
)
