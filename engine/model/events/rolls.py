"""Events of attacks and other rolls, with their dice and arithmetic."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Protocol

from engine.board.squares import Square
from engine.model.events.base import BY_HAND, Event, event
from engine.model.records import AttackMode

RollOffPurpose = Literal["deployment", "initiative", "tie"]
_ATTACKS = {"melee": "attacks", "ranged": "shoots at", "charge": "charges", "counter": "counters"}


class Term(NamedTuple):
    """A named change to a figure."""

    name: str
    amount: int


class _Change(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def amount(self) -> int: ...


def terms_of(changes: Iterable[_Change]) -> tuple[Term, ...]:
    return tuple([Term(change.name, change.amount) for change in changes])


class Sum(NamedTuple):
    """A total and how it came about: a printed figure, its changes, and the highest die."""

    total: int
    base: int
    terms: tuple[Term, ...] = ()
    dice: tuple[int, ...] = ()

    def working(self) -> str:
        """As in "5 + 2 charge - 4 blind + die 7"."""
        die = f" + {dice_text(self.dice)}" if self.dice else ""
        return f"{self.base}{_terms_text(self.terms)}{die}"

    def text(self) -> str:
        """The working and the total, or the total alone when there is nothing to add."""
        return f"{self.working()} = {self.total}" if self.terms or self.dice else str(self.total)


def _terms_text(terms: tuple[Term, ...]) -> str:
    return "".join(f" {'-' if by < 0 else '+'} {abs(by)} {name}" for name, by in terms)


def dice_text(dice: tuple[int, ...], *, lowest: bool = False) -> str:
    if len(dice) == 1:
        return f"die {dice[0]}"
    return f"die {min(dice) if lowest else max(dice)} (of {', '.join(map(str, dice))})"


def _against_target(roll: Sum, needed: int) -> str:
    bonus = f"{_terms_text(roll.terms)} = {roll.total}" if roll.terms else ""
    return f"{dice_text(roll.dice)}{bonus}, needs {needed}"


class SeatRoll(NamedTuple):
    seat: int
    dice: tuple[int, ...]
    bonus: int

    @property
    def total(self) -> int:
        return max(self.dice) + self.bonus

    def text(self) -> str:
        bonus = f" {'+' if self.bonus > 0 else '-'} {abs(self.bonus)} = {self.total}"
        return dice_text(self.dice) + (bonus if self.bonus else "")


@event("blow")
class AttackRolled(Event):
    """A blow and what came of it. `amount` is the damage dealt; a miss has no damage or armor."""

    unit: int
    other: int
    attack: Sum
    defense: Sum
    amount: int = 0
    damage: Sum | None = None
    armor: Sum | None = None
    critical: bool = False

    @property
    def hit(self) -> bool:
        return self.damage is not None

    @property
    def kind(self) -> str:  # type: ignore[override]
        return "hit" if self.hit else "miss"

    def totals_text(self) -> str:
        """As in "5 + die 7 = 12 against 9"."""
        return f"{self.attack.text()} against {self.defense.text()}"

    def result_text(self) -> str:
        """As in "Hit: 4 + 3 - 1 armor = 6 damage"."""
        damage, armor = self.damage, self.armor or Sum(0, 0)
        if damage is None:
            return "Miss"
        margin = max(self.attack.total - self.defense.total, 0)
        sums = f"{damage.working()} + {margin}"
        if armor.terms or armor.total:
            sums += f" - {armor.total} armor" + (f" ({armor.working()})" if armor.terms else "")
        if damage.total + margin - armor.total < self.amount:
            sums += f", at least {self.amount}"
        return f"{'Critical' if self.critical else 'Hit'}: {sums} = {self.amount} damage"

    def words(self) -> str:
        return f"{self.unit_name}: {self.totals_text()}. {self.result_text()}"


@event("declared", "declare")
class AttackDeclared(Event):
    unit: int
    other: int
    mode: AttackMode
    ability: str = ""

    def words(self) -> str:
        how = f" with {self.ability}" if self.ability else ""
        return f"{self.unit_name} {_ATTACKS[self.mode]} {self.other_name}{how}"


@event("blast", "declare")
class CaughtInBlast(Event):
    unit: int
    other: int
    total: int

    def words(self) -> str:
        return f"{self.other_name} is caught in the blast, an attack total of {self.total}"


@event("lapsed", "note")
class AttackLapsed(Event):
    def words(self) -> str:
        return "The attack comes to nothing"


@event("intercepted", "react")
class Intercepted(Event):
    unit: int
    other: int
    square: Square

    def words(self) -> str:
        return f"{self.unit_name} intercepts at {self.square}"


@event("defended", "react")
class Defended(Event):
    unit: int
    counters: bool

    def words(self) -> str:
        return f"{self.unit_name} {'tries to dodge and counter' if self.counters else 'dodges'}"


@event("cannot-react", "note")
class CannotReact(Event):
    unit: int
    reason: str

    def words(self) -> str:
        return f"{self.unit_name} cannot react: {self.reason}"


@event("counter-lost", "note")
class CounterLost(Event):
    unit: int
    damaged: bool

    def words(self) -> str:
        why = "it took damage" if self.damaged else "the attacker is out of reach"
        return f"{self.unit_name} loses its counterattack: {why}"


@event("resistance", "roll")
class ResistanceRolled(Event):
    unit: int
    ability: str
    roll: Sum
    difficulty: int
    resisted: bool

    def words(self) -> str:
        verdict = "resists" if self.resisted else "fails to resist"
        sums = f"{self.roll.text()} against Effect {self.difficulty}"
        return f"{self.unit_name} {verdict} {self.ability}: {sums}"


@event("escape", "roll")
class EscapeRolled(Event):
    unit: int
    roll: Sum
    needed: int
    escaped: bool

    def words(self) -> str:
        verdict = "escapes" if self.escaped else "fails to escape"
        return f"{self.unit_name} {verdict}: {_against_target(self.roll, self.needed)}"


@event("seek", "roll")
class SeekRolled(Event):
    unit: int
    roll: Sum
    needed: int
    found: bool

    def words(self) -> str:
        nobody = "" if self.found else ". Nobody is found"
        return f"{self.unit_name} seeks: {_against_target(self.roll, self.needed)}{nobody}"


@event("doom", "roll")
class DoomRolled(Event):
    unit: int
    dice: tuple[int, ...]
    fatal_from: int

    def words(self) -> str:
        die = dice_text(self.dice, lowest=True)
        return f"{self.unit_name} faces doom: {die}, and {self.fatal_from} or more is fatal"


@event("roll-by-hand", "roll")
class RolledByHand(Event):
    unit: int
    dice: tuple[int, ...]

    def words(self) -> str:
        return f"{self.unit_name} rolls {BY_HAND}: {dice_text(self.dice)}"


@event("roll-off", "roll")
class RolledOff(Event):
    purpose: RollOffPurpose
    rolls: tuple[SeatRoll, ...]

    def words(self) -> str:
        rolls = (f"{self.seat_name(roll.seat)} {roll.text()}" for roll in self.rolls)
        return f"{self.purpose.title()}: {', '.join(rolls)}"


@event("rerolled", "roll")
class Rerolled(Event):
    unit: int | None
    seat: int
    before: tuple[int, ...]
    after: tuple[int, ...]

    def words(self) -> str:
        before, after = (", ".join(map(str, dice)) for dice in (self.before, self.after))
        return f"{self.unit_name or self.seat_name(self.seat)} re-rolls {before}, and gets {after}"
