"""A folder that the first release's server wrote, and that is never edited, opens whole."""

import json
import shutil
from pathlib import Path

from saves.library import built_in
from tests.tui.ssh.clients import Client, in_a_loop, new_key, run
from tests.tui.ssh.serving import key_of
from tui.ssh.server import Server

PASSCODE, INVITATION = "g4hn-7c2s-qjkw-wwhf", "s9eg-zkbt"


@in_a_loop
async def test_players_games_chat_armies_and_passcodes_carry_over(home):
    shutil.copytree(Path(__file__).with_name("released_folder"), home / "server")
    (host_key := new_key()).write_private_key(home / "server" / "host_key")
    server = Server(home / "server", built_in())
    await server.start("127.0.0.1", 0)

    def ask(name, command, *lines):
        return run(server.port, command, "anybody", key_of(name), "\n".join(lines))

    try:
        assert server.host_key == host_key and server.limits.chat_length == 120
        status = json.loads((await ask("bob", "status --json")).out)
        assert status["name"] == "bob"
        assert [(game["table"], game["your_move"]) for game in status["games"]] == [(2, True)]
        solo = await Client.connect(server.port, "anybody", key_of("bob"))
        await solo.sees("Turn 1", "Computer")
        lines = ("chat", "armies", "results", f"join {INVITATION}", "open 2", "activate 2g")
        answer = await ask("bob", "plain", *lines)
        assert "error" not in answer.err
        for words in (
            "ann: Anyone for a game?", "fen-marauders: yours", "Game 1, ann v bob: bob won",
            "Seat 1: gus, ready", "ann: Your go", "bob activates Grimsel",
        ):  # fmt: skip
            assert words in answer.out
        assert "concede" in (await ask("ann", "get-game 1")).out
        assert "Table 3, Invited" in (await run(server.port, "status", password=PASSCODE)).out
        code = (await ask("ann", "link")).out
        assert "now ann's" in (await ask("laptop", f"link {code}")).out
        assert not server.store.problems
    finally:
        assert await server.stop()
