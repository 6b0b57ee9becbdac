"""A short mash of every local screen. tests/benchmarks/masher.py is the long one."""

import asyncio
import pkgutil
from importlib import import_module

import pytest
from textual.screen import Screen

import tui.screens
from tests.oddities import GAMES
from tests.tui.mashing import WAYS_IN, mash
from tests.tui.menus.sitting import sitting
from tui.screens.dialogs import Ask
from tui.screens.game.dialogs import GameDialog

BASES = {"Page", "Dialog", "ArmyList", "SearchPage"}


def _is_local(module):
    return module.startswith("tui.") and not module.startswith("tui.screens.lobby")


def test_there_is_a_way_in_to_every_screen():
    found = pkgutil.walk_packages(tui.screens.__path__, "tui.screens.")
    things = [thing for module in found for thing in vars(import_module(module.name)).values()]
    screens = [thing for thing in things if isinstance(thing, type) and issubclass(thing, Screen)]
    names = {screen.__name__ for screen in screens if _is_local(screen.__module__)}
    over_the_game = {screen.__name__ for screen in screens if issubclass(screen, GameDialog)}
    assert names - BASES - over_the_game == {*WAYS_IN, "GameScreen"}


@pytest.mark.parametrize("start", [*WAYS_IN, *GAMES])
def test_mashing_breaks_nothing_and_loses_no_game(start, home):
    seen, _ = asyncio.run(mash(home, start, 0, bursts=4 if start in GAMES else 2))
    assert (start if start in WAYS_IN else "GameScreen") in seen


def test_a_question_outlasts_the_smallest_terminal():
    async def shrink():
        async with sitting() as player:
            with player.app._context():
                await player.app.push_screen(Ask("Name", "Red"))
            await player.pilot.resize_terminal(1, 1)
            await player.pilot.resize_terminal(80, 24)
            await player.sees("Red")

    asyncio.run(shrink())
