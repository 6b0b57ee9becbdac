"""A 300-point game at 80x24, on its own cards so that balancing the real ones changes nothing."""

import re

from engine.play.notation import read
from tests.helpers import Game, ability, character, effect, unit
from tests.tui.game.driving import app_for, runner_for

BOARD = """
........................
..B.......****..........
.........******....e....
....####...**...........
.......#................
...C.........f....~~~...
..........Ad.....~~~~...
........................
.....D.......====.......
............====...g....
....~~~....====.........
...~~~~.........####..h.
..E.............#.......
.........***......i.....
..F.....*****...........
....................j...
"""
DUELIST = character(
    "Ysolde Varre", level=60, faction="light", organization="empire", life=16, max_ap=4,
    abilities=(
        ability("Cleave", "attack", effect("modify", stat="damage", amount=4), type="ki", cost=3),
        ability("Ember Dart", "distance-attack", effect("state", state=("blind",)), type="magical",
                cost=2, range=16),
        ability("Second Wind", "effect", effect("heal", amount=3), type="ki", cost=1),
        ability("Veil Step", "dodge", effect("dodge-dice", amount=1), type="subterfuge", cost=2),
    ),
)  # fmt: skip
NAMES = {
    "B": "Bram", "C": "Corin", "D": "Dessa", "E": "Edda", "F": "Finch", "d": "Night Heron",
    "e": "Ember", "f": "Fenn", "g": "Grist", "h": "Hollow", "i": "Isk", "j": "Jackdaw",
}  # fmt: skip


def battle(lines):
    units = {k: unit(character(name, level=48 if k.isupper() else 42)) for k, name in NAMES.items()}
    game = Game(BOARD, A=unit(DUELIST, life=11), points=300, dice=[2], **units)
    runner = runner_for(game.state, names=("Red", "Blue"))
    for line in lines.split(";"):
        state = runner.match.state
        runner.submit(state.pending.seat, runner.number, read(state, line))
    return app_for(runner)


def whole(*phrases):
    async def check(pilot):
        await pilot.pause()
        text = pilot.app.screen.canvas.picture.text()
        assert [phrase for phrase in phrases if phrase not in text] == []
        assert "…" not in text
        assert not re.search(r"\+\d+ more", text)

    return check


def test_an_engaged_unit_with_four_abilities(snap_compare):
    abilities = ("Cleave", "+4 Damage", "Ember Dart", '16"', "Second Wind", "Veil Step", "dodge")
    check = whole("engaged", "x Escape", "e End", *abilities)
    assert snap_compare(battle("activate 1y"), terminal_size=(80, 24), run_before=check)


def test_a_special_dodge_in_the_reaction_window(snap_compare):
    app = battle("activate 1b; end; activate 2n; attack 1y")
    check = whole("Take the blow", "d Dodge", "c Counter", "4 Veil Step ●●", "AP left", "2N")

    async def after_the_recap(pilot):
        await pilot.press("escape")
        await check(pilot)

    assert snap_compare(app, terminal_size=(80, 24), run_before=after_the_recap)
