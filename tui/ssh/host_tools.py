"""What the host can do to the running server with `anima admin`."""

import asyncio
import re
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size

from engine.errors import Refused
from engine.text import counted
from saves import values
from saves.library import Library
from saves.server.records import GameTable, Member
from tui.control.lobby.games import log
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.members import bare_code
from tui.ssh.admin_socket import Json
from tui.ssh.connection import BANNED, Connections
from tui.ssh.key_lines import BadKeyLine, read_key_line


class HostTools:
    def __init__(
        self, lobby: Lobby, connections: Connections, load_library: Callable[[], Library]
    ) -> None:
        self._lobby, self._connections, self._load_library = lobby, connections, load_library

    async def answer(self, request: Json) -> Json:
        """`lines` for the host to read, and for a list its data too. Raises GameError."""
        match request:
            case {"tool": "list" | "players" | "tables" as tool}:
                return self._list(tool)
            case {"tool": "rekey", "player": str(name), "key": str(key), "keep": bool(keep)}:
                lines = [self._rekey(self._lobby.members.with_name(name), key, keep)]
            case {"tool": "kick", "player": str(name)}:
                lines = [self._kick(self._lobby.members.with_name(name))]
            case {"tool": "mute" | "unmute" | "ban" | "unban" as tool, "player": str(name)}:
                lines = [self._restrict(self._lobby.members.with_name(name), tool)]
            case {"tool": "end", "table": int(number)}:
                lines = [self._end(self._unfinished_table(number))]
            case {"tool": "decide", "table": int(number), "winner": str(winner)}:
                lines = [self._decide(self._unfinished_table(number), winner)]
            case {"tool": "notice", "text": str(text)}:
                lines = [self._notice(text)]
            case {"tool": "reload"}:
                lines = await self._reload()
            case _:
                raise Refused("the server does not know that tool; restart it after an upgrade")
        log.info("host: %s", lines[-1])
        return {"lines": lines}

    def _list(self, which: str) -> Json:
        lobby, answer, lines = self._lobby, dict[str, Any](), []
        if which != "tables":
            members = sorted(lobby.members, key=lambda member: member.name.lower())
            answer["players"] = players = [self._player_entry(member) for member in members]
            lines += _columns(("Player", "Where", "", "Keys"), map(_player_row, players))
        if which != "players":
            answer["tables"] = tables = [self._table_entry(t) for t in lobby.tables.values()]
            lines += [""] * bool(lines)
            lines += _columns(("Table", "Name", "Players", "State"), map(_table_row, tables))
        return {**answer, "lines": lines}

    def _player_entry(self, member: Member) -> Json:
        visit = self._lobby.visits.get(member.id)
        return {
            "name": member.name,
            "id": member.id,
            "keys": list(member.keys),
            "passcode": bool(member.code),
            "addresses": sorted({c.address for c in self._connections.of_member(member.id)}),
            "connected": visit is not None,
            "table": visit.table or None if visit else None,
            "seen": time.strftime("%Y-%m-%d %H:%M", time.localtime(member.seen * 60)),
            "muted": member.muted,
            "banned": member.banned,
        }

    def _table_entry(self, table: GameTable) -> Json:
        lobby = self._lobby
        waits_for = "" if table.result else lobby.waits_for(table)
        return {
            "table": table.number,
            "name": table.terms.name,
            "players": [lobby.sitter(chair) or None for chair in table.chairs],
            "invited": bool(table.code),
            "started": table.started,
            "waiting_for": lobby.members.name(waits_for) if waits_for else None,
            "result": table.result or None,
        }

    def _dismiss(self, member: Member, reason: str) -> bool:
        connections = self._connections.of_member(member.id)
        for connection in connections:
            connection.dismiss(reason)
        return bool(connections)

    def _kick(self, member: Member) -> str:
        if not self._dismiss(member, "the host has sent you away for now"):
            raise Refused(f"{member.name} is not connected")
        return f"{member.name} is disconnected."

    def _restrict(self, member: Member, tool: str) -> str:
        state = "banned" if tool.endswith("ban") else "muted"
        applies = not tool.startswith("un")
        self._lobby.members.change(member.id, **{state: applies})
        if tool == "ban":
            self._lobby.members.withdraw_link_code(member.id)
            self._dismiss(member, BANNED)
        return f"{member.name} is {'' if applies else 'no longer '}{state}."

    def _rekey(self, member: Member, key: str, keep: bool) -> str:
        fingerprint = _fingerprint(key)
        self._lobby.members.give_key(member.id, fingerprint, only=not keep)
        for connection in self._connections.of_member(member.id):
            if not keep and connection.key != fingerprint:
                connection.dismiss("the host has given you a new key")
        return f"{member.name} {'also has' if keep else 'has only'} the key {fingerprint}."

    def _unfinished_table(self, number: int) -> GameTable:
        if (table := self._lobby.tables.get(number)) is None:
            raise Refused(f"there is no table {number}")
        if table.result:
            raise Refused(f"table {number} is over already: {table.result}")
        return table

    def _end(self, table: GameTable) -> str:
        self._lobby.end_table(table.number, None)
        return f"Table {table.number} is ended, with no result."

    def _decide(self, table: GameTable, winner: str) -> str:
        if not table.started:
            raise Refused(f"table {table.number} has not begun; `end` closes it")
        self._lobby.end_table(table.number, self._winning_seats(table, winner))
        return f"Table {table.number} is decided: {self._lobby.table(table.number).result}."

    def _winning_seats(self, table: GameTable, winner: str) -> tuple[int, ...]:
        """A team wins together."""
        seats = dict(enumerate(table.chairs, 1))
        names = {seat: self._lobby.sitter(chair) for seat, chair in seats.items()}
        meant = [s for s in seats if bare_code(winner) in (str(s), bare_code(names[s]))]
        if winner.lower() == "draw":
            return ()
        if len(meant) != 1:
            choices = ", ".join(f"{seat} ({name})" for seat, name in names.items())
            raise Refused(f"the winner is one of the seats {choices}, or draw")
        team = seats[meant[0]].team
        return tuple(s for s, chair in seats.items() if s in meant or (team and chair.team == team))

    def _notice(self, text: str) -> str:
        most = self._lobby.limits.chat_length
        if len(text) > most or not values.text(text):
            raise Refused(f"a notice has 1 to {most} characters")
        self._lobby.notice(text := values.text(text))
        for visit in self._lobby.visits.values():
            visit.visitor.told(text)
        return f"Everybody is told: {text}"

    async def _reload(self) -> list[str]:
        """A game that has begun has its own copy of its cards and its map."""
        library = await asyncio.to_thread(self._load_library)
        problems = [f"warning: {problem}" for problem in library.problems]
        library.problems.clear()  # they name paths, which are not for players to see
        self._lobby.library, cards = library, library.cards
        characters = counted(len(cards.characters), "character")
        counts = f"{characters}, {counted(len(cards.advantages), 'advantage card')}"
        return [*problems, f"Loaded {counts} and {counted(len(library.maps), 'map')}."]


def _fingerprint(text: str) -> str:
    if re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", text := text.strip()):
        return text
    try:
        lines = [line for written in text.split("\n") if (line := read_key_line(written))]
    except BadKeyLine as reason:
        raise Refused(f"that is not a public key: {reason}") from None
    if len(lines) != 1:
        raise Refused(f"give one public key, not {len(lines)}")
    return lines[0].key.get_fingerprint()


def _player_row(player: Json) -> Sequence[str]:
    where = f"last here {player['seen']}"
    if player["connected"]:
        place = f"table {player['table']}" if player["table"] else "lobby"
        where = f"{place}, from {' '.join(player['addresses'])}"
    states = ", ".join(state for state in ("muted", "banned") if player[state])
    return (
        player["name"],
        where,
        states,
        " ".join(player["keys"] + ["passcode"] * player["passcode"]),
    )


def _table_row(table: Json) -> Sequence[str]:
    state = table["result"] or ("playing" if table["started"] else "not begun")
    if table["waiting_for"]:
        state = f"waiting for {table['waiting_for']}"
    players = ", ".join(name or "(free)" for name in table["players"])
    return str(table["table"]), table["name"], players, state + ", invited" * table["invited"]


def _columns(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    every = [headings, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*every, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in every]
