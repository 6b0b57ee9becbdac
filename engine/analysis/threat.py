"""Where each enemy could attack a unit in its next activation, with the AP that it will have.

The real rules activate the enemy, and say what it may do and what that costs. It counts basic and
special attacks and charges, after an escape and a walk or a run. It leaves out other abilities,
and what the enemy's friends might give it first. A condition on the target is taken to hold.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import filterfalse
from typing import NamedTuple

from msgspec.structs import replace

from engine.analysis.attack_damage import activation_damage
from engine.analysis.moves import open_moves
from engine.analysis.options import Option, fallback, is_legal, options, why_barred
from engine.board.lines import disc, obstacle
from engine.board.squares import Square, between_centres
from engine.board.terrain import WOODS, Board
from engine.errors import Refused
from engine.game import advance, begin
from engine.model.commands import END, Command
from engine.model.dice import FACES
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.model.steps import AskAction, AskActivate, AskUpkeep, EndTurn, Question
from engine.model.view import imagined
from engine.rules import routes
from engine.rules.ability_costs import ability_range
from engine.rules.activation import acting_unit, activation_of, is_ready
from engine.rules.attack_targets import blocked_by, from_afar, needs_room
from engine.rules.conditions import holds
from engine.rules.specials import check_special
from engine.rules.stats import innate_range, stat

FURTHEST_TRACED = 64
"""Past a move and a shot of this many inches, all that is in range counts, in sight or not."""
_KINDS = ("attack", "distance-attack", "charge")


class Threat(NamedTuple):
    enemy: Unit
    squares: frozenset[Square]
    this_turn: bool
    """Whether it has yet to act in this turn."""
    damage: dict[Square, float]
    """What its best attacks can expect to deal on each of the squares, against no dodge."""


class _Reach(NamedTuple):
    """One way to attack."""

    damage: float
    extend: Callable[[int], int]
    """Adds its squares to a mask. Those already in the mask cost no time."""
    where: int = -1
    """The squares on which that damage holds."""


def threats(seen: State, side: int, victim: Unit | None = None) -> list[Threat]:
    """For the free squares, and that of the side's active unit, which may yet leave it.

    The damage is to `victim`, or else to the side's active or first unit.
    """
    now, found = imagined(seen, "threat"), []
    now.attacks, now.hand = (), None
    enemies = [unit for unit in seen.units if unit.at and unit.side != side]
    begun = seen.activation.unit if seen.activation and seen.activation.actions else None
    waiting = {unit.id for unit in enemies if unit.id == begun or not is_ready(unit)}
    later = _next_turn(now) if waiting else None
    own = seen.active if seen.active and seen.active.side == side else None
    target = victim or own or next(unit for unit in seen.units if unit.side == side)
    for enemy in enemies:
        state = later if enemy.id in waiting else now
        if state and (active := _activated(state, enemy.id)):
            if own:
                active.put(active.units[own.id], None)
            damage = _damage_by_square(active, target)
            found.append(Threat(enemy, frozenset(damage), enemy.id not in waiting, damage))
    return found


def _run_to(state: State, awaited: type[Question]) -> State | None:
    """Play on to a kind of prompt, declining others. An upkeep is kept without being paid."""
    while state.stack and not state.over:
        if advance(state):
            continue
        if isinstance(state.pending, awaited):
            return state
        if isinstance(state.pending, AskActivate):
            break
        if isinstance(state.pending, AskUpkeep):
            state.stack.pop()
        elif state.pending:
            state = begin(state, fallback(state))
    return None


def _next_turn(state: State) -> State | None:
    """The position at the next turn's first activation; None if the game ends before it."""
    later = state.copy()
    later.fixed_dice = (FACES[0],) * len(later.units)  # nobody dies of doom
    later.activation, later.stack = None, [EndTurn()]
    return _run_to(later, AskActivate)


def _activated(state: State, number: int) -> State | None:
    """The position in which a unit chooses its first action; None if it cannot be activated."""
    trial, unit = state.copy(), state.units[number]
    if not is_ready(unit):
        return None
    trial.stack = [AskActivate(unit.seat)]
    if state.active is unit:
        trial.stack.append(AskAction(unit.seat, number))
        return trial
    trial.stack *= 2  # the lower one ends the trial if the unit is removed
    return _run_to(begin(trial, Command("activate", number)), AskAction)


