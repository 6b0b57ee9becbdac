"""Every word that effects are written in."""

from typing import get_args

import pytest

from engine.cards import vocabulary as v
from engine.cards.abilities import EffectOption
from tests.engine.casting import active, cast, figure, strike, user
from tests.helpers import Game, ability, effect, holding, plus, unit


@pytest.mark.parametrize("name", get_args(v.Stat))
def test_modify_changes_any_stat(name):
    before = figure(Game("A.b"), "A", name)
    assert figure(Game("A.b", A=user("passive", plus(name, 2))), "A", name) == before + 2


def test_set_replaces_the_printed_figure_and_other_changes_add_to_it():
    assert figure(cast(plus("armor", 1), effect("set", stat="armor", amount=5)), "b", "armor") == 6


def test_a_lower_maximum_takes_the_excess_with_it():
    game = cast(plus("life", -5, lasts="game"), plus("max-ap", -3, lasts="game"), b=unit())
    assert (game["b"].life, game["b"].ap) == (7, 2)


def test_a_bonus_to_range_gives_no_shot_but_setting_a_range_does():
    assert "adjacent" in active("A.b", A=user("passive", plus("range", 4))).refusal("attack 2b")
    game = active("A.b", A=user("passive", effect("set", stat="range", amount=4)))
    assert game.play("attack 2b").pending == (2, "reaction")


@pytest.mark.parametrize("verb", ["escape", "seek"])
def test_escape_and_seek_bonuses_add_to_the_die(verb):
    assert (
        "die 4 + 2 It = 6"
        in active("Ab", dice=[4], A=user("passive", plus(verb, 2))).play(verb).log
    )


@pytest.mark.parametrize(("amount", "life"), [(2, 9), (99, 8)])
def test_pierce_ignores_armor_down_to_none(amount, life):
    assert strike(effect("pierce", amount=amount), b=unit(ap=0, armor=3))["b"].life == life


def test_extra_dice_keep_the_highest():
    assert strike(effect("dice", amount=2), dice=[1, 6, 2])["b"].life == 7
    game = active("Ab", dice=[9, 1, 6], b=user("dodge", effect("dodge-dice", amount=1)))
    assert game.play("attack 2b; use it")["b"].life == 12


def test_grant_gives_an_innate_ability():
    game = active("A#..b", A=user("effect", effect("grant", innate="flight")))
    assert "no path" in game.refusal("walk c1") and game.play("use it; walk c1").at("A") == "c1"


def test_immune_keeps_a_state_off():
    game = cast(effect("immune", state=("blind",)), effect("state", state=("blind", "slow")))
    assert game["b"].states == {"slow": 1}


def test_cost_changes_an_action_but_one_that_repeats_is_never_free():
    cheap = (effect("cost", action=action, amount=-3) for action in ("walk", "attack"))
    assert active("A...b", A=user("passive", *cheap)).play("walk d1; attack 2b")["A"].ap == 3


@pytest.mark.parametrize("change", [-1, 1])
@pytest.mark.parametrize("action", ["attack", "charge", "dodge", "counter", "walk"])
@pytest.mark.parametrize("kind", ["attack", "distance-attack", "charge", "dodge", "counter"])
def test_cost_changes_the_special_forms_of_its_action_and_no_others(kind, action, change):
    special = ability("It", kind, cost=2, range=8 if kind == "distance-attack" else None)
    horn = ability("Horn", "passive", effect("cost", action=action, amount=change))
    drawing = "A...b" if kind in ("charge", "distance-attack") else "Ab"
    game = Game(drawing, dice=[1, 9], A=holding(special, horn, ap=5), b=unit(ap=2, max_life=99))
    if kind in ("dodge", "counter"):
        game.play("activate 1a; end; activate 2b; attack 1a; use it")
    else:
        game.play("activate 1a; use it 2b")
    changed = action == kind.removeprefix("distance-")
    assert f"({2 + change * changed} AP)" in next(e.text for e in game.events if e.kind == "use")


@pytest.mark.parametrize(("kind", "left"), [("dodge", 5), ("counter", 4)])
def test_a_discount_can_make_a_special_dodge_free_but_no_other_special_action(kind, left):
    cheap = ability("Cheap", "passive", effect("cost", action="special", amount=-3))
    game = Game("Ab", A=unit(ap=5), b=holding(ability("It", kind, cost=2), cheap, ap=5))
    assert game.play("activate 1a; attack 2b; use it")["b"].ap == left


@pytest.mark.parametrize(
    ("action", "command"),
    [
        *((verb, f"{verb} b1") for verb in ("walk", "run")),
        *((verb, f"{verb} 2b") for verb in ("charge", "attack")),
        ("seek", "seek"),
        ("move", "walk b1"),
        ("move", "charge 2b"),
        *((word, "use bolt 2b") for word in ("special", "magical")),
    ],
)
def test_forbid_stops_an_action(action, command):
    bolt = ability("Bolt", "distance-attack", cost=1, range=8, type="magical")
    ban = user("passive", effect("forbid", action=action, to="enemies"))
    assert active("A..b", A=holding(bolt, range=8), b=ban).refusal(command) == "It forbids it"


@pytest.mark.parametrize(
    ("action", "asked"), [("dodge", False), ("react", False), ("counter", True)]
)
def test_an_attack_may_forbid_a_reaction(action, asked):
    game = strike(effect("forbid", action=action), b=unit())
    assert (game.pending == (2, "reaction")) == asked
    assert not asked or game.refusal("counter") == "It forbids it"


