"""The fixed commands, each through a login of its own."""

import asyncio
import io
import json
import os
import shutil
import zipfile
from concurrent.futures import Future
from subprocess import PIPE

import asyncssh
import pytest

from saves.armies import army_text
from saves.games import read_save
from saves.library import built_in
from tests.tui.ssh.clients import in_a_loop, log_in, new_key, run, until
from tests.tui.ssh.serving import KEYS, ask, join, prepare_duel, serving

ARMY = army_text(built_in().armies["light-150"])
ARMY_NAME = built_in().armies["light-150"].name


def roster(name="Night Watch", padding=0):
    cards = [unit.character for unit in built_in().armies["light-150"].units]
    chosen = "".join(f'<selection name="{card.name}" type="model" number="1"/>' for card in cards)
    return (
        f'<roster name="{name}" gameSystemName="Anima Tactics"><!--{" " * padding}--><forces>'
        f"<force><selections>{chosen}</selections></force></forces></roster>"
    )


def zipped(text):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sent.ros", text)
    return packed.getvalue()


def armies_of(server, name):
    folder = server.store.home_of(server.lobby.members.with_name(name).id) / "armies"
    return sorted(path.name for path in folder.glob("*"))


@in_a_loop
async def test_status_lists_only_my_games_and_leaves_my_screen_alone(home):
    prepare_duel(home)
    async with serving(home) as server:
        ann = await join(server, "ann", "Turn 1")
        for name, moves in (("ann", [(1, True)]), ("bob", [(1, False)]), ("eve", [])):
            status = json.loads((await ask(server, name, "status --json")).out)
            assert status["name"] == name
            assert [(game["table"], game["your_move"]) for game in status["games"]] == moves
        assert (
            "Table 1, Duel (ann v bob): turn 1/10, ann to move"
            in (await ask(server, "bob", "status")).out
        )
        assert not ann.closed


@in_a_loop
async def test_one_connection_may_send_command_after_command(home):
    refusals = {
        "sh -c id": "runs no commands", "status; id": "runs no commands", " ": "runs no commands",
        "status --all": "the form is: status [--json]", "plain now": "the form is: plain",
        "get-game": "the form is: get-game N", "get-game ../1": "is not a table's number",
        "get-game ٣": "is not a table's number", "get-game 7": "no finished game 7",
        "link " + "a" * 300: "at most 200 characters", "put-army /etc/passwd": "< FILE",
    }  # fmt: skip
    async with serving(home) as server, log_in(server.port, "ann", KEYS["ann"]) as ann:
        for command, words in refusals.items():
            done = await ann.run(command)
            assert (done.exit_status, done.stdout) == (1, "") and words in done.stderr, command
        assert "ssh -T" in (await ann.run("put-army", term_type="xterm")).stderr
        assert (await ann.run("standings")).stdout == "No rated game has been played yet.\n"


@in_a_loop
async def test_a_command_is_for_a_guest_with_a_passcode_and_enrols_no_other(home):
    async with serving(home) as server:
        assert (await run(server.port, "status", password="")).refuses("no key and no passcode")
        assert not list(server.lobby.members)
        _, code = server.lobby.members.new_guest("gus")
        assert "You are gus." in (await run(server.port, "status", password=code)).out


@in_a_loop
async def test_a_command_is_counted_by_the_limits(home):
    async with serving(home, connections=1, login_seconds=1) as server:
        async with log_in(server.port, "ann", KEYS["ann"]) as ann:
            upload = await ann.create_process("put-army")
            with pytest.raises(asyncssh.DisconnectError, match="the server is full"):
                await ask(server, "bob", "status")
            await upload.wait_closed()
        await until(lambda: not server.connections.admitted)


@pytest.mark.parametrize(("sent", "known"), [("ann🙂", "ann"), ("🙂", "player"), ("דן1", "דן1")])
@in_a_loop
async def test_any_login_name_gets_in(home, sent, known):
    async with serving(home) as server:
        answer = await run(server.port, "status --json", sent, new_key())
        assert json.loads(answer.out)["name"] == known


@in_a_loop
async def test_put_army_takes_an_army_or_a_roster_and_refuses_the_rest(home):
    other = ARMY.replace("points = 150", "points = 100")
    async with serving(home, armies_per_player=3) as server:

        async def put(given, command="put-army", **options):
            return await ask(server, "ann", command, given, **options)

        assert (
            f"Stored the army {ARMY_NAME} (4 characters" in (await put(ARMY.encode("utf-16"))).out
        )
        assert (await put(ARMY)).status == 0
        assert (await put(other)).refuses("--replace")
        assert "It breaks a rule" in (await put(other, "put-army --replace")).out
        large = roster("../../Long", padding=2_000_000)
        assert (await put(large, compression_algs=["zlib@openssh.com"])).status == 0
        assert "Night Watch (4 characters" in (await put(zipped(roster()))).out
        stored = armies_of(server, "ann")
        assert len(stored) == 3 and {"long.toml", "night-watch.toml"} < set(stored)
        for given, words in (
            (roster("A fourth"), "your limit of 3 armies"),
            ("", "nothing was sent"),
            ("name = ", "not valid TOML"),
            (ARMY.replace('character = "', 'character = "x'), "units 1"),
            (roster()[:-20], "cut short"),
            ('<catalogue name="Cards"/>', "send one roster"),
            ('<!DOCTYPE r [<!ENTITY a "b">]><roster/>', "DTD"),
            (zipped(roster(padding=17 << 20)), "over the limit of 16 MB"),
            (bytes(17 << 20), "over the limit of 16 MB"),
        ):
            answer = await put(given)
            assert answer.refuses(words) and "/tmp" not in answer.err, answer
        assert armies_of(server, "ann") == stored


