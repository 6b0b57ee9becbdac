"""Names as people type them, and small helpers for sentences."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from math import ceil

JOINERS = "\u200c\u200d"
"""The zero-width non-joiner and joiner, which Persian and the Indic scripts spell with."""


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """A name without its case, accents and spacing: "Azur  Alliance" is "azur-alliance"."""
    if name.isascii():
        return "-".join(re.findall("[a-z0-9]+", name.lower().replace("'", "")))
    letters = re.sub(r"['’]", "", without_accents(name).casefold())
    words = ("".join(run) for is_word, run in groupby(letters, _is_in_a_word) if is_word)
    return "-".join(word for word in words if any(map(str.isalnum, word)))


def _is_in_a_word(sign: str) -> bool:
    """Vowel marks are, unlike the selectors that only pick an emoji's look."""
    is_mark = unicodedata.category(sign) in ("Mn", "Mc") and sign > "\u036f"
    return sign.isalnum() or (is_mark and not "\ufe00" <= sign <= "\ufe0f")


def without_accents(name: str) -> str:
    parts = unicodedata.normalize("NFKD", name)
    # Only the Latin accents go: other scripts need their marks to tell letters apart.
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", parts))


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey.

    A joiner stays where it can shape a word or an emoji: once, and after a non-ASCII character.
    """
    if text.isprintable():
        return text
    kept = [" "]
    for sign in text:
        if sign.isspace():
            kept.append(" ")
        elif sign.isprintable() or (sign in JOINERS and _takes_joiner(kept[-1])):
            kept.append(sign)
    return "".join(kept[1:])


def _takes_joiner(sign: str) -> bool:
    return not sign.isascii() and sign not in JOINERS


def title(word: str) -> str:
    return word.replace("-", " ").title()


def listed(items: Iterable[str], last: str = "and") -> str:
    *first, final = list(items) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def inches(length: float) -> str:
    """Rounded up, so that what is just beyond a limit never reads as the limit itself."""
    return f"{ceil(length * 10 - 1e-9) / 10:.1f}".removesuffix(".0") + '"'


def percent(chance: float) -> str:
    """Only what is certain reads 100%, and only what cannot happen 0%."""
    if chance < 1e-9 or chance > 1 - 1e-9:
        return f"{round(chance * 100)}%"
    return f"{min(max(round(chance * 100), 1), 99)}%"
