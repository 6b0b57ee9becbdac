"""Every word, trigger, recipient, condition and duration that cards are written in."""

from typing import get_args

import pytest

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Choice, Condition, UnitTest
from engine.rules.stats import stat
from tests.helpers import Game, ability, effect, holding, plus, unit

DRAINED = unit(ap=0)
ROUND = "end; activate 2b; end"
MARK = {"name": "mark", "amount": 1}


def user(kind, *effects, me=None, **keys):
    paid = {} if kind == "passive" else {"cost": 1}
    return holding(ability("It", kind, *effects, **paid | keys), **me or {})


def active(drawing, **keys):
    return Game(drawing, **keys).play("activate 1a")


def cast(*effects, drawing="A..b....", b=DRAINED):
    return active(drawing, A=user("effect", *effects, target="enemy"), b=b).play("use it 2b")


def strike(*effects, dice=(4,), b=DRAINED, drawing="Ab...c", me=None):
    return active(drawing, dice=dice, A=user("attack", *effects, me=me), b=b).play("use it 2b")


def figure(game, letter, name):
    return stat(game.state, game[letter], name)


def marked(game):
    return "".join(u.name * u.tokens.get("mark", 0) for u in game.state.units)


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
    burn = Choice(name="Burn", effects=(effect("lose-life", amount=2),))
    sap = Choice(name="Sap Strength", effects=(plus("damage", -1),))
    game = cast(effect("choose", options=(burn, sap)))
    assert game.refusal("choose both") == "choose burn or sap-strength"
    assert (game.play(f"choose {answer}")["b"].life, figure(game, "b", "damage")) == (12, 3)


def test_a_blast_that_is_chosen_knows_the_attack_total():
    wide = Choice(name="Wide", effects=(effect("blast", within=3, to="enemies"),))
    game = strike(effect("choose", options=(wide, Choice(name="Plain", effects=()))))
    assert (game.play("choose wide; pass")["c"].life, game.pending) == (9, (1, "action"))


@pytest.mark.parametrize("kind", ["attack", "passive"])
@pytest.mark.parametrize(
    ("die", "defender", "fired"),
    [
        (1, {}, "miss after"),
        (4, {"armor": 9}, "hit after"),
        (4, {}, "hit damage after"),
        (4, {"life": 1}, "hit damage kill after"),
    ],
)
def test_an_attackers_triggers(kind, die, defender, fired):
    marks = (
        effect("tokens", name=on, amount=1, on=on)
        for on in ("hit", "miss", "damage", "kill", "after")
    )
    game = active("Ab..c", dice=[die], A=user(kind, *marks), b=unit(ap=0, **defender))
    assert (
        " ".join(game.play("use it 2b" if kind == "attack" else "attack 2b")["A"].tokens) == fired
    )


@pytest.mark.parametrize(
    ("dice", "answer", "fired"),
    [
        ([1], "pass", "attacked"),
        ([4, 1], "dodge", "attacked dodged"),
        ([4], "pass", "attacked damaged"),
    ],
)
def test_a_defenders_triggers(dice, answer, fired):
    marks = (effect("tokens", name=on, amount=1, on=on) for on in ("attacked", "dodged", "damaged"))
    game = active("Ab", dice=dice, b=user("passive", *marks)).play(f"attack 2b; {answer}")
    assert " ".join(game["b"].tokens) == fired


def test_a_removal_is_heard_by_the_unit_its_friends_and_its_enemies():
    marks = (effect("tokens", name=on, amount=1, on=on) for on in v.HEARD_BY_ALL)
    listener = user("passive", *marks)
    bomb = user(
        "passive",
        effect("lose-life", amount=2, on="removed", to="everyone", within=0),
        me={"life": 1},
    )
    game = active("Ab..c", dice=[4], A=listener, b=bomb, c=listener).play("attack 2b; pass")
    assert (game["A"].life, game["A"].tokens) == (10, {"enemy-removed": 1})
    assert (game["c"].life, game["c"].tokens) == (12, {"friend-removed": 1})


def test_an_area_round_a_victim_is_found_after_it_is_removed():
    gore = user(
        "passive", effect("tokens", **MARK, on="kill", to="enemies", within=0, around="target")
    )
    assert marked(active("Abc", dice=[4], A=gore, b=unit(life=1, ap=0)).play("attack 2b")) == "c"


