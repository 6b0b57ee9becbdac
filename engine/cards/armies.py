"""Armies, and the rules for building one."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.characters import Advantage, Character
from engine.text import counted, listed, slug, title

ArmyBuild = Literal["faction", "organization"]
POINTS_A_ROLE: dict[v.Role, int] = {"leader": 250, "agent": 150}


@frozen
class Recruit:
    character: Character
    cards: tuple[Advantage, ...] = ()
    summons: tuple[Character, ...] = ()


@frozen(kw_only=True)
class Army:
    name: str
    points: int
    build: ArmyBuild
    rules: v.Rules = "basic"
    about: str = ""
    cards: tuple[Advantage, ...] = ()
    units: tuple[Recruit, ...] = ()

    @property
    def characters(self) -> list[Character]:
        return [recruit.character for recruit in self.units]

    @property
    def all_cards(self) -> list[Advantage]:
        return [card for recruit in self.units for card in recruit.cards] + list(self.cards)

    @property
    def levels(self) -> int:
        return sum(character.level for character in self.characters)

    @property
    def cost(self) -> int:
        return self.levels + sum(card.cost for card in self.all_cards)

    @property
    def card_allowance(self) -> int:
        """Extra points under the full rules, for advantage cards alone."""
        return self.points // 10 if self.rules == "full" else 0

    @property
    def needs_referee(self) -> bool:
        """Whether it holds anything that is not automated."""
        abilities = (ability for card in self.characters for ability in card.abilities)
        return not all(a.automated for a in abilities) or not all(
            card.automated for card in self.all_cards
        )


def faults(army: Army) -> list[str]:
    """Every rule that the army breaks."""
    build = _faction_faults if army.build == "faction" else _organization_faults
    checks = (_size_faults, _point_faults, build, _role_faults, _card_faults, _holder_faults)
    return [fault for check in checks for fault in check(army)]


def card_slots(character: Character) -> int:
    if "no-cards" in character.innate:
        return 0
    return 2 if "equipment" in character.innate else 1


def _names(characters: list[Character]) -> str:
    return listed(character.name for character in characters)


def _size_faults(army: Army) -> Iterator[str]:
    if not army.units:
        yield "the army has no characters"
    if len(army.units) > limits.MOST_UNITS_A_SEAT:
        yield f"{len(army.units)} characters; the limit is {limits.MOST_UNITS_A_SEAT}"
    for character, copies in Counter(army.characters).items():
        if copies > 1 and not (army.rules == "full" and character.role == "agent"):
            yield f"{character.name} is in the army {copies} times; a character may be in it once"


def _point_faults(army: Army) -> Iterator[str]:
    extra = army.card_allowance
    if army.cost > army.points + extra:
        limit = f"{army.points}" + (f" plus {extra} for advantage cards" if extra else "")
        over = army.cost - army.points - extra
        yield f"costs {army.cost} points, {over} over the limit of {limit}"
    if extra and army.levels > army.points:
        over = army.levels - army.points
        yield f"characters cost {army.levels} points, {over} over the limit of {army.points}"


def _faction_faults(army: Army) -> Iterator[str]:
    light = [c for c in army.characters if c.faction == "light"]
    dark = [c for c in army.characters if c.faction == "dark"]
    if light and dark:
        yield f"a faction build cannot mix Light ({_names(light)}) and Dark ({_names(dark)})"


def _organization_faults(army: Army) -> Iterator[str]:
    organizations = sorted({c.organization for c in army.characters if c.organization})
    if len(organizations) > 1:
        mixed = listed(map(title, organizations))
        yield f"an organization build holds one organization, not {len(organizations)}: {mixed}"
    if army.units and not organizations:
        yield "an organization build needs at least one member of an organization"
    wanderers = [c for c in army.characters if not c.organization]
    options = {slug(c.team) if c.team else place for place, c in enumerate(wanderers)}
    if len(options) > 1:
        yield (
            "an organization build takes one wanderer or one wanderer team, "
            f"not {len(options)}: {_names(wanderers)}"
        )


def _role_faults(army: Army) -> Iterator[str]:
    if army.rules != "full":
        return
    for role, points in POINTS_A_ROLE.items():
        holders = [c for c in army.characters if c.role == role]
        if len(holders) > army.points // points:
            yield (
                f"{counted(len(holders), title(role))} ({_names(holders)}); {army.points} points "
                f"allow {army.points // points}, one for each full {points}"
            )


def _card_faults(army: Army) -> Iterator[str]:
    cards, characters = army.all_cards, army.characters
    if len(cards) > len(characters):
        yield (
            f"{counted(len(cards), 'advantage card')} for {counted(len(characters), 'character')}, "
            f"{len(cards) - len(characters)} too many"
        )
    present = {slug(name) for c in characters for name in (c.id, c.name)}
    for card, copies in Counter(cards).items():
        if card.copies is not None and copies > card.copies:
            yield f"{copies} copies of {card.name}; an army may hold {card.copies}"
        if missing := [title(name) for name in card.needs if slug(name) not in present]:
            yield f"{card.name} needs {listed(missing)} in the army"
    for card in dict.fromkeys(army.cards):
        if not card.on_army:
            yield f"{card.name} is {_a_card(card)}: it goes on a character, not on the army"
        elif card.only and not any(c.passes(card.only) for c in characters):
            yield f"{card.name} needs a character that may take it, and the army has none"


def _holder_faults(army: Army) -> Iterator[str]:
    for recruit in army.units:
        holder, slots = recruit.character, card_slots(recruit.character)
        if len(recruit.cards) > slots:
            yield f"{holder.name} holds {counted(len(recruit.cards), 'card')}, and may hold {slots}"
        for card in recruit.cards:
            if card.on_army:
                yield f"{card.name} is {_a_card(card)}: it goes on the army, not on {holder.name}"
            elif not holder.passes(card.only):
                yield f"{holder.name} may not take {card.name}"


def _a_card(card: Advantage) -> str:
    return f"{'an' if card.kind == 'equipment' else 'a'} {card.kind} card"
