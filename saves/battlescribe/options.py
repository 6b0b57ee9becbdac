"""A character's options, from the entries that can be chosen under it, with the data's limits."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from engine import limits
from engine.cards.abilities import Ability, Effect
from engine.cards.characters import Character, CharacterOption, OptionGroup
from engine.cards.options import ADDED
from engine.text import slug
from saves.battlescribe.abilities import CHOICE, Innates, named_apart
from saves.battlescribe.card_texts import CardTexts
from saves.battlescribe.characters import ReadCharacter, pilot_recovery, read_texts
from saves.battlescribe.entries import Catalogue, cost_of, is_group, limit_of, name_of
from saves.battlescribe.headers import card_name
from saves.battlescribe.report import Report
from saves.battlescribe.rules_scripts import with_card_keys

SECOND_CHOICE = "Second Skill"
_BONUS = re.compile(r"\+([0-9]) (attack|damage|defense|armor)\b", re.I)


class Choice(NamedTuple):
    entry: Element
    group: Element | None
    """The innermost that holds it."""


def option_id(entry: Element) -> str:
    """A sign is part of it, and the circles and brackets of an action's heading are not."""
    name = re.sub(r"^[oO0]+\+? ?[—–-] ?| ?\(.*", "", name_of(entry)) or name_of(entry)
    return slug(name) or "option"


def with_its_options(
    read: ReadCharacter, choices: Sequence[Choice], catalogue: Catalogue, report: Report
) -> tuple[Character, dict[Element, str]]:
    """The card, and the id of each entry's option."""
    groups = list(dict.fromkeys(choice.group for choice in choices if choice.group is not None))
    reader = _OptionReader(read, groups, catalogue, report)
    options: dict[str, CharacterOption] = {}
    ids = {}
    for choice in choices[: limits.MOST_ABILITIES - len(read.card.options)]:
        option = reader.option(choice)
        key = option.id if option.id not in options else f"{option.id[:50]}-{len(options)}"
        options[key], ids[choice.entry] = replace(option, id=key), key
    budgets = (limit_of(part, "max", of_costs=True) for part in reader.all_groups())
    card = replace(
        read.card,
        options=(*read.card.options, *options.values()),
        option_groups=(*read.card.option_groups, *reader.limited_groups(choices)),
        upgrade_limit=next((budget for budget in budgets if budget is not None), None),
    )
    return card, ids


