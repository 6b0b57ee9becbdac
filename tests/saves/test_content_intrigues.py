"""The built-in cards that need more of a position than `staging` sets up."""

import pytest

from engine.cards.abilities import Ability
from engine.model.records import Attack
from engine.rules.ability_costs import ability_range
from engine.rules.stats import innate_range, stat
from tests.helpers import Game, ability, advantage, effect, holding, plus, unit
from tests.saves.built_in import LIBRARY

CARD = LIBRARY.cards.advantages
SWORD = advantage("Sword", Ability(name="Edge", effects=(plus("damage", 3),)))
WARD = ability("Ward", "effect", plus("armor", 1), cost=1, upkeep=1, type="magical")


def with_card(key, *abilities, **keys):
    return unit(cards=[CARD[key]], abilities=abilities, **keys)


def against(game, letter, name, foe, mode="melee"):
    pair = (foe, letter) if name == "defense" else (letter, foe)
    attack = Attack(*(game[each].id for each in pair), mode)
    return stat(game.state, game[letter], name, attack)


def test_a_mark_helps_only_the_side_that_set_it_and_only_against_its_bearer():
    writ = [CARD["hunting-writ"]]
    game = Game("AB.c.d.e", army_cards={1: writ, 3: writ}, e=unit(seat=3))
    game.play("activate 1a; use name-the-quarry 2c")
    assert [against(game, "B", "damage", foe) for foe in "cd"] == [5, 4]
    assert against(game, "e", "damage", "c") == 4


def test_a_friend_is_stitched_once_a_turn_by_its_level():
    game = Game("AB..c", A=with_card("suture-kit"), B=unit(life=1, level=59))
    game.play("activate 1a; use stitch 1b")
    assert game["B"].life == 4
    assert "is not marked stitched" in game.refusal("use stitch 1b")


def test_a_shieldmate_looks_for_its_friend():
    game = Game("Ac.. .B.d", A=with_card("shieldmate"), B=unit(life=6))
    assert [against(game, "A", "defense", foe) for foe in "cd"] == [10, 9]
    assert stat(game.state, game["A"], "damage") == 4
    for drawing, damage in (("A........B.c", 5), ("A.........B.c", 4)):
        game = Game(drawing, A=with_card("shieldmate"), B=unit(life=5))
        assert stat(game.state, game["A"], "damage") == damage


def test_a_halving_comes_after_other_changes_and_rounds_up():
    swift = Ability(name="Swift", effects=(plus("run", 3),))
    game = Game("A.b", A=with_card("siege-plate", swift))
    assert [stat(game.state, game["A"], name) for name in ("run", "walk", "armor")] == [8, 8, 2]


def test_a_lens_raises_the_effect_of_magic_alone():
    def blinded(kind):
        flash = effect("state", state=("blind",), resist=15)
        spell = ability("Flash", "effect", flash, cost=1, target="enemy", type=kind)
        game = Game("A.b", dice=[6], A=with_card("focusing-lens", spell))
        return "blind" in game.play("activate 1a; use flash 2b")["b"].states

    assert blinded("magical") and not blinded("ki")


def test_a_lens_pays_for_the_first_upkeep_of_a_turn():
    other = ability("Edge", "effect", plus("damage", 1), cost=1, upkeep=1)
    game = Game("A.b", A=with_card("focusing-lens", WARD, other))
    game.play("activate 1a; use ward; use edge; end; activate 2b; end")
    assert game.state.pending.cost == 0
    assert game.play("keep").state.pending.cost == 1


def test_a_bell_ends_the_upkeep_of_the_nearest_enemy():
    game = Game("A.b.c", dice=[6], first=2, A=with_card("cracked-bell"), b=holding(WARD))
    game.play("activate 2b; use ward; end; activate 1a")
    assert "nearest" in game.refusal("use toll 2c")
    assert game.state.lasting and not game.play("use toll 2b").state.lasting


def test_equipment_is_taken_face_up_and_passed_on():
    game = Game("BAc", dice=[1], A=with_card("light-fingers"), c=unit(cards=[SWORD]))
    game.play("activate 1a")
    assert "no equipment" in game.refusal("use pass-along 1b")
    game.play("use lift 2c")
    assert [stat(game.state, game[letter], "damage") for letter in "ABc"] == [7, 4, 4]
    assert "A gets Sword from c" in game.log
    game.play("use pass-along 1b")
    assert [stat(game.state, game[letter], "damage") for letter in "ABc"] == [4, 7, 4]


def test_a_theft_is_allowed_whatever_a_face_down_card_is_and_shows_only_what_it_takes():
    game = Game("Ab", dice=[1], A=with_card("light-fingers"), b=with_card("old-scars"))
    game.play("activate 1a; use lift 2b")
    assert (game.state.cards[1].holder, game.state.cards[1].revealed) == (game["b"].id, False)


def test_stolen_equipment_does_nothing_for_a_thief_who_may_not_take_it():
    game = Game("Ab", dice=[1], A=with_card("light-fingers"), b=with_card("focusing-lens"))
    game.play("activate 1a; use lift 2b")
    assert game.state.cards[1].holder == game["A"].id
    assert {use.card for use in game.state.index.powers[game["A"].id]} == {0}


