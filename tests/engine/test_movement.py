"""Walking, running, engagement and escape."""

import pytest

from engine.analysis.options import legal_commands
from engine.board.squares import square
from engine.model.commands import Command
from tests.engine.casting import active
from tests.helpers import unit

FIELD = "A..............b " + "................ " * 7


@pytest.mark.parametrize("second", ["walk c1", "run c1", "charge 2b"])
def test_a_unit_moves_once_a_turn(second):
    assert "already moved" in active("A.....b").play("walk b1").refusal(second)


def test_a_unit_that_moves_first_acts_for_as_long_as_it_can_pay():
    game = active("A..b", dice=[1, 1], b=unit(ap=0)).play("walk c1; attack 2b; attack 2b")
    assert game.refusal("attack 2b") == "needs 2 AP, has 0"


def test_a_unit_that_acts_and_then_moves_can_do_no_more():
    game = active("A..b").play("seek; walk c1")
    assert "acted and then moved" in game.refusal("attack 2b")
    assert game.pending == (1, "action")


def test_a_charges_attack_is_part_of_the_movement():
    keys = {"A": unit(ap=5), "b": unit(ap=0), "dice": [1, 1, 1]}
    assert active("A..b", **keys).play("charge 2b; attack 2b")["A"].ap == 0
    assert active("A..b", **keys).play("seek; charge 2b")["A"].ap == 1


def test_an_escape_is_neither_acting_nor_moving():
    game = active("bA..c", dice=[6, 1], c=unit(ap=0)).play("escape; walk d1; attack 2c")
    assert game["A"].ap == 1


@pytest.mark.parametrize(("to", "ap"), [("c1", 4), ("b2", 4), ("c2", 3), ("i1", 3), ("f6", 3)])
def test_a_walk_costs_one_ap_and_two_inches_are_free(to, ap):
    game = active(FIELD).play(f"walk {to}")
    assert (game.at("A"), game["A"].ap) == (to, ap)


@pytest.mark.parametrize("to", ["j1", "g7", "i2"])
def test_a_walk_goes_no_further_than_the_walk_value(to):
    assert active(FIELD).refusal(f"walk {to}") == f'no path to {to} within 8"'


def test_the_free_move_needs_no_ap():
    game = active(FIELD, A=unit(ap=0))
    assert "needs 1 AP, has 0" in game.refusal("walk d1")
    assert game.play("walk c1").at("A") == "c1"


@pytest.mark.parametrize("ground", "~*")
def test_rough_and_woods_cost_double_to_enter(ground):
    drawing = f"A{ground * 3}.....b"
    assert active(drawing).play("walk b1")["A"].ap == 4
    assert active(drawing).play("walk c1")["A"].ap == 3
    assert "no path" in active(drawing).refusal("walk g1")
    assert active(drawing).play("walk f1").at("A") == "f1"


@pytest.mark.parametrize("blocker", "#=Cc")
def test_a_walk_neither_enters_nor_crosses_a_wall_water_or_a_unit(blocker):
    game = active(f"A.{blocker}..b")
    assert "in the way" in game.refusal("walk c1") and "no path" in game.refusal("walk d1")


def test_a_walk_does_not_slip_between_two_blocked_squares():
    assert "no path" in active("A=.b C...").refusal("walk b2")
    assert active("A=.b ....").play("walk b2")["A"].ap == 4


def test_a_move_goes_to_another_square_on_the_board():
    game = active("A..b")
    assert game.refusal("walk a1") == game.refusal("run a1") == "A is already there"
    assert game.refusal("run e1") == "e1 is off the board, which ends at d1"
    assert "off the board" in game.refusal("walk a0")


def test_a_run_costs_two_and_is_measured_between_centres():
    game = active(FIELD)
    assert game.refusal("run m2") == 'm2 is a run of 12.1"; A runs 12"'
    assert (game.play("run m1").at("A"), game["A"].ap) == ("m1", 2)
    assert active(FIELD, A=unit(ap=1)).refusal("run b1") == "needs 2 AP, has 1"


def test_each_rough_or_woods_square_adds_an_inch_to_a_run():
    game = active("A~........*~....b")
    assert 'a run of 14"' in game.refusal("run l1")
    assert game.play("run k1").at("A") == "k1"


