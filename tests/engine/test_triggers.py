"""Every trigger, recipient, condition and duration of an effect."""

from typing import get_args

import pytest

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Condition, UnitTest
from tests.engine.casting import DRAINED, MARK, ROUND, active, figure, marked, strike, user
from tests.helpers import ability, effect, holding, plus, unit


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
