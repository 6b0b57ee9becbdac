"""Packs of cards and maps, and finding a card by what someone typed."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.board.maps import Map
from engine.cards.characters import Advantage, Cards, Character
from engine.errors import suggest
from engine.text import listed, slug
from saves.codec import structure, unstructure
from saves.errors import Fault, naming
from saves.files import Table, parse_toml, read_toml, toml_text
from saves.kinds import check_kind

MOST_CARDS = 2000
CardT = TypeVar("CardT", Character, Advantage)


class Pack(Struct, frozen=True, kw_only=True):
    name: str = ""
    about: str = ""
    characters: tuple[Character, ...] = ()
    advantages: tuple[Advantage, ...] = ()
    maps: tuple[Map, ...] = ()

    @property
    def cards(self) -> Cards:
        return cards_of(self.characters, self.advantages)


def cards_of(characters: Iterable[Character], advantages: Iterable[Advantage]) -> Cards:
    return Cards(_by_id(characters, "characters"), _by_id(advantages, "advantages"))


def _by_id(cards: Iterable[CardT], key: str) -> dict[str, CardT]:
    found: dict[str, CardT] = {}
    for card in cards:
        if slug(card.id) in found:
            raise Fault(f'two cards have the id "{card.id}"', key)
        found[slug(card.id)] = card
    if len(found) > MOST_CARDS:
        raise Fault(f"{len(found)} cards; the limit is {MOST_CARDS} a file", key)
    return {card.id: card for card in found.values()}


def pack_from_text(text: str, source: object = "the pack") -> Cards:
    return _pack(parse_toml(text, source), source, "", text).cards


def read_pack_file(path: Path) -> Pack:
    """A file that is one map counts as a pack of that map."""
    return _pack(read_toml(path), path, slug(path.stem))


def _pack(table: Table, source: object, stem: str, text: str | None = None) -> Pack:
    with naming(source, text):
        check_kind(table, "a pack", "a map")
        if {"map", "zones"} & set(map(slug, table)):
            found = structure(table, Map)
            return Pack(maps=(replace(found, id=found.id or stem or slug(found.name)),))
        pack = structure(table, Pack)
        if not (pack.characters or pack.advantages or pack.maps):
            raise Fault("the file holds no characters, advantages or maps")
        cards_of(pack.characters, pack.advantages)
        return replace(pack, maps=tuple(replace(m, id=m.id or slug(m.name)) for m in pack.maps))


def cards_table(cards: Cards) -> Table:
    pack = Pack(
        characters=tuple(cards.characters.values()), advantages=tuple(cards.advantages.values())
    )
    table: Table = unstructure(pack)
    return table


def pack_text(cards: Cards) -> str:
    return toml_text(cards_table(cards))


def find_card(cards: Mapping[str, CardT], typed: str, what: str) -> CardT:
    """By its id or else its name, in any case and spacing."""
    if typed in cards:
        return cards[typed]
    wanted = slug(typed)
    found = [card for card in cards.values() if slug(card.id) == wanted]
    found = found or [card for card in cards.values() if slug(card.name) == wanted]
    if len(found) > 1:
        raise Fault(f'"{typed}" could be {listed((card.id for card in found), "or")}')
    if not found:
        raise Fault(f'there is no {what} "{typed[:60]}"{suggest(wanted, cards)}')
    return found[0]
