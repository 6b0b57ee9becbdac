"""What a client is refused, and that one client's trouble is nobody else's."""

import asyncio
import gc
import sys
import weakref

import asyncssh
import pytest

from engine.errors import Refused
from saves.errors import FileError
from saves.library import built_in
from tests.tui.ssh.clients import DOWN, ENTER, Client, in_a_loop, log_in, until
from tests.tui.ssh.serving import KEYS, app_of, join, prepare_duel, serving
from tui.cli.main import main
from tui.ssh.admission import check_exposure, network_of
from tui.ssh.server import Server


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example", "0"])
def test_any_other_address_needs_keys_or_open(host):
    with pytest.raises(Refused, match=r"--authorized-keys FILE.*--open"):
        check_exposure(host, keys=False, open_to_all=False)
    check_exposure(host, keys=True, open_to_all=False)
    check_exposure(host, keys=False, open_to_all=True)


@pytest.mark.parametrize("host", ["127.0.0.1", "::1", "LocalHost"])
def test_this_machine_needs_neither(host):
    check_exposure(host, keys=False, open_to_all=False)


def test_addresses_are_counted_by_who_holds_them():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")


def test_a_file_without_keys_is_refused_before_anything_listens(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("tui.cli.serve._log_to_standard_error", lambda: None)
    (tmp_path / "keys").write_text("not a key\n")
    assert main(["serve", "--port", "0", "--authorized-keys", str(tmp_path / "keys")]) == 1
    assert "keys: it holds no public key" in capsys.readouterr().err


@in_a_loop
async def test_a_second_server_gets_neither_the_folder_nor_the_port(home, tmp_path):
    async with serving(home) as server:
        with pytest.raises(FileError, match="another server"):
            Server(home / "server", built_in())
        other = Server(tmp_path / "other", built_in())
        with pytest.raises(Refused, match=f"port {server.port}: address already in use"):
            await other.start("127.0.0.1", server.port)
        await other.stop()


@in_a_loop
async def test_a_list_of_keys_shuts_out_all_others_and_guests_and_can_be_edited(home, tmp_path):
    listed = tmp_path / "authorized_keys"
    KEYS["ann"].write_public_key(listed)
    async with serving(home, authorized_keys=listed) as server:
        await join(server, "ann")
        for options in ({"key": KEYS["bob"]}, {"password": ""}):
            with pytest.raises(asyncssh.PermissionDenied):
                await log_in(server.port, "ann", **options)
        KEYS["bob"].append_public_key(listed)
        await join(server, "bob")


@in_a_loop
async def test_a_wrong_passcode_is_refused_after_three_tries(home):
    class Forgetful(asyncssh.SSHClient):
        def kbdint_auth_requested(self):
            return ""

        def kbdint_challenge_received(self, name, instructions, lang, prompts):
            told.append(instructions)
            return ["aaaa-bbbb"]

    told = []
    async with serving(home) as server:
        with pytest.raises(asyncssh.DisconnectError, match="no guest has that passcode"):
            await log_in(server.port, client_factory=Forgetful)
        assert told[1:] == ["No guest has that passcode."] * 2
        assert server.store.members() == []


@in_a_loop
async def test_a_key_that_is_only_offered_never_becomes_who_one_is(home):
    (borrowed,) = asyncssh.load_keypairs(KEYS["bob"])
    borrowed.sign = asyncssh.load_keypairs(KEYS["eve"])[0].sign
    async with serving(home) as server:
        bob = server.lobby.members.with_key(KEYS["bob"].get_fingerprint(), "bob")
        eve = await Client.connect(server.port, "eve", borrowed, password="")
        await eve.sees("Your guest passcode")
        assert bob.id not in server.lobby.visits


@in_a_loop
async def test_a_client_gets_the_game_and_nothing_else(home, tmp_path):
    async with serving(home) as server:

        def connection():
            return log_in(server.port, "ann", KEYS["ann"])

        async with connection() as client:
            ran = await client.run(f"touch {tmp_path}/made", term_type="xterm")
            assert (ran.exit_status, ran.stdout) == (1, "") and "runs no commands" in ran.stderr
            assert not (tmp_path / "made").exists()
        async with connection() as client:
            assert "needs a terminal" in (await client.run()).stderr
        async with connection() as client:
            with pytest.raises(asyncssh.ChannelOpenError):
                await client.start_sftp_client()
        async with connection() as client:
            with pytest.raises(asyncssh.ChannelOpenError):
                await client.open_connection("127.0.0.1", server.port)
            with pytest.raises(asyncssh.ChannelOpenError):
                await client.open_unix_connection(str(tmp_path / "socket"))
            with pytest.raises(asyncssh.ChannelListenError):
                await client.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port)
            with pytest.raises(asyncssh.ChannelListenError):
                await client.forward_remote_path(str(tmp_path / "a"), str(tmp_path / "b"))
        ann = await join(server, "ann")
        with pytest.raises(asyncssh.ChannelOpenError, match="one screen"):
            await ann.connection.create_process(term_type="xterm")
        await ann.press("\x10\x1a\x13n", "Who may sit")  # the palette, suspend, a screenshot
        assert len(app_of(server, "ann").screen_stack) == 2