def test_a_spyglass_seeks_further_and_better_but_still_once_a_turn():
    hidden = {"b": unit(hidden=True), "c": unit(hidden=True)}
    game = Game("A" + "." * 12 + "bc", dice=[6], A=with_card("brass-spyglass"), **hidden)
    game.play("activate 1a; use sweep-the-field")
    assert (game["b"].hidden, game["c"].hidden) == (False, True)
    assert game.refusal("seek") == game.refusal("use sweep-the-field")


def test_a_spyglass_turns_cards_face_up():
    game = Game("A..b", A=with_card("brass-spyglass"), b=unit(cards=[SWORD]))
    assert game.play("activate 1a; use size-up 2b").state.cards[1].revealed


def test_a_cloak_shows_only_when_it_keeps_its_wearer_hidden():
    def sought(die):
        game = Game("A..b", dice=[die], b=with_card("ashen-cloak", hidden=True))
        return game.play("activate 1a; seek")["b"].hidden, game.state.cards[0].revealed

    assert [sought(die) for die in (7, 9, 10)] == [(True, False), (True, True), (False, False)]


def test_a_fret_halves_every_range_for_the_turn():
    bolt = ability("Bolt", "distance-attack", cost=2, range=12)
    game = Game("A..b", army_cards={1: [CARD["sea-fret"]]}, A=holding(bolt), b=unit(range=16))
    game.play("activate 1a; play sea-fret")
    assert ability_range(game.state, game.state.index.powers[0][0]) == 6
    assert innate_range(game.state, game["b"]) == 8
    assert innate_range(game.play("end; activate 2b; end").state, game["b"]) == 16


def test_a_dagger_counts_the_armor_and_breaks_only_in_its_own_wound():
    foe = unit(ap=0, armor=3, max_life=30)
    game = Game("Ab", dice=[4, 4], A=with_card("glass-dagger"), b=foe)
    game.play("activate 1a; attack 2b")
    assert (game["b"].life, game.state.cards[0].discarded) == (29, False)
    game.play("use glass-thrust 2b")
    assert (game["b"].life, game["b"].states) == (22, {"poison": 1})
    assert game.state.cards[0].discarded


def test_scars_count_whole_fives_of_life_lost_outside_a_charge():
    game = Game("Ab", A=with_card("old-scars", life=3))
    assert [against(game, "A", "damage", "b", mode) for mode in ("melee", "charge")] == [5, 4]


def test_scars_mend_only_by_a_death_in_the_zone():
    def life_after(gap):
        scarred, victim = with_card("old-scars", life=3), unit(ap=0, life=1)
        game = Game(f"A{'.' * gap}cB.d", dice=[9], A=scarred, c=victim)
        return game.play("activate 1b; attack 2c")["A"].life

    assert (life_after(8), life_after(9)) == (5, 3)


def test_a_leech_gives_only_the_life_that_it_takes():
    def lives(theirs, die):
        game = Game("Ab.c", dice=[die], A=with_card("leech-jar", life=3), b=unit(life=theirs))
        return game.play("activate 1a; use set-the-leech 2b")["A"].life, game["b"].life

    assert [lives(9, 6), lives(1, 6), lives(9, 7)] == [(5, 7), (4, 0), (3, 9)]


def test_a_leech_draws_one_level_of_poison():
    game = Game("AB.c", A=with_card("leech-jar"), B=unit(states={"poison": 2}))
    assert game.play("activate 1a; use draw-venom 1b")["B"].states == {"poison": 1}
    assert game.play("use draw-venom 1b")["B"].states == {}


def test_a_hood_helps_only_against_a_shot_through_woods():
    def defense(drawing, mode):
        return against(Game(drawing, A=with_card("forest-hood")), "A", "defense", "b", mode)

    assert [defense(*case) for case in (("A*b", "ranged"), ("A.b", "ranged"))] == [11, 9]
    assert defense("A*b", "charge") == 9


def test_a_hood_heals_once_for_each_attack_that_leaves_its_wearer_out_of_breath():
    def life_after(name, ap, word, **keys):
        blow = ability(name, "attack", effect(word, **keys), cost=2)
        hooded, still = with_card("forest-hood", blow, life=5, ap=ap), unit(ap=0, max_life=40)
        game = Game("Abc", dice=[9, 9], A=hooded, b=still, c=still)
        return game.play(f"activate 1a; use {name} 2b")["A"].life

    assert life_after("Burst", 3, "blast", within=1) == 6
    assert life_after("Flurry", 3, "attack") == 7
    assert life_after("Flurry", 4, "attack") == 5


@pytest.mark.parametrize(("blow", "life"), [("attack 2b", 8), ("use axe-wheel 2b", 5)])
def test_ulfa_is_healed_by_a_kill_unless_it_was_one_of_her_axe_wheel(blow, life):
    ulfa = unit(LIBRARY.cards.characters["ulfa-redmane"], life=5, ap=3)
    game = Game("Ab.c", dice=[9], A=ulfa, b=unit(ap=0, life=1))
    assert game.play(f"activate 1u; {blow}")["A"].life == life
