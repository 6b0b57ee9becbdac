"""`ssh HOST plain`: the lobby and its games as lines of text."""

import re

import pytest

from engine.play.notation import FORMS
from tests.tui.ssh.clients import Client, in_a_loop, run, until
from tests.tui.ssh.serving import KEYS, ask, join, prepare_duel, serving
from tests.tui.ssh.tables import SECRETS
from tui.plain.words import HELP
from tui.ssh.line_input import LONGEST_LINE, LineInput


def plain(server, name, *lines):
    return ask(server, name, "plain", "\n".join(lines))


async def reader(server, name, term=None):
    client = await Client.connect(server.port, name, KEYS[name], term=term, command="plain")
    await hears(client, "Lobby.")
    return client


def hears(client, words):
    return until(lambda: words in client.received.decode(), client.received.decode)


@in_a_loop
async def test_a_correspondence_game_is_played_to_its_end_over_a_restart(home):
    async with serving(home) as server:
        await plain(server, "ann", "new slow rated turns=1 clock=3d", "bring light-150")
        await plain(server, "bob", "open 1", "sit", "bring dark-150", "deploy auto")
        for name in ("ann", "bob"):
            await plain(server, name, "open 1", "deploy auto")
        state = server.lobby.runner(1).match.state
        first, second = ("ann", "bob") if state.pending.seat == 1 else ("bob", "ann")

        def activations(name):
            units = (unit for unit in state.units if state.name(unit.seat) == name)
            return [line for unit in units for line in (f"activate {unit.label}", "end")]

        answer = await plain(server, second, "open 1", "plan", *activations(second), "queue")
        assert "Queued 4: " in answer.out and "error" not in answer.err
    async with serving(home) as server:
        assert "your move" in (await ask(server, first, "status")).out
        answer = await plain(server, first, "open 1", *activations(first), "results", "replay 1")
        assert "error" not in answer.err and "Game 1, ann v bob" in answer.out
        assert "1. " in (await ask(server, "eve", "standings")).out
        again = await plain(server, first, "rematch 1", f"results {second}", "leave 1 yes")
        assert "Table 2" in again.out and f"Against {second}" in again.out
        assert "Table 1" not in (await plain(server, first)).out


@in_a_loop
async def test_each_sees_only_their_own_secrets_and_decides_only_for_themselves(home):
    prepare_duel(home)
    looks = ("open 1", "board", "hand", "card b2", "card c2", "options", "log", "hint", "save x")
    async with serving(home) as server:
        for name, own in (("eve", None), ("bob", 2), ("ann", 1)):
            answer = await plain(server, name, *looks, "activate b2", "order all dodge")
            text = answer.out + answer.err
            assert [seat for seat, word in SECRETS.items() if word in text] == [own] * bool(own)
            assert "does not allow hints" in text and str(home) not in text
            assert ("activates Ash" in text) == (name == "ann")
        assert not list(home.glob("**/x.toml"))


@in_a_loop
async def test_moves_and_chat_arrive_unasked_from_a_player_on_the_full_screen(home):
    prepare_duel(home)
    async with serving(home) as server:
        ann, bob = await join(server, "ann", "Turn 1"), await reader(server, "bob")
        await ann.command("activate b2", "Ash to act")
        await ann.command("attack c2")
        await hears(bob, "your move. Type open 1.")
        bob.type("open 1\nsay ouch\n")
        await ann.sees("ouch")
        await hears(bob, "P2 (seat 2): Birch is attacked")
        await join(server, "bob", "Turn 1")
        assert "connected again" in await bob.last_words()


@in_a_loop
async def test_no_word_of_the_lobby_hides_one_of_the_game(home):
    prepare_duel(home, slow=True)
    async with serving(home) as server:
        told = (await plain(server, "ann", "open 1", "help all")).out.partition(HELP[-1])[2]
        words = {re.match(r"[\w-]+", line)[0] for line in told.strip().splitlines()}
        assert "claim-win" in words and words.isdisjoint(FORMS)


@in_a_loop
async def test_a_draw_takes_both_and_what_is_final_takes_a_yes(home):
    prepare_duel(home)
    async with serving(home) as server:
        assert "abort yes" in (await plain(server, "ann", "open 1", "abort", "draw")).err
        answer = await plain(server, "bob", "open 1", "claim-win", "draw", "draw yes", "results")
        assert "A draw is offered by ann" in answer.out and "a draw by agreement" in answer.out


@in_a_loop
async def test_a_table_by_invitation_needs_its_code_and_its_host_fills_seats(home):
    async with serving(home) as server:
        answer = await plain(
            server,
            "ann",
            "new invited seats=me,free,free,easy teams=1,2,1,2",
            "seat 3 hard",
            "seat 3 dark-150",
        )
        assert "Seat 3: Computer, hard, team 1." in answer.out and "error" not in answer.err
        code = re.search(r"code is (\S+)", answer.out)[1]
        answer = await plain(
            server, "bob", "tables", "open 1", f"join {code}", "sit", "seat 3 free"
        )
        assert "by invitation" in answer.err and "only the table's host" in answer.err
        assert answer.out.count("No table is open") == 2 and "Seat 2: bob" in answer.out


