"""Advantage cards, and what a seat's view holds."""

import pytest

from engine.cards.abilities import Condition, UnitTest
from engine.game import apply
from engine.model.commands import Command
from engine.model.dice import NeedsDice
from engine.model.records import CardInPlay, StandingOrders
from engine.model.view import imagined, view
from tests.engine.casting import active
from tests.helpers import Game, ability, advantage, effect, plus, unit


def card(kind, *effects, name="Charm", plot=False, **keys):
    return advantage(name, ability(name, kind, *effects), kind="plot" if plot else "power", **keys)


def face_up(game):
    return [held.revealed for held in game.state.cards]


MAIL = card("passive", plus("armor", 2), name="Mail")
TONIC = card("effect", effect("heal", amount=3), discard=True)
THORNS = card("passive", effect("lose-life", amount=1, on="attacked", to="target"))
REFLEX = card("reaction", plus("defense", 4))


def test_others_see_only_how_many_face_down_cards_each_unit_and_army_holds():
    state = Game("A.b", b=unit(cards=[MAIL]), army_cards={2: [TONIC]}).state
    assert (
        view(state, 1).cards
        == view(state).cards
        == (CardInPlay(None, 2, 1), CardInPlay(None, 2, None))
    )
    assert view(state, 2).cards == state.cards


def test_a_view_has_no_seed_no_dice_to_come_and_only_its_own_orders():
    state = Game("Ab", dice=[5]).play("order all dodge").play("order all never", seat=2).state
    seen = view(state, 1)
    assert (seen.seed, seen.fixed_dice, seen.orders) == (
        None,
        (),
        (state.orders[0], StandingOrders()),
    )
    seen, _ = apply(seen, Command("activate", 0))
    with pytest.raises(NeedsDice):
        apply(seen, Command("seek"))
    assert apply(imagined(seen, "own"), Command("seek"))[0].rolled == 1


def test_an_always_on_card_is_revealed_the_first_time_it_changes_a_result():
    game = active("Ab", dice=[1, 4], b=unit(ap=0, cards=[MAIL])).play("attack 2b")
    assert face_up(game) == [False] and "Mail" not in game.log
    assert (face_up(game.play("attack 2b")), game["b"].life) == ([True], 11)


def test_a_card_that_changed_nothing_is_left_out_of_the_arithmetic():
    game = active("Ab", dice=[1], A=unit(cards=[card("passive", plus("attack", 1))]))
    assert "5 + die 1 = 6 against 9" in game.play("attack 2b; pass").log
    assert face_up(game) == [False]


def test_of_two_cards_that_would_each_do_only_one_is_revealed():
    cloak = card("passive", plus("defense", 2))
    game = active("Ab", dice=[5], b=unit(cards=[cloak, cloak])).play("attack 2b; pass")
    assert (game["b"].life, sorted(face_up(game))) == (12, [False, True])


@pytest.mark.parametrize(
    ("name", "within", "beyond"),
    [
        ("walk", "walk i1", "walk j1"),
        ("run", "run m1", "run n1"),
        ("range", "attack 2b", "attack 2c"),
    ],
)
def test_a_card_for_reach_is_revealed_only_when_it_is_needed(name, within, beyond):
    keys = {"A": unit(range=1, cards=[card("passive", plus(name, 3))])}
    drawing = "A.............. ............... b...c.........."
    assert face_up(active(drawing, **keys).play(within)) == [False]
    assert face_up(active(drawing, **keys).play(beyond)) == [True]


def test_a_card_that_could_change_anothers_choices_starts_revealed():
    assert card("passive", plus("attack", -1, to="enemies")).starts_revealed
    assert card("passive", effect("cost", action="dodge", amount=-1)).starts_revealed
    assert card("passive", plus("armor", 1), revealed=True).starts_revealed
    assert not any(c.starts_revealed for c in (MAIL, TONIC, THORNS, REFLEX))


def test_playing_a_card_reveals_it_and_one_use_discards_it():
    game = active("A..b", A=unit(life=2, cards=[TONIC])).play("play charm")
    assert (game["A"].life, face_up(game)) == (5, [True])
    assert game.refusal("play charm") == "the card has been used"
    game.play("walk c1; attack 2b")  # a free card did not count as acting


def test_an_untyped_card_is_no_special_action():
    game = active("A.b", A=unit(life=2, cards=[TONIC], states={"seal": 1}))
    assert game.play("play charm")["A"].life == 5


def test_a_face_down_reaction_opens_no_prompt_but_is_played_in_one():
    assert active("Ab", b=unit(ap=0, cards=[REFLEX])).play("attack 2b").pending == (1, "action")
    game = active("Ab", dice=[7], b=unit(cards=[REFLEX])).play("attack 2b; play charm; pass")
    assert game["b"].life == 12


def test_a_card_with_a_trigger_fires_unless_it_is_disarmed():
    game = active("Ab", dice=[1, 1], b=unit(ap=0, cards=[THORNS])).play("disarm charm", seat=2)
    assert (game.play("attack 2b")["A"].life, face_up(game)) == (12, [False])
    assert game.play("arm charm", seat=2).play("attack 2b")["A"].life == 11
    assert "no face-down card" in game.refusal("disarm charm", seat=2)


def test_a_card_that_waits_in_vain_leaves_no_trace_in_a_view():
    never = Condition(user=UnitTest(status=("doom",)))
    idle = card(
        "passive", *(effect("heal", amount=1, on=on, when=never) for on in ("recovery", "attacked"))
    )
    busy = ability("Busy", "passive", effect("tokens", name="x", amount=1, on="recovery"))
    games = [
        active("Ab", dice=[9, 1], A=unit(abilities=(busy,)), b=unit(cards=[c]))
        for c in (idle, MAIL)
    ]
    for step in ("end; activate 2b; end", "activate 1a; attack 2b"):
        one, other = (view(game.play(step).state, 1) for game in games)
        assert one == other


def test_equipment_leaves_with_its_holder_and_an_army_card_outlives_it():
    flag = card("passive", plus("damage", 2, to="friends"), name="Flag")
    plan = card("passive", plus("damage", 1), name="Plan", plot=True)
    game = active(
        "Abc C..", dice=[9, 4], b=unit(life=1, ap=0, cards=[flag]), army_cards={2: [plan]}
    )
    game.play("attack 2b; walk b1; end; activate 2c; attack 1a; pass")
    assert "Plan" in game.log and "Flag" not in game.log


def test_an_army_cards_limit_and_initiative_count_once_for_the_army():
    rally = card("effect", effect("ap", amount=1), plot=True)
    early = card("passive", plus("initiative", 2), name="Early", plot=True)
    game = Game("AC.b", first=None, dice=[5, 1], army_cards={1: [rally, early]})
    assert "P1 die 5 + 2 = 7" in game.log
    game.play("activate 1a; play charm; end; activate 2b; end; activate 1c")
    assert "once a turn" in game.refusal("play charm")
