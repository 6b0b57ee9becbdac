"""Reading a fight off the board: both views, the list of the fight, and the moment of a blow."""

import re
from random import Random

import pytest

from engine.board.squares import square
from tests.games import random_start
from tests.helpers import Game, ability, effect, unit
from tests.tui.game.driving import Seat, played, runner_for
from tests.tui.game.test_playing import submit
from tui.control.game.session import GameSession
from tui.render.game.painter import Extras, Painter
from tui.render.game.unit_cells import board_label
from tui.theme import Look

WIDE = "." * 24


def painted(state, size=(80, 24), cursor=None, other_view=False, look=None):
    session = GameSession(runner_for(state), (1, 2))
    session.advance()
    session.selection.other_view = other_view
    if cursor:
        session.selection.move_to(square(cursor))
    painter = Painter(session)
    return painter, painter.paint(look or Look(), *size, Extras()).text().splitlines()


def on_a_wide_map(*rows, **keys):
    return Game("\n".join([*(row.ljust(24, ".") for row in rows), *[WIDE] * 14]), **keys)


def test_the_close_up_has_life_ap_and_states_on_each_square():
    states = {
        "b": unit(life=3, ap=0, states={"poison": 1}),
        "C": unit(states={"blind": 1, "slow": 1}),
    }
    _, lines = painted(Game("AbC.d", d=unit(hidden=True), **states).state, cursor="d1")
    row = next(y for y, line in enumerate(lines) if "2Bpo" in line)
    assert "1A   2Bpo 1CSB []   2D?" in lines[row]
    assert "12●4  3●0 12●4      12●4" in lines[row + 1]


@pytest.mark.parametrize(
    ("size", "close"), [((80, 24), False), ((120, 40), False), ((160, 50), True)]
)
def test_the_close_up_is_the_default_where_the_whole_map_fits(size, close):
    state = on_a_wide_map("A", "b").state
    assert (painted(state, size)[0].viewport.scale.height == 2) == close
    assert (painted(state, size, other_view=True)[0].viewport.scale.height == 2) != close


@played
async def test_the_close_up_opens_centred_on_the_fight():
    game = Game("\n".join([*[WIDE] * 7, "." * 14 + "AbC" + "." * 7, *[WIDE] * 8]))
    async with Seat(runner_for(game.state)) as seat:
        await seat.press("f")
        viewport = seat.screen.painter.viewport
        assert viewport.left + viewport.columns // 2 == square("p8").column
        await seat.click_square("q8")
        assert seat.log == ["activate 1c"]


@pytest.mark.parametrize("seed", range(8))
def test_in_a_crowd_no_mark_covers_a_label_or_stands_between_two(seed):
    rng, letters = Random(seed), list("ABCDEfghij" + "." * 14)
    rng.shuffle(letters)
    units = {
        letter: unit(life=rng.randint(1, 12), states={"poison": 1} if rng.random() < 0.5 else {})
        for letter in "ABCDEfghij"
    }
    game = on_a_wide_map("".join(letters[:12]), "".join(letters[12:]), **units)
    painter, lines = painted(game.play("activate 1a").state, cursor="x9")
    for each in game.state.units:
        x, y = painter.viewport.cell_of(each.square)
        assert lines[1 + y][x : x + 2] == board_label(each)
    for line in lines[2:4]:
        assert not re.search(r"\d[A-J][@!▂▄▆<>]\d[A-J]", line[3:51])
        assert all(
            re.search(r"\d[A-J]$", line[: m.start()]) or re.match(r"\d[A-J]", line[m.end() :])
            for m in re.finditer("[@!▂▄▆]", line[:51])
        )


def test_a_unit_at_half_life_looks_hurt():
    assert "2B▄" in painted(on_a_wide_map("A...b", "", b=unit(life=6)).state)[1][2]


def test_the_fight_under_the_cursor_is_listed():
    game = on_a_wide_map("AbC...d", "", b=unit(life=5, ap=1, states={"poison": 2}))
    listed = "1A A 12/12 ●4  1C C 12/12 ●4  2B b 5/12 ●1 poison"
    assert any(line.startswith(listed) for line in painted(game.state, cursor="b1")[1])
    assert not any("●1 poison" in line for line in painted(game.state, cursor="g1")[1])


