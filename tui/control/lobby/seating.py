"""What one member may do about tables. Each method raises Refused, having changed nothing."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine import limits
from engine.cards.armies import Army
from engine.errors import Refused
from engine.model.records import Bot, Player
from saves import values
from saves.armies import MOST_POINTS
from saves.server.records import GameTable, TableSeat, TableSettings
from tui.control.lobby import clocks
from tui.control.lobby.games import logging_file_errors
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.members import bare_code, new_code
from tui.control.lobby.rate_limiter import RateLimiter
from tui.control.lobby.starting import army_lines, army_of, start_position, why_not_army

LONGEST_TABLE_NAME = 32
LONGEST_CLOCK = 90 * clocks.DAY


class Seating:
    def __init__(self, lobby: Lobby, member: str) -> None:
        self.lobby, self.member = lobby, member
        self._invited = {lobby.members[member].table}
        self.last_invited = 0
        self._guesses = RateLimiter(a_second=0.2, burst=5)

    @property
    def default_table_name(self) -> str:
        return f"{self.lobby.members.name(self.member)}'s table"[:LONGEST_TABLE_NAME]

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

    def challenge_seat(self, name: str) -> TableSeat:
        """For `create`: a seat that is kept for the member of that name."""
        if (found := self.lobby.members.with_name(name)).id == self.member:
            raise Refused("you cannot challenge yourself")
        return TableSeat(member=found.id, challenged=True)

    def create(
        self, terms: TableSettings, chairs: Sequence[TableSeat], *, invitation: bool = False
    ) -> int:
        """Returns the table's number. A seat is free, the computer's, one's own or a challenge."""
        if any(c.member not in ("", self.member) and not c.challenged for c in chairs):
            raise Refused("others take their own seats")
        seated = [chair.member for chair in chairs if chair.member]
        if len(set(seated)) < len(seated):
            raise Refused("a player can take only one seat")
        for chair in chairs:
            if chair.challenged:
                self._check_challenge(chair.member)
        terms = replace(terms, name=values.text(terms.name))
        self._check(terms, chairs)
        return self._open(terms, chairs, new_code(2) if invitation else "")

    def _check_challenge(self, member: str) -> None:
        name = self.lobby.members.with_id(member).name
        for table in self.lobby.tables_of(member):
            if table.host == self.member and self._is_challenged(table, member):
                raise Refused(f"{name} has yet to answer your last challenge")

    @staticmethod
    def _is_challenged(table: GameTable, member: str) -> bool:
        return any(chair.challenged and chair.member == member for chair in table.chairs)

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
            table.with_chair(free[0], replace(mine, team=table.chair(free[0]).team))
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
            table.changing_chair(seat, army=army_lines(army), ready=True, challenged=False)
        )

    def get_ready(self, number: int) -> None:
        """With the army that was brought before: for a rematch, or a ready check."""
        table = self._unstarted_table(number)
        if (army := self.army(table, self._seat(table))) is None:
            raise Refused("choose an army first")
        self.bring(number, army)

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
        declines = self._is_challenged(table, self.member)
        if seat:
            table = table.with_chair(seat, TableSeat(team=table.chair(seat).team))
        if self.member == table.host:
            chairs = tuple(TableSeat(team=c.team) if c.challenged else c for c in table.chairs)
            table = replace(
                table, chairs=chairs, host=next((c.member for c in chairs if c.member), "")
            )
        self.lobby.save_table(table)
        if declines and number in self.lobby.tables:
            name = self.lobby.members.name(self.member)
            self.lobby.notice(f"{name} declines the challenge, and the seat is free.", number)
        return None

    def set_absent(self, number: int, absent: bool) -> None:
        """While absent ("play on without me"), standing orders answer this member's prompts."""
        table = self.lobby.table(number)
        seat = self._seat(table)
        if table.chair(seat).absent != absent:
            self.lobby.save_table(table.with_chair(seat, replace(table.chair(seat), absent=absent)))
            self.lobby.runner(number).reconsider()

    def rematch(self, number: int) -> int:
        """The same terms, seats and armies at a new table, which starts when all have agreed."""
        table = self.table(number)
        if not table.result:
            raise Refused("the game is not over")
        if self.member != table.host:
            self._seat(table)
        if table.rematch not in self.lobby.tables:
            chairs = [
                TableSeat(
                    member=c.member,
                    bot=c.bot,
                    team=c.team,
                    army=c.army,
                    ask_about=c.ask_about,
                    challenged=c.member not in ("", self.member),
                )
                for c in table.chairs
            ]
            again = self._open(table.terms, chairs, table.code and new_code(2))
            with logging_file_errors():
                self.lobby.save_table(replace(table, rematch=again))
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
        if not self.lobby.new_tables[self.member].try_spend():
            raise Refused("too many new tables: the limit is one in 10 seconds")
        number = self.lobby.new_number()
        self._save_or_start(
            GameTable(number=number, host=self.member, terms=terms, chairs=tuple(chairs), code=code)
        )
        for chair in chairs:
            if chair.challenged:
                self.lobby.call_to_table(self.lobby.table(number), chair.member)
        return number

    def _save_or_start(self, table: GameTable) -> None:
        """Save the table, and start its game if it waits for nobody."""
        lobby = self.lobby
        if not all(chair.bot or chair.ready for chair in table.chairs):
            return lobby.save_table(table)
        if clocks.has_short_clock(table.terms) and self._ready_check(table):
            return None
        state = start_position(table, lobby.library, lobby.members.name)
        for seat in table.people if table.is_rated else ():
            table = table.changing_chair(seat, mutes_spectators=True)
        return lobby.begin(table, state)

    def _ready_check(self, table: GameTable) -> bool:
        """Ask those who are not at the table to say again that they are ready. False if all are."""
        there = {self.member, *self.lobby.at_table(table.number)}
        missing = {seat: member for seat, member in table.people.items() if member not in there}
        for seat in missing:
            table = table.changing_chair(seat, ready=False)
        if missing:
            self.lobby.save_table(table)
        for member in missing.values():
            self.lobby.call_to_table(table, member)
        return bool(missing)

    def _is_playing(self, table: GameTable) -> bool:
        seat = table.seat_of(self.member)
        if not (seat and table.started) or table.result:
            return False
        return table.progress is None or seat not in table.progress.out

    def _unstarted_table(self, number: int) -> GameTable:
        if (table := self.table(number)).started:
            raise Refused("that game has already begun")
        return table

    def _seat(self, table: GameTable) -> int:
        if (seat := table.seat_of(self.member)) is None:
            raise Refused("you have no seat at that table")
        return seat

    def _check_room_for_a_game(self, apart_from: int = 0) -> None:
        """A challenge counts only once it is accepted, so nobody can fill another's list."""
        listed = (t for t in self.lobby.tables_of(self.member) if t.number != apart_from)
        mine = [table for table in listed if not self._is_challenged(table, self.member)]
        if sum(not table.result for table in mine) >= (most := self.lobby.limits.games_per_player):
            raise Refused(f"you have your limit of {most} unfinished games: finish or leave one")

    def _check(self, terms: TableSettings, chairs: Sequence[TableSeat]) -> None:
        if not 0 < len(terms.name) <= LONGEST_TABLE_NAME:
            raise Refused(f"a table's name has 1 to {LONGEST_TABLE_NAME} characters")
        if terms.map not in self.lobby.library.maps:
            raise Refused("there is no such map")
        if terms.rated and terms.hints:
            raise Refused("a rated game cannot allow hints")
        if not all(
            0 <= seconds <= LONGEST_CLOCK for seconds in (terms.time_limit, terms.time_bank)
        ):
            raise Refused(f"a clock has at most {LONGEST_CLOCK // clocks.DAY} days")
        least = min(card.level for card in self.lobby.library.cards.characters.values())
        if not least <= terms.points <= MOST_POINTS:
            raise Refused(f"a game is for {least} to {MOST_POINTS} points")
        if not 2 <= len(chairs) <= limits.MOST_SEATS:
            raise Refused(f"a table has 2 to {limits.MOST_SEATS} seats")
        self.lobby.library.maps[terms.map].zones_for(len(chairs))
        if len({chair.team or -n for n, chair in enumerate(chairs, 1)}) < 2:
            raise Refused("all players are on one team")
        if terms.mission:
            library, players = self.lobby.library, [Player("", chair.team) for chair in chairs]
            if (mission := library.missions.get(terms.mission)) is None:
                raise Refused("there is no such mission")
            if reason := mission.why_not(library.maps[terms.map], players):
                raise Refused(reason)
