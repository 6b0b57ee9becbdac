"""All of a server's sessions: each is the full screen, the plain lobby or a fixed command."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Protocol

from engine.errors import GameError, Refused
from saves.errors import FileError
from tui.control.lobby.games import log
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.rate_limiter import RateLimiter
from tui.control.runner import Runner
from tui.ssh.background import BackgroundJobs
from tui.ssh.caller import Caller
from tui.ssh.channel import Channel
from tui.ssh.command_words import read_command
from tui.ssh.commands import Commands
from tui.ssh.plain import RemoteLines
from tui.ssh.screen import RemoteScreen

OPENINGS_A_SECOND = 5
TAKEN_OVER = (
    "You have connected again from somewhere else, and that connection has your seats now. "
    "A key is one player's, so two players need two keys."
)
CRASHED = "Something went wrong on the server: connect again."
SAVED = "Your games are saved."
NOT_SAVED = "A game of yours is NOT SAVED, since the server cannot write its files: tell the host."


class Program(Protocol):
    """The lobby and its games, on the full screen or as lines of text."""

    @property
    def solo_games(self) -> Sequence[Runner]: ...

    async def run(self) -> list[str]:
        """Returns the reasons why any solo games could not be saved."""


ProgramMaker = Callable[[Lobby, str, Caller, Channel], Program]


class Sitting:
    """A member's session in the lobby and its games. A member has at most one."""

    def __init__(self, channel: Channel) -> None:
        self.channel, self.finished = channel, asyncio.Event()
        self.program: Program | None = None


class Sessions:
    def __init__(self, lobby: Lobby, commands: Commands) -> None:
        self.lobby = lobby
        self.commands = commands
        self.by_member: dict[str, Sitting] = {}
        self.lost_solo_games = 0
        """How many were closed when they could not be saved."""
        self._openings = lru_cache(1024)(lambda network: RateLimiter(OPENINGS_A_SECOND, burst=30))
        """A session is costly, so an address that opens one after another has to wait."""
        self._tasks: dict[asyncio.Task[None], Channel] = {}
        self._new_screen = partial(RemoteScreen, lobby_redraws=BackgroundJobs())

    def start(self, caller: Caller, channel: Channel, command: str | None) -> None:
        task = asyncio.create_task(self._serve(caller, channel, command))
        self._tasks[task] = channel
        task.add_done_callback(self._tasks.pop)

    def quiet_for(self, seconds: float) -> bool:
        """Whether nobody has typed, or begun a session, for so long."""
        since = time.monotonic() - seconds
        return all(channel.last_input < since for channel in self._tasks.values())

    async def end_all(self, words: str, seconds_to_wait: float) -> None:
        for member, sitting in list(self.by_member.items()):
            sitting.channel.end(f"{words} {self._how_games_stand(member)}")
        for channel in self._tasks.values():
            channel.end(words, status=1)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=seconds_to_wait)

    async def _serve(self, caller: Caller, channel: Channel, line: str | None) -> None:
        try:
            openings = self._openings(caller.network)
            while not (channel.ended or openings.try_spend()):
                await asyncio.sleep(0.1)
            if channel.ended:
                return
            if line is None:
                _check_terminal(channel)
                await self._sit(caller, channel, self._new_screen)
            elif (command := read_command(line)).name == "plain":
                await self._sit(caller, channel, RemoteLines)
            else:
                await self.commands.run(command, caller, channel)
        except FileError as error:
            log.error("%s", error)
            channel.end(f"error: the server could not use its files: {error.cause}", status=1)
        except GameError as error:
            channel.end(f"error: {error}", status=1)
        except Exception:
            log.exception("%s: a connection failed", caller.address)
            channel.end(CRASHED, status=1)
        finally:
            channel.end()

    async def _sit(self, caller: Caller, channel: Channel, make: ProgramMaker) -> None:
        """Take over from the member's older session, if there is one."""
        member, mine = caller.member().id, Sitting(channel)
        caller.cancel_timeout()
        older, self.by_member[member] = self.by_member.get(member), mine
        try:
            if older:
                older.channel.end(TAKEN_OVER)
                await older.finished.wait()
            if make is self._new_screen:  # which opens where the member last was
                await self.lobby.games.read_ahead(self.lobby.members[member].table)
            if not channel.ended:
                mine.program = make(self.lobby, member, caller, channel)
                await self._play(member, caller, channel, mine.program)
        finally:
            if self.by_member.get(member) is mine:
                del self.by_member[member]
            mine.finished.set()

    async def _play(self, member: str, caller: Caller, channel: Channel, program: Program) -> None:
        name = self.lobby.members.name
        log.info("%s: %s connected", caller.address, name(member))
        try:
            unsaved = await program.run()
        finally:
            log.info("%s: %s left", caller.address, name(member))
        for reason in unsaved:
            self.lost_solo_games += 1
            log.error("a solo game of %s is NOT SAVED: %s", name(member), reason)
        code = f" Your passcode is {caller.new_code}" if caller.new_code else ""
        channel.end(f"Goodbye. {NOT_SAVED if unsaved else self._how_games_stand(member)}{code}")

    def _how_games_stand(self, member: str) -> str:
        lobby = self.lobby
        running = lobby.games.running
        runners: list[Runner] = [
            running[t.number] for t in lobby.tables_of(member) if t.number in running
        ]
        if sitting := self.by_member.get(member):
            runners += sitting.program.solo_games if sitting.program else ()
        for runner in runners:
            if runner.save_error:
                runner.save()
        return NOT_SAVED if any(runner.save_error for runner in runners) else SAVED


def _check_terminal(channel: Channel) -> None:
    if not channel.may_have_terminal:
        raise Refused("the host allows this key no terminal: use the command `plain`")
    if channel.term is None:
        raise Refused(
            "the game needs a terminal: connect with `ssh -t`, or use the command `plain`"
        )
