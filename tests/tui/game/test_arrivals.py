"""Summoning, infiltrating, landing and free attacks, with the keys."""

from tests.engine.test_arrivals import ASH, BIRCH, SPY, arbiter, deploying, flier, idle, plot
from tests.engine.test_summons import summoner
from tests.helpers import Game, unit
from tests.tui.game.driving import Seat, played, runner_for


def seat_at(game):
    return Seat(runner_for(game.state), seats=(1, 2))


@played
async def test_a_summon_is_on_its_summoner_s_card_and_is_aimed_towards_the_enemy():
    async with seat_at(Game("A" + "." * 18 + "z", A=summoner()).play("activate 1a")) as seat:
        assert "Summon Imp" in seat.text
        await seat.press("1", "enter")
        assert seat.log == ["use summon-imp j1"]


@played
async def test_a_unit_infiltrates_and_its_markers_are_placed_with_enter():
    async with seat_at(deploying(SPY, ASH)) as seat:
        assert "Infiltrate" in seat.lines[-1]
        await seat.press(next(c.action for c in seat.selection.choices if not c.option.aim)[-1])
        assert "Place infiltration marker 1" in seat.text
        await seat.press("enter", "enter", "enter")
        assert len(seat.state.markers) == 3 and seat.selection.prompt == "deploy"


@played
async def test_tab_goes_through_the_markers_that_an_infiltrator_may_arrive_at():
    game = idle(
        deploying(SPY, ASH).play("infiltrate 1s; place h1; place h9; place p5; deploy auto")
    )
    async with seat_at(game) as seat:
        assert "Spy may arrive" in seat.text and "Wait" in seat.lines[-1]
        seen = set()
        for _ in range(3):
            await seat.press("tab")
            seen.add(str(seat.selection.cursor))
        await seat.press("enter")
        assert seen == {"h1", "h9", "p5"} and seat.state.units[0].hidden


@played
async def test_a_unit_is_placed_again_or_the_rest_are_left():
    game = deploying(ASH, BIRCH, cards=[plot(change="redeploy", amount=2)])
    async with seat_at(game.play("deploy 1a a1; deploy 1b b9")) as seat:
        assert "2 more units again" in seat.text and "Leave the rest" in seat.lines[-1]
        await seat.press("down", "enter")
        assert seat.log == ["deploy 1a a2"]


@played
async def test_a_unit_lands_with_no_friend_on_the_table():
    game = Game("A.......z", dice=[9, 1], A=flier(in_contact=True))
    async with seat_at(game.play("activate 1a; use soar; activate 2z; end")) as seat:
        assert "A lands beside an enemy" in seat.text
        await seat.press("enter")
        assert seat.log == ["place h1"]


@played
async def test_a_free_attack_shows_its_odds_and_tab_picks_the_target():
    game = Game("AdBc", A=arbiter(), c=unit(ap=0), d=unit(ap=0)).play("activate 1a; use order 1b")
    async with seat_at(game) as seat:
        first = seat.selection.cursor
        assert "hits 70%" in seat.text
        await seat.press("tab")
        assert seat.selection.cursor != first
        await seat.press("enter")
        assert seat.log[0].startswith("attack 2")
