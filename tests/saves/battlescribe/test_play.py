"""Translated abilities do in a game what their words say."""

from tests.helpers import Game, holding, unit
from tests.saves.battlescribe.test_grammar import ATTACK, CHARGE, REACTIVE, SHOT, read

DUMMY = unit(ap=0, defense=9, armor=2, max_life=40)


def having(*texts, **keys):
    abilities = [read(title, text).ability for title, text in texts]
    assert all(ability.automated for ability in abilities)
    return holding(*abilities, **{"attack": 5, "damage": 4, "max_ap": 6, "ap": 6, **keys})


def test_figures_and_armor_count_in_each_of_several_attacks():
    cut = (ATTACK, "+2 Damage / -2 Armor. Wren makes two attacks on the same target.")
    game = Game("Ab", dice=[4, 5], A=having(cut), b=DUMMY).play("activate a1; use cut b1")
    assert game["b"].life == 40 - 6 - 7


def test_an_area_attack_spares_friends_and_those_beyond_it():
    cut = (ATTACK, "Cut affects all enemies within 1 inch of her.")
    game = Game("cBAb.d", dice=[4], A=having(cut), B=DUMMY, b=DUMMY, c=DUMMY, d=DUMMY)
    game.play("activate c1; use cut d1")
    assert [game[letter].life for letter in "bcBd"] == [38, 38, 40, 40]


def test_further_ap_lengthen_a_shot():
    text = (
        "Distance 2. For each additional AP spent, Cut gets 3 inches of additional distance "
        "and +1 Damage."
    )
    game = Game("A.....b", dice=[4], A=having(("o+ — Cut (Ki, Ranged Attack)", text)), b=DUMMY)
    assert "range" in game.play("activate a1").refusal("use cut g1")
    game.play("use cut g1 with 1")
    assert (game["b"].life, game["A"].ap) == (37, 4)


def test_a_unit_that_cannot_move_cannot_charge_either():
    pin = (SHOT, "Distance 9. If Cut hits, they cannot move this turn. Effect 30.")
    game = Game("A...b", dice=[9, 1], A=having(pin), b=unit(max_life=40))
    game.play("activate a1; use cut e1; pass; end; activate e1")
    assert "forbids" in game.refusal("walk d1") and "forbids" in game.refusal("charge a1")


def test_a_follow_up_needs_its_charge_to_have_hit():
    jab = ("o — Jab (Ki, Attack)", "Can only be used after a successful charge.")
    for dice, follows in (([1, 1], False), ([9, 9, 9], True)):
        game = Game("A...b", dice=dice, A=having(jab, (CHARGE, "+1 Damage")), b=DUMMY)
        game.play("activate a1; use cut e1")
        if follows:
            assert game.play("use jab e1")["A"].ap == 2
        else:
            assert "only" in game.refusal("use jab e1")


def test_a_secondary_figure_holds_only_against_those_named():
    bane = ("Bane", "Her attacks against Dark units use her secondary Damage.")
    dark = unit(ap=0, defense=9, armor=2, max_life=40, faction="dark")
    game = Game("cAb", dice=[4, 4], A=having(bane), b=dark, c=DUMMY)
    game.play("activate b1; attack c1; attack a1")
    assert (game["b"].life, game["c"].life) == (33, 38)


def test_a_guard_answers_an_attack_on_a_friend():
    ward = (REACTIVE, "A friendly unit in her Control Zone gets +4 Defense for this attack.")
    game = Game("Ab.c", dice=[7], A=unit(attack=5), b=DUMMY, c=having(ward))
    game.play("activate a1; attack b1; use cut")
    assert (game["b"].life, game["c"].ap) == (40, 3)


def test_a_shot_opens_a_charge_on_the_same_target_and_that_a_blow():
    shot = ("o — First Step: Heron (Ki, Ranged Attack)", "Distance 9.")
    rush = (
        "o — Rush (Ki, Charge)",
        "Can only be used after she hits a unit with Heron. "
        "Rush's target must be the same as Heron's target was.",
    )
    jab = ("o — Jab (Ki, Attack)", "Can only be used after a successful charge.")
    game = Game("c...A...b", dice=[4] * 4, A=having(shot, rush, jab), b=DUMMY, c=DUMMY)
    game.play("activate e1; use first-step-heron i1")
    assert "only" in game.refusal("use rush a1")
    assert game.play("use rush i1; use jab i1")["b"].life == 40 - 2 - 4 - 2