class _OptionReader:
    def __init__(
        self, read: ReadCharacter, groups: list[Element], catalogue: Catalogue, report: Report
    ) -> None:
        self.read, self.card, self.groups = read, read.card, groups
        self.catalogue, self.report = catalogue, report

    def all_groups(self) -> list[Element]:
        return [part for part in self.catalogue.parts(self.read.entry) if is_group(part)]

    def option(self, choice: Choice) -> CharacterOption:
        entry, group = choice
        keys: dict[str, Any] = {"id": option_id(entry), "name": name_of(entry)}
        keys |= {"level": cost_of(entry), "group": self._name_if_limited(group)}
        if skills := self.read.skills.get(entry):
            others = [a.name for abilities in self.read.skills.values() for a in abilities]
            keys |= {"name": skills[0].name, "abilities": tuple(skills)}
            return CharacterOption(**keys, drops=(*others, CHOICE, SECOND_CHOICE))
        if (widened := next((g for g in self.groups if _depends_on(g, entry)), None)) is not None:
            return CharacterOption(**keys, **self._second_skill(entry, widened))
        option = self._from_its_texts(entry, keys)
        aligned = self.read.group_keys.get(slug(name_of(group))) if group is not None else None
        return with_card_keys(option, [aligned or {}])

    def _second_skill(self, entry: Element, group: Element) -> dict[str, Any]:
        """It brings the secondary figures, or else those that its name states."""
        card, secondary = self.card, self.read.context.secondary
        keys: dict[str, Any] = {key: n - getattr(card, key) for key, n in secondary.items()}
        keys = keys or {stat.lower(): int(n) for n, stat in _BONUS.findall(name_of(entry))}
        if not keys:
            reason = "the data gives no secondary figures, so it only adds a skill"
            self.report.assume(f"{card.name}, {name_of(entry)}", reason)
        again = [replace(a, name=SECOND_CHOICE) for a in card.abilities if a.name == CHOICE]
        return keys | {"widens": self._name_if_limited(group), "abilities": tuple(again)}

    def _from_its_texts(self, entry: Element, keys: dict[str, Any]) -> CharacterOption:
        card, catalogue, name = self.card, self.catalogue, name_of(entry)
        profiles, innates, subject = catalogue.profiles(entry), Innates(), f"{card.name}, {name}"
        texts = CardTexts(card.name, entry.get("id", ""), self.report, catalogue.card_key)
        texts.own_names |= self.read.text_names
        passages = read_texts(entry, profiles, catalogue, innates, texts)
        texts.expect(passages)
        abilities = [a for passage in passages for a in texts.read(passage, self.read.context)]
        amended = [a for a in texts.amended(card.abilities) if a not in card.abilities]
        if not (profiles or catalogue.rules(entry)):
            self.report.assume(subject, "it has no text, so it changes only the level")
        figures, abilities = _figures_apart(card, texts.amended(abilities))
        option = CharacterOption(
            **keys | figures | innates.keys() | self._role(entry),
            abilities=(*named_apart(_apart_from(card, abilities), subject, self.report), *amended),
        )
        if option.kind == "pilot":
            option = replace(option, recovery=pilot_recovery(subject, profiles, self.report))
        return with_card_keys(option, texts.card_keys)

    def _role(self, entry: Element) -> dict[str, Any]:
        """The data marks a Leader's option, or marks the character once it is taken."""
        catalogue = self.catalogue
        marks = [
            catalogue.card_key(change.get("value", ""))
            for change in self.read.entry.iterfind("modifiers/modifier")
            if change.get("field") == "category" and _names(change, entry)
        ]
        leads = "leader" in (*marks, *catalogue.categories(entry))
        if any(profile.pilot for profile in catalogue.profiles(entry)):
            return {"kind": "pilot", "role": "leader" if leads else None}
        return {"kind": "leader" if leads else "upgrade"}

    def _is_of_pilots(self, group: Element) -> bool:
        parts = self.catalogue.parts(group)
        return any(profile.pilot for part in parts for profile in self.catalogue.profiles(part))

    def _excluded_by(self, group: Element) -> list[Element]:
        return [other for other in self.groups if other is not group and _depends_on(group, other)]

    def _name_if_limited(self, group: Element | None) -> str:
        if group is None:
            return ""
        if self._is_of_pilots(group):
            return "pilots"
        if any(part in self.read.skills for part in self.catalogue.parts(group)):
            return "skills"
        limited = limit_of(group, "max") is not None or self._excluded_by(group)
        return card_name(name_of(group)) if limited else ""

    def limited_groups(self, choices: Sequence[Choice]) -> Iterator[OptionGroup]:
        """Skills that are not picked with the army are chosen as the game starts."""
        named = {name: group for group in self.groups if (name := self._name_if_limited(group))}
        for name, group in named.items():
            size, most = sum(c.group is group for c in choices), limit_of(group, "max")
            most = 1 if name in ("pilots", "skills") else size if most is None else most
            excludes = tuple(filter(None, map(self._name_if_limited, self._excluded_by(group))))
            yield OptionGroup(name=name, least=int(name == "pilots"), most=most, excludes=excludes)


def _names(change: Element, entry: Element) -> bool:
    wanted = entry.get("id")
    return wanted is not None and any(part.get("childId") == wanted for part in change.iter())


def _depends_on(group: Element, entry: Element) -> bool:
    """Whether a limit of the group changes when the entry is taken."""
    return any(_names(change, entry) for change in group.iterfind("modifiers/modifier"))


def _apart_from(card: Character, abilities: list[Ability]) -> list[Ability]:
    """An option's ability would replace a namesake on the card."""
    own = {ability.id for ability in card.abilities}
    return [replace(a, name=card_name(f"{a.name[:50]} 2")) if a.id in own else a for a in abilities]


def _figures_apart(
    card: Character, abilities: list[Ability]
) -> tuple[dict[str, Any], list[Ability]]:
    """A plain change to a figure becomes the option's own, so that the card shows the new one."""
    figures: dict[str, Any] = {}
    rest = []
    for ability in abilities:
        always_on = ability.kind == "passive" and not ability.when
        kept = tuple(e for e in ability.effects if not (always_on and _fold(card, e, figures)))
        rest += [replace(ability, effects=kept)] if kept or not ability.effects else []
    return figures, rest


def _fold(card: Character, effect: Effect, figures: dict[str, Any]) -> bool:
    """Adds the effect to the figures, if it is only a figure."""
    if (effect.on, effect.to) != ("use", "self") or effect.when or effect.only or effect.per:
        return False
    key = (effect.stat or "").replace("-", "_")
    if effect.do not in ("modify", "set") or key not in (*ADDED, "recovery"):
        return False
    change = effect.amount - getattr(card, key) * (effect.do == "set")
    figures[key] = figures.get(key, card.recovery if key == "recovery" else 0) + change
    return True
