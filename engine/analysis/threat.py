"""Where each enemy could attack a unit in its next activation, with the AP that it will have.

It counts basic and special attacks and charges, after a move or an escape that the enemy can
pay for. It leaves out special movements, and what the enemy's friends might give it first.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.board.lines import disc, obstacle
from engine.board.paths import FREE_MOVE
from engine.board.squares import Square
from engine.board.terrain import Board
from engine.errors import Refused
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules import routes
from engine.rules.ability_costs import check_affordable, power_cost, power_range
from engine.rules.conditions import engaged
from engine.rules.stats import cost_of, forbidden_by, innate_range, stat

FURTHEST_TRACED = 64
"""Past a move and a shot of this many inches, all that is in range counts, in sight or not."""


class Threat(NamedTuple):
    enemy: Unit
    squares: frozenset[Square]
    this_turn: bool
    """Whether it has yet to act in this turn."""


class _AttackReach(NamedTuple):
    cost: int
    reach: int
    shoots: bool


def threats(seen: State, side: int) -> list[Threat]:
    """For the free squares, and that of the side's active unit, which may yet leave it."""
    state, found = seen.copy(), []
    if (active := state.active) and active.side == side:
        state.put(active, None)
    for enemy in (unit for unit in state.units if unit.at and unit.side != side):
        begun = enemy is active and state.activation and state.activation.actions
        waits = bool(enemy.spent or begun or "paralyzed" in enemy.states)
        last_turn = state.turn >= state.setup.turns
        if waits and (last_turn or enemy.states.get("paralyzed", 0) > 1):
            continue
        then = _next_turn(state, enemy.id) if waits else state
        squares = frozenset(state.board.squares(_reach(then, then.units[enemy.id], side)))
        found.append(Threat(seen.units[enemy.id], squares, not waits))
    return found


def _next_turn(state: State, number: int) -> State:
    later = state.copy()
    later.used_this_turn, unit = {}, later.units[number]
    later.lasting = tuple(held for held in later.lasting if held.lasts not in ("turn", "attack"))
    unit.ap = min(unit.ap + stat(later, unit, "recovery"), stat(later, unit, "max-ap"))
    unit.states = {name: level - 1 for name, level in unit.states.items() if level > 1}
    return later


def _reach(state: State, enemy: Unit, side: int) -> int:
    board, start = state.board, enemy.square
    move = max(stat(state, enemy, "walk"), stat(state, enemy, "run"))
    span = move + max((strike.reach for strike in _strikes(state, enemy)), default=0)
    if span > FURTHEST_TRACED:
        return disc(board, start, span + 2) & ~(board.impassable | state.occupied_mask)
    held = engaged(state, enemy)
    free_ap = enemy.ap - (cost_of(state, enemy, "escape") if held else 0)
    if held and forbidden_by(state, enemy, "escape"):
        free_ap = -1
    moves = list(_moves(state, enemy))
    beside_a_foe = 0
    for foe in state.enemies(enemy) if not (held or enemy.hidden) else ():
        beside_a_foe |= 0 if foe.hidden else _adjacent(board, foe.square)
    gone = state.copy()
    gone.put(gone.units[enemy.id], None)
    found = 0
    for strike in _strikes(state, enemy):
        origins = 0
        for cost, squares in moves:
            origins |= squares if cost + strike.cost <= free_ap else 0
        stays = board.bit(start) if strike.cost <= enemy.ap else 0
        if strike.shoots:
            found = _shots(gone, origins & ~beside_a_foe, strike.reach, found)
        for at in board.squares(origins | stays):
            found |= _adjacent(board, at)
        if strike.reach > 0 and not strike.shoots:
            found = _shots(gone, origins | stays, strike.reach, found)
    found |= _charges(state, enemy, side, free_ap, found)
    return found & ~(board.impassable | state.occupied_mask)


def _moves(state: State, enemy: Unit) -> Iterator[tuple[int, int]]:
    """Each way to move or stay, with its cost."""
    yield 0, state.board.bit(enemy.square)
    if not forbidden_by(state, enemy, "walk", "move"):
        walk = stat(state, enemy, "walk")
        yield 0, routes.walk_mask(state, enemy, min(walk, FREE_MOVE))
        yield cost_of(state, enemy, "walk"), routes.walk_mask(state, enemy, walk)
    if not forbidden_by(state, enemy, "run", "move"):
        yield cost_of(state, enemy, "run"), routes.run_mask(state, enemy)


def _usable(state: State, enemy: Unit, *kinds: str) -> Iterator[AbilityUse]:
    for use in state.index.powers[enemy.id]:
        if use.ability.automated and use.ability.kind in kinds:
            use = use._replace(spent=use.ability.spend.least) if use.ability.spend else use
            with suppress(Refused):
                check_affordable(state, use)
                yield use


def _strikes(state: State, enemy: Unit) -> Iterator[_AttackReach]:
    if not forbidden_by(state, enemy, "attack"):
        reach = innate_range(state, enemy)
        yield _AttackReach(cost_of(state, enemy, "attack"), reach, reach > 0)
    for use in _usable(state, enemy, "attack", "distance-attack"):
        shoots = use.ability.kind == "distance-attack"
        yield _AttackReach(power_cost(state, use), power_range(state, use), shoots)


def _shots(state: State, origins: int, reach: int, found: int) -> int:
    """`found`, with the squares in range and in sight of any origin."""
    board = state.board
    taken = board.impassable | state.occupied_mask
    for start in board.squares(origins):
        for at in board.squares(disc(board, start, reach + 1) & ~(found | taken)):
            if at != start and not obstacle(board, state.places, start, at):
                found |= board.bit(at)
    return found


def _charges(state: State, enemy: Unit, side: int, ap: int, known: int) -> int:
    if forbidden_by(state, enemy, "charge", "move"):
        return 0
    ways: list[AbilityUse | None] = [None] * (cost_of(state, enemy, "charge") <= ap)
    ways += [use for use in _usable(state, enemy, "charge") if power_cost(state, use) <= ap]
    board, found = state.board, 0
    stand_in = next(unit for unit in state.units if unit.side == side).copy()
    for use in ways:
        near = disc(board, enemy.square, stat(state, enemy, "run", use=use) + 2)
        for at in board.squares(near & ~(known | found | board.impassable | state.occupied_mask)):
            stand_in.at = at
            with suppress(Refused):
                routes.charge_end(state, enemy, stand_in, None, use)
                found |= board.bit(at)
    return found


def _adjacent(board: Board, at: Square) -> int:
    near = board.squares(disc(board, at, 2) & board.around(at))
    return sum(board.bit(each) for each in near if board.adjacent(at, each))
