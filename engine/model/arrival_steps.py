"""The steps and questions of coming onto the table, of markers, and of attacks made to order."""

from typing import Literal

from engine.board.squares import Square
from engine.cards.abilities import Effect
from engine.model.proposals import ResolveUnitRoll
from engine.model.records import Marker
from engine.model.steps import Question, Step, UnitStep

SquarePurpose = Literal["infiltration", "arrival", "landing", "marker"]


class AskSquare(Question):
    """Where a marker goes, or where a unit comes onto the table. `place SQUARE` answers it."""

    tag = "square"
    unit: int
    purpose: SquarePurpose
    effect: Effect | None = None
    """The effect that places a marker."""


class AskRedeploy(Question):
    """The seat may move `count` more of its deployed units."""

    tag = "redeploy"
    count: int


class AskFreeAttack(Question):
    """Which enemy a unit attacks, when the ability called `name` lets it."""

    tag = "free-attack"
    unit: int
    name: str
    effect: Effect


class Infiltrate(UnitStep):
    """It stays off the table, and its seat places markers for it."""


class PlaceMarker(Step):
    marker: Marker


class ArriveFromMarker(UnitStep):
    """An infiltrator comes out at the marker on `square`."""

    square: Square


class Land(UnitStep):
    """A unit that took off comes down, and its activation begins."""

    square: Square


class LoosenBind(UnitStep):
    """In Upkeep, a summon loses a Bind Point or else has to pass a Stability roll."""


class ResolveStability(ResolveUnitRoll):
    """A high die sends the summon off the table."""
