"""The card browser: a list to search and filter, with the full card beside it."""

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult

from engine import limits
from engine.cards.armies import Army
from engine.cards.characters import Advantage, Character
from engine.text import counted, printable, slug
from tui.render.cards import advantage_card, character_card
from tui.render.lines import joined
from tui.screens.armies.catalogue import AnyCard, Filter, FilterDialog, listing, price
from tui.screens.armies.roster import figures, figures_heading, marked_name
from tui.screens.page import Page, PageAction
from tui.widgets.pane import Pane, Row, Rows
from tui.widgets.themed_console import plain, spread


class CardsScreen(Page[Army]):
    """The builder extends it, and is the only one to be dismissed with an army."""

    heading = "Cards"
    building = False

    def __init__(self) -> None:
        super().__init__()
        self.cards = self.app.profile.library.cards
        self.wanted, self.searching = Filter(), False
        self.catalogue = Rows(self._rows, self.take, self._list_title, empty="No card matches.")
        self.card_pane = Pane(self._draw_card, self._card_title)
        self.panes = [self.catalogue, self.card_pane]
        self._listed: tuple[object, list[Row[AnyCard]]] = (None, [])
        self._shown: AnyCard | None = None

    def body(self) -> ComposeResult:
        self.card_pane.id = "card-column"
        yield from self.panes

    @property
    def card(self) -> AnyCard | None:
        """The one shown in full."""
        return self.catalogue.value

    def take(self, card: AnyCard) -> None:
        self.attend(self.card_pane)

    def fits(self, card: AnyCard) -> bool:
        return True

    def is_taken(self, card: AnyCard) -> bool:
        return False

    def listing_key(self) -> object:
        """The list is made again when this changes."""
        return self.wanted

    def corner(self) -> str | Text:
        return counted(sum(row.value is not None for row in self._rows()), "card")

    def hint(self) -> str | Text:
        if self.searching:
            return "Type any words from a card: a name, a class, a state, an effect."
        return "Tab goes to the card, to scroll it." if self.card_pane.overflows else ""

    def actions(self) -> list[PageAction]:
        if self.searching:
            return [
                PageAction("enter", "Done", lambda: self._search(False)),
                PageAction("escape", "Clear", lambda: self._search(False, "")),
                PageAction("backspace", "", lambda: self._search(True, self.wanted.words[:-1])),
            ]
        return self.usual_actions()

    def usual_actions(self) -> list[PageAction]:
        return [
            *self.finding_actions(),
            PageAction("c", "Characters or advantages", self.jump),
            *super().actions(),
        ]

    def finding_actions(self) -> list[PageAction]:
        def choose_filter() -> None:
            self.open(FilterDialog(self.cards, self.wanted, self._filter, self.building))

        return [
            PageAction("/", "Search", lambda: self._search(True, "")),
            PageAction("f", "Filter", choose_filter),
        ]

    def typed(self, text: str) -> bool:
        if self.searching:
            self._search(True, self.wanted.words + printable(text[: limits.LONGEST_NAME]))
        return self.searching

    def jump(self) -> None:
        """Between the first character and the first advantage card."""
        goal = Advantage if isinstance(self.catalogue.value, Character) else Character
        self.attend(self.catalogue)
        if card := next((row.value for row in self._rows() if isinstance(row.value, goal)), None):
            self.catalogue.point_at(card)
            self.catalogue.top = self.catalogue.cursor

    def _search(self, searching: bool, words: str | None = None) -> None:
        self.searching = searching
        self.attend(self.catalogue)
        if words is not None and words != self.wanted.words:
            self._filter(self.wanted._replace(words=words[: limits.LONGEST_NAME]))

    def _filter(self, wanted: Filter) -> None:
        self.wanted, words = wanted, slug(wanted.words)
        named = (n for n, r in enumerate(self._rows()) if r.value and words in slug(r.value.name))
        self.catalogue.cursor = next(named, 0)
        self.redraw()

    def _list_title(self) -> str:
        return f"Search: {self.wanted.words}_" if self.searching else str(self.wanted) or "Cards"

    def _rows(self) -> list[Row[AnyCard]]:
        if self._listed[0] != (key := self.listing_key()):
            rows: list[Row[AnyCard]] = []
            for heading, cards in listing(self.cards, self.wanted):
                if kept := [c for c in cards if not self.wanted.only_fitting or self.fits(c)]:
                    rows += [self._heading(heading, kept[0]), *map(self._row, kept)]
            self._listed = key, rows
        return self._listed[1]

    @staticmethod
    def _heading(name: str, first: AnyCard) -> Row[AnyCard]:
        def draw(width: int) -> Text:
            columns = figures_heading(width - 2) if isinstance(first, Character) else ""
            return spread(plain(name, "key"), columns, width)

        return Row(None, draw)

    def _row(self, card: AnyCard) -> Row[AnyCard]:
        def draw(width: int) -> Text:
            taken = self.is_taken(card)
            style = "good" if taken else "text" if self.fits(card) else "faint"
            brief = figures(card, width) if isinstance(card, Character) else ""
            right = Text.assemble(
                ("● " if taken else "", "good"), (brief, "muted"), (f"{price(card):>4}", style)
            )
            return spread(marked_name(self.app.look, card, style), right, width)

        return Row(card, draw)

    def _card_title(self) -> str:
        return f"{card.name}, {price(card)} points" if (card := self.card) else ""

    def _draw_card(self, width: int) -> RenderableType:
        card, look = self.card, self.app.look
        if card != self._shown:
            self._shown, self.card_pane.top = card, 0
        if card is None:
            return Text()
        if isinstance(card, Character):
            lines = character_card(look, card, width + 4)
        else:
            lines = advantage_card(look, card, width + 4)
        return joined(line[2:-2] for line in lines[1:-1])  # the pane has a frame of its own
