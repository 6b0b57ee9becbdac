"""The names that a card refers to, checked against those that exist."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, get_args

from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Condition, Effect
from engine.cards.characters import Advantage, Cards, Character, CharacterOption
from engine.cards.parts import CardWarning, parts_of
from engine.cards.phrases import ACTIONS
from engine.errors import suggest
from engine.text import listed, slug

REFERS_TO = {
    "after": "action", "using": "ability", "not_using": "ability",
    "abilities": "ability", "per": "count",
    "what": "thing to spend", "tokens": "token", "character": "character", "needs": "character",
    "not_with": "character", "organization": "organization", "team": "team", "marked": "mark",
    "unmarked": "mark", "near_marker": "marker", "only_in": "organization or faction",
}  # fmt: skip
"""What each key that holds a name refers to. A test fails on a key of text that is left out."""
_SPENDABLE = ("ap", "life", "gnosis")
_NUMBERING = "0123456789-"
"""Names that differ only in these, such as "squad-1" and "squad-2", are meant to differ."""
_NAMED_BY = {"tokens": "token", "mark": "mark", "marker": "marker"}
"""The words whose `name` brings one into being."""
_OTHER_WORDS = {
    "lp": "life", "hp": "life", "life-points": "life", "health": "life", "wounds": "life",
    "action-points": "ap", "actions": "ap", "shot": "attack", "shoot": "attack",
}  # fmt: skip


class KnownNames:
    def __init__(self, cards: Cards, tokens: Sequence[str] = ()) -> None:
        """`tokens` are those that units may have without any card giving them."""
        characters = cards.characters.values()
        self._organizations = Counter(c.organization for c in characters if c.organization)
        self._teams = Counter(c.team for c in characters if c.team)
        self._names: dict[str, set[str]] = {
            "character": {slug(name) for c in characters for name in (c.id, c.name)},
            "organization": {*v.ORGANIZATIONS, "wanderer", *self._organizations},
            "team": set(self._teams), "ability": set(), "token": set(map(slug, tokens)),
            "mark": set(), "marker": {"infiltration"},
        }  # fmt: skip
        self._anyones: dict[str, set[str]] = {"ability": set(), "token": set(map(slug, tokens))}
        """Those that a character can have without their being on its own card."""
        every: list[Character | Advantage] = [*characters, *cards.advantages.values()]
        for card in every:
            for kind, name, given_to_others in _declared(card):
                self._names[kind].add(name)
                if kind in self._anyones and (given_to_others or isinstance(card, Advantage)):
                    self._anyones[kind].add(name)

    def unknown_in(self, card: Character | Advantage) -> Iterator[CardWarning]:
        by_hand = [slug(a.text) for a, _ in parts_of(card) if isinstance(a, Ability) and a.text]
        for record, place in parts_of(card):
            for key, kind, name in _references(record):
                if record is card and key in ("organization", "team"):
                    reason = self._near_miss(key, name)
                elif kind in ("count", "thing to spend", "token") and _mentioned(name, by_hand):
                    continue  # the players hand those tokens out
                else:
                    own = isinstance(card, Character) and not _is_about_others(record, place)
                    reason = _unknown(kind, name, self._known(kind, card if own else None))
                    reason = reason or self._misspelt_count(kind, name)
                if reason:
                    yield CardWarning((*place, key), reason)

    def _known(self, kind: str, owner: Character | Advantage | None) -> set[str]:
        """With an `owner`, the abilities and tokens are only those that it could have."""
        extra = {"action": ACTIONS, "count": v.COUNTS, "thing to spend": _SPENDABLE}.get(kind, ())
        if kind == "organization or faction":
            return self._names["organization"] | set(get_args(v.Faction))
        kind = {"action": "ability", "count": "token", "thing to spend": "token"}.get(kind, kind)
        if owner is None or kind not in self._anyones:
            return self._names[kind] | set(extra)
        own = {name for each, name, _ in _declared(owner) if each == kind}
        return own | self._anyones[kind] | set(extra)

    def _misspelt_count(self, kind: str, name: str) -> str | None:
        """Spelt in any other way, a count is taken for the name of a token."""
        word = slug(name)
        if kind != "count" or word == name or word not in v.COUNTS or word in self._names["token"]:
            return None
        return f'"{name}" counts tokens that no card gives; write "{word}"'

    def _near_miss(self, key: str, name: str) -> str | None:
        """A character may found an organization or a team, but hardly one letter off another."""
        members = self._organizations if key == "organization" else self._teams
        others = {
            other
            for other in self._names[key]
            if (other in v.ORGANIZATIONS or members[other] >= members[name])
            and other.strip(_NUMBERING) != name.strip(_NUMBERING)
        }
        if name in v.ORGANIZATIONS or not (hint := suggest(name, others, closeness=0.8)):
            return None
        return f'"{name}" makes a new {key}{hint}'


def _declared(card: Character | Advantage) -> Iterator[tuple[str, str, bool]]:
    """The kind and name of what a card brings into being, and whether other units may get it."""
    for record, _ in parts_of(card):
        if isinstance(record, Ability):
            yield "ability", record.id, False
        elif isinstance(record, Effect) and record.do in _NAMED_BY and record.amount >= 0:
            yield _NAMED_BY[record.do], slug(record.name), record.to != "self"


def _references(record: Any) -> Iterator[tuple[str, str, str]]:
    """Each key that names something, the kind of thing, and the name."""
    for key in (key for key in record.__struct_fields__ if key in REFERS_TO):
        value = getattr(record, key)
        if not (isinstance(record, CharacterOption) and key == "needs"):  # refused on loading
            names = value if isinstance(value, tuple) else (value,)
            yield from ((key, REFERS_TO[key], n) for n in names if n and isinstance(n, str))
    if isinstance(record, Effect) and record.do == "tokens" and record.amount < 0:
        yield "name", "token", record.name
    if isinstance(record, Effect) and record.do == "summon":
        yield "name", "character", record.name


def _mentioned(name: str, texts: Sequence[str]) -> bool:
    """Whether a word starts with it, in texts given as slugs. Some scripts do not space words."""
    start = "-" if name.isascii() else ""
    return any(start + slug(name) in f"-{text}" for text in texts)


def _is_about_others(record: Any, place: tuple[str, ...]) -> bool:
    """Whether its names may be another card's."""
    if isinstance(record, Effect):
        return record.to != "self" and not record.per
    attacked_with = isinstance(record, Condition) and bool(record.using or record.not_using)
    return attacked_with or place[-1:] in (("other",), ("only",), ("friend",))


def _unknown(kind: str, name: str, known: set[str]) -> str | None:
    if (word := slug(name)) in known:
        return None
    several = [part.strip() for part in name.replace("/", ",").split(",")]
    if len(several) > 1 and all(slug(part) in known for part in several):
        items = ", ".join(f'"{part}"' for part in several)
        return f'there is no {kind} "{name}"; for several, write [{items}]'
    if _OTHER_WORDS.get(word) in known:
        hint = f' (did you mean "{_OTHER_WORDS[word]}"?)'
    else:
        few = f"; it can be {listed(sorted(known), 'or')}" if 0 < len(known) <= 12 else ""
        hint = suggest(word, known) or few
    return f'there is no {kind} "{name}"{hint}'
