"""A character card from an entry with a stat line, and the options taken with it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args
from xml.etree.ElementTree import Element

from attrs import evolve

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability
from engine.cards.characters import Character
from engine.errors import Invalid
from engine.text import listed, slug, title
from saves.battlescribe.abilities import Innates, named_apart, one_to_choose
from saves.battlescribe.card_texts import CardTexts
from saves.battlescribe.entries import STAT_COLUMNS, Catalogue, Profile, cost_of, name_of
from saves.battlescribe.headers import Header, Passage, card_name, passages, under_lead_in
from saves.battlescribe.report import Report
from saves.battlescribe.rules_scripts import fingerprint, shipped_scripts, with_card_keys
from saves.battlescribe.translation import SourceContext, translate
from saves.battlescribe.wording import sentences, tidy, words

USUAL_RECOVERY = 3
_CLASS_OF: dict[str, v.Class] = {"ki": "warrior", "magical": "mystic", "subterfuge": "prowler"}
_FACTIONS = {"light": "light", "dark": "dark", "neutral": "unaligned", "unaligned": "unaligned"}
_MARKS = ("agent", "pilot", "optional-leader")
_FIGURES = re.compile(r"([0-9]{1,3}|[^0-9/]{1,20})(?: ?/ ?([0-9]{1,3}))?")
# Commas part a pilot's innate abilities, but not within brackets or after a colon.
_LABEL = re.compile(r"(?:[^,(:]|\([^)]*\)?|:.*)+")
_NO_CARDS = re.compile(r"cannot (?:be assigned|be associated with|has) advantage cards")


class CharacterEntry(NamedTuple):
    entry: Element
    options: Sequence[Element] = ()
    """Taken, and paid for."""
    skills: Sequence[Element] = ()
    """One of them is chosen as the game starts."""
    homes: Sequence[str] = ()
    """The organizations whose catalogues offer it."""


def read_character(stat_entry: CharacterEntry, catalogue: Catalogue, report: Report) -> Character:
    """Raises Invalid for a stat line that cannot be read."""
    name = name_of(stat_entry.entry)
    own = catalogue.profiles(stat_entry.entry)
    extras = [profile for option in stat_entry.options for profile in catalogue.profiles(option)]
    line = next(profile for profile in own if profile.stats)
    figures, secondary = _figures(line.stats)
    if "recovery" not in figures:
        figures["recovery"] = _recovery(name, extras, report)
    innates = Innates()
    texts = [*_passages(name, line, own, report), *_passages(name, line, extras, report)]
    texts += _rule_passages(stat_entry, catalogue, extras, innates, report)
    reader = CardTexts(name, stat_entry.entry.get("id", ""), report, catalogue.card_key)
    explanations = [text for text in texts if _is_explanation(text, innates)]
    for text in explanations:
        reader.account_for(text, "card key")
    texts = [text for text in texts if text not in explanations]
    if "damage-resistance" in innates.names:
        texts = [_dodge_as_reaction(text) for text in texts]
    context = _text_context(name, secondary, texts := texts[:40])
    reader.expect(texts)
    abilities = [ability for text in texts for ability in reader.read(text, context)]
    abilities += _skills(stat_entry, catalogue, context, reader)
    marks = catalogue.categories(stat_entry.entry)
    marks += [mark for option in stat_entry.options for mark in catalogue.categories(option)]
    marks += ["agent" for profile in own if slug(profile.name) == "agent"]
    card = Character(
        id=slug(name),
        name=name,
        level=sum(map(cost_of, (stat_entry.entry, *stat_entry.options))),
        range=innates.range,
        innate=tuple(innates.names),
        immune=tuple(innates.immune),
        abilities=named_apart(reader.amended(abilities), name, report),
        **figures,
        **_allegiance(name, marks, stat_entry.homes, abilities, report),
    )
    return with_card_keys(_with_its_zone(card), reader.card_keys)


def _text_context(name: str, secondary: dict[str, int], texts: list[Passage]) -> SourceContext:
    context = SourceContext(name, secondary, tuple(text.header.name for text in texts))
    unscripted = (text for text in texts if fingerprint(text) not in shipped_scripts())
    powers = (translate(t, context).ability for t in unscripted if t.header.kind == "passive")
    return context._replace(by_hand=tuple(power.name for power in powers if not power.automated))


def _dodge_as_reaction(passage: Passage) -> Passage:
    """The game lets no such unit dodge, so its own special dodge has to be a plain reaction."""
    if passage.header.kind not in ("dodge", "counter"):
        return passage
    text = f"A special {passage.header.kind}. {passage.text}"[: limits.LONGEST_TEXT]
    header = passage.header._replace(kind="reaction")
    return Passage(header, text, "Damage Resistance would forbid it")


def _figures(cells: dict[str, str]) -> tuple[dict[str, Any], dict[str, int]]:
    """AP is recovery/maximum, movement is walk/run, and any other slash is primary/secondary."""
    figures, secondary = {}, {}
    for key in STAT_COLUMNS:
        found = _FIGURES.fullmatch(" ".join(cells.get(key, "").replace('"', "").split()))
        pair = key in ("ap", "movement")
        if not found or (pair and not found[2]) or not (found[1].isdecimal() or key == "ap"):
            raise Invalid(f'its {key} is "{tidy(cells.get(key, ""))[:20]}", not a figure')
        first, second = (
            ("recovery", "max_ap") if key == "ap" else ("walk", "run") if pair else (key, "")
        )
        if found[1].isdecimal():
            figures[first] = int(found[1])
        if second:
            figures[second] = int(found[2])
        elif found[2]:
            secondary[key] = int(found[2])
    return figures, secondary


def _recovery(name: str, extras: list[Profile], report: Report) -> int:
    for profile in extras:
        cell = profile.cells.get("recharge", "").replace(" ", "")
        if re.fullmatch(r"[oO0○●•]{1,9}", cell):
            return len(cell)
        if re.fullmatch(r"[1-9]", cell):
            return int(cell)
    report.assume(name, f"no pilot gives its recovery, so it is the usual {USUAL_RECOVERY}")
    return USUAL_RECOVERY


def _passages(name: str, line: Profile, profiles: list[Profile], report: Report) -> list[Passage]:
    forms = {p.group: p for p in profiles if p.stats and p.group != line.group}
    shared = {(p.name, p.text) for p in profiles if p.group not in forms}
    found = []
    for profile in profiles:
        if profile.stats and profile is not line:
            report.assume(name, "it has two stat lines: the first stands, the other is by hand")
            figures = ", ".join(f"{title(key)} {cell}" for key, cell in profile.stats.items())
            text = tidy(f"Its other form has {figures}.")[:400]
            found.append(Passage(Header(card_name(profile.name)), text, "a second stat line"))
        elif profile.pilot:
            text = profile.cells.get("as-pilot", "")
            found += passages(profile.name, text) if slug(text) else []
        elif profile.group not in forms:
            found += [] if profile.stats else passages(profile.name, profile.text)
        elif (profile.name, profile.text) not in shared:
            lead = f"Only as {card_name(forms[profile.group].name)}."
            found += [under_lead_in(text, lead) for text in passages(profile.name, profile.text)]
    return found


def _rule_passages(
    stat_entry: CharacterEntry,
    catalogue: Catalogue,
    extras: list[Profile],
    innates: Innates,
    report: Report,
) -> list[Passage]:
    """Named rules that the game has go into `innates`; the others stay as text."""
    rules = [
        rule for entry in (stat_entry.entry, *stat_entry.options) for rule in catalogue.rules(entry)
    ]
    found = []
    for label, text in rules:
        if innates.take(label):
            continue
        if words(label) == ("immunity",):
            report.skip(f"{name_of(stat_entry.entry)}, Immunity", "the data does not say to what")
        else:
            text = " ".join(tidy(text).split())[:2000]
            found.append(Passage(Header(card_name(label)), text, "a rule that the game lacks"))
    for profile in extras:
        for label in _LABEL.findall(profile.cells.get("innate-abilities", "")[:200]):
            known = any(words(label)[:1] == words(rule.label)[:1] for rule in rules)
            if slug(label) and not known and not innates.take(label):
                found.append(Passage(Header(card_name(label)), "", "a rule that the game lacks"))
    return found


def _is_explanation(passage: Passage, innates: Innates) -> bool:
    """A profile that only explains an innate ability, or how the character joins an army."""
    name = slug(passage.header.name)
    if passage.header.kind != "passive" or fingerprint(passage) in shipped_scripts():
        return False
    if _NO_CARDS.search(" ".join(words(passage.text))):
        innates.take("no cards")
        return name in _MARKS or len(sentences(passage.text)) == 1
    return name in _MARKS or (name == "equipment" and innates.take(name))


def _skills(
    stat_entry: CharacterEntry, catalogue: Catalogue, context: SourceContext, reader: CardTexts
) -> list[Ability]:
    profiles = [profile for skill in stat_entry.skills for profile in catalogue.profiles(skill)]
    texts = [text for profile in profiles for text in passages(profile.name, profile.text)]
    skills = [ability for text in texts[:8] for ability in reader.read(text, context)]
    skills = list(named_apart(skills, context.name, reader.report))
    return one_to_choose(skills) if len(skills) > 1 else skills


def _allegiance(
    name: str, marks: list[str], homes: Sequence[str], abilities: list[Ability], report: Report
) -> dict[str, Any]:
    faction = next((_FACTIONS[mark] for mark in marks if mark in _FACTIONS), None)
    classes = [kind for kind in get_args(v.Class) if kind in marks]
    organization = next((mark for mark in marks if mark in (*v.ORGANIZATIONS, *homes)), None)
    guesses = [] if faction else ["no faction, so it is unaligned"]
    if not classes:
        types = {ability.type for ability in abilities}
        classes = [kind for key, kind in _CLASS_OF.items() if key in types] or ["warrior"]
        guesses.append(f"no class, so its abilities make it a {listed(classes)}")
    if not organization and "wanderer" not in marks:
        organization = homes[0] if len(set(homes)) == 1 else None
        joins = f"joins its catalogue's, {title(organization)}" if organization else "is a wanderer"
        guesses.append(f"no organization, so it {joins}")
    if guesses:
        report.assume(name, "; ".join(guesses))
    return {
        "faction": faction or "unaligned",
        "classes": tuple(classes),
        "organization": organization,
        "role": next((role for role in get_args(v.Role) if role in marks), None),
    }


def _with_its_zone(card: Character) -> Character:
    """A power that only states a Control Zone is the card's own figure."""
    for ability in card.abilities:
        if [(e.do, e.stat, e.on) for e in ability.effects] == [("set", "zone", "use")]:
            others = tuple(other for other in card.abilities if other is not ability)
            return evolve(card, zone=ability.effects[0].amount, abilities=others)
    return card
