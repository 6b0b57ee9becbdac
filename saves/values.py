"""Single values as people type them: quoted numbers, any letter case, either spelling."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from engine import limits
from engine.errors import suggest
from engine.text import listed, printable, slug
from saves.errors import Fault

BIGGEST_COUNT = 10**9
_SPELLINGS = {
    "defence": "defense", "armour": "armor", "neutral": "unaligned", "paralysed": "paralyzed",
    "organisation": "organization", "magic": "magical", "class": "classes", "colors": "colours",
    "color-blind": "colour-blind", "ranged-attack": "distance-attack", "counterattack": "counter",
    "special-dodge": "dodge", "special-counter": "counter",
}  # fmt: skip
_INCHES = r"""(?i: ?(?:"|”|“|''|’’|′′|in\.?|inch(?:es)?))?"""
_YES_OR_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def described(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, str):
        return f'"{value[:40]}"'
    huge = isinstance(value, int) and abs(value) > BIGGEST_COUNT
    return "so large a number" if huge else str(value).lower()


def whole_number(value: object) -> int:
    number = value
    if isinstance(value, str):
        typed = unicodedata.normalize("NFKC", value).replace("−", "-").strip()
        if found := re.fullmatch(r"([+-]?[0-9]{1,12})(\.0{1,2})?" + _INCHES, typed):
            number = int(found[1])
    elif isinstance(value, float) and value.is_integer():
        number = int(value)
    if type(number) is not int:
        raise Fault(f"must be a whole number, not {described(value)}")
    if abs(number) > BIGGEST_COUNT:
        raise Fault("the number is too large")
    return number


def yes_or_no(value: object) -> bool:
    answer = _YES_OR_NO.get(value.strip().lower()) if isinstance(value, str) else value
    if not isinstance(answer, bool):
        raise Fault(f"must be true or false, not {described(value)}")
    return answer


def text(value: object) -> str:
    """On one line, with nothing that a terminal would obey."""
    if type(value) is int:
        return str(whole_number(value))
    if not isinstance(value, str):
        raise Fault(f"must be text in quotes, not {described(value)}")
    if len(value) > limits.LONGEST_TEXT:
        raise Fault(f"has {len(value)} characters; the limit is {limits.LONGEST_TEXT}")
    return unicodedata.normalize("NFC", " ".join(printable(value).split()))


def paragraphs(value: object) -> str:
    """As `text`, but its line breaks stay, with one blank line at most in a row."""
    if not isinstance(value, str) or "\n" not in value:
        return text(value)
    text(value)  # for its limit
    return re.sub("\n{3,}", "\n\n", "\n".join(map(text, value.split("\n")))).strip("\n")


def name(value: object) -> str:
    typed = text(value)
    if len(typed) > limits.LONGEST_NAME:
        raise Fault(f"has {len(typed)} characters; the limit is {limits.LONGEST_NAME}")
    return typed


def one_of(value: object, known: Collection[str]) -> str:
    if isinstance(value, str) and value in known:
        return value
    if "on" in known and "off" in known and str(value).strip().lower() in _YES_OR_NO:
        return "on" if yes_or_no(value) else "off"
    if isinstance(value, bool):
        raise Fault(f"must be {listed(known, 'or')}, not {described(value)}")
    word = slug(text(value))
    for spelling in (word, _SPELLINGS.get(word)):
        if spelling and spelling in known:
            return spelling
    hint = suggest(word, known) or f"; it can be {listed(known, 'or')}"
    raise Fault(f"{described(value)} is not known{hint}")


def by_key(table: object, known: Collection[str]) -> Mapping[str, Any]:
    """The table under the known keys' own spellings. No other key is let by."""
    if not isinstance(table, dict):
        raise Fault(f"must be a table, not {described(table)}")
    if all(key in known for key in table):
        return table
    found: dict[str, Any] = {}
    for typed, value in table.items():
        word = slug(typed)
        key = word.replace("-", "_")
        key = key if key in known else _SPELLINGS.get(word, key)
        if key not in known:
            hint = suggest(key, known) or f"; the keys here are {listed(known)}"
            raise Fault(f"unknown key {described(typed)}{hint}")
        if key in found:
            raise Fault(f'the key "{key}" is given twice')
        found[key] = value
    return found
