"""The server's members. Each is a public key or a guest's passcode, with a name of their own."""

import hashlib
import secrets
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count
from typing import Any

from attrs import evolve

from engine.errors import Refused
from engine.text import slug
from saves import values
from saves.server.records import Limits, Member, now
from saves.server.store import ServerStore

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be taken for another
_SIGNS_IN_NAMES = " -_.'"
_LOOK_ALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}
_RESERVED = ("computer", "server", "you")


def new_code(groups: int) -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(groups))


def bare_code(typed: str) -> str:
    return slug(typed[:100]).replace("-", "")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _fits_a_name(character: str) -> bool:
    return character in _SIGNS_IN_NAMES or unicodedata.category(character)[0] in "LMN"


def _mixes_scripts(name: str) -> bool:
    scripts = {unicodedata.name(character, "").partition(" ")[0] for character in name}
    return len(scripts & _LOOK_ALIKE_SCRIPTS) > 1


class Members:
    def __init__(
        self,
        store: ServerStore,
        limits: Limits,
        in_use: Callable[[str], bool],
        names_in_play: Callable[[], Iterable[tuple[str, str]]],
    ) -> None:
        """`in_use` says whether a member is here or has a table. Names in play are (id, name)."""
        self._store, self._limits = store, limits
        self._in_use, self._names_in_play = in_use, names_in_play
        self._members = {member.id: member for member in store.members()}

    def __getitem__(self, member: str) -> Member:
        return self._members[member]

    def __iter__(self) -> Iterator[Member]:
        return iter(self._members.values())

    def name(self, member: str) -> str:
        return found.name if (found := self._members.get(member)) else "Somebody"

    def with_id(self, member: str) -> Member:
        if member not in self._members:
            raise Refused("that player is no longer on this server")
        return self._members[member]

    def with_key(self, fingerprint: str, wanted: str) -> Member:
        """The member with this key, who is enrolled if new."""
        member = _digest(fingerprint)[:32]
        if member not in self._members and self._store.has_member(member):
            raise Refused("your player file on this server is damaged; tell the host")
        return self._members.get(member) or self._enrol(member, wanted, key=fingerprint)

    def with_code(self, typed: str) -> Member | None:
        code = _digest(bare_code(typed))
        return next((member for member in self._members.values() if member.code == code), None)

    def new_guest(self, wanted: str) -> tuple[Member, str]:
        """A new guest and their passcode, which is stored only as a hash."""
        code = new_code(4)
        return self._enrol(secrets.token_hex(16), wanted, code=_digest(bare_code(code))), code

    def replace_code(self, member: str) -> str:
        code = new_code(4)
        self.change(member, code=_digest(bare_code(code)))
        return code

    def change(self, member: str, **changes: Any) -> None:
        if (changed := evolve(self[member], **changes)) != self[member]:
            self._store_member(changed)

    def rename(self, member: str, name: str) -> None:
        if reason := self.why_not_name(member, name):
            raise Refused(reason)
        self.change(member, name=values.text(name))

    def why_not_name(self, member: str, name: str) -> str | None:
        if len(name) > (most := self._limits.name_length):
            return f"a name has at most {most} characters"
        if not all(map(_fits_a_name, name)) or not slug(name):
            return "a name is made of letters, digits, spaces and - _ . '"
        if _mixes_scripts(name):
            return "a name cannot mix alphabets that look alike"
        if slug(name).partition("-")[0] in _RESERVED:
            return "that name is kept for the game's own use"
        return "somebody else has that name" if bare_code(name) in self._taken(member) else None

    def _taken(self, asker: str) -> set[str]:
        names = [(member.id, member.name) for member in self._members.values()]
        return {bare_code(name) for who, name in (*names, *self._names_in_play()) if who != asker}

    def _free_name(self, member: str, wanted: str) -> str:
        longest = self._limits.name_length
        name = values.text("".join(filter(_fits_a_name, wanted[:200])))[:longest].strip()
        taken = self._taken(member)
        if bare_code(name) not in taken and self.why_not_name(member, name):
            name = "player"
        numbered = (f"{name[: longest - len(str(n)) - 1].strip()} {n}" for n in count(2))
        return next(free for free in chain([name], numbered) if bare_code(free) not in taken)

    def _enrol(self, member: str, wanted: str, *, key: str = "", code: str = "") -> Member:
        if len(self._members) >= self._limits.players:
            self._make_room()
        name = self._free_name(member, wanted)
        self._store_member(Member(id=member, name=name, key=key, code=code, seen=now()))
        return self[member]

    def _make_room(self) -> None:
        """Forget somebody who left nothing here: guests first, and those longest away."""
        for member in sorted(
            self._members.values(), key=lambda member: (bool(member.key), member.seen)
        ):
            if not self._in_use(member.id) and not self._store.has_stored_files(member.id):
                self._store.forget_member(member.id)
                del self._members[member.id]
                return
        raise Refused(f"this server has its limit of {self._limits.players} players")

    def _store_member(self, member: Member) -> None:
        self._store.write_member(member)
        self._members[member.id] = member
