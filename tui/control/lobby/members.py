"""The server's members. Each has some public keys or a guest's passcode, and a name."""

import hashlib
import secrets
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count
from threading import Lock
from typing import Any

from msgspec.structs import replace

from engine.errors import Refused, suggest
from engine.text import slug
from saves import values
from saves.server.records import DAY_MINUTES, Limits, Member, now
from saves.server.store import ServerStore
from tui.control.lobby.games import logging_file_errors
from tui.control.lobby.link_codes import LinkCodes

MOST_KEYS = 10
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
        """`in_use`: whether one is here, or has a table or result. Names in play are (id, name)."""
        self._store, self._limits = store, limits
        self._in_use, self._names_in_play = in_use, names_in_play
        self._members = {member.id: member for member in store.members()}
        self._holders = {key: member.id for member in self for key in member.keys}
        self._links = LinkCodes()
        self._writer, self._writing = ThreadPoolExecutor(1), Lock()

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
        if holder := self.holder_of(fingerprint):
            return holder
        member = _digest(fingerprint)[:32]
        if member not in self._members and self._store.has_member(member):
            raise Refused("your player file on this server is damaged; tell the host")
        if member in self._members:  # the key was once that member's
            member = secrets.token_hex(16)
        return self._enrol(member, wanted, key=fingerprint)

    def holder_of(self, fingerprint: str) -> Member | None:
        return self._members.get(self._holders.get(fingerprint, ""))

    def with_name(self, name: str) -> Member:
        """Capitals, spaces and signs aside. An id will do as well."""
        named = (member for member in self if bare_code(member.name) == bare_code(name))
        if found := self._members.get(name) or next(named, None):
            return found
        advice = suggest(name, (member.name.lower() for member in self))
        raise Refused(f'nobody here is called "{name[:40]}"{advice}')

    def link_code(self, member: str) -> str:
        self._check_room_for_a_key(self[member])
        self._links.offer(bare_code(code := new_code(3)), member)
        return code

    def withdraw_link_code(self, member: str) -> None:
        self._links.withdraw(member)

    def link(self, code: str, fingerprint: str) -> None:
        """Make a key that of the member whose code this is. A refusal leaves the code unused."""
        member = self.with_id(self._links.member_for(bare_code(code)))
        if fingerprint in member.keys:
            raise Refused("this key is yours already: give the code from the other one")
        self.give_key(member.id, fingerprint)
        self._links.withdraw(member.id)

    def give_key(self, member: str, fingerprint: str, *, only: bool = False) -> None:
        """With `only`, it takes the place of the member's keys and passcode.

        Somebody whose only way in is this key is forgotten, unless that would lose anything.
        """
        if not only and fingerprint not in self[member].keys:
            self._check_room_for_a_key(self[member])
        if (holder := self.holder_of(fingerprint)) and holder.id != member:
            self._take_key_from(holder, fingerprint)
            self.change(member, muted=self[member].muted or holder.muted)
        kept = [] if only else [key for key in self[member].keys if key != fingerprint]
        self._set_keys(member, [*kept, fingerprint], code="" if only else self[member].code)

    def why_keep_key(self, member: str, fingerprint: str, *, using: str = "") -> str | None:
        """`using` is the key of whoever asks: they cannot shut themselves out."""
        if fingerprint not in self[member].keys:
            return "you have no such key"
        return (
            "you logged in with that key: remove it from another" if fingerprint == using else None
        )

    def remove_key(self, member: str, fingerprint: str, *, using: str = "") -> None:
        if reason := self.why_keep_key(member, fingerprint, using=using):
            raise Refused(reason)
        kept = [key for key in self[member].keys if key != fingerprint]
        self._set_keys(member, kept, self[member].code)

    def note_use(self, member: str, fingerprint: str) -> None:
        """By the day, so that a script which asks for `status` does not keep the disk busy."""
        used, today = self[member].keys_used, now() // DAY_MINUTES * DAY_MINUTES
        self.note(member, keys_used={**used, fingerprint.lower(): today})

    def with_code(self, typed: str) -> Member | None:
        code = _digest(bare_code(typed))
        return next((member for member in self._members.values() if member.code == code), None)

    def has_code(self, member: str, typed: str) -> bool:
        return member in self._members and self[member].code == _digest(bare_code(typed))

    def new_guest(self, wanted: str) -> tuple[Member, str]:
        """A new guest and their passcode, which is stored only as a hash."""
        code = new_code(4)
        return self._enrol(secrets.token_hex(16), wanted, code=_digest(bare_code(code))), code

    def replace_code(self, member: str) -> str:
        """A link code that was asked for with the old passcode goes with it."""
        code = new_code(4)
        self.change(member, code=_digest(bare_code(code)))
        self._links.withdraw(member)
        return code

    def change(self, member: str, **changes: Any) -> None:
        if (changed := replace(self[member], **changes)) != self[member]:
            self._store_member(changed)

    def note(self, member: str, **changes: Any) -> None:
        """A change that nobody need wait for, such as where they are: a thread writes it."""
        if (changed := replace(self[member], **changes)) != self[member]:
            self._members[member] = changed
            self._writer.submit(self._write_as_it_is, member)

    def finish_writing(self) -> None:
        self._writer.submit(int).result()

    def _write_as_it_is(self, member: str) -> None:
        with self._writing, logging_file_errors():
            if found := self._members.get(member):
                self._store.write_member(found)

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
            if self._may_forget(member):
                return self._forget(member)
        raise Refused(f"this server has its limit of {self._limits.players} players")

    def _may_forget(self, member: Member) -> bool:
        kept = member.banned or self._in_use(member.id) or self._store.has_stored_files(member.id)
        return not kept

    def _forget(self, member: Member) -> None:
        with self._writing:
            self._store.forget_member(member.id)
            self._drop_holdings(self._members.pop(member.id))

    def _check_room_for_a_key(self, member: Member) -> None:
        if len(member.keys) >= MOST_KEYS:
            raise Refused(f"a player has at most {MOST_KEYS} keys: remove one first")

    def _take_key_from(self, holder: Member, fingerprint: str) -> None:
        if len(holder.keys) > 1 or holder.code:
            return self.remove_key(holder.id, fingerprint)
        if not self._may_forget(holder):
            raise Refused(
                f"that is the only key of {holder.name}, who is connected or has games or armies "
                "here, which would be lost"
            )
        return self._forget(holder)

    def _set_keys(self, member: str, keys: list[str], code: str) -> None:
        """A code that was asked for with a lost key must not outlive it."""
        self._links.withdraw(member)
        kept = set(map(str.lower, keys))
        used = {key: day for key, day in self[member].keys_used.items() if key in kept}
        first, *more = keys or [""]
        self.change(member, key=first, more_keys=tuple(more), keys_used=used, code=code)

    def _drop_holdings(self, member: Member) -> None:
        for key in member.keys:
            if self._holders.get(key) == member.id:
                del self._holders[key]

    def _store_member(self, member: Member) -> None:
        with self._writing:
            self._store.write_member(member)
            self._drop_holdings(self._members.get(member.id, member))
            self._holders |= dict.fromkeys(member.keys, member.id)
            self._members[member.id] = member
