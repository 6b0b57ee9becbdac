"""Infiltration, changes to deployment, time in the air, markers and free attacks."""

from engine.ai.players import decide
from engine.board.maps import Map
from engine.board.squares import zone
from engine.board.terrain import Board
from engine.cards.abilities import Ability, Condition, UnitTest
from engine.cards.armies import Army, Recruit
from engine.game import apply
from engine.model.records import Player
from engine.model.view import view
from engine.play.invariants import check_position
from engine.play.start import new_game
from engine.rules.stats import stat
from tests.helpers import Game, ability, advantage, character, effect, holding, plus, unit

FIELD = Map(
    name="Field", map=Board(("." * 30 + "\n") * 16), zones=((zone("a1-b16"), zone("ac1-ad16")),)
)
SPY, MOLE = (character(name, innate=("infiltration",)) for name in ("Spy", "Mole"))
ASH, BIRCH = character("Ash"), character("Birch", classes=("prowler",))
MARKERS = "infiltrate 1s; place h1; place h9; place p5"


def deploying(*characters, cards=()):
    """Seat 2 has only Zed, who is placed for it."""
    armies = [(characters, cards), ((character("Zed"),), ())]
    sides = [
        (Player(f"P{seat}"), Army(name="Army", points=99, build="faction", cards=tuple(held),
                                  units=tuple(map(Recruit, own))))
        for seat, (own, held) in enumerate(armies, 1)
    ]  # fmt: skip
    game = Game("A.b")
    game.state = new_game(FIELD, sides, "test")
    game.state.change_seat(2, auto_deploy=True)
    return game.play("deploy auto") if game.pending == (2, "deploy") else game


def named(game, name):
    return next(each for each in game.state.units if each.name == name)


def idle(game):
    """Ends every activation until some other question comes."""
    while game.pending and game.pending[1] == "activate":
        own = (u for u in game.state.units if u.seat == game.pending[0])
        game.play(f"activate {next(u for u in own if u.at and not u.spent).label}; end")
    return game


def plot(**keys):
    only = keys.pop("only", None)
    return advantage(
        "Plan",
        Ability(name="Plan", only=only, effects=(effect("deployment", **keys),)),
        kind="plot",
    )


def test_markers_keep_six_inches_from_each_other_and_from_enemy_zones():
    game = deploying(SPY, ASH).play("infiltrate 1s; place h1")
    assert "from your marker at h1" in game.refusal("place h7")
    assert "from P2's zone" in game.refusal("place w1")
    assert game.refusal("pass") == "the marker must be placed"
    assert game.play("place h8; place v1").pending == (1, "deploy")


def test_half_an_army_may_infiltrate_and_each_after_the_first_adds_one_marker():
    game = deploying(SPY, MOLE, ASH).play(MARKERS)
    assert "half an army" in game.refusal("infiltrate 1m")
    assert "no Infiltration" in game.refusal("infiltrate 1a")
    game = deploying(SPY, MOLE, ASH, BIRCH).play(f"{MARKERS}; infiltrate 1m; place p16")
    assert (len(game.state.markers), game.pending) == (4, (1, "deploy"))


def test_an_infiltrator_scores_and_arrives_hidden_beside_a_covered_marker():
    game = deploying(SPY, ASH).play("infiltrate 1s; place b2; place h9; place p5; deploy 1a b2")
    assert game.state.score()[1] == 80
    assert (idle(game).state.turn, game.pending) == (2, (1, "square"))
    assert game.refusal("place c2") == "you have no marker at c2"
    spy = named(game.play("place b2"), "Spy")
    assert (str(spy.at), spy.hidden, spy.ap, game.state.markers) == ("b1", True, 5, ())


def test_an_infiltrator_must_arrive_by_turn_four():
    game = idle(deploying(SPY, ASH).play(f"{MARKERS}; deploy auto"))
    for _ in (2, 3):
        idle(game.play("pass"))
    assert game.refusal("pass") == "Spy must arrive by turn 4"


def test_an_infiltrator_gets_its_opening_abilities_when_it_arrives():
    stock = Ability(name="Stock", effects=(effect("tokens", name="darts", amount=2, on="start"),))
    spy = character("Spy", innate=("infiltration",), abilities=(stock,))
    game = idle(deploying(spy, ASH).play(f"{MARKERS}; deploy auto")).play("place h9")
    assert named(game, "Spy").tokens == {"darts": 2}


def test_the_computer_infiltrates_and_arrives():
    state, verbs = deploying(SPY, ASH).state, set()
    while state.turn < 5 and state.pending and not (state.turn and state.units[0].at):
        command = decide("easy", view(state, state.pending.seat), "test")
        verbs.add(command.verb)
        state, _ = apply(state, command)
        check_position(state)
    assert "infiltrate" in verbs and state.units[0].at


def test_a_wider_zone():
    game = deploying(ASH, cards=[plot(change="zone", amount=3)])
    assert 'over 3" outside your zone' in game.refusal("deploy 1a f1")
    assert game.play("deploy 1a e1").state.turn == 1


def test_advanced_deployment_for_one_unit_that_passes_the_test():
    card = plot(change="advanced", amount=1, only=UnitTest(classes=("prowler",)))
    game = deploying(ASH, BIRCH, character("Cedar", classes=("prowler",)), cards=[card])
    assert "outside your zone" in game.refusal("deploy 1a j1")
    assert "outside your zone" in game.play("deploy 1b j1").refusal("deploy 1c j5")


