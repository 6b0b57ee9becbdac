"""A roster as an army."""

import re
from collections.abc import Iterator, Mapping
from math import ceil
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from engine.cards.armies import Army, Recruit, faults
from engine.cards.characters import Advantage, Cards, Character, CharacterOption
from engine.cards.options import with_options
from engine.errors import GameError
from engine.limits import MOST_CARDS_A_SEAT, MOST_UNITS_A_SEAT
from engine.text import slug
from saves.armies import MOST_POINTS
from saves.battlescribe.advantages import card_profile
from saves.battlescribe.cards import is_this_game
from saves.battlescribe.entries import Catalogue, cost_of, name_of, number
from saves.battlescribe.headers import card_name
from saves.battlescribe.markup import children
from saves.battlescribe.options import option_id
from saves.battlescribe.output import Entries
from saves.battlescribe.report import Report
from saves.battlescribe.sources import Document
from saves.errors import naming
from saves.packs import CardT

POINTS_STEP = 50
MOST_SELECTIONS = 2000


def import_roster(document: Document, cards: Cards, entries: Entries, report: Report) -> Army:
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
    return _with_its_build(army, root, report)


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
        if found := self.entries.get(_entry_id(selection)):
            return by_id.get(found.key) if found.kind == kind else None
        imported = {found.key for found in self.entries.values() if found.kind == kind}
        named = [card for card in by_id.values() if slug(card.name) == name]
        return min(named, key=lambda card: (card.id not in imported, len(card.id)), default=None)

    def _advantage(self, selection: Element) -> Advantage | None:
        """An option may have an advantage card's name, but not its kind of profile."""
        option = self.reader.profiles(selection) and not card_profile(selection, self.reader)
        card = self._known(selection, self.cards.advantages, "advantage")
        return None if option and card and card.kind != "organization" else card

    def _recruit(self, selection: Element, card: Character) -> None:
        """A nested number is the total over the selection's copies, which share it out."""
        copies = _copies(selection)
        held: list[list[Advantage]] = [[] for _ in range(copies)]
        picked: list[list[CharacterOption]] = [[] for _ in range(copies)]
        for inner in _nested(selection):
            holders = [place % copies for place in range(_copies(inner))]
            if option := self._option(inner, card):
                for place in holders:
                    picked[place].append(option)
            elif advantage := self._advantage(inner):
                # The list builder hangs the army's own cards on a character too.
                for place in holders:
                    (self.plots if advantage.on_army else held[place]).append(advantage)
            elif inner.find("selections/*") is None or cost_of(inner):
                reason = "the imported card has no such option; import the game's data again"
                self.report.skip(f"{card.name}, {name_of(inner)}", reason)
        for options, cards in zip(picked, held, strict=True):
            self.units.append(Recruit(with_options(card, options), tuple(cards)))
        if slug(custom := selection.get("customName", "")):
            self.report.skip(
                f'{card.name}, "{card_name(custom)}"', "a unit goes by its card's name"
            )
        if len(self.units) > MOST_UNITS_A_SEAT:
            raise GameError(f"it holds over the limit of {MOST_UNITS_A_SEAT} characters")
        if max(*map(len, held), len(self.plots)) > MOST_CARDS_A_SEAT:
            raise GameError(f"it holds over the limit of {MOST_CARDS_A_SEAT} advantage cards")

    def _option(self, selection: Element, card: Character) -> CharacterOption | None:
        found = self.entries.get(_entry_id(selection))
        if found and found.kind != "option":
            return None
        keys = [found.key] if found else []
        by_id = {option.id: option for option in card.options}
        return next((by_id[key] for key in (*keys, option_id(selection)) if key in by_id), None)


def _entry_id(selection: Element) -> str:
    """The last part of the path of links that leads to it."""
    return selection.get("entryId", "").split("::")[-1]


def _copies(selection: Element) -> int:
    return min(max(number(selection.get("number")) or 1, 1), MOST_CARDS_A_SEAT + 1)


def _with_its_build(army: Army, root: Element, report: Report) -> Army:
    """The list builder knows only the full rules. It names no build, so the better fit is taken."""
    army = replace(army, points=_points(army, root, report), rules="full")
    ways = (replace(army, build="organization"), replace(army, build="faction"))
    best = min(ways, key=lambda way: len(faults(way)))
    report.assume(army.name, f"the full rules, and the build that fits it best ({best.build})")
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
