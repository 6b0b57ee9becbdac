"""The record of finished games, which no player can change, and what is worked out from it."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from engine.errors import Refused
from engine.model.events import DecidedFor, EndedEarly
from engine.play.match import Match
from engine.rules.victory import leading_sides, sides_in_game
from engine.text import listed
from saves.games import read_save
from saves.server.records import GameResult, GameTable, ResultSeat, now
from saves.server.store import ServerStore
from tui.control.lobby.ladder import Ladder, LadderRow, place


class HeadToHead(NamedTuple):
    """One player's games against another, counted for the first."""

    won: int
    drawn: int
    lost: int
    games: list[GameResult]


def ending_of(match: Match) -> Any:
    """One of a `GameResult`'s endings, or "aborted"."""
    last = match.log[-1].events if match.log else ()
    if last and isinstance(last[0], EndedEarly):
        return last[0].how
    if any(isinstance(event, DecidedFor) and event.by == "server" for event in last):
        return "claimed"
    return "conceded" if any(event.kind == "concede" for event in last) else "played"


def result_of(match: Match) -> str:
    state = match.state
    if state.winners:
        return f"{listed(map(state.name, state.winners))} won"
    return {"aborted": "aborted", "void": "no result"}.get(ending_of(match), "a draw")


def _drawing_sides(match: Match) -> Collection[int]:
    """Empty for a game that was won or void, or in which no side was left."""
    state = match.state
    if state.winners or state.void:
        return ()
    stopped = ending_of(match) in ("agreed", "decided")
    return sides_in_game(state) if stopped else leading_sides(state)


def may_know_of(result: GameResult, member: str) -> bool:
    return not result.invited or member == result.host or result.seat_of(member) is not None


class Results:
    """The files are read a few at a time after start-up, or all at once if they are needed."""

    def __init__(self, store: ServerStore, name_of: Callable[[str], str]) -> None:
        self._store, self._name_of = store, name_of
        self._unread = store.results()
        self._by_table: dict[int, GameResult] = {}
        self._ladder: Ladder | None = None

    def read_one(self) -> bool:
        """False when all have been read."""
        if result := next(self._unread, None):
            self._by_table[result.table] = result
        return result is not None

    def record(self, table: GameTable, match: Match) -> None:
        """Once for a table. An aborted game was never played, and is left out."""
        if (ending := ending_of(match)) == "aborted" or self._store.has_result(table.number):
            return
        state, ladder = match.state, self._ratings()
        ended = self._store.table_written(table.number) if table.result else now()
        setup, score, drawing = state.setup, state.score(), _drawing_sides(match)
        seats = (
            ResultSeat(
                name=state.name(seat), member=table.people.get(seat, ""), side=setup.side(seat),
                score=score[setup.side(seat)], won=seat in state.winners,
                outside_draw=bool(drawing) and setup.side(seat) not in drawing,
            )
            for seat in setup.seats
        )  # fmt: skip
        result = GameResult(
            table=table.number, name=table.terms.name, ended=ended, seats=tuple(seats),
            order=max((r.order for r in self._by_table.values()), default=0) + 1, turns=state.turn,
            ending=ending, rated=table.is_rated and ending != "void", invited=bool(table.code),
            host=table.host,
        )  # fmt: skip
        self._store.write_result(result)
        self._by_table[table.number] = result
        if result.rated:
            ladder.rate(result)

    def get(self, number: int, member: str) -> GameResult:
        """An invited table's game is refused in the same words as one that does not exist."""
        self._ratings()
        result = self._by_table.get(number)
        if result is None or not may_know_of(result, member):
            raise Refused(f"there is no finished game {number} that you may see")
        return result

    async def replay(self, number: int, member: str) -> Match:
        """For a screen that shows no standing orders. `public_save_text` is for giving away."""
        path = self._store.game_path(self.get(number, member).table)
        return await asyncio.to_thread(read_save, path)

    def recent(self, member: str) -> list[GameResult]:
        """All that a member may know of, the newest first."""
        self._ratings()
        return [r for r in reversed(self._by_table.values()) if may_know_of(r, member)]

    def head_to_head(self, member: str, other: str) -> HeadToHead:
        games, leads = [], Counter[int]()
        for result in self.recent(member):
            mine, theirs = result.seat_of(member), result.seat_of(other)
            if mine and theirs and mine.side != theirs.side and result.ending != "void":
                games.append(result)
                leads[place(result, theirs) - place(result, mine)] += 1
        return HeadToHead(leads[1], leads[0], leads[-1], games)

    def ladder(self) -> list[LadderRow]:
        return self._ratings().rows(self._name_of)

    def rating(self, member: str) -> int:
        return self._ratings().rating(member)

    def rating_change(self, number: int, member: str) -> int | None:
        return self._ratings().changes.get(number, {}).get(member)

    def has_played(self, member: str) -> bool:
        self._ratings()
        return any(result.seat_of(member) for result in self._by_table.values())

    def _ratings(self) -> Ladder:
        """Making it reads the rest of the record, and puts it in order."""
        if self._ladder is None:
            while self.read_one():
                pass
            in_order = sorted(self._by_table.values(), key=lambda r: (r.order, r.table))
            self._by_table, self._ladder = {r.table: r for r in in_order}, Ladder()
            for result in in_order:
                if result.rated:
                    self._ladder.rate(result)
        return self._ladder
