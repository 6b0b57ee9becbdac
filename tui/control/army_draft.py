"""An army being built, with its history."""

from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from engine import limits
from engine.cards.armies import Army, faults
from engine.cards.characters import Advantage, Character
from engine.cards.fill import new_faults, with_card, with_character
from engine.errors import Refused


class DraftLine(NamedTuple):
    """A line of the army. `holder` is a unit's place; `slot` is a card's, on it or on the army."""

    card: Character | Advantage
    holder: int | None
    slot: int | None = None


def parts(army: Army) -> list[DraftLine]:
    found = []
    for holder, recruit in enumerate(army.units):
        found.append(DraftLine(recruit.character, holder))
        found += [DraftLine(card, holder, slot) for slot, card in enumerate(recruit.cards)]
    return found + [DraftLine(card, None, slot) for slot, card in enumerate(army.cards)]


def without(army: Army, part: DraftLine) -> Army:
    """A character takes its cards with it."""

    def others(cards: tuple[Advantage, ...]) -> tuple[Advantage, ...]:
        return tuple(card for slot, card in enumerate(cards) if slot != part.slot)

    if part.holder is None:
        return evolve(army, cards=others(army.cards))
    units = list(army.units)
    if part.slot is None:
        del units[part.holder]
    else:
        units[part.holder] = evolve(units[part.holder], cards=others(units[part.holder].cards))
    return evolve(army, units=tuple(units))


@lru_cache(maxsize=256)
def objection(army: Army, card: Character | Advantage) -> str | None:
    """The first rule that adding the card would break, wherever it went."""
    if isinstance(card, Character):
        ways = [with_character(army, card)]
    elif card.on_army:
        ways = [with_card(army, card, None)]
    else:
        takers = [n for n, character in enumerate(army.characters) if character.passes(card.only)]
        ways = [with_card(army, card, holder) for holder in takers]
    if not ways:
        return f"no character in the army may take {card.name}"
    broken = [new_faults(army, way) for way in ways]
    return broken[0][0] if all(broken) else None


def public_faults(army: Army) -> list[str]:
    """The army's faults, with no advantage card named."""
    names, found = [card.name for card in army.all_cards], faults(army)
    public = [fault for fault in found if not any(name in fault for name in names)]
    return public + ["an advantage card breaks a rule"] * (len(public) < len(found))


class ArmyDraft:
    def __init__(self, army: Army) -> None:
        self.army = self.kept = army
        """`kept` is the army as it was opened or last saved."""
        self._before: list[Army] = []

    def change(self, army: Army) -> None:
        """It may break the army rules, but not the limits past which its file would be refused."""
        if len(army.units) > limits.MOST_UNITS_A_SEAT:
            raise Refused(f"an army holds at most {limits.MOST_UNITS_A_SEAT} characters")
        if len(army.all_cards) > max(limits.MOST_CARDS_A_SEAT, len(self.army.all_cards)):
            raise Refused(f"an army holds at most {limits.MOST_CARDS_A_SEAT} advantage cards")
        if army != self.army:
            self._before.append(self.army)
            self.army = army

    def undo(self) -> None:
        if not self._before:
            raise Refused("there is nothing to undo")
        self.army = self._before.pop()
