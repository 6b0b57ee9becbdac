"""Calling summons, holding them, and losing them."""

from msgspec.structs import replace

from engine.ai.players import decide
from engine.analysis.options import options, why_unavailable
from engine.cards.abilities import Ability, Condition, UnitTest
from engine.cards.characters import SummonTerms
from engine.model.view import view
from engine.play import notation
from tests.helpers import Game, ability, advantage, character, effect, plus, unit

IMP = character("Imp", level=20, affinities=("dark",), summon=SummonTerms(cost=2, stability=7))
FIELD = "A...........z"


def summoner(*abilities, summons=(IMP,), **keys):
    return unit(abilities=abilities, summoner=2, summons=summons, **keys)


def bonus(name, amount=0, **keys):
    return Ability(name="Gift", effects=(effect("summoning", bonus=name, amount=amount),), **keys)


def imp(game):
    return next(each for each in game.state.units if each.summoner is not None)


def called(drawing=FIELD, **keys):
    """The Imp is called to e1, and turn 1 is played out."""
    game = Game(drawing, **{"A": summoner()} | keys).play("activate 1a; use summon-imp e1; end")
    return game.play("activate 2z; end; activate 1i; end")


def to_next_turn(game):
    turn = game.state.turn
    while game.state.turn == turn:
        state = game.state
        ready = [u for u in state.units if u.at and not u.spent and u.seat == state.pending.seat]
        game.play(f"activate {ready[0].label}; end")
    return game


def test_a_summon_scores_from_off_the_table_and_arrives_ready_with_its_recovery():
    game = Game(FIELD, A=summoner())
    assert (imp(game).at, game.state.score()) == (None, {1: 60, 2: 40})
    game.play("activate 1a; use summon-imp e1")
    assert (str(imp(game).at), imp(game).ap, imp(game).tokens) == ("e1", 3, {"bind": 1})
    assert game["A"].ap == 2
    assert game.refusal("use summon-imp i1") == "Imp is already summoned"
    assert game.play("end; activate 2z; end; activate 1i").pending == (1, "action")


def test_it_is_placed_in_the_control_zone_and_over_two_inches_from_every_unit():
    game = Game("A......#.....z", A=summoner()).play("activate 1a")
    assert game.refusal("use summon-imp d1") == 'd1 is within 2" of A'
    assert "in the way" in game.refusal("use summon-imp h1")
    assert 'the range is 8"' in game.refusal("use summon-imp k1")
    assert game.play("use summon-imp j1")


def test_it_loses_its_bind_point_and_then_rolls_for_stability():
    def stays(die):
        game = called(dice=[9, 1, die, 9, 1])
        assert imp(game).tokens == {"bind": 0}
        return imp(to_next_turn(game)).at is not None

    assert (stays(7), stays(8)) == (True, False)


def test_an_unbound_summon_outside_the_zone_leaves_and_comes_back_with_its_wounds():
    game = called("A" + "." * 20 + "z", dice=[9, 1, 9, 1]).play("activate 1i; walk k1; end")
    imp(game).life = 5
    to_next_turn(game)
    assert imp(game).place == "waiting" and "outside A's Control Zone" in game.log
    assert imp(game.play("activate 1a; use summon-imp e1")).life == 5


def test_summons_go_with_their_summoner_on_the_table_or_off_it():
    frail = summoner(summons=(IMP, IMP), life=1, ap=2)
    game = Game("zA.......B", dice=[9], A=frail).play("activate 1a; use summon-imp f1; end")
    game.play("activate 2z; attack 1a")
    assert [u.place for u in game.state.units if u.summoner is not None] == ["removed"] * 2
    assert game.state.score() == {1: 40, 2: 40}


def test_a_side_does_not_last_on_its_summons():
    game = Game("Az", dice=[9], first=2, A=summoner(life=1, ap=0)).play("activate 2z; attack 1a")
    assert game.state.winners == (2,)


def test_a_discount_stops_at_one_and_a_free_call_needs_its_condition():
    def cost(*abilities, drawing=FIELD):
        game = Game(drawing, A=summoner(*abilities)).play("activate 1a")
        return next(o.cost for o in options(game.state) if o.label == "Summon Imp")

    engaged = bonus("free", when=Condition(user=UnitTest(status=("engaged",))))
    assert [cost(), cost(bonus("discount", 5)), cost(engaged)] == [2, 1, 2]
    assert cost(engaged, drawing="zA........") == 0


def test_a_longer_reach_is_for_placing_alone():
    game = Game("A" + "." * 20 + "z", A=summoner(bonus("range", 4))).play("activate 1a")
    assert 'the range is 12"' in game.refusal("use summon-imp o1")
    assert str(imp(game.play("use summon-imp n1")).at) == "n1"


def test_a_face_down_stability_bonus_shows_only_when_it_keeps_the_summon():
    def result(die):
        charm = advantage("Charm", bonus("stability", 1))
        game = to_next_turn(called(dice=[9, 1, die, 9, 1], A=summoner(cards=[charm])))
        return imp(game).at is not None, game.state.cards[0].revealed

    assert [result(die) for die in (7, 8, 9)] == [(True, False), (True, True), (False, False)]


def test_an_ability_may_be_for_its_own_summons_alone():
    own = Condition(own_summon=True)
    urge = ability("Urge", "effect", plus("attack", 2), cost=1, target="other-friend", when=own)
    game = Game("AB..........z", A=summoner(urge)).play("activate 1a; use summon-imp f1")
    assert "one of its summons" in game.refusal("use urge 1b")
    assert game.play("use urge 1i").state.lasting


def test_a_reaction_to_an_attack_may_be_for_its_own_summons_alone():
    own = Condition(own_summon=True)
    ward = ability("Ward", "reaction", plus("armor", 2), cost=1, whose="other-friend", when=own)
    game = Game("A.......z ......... ........B", A=summoner(ward), z=unit(range=9))
    game.play("activate 1a; use summon-imp e1; end; activate 2z; attack 1b")
    assert "one of its summons" in game.refusal("use ward")
    assert game.play("pass; attack 1i; use ward").state.lasting


def test_a_sealed_summoner_calls_nothing():
    game = Game(FIELD, A=summoner(states={"seal": 1})).play("activate 1a")
    call = next(option for option in options(game.state) if option.label == "Summon Imp")
    assert "sealed" in why_unavailable(game.state, call)


def test_the_computer_calls_a_summon_that_can_reach_the_enemy_and_not_one_that_cannot():
    def first_move(gap):
        brute = replace(IMP, level=35)
        game = Game(f"A{'.' * gap}z", A=summoner(summons=(brute,), attack=0, walk=0, run=0))
        state = game.play("activate 1a").state
        return notation.write(state, decide("normal", view(state, 1), "test"))

    assert first_move(14).startswith("use summon-imp")
    assert not first_move(60).startswith("use")
