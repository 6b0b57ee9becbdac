"""The referee's hand without typing: pick a step for the cursor's square, and set its figures."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text

from engine.analysis.options import Option
from engine.board.squares import Square
from engine.cards.vocabulary import STATES
from engine.game import why_not
from engine.model.commands import Command
from engine.model.records import Unit
from engine.play import notation
from engine.rules.referee import DURATIONS, STATS, STRIKE_MODIFIERS, known_characters
from tui.control.game.session import GameSession
from tui.render.cards import card_title
from tui.render.lines import paragraph, styled
from tui.screens.game.windows import Window, WindowRow

Field = tuple[str, Sequence[str], str]
"""A figure's name, what it can be, and what it starts as."""

_CHANGES = [f"{n:+}" for n in range(-30, 31) if n]
_BONUSES = [f"{n:+}" for n in range(-10, 11)]
_COUNTS = [str(n) for n in range(11)]


def step_window(session: GameSession) -> Window:
    look, view, at = session.look, session.selection.view, session.selection.cursor
    unit = view.unit_at(at)
    steps = _for_unit(session, unit) if unit else _for_square(session, at)
    steps.append(("Roll a die", partial(session.submit, Command("roll"))))
    rows = [WindowRow(styled(look, words), pick) for words, pick in steps]
    title = card_title(look, unit) if unit else f"Square {at}"
    return Window(title, lambda _: rows, 50)


def _for_unit(session: GameSession, unit: Unit) -> list[tuple[str, Callable[[], object]]]:
    def form(
        title: str, build: Callable[..., str], *fields: Field
    ) -> tuple[str, Callable[[], None]]:
        return title, partial(_open_form, session, f"{title}: {unit.name}", fields, build)

    def strike(*figures: str) -> str:
        pairs = zip(STRIKE_MODIFIERS, map(int, figures), strict=True)
        changes = " ".join(f"{name}{amount:+}" for name, amount in pairs if amount)
        return f"strike {who}" + f" with {changes}" * bool(changes)

    who, verb = unit.label, "reveal" if unit.hidden else "hide"
    return [
        form("Change life", lambda n: f"life {who} {n}", ("Life", _CHANGES, "-1")),
        form("Change AP", lambda n: f"ap {who} {n}", ("AP", _CHANGES, "+1")),
        form(
            "Change a stat",
            lambda name, n, lasts: f"stat {who} {name} {n} with {lasts}",
            ("Stat", STATS, STATS[0]), ("By", _CHANGES, "+1"), ("For the", DURATIONS, "turn"),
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
        ("Place it elsewhere", partial(_aim_placement, session, unit)),
        (f"{verb.title()} it", partial(session.submit, Command(verb, unit.id))),
        ("Remove it", partial(session.submit, Command("remove", unit.id))),
    ]  # fmt: skip


def _aim_placement(session: GameSession, unit: Unit) -> None:
    session.selection.aim = Option(Command("place", unit.id), f"Place {unit.name}", aim="square")


def _for_square(session: GameSession, at: Square) -> list[tuple[str, Callable[[], object]]]:
    view = session.selection.view
    gone = [unit for unit in view.units if unit.at is None]
    names = sorted(known_characters(view))
    fields = [("Character", names, names[0])]
    bring = partial(_open_form, session, f"Bring in at {at}", fields, lambda n: f"bring {n} {at}")
    back = [
        (f"Bring back {u.name}", partial(session.submit, Command("bring", u.id, at))) for u in gone
    ]
    return [("Bring in a character", bring), *back]


def _open_form(
    session: GameSession, title: str, fields: Sequence[Field], build: Callable[..., str]
) -> None:
    look, values = session.look, [start for _, _, start in fields]

    def turn(place: int, step: int) -> None:
        every = fields[place][1]
        values[place] = every[(every.index(values[place]) + step) % len(every)]

    def rows(width: int) -> list[WindowRow]:
        view, line = session.selection.view, build(*values)
        command = notation.read(view, line)
        apply, reason = partial(session.submit, command), why_not(view, command)
        settings = [
            WindowRow(
                styled(look, f"{name:<18}", (f"< {values[n]} >", "accent")), apply, partial(turn, n)
            )
            for n, (name, _, _) in enumerate(fields)
        ]
        why = (
            [WindowRow(words) for words in paragraph(look, reason, width, "warning")]
            if reason
            else []
        )
        return [
            *settings,
            WindowRow(Text()),
            WindowRow(styled(look, "Apply ", (line, "muted")), apply),
            *why,
        ]

    session.window = Window(title, rows, 64)
