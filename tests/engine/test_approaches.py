"""The best way to hit an enemy or get to a square, and whole answers to an attack."""

import pytest

from engine.analysis.approaches import hits_after, ways_to_hit, ways_to_reach
from engine.analysis.fights import fight_of
from engine.analysis.lookahead import changes_nothing, position_after
from engine.analysis.options import is_legal
from engine.analysis.reaction_plans import plan_outcome, reaction_plans
from engine.analysis.threat import threats
from engine.board.squares import square
from engine.model.commands import Command
from engine.model.view import view
from engine.play import notation
from tests.engine.positions import SEEDS, positions
from tests.helpers import Game, ability, effect, holding, plus, unit

DART = ability("Dart", "distance-attack", plus("attack", 1), cost=2, range=6)
WARD = ability("Ward", "reaction", plus("defense", 2), cost=1)
MEND = ability("Mend", "effect", effect("heal", amount=3), cost=1, target="friend")


def acting(drawing, **keys):
    game = Game(drawing, **keys)
    return game, view(game.play(f"activate {game['A'].label}").state, 1)


def ways(drawing, **keys):
    game, seen = acting(drawing, **keys)
    orders = ((way.move, way.command) for way in ways_to_hit(seen, game["b"]))
    return ["; ".join(notation.write(seen, c) for c in order if c) for order in orders]


def test_a_free_step_and_two_attacks_beat_one_charge():
    assert ways("A..b", b=unit(max_life=30, ap=0, defense=6)) == ["walk c1; attack 2b", "charge 2b"]


def test_a_charge_beats_a_walk_and_one_attack():
    assert ways("A.....b") == ["charge 2b", "walk f1; attack 2b"]


def test_a_run_is_offered_where_nothing_cheaper_arrives():
    assert ways("A.......~..b") == ["run k1; attack 2b"]
    assert ways("A.......~..b", A=unit(ap=3)) == []


def test_a_shooter_moves_no_further_than_it_must():
    assert ways("A" + "." * 14 + "b", A=holding(DART))[0] == "walk i1; use dart 2b"


def test_of_squares_in_contact_that_which_engages_fewest_comes_first():
    assert ways("A~...c\n.~..b.\n.~....")[0] == "walk d1; attack 2b"
    assert ways("A~c...\n.~..b.\n.~....")[0] in ("walk e1; attack 2b", "walk d3; attack 2b")


def test_what_is_used_up_is_never_the_default_while_there_is_another_way():
    doom = ability("Doom", "attack", plus("damage", 9), cost=2, per_game=1)
    assert ways("Ab", A=holding(doom)) == ["attack 2b", "use doom 2b"]
    heavy = ability("Heavy", "attack", plus("damage", 9), cost=2)
    assert ways("Ab", A=holding(heavy))[0] == "use heavy 2b"


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_every_way_offered_is_legal_from_first_to_last(seed):
    for seen in positions(seed, "action", most=3):
        for enemy in seen.enemies(seen.active):
            for way in ways_to_hit(seen, enemy):
                assert is_legal(position_after(seen, way.move) if way.move else seen, way.command)
            assert all(is_legal(seen, move) for move in ways_to_reach(seen, enemy.square))


def reach(drawing, goal):
    _, seen = acting(drawing)
    return [notation.write(seen, move) for move in ways_to_reach(seen, square(goal))]


def test_a_run_that_stops_short_of_a_walk_is_not_offered():
    assert reach("A..#..........b\n...............", "n1") == ["walk h1"]


def test_a_run_comes_first_only_where_it_gains_ground():
    assert reach("A" + "." * 20 + "b", "t1") == ["run m1", "walk i1"]
    assert reach("A.........#.....b", "o1") == ["walk i1", "run j1"]


def test_the_way_to_an_enemy_goes_round_water():
    rows = ["A.=" + "." * 9 + "b", *["..=" + "." * 10] * 9, "." * 13]
    assert square(reach("\n".join(rows), "m1")[0].split()[1]).row > 6


def test_a_move_tells_whom_it_puts_in_reach():
    _, seen = acting("A....b......c", A=holding(DART))
    hits = hits_after(seen, Command("walk", square=square("c1")))
    assert [(hit.enemy.name, hit.option.label, hit.chance) for hit in hits] == [("b", "Dart", 0.8)]


def test_healing_the_unhurt_changes_nothing():
    game, seen = acting("AB..c", A=holding(MEND), B=unit(life=5))
    assert changes_nothing(seen, Command("use", game["A"].id, name="mend"))
    assert not changes_nothing(seen, Command("use", game["B"].id, name="mend"))


def test_a_fight_is_joined_by_contact_between_enemies():
    game = Game("AbCD.e\n...f..")
    assert [each.name for each in fight_of(game.state, game["A"])] == list("ACDbf")
    assert fight_of(game.state, game["e"]) == []


def answers(game):
    seen = view(game.state, game.state.pending.seat)
    plans = reaction_plans(seen, 0, lambda command, _: command)
    return {" + ".join(part.label for part in p.parts): plan_outcome(seen, p) for p in plans}


def test_reactions_are_combined_as_far_as_the_ap_go():
    game = Game("Ab", first=2, A=holding(WARD, ap=3)).play("activate 2b; attack 1a")
    found = answers(game)
    assert list(found) == ["", "Dodge", "Counter", "Ward", "Dodge + Ward"]
    # 5 + die against 9 + 2 + die: the attack die must be 6 or more higher.
    assert found["Dodge + Ward"].hit == pytest.approx(0.10)
    assert found["Dodge + Ward"].ap_left == 1


def test_an_answer_has_the_chance_of_each_side_effect():
    venom = effect("state", state=("poison",), on="hit", to="target", resist=15)
    spit = ability("Spit", "attack", venom, effect("push", amount=1, on="hit", to="target"), cost=2)
    game = Game(".Ab", first=2, b=holding(spit)).play("activate 2b; use spit 1a")
    assert answers(game)[""].suffers == pytest.approx({"poison": 0.35, "pushed": 0.7})
    assert answers(game)["Dodge"].suffers == pytest.approx({"poison": 0.105, "pushed": 0.21})


def test_an_intercept_and_the_dodge_after_it_are_one_answer():
    game = Game("A.....b\n...C...", first=2, rules="full", b=unit(range=16))
    found = answers(game.play("activate 2b; attack 1a"))
    assert found["C intercepts + Dodge"].struck == game["C"].id
    assert found["Dodge"].struck == game["A"].id


def test_a_threat_is_the_most_that_the_enemy_can_pay_for_on_each_square():
    game = Game("A" + "." * 14 + "b", A=unit(max_life=30))
    (threat,) = threats(game.state, 1)
    # One attack hits on 4 to 10, for 3 to 9 damage.
    assert threat.damage[square("n1")] == pytest.approx(2 * 4.2), "a free step and two attacks"
    assert 4.2 < threat.damage[square("e1")] < 2 * 4.2, "one charge"


def test_woods_lessen_the_threat_of_a_shot():
    (threat,) = threats(Game("A.*.........b", b=unit(range=16, ap=2)).state, 1)
    assert threat.damage[square("c1")] < threat.damage[square("d1")]


def test_friends_in_the_gap_do_not_send_a_unit_the_long_way_round():
    rows = ["A...B" + "." * 12 + "b", *["....=" + "." * 13] * 5, "." * 18]
    assert square(reach("\n".join(rows), "r1")[0].split()[1]).row == 0
