"""Slow games, fair play and results through SSH clients, judged by what their terminals show."""

import re

import pytest

from tests.helpers import Game, character, unit
from tests.tui.ssh.clients import DOWN, ENTER, ESC, RIGHT, in_a_loop, until
from tests.tui.ssh.serving import ask, join, prepare_duel, serving
from tui.control.game.selection import Selection
from tui.control.lobby import clocks
from tui.keys import KeyMap
from tui.render.game import bars
from tui.theme import Look


def header(client):
    return client.text.partition("\n")[0]


@in_a_loop
async def test_a_queue_outlives_a_restart_and_nobody_else_sees_what_is_not_played(home):
    prepare_duel(home, slow=True, rated=True, time_limit=3 * clocks.DAY)
    async with serving(home) as server:
        bob = await join(server, "bob", "Turn 1")
        assert re.search(r"P1 to activate a unit .*\dd\d+h, P1 away .*\?", header(bob))
        await bob.command("order all never")
        await bob.press("Q", "PLANNING")
        await bob.command("activate c2", "Birch to act", "1 activation")
        await bob.command("end", "Turn 2", "to activate a unit", "5/5")
        await bob.command("activate c2", "Birch to act", "2 activations")
        await bob.command("use zephyrine-surge", "AP ●●●●○ 4/5")
        await bob.press("Q", "Queue (2)")
    async with serving(home) as server:
        ann, eve = await join(server, "ann", "Turn 1"), await join(server, "eve")
        await eve.press(f"{DOWN * 5}{ENTER}", "watching")
        await ann.press("n", "Hints are off at this table")
        await ann.command("activate b2", "Ash to act")
        await ann.command("end", "Turn 2")
        await ann.press("l", "A queued activation is played for P2")
        await ann.press(ESC)
        await ann.command("concede", "Victory for P2")
        await ann.press("q", "by concession", "Rating 1")
        await eve.press("q", "V I C T O R Y")
        await eve.press(f"{ENTER}r", "P1 v P2", "P2 won", "1 bob", "2 ann")
        await eve.press(ENTER, "Replay 0/")
        game = (await ask(server, "eve", "get-game 1")).out
        assert "Birch" in game and "never" not in game and "use zephyrine" not in game
        assert "zephyrine-surge" not in ann.words + eve.words


@in_a_loop
async def test_a_draw_is_offered_declined_and_agreed_before_a_muted_spectator(home):
    prepare_duel(home)
    async with serving(home) as server:
        ann, bob = await join(server, "ann", "Turn 1"), await join(server, "bob", "Turn 1")
        eve = await join(server, "eve")
        await eve.press(f"{DOWN * 5}{ENTER}", "watching")
        await ann.sees("eve watching")
        await ann.press(f"T{DOWN * 3}", "Mute the spectators")
        await ann.press(ENTER)
        await until(lambda: server.lobby.table(1).chair(1).mutes_spectators)
        await eve.press(f"/Strike now{ENTER}")
        await bob.sees("eve (watching): Strike now")
        await ann.press(f"T{ENTER}")
        await bob.sees("ann would like a draw")
        await bob.press(f"T{DOWN}{ENTER}")
        await bob.loses("would like a draw")
        await ann.press("T", "one draw a turn")
        await bob.press(f"T{ENTER}")
        await ann.press(ESC, "bob would like a draw")
        assert "Strike now" not in ann.words
        await ann.press(f"T{ENTER}y", "The game is a draw")
        await ann.press("q", "agree to a draw")


@in_a_loop
async def test_a_win_is_claimed_from_a_player_who_has_gone(home, monkeypatch):
    prepare_duel(home, rated=True)
    async with serving(home) as server:
        bob = await join(server, "bob", "Turn 1")
        (await join(server, "ann", "Turn 1")).drop()
        await until(lambda: len(server.lobby.visits) == 1)
        await bob.press("T", "Claim the win (P1 has", "minutes left")
        monkeypatch.setattr(clocks, "GONE_FROM_A_LIVE_GAME", 0)
        await bob.press(f"{ESC}/Hello?{ENTER}", "You may claim the win")
        await bob.press(f"T{DOWN}{ENTER}y", "Victory for P2")
        await bob.press("q", "by a claim")
        await bob.press(f"{ENTER}rhann{ENTER}", "You against ann", "1 won, 0 drawn, 0 lost")
        await bob.press("c", "New table", "ann")


@in_a_loop
async def test_a_challenge_goes_through_a_ready_check_and_is_aborted(home):
    async with serving(home) as server:
        ann, bob = await join(server, "ann"), await join(server, "bob")
        await ann.press("?", "Challenge a player by name")
        await ann.press(f"{ESC}/Anyone?{ENTER}", "now ann: Anyone?")
        await ann.press(f"cnobody{ENTER}", "Nobody here is called")
        await ann.press(f"\x15bob{ENTER}", "Who may sit")
        await ann.press(f"{DOWN * 9}{RIGHT * 4}", "2 minutes", "the win may be claimed")
        await ann.press(f"s{ENTER}", "Choose an army")
        await ann.press(ENTER, "Waiting for bob")
        await ann.press(ESC, "waiting for bob")
        await bob.sees(" challenge ")
        await bob.press(f"\x1b[H{ENTER}", "ann challenges you")
        await bob.press(ENTER, "Choose an army")
        await bob.press(ENTER, "Waiting for ann")
        await ann.sees("get ready")
        await ann.press(ENTER, "Press r when you are ready")
        await ann.press("r", "to deploy")
        await bob.sees("to deploy")
        await bob.press(f"T{DOWN}{ENTER}y", "no result")
        await ann.sees("no result")


@pytest.mark.parametrize("name", ["Ash", "Prelate Ansgar of the Lamp"])
def test_the_header_cuts_nothing_short_at_80_columns(name):
    game = Game("Ab", A=unit(character(name))).play("activate a1")
    status = "13d23h, Bartholomew the Late away, Evangeline watching"
    shown = bars.header(Look(), KeyMap(), Selection(game.state, (1,)), 80, ("saved", ""), status)
    assert f"P1: {name} to act" in shown.text() and "13d23h" in shown.text()
    assert "…" not in shown.text()
