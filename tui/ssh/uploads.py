"""`put-army`: taking in a file, and storing it as one of the sender's armies."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from engine.cards.armies import Army, faults
from engine.errors import GameError, Refused
from engine.text import counted
from saves.armies import army_from_text, army_text
from saves.battlescribe.sources import BIGGEST_FILE
from saves.battlescribe.uploads import read_sent_army
from saves.errors import FileError
from saves.files import MEGABYTE, read_bytes, reason
from saves.library import Library, load_library
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.served_profile import ServedProfile
from tui.control.runner import off_the_loop
from tui.ssh.caller import Caller
from tui.ssh.channel import Channel

MOST_AT_ONCE = 8


class CardSources(NamedTuple):
    """Where the server's packs are: in a data folder, and named with `--pack`."""

    home: Path
    packs: Sequence[Path] = ()

    def load(self) -> Library:
        return load_library(self.home, self.packs)


class Uploads:
    def __init__(self, lobby: Lobby, sources: CardSources, pool: Executor) -> None:
        self._lobby, self._sources, self._pool = lobby, sources, pool
        self._senders: set[str] = set()

    async def put_army(self, member: str, caller: Caller, channel: Channel, replace: bool) -> None:
        """The file waits on the disk, and is read in another process. Raises GameError."""
        if channel.term is not None:
            raise Refused("a terminal would spoil the file: run `ssh -T HOST put-army < FILE`")
        with self._room_for(member) as path:
            caller.allow_upload(BIGGEST_FILE + MEGABYTE)
            await _receive(channel, path)
            if channel.ended:
                return
            sent = await off_the_loop(self._pool, read_sent_army, path, *self._sources)
        if not channel.ended:
            army = self._army_from(sent.text)
            self._store(member, army, replace)
            size = f"{counted(len(army.units), 'character')}, {army.cost} of {army.points} points"
            broken = [f"  It breaks a rule: {fault}" for fault in faults(army)]
            channel.say([*sent.notes, f"Stored the army {army.name} ({size}).", *broken])

    @contextmanager
    def _room_for(self, member: str) -> Iterator[Path]:
        if member in self._senders:
            raise Refused("you are sending another file: the limit is one at a time")
        if len(self._senders) >= MOST_AT_ONCE:
            raise Refused(f"the server takes {MOST_AT_ONCE} files at a time: try again soon")
        self._senders.add(member)
        try:
            with TemporaryDirectory(prefix="anima-") as folder:
                yield Path(folder) / "army.ros"
        except OSError as error:
            raise FileError("an upload", f"cannot be written: {reason(error)}") from None
        finally:
            self._senders.remove(member)

    def _army_from(self, text: str) -> Army:
        """With the cards that the server plays with, which its packs may have got ahead of."""
        try:
            return army_from_text(text, self._lobby.library.cards)
        except FileError as error:
            raise GameError(error.cause) from None

    def _store(self, member: str, army: Army, replace: bool) -> None:
        profile = ServedProfile(self._lobby, member)
        path = profile.shelf.path_for(army.name)
        if not path.exists():
            profile.check_room(path.parent)
        elif not replace and read_bytes(path) != army_text(army).encode():
            raise Refused(f'you have another army called "{army.name}": --replace replaces it')
        profile.shelf.save(army, replacing=path)


async def _receive(channel: Channel, path: Path) -> None:
    with path.open("wb") as file:
        while data := await channel.read():
            if file.tell() + len(data) > BIGGEST_FILE:
                raise Refused(f"the file is over the limit of {BIGGEST_FILE // MEGABYTE} MB")
            file.write(data)
        if not file.tell():
            raise Refused("nothing was sent: the form is `put-army < FILE`")
