"""A roster as an army."""

import re
from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple
from xml.etree.ElementTree import Element

from attrs import evolve

from engine.cards.abilities import Ability
from engine.cards.armies import Army, Recruit, faults
from engine.cards.characters import Advantage, Cards, Character
from engine.errors import GameError
from engine.limits import MOST_CARDS_A_SEAT, MOST_UNITS_A_SEAT
from engine.text import listed, slug
from saves.armies import MOST_POINTS
from saves.battlescribe.advantages import card_profile
from saves.battlescribe.cards import checked, free_id, is_this_game
from saves.battlescribe.characters import CharacterEntry, read_character
from saves.battlescribe.entries import Catalogue, cost_of, name_of, number
from saves.battlescribe.headers import card_name
from saves.battlescribe.markup import children
from saves.battlescribe.output import Entries
from saves.battlescribe.report import Report
from saves.battlescribe.sources import Document
from saves.errors import naming
from saves.packs import CardT

POINTS_STEP = 50
MOST_SELECTIONS = 2000


class ImportedRoster(NamedTuple):
    army: Army
    variants: list[Character]
    """Characters with the upgrades or the pilot that the roster chose. No pack has them yet."""


def import_roster(
    document: Document, cards: Cards, entries: Entries, report: Report
) -> ImportedRoster:
    root = document.root
    with naming(document.source):
        system = root.get("gameSystemName")
        if system and not is_this_game(system):
            raise GameError(f'it is a roster for "{card_name(system)}", not for Anima Tactics')
        if sum(1 for _ in root.iter("selection")) > MOST_SELECTIONS:
            raise GameError(f"it holds over the limit of {MOST_SELECTIONS} selections")
        name = name_of(root) if slug(root.get("name", "")) else "Imported roster"
        muster = _RosterReader(name, cards, entries, report)
        for force in _forces(root):
            for selection in children(force, "selections"):
                muster.add(selection)
        if not muster.units:
            raise GameError(
                "none of its characters is known; import the game's data first, or with it"
                if root.find(".//selection") is not None
                else "the roster is empty"
            )
    army = Army(
        name=name, points=1, build="faction", cards=tuple(muster.plots), units=tuple(muster.units)
    )
    return ImportedRoster(_with_best_rules(army, root, report), list(muster.variants.values()))


def _forces(holder: Element) -> Iterator[Element]:
    for force in children(holder, "forces"):
        yield force
        yield from _forces(force)


def _nested(selection: Element) -> Iterator[Element]:
    for inner in children(selection, "selections"):
        yield inner
        yield from _nested(inner)


