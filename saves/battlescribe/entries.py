"""What an entry of a catalogue, or a selection of a roster, says: profiles, rules and costs."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from engine.text import slug
from saves.battlescribe.headers import card_name
from saves.battlescribe.markup import children

MOST_PARTS = 200
"""Of one kind, for one entry. Links can make a small file stand for a vast one."""
STAT_COLUMNS = {
    "attack": ("at", "attack"), "damage": ("dm", "damage"), "defense": ("df", "defense", "defence"),
    "armor": ("ar", "armor", "armour"), "life": ("lp", "life", "life-points"),
    "resistance": ("re", "resistance"), "movement": ("mo", "movement", "speed"),
    "ap": ("ap", "action-points"),
}  # fmt: skip
_COLUMN_OF = {spelling: key for key, known in STAT_COLUMNS.items() for spelling in known}
_ENTRIES = ("selectionEntries", "sharedSelectionEntries", "selections")
_GROUPS = ("selectionEntryGroups", "sharedSelectionEntryGroups")


class Profile(NamedTuple):
    name: str
    type: str
    cells: dict[str, str]
    group: int = 0
    """Which of the entry's groups of profiles holds it, from 1; 0 for none."""

    @property
    def text(self) -> str:
        return self.cells.get("description") or self.cells.get("text", "")

    @property
    def stats(self) -> dict[str, str]:
        """Empty unless it is a character's stat line."""
        found = {_COLUMN_OF[key]: cell for key, cell in self.cells.items() if key in _COLUMN_OF}
        return found if len(found) >= len(STAT_COLUMNS) - 2 else {}

    @property
    def pilot(self) -> bool:
        return "recharge" in self.cells


class Rule(NamedTuple):
    label: str
    text: str


def name_of(element: Element) -> str:
    return card_name(element.get("name", ""))


def is_group(element: Element) -> bool:
    return element.tag == "selectionEntryGroup"


def number(text: str | None) -> int | None:
    """BattleScribe writes 45 as "45.0"."""
    found = re.fullmatch(r"\s*(-?[0-9]{1,6})(?:[.,]0*)?\s*", text or "")
    return int(found[1]) if found else None


def cost_of(entry: Element) -> int:
    """Levels and advantage points are one currency in the game."""
    return sum(number(cost.get("value")) or 0 for cost in children(entry, "costs"))


def limit_of(entry: Element, kind: str, *, of_costs: bool = False, scope: str = "") -> int | None:
    """A "min" or a "max" on how many are taken, or on what they cost. -1 stands for none."""
    for limit in islice(children(entry, "constraints"), MOST_PARTS):
        value, counts = number(limit.get("value")), limit.get("field") == "selections"
        fits = (
            limit.get("type") == kind and counts != of_costs and scope in ("", limit.get("scope"))
        )
        if fits and value is not None and value >= 0:
            return value
    return None


class Catalogue:
    """All the documents of an import, with their links followed."""

    def __init__(self, roots: Iterable[Element] = ()) -> None:
        self.roots = list(roots)
        self.by_id: dict[str, Element] = {}
        self.links: dict[str, list[tuple[Element, Element]]] = {}
        """The catalogues that offer an entry, each with the link that does."""
        for root in self.roots:
            for element in root.iter():
                self.by_id.setdefault(element.get("id", ""), element)
            for link in children(root, "entryLinks"):
                self.links.setdefault(link.get("targetId", ""), []).append((root, link))
        self.by_id.pop("", None)

    def target(self, link: Element) -> Element | None:
        return self.by_id.get(link.get("targetId", ""))

    def card_key(self, entry_id: str) -> str | None:
        """The name by which cards refer to an entry's card."""
        entry = self.by_id.get(entry_id)
        return None if entry is None else slug(name_of(entry))

    def parts(self, entry: Element) -> list[Element]:
        """The entries and groups that can be chosen under an entry or a group."""
        links = islice(children(entry, "entryLinks"), MOST_PARTS)
        linked = (target for link in links if (target := self.target(link)) is not None)
        return [*linked, *islice(children(entry, *_ENTRIES, *_GROUPS), MOST_PARTS)]

    def categories(self, entry: Element) -> list[str]:
        offers = (link for _, link in self.links.get(entry.get("id", ""), ())[:MOST_PARTS])
        links = (c for e in (entry, *offers) for c in children(e, "categoryLinks", "categories"))
        named = (self.by_id.get(link.get("targetId", ""), link) for link in links)
        return [slug(name_of(category)) for category in islice(named, MOST_PARTS)]

    def profiles(self, entry: Element) -> list[Profile]:
        holders = [entry, *children(entry, "infoGroups")]
        holders += (group for _, group in self._linked(entry, "infoGroup"))
        found = (
            self._profile(profile, place)
            for place, holder in enumerate(holders)
            for profile in (
                *children(holder, "profiles"),
                *(target for _, target in self._linked(holder, "profile")),
            )
        )
        return list(islice(found, MOST_PARTS))

    def _profile(self, profile: Element, group: int) -> Profile:
        cells = {
            slug(cell.get("name", "")[:60]): (cell.text or cell.get("value") or "").strip()
            for cell in islice(children(profile, "characteristics"), 20)
        }
        kind = profile.get("typeName") or profile.get("profileTypeName", "")
        return Profile(profile.get("name", "")[:200], slug(kind[:60]), cells, group)

    def rules(self, entry: Element) -> list[Rule]:
        own = [(rule, rule) for rule in islice(children(entry, "rules"), MOST_PARTS)]
        return [
            Rule(_label(link, rule), rule.findtext("description") or rule.get("description", ""))
            for link, rule in (*own, *self._linked(entry, "rule"))
        ]

    def _linked(self, entry: Element, kind: str) -> Iterator[tuple[Element, Element]]:
        """A link whose target is in a file that was not given still has a name."""
        for link in islice(children(entry, "infoLinks"), MOST_PARTS):
            if link.get("type") == kind:
                target = self.target(link)
                yield link, link if target is None else target


def _label(link: Element, rule: Element) -> str:
    label = rule.get("name", "")
    for change in islice(children(link, "modifiers"), 10):
        if change.get("field") == "name" and change.find("conditions") is None:
            # Some lists were typed into `join`, the separator, in place of `value`.
            added = f"{change.get('join', '')} {change.get('value', '')}"
            label = added if change.get("type") == "set" else f"{label} {added}"
    return label[:200]


def walk(holder: Element, above: tuple[Element, ...] = ()) -> Iterator[tuple[Element, ...]]:
    """Each entry as it is written, after the document, entries and groups that hold it."""
    for part in children(holder, *_ENTRIES, *_GROUPS):
        if not is_group(part):
            yield (*above, holder, part)
        yield from walk(part, (*above, holder))
