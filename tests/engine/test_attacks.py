"""Attacks, charges, shots, reactions and hiding."""

import pytest

from tests.engine.casting import active
from tests.helpers import Game, unit

DRAINED, ARCHER = unit(ap=0), unit(range=8)


def test_an_attack_needs_an_adjacent_enemy():
    game = active("CA.b")
    assert game.refusal("attack 2b") == 'b is 1" away; it must be adjacent'
    assert game.refusal("attack 1c") == "C is not an enemy"
    assert "must be adjacent" in active("A# #b").refusal("attack 2b")


def test_the_attacker_pays_then_the_defender_then_the_attack_and_dodge_dice_roll():
    game = active("Ab", dice=[9, 3]).play("attack 2b")
    assert (game["A"].ap, game.state.rolled, game.pending) == (2, 0, (2, "reaction"))
    assert (game.play("dodge")["b"].ap, game["b"].life) == (3, 7)
    assert "5 + die 9 = 14 against 9 + die 3 = 12. Hit: 4 + 2 - 1 armor = 5 damage" in game.log


@pytest.mark.parametrize(("die", "life"), [(3, 12), (4, 9), (5, 8), (10, 3)])
def test_a_total_that_meets_defense_hits_and_the_margin_adds_damage(die, life):
    assert active("Ab", dice=[die]).play("attack 2b; pass")["b"].life == life


def test_armor_can_stop_all_the_damage_of_a_hit():
    game = active("Ab", dice=[4], b=unit(armor=9)).play("attack 2b; pass")
    assert game["b"].life == 12 and game.events[-1].kind == "hit"


def test_at_no_life_a_unit_is_removed_and_its_square_is_free():
    game = active("Ab..c", dice=[10], b=unit(life=2)).play("attack 2b; pass")
    assert (game.at("b"), game["b"].life) == (None, 0)
    assert game.refusal("attack 2b") == "b is not on the board"
    assert game.play("walk b1").at("A") == "b1"


@pytest.mark.parametrize("dice", [[2, 7], [7, 2]])
def test_a_charge_adds_two_and_keeps_the_higher_of_two_dice(dice):
    game = active("A............b", dice=dice, b=DRAINED).play("charge 2b")
    assert (game.at("A"), game["A"].ap, game["b"].life) == ("m1", 1, 4)


@pytest.mark.parametrize(
    ("drawing", "reason"),
    [
        ("A.............b", 'b is beyond a charge of 12"'),
        ("Ab", "engaged with b: escape first"),
        ("A.#.b", "wall at c1 blocks the line of sight"),
        ("A.C.b", "C at c1 blocks the line of sight"),
        ("A.~.b", "rough ground at c1 blocks the line of charge"),
        ("A.=.b", "water at c1 blocks the line of charge"),
        ("A..*b", "woods at d1 blocks the line of charge"),
        ("A~.. ~... .... ...b", "rough ground at b1 blocks the line of charge"),
    ],
)
def test_a_charge_needs_sight_and_open_ground_within_the_run_value(drawing, reason):
    assert active(drawing).refusal("charge 2b") == reason


def test_a_charge_is_not_made_on_an_adjacent_enemy():
    assert active("Ab ..", dice=[6]).play("escape").refusal("charge 2b") == "b is adjacent already"


@pytest.mark.parametrize(
    ("drawing", "end"),
    [
        ("..... A...b .....", "d2"),
        ("..... A..~b .....", "d1"),
        (".A. ... .~. .b.", "a3"),
    ],
)
def test_a_charge_ends_on_the_nearest_square_then_the_topmost_then_the_leftmost(drawing, end):
    assert active(drawing).play("charge 2b").at("A") == end


def test_the_player_may_name_the_square_of_a_charge():
    game = active("...... A...b. ......")
    assert game.refusal("charge 2b c2") == "c2 is not adjacent to b"
    assert game.refusal("charge 2b f2") == "b at e2 blocks the line of charge"
    assert game.play("charge 2b d3").at("A") == "d3"


def test_a_shot_needs_range_sight_and_a_shooter_that_is_not_engaged():
    assert active("A........b", A=ARCHER).play("attack 2b").pending == (2, "reaction")
    assert active("A.........b", A=ARCHER).refusal("attack 2b") == 'b is 9" away; the range is 8"'
    assert "line of sight" in active("A.C.b", A=ARCHER).refusal("attack 2b")
    assert "engaged" in active("cA..b", A=ARCHER).refusal("attack 2b")


@pytest.mark.parametrize(
    ("drawing", "penalty"),
    [
        ("A.~=b", 0),
        ("A...bC", 1),
        ("A.**b", 2),
        ("A.*.bC", 3),
        ("A*. *.. ..b", 0),
        ("AbC", 0),
    ],
)
def test_a_shot_is_at_minus_one_into_a_fight_and_minus_two_into_cover(drawing, penalty):
    game = active(drawing, dice=[8], A=ARCHER, b=DRAINED).play("attack 2b")
    assert game["b"].life == 5 + penalty