@pytest.mark.parametrize(
    ("limit", "words"),
    [("connections", "the server is full"), ("connections_per_address", "from your address")],
)
@in_a_loop
async def test_connections_are_limited(home, limit, words):
    async with serving(home, **{limit: 1}) as server:
        first = await log_in(server.port, "ann", KEYS["ann"])
        with pytest.raises(asyncssh.DisconnectError, match=words):
            await log_in(server.port, "bob", KEYS["bob"])
        first.close()
        await until(lambda: not server.connections.admitted)
        await join(server, "bob")


@in_a_loop
async def test_logging_in_has_a_time_limit(home):
    async with serving(home, login_seconds=1) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        assert b"over the limit of 1 second" in await reader.read()
        writer.close()


@in_a_loop
async def test_a_window_is_clamped_however_its_size_arrives(home):
    async with serving(home, columns=100, rows=30) as server:
        ann = await join(
            server, "ann", "draws at most 100x30", size=(100, 30), asked=(10000, 10000)
        )
        app = app_of(server, "ann")
        assert app.size == (100, 30)
        ann.channel.change_terminal_size(90, 2**31)
        await until(lambda: app.size == (90, 30))
        ann.type("\x1b[48;25;99999;0;0t\x1b[<0;3;3M")
        await until(lambda: app.size == (100, 25))
        ann.channel.change_terminal_size(40, 10)
        await ann.sees("too small")


@in_a_loop
async def test_too_much_input_is_refused_and_nobody_else_is_held_up(home):
    async with serving(home) as server:
        ann, bob, eve = [await join(server, name) for name in KEYS]
        ann.type(DOWN * 5000)
        await bob.press("n", "Who may sit")
        await ann.sees("Too much input at once")
        eve.type("/\x1b[200~" + "q" * 20_000 + "\x1b[201~")
        await eve.sees("A paste has at most 16,000")
        eve.type("q" * 1_000_000)
        assert "too much input" in await eve.last_words()
        await bob.press("s", "Choose your army")


@in_a_loop
async def test_senseless_bytes_are_passed_over_and_a_paste_in_pieces_is_only_text(home):
    async with serving(home) as server:
        ann = await join(server, "ann")
        ann.type(b"\xff\xfe\xc3\x1b[99999999u")
        await until(lambda: "Say" in ann.text or ann.type("/"))
        await ann.press("\x15x", "Say: x ")
        for piece in ("a\x1b[2", "00~b\x1b[A\x03", "c\x1b[20", "1~d"):
            app_of(server, "ann").terminal.channel.data_received(piece.encode(), None)
        await ann.sees("Say: xab[Acd ")


@in_a_loop
async def test_a_stalled_client_is_sent_no_more_and_is_repainted_when_it_wakes(home):
    async with serving(home) as server:
        ann, bob = await join(server, "ann", window=1024), await join(server, "bob")
        session = app_of(server, "ann").terminal
        ann.channel.pause_reading()
        session.draw("\x1b[0m" * 20_000)  # as much as some minutes of play
        waiting = session.channel.unsent
        await bob.press(f"/still here{ENTER}", "bob: still here")
        await until(lambda: session.owes_frame)
        assert session.channel.unsent <= waiting
        ann.channel.resume_reading()
        await ann.sees("Lobby", "bob: still here")


@in_a_loop
async def test_a_crash_ends_one_connection_and_shows_it_no_traceback(
    home, monkeypatch, fault_expected
):
    prepare_duel(home)
    async with serving(home) as server:
        ann, bob = await join(server, "ann", "Turn 1"), await join(server, "bob", "Turn 1")
        monkeypatch.setattr(app_of(server, "bob"), "handle", lambda request: 1 / 0)
        bob.type("?")
        assert "Something went wrong on the server" in await bob.last_words()
        assert "Traceback" not in bob.words + bob.errors and "division" in fault_expected.text
        await ann.command("activate b2", "Ash to act")
        await join(server, "bob", "Lobby", "ann to move")


@in_a_loop
async def test_closed_apps_are_freed_and_leave_the_servers_output_alone(home, monkeypatch):
    monkeypatch.setattr("tui.ssh.screen.SECONDS_KEPT", 0)
    prepare_duel(home)
    streams = sys.stdout, sys.stderr
    async with serving(home) as server:
        ann, bob = await join(server, "ann", "Turn 1"), await join(server, "bob", "Turn 1")
        await ann.command("activate b2", "Ash to act")
        held = [weakref.ref(app_of(server, name).screen.canvas.picture) for name in ("ann", "bob")]
        for client, left in ((ann, 1), (bob, 0)):
            client.drop()
            await until(lambda left=left: len(server.sessions.by_member) == left)
        gc.disable()  # a full collection would stop every player
        try:
            await until(lambda: not any(picture() for picture in held))
        finally:
            gc.enable()
        assert (sys.stdout, sys.stderr) == streams


@in_a_loop
async def test_connections_that_drop_at_any_moment_leave_nothing_behind(home):
    prepare_duel(home)
    async with serving(home) as server:
        for turns in range(0, 40, 5):
            client = await Client.connect(server.port, "ann", KEYS["ann"])
            for _ in range(turns):
                await asyncio.sleep(0)
            client.drop()
        await until(
            lambda: (
                not (
                    server.sessions.by_member or server.connections.admitted or server.lobby.visits
                )
            )
        )
        await join(server, "ann", "Turn 1")