def test_the_turns_triggers_come_in_order():
    moments = ("activation", "upkeep", "recovery", "start")
    game = active(
        "A.b", A=user("passive", *(effect("tokens", name=on, amount=1, on=on) for on in moments))
    )
    assert list(game.play(ROUND)["A"].tokens) == ["start", "activation", "recovery", "upkeep"]


@pytest.mark.parametrize(
    ("keys", "reached"),
    [
        ({"to": "self"}, "A"),
        ({"to": "target"}, "b"),
        ({"to": "friends"}, "ACe"),
        ({"to": "other-friends"}, "Ce"),
        ({"to": "other-friends", "within": 0}, "C"),
        ({"to": "enemies"}, "b"),
        ({"to": "everyone"}, "Cbe"),
        ({"to": "everyone", "within": 1, "around": "target"}, "be"),
        ({"to": "army"}, "ACD"),
        ({"to": "enemy-armies"}, "bf"),
        ({"to": "army", "only": UnitTest(character=("d",))}, "D"),
    ],
)
def test_an_effect_reaches_its_recipients(keys, reached):
    caster = user("effect", effect("tokens", **MARK, **keys), target="enemy")
    game = active("AC.e.b.......D.f", A=caster, e=unit(seat=3), teams=[1, 2, 1])
    assert marked(game.play("use it 2b")) == reached


def test_an_area_may_be_aimed_at_a_square():
    game = active(
        "A..b.c.d",
        A=user(
            "effect", effect("tokens", **MARK, to="enemies", within=0), target="square", range=3
        ),
    )
    assert 'the range is 3"' in game.refusal("use it g1")
    assert marked(game.play("use it e1")) == "bc"


def test_an_aura_covers_whoever_is_in_it_now_and_two_alike_count_once():
    banner = user("passive", plus("defense", 1, to="other-friends", within=1))
    game = active("CDA....b", C=banner, D=banner)
    assert figure(game, "A", "defense") == 10
    assert figure(game.play("walk e1"), "A", "defense") == 9


@pytest.mark.parametrize(
    ("test", "passing", "failing"),
    [
        ({"status": ("hurt",)}, {"life": 11}, {}),
        (
            {"status": ("blind", "slow")},
            {"states": {"blind": 1, "slow": 1}},
            {"states": {"slow": 1}},
        ),
        ({"not_status": ("haste",)}, {}, {"states": {"haste": 1}}),
        ({"faction": ("dark", "light")}, {"faction": "dark"}, {}),
        ({"classes": ("mystic",)}, {"classes": ("warrior", "mystic")}, {}),
        ({"organization": ("wanderer",)}, {}, {"organization": "church"}),
        ({"level_at_least": 41}, {"level": 41}, {}),
        ({"level_at_most": 40}, {}, {"level": 41}),
        ({"life_at_least": 12}, {}, {"life": 11}),
        ({"life_at_most": 5}, {"life": 5}, {"life": 6}),
        ({"tokens": "ire", "tokens_at_least": 2}, {"tokens": {"ire": 2}}, {"tokens": {"ire": 1}}),
    ],
)
def test_a_condition_tests_the_other_unit(test, passing, failing):
    picky = user("attack", when=Condition(other=UnitTest(**test)))
    assert active("Ab", A=picky, b=unit(**passing)).play("use it 2b").pending == (2, "reaction")
    assert (
        active("Ab", A=picky, b=unit(**failing))
        .refusal("use it 2b")
        .startswith("only if the target")
    )


@pytest.mark.parametrize(
    ("when", "first"),
    [
        (Condition(user=UnitTest(status=("moved",))), "walk b1"),
        (Condition(user=UnitTest(status=("engaged",))), "walk c1"),
        (Condition(other=UnitTest(status=("hurt",))), "attack 2b"),
        (Condition(within=1), "walk b1"),
        (Condition(beyond=2), "walk a2"),
        (Condition(after=("seek", "run")), "run b1"),
        (Condition(after_hit=True), "attack 2b"),
        (Condition(same_target=True), "attack 2b"),
        (Condition(from_turn=2), f"{ROUND}; activate 1a"),
    ],
)
def test_a_condition_comes_to_hold(when, first):
    picky = user("effect", effect("tokens", **MARK), target="enemy", when=when, me={"range": 8})
    game = active("A..b ....", dice=[9, 1], A=picky, b=DRAINED)
    assert game.refusal("use it 2b").startswith("only")
    assert marked(game.play(f"{first}; use it 2b")) == "b"


