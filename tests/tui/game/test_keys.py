"""Keys: the player's remapping, and the order of keys that arrive together."""

import pytest
from textual import events

from tests.helpers import Game
from tests.tui.game.driving import Seat, played, runner_for
from tests.tui.game.test_playing import field, submit
from tui.keys import BY_NAME, DEFAULT_KEYS, EXTRA_KEYS, KeyMap, check_keys


def test_every_action_has_a_key():
    assert DEFAULT_KEYS.keys() == BY_NAME.keys()
    assert KeyMap().keymap() == {}


def test_a_remapping_is_checked_and_never_leaves_an_action_without_a_key():
    assert check_keys({}) == check_keys({"walk": "r", "run": "w", "Undo": "Ctrl+Z"}) == []
    faults = check_keys({"wlak": "k", "run": "banana", "seek": "u"})
    assert 'did you mean "walk"' in faults[0]
    assert "banana" in faults[1]
    assert "seek and undo" in faults[2]
    keys = KeyMap({"seek": "u", "walk": "s"})
    assert [keys.key(name) for name in ("seek", "undo", "walk")] == ["s", "u", "w"]


def test_the_keys_of_lessons_and_served_games_give_way_to_the_players():
    keys = KeyMap({"walk": "b", "run": "R", "seek": "/"})
    extra = {keys.key(name) for name in EXTRA_KEYS}
    assert len(extra) == len(EXTRA_KEYS)
    assert not extra & {keys.key(name) for name in BY_NAME}


@pytest.mark.parametrize(
    ("written", "key", "character"),
    [
        ("alt+e", "alt+e", "e"), ("Ctrl+Alt+E", "alt+ctrl+e", None), (",", "comma", ","),
        ("=", "equals_sign", "="), ("F5", "f5", None), ("E", "shift+e", "E"), ("é", "é", "é"),
    ],
)  # fmt: skip
@played
async def test_a_remapped_key_runs_its_own_action_and_no_other(written, key, character):
    async with Seat(field(), keys={"undo": written}) as seat:
        await seat.press("enter", "u")
        assert seat.log == ["activate 1a"]
        seat.app.post_message(events.Key(key, character))
        await seat.settle()
        assert seat.log == []


@played
async def test_an_action_keeps_a_key_that_it_shared_with_a_remapped_one():
    runner = runner_for(Game("Ab", first=2).state)
    async with Seat(runner, keys={"charge": "k", "walk": "d"}) as seat:
        submit(runner, "activate 2b; attack 1a")
        await seat.settle()
        await seat.press("c")
        assert "counter" in seat.log


@played
async def test_remapped_keys_reach_the_windows():
    keys = {"roster": "V", "down": "j", "confirm": "k", "back": "backspace"}
    async with Seat(field(), keys=keys) as seat:
        await seat.press("V", "V", "V", "backspace", "V", "j", "k", "k")
        assert seat.log == ["activate 1b"]


@played
async def test_keys_that_arrive_together_reach_the_window_or_field_that_was_open_by_then():
    async with Seat(field(), (1, 2)) as seat:
        await seat.press(
            *("v", "down", "enter", "enter"),
            *(":", *"walk c3x", "backspace", "enter"),
            *("i", "down", "i", "l", "q", "m", "u"),
            *(":", "up", "backspace", "2", "enter"),
            *(":", "e", "backspace", "backspace", "X", "n", "e"),
            *(":", *"log", "enter", "escape", "X", "y"),
        )
        assert seat.log == ["activate 1b", "walk c2", "end", "concede"]
        assert seat.app.screen is seat.screen


@played
async def test_a_window_follows_the_game_and_closes_when_the_seat_changes():
    runner = field()
    async with Seat(runner, (1, 2)) as seat:
        await seat.press("l")
        submit(runner, "activate 1a; walk e1")
        await seat.settle()
        assert seat.text.count("walks from a1 to e1") == 2, "in the window and under the board"
        await seat.press("l", "h", "y")
        assert "P1's hand" in seat.text
        submit(runner, "end")
        await seat.settle()
        assert seat.app.screen is seat.screen
