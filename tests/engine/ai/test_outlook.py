"""The network's outlook agrees with what any player knows of a position."""

import pytest

from engine.ai.evaluation import Evaluation
from engine.ai.outlook import POINTS, Outlook, final_log_odds, log_odds
from engine.ai.position_features import side_features
from engine.ai.positions import position_of
from engine.ai.profiles import PROFILES
from tests.helpers import Game, unit

FIELD = "A....c.... .......... B....d...."


def evaluation(game, side=1):
    return Evaluation(game.state, side, PROFILES["hard"])


def prospects(game, side=1):
    return log_odds(position_of(evaluation(game, side)))


def test_one_sides_gain_is_the_others_loss():
    game = Game(FIELD, A=unit(life=5), d=unit(ap=0)).play("activate 1b")
    assert prospects(game, 1) == pytest.approx(-prospects(game, 2))


@pytest.mark.parametrize("worse", [{"life": 4}, {"ap": 0}, {"attack": 3}, {"defense": 7}])
def test_a_weaker_unit_makes_for_a_worse_outlook(worse):
    own, even, enemy = (
        Game(FIELD, **{who: unit(**worse)} if who else {}) for who in ("A", "", "c")
    )
    assert prospects(own) < prospects(even) < prospects(enemy)


def test_a_small_lead_counts_for_more_as_the_turns_run_out():
    far = "A" + "." * 30 + "b"
    early, late = (Game(far, turns=turns, A=unit(level=45)) for turns in (10, 1))
    assert prospects(late) > max(prospects(early), 1)


def test_a_game_with_nothing_left_to_play_has_its_result():
    game = Game("A.........b", turns=1, b=unit(level=45)).play("activate 1a; end; activate 2b")
    assert prospects(game) == final_log_odds(-5) < 0


def test_the_features_of_an_outsized_unit_stay_in_range():
    giant = unit(level=900, max_life=400, attack=40, damage=60, armor=50, max_ap=20, range=60)
    sides = side_features(position_of(evaluation(Game(FIELD, A=giant))))
    assert max(abs(x) for side in sides for one in side for group in one for x in group) <= 5


def test_it_has_no_say_while_every_enemy_is_hidden():
    assert Outlook(evaluation(Game("A...b"))).trust > 0
    assert Outlook(evaluation(Game("A...b", b=unit(hidden=True)))).trust == 0


def test_removing_the_last_enemy_is_worth_no_more_for_being_further_behind():
    position = position_of(evaluation(Game("A.b")))
    alone = position._replace(units=position.units[:1])
    assert 0 < log_odds(alone._replace(lead=-100)) <= log_odds(alone._replace(lead=-10))


def test_the_network_has_no_say_while_a_unit_has_yet_to_arrive():
    game = Game(FIELD)
    assert Outlook(evaluation(game)).trust > 0
    game.state.put(game.state.units[-1], None)
    game.state.units[-1].waits_for = "landing"
    assert Outlook(evaluation(game)).trust == 0


def test_an_exchange_with_no_known_ending_leaves_the_outlook_as_it_is():
    outlook = Outlook(evaluation(Game(FIELD, A=unit(life=4))))
    assert outlook.after_exchange([], (0, 1)) == pytest.approx(POINTS * log_odds(outlook.position))
