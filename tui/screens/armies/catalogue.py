"""Which cards a list shows, and in what order."""

from collections.abc import Callable
from itertools import groupby
from typing import Any, NamedTuple, get_args

from engine.cards import vocabulary as v
from engine.cards.characters import Advantage, Cards, Character
from engine.cards.search import matches
from engine.text import slug, title
from tui.screens.dialogs import Dialog
from tui.screens.page import PageAction
from tui.widgets.form import Field, Form, choice

AnyCard = Character | Advantage
_KINDS = {
    "": "All cards", "characters": "Characters", "advantages": "Advantage cards",
    **{kind: f"{title(kind)} cards" for kind in get_args(v.CardKind)},
}  # fmt: skip
_ORDERS = {"group": "Organization", "name": "Name", "price": "Points"}


class Filter(NamedTuple):
    """An empty string lets any card through."""

    words: str = ""
    kind: str = ""
    organization: str = ""
    faction: str = ""
    of_class: str = ""
    only_fitting: bool = False
    order: str = "group"

    def passes(self, card: AnyCard) -> bool:
        if isinstance(card, Advantage):
            for_characters = self.organization or self.faction or self.of_class
            wanted = self.kind in ("advantages", card.kind) or not (self.kind or for_characters)
        else:
            wanted = (
                self.kind in ("", "characters")
                and self.organization in ("", card.organization or "wanderer")
                and self.faction in ("", card.faction)
                and self.of_class in ("", *card.classes)
            )
        return wanted and matches(card, self.words)

    def __str__(self) -> str:
        names = map(title, (self.kind, self.organization, self.faction, self.of_class))
        words = f'"{self.words}"' if self.words else ""
        return ", ".join(filter(None, (words, *names, "fitting" * self.only_fitting)))


def price(card: AnyCard) -> int:
    return card.level if isinstance(card, Character) else card.cost


def listing(cards: Cards, wanted: Filter) -> list[tuple[str, list[AnyCard]]]:
    """Under headings, the characters first."""

    def heading(card: AnyCard) -> str:
        if wanted.order != "group":
            return "Characters" if isinstance(card, Character) else "Advantage cards"
        if isinstance(card, Advantage):
            return _KINDS[card.kind]
        return title(card.organization or "wanderers")

    def place(card: AnyCard) -> tuple[object, ...]:
        dearest_first = 0 if wanted.order == "name" else -price(card)
        return isinstance(card, Advantage), heading(card), dearest_first, slug(card.name)

    every: list[AnyCard] = [*cards.characters.values(), *cards.advantages.values()]
    found = sorted(filter(wanted.passes, every), key=place)
    return [(name, list(group)) for name, group in groupby(found, heading)]


class FilterDialog(Dialog[None]):
    """Each change takes effect at once."""

    def __init__(
        self, cards: Cards, wanted: Filter, change: Callable[[Filter], None], building: bool
    ) -> None:
        super().__init__(Form(self._fields, "Filter"), lines=5 + building, width=44)
        self._wanted, self._change, self._building = wanted, change, building
        groups = {card.organization or "wanderer" for card in cards.characters.values()}
        self._organizations = tuple(sorted(groups))

    def actions(self) -> list[PageAction]:
        return [
            PageAction("enter", "Done", self.leave),
            PageAction("x", "Clear", lambda: self._take(Filter())),
            PageAction("escape", "", self.leave),
            PageAction("f", "", self.leave),
        ]

    def _take(self, wanted: Filter) -> None:
        self._wanted = wanted
        self._change(wanted)

    def _fields(self) -> list[Field]:
        def field(key: str, label: str, values: dict[Any, str]) -> Field:
            def change(value: Any) -> None:
                self._take(self._wanted._replace(**{key: value}))

            return choice(label, getattr(self._wanted, key), values, change)

        def any_of(names: tuple[str, ...]) -> dict[str, str]:
            return {"": "Any", **{name: title(name) for name in names}}

        fits = field("only_fitting", "This army", {False: "Show all", True: "Only what fits"})
        return [
            field("kind", "Show", _KINDS),
            field("organization", "Organization", any_of(self._organizations)),
            field("faction", "Faction", any_of(get_args(v.Faction))),
            field("of_class", "Class", any_of(get_args(v.Class))),
            *[fits] * self._building,
            field("order", "Sort by", _ORDERS),
        ]