def test_a_follow_up_needs_the_very_last_action_and_its_target():
    combo = user("attack", when=Condition(after=("attack",), same_target=True))
    game = active("bAc", dice=[1, 1], A=combo, b=DRAINED).play("attack 2b")
    assert game.refusal("use it 2c") == "only right after an attack on the same target"
    assert "only right after" in game.play("seek").refusal("use it 2b")


@pytest.mark.parametrize(
    ("drawing", "command", "tags"),
    [
        ("Ab", "attack 2b", "melee basic"),
        ("A.b", "attack 2b", "ranged basic"),
        ("A.b", "charge 2b", "melee charge basic"),
        ("Ab", "use cut 2b", "melee special ki"),
    ],
)
def test_a_condition_tests_the_attacks_kind_and_type(drawing, command, tags):
    marks = [
        effect("tokens", name=tag, amount=1, on="attacked", when=Condition(attack=(tag,)))
        for tag in get_args(v.AttackTag)
    ]
    cut = holding(ability("Cut", "attack", cost=1, type="ki"), range=8)
    assert (
        " ".join(active(drawing, A=cut, b=user("passive", *marks)).play(command)["b"].tokens)
        == tags
    )


def test_a_follow_up_to_a_move_is_allowed_after_acting_and_moving():
    combo = user("attack", when=Condition(after=("walk",)))
    game = active("A.b", dice=[1, 4], A=combo, b=DRAINED).play("seek; walk b1; use it 2b")
    assert game["b"].life == 9 and "acted and then moved" in game.refusal("attack 2b")


def test_a_critical_can_have_effects_of_its_own():
    deep = plus("damage", 2, when=Condition(attack=("critical",)))
    keen = {"innate": ("critical-mastery",)}
    assert [strike(deep, dice=[die], me=keen)["b"].life for die in (8, 9)] == [5, 2]


@pytest.mark.parametrize(("hidden", "life", "marks"), [(True, 6, "b"), (False, 9, "")])
def test_an_attack_from_hiding_counts_as_hidden_to_its_end(hidden, life, marks):
    unseen = Condition(user=UnitTest(status=("hidden",)))
    sting = effect("tokens", **MARK, to="target", when=unseen)
    game = strike(plus("damage", 3, when=unseen), sting, me={"hidden": hidden})
    assert (game["b"].life, marked(game), game["A"].hidden) == (life, marks, False)


@pytest.mark.parametrize(
    ("lasts", "figures"), [("attack", [6, 4, 4]), ("turn", [6, 6, 4]), ("game", [6, 6, 6])]
)
def test_an_effect_lasts_for_an_attack_the_turn_or_the_game(lasts, figures):
    game = active("Ab", dice=[1], A=user("effect", plus("damage", 2, lasts=lasts)), b=DRAINED)
    assert [
        figure(game.play(step), "A", "damage") for step in ("use it", "attack 2b", ROUND)
    ] == figures


@pytest.mark.parametrize(("lasts", "damage"), [("turn", 6), ("game", 8)])
def test_an_ability_stacks_with_itself_only_if_it_lasts_the_game(lasts, damage):
    game = active("A.b", A=user("effect", plus("damage", 2, lasts=lasts))).play("use it; use it")
    assert figure(game, "A", "damage") == damage


@pytest.mark.parametrize("keys", [{"upkeep": 1}, {}])
def test_what_is_kept_up_or_covers_a_zone_ends_with_its_source(keys):
    curse = user(
        "effect",
        plus("armor", -1, to="enemies", resist=20),
        me={"life": 2, "states": {"poison": 1}},
        **keys,
    )
    game = active("A.b.C", A=curse).play("use it")
    assert figure(game, "b", "armor") == 0
    assert (game.play("seek").at("A"), figure(game, "b", "armor")) == (None, 1)


def test_abilities_that_set_each_other_off_for_ever_are_stopped():
    echo = user(
        "passive",
        effect("attack", on="attacked"),
        me={"ap": 2, "damage": 0, "armor": 99, "innate": ("damage-resistance",)},
    )
    game = active("Ab", A=echo, b=echo).play("attack 2b")
    assert game.pending == (1, "action") and game.log.count("the chain ends") == 1
    assert game.state.rolled <= limits.MOST_TRIGGERS


def test_an_attack_that_opens_with_another_does_not_repeat_for_ever():
    assert strike(effect("attack", on="use"), dice=[1, 1]).state.rolled == 2
