"""Events of the game's course: turns, activations, cards, abilities and its end."""

from engine.board.squares import Square
from engine.model.events.base import BY_HAND, Event, event
from engine.text import listed


@event("deployed", "deploy")
class Deployed(Event):
    unit: int
    seat: int
    square: Square

    def words(self) -> str:
        return f"{self.seat_name(self.seat)} deploys {self.unit_name} at {self.square}"


@event("brought-in", "deploy")
class BroughtIn(Event):
    unit: int
    square: Square

    def words(self) -> str:
        return f"{self.unit_name} is brought in at {self.square} ({BY_HAND})"


@event("turn", "turn")
class TurnBegan(Event):
    """`amount` is the turn's number."""

    amount: int
    turns: int

    def words(self) -> str:
        return f"Turn {self.amount} of {self.turns}"


@event("initiative", "initiative")
class InitiativeWon(Event):
    seat: int

    def words(self) -> str:
        return f"First to act: {self.seat_name(self.seat)}"


@event("activated", "activate")
class Activated(Event):
    unit: int
    seat: int

    def words(self) -> str:
        return f"{self.seat_name(self.seat)} activates {self.unit_name}"


@event("ended", "end")
class ActivationEnded(Event):
    unit: int
    ap: int

    def words(self) -> str:
        return f"{self.unit_name} is spent, with {self.ap} AP"


@event("gnosis", "gnosis")
class GnosisSpent(Event):
    seat: int
    amount: int

    def words(self) -> str:
        return f"{self.seat_name(self.seat)} spends {self.amount} Gnosis"


@event("card", "card")
class CardRevealed(Event):
    unit: int | None
    seat: int
    card: str

    def words(self) -> str:
        return f"{self.unit_name or self.seat_name(self.seat)} reveals {self.card}"


@event("used", "use")
class AbilityUsed(Event):
    """`by_hand` is the text of an ability that is not automated."""

    unit: int
    other: int | None
    ability: str
    cost: int
    by_hand: str | None = None

    def words(self) -> str:
        text = f"{self.unit_name} uses {self.ability}"
        text += "" if self.other is None else f" on {self.other_name}"
        text += f" ({self.cost} AP)" if self.cost else ""
        return text if self.by_hand is None else f"{text}, {BY_HAND}: {self.by_hand}"


@event("triggered", "trigger")
class AbilityTriggered(Event):
    unit: int
    ability: str

    def words(self) -> str:
        return f"{self.unit_name}: {self.ability}"


@event("chosen", "note")
class OptionChosen(Event):
    unit: int
    option: str

    def words(self) -> str:
        return f"{self.unit_name} chooses {self.option}"


@event("chain-ended", "note")
class ChainEnded(Event):
    limit: int

    def words(self) -> str:
        return f"{self.limit} abilities in a row: the chain ends"


@event("upkeep-paid", "upkeep")
class UpkeepPaid(Event):
    unit: int
    ability: str
    cost: int

    def words(self) -> str:
        return f"{self.unit_name} pays {self.cost} AP to keep up {self.ability}"


@event("upkeep-dropped", "upkeep")
class UpkeepDropped(Event):
    unit: int
    ability: str

    def words(self) -> str:
        return f"{self.unit_name} drops {self.ability}"


@event("upkeep-failed", "note")
class UpkeepFailed(Event):
    unit: int
    ability: str
    cost: int
    ap: int
    sealed: bool

    def words(self) -> str:
        why = "it is sealed" if self.sealed else f"needs {self.cost} AP, has {self.ap}"
        return f"{self.unit_name} cannot keep up {self.ability}: {why}"


@event("judged", "note")
class StepsJudged(Event):
    """An opponent's answer to the steps taken with the referee's hand."""

    seat: int
    ability: str
    approved: bool

    def words(self) -> str:
        verb = "approves" if self.approved else "rejects"
        return f"{self.seat_name(self.seat)} {verb} the steps of {self.ability}"


@event("played-on", "note")
class PlayedOn(Event):
    turn: int

    def words(self) -> str:
        return f"Played on from turn {self.turn} of an earlier game"


@event("conceded", "concede")
class Conceded(Event):
    seat: int

    def words(self) -> str:
        return f"{self.seat_name(self.seat)} concedes"


@event("over", "over")
class GameEnded(Event):
    winners: tuple[int, ...]

    def words(self) -> str:
        names = listed(map(self.seat_name, self.winners))
        return f"The game is over: victory for {names}" if names else "The game is a draw"
