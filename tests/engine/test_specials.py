"""Special actions: their kinds, costs, limits, aims, upkeep and reactions."""

import pytest

from engine.cards.abilities import Spend
from engine.rules.stats import stat
from tests.engine.casting import active
from tests.helpers import ability, effect, holding, plus, unit

DRAINED = unit(ap=0)
ROUND = "end; activate 2b; end"
CUT = ability("Cut", "attack", plus("damage", 3), cost=3, type="ki")
BOLT = ability("Bolt", "distance-attack", plus("attack", 1), cost=2, range=4)
DUCK = ability("Duck", "dodge", plus("defense", 2), cost=2)
BRACE = ability("Brace", "reaction", plus("armor", 2), cost=1)
STANCE = ability("Stance", "effect", plus("attack", 2), cost=1, upkeep=2)
BOMB = ability("Bomb", "distance-attack", effect("blast", within=1), cost=2, range=9)


def mend(**keys):
    return ability("Mend", "effect", effect("heal", amount=1), **keys)


def test_a_special_attack_is_hand_to_hand_with_the_cards_changes_at_the_cards_cost():
    assert "must be adjacent" in active("A.b", A=holding(CUT, range=8)).refusal("use cut 2b")
    game = active("Ab", dice=[4], A=holding(CUT)).play("use cut 2b; pass")
    assert (game["A"].ap, game["b"].life, game.refusal("use cut 2b")) == (1, 6, "needs 3 AP, has 1")


def test_a_special_attack_may_reach_further():
    pike = holding(ability("Pike", "attack", cost=2, range=1))
    game = active("cA.b", A=pike).play("use pike 2b")
    assert game.refusal("counter") == "the attacker is not adjacent"


def test_a_distance_attack_needs_range_sight_and_freedom_and_suffers_cover():
    assert "the range is 4" in active("A.....b", A=holding(BOLT)).refusal("use bolt 2b")
    assert "line of sight" in active("A.#.b", A=holding(BOLT)).refusal("use bolt 2b")
    assert "engaged" in active("Ab", A=holding(BOLT)).refusal("use bolt 2b")
    assert "- 2 cover + 1 Bolt" in active("A.*.b", A=holding(BOLT)).play("use bolt 2b; pass").log


def test_a_special_charge_is_the_basic_one_with_the_cards_changes():
    rush = holding(ability("Rush", "charge", plus("run", 2), plus("damage", 1), cost=2), run=2)
    game = active("A....b", dice=[1, 2], A=rush, b=DRAINED)
    assert "beyond a charge" in game.refusal("charge 2b")
    assert (game.play("use rush 2b").at("A"), game["A"].ap, game["b"].life) == ("e1", 2, 8)
    assert "already moved" in game.refusal("walk d1")
    assert "engaged" in active("cA..b", A=rush).refusal("use rush 2b")


def test_a_special_movement_works_while_engaged_and_is_the_units_movement():
    blink = holding(ability("Blink", "movement", effect("teleport", amount=3), cost=1))
    game = active("bA#...", A=blink)
    assert 'the most is 3"' in game.refusal("use blink f1")
    assert game.play("use blink e1").at("A") == "e1"
    assert "already moved" in game.refusal("walk f1")


def test_a_special_dodge_is_the_one_dodge_at_the_cards_cost():
    game = active("Ab", dice=[6, 1], b=holding(DUCK, BRACE)).play("attack 2b; use duck")
    assert game.refusal("dodge") == "only one dodge or counter may answer an attack"
    assert (game.play("pass")["b"].ap, game["b"].life) == (2, 12)


def test_a_special_counter_changes_the_dodge_and_the_blow():
    turn = ability("Turn", "counter", plus("defense", 1), plus("attack", 3), cost=2)
    game = active("Ab", dice=[5, 1, 3], b=holding(turn)).play("attack 2b; use turn; pass")
    assert (game["b"].ap, game["b"].life, game["A"].life) == (2, 12, 9)


def test_different_reactions_may_answer_one_attack_each_once():
    game = active("Ab", dice=[9, 1], b=holding(BRACE)).play("attack 2b; use brace")
    assert game.refusal("use brace") == "Brace has already answered this attack"
    assert (game.play("dodge")["b"].life, game.pending, game.state.lasting) == (
        7,
        (1, "action"),
        (),
    )


