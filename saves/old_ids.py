"""Format 1 made ids without the vowel marks of scripts such as Hindi and Thai. These keep them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from engine.text import slug, without_accents
from saves.files import Table

_IN_A_WORD = r"[\w\u0300-\u1cff\ua800-\uabff-]"


def with_whole_ids(save: Table) -> Table:
    """A format 1 save with each old id that one name on its cards had replaced by that name's."""
    new_ids = defaultdict(set)
    for name in _strings([save.get("characters"), save.get("advantages")]):
        if not name.isascii() and len(name) <= 200 and (old := _old_id(name)) != slug(name):
            new_ids[old].add(slug(name))
    changed = {old: min(new) for old, new in new_ids.items() if old}
    if not changed:
        return save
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


def _old_id(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", without_accents(name).casefold())))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
