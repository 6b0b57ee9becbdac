"""The dialog that filters and sorts a list of cards."""

from collections.abc import Callable
from typing import Any, get_args

from engine.cards import vocabulary as v
from engine.text import title
from saves.library import Library
from tui.control.card_filter import KINDS, ORDERS, Filter
from tui.screens.page import Dialog
from tui.widgets.bindings import bind, bind_confirm, bind_shared
from tui.widgets.form import Field, Form, choice


class FilterDialog(Dialog[None]):
    """Each change takes effect at once."""

    BINDINGS = [
        bind_confirm("back", "Done"),
        bind("x", "clear", "Clear"),
        bind_shared("back", "back"),
        bind("f", "back"),
    ]

    def __init__(
        self, library: Library, wanted: Filter, change: Callable[[Filter], None], building: bool
    ) -> None:
        super().__init__(Form(self._fields, "Filter"), lines=6 + building, width=48)
        self._wanted, self._change, self._building = wanted, change, building
        self._packs, characters = library.ids_by_source(), library.cards.characters.values()
        groups = {card.organization or "wanderer" for card in characters}
        self._organizations = tuple(sorted(groups))

    def action_clear(self) -> None:
        self._take(Filter())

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

        def pick_pack(name: str) -> None:
            self._take(
                self._wanted._replace(pack=name, pack_cards=self._packs.get(name, frozenset()))
            )

        packs = {"": "Any", **{name: name for name in self._packs}}
        fits = field("only_fitting", "This army", {False: "Show all", True: "Only what fits"})
        return [
            field("kind", "Show", KINDS),
            field("organization", "Organization", any_of(self._organizations)),
            field("faction", "Faction", any_of(get_args(v.Faction))),
            field("of_class", "Class", any_of(get_args(v.Class))),
            choice("Pack", self._wanted.pack, packs, pick_pack),
            *[fits] * self._building,
            field("order", "Sort by", ORDERS),
        ]