def test_a_reaction_may_guard_a_friend_in_range_and_opens_the_prompt():
    ward = holding(ability("Ward", "reaction", plus("armor", 3), cost=1, target="friend", range=1))
    game = active("Ab.c", dice=[4], b=DRAINED, c=ward).play("attack 2b; use ward")
    assert (game["b"].life, game["c"].ap) == (12, 3)
    assert active("Ab..c", b=DRAINED, c=ward).play("attack 2b").pending == (1, "action")


def test_a_reaction_to_another_trigger_is_offered_and_may_be_declined():
    spite = ability(
        "Spite", "reaction", effect("lose-life", amount=2, to="target"), cost=1, trigger="damaged"
    )
    for answer, life in (("use spite", 10), ("pass", 12)):
        game = active("Ab", dice=[4], b=holding(spite)).play("attack 2b; pass")
        assert game.pending == (2, "offer")
        assert (game.play(answer)["A"].life, game.pending) == (life, (1, "action"))


def test_an_ability_is_refused_out_of_its_moment():
    tough = ability("Tough", "passive", plus("armor", 1))
    game = active("AC.b", A=holding(DUCK, tough), C=holding(CUT))
    assert "is a reaction" in game.refusal("use duck")
    assert game.refusal("use tough") == "Tough works by itself"
    assert game.refusal("use cut 2b") == "Cut is for C's own activation"
    assert 'did you mean "duck"' in game.refusal("use duk")


@pytest.mark.parametrize(
    ("keys", "uses", "reason", "next_turn"),
    [
        ({}, 1, "once a turn", True),
        ({"per_turn": 2}, 2, "twice a turn", True),
        ({"cost": 1, "per_game": 3}, 3, "3 times a game", False),
    ],
)
def test_limits_and_an_action_that_costs_nothing_is_once_a_turn(keys, uses, reason, next_turn):
    game = active("A.b", dice=[9, 1], A=holding(mend(**keys), life=1))
    game.play(";".join(["use mend"] * uses))
    assert reason in game.refusal("use mend")
    game.play(f"{ROUND}; activate 1a")
    if next_turn:
        assert game.play("use mend")["A"].life == 2 + uses
    else:
        assert reason in game.refusal("use mend")


@pytest.mark.parametrize(
    ("aim", "allowed"),
    [("self", "a"), ("friend", "ac"), ("other-friend", "c"), ("enemy", "b"), ("any", "acb")],
)
def test_an_ability_is_aimed_at_the_kind_of_unit_that_it_names(aim, allowed):
    for label in ("1a", "1c", "2b"):
        game = active("AC.b", A=holding(mend(target=aim)))
        if label[1] in allowed:
            assert game.play(f"use mend {label}").events[-1].kind == "use"
        else:
            game.refusal(f"use mend {label}")


def test_an_effect_reaches_the_control_zone_and_needs_sight_only_if_it_says_so():
    game = active("A.#......bc", A=holding(mend(target="enemy")))
    assert 'the range is 8"' in game.refusal("use mend 2c")
    game.play("use mend 2b")
    assert "sight" in active("A.#b", A=holding(mend(target="enemy", sight=True))).refusal(
        "use mend 2b"
    )


def test_a_hidden_unit_is_not_targeted_but_areas_reach_it():
    nova = ability("Nova", "effect", effect("lose-life", amount=1, to="enemies"))
    game = active("A.b", A=holding(mend(target="enemy"), nova), b=unit(hidden=True))
    assert game.refusal("use mend 2b") == "b is hidden"
    assert (game.play("use nova")["b"].life, game["b"].hidden) == (11, True)


@pytest.mark.parametrize(("target", "hidden"), [("1c", True), ("2b", False)])
def test_aiming_anything_at_an_enemy_reveals(target, hidden):
    game = active("AC.b", A=holding(mend(target="any"), hidden=True))
    assert game.play(f"use mend {target}")["A"].hidden == hidden


def test_a_reaction_aimed_at_an_enemy_reveals_too():
    snipe = ability(
        "Snipe", "reaction", effect("lose-life", amount=1), target="enemy", trigger="friend-removed"
    )
    game = active("Ab..c", dice=[9], b=unit(life=1, ap=0), c=holding(snipe, hidden=True))
    assert not game.play("attack 2b; use snipe 1a")["c"].hidden


