"""A position: all that is needed to carry on a game."""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import fields, replace

from engine.board.squares import Square
from engine.board.terrain import Board
from engine.model.ability_index import AbilityIndex
from engine.model.events import Event
from engine.model.objectives import ObjectiveState
from engine.model.records import (
    Activation,
    ActiveEffect,
    Attack,
    CardInPlay,
    Marker,
    RefereeSnapshot,
    SeatState,
    Setup,
    StandingOrders,
    Unit,
)
from engine.model.steps import Question, Step

RULES_REVISION = 2
"""Goes up when a rule change could make an old log play differently."""
_UNSET: Any = object()
"""The default of a field that is worked out from the others."""


class State(Struct, kw_only=True, eq=False):
    """A position. The rules change only their own copy. Copies share the dicts: replace them."""

    setup: Setup
    units: list[Unit]
    seats: tuple[SeatState, ...]
    orders: tuple[StandingOrders, ...]
    cards: tuple[CardInPlay, ...] = ()
    turn: int = 0
    """0 during deployment."""
    initiative: tuple[int, ...] = ()
    next_up: int = 0
    """The place in `initiative` whose go is next."""
    activation: Activation | None = None
    attacks: tuple[Attack, ...] = ()
    """The attacks under way, the innermost last."""
    lasting: tuple[ActiveEffect, ...] = ()
    markers: tuple[Marker, ...] = ()
    used_this_turn: dict[str, int] = field(default_factory=dict)
    used_this_game: dict[str, int] = field(default_factory=dict)
    triggers: int = 0
    """Abilities set off by the action under way."""
    hand: RefereeSnapshot | None = None
    stack: list[Step] = field(default_factory=list)
    over: bool = False
    winners: tuple[int, ...] = ()
    void: bool = False
    """It was stopped with no result, which is not a draw."""
    scores: tuple[tuple[int, ...], ...] = ()
    """Each seat's levels and objective points at the start, and after each turn."""
    objectives: tuple[ObjectiveState, ...] = ()
    """How each of the setup's stands."""
    seed: str | None = None
    """Secret. A view has none."""
    fixed_dice: tuple[int, ...] = ()
    """Rolled before any seeded die."""
    rolled: int = 0

    board: Board = _UNSET
    index: AbilityIndex = _UNSET
    unit_names: tuple[str, ...] = _UNSET
    places: dict[tuple[int, int], int] = _UNSET
    """The unit on each occupied square."""
    occupied_mask: int = _UNSET
    """The occupied squares as a mask."""
    ignored: tuple[int, ...] = _UNSET
    """Face-down cards left out while the rules ask whether they made a difference."""
    events: list[Event] = _UNSET
    dice: tuple[int, ...] = _UNSET
    """The dice rolled by the last decision."""
    _sorted: tuple[tuple[ActiveEffect, ...], dict[str, list[ActiveEffect]]] = _UNSET

    def __post_init__(self) -> None:
        if self.board is _UNSET:  # a copy comes with them
            self.board = self.setup.board
            self.ignored = self.dice = ()
            self.events = []
            self._sorted = (), {}
            self.reindex()

    def __eq__(self, other: object) -> bool:
        same = (getattr(self, name) == getattr(other, name) for name in STORED)
        return isinstance(other, State) and all(same)

    def __ne__(self, other: object) -> bool:
        return not self == other  # Struct's own would compare identities

    def __repr__(self) -> str:
        return f"State({', '.join(f'{name}={getattr(self, name)!r}' for name in STORED)})"

    def reindex(self) -> None:
        """Rebuild what is derived from the units. Call it after changing the list of them."""
        self.index = AbilityIndex(self.units, self.cards)
        self.unit_names = tuple([unit.name for unit in self.units])
        self.places = {unit.at: unit.id for unit in self.units if unit.at}
        self.occupied_mask = sum(
            self.board.bit(Square(*at)) for at in self.places if _on(self.board, at)
        )

    def copy(self) -> "State":
        units, stack = list(map(replace, self.units)), self.stack.copy()
        return replace(self, units=units, stack=stack, events=[], dice=(), ignored=())

    @property
    def pending(self) -> Question | None:
        """What the game waits for; None once it is over."""
        top = self.stack[-1] if self.stack else None
        return top if isinstance(top, Question) else None

    @property
    def active(self) -> Unit | None:
        return self.units[self.activation.unit] if self.activation else None

    @property
    def attack(self) -> Attack:
        """The attack under way."""
        return self.attacks[-1]

    def lasting_by_key(self) -> dict[str, list[ActiveEffect]]:
        """The standing effects in force, under what they bear on and under their word."""
        if self._sorted[0] is not self.lasting:
            found: dict[str, list[ActiveEffect]] = {}
            for held in self.lasting:
                for key in {held.effect.key, held.effect.do}:
                    found.setdefault(key, []).append(held)
            self._sorted = self.lasting, found
        return self._sorted[1]

    def unit_at(self, at: Square) -> Unit | None:
        number = self.places.get(at)
        return None if number is None else self.units[number]

    def is_free(self, at: Square) -> bool:
        return at not in self.places and self.board.passable(at)

    def enemies(self, of: Unit) -> list[Unit]:
        """A unit's enemies on the board."""
        side = of.side
        return [unit for unit in self.units if unit.side != side and unit.at]

    def name(self, seat: int) -> str:
        return self.setup.players[seat - 1].name

    def levels(self, seat: int) -> int:
        return sum(unit.character.level for unit in self.units if unit.seat == seat and unit.life)

    def objective_points(self, side: int) -> int:
        return sum(points for o in self.objectives for paid, points in o.paid if paid == side)

    def score(self) -> dict[int, int]:
        """The levels of the units that are not removed, and the objective points, by side."""
        totals = dict.fromkeys(map(self.setup.side, self.setup.seats), 0)
        for unit in self.units:
            totals[unit.side] += unit.character.level if unit.life else 0
        for objective in self.objectives:
            for side, points in objective.paid:
                totals[side] += points
        return totals

    def in_game(self, seat: int) -> bool:
        return any(unit.seat == seat and unit.keeps_side_in_game for unit in self.units)

    def put(self, unit: Unit, at: Square | None) -> None:
        self.places = places = self.places.copy()
        if unit.at:
            del places[unit.at]
            self.occupied_mask ^= self.board.bit(unit.at)
        unit.at = at
        if at:
            places[at] = unit.id
            self.occupied_mask |= self.board.bit(at)

    def emit(self, event: Event) -> None:
        event.unit_names, event.players = self.unit_names, self.setup.players
        self.events.append(event)

    def change_seat(self, seat: int, **changes: Any) -> None:
        self.seats = replaced(self.seats, seat - 1, self.seats[seat - 1]._replace(**changes))

    def change_card(self, number: int, **changes: Any) -> None:
        self.cards = replaced(self.cards, number, self.cards[number]._replace(**changes))

    def change_attack(self, **changes: Any) -> None:
        self.attacks = (*self.attacks[:-1], self.attacks[-1]._replace(**changes))

    def change_activation(self, **changes: Any) -> None:
        if self.activation:
            self.activation = self.activation._replace(**changes)


STORED = tuple(key.name for key in fields(State) if key.default is not _UNSET)
"""The fields of a State that are saved. The others are worked out from these."""
PER_DECISION = ("events", "dice", "ignored")
"""The fields of a State that start empty in every copy and view."""


def _on(board: Board, at: tuple[int, int]) -> bool:
    return Square(*at) in board


def replaced(items: tuple[Any, ...], place: int, item: object) -> tuple[Any, ...]:
    return (*items[:place], item, *items[place + 1 :])
