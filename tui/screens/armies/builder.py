"""The army builder: the card browser, with an army beside it and every fault stated."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from msgspec.structs import replace
from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from engine.cards.armies import Army, faults
from engine.cards.characters import Advantage, Character
from engine.cards.fill import fill, with_card, with_character
from engine.errors import GameError, Refused
from engine.text import counted
from saves.quick import new_seed
from tui.control.army_draft import ArmyDraft, DraftLine, given, objection, parts, takers, without
from tui.control.card_filter import AnyCard
from tui.control.requests import (
    SetUpGame,
)
from tui.render import army as roster
from tui.render.text import plain
from tui.screens.armies.army_settings import ArmySettingsDialog
from tui.screens.armies.browser import CardsScreen
from tui.screens.armies.options_dialog import OptionsDialog
from tui.screens.armies.sharing import ShareScreen
from tui.screens.dialogs import Ask, Choose, refusal_of
from tui.screens.page import Notice
from tui.widgets.bindings import BACK, bind, bind_confirm, bind_shared
from tui.widgets.pane import Pane
from tui.widgets.row_list import Row, RowList


class BuilderScreen(CardsScreen):
    """With `for_game` it is dismissed with a legal army; otherwise with the last one saved."""

    DEFAULT_CSS = """
    BuilderScreen #faults { height: 3; }
    BuilderScreen #lists { layout: vertical; }
    BuilderScreen.-wide #lists { layout: horizontal; }
    """
    heading = "Army builder"
    building = True
    BINDINGS = [
        Binding("enter", "end_search", "Done", priority=True),
        bind_confirm("select", "Add"),
        bind("delete,backspace", "drop"),
        bind("m", "move_card", "Move"),
        bind("e", "equip", "Its options"),
        bind("/", "search", "Search"),
        bind("f", "filter", "Filter"),
        bind("u", "undo", "Undo"),
        bind("a", "fill", "Fill"),
        bind("o", "options", "Army"),
        bind("s", "save", "Save"),
        bind("p", "play", "Play"),
        BACK,
        bind("c", "jump"),
        bind("t", "share"),
        bind_shared("help", "help"),
    ]

    def __init__(self, army: Army, path: Path | None = None, *, for_game: bool = False) -> None:
        """`path` is the file that the army came from, which saving replaces."""
        super().__init__()
        self.draft, self.path, self.for_game = ArmyDraft(army), path, for_game
        empty = "Enter adds the card under the cursor; a fills the army for you."
        self.members = RowList(self._parts, self._remove_part, lambda: self.army.name, empty=empty)
        self._faults = Pane(self._draw_faults, self._faults_title, id="faults")
        self.panes = [self.catalogue, self.members, self.card_pane]
        self._in_army = False
        self._random = Random(new_seed())

    @property
    def army(self) -> Army:
        return self.draft.army

    @property
    def card(self) -> AnyCard | None:
        if self.focused is not self.card_pane:
            self._in_army = self.focused is self.members
        part = self.members.value if self._in_army else None
        return part.card if part else super().card

    def body(self) -> ComposeResult:
        yield Container(self.members, Vertical(self.catalogue, self.search_box), id="lists")
        yield Vertical(self.card_pane, self._faults, id="card-column")

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        # The faults take the room that they need; the army grows as far as half the screen.
        most = max(3, (self.size.height - 3) // 2)
        width = max(20, self._faults.size.width - 4)
        lines = len(self.app.themed_console.lines(self._draw_faults(width), width))
        self._faults.styles.height = min(lines + 2, self.size.height - 3)
        rows = min(max(2, len(parts(self.army))) + 2, most)
        self.members.styles.height = "1fr" if self.size.width >= 120 else rows
        super().redraw()

    def corner(self) -> Text:
        unsaved = "not saved  " if self.army != self.draft.kept and not self.for_game else ""
        return Text.assemble((unsaved, "muted"), roster.points_meter(self.army))

    def hint(self) -> str | Text:
        card = (
            self.catalogue.value if self.focused is self.catalogue and not self.searching else None
        )
        if card and not self._toggles(card) and (reason := objection(self.army, card)):
            return plain(f"If added: {reason}", "warning")
        keys = "c advantage cards, u undo, t as text, ? help"
        return super().hint() if self.searching else f"Tab next pane, {keys}"

    @property
    def _line(self) -> DraftLine | None:
        """The line of the army under the cursor, while the army has the focus."""
        return self.members.value if self.focused is self.members else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        line = self._line
        if action == "move_card":
            return line is not None and line.holder is not None and line.slot is not None
        if action == "equip":
            return not self.searching and self._place_with_options() is not None
        if (action == "drop" and line is None) or (action == "select" and self.card is None):
            return False
        return super().check_action(action, parameters)

    def key_labels(self) -> dict[str, str]:
        labels = super().key_labels() | {"play": "Use it" if self.for_game else "Play"}
        if self._line:
            return labels | {"select": "Drop", "search": "", "filter": ""}
        drops = (card := self.card) and self._toggles(card)
        return labels | {"select": "Drop" if drops else "Add", "undo": ""}

    def action_select(self) -> None:
        if self._line:
            self.action_drop()
        elif card := self.card:
            self.take(card)

    def action_drop(self) -> None:
        if line := self._line:
            self._remove_part(line)

    def action_undo(self) -> None:
        self.attempt(self.draft.undo)

    def action_share(self) -> None:
        self.open(ShareScreen(self.army))

    def action_options(self) -> None:
        self.open(ArmySettingsDialog(self.draft, self.redraw, self.for_game))

    def listing_key(self) -> object:
        return self.wanted, self.wanted.only_fitting and self.army

    def fits(self, card: AnyCard) -> bool:
        return objection(self.army, card) is None

    def is_taken(self, card: AnyCard) -> bool:
        if isinstance(card, Advantage):
            return card in self.army.all_cards
        return card in self.army.summons or bool(self._places_of(card))

    def _places_of(self, card: Character) -> list[int]:
        return [n for n, own in enumerate(self.army.characters) if own.card_id == card.card_id]

    def _place_with_options(self) -> int | None:
        """That of the character under the cursor, if it is in the army and has options."""
        card, line = self.card, self._line
        printed = self.cards.characters.get(card.card_id) if isinstance(card, Character) else None
        if not (printed and printed.options and (places := self._places_of(printed))):
            return None
        return line.holder if line else places[-1]

    def action_equip(self) -> None:
        if (place := self._place_with_options()) is not None:
            card = self.cards.characters[self.army.characters[place].card_id]
            self.open(OptionsDialog(self.draft, place, card, self.redraw))

    def take(self, card: AnyCard) -> None:
        if isinstance(card, Character) and self._toggles(card):
            self._remove_part(DraftLine(card, self._places_of(card)[0]))
        elif isinstance(card, Character) and not card.summon:
            self._change(with_character(self.army, card))
            if card.options:
                self.say(f"e picks the options of {card.name}.", "muted")
        elif isinstance(card, Advantage) and card.on_army:
            self._change(with_card(self.army, card, None))
        else:
            self._give(self.army, card)

    def _toggles(self, card: AnyCard) -> bool:
        """Choosing a character that is in the army drops it, unless it may be there twice."""
        if not isinstance(card, Character) or not self._places_of(card):
            return False
        return not (card.repeatable or (card.role == "agent" and self.army.rules == "full"))

    def _change(self, army: Army) -> None:
        self.attempt(lambda: self.draft.change(army))

    def _remove_part(self, part: DraftLine) -> None:
        self._change(without(self.army, part))
        self.say(f"Dropped {part.card.name}; u brings it back.", "muted")

    def action_move_card(self) -> None:
        if line := self._line:
            self._give(without(self.army, line), line.card)

    def _give(self, army: Army, card: AnyCard) -> None:
        """A summon goes to a Summoner, as equipment goes to a holder."""
        places = takers(army, card)
        if not places:
            return self.refuse(f"no character in the army may take {card.name}")
        options: list[tuple[int | None, str]] = []
        for place, recruit in enumerate(army.units):
            may, name = place in places, recruit.character.name
            names = [*(c.name for c in recruit.cards), *(s.name for s in recruit.summons)]
            held = "".join(f" + {other}" for other in names)
            options.append((place, name + held) if may else (None, f"{name} (may not take it)"))
        emptiest = min(places, key=lambda place: len(faults(given(army, card, place))))
        choose = Choose(f"Who takes {card.name}?", options, emptiest)
        return self.open(choose, lambda holder: self._change(given(army, card, holder)))

    def action_fill(self) -> None:
        before = self.army
        self._change(fill(before, self.cards, self._random))
        if self.army == before:
            return self.say("Nothing more fits.", "warning")
        characters = counted(len(self.army.units) - len(before.units), "character")
        cards = counted(len(self.army.all_cards) - len(before.all_cards), "card")
        return self.say(f"Added {characters} and {cards}. For another try: u, then a.")

    def action_save(self, then: Callable[[], None] = lambda: None) -> None:
        profile = self.app.profile

        def write(name: str) -> None:
            if self.path is None:
                profile.check_room(profile.shelf.folder)
            army = replace(self.army, name=name)
            self.path = profile.shelf.save(army, self.path)
            self.draft.change(army)
            self.draft.kept = army

        def done(name: str) -> None:
            broken = counted(len(faults(self.army)), "rule")
            self.say(f"Saved {name}." + f" It breaks {broken}." * bool(faults(self.army)))
            then()

        try:
            if self.path is None:
                raise Refused("it has no file yet")
            write(self.army.name)
        except GameError:  # the window gives the reason, and another name may mend it
            self.open(Ask("Save the army as", self.army.name, refusal_of(write)), done)
        else:
            done(self.army.name)

    def action_play(self) -> None:
        if found := faults(self.army):
            self.open(Notice("This army cannot play yet", lambda _: roster.fault_lines(found)))
        elif self.for_game:
            self.leave(self.army)
        else:
            self.request(SetUpGame(self.army))

    def leave_page(self) -> None:
        def go() -> None:
            self.leave(self.draft.kept if self.path and not self.for_game else None)

        if self.army == self.draft.kept:
            return go()
        ways: list[tuple[Callable[[], None], str]] = [
            *[(self.action_play, "Use it in this game")] * self.for_game,
            (lambda: self.action_save(go), "Save it and leave"),
            (go, "Leave without saving"),
            (lambda: None, "Keep building"),
        ]
        return self.open(Choose("This army has changes", ways), lambda way: way())

    def _parts(self) -> list[Row[DraftLine]]:
        look, army = self.app.look, self.army

        def row(part: DraftLine) -> Row[DraftLine]:
            card = part.card
            if isinstance(card, Character):
                return Row(part, lambda width: roster.character_line(look, army, card, width))
            return Row(part, lambda width: roster.card_line(card, width))

        return [row(part) for part in parts(self.army)]

    def _faults_title(self) -> str:
        return roster.build_and_rules(self.army)

    def _draw_faults(self, width: int) -> RenderableType:
        army = self.army
        if found := faults(army):
            return roster.fault_lines(found)
        spare = army.points + army.card_allowance - army.cost
        return Text(f"Legal, with {counted(spare, 'point')} to spare.", "good")
