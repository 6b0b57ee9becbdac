"""The lobby's records. Times are whole minutes since 1970."""

import re
import time
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from engine import limits
from engine.cards.vocabulary import Rules
from engine.errors import Invalid
from engine.model.records import Bot
from engine.play.standing_orders import AskAbout

DAY_MINUTES = 24 * 60
_ID = re.compile(r"[0-9a-f]{32}")


def now() -> int:
    return int(time.time() // 60)


class Member(Struct, frozen=True, kw_only=True):
    """Somebody who has played here. The id names their folder; the name never does."""

    id: str
    name: str
    key: str = ""
    """The first public key's fingerprint. A guest has none."""
    more_keys: tuple[str, ...] = ()
    keys_used: dict[str, int] = field(default_factory=dict)
    """The day on which each key last logged in. Lower case, as a file's keys are read."""
    banned: bool = False
    code: str = ""
    """The hash of a guest's passcode."""
    seen: int = 0
    table: int = 0
    solo: str = ""
    """With `table`, where they were when last connected: a table, or the name of their own save."""
    muted: bool = False
    """The host has taken their chat away."""

    def __post_init__(self) -> None:
        if not _ID.fullmatch(self.id):
            raise Invalid("must be 32 hexadecimal digits", "id")

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, *self.more_keys) if self.key else self.more_keys


class ChatMessage(Struct, frozen=True, kw_only=True):
    """Something said. Lines are numbered from 1, and keep their numbers when old ones go."""

    number: int
    name: str
    text: str
    time: int
    move: int = 0
    """How long the game's log was."""
    spectator: bool = False


class TableSeat(Struct, frozen=True, kw_only=True):
    """A seat at a table: a member's, the computer's, or still free."""

    member: str = ""
    bot: Bot | None = None
    team: int | None = None
    army: tuple[str, ...] = ()
    """The lines of an army file. It is secret, like the cards in it."""
    ready: bool = False
    absent: bool = False
    """Its player chose "play on without me"."""
    heard: int = 0
    """The last line of chat that its player was here for."""
    gone: bool = False
    """Its player is out of the game, and has taken it off their list."""
    name: str = ""
    """Its player's, when the game began."""
    challenged: bool = False
    """The seat is kept for its member, who has not yet accepted."""
    ask_about: AskAbout = "deadly"
    """At a slow table: the blows that no standing order answers."""
    queue: tuple[tuple[str, ...], ...] = ()
    """Queued activations, each as its commands. They are secret."""
    queued_at: int = 0
    """How long the game's log was when the queue was made."""
    queue_dropped: str = ""
    """Why the last queue was not played to its end. Only its player is told."""
    bank_used: int = 0
    """Seconds."""
    offers_draw: bool = False
    offered_on_turn: int = -1
    mutes_spectators: bool = False

    @property
    def free(self) -> bool:
        return not self.member and not self.bot


class TableSettings(Struct, frozen=True, kw_only=True):
    """What the host of a table chooses."""

    name: str
    map: str
    points: int = 150
    rules: Rules = "basic"
    turns: int = 10
    time_limit: int = 0
    """Seconds for a decision, or at a slow table for a player's whole move; 0 for no limit."""
    referee: Literal["auto", "on", "off"] = "auto"
    """With "auto" it is on if an army holds something that is not automated."""
    slow: bool = False
    """A game by correspondence."""
    time_bank: int = 0
    """Seconds that each player has for the whole game, spent once the time limit has passed."""
    hints: bool = False
    rated: bool = False
    mission: str = ""


class GameProgress(Struct, frozen=True, kw_only=True):
    """As much of a game as the lobby needs, so that its save is read only when it is played."""

    turn: int
    seat: int
    """Whose decision it is; 0 once the game is over."""
    out: tuple[int, ...] = ()
    """The seats that are out of the game."""
    decisions: int = 0
    """The most that the log has held, so that an undo wins no time."""
    since: int = 0
    """When the wait for that seat began, in the seconds of the tables' clocks."""
    told: bool = False
    """Nothing answers for the player, and they have been told that it is their move."""
    save_size: int = 0
    """Of the save that this describes. After a crash the save may be further on."""


