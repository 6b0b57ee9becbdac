"""Every card that a game system and its catalogues hold."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from engine.cards import vocabulary as v
from engine.cards.abilities import UnitTest
from engine.cards.characters import Advantage, Cards, Character
from engine.errors import GameError
from engine.text import counted, slug
from saves.battlescribe.advantages import ImportedCharacters, card_profile, kind_of, read_advantage
from saves.battlescribe.characters import CharacterEntry, read_character
from saves.battlescribe.entries import (
    MOST_PARTS,
    Catalogue,
    Profile,
    cost_of,
    is_group,
    name_of,
    number,
    walk,
)
from saves.battlescribe.headers import read_header
from saves.battlescribe.markup import children
from saves.battlescribe.numbering import free_id
from saves.battlescribe.options import Choice, with_its_options
from saves.battlescribe.output import CardKey, Entries
from saves.battlescribe.report import Report
from saves.battlescribe.sources import Document
from saves.battlescribe.wording import words
from saves.codec import structure, unstructure
from saves.errors import FileError
from saves.packs import MOST_CARDS, CardT

MOST_TEXT = 1_500_000
EntryPath = tuple[Element, ...]


class Imported(NamedTuple):
    cards: Cards
    entries: Entries


def import_cards(documents: Sequence[Document], taken: Cards, report: Report) -> Imported:
    """No card gets an id that one of `taken` has."""
    check_game(documents)
    reader = _CardReader(_newest(documents, report), taken, report)
    cards = reader.read()
    if not cards.characters and not cards.advantages:
        first = next((f"; {note.subject}: {note.reason}" for note in report.notes), "")
        whole = any(document.root.tag == "gameSystem" for document in documents)
        hint = first if whole else "; they are in the .gst file, so import the whole folder"
        raise FileError(documents[0].source, f"it holds no cards that can be read{hint}")
    return Imported(cards, reader.entries)


def check_game(documents: Sequence[Document]) -> None:
    """A document is of this game by its stat lines, its name, or the system that it belongs to."""

    def system(root: Element) -> str:
        return root.get("id" if root.tag == "gameSystem" else "gameSystemId", "")

    def ours(root: Element) -> bool:
        lines = (p.stats for *_, entry in walk(root) for p in Catalogue().profiles(entry))
        return (root.tag == "gameSystem" and is_this_game(name_of(root))) or any(lines)

    known = [ours(document.root) for document in documents]
    systems = {system(d.root) for d, found in zip(documents, known, strict=True) if found}
    for (source, root), found in zip(documents, known, strict=True):
        # A catalogue of links alone could be any game's, so what it lacks is told later.
        bare = not systems and root.tag == "catalogue" and root.find(".//profiles/*") is None
        if not (found or bare or system(root) in systems):
            raise FileError(source, f'"{name_of(root)}" is another game\'s, not Anima Tactics data')


def is_this_game(system_name: str) -> bool:
    return {"anima", "tactics"} <= set(words(system_name))


def checked(card: CardT) -> CardT:
    """As a pack would give it back; raises a GameError where a pack would refuse it."""
    return structure(unstructure(card), type(card))


def _newest(documents: Sequence[Document], report: Report) -> list[Element]:
    """The game system first, and one revision of each file."""
    newest: dict[str, Element] = {}
    for source, root in sorted(documents, key=lambda d: -(number(d.root.get("revision")) or 0)):
        if newest.setdefault(root.get("id") or source, root) is not root:
            report.skip(source, "another revision of this file is read in its place")
    return sorted(newest.values(), key=lambda root: (root.tag != "gameSystem", name_of(root)))


class _CardReader:
    def __init__(self, roots: list[Element], taken: Cards, report: Report) -> None:
        self.catalogue, self.taken, self.report = Catalogue(roots), taken, report
        self.characters: dict[str, Character] = {}
        self.advantages: dict[str, Advantage] = {}
        self.entries: Entries = {}
        self.categories: dict[str, list[str]] = {}
        self.used: set[Element] = set()
        self.room = MOST_TEXT

    def read(self) -> Cards:
        places = [place for root in self.catalogue.roots for place in walk(root)]
        lined = [p for p in places if any(f.stats for f in self.catalogue.profiles(p[-1]))]
        owners = {place[-1] for place in lined}
        loose = [place for place in places if not owners.intersection(place)]
        cards = [p for p in loose if self._card_profile(p)]
        if max(len(lined), len(cards)) > MOST_CARDS // 2:
            raise GameError(f"the data holds over the limit of {MOST_CARDS // 2} cards of a kind")
        self.used = {part for place in cards for part in place[1:] if is_group(part)}
        self.used |= {place[-1] for place in cards}
        for place in lined:
            self._character(place)
        found = self.entries.items()
        by_entry = {e: self.characters[key] for e, (kind, key) in found if kind == "character"}
        texts = {text.fingerprint: text.passage.header.name for text in self.report.texts}
        roll = ImportedCharacters(by_entry, self.categories, texts)
        for place in cards:
            self._advantage(place, roll)
        self._mark_teams()
        self._report_unused(loose)
        return Cards(self.characters, self.advantages)

    def _card_profile(self, place: EntryPath) -> Profile | None:
        """An organization advantage has an ability's kind of profile."""
        if _advantage_of(place):
            return next(iter(self.catalogue.profiles(place[-1])), None)
        return card_profile(place[-1], self.catalogue)

    def _count_text(self, entries: Sequence[Element]) -> None:
        profiles = (profile for entry in entries for profile in self.catalogue.profiles(entry))
        self.room -= sum(50 + sum(map(len, profile.cells.values())) for profile in profiles)
        if self.room < 0:
            raise GameError(f"the cards hold over the limit of {MOST_TEXT:,} letters of text")

    def _character(self, place: EntryPath) -> None:
        entry, notes = place[-1], Report()
        name, parts = name_of(entry), list(islice(self._parts_of(entry, {entry}), MOST_PARTS))
        self._count_text([entry, *(part.entry for part in parts)])
        choices = [part for part in parts if not is_group(part.entry)]
        self.used.update(choice.entry for choice in choices)
        stat_entry = self._character_entry(place, parts)
        if len(stat_entry.skills) == 1:  # with nothing to choose, it is simply on the card
            choices = [choice for choice in choices if choice.entry not in stat_entry.skills]
        try:
            read = read_character(stat_entry, self.catalogue, notes)
            card, option_ids = with_its_options(read, choices, self.catalogue, notes)
            card = checked(card)
        except GameError as error:
            return self.report.skip(name, str(error))
        if twin := next((c for c in self.characters.values() if _alike(c, card)), None):
            self._record_entry(entry, twin)
            self._record_options(option_ids, twin)
            return self.report.skip(name, "a duplicate of an earlier entry")
        self.report.include(notes)
        self._record_options(option_ids, card)
        if entry.get("type") == "upgrade":
            self.report.assume(name, 'typed "upgrade", but it has stats, so it is a character')
        if not card.level:
            self.report.assume(name, "the data gives it no cost, so its level is 0")
        self._keep(entry, card, self.characters, self.taken.characters)
        rules = ("".join(words(rule.label)[:1]) for rule in self.catalogue.rules(entry))
        for category in (*self.catalogue.categories(entry), *rules):
            self.categories.setdefault(category, []).append(slug(name))
        return None

    def _character_entry(self, place: EntryPath, parts: list[Choice]) -> CharacterEntry:
        entry, catalogue = place[-1], self.catalogue
        offers = [place[0], *(root for root, _ in catalogue.links.get(entry.get("id", ""), ()))]
        names = (slug(name_of(root)) for root in offers[:MOST_PARTS] if root.tag == "catalogue")
        homes = [_organization(name) for name in names if _organization(name)]
        groups = [part.entry for part in parts if is_group(part.entry)]
        lists = map(catalogue.parts, groups)
        skills = next((found for found in lists if all(map(self._is_free_skill, found))), [])
        return CharacterEntry(entry, skills, groups, homes)

    def _parts_of(self, holder: Element, seen: set[Element]) -> Iterator[Choice]:
        """All that can be chosen under it but advantage cards, groups included."""
        for part in self.catalogue.parts(holder):
            is_card = part in self.used and (is_group(part) or card_profile(part, self.catalogue))
            if part not in seen and not is_card:
                seen.add(part)
                yield Choice(part, holder if is_group(holder) else None)
                yield from self._parts_of(part, seen)

    def _record_options(self, ids: dict[Element, str], card: Character) -> None:
        """A duplicate entry's options may have other names, but stand in the same order."""
        own = [option.id for option in card.options][-len(ids) :]
        for entry, key in zip(ids, own if len(own) == len(ids) else ids.values(), strict=True):
            self.entries[entry.get("id") or f"?{key}"] = CardKey("option", key)

    def _is_free_skill(self, entry: Element) -> bool:
        headers = [read_header(profile.name) for profile in self.catalogue.profiles(entry)]
        return not cost_of(entry) and len(headers) == 1 and headers[0].kind != "passive"

    def _advantage(self, place: EntryPath, roll: ImportedCharacters) -> None:
        entry, name = place[-1], name_of(place[-1])
        self._count_text([entry])
        profile = self._card_profile(place)
        assert profile
        organization = _advantage_of(place)
        if not (kind := "organization" if organization else kind_of(profile, place[:-1])):
            self.report.assume(name, "neither it nor its group has a type, so it is equipment")
        try:
            card = checked(
                read_advantage(
                    entry, profile, kind or "equipment", self.catalogue, roll, self.report
                )
            )
        except GameError as error:
            return self.report.skip(name, str(error))
        if organization:
            card = replace(card, only=UnitTest(organization=(organization,)))
        if twin := next((c for c in self.advantages.values() if replace(card, id=c.id) == c), None):
            self._record_entry(entry, twin)
            return self.report.skip(name, "a duplicate of an earlier entry")
        return self._keep(entry, card, self.advantages, self.taken.advantages)

    def _keep(
        self, entry: Element, card: CardT, by_id: dict[str, CardT], taken: Collection[str]
    ) -> None:
        key = free_id(card.id, {*by_id, *map(slug, taken)})
        if key != card.id:
            self.report.assume(card.name, f'its id is "{key}", since "{card.id}" is taken')
        by_id[key] = replace(card, id=key)
        self._record_entry(entry, by_id[key])

    def _record_entry(self, entry: Element, card: Character | Advantage) -> None:
        kind = "character" if isinstance(card, Character) else "advantage"
        self.entries[entry.get("id") or f"?{card.id}"] = CardKey(kind, card.id)

    def _mark_teams(self) -> None:
        teams = [card for card in self.advantages.values() if card.kind == "team"]
        for key, card in self.characters.items():
            if team := next((team for team in teams if slug(card.name) in team.needs), None):
                self.characters[key] = replace(card, team=team.id.removeprefix("team-"))

    def _report_unused(self, loose: list[EntryPath]) -> None:
        for *above, entry in loose:
            if entry in self.used:
                continue
            if entry.get("type") in ("model", "unit"):
                self.report.skip(name_of(entry), "an empty stub, with no stats")
            elif self.catalogue.profiles(entry):
                self.report.skip(name_of(entry), "neither a character nor an advantage card")
            elif len(above) == 1:
                self.report.skip(name_of(entry), "only a part of the list builder")
        for root in self.catalogue.roots:
            links = children(root, "entryLinks")
            if lost := sum(self.catalogue.target(link) is None for link in links):
                reason = "in files that were not given; import the whole folder for them"
                self.report.skip(f"{counted(lost, 'entry', 'entries')} of {name_of(root)}", reason)


def _organization(catalogue_name: str) -> str:
    known = (name for name in v.ORGANIZATIONS if name in catalogue_name)
    loose = catalogue_name.startswith(("wanderer", "light", "dark", "neutral"))
    return next(known, "" if loose else catalogue_name)


def _advantage_of(place: EntryPath) -> str:
    """The organization whose advantage an entry is, if it is one."""
    *above, group, _ = place
    named = (re.fullmatch("organi[sz]ation(al)?-advantages?", slug(name_of(e))) for e in above)
    return _organization(slug(name_of(group))) if is_group(group) and any(named) else ""


def _alike(one: Character, other: Character) -> bool:
    keys = ("level", "attack", "damage", "defense", "armor", "life", "resistance")
    return slug(one.name) == slug(other.name) and all(
        getattr(one, key) == getattr(other, key) for key in keys
    )
