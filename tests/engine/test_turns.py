"""Deployment, the turn, and the end of the game."""

import pytest

from engine.board.squares import zone
from engine.board.terrain import Board
from engine.errors import Invalid
from engine.model.dice import die, seed_from
from engine.model.records import Player, Setup
from engine.play.start import StartingArmy, StartingUnit, open_game
from tests.helpers import Game, character, unit

ROUND = "activate 1a; end; activate 2b; end"
THREE = {"c": unit(seat=3)}


def deploying(dice, width=8, **scout):
    game = Game("A.b")
    setup = Setup(
        name="Test",
        board=Board(("." * width + "\n") * 3),
        players=(Player("P1"), Player("P2")),
        zones=(zone("a1-b3"), zone("g1-h1" if width == 8 else "z1-z3")),
    )
    forces = [
        StartingArmy((StartingUnit(character("A", **scout)), StartingUnit(character("C")))),
        StartingArmy((StartingUnit(character("B")),)),
    ]
    game.state = open_game(setup, forces, "test", dice)
    return game


def test_the_lowest_roll_deploys_first_and_players_alternate():
    game = deploying((2, 9, 3, 8))
    assert (game.pending, game.state.turn) == ((1, "deploy"), 0)
    assert game.play("deploy 1c a2").pending == (2, "deploy")
    assert game.play("deploy b h1").pending == (1, "deploy")
    assert (game.play("deploy a b3").pending, game.state.turn) == ((2, "activate"), 1)


def test_a_unit_is_deployed_once_on_a_free_square_of_its_zone():
    game = deploying((9, 2)).play("deploy 2b h1; deploy 1a a1")
    assert "outside your zone" in game.refusal("deploy 1c c1")
    assert "in the way" in game.refusal("deploy 1c a1")
    assert "still to be placed" in game.refusal("deploy 1a a2")


def test_deploy_auto_places_all_of_a_seats_units():
    game = deploying((2, 9)).play("deploy auto; deploy auto")
    assert game.state.turn == 1
    assert all(game.state.setup.zones[u.seat - 1].holds(u.at) for u in game.state.units)


def test_advanced_deployment_goes_16_inches_from_the_zone():
    game = deploying((2, 9), width=26, innate=("advanced-deployment",))
    assert 'more than 16"' in game.refusal("deploy 1a s1")
    game.play("deploy 1a r1")


def test_advanced_deployment_keeps_4_inches_from_enemies():
    game = deploying((9, 2), innate=("advanced-deployment",)).play("deploy 2b h1")
    assert 'less than 4"' in game.refusal("deploy 1a d1")
    game.play("deploy 1a c1")


def test_a_unit_starts_with_one_more_ap_than_it_recovers_up_to_its_maximum():
    game = Game("A.b", A=unit(recovery=2), b=unit(recovery=3, max_ap=3))
    assert (game["A"].ap, game["b"].ap) == (3, 3)


def test_a_label_is_the_seat_and_the_initial_or_the_first_free_letter():
    game = Game("AC.b", A=unit(character("Kite")), C=unit(character("Kestrel")))
    assert [u.label for u in game.state.units] == ["1k", "1a", "2b"]


def test_two_players_may_field_the_same_character():
    kite = unit(character("Kite"))
    game = Game("A.b", A=kite, b=kite)
    assert (game["A"].name, game["b"].name) == ("Kite 1K", "Kite 2K")
    assert game.refusal("activate kite") == "kite could be 1k or 2k"


def test_turn_one_has_no_recovery_or_upkeep():
    game = Game("A.b", A=unit(ap=0, life=5, states={"healing": 1, "doom": 1}))
    assert (game["A"].ap, game["A"].life, len(game["A"].states), game.state.rolled) == (0, 5, 2, 0)


def test_recovery_readies_units_and_ap_carry_over_up_to_the_maximum():
    game = Game("A.b", A=unit(ap=1)).play(ROUND)
    assert (game.state.turn, game["A"].ap, game["b"].ap, game["A"].spent) == (2, 4, 5, False)


def test_upkeep_goes_by_seat_and_then_unit_before_initiative():
    doomed = unit(states={"doom": 2})
    game = Game("AC..bd", dice=[1, 8, 7, 2, 9], A=doomed, C=doomed, b=doomed)
    game.play(f"{ROUND}; activate 1c; end; activate 2d; end")
    assert [game.at(letter) for letter in "ACb"] == ["a1", None, "e1"]
    assert game.pending == (2, "activate")


def test_initiative_is_rolled_in_seat_order_and_the_highest_goes_first():
    assert Game("A.b.c", first=None, dice=[3, 9, 5], **THREE).state.initiative == (2, 3, 1)


