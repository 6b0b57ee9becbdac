"""Format 1 made ids without the vowel marks of scripts such as Hindi and Thai. These keep them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from engine.text import slug, without_accents
from saves.files import Table

_IN_A_WORD = r"[\w\u0300-\u1cff\ua800-\uabff-]"


def with_whole_ids(save: Table) -> Table:
    """A format 1 save with today's id in place of each old id of a name on its cards."""
    new_ids = defaultdict(set)
    for name in _strings([save.get("characters"), save.get("advantages")]):
        if not name.isascii() and len(name) <= 200 and (old := _old_id(name)) != slug(name):
            new_ids[old].add(slug(name))
    changed = {old: min(new) for old, new in new_ids.items() if old}
    if not changed:
        return save
    for owner, card in _owners(save):  # names on different cards may have had the same old id
        for ability in _tables(card, "abilities"):
            if (old := _old_id(name := str(ability.get("name")))) in changed:
                changed[f"{owner} {old}"] = f"{owner} {slug(name)}"
    olds = "|".join(map(re.escape, sorted(changed, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!{_IN_A_WORD})(?:{olds})(?!{_IN_A_WORD})")

    def renamed(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {renamed(k): renamed(v, k) for k, v in value.items()}
        if isinstance(value, list):
            return [renamed(item, key) for item in value]
        if not isinstance(value, str) or key in ("id", "name", "label", "about", "text", "note"):
            return value
        return pattern.sub(lambda found: changed[found[0]], value)

    return {key: renamed(value) for key, value in save.items()}


def _owners(save: Table) -> Iterator[tuple[str, Table]]:
    """Each card, with the words that come before the id of one of its abilities in a position."""
    for kind, key, word in (("character", "character", "unit"), ("advantage", "card", "card")):
        cards = {str(card.get("id")): card for card in _tables(save, f"{kind}s")}
        yield from ((f"{kind} {card_id}", card) for card_id, card in cards.items())
        for number, in_play in enumerate(_tables(save.get("position"), f"{word}s")):
            yield f"{word} {number}", cards.get(str(in_play.get(key)), {})


def _tables(table: object, key: str) -> list[Table]:
    """Those listed under a key of a save that has yet to be checked."""
    items = table.get(key) if isinstance(table, dict) else None
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _old_id(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", without_accents(name).casefold())))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
