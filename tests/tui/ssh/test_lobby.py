"""The lobby and solo play, through SSH clients, and judged by what their terminals show."""

import asyncio
import re

from saves.library import load_library
from tests.tui.ssh.clients import (
    DOWN,
    ENTER,
    ESC,
    RIGHT,
    Client,
    in_a_loop,
    until,
)  # fmt: skip
from tests.tui.ssh.serving import join, serving


@in_a_loop
async def test_two_people_meet_in_the_lobby_deploy_concede_and_play_again(home):
    async with serving(home) as server:
        ann, bob = await join(server, "ann"), await join(server, "bob", "Here: 2")
        await ann.press("n", "Who may sit")
        await ann.press(f"{DOWN}{RIGHT}s", "Invitation code", "Choose your army")
        code = re.search(r"Invitation code (\S+)", ann.text)[1]
        await ann.press(ENTER, "Choose an army")
        await ann.press(ENTER, "Waiting for 1 more player")
        await bob.sees("at table")
        assert "ann's table" not in bob.words
        await bob.press(f"i{code}{ENTER}", "take a free seat")
        await bob.press(ENTER, "Choose an army")
        await ann.press("/good", "Say: good")
        await bob.press(ENTER, "to deploy")
        await ann.press(" luck", "Say: good luck")  # the game waits for the end of her line
        await ann.press(ENTER, "to deploy")
        runner = server.lobby.runner(1)
        for _ in range(2):
            client = (ann, bob)[runner.match.state.pending.seat - 1]
            number = runner.number
            await client.sees("Deploy for me")
            client.type("a")
            await until(lambda number=number: runner.number > number)
        await until(lambda: runner.match.state.turn == 1)
        waited_for = (ann, bob)[runner.match.state.pending.seat - 1]
        await waited_for.press("q", "My games", "your move")
        await waited_for.press(ENTER, "Turn 1/")
        waited_for.type(" ")
        await bob.command("concede", "Victory for ann")
        await ann.press(" ", "Victory for ann")
        await ann.press("q", "Rematch")
        await bob.press("q", "Rematch")
        await bob.press("r", "Waiting for ann")
        await ann.sees("bob would like a rematch")
        await ann.press("r", "to deploy")
        await bob.sees("to deploy")


@in_a_loop
async def test_a_guest_gets_a_passcode_and_comes_back_to_their_solo_game(home):
    async with serving(home) as server:
        guest = await Client.connect(server.port, "gil", password="")
        await guest.sees("Your guest passcode")
        code = re.search(r"(\w{4}-){3}\w{4}", guest.text)[0]
        await guest.press(ENTER, "gil (guest)")
        await guest.press("m", "Quick game")
        await guest.press("g", "Turn 1", "gil to activate")
        await guest.press(ENTER, "to act ")
        guest.drop()
        guest = await Client.connect(server.port, "whoever", password=code)
        await guest.sees("Turn 1", "gil:", "to act ")
        await guest.press("e", "Computer")
        stranger = await Client.connect(server.port, "gil", password="")
        await stranger.sees("gil 2 (guest)")


@in_a_loop
async def test_armies_saves_and_settings_are_each_players_own_and_show_no_path(home):
    army = 'name = "Mine"\npoints = 150\nbuild = "faction"\n[[units]]\ncharacter = "visitor"\n'
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "extra.toml").write_text(
        '[[characters]]\nid = "visitor"\nname = "Odd Visitor"\nlevel = 40\nfaction = "light"\n'
        'classes = ["warrior"]\nattack = 5\ndamage = 4\ndefense = 9\narmor = 1\nlife = 12\n'
        "resistance = 10\nwalk = 8\nrun = 12\nmax_ap = 4\nrecovery = 3\n"
        '[[characters.abilities]]\nname = "Riddle"\ntext = "Ask a riddle."\n'
    )
    limits = {"armies_per_player": 1, "solo_games_per_player": 1}
    async with serving(home, library=load_library(home), **limits) as server:
        ann, bob = await join(server, "ann"), await join(server, "bob")
        await ann.press("ma", "Ready to play")
        await ann.press(f"v\x1b[200~{army}\x1b[201~", "Odd Visitor")
        await ann.press("\t", "Mine")
        await ann.press(f"v\x1b[200~{army}\x1b[201~\t", "limit of 1 armies")
        await ann.press(f"{ESC}g", "Turn 1")
        await ann.press(ENTER, "to act ")
        await ann.press("q", "Quick game")
        await ann.press("g", "Fight")
        await ann.press(ENTER, "limit of 1 saved games")
        await ann.press(f"{ESC}l", "ann v Computer")
        await bob.press("ml", "No saved games yet")
        await bob.press(f"{ESC}a", "Ready to play")
        assert "Mine" not in bob.words
        assert str(home.parent) not in ann.words + bob.words and ".toml" not in ann.words

        await ann.press(f"{ESC}{ESC}n", "Who may sit")
        await ann.press(f"\x1b[F{RIGHT}", "Computer, easy")
        await ann.press(f"s{ENTER}", "Choose an army")
        await ann.press(f"\x1b[H{ENTER}", "Turn 0")
        assert server.lobby.runner(1).setup.referee == "approve"


@in_a_loop
async def test_chat_is_typed_on_the_page_whose_keys_then_work_again(home):
    async with serving(home) as server:
        ann, bob = await join(server, "ann"), await join(server, "bob")
        await ann.press("/quit now", "Say: quit now")
        await bob.press(f"/hello{ENTER}", "bob: hello")
        await ann.sees("bob: hello")
        await ann.press(ENTER, "ann: quit now")
        await ann.sees("q Quit")
        for way_out in (ESC, "\t"):
            await ann.press("/never mind", "Say: never mind")
            await ann.press(way_out, "q Quit")
            assert "never mind" not in ann.text
        await ann.press(ENTER, "Who may sit")


@in_a_loop
async def test_names_and_chat_stay_text(home):
    async with serving(home) as server:
        ann, bob = await join(server, "ann"), await join(server, "bob")
        words = "[/] [@click=app.quit]x[/] \x1b]0;title\x07"
        ann.type(f"/\x1b[200~{words}\x1b[201~{ENTER}")
        await bob.sees("ann: [/] [@click=app.quit]x[/]")
        assert b"\x1b]" not in bob.received and b"\a" not in bob.received
        await ann.press(f"/\x1b[200~{'y' * 201}\x1b[201~{ENTER}", "at most 200 characters")
        await ann.press(f"{ESC}p{ENTER}bob{ENTER}", "Somebody else has that name")
        await ann.press(f"{'z' * 20}{ENTER}", "at most 20 characters")
        await ann.press(f"\x15Annette{ENTER}")
        await bob.sees("Annette")


@in_a_loop
async def test_an_app_leaves_the_shared_loop_without_eager_tasks(home, monkeypatch):
    def eager(loop, work, **options):
        return asyncio.Task(work, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", eager, raising=False)  # as from Python 3.12
    async with serving(home) as server:
        await join(server, "ann")
        assert asyncio.get_running_loop().get_task_factory() is None


@in_a_loop
async def test_the_age_of_a_line_of_chat_moves_on_by_itself(home, monkeypatch):
    monkeypatch.setattr("tui.ssh.server.SECONDS_BETWEEN_REDRAWS", 0.2)
    async with serving(home) as server:
        server.lobby.notice("Welcome")
        ann = await join(server, "ann", "Server: Welcome")
        later = server.lobby.chat(0)[-1].time + 7
        monkeypatch.setattr("tui.control.lobby.listing.now", lambda: later)
        await ann.sees("7m Server: Welcome")
