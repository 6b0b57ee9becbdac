"""Missions as they are written: objectives and extra units, for any map and any seats."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine import limits
from engine.board.maps import Map
from engine.board.squares import Square, Zone
from engine.cards.characters import Character
from engine.errors import GameError, Invalid, require
from engine.model.objectives import FIRST_PAYING_TURN, MissionTitle, ObjectiveKind, PaidTo
from engine.model.records import Player, Setup

EACH, ENEMIES = "each", "enemies"
LEADER, WEAKEST = "leader", "weakest"
_KEYS_OF: dict[ObjectiveKind, tuple[str, ...]] = {
    "hold": ("at", "forward", "right", "within", "pays", "turns"),
    "claim": ("at", "forward", "right", "pays", "turns"),
    "carry": ("at", "forward", "right", "pays", "turns"),
    "reach": ("zone", "pays", "turns"),
    "escort": ("at", "forward", "right", "within", "unit", "turns"),
    "remove": ("unit",),
}
"""The keys that only some kinds take."""


class ObjectiveRule(Struct, frozen=True, kw_only=True):
    """An objective as it is written. With no place given, it is in the middle of the table."""

    kind: ObjectiveKind
    name: str = ""
    points: int = 25
    at: Square | None = None
    forward: int | None = None
    right: int | None = None
    within: int | None = None
    zone: Zone | None = None
    seat: str = ""
    """A seat's number; or "each" or "enemies" (of seat 1), for one objective a seat."""
    unit: str | None = None
    """ "leader", "weakest" or a character's id."""
    pays: PaidTo | None = None
    turns: tuple[int, ...] | None = None
    wins: bool = False

    def __post_init__(self) -> None:
        for key in sorted({key for keys in _KEYS_OF.values() for key in keys}):
            fits = getattr(self, key) is None or key in _KEYS_OF[self.kind]
            require(fits, f'a "{self.kind}" objective does not take it', key)
        most = limits.BIGGEST_NUMBER
        _check_range("points", self.points, 0, most)
        _check_range("within", self.within, 0, most)
        _check_range("forward", self.forward, 0, 200)
        _check_range("right", self.right, -100, 100)
        for turn in self.turns or ():
            _check_range("turns", turn, FIRST_PAYING_TURN, limits.MOST_TURNS)
        require(not (self.at and self.is_relative), 'give "at" or "forward" and "right"', "at")
        if self.seat:
            _check_seat(self.seat)
        elif need := self._needs_a_seat():
            raise Invalid(f'{need} needs a "seat": a number, "{EACH}" or "{ENEMIES}"')

    @property
    def is_relative(self) -> bool:
        return self.forward is not None or self.right is not None

    def _needs_a_seat(self) -> str:
        if self.kind in ("escort", "remove") or (self.kind == "reach" and not self.zone):
            return f'a "{self.kind}" objective'
        if self.pays in ("owner", "enemies"):
            return f'pays = "{self.pays}"'
        return 'a place given by "forward" or "right"' if self.is_relative else ""


class ExtraUnits(Struct, frozen=True, kw_only=True):
    """Units that a mission adds to an army."""

    seat: str
    character: str
    count: int = 1
    turn: int = 0
    """The turn in which they arrive; 0 if they deploy with the army."""
    scales: bool = True
    """Whether there are more of them in a larger game."""

    def __post_init__(self) -> None:
        _check_seat(self.seat)
        _check_range("count", self.count, 1, limits.MOST_UNITS_A_SEAT)
        if self.turn:
            _check_range("turn", self.turn, 2, limits.MOST_TURNS)


class Mission(Struct, frozen=True, kw_only=True):
    id: str = ""
    name: str
    text: str = ""
    turns: int = 10
    map: str = ""
    """The id of the map that it is played on, unless another is chosen."""
    least_sides: int = 2
    scale: int = 0
    """The size of game that its points and counts are for; with 0 they are the same in any."""
    objectives: tuple[ObjectiveRule, ...]
    units: tuple[ExtraUnits, ...] = ()
    characters: tuple[Character, ...] = ()

    def __post_init__(self) -> None:
        require(self.name, "cannot be empty", "name")
        require(self.objectives, "a mission needs at least one", "objectives")
        _check_range("turns", self.turns, FIRST_PAYING_TURN, limits.MOST_TURNS)
        _check_range("least_sides", self.least_sides, 2, limits.MOST_SEATS)
        _check_range("scale", self.scale, 0, 100 * limits.BIGGEST_NUMBER)

    @property
    def title(self) -> MissionTitle:
        return MissionTitle(self.id, self.name, self.text)

    def scaled(self, figure: int, points: int) -> int:
        """A figure for a game of so many points. Halves round up, and nothing shrinks to 0."""
        if not (self.scale and figure):
            return figure
        return max((2 * figure * points + self.scale) // (2 * self.scale), 1)

    def objectives_for(self, points: int) -> list[ObjectiveRule]:
        most = limits.BIGGEST_NUMBER
        return [
            replace(o, points=min(self.scaled(o.points, points), most)) for o in self.objectives
        ]

    def extra_units(self, setup: Setup, seat: int) -> list[tuple[Character, int]]:
        """A seat's, each with the turn in which it arrives."""
        cards = {card.id: card for card in self.characters}
        return [
            (cards[extra.character], extra.turn)
            for extra in self.units
            if seat in seats_meant(setup, extra.seat) and extra.turn <= setup.turns
            for _ in range(self.scaled(extra.count, setup.points) if extra.scales else extra.count)
        ]

    def check_fits(self, setup: Setup) -> None:
        """Raise Invalid if it cannot be played by these seats on this board."""
        sides = len(set(map(setup.side, setup.seats)))
        if sides < self.least_sides:
            raise Invalid(f"{self.name} needs at least {self.least_sides} sides, not {sides}")
        for seat in [extra.seat for extra in self.units] + [o.seat for o in self.objectives]:
            seats_meant(setup, seat)
        for rule in self.objectives:
            check_on_board(setup, rule.name or "an objective", rule.at, rule.zone)

    def why_not(self, battlefield: Map, players: Sequence[Player]) -> str | None:
        try:
            self.check_fits(Setup(name=self.name, board=battlefield.map, players=tuple(players)))
        except GameError as fault:
            return str(fault)
        return None


def seats_meant(setup: Setup, seat: str) -> list[int]:
    word = seat.lower()
    if word in (EACH, ENEMIES):
        return [n for n in setup.seats if word == EACH or setup.side(n) != setup.side(1)]
    if word and int(word) not in setup.seats:
        raise Invalid(f"the mission needs a seat {word}, and there are {len(setup.players)}")
    return [int(word)] if word else []


def check_on_board(setup: Setup, name: str, at: Square | None, zone: Zone | None) -> None:
    board = setup.board
    off = f"is off the {board.width}x{board.height} map"
    if at:
        require(at in board, f"{name} at {at} {off}", "objectives")
        require(board.passable(at), f"{name} at {at} is in water or a wall", "objectives")
    if zone:
        require(zone.first in board and zone.last in board, f"{name} at {zone} {off}", "objectives")


def _check_seat(seat: str) -> None:
    known = (EACH, ENEMIES, *map(str, range(1, limits.MOST_SEATS + 1)))
    wanted = f'1 to {limits.MOST_SEATS}, "{EACH}" or "{ENEMIES}"'
    require(seat.lower() in known, f'must be {wanted}, not "{seat[:40]}"', "seat")


def _check_range(key: str, number: int | None, least: int, most: int) -> None:
    fits = number is None or least <= number <= most
    require(fits, f"must be {least} to {most}, not {number}", key)
