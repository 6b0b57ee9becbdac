"""What one member may do about tables. Each method raises Refused, having changed nothing."""

from collections.abc import Sequence

from attrs import evolve

from engine import limits
from engine.cards.armies import Army
from engine.errors import Refused
from engine.model.records import Bot
from saves import values
from saves.armies import MOST_POINTS
from saves.server.records import GameTable, TableSeat, TableSettings
from tui.control.lobby.games import army_lines, army_of, start_position, why_not_army
from tui.control.lobby.lobby import Lobby, logging_file_errors
from tui.control.lobby.members import bare_code, new_code
from tui.control.lobby.rate_limiter import RateLimiter

LONGEST_TABLE_NAME = 32


class Seating:
    def __init__(self, lobby: Lobby, member: str) -> None:
        self.lobby, self.member = lobby, member
        self._invited = {lobby.members[member].table}
        self.last_invited = 0
        self._guesses = RateLimiter(a_second=0.2, burst=5)

    def may_see(self, table: GameTable) -> bool:
        """A table with an invitation code is only for those who have given it."""
        mine = self.member == table.host or table.seat_of(self.member) is not None
        return mine or not table.code or table.number in self._invited

    def table(self, number: int) -> GameTable:
        if not self.may_see(table := self.lobby.table(number)):
            raise Refused("that table is by invitation")
        return table

    def with_code(self, typed: str) -> GameTable:
        if not self._guesses.try_spend():
            raise Refused("too many tries: wait a few seconds")
        for table in self.lobby.tables.values():
            if table.code and bare_code(table.code) == bare_code(typed):
                self._invited.add(table.number)
                self.last_invited = table.number
                return table
        raise Refused("no table has that code")

    def create(
        self, terms: TableSettings, chairs: Sequence[TableSeat], *, invitation: bool = False
    ) -> int:
        """Returns the table's number. Each seat is free, the computer's, or the host's own."""
        if any(chair.member not in ("", self.member) for chair in chairs):
            raise Refused("others take their own seats")
        if sum(chair.member == self.member for chair in chairs) > 1:
            raise Refused("you can take only one seat")
        terms = evolve(terms, name=values.text(terms.name))
        self._check(terms, chairs)
        return self._open(terms, chairs, new_code(2) if invitation else "")

    def sit(self, number: int, seat: int | None = None) -> None:
        """In the first free seat, unless one is named. Somebody already seated moves."""
        table = self._unstarted_table(number)
        free = [n for n, chair in enumerate(table.chairs, 1) if chair.free and seat in (None, n)]
        if not free:
            raise Refused("that seat is taken" if seat else "the table is full")
        mine = TableSeat(member=self.member)
        if old := table.seat_of(self.member):
            mine = table.chair(old)
            table = table.with_chair(old, TableSeat(team=mine.team))
        elif self.member != table.host:
            self._check_room_for_a_game()
        self.lobby.save_table(
            table.with_chair(free[0], evolve(mine, team=table.chair(free[0]).team))
        )

    def bring(self, number: int, army: Army, seat: int | None = None) -> None:
        """An army for one's own seat, or the host's for a computer. The last starts the game."""
        table = self._unstarted_table(number)
        seat = seat or self._seat(table)
        chair = table.chair(seat)
        if chair.member != self.member and not (chair.bot and self.member == table.host):
            raise Refused("that is not your seat")
        if reason := why_not_army(army, table.terms):
            raise Refused(f"that army cannot play here: {reason}")
        if not chair.ready and not chair.bot:
            self._check_room_for_a_game(apart_from=number)
        self._save_or_start(
            table.with_chair(seat, evolve(chair, army=army_lines(army), ready=True))
        )

    def army(self, table: GameTable, seat: int) -> Army | None:
        """A seat's army, if it is one that this member chose."""
        chair = table.chair(seat)
        mine = chair.member == self.member or (chair.bot and self.member == table.host)
        return army_of(chair, self.lobby.library.cards) if mine else None

    def reseat(self, number: int, seat: int, bot: Bot | None) -> None:
        """The host gives a seat to the computer, or frees it."""
        table = self._unstarted_table(number)
        if self.member != table.host:
            raise Refused("only the table's host can change a seat")
        chair = table.chair(seat)
        army = chair.army if chair.bot and bot else ()
        self._save_or_start(table.with_chair(seat, TableSeat(bot=bot, team=chair.team, army=army)))

    def may_leave(self, table: GameTable) -> bool:
        return self.member in table.listed_for and not self._is_playing(table)

    def leave(self, number: int) -> None:
        """Give up a seat before the game, or take a game that one is out of off the list."""
        table = self.lobby.table(number)
        seat = table.seat_of(self.member)
        if table.started:
            if self._is_playing(table):
                raise Refused("you are still in that game: concede it first")
            return self.lobby.forget(self.member, table)
        if seat:
            table = table.with_chair(seat, TableSeat(team=table.chair(seat).team))
        if self.member == table.host:
            table = evolve(table, host=next((c.member for c in table.chairs if c.member), ""))
        return self.lobby.save_table(table)

    def set_absent(self, number: int, absent: bool) -> None:
        """While absent ("play on without me"), standing orders answer this member's prompts."""
        table = self.lobby.table(number)
        seat = self._seat(table)
        if table.chair(seat).absent != absent:
            self.lobby.save_table(table.with_chair(seat, evolve(table.chair(seat), absent=absent)))
            self.lobby.runner(number).set_absent(seat, absent)

    def rematch(self, number: int) -> int:
        """The same terms, seats and armies at a new table, which starts when all have agreed."""
        table = self.lobby.table(number)
        if not table.result:
            raise Refused("the game is not over")
        if self.member != table.host:
            self._seat(table)
        if table.rematch not in self.lobby.tables:
            chairs = [
                TableSeat(member=c.member, bot=c.bot, team=c.team, army=c.army)
                for c in table.chairs
            ]
            again = self._open(table.terms, chairs, table.code and new_code(2))
            with logging_file_errors():
                self.lobby.save_table(evolve(table, rematch=again))
        else:
            again = table.rematch
        self._invited.add(again)
        new = self.lobby.table(again)
        seat = new.seat_of(self.member)
        if seat and not new.started and (army := self.army(new, seat)):
            self.bring(again, army)
        return again

    def _open(self, terms: TableSettings, chairs: Sequence[TableSeat], code: str) -> int:
        self._check_room_for_a_game()
        if sum(not t.result for t in self.lobby.tables.values()) >= (
            most := self.lobby.limits.tables
        ):
            raise Refused(f"this server has its limit of {most} tables")
        number = self.lobby.new_number()
        self._save_or_start(
            GameTable(number=number, host=self.member, terms=terms, chairs=tuple(chairs), code=code)
        )
        return number

    def _save_or_start(self, table: GameTable) -> None:
        """Save the table, and start its game if it waits for nobody."""
        lobby = self.lobby
        if not all(chair.bot or chair.ready for chair in table.chairs):
            return lobby.save_table(table)
        state = start_position(table, lobby.library, lobby.members.name)
        return lobby.begin(table, state)

    def _is_playing(self, table: GameTable) -> bool:
        seat, runner = table.seat_of(self.member), self.lobby.games.running.get(table.number)
        return bool(seat and runner and not table.result and runner.match.state.in_game(seat))

    def _unstarted_table(self, number: int) -> GameTable:
        if (table := self.table(number)).started:
            raise Refused("that game has already begun")
        return table

    def _seat(self, table: GameTable) -> int:
        if (seat := table.seat_of(self.member)) is None:
            raise Refused("you have no seat at that table")
        return seat

    def _check_room_for_a_game(self, apart_from: int = 0) -> None:
        mine = [t for t in self.lobby.tables_of(self.member) if t.number != apart_from]
        if sum(not table.result for table in mine) >= (most := self.lobby.limits.games_per_player):
            raise Refused(f"you have your limit of {most} unfinished games: finish or leave one")

    def _check(self, terms: TableSettings, chairs: Sequence[TableSeat]) -> None:
        if not 0 < len(terms.name) <= LONGEST_TABLE_NAME:
            raise Refused(f"a table's name has 1 to {LONGEST_TABLE_NAME} characters")
        if terms.map not in self.lobby.library.maps:
            raise Refused("there is no such map")
        least = min(card.level for card in self.lobby.library.cards.characters.values())
        if not least <= terms.points <= MOST_POINTS:
            raise Refused(f"a game is for {least} to {MOST_POINTS} points")
        if not 2 <= len(chairs) <= limits.MOST_SEATS:
            raise Refused(f"a table has 2 to {limits.MOST_SEATS} seats")
        self.lobby.library.maps[terms.map].zones_for(len(chairs))
        if len({chair.team or -n for n, chair in enumerate(chairs, 1)}) < 2:
            raise Refused("all players are on one team")
