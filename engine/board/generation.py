"""Maps made from a seed.

Every feature is repeated round the centre, once for each seat. With two or four seats that is
exact. Other numbers do not fit a grid: they get a round island, and each copy is the nearest fit.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from math import cos, hypot, pi, sin, tau
from random import Random

from engine import limits
from engine.board.landscapes import FIRST_NAMES, LANDSCAPES, Feature, Landscape, copse
from engine.board.maps import Map
from engine.board.squares import Square, Zone, neighbours
from engine.board.terrain import IMPASSABLE, OPEN, ROUGH, WALL, WATER, WOODS, Board
from engine.errors import Invalid

Point = tuple[float, float]
"""Measured from the centre of the board."""
MAP_SEEDS = range(1_000_000)
_LEAST_COVER = 0.06
"""The share of the ground that is woods or wall."""
_TRIES_A_FEATURE = 30
_ON_TOP = (OPEN, ROUGH, WOODS, WATER, WALL)
"""Where two copies of a feature overlap, the later of these shows, whichever copy came first."""


@lru_cache(maxsize=32)
def generated_map(seed: int, seats: int = 2, points: int = 150) -> Map:
    """The same map for the same arguments. Bigger armies get a bigger one."""
    if not 2 <= seats <= limits.MOST_SEATS:
        raise Invalid(f"a map has 2 to {limits.MOST_SEATS} seats, not {seats}")
    rng = Random(f"map {seed}")
    # With a stream between every two of many seats there would be little else.
    country = rng.choice([kind for kind in LANDSCAPES if seats <= 4 or not kind.river])
    name = f"{rng.choice(FIRST_NAMES)} {rng.choice(country.places)}"
    size = 0 if points <= 225 else 1 if points <= 450 else 2
    drafts = (_Draft(seats, size).filled(country, rng) for _ in count())
    draft = next(draft for draft in drafts if draft.is_playable())
    return Map(
        id=f"seed-{seed}", name=name, about=country.about, map=draft.board(), zones=(draft.zones,)
    )


class _Draft:
    def __init__(self, seats: int, size: int) -> None:
        self.seats = seats
        if seats == 2:
            self.width, self.height = 24 + 12 * size, 16 + 8 * size
        else:
            self.width = self.height = 19 + 2 * seats + 2 * max(0, seats - 4) + 6 * size
        self.centre = (self.width - 1) / 2, (self.height - 1) / 2
        self.squares = [Square(x, y) for y in range(self.height) for x in range(self.width)]
        self.terrain: dict[Square, str] = {}
        self.built_on: set[Square] = set()
        """The squares of the features so far, and those beside them."""
        self.zones = self._zones(size)
        self.sea: set[Square] = set()
        if seats not in (2, 4):
            self.sea = {at for at in self.squares if self._from_centre(at) > self.width / 2 + 0.4}
        self.kept_open = {at for zone in self.zones for at in zone.squares()}
        self.sea -= self.kept_open
        self.kept_open |= {at for at in self.squares if self._from_centre(at) < 2.2}

    def _zones(self, size: int) -> tuple[Zone, ...]:
        right, bottom = self.width - 1, self.height - 1
        if self.seats == 2:
            deep = 2 + size
            return (
                Zone(Square(0, 0), Square(deep, bottom)),
                Zone(Square(right - deep, 0), Square(right, bottom)),
            )
        middles = (self._square(at) for at in self._copies((2 - self.centre[0], 0)))
        return tuple(Zone(Square(x - 2, y - 2), Square(x + 2, y + 2)) for x, y in middles)

    def _from_centre(self, at: Square) -> float:
        return hypot(at.column - self.centre[0], at.row - self.centre[1])

    def _square(self, point: Point) -> Square:
        return Square(round(point[0] + self.centre[0]), round(point[1] + self.centre[1]))

    def _point(self, at: Square) -> Point:
        return at.column - self.centre[0], at.row - self.centre[1]

    def _copies(self, point: Point) -> Iterator[Point]:
        x, y = point
        for seat in range(self.seats):
            angle = tau * seat / self.seats
            yield x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)

    def _repeated(
        self, feature: Feature, at: Square, turns: int, taken: set[Square]
    ) -> dict[Square, str] | None:
        """Each copy is turned by whole quarters, so that its walls stay straight.

        None if it would cover a square that is taken.
        """
        placed: dict[Square, str] = {}
        for seat, middle in enumerate(map(self._square, self._copies(self._point(at)))):
            quarters = 1j ** ((turns + round(4 * seat / self.seats)) % 4)
            for (x, y), mark in feature.items():
                offset = complex(x, y) * quarters
                to = Square(middle.column + round(offset.real), middle.row + round(offset.imag))
                if 0 <= to.column < self.width and 0 <= to.row < self.height:
                    if to in taken:
                        return None
                    placed[to] = max(mark, placed.get(to, OPEN), key=_ON_TOP.index)
        return placed

    def filled(self, country: Landscape, rng: Random) -> "_Draft":
        self._keep_lanes(rng)
        if country.river:
            self._add_river(rng)
        ground = len(self.squares) - len(self.sea)
        self._add(country.landmark(rng), rng)
        for _ in range(ground // (6 * self.seats)):
            if sum(mark != OPEN for mark in self.terrain.values()) >= country.share * ground:
                break
            self._add(rng.choice(country.features)(rng), rng)
        for _ in range(_TRIES_A_FEATURE):
            if self._has_cover():
                break
            self._add(copse(rng), rng)
        return self

    def _keep_lanes(self, rng: Random) -> None:
        """A straight road from each zone to the centre. Between two seats it may slant."""
        slope = rng.uniform(-0.4, 0.4) if self.seats == 2 else 0.0
        points = [(at, *self._point(at)) for at in self.squares]
        for x, y in self._copies((-1 / hypot(1, slope), slope / hypot(1, slope))):
            for at, across, down in points:
                if across * x + down * y > 0 and abs(across * y - down * x) < 1.01:
                    self.kept_open.add(at)

    def _add_river(self, rng: Random) -> None:
        """From the centre to the edge, between each seat and the next."""
        heading = pi + pi / self.seats + rng.uniform(-0.8, 0.8) / self.seats
        bend, wave = rng.uniform(0.6, 1.6) * rng.choice((-1, 1)), rng.uniform(0.35, 0.6)
        ford = rng.uniform(0.55, 0.7) * self.height / 2
        for at in self.squares:
            for x, y in self._copies(self._point(at)):
                along = x * cos(heading) + y * sin(heading)
                aside = y * cos(heading) - x * sin(heading) - bend * sin(wave * along)
                if along > self.seats / 2 and abs(aside) < 1.05 and at not in self.kept_open:
                    self._build({at: ROUGH if abs(along - ford) < 1.05 else WATER})

    def _build(self, placed: dict[Square, str]) -> None:
        self.terrain |= placed
        self.built_on.update(placed, *map(neighbours, placed))

    def _add(self, feature: Feature, rng: Random) -> None:
        """Where it touches no other, if there is such a place."""
        taken = self.kept_open | self.sea | self.built_on
        free = [at for at in self.squares if at not in taken]
        for at in rng.sample(free, min(len(free), _TRIES_A_FEATURE)):
            placed = self._repeated(feature, at, rng.randrange(4), taken)
            if placed and 3 * len(placed) >= 2 * self.seats * len(feature):
                self._build(placed)
                return

    def _mark(self, at: Square) -> str:
        return WATER if at in self.sea else self.terrain.get(at, OPEN)

    def board(self) -> Board:
        marks = "".join(map(self._mark, self.squares))
        rows = (marks[first : first + self.width] for first in range(0, len(marks), self.width))
        return Board("\n".join(rows))

    def is_playable(self) -> bool:
        """Whether it has cover, and all of its ground can be walked to."""
        ground = {at for at in self.squares if self._mark(at) not in IMPASSABLE}
        return self._has_cover() and _is_connected(ground)

    def _has_cover(self) -> bool:
        cover = sum(
            mark in (WOODS, WALL) for at, mark in self.terrain.items() if at not in self.sea
        )
        return cover >= _LEAST_COVER * (len(self.squares) - len(self.sea))


def _is_connected(squares: Iterable[tuple[int, int]]) -> bool:
    unreached = set(squares)
    edge = [unreached.pop()]
    while edge:
        x, y = edge.pop()
        steps = unreached & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        unreached -= steps
        edge += steps
    return not unreached
