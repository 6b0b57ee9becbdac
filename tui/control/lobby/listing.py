"""Tables and results in words, for the lobby's screens and its plain mode alike."""

from typing import Literal, NamedTuple

from engine.text import counted, listed
from saves.library import Library
from saves.server.records import GameResult, GameTable, TableSettings, now
from tui.control.lobby import clocks
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.seating import Seating

GROUPS = ("My games", "Open tables", "Games to watch", "My finished games")
_SPANS = (("day", clocks.DAY), ("hour", clocks.HOUR), ("minute", 60), ("second", 1))
_ENDINGS = {
    "played": "", "conceded": " by concession", "claimed": " by a claim",
    "agreed": " by agreement", "decided": " by the host's decision", "void": "",
}  # fmt: skip


class TableStatus(NamedTuple):
    words: str
    tone: Literal["chosen", "good", "muted", "bad"]
    """"chosen" calls for the player."""


def span(seconds: float) -> str:
    """Roughly, in its largest unit."""
    unit, size = next(((u, size) for u, size in _SPANS if seconds >= size), _SPANS[-1])
    return counted(max(0, int(seconds // size)), unit)


def clock_face(seconds: int) -> str:
    """In at most six characters, for a header."""
    minutes, hours = seconds // 60, seconds // clocks.HOUR
    if hours >= 24:
        return f"{hours // 24}d{hours % 24}h"
    return f"{hours}h{minutes % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def age(minute: int) -> str:
    """How long ago, since the server cannot know a player's time zone."""
    minutes = now() - minute
    if minutes < 60:
        return f"{minutes}m" if minutes > 0 else "now"
    return f"{minutes // 60}h" if minutes < 24 * 60 else f"{minutes // (24 * 60)}d"


def size_of(terms: TableSettings) -> str:
    return f"{terms.points} points, {terms.rules} rules"


def clock_of(terms: TableSettings) -> str:
    limit = f"{span(terms.time_limit)} a {'move' if terms.slow else 'decision'}"
    parts = [limit] * bool(terms.time_limit)
    return ", ".join(parts + [f"bank {span(terms.time_bank)}"] * bool(terms.time_bank))


def kind_of(table: GameTable) -> str:
    kind = ["rated" if table.is_rated else "casual", *["correspondence"] * table.terms.slow]
    return ", ".join(kind + ["hints"] * table.terms.hints)


def terms_of(table: GameTable, library: Library) -> str:
    terms = table.terms
    where, mission = library.maps.get(terms.map), library.missions.get(terms.mission)
    parts = (
        kind_of(table), clock_of(terms), mission.name if mission else "", size_of(terms),
        where.name if where else "", "referee" * (terms.referee == "on"),
    )  # fmt: skip
    words = ", ".join(filter(None, parts))
    return words[:1].upper() + words[1:]


def grouped_tables(seating: Seating) -> dict[str, list[GameTable]]:
    """Those that a member may see, under `GROUPS`: the newest first, but their move before all."""
    lobby, member = seating.lobby, seating.member
    groups: dict[str, list[GameTable]] = {name: [] for name in GROUPS}
    for table in reversed(lobby.tables.values()):
        if member in table.listed_for:
            groups["My finished games" if table.result else "My games"].append(table)
        elif not table.result and seating.may_see(table):
            groups["Games to watch" if table.started else "Open tables"].append(table)
    groups["My games"].sort(key=lambda table: not lobby.is_move_of(table, member))
    return groups


def players_of(lobby: Lobby, table: GameTable) -> str:
    names = [lobby.sitter(chair) for chair in table.chairs if chair.member]
    if computers := sum(bool(chair.bot) for chair in table.chairs):
        names.append(counted(computers, "computer") if computers > 1 else "Computer")
    return (" v " if len(table.chairs) == 2 else ", ").join(names)


def status_of(lobby: Lobby, table: GameTable, member: str) -> TableStatus:
    if table.result:
        return TableStatus(table.result, "muted")
    if not table.started:
        return _status_before_the_game(lobby, table, member)
    if (progress := table.progress) is None or not progress.seat:
        return TableStatus("not read", "bad")
    turn = f"turn {progress.turn}/{table.terms.turns}" if progress.turn else "deploying"
    if table.seat_of(member) is None:
        return TableStatus(turn, "muted")
    left = clocks.seconds_left(table, clocks.seconds_now()) if clocks.is_long(table.terms) else None
    clock = "" if left is None else f", {clock_face(left)}" if left else ", out of time"
    if lobby.is_move_of(table, member):
        return TableStatus(f"your move{clock}", "chosen")
    away = " (away)" * (lobby.presence(table, progress.seat) in ("away", "absent") and not clock)
    name = lobby.sitter(table.chair(progress.seat))
    return TableStatus(f"{turn}, {name}{away} to move{clock}", "muted")


def _status_before_the_game(lobby: Lobby, table: GameTable, member: str) -> TableStatus:
    if (seat := table.seat_of(member)) and not table.chair(seat).ready:
        return TableStatus("challenge" if table.chair(seat).challenged else "get ready", "chosen")
    if free := sum(chair.free for chair in table.chairs):
        return TableStatus(f"{table.terms.points} points, {counted(free, 'seat')} free", "good")
    slow = [lobby.sitter(chair) for chair in table.chairs if chair.member and not chair.ready]
    return TableStatus(f"{table.terms.points} points, waiting for {listed(slow)}", "muted")


def sides_of(result: GameResult) -> str:
    """As in "Ann v Bob", or "Ann & Cy v Bob & Di"."""
    sides: dict[int, list[str]] = {}
    for seat in result.seats:
        sides.setdefault(seat.side, []).append(seat.name)
    return " v ".join(" & ".join(names) for names in sides.values())


def verdict_of(result: GameResult, *, how: bool = False) -> str:
    winners = listed(seat.name for seat in result.seats if seat.won)
    verdict = "no result" if result.ending == "void" else f"{winners} won" if winners else "a draw"
    return verdict + _ENDINGS[result.ending] * how
