"""Where a walk, a run or a charge would take a unit, or why it cannot."""

from engine.board import paths
from engine.board.lines import line_masks, obstacle, straight_reach, trace
from engine.board.squares import Square, between_centres, neighbours
from engine.board.terrain import DIFFICULT, IMPASSABLE, OPEN, TERRAIN
from engine.errors import Refused
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules.exemptions import check_unveiled
from engine.rules.intangibility import is_intangible
from engine.rules.stats import has, stat
from engine.text import inches

_STOPS_A_CHARGE = DIFFICULT + IMPASSABLE


def what_is_at(state: State, at: Square) -> str:
    unit = state.unit_at(at)
    ground = TERRAIN[state.board[at]].replace("rough", "rough ground")
    return f"{unit.name if unit else ground} at {at}"


def check_on_board(state: State, at: Square | None) -> Square:
    if at is None:
        raise Refused("it needs a square")
    if at not in state.board:
        corner = Square(state.board.width - 1, state.board.height - 1)
        raise Refused(f"{at} is off the board, which ends at {corner}")
    return at


def check_free(state: State, at: Square | None) -> Square:
    at = check_on_board(state, at)
    if not state.is_free(at):
        raise Refused(f"{what_is_at(state, at)} is in the way")
    return at


def check_sight(state: State, start: Square, to: Square) -> None:
    if blocker := obstacle(state.board, state.places, start, to):
        raise Refused(f"{what_is_at(state, blocker)} blocks the line of sight")


def check_sees(state: State, unit: Unit, target: Unit) -> None:
    check_unveiled(state, unit, target)
    check_sight(state, unit.square, target.square)


def sees(state: State, unit: Unit, target: Unit) -> bool:
    try:
        check_sees(state, unit, target)
    except Refused:
        return False
    return True


def walk_reach(state: State, unit: Unit, most: float) -> paths.Reach:
    """A flier's reach includes squares that it can cross but not stop on."""
    return paths.reach(state.board, unit.square, most, *_blocked_and_slow(state, unit))


def _blocked_and_slow(state: State, unit: Unit) -> tuple[int, int]:
    """The squares that a unit cannot walk through, and those that cost it double."""
    board = state.board
    if has(state, unit, "flight"):
        return 0, 0
    if is_intangible(state, unit):
        return state.occupied_mask ^ board.bit(unit.square), 0
    blocked = (board.impassable | state.occupied_mask) ^ board.bit(unit.square)
    return blocked, 0 if has(state, unit, "open-movement") else board.difficult


def walk_mask(state: State, unit: Unit, most: float) -> int:
    """The squares that a walk of `most` inches can end on."""
    return walk_reach(state, unit, most).mask() & ~(state.board.impassable | state.occupied_mask)


def walk_length(state: State, unit: Unit, to: Square | None, most: float) -> float:
    if to == unit.at:
        raise Refused(f"{unit.name} is already there")
    to = check_free(state, to)
    length = paths.path_length(state.board, unit.square, to, most, *_blocked_and_slow(state, unit))
    if length is None:
        raise Refused(f"no path to {to} within {inches(most)}")
    return length


def run_mask(state: State, unit: Unit, most: int | None = None) -> int:
    """The squares that a run can end on, or a straight move of `most` inches."""
    board, taken = state.board, state.board.impassable | state.occupied_mask
    flies = has(state, unit, "flight")
    slow = 0 if flies or has(state, unit, "open-movement") else board.difficult
    most = stat(state, unit, "run") if most is None else most
    if is_intangible(state, unit) and not flies:
        return straight_reach(board, unit.square, most, state.occupied_mask, 0) & ~taken
    return straight_reach(board, unit.square, most, 0 if flies else taken, slow) & ~taken


def run_end(state: State, unit: Unit, aim: Square | None) -> Square:
    """Where a run aimed at a square stops."""
    board, start, aim = state.board, unit.square, check_on_board(state, aim)
    if aim == start:
        raise Refused(f"{unit.name} is already there")
    flies = has(state, unit, "flight")
    drifts = is_intangible(state, unit)
    slowed = not (flies or drifts or has(state, unit, "open-movement"))
    length, most = between_centres(start, aim), stat(state, unit, "run")
    entered, touched = line_masks(board, start, aim)
    length += (entered & board.difficult).bit_count() if slowed else 0
    if length > most:
        raise Refused(f"{aim} is a run of {inches(length)}; {unit.name} runs {inches(most)}")
    if not (state.occupied_mask | board.impassable) & (entered | touched):
        return aim
    open_to_it = (lambda at: at not in state.places) if drifts else state.is_free
    end, stopper = start, None
    for at, corner in trace(start, aim):
        if stopper and not flies:
            break
        if corner and not flies and not any(map(open_to_it, corner)):
            stopper = corner[0]
        elif not open_to_it(at):
            stopper = at
        elif board[at] not in IMPASSABLE:
            end = at
    if end == start:
        raise Refused(f"{what_is_at(state, stopper or aim)} is in the way")
    return end


def charge_end(
    state: State, unit: Unit, target: Unit, wanted: Square | None, use: AbilityUse | None = None
) -> Square:
    """The square named if it is legal, else the nearest legal one, topmost, then leftmost."""
    board, start, there = state.board, unit.square, target.square
    if board.adjacent(start, there):
        raise Refused(f"{target.name} is adjacent already")
    most, flies = stat(state, unit, "run", use=use), has(state, unit, "flight", use=use)
    if between_centres(start, there) > most + 1.5:
        raise Refused(f"{target.name} is beyond a charge of {inches(most)}")
    check_unveiled(state, unit, target)
    if not flies:  # a flier charges over whatever hides its target
        check_sight(state, start, there)
    squares = [at for at in neighbours(there) if at in board and board.adjacent(at, there)]
    if wanted:
        if wanted not in squares:
            raise Refused(f"{wanted} is not adjacent to {target.name}")
        squares = [wanted]
    squares.sort(key=lambda at: (at[0] - start[0]) ** 2 + (at[1] - start[1]) ** 2)
    drifts = is_intangible(state, unit, use)
    nearest_fault = f"no square is adjacent to {target.name}"
    for place, at in enumerate(squares):
        if between_centres(start, at) > most:
            fault = f"{target.name} is beyond a charge of {inches(most)}"
        elif blocker := _charge_blocker(state, start, at, flies, drifts):
            fault = f"{what_is_at(state, blocker)} blocks the line of charge"
        else:
            return at
        if place == 0:
            nearest_fault = fault
    raise Refused(nearest_fault)


def _charge_blocker(
    state: State, start: Square, end: Square, flies: bool, drifts: bool
) -> Square | None:
    """One that `drifts` is intangible."""
    if flies or drifts:
        blocker = None if flies else obstacle(state.board, state.places, start, end, "")
        return blocker or (None if state.is_free(end) else end)
    blocker = obstacle(state.board, state.places, start, end, _STOPS_A_CHARGE)
    return blocker or (end if end in state.places or state.board[end] != OPEN else None)
