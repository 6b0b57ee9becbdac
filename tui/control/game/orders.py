"""The orders that Enter can give for the square under the cursor, the best first."""

from engine.analysis.approaches import Approach, ways_to_hit, ways_to_reach
from engine.analysis.lookahead import position_after
from engine.analysis.options import Option, is_legal
from engine.board.squares import Square, between_centres
from engine.model.commands import END, Command
from engine.model.records import Unit
from engine.model.state import State
from engine.model.steps import AskAction
from engine.rules.stats import innate_range, stat
from tui.control.game.keyed_options import aimed_at, variants


def orders_for(view: State, aim: Option | None, cursor: Square) -> list[Approach]:
    """Where nothing is legal, the one order whose refusal is the most useful to read."""
    if aim:
        command = aimed_at(view, aim, cursor)
        return [Approach(way, aim) for way in variants(view, aim, command)] if command else []
    assert view.pending
    there, active = view.unit_at(cursor), view.active
    if view.pending.tag == "activate":
        own = there and there.seat == view.pending.seat
        return [Approach(Command("activate", there.id))] if there and own else []
    if view.pending.tag != "action" or not (active and view.activation):
        return []
    taking = (Command(verb, square=cursor) for verb in ("claim", "lift"))
    found = [Approach(way) for way in taking if view.objectives and is_legal(view, way)]
    if there is active:
        return found + [Approach(END)] * bool(view.activation.actions)
    if there and there.side == active.side:
        return found
    return found + (_at_enemy(view, active, there) if there else _at_square(view, active, cursor))


def orders_before_activating(view: State, unit: Unit, cursor: Square) -> list[Approach]:
    """The moves and attacks that a ready unit could be activated for."""
    after = position_after(view, Command("activate", unit.id))
    if not (after and isinstance(after.pending, AskAction) and after.active):
        return []
    legal = (
        way for way in orders_for(after, None, cursor) if is_legal(after, way.move or way.command)
    )
    return [way._replace(activated=after) for way in legal]


def refused_attack(view: State, unit: Unit, enemy: Unit) -> Command:
    """The basic attack whose refusal best says why an enemy cannot be hit."""
    near = view.board.adjacent(unit.square, enemy.square) or innate_range(view, unit) > 0
    return Command("attack" if near else "charge", enemy.id)


def _at_enemy(view: State, unit: Unit, enemy: Unit) -> list[Approach]:
    ways = ways_to_hit(view, enemy) or list(map(Approach, ways_to_reach(view, enemy.square)))
    return ways or [Approach(refused_attack(view, unit, enemy))]


def _at_square(view: State, unit: Unit, at: Square) -> list[Approach]:
    walk = Command("walk", square=at)
    if not view.is_free(at) or is_legal(view, walk):
        return [Approach(walk)]
    near = between_centres(unit.square, at) <= stat(view, unit, "walk")
    refused = walk if near else Command("run", square=at)
    return list(map(Approach, ways_to_reach(view, at) or [refused]))
