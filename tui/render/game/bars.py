"""The one-line parts of the game screen: the header, the active unit's summary, the action bar."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from rich.text import Text

from engine.analysis.mission_words import points_due
from engine.board.terrain import OPEN, TERRAIN
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.activation import is_ready
from engine.rules.conditions import engaged
from engine.rules.stats import stat
from engine.text import inches, listed
from tui.control.game.keyed_options import KeyedOption
from tui.control.game.selection import Selection
from tui.keys import ABILITY_KEYS, KeyMap
from tui.render.bars import cost_circles, label, seat_ink, unit_ap
from tui.render.cards import card_title
from tui.render.lines import TextPart, clip, styled
from tui.render.picture import Picture
from tui.theme import Look

_PROMPT_WORDS = {
    "deploy": "to deploy", "activate": "to activate a unit", "upkeep": "must decide on upkeep",
    "choice": "must choose", "place": "may move a unit", "referee": "applies an ability by hand",
    "approval": "must approve", "square": "to pick a square", "redeploy": "may redeploy",
    "free-attack": "has a free attack",
}  # fmt: skip
_GNOSIS = ("", " ON", " ON: counter", " ON: both")


class BarButton(NamedTuple):
    text: Text
    meaning: object


def button(look: Look, key: str, name: str, meaning: object) -> BarButton:
    return BarButton(styled(look, (key, "bold accent"), f" {name}" if name else ""), meaning)


def choice_button(look: Look, keys: KeyMap, choice: KeyedOption, named: bool = True) -> BarButton:
    """What cannot be taken is faint, and its cost hollow."""
    key, name = keys.shown(choice.action) if choice.action else "", choice.option.label
    cost = cost_circles(look, choice.option.cost)
    name, cost = f" {name}" * named, f" {cost}" * bool(cost)
    if choice.reason:
        words = key + name + cost.replace(look.signs.held, look.signs.empty)
        return BarButton(styled(look, (words, "faint")), choice)
    return BarButton(styled(look, (key, "bold accent"), name, (cost, "recovery")), choice)


def span(buttons: Sequence[BarButton], gap: int = 2) -> int:
    return sum(each.text.cell_len + gap for each in buttons) - gap


def write_buttons(picture: Picture, x: int, buttons: Sequence[BarButton], gap: int = 2) -> None:
    """Those that fit whole."""
    for text, meaning in buttons:
        if x + text.cell_len <= picture.width:
            x = picture.write(x, 0, text, meaning) + gap


def verdict(view: State) -> str:
    if view.void:
        return "The game has no result"
    names = listed(map(view.name, view.winners))
    return f"Victory for {names}" if names else "The game is a draw"


def _whose_decision(look: Look, view: State) -> Text:
    question = view.pending
    if question is None:
        return styled(look, (verdict(view), "bold accent"))
    task = f" {_PROMPT_WORDS.get(question.tag, 'must answer')}"
    if question.tag == "action" and view.active:
        task = f": {view.active.name} to act"
    name = clip(
        look, styled(look, (view.name(question.seat), f"bold {seat_ink(question.seat)}")), 16
    )
    return styled(look, name, task)


def _score(look: Look, view: State, named: bool) -> Text:
    parts: list[TextPart] = []
    due = points_due(view)
    for side, levels in view.score().items():
        team, colour = view.setup.player(side).team, seat_ink(side)
        allied = sum(view.setup.side(seat) == side for seat in view.setup.seats) > 1
        name = f"{f'Team {team}' if allied else view.name(side)} " * named
        parts += [
            (" : " if named else ":", "muted"),
            (name, colour),
            (str(levels), f"bold {colour}"),
            (f"+{due[side]}" if due[side] else "", "accent"),
        ]
    return styled(look, *parts[1:])


def header(
    look: Look, keys: KeyMap, selection: Selection, width: int, saved: TextPart, status: str
) -> Picture:
    view = selection.view
    picture = Picture(width, 1, look.style("text on panel"))
    turn = (f"Turn {view.turn}/{view.setup.turns}", "bold")
    left = styled(look, turn, "  ", _whose_decision(look, view))
    scores = "mission" if view.objectives else "roster"
    for brevity in range(7 if status else 4):
        # A table's status gives way a part at a time, and only after "saved" and the labels.
        words = ", ".join(status.split(", ")[: None if brevity < 4 else 2 if brevity < 6 else 1])
        crowded = bool(status) and brevity >= 3
        scored = brevity < (5 if status else 3)
        right = [
            BarButton(styled(look, (words, "accent")), None),
            BarButton(_score(look, view, not brevity) if scored else Text(), scores),
            BarButton(
                Text() if crowded and saved[0] == "saved" else styled(look, saved), "save-as"
            ),
            button(look, keys.shown("menu"), "" if crowded else "Menu", "menu"),
            button(look, keys.shown("help"), "Help" * (brevity < 2), "help"),
        ]
        right = [each for each in right if each.text]
        if left.cell_len + span(right) + 2 <= width:
            break
    picture.write(0, 0, clip(look, left, width - span(right) - 1))
    write_buttons(picture, max(width - span(right), 0), right)
    return picture


def gnosis_button(look: Look, keys: KeyMap, selection: Selection) -> list[BarButton]:
    question = selection.view.pending
    if not (
        selection.mine and question and selection.view.setup.rules == "full" and selection.view.turn
    ):
        return []
    held = selection.view.seats[question.seat - 1].gnosis
    words = (
        f" Gnosis {held}{_GNOSIS[selection.gnosis]}",
        "bold magical" if selection.gnosis else "muted",
    )
    return [BarButton(styled(look, (keys.shown("gnosis"), "bold accent"), words), "gnosis")]


def summary(look: Look, keys: KeyMap, selection: Selection, width: int) -> Picture:
    """The unit that is acting, with its abilities. With none, who is ready and what is in play."""
    view, unit = selection.view, selection.focus
    picture = Picture(width, 1, look.style("text on panel"))
    if unit:
        life = f" {unit.life}/{stat(view, unit, 'life')} "
        names = (clip(look, card_title(look, unit), 24), label(look, unit))
        lefts = [styled(look, name, life, unit_ap(look, view, unit)) for name in names]
    else:
        lefts = [_between_activations(look, view, width)]
    powers = [c for c in selection.choices if c.option.power and c.action in ABILITY_KEYS]
    usable = [choice for choice in powers if not choice.reason]
    unlisted = [c for c in usable if c.option.power and c.option.power.card is not None]
    # The unit's name gives way before those of its abilities.
    for named, left in product((powers, usable, unlisted, []), lefts):
        buttons = [choice_button(look, keys, choice, choice in named) for choice in powers]
        buttons = gnosis_button(look, keys, selection) + buttons
        if left.cell_len + 2 + span(buttons) <= width:
            break
    write_buttons(picture, picture.write(0, 0, clip(look, left, width)) + 2, buttons)
    return picture


def _between_activations(look: Look, view: State, width: int) -> Text:
    """Who is ready, in the order that the seats will act. Labels give way to counts."""
    cards = (c for c in view.cards if c.holder is None and c.revealed and not c.discarded)
    names = [(f" {held.card.name}", seat_ink(held.seat)) for held in cards if held.card]
    in_play: list[TextPart] = [("  In play:", "muted"), *names] if names else []
    order = list(view.initiative if view.pending and view.turn else ())
    start = order.index(view.pending.seat) if view.pending and view.pending.seat in order else 0
    ready = [
        [u for u in view.units if u.seat == seat and is_ready(u)]
        for seat in order[start:] + order[:start]
    ]
    armies = [units for units in ready if units]
    line = Text()
    for listed_armies in range(len(armies), -1, -1):
        groups = [_ready(look, units, n < listed_armies) for n, units in enumerate(armies)]
        line = styled(
            look,
            ("Ready: " if armies else "", "muted"),
            styled(look, (" > ", "muted")).join(groups),
        )
        if line.cell_len <= width:
            break
    return styled(look, line, *in_play)


def _ready(look: Look, units: list[Unit], by_label: bool) -> Text:
    if by_label:
        return Text(" ").join(label(look, unit) for unit in units)
    return styled(look, (f"{units[0].seat}x{len(units)}", f"bold {seat_ink(units[0].seat)}"))


def cursor_position(selection: Selection) -> str:
    """The cursor's square, its terrain, and how far it is from the unit that is acting."""
    board, at, unit = selection.view.board, selection.cursor, selection.focus
    ground = f" {TERRAIN[board[at]]}" if board[at] != OPEN else ""
    away = (
        f" {inches(board.distance(unit.at, at))}"
        if unit and unit.at not in (None, at) and unit.at
        else ""
    )
    return f"{at}{ground}{away}"