def test_woods_cover_a_target_that_stands_in_them_and_do_not_hinder_a_shooter_in_them():
    game = Game("A*...*b", dice=[8], first=2, A=ARCHER).play("activate 2b; walk f1; end")
    game.play("activate 1a; walk d1; attack 2b; pass")
    assert "5 - 2 cover + die 8" in game.log
    game = active("A*..b", dice=[8], A=ARCHER).play("walk b1; attack 2b; pass")
    assert "cover" not in game.log


@pytest.mark.parametrize(
    ("defender", "reason"),
    [
        (DRAINED, "needs 1 AP, has 0"),
        (unit(states={"paralyzed": 1}), "it is paralyzed"),
        (unit(states={"berserk": 1}), "it is berserk"),
        (unit(innate=("damage-resistance",)), "Damage Resistance never dodges or counters"),
    ],
)
def test_a_defender_that_cannot_react_is_not_asked_and_the_log_says_why(defender, reason):
    game = active("Ab", dice=[1], b=defender).play("attack 2b")
    assert game.pending == (1, "action") and f"b cannot react: {reason}" in game.log


def test_a_dodge_counts_for_one_attack():
    game = active("Ab", dice=[4, 1, 4]).play("attack 2b; dodge; attack 2b; pass")
    assert game["b"].life == 9


def test_a_counter_costs_three_and_strikes_back_at_minus_two_after_a_miss():
    game = active("Ab", dice=[4, 1, 7]).play("attack 2b; counter")
    assert (game["b"].ap, game.pending) == (1, (1, "reaction"))
    assert (game.play("pass")["A"].life, game.pending) == (8, (1, "action"))


def test_a_counter_follows_a_hit_that_armor_stops_and_may_be_dodged_but_not_countered():
    game = active("Ab", dice=[7, 1, 9, 2], A=unit(ap=5), b=unit(armor=6)).play("attack 2b; counter")
    assert game.refusal("counter") == "a counterattack cannot be countered"
    assert (game.play("dodge")["A"].life, game["A"].ap) == (8, 2)


def test_damage_loses_the_counter_and_its_ap():
    game = active("Ab", dice=[9, 1]).play("attack 2b; counter")
    assert (game["b"].ap, game.state.rolled, game.pending) == (1, 2, (1, "action"))


def test_states_modify_a_counter():
    game = active("Ab", dice=[1, 1, 10], b=unit(states={"blind": 1}))
    assert "5 - 2 counter - 4 blind + die 10 = 9" in game.play("attack 2b; counter; pass").log


def test_a_counter_needs_three_ap_and_an_adjacent_attacker_such_as_a_charger():
    assert active("Ab", b=unit(ap=2)).play("attack 2b").refusal("counter") == "needs 3 AP, has 2"
    assert "not adjacent" in active("A.b", A=ARCHER).play("attack 2b").refusal("counter")
    assert active("A..b", dice=[1, 1, 1]).play("charge 2b; counter").pending == (1, "reaction")


def test_an_activation_ends_with_the_unit_that_a_counter_removes():
    game = active("Ab..C", dice=[1, 1, 9], A=unit(life=1)).play("attack 2b; counter; pass")
    assert (game.at("A"), game.pending) == (None, (2, "activate"))


@pytest.mark.parametrize("command", ["attack 2b", "charge 2b"])
def test_a_hidden_unit_cannot_be_attacked_or_charged(command):
    assert active("A..b", A=ARCHER, b=unit(hidden=True)).refusal(command) == "b is hidden"


@pytest.mark.parametrize(
    ("drawing", "command"), [("Ab", "attack 2b"), ("A..b", "attack 2b"), ("A..b", "charge 2b")]
)
def test_attacking_reveals_a_hidden_unit(drawing, command):
    assert not active(drawing, A=unit(hidden=True, range=8)).play(command)["A"].hidden


def test_moving_and_seeking_keep_a_unit_hidden():
    assert active("A...b", A=unit(hidden=True)).play("run d1; seek")["A"].hidden


@pytest.mark.parametrize(("die", "still_hidden"), [(7, "Cbcd"), (8, "Cd")])
def test_a_seek_of_eight_reveals_every_enemy_in_the_control_zone(die, still_hidden):
    game = active("AC.#b....cd", dice=[die], **dict.fromkeys("Cbcd", unit(hidden=True))).play(
        "seek"
    )
    assert "".join(letter for letter in "Cbcd" if game[letter].hidden) == still_hidden
    assert (game["A"].ap, game.refusal("seek")) == (3, "it may seek once a turn")


def test_a_larger_control_zone_seeks_further():
    game = active("A..........b", dice=[8], A=unit(zone=10), b=unit(hidden=True))
    assert not game.play("seek")["b"].hidden
