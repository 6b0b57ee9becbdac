"""What the full rules add: criticals, chains of counters, Gnosis and intercepting."""

import pytest

from tests.helpers import Game, ability, effect, unit

ARCHER, DRAINED, FLIER = unit(range=12), unit(ap=0), unit(innate=("flight",))
GUARDED = "A.....b ...c..."


def full(drawing, **keys):
    return Game(drawing, rules="full", **keys).play("activate 1a")


@pytest.mark.parametrize(("armor", "life"), [(1, 9), (9, 11)])
def test_a_ten_always_hits_with_no_negative_margin_and_always_wounds(armor, life):
    assert full("Ab", dice=[10, 10], b=unit(armor=armor)).play("attack 2b; dodge")["b"].life == life


def test_a_ten_is_nothing_special_under_the_basic_rules():
    assert Game("Ab", dice=[10, 10]).play("activate 1a; attack 2b; dodge")["b"].life == 12


@pytest.mark.parametrize("rules", ["basic", "full"])
@pytest.mark.parametrize(("die", "life"), [(8, 12), (9, 9)])
def test_critical_mastery_makes_a_nine_critical_in_either_rule_set(rules, die, life):
    game = Game("Ab", rules=rules, dice=[die, 10], A=unit(innate=("critical-mastery",)))
    assert game.play("activate 1a; attack 2b; dodge")["b"].life == life


def test_a_counter_may_be_countered_while_ap_last():
    game = full("Ab", dice=[1, 9] * 3, A=unit(ap=5)).play("attack 2b; counter; counter")
    assert game.refusal("counter") == "needs 3 AP, has 1"
    assert (game.play("dodge")["A"].ap, game["b"].ap, game.pending) == (0, 0, (1, "action"))


@pytest.mark.parametrize(
    ("drawing", "commands", "dice", "told"),
    [
        ("Ab", "attack 2b with gnosis; pass", [2, 7], "5 + die 7 (of 2, 7)"),
        ("A..b", "charge 2b with gnosis; pass", [2, 3, 7], "die 7 (of 2, 3, 7)"),
        ("Ab", "attack 2b; dodge with gnosis", [5, 8, 2], "9 + die 8 (of 8, 2)"),
        ("Ab", "attack 2b; counter with counter-gnosis; pass", [1, 1, 3, 4], "counter + die 4 (of"),
        ("Ab", "escape with gnosis", [6, 1], "A escapes"),
        ("Ab", "seek with gnosis", [1, 8], "die 8 (of 1, 8)"),
    ],
)
def test_a_point_of_gnosis_adds_a_die_and_the_best_is_kept(drawing, commands, dice, told):
    game = full(drawing, gnosis=1, dice=dice).play(commands)
    assert told in game.log and "spends 1 Gnosis" in game.log
    assert sum(seat.gnosis for seat in game.state.seats) == 1


def test_gnosis_runs_out_and_is_refilled_each_turn():
    game = full("Ab", gnosis=1, dice=[1, 1]).play("escape with gnosis")
    assert game.refusal("escape with gnosis") == "needs 1 Gnosis, has 0"
    assert [s.gnosis for s in game.play("end; activate 2b; end").state.seats] == [1, 1]


def test_gnosis_needs_a_roll_and_the_full_rules():
    assert "does not go with" in full("A..b", gnosis=1).refusal("walk b1 with gnosis")
    basic = Game("Ab", gnosis=1).play("activate 1a")
    assert basic.refusal("seek with gnosis") == "Gnosis belongs to the full rules"


def test_a_standing_order_spends_gnosis_on_doom_keeping_the_lowest_and_on_initiative():
    game = full("A.b", gnosis=2, dice=[9, 3, 1, 8, 5], A=unit(states={"doom": 1}))
    game.play("gnosis doom on; gnosis initiative on; end; activate 2b; end")
    assert (game.pending, game.state.seats[0].gnosis) == ((1, "activate"), 0)


def test_a_standing_order_spends_gnosis_on_resistance():
    curse = ability("Hex", "effect", effect("lose-life", amount=1, resist=15), target="enemy")
    game = full("A.b", gnosis=1, dice=[1, 6], A=unit(abilities=(curse,)))
    assert game.play("gnosis resistance on", seat=2).play("use hex 2b")["b"].life == 12


def test_a_friend_intercepts_a_charge_and_the_charger_stops_in_front_of_it():
    game = full(GUARDED, dice=[4, 4]).play("charge 2b")
    assert game.pending == (2, "intercept")
    game.play("intercept 2c")
    assert (game.at("A"), game.at("c"), game["c"].ap) == ("c1", "d1", 3)
    assert (game.play("pass")["b"].life, game["c"].life) == (12, 7)


def test_a_friend_intercepts_a_shot_on_a_square_of_its_choice_and_may_react():
    game = full(GUARDED, dice=[4, 1], A=ARCHER).play("attack 2b")
    assert game.refusal("intercept 2c b1") == "c can intercept at d1, c1, e1"
    assert (game.play("intercept 2c e1; dodge").at("c"), game["c"].ap) == ("e1", 2)


def test_declining_to_intercept_leaves_the_defender_to_react():
    game = full(GUARDED).play("charge 2b; pass")
    assert (game.pending, game.at("A")) == ((2, "reaction"), "f1")


@pytest.mark.parametrize(
    ("drawing", "keys"),
    [
        (GUARDED, {"c": DRAINED}),
        (GUARDED, {"c": unit(states={"paralyzed": 1})}),
        (GUARDED, {"A": FLIER}),
        (f"{GUARDED} ...D...", {}),
        ("A.....b ....... ....... ...c...", {}),
        ("A.....b ..~~~.. ...c...", {}),
    ],
)
def test_only_a_free_friend_within_a_two_inch_walk_may_intercept(drawing, keys):
    assert full(drawing, **keys).play("charge 2b").pending == (2, "reaction")


def test_a_card_may_forbid_intercepting():
    arc = ability("Arc", "distance-attack", effect("forbid", action="intercept"), range=9)
    assert full(GUARDED, A=unit(abilities=(arc,))).play("use arc 2b").pending == (2, "reaction")


def test_a_flier_intercepts_a_flier():
    assert full(GUARDED, A=FLIER, c=FLIER).play("charge 2b").pending == (2, "intercept")


def test_an_ally_may_intercept():
    game = full(GUARDED, c=unit(seat=3), teams=[1, 2, 2]).play("charge 2b")
    assert (game.pending, game.play("intercept 3c").pending) == ((3, "intercept"), (3, "reaction"))


def test_a_hidden_unit_that_intercepts_is_revealed():
    game = full(GUARDED, c=unit(hidden=True)).play("charge 2b; intercept 2c")
    assert not game["c"].hidden and "c is revealed" in game.log


def test_an_attack_is_intercepted_only_once():
    keys = {"A": ARCHER, "c": unit(seat=3), "teams": [1, 2, 2]}
    drawing = "A.....b ..d.c.."
    assert full(drawing, **keys).play("attack 2b; pass").pending == (2, "intercept")
    assert full(drawing, **keys).play("attack 2b; intercept 3c").pending == (3, "reaction")


def test_nobody_intercepts_hand_to_hand_or_under_the_basic_rules():
    assert full("Ab. ..c").play("attack 2b").pending == (2, "reaction")
    assert Game(GUARDED).play("activate 1a; charge 2b").pending == (2, "reaction")
