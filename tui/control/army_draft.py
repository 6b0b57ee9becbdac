"""An army being built, with its history."""

from functools import lru_cache
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from engine import limits
from engine.cards.armies import Army, faults
from engine.cards.characters import Advantage, Character, CharacterOption
from engine.cards.fill import new_faults, with_card, with_character, with_recruit, with_summon
from engine.cards.options import most_in, with_options
from engine.errors import Refused

T = TypeVar("T")


class DraftLine(NamedTuple):
    """A line of the army. `holder` is a unit's place; `slot` is a card's or a summon's on it."""

    card: Character | Advantage
    holder: int | None
    slot: int | None = None


def parts(army: Army) -> list[DraftLine]:
    found = []
    for holder, recruit in enumerate(army.units):
        found.append(DraftLine(recruit.character, holder))
        found += [DraftLine(card, holder, slot) for slot, card in enumerate(recruit.cards)]
        found += [DraftLine(card, holder, slot) for slot, card in enumerate(recruit.summons)]
    return found + [DraftLine(card, None, slot) for slot, card in enumerate(army.cards)]


def without(army: Army, part: DraftLine) -> Army:
    """A character takes its cards and its summons with it."""

    def others(cards: tuple[T, ...]) -> tuple[T, ...]:
        return tuple(card for slot, card in enumerate(cards) if slot != part.slot)

    if part.holder is None:
        return replace(army, cards=others(army.cards))
    recruit = army.units[part.holder]
    if part.slot is None:
        return replace(army, units=(*army.units[: part.holder], *army.units[part.holder + 1 :]))
    if isinstance(part.card, Character):
        return with_recruit(army, part.holder, summons=others(recruit.summons))
    return with_recruit(army, part.holder, cards=others(recruit.cards))


def takers(army: Army, card: Character | Advantage) -> list[int]:
    """The places of the characters that a summon, or a card for one character, can go to."""
    if isinstance(card, Advantage):
        return [n for n, character in enumerate(army.characters) if card.suits(character)]
    return [place for place, unit in enumerate(army.units) if army.summoner_level(unit)]


def given(army: Army, card: Character | Advantage, place: int) -> Army:
    """The army with a summon or a card on the character at a place."""
    if isinstance(card, Advantage):
        return with_card(army, card, place)
    return with_summon(army, card, place)


def with_option_toggled(army: Army, place: int, card: Character, option: CharacterOption) -> Army:
    """Taking an option from a group that allows only one gives up the other."""
    ids = {picked.id for picked in army.characters[place].picked}
    others = [o for o in card.options if o.id in ids and o is not option]
    if option.id in ids:
        return with_recruit(army, place, character=with_options(card, others))
    if any(g.name == option.group and most_in(g, others) == 1 for g in card.option_groups):
        others = [other for other in others if other.group != option.group]
    return with_recruit(army, place, character=with_options(card, [*others, option]))


def option_objection(
    army: Army, place: int, card: Character, option: CharacterOption
) -> str | None:
    """The first rule that taking the option, or giving it up, would break."""
    return next(iter(new_faults(army, with_option_toggled(army, place, card, option))), None)


@lru_cache(maxsize=256)
def objection(army: Army, card: Character | Advantage) -> str | None:
    """The first rule that adding the card would break, wherever it went."""
    if isinstance(card, Character) and not card.summon:
        ways = [with_character(army, card)]
    elif isinstance(card, Advantage) and card.on_army:
        ways = [with_card(army, card, None)]
    else:
        ways = [given(army, card, place) for place in takers(army, card)]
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
        if len(army.units) + len(army.summons) > limits.MOST_UNITS_A_SEAT:
            raise Refused(
                f"an army holds at most {limits.MOST_UNITS_A_SEAT} characters and summons"
            )
        if len(army.all_cards) > max(limits.MOST_CARDS_A_SEAT, len(self.army.all_cards)):
            raise Refused(f"an army holds at most {limits.MOST_CARDS_A_SEAT} advantage cards")
        if army != self.army:
            self._before.append(self.army)
            self.army = army

    def undo(self) -> None:
        if not self._before:
            raise Refused("there is nothing to undo")
        self.army = self._before.pop()
