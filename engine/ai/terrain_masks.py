"""Reach, sight and cover by the terrain alone, as masks. Here a square is the number of its bit."""

from functools import lru_cache
from typing import NamedTuple

from engine.board import paths
from engine.board.lines import steps_to
from engine.board.squares import Square
from engine.board.terrain import WALL, WOODS, Board

HORIZON = 26
"""Lines are traced no further than this, so that a huge board costs no more than a large one."""
NEVER = 10_000
"""The cost in AP of what cannot be done."""


class Mobility(NamedTuple):
    """How far a unit moves and shoots, in inches. A move that is forbidden has a length of 0."""

    walk: int
    run: int
    range: int
    flies: bool
    open_movement: bool
    walk_cost: int
    run_cost: int
    charges: tuple[tuple[int, bool], ...]
    """Each different charge that it has: its length, and whether it flies."""


class Access(NamedTuple):
    """How a unit can get at a square. `melee` and `shot` are the AP of the move needed first."""

    melee: int
    charges: int
    """A bit for each of `Mobility.charges` that reaches it."""
    shot: int
    cover: bool


ADJACENT = Access(0, 0, NEVER, False)


class LineMasks(NamedTuple):
    """The squares to which a straight line gives sight, is fit to charge along, or gives cover."""

    sight: int
    charge_lines: int
    cover: int


class ThreatMasks(NamedTuple):
    """The squares that a unit threatens."""

    anywhere: int
    contact: int
    step: int
    walk: int
    run: int
    charge: int
    shot: int
    walk_and_shot: int
    cover: int
    each_charge: tuple[int, ...]
    """Empty for a unit with only one kind of charge."""
    walk_cost: int
    run_cost: int

    def access(self, bit: int, engaged: bool) -> Access | None:
        if self[1] & bit:
            return ADJACENT
        if engaged or not self[0] & bit:
            return None
        _, _, step, walk, run, charge, shot, walk_and_shot, cover, each, walk_cost, run_cost = self
        charges = 1 if charge & bit else 0
        if charges and each:
            charges = sum([1 << n for n, mask in enumerate(each) if mask & bit])
        return _access(
            0 if step & bit else walk_cost if walk & bit else run_cost if run & bit else NEVER,
            charges,
            0 if shot & bit else walk_cost if walk_and_shot & bit else NEVER,
            cover & bit > 0,
        )


_access = lru_cache(maxsize=None)(Access)


