"""People playing, through SSH clients, and judged by what their terminals show."""

import asyncio
import os
import re
import shutil
import struct
import sys
from pathlib import Path

import pytest

from saves.games import read_save
from tests.tui.ssh.clients import (
    DOWN,
    ENTER,
    ESC,
    RIGHT,
    UP,
    Client,
    Display,
    in_a_loop,
    server_process,
    until,
)  # fmt: skip
from tests.tui.ssh.serving import KEYS, join, prepare_duel, serving
from tests.tui.ssh.tables import SECRETS

REACTING = ("P2 must answer", "Dodge")


async def attack(ann):
    await ann.command("activate b2", "Ash to act")
    await ann.command("attack c2", "P2 must answer")


@in_a_loop
async def test_a_game_goes_through_a_reaction_a_drop_a_return_and_a_kill(home):
    save = prepare_duel(home)
    async with server_process(home) as server:
        ann, bob = await join(server, "ann", "P2 away"), await join(server, "bob", "Turn 1")
        await ann.loses("P2 away")
        assert b"\a" not in bob.received
        await attack(ann)
        await bob.sees(*REACTING)
        await until(lambda: b"\a" in bob.received)
        bob.drop()
        await ann.sees("P2 must answer", "P2 away")
        await ann.press(f"/are you there?{ENTER}", "ann: are you there?")
        bob = await join(server, "bob", "Since your last decision", "ann: are you there?")
        await bob.press("x", *REACTING)
        await bob.command("dodge", "Ash to act")
        await ann.sees("Ash to act", "dodge")
        before, fingerprint = read_save(save).state, re.search(r"SHA256:\S+", server.greeting)[0]
        assert bob.connection.get_server_host_key().get_fingerprint() == fingerprint
    await ann.last_words()

    async with server_process(home) as server:
        assert fingerprint in server.greeting
        assert read_save(save).state == before
        ann, bob = await join(server, "ann", "Ash to act"), await join(server, "bob", "Ash to act")
        for client in (ann, bob):
            client.type(" ")  # closes the recap
        await ann.command("end")
        await bob.sees("P2 to activate")
        await bob.command("activate c2", "Birch to act")
        await bob.command("concede", "Victory for P1")
        await ann.sees("Victory for P1")
        server.terminate()
        assert "shutting down" in await ann.last_words()
        assert await server.wait() == 0
    assert [entry.command.split()[0] for entry in read_save(save).log] == [
        "activate", "attack", "dodge", "end", "activate", "concede",
    ]  # fmt: skip
    assert "Traceback" not in (home / "server.log").read_text()


@in_a_loop
async def test_no_byte_sent_to_an_opponent_or_a_spectator_names_a_face_down_card(home):
    prepare_duel(home)
    async with serving(home) as server:
        ann = await join(server, "ann", "Turn 1", size=(100, 30))
        bob = await join(server, "bob", "Turn 1", size=(100, 30))
        eve = await join(server, "eve", "Games to watch", size=(100, 30))
        await eve.press(DOWN * 5 + ENTER, "Turn 1", "watching")

        async def look_everywhere():
            for client in (ann, bob, eve):
                for unit in ("b2", "c2"):
                    await client.command(f"card {unit}", "Esc Close")
                    client.type(ESC)
                    await client.loses("Esc Close")
                for key in "vlm" + "ho" * (client is not eve):
                    await client.press(key, "Esc Close")
                    client.type(ESC)
                    await client.loses("Esc Close")

        await attack(ann)
        await bob.sees(*REACTING)
        await look_everywhere()
        await bob.press("S", "The server keeps this game")
        await eve.press("S", "only watching")
        assert not list(home.glob("server/players/*/saves/*"))
        await eve.command("dodge", "only watching")
        await eve.command("concede", "only watching")
        eve.type(ESC)
        await bob.command("pass", "Ash to act")
        await bob.command("concede", "Victory")
        for client in (ann, bob, eve):
            await client.press(" ", "Victory")
            await client.press("q", "Replay")
            client.type("v")
            await client.loses("Replay   ")
            await client.sees("Turn 1")
            await client.press(ENTER, "Not in a table's game")
            assert "Play on" not in client.text
            await client.press("\x1b[F", "Victory")
        secrets = SECRETS.values()
        told = [
            [word for word in secrets if word.lower() in c.words.lower()] for c in (ann, bob, eve)
        ]
        assert told == [[SECRETS[1]], [SECRETS[2]], []]


@in_a_loop
async def test_the_newest_connection_takes_the_seat(home):
    prepare_duel(home)
    async with serving(home) as server:
        old = await join(server, "ann", "Turn 1")
        new = await Client.connect(server.port, "any other name", KEYS["ann"])
        assert "connected again" in await old.last_words()
        assert old.received.endswith(b"\x1b[?1049l\x1b[?25h")
        await new.sees("Turn 1")
        await attack(new)


