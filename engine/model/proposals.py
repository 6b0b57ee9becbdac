"""Rolls, loss of life and removal, as steps that may be changed before they are applied.

`engine/rules/interrupts.py` says how a rule steps in.
"""

from typing import Literal

from engine.board.squares import Square
from engine.cards.abilities import Effect
from engine.model.events import RollOffPurpose, SeatRoll
from engine.model.records import AbilityUse
from engine.model.steps import Step

RollKind = Literal[
    "attack", "dodge", "resistance", "doom", "escape", "seek", "deployment", "initiative",
    "ability", "stability",
]  # fmt: skip
HarmSource = Literal["attack", "ability", "cost", "poison", "impact", "doom", "outright", "referee"]


class Proposal(Step, kw_only=True):
    """Something about to happen. It stays on the stack while its interruptions are carried out."""

    interrupted_by: tuple[str, ...] = ()
    """The interrupters that have stepped in. Each does so once."""


class UsesDice(Step, kw_only=True):
    """The rule that waits for a roll. It is run with the dice that stand in the end."""

    dice: tuple[int, ...] = ()


class Roll(Proposal):
    kind: RollKind
    seat: int
    unit: int | None
    """None for a roll by the seat itself."""
    then: UsesDice

    @property
    def keeps_lowest(self) -> bool:
        return self.kind in ("doom", "stability")


class RollDice(Roll):
    """Before a roll: the place to add or take away dice, or to set them."""

    count: int = 1
    set_dice: tuple[int, ...] = ()
    """Faces that count as rolled, besides the `count` that are."""


class KeepDice(Roll):
    """After a roll and before it is used: the place to re-roll, or to change a face."""

    dice: tuple[int, ...]


class RerollDice(Step):
    """Rolls again some dice of the innermost `KeepDice`: one for each face named, or else all."""

    faces: tuple[int, ...] = ()


class Harm(Proposal):
    unit: int
    source: HarmSource
    by: int | None


class LoseLife(Harm):
    """Before life is lost: the place to cap or prevent it (`amount`), or redirect it (`unit`)."""

    amount: int
    cause: str
    """As the log names it."""
    tags: tuple[str, ...] = ()
    """The attack's tags, or the ability's type."""


class RemoveUnit(Harm):
    """Before a removal, while the unit still has its life: the place to survive it."""

    life_left: int = 0
    """With more than 0, the unit stays, and keeps at most this much life."""
    saved_by: str = ""
    """What lets it stay, as the log names it."""


class AfterRemoval(Harm):
    """After a removal: objectives pay for it, its summons go with it, and the game may end."""

    square: Square | None


class ResolveAttackRoll(UsesDice):
    """Keeps the attack dice until the defense is known."""


class ResolveDefenseRoll(UsesDice):
    """Compares the totals. There are no dice if the target does not dodge."""


class ResolveResistance(UsesDice):
    effects: tuple[Effect, ...]
    use: AbilityUse
    unit: int


class ResolveTable(UsesDice):
    """The die picks one of an effect's options."""

    effect: Effect
    use: AbilityUse


class ResolveUnitRoll(UsesDice):
    """A roll whose result depends only on the unit that made it."""

    unit: int


class ResolveDoom(ResolveUnitRoll):
    """A high die removes the unit."""


class ResolveEscape(ResolveUnitRoll):
    """A high total frees the unit to move."""


class ResolveSeek(ResolveUnitRoll):
    """A high total reveals the enemies in the unit's Control Zone."""

    ability: str = ""
    """The special seek, which adds `bonus` to the roll and reaches `further` inches."""
    bonus: int = 0
    further: int = 0


class ResolveRollByHand(ResolveUnitRoll):
    """Logs the die."""


class ResolveRollOff(UsesDice):
    """One seat's roll for the order of deployment or of a turn."""

    ranking: tuple[tuple[int, ...], ...]
    """The seats from the highest down, in groups that are still tied. The first tie is rolling."""
    purpose: RollOffPurpose
    rolls: tuple[SeatRoll, ...] = ()
    """Those already made in that group."""
