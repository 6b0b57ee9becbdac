"""A melee of six, and the reaction window in it, at three sizes, in colour and without."""

import pytest

from tests.helpers import Game, ability, character, effect, plus, unit
from tests.tui.game.driving import app_for, runner_for
from tests.tui.game.test_playing import submit

BOARD = """
........................
..........****..........
.........******.........
....####...**...........
.......#................
..................~~~...
..........AeC....~~~~...
...........Bfg..........
........................
..D...........====......
....~~~......====.......
...~~~~.........####....
................#.......
.........***.........h..
........*****...........
........................
"""
VENOM = effect("state", state=("poison",), on="hit", to="target", resist=15)
SPIT = ability("Fen Fang", "attack", plus("attack", 1), VENOM, type="magical", cost=2)
WARD = ability("Ward", "reaction", plus("defense", 2), type="magical", cost=1)
UNITS = {
    "A": unit(character("Aldous", life=16), life=8, ap=3),
    "B": unit(character("Bryn", abilities=(WARD,)), life=9),
    "C": unit(character("Corin", life=19), states={"shield": 1}),
    "D": unit(character("Dessa")),
    "e": unit(character("Ember", life=24), life=7, ap=0, states={"blind": 1, "slow": 1}),
    "f": unit(character("Fenn", abilities=(SPIT,))),
    "g": unit(character("Grist", life=18), ap=1, states={"poison": 2}),
    "h": unit(character("Hollow"), hidden=True),
}
VIEWS = pytest.mark.parametrize(
    ("size", "depth"),
    [(size, depth) for size in ((80, 24), (120, 40), (160, 50)) for depth in ("256", "none")],
    ids=lambda value: "x".join(map(str, value)) if isinstance(value, tuple) else value,
)


def melee(lines, first, depth):
    runner = runner_for(Game(BOARD, first=first, **UNITS).state, names=("Red", "Blue"))
    submit(runner, lines)
    return app_for(runner, depth)


def showing(*phrases, keys=()):
    async def check(pilot):
        await pilot.press(*keys)
        await pilot.pause()
        text = pilot.app.screen.canvas.picture.text()
        assert [phrase for phrase in phrases if phrase not in text] == []

    return check


@VIEWS
def test_melee(snap_compare, size, depth):
    check = showing("1A", "1B", "1C", "2E", "2F", "2G", "Attack Ember", keys=["tab"])
    assert snap_compare(melee("activate 1a", 1, depth), terminal_size=size, run_before=check)


@VIEWS
def test_window(snap_compare, size, depth):
    app = melee("activate 2f; use fen-fang 1b", 2, depth)
    check = showing("Dodge + Ward", "poison 30%", "2F has 2 AP left", "[1B")
    assert snap_compare(app, terminal_size=size, run_before=check)


def test_close_up_at_80x24(snap_compare):
    check = showing(" 8●3", " 7●0", "19●4", keys=["f"])
    assert snap_compare(melee("activate 1a", 1, "256"), terminal_size=(80, 24), run_before=check)
