"""Abilities that step into a roll, a wound, a removal or a move, on invented cards."""

import pytest

from engine.ai.players import decide
from engine.analysis.forecast import forecast
from engine.analysis.occasions import occasion
from engine.analysis.odds import blow_odds
from engine.cards.abilities import Condition, EffectOption, Spend, UnitTest
from engine.errors import Invalid
from engine.model.records import Attack
from engine.model.view import view
from engine.play import notation
from tests.engine.casting import DRAINED, active, user
from tests.engine.enumeration import agrees, enumerated
from tests.helpers import Game, ability, advantage, effect, holding, plus, unit

NO_AP = {"ap": 0}
CAP = effect("limit-loss", amount=3)
HEX = user("effect", effect("state", state=("slow",), resist=15), target="enemy")
SECOND_WIND = EffectOption(name="Up", effects=(effect("survive", amount=4),))
SAVING_ROLL = effect("roll", on="falling", least=(7,), options=(SECOND_WIND,))


def reacting(trigger, *effects, me=None, **keys):
    return user("reaction", *effects, me=me, trigger=trigger, **keys)


def attacked(drawing="Ab.c", dice=(8,), **units):
    """A die of 8 deals 7."""
    return active(drawing, dice=dice, **{"b": DRAINED} | units).play("attack 2b")


def computer(game):
    seen = view(game.state, game.state.pending.seat)
    return notation.write(seen, decide("normal", seen, "test"))


@pytest.mark.parametrize(
    ("attacker", "target"),
    [
        (unit(), user("passive", CAP, me={"ap": 1})),
        (user("passive", effect("spare")), unit(ap=1, life=4)),
        (user("passive", effect("attack-die", amount=6)), unit(ap=1)),
        (user("passive", effect("critical")), unit(ap=1)),
        (user("passive", effect("raise-die", amount=2, on="rolled")), DRAINED),
        (user("passive", effect("set-die", amount=9, on="rolling")), unit(ap=1)),
        (user("passive", effect("reroll", on="rolled")), DRAINED),
        (unit(), user("passive", effect("late-dodge", on="attack-rolled"), me=NO_AP)),
        (unit(), user("passive", effect("foil", on="attacked", resist=15), me=NO_AP)),
        (unit(), user("passive", effect("prevent", amount=2, on="wounded"), me=NO_AP)),
        (unit(), user("passive", SAVING_ROLL, me={"ap": 0, "life": 3})),
        (unit(), user("passive", effect("attack", on="dying"), me={"ap": 0, "life": 3})),
    ],
)
def test_the_odds_are_exact(attacker, target):
    seen = view(active("Ab.c", A=attacker, b=target).state, 1)
    command = notation.read(seen, "attack 2b")
    assert agrees(forecast(seen, command, dodging=True), enumerated(seen, command, True))


def test_the_odds_of_one_blow_count_a_cap():
    state = Game("Ab", b=user("passive", CAP)).state
    assert dict(blow_odds(state, Attack(0, 1, "melee")).damage) == pytest.approx({0: 0.3, 3: 0.7})


def test_a_cap_on_attacks_leaves_other_losses_alone():
    bolt = user("effect", effect("lose-life", amount=9), target="enemy")
    for of, life in (((), 9), (("attack",), 3)):
        game = active("A.b", A=bolt, b=user("passive", effect("limit-loss", amount=3, of=of)))
        assert game.play("use it 2b")["b"].life == life


def test_a_loss_that_is_prevented_is_no_damage():
    biter = user("passive", effect("state", state=("slow",), on="damage", to="target"))
    ward = user("passive", effect("prevent", amount=9, on="wounded"), me=NO_AP)
    game = attacked(A=biter, b=ward)
    assert (game["b"].life, game["b"].states) == (12, {})


def test_a_loss_is_passed_on_once_and_meets_the_new_units_cap():
    shield = ability("It", "passive", effect("redirect", on="wounded"), whose="other-friend")
    capped = holding(shield, ability("Hide", "passive", CAP))
    game = attacked("Ab.cd", c=capped, d=holding(shield))
    assert [game[letter].life for letter in "bcd"] == [12, 9, 12]


def test_a_sacrifice_is_told_from_a_wound():
    rite = user("effect", effect("ap", amount=1), spend=Spend(what="life", least=3, most=3))
    martyr = reacting(
        "wounded", effect("redirect", to="self"), whose="other-friend", of=("sacrifice",)
    )
    game = active("AC.b", A=rite, C=martyr).play("use it; use it")
    assert (game["A"].life, game["C"].life) == (12, 9)
    assert attacked(c=martyr).pending == (1, "action")


@pytest.mark.parametrize(("drawing", "asked"), [("Ab....c", True), ("Ab.....c", False)])
def test_another_units_moment_is_heard_within_range(drawing, asked):
    guard = reacting("wounded", effect("prevent", amount=2), whose="friend", range=4)
    assert (attacked(drawing, c=guard).pending == (2, "offer")) == asked


def test_an_offer_says_what_it_answers():
    guard = reacting("wounded", effect("prevent", amount=2), whose="friend")
    assert occasion(attacked(c=guard).state) == "b is about to lose 7 of 12 life"
    lucky = reacting("rolled", effect("reroll"))
    assert occasion(attacked(dice=[2], A=lucky).state) == "A has rolled 2 to attack"