@pytest.mark.parametrize(
    ("what", "too_much", "left"),
    [
        ("ap", "needs 5 AP, has 4", (1, 4, 3)),
        ("life", "more than 4 life", (3, 2, 3)),
        ("ire", "needs 4 ire", (3, 4, 1)),
    ],
)
def test_a_variable_amount_is_spent_and_scales_the_effect(what, too_much, left):
    surge = ability(
        "Surge",
        "effect",
        plus("attack", 2, per="spent"),
        cost=1,
        spend=Spend(what=what, least=1, most=4),
    )
    game = active("A.b", A=holding(surge, life=4, tokens={"ire": 3}))
    assert "spends 1 to 4" in game.refusal("use surge with 5")
    assert too_much in game.refusal("use surge with 4")
    user = game.play("use surge with 2")["A"]
    assert ((user.ap, user.life, user.tokens["ire"]), stat(game.state, user, "attack")) == (left, 9)


@pytest.mark.parametrize(("answer", "ap", "attack"), [("keep", 3, 7), ("drop stance", 5, 5)])
def test_an_upkeep_is_paid_or_the_effect_is_dropped(answer, ap, attack):
    game = active("A.b", A=holding(STANCE)).play("use stance")
    assert game.refusal("use stance") == "it is already in effect"
    assert game.play(ROUND).pending == (1, "upkeep")
    assert (game.play(answer)["A"].ap, stat(game.state, game["A"], "attack")) == (ap, attack)


def test_an_upkeep_that_cannot_be_paid_is_dropped_unasked():
    poor = active("A.b", A=holding(STANCE, ap=1, recovery=1)).play(f"use stance; {ROUND}")
    gag = ability("Gag", "effect", effect("state", state=("seal",), level=2), target="enemy")
    sealed = active("A.b", A=holding(STANCE), b=holding(gag))
    sealed.play("use stance; end; activate 2b; use gag 1a; end")
    for game in (poor, sealed):
        assert (game.pending[1], game.state.lasting) == ("activate", ())


def test_hiding_with_an_upkeep_ends_when_it_is_dropped_and_is_refused_while_engaged():
    fade = holding(ability("Fade", "effect", effect("hide"), cost=1, upkeep=1))
    assert "cannot hide while engaged" in active("Ab", A=fade).refusal("use fade")
    game = active("A.b", A=fade).play(f"use fade; {ROUND}")
    assert game["A"].hidden and not game.play("drop")["A"].hidden
    assert active("A..b", A=fade).play("use fade; charge 2b").state.lasting == ()


def test_an_area_attack_must_hit_its_target_first():
    game = active("A...bc", dice=[3], A=holding(BOMB)).play("use bomb 2b; pass")
    assert (game["c"].life, game.pending) == (12, (1, "action"))


def test_others_in_the_area_friends_too_choose_to_dodge_knowing_the_total():
    game = active("A...b.cd ........ ....C...", dice=[6, 3], A=holding(BOMB), c=unit(hidden=True))
    game.play("use bomb 2b; pass")
    assert (game.pending, game.state.attack.total) == ((1, "reaction"), 11)
    assert game.refusal("counter") == "a blast can only be dodged"
    game.play("dodge; pass")
    assert [game[letter].life for letter in "bCcd"] == [7, 12, 7, 12]


@pytest.mark.parametrize(("keeps", "attack"), [(False, 5), (True, 3)])
def test_an_effect_on_a_control_zone_ends_for_a_unit_that_leaves_it(keeps, attack):
    dread = ability("Dread", "effect", plus("attack", -2, to="enemies", resist=20, keeps=keeps))
    game = active("A.b.........", A=holding(dread)).play("use dread; end; activate 2b")
    assert stat(game.state, game["b"], "attack") == 3
    assert stat(game.play("run l1").state, game["b"], "attack") == attack


@pytest.mark.parametrize(
    ("drawing", "end", "life", "spent"),
    [
        ("Ab.~...", "e1", 9, False),
        ("Ab.*...", "c1", 7, True),
        ("Ab.#...", "c1", 6, True),
        ("Ab=....", "b1", 6, True),
        ("Ab.c...", "c1", 9, True),
        ("Ab.", "c1", 9, True),
        ("A.... .b... ..... ..... .....", "d4", 9, False),
    ],
)
def test_a_throw_goes_an_inch_a_life_until_something_stops_it(drawing, end, life, spent):
    heave = holding(ability("Heave", "attack", effect("throw"), cost=2))
    game = active(drawing, dice=[4], A=heave, b=DRAINED).play("use heave 2b")
    assert (game.at("b"), game["b"].life, game["b"].spent) == (end, life, spent)
