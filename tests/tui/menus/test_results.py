"""The results screen."""

from engine.play.match import Match
from tests.helpers import Game, ability, plus, unit
from tests.tui.menus.sitting import in_a_loop, sitting
from tui.screens.results import ResultsScreen


@in_a_loop
async def test_life_is_shown_out_of_the_maximum_that_cards_give():
    game = Game("A.b", turns=1, A=unit(abilities=(ability("Oak", "passive", plus("life", 3)),)))
    game.play("activate a1; end; activate c1; end")
    async with sitting(first=ResultsScreen(Match(game.state))) as player:
        assert "15/15" in player.text
