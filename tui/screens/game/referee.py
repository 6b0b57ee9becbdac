"""The referee's hand without typing: pick a step for the cursor's square, and set its figures."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine.analysis.options import Option
from engine.board.squares import Square
from engine.cards.vocabulary import STATES
from engine.game import why_not
from engine.model.commands import Command
from engine.model.records import Unit
from engine.model.steps import AskReferee
from engine.play import notation
from engine.rules.referee import STATS, STRIKE_MODIFIERS, durations, known_characters
from tui.control.game.session import GameSession
from tui.render.cards import card_title
from tui.render.lines import styled, wrap
from tui.screens.game.dialogs import FRAME_COLUMNS, DialogOwner, FormWindow, ListItem, ListWindow
from tui.widgets.bindings import bind_confirm
from tui.widgets.form import Field

FORM_WIDTH = 64
_CHANGES = [f"{n:+}" for n in range(-30, 31) if n]
_BONUSES = [f"{n:+}" for n in range(-10, 11)]
_COUNTS = [str(n) for n in range(11)]


class _Figure(NamedTuple):
    """Something to set in a step's form."""

    name: str
    values: Sequence[str]
    first: str


_Step = tuple[str, Callable[[], object]]
"""A row of the list of steps, and what choosing it does."""


def step_window(game: DialogOwner) -> ListWindow:
    look, selection = game.app.look, game.session.selection
    unit = selection.view.unit_at(selection.cursor)
    steps = _for_unit(game, unit) if unit else _for_square(game, selection.cursor)
    steps.append(("Roll a die", partial(game.session.submit, Command("roll"))))
    items = [ListItem(styled(look, words), run) for words, run in steps]
    title = card_title(look, unit).plain if unit else f"Square {selection.cursor}"
    return ListWindow(title, lambda _: items, 50)


def _for_unit(game: DialogOwner, unit: Unit) -> list[_Step]:
    session = game.session

    def form(
        title: str, write: Callable[..., str], *figures: tuple[str, Sequence[str], str]
    ) -> _Step:
        named = [_Figure(*figure) for figure in figures]
        return title, lambda: game.open_dialog(_StepForm(f"{title}: {unit.name}", named, write))

    def strike(*figures: str) -> str:
        pairs = zip(STRIKE_MODIFIERS, map(int, figures), strict=True)
        changes = " ".join(f"{name}{amount:+}" for name, amount in pairs if amount)
        return f"strike {who}" + f" with {changes}" * bool(changes)

    view = session.selection.view
    assert isinstance(view.pending, AskReferee)
    lasting = durations(view, view.pending.use)
    kinds = sorted({"token", *(name for other in view.units for name in other.tokens)})
    who, verb = unit.label, "reveal" if unit.hidden else "hide"
    return [
        form("Change life", lambda n: f"life {who} {n}", ("Life", _CHANGES, "-1")),
        form("Change AP", lambda n: f"ap {who} {n}", ("AP", _CHANGES, "+1")),
        form(
            "Change a stat",
            lambda name, n, lasts: f"stat {who} {name} {n} with {lasts}",
            ("Stat", STATS, STATS[0]), ("By", _CHANGES, "+1"), ("For the", lasting, lasting[0]),
        ),
        form(
            "Add or remove a state",
            lambda name, level: f"state {who} {name} {level}",
            ("State", STATES, next(iter(unit.states), STATES[0])),
            ("Level (0 removes)", _COUNTS, "1"),
        ),
        form(
            "Attack it", strike,
            ("Attack", _BONUSES, "+0"), ("Damage", _BONUSES, "+0"),
            ("Armor pierced", _COUNTS, "0"), ("Extra dice", _COUNTS, "0"),
        ),
        form(
            "Add or remove tokens",
            lambda name, n: f"tokens {who} {name} {n}",
            ("Kind", kinds, next(iter(unit.tokens), "token")), ("By", _CHANGES, "+1"),
        ),
        ("Place it elsewhere", partial(_aim_placement, session, unit)),
        (f"{verb.title()} it", partial(session.submit, Command(verb, unit.id))),
        ("Remove it", partial(session.submit, Command("remove", unit.id))),
    ]  # fmt: skip


def _aim_placement(session: GameSession, unit: Unit) -> None:
    session.selection.aim = Option(Command("place", unit.id), f"Place {unit.name}", aim="square")


def _for_square(game: DialogOwner, at: Square) -> list[_Step]:
    session, view = game.session, game.session.selection.view
    gone = [unit for unit in view.units if unit.at is None]
    names = sorted(known_characters(view))

    def bring() -> None:
        figures = [_Figure("Character", names, names[0])]
        game.open_dialog(_StepForm(f"Bring in at {at}", figures, lambda name: f"bring {name} {at}"))

    back = [
        (f"Bring back {u.name}", partial(session.submit, Command("bring", u.id, at))) for u in gone
    ]
    return [("Bring in a character", bring), *back]


class _StepForm(FormWindow):
    """A step's figures, with the command that they make and any reason against it."""

    BINDINGS = [bind_confirm("apply", "Apply")]

    def __init__(self, title: str, figures: Sequence[_Figure], write: Callable[..., str]) -> None:
        """`write` makes the command's text from the figures' values."""
        self._figures, self._write = figures, write
        self._values = [figure.first for figure in figures]
        super().__init__(title, self._form_fields, FORM_WIDTH, 18)

    def _command(self) -> Command:
        return notation.read(self.game.session.selection.view, self._write(*self._values))

    def _form_fields(self) -> list[Field | str]:
        settings = [
            Field(figure.name, self._values[place], step=partial(self._step, place))
            for place, figure in enumerate(self._figures)
        ]
        reason = why_not(self.game.session.selection.view, self._command())
        why = wrap(reason, FORM_WIDTH - FRAME_COLUMNS) if reason else []
        return [
            *settings,
            "",
            Field(f"Apply {self._write(*self._values)}", open=self.action_apply),
            *why,
        ]

    def _step(self, place: int, by: int) -> None:
        values = self._figures[place].values
        self._values[place] = values[(values.index(self._values[place]) + by) % len(values)]

    def action_apply(self) -> None:
        self.close_then(partial(self.game.session.submit, self._command()))