@in_a_loop
async def test_a_wrong_line_is_refused_in_words(home):
    refusals = {
        "tabels": 'did you mean "tables"', "open": "the form is: open TABLE",
        "open 9": "no table 9", "new point=5": 'did you mean "points"',
        "new clock=soon": "as in 30s", "new turns=0": "1 to 99", "new rules=mine": "basic or full",
        "new map=../x": "no such map", "new rated=no": "form is: rated",
        "new seats=me,zed": "nobody here", "new teams=1": "for each seat", "new seats=me": "2 to 8",
        "army ../../host_key": "no army called", "resume /etc/passwd": "no game called",
        "solo nothing": "no mission", "name Server": "kept for", "passcode": "no passcode",
        "replay 1": "no finished game", "x" * 5000: "at most 4,000",
    }  # fmt: skip
    async with serving(home) as server:
        errors = (await plain(server, "ann", *refusals)).err.splitlines()
        for words, error in zip(refusals.values(), errors, strict=False):
            assert error.startswith("error: ") and words in error
        assert len(errors) == len(refusals) + 1 and not server.lobby.tables


@in_a_loop
async def test_a_script_plays_the_computer_and_the_game_waits_as_a_save(home):
    async with serving(home) as server:
        lines = ("solo easy", "activate 1h", "end", "hint", "save spare", "lobby", "saves")
        answer = await plain(server, "ann", *lines, "delete-save spare yes", "cards hag-of-the-fen")
        assert "error" not in answer.err and str(home) not in answer.out
        assert answer.out.index("Computer activates") < answer.out.index("Hint: ")
        assert "spare: ann v Computer" in answer.out and "Attack " in answer.out
        (save,) = home.glob("server/players/*/saves/*.toml")
        assert "ann (seat 1): " in (await plain(server, "ann", f"resume {save.stem}")).out


@in_a_loop
async def test_a_campaign_goes_on_from_login_to_login(home):
    async with serving(home) as server:
        first = await plain(server, "ann", "campaign ../trek", "start church", "fight 1", "save x")
        assert "ann (seat" in first.out and first.err.count("error") == 1
        lines = ("campaign", "concede", "band", "lobby", "saves", "abandon trek yes")
        second = await plain(server, "ann", *lines)
        assert second.out.count("Campaign trek") == 2 and "trek: a campaign" in second.out
        assert "trek is abandoned" in second.out and str(home) not in first.out + second.out


@in_a_loop
async def test_a_guest_is_told_their_passcode_and_a_terminal_gets_its_echo(home):
    async with serving(home) as server:
        answer = await run(server.port, "plain", "gus", password="")
        assert server.lobby.members.with_code(re.search(r"passcode is ([\w-]+)", answer.out)[1])
        ann = await reader(server, "ann", term="vt100")
        await ann.press("whx\x7fo\r", "who", "Here: ann.")
        assert b"\x1b" not in ann.received
        ann.type("\x04")
        assert "Goodbye" in await ann.last_words()


@pytest.mark.parametrize(("pieces", "lines"), [
    ([b"a\r", b"\nb\n"], ["a", "b"]), ([b"\xc3", b"\xa9x\x7f\r"], ["é"]),
    ([b"one two\x17three\r"], ["one three"]), ([b"no\x15ye\x1b[As\r"], ["yes"]),
    ([b"x" * 9000 + b"\r"], ["x" * (LONGEST_LINE + 1)]), ([b"half\x03more\r"], []),
])  # fmt: skip
def test_a_terminals_line_is_edited_as_it_is_typed(pieces, lines):
    typing = LineInput(lambda shown: None)
    assert [line for piece in pieces for line in typing.feed(piece)] == lines


@in_a_loop
async def test_a_players_options_name_their_own_face_down_card(home):
    prepare_duel(home)
    async with serving(home) as server:
        told = (await plain(server, "ann", "open 1", "activate b2", "options")).out
        assert f"play {SECRETS[1].lower()}" in told and SECRETS[2] not in told


@in_a_loop
async def test_nothing_is_echoed_to_a_terminal_that_is_not_reading(home):
    async with serving(home) as server:
        ann = await reader(server, "ann", term="vt100")
        (sitting,) = server.sessions.by_member.values()
        sitting.channel.stall("socket", True)
        for letter in "xyz":
            ann.type(letter)
            await ask(server, "bob", "status")
        assert b"xyz" not in ann.received
        sitting.channel.stall("socket", False)
        await hears(ann, "xyz")