class TerrainMasks:
    def __init__(self, board: Board) -> None:
        self.board, self.stride = board, board.stride
        self.passable = board.all & ~board.impassable
        self.open = self.passable & ~board.difficult
        self.walls, self.woods = (
            sum(board.bit(at) for at in board.squares() if board[at] == kind)
            for kind in (WALL, WOODS)
        )
        self.square = lru_cache(maxsize=None)(self._square)
        self.disc = lru_cache(maxsize=16384)(self._disc)
        self.lines = lru_cache(maxsize=4096)(self._lines)
        self.zones = lru_cache(maxsize=16384)(self._zones)
        self.rings = lru_cache(maxsize=64)(self._rings)

    def number(self, at: Square) -> int:
        return at[1] * self.stride + at[0]

    def _square(self, number: int) -> Square:
        return Square(number % self.stride, number // self.stride)

    def around(self, mask: int) -> int:
        """The squares of a mask, and those that touch them."""
        everywhere = self.board.all
        wide = (mask | mask << 1 | mask >> 1) & everywhere
        return (wide | wide << self.stride | wide >> self.stride) & everywhere

    def within(self, centre: int, inches: int) -> int:
        """From base to base."""
        return self.disc(centre, inches + 1) if inches else self.around(1 << centre)

    def _disc(self, centre: int, radius: int) -> int:
        """Between centres."""
        column, row = self.square(centre)
        mask = 0
        for y in range(max(row - radius, 0), min(row + radius + 1, self.board.height)):
            half = int((radius * radius - (y - row) ** 2) ** 0.5)
            left, right = max(column - half, 0), min(column + half + 1, self.board.width)
            mask |= (1 << right - left) - 1 << y * self.stride + left
        return mask

    def _lines(self, centre: int) -> LineMasks:
        board, stride = self.board, self.stride
        column, row = self.square(centre)
        shift = HORIZON * stride + HORIZON
        walls, rough, woods = (
            mask << shift >> centre for mask in (self.walls, board.all ^ self.open, self.woods)
        )
        sight = charge_lines = cover = 0
        columns = range(max(-column, -HORIZON), min(board.width - column, HORIZON + 1))
        for y in range(max(-row, -HORIZON), min(board.height - row, HORIZON + 1)):
            for x in columns:
                line, corners = _line(stride, x, y)
                if line & walls or (corners and any(c & walls == c for c in corners)):
                    continue
                bit = 1 << centre + y * stride + x
                sight |= bit
                if line & woods:
                    cover |= bit
                elif not (line & rough or (corners and any(c & rough == c for c in corners))):
                    charge_lines |= bit
        return LineMasks(sight, charge_lines, cover | self.woods)

    def runs(self, start: int, inches: int, flies: bool) -> int:
        """Where a run or a charge over open ground can end."""
        clear = self.passable if flies else self.lines(start).charge_lines & self.open
        return self.disc(start, inches) & clear

    def _zones(self, start: int, mobility: Mobility) -> ThreatMasks:
        board, around, lines = self.board, self.around, self.lines(start)
        blocked = 0 if mobility.flies else board.impassable
        slow = 0 if mobility.flies or mobility.open_movement else board.difficult
        reach = paths.reach(board, self.square(start), mobility.walk, blocked, slow)
        step = around(reach.mask(paths.FREE_MOVE) & self.passable)
        walk = around(reach.mask() & self.passable)
        run = around(self.runs(start, mobility.run, mobility.flies))
        if mobility.run_cost < mobility.walk_cost:
            walk &= ~run
        charge, each = 0, []
        for inches, flies in mobility.charges:
            alike = (inches, flies) == (mobility.run, mobility.flies)
            ends = run if alike else around(self.runs(start, inches, flies))
            each.append(ends if flies else ends & lines.sight)
            charge |= each[-1]
        shot = further = 0
        if mobility.range:
            shot = self.within(start, mobility.range) & lines.sight
            further = self.within(start, mobility.range + mobility.walk * 3 // 4)
            further = further if mobility.walk else shot
        contact = around(1 << start)
        return ThreatMasks(
            contact | walk | run | charge | further, contact, step, walk, run, charge, shot,
            further, lines.cover & further, tuple(each) if len(each) > 1 else (),
            mobility.walk_cost, mobility.run_cost,
        )  # fmt: skip

    def _rings(self, goals: int, flies: bool) -> list[int]:
        """The squares about 0, 1, 2... inches' walk from any goal, round walls and water."""
        stride, everywhere = self.stride, self.board.all
        unseen = (everywhere if flies else self.passable) & ~goals
        slow = 0 if flies else self.board.difficult
        rings, reached, slowed = [goals], goals, 0
        while True:
            sides = (reached << 1 | reached >> 1 | reached << stride | reached >> stride) & unseen
            if len(rings) % 2:  # diagonals every other time make an octagon, near enough a circle
                across, down = (reached << 1 | reached >> 1), reached << stride | reached >> stride
                across, down = across & self.passable, down & self.passable
                sides |= (across << stride | across >> stride | down << 1 | down >> 1) & unseen
            if not sides | slowed:
                return rings
            unseen ^= sides
            ring, slowed = sides & ~slow | slowed, sides & slow
            rings.append(ring)
            reached |= ring


@lru_cache(maxsize=16384)
def _line(stride: int, across: int, down: int) -> tuple[int, tuple[int, ...]]:
    """The squares on a line, and the pairs at its corners, for a start at the horizon's centre."""

    def bit(x: int, y: int) -> int:
        return 1 << (y + HORIZON) * stride + x + HORIZON

    steps = steps_to(across, down)
    corners = tuple(bit(*pair[0]) | bit(*pair[1]) for _, _, pair in steps if pair)
    return sum(bit(x, y) for x, y, _ in steps[:-1]), corners


masks_of = lru_cache(maxsize=16)(TerrainMasks)


def numbers(mask: int) -> list[int]:
    found = []
    while mask:
        found.append(number := mask.bit_length() - 1)
        mask ^= 1 << number
    return found
