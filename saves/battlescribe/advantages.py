"""An advantage card from an entry: its kind, who may take it, and what it does."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, cast, get_args
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, UnitTest
from engine.cards.characters import Advantage, Character
from engine.text import slug, title
from saves.battlescribe.abilities import named_apart
from saves.battlescribe.card_texts import CardTexts
from saves.battlescribe.entries import Catalogue, Profile, cost_of, is_group, limit_of, name_of
from saves.battlescribe.headers import Header, Passage, card_name, passages, under_lead_in
from saves.battlescribe.markup import children
from saves.battlescribe.report import Report
from saves.battlescribe.rules_scripts import with_card_keys
from saves.battlescribe.translation import AbilityKeys, SourceContext, translate
from saves.battlescribe.wording import Words, runs, tidy, words

_TEAM = re.compile(r"([^.:\n]{1,200}?) form a team\b", re.I)
_PLAIN_TEAM = re.compile(r"(?:(?:and )?get|gaining) the following special abilities|")
_SECTION = re.compile(r"(.{1,60}?)(?:['’]s?)? Additional (?:Abilit(?:y|ies)|Skills?):?", re.I)
_FOR_ALL = re.compile(r"Combined Abilit(?:y|ies):?", re.I)
_ONLY = re.compile(r"([\w ]{1,40}?)(?: units?| characters?)? only\.? ?", re.I)


class ImportedCharacters:
    """The characters that were imported, as a card's restrictions and text name them."""

    def __init__(
        self,
        by_entry: Mapping[str, Character],
        by_category: Mapping[str, list[str]],
        text_names: Mapping[str, str],
    ) -> None:
        self.text_names = text_names
        """The names of their abilities, by fingerprint."""
        self.by_entry, self.by_category = by_entry, by_category
        self._by_name = {words(card.name): card for card in by_entry.values()}
        self._by_part: dict[Words, list[Character]] = {}
        for card in self._by_name.values():
            for run in runs(card.name):
                self._by_part.setdefault(run, []).append(card)

    def called(self, name: str) -> Character | None:
        """By its name, or by a part of it that is no other's."""
        found = self._by_part.get(words(name), [])
        return self._by_name.get(words(name)) or (found[0] if len(found) == 1 else None)

    def key(self, name: str) -> str:
        card = self.called(name)
        return slug(card.name if card else card_name(name))


def card_profile(entry: Element, catalogue: Catalogue) -> Profile | None:
    return next((p for p in catalogue.profiles(entry) if "advantage" in p.type), None)


def kind_of(profile: Profile, above: Sequence[Element]) -> v.CardKind | None:
    """Most cards leave their type blank, and only the group that holds them tells."""
    groups = (name_of(group) for group in reversed(above) if is_group(group))
    said = (word for text in (profile.cells.get("type", ""), *groups) for word in words(text[:60]))
    return next((cast(v.CardKind, word) for word in said if word in get_args(v.CardKind)), None)


def read_advantage(
    entry: Element,
    profile: Profile,
    kind: v.CardKind,
    catalogue: Catalogue,
    imported: ImportedCharacters,
    report: Report,
) -> Advantage:
    name, text = name_of(entry), tidy(profile.text)[: limits.LONGEST_TEXT]
    only, needs, not_for = _restrictions(entry, catalogue, imported, report)
    if (said := _ONLY.match(text)) and slug(said[1]) in (*v.ORGANIZATIONS, *get_args(v.Class)):
        only, text = only | _test(slug(said[1]), imported), text[said.end() :]

    def lookup(key: str) -> str | None:
        return imported.text_names.get(key) or catalogue.card_key(key)

    reader = CardTexts(name, entry.get("id", ""), report, lookup)
    terms: AbilityKeys = {}
    if kind == "team":
        abilities, members = _team(text, imported, reader)
        needs, terms = members or needs, {"copies": 1}
    else:
        abilities, terms = _single(text, profile, kind, reader), reader.terms
    if "level_at_most" in terms:
        only["level_at_most"] = terms["level_at_most"]
    plain = [Ability(name=name, text=text or name)] == abilities
    card = Advantage(
        id=slug(name),
        name=name,
        kind=kind,
        cost=cost_of(entry),
        text=(text or name) if plain else "",
        revealed="revealed" in terms,
        discard="discard" in terms,
        only=UnitTest(**only) if only else None,
        needs=tuple(dict.fromkeys(needs)),
        copies=terms.get("copies") or limit_of(entry, "max", scope="roster") or None,
        not_for=not_for,
        abilities=() if plain else named_apart(reader.amended(abilities), name, report),
    )
    return with_card_keys(card, reader.card_keys)


def _single(text: str, profile: Profile, kind: v.CardKind, reader: CardTexts) -> list[Ability]:
    name, context = reader.owner, SourceContext(card=True)
    circles = re.fullmatch(r"[oO0]{1,9}", profile.cells.get("actions", ""))
    header = Header(name, "effect", cost=len(circles[0])) if circles else Header(name)
    if re.match(r"actions?\W+o+ \(reactive\)", text, re.I):
        header = header._replace(reactive=True)
    passage = Passage(header, text)
    ability = translate(passage, context).ability
    # An army's card goes to each of its units, which a text about "the owner" does not mean.
    if kind in ("plot", "organization") and any(
        effect.stat != "initiative" for effect in ability.effects
    ):
        passage = passage._replace(doubt="it belongs to the army, and its text speaks of one unit")
    return list(reader.read(passage, context))


