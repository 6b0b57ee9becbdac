"""A client that has logged in, as its session knows it."""

from typing import Protocol

from saves.server.records import Member


class Caller(Protocol):
    address: str
    network: str
    new_code: str
    """A new guest's passcode, to be shown once."""

    @property
    def key(self) -> str:
        """The fingerprint of the key that it logged in with. A guest has none."""

    @property
    def is_new_guest(self) -> bool: ...

    def member(self) -> Member:
        """Enrolled if new. Raises GameError when that cannot be done."""

    def replace_code(self) -> str:
        """Give a guest a new passcode, and return it. Only this connection outlives the old one."""

    def cancel_timeout(self) -> None:
        """Let the session last, as a game does."""

    def allow_upload(self, size: int) -> None:
        """Let so many bytes in beyond the usual rate, until the session ends."""
