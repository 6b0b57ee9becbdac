"""Whole games between armies of summons, infiltrators and the like, from deployment on."""

import pytest

from engine.ai.players import decide
from engine.analysis.forecast import forecast
from engine.model.records import Player
from engine.model.view import view
from engine.play import notation
from engine.play.invariants import check_position
from engine.play.match import Match
from engine.play.start import new_game
from saves.armies import army_from_text
from saves.positions import Positions, cards_in
from tests.saves.built_in import LIBRARY

HEAD = 'name = "Specialists"\npoints = 300\nbuild = "faction"\n'
ARMIES = [
    army_from_text(HEAD + text, LIBRARY.cards)
    for text in (
        """cards = ["feigned-march"]
        units = [
          { character = "maudlin-vey", summons = ["gloom-hound", "hollow-eel"] },
          { character = "quiet-ysolde" }, { character = "drowned-bride" },
          { character = "arbiter-kessane" },
        ]""",
        """cards = ["pathfinders", "forward-camp"]
        units = [
          { character = "abbess-corliss", summons = ["choir-lion"] },
          { character = "stormhawk-ibb" }, { character = "lychgate-tam" },
          { character = "heron-gear", options = ["fitter-dunya"] },
        ]""",
    )
]


def played(seed, level, turns, look=lambda state, command: None):
    sides = [(Player(name), army) for name, army in zip("AB", ARMIES, strict=True)]
    match = Match(new_game(LIBRARY.maps["crossing"], sides, str(seed), rules="full", turns=turns))
    while question := match.state.pending:
        command = decide(level, match.view(question.seat), f"{seed} {match.number}")
        look(match.state, command)
        match.submit(question.seat, match.number, command)
        check_position(match.state)
    return match


def saved_and_previewed(state, command):
    assert notation.read(state, notation.write(state, command)) == command
    if state.pending.tag in ("square", "redeploy", "free-attack"):
        positions = Positions(cards_in(state))
        assert positions.read(positions.write(state), state.setup) == state
    if command.verb in ("use", "attack"):
        forecast(view(state, state.pending.seat), command)


@pytest.mark.parametrize("seed", range(3))
def test_random_games_keep_the_invariants_and_can_be_saved_at_each_new_question(seed):
    assert played(seed, "random", 5, saved_and_previewed).state.over


def test_the_computer_summons_infiltrates_and_gives_orders():
    said = {" ".join(entry.command.split()[:2]) for entry in played(1, "normal", 4).log}
    assert "infiltrate 1q" in said
    assert any(line.startswith("use summon-") for line in said)
    assert said & {"use strike-now", "use take-heart", "use shift-ground"}