@in_a_loop
async def test_orders_answer_for_a_player_only_until_they_return(home):
    prepare_duel(home, time_limit=300)
    async with serving(home) as server:
        ann, bob = await join(server, "ann", "Turn 1"), await join(server, "bob", "Turn 1")
        await until(lambda: re.search(r"[45]:\d\d", ann.text.partition("\n")[0]))
        await bob.press("A", "answer your reactions")
        await bob.press("y", "Lobby")
        await ann.sees("P2 away, on orders")
        await ann.command("activate b2")
        await ann.command("attack c2")
        runner = server.lobby.runner(1)
        await until(lambda: [entry.by for entry in runner.match.log[2:3]] == ["order"])
        await bob.press(ENTER, "Since your last decision")
        assert not server.lobby.table(1).chair(2).absent


@in_a_loop
async def test_the_opponent_approves_or_rejects_what_is_applied_by_hand(home):
    save = prepare_duel(home, referee="on")
    async with serving(home) as server:
        ann, bob = await join(server, "ann", "Turn 1"), await join(server, "bob", "Turn 1")
        await ann.command("activate b2", "Ash to act")
        for answer, life in (("reject", 12), ("approve", 9)):
            await ann.command("use riddle", "by hand")
            await ann.command("life c2 -3")
            await ann.command("done", "P2 must approve")
            await bob.sees("P2 must approve", "cannot answer loses 3 life")
            await bob.command(answer, "Ash to act")
            await ann.sees("Ash to act")
            assert read_save(save).state.units[1].life == life


@in_a_loop
async def test_size_mouse_and_colours_are_each_clients_own(home):
    prepare_duel(home)
    async with serving(home) as server:
        ann = await join(server, "ann", "Turn 1", env={"COLORTERM": "truecolor"})
        bob = await join(server, "bob", "Turn 1", term="xterm")
        eve = await join(server, "eve", env={"NO_COLOR": "1"})
        ann.resize(120, 40)
        await until(
            lambda: (
                ann.text.split("\n")[0].rstrip().endswith("Help")
                and "Chat" in ann.text.split("\n")[39]
            )
        )
        row = next(
            n for n, line in enumerate(ann.text.split("\n")) if line.lstrip().startswith("2 ")
        )
        at = f"0;{ann.text.splitlines()[row].index('1A') + 1};{row + 1}"
        await ann.press(f"\x1b[<{at}M\x1b[<{at}m", "Ash to act")
        await bob.sees("Ash to act")
        assert b"38;2;" in ann.received
        assert not re.search(rb"[34]8;[25];", bob.received) and re.search(
            rb"[\[;]9[1-7][;m]", bob.received
        )
        assert not re.search(rb"[\[;](3[0-8]|9[0-7])(;\d+)*m", eve.received)


@pytest.mark.skipif(not shutil.which("ssh") or sys.platform == "win32", reason="needs OpenSSH")
@in_a_loop
async def test_the_real_openssh_client_plays(home, tmp_path):
    import fcntl
    import termios

    prepare_duel(home)
    key, known = tmp_path / "key", tmp_path / "known_hosts"
    KEYS["bob"].write_private_key(key)
    key.chmod(0o600)
    async with serving(home) as server:
        known.write_text(
            f"[127.0.0.1]:{server.port} {server.host_key.export_public_key().decode()}"
        )
        near, far = os.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        options = [
            f"UserKnownHostsFile={known}",
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "BatchMode=yes",
        ]
        ssh = await asyncio.create_subprocess_exec(
            "ssh", "-F", os.devnull, "-i", key, *(f"-o{option}" for option in options),
            "-p", str(server.port), "bob@127.0.0.1", stdin=far, stdout=far, stderr=far,
        )  # fmt: skip
        bob, loop = Display(), asyncio.get_running_loop()
        bob.type = lambda keys: os.write(near, keys.encode())
        loop.add_reader(near, lambda: bob.received.extend(os.read(near, 65536)))
        try:
            await bob.sees("Turn 1")
            ann = await join(server, "ann", "Turn 1")
            await attack(ann)
            await bob.sees(*REACTING)
            await bob.command("dodge", "Ash to act")
            await bob.press("\x03", "Goodbye")
            assert await ssh.wait() == 0
        finally:
            loop.remove_reader(near)
            if ssh.returncode is None:
                ssh.kill()
                await ssh.wait()
            os.close(near)
            os.close(far)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@in_a_loop
async def test_computer_players_think_in_workers_that_die_with_the_server(home):
    def alive(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False

    async with server_process(home) as server:
        ann = await join(server, "ann")
        await ann.press("n", "Who may sit")
        await ann.press(f"\x1b[F{RIGHT}{UP}{RIGHT}{RIGHT}s", "deploys")
        workers = [
            stat.parent.name
            for stat in Path("/proc").glob("[0-9]*/stat")
            if _parent_in(stat) == server.pid
        ]
        assert workers and all(map(alive, workers))
    await until(lambda: not any(map(alive, workers)))


def _parent_in(stat):
    try:
        return int(stat.read_text().rpartition(") ")[2].split()[1])
    except (OSError, IndexError):
        return None