class _RosterReader:
    def __init__(self, name: str, cards: Cards, entries: Entries, report: Report) -> None:
        self.name, self.cards, self.entries, self.report = name, cards, entries, report
        self.units: list[Recruit] = []
        self.plots: list[Advantage] = []
        self.variants: dict[str, Character] = {}
        # A roster spells out its selections' profiles and rules, so it has no links to follow.
        self.reader = Catalogue()

    def add(self, selection: Element) -> None:
        if character := self._known(selection, self.cards.characters, "character"):
            return self._recruit(selection, character)
        if card := self._advantage(selection):
            self.plots += [card] * _copies(selection)
        elif self.reader.profiles(selection) or selection.get("type") == "model":
            self.report.skip(name_of(selection), "no imported character or advantage card is this")
            if selection.get("type") == "model":
                return None
        for inner in children(selection, "selections"):
            self.add(inner)
        return None

    def _known(self, selection: Element, by_id: Mapping[str, CardT], kind: str) -> CardT | None:
        """By its entry or else, since revisions change ids, by its name."""
        name = slug(name_of(selection))
        if found := self.entries.get(selection.get("entryId", "").split("::")[-1]):
            return by_id.get(found.key) if found.kind == kind else None
        imported = {found.key for found in self.entries.values()}
        named = [card for card in by_id.values() if slug(card.name) == name]
        return min(named, key=lambda card: (card.id not in imported, len(card.id)), default=None)

    def _advantage(self, selection: Element) -> Advantage | None:
        """An option may have an advantage card's name, but not its kind of profile."""
        option = self.reader.profiles(selection) and not card_profile(selection, self.reader)
        return None if option else self._known(selection, self.cards.advantages, "advantage")

    def _recruit(self, selection: Element, character: Character) -> None:
        held: list[Advantage] = []
        options = []
        for inner in _nested(selection):
            if card := self._advantage(inner):
                # The list builder hangs the army's own cards on a character too.
                (self.plots if card.on_army else held).extend([card] * _copies(inner))
            elif inner.find("selections/*") is None or cost_of(inner):
                options.append(inner)
        if options:
            character = self._variant(selection, options, character)
        self.units += [Recruit(character, tuple(held))] * _copies(selection)
        if len(self.units) > MOST_UNITS_A_SEAT:
            raise GameError(f"it holds over the limit of {MOST_UNITS_A_SEAT} characters")
        if max(len(held), len(self.plots)) > MOST_CARDS_A_SEAT:
            raise GameError(f"it holds over the limit of {MOST_CARDS_A_SEAT} advantage cards")

    def _variant(self, selection: Element, options: list[Element], base: Character) -> Character:
        names, notes = listed(map(name_of, options[:12])), Report()
        if not any(profile.stats for profile in self.reader.profiles(selection)):
            self.report.skip(f"{base.name}, {names}", "the roster does not say what it changes")
            return base
        try:
            card = read_character(CharacterEntry(selection, options), self.reader, notes)
            copies = _copies(selection)
            card = checked(
                _without_counted_stats(base, evolve(card, level=card.level // copies), names)
            )
        except GameError as error:
            self.report.skip(f"{base.name}, {names}", str(error))
            return base
        for option in options:
            if not (self.reader.profiles(option) or self.reader.rules(option)):
                reason = "it has no text, so only its cost and the roster's stat line count"
                self.report.assume(f"{base.name}, {name_of(option)}", reason)
        if evolve(card, about=base.about) == base:
            return base
        if twin := next((c for c in self.variants.values() if evolve(card, id=c.id) == c), None):
            return twin
        key = free_id(f"{base.id[:28]}-{slug(self.name)[:24]}".strip("-"), self.variants)
        self.variants[key] = evolve(card, id=key)
        return self.variants[key]


def _copies(selection: Element) -> int:
    return min(max(number(selection.get("number")) or 1, 1), MOST_CARDS_A_SEAT + 1)


def _without_counted_stats(base: Character, card: Character, options: str) -> Character:
    """The roster's stat line already counts what its options add to a stat."""
    counted = {
        stat
        for stat in ("attack", "damage", "defense", "armor", "life", "resistance", "walk", "run")
        if getattr(card, stat) != getattr(base, stat)
    } | ({"recovery"} if card.recovery != base.recovery else set())

    def rest_of(ability: Ability) -> Ability | None:
        if ability.kind != "passive" or not ability.effects or ability in base.abilities:
            return ability
        left = tuple(
            e for e in ability.effects if e.stat not in counted or e.when or e.to != "self"
        )
        return evolve(ability, effects=left) if left else None

    return evolve(
        card,
        id=base.id,
        name=base.name,
        faction=base.faction,
        organization=base.organization,
        classes=base.classes,
        team=base.team,
        role=card.role or base.role,
        immune=card.immune or base.immune,
        about=f"With {options}.",
        abilities=tuple(filter(None, map(rest_of, card.abilities))),
    )


def _with_best_rules(army: Army, root: Element, report: Report) -> Army:
    """A roster names no build or rule set, so it gets those under which it breaks least."""
    army = evolve(army, points=_points(army, root, report))
    ways = [
        evolve(army, rules=rules, build=build)
        for rules in ("basic", "full")
        for build in ("organization", "faction")
    ]
    best = min(ways, key=lambda way: len(faults(way)))
    report.assume(army.name, f"the build ({best.build}) and rules ({best.rules}) that fit it best")
    return best


def _points(army: Army, root: Element, report: Report) -> int:
    limits = [
        number(limit.get("value"))
        for limit in children(root, "costLimits")
        if "advantage" not in limit.get("name", "").lower()
    ]
    sizes = (re.search(r"\b([0-9]{2,4})\b", force.get("name", "")) for force in _forces(root))
    limits.append(sum(int(size[1]) for size in sizes if size))
    if points := next((limit for limit in limits if limit and 0 < limit <= MOST_POINTS), None):
        return points
    points = min(max(ceil(army.cost / POINTS_STEP), 1) * POINTS_STEP, MOST_POINTS)
    report.assume(army.name, f"it states no point limit, so it is {points}")
    return points