@pytest.mark.parametrize("blocker", "#=Cc")
@pytest.mark.parametrize("aim", ["d1", "f1"])
def test_a_run_stops_before_what_is_in_its_way(blocker, aim):
    assert active(f"A..{blocker}...b").play(f"run {aim}").at("A") == "c1"


def test_a_run_aimed_too_far_is_refused_though_it_would_stop_sooner():
    assert "a run of 13" in active("A..#..........b").refusal("run n1")


def test_a_run_that_could_not_move_is_refused():
    assert active("A#..b").refusal("run d1") == "wall at b1 is in the way"


def test_a_corner_stops_a_run_only_with_both_sides_and_never_slows_it():
    assert active("A...b ..#.. .C... .....").play("run d4").at("A") == "b2"
    assert active("A...b ..#.. .~... .....", A=unit(run=3)).play("run c3").at("A") == "c3"


def test_a_unit_may_pass_an_enemy_and_may_move_into_contact():
    drawing = "A..... ..b..c"
    assert active(drawing).play("walk e1").at("A") == "e1"
    assert active(drawing).play("run f1; attack 2c").pending == (2, "reaction")


@pytest.mark.parametrize("move", ["walk c1", "run d1", "charge 2c"])
def test_an_engaged_unit_cannot_move(move):
    assert active("bA...c").refusal(move) == "engaged with b: escape first"


@pytest.mark.parametrize(
    ("drawing", "keys"),
    [
        ("bA..", {"b": unit(hidden=True)}),
        ("bA..", {"A": unit(hidden=True)}),
        ("#A.. b#..", {}),
        ("cA.. ...b", {"c": unit(seat=3), "teams": [1, 2, 1]}),
    ],
)
def test_hiding_walls_and_friendship_prevent_engagement(drawing, keys):
    game = active(drawing, **keys)
    assert game.refusal("escape") == "it is not engaged"
    assert game.play("walk c1").at("A") == "c1"


def test_an_escape_needs_a_six_moves_nothing_and_may_be_tried_again():
    game = active("bA... c....", dice=[5, 6]).play("escape")
    assert "engaged" in game.refusal("walk c1")
    assert (game.play("escape").at("A"), game["A"].ap) == ("b1", 2)
    assert game.refusal("escape") == "it has already escaped"
    assert game.play("run e1").at("A") == "e1"


@pytest.mark.parametrize("then", ["attack 2b", "attack 2c", "charge 2c"])
def test_an_escaped_unit_may_strike_shoot_or_charge(then):
    game = active("bA...c", dice=[6], A=unit(range=8)).play(f"escape; {then}")
    assert game.pending == (2, "reaction")


def test_an_escape_lasts_only_for_the_activation():
    game = active("bA..", dice=[6, 9, 1]).play("escape; end; activate 2b; end; activate 1a")
    assert "engaged" in game.refusal("walk c1")


def test_a_unit_that_has_moved_cannot_escape():
    assert "already moved" in active("A.b").play("walk b1").refusal("escape")


@pytest.mark.parametrize("move", ["walk g1", "run g1", "charge 2b"])
def test_a_flier_passes_over_terrain_and_units(move):
    game = active("A#=C~*.b", A=unit(innate=("flight",), walk=6, run=6))
    assert "in the way" in game.refusal("walk c1")
    assert game.play(move).at("A") == "g1"


@pytest.mark.parametrize("verb", ["walk", "run"])
def test_open_movement_pays_nothing_extra_for_rough_and_woods(verb):
    game = active("A~*~*.b", A=unit(innate=("open-movement",), walk=4, run=4))
    assert "blocks the line of charge" in active("A~.b", A=unit(innate=("open-movement",))).refusal(
        "charge 2b"
    )
    assert game.play(f"{verb} e1").at("A") == "e1"


def test_a_square_that_only_a_run_cut_short_ends_on_is_among_the_legal_commands():
    drawing = "A.... ..... #.#.b"
    assert active(drawing).play("run d3").at("A") != "d3"
    assert active(drawing).play("run e3").at("A") == "d3"
    assert Command("run", square=square("e3")) in legal_commands(active(drawing).state)