def _after(state: State, command: Command) -> State | None:
    """The position after an action whose roll succeeds; None if the unit can do no more."""
    if not is_legal(state, command):
        return None
    trial = begin(state, command)
    trial.fixed_dice = (FACES[-1],)
    return _run_to(trial, AskAction)


def _damage_by_square(state: State, target: Unit) -> dict[Square, float]:
    """The squares on which the active unit could attack, each with the most that it could deal."""
    board, found, damage = state.board, 0, dict[Square, float]()
    free = board.all & ~(board.impassable | state.occupied_mask)
    for reach in sorted(_reaches(state, target), key=lambda reach: -reach.damage):
        wanted = free & reach.where & ~found
        new = reach.extend(board.all & ~wanted) & wanted
        damage |= dict.fromkeys(board.squares(new), reach.damage)
        found |= new
    return damage


def _reaches(state: State, target: Unit) -> Iterator[_Reach]:
    board, unit = state.board, acting_unit(state)
    move = max(stat(state, unit, "walk"), stat(state, unit, "run"))
    span = move + max((_range(state, option) for option in _attacks(state)), default=0)
    if span > FURTHEST_TRACED or "berserk" in unit.states:
        most = max((activation_damage(state, o, target) for o in _attacks(state)), default=0)
        far = span > FURTHEST_TRACED
        mask = (
            disc(board, unit.square, span + 2) if far else _threatened_by_berserk(state, target.id)
        )
        yield _Reach(most, mask.__or__)
        return
    for start in filter(None, (state, _after(state, Command("escape")))):
        for position, origins in ((start, board.bit(acting_unit(start).square)), *_moved(start)):
            for option in filterfalse(_charges, _attacks(position)):
                extend = partial(_attacked_with, position, option, origins)
                damage = partial(activation_damage, position, option, target)
                if _range(position, option):
                    yield _Reach(damage(), extend, ~_woods(board))
                    yield _Reach(damage(cover=True), extend, _woods(board))
                else:
                    yield _Reach(damage(), extend)
        for option in filter(_charges, _attacks(start)):
            extend = partial(_charged_with, start, option, target.id)
            yield _Reach(activation_damage(start, option, target), extend)


def _threatened_by_berserk(state: State, target: int) -> int:
    """Whether it may move, and whom it may charge, depend on where its target stands."""
    board, unit = state.board, acting_unit(state)
    free = board.all & ~(board.impassable | state.occupied_mask)
    found = _attacked_from(state, board.bit(unit.square), 0) & free
    calm = state.copy()
    acting_unit(calm).states = {name: n for name, n in unit.states.items() if name != "berserk"}
    walked = charged = 0
    for moved, origins in _moved(calm):
        walked = _attacked_from(moved, origins, walked)
    for option in filter(_charges, _attacks(calm)):
        charged = _charged_with(calm, option, target, charged)
    charges = [_command(option, target) for option in _attacks(state) if _charges(option)]
    for at in board.squares((walked | charged) & free & ~found):
        trial = state.copy()
        trial.put(trial.units[target], at)
        trial.units[target].hidden = False
        may_move = walked & board.bit(at) and is_legal(trial, END)
        if may_move or any(is_legal(trial, charge) for charge in charges):
            found |= board.bit(at)
    return found


def _moved(state: State) -> Iterator[tuple[State, int]]:
    """The position after each kind of move, with the squares that it could end on."""
    board, unit = state.board, acting_unit(state)
    for verb, squares in open_moves(state):
        # One of the squares stands for all: they cost the same, and set off the same abilities.
        at = min(board.squares(squares), key=lambda at: between_centres(at, unit.square))
        if moved := _after(state, Command(verb, square=at)):
            moved.put(acting_unit(moved), None)
            if moved.is_free(unit.square):
                moved.put(acting_unit(moved), unit.square)
                yield moved, squares


