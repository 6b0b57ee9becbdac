"""What is drawn over the terrain: reach, range, targets, the previewed path, removals."""

from itertools import pairwise

from engine.analysis.approaches import Approach, PossibleHit, hits_after
from engine.analysis.consequences import summarize
from engine.analysis.options import Option, squares_within
from engine.board.lines import line, obstacle
from engine.board.squares import Square
from engine.cards.vocabulary import AREAS
from engine.errors import Refused
from engine.model.commands import Command
from engine.model.records import AbilityUse, Attack
from engine.model.state import State
from engine.rules import routes
from engine.rules.ability_costs import ability_range
from engine.rules.attack_targets import blocked_by, from_afar
from engine.rules.basic_actions import free_move
from engine.rules.stats import innate_range, stat
from tui.control.game.selection import Selection
from tui.render.bars import seat_ink

Tints = dict[Square, str]
SquareSigns = dict[Square, tuple[str, str]]
"""A sign and its colour."""


def tints(selection: Selection) -> Tints:
    """Each square's kind: free, walk, run or range."""
    view, aim, found = selection.view, selection.aim, Tints()
    if selection.radius and (unit := selection.subject).at:
        reach = stat(view, unit, "zone") if selection.radius == "zone" else innate_range(view, unit)
        return dict.fromkeys(
            _within(view, unit.square, reach, selection.radius == "range"), "range"
        )
    if aim and aim.command.verb not in ("walk", "run"):
        found = _aimed(selection, aim)
    elif selection.prompt == "action":
        only = aim.command.verb if aim else ""
        found = selection.cached(("reach", only), lambda: _reach(selection, only))
    return found


def _within(view: State, centre: Square, reach: int, sight: bool = False) -> list[Square]:
    board = view.board
    near = (at for at in squares_within(view, centre, reach + 1.5) if board.passable(at))
    near = (at for at in near if board.distance(centre, at) <= reach)
    return [at for at in near if not (sight and obstacle(board, view.places, centre, at))]


def _reach(selection: Selection, only: str) -> Tints:
    view, found = selection.view, Tints()
    for verb in ("run", "walk"):
        choice = next(c for c in selection.choices if c.action == verb)
        if only in ("", verb) and not choice.reason:
            found |= {c.square: verb for c in selection.legal(choice.option) if c.square}
    if view.active and "walk" in found.values():
        free = view.board.squares(routes.walk_mask(view, view.active, free_move(view, view.active)))
        found |= {at: "free" for at in free if found.get(at) == "walk"}
    return found


def _aimed(selection: Selection, aim: Option) -> Tints:
    view, power, unit = selection.view, aim.power, selection.focus
    if aim.aim == "square":
        return dict.fromkeys(selection.squares_for(aim), "range" if power else "walk")
    if not (aim.aim and unit and unit.at):
        return {}
    if aim.command.verb == "charge" or (power and power.ability.kind == "charge"):
        ways = (_path(view, command) for command in selection.legal(aim))
        return {at: "walk" for way in ways for at in way}
    if power:
        sight = power.ability.sight or (
            power.ability.kind != "effect" and _needs_sight(view, power.user, power)
        )
        centre = view.units[power.user].square
        return dict.fromkeys(_within(view, centre, ability_range(view, power), sight), "range")
    return dict.fromkeys(
        _within(view, unit.at, innate_range(view, unit), _needs_sight(view, unit.id)), "range"
    )


def _needs_sight(view: State, unit: int, use: AbilityUse | None = None) -> bool:
    return blocked_by(view, from_afar(unit, unit, use)) == "anything"


def targets(selection: Selection) -> set[Square]:
    """The units that can be picked now."""
    aims = (
        [selection.aim] if selection.aim else [c.option for c in selection.choices if not c.reason]
    )
    aims = [o for o in aims if selection.aim or o.command.verb in ("attack", "charge")]
    return {at for option in aims if option.aim == "unit" for at in selection.squares_for(option)}


