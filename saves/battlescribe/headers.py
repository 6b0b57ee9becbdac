"""Ability headers, as in `ooo — Name (Ki, Attack, Reactive)`, and texts that hold several."""

import re
from typing import NamedTuple

from engine import limits
from engine.cards import vocabulary as v
from engine.text import slug
from saves.battlescribe.wording import tidy, words

_COST = re.compile(r"([oO0○●•]{1,9}) ?(\+?) ?(?:[—–]+|-+ ) ?(?=\S)")
_SUBHEADING = re.compile(r"([A-Z][^\s:.,]*(?: [^\s:.,]+){0,4}): (\S.*)")
_ANNOUNCES = re.compile(r"\b(?:following|next) (?:\w+ )?(?:abilit|skill)", re.I)
_NOT_NAMES = ("limit", "upkeep", "effect", "action", "actions", "distance", "difficulty", "lv")
_TYPES: dict[str, v.AbilityType] = {"ki": "ki", "magical": "magical", "subterfuge": "subterfuge"}
_KINDS: dict[str, v.AbilityKind] = {
    "attack": "attack", "ranged attack": "distance-attack", "distance attack": "distance-attack",
    "charge": "charge", "effect": "effect", "movement": "movement", "run": "movement",
    "dodge": "dodge", "counterattack": "counter", "counter attack": "counter", "counter": "counter",
}  # fmt: skip
_KIND = re.compile("|".join(sorted(_KINDS, key=len, reverse=True)))


class Header(NamedTuple):
    name: str
    kind: v.AbilityKind | None = "passive"
    """None for an action whose kind is not given."""
    type: v.AbilityType | None = None
    cost: int = 0
    more: bool = False
    """Further AP may be spent, as in `oo+`."""
    reactive: bool = False
    odd: bool = False
    """Its brackets hold a word that the game has no rule for, or more than one kind."""


class Passage(NamedTuple):
    header: Header
    text: str
    doubt: str = ""
    """Why it cannot be automated, whatever its text says."""
    whole: bool = True
    """No part of its text is borrowed from the lines before it."""


def card_name(text: str) -> str:
    name = " ".join(tidy(text).split())[: limits.LONGEST_NAME].strip()
    return name if slug(name) else "Unnamed"


def read_header(line: str) -> Header:
    line = " ".join(tidy(line).split())
    if not (cost := _COST.match(line)):
        return Header(card_name(line))
    rest = line[cost.end() :]
    name, _, brackets = rest.rpartition("(") if "(" in rest else (rest, "", "")
    tags = [word for word in words(brackets) if word != "special"]
    types = [_TYPES[word] for word in tags if word in _TYPES]
    others = " ".join(word for word in tags if word not in (*_TYPES, "reactive"))
    kinds = [_KINDS[found] for found in _KIND.findall(others)]
    reactive = "reactive" in tags
    return Header(
        card_name(name),
        kinds[0] if kinds else "effect" if reactive else None,
        types[0] if types else None,
        len(cost[1]),
        bool(cost[2]),
        reactive,
        len(kinds) > 1 or len(types) > 1 or bool(_KIND.sub("", others).strip()),
    )


def passages(title: str, text: str) -> list[Passage]:
    """The abilities in a profile: one, or one for each header or `Name:` inside its text."""
    first = read_header(title)
    found: list[tuple[Header, list[str]]] = [(first, [])]
    for line in tidy(text).splitlines():
        named = _SUBHEADING.fullmatch(line)
        if _COST.match(line) and "(" in line:
            if (header := read_header(line)) != first:  # else it was pasted in for the text
                found.append((header, []))
        elif first.kind == "passive" and named and _is_name(named[1], found[-1][1]):
            found.append((Header(card_name(named[1])), [named[2]]))
        else:
            found[-1][1].append(line)
    return _under_their_leads([_passage(*part) for part in found])


def _under_their_leads(parts: list[Passage]) -> list[Passage]:
    """The words before the first ability bear on them all, as do any that announce a list."""
    first, *rest = parts
    found, lead = [first] if first.text or not rest else [], first.text
    for part in rest:
        found.append(under_lead_in(part, lead) if lead else part)
        lead = part.text if _ANNOUNCES.search(part.text) else lead
    return found


def _is_name(label: str, before: list[str]) -> bool:
    """What follows a line that ends in a colon is that line's list, not further abilities."""
    listing = any(line.endswith(":") for line in before[:12])
    titled = label.split()[-1][0].isupper()
    return titled and slug(label) not in _NOT_NAMES and not (listing and " " not in label)


def _passage(header: Header, lines: list[str]) -> Passage:
    doubt = "its heading names an action that the game lacks" if header.odd else ""
    return Passage(header, "\n".join(lines)[: limits.LONGEST_TEXT], doubt)


def under_lead_in(passage: Passage, lead: str) -> Passage:
    """Under words that may limit it, an ability stays with the players, and shows those words."""
    text = f"({lead[:200]})\n{passage.text}"[: limits.LONGEST_TEXT]
    return Passage(passage.header, text, "it depends on the text above it", whole=False)
