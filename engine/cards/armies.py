"""Armies, and the rules for building one."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.characters import Advantage, ArmyPerk, Character
from engine.cards.options import option_faults, upgrade_levels
from engine.cards.summons import summon_faults, summoner_level
from engine.text import counted, listed, slug, title

ArmyBuild = Literal["faction", "organization"]
POINTS_A_ROLE: dict[v.Role, int] = {"leader": 250, "agent": 150}
POINTS_AN_ORGANIZATION_CARD = 200


class Recruit(Struct, frozen=True):
    character: Character
    cards: tuple[Advantage, ...] = ()
    summons: tuple[Character, ...] = ()


class Army(Struct, frozen=True, kw_only=True, dict=True):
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
    def summons(self) -> list[Character]:
        return [summon for recruit in self.units for summon in recruit.summons]

    @property
    def all_cards(self) -> list[Advantage]:
        return [card for recruit in self.units for card in recruit.cards] + list(self.cards)

    @property
    def levels(self) -> int:
        """What its characters and summons cost."""
        return sum(map(self.price, self.characters)) + sum(card.level for card in self.summons)

    @cached_property
    def _perks(self) -> list[ArmyPerk]:
        perks = [perk for card in dict.fromkeys(self.cards) for perk in card.perks]
        perks += [perk for unit in self.units for perk in unit.character.perks]
        return perks + [perk for unit in self.units for card in unit.cards for perk in card.perks]

    def perk(self, rule: v.PerkRule, character: Character | None = None) -> int:
        """What its cards and characters add to a rule, for this character if one is given."""
        perks = (perk for perk in self._perks if perk.rule == rule)
        return sum(perk.amount for perk in perks if not character or character.passes(perk.only))

    def summoner_level(self, recruit: Recruit) -> int:
        """How many summons it may have, with its own cards and the army's."""
        return summoner_level(recruit.character, (*recruit.cards, *self.cards))

    def price(self, character: Character) -> int:
        """Its level, less what this army takes off. It still scores its whole level."""
        free = min(self.perk("free-upgrades", character), upgrade_levels(character))
        return max(character.level - free - self.perk("discount", character), 0)

    @property
    def most_cards(self) -> int:
        """Organization advantages do not count against it."""
        return len(self.units) * (1 + self.perk("more-cards"))

    @property
    def most_organization_cards(self) -> int:
        allowed = self.rules == "full" and self.build == "organization"
        return self.points // POINTS_AN_ORGANIZATION_CARD if allowed else 0

    @property
    def bought_cards(self) -> list[Advantage]:
        return [card for card in self.all_cards if card.kind != "organization"]

    @property
    def cost(self) -> int:
        return self.levels + sum(card.cost for card in self.all_cards)

    @property
    def card_allowance(self) -> int:
        """Extra points under the full rules, for advantage cards alone."""
        return self.points * (10 + self.perk("card-points")) // 100 if self.rules == "full" else 0

    @property
    def needs_referee(self) -> bool:
        """Whether it holds anything that is not automated."""
        abilities = (
            ability for card in (*self.characters, *self.summons) for ability in card.abilities
        )
        return not all(a.automated for a in abilities) or not all(
            card.automated for card in self.all_cards
        )


def faults(army: Army) -> list[str]:
    """Every rule that the army breaks."""
    build = _faction_faults if army.build == "faction" else _organization_faults
    checks: tuple[Callable[[Army], Iterator[str]], ...]
    checks = (_size_faults, _point_faults, build, _role_faults, _card_faults, _holder_faults)
    checks += (_recruit_faults, _company_faults, _organization_card_faults)
    return [fault for check in checks for fault in check(army)]


def card_slots(character: Character) -> int:
    if "no-cards" in character.innate:
        return 0
    return 2 if "equipment" in character.innate else 1


def may_hold(character: Character, card: Advantage) -> bool:
    """Whether it may take an equipment or power card, if it has a slot free."""
    return card.suits(character) and card_slots(character) > 0


def _names(characters: list[Character]) -> str:
    return listed(character.name for character in characters)


def _size_faults(army: Army) -> Iterator[str]:
    if not army.units:
        yield "the army has no characters"
    if len(army.units) > limits.MOST_UNITS_A_SEAT:
        yield f"{len(army.units)} characters; the limit is {limits.MOST_UNITS_A_SEAT}"
    elif (count := len(army.units) + len(army.summons)) > limits.MOST_UNITS_A_SEAT:
        yield f"{count} characters and summons; the limit is {limits.MOST_UNITS_A_SEAT}"
    by_id = {character.card_id: character for character in army.characters}
    for key, copies in Counter(character.card_id for character in army.characters).items():
        character = by_id[key]
        agent = army.rules == "full" and character.role == "agent"
        if copies > 1 and not (agent or character.repeatable):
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
    cards, characters = army.bought_cards, army.characters
    if len(cards) > army.most_cards:
        yield (
            f"{counted(len(cards), 'advantage card')} for {counted(len(characters), 'character')}, "
            f"{len(cards) - army.most_cards} too many"
        )
    present = _names_in(characters)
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
            elif not card.suits(holder):
                yield f"{holder.name} may not take {card.name}"


def _names_in(characters: list[Character]) -> set[str]:
    return {slug(name) for c in characters for name in (c.card_id, c.name)}


def _recruit_faults(army: Army) -> Iterator[str]:
    for recruit in army.units:
        character = recruit.character
        if character.summon:
            yield f"{character.name} is a summon: it goes with a Summoner"
        yield from option_faults(character, army.perk("more-upgrades", character))
        yield from summon_faults(character, (*recruit.cards, *army.cards), recruit.summons)


def _company_faults(army: Army) -> Iterator[str]:
    """Who may not serve with whom, or in which build."""
    characters = army.characters
    present = _names_in(characters)
    groups = {c.organization if army.build == "organization" else c.faction for c in characters}
    for character in {c.card_id: c for c in characters}.values():
        for name in character.not_with:
            if slug(name) in present:
                yield f"{character.name} cannot be in an army with {title(name)}"
        if character.only_in and groups.isdisjoint(map(slug, character.only_in)):
            builds = listed(map(title, character.only_in), "or")
            yield f"{character.name} may be only in a build of {builds}"
    pilots = Counter(o.name for c in characters for o in c.picked if o.kind == "pilot")
    for name, gears in pilots.items():
        if gears > 1:
            yield f"{name} pilots {gears} Gears; a pilot may be in the army once"


def _organization_card_faults(army: Army) -> Iterator[str]:
    cards = [card for card in army.cards if card.kind == "organization"]
    if cards and (army.rules, army.build) != ("full", "organization"):
        yield f"{cards[0].name} is for an organization build under the full rules"
    elif len(cards) > (most := army.most_organization_cards):
        yield (
            f"{counted(len(cards), 'organization advantage')}; {army.points} points allow {most}, "
            f"one for each full {POINTS_AN_ORGANIZATION_CARD}"
        )
    for card, copies in Counter(cards).items():
        if copies > 1:
            yield f"{copies} copies of {card.name}; an army may hold 1"


def _a_card(card: Advantage) -> str:
    return f"{'an' if card.kind[0] in 'eo' else 'a'} {card.kind} card"
