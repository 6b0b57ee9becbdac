"""Playing the same game again."""

from engine.model.records import Player
from engine.play.match import Match
from engine.play.rematch import rematch
from engine.play.start import new_game
from saves.library import built_in


def played(**keys):
    library = built_in()
    army, battlefield = next(iter(library.armies.values())), next(iter(library.maps.values()))
    return Match(new_game(battlefield, [(Player("A"), army), (Player("B"), army)], "one", **keys))


def test_deployment_is_rolled_for_again():
    first = played()
    again = [rematch(first, f"seed {n}") for n in range(12)]
    assert {match.state.pending.seat for match in again} == {1, 2}
    assert all(match.opening[0].text.startswith("Deployment") for match in again)


def test_a_game_that_opened_deployed_keeps_its_position():
    first = played(deployed=True)
    again = rematch(first, "two")
    assert (again.state.units, again.state.seed) == (first.state.units, "two")
