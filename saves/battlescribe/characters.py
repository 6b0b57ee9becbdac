"""A character card from an entry with a stat line."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args
from xml.etree.ElementTree import Element

from msgspec.structs import replace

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
from saves.files import Table

USUAL_RECOVERY = 3
_CLASS_OF: dict[str, v.Class] = {"ki": "warrior", "magical": "mystic", "subterfuge": "prowler"}
_FACTIONS = {"light": "light", "dark": "dark", "neutral": "unaligned", "unaligned": "unaligned"}
_MARKS = ("agent", "pilot", "optional-leader", "special-abilities")
_FIGURES = re.compile(r"([0-9]{1,3}|[^0-9/]{1,20})(?: ?/ ?([0-9]{1,3}))?")
# Commas part a pilot's innate abilities, but not within brackets or after a colon.
_LABEL = re.compile(r"(?:[^,(:]|\([^)]*\)?|:.*)+")
_IS_A_GEAR = re.compile(r"\bis a gear\b", re.I)
_NO_CARDS = re.compile(r"cannot (?:be assigned|be associated with|has) advantage cards")


class CharacterEntry(NamedTuple):
    entry: Element
    skills: Sequence[Element] = ()
    """One of them is chosen with the army, or else as the game starts."""
    groups: Sequence[Element] = ()
    """The groups of its options. A text on one of these is the character's own."""
    homes: Sequence[str] = ()
    """The organizations whose catalogues offer it."""


class ReadCharacter(NamedTuple):
    """A card without the data's options, and what reading those needs."""

    card: Character
    entry: Element
    context: SourceContext
    skills: dict[Element, list[Ability]]
    text_names: dict[str, str]
    """The names of its texts, by fingerprint."""
    group_keys: dict[str, Table]
    """Keys that a script gives to every option of a group, by the group's name."""


def read_character(
    stat_entry: CharacterEntry, catalogue: Catalogue, report: Report
) -> ReadCharacter:
    """Raises Invalid for a stat line that cannot be read."""
    entry, name = stat_entry.entry, name_of(stat_entry.entry)
    own = catalogue.profiles(entry)
    own += [profile for group in stat_entry.groups for profile in catalogue.profiles(group)]
    figures, secondary = _figures(next(profile for profile in own if profile.stats).stats)
    if "recovery" not in figures:
        pilots = sorted((p for g in stat_entry.groups for p in catalogue.parts(g)), key=cost_of)
        lines = [profile for pilot in pilots for profile in catalogue.profiles(pilot)]
        figures["recovery"] = pilot_recovery(name, lines, report)
    innates, reader = Innates(), CardTexts(name, entry.get("id", ""), report, catalogue.card_key)
    texts = read_texts(entry, own, catalogue, innates, reader)
    context = _text_context(name, secondary, texts)
    reader.expect(texts)
    abilities = [ability for text in texts for ability in reader.read(text, context)]
    skills = _skills(stat_entry, catalogue, context, reader)
    listed_skills = [ability for own_skills in skills.values() for ability in own_skills]
    abilities += one_to_choose(listed_skills) if len(skills) > 1 else listed_skills
    marks = catalogue.categories(entry)
    marks += ["agent" for profile in own if slug(profile.name) == "agent"]
    card = Character(
        id=slug(name),
        name=name,
        level=cost_of(entry),
        abilities=named_apart(reader.amended(abilities), name, report),
        about=_secondary_text(secondary),
        gear=words(name)[:1] == ("gear",) or any(_IS_A_GEAR.search(p.text) for p in own),
        **innates.keys(),
        **figures,
        **_allegiance(name, marks, stat_entry.homes, abilities, report),
    )
    groups = [keys for table in reader.card_keys for keys in table.pop("options_in", ())]
    card = with_card_keys(_with_its_limits(_with_its_zone(card), report), reader.card_keys)
    group_keys = {keys.pop("group"): keys for keys in groups}
    chosen = skills if len(skills) > 1 else {}
    return ReadCharacter(card, entry, context, chosen, reader.own_names, group_keys)


