"""What is drawn over the terrain: reach, range, threat, the previewed path, the last blow."""

from itertools import pairwise

from engine.analysis.options import Option, squares_within
from engine.analysis.threat import Threat, threats
from engine.board.lines import line, obstacle
from engine.board.paths import FREE_MOVE
from engine.board.squares import Square, neighbours
from engine.cards.vocabulary import AREAS
from engine.errors import Refused
from engine.model.commands import Command
from engine.model.records import Attack, Unit
from engine.model.state import State
from engine.rules import routes
from engine.rules.ability_costs import power_range
from engine.rules.stats import innate_range, stat
from tui.render.bars import seat_ink
from tui.render.previews import plan_of
from tui.screens.game.selection import Selection

Tints = dict[Square, str]
Strokes = dict[Square, tuple[str, str]]
"""A sign and its ink."""


def tints(table: Selection) -> Tints:
    """Each square's kind: free, walk, run or range."""
    view, aim, found = table.view, table.aim, Tints()
    if table.ring and (unit := table.subject).at:
        reach = stat(view, unit, "zone") if table.ring == "zone" else innate_range(view, unit)
        return dict.fromkeys(_within(view, unit.square, reach, table.ring == "range"), "range")
    if aim and aim.command.verb not in ("walk", "run"):
        found = _aimed(table, aim)
    elif table.prompt == "action":
        found = _reach(table, aim.command.verb if aim else "")
    return found


def _within(view: State, centre: Square, reach: int, sight: bool = False) -> list[Square]:
    board = view.board
    near = (at for at in squares_within(view, centre, reach + 1.5) if board.passable(at))
    near = (at for at in near if board.distance(centre, at) <= reach)
    return [at for at in near if not (sight and obstacle(board, view.places, centre, at))]


def _reach(table: Selection, only: str) -> Tints:
    view, found = table.view, Tints()
    for verb in ("run", "walk"):
        choice = next(c for c in table.choices if c.action == verb)
        if only in ("", verb) and not choice.reason:
            found |= {c.square: verb for c in table.legal(choice.option) if c.square}
    if view.active and "walk" in found.values():
        free = view.board.squares(routes.walk_mask(view, view.active, FREE_MOVE))
        found |= {at: "free" for at in free if found.get(at) == "walk"}
    return found


def _aimed(table: Selection, aim: Option) -> Tints:
    view, power, unit = table.view, aim.power, table.focus
    if aim.aim == "square":
        return dict.fromkeys(table.squares_for(aim), "range" if power else "walk")
    if not (aim.aim and unit and unit.at):
        return {}
    if aim.command.verb == "charge" or (power and power.ability.kind == "charge"):
        ways = (_path(view, command) for command in table.legal(aim))
        return {at: "walk" for way in ways for at in way}
    if power:
        sight = power.ability.sight or power.ability.kind != "effect"
        centre = view.units[power.user].square
        return dict.fromkeys(_within(view, centre, power_range(view, power), sight), "range")
    return dict.fromkeys(_within(view, unit.at, innate_range(view, unit), True), "range")


def enemy_threats(table: Selection) -> list[Threat]:
    """To the side that decides here, or else to that of the unit on the card."""
    view, question = table.view, table.view.pending
    own = question.seat if table.mine and question else (*table.seats, table.subject.seat)[0]
    side = view.setup.side(own)
    return table.once(("threats", side), lambda: threats(view, side))


def shown_threats(table: Selection) -> list[Threat]:
    """That of the enemy under the cursor alone, or else all."""
    found = enemy_threats(table)
    return [threat for threat in found if threat.enemy.at == table.cursor] or found


def threatened(table: Selection) -> dict[Square, bool]:
    """For each square that an enemy could attack, whether one could in this turn."""
    by_urgency = sorted(shown_threats(table), key=lambda threat: threat.this_turn)
    return {at: threat.this_turn for threat in by_urgency for at in threat.squares}


def targets(table: Selection) -> set[Square]:
    """The units that can be picked now."""
    aims = [table.aim] if table.aim else [c.option for c in table.choices if not c.reason]
    aims = [o for o in aims if table.aim or o.command.verb in ("attack", "charge")]
    return {at for option in aims if option.aim == "unit" for at in table.squares_for(option)}


def area(table: Selection) -> list[Square]:
    """What the ability being aimed would cover."""
    power, view = table.aim.power if table.aim else None, table.view
    if power is None or (user := view.units[power.user]).at is None:
        return []
    found = []
    for effect in power.ability.all_effects():
        if effect.to in AREAS:
            moved = power.ability.kind == "movement" and power.ability.target == "square"
            centre = table.cursor if effect.around == "target" or moved else user.square
            radius = stat(view, user, "zone") if effect.within is None else effect.within
            found += _within(view, centre, radius)
    return found


def strokes(table: Selection) -> Strokes:
    """The path of what is previewed, or else of what is under way or has just happened."""
    view = table.view
    if (command := table.command()) and (way := _path(view, command)):
        return _arrows(way, "bold accent", command.verb != "walk")
    if view.attacks and all(view.units[n].at for n in view.attack[:2]):
        return _arrows(_attack_line(view, view.attack), "bold bad", True)
    return {} if table.prompt == "action" else table.once("trails", lambda: _trails(table))


def _trails(table: Selection) -> Strokes:
    before, found = table.before, Strokes()
    for was, unit in zip(before.units, table.view.units, strict=False):
        if was.at and unit.at and was.at != unit.at:
            way, ink = line(was.at, unit.at), seat_ink(unit.seat)
            path = []
            if not all(map(before.is_free, way)):
                path = routes.walk_reach(before, was, stat(before, was, "walk")).path(unit.at)
            found |= _arrows([was.at, *(path or [*way, unit.at])], ink, not path)
            found[was.at] = ("o", ink)
    return found


def _path(view: State, command: Command) -> list[Square]:
    """From the square that it starts on."""
    try:
        plan = plan_of(view, command)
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


def _arrows(way: list[Square], ink: str, straight: bool) -> Strokes:
    found = Strokes()
    for a, b in pairwise(way):
        start, end = (way[0], way[-1]) if straight else (a, b)
        across, down = end.column - start.column, end.row - start.row
        found[b] = ("<>"[across > 0] if abs(across) >= abs(down) else "^v"[down > 0], ink)
    return found


def flashes(table: Selection) -> Strokes:
    """The last blow, beside the unit that took it: "-6", "+3", "-0" for a miss, "XX" if removed."""
    view, found = table.view, Strokes()
    for was, unit in zip(table.before.units, view.units, strict=False):
        missed = any(e.kind in ("miss", "hit") and e.other == unit.id for e in table.news)
        if was.at and not unit.life and view.is_free(was.at):
            found[was.at] = ("XX", "bad")
        elif unit.at and (change := unit.life - was.life):
            found[_beside(view, unit)] = (_figure(change), "accent" if change < 0 else "good")
        elif unit.at and missed:
            found[_beside(view, unit)] = ("-0", "muted")
    return {at: flash for at, flash in found.items() if at not in view.places}


def _figure(change: int) -> str:
    """A square has room for two signs."""
    return f"{change:+}" if abs(change) < 10 else str(min(abs(change), 99))


def _beside(view: State, unit: Unit) -> Square:
    column, row = unit.square
    near = (Square(column, row - 1), Square(column, row + 1), *neighbours(unit.square))
    return next((at for at in near if at in view.board and at not in view.places), unit.square)
