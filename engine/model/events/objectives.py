"""Events of a mission: flags, relics, points and reinforcements."""

from engine.board.squares import Square
from engine.model.events.base import Event, event


@event("claimed", "objective")
class FlagClaimed(Event):
    unit: int
    objective: str
    square: Square

    def words(self) -> str:
        return f"{self.unit_name} claims the {self.objective} at {self.square}"


@event("lifted", "objective")
class RelicLifted(Event):
    unit: int
    objective: str

    def words(self) -> str:
        return f"{self.unit_name} lifts the {self.objective}"


@event("relic-dropped", "objective")
class RelicDropped(Event):
    unit: int
    objective: str
    square: Square

    def words(self) -> str:
        return f"{self.unit_name} drops the {self.objective} at {self.square}"


@event("scored", "objective")
class ObjectivePaid(Event):
    """`seat` is the first of the side that is paid."""

    seat: int
    amount: int
    reason: str

    def words(self) -> str:
        return f"{self.seat_name(self.seat)} scores {self.amount} for {self.reason}"


@event("reinforced", "objective")
class ReinforcementArrived(Event):
    unit: int
    square: Square

    def words(self) -> str:
        return f"{self.unit_name} arrives at {self.square}"
