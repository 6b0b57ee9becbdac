"""A lobby with no connections, whose members come and go, and whose time a test moves on."""

import asyncio

from msgspec.structs import replace

from engine.play import notation
from engine.play.match import Match
from saves.games import SaveFile
from saves.library import built_in
from saves.server.records import GameTable, Limits, TableSeat, TableSettings
from saves.server.store import ServerStore
from tui.control.lobby import clocks
from tui.control.lobby.lobby import LOBBY, Lobby
from tui.control.lobby.seating import Seating
from tui.control.lobby.table_actions import TableActions

TERMS = TableSettings(name="Duel", map="crossing")


class Person(Seating):
    """Their own visitor, too."""

    def __init__(self, lobby, member):
        super().__init__(lobby, member)
        self.rings, self.told_of_changes = [], 0

    def lobby_changed(self):
        self.told_of_changes += 1

    def your_move(self, table):
        self.rings.append(table)

    def told(self, text):
        pass

    def at(self, number):
        return TableActions(self.lobby, self.member, number)

    def go(self, number=LOBBY):
        if self.member not in self.lobby.visits:
            self.lobby.arrive(self.member, self)
        if number and self.lobby.table(number).started:
            self.lobby.runner(number)
        self.lobby.go_to(self.member, number)

    def hang_up(self):
        self.lobby.depart(self.member)

    def play(self, number, lines):
        runner, seat = self.lobby.runner(number), self.lobby.table(number).seat_of(self.member)
        for line in lines.split(";"):
            runner.submit(seat, runner.number, notation.read(runner.view(seat), line, seat))

    def queue(self, number, lines):
        plan = self.at(number).plan()
        for line in lines.split(";"):
            plan.enter(line)
        self.at(number).queue(plan)


class Club:
    def __init__(self, folder, monkeypatch):
        self.folder, self.lobby, self.events = folder, None, []
        self._now = clocks.seconds_now()
        monkeypatch.setattr(clocks, "seconds_now", lambda: self._now)

    def wait(self, seconds):
        self._now += seconds

    def start(self, **limits):
        """Or restart. Returns Ann, Bob and Eve, who are in the lobby."""
        self.stop()
        self.lobby = lobby = Lobby(ServerStore(self.folder), built_in(), Limits(**limits), None)
        lobby.listeners.append(lambda kind, table, who: self.events.append((kind, who)))
        lobby.open()
        ids = (lobby.members.with_key(name, name).id for name in ("Ann", "Bob", "Eve"))
        people = [Person(lobby, member) for member in ids]
        for person in people:
            person.go()
        return people

    def stop(self):
        if self.lobby:
            self.lobby.close()
            self.lobby.store.close()
        self.lobby = None

    def table(self, game, *people, code="", **terms):
        """A prepared `Game`, begun at a new table."""
        chairs = tuple(TableSeat(member=person.member, ready=True) for person in people)
        number = self.lobby.new_number()
        table = GameTable(
            number=number, host=people[0].member, terms=replace(TERMS, **terms), chairs=chairs,
            code=code,
        )  # fmt: skip
        self.lobby.begin(table, game.state)
        return number

    def released_table(self, match: Match, *people, **keys):
        """As format 1 left it: with no progress in the table's file, and no record."""
        store = self.lobby.store
        save = SaveFile(store.game_path(number := self.lobby.new_number()))
        save.write(match)
        save.close()
        chairs = tuple(TableSeat(member=person.member, ready=True) for person in people)
        store.write_table(
            GameTable(number=number, host="", terms=TERMS, chairs=chairs, started=True, **keys)
        )
        return number

    async def settled(self, number):
        """The match, once nothing more happens by itself."""
        runner = self.lobby.runner(number)
        while not runner.idle:
            await asyncio.sleep(0)
        return runner.match
