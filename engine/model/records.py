"""The records that a position is made of. Seats count from 1; units and cards go by index."""

from typing import Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from engine.board.squares import Square, Zone
from engine.board.terrain import Board
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect
from engine.cards.characters import Advantage, Character
from engine.model.objectives import MissionTitle, Objective, ObjectiveState
from engine.text import slug

Bot = Literal["random", "easy", "normal", "hard"]
RefereeMode = Literal["off", "on", "approve"]
ReactionOrder = Literal["ask", "dodge", "counter", "never"]
GnosisRoll = Literal["resistance", "doom", "initiative"]
AttackMode = Literal["melee", "ranged", "charge", "counter"]
WaitsFor = Literal[
    "deployment", "arrival", "call", "turn", "infiltration", "landing", "landing-in-contact"
]
IN_THE_AIR = ("landing", "landing-in-contact")
FROM_HIDING = "from-hiding"
LATER_BLOW = "blow"
"""The tag of an attack that is not the first of its series. A second tag adds its number."""
USING = "using "
"""Begins the tag that names the ability with which an attack is made."""


class Player(Struct, frozen=True):
    name: str
    team: int | None = None
    bot: Bot | None = None


class Setup(Struct, frozen=True, kw_only=True):
    """What never changes in a game. All of it is public."""

    name: str
    board: Board
    players: tuple[Player, ...]
    rules: v.Rules = "basic"
    turns: int = 10
    points: int = 0
    gnosis: int = 0
    """Points a turn, under the full rules."""
    first: int | None = None
    """Turn 1 rolls no initiative: seats go in order from this one."""
    zones: tuple[Zone, ...] = ()
    referee: RefereeMode = "off"
    """Whether abilities may be applied by hand, and whether an opponent must approve."""
    reserves: tuple[Character, ...] = ()
    """Characters in no army that the referee's hand may bring in."""
    whole_armies: bool = False
    """Each seat deploys all its units in one go, which saves a slow game many visits."""
    mission: MissionTitle | None = None
    objectives: tuple[Objective, ...] = ()

    @property
    def seats(self) -> range:
        return range(1, len(self.players) + 1)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that no computer plays."""
        return tuple(seat for seat in self.seats if not self.player(seat).bot)

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def side(self, seat: int) -> int:
        """The lowest seat of its team."""
        team = self.players[seat - 1].team
        if team is None:
            return seat
        return next(n for n, player in enumerate(self.players, 1) if player.team == team)


class Unit(Struct):
    """A character in a game. Copies share its dicts, so replace them; never change them."""

    id: int
    label: str
    name: str
    seat: int
    side: int
    character: Character
    at: Square | None
    """None while it waits off the table, and once it is removed."""
    life: int
    ap: int
    spent: bool = False
    hidden: bool = False
    moved: bool = False
    states: dict[str, int] = field(default_factory=dict)
    tokens: dict[str, int] = field(default_factory=dict)
    poison_due: int = 0
    damage_dealt: int = 0
    kills: int = 0
    waits_for: WaitsFor = "deployment"
    """What a waiting unit waits for: to be deployed, to arrive by itself, or to be called in."""
    arrives_in: int = 0
    """The turn that a reinforcement waits for."""
    summoner: int | None = None
    """The unit that a summon is tied to."""

    @property
    def place(self) -> Literal["waiting", "table", "removed"]:
        return "table" if self.at else "waiting" if self.life else "removed"

    @property
    def awaits_deployment(self) -> bool:
        return self.place == "waiting" and self.waits_for == "deployment"

    @property
    def keeps_side_in_game(self) -> bool:
        """Whether it is on the table, or can come onto it by itself."""
        return self.life > 0 and self.waits_for != "call"

    @property
    def square(self) -> Square:
        """Its square. The unit must be on the board."""
        assert self.at is not None
        return self.at

    def copy(self) -> "Unit":
        return replace(self)


class SeatState(NamedTuple):
    gnosis: int = 0
    conceded: bool = False
    auto_deploy: bool = False
    dice_rolled: int = 0
    dice_total: int = 0


class StandingOrders(NamedTuple):
    """A seat's standing orders. They are secret."""

    reactions: tuple[tuple[int, ReactionOrder], ...] = ()
    keep_paying: tuple[int, ...] = ()
    gnosis: tuple[GnosisRoll, ...] = ()

    def reaction(self, unit: int) -> ReactionOrder:
        return dict(self.reactions).get(unit, "ask")


