"""Typing in the menus."""

from textual import events

from tests.saves.test_listing import store
from tests.tui.menus.sitting import in_a_loop, sitting
from tui.screens.dialogs import Ask


@in_a_loop
async def test_a_line_is_edited_at_its_caret():
    async with sitting() as player:
        answers = []
        player.app.push_screen(Ask("Name", "Dawn Patrl"), answers.append)
        await player.press("end left o ctrl+a delete F ctrl+e s space x y ctrl+w enter")
        assert answers == ["Fawn Patrols"]


@in_a_loop
async def test_a_letter_typed_straight_after_escape_is_not_lost():
    async with sitting() as player:
        await player.press("s")
        player.app.post_message(events.Key("alt+l", "\x1bl"))
        await player.settle()
        assert "Saved games" in player.text.splitlines()[0]
        await player.press("escape")
        assert player.page == "MainMenu"


@in_a_loop
async def test_saved_games_are_searched_and_filtered_and_say_who_won(home):
    store(home / "saves", "duel", 1, over=True)
    store(home / "saves", "siege", 2, over=False)
    async with sitting() as player:
        await player.press("l")
        await player.sees("2 games")
        assert "won by Player 2" in player.text.splitlines()[2] and "▀" in player.text
        await player.press("/ s i e enter")
        assert "1 of 2 games" in player.text and "duel" not in player.text
        await player.press("escape f f")
        assert "Finished games" in player.text and "siege" not in player.text
        await player.press("escape")
        assert player.page == "MainMenu"
