"""The fixed commands that answer and end. Each gives out only what its caller may know."""

import asyncio
import json
from functools import lru_cache

from engine.errors import Refused
from saves.server.public_games import public_save_text
from saves.server.records import GameTable
from tui.control.lobby import clocks
from tui.control.lobby.bot_pool import BotPool
from tui.control.lobby.games import log
from tui.control.lobby.link_codes import how_to_link
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.rate_limiter import RateLimiter
from tui.control.runner import off_the_loop
from tui.plain.lobby.club import ladder_lines
from tui.plain.lobby.lobby import table_line
from tui.plain.lobby.verbs import number_in
from tui.ssh.caller import Caller
from tui.ssh.channel import Channel
from tui.ssh.command_words import ClientCommand
from tui.ssh.uploads import CardSources, Uploads


class Commands:
    def __init__(self, lobby: Lobby, sources: CardSources) -> None:
        self._lobby = lobby
        self.pool = BotPool(pause=0, workers=1)
        """For reading files, apart from the computer players so that it holds up no game."""
        self._uploads = Uploads(lobby, sources, self.pool)
        self._guesses = lru_cache(1024)(lambda network: RateLimiter(a_second=0.2, burst=10))

    async def run(self, command: ClientCommand, caller: Caller, channel: Channel) -> None:
        """Raises GameError for a refusal."""
        if command.name == "link" and command.argument:
            return channel.say([self._link(command.argument, caller)])
        if caller.is_new_guest:
            raise Refused("you have no key and no passcode: connect once without a command")
        member = caller.member().id
        match command.name:
            case "link":
                channel.say([code := self._lobby.members.link_code(member)])
                channel.tell([how_to_link(code)])
            case "status":
                channel.say(self._status(member, as_json=command.flagged))
            case "standings":
                channel.say(self._standings(as_json=command.flagged))
            case "put-army":
                await self._uploads.put_army(member, caller, channel, command.flagged)
            case "get-game":
                text = await self._game(number_in(command.argument), member, channel)
                channel.send(text if channel.term is None else text.replace("\n", "\r\n"))
        return None

    def _link(self, code: str, caller: Caller) -> str:
        if not caller.key:
            raise Refused("a code links a key, and you have logged in without one")
        if not self._guesses(caller.network).try_spend():
            raise Refused("too many tries at a code: wait a few seconds")
        self._lobby.members.link(code, caller.key)
        name = caller.member().name
        log.info("%s: %s linked the key %s", caller.address, name, caller.key)
        return f"This key is now {name}'s."

    def _status(self, member: str, *, as_json: bool) -> list[str]:
        lobby, name = self._lobby, self._lobby.members.name(member)
        lobby.read_tables_of(member)
        tables = [table for table in lobby.tables_of(member) if not table.result]
        if as_json:
            games = [self._game_entry(table, member) for table in tables]
            return [json.dumps({"name": name, "games": games})]
        lines = [table_line(lobby, table, member) for table in tables]
        return [f"You are {name}.", *(lines or ["You have no games."])]

    def _game_entry(self, table: GameTable, member: str) -> dict[str, object]:
        lobby, progress = self._lobby, table.progress
        return {
            "table": table.number,
            "your_move": lobby.is_move_of(table, member),
            "name": table.terms.name,
            "players": [lobby.sitter(chair) or None for chair in table.chairs],
            "started": table.started,
            "turn": progress.turn if progress else None,
            "waiting_for": lobby.sitter(table.chair(progress.seat)) if progress else None,
            "seconds_left": clocks.seconds_left(table, lobby.clock_time(table)),
            "unread": len(lobby.unheard(table, member)),
        }

    def _standings(self, *, as_json: bool) -> list[str]:
        if not as_json:
            return ladder_lines(self._lobby)
        rows = (row._asdict() for row in self._lobby.results.ladder())
        return [json.dumps([{k: v for k, v in row.items() if k != "member"} for row in rows])]

    async def _game(self, number: int, member: str, channel: Channel) -> str:
        """A client that hangs up gives up its place, so that nobody can pile up work."""
        path = self._lobby.store.game_path(self._lobby.results.get(number, member).table)
        reading = asyncio.create_task(off_the_loop(self.pool, public_save_text, path))
        channel.on_end.append(reading.cancel)
        return await reading