class CardInPlay(NamedTuple):
    """An advantage card in a game. In a view, another seat's face-down `card` is None."""

    card: Advantage | None
    seat: int
    holder: int | None = None
    revealed: bool = False
    discarded: bool = False
    armed: bool = True
    """Whether it fires by itself on its trigger."""
    passed_on: bool = False
    """It has changed hands in the game, so its holder may be one that cannot use it."""


class AbilityUse(NamedTuple):
    """A unit's ability and, once it is used, its target and what else its effects need."""

    user: int
    ability: Ability
    card: int | None = None
    target: int | None = None
    square: Square | None = None
    """The square aimed at, or where the target stood."""
    origin: Square | None = None
    """Where a removed user stood."""
    spent: int = 0
    gnosis: bool = False
    damage: int = 0
    total: int = 0
    tags: tuple[str, ...] = ()
    struck: tuple[int, ...] = ()
    """The victims of this use's earlier attacks, where an effect asks."""

    @property
    def key(self) -> str:
        """Tells it from every other ability in the game. All holders of a card share one."""
        owner = f"unit {self.user}" if self.card is None else f"card {self.card}"
        return f"{owner} {self.ability.id}"

    @property
    def limit_key(self) -> str:
        """The name that its uses are counted under."""
        shared = self.ability.shared_limit
        return f"{self.key.rpartition(' ')[0]} shared {slug(shared)}" if shared else self.key


class ActiveEffect(NamedTuple):
    """A standing effect in force. The holder of an aura is its centre."""

    effect: Effect
    holder: int
    source: int
    name: str
    amount: int
    lasts: v.Duration
    upkeep: int = 0
    attack: int = 0
    """The depth of the attack that it ends with; 0 for the holder's next one."""


class Marker(NamedTuple):
    """A seat's mark on a square. It blocks nothing."""

    name: str
    seat: int
    at: Square
    radius: int | None = None
    """The inches that it covers; None for the piece of terrain that it is on."""


class Activation(NamedTuple):
    unit: int
    acted: bool = False
    moved: bool = False
    closed: bool = False
    """It acted and then moved, so it can do no more."""
    escaped: bool = False
    sought: bool = False
    actions: int = 0
    last: tuple[str, ...] = ()
    last_hit: bool = False
    hit: bool = False
    """Whether the action under way has hit."""
    last_target: int | None = None
    target: int | None = None
    """Whom the action under way has attacked."""


class Attack(NamedTuple):
    attacker: int
    target: int
    mode: AttackMode
    use: AbilityUse | None = None
    gnosis: bool = False
    follow_up: bool = False
    """An extra attack, which brings no further ones."""
    reach: int = 0
    """How far off a hand-to-hand target may be."""
    charge_to: Square | None = None
    total: int | None = None
    """The attack total of a blast, which is not rolled again for each unit caught."""
    critical: bool = False
    dice: tuple[int, ...] = ()
    defense: Literal["", "dodge", "counter"] = ""
    guard: AbilityUse | None = None
    """The special dodge or counter."""
    dodge_gnosis: bool = False
    counter_gnosis: bool = False
    reactions: tuple[str, ...] = ()
    from_hiding: bool = False
    """The attacker has been revealed, but conditions still count it as hidden in this attack."""
    foiled: bool = False
    sightless: bool = False
    """A shot at a target that the attacker cannot see."""

    @property
    def tags(self) -> tuple[str, ...]:
        tags: list[str] = [self.mode] if self.mode in ("melee", "ranged") else ["melee", self.mode]
        tags.append("special" if self.use else "basic")
        if self.use and self.use.ability.type:
            tags.append(self.use.ability.type)
        if self.use:
            tags.append(USING + self.use.ability.id)
        if self.defense:
            tags.append("defended")
        if self.use and self.use.struck:
            tags += (LATER_BLOW, f"{LATER_BLOW} {len(self.use.struck) + 1}")
        if self.sightless:
            tags.append("sightless")
        if self.from_hiding:
            tags.append(FROM_HIDING)
        return (*tags, "critical") if self.critical else tuple(tags)


class RefereeSnapshot(NamedTuple):
    """The position before an ability applied by hand, kept until an opponent approves it."""

    units: tuple[Unit, ...]
    lasting: tuple[ActiveEffect, ...]
    activation: Activation | None
    attacks: tuple[Attack, ...]
    discarded: tuple[int, ...]
    used_this_turn: dict[str, int]
    used_this_game: dict[str, int]
    objectives: tuple[ObjectiveState, ...] = ()
    markers: tuple[Marker, ...] = ()
