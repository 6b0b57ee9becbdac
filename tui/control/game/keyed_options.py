"""The engine's options with their keys, and the ways to aim one."""

from typing import NamedTuple

from engine.analysis.consequences import summarize
from engine.analysis.options import Option, commands, is_legal, options, why_unavailable
from engine.analysis.reaction_plans import ReactionPlan
from engine.board.squares import Square, neighbours
from engine.errors import Refused
from engine.model.arrival_steps import AskFreeAttack
from engine.model.commands import Command
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.intercept import intercept_squares
from tui.control.game.ability_keys import ability_keys, shared_keys
from tui.keys import ABILITY_KEYS, BY_NAME

LIST_PROMPTS = ("reaction", "intercept", "upkeep", "offer", "choice", "approval")
"""The prompts that are answered from a list, rather than on the board."""


class KeyedOption(NamedTuple):
    action: str
    """Whose key takes it; empty where the keys have run out."""
    option: Option
    reason: str | None
    """Why it cannot be taken."""
    plan: ReactionPlan | None = None
    """For a row of the reaction window: all that it chooses."""


def choices(view: State, unit: Unit | None) -> list[KeyedOption]:
    """Abilities keep the numbers that they have on their cards. `unit` is the one that decides."""
    menu = [each for option in options(view) for each in _one_per_interceptor(view, option)]
    places = dict(shared_keys(view, view.pending.seat)) if view.pending else {}
    places |= {use.key: n for use, n in ability_keys(view, unit).items()} if unit else {}
    own = {
        o.power: ABILITY_KEYS[places[o.power.key]]
        for o in menu
        if o.power and o.power.key in places
    }
    taken = own.values()
    spare = (key for key in ABILITY_KEYS if key not in taken)
    found = []
    for option in menu:
        verb = option.command.verb
        if option.power and option.power in own:
            action = own[option.power]
        elif verb in ("activate", "place") or isinstance(view.pending, AskFreeAttack):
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
