"""Where players have lately connected from. It is kept in memory only."""

import time

from saves.server.records import Member
from tui.control.lobby.members import Members

SECONDS_REMEMBERED = 24 * 60 * 60


class RecentAddresses:
    def __init__(self) -> None:
        self._seen: dict[tuple[str, str], float] = {}
        """By member and network, the oldest first."""

    def note(self, member: str, network: str) -> None:
        self._seen.pop((member, network), None)
        self._forget_old()
        self._seen[member, network] = time.time()

    def silenced_at(self, network: str, members: Members) -> Member | None:
        """Somebody muted or banned, whom a newcomer from there may well be."""
        self._forget_old()
        silenced = (member for member in members if member.muted or member.banned)
        return next((member for member in silenced if (member.id, network) in self._seen), None)

    def _forget_old(self) -> None:
        oldest = time.time() - SECONDS_REMEMBERED
        while self._seen and self._seen[first := next(iter(self._seen))] < oldest:
            del self._seen[first]
