"""A mission, played by keys."""

import re

from tests.engine.test_attack_shapes import CHAIN, game_of
from tests.engine.test_objectives import finish_turn, mission, objective
from tests.helpers import ability, effect, holding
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


@played
async def test_a_long_objective_leaves_no_cut_word_before_it():
    rule = objective("carry", "b1", name="Reliquary of the Drowned Saint")
    powers = [ability(name, "effect", effect("heal", amount=1)) for name in ("Mending", "Soothing")]
    game = mission("A" + "." * 22 + "b", rule, A=holding(*powers))
    async with Seat(runner_for(game.state, bots=(2,))) as seat:
        await seat.press("enter")
        await seat.press("right")
        strip = next(line for line in seat.lines if "Saint: on the ground" in line)
        assert re.search(r" 1  2 +Reliquary", strip)


@played
async def test_a_chain_lists_how_its_next_targets_stand():
    game = game_of("A..b.c", CHAIN, 8).play("use it 2b")
    async with Seat(runner_for(game.state, bots=(2,))) as seat:
        assert "12 life, 0 AP" in seat.text and "more attack" not in seat.text
