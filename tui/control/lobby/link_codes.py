"""Codes that make another key the same player's. Each works once, and none outlasts the server."""

import time
from typing import NamedTuple

from engine.errors import Refused

LINK_MINUTES = 10


def how_to_link(code: str) -> str:
    return f"Within {LINK_MINUTES} minutes, add `link {code}` to your ssh line with the other key."


class _Offer(NamedTuple):
    member: str
    expires: float


class LinkCodes:
    def __init__(self) -> None:
        self._offers: dict[str, _Offer] = {}

    def offer(self, code: str, member: str) -> None:
        """It takes the place of the member's last code."""
        self.withdraw(member)
        self._offers[code] = _Offer(member, time.monotonic() + 60 * LINK_MINUTES)

    def withdraw(self, member: str) -> None:
        self._offers = {code: o for code, o in self._offers.items() if o.member != member}

    def member_for(self, code: str) -> str:
        offer = self._offers.get(code)
        if offer is None or offer.expires < time.monotonic():
            raise Refused(
                f"that code is wrong, used or over {LINK_MINUTES} minutes old: "
                "run `link` with your first key for a new one"
            )
        return offer.member