@pytest.mark.parametrize(("die", "asked"), [(5, True), (6, False)])
def test_no_reroll_is_offered_for_a_roll_that_has_passed(die, asked):
    game = active("A.b", dice=[die], A=HEX, b=reacting("rolled", effect("reroll")))
    assert (game.play("use it 2b").pending == (2, "offer")) == asked


def test_being_offered_a_reroll_gives_no_face_down_card_away():
    charm = advantage("Charm", ability("Charm", "passive", plus("resistance", 3)))
    lucky = reacting("rolled", effect("reroll"), me={"cards": [charm]})
    game = active("A.b", dice=[5], A=HEX, b=lucky).play("use it 2b")
    assert game.pending == (2, "offer") and not game.state.cards[0].revealed


def test_a_face_down_card_that_does_not_go_off_leaves_no_trace():
    when = Condition(user=UnitTest(status=("blind",)))
    ward = ability("Ward", "passive", effect("prevent", amount=2, on="wounded"), when=when)
    assert attacked(b=unit(ap=0, cards=[advantage("Ward", ward)])).log == attacked().log


def test_a_second_rescuer_is_not_asked_and_the_saved_do_not_die():
    saviour = reacting("falling", effect("survive"), whose="other-friend")
    bomb = user("passive", effect("lose-life", amount=5, on="dying", to="target"), me={"life": 2})
    game = attacked("Ab.cd", b=bomb, c=saviour, d=saviour).play("pass; use it")
    assert (game.pending, game["b"].life, game["A"].life) == ((1, "action"), 1, 12)


def test_a_last_blow_can_leave_nobody_standing():
    spite = user("passive", effect("attack", on="dying"), me={"ap": 0, "life": 2})
    game = attacked("Ab", dice=(8, 8), A=unit(ap=2, life=2), b=spite)
    assert (game.state.over, game.state.winners) == (True, ())


def test_a_lingering_unit_cannot_heal_and_is_gone_before_the_score():
    stays = holding(
        ability("Stay", "passive", effect("linger", on="falling")),
        ability("Mend", "effect", effect("heal", amount=3)),
        ap=0,
        life=2,
    )
    game = attacked(b=stays, turns=1).play("end; activate 2b; use mend")
    assert game["b"].life == 1
    assert game.play("end; activate 2c; end").state.scores[-1] == (40, 40)


def test_a_unit_removed_as_it_starts_to_move_goes_nowhere():
    trap = user("passive", effect("remove", on="moving", to="target"), whose="enemy")
    game = active("A....b.C", b=trap).play("charge 2b")
    assert (game["A"].place, game["b"].life, game.state.attacks) == ("removed", 12, ())


def test_an_enemys_attack_is_heard_only_if_it_is_on_another_friend():
    avenger = reacting("hit", effect("attack"), also=("miss",), whose="enemy", range=0)
    assert attacked("cAb", c=avenger).pending == (2, "offer")
    game = active("cAb", dice=[8], c=avenger).play("attack 2c; pass")
    assert game.pending == (1, "action")


def test_acting_opens_no_prompt_and_is_not_the_units_action():
    game = active("A...b", A=reacting("acting", plus("damage", 1)))
    game.play("use it; charge 2b; pass")
    assert not game.state.activation.closed
    assert "change nothing" in active(
        "A.b", A=reacting("acting", effect("heal", amount=1))
    ).refusal("use it")


def test_an_area_may_need_sight():
    rally = user("effect", effect("heal", amount=2, to="other-friends"), sight=True)
    game = active("C#A.D.b", A=rally, C=unit(life=5), D=unit(life=5)).play("use it")
    assert (game["C"].life, game["D"].life) == (5, 7)


@pytest.mark.parametrize(
    ("effects", "keys", "message"),
    [
        ([effect("prevent", amount=1)], {"trigger": "damaged"}, "needs the trigger wounded"),
        ([effect("reroll")], {"trigger": "rolled", "also": ("hit",)}, "needs the trigger rolled"),
        ([effect("reroll")], {"trigger": "rolled", "of": ("poison",)}, "here it can be attack"),
        ([plus("armor", 1)], {"trigger": "upkeep", "whose": "friend"}, "not one unit's"),
        ([plus("armor", 1)], {"trigger": "acting", "whose": "enemy"}, "own player's"),
        ([plus("armor", 1)], {"trigger": "hit", "of": ("attack",)}, "no kinds"),
    ],
)
def test_a_card_that_could_not_work_is_refused(effects, keys, message):
    with pytest.raises(Invalid, match=message):
        ability("It", "reaction", *effects, **keys)


def test_the_computer_steps_in_when_it_pays():
    lucky = reacting("rolled", effect("reroll"))
    assert computer(attacked(dice=[1], A=lucky)) == "use it"
    assert computer(attacked(dice=[9], A=lucky)) == "pass"
    saviour = reacting("falling", effect("survive"), whose="other-friend")
    assert computer(attacked(b=unit(ap=0, life=2), c=saviour)) == "use it"
    martyr = reacting("wounded", effect("redirect", to="self"), whose="other-friend")
    assert computer(attacked(b=unit(ap=0, life=5), c=martyr)) == "use it"
    frail = reacting("wounded", effect("redirect", to="self"), whose="other-friend", me={"life": 3})
    assert computer(attacked(c=frail)) == "pass"
    assert (
        computer(active("CAb", C=reacting("acting", plus("attack", 3), whose="friend"))) == "use it"
    )
