"""A card's list of abilities, from its passages of text and its named rules."""

import re
from collections.abc import Iterable
from typing import Any, cast, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Condition, Effect, EffectOption, UnitTest
from engine.text import slug
from saves.battlescribe.numbering import free_name
from saves.battlescribe.report import Report
from saves.battlescribe.wording import words

CHOICE = "Chosen Skill"
_RANGED = re.compile(r"(?:ranged|distance) attack (?:distance )?([1-9][0-9]?)(?: inches)?")


class Innates(Struct):
    names: list[v.Innate] = field(default_factory=list)
    immune: list[v.StateName] = field(default_factory=list)
    range: int | None = None
    summoner: int = 0
    affinities: list[v.Affinity] = field(default_factory=list)

    def keys(self) -> dict[str, Any]:
        """As a character or an option has them."""
        return {
            "innate": tuple(self.names), "immune": tuple(self.immune), "range": self.range,
            "summoner": self.summoner, "affinities": tuple(self.affinities),
        }  # fmt: skip

    def take(self, label: str) -> bool:
        """Whether the game has this innate ability."""
        name = "-".join(said := words(label))
        if name in get_args(v.Innate):
            self.names += [] if name in self.names else [cast(v.Innate, name)]
        elif ranged := _RANGED.fullmatch(" ".join(said)):
            self.range = int(ranged[1])
        elif said[:1] in (("summoner",), ("affinity",)):
            return self._take_summoning(said)
        elif said[:1] == ("immunity",):
            states = [word for word in said[1:] if word not in ("and", "to")]
            known = [cast(v.StateName, word) for word in states if word in v.STATES]
            self.immune = list(dict.fromkeys(self.immune + known))
            return bool(states) and known == states
        else:
            return False
        return True

    def _take_summoning(self, said: tuple[str, ...]) -> bool:
        """Of two levels the later stands: the data corrects a rule's name by adding to it."""
        known = [cast(v.Affinity, word) for word in said if word in get_args(v.Affinity)]
        levels = [int(word) for word in said if re.fullmatch("[1-9]", word)]
        filler = sum(word in ("summoner", "lv", "affinity", "and") for word in said)
        if not (known or levels) or len(known) + len(levels) + filler < len(said):
            return False
        self.affinities = list(dict.fromkeys(self.affinities + known))
        self.summoner = levels[-1] if levels else self.summoner
        return True


def named_apart(abilities: Iterable[Ability], owner: str, report: Report) -> tuple[Ability, ...]:
    """A command names an ability, so two on one card cannot share a name."""
    found: dict[str, Ability] = {}
    for ability in dict.fromkeys(abilities):
        if len(found) == limits.MOST_ABILITIES:
            report.skip(f"{owner}, {ability.name}", f"over {limits.MOST_ABILITIES} on one card")
            continue
        name = free_name(ability.name, lambda each: slug(each) in found)
        if name != ability.name:
            report.assume(f"{owner}, {name}", "numbered, since another ability has its name")
        found[slug(name)] = replace(ability, name=name)
    return tuple(found.values())


def one_to_choose(skills: list[Ability]) -> list[Ability]:
    """Skills of which the player takes one as the game starts; a token records which."""
    options = tuple(
        EffectOption(name=skill.name, effects=(Effect(do="tokens", name=skill.name, amount=1),))
        for skill in skills
    )
    choice = Ability(name=CHOICE, effects=(Effect(do="choose", on="start", options=options),))

    def needing_its_token(skill: Ability) -> Ability:
        when = skill.when or Condition()
        user = replace(when.user or UnitTest(), tokens=skill.name)
        return replace(skill, when=replace(when, user=user))

    return [*map(needing_its_token, skills), choice]
