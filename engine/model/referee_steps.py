"""The steps of the referee's hand, with which a player applies an ability that is not automated."""

from engine.board.squares import Square
from engine.cards import vocabulary as v
from engine.model.steps import SeatStep, UnitStep


class StartByHand(SeatStep):
    """Keeps a snapshot to go back to, if an opponent is to approve the steps."""


class FinishByHand(SeatStep):
    """Ends steps that need no approval."""


class JudgeSteps(SeatStep):
    ability: str
    approved: bool


class HideByHand(UnitStep):
    """The unit becomes hidden."""


class RemoveByHand(UnitStep):
    """Proposes the unit's removal."""


class RollByHand(UnitStep):
    """Proposes a roll of one die for the unit."""


class NoteBeyondRange(UnitStep):
    """Tells the table that the unit strikes further than its ability states."""

    target: int
    ability: str
    amount: int


class ChangeLifeByHand(UnitStep):
    amount: int


class ChangeApByHand(UnitStep):
    amount: int


class SetStateByHand(UnitStep):
    name: str
    amount: int = 0
    """The level; 0 removes the state."""


class ChangeStatByHand(UnitStep):
    stat: v.Stat
    amount: int
    lasts: v.Duration
    ability: str
    user: int | None = None
    """Who pays the `upkeep`, for a change that lasts while it is paid."""
    upkeep: int = 0


class ChangeTokensByHand(UnitStep):
    name: str
    amount: int


class BringInByHand(UnitStep):
    """A new unit joins the army of `unit`."""

    name: str
    """Its character's id."""
    square: Square


class BringBackByHand(UnitStep):
    square: Square
