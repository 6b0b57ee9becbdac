"""Starting and stopping, and what is taken from a client's terminal."""

import asyncssh
import pytest

from saves.library import built_in
from tests.tui.ssh.clients import in_a_loop, log_in
from tests.tui.ssh.serving import ask, join, prepare_duel, serving
from tui.ssh.server import Server
from tui.theme import detect_depth, remote_shows_unicode


@pytest.mark.parametrize("damage", ["", "format = 1\nlines = 3", "\0\0"])
@in_a_loop
async def test_a_damaged_chat_is_set_aside_and_the_server_starts(home, damage):
    (home / "server").mkdir(parents=True)
    (home / "server" / "chat.toml").write_text(damage)
    async with serving(home) as server:
        assert "chat.toml" in str(*server.store.problems)
        assert "ann: hello" in (await ask(server, "ann", "plain", "say hello")).out
        assert (home / "server" / "chat.damaged").read_text() == damage


@pytest.mark.parametrize("mended", [False, True])
@in_a_loop
async def test_nobody_is_told_that_an_unsaved_game_is_saved(home, fault_expected, mended):
    save = prepare_duel(home)
    server = Server(home / "server", built_in())
    await server.start("127.0.0.1", 0)
    ann, eve = await join(server, "ann", "Turn 1"), await join(server, "eve")
    (obstacle := save.with_name(f".{save.name}.tmp")).mkdir()
    await ann.command("activate b2", "NOT SAVED")
    assert "NOT SAVED" in (await ask(server, "bob", "plain")).err
    if mended:
        obstacle.rmdir()
    assert await server.stop() == mended
    assert ("Your games are saved" in await ann.last_words()) == mended
    assert "Your games are saved" in await eve.last_words()
    assert ("table 1 is NOT SAVED" in fault_expected.text) != mended


@pytest.mark.parametrize("term", ["alacritty", "foot", "foot-extra", "wezterm", "xterm-ghostty"])
def test_a_modern_terminal_is_known_by_its_name(term):
    assert detect_depth({"TERM": term}) == "truecolor"


@pytest.mark.parametrize(("environment", "unicode"), [
    ({}, True), ({"LANG": "en_GB.UTF-8"}, True), ({"LC_ALL": "C.utf8", "LANG": "C"}, True),
    ({"LC_CTYPE": "UTF-8"}, True), ({"TERM": "vte-256color"}, True), ({"TERM": "vt100"}, False),
    ({"TERM": "dumb"}, False), ({"LC_ALL": "C", "LANG": "en_GB.UTF-8"}, False),
    ({"LC_ALL": "", "LANG": "POSIX"}, False), ({"LANG": "de_DE.ISO-8859-1"}, False),
])  # fmt: skip
def test_unicode_is_for_terminals_that_show_it(environment, unicode):
    assert remote_shows_unicode(environment) == unicode


@in_a_loop
async def test_a_forwarded_c_locale_gets_only_ascii(home):
    prepare_duel(home)
    async with serving(home) as server:
        assert (await join(server, "ann", "Turn 1", env={"LC_ALL": "C"})).received.isascii()
        assert (await join(server, "eve", term="vt100")).received.isascii()


@in_a_loop
async def test_a_service_needs_no_home_folder(home, monkeypatch):
    monkeypatch.delenv("HOME")
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.setenv("LOGNAME", "client")
    async with serving(home) as server:
        assert (await ask(server, "ann", "status")).status == 0


@in_a_loop
async def test_few_open_files_mean_fewer_connections_and_no_failures(home, caplog):
    async with serving(home) as server:
        server.connections.fit_within(10_240)
        assert server.connections.limits.connections == 250 and not caplog.text
        server.connections.fit_within(93)
        assert "allows only 2 connections" in caplog.text
        async with log_in(server.port, password=""), log_in(server.port, password=""):
            with pytest.raises(asyncssh.DisconnectError, match="its limit is 2 connections"):
                await ask(server, "ann", "status")