def _secondary_text(secondary: dict[str, int]) -> str:
    figures = listed(f"{title(stat)} {figure}" for stat, figure in secondary.items())
    return f"Secondary figures: {figures}." if figures else ""


def read_texts(
    entry: Element,
    profiles: list[Profile],
    catalogue: Catalogue,
    innates: Innates,
    reader: CardTexts,
) -> list[Passage]:
    """The texts of a character or an option that give abilities. The others go into `innates`."""
    texts = _passages(reader.owner, profiles, reader.report)
    texts += _rule_passages(entry, catalogue, profiles, innates, reader.report)
    explanations = [text for text in texts if _is_explanation(text, innates)]
    for text in explanations:
        reader.account_for(text, "card key")
    texts = [text for text in texts if text not in explanations][:40]
    if "damage-resistance" in innates.names:
        return [_dodge_as_reaction(text) for text in texts]
    return texts


def _with_its_limits(card: Character, report: Report) -> Character:
    """A Gear holds no cards, an Agent serves its organization, and a Summoner has an affinity."""
    if card.gear and "no-cards" not in card.innate:
        card = replace(card, innate=(*card.innate, "no-cards"))
    if card.role == "agent" and card.organization:
        card = replace(card, only_in=(card.organization,))
    if card.summoner and not card.affinities:
        report.assume(card.name, "the data gives it no affinity, so it has Light, Dark and Void")
        card = replace(card, affinities=("light", "dark", "void"))
    return card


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


def pilot_recovery(name: str, profiles: list[Profile], report: Report) -> int:
    """By the first pilot's line that gives one."""
    for profile in profiles:
        cell = profile.cells.get("recharge", "").replace(" ", "")
        if re.fullmatch(r"[oO0○●•]{1,9}", cell):
            return len(cell)
        if re.fullmatch(r"[1-9]", cell):
            return int(cell)
    report.assume(name, f"no pilot gives its recovery, so it is the usual {USUAL_RECOVERY}")
    return USUAL_RECOVERY


def _passages(name: str, profiles: list[Profile], report: Report) -> list[Passage]:
    line = next((profile for profile in profiles if profile.stats), None)
    forms = {p.group: p for p in profiles if p.stats and line and p.group != line.group}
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
    entry: Element,
    catalogue: Catalogue,
    profiles: list[Profile],
    innates: Innates,
    report: Report,
) -> list[Passage]:
    """Named rules that the game has go into `innates`; the others stay as text."""
    rules = catalogue.rules(entry)
    found = []
    for label, text in rules:
        if innates.take(label):
            continue
        if words(label) == ("immunity",):
            if not any("immunity" in p.cells.get("innate-abilities", "").lower() for p in profiles):
                report.skip(f"{name_of(entry)}, Immunity", "the data does not say to what")
        else:
            text = " ".join(tidy(text).split())[:2000]
            found.append(Passage(Header(card_name(label)), text, "a rule that the game lacks"))
    for profile in profiles:
        for label in _LABEL.findall(profile.cells.get("innate-abilities", "")[:200]):
            known = any(words(label)[:1] == words(rule.label)[:1] for rule in rules)
            if slug(label) and not innates.take(label) and not known:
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
    if name == "affinity":
        return innates.take(f"affinity {passage.text[:100]}")
    return name in _MARKS or (name == "equipment" and innates.take(name))


def _skills(
    stat_entry: CharacterEntry, catalogue: Catalogue, context: SourceContext, reader: CardTexts
) -> dict[Element, list[Ability]]:
    found = {}
    for skill in stat_entry.skills[:8]:
        texts = [text for p in catalogue.profiles(skill) for text in passages(p.name, p.text)]
        found[skill] = [ability for text in texts[:4] for ability in reader.read(text, context)]
    return found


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
            return replace(card, zone=ability.effects[0].amount, abilities=others)
    return card