class GameTable(Struct, frozen=True, kw_only=True):
    number: int
    host: str
    terms: TableSettings
    chairs: tuple[TableSeat, ...]
    code: str = ""
    """The invitation code. A table without one is open to all."""
    started: bool = False
    result: str = ""
    """How the game ended, once it has."""
    rematch: int = 0
    chat: tuple[ChatMessage, ...] = ()
    progress: GameProgress | None = None

    def __post_init__(self) -> None:
        if not 2 <= len(self.chairs) <= limits.MOST_SEATS:
            raise Invalid(f"a table has 2 to {limits.MOST_SEATS} seats", "chairs")
        if self.progress and not 0 <= self.progress.seat <= len(self.chairs):
            raise Invalid("its seat is not at this table", "progress")

    def chair(self, seat: int) -> TableSeat:
        return self.chairs[seat - 1]

    def seat_of(self, member: str) -> int | None:
        return next((n for n, c in enumerate(self.chairs, 1) if c.member == member), None)

    def with_chair(self, seat: int, chair: TableSeat) -> "GameTable":
        return replace(self, chairs=(*self.chairs[: seat - 1], chair, *self.chairs[seat:]))

    def changing_chair(self, seat: int, **changes: Any) -> "GameTable":
        return self.with_chair(seat, replace(self.chair(seat), **changes))

    @property
    def people(self) -> dict[int, str]:
        """The members who have seats, by seat."""
        return {seat: chair.member for seat, chair in enumerate(self.chairs, 1) if chair.member}

    @property
    def is_rated(self) -> bool:
        return self.terms.rated and not any(chair.bot for chair in self.chairs)

    @property
    def allows_hints(self) -> bool:
        """A lone person among computers may always have them."""
        return self.terms.hints or sum(not chair.bot for chair in self.chairs) < 2

    @property
    def listed_for(self) -> list[str]:
        """Those who have it on their list of games: its players, and a host who only watches."""
        seated = [chair.member for chair in self.chairs if chair.member and not chair.gone]
        return seated + [self.host] * (bool(self.host) and self.seat_of(self.host) is None)


class ResultSeat(Struct, frozen=True, kw_only=True):
    name: str
    """As it was in the game."""
    member: str = ""
    """The computer has none."""
    side: int
    score: int = 0
    won: bool = False
    outside_draw: bool = False
    """Others drew the game, and this seat's side was out of it or behind them."""


class GameResult(Struct, frozen=True, kw_only=True):
    """A finished game in the server's record. With no winner it is a draw, unless it is void."""

    table: int
    name: str
    ended: int
    order: int
    """Its place among the results, which decides the order of rating."""
    seats: tuple[ResultSeat, ...]
    turns: int = 0
    ending: Literal["played", "conceded", "claimed", "agreed", "decided", "void"] = "played"
    rated: bool = False
    invited: bool = False
    """Only its players and its host know of it."""
    host: str = ""

    def __post_init__(self) -> None:
        members = [seat.member for seat in self.seats if seat.member]
        if len({seat.side for seat in self.seats}) < 2 or len(set(members)) < len(members):
            raise Invalid("a game has two sides or more, and no player twice", "seats")

    def seat_of(self, member: str) -> ResultSeat | None:
        return next((seat for seat in self.seats if member and seat.member == member), None)


class Chat(Struct, frozen=True):
    lines: tuple[ChatMessage, ...] = ()


class Limits(Struct, frozen=True, kw_only=True):
    """A host may change any of them in limits.toml."""

    connections: int = 250
    connections_per_address: int = 24
    login_seconds: int = 60
    columns: int = 300
    rows: int = 100
    keys_a_second: int = 60
    paste_length: int = 16_000
    name_length: int = 20
    chat_length: int = 200
    games_per_player: int = 10
    solo_games_per_player: int = 20
    armies_per_player: int = 30
    tables: int = 200
    players: int = 2000

    def __post_init__(self) -> None:
        for key, least, most in _BOUNDS:
            if not least <= getattr(self, key) <= most:
                raise Invalid(f"must be {least} to {most}", key)


_BOUNDS = (
    ("connections", 1, 10_000), ("connections_per_address", 1, 10_000), ("login_seconds", 1, 3600),
    ("columns", 80, 1000), ("rows", 24, 1000), ("keys_a_second", 10, 10_000),
    ("paste_length", 1000, 100_000), ("name_length", 10, 40), ("chat_length", 10, 2000),
    ("games_per_player", 1, 1000), ("solo_games_per_player", 1, 1000),
    ("armies_per_player", 1, 1000), ("tables", 1, 10_000), ("players", 1, 1_000_000),
)  # fmt: skip
