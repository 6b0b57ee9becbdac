"""The tutorial on the screen, played by key presses as its words ask."""

import asyncio

import pytest

from saves.settings import load_settings
from tests.tui.game.driving import screen_text
from tests.tui.menus.sitting import in_a_loop, sitting
from tests.tui.ssh.clients import ENTER
from tests.tui.ssh.serving import app_of, join, serving
from tui.control.course import course
from tui.control.profile import PlayerProfile
from tui.screens.tutorial.menu import TutorialScreen

# The keys for each step, as a newcomer would read them off the banner.
KEYS = {
    "moving": [
        "up up end end end end right", "tab enter", "end right enter", "e",
        "enter right right enter", "e", "enter end end enter",
    ],
    "attacking": [
        "end right", "i escape", "tab enter end enter", "a enter", "e", "enter a enter", "enter",
    ],
    "defending": [
        "space", "d", "c", "enter e", "enter a enter", "e d", "enter x enter", "home down enter",
    ],
    "charging": ["t", "t", "tab enter right right right enter", "e p", "enter c enter"],
    "specials": [
        "end right right down", "tab enter s enter", "1 enter", "e enter 1 enter",
        "right right right up enter e", "tab enter 2 enter", "e p",
    ],
    "armies": ["v escape", "h escape", "enter 1 enter", "a enter", "e enter a enter", "e"],
    "missions": [
        "j escape", "enter end enter k enter", "e enter y enter", "e",
        "enter end right down enter", "e enter e",
    ],
}  # fmt: skip


def desk_for(folder=None, remote=False, **settings):
    profile = PlayerProfile(folder, remote=remote)
    profile.settings = profile.settings._replace(pace="instant", **settings)
    return profile


def shown(player):
    return screen_text(player.app)


async def play(player, keys):
    """Each key waits for the opponent, as a person would."""
    for key in keys.split():
        screen = player.app.screen
        if hasattr(screen, "progress"):
            screen.controls.guard_seconds = -3600
        await player.press(key)
        async with asyncio.timeout(30):
            while screen is player.app.screen and is_opponents_go(screen):
                await asyncio.sleep(0.002)


def is_opponents_go(screen):
    if not hasattr(screen, "progress"):
        return False
    return not (screen.session.selection.mine or screen.view.over or screen.progress.is_waiting)


@pytest.mark.parametrize("chapter", course(), ids=lambda chapter: chapter.id)
@in_a_loop
async def test_each_lesson_is_played_through_step_by_step(chapter, home):
    async with sitting(desk_for(), TutorialScreen()) as player:
        await play(player, str(chapter.number))
        for number, keys in enumerate(KEYS[chapter.id], 1):
            assert f"{chapter.scenario.name} {number}/{len(KEYS[chapter.id])}" in shown(player)
            assert all(word in shown(player) for word in ("Attack", "Life", "AP", " 8 "))
            await play(player, keys)
        assert "Lesson done" in shown(player)
    assert load_settings(home).lessons_done == (chapter.id,)
    assert not (home / "saves").exists()


@in_a_loop
async def test_hints_alone_finish_a_lesson():
    async with sitting(desk_for(), TutorialScreen()) as player:
        await play(player, "4 n n" + " n enter" * 6)
        assert "Lesson done" in shown(player)


@in_a_loop
async def test_stray_play_is_named_and_taken_back_past_the_dice():
    async with sitting(desk_for(), TutorialScreen()) as player:
        await play(player, "2 enter c enter")
        assert "Wren charges Brigand. That leads away" in shown(player)
        await play(player, "b")
        screen = player.app.screen
        assert [entry.command for entry in screen.runner.match.log] == ["activate 1w"]
        assert screen.view.units[2].life == 11
        assert "rushes" not in shown(player)


@in_a_loop
async def test_restart_works_at_a_reaction_and_after_conceding():
    async with sitting(desk_for(), TutorialScreen()) as player:
        await play(player, "3 space d R")
        assert "Defending 1/8" in shown(player)
        assert player.app.screen.runner.match.log == []
        await play(player, "space X y")
        assert "Red concedes. That leads away" in shown(player)
        await play(player, "enter")
        assert player.page == "ResultsScreen"
        await play(player, "enter R space")
        assert "Take the blow" in shown(player)


@in_a_loop
async def test_skipping_is_not_finishing_and_the_last_leads_to_a_game(home):
    async with sitting(desk_for()) as player:
        await play(player, "t 6 S K")
        assert "Lesson 7/7" in shown(player)
        assert not (home / "saves").exists()
        await play(player, "K")
        assert player.page == "GameScreen"
        assert player.app.screen.view.setup.player(2).bot == "easy"
        await play(player, "q")
        assert "0 of 7 done" in player.text


@in_a_loop
async def test_the_words_name_the_players_own_keys():
    async with sitting(desk_for(keys={"threat": "b"}), TutorialScreen()) as player:
        await play(player, "4")
        assert "Press [b] to see" in shown(player)
        await play(player, "b b enter e")
        assert "Press [B] to go back" in shown(player)


@in_a_loop
async def test_progress_belongs_to_the_desk_and_the_list_opens_on_what_is_next(tmp_path, home):
    profile = desk_for(tmp_path / "ann", True, lessons_done=("moving", "attacking", "defending"))
    async with sitting(profile, TutorialScreen()) as player:
        await play(player, " ".join(["enter", *KEYS["charging"], "space"]))
        assert "Lesson 5/7" in shown(player)
        await play(player, "q")
        assert "4 of 7 done" in player.text
    assert "charging" in load_settings(tmp_path / "ann").lessons_done
    assert load_settings(home).lessons_done == ()


@in_a_loop
async def test_a_lesson_is_played_over_ssh(home):
    async with serving(home) as server:
        ann = await join(server, "ann")
        await ann.press("m", "Tutorial")
        await ann.press("t", "0 of 7 done")
        app_of(server, "ann").change_settings(pace="instant")
        await ann.press("2", "Attacking 1/7")
        await ann.press("nnq", "Attacking 3/7")
        await ann.press(f"n{ENTER}n{ENTER}a{ENTER}", "Attacking 5/7", "= 6 damage")
        await ann.press("e", "Ready: 1I ", "Red to activate")
        await ann.press(f"{ENTER}a{ENTER}", "Attacking 7/7")
        await ann.press(ENTER, "Lesson done")
        assert load_settings(app_of(server, "ann").profile.folder).lessons_done == ("attacking",)
    assert load_settings(home).lessons_done == ()
