import asyncio
from random import Random

import pytest
from rich.color import ColorType

from engine.model.commands import Command
from engine.play.match import Match
from saves.games import read_save
from saves.library import built_in
from saves.listing import list_saves
from saves.quick import quick_game
from tests.helpers import Game, unit
from tests.tui.menus.sitting import HOSTILE, in_a_loop, sitting
from tui.control.profile import PlayerProfile
from tui.render.plot import plot
from tui.screens.results import ResultsScreen, luck

TOUR = ("n", "escape a", "n a f", "escape escape down enter escape b", "escape s", "escape ?")


def save_a_game(profile, name="Ada"):
    runner = profile.begin(Match(quick_game("seed", name)))
    runner.close()
    return runner.store.path


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


async def begin_a_quick_game(player):
    await player.press("g")
    await player.sees("Enter Activate")
    # If the computer moved first, an Enter this soon would be taken for one that skips its moves.
    await asyncio.sleep(player.app.screen.controls.guard_seconds)
    await player.press("enter")
    await player.sees("End")


@in_a_loop
async def test_a_newcomer_is_offered_the_tutorial_and_enter_still_plays(home):
    async with sitting() as player:
        assert "New here?" in player.text
        await player.press("enter")
        await player.sees("Turn 1")
        await player.press("q")
        assert list(list_saves(home / "saves")) == [], "it was never touched"
        await begin_a_quick_game(player)
        await player.press("q")
        await player.sees("Player v Computer, turn 1/10")
        assert "New here?" not in player.text
        await player.press("enter")
        await player.sees("Turn 1")
    assert len(list(list_saves(home / "saves"))) == 1
    assert PlayerProfile().settings.tutorial_offered


@in_a_loop
async def test_enter_returns_to_a_game_that_the_menu_listed_while_it_was_open(home):
    async with sitting() as player:
        menu = player.app.screen
        await begin_a_quick_game(player)
        menu._read_files()
        menu._loader.join()
        await asyncio.sleep(0.05)
        assert menu._list.value == "g", "nothing has been left yet"
        await player.press("q")
        await player.sees("Player v Computer, turn 1/10")
        await player.press("enter")
        await player.sees("End")  # the activation under way: a new game would have none
    assert len(list(list_saves(home / "saves"))) == 1


@in_a_loop
async def test_broken_files_are_shown_and_left_alone_and_the_game_goes_on(home):
    write(home / "packs" / "[bold]mine.toml", '[[characters]]\nidd = "x"')
    write(home / "config.toml", 'theme = "pink"')
    async with sitting() as player:
        await player.sees("2 problems")
        await player.press("p")
        assert "pink" in player.text and '"idd"' in player.text
        await player.press("enter s down right")
        assert player.app.look.theme == "light" and "not kept" in player.text
        await player.press("escape g")
        await player.sees("Turn 1")
    assert (home / "config.toml").read_text() == 'theme = "pink"'


@in_a_loop
async def test_settings_are_kept_and_help_shows_remapped_keys(home):
    write(home / "config.toml", '[keys]\nwalk = "f7"')
    async with sitting() as player:
        await player.press("s enter Z o e enter down left down left down right down left")
        await player.press("down right ?")
        assert any("F7" in line and "Walk" in line for line in player.text.split("\n"))
    now = PlayerProfile().settings
    assert now[:6] == ("Zoe", "colour-blind", True, "none", "slow", False)
    assert now.keys == {"walk": "f7"}


@in_a_loop
async def test_saves_are_listed_renamed_and_deleted_beside_a_damaged_one(home):
    write(home / "saves" / "torn.toml", "format = [")
    save_a_game(PlayerProfile(), HOSTILE[0])
    async with sitting() as player:
        await player.press("l")
        await player.sees("2 games")
        assert "[/ v Computer" in player.text and "turn 1/10" in player.text
        assert "not valid TOML" in player.text
        await player.press("r t o r n enter")
        assert "already a saved game" in player.text
        await player.press("ctrl+u")
        await player.type(HOSTILE[2])
        await player.press("enter d enter n")
        assert (home / "saves" / "up.toml").exists()
        await player.press("d y")
    assert [path.name for path in (home / "saves").glob("*.toml")] == ["torn.toml"]
    assert (home / "saves" / "torn.toml").read_text() == "format = ["


@in_a_loop
async def test_a_game_being_played_elsewhere_is_refused_without_a_path_for_a_remote_player(home):
    profile = PlayerProfile(library=built_in(), remote=True)
    runner = profile.begin(Match(quick_game("seed")))
    write(home / "saves" / "torn.toml", "format = [")
    write(home / "armies" / "torn.toml", "name = [")
    seen = ""
    async with sitting(profile, size=(200, 30)) as player:
        await player.press("l")
        await player.sees("2 games")
        for keys in ("enter", "down enter", "d y", "escape a", "escape c"):
            await player.press(keys)
            seen += player.text
        assert player.page == "MainMenu"
    runner.close()
    assert runner.store.path.exists()
    assert "not valid TOML" in seen and home.parent.name not in seen and ".toml" not in seen


