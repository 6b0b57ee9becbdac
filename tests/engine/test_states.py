"""States, and resisting an effect."""

import pytest

from tests.helpers import Game, ability, effect, plus, unit

ROUND = "activate 1a; end; activate 2b; end"


def under(*names, level=2, **keys):
    return unit(states=dict.fromkeys(names, level), **keys)


def caster(*effects, **keys):
    return unit(abilities=(ability("Hex", "effect", *effects, cost=1, target="any"),), **keys)


HEXER = caster(effect("state", state=("slow",), level=2, resist=15))


@pytest.mark.parametrize(("die", "states"), [(5, {"slow": 2}), (6, {})])
def test_resistance_must_exceed_the_difficulty(die, states):
    assert Game("A.b", dice=[die], A=HEXER).play("activate 1a; use hex 2b")["b"].states == states


def test_friends_resist_a_harmful_effect_but_not_a_helpful_one():
    helper = caster(effect("state", state=("haste",), resist=15))
    assert Game("AC.b", A=helper).play("activate 1a; use hex 1c").state.rolled == 0
    assert Game("AC.b", A=HEXER).play("activate 1a; use hex 1c").state.rolled == 1


def test_effects_with_one_difficulty_are_resisted_with_one_roll():
    both = caster(plus("attack", -1, resist=15), effect("lose-life", amount=2, resist=15))
    game = Game("A.b", dice=[1], A=both).play("activate 1a; use hex 2b")
    assert (game.state.rolled, game["b"].life, len(game.state.lasting)) == (1, 10, 1)


def test_a_state_loses_a_level_each_upkeep():
    game = Game("A.b", dice=[9, 1], A=unit(states={"shield": 2, "blind": 1})).play(ROUND)
    assert game["A"].states == {"shield": 1}


@pytest.mark.parametrize(("held", "then"), [(1, 2), (3, 3)])
def test_applied_again_the_higher_level_stands(held, then):
    game = Game("A.b", dice=[1], A=HEXER, b=under("slow", level=held))
    assert game.play("activate 1a; use hex 2b")["b"].states == {"slow": then}


@pytest.mark.parametrize("immune", ["slow", "harmful"])
def test_immunity_keeps_a_state_off(immune):
    game = Game("A.b", dice=[1], A=HEXER, b=unit(immune=(immune,)))
    assert game.play("activate 1a; use hex 2b")["b"].states == {}


@pytest.mark.parametrize(
    ("names", "recovery", "ap"),
    [(["haste"], 3, 5), (["slow"], 3, 3), (["haste", "slow"], 3, 4), (["slow"], 0, 1)],
)
def test_haste_and_slow_change_recovery_before_they_wear_off(names, recovery, ap):
    assert Game("A.b", A=under(*names, level=1, ap=1, recovery=recovery)).play(ROUND)["A"].ap == ap


def test_shield_adds_four_armor_and_blind_takes_four_attack():
    game = Game("Ab", dice=[10], A=under("blind"), b=under("shield"))
    assert game.play("activate 1a; attack 2b; pass")["b"].life == 11


def test_protection_adds_four_resistance():
    game = Game("A.b", dice=[2], A=HEXER, b=under("protection")).play("activate 1a; use hex 2b")
    assert "resists Hex: 10 + 4 protection + die 2 = 16" in game.log


@pytest.mark.parametrize(("life", "then"), [(5, 7), (11, 12)])
def test_healing_gives_two_life_in_recovery_up_to_the_maximum(life, then):
    assert Game("A.b", A=under("healing", life=life)).play(ROUND)["A"].life == then


@pytest.mark.parametrize(("command", "life"), [("walk c1", 12), ("walk d1", 11), ("run d1", 10)])
def test_poison_takes_a_life_for_each_ap_whatever_the_armor(command, life):
    game = Game("A.....b", A=under("poison", "shield")).play(f"activate 1a; {command}")
    assert game["A"].life == life