def pointed(selection: Selection) -> set[Square]:
    """The units that get an arrow: those in reach after the previewed move, or else at present."""
    if (hits := hits_from_there(selection)) is not None:
        return {hit.enemy.square for hit in hits}
    key = ("targets", selection.aim and selection.aim.command)
    return selection.cached(key, lambda: targets(selection))


def hits_from_there(selection: Selection) -> list[PossibleHit] | None:
    """None unless a walk or a run is being previewed."""
    order = selection.order()
    if order is None or order.command.verb not in ("walk", "run"):
        return None
    start = order.activated or selection.view
    key = ("hits", start.activation, order.command)
    return selection.cached(key, lambda: hits_after(start, order.command))


def area(selection: Selection) -> list[Square]:
    """What the ability being aimed would cover."""
    power, view = selection.aim.power if selection.aim else None, selection.view
    if power is None or (user := view.units[power.user]).at is None:
        return []
    found = []
    for effect in power.ability.all_effects():
        if effect.to in AREAS:
            moved = power.ability.kind == "movement" and power.ability.target == "square"
            centre = selection.cursor if effect.around == "target" or moved else user.square
            radius = stat(view, user, "zone") if effect.within is None else effect.within
            found += _within(view, centre, radius)
    return found


def path_arrows(selection: Selection) -> SquareSigns:
    """The path of what is previewed, or else of what is under way or has just happened."""
    view = selection.view
    if order := selection.order():
        start = order.activated or view
        key = ("arrows", start.activation, order.move, order.command)
        if found := selection.cached(key, lambda: _order_arrows(start, order)):
            return found
    if view.attacks and all(view.units[n].at for n in view.attack[:2]):
        return _arrows(_attack_line(view, view.attack), "bold bad", True)
    return (
        {}
        if selection.prompt == "action"
        else selection.cached("trails", lambda: _trails(selection))
    )


def _order_arrows(start: State, order: Approach) -> SquareSigns:
    first = order.move or order.command
    found = _arrows(_path(start, first), "bold accent", first.verb != "walk")
    if order.after_move:
        return _arrows(_path(order.after_move, order.command), "bold bad", True) | found
    return found


def _trails(selection: Selection) -> SquareSigns:
    before, found = selection.view_before, SquareSigns()
    for was, unit in zip(before.units, selection.view.units, strict=False):
        if was.at and unit.at and was.at != unit.at:
            way, colour = line(was.at, unit.at), seat_ink(unit.seat)
            path = []
            if not all(map(before.is_free, way)):
                path = routes.walk_reach(before, was, stat(before, was, "walk")).path(unit.at)
            found |= _arrows([was.at, *(path or [*way, unit.at])], colour, not path)
            found[was.at] = ("o", colour)
    return found


def _path(view: State, command: Command) -> list[Square]:
    """From the square that it starts on."""
    try:
        plan = summarize(view, command)
    except Refused:
        return []
    unit, end = plan.actor, plan.ends_at
    if plan.attack:
        return _attack_line(view, plan.attack)
    if not (unit and unit.at and end):
        return []
    if command.verb == "walk":
        return [unit.at, *routes.walk_reach(view, unit, stat(view, unit, "walk")).path(end)]
    return [unit.at, *line(unit.at, end), end]


def _attack_line(view: State, attack: Attack) -> list[Square]:
    start, end = view.units[attack.attacker].square, view.units[attack.target].square
    stop = attack.charge_to
    return [start, *line(start, stop), stop, end] if stop else [start, *line(start, end), end]


def _arrows(way: list[Square], colour: str, straight: bool) -> SquareSigns:
    found = SquareSigns()
    for a, b in pairwise(way):
        start, end = (way[0], way[-1]) if straight else (a, b)
        across, down = end.column - start.column, end.row - start.row
        found[b] = ("<>"[across > 0] if abs(across) >= abs(down) else "^v"[down > 0], colour)
    return found


def removals(selection: Selection) -> list[Square]:
    """Where units have just been removed."""
    pairs = zip(selection.view_before.units, selection.view.units, strict=False)
    return [
        was.at for was, unit in pairs if was.at and not unit.life and selection.view.is_free(was.at)
    ]
