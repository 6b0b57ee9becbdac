"""The plain lobby's commands about people: who is here, results, and one's own name and keys."""

import asyncio
from collections.abc import Iterator
from typing import Protocol

from engine.errors import Refused
from engine.model.view import view
from engine.text import listed
from saves.server.records import GameResult
from tui.control.lobby import listing
from tui.control.lobby.link_codes import how_to_link
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.own_keys import key_lines
from tui.control.lobby.served_profile import ServedProfile
from tui.plain.game import texts
from tui.plain.lobby.verbs import Lines, Verb, number_in
from tui.plain.position import position_lines

RESULTS_LISTED = 20


def ladder_lines(lobby: Lobby) -> list[str]:
    lines = [
        f"{row.rank}. {row.name}, {row.rating}{' (provisional)' * row.provisional}: "
        f"{row.won} won, {row.drawn} drawn, {row.lost} lost"
        for row in lobby.results.ladder()
    ]
    return lines or ["No rated game has been played yet."]


def result_line(result: GameResult) -> str:
    verdict, age = listing.verdict_of(result, how=True), listing.age(result.ended)
    when = "just now" if age == "now" else f"{age} ago"
    kind = "rated" if result.rated else "casual"
    return f"Game {result.table}, {listing.sides_of(result)}: {verdict} ({kind}, {when})"


class OwnLogin(Protocol):
    """How this connection logged in."""

    @property
    def key(self) -> str:
        """Its fingerprint. A guest has none."""

    def replace_code(self) -> str:
        """Give a guest a new passcode, and return it."""


class ClubVerbs:
    def __init__(self, lobby: Lobby, member: str, profile: ServedProfile, login: OwnLogin) -> None:
        self._lobby, self._member, self._profile = lobby, member, profile
        self._login, self._key = login, login.key

    def verbs(self) -> list[Verb]:
        return [
            Verb("who", "who is here", self._who),
            Verb("standings", "the rated ladder", lambda _: ladder_lines(self._lobby)),
            Verb("results [NAME]", "recent games, or yours against a player", self._results),
            Verb("replay GAME [DECISION]", "a finished game's log, or a position", self._replay),
            Verb("name NAME", "change your name", self._rename),
            Verb("keys", "your keys", self._keys),
            Verb("link", "a code that makes another key yours", self._link),
            Verb("unlink KEY", "remove a key, by its number", self._unlink),
            Verb("passcode", "as a guest, get a new passcode", self._passcode),
        ]

    def _who(self, _: str) -> Lines:
        return [f"Here: {listed(sorted(map(self._lobby.members.name, self._lobby.visits)))}."]

    def _results(self, name: str) -> Iterator[str]:
        games = self._lobby.results.recent(self._member)
        if name:
            other = self._lobby.members.with_name(name)
            won, drawn, lost, games = self._lobby.results.head_to_head(self._member, other.id)
            yield f"Against {other.name}: {won} won, {drawn} drawn, {lost} lost."
        elif not games:
            yield "No game has been finished yet."
        yield from map(result_line, games[:RESULTS_LISTED])

    async def _replay(self, text: str) -> Lines:
        game, _, place = text.partition(" ")
        result = self._lobby.results.get(number_in(game, "a game's number"), self._member)
        match = await self._lobby.results.replay(result.table, self._member)
        if not place:
            log = enumerate(match.public_log(0), 1)
            lines = [f"{n}. {line}" for n, entry in log for line in texts(entry.events)]
            return [result_line(result), *texts(match.opening), *lines]
        if (decisions := number_in(place, "a decision's number")) > len(match.log):
            raise Refused(f"that game has {len(match.log)} decisions")
        return position_lines(view(await asyncio.to_thread(match.position, decisions), None))

    def _rename(self, name: str) -> Lines:
        self._profile.rename(name)
        return [f"You are {self._lobby.members.name(self._member)}."]

    def _keys(self, _: str) -> Lines:
        lines = enumerate(key_lines(self._lobby.members[self._member], self._key).values(), 1)
        return [f"{n}. {line}" for n, line in lines] or ["You are a guest, with no key."]

    def _link(self, _: str) -> Lines:
        return [how_to_link(self._lobby.members.link_code(self._member))]

    def _unlink(self, text: str) -> Lines:
        keys = self._lobby.members[self._member].keys
        if not 1 <= (place := number_in(text, "a key's number; keys lists them")) <= len(keys):
            raise Refused("you have no such key")
        self._lobby.members.remove_key(self._member, keys[place - 1], using=self._key)
        return [f"{keys[place - 1]} is no longer yours."]

    def _passcode(self, _: str) -> Lines:
        if not self._lobby.members[self._member].code:
            raise Refused("you log in with a key, and have no passcode")
        return [f"Your passcode is now {self._login.replace_code()}"]