def test_forbid_stops_healing_hiding_and_being_moved():
    bans = (effect("forbid", action=action) for action in ("heal", "hide", "throw"))
    game = cast(
        *bans, effect("heal", amount=2), effect("hide"), effect("push", amount=2), b=unit(life=5)
    )
    assert (game["b"].life, game["b"].hidden, game.at("b")) == (5, False, "d1")


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ({"state": ("slow",)}, {"haste", "doom"}),
        ({"state": ("harmful",)}, {"haste"}),
        ({"state": ("helpful",)}, {"slow", "doom"}),
        ({"state": ("harmful",), "amount": 1}, {"haste", "slow"}),
    ],
)
def test_cure_removes_states_the_worst_first(keys, left):
    ailing = unit(states={"haste": 1, "slow": 1, "doom": 1})
    assert set(cast(effect("cure", **keys), b=ailing)["b"].states) == left


@pytest.mark.parametrize(
    ("word", "amount", "then"),
    [
        ("heal", 2, (7, 2)),
        ("heal", 20, (12, 2)),
        ("lose-life", 3, (2, 2)),
        ("ap", 9, (5, 5)),
        ("ap", -9, (5, 0)),
    ],
)
def test_life_and_ap_change_within_their_bounds(word, amount, then):
    victim = cast(effect(word, amount=amount), b=unit(life=5, ap=2, armor=9))["b"]
    assert (victim.life, victim.ap) == then


def test_tokens_gather_up_to_their_most_and_may_scale_an_amount():
    gather = effect("tokens", name="Ire", amount=2, most=3)
    game = active("A.b", A=user("effect", gather, plus("damage", 2, per="ire")))
    assert (game.play("use it; use it")["A"].tokens, figure(game, "A", "damage")) == (
        {"ire": 3},
        10,
    )


def test_an_amount_may_scale_with_the_life_lost():
    assert strike(effect("heal", amount=2, per="damage"), me={"life": 1})["A"].life == 7


@pytest.mark.parametrize(
    ("word", "drawing", "end"),
    [("push", "A..b.*..", "g1"), ("push", "A..b.#..", "e1"), ("pull", "A..b....", "b1")],
)
def test_a_push_or_a_pull_stops_without_harm(word, drawing, end):
    game = cast(effect(word, amount=3), drawing=drawing)
    assert (game.at("b"), game["b"].life, game["b"].spent) == (end, 12, False)


def test_move_asks_where_and_walks_while_teleport_jumps():
    game = cast(effect("move", amount=2), drawing="A..b#...")
    assert game.pending == (1, "place") and "no path" in game.refusal("place f1")
    assert game.play("place c1").at("b") == "c1"
    assert (
        cast(effect("teleport", amount=2), drawing="A..b#...").play("place 2b f1").at("b") == "f1"
    )
    assert cast(effect("move", amount=2)).play("pass").at("b") == "d1"
    assert cast(effect("move", amount=2), drawing="A#b#").pending == (1, "action")


def test_escape_needs_no_roll():
    assert (
        active("bA.", A=user("effect", effect("escape"))).play("use it; walk c1").state.rolled == 0
    )


def test_reveal_finds_hidden_units():
    game = active("A.b", A=user("effect", effect("reveal", to="enemies")), b=unit(hidden=True))
    assert not game.play("use it")["b"].hidden


@pytest.mark.parametrize(("basic", "life"), [(False, 0), (True, 2)])
def test_extra_attacks_carry_the_ability_unless_basic_and_do_not_multiply(basic, life):
    game = strike(plus("damage", 1), effect("attack", amount=2, basic=basic), dice=[4, 4, 4])
    assert (game["b"].life, game.state.rolled) == (life, 3)


def test_an_extra_attack_lapses_once_its_target_is_out_of_reach():
    assert strike(effect("push", amount=2), effect("attack")).state.rolled == 1


@pytest.mark.parametrize(("reach", "rolled"), [(None, 1), (2, 1), (8, 2)])
def test_a_unit_shoots_back_only_with_a_range_of_its_own(reach, rolled):
    riposte = user("passive", effect("attack", on="damaged"), me={"ap": 0, "range": reach})
    game = active("A....b", dice=[4], A=unit(range=8, ap=2), b=riposte).play("attack 2b")
    assert game.state.rolled == rolled


@pytest.mark.parametrize("answer", ["sap strength", "2"])
def test_choose_takes_one_option_by_name_or_number(answer):
    burn = EffectOption(name="Burn", effects=(effect("lose-life", amount=2),))
    sap = EffectOption(name="Sap Strength", effects=(plus("damage", -1),))
    game = cast(effect("choose", options=(burn, sap)))
    assert game.refusal("choose both") == "choose burn or sap-strength"
    assert (game.play(f"choose {answer}")["b"].life, figure(game, "b", "damage")) == (12, 3)


def test_a_blast_that_is_chosen_knows_the_attack_total():
    wide = EffectOption(name="Wide", effects=(effect("blast", within=3, to="enemies"),))
    game = strike(effect("choose", options=(wide, EffectOption(name="Plain", effects=()))))
    assert (game.play("choose wide; pass")["c"].life, game.pending) == (9, (1, "action"))