def test_ties_are_rolled_again_among_the_tied_the_higher_tie_first():
    dice = [2, 7, 2, 7, *(4, 4), *(1, 3), *(10, 9)]
    game = Game("A.b.c.d", first=None, dice=dice, d=unit(seat=4), **THREE)
    assert (game.state.initiative, game.state.rolled) == ((4, 2, 1, 3), 10)


def test_the_initiative_ability_adds_one_for_each_unit_that_has_it():
    quick = unit(innate=("initiative",))
    assert Game("AC.b", first=None, dice=[4, 5], A=quick, C=quick).state.initiative == (1, 2)


def test_a_scenario_may_name_who_goes_first():
    game = Game("A.b.c", first=3, **THREE)
    assert (game.state.initiative, game.state.rolled) == ((3, 1, 2), 0)


def test_players_activate_in_turn_and_one_with_no_ready_unit_is_skipped():
    game = Game("ACD..b").play(f"{ROUND}; activate 1c; end")
    assert game.pending == (1, "activate")
    assert game.refusal("activate 1a") == "A is spent"
    assert game.refusal("activate 2b") == "b belongs to P2"
    assert game.play("activate 1d; end").state.turn == 2


def test_nothing_is_done_outside_an_activation_or_by_another_seat():
    game = Game("A..b")
    assert game.refusal("walk b1") == "cannot walk now: P1 must activate a unit"
    assert game.refusal("activate 2b", seat=2) == "it is P1's decision"


def test_a_spent_unit_may_still_react():
    game = Game("Ab").play("activate 1a; end; activate 2b; attack 1a")
    assert game["A"].spent and game.pending == (1, "reaction")


def test_the_game_ends_at_once_when_one_side_is_left():
    game = Game("Ab", dice=[4], b=unit(life=1, ap=0)).play("activate 1a; attack 2b")
    assert (game.state.over, game.state.winners, game.pending) == (True, (1,), None)
    assert game.refusal("end") == "the game is over"


@pytest.mark.parametrize(("level", "winners"), [(39, (1,)), (40, ()), (41, (2,))])
def test_after_the_last_turn_the_most_levels_win_and_equal_totals_draw(level, winners):
    game = Game("A.b", turns=1, b=unit(level=level, life=1)).play(ROUND)
    assert (game.state.over, game.state.winners, game.state.turn) == (True, winners, 1)


def test_a_team_adds_its_levels_together():
    game = Game("A.b.c", turns=1, teams=[1, 2, 1], b=unit(level=75), **THREE)
    assert game.play(f"{ROUND}; activate 3c; end").state.winners == (1, 3)


def test_a_sides_eliminated_players_share_its_win_and_roll_no_initiative():
    game = Game("A.b.c", dice=[3, 4], teams=[1, 2, 1], **THREE).play("concede")
    game.play("activate 2b; end; activate 3c; end")
    assert (game.state.initiative, game.state.rolled) == ((3, 2), 2)
    assert game.refusal("concede", seat=1) == "you are already out of the game"
    assert game.play("concede", seat=2).state.winners == (1, 3)


@pytest.mark.parametrize(("quitter", "then"), [(1, (2, "activate")), (2, (1, "action"))])
def test_conceding_cancels_a_pending_attack(quitter, then):
    game = Game("Ab..c", **THREE).play("activate 1a; attack 2b").play("concede", seat=quitter)
    assert (game.pending, game.state.rolled, game.state.attacks) == (then, 0, ())


def test_a_player_may_concede_during_deployment():
    assert deploying((2, 9)).play("concede").state.winners == (2,)


def test_the_dice_are_the_same_everywhere_and_fair():
    seed = seed_from(1)
    faces = [die(seed, number) for number in range(5000)]
    assert faces[:8] == [10, 3, 1, 9, 8, 4, 6, 2]
    assert all(430 < faces.count(face) < 570 for face in range(1, 11))


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"A": unit(ap=6)}, "has 6 ap"),
        ({"A": unit(life=13)}, "has 13 life"),
        ({"A": unit(life=0)}, "cannot start with 0"),
        ({"A": unit(states={"poisn": 1})}, 'did you mean "poison"'),
        ({"teams": [1, 1]}, "one team"),
        ({"first": 3}, "no seat 3"),
        ({"dice": [11]}, "1 to 10"),
        ({"turns": 0}, "not 0"),
    ],
)
def test_an_impossible_start_is_refused(keys, fault):
    with pytest.raises(Invalid, match=fault):
        Game("A.b", **keys)
