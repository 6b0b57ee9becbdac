"""The engine's options with their keys, and the commands that the cursor stands for."""

from typing import NamedTuple

from engine.analysis.consequences import summarize
from engine.analysis.options import Option, commands, is_legal, options, why_unavailable
from engine.board.squares import Square, between_centres, neighbours
from engine.errors import Refused
from engine.model.commands import END, Command
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules.intercept import intercept_squares
from engine.rules.stats import innate_range, stat
from tui.keys import ABILITY_KEYS, BY_NAME

LIST_PROMPTS = ("reaction", "intercept", "upkeep", "offer", "choice", "approval")
"""The prompts that are answered from a list, rather than on the board."""


class KeyedOption(NamedTuple):
    action: str
    """Whose key takes it; empty where the keys have run out."""
    option: Option
    reason: str | None
    """Why it cannot be taken."""


def numbered(view: State, unit: Unit) -> list[AbilityUse]:
    """A unit's abilities in the order of their keys. One that works by itself needs none."""
    powers = view.index.powers[unit.id]
    return [use for use in powers if use.ability.kind != "passive" or not use.ability.automated]


def choices(view: State, unit: Unit | None) -> list[KeyedOption]:
    """`unit`'s abilities keep the numbers that they have on its card."""
    menu = [each for option in options(view) for each in _one_per_interceptor(view, option)]
    own = dict(zip(numbered(view, unit), ABILITY_KEYS, strict=False)) if unit else {}
    taken = [own[o.power] for o in menu if o.power in own]
    spare = (key for key in ABILITY_KEYS if key not in taken)
    found = []
    for option in menu:
        verb = option.command.verb
        if option.power in own:
            action = own[option.power]
        elif verb in ("activate", "place"):
            action = "confirm"
        elif option.command == Command("deploy", name="auto"):
            action = "auto-deploy"
        else:
            action = "end" if verb == "done" else verb if verb in BY_NAME else next(spare, "")
        found.append(KeyedOption(action, option, why_unavailable(view, option)))
    return found


def _one_per_interceptor(view: State, option: Option) -> list[Option]:
    """Each unit that could intercept is an answer of its own."""
    if option.command.verb != "intercept":
        return [option]
    return [
        Option(command, f"Intercept: {view.units[command.target or 0].name}", option.cost)
        for command in commands(view, option)
    ]


def aimed_at(view: State, option: Option, cursor: Square) -> Command | None:
    if option.aim == "square":
        return option.command._replace(square=cursor)
    if option.aim == "unit":
        unit = view.unit_at(cursor)
        return option.command._replace(target=unit.id) if unit else None
    return option.command


def default_command(view: State, cursor: Square) -> Command | None:
    """What Enter would do. It may be illegal: then the preview gives the most useful reason."""
    assert view.pending
    there, active = view.unit_at(cursor), view.active
    if view.pending.tag == "activate":
        own = there and there.seat == view.pending.seat
        return Command("activate", there.id) if there and own else None
    if view.pending.tag != "action" or not (active and view.activation):
        return None
    if there is active:
        return END if view.activation.actions else None
    if there and there.side == active.side:
        return None
    if there:
        ways = [Command("attack", there.id), Command("charge", there.id)]
        first = view.board.adjacent(active.square, cursor) or innate_range(view, active) > 0
    else:
        ways = [Command("walk", square=cursor), Command("run", square=cursor)]
        if not view.is_free(cursor):
            return ways[0]
        first = between_centres(active.square, cursor) <= stat(view, active, "walk")
    return next((way for way in ways if is_legal(view, way)), ways[0 if first else 1])


def variants(view: State, option: Option | None, command: Command) -> list[Command]:
    """The ways to take a command: each amount to spend, each square to charge to or step into."""
    amounts = option.amounts if option else (None,)
    return [way._replace(amount=n) for way in _by_square(view, command) for n in amounts]


def _by_square(view: State, command: Command) -> list[Command]:
    if command.target is None or command.verb not in ("charge", "intercept", "use", "play"):
        return [command]
    try:
        usual = summarize(view, command).ends_at
    except Refused:
        usual = None
    if usual is None:
        return [command]
    unit = view.units[command.target]
    if command.verb == "intercept":
        return [command._replace(square=at) for at in intercept_squares(view, unit.seat, unit)]
    others = (command._replace(square=at) for at in neighbours(unit.square) if at != usual)
    return [command, *(way for way in others if is_legal(view, way))]