def test_poison_waits_for_the_whole_exchange():
    game = Game("Ab", dice=[1, 1, 1, 1], A=under("poison"), b=under("poison"))
    game.play("activate 1a; attack 2b; counter")
    assert (game["A"].life, game["b"].life) == (12, 12)
    assert (game.play("dodge")["A"].life, game["b"].life) == (9, 9)


def test_poison_takes_the_defender_first():
    game = Game("Ab", dice=[1, 1], A=under("poison", life=1), b=under("poison", life=1))
    assert game.play("activate 1a; attack 2b; dodge").state.winners == (1,)


def test_poison_takes_nothing_once_the_game_has_ended():
    game = Game("Ab", dice=[9], A=under("poison", life=1), b=unit(life=1, ap=0))
    assert (game.play("activate 1a; attack 2b").state.winners, game["A"].life) == ((1,), 1)


def test_poison_is_not_damage():
    grudge = ability("Grudge", "passive", effect("tokens", name="ire", amount=1, on="damaged"))
    game = Game("A.b", A=under("poison", abilities=(grudge,))).play("activate 1a; seek")
    assert (game["A"].life, game["A"].tokens) == (11, {})


def test_seal_stops_special_actions_but_not_basic_ones():
    game = Game("A.b", A=caster(effect("heal", amount=1), states={"seal": 1})).play("activate 1a")
    assert game.refusal("use hex 1a") == "sealed: no special actions"
    assert game.play("seek")["A"].ap == 3


def test_a_paralyzed_unit_is_not_activated_but_recovers():
    game = Game("AC.b", dice=[9, 1], A=under("paralyzed", level=1, ap=0))
    assert game.refusal("activate 1a") == "A is paralyzed"
    game.play("activate 1c; end; activate 2b; end; activate 1a")
    assert (game.state.turn, game["A"].ap) == (2, 3)


def test_turns_pass_while_everyone_is_paralyzed():
    assert Game("A.b", A=under("paralyzed", level=3), b=under("paralyzed", level=3)).state.turn == 4


@pytest.mark.parametrize(("level", "die", "over"), [(2, 7, False), (2, 8, True), (1, 8, True)])
def test_doom_removes_on_an_eight_whenever_it_loses_a_level(level, die, over):
    assert Game("A.b", dice=[die], A=under("doom", level=level)).play(ROUND).state.over == over


def test_a_berserk_unit_hits_harder_and_attacks_while_it_can():
    game = Game("Ab", dice=[3, 1], A=under("berserk", ap=5), b=unit(ap=0)).play("activate 1a")
    assert "can attack b" in game.refusal("end")
    assert "can attack b" in game.play("attack 2b").refusal("end")
    assert game["b"].life == 8
    assert "only attack, charge or move" in game.play("attack 2b").refusal("escape")
    assert "only attack, charge or move" in game.refusal("seek")
    assert game.play("end")["A"].spent


def test_a_berserk_unit_charges_the_nearest_enemy_that_it_can():
    game = Game("b.A...c ..#.... ..d....", A=under("berserk"), b=unit(hidden=True))
    game.play("activate 1a")
    for command in ("end", "walk d1", "run d1"):
        assert "can charge c" in game.refusal(command)
    assert game.play("charge 2c").pending == (2, "reaction")
    far = Game("b..A...c", A=under("berserk")).play("activate 1a")
    assert "must charge the nearest: b" in far.refusal("charge 2c")


@pytest.mark.parametrize("target", ["2b", "2c"])
def test_the_owner_chooses_among_equally_near_enemies(target):
    game = Game("b..A..c", A=under("berserk")).play(f"activate 1a; charge {target}")
    assert game.pending == (2, "reaction")


def test_a_berserk_unit_moves_when_it_can_do_neither_and_then_must_attack():
    game = Game("A.~.b", A=under("berserk")).play("activate 1a; walk d1")
    assert "can attack b" in game.refusal("end")