@in_a_loop
async def test_a_remote_player_gets_no_copy_of_a_shared_game(home):
    shared = PlayerProfile(home / "server").begin(Match(quick_game("seed")))
    async with sitting(PlayerProfile(library=built_in(), remote=True)) as player:
        player.app.save_as(shared)
        await player.settle()
        assert player.page == "MainMenu" and player.app.notices == [
            "The server keeps this game for you."
        ]
    shared.close()


@in_a_loop
async def test_a_named_save_results_and_a_rematch(home):
    runner = PlayerProfile().begin(Match(quick_game("seed")))
    async with sitting(first=runner) as player:
        player.app.save_as(runner)
        await player.type("Before [/ the end")
        await player.press("enter")
        player.app.screen.controls.guard_seconds = 0
        runner.submit(1, runner.number, Command("concede"))
        await player.sees("Results")
        await player.press("enter")
        await player.sees("Computer wins by concession")
        assert "D E F E A T" in player.text
        await player.press("r")
        await player.sees("Turn 1")
        again = player.app._runners[0].match.state
        assert again.units == runner.match.start.units and again.seed != "seed"
        await player.press("q")
        assert player.app._exit
    assert not read_save(home / "saves" / "before-the-end.toml").state.over


@in_a_loop
async def test_results_show_damage_kills_and_dice():
    game = Game("Ab", dice=[9], b=unit(ap=0, life=3)).play("activate a1; attack b1")
    async with sitting(first=ResultsScreen(Match(game.state), (1,))) as player:
        rows = [line.split() for line in player.text.split("\n")]
        assert "P1 wins as the last side standing" in player.text
        assert any(
            row[1:7] == ["1A", "A", "★", "12/12", str(game["A"].damage_dealt), "1"] for row in rows
        )
        assert "1 die, mean 9.0 against 5.5" in player.text


@pytest.mark.parametrize(
    ("total", "word"), [(550, "fair"), (590, "lucky"), (510, "unlucky"), (480, "very unlucky")]
)
def test_luck_is_measured_in_standard_deviations(total, word):
    assert luck(100, total).plain.startswith(word)


def test_the_plot_steps_down_where_levels_are_lost():
    assert [line.plain.rstrip() for line in plot({1: [8, 8, 8], 2: [8, 4, 0]}, 12, 4)] == [
        "8┤=─╮─1───1",
        "4┤  ╰─2─╮",
        "0┤      ╰─2",
        "  0   1   2",
    ]


@in_a_loop
async def test_every_page_is_ascii_and_colourless_when_asked():
    async with sitting(ascii=True, depth="none") as player:
        for keys in ("", *TOUR):
            await player.press(keys)
            assert player.text.isascii() and "?" * 2 not in player.text, player.text
            strips = player.app.screen._compositor.render_strips()
            styles = {segment.style for strip in strips for segment in strip if segment.style}
            colours = {c.type for style in styles for c in (style.color, style.bgcolor) if c}
            assert colours <= {ColorType.DEFAULT}
        assert player.page == "HelpScreen"


@in_a_loop
async def test_a_small_window_says_so_takes_no_keys_and_recovers():
    async with sitting(size=(60, 24)) as player:
        assert "too small: 60x24" in player.text
        for keys in ("a n a f", "escape u escape escape g"):
            await player.pilot.resize_terminal(80, 24)
            for key in keys.split():  # each page is drawn before the next covers it
                await player.press(key)
            page, before = player.page, player.text
            await player.pilot.resize_terminal(40, 5)
            await player.press("escape q")
            await player.pilot.resize_terminal(1, 1)
            await player.pilot.resize_terminal(79, 23)
            await player.sees("79x23")
            await player.pilot.resize_terminal(80, 24)
            await player.settle()
            assert (player.page, player.text) == (page, before)


@in_a_loop
async def test_a_game_that_could_not_be_saved_is_reported_on_leaving(home):
    write(home / "saves", "a file where the folder should be")
    runner = PlayerProfile().begin(Match(quick_game("seed")))
    async with sitting(first=runner) as player:
        (reason,) = player.app.close_games()
    assert "saves" in reason


KEYS = [*["up", "down", "down", "enter", "enter"] * 2, "left", "right", "tab", "escape", "end"]
KEYS += ["backspace", "pagedown", *"acdefmnoprstuvxy/?[9名"]


async def mash(start, seed, rounds):
    chance = Random(seed)
    async with sitting() as player:
        for _ in range(rounds):
            if len(player.app.screen_stack) == 1:
                await player.press(start)
            # Quit is on the menu's last line and on q.
            for key in chance.choices(KEYS, k=3):
                if len(player.app.screen_stack) > 1:
                    await player.press(key)
            if chance.random() < 0.15 and len(player.app.screen_stack) > 1:
                width, height = player.app.size
                await player.pilot.click(offset=(chance.randrange(width), chance.randrange(height)))
            if chance.random() < 0.1:
                await player.pilot.resize_terminal(chance.randint(1, 79), chance.randint(1, 23))
                await player.pilot.resize_terminal(chance.randint(80, 140), chance.randint(24, 45))
        assert player.app.failure is None


@pytest.mark.parametrize("start", ["a n", "n", "l"])
@in_a_loop
async def test_mashing_keys_breaks_nothing(start):
    save_a_game(PlayerProfile())
    await mash(start, seed=1, rounds=8)
