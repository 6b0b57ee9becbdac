"""A player's several keys: linking, seeing and removing them."""

import re

import pytest

from engine.errors import Refused
from tests.tui.ssh.clients import DOWN, ENTER, Client, in_a_loop, log_in, new_key, run
from tests.tui.ssh.serving import KEYS, ask, prepare_duel, serving
from tui.control.lobby.members import MOST_KEYS

LAPTOP = new_key()


async def code_of(server, name):
    return (await ask(server, name, "link")).out.strip()


def from_laptop(server, command):
    return run(server.port, command, "laptop", LAPTOP)


@in_a_loop
async def test_a_linked_key_is_the_same_player_even_after_a_restart(home):
    prepare_duel(home)
    async with serving(home) as server:
        assert "You are laptop." in (await from_laptop(server, "status")).out
        code = (await ask(server, "ann", "link")).out
        assert len(code.split()) == 1
        assert (await ask(server, "ann", f"link {code}")).refuses("yours already")
        assert (await from_laptop(server, f"link {code.upper()}")).out == "This key is now ann's.\n"
        assert (await ask(server, "eve", f"link {code}")).refuses("wrong, used or over")
    async with serving(home) as server:
        assert "your move" in (await from_laptop(server, "status")).out
        assert sorted(member.name for member in server.lobby.members) == ["ann", "bob"]


@in_a_loop
async def test_a_code_is_brief_and_cannot_be_guessed_at(home, monkeypatch):
    async with serving(home) as server:
        replaced = await code_of(server, "ann")
        monkeypatch.setattr("tui.control.lobby.link_codes.LINK_MINUTES", 0)
        for code in (replaced, await code_of(server, "ann"), *"abcdefgh"):
            assert (await from_laptop(server, f"link {code}")).refuses("wrong, used or over")
        answers = [await from_laptop(server, "link a") for _ in range(5)]
        assert any(answer.refuses("too many tries") for answer in answers)


@in_a_loop
async def test_linking_never_loses_a_players_games_and_needs_a_key(home):
    prepare_duel(home)
    async with serving(home) as server:
        code = await code_of(server, "ann")
        assert (await ask(server, "bob", f"link {code}")).refuses("only key of bob")
        assert (await run(server.port, f"link {code}", password="")).refuses("without one")
        assert (await from_laptop(server, f"link {code}")).status == 0


@in_a_loop
async def test_a_guest_can_take_a_key_and_a_player_has_only_so_many(home):
    async with serving(home) as server:
        members = server.lobby.members
        guest, passcode = members.new_guest("gus")
        code = (await run(server.port, "link", password=passcode)).out
        assert "now gus's" in (await from_laptop(server, f"link {code}")).out
        for number in range(1, MOST_KEYS):
            members.give_key(guest.id, f"SHA256:{number}")
        assert (await from_laptop(server, "link")).refuses("at most 10 keys")
        with pytest.raises(Refused, match="at most 10 keys"):
            members.give_key(guest.id, "SHA256:more")


@in_a_loop
async def test_a_removed_key_is_a_stranger_and_its_code_is_void(home):
    async with serving(home) as server:
        await from_laptop(server, f"link {await code_of(server, 'ann')}")
        code = await code_of(server, "ann")
        laptop = await Client.connect(server.port, "laptop", LAPTOP)
        await laptop.sees("Lobby")
        await laptop.press("p", f"{KEYS['ann'].get_fingerprint()} used today", "this key")
        await laptop.press(DOWN * 3 + ENTER, "You logged in with that key")
        await laptop.press("\x1b[A" + ENTER, "Remove a key")
        laptop.type("y")
        await laptop.loses(KEYS["ann"].get_fingerprint())
        assert (await ask(server, "ann", f"link {code}")).refuses("wrong, used or over")
        assert "You are ann 2." in (await ask(server, "ann", "status")).out
        await laptop.press("\x1b[H" + DOWN + ENTER, "Within 10 minutes")


@in_a_loop
async def test_the_plain_lobby_lists_and_removes_keys(home):
    async with serving(home) as server:
        await from_laptop(server, f"link {await code_of(server, 'ann')}")
        answer = await ask(server, "ann", "plain", "keys\nunlink 1\nunlink 3\nunlink 2\n")
        assert f"2. {LAPTOP.get_fingerprint()} used today" in answer.out
        assert "logged in with that key" in answer.err and "no such key" in answer.err
        assert server.lobby.members.with_name("ann").keys == (KEYS["ann"].get_fingerprint(),)


@in_a_loop
async def test_a_replaced_passcode_leaves_no_way_in_and_is_not_told_again(home):
    async with serving(home) as server:
        first = await run(server.port, "plain", "gus", given="passcode", password="")
        _, old = re.findall(r"passcode is (?:now )?([\w-]+)", first.out)
        assert f"Your passcode is {old}" in first.err
        async with log_in(server.port, "gus", password=old) as earlier:
            code = (await earlier.run("link")).stdout.strip()
            assert not (await run(server.port, "plain", "gus", None, "passcode", password=old))[0]
            assert "passcode has been replaced" in (await earlier.run("link")).stderr
        assert (await from_laptop(server, f"link {code}")).refuses("wrong, used or")
