"""The card browser: a list to search and filter, with the full card beside it."""

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from engine.cards.armies import Army
from engine.cards.characters import Advantage, Character
from engine.text import counted, slug
from tui.control.card_filter import AnyCard, Filter, listing, price
from tui.render.army import figures, figures_heading, marked_name
from tui.render.cards import advantage_card, character_card
from tui.render.lines import joined
from tui.render.text import plain, spread
from tui.screens.armies.filter_dialog import FilterDialog
from tui.screens.search_page import WHILE_SEARCHING, SearchPage
from tui.widgets.bindings import BACK, HELP, bind
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList
from tui.widgets.text_input import TextInput


class CardsScreen(SearchPage[Army]):
    """The builder extends it, and is the only one to be dismissed with an army."""

    DEFAULT_CSS = """
    CardsScreen #card-column { width: 40; }
    CardsScreen.-wide #card-column { width: 44; }
    """
    heading = "Cards"
    building = False
    BINDINGS = [
        *WHILE_SEARCHING,
        bind("/", "search", "Search"),
        bind("f", "filter", "Filter"),
        bind("c", "jump", "Characters or advantages"),
        HELP,
        BACK,
    ]

    def __init__(self) -> None:
        self.catalogue = RowList(self._rows, self.take, self._list_title, empty="No card matches.")
        super().__init__(self.catalogue, "Search")
        self.cards = self.app.profile.library.cards
        self.wanted = Filter()
        self.card_pane = Pane(self._draw_card, self._card_title)
        self.panes = [self.catalogue, self.card_pane]
        self._listed: tuple[object, list[Row[AnyCard]]] = (None, [])
        self._shown: AnyCard | None = None

    def body(self) -> ComposeResult:
        self.card_pane.id = "card-column"
        yield Vertical(self.catalogue, self.search_box)
        yield self.card_pane

    @property
    def search_words(self) -> str:
        return self.wanted.words

    @property
    def card(self) -> AnyCard | None:
        """The one shown in full."""
        return self.catalogue.value

    def take(self, card: AnyCard) -> None:
        self.set_focus(self.card_pane)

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

    def clear_search(self) -> None:
        self._search_for("")

    def action_search(self) -> None:
        self.search_box.clear()
        super().action_search()

    def action_filter(self) -> None:
        self.open(FilterDialog(self.app.profile.library, self.wanted, self._filter, self.building))

    def on_input_changed(self, event: TextInput.Changed) -> None:
        self._search_for(event.value)

    def redraw(self) -> None:
        self.search_box.display = self.searching
        super().redraw()

    def action_jump(self) -> None:
        """Between the first character and the first advantage card."""
        goal = Advantage if isinstance(self.catalogue.value, Character) else Character
        self.set_focus(self.catalogue)
        if card := next((row.value for row in self._rows() if isinstance(row.value, goal)), None):
            self.catalogue.point_at(card)
            self.catalogue.top = self.catalogue.cursor

    def _search_for(self, words: str) -> None:
        if words != self.wanted.words:
            self._filter(self.wanted._replace(words=words))

    def _filter(self, wanted: Filter) -> None:
        self.wanted, words = wanted, slug(wanted.words)
        named = (n for n, r in enumerate(self._rows()) if r.value and words in slug(r.value.name))
        self.catalogue.cursor = next(named, 0)
        self.redraw_soon()

    def _list_title(self) -> str:
        return str(self.wanted) or "Cards"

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