def action_bar(
    look: Look,
    keys: KeyMap,
    selection: Selection,
    width: int,
    more: Sequence[BarButton],
    hints: bool,
) -> Picture:
    def key(action: str, name: str) -> BarButton:
        return button(look, keys.shown(action), name, action)

    picture, aim = Picture(width, 1, look.style("text on panel")), selection.aim
    basic = [c for c in selection.choices if not c.option.power and c.action not in ABILITY_KEYS]
    if not (selection.focus and engaged(selection.view, selection.focus)):
        basic = [choice for choice in basic if choice.action != "escape" or not choice.reason]
    basic = [c for c in basic if c.action not in ("claim", "lift") or not c.reason]
    buttons = [choice_button(look, keys, choice) for choice in basic]
    if selection.prompt == "deploy":
        hiding = (c for c in selection.choices if c.option.command.verb == "infiltrate")
        own = [c for c in hiding if aim and c.option.command.target == aim.command.target]
        buttons += [key(c.action, "Infiltrate") for c in own if c.action and not c.reason]
        buttons = [key("confirm", "Place"), key("next", "Another unit"), *buttons]
    elif aim and selection.prompt != "place":
        buttons = [key("confirm", aim.label), key("back", "Back")]
        buttons += [key("next", "Next target")] * (aim.aim == "unit")
        if len(selection.variants()) > 1:
            what = ("More", "Less") if len(aim.amounts) > 1 else ("Next square", "Previous")
            buttons += [key("more", what[0]), key("less", what[1])]
    elif selection.prompt == "activate":
        if (order := selection.order()) and order.activated:
            buttons = [key("confirm", "Do it")]
        buttons.append(key("next", "Next"))
    elif selection.prompt == "referee":
        buttons = [key("confirm", "Add a step"), *buttons]
    buttons += [key("mission", "Mission")] * bool(selection.view.objectives and not aim)
    buttons += more
    if selection.mine:
        buttons += [key("undo", "Undo"), *[key("hint", "Hint")] * hints]
    buttons.append(key("close-up", "Zoom"))
    buttons += [key("hand", "Hand")] * any(c.seat in selection.seats for c in selection.view.cards)
    buttons += [key("card", "Card"), key("roster", "Units"), key("log", "Log")]
    buttons.append(key("threat", "Threat"))
    write_buttons(picture, 0, buttons, 2 if span(buttons[: len(basic)]) <= width else 1)
    return picture
