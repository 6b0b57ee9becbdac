"""`anima admin`, against a running server."""

import asyncio
import json
import os
import stat

import asyncssh
import pytest

from saves.library import CONTENT
from tests.tui.ssh.clients import in_a_loop, new_key, run
from tests.tui.ssh.serving import KEYS, ask, join, prepare_duel, serving
from tui.cli.main import main


@pytest.fixture
def admin(capsys, monkeypatch):
    """What the command prints, with "error: " first if it fails."""
    monkeypatch.setattr("tui.cli.main._replace_unencodable_text", lambda: None)

    async def command(*words):
        status = await asyncio.to_thread(main, ["admin", *map(str, words)])
        printed = capsys.readouterr()
        assert bool(status) == bool(printed.err)
        return printed.out or printed.err

    return command


@in_a_loop
async def test_only_the_owner_reaches_only_a_running_server(home, admin, monkeypatch):
    monkeypatch.setenv("ANIMA_HOME", str(home := home / ("long" * 30)))
    assert "no server is running" in await admin("list")
    async with serving(home):
        assert stat.S_IMODE((home / "server" / "admin.socket").stat().st_mode) == 0o600
        assert "Player" in await admin("list")
        monkeypatch.setattr("tui.ssh.admin_socket._user_at", lambda _: os.geteuid() + 1)
        assert "only the user who owns" in await admin("list")
    assert "no server is running" in await admin("list")


@in_a_loop
async def test_the_host_lists_tells_mutes_and_kicks(home, admin):
    prepare_duel(home)
    async with serving(home) as server:
        ann = await join(server, "ann", "Turn 1")
        listing = await admin("list")
        assert "table 1, from 127.0.0.1" in listing and "waiting for ann" in listing
        players = json.loads(await admin("players", "--json"))["players"]
        assert players[1]["keys"] == [KEYS["bob"].get_fingerprint()]
        await admin("notice", "Closing at", "[b]ten")
        await ann.sees("Closing at [b]ten")
        assert "1 to 200 characters" in await admin("notice", "x" * 201)
        await admin("mute", "BOB")
        assert "muted you" in (await ask(server, "bob", "plain", "say hello\n")).err
        await admin("unmute", "bob")
        answer = await ask(server, "bob", "plain", "say hello\nchat\n")
        assert "bob: hello" in answer.out and "Server: Closing at" in answer.out
        assert "bob is not connected" in await admin("kick", "bob")
        assert "nobody here is called" in await admin("kick", "zed")
        await admin("kick", "ann")
        assert "the host has sent you away" in await ann.last_words()
        assert (await ask(server, "ann", "status")).status == 0


@pytest.mark.parametrize("tool", ["mute", "ban"])
@in_a_loop
async def test_on_an_open_server_a_new_key_does_not_escape_a_mute(home, admin, monkeypatch, tool):
    async def may_speak(name, key):
        return "muted you" not in (await run(server.port, "plain", name, key, "say hi\n")).err

    async with serving(home) as server:
        assert await may_speak("ann", KEYS["ann"]) and await may_speak("bob", KEYS["bob"])
        await admin(tool, "bob")
        assert not await may_speak("eve", KEYS["eve"]) and await may_speak("ann", KEYS["ann"])
        await admin("unmute", "eve")
        assert await may_speak("eve", KEYS["eve"])
        monkeypatch.setattr("tui.ssh.addresses.SECONDS_REMEMBERED", -1)
        assert await may_speak("zed", new_key())


@in_a_loop
async def test_a_ban_holds_for_every_way_in_and_over_a_restart(home, admin):
    async with serving(home) as server:
        ann, (_, passcode) = await join(server, "ann"), server.lobby.members.new_guest("gus")
        code = (await ask(server, "ann", "link")).out
        await admin("ban", "ann")
        await admin("ban", "gus")
        assert "banned" in await ann.last_words()
        assert (await ask(server, "eve", f"link {code}")).refuses("wrong, used or over")
    async with serving(home) as server:
        for way in ({"key": KEYS["ann"]}, {"password": passcode}):
            with pytest.raises(asyncssh.DisconnectError, match="banned"):
                await run(server.port, "status", **way)
        await admin("unban", "ann")
        assert (await ask(server, "ann", "status")).status == 0


@in_a_loop
async def test_a_new_key_has_the_games_and_the_lost_one_has_not(home, admin, tmp_path):
    prepare_duel(home)
    fresh, spare = new_key(), new_key()
    fresh.write_public_key(tmp_path / "new.pub")
    fresh.write_private_key(tmp_path / "new")
    async with serving(home) as server:
        thief = await join(server, "ann", "Turn 1")
        assert "private key" in await admin("rekey", "ann", tmp_path / "new")
        assert "only key of bob" in await admin("rekey", "ann", KEYS["bob"].get_fingerprint())
        await admin("rekey", "ann", tmp_path / "new.pub")
        await admin("rekey", "ann", spare.export_public_key().decode(), "--keep")
        assert "new key" in await thief.last_words()
        for key in (fresh, spare):
            assert "your move" in (await run(server.port, "status", key=key)).out
        assert "You have no games" in (await ask(server, "ann", "status")).out


@in_a_loop
async def test_the_host_decides_or_ends_a_table(home, admin):
    for _ in range(3):
        prepare_duel(home, rated=True)
    async with serving(home) as server:
        assert "1 (ann), 2 (bob), or draw" in await admin("decide", 1, "eve")
        assert "P2 won" in await admin("decide", 1, "bob")
        assert "over already" in await admin("end", 1)
        assert "a draw" in await admin("decide", 2, "draw")
        assert "no result" in await admin("end", 3)
        assert "no table 9" in await admin("end", 9)
        await ask(server, "ann", "plain", "new\n")
        assert "has not begun" in await admin("decide", 4, "ann")
        await admin("end", 4)
        assert 4 not in server.lobby.tables
        assert "1 won, 1 drawn, 0 lost" in (await ask(server, "bob", "standings")).out


@in_a_loop
async def test_reloading_offers_new_packs_and_names_broken_ones(home, admin):
    async with serving(home) as server:
        (home / "maps").mkdir()
        text = (CONTENT / "maps" / "crossing.toml").read_text()
        (home / "maps" / "ford.toml").write_text(text.replace('"crossing"', '"ford"'))
        (home / "maps" / "broken.toml").write_text("[")
        assert "broken.toml" in await admin("reload")
        assert "ford: " in (await ask(server, "ann", "plain", "maps\n")).out
