"""Intangible units, sizes, and leaving a fight without an escape."""

import pytest

from engine.ai.players import decide
from engine.analysis.forecast import forecast
from engine.cards.abilities import Ability, UnitTest
from engine.model.view import view
from engine.play import notation
from tests.helpers import Game, ability, character, effect, holding, plus, unit

GHOST = unit(innate=("intangible",), ap=0)
READY_GHOST = unit(innate=("intangible",))


def strike(kind):
    return ability("Strike", "attack", cost=2, type=kind)


@pytest.mark.parametrize(
    ("attacker", "command", "harms"),
    [
        (unit(), "attack 2b", False),
        (unit(level=41), "attack 2b", True),
        (unit(innate=("harms-intangible",)), "attack 2b", True),
        (holding(strike("ki")), "use strike 2b", True),
        (holding(strike("magical")), "use strike 2b", True),
        (holding(strike("subterfuge")), "use strike 2b", False),
    ],
)
def test_only_ki_magic_and_a_higher_level_harm_it(attacker, command, harms):
    game = Game("Ab", dice=[7], A=attacker, b=GHOST).play("activate 1a")
    if harms:
        assert game.play(command)["b"].life == 6
    else:
        assert "b is intangible" in game.refusal(command)


def test_a_plain_area_passes_through_it_in_play_and_in_the_odds():
    bomb = ability("Bomb", "effect", effect("lose-life", amount=3, to="enemies"), cost=1)
    game = Game("A.bc", A=holding(bomb), b=GHOST).play("activate 1a")
    odds = forecast(view(game.state, 1), notation.read(game.state, "use bomb"))
    assert [odds.loss.get(game[letter].id, 0) for letter in "bc"] == [0, 3]
    assert [game.play("use bomb")["b"].life, game["c"].life] == [12, 9]


def test_it_is_not_countered_by_one_who_cannot_harm_it():
    game = Game("Ab", A=READY_GHOST).play("activate 1a; attack 2b")
    assert "A is intangible" in game.refusal("counter")


def test_it_does_not_intercept_what_would_pass_through_it():
    game = Game("A....b ..c...", rules="full", A=unit(range=9), c=READY_GHOST)
    assert game.play("activate 1a; attack 2b").pending == (2, "reaction")


def test_an_attack_lapses_if_its_target_fades_in_answer():
    fade = ability("Fade", "reaction", effect("grant", innate="intangible"), cost=1)
    game = Game("Ab", dice=[10], b=holding(fade, ap=1)).play("activate 1a; attack 2b; use fade")
    assert (game["b"].life, game.pending) == (12, (1, "action"))


@pytest.mark.parametrize("verb", ["walk", "run"])
def test_it_moves_through_terrain_but_not_units_and_ends_where_it_can_stand(verb):
    game = Game("A#=**~~..B..z", A=READY_GHOST).play("activate 1a")
    assert "in the way" in game.refusal(f"{verb} c1")
    assert game.play(f"{verb} i1").at("A") == "i1"
    game = Game("A#B...z", A=READY_GHOST).play("activate 1a")
    assert game.refusal(f"{verb} e1")


def test_it_charges_across_water():
    game = Game("A==*.b", dice=[1, 1], A=READY_GHOST, b=unit(ap=0))
    assert game.play("activate 1a; charge 2b").at("A") == "e1"


def test_it_leaves_a_fight_freely_unless_the_enemy_is_intangible_too():
    game = Game("...Ab", A=READY_GHOST).play("activate 1a")
    assert "needs no escape" in game.refusal("escape")
    assert game.play("walk b1")["A"].ap == 4
    game = Game("...Ab", A=READY_GHOST, b=GHOST).play("activate 1a")
    assert "escape first" in game.refusal("walk b1")


def test_sizes_follow_the_card_unless_it_gives_one():
    cards = character(), character(innate=("damage-resistance",)), character(size="medium")
    assert [card.base_size for card in cards] == ["small", "large", "medium"]


def test_a_unit_may_disengage_from_some_sizes_alone():
    loose = Ability(name="Loose", effects=(effect("disengage", against=UnitTest(size=("small",))),))
    assert Game("..Ab", A=holding(loose)).play("activate 1a; walk a1").at("A") == "a1"
    game = Game("..Ab ...c", A=holding(loose), c=unit(size="large")).play("activate 1a")
    assert game.refusal("walk a1") == "engaged with c: escape first"


def test_a_forbidden_free_move_costs_a_walk_except_for_the_intangible():
    mire = Ability(name="Mire", effects=(effect("forbid", action="free-move", to="enemies"),))
    for mover, left in ((unit(), 3), (READY_GHOST, 4)):
        game = Game(".A..b", A=mover, b=holding(mire)).play("activate 1a; walk a1")
        assert game["A"].ap == left


def test_the_computer_attacks_it_with_what_can_harm_it():
    weak = ability("Strike", "attack", plus("damage", -1), cost=2, type="ki")
    state = Game("Ab", A=holding(weak), b=GHOST).play("activate 1a").state
    assert notation.write(state, decide("normal", view(state, 1), "test")) == "use strike 2b"