def _attacks(state: State) -> Iterator[Option]:
    """The attacks and charges open to the active unit, each with the most that it can spend."""
    for option in options(state):
        power = option.power
        if power is None:
            if option.command.verb in _KINDS and not why_barred(state, option):
                yield option
        elif power.ability.automated and power.ability.kind in _KINDS and _may_hold(state, power):
            spend = power.ability.spend
            for spent in range(spend.most, spend.least - 1, -1) if spend else (0,):
                with suppress(Refused):
                    check_special(state, use := power._replace(spent=spent))
                    yield option._replace(power=use)
                    break


def _may_hold(state: State, use: AbilityUse) -> bool:
    """Whether the part of an ability's condition that is not about its target holds."""
    when = use.ability.when
    own = when and replace(when, other=None, within=None, beyond=None)
    return holds(state, own, state.units[use.user])


def _charges(option: Option) -> bool:
    return option.kind == "charge"


def _command(option: Option, target: int) -> Command:
    use = option.power
    amount = use.spent if use and use.ability.spend else None
    return option.command._replace(target=target, amount=amount)


def _range(state: State, option: Option) -> int:
    if _charges(option):
        return 0
    use = option.power
    return ability_range(state, use) if use else innate_range(state, acting_unit(state))


def _attacked_from(state: State, origins: int, found: int) -> int:
    """`found`, with the squares that the active unit could attack from any of the origins."""
    for option in filterfalse(_charges, _attacks(state)):
        found = _attacked_with(state, option, origins, found)
    return found


def _attacked_with(state: State, option: Option, origins: int, found: int) -> int:
    board, unit = state.board, acting_unit(state)
    attack = from_afar(unit.id, unit.id, option.power)
    special_shot, unhindered = option.kind == "distance-attack", not needs_room(state, attack)
    if reach := _range(state, option):
        held = 0 if unhindered else _would_be_engaged(state, unit)
        gone = state.copy()
        gone.put(acting_unit(gone), None)
        found = _in_sight(gone, origins & ~held, reach, found, blocked_by(state, attack))
    # A target beside it would engage it, and so prevent a special shot.
    if not special_shot or unhindered or unit.hidden or activation_of(state).escaped:
        for at in board.squares(origins):
            found |= _adjacent(board, at)
    return found


def _would_be_engaged(state: State, unit: Unit) -> int:
    """The squares on which an enemy would stop the active unit from shooting."""
    if unit.hidden or activation_of(state).escaped:
        return 0
    found = 0
    for foe in state.enemies(unit):
        found |= 0 if foe.hidden else _adjacent(state.board, foe.square)
    return found


def _in_sight(state: State, origins: int, reach: int, found: int, blockers: str) -> int:
    """`found`, with the squares in range and in sight of any origin, but not beside it."""
    board = state.board
    taken = board.impassable | state.occupied_mask
    units = state.places if blockers == "anything" else ()
    for start in board.squares(origins):
        near = board.bit(start) | _adjacent(board, start)
        for at in board.squares(disc(board, start, reach + 1) & ~(found | taken | near)):
            if blockers == "nothing" or not obstacle(board, units, start, at):
                found |= board.bit(at)
    return found


def _charged_with(state: State, option: Option, target: int, found: int) -> int:
    """`found`, with the free squares on which the active unit could charge a target."""
    board, unit, stand_in = state.board, acting_unit(state), state.units[target].copy()
    near = disc(board, unit.square, stat(state, unit, "run", use=option.power) + 2)
    for at in board.squares(near & ~(found | board.impassable | state.occupied_mask)):
        stand_in.at = at
        with suppress(Refused):
            routes.charge_end(state, unit, stand_in, None, option.power)
            found |= board.bit(at)
    return found


@lru_cache(maxsize=8)
def _woods(board: Board) -> int:
    return sum(board.bit(at) for at in board.squares() if board[at] == WOODS)


@lru_cache(maxsize=4096)
def _adjacent(board: Board, at: Square) -> int:
    near = board.squares(disc(board, at, 2) & board.around(at))
    return sum(board.bit(each) for each in near if board.adjacent(at, each))
