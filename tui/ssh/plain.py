"""`ssh HOST plain`: the plain lobby on a client's channel."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import contextmanager

from engine.errors import GameError, NotUnderstood
from saves.errors import FileError
from tui.control.lobby.games import log
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.rate_limiter import RateLimiter
from tui.control.runner import Runner
from tui.plain.lobby.lobby import PlainLobby
from tui.ssh.caller import Caller
from tui.ssh.channel import Channel
from tui.ssh.line_input import LONGEST_LINE, LineInput

SECONDS_TO_SETTLE = 0.005
"""For standing orders and queues to answer, before the player is prompted."""


class RemoteLines:
    def __init__(self, lobby: Lobby, member: str, caller: Caller, channel: Channel) -> None:
        self._lobby, self._member, self._caller, self._channel = lobby, member, caller, channel
        self._input = LineInput(None if channel.term is None else channel.send)
        self._news, self._told = asyncio.Event(), asyncio.Event()
        self._plain = PlainLobby(lobby, member, caller, self._say, self._warn, self._news.set)
        self._busy = asyncio.Lock()

    @property
    def solo_games(self) -> Sequence[Runner]:
        return [game.runner] if (game := self._plain.solo.game) else []

    async def run(self) -> list[str]:
        self._lobby.arrive(self._member, self._plain)
        tasks = [asyncio.create_task(work) for work in (self._converse(), self._follow())]
        self._channel.on_end += (task.cancel for task in tasks)
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            unsaved = self._plain.close()
            self._lobby.depart(self._member)
        for task in done:
            if not task.cancelled():
                task.result()
        return unsaved

    async def _converse(self) -> None:
        if code := self._caller.new_code:
            self._say([f"Your guest passcode is {code}. Type it when you next connect."])
        self._plain.begin()
        rate = self._lobby.limits.keys_a_second
        pace = RateLimiter(rate, burst=2 * rate)
        async for typed in self._lines():
            if (line := " ".join(typed.lstrip("\ufeff").split())).lower() in ("quit", "exit"):
                return
            if line and not line.startswith("#"):
                began = time.process_time()
                await self._enter(line, too_long=len(typed) > LONGEST_LINE)
                # Resting for longer than a line took leaves time for the other players.
                await asyncio.sleep(max(pace.spend(), min(1, 2 * (time.process_time() - began))))
                await self._settle()

    async def _lines(self) -> AsyncIterator[str]:
        while not self._input.over:
            await self._channel.drain()  # or the echo would pile up
            for line in self._input.feed(await self._channel.read()):
                yield line

    async def _enter(self, line: str, *, too_long: bool) -> None:
        async with self._busy:
            with self._telling_refusals():
                if too_long:
                    raise NotUnderstood(f"a line has at most {LONGEST_LINE:,} characters")
                await self._plain.enter(line)

    async def _settle(self) -> None:
        """A script's next line is for the prompt after the computer's moves, and after a review."""
        self._news.set()
        while True:
            self._told.clear()
            await self._told.wait()
            reviewing = self._plain.reviews.under_way and self._channel.term is None
            if not (reviewing or (self._plain.game and self._plain.game.waits_for_computer)):
                return

    async def _follow(self) -> None:
        """A client that is not reading is told nothing more until it reads again."""
        while True:
            await self._news.wait()
            await asyncio.sleep(SECONDS_TO_SETTLE)
            await self._channel.drain()
            async with self._busy:
                self._news.clear()
                with self._telling_refusals():
                    self._plain.catch_up()
            self._told.set()

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            if isinstance(error, FileError):
                log.warning("%s", error)
            self._channel.tell([f"error: {self._plain.profile.told(error)}"])

    def _say(self, lines: Iterable[str]) -> None:
        """What was being typed is shown again below."""
        if lines := list(lines):
            typed = "" if self._channel.term is None else self._input.typed
            self._channel.say([""] * bool(typed) + lines)
            self._channel.send(typed)

    def _warn(self, words: str) -> None:
        self._channel.tell([f"warning: {words}"])
