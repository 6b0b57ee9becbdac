"""A server inside the test's own process, on 127.0.0.1."""

from contextlib import asynccontextmanager

import asyncssh
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from saves.library import built_in
from saves.server.records import Limits
from saves.server.store import ServerStore
from saves.settings import Settings, save_settings
from tests.tui.ssh.clients import Client, run
from tests.tui.ssh.tables import duel
from tui.control.lobby.members import Members
from tui.ssh.server import Server


def key_of(name):
    """The same in every process, since tests are named after it and stored folders hold it."""
    key = Ed25519PrivateKey.from_private_bytes(name.encode().ljust(32))
    text = key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption())
    return asyncssh.import_private_key(text)


KEYS = {name: key_of(name) for name in ("ann", "bob", "eve")}


def prepare_duel(home, keys=KEYS, **settings):
    """ann and bob were last at a table together, where ann is to act. Returns the save's path."""
    store = ServerStore(home / "server")
    members = Members(store, Limits(), bool, list)
    ids = [members.with_key(keys[name].get_fingerprint(), name).id for name in ("ann", "bob")]
    number = duel(store, *ids, **settings)
    for member in ids:
        members.change(member, table=number)
        save_settings(store.home_of(member), Settings(pace="instant"))
    store.close()
    return store.game_path(number)


async def join(server, name, *expected, **options):
    client = await Client.connect(server.port, name, KEYS[name], **options)
    await client.sees(*expected or ["Lobby"])
    return client


def ask(server, name, command, given=b"", **options):
    return run(server.port, command, name, KEYS[name], given, **options)


@asynccontextmanager
async def serving(home, *, library=None, authorized_keys=None, on_event=None, **limits):
    (folder := home / "server").mkdir(parents=True, exist_ok=True)
    (folder / "limits.toml").write_text("".join(f"{k} = {v}\n" for k, v in limits.items()))
    server = Server(folder, library or built_in(), authorized_keys, on_event=on_event)
    try:
        await server.start("127.0.0.1", 0)
        yield server
    finally:
        await server.stop()


def app_of(server, name):
    found = (v for m, v in server.lobby.visits.items() if server.lobby.members.name(m) == name)
    return next(found).visitor