@in_a_loop
async def test_a_slow_upload_holds_up_nobody_but_its_sender(home):
    async with serving(home) as server, log_in(server.port, "ann", KEYS["ann"]) as ann:
        (await ann.create_process("put-army")).stdin.write("name = ")
        assert (await ask(server, "ann", "put-army", ARMY)).refuses("one at a time")
        assert (await ask(server, "bob", "status")).status == 0
    assert armies_of(server, "ann") == []


@in_a_loop
async def test_a_game_is_given_out_and_rated_once_it_is_over(home, tmp_path):
    prepare_duel(home, rated=True)
    async with serving(home) as server:
        assert (await ask(server, "ann", "get-game 1")).refuses("no finished game 1")
        await ask(server, "bob", "plain", "open 1\nconcede\n")
        (tmp_path / "game.toml").write_text((await ask(server, "eve", "get-game 1")).out)
        assert read_save(tmp_path / "game.toml").state.winners == (1,)
        rows = json.loads((await ask(server, "eve", "standings --json")).out)
        assert [(row["name"], row["won"], row["lost"]) for row in rows] == [
            ("ann", 1, 0),
            ("bob", 0, 1),
        ]
        assert (await ask(server, "eve", "standings")).out.startswith("1. ann, ")
        assert json.loads((await ask(server, "ann", "status --json")).out)["games"] == []


@in_a_loop
async def test_an_invited_game_is_given_only_to_its_players(home):
    async with serving(home) as server:
        script = "new invited seats=me,easy\nbring light-150\nconcede\n"
        await ask(server, "ann", "plain", script)
        assert (await ask(server, "eve", "get-game 1")).refuses("no finished game 1")
        assert "[[" in (await ask(server, "ann", "get-game 1")).out


@in_a_loop
async def test_compression_is_offered_and_what_it_inflates_is_bounded(home):
    packed = {"compression_algs": ["zlib@openssh.com"]}
    async with serving(home) as server:
        ann = await join(server, "ann", **packed)
        assert ann.connection.get_extra_info("recv_compression") == "zlib@openssh.com"
        for name, sizes in (("bob", [70_000]), ("eve", [60_000] * 5)):
            client = await log_in(server.port, name, KEYS[name], **packed)
            for size in sizes:
                client.send_debug("a" * size)
            await asyncio.wait_for(client.wait_closed(), 20)
        await ann.press("n", "Who may sit")


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH")
@in_a_loop
async def test_the_real_openssh_client_sends_a_large_roster_compressed(home, tmp_path):
    KEYS["ann"].write_private_key(key := tmp_path / "key")
    key.chmod(0o600)
    options = ("StrictHostKeyChecking=no", f"UserKnownHostsFile={os.devnull}", "IdentityAgent=none")
    async with serving(home) as server:
        ssh = await asyncio.create_subprocess_exec(
            "ssh", "-C", "-F", os.devnull, "-i", key, *(f"-o{option}" for option in options),
            "-p", str(server.port), "-l", "ann🙂", "127.0.0.1", "put-army", stdin=PIPE, stdout=PIPE,
        )  # fmt: skip
        out, _ = await ssh.communicate(roster(padding=3_000_000).encode())
        assert ssh.returncode == 0 and b"Stored the army Night Watch" in out
        assert armies_of(server, "ann") == ["night-watch.toml"]


@in_a_loop
async def test_a_login_name_that_is_not_utf_8_gets_in(home):
    class Latin1(str):
        def encode(self, *_, **__):
            return str(self).encode("latin-1")

    class Typist(asyncssh.SSHClient):
        def connection_made(self, connection):
            vars(connection)["_username"] = Latin1("josé")

    async with serving(home) as server:
        answer = await run(server.port, "status", key=new_key(), client_factory=Typist)
        assert "You are josé." in answer.out


@in_a_loop
async def test_a_game_is_not_read_for_a_client_that_has_gone(home, monkeypatch):
    prepare_duel(home)
    async with serving(home) as server:
        server.lobby.end_table(1, [1])
        job = Future()
        monkeypatch.setattr(server.sessions.commands.pool, "submit", lambda *_: job)
        async with log_in(server.port, "ann", KEYS["ann"]) as connection:
            await connection.create_process("get-game 1")
            await ask(server, "bob", "status")
        await ask(server, "bob", "status")
        assert job.cancelled()


@in_a_loop
async def test_a_connection_must_read_one_answer_before_it_asks_again(home):
    async with serving(home) as server, log_in(server.port, "ann", KEYS["ann"]) as connection:
        await connection.create_process("status", window=0)
        await until(lambda: any(c.channel.ended for c in server.connections.admitted))
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.create_process("status", window=0)