def test_units_are_placed_again_once_all_are_deployed():
    game = deploying(ASH, BIRCH, cards=[plot(change="redeploy", amount=2)])
    assert game.play("deploy 1a a1; deploy 1b a2").pending == (1, "redeploy")
    assert "outside your zone" in game.refusal("deploy 1a j1")
    assert game.play("deploy 1a b9").pending == (1, "redeploy")
    assert (game.play("pass").state.turn, str(named(game, "Ash").at)) == (1, "b9")


def flier(**keys):
    dive = ability("Dive", "attack", plus("damage", 3), cost=1, when=Condition(after=("landing",)))
    return holding(ability("Soar", "movement", effect("take-off", **keys), cost=3), dive)


def test_a_unit_in_the_air_keeps_its_side_in_the_game_and_lands_as_its_move():
    game = Game("A.......z", dice=[9, 1, 4], A=flier(), z=unit(ap=0, recovery=0))
    game.play("activate 1a; use soar")
    assert (game.at("A"), game.state.score()[1]) == (None, 40)
    assert game.play("activate 2z; end").pending == (1, "square")
    assert game.refusal("pass") == "no other unit of yours is ready"
    assert game.play("place h1")["A"].ap == 4
    assert "already moved" in game.refusal("walk g1")
    assert game.play("use dive 2z")["z"].life == 6
    assert "right after landing" in game.refusal("use dive 2z")


def test_a_landing_may_wait_for_other_units_and_may_have_to_be_in_contact():
    game = Game("AB......z", dice=[9, 1], A=flier(in_contact=True))
    game.play("activate 1a; use soar; activate 2z; end; activate 1b; end")
    game.play("pass; activate 1b; end; activate 2z; end")
    assert "beside an enemy" in game.refusal("place d1")
    assert game.play("place h1").pending == (1, "action")


def test_a_marker_covers_its_radius_and_placing_it_again_moves_it():
    flag = effect("marker", name="flag", amount=1)
    cover = Ability(name="Cover", effects=(plus("armor", 2, only=UnitTest(near_marker="flag")),))
    game = Game(
        "A....z", A=holding(ability("Plant", "effect", flag, cost=1, target="square"), cover)
    )
    game.play("activate 1a")
    armor = [stat(game.play(f"use plant {at}").state, game["A"], "armor") for at in ("c1", "d1")]
    assert (armor, len(game.state.markers)) == ([3, 1], 1)


def test_a_marker_with_no_radius_covers_a_piece_of_terrain():
    spring = Ability(name="Spring", effects=(effect("marker", name="spring", on="start"),))
    cover = Ability(name="Cover", effects=(plus("armor", 2, only=UnitTest(near_marker="spring")),))
    game = Game("A***.*..z", A=holding(spring, cover))
    assert "not in woods or rough" in game.refusal("place e1")
    game.play("place d1; activate 1a; walk b1")
    assert stat(game.state, game["A"], "armor") == 3
    game = Game("A***.*..z", A=holding(spring, cover)).play("place f1; activate 1a; walk b1")
    assert stat(game.state, game["A"], "armor") == 1
    assert Game("A..z", A=holding(spring)).pending == (1, "activate")


def arbiter(**keys):
    order = effect("free-attack", **keys)
    return holding(ability("Order", "effect", order, cost=1, target="friend", once_a_target=True))


def test_a_free_attack_costs_its_maker_nothing_and_asks_only_among_several_targets():
    still = unit(ap=0)
    game = Game("A.Bc", dice=[7], A=arbiter(), B=still, c=still).play("activate 1a; use order 1b")
    assert (game["c"].life, game["B"].spent, game.pending) == (6, False, (1, "action"))
    assert game.refusal("use order 1b") == "it has been used on B this turn"
    game = Game("AdBc", dice=[7], A=arbiter(), c=still, d=still).play("activate 1a; use order 1b")
    assert game.pending == (1, "free-attack")
    assert game.play("attack 2d")["d"].life == 6


def test_a_free_attack_may_be_a_shot_unless_it_is_hand_to_hand():
    units = {"B": unit(range=8), "c": unit(ap=0)}
    game = Game("AB..c", dice=[7], A=arbiter(), **units).play("activate 1a; use order 1b")
    assert game["c"].life == 6
    game = Game("AB..c", A=arbiter(melee=True), **units).play("activate 1a")
    assert game.refusal("use order 1b") == "B has nobody to attack"


def test_a_marker_is_heeded_only_by_its_own_seat():
    plant = ability("Plant", "effect", effect("marker", name="flag", amount=3), cost=1)
    cover = Ability(name="Cover", effects=(plus("armor", 2, only=UnitTest(near_marker="flag")),))
    game = Game("A.z", A=holding(plant, cover), z=holding(cover))
    game.play("activate 1a; use plant; place b1")
    assert [stat(game.state, game[letter], "armor") for letter in "Az"] == [3, 1]


def test_an_attacker_may_be_beyond_intercepting():
    def asked(*effects):
        sniper = holding(Ability(name="Sly", effects=(plus("seek", 1), *effects)), range=9)
        return Game("A....b ..c...", rules="full", A=sniper).play("activate 1a; attack 2b").pending

    assert (asked()[1], asked(effect("ignore", rule="intercept"))[1]) == ("intercept", "reaction")


def test_a_last_point_of_armor_holds_against_piercing():
    keen = holding(Ability(name="Keen", effects=(effect("pierce", amount=99),)))
    plate = Ability(name="Plate", effects=(effect("ignore", rule="armor-loss"),))
    game = Game("Ab", dice=[4], A=keen, b=holding(plate, ap=0, armor=3))
    assert game.play("activate 1a; attack 2b")["b"].life == 9
