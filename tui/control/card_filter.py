"""Which cards a list shows, and in what order."""

from itertools import groupby
from typing import NamedTuple, get_args

from engine.cards import vocabulary as v
from engine.cards.characters import Advantage, Cards, Character
from engine.cards.search import matches
from engine.text import slug, title

AnyCard = Character | Advantage
KINDS = {
    "": "All cards", "characters": "Characters", "advantages": "Advantage cards",
    **{kind: f"{title(kind)} cards" for kind in get_args(v.CardKind)},
    "organization": "Organization advantages", "summons": "Summons",
}  # fmt: skip
ORDERS = {"group": "Organization", "name": "Name", "price": "Points"}


class Filter(NamedTuple):
    """An empty string lets any card through."""

    words: str = ""
    kind: str = ""
    organization: str = ""
    faction: str = ""
    of_class: str = ""
    only_fitting: bool = False
    order: str = "group"
    pack: str = ""
    pack_cards: frozenset[str] = frozenset()
    """The ids of the cards in that pack."""

    def passes(self, card: AnyCard) -> bool:
        if isinstance(card, Advantage):
            for_characters = self.organization or self.faction or self.of_class
            wanted = self.kind in ("advantages", card.kind) or not (self.kind or for_characters)
        else:
            wanted = (
                self.kind in ("", "summons" if card.summon else "characters")
                and self.organization in ("", card.organization or "wanderer")
                and self.faction in ("", card.faction)
                and self.of_class in ("", *card.classes)
            )
        in_pack = not self.pack or card.id in self.pack_cards
        return wanted and in_pack and matches(card, self.words)

    def __str__(self) -> str:
        names = map(title, (self.kind, self.organization, self.faction, self.of_class))
        words = f'"{self.words}"' if self.words else ""
        return ", ".join(filter(None, (words, self.pack, *names, "fitting" * self.only_fitting)))


def price(card: AnyCard) -> int:
    return card.level if isinstance(card, Character) else card.cost


def listing(cards: Cards, wanted: Filter) -> list[tuple[str, list[AnyCard]]]:
    """Under headings, the characters first."""

    def heading(card: AnyCard) -> str:
        if wanted.order != "group":
            return "Characters" if isinstance(card, Character) else "Advantage cards"
        if isinstance(card, Advantage):
            return KINDS[card.kind]
        return "Summons" if card.summon else title(card.organization or "wanderers")

    def place(card: AnyCard) -> tuple[object, ...]:
        dearest_first = 0 if wanted.order == "name" else -price(card)
        shelf = 2 if isinstance(card, Advantage) else heading(card) == "Summons"
        return shelf, heading(card), dearest_first, slug(card.name)

    every: list[AnyCard] = [*cards.characters.values(), *cards.advantages.values()]
    found = sorted(filter(wanted.passes, every), key=place)
    return [(name, list(group)) for name, group in groupby(found, heading)]