def test_a_fight_too_large_to_list_is_counted():
    _, lines = painted(on_a_wide_map("AbCdEfGhIjKlMnOp", "").state)
    assert any(re.match(r"1A 12●4 .* \+\d+ more", line) for line in lines)


def test_four_players_see_the_order_of_play_whole():
    game = Game("ABCDEF.ghijkl\n.............\nmnopqr.stuvwx", first=3, **{
        letter: unit(seat=3 + (letter > "r")) for letter in "mnopqrstuvwx"
    })  # fmt: skip
    assert "Ready: 3M 3N 3O 3P 3Q 3R > 4S 4T 4U 4V 4W 4X > 1x6 > 2x6" in "".join(
        painted(game.state)[1]
    )


@pytest.mark.parametrize("depth", ["256", "16", "none"])
def test_both_views_are_drawn_in_ascii(depth):
    state = random_start(3, seats=2, deployed=True)
    for other_view in (False, True):
        assert "".join(
            painted(state, other_view=other_view, look=Look("light", True, depth))[1]
        ).isascii()


@played
async def test_a_blow_has_a_moment_with_its_dice_that_any_key_ends(monkeypatch):
    monkeypatch.setattr("tui.control.game.session.seconds_to_show", lambda entry, pace: 3600)
    game = on_a_wide_map("Ab..c", "", dice=[9, 2, 10], b=unit(ap=1))
    async with Seat(runner_for(game.state), (1, 2)) as seat:
        await seat.press("a", "enter", "d")
        assert "1A HITS 2B" in seat.text
        assert "[9]+5=14 against [2]+9=11" in seat.text
        assert "b -6 ■■■··· 6/12" in seat.text
        assert "1A2B" in seat.lines[2], "the fighters stay in view"
        await seat.press("enter")
        assert "b -9  REMOVED" in seat.text
        await seat.press("down")
        assert "REMOVED" not in seat.text
        assert "XX" in seat.lines[2]


@played
async def test_the_moment_passes_by_itself_and_then_the_screen_is_still(monkeypatch):
    monkeypatch.setattr("tui.control.game.session.seconds_to_show", lambda entry, pace: 0.01)
    async with Seat(runner_for(Game("Ab", dice=[1], b=unit(ap=0)).state)) as seat:
        await seat.press("a", "enter")
        await seat.until(lambda: "misses" in seat.text and "MISSES" not in seat.text)
        assert seat.screen.session.advance() is None


@played
async def test_the_threat_is_shaded_by_damage_and_only_where_the_unit_can_go():
    game = Game("A" + "." * 15 + "b" + "." * 7, A=unit(life=8, run=15))
    async with Seat(runner_for(game.state)) as seat:
        await seat.press("enter", "t")
        row = next(line for line in seat.lines if "1A" in line and "2B" in line)
        assert re.fullmatch("▒+▓+", "".join(re.findall("[░▒▓]", row)))
        assert "▓" not in row.partition("2B")[2]


@played
async def test_the_recent_log_tells_every_state_that_an_ability_gave():
    curse = effect("state", state=("blind", "slow"), resist=15)
    eye = ability("Eye", "effect", curse, cost=2, target="enemy")
    runner = runner_for(Game("A..b", first=2, dice=[1], b=unit(abilities=(eye,))).state)
    async with Seat(runner) as seat:
        submit(runner, "activate 2b; use eye 1a; end")
        await seat.settle()
        assert "A gets blind 1, slow 1" in seat.text


@pytest.mark.parametrize("size", [(80, 24), (80, 28)])
@played
async def test_a_new_turn_does_not_push_the_blow_out_of_the_log(size):
    runner = runner_for(on_a_wide_map("Ab..c", "", dice=[9, 9, 1], A=unit(ap=0)).state)
    async with Seat(runner, size=size) as seat:
        submit(runner, "activate 1a; end; activate 2b; attack 1a; end; activate 2c; walk f1; end")
        await seat.settle()
        assert "b hits A for 8" in seat.text


@played
async def test_the_close_ups_cursor_leaves_the_active_units_mark():
    async with Seat(runner_for(Game("bA").state)) as seat:
        await seat.press("enter", "left")
        assert "[2B  @1A" in seat.text
