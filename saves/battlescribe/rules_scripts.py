"""Rules scripts: the abilities, in our vocabulary, for a text that the grammar cannot read.

A script is found by the fingerprint of its source text, so a text that changes loses its script.
It holds none of the source's names: a string that begins with "@" stands for one.
"""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from engine.cards.abilities import Ability
from engine.cards.characters import Advantage, Character, CharacterOption
from engine.errors import Invalid
from saves.battlescribe.headers import Passage, card_name
from saves.codec import structure, unstructure
from saves.errors import FileError
from saves.files import Table, read_toml, toml_files

FOLDER = Path(__file__).with_name("scripts")
Record = TypeVar("Record", Ability, Advantage, Character, CharacterOption)
Lookup = Callable[[str], object]
"""What a name after "@" stands for, or None."""


class Script(NamedTuple):
    text: str
    """The fingerprint of its source text."""
    entry: str
    """The id, in the data, of an entry that has the text."""
    does: str
    abilities: tuple[Table, ...] = ()
    card: Mapping[str, Any] = {}
    """Keys of the card itself. A list adds to the card's own."""
    amends: tuple[Table, ...] = ()
    """Keys for other abilities of the card, each named by the fingerprint in its `text`."""
    by_hand: str = ""
    """Why players still apply the abilities that have no effects."""
    assumes: str = ""
    """How it reads a text that leaves something open."""


def fingerprint(passage: Passage) -> str:
    """The same for texts that differ only in case, spacing and punctuation."""
    header = passage.header
    terms = f"{header.kind} {header.type} {header.cost} {header.more} {header.reactive}"
    text = unicodedata.normalize("NFKC", f"{header.name} {terms} {passage.text}").casefold()
    signed = re.sub(r"[–−](?=[0-9])", "-", text)
    plain = " ".join(re.findall(r"[+-]?[0-9]+(?:[.,/][0-9]+)?%?|[^\W\d_]+", signed))
    return hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:12]


@cache
def shipped_scripts() -> dict[str, Script]:
    found: dict[str, Script] = {}
    for path in toml_files(FOLDER):
        for table in read_toml(path)["scripts"]:
            lists = {key: tuple(table.get(key, ())) for key in ("abilities", "amends")}
            script = Script(**table | lists)
            if found.setdefault(script.text, script) is not script:
                raise FileError(path, f"two scripts are for the text {script.text}")
    return found


def scripted_abilities(script: Script, passage: Passage, lookup: Lookup) -> tuple[Ability, ...]:
    """Raises a GameError if the script names something that the data lacks."""
    header, found = passage.header, []
    for place, written in enumerate(script.abilities):
        table = filled_in(written, lookup)
        part = table.pop("part", "")
        usual: Table = {"name": card_name(f"{header.name[:40]}: {part}") if part else header.name}
        if table.get("kind", "passive") != "passive":
            usual |= {"cost": header.cost} | ({"type": header.type} if header.type else {})
        if script.by_hand and not table.get("effects"):
            usual["text"] = passage.text or header.name
        elif place == 0:
            usual["note"] = passage.text
        found.append(structure(usual | table, Ability))
    return tuple(found)


def filled_in(value: Any, lookup: Lookup) -> Any:
    """A copy with the source's names in place of those that begin with "@"."""
    if isinstance(value, Mapping):
        return {key: filled_in(item, lookup) for key, item in value.items()}
    if isinstance(value, list):
        return [filled_in(item, lookup) for item in value]
    if not (isinstance(value, str) and value.startswith("@")):
        return value
    if (found := lookup(value[1:])) is None:
        raise Invalid(f"it refers to {value[1:]}, which this data lacks")
    return found


def with_card_keys(card: Record, tables: list[Table]) -> Record:
    """The card, or ability, with the keys that scripts give it."""
    if not any(tables):
        return card
    whole = unstructure(card)
    for key, value in (item for table in tables for item in table.items()):
        old = whole.get(key, [])
        whole[key] = old + [v for v in value if v not in old] if isinstance(value, list) else value
    return structure(whole, type(card))
