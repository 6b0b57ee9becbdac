"""Events that happen to a unit: moves, life, action points, states, tokens and hiding."""

from engine.board.squares import Square
from engine.model.events.base import BY_HAND, Event, event, in_brackets

_SHOVED = {"throw": "thrown", "push": "pushed", "pull": "pulled"}


@event("moved", "move")
class Moved(Event):
    """`verb` is as the log has it: walks, runs, rushes, teleports."""

    unit: int
    verb: str
    start: Square
    end: Square

    def words(self) -> str:
        return f"{self.unit_name} {self.verb} from {self.start} to {self.end}"


@event("shoved", "move")
class Shoved(Event):
    """`word` is throw, push or pull."""

    unit: int
    other: int
    word: str
    start: Square
    end: Square

    def words(self) -> str:
        return f"{self.unit_name} is {_SHOVED[self.word]} from {self.start} to {self.end}"


@event("stood-firm", "note")
class StoodFirm(Event):
    unit: int
    cause: str

    def words(self) -> str:
        return f"{self.unit_name} stands firm ({self.cause})"


@event("throw-stopped", "effect")
class ThrowStopped(Event):
    unit: int
    obstacle: str

    def words(self) -> str:
        return f"{self.unit_name} is stopped by {self.obstacle}, and is spent"


@event("escaped", "effect")
class Escaped(Event):
    """By an ability, with no roll."""

    unit: int
    cause: str

    def words(self) -> str:
        return f"{self.unit_name} escapes ({self.cause})"


@event("life-lost", "life")
class LifeLost(Event):
    unit: int
    other: int | None
    amount: int
    cause: str

    def words(self) -> str:
        return f"{self.unit_name} loses {self.amount} life ({self.cause})"


@event("healed", "heal")
class Healed(Event):
    unit: int
    amount: int
    cause: str

    def words(self) -> str:
        return f"{self.unit_name} regains {self.amount} life ({self.cause})"


@event("healing-forbidden", "note")
class HealingForbidden(Event):
    unit: int
    cause: str

    def words(self) -> str:
        return f"{self.unit_name} cannot regain life ({self.cause})"


@event("removed", "removed")
class Removed(Event):
    unit: int
    other: int | None = None

    def words(self) -> str:
        return f"{self.unit_name} is removed"


@event("survived", "effect")
class Survived(Event):
    """It would have been removed. `amount` is the life that it keeps."""

    unit: int
    amount: int
    cause: str

    def words(self) -> str:
        return f"{self.unit_name} survives with {self.amount} life ({self.cause})"


@event("ap", "ap")
class ApChanged(Event):
    unit: int
    amount: int
    cause: str

    def words(self) -> str:
        verb = "gains" if self.amount > 0 else "loses"
        return f"{self.unit_name} {verb} {abs(self.amount)} AP ({self.cause})"


@event("state-gained", "state")
class StateGained(Event):
    """`amount` is the level."""

    unit: int
    state: str
    amount: int
    cause: str = ""

    def words(self) -> str:
        return f"{self.unit_name} gets {self.state} {self.amount}{in_brackets(self.cause)}"


@event("state-lost", "state")
class StateLost(Event):
    unit: int
    state: str
    cause: str = ""

    def words(self) -> str:
        return f"{self.unit_name} loses {self.state}{in_brackets(self.cause)}"


@event("wore-off", "state")
class StatesWoreOff(Event):
    unit: int
    states: tuple[str, ...]

    def words(self) -> str:
        return f"{self.unit_name} is no longer under {', '.join(self.states)}"


@event("state-held", "note")
class StateAlreadyHeld(Event):
    unit: int
    state: str
    level: int

    def words(self) -> str:
        return f"{self.unit_name} already has {self.state} {self.level}"


@event("immune", "note")
class ImmuneToState(Event):
    unit: int
    state: str

    def words(self) -> str:
        return f"{self.unit_name} is immune to {self.state}"


@event("effect-gained", "effect")
class EffectGained(Event):
    """A standing effect begins. `summary` is what it does, as its card puts it."""

    unit: int
    summary: str
    cause: str
    amount: int
    aura: bool = False

    def words(self) -> str:
        who = f"{self.unit_name}'s aura" if self.aura else self.unit_name
        return f"{who}: {self.summary} ({self.cause})"


@event("stat-by-hand", "effect")
class StatChangedByHand(Event):
    unit: int
    stat: str
    amount: int
    lasts: str

    def words(self) -> str:
        return f"{self.unit_name}: {self.amount:+} {self.stat} for the {self.lasts} ({BY_HAND})"


@event("beyond-range", "effect")
class StruckBeyondRange(Event):
    unit: int
    other: int
    ability: str
    amount: int
    """The ability's range."""

    def words(self) -> str:
        reach = f'the {self.amount}" range of {self.ability}'
        return f"{self.other_name} is beyond {reach} ({BY_HAND})"


@event("tokens", "tokens")
class TokensChanged(Event):
    unit: int
    token: str
    held: int

    def words(self) -> str:
        return f"{self.unit_name} has {self.held} {self.token}"


@event("tokens-spent", "tokens")
class TokensSpent(Event):
    unit: int
    token: str
    amount: int
    held: int

    def words(self) -> str:
        return f"{self.unit_name} spends {self.amount} {self.token}, and has {self.held}"


@event("hidden", "hidden")
class Hidden(Event):
    unit: int
    cause: str = ""

    def words(self) -> str:
        return f"{self.unit_name} is hidden{in_brackets(self.cause)}"


@event("hiding-refused", "note")
class HidingRefused(Event):
    unit: int
    reason: str

    def words(self) -> str:
        return self.reason


@event("revealed", "revealed")
class Revealed(Event):
    unit: int

    def words(self) -> str:
        return f"{self.unit_name} is revealed"


@event("hiding-ended", "revealed")
class HidingEnded(Event):
    """The effect that hid it is over."""

    unit: int

    def words(self) -> str:
        return f"{self.unit_name} comes out of hiding"
