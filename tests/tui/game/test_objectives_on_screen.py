"""A mission, played by keys."""

from tests.engine.test_objectives import finish_turn, mission, objective
from tests.tui.game.driving import Seat, played, runner_for


@played
async def test_a_flag_is_claimed_by_key_and_the_board_header_and_page_follow():
    game = mission("A" + "." * 22 + "b", objective("claim", "b1"), turns=3)
    async with Seat(runner_for(finish_turn(game).state, bots=(2,))) as seat:
        await seat.press("enter")
        assert "|>" in seat.text and "k Claim" in seat.text
        await seat.press("k")
        assert "Flag at b1: P1 +25 this turn." in seat.text
        await seat.press("enter")
        assert seat.log[-1] == "claim b1" and "40+25" in seat.lines[0]
        await seat.press("j")
        assert "|1 Flag at b1: claimed by P1" in seat.text
        assert "this turn pays P1 25" in seat.text