def _team(
    text: str, imported: ImportedCharacters, reader: CardTexts
) -> tuple[list[Ability], list[str]]:
    name = reader.owner
    sections: list[tuple[list[str], list[str]]] = [([], [])]
    for line in text.splitlines():
        if (heading := _SECTION.fullmatch(line)) or _FOR_ALL.fullmatch(line):
            sections.append((_names(heading[1]) if heading else [], []))
        else:
            sections[-1][1].append(line)
    members, lead = _opening(sections[0][1])
    members = members or [owner for owners, _ in sections for owner in owners]
    if absent := [member for member in members if not imported.called(member)]:
        reason = "no army can take it until a pack has " + ", ".join(map(card_name, absent))
        reader.report.assume(name, reason)
    keys = [imported.key(member) for member in members]
    reader.own_names |= {f"member-{place}": key for place, key in enumerate(keys, 1)}
    texts = []
    for owners, lines in sections[:12]:
        holders = tuple(imported.key(_as_member(owner, members)) for owner in owners or members)
        card = imported.called(owners[0]) if len(owners) == 1 else None
        context = SourceContext(card.name if card else owners[0] if len(owners) == 1 else "")
        for passage in passages(name, "\n".join(lines))[:12] if lines else ():
            only = UnitTest(character=holders) if holders else None
            texts.append((under_lead_in(passage, lead) if lead else passage, context, only))
    reader.expect(passage for passage, *_ in texts)
    abilities = [
        replace(ability, only=ability.only or only)
        for passage, context, only in texts
        for ability in reader.read(passage, context)
    ]
    return _by_owner(abilities) or [Ability(name=name, text=text or name)], keys


def _opening(lines: list[str]) -> tuple[list[str], str]:
    """The members, and any words that go beyond naming them. That line is taken from `lines`."""
    if not lines or not (found := _TEAM.match(lines[0])):
        return [], ""
    rest = lines.pop(0)[found.end() :].strip(" .,")
    return _names(found[1]), "" if _PLAIN_TEAM.fullmatch(" ".join(words(rest))) else rest


def _names(text: str) -> list[str]:
    return [name.strip() for name in re.split(r",|\band\b", text) if slug(name)][:8]


def _as_member(owner: str, members: list[str]) -> str:
    """A heading may shorten a name, or misplace its apostrophe."""
    forms = (words(owner), words(owner.removesuffix("s")))
    return next((m for form in forms for m in members if form in runs(m)), owner)


def _by_owner(abilities: list[Ability]) -> list[Ability]:
    """Members often have abilities of one name: each is marked with whose it is."""
    ids = [ability.id for ability in abilities]
    return [
        replace(a, name=card_name(f"{a.name} ({title(a.only.character[0])})"))
        if ids.count(a.id) > 1 and a.only
        else a
        for a in abilities
    ]


def _restrictions(
    entry: Element, catalogue: Catalogue, imported: ImportedCharacters, report: Report
) -> tuple[dict[str, Any], list[str], tuple[UnitTest, ...]]:
    """The data hides a card from those who may not take it."""
    only: dict[str, Any] = {}
    needs, not_for = [], []
    for change in children(entry, "modifiers"):
        if (change.get("field"), change.get("value")) != ("hidden", "true"):
            continue
        for condition in [part for part in change.iter() if "childId" in part.attrib][:20]:
            child = condition.get("childId", "")
            target, card = catalogue.by_id.get(child), imported.by_entry.get(child)
            test = (condition.get("type"), condition.get("value", "").removesuffix(".0"))
            if card and test in (("equalTo", "0"), ("lessThan", "1")):
                needs.append(slug(card.name))
            elif test[0] == "notInstanceOf" and target is not None:
                found = {"character": (slug(card.name),)} if card else None
                for key, names in (found or _test(slug(name_of(target)), imported)).items():
                    only[key] = only.get(key, ()) + names
            elif test[0] == "instanceOf" and target is not None:
                barred: dict[str, Any] = {"character": (slug(card.name),)} if card else {}
                not_for.append(UnitTest(**(barred or _test(slug(name_of(target)), imported))))
            else:
                report.skip(name_of(entry), "a restriction in the data was not understood")
    if len(only) > 1:
        report.assume(name_of(entry), "its holder must meet all of its restrictions")
    return only, needs, tuple(not_for)


def _test(category: str, imported: ImportedCharacters) -> dict[str, Any]:
    if category in ("light", "dark", "neutral"):
        return {"faction": (category.replace("neutral", "unaligned"),)}
    if category in get_args(v.Class):
        return {"classes": (category,)}
    if category == "summoner":
        return {"kind": (category,)}
    holders = imported.by_category.get(category)
    organized = any(card.organization == category for card in imported.by_entry.values())
    if holders and not organized and category != "wanderer":
        return {"character": tuple(dict.fromkeys(holders))}
    return {"organization": (category,)}
