"""The rules of objectives, on boards drawn as text."""

import pytest

from engine.ai.players import decide, hint
from engine.analysis.mission_words import due_text, how_to_win
from engine.board.squares import square, zone
from engine.errors import Invalid
from engine.model.view import view
from engine.play import notation
from engine.play.missions import ObjectiveRule
from engine.rules.objectives import sides_meeting
from tests.helpers import Game, ability, effect, holding, unit
from tui.render.previews import preview_lines

WIDE = "A..........b"
SECOND_TURN = [9, 1]


def objective(kind, at=None, **keys):
    return ObjectiveRule(kind=kind, at=at and square(at), **keys)


def mission(drawing, *objectives, dice=SECOND_TURN, turns=2, **keys):
    return Game(drawing, objectives=objectives, dice=dice, turns=turns, **keys)


def finish_turn(game):
    turn = game.state.turn
    while game.state.turn == turn and not game.state.over:
        seat, kind = game.pending
        ready = (u for u in game.state.units if u.seat == seat and u.at and not u.spent)
        game.play("end" if kind == "action" else f"activate {next(ready).label}")
    return game


def points(game):
    """Each side's, once nobody has done anything more."""
    while not game.state.over:
        finish_turn(game)
    return [game.state.objective_points(side) for side in game.state.score()]


@pytest.mark.parametrize(
    ("drawing", "units", "paid"),
    [
        ("A..........b", {}, [25, 0]),
        (".....A.....b", {}, [0, 0]),
        ("....A......b", {}, [25, 0]),
        ("A..b", {}, [0, 0]),
        ("A..b", {"b": unit(level=45)}, [0, 25]),
        ("AC.b", {"b": unit(level=75)}, [25, 0]),
        ("A..b", {"b": unit(level=45, hidden=True)}, [25, 0]),
    ],
)
def test_a_held_place_pays_the_most_levels_within_its_distance(drawing, units, paid):
    assert points(mission(drawing, objective("hold", "b1", within=2), **units)) == paid


def test_objectives_pay_from_turn_2_to_the_last_and_the_score_decides():
    game = mission(WIDE, objective("hold", "a1"), turns=3, dice=[9, 1] * 2, b=unit(level=85))
    assert finish_turn(game).state.score() == {1: 40, 2: 85}
    assert points(game) == [50, 0]
    assert (game.state.winners, game.state.scores[-1]) == ((1,), (90, 85))


def test_allies_add_their_levels_and_share_the_points():
    game = mission(
        "A.C.b", objective("hold", "c1"), teams=[1, 2, 1], dice=[9, 5, 1], C=unit(seat=3),
        b=unit(level=70),
    )  # fmt: skip
    assert (points(game), game.state.winners) == ([25, 0], (1, 3))


def test_the_last_side_standing_wins_whatever_the_points():
    game = mission("Ab", objective("hold", "b1", points=500), turns=3, b=unit(level=50, life=1),
                   dice=[9, 1, 9, 1, 9])  # fmt: skip
    finish_turn(finish_turn(game)).play("activate 1a; attack 2b; pass")
    assert game.state.score()[2] == 500 and game.state.winners == (1,)


def test_an_objective_may_pay_only_in_some_turns_or_only_one_side():
    rules = objective("hold", "a1", turns=(3,)), objective("hold", "l1", seat="1", pays="owner")
    assert points(mission(WIDE, *rules, turns=4, dice=[9, 1] * 3)) == [25, 0]


def test_a_flag_pays_until_another_side_claims_it():
    game = mission("A...b", objective("claim", "b1"), turns=3, dice=[9, 1] * 2)
    game.play("activate 1a; claim b1")
    assert game["A"].ap == 3 and "yours already" in game.refusal("claim b1")
    finish_turn(finish_turn(game)).play("activate 1a; end; activate 2b")
    assert "on or adjacent" in game.refusal("claim b1")
    assert points(game.play("walk c1; claim b1")) == [25, 25]


@pytest.mark.parametrize(("kind", "verb"), [("claim", "claim"), ("carry", "lift")])
@pytest.mark.parametrize(
    ("drawing", "actor", "reason"),
    [
        ("Ab.", unit(), "engaged with b"),
        ("A.b", unit(hidden=True), "a hidden unit cannot"),
        ("A.b", unit(ap=0), "needs 1 AP"),
        (".A..b", unit(states={"berserk": 2}), "berserk"),
    ],
)
def test_who_cannot_claim_or_lift(kind, verb, drawing, actor, reason):
    game = mission(drawing, objective(kind, "a1"), A=actor).play("activate 1a")
    assert reason in game.refusal(f"{verb} a1")
    assert "there is no" in game.refusal(f"{verb} c1")


def test_a_carrier_is_paid_only_walks_cannot_hide_and_holds_one_relic():
    blink = ability("Blink", "movement", effect("teleport", amount=4), cost=1, target="square")
    fade = ability("Fade", "effect", effect("hide"), cost=1)
    relics = objective("carry", "a1"), objective("carry", "b1")
    game = mission(WIDE, *relics, A=holding(blink, fade)).play("activate 1a; lift a1")
    for line in ("run f1", "charge 2b", "use blink d1", "use fade"):
        assert "carrying the Relic" in game.refusal(line)
    assert "only one" in game.refusal("lift b1")
    assert points(game.play("walk e1")) == [25, 0]


@pytest.mark.parametrize(("life", "die", "dropped"), [(12, 9, True), (1, 9, True), (12, 1, False)])
def test_a_carrier_drops_the_relic_where_it_loses_life(life, die, dropped):
    game = mission("A.....b C......", objective("carry", "a1"), dice=[die] * 2, A=unit(life=life))
    game.play("activate 1a; lift a1; walk c1; end; activate 2b; charge 1a; pass")
    relic = game.state.objectives[0]
    assert (relic.carrier, relic.dropped_at) == ((None, square("c1")) if dropped else (0, None))


def test_a_carrier_that_concedes_drops_the_relic():
    game = mission("A..b..c", objective("carry", "a1"), c=unit(seat=3))
    assert "drops the Relic at a1" in game.play("activate 1a; lift a1; concede").log


def test_a_zone_pays_for_each_unengaged_enemy_in_it():
    camp = ObjectiveRule(kind="reach", zone=zone("a1-g1"), seat="2")
    assert points(mission("A.C.Db.", camp)) == [50, 0]


def test_an_escorted_unit_only_walks_and_each_place_pays_once():
    rule = objective("escort", "d1", seat="1", unit="weakest")
    game = mission("AC.......b", rule, turns=3, dice=[9, 1] * 2, C=unit(level=10))
    assert "being escorted" in game.play("activate 1c").refusal("run d1")
    assert points(game.play("walk c1")) == [25, 0]


@pytest.mark.parametrize("wins", [False, True])
def test_removing_a_marked_unit_pays_at_once_and_may_win(wins):
    rule = objective("remove", seat="2", unit="weakest", wins=wins)
    game = mission("Ab..c", rule, dice=[9], b=unit(life=1), c=unit(level=200))
    game.play("activate 1a; attack 2b; pass")
    assert (game.state.objective_points(1), game.state.winners) == (25, (1,) * wins)


def test_rejected_steps_by_hand_give_back_the_relic():
    rite = ability("Rite", "effect", text="Hurts.")
    game = mission(WIDE, objective("carry", "a1"), referee="approve", A=holding(rite))
    game.play("activate 1a; lift a1; use rite; life 1a -1; done")
    assert game.state.objectives[0].carrier is None
    assert game.play("reject").state.objectives[0].carrier == 0


@pytest.mark.parametrize(("at", "reason"), [("z9", "off the 3x1 map"), ("b1", "water or a wall")])
def test_an_objective_needs_a_square_to_stand_on(at, reason):
    with pytest.raises(Invalid, match=reason):
        mission("A#b", objective("hold", at))


def test_the_words_say_what_pays_and_what_a_move_would_change():
    game = finish_turn(mission(WIDE, objective("hold", "i1", within=2), b=unit(level=30)))
    state = game.play("activate 1a").state
    assert how_to_win(state)[0] == (
        'Hill at i1: 25 a turn to the side with the most levels within 2".'
    )
    assert due_text(state) == "As things stand, this turn pays P2 25."
    lines = preview_lines(view(state, 1), notation.read(state, "walk g1"))
    assert "Hill at i1: P1 +25, P2 -25 this turn." in lines


LONG = "......A" + "." * 30 + "b"


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize(
    "rule",
    [
        objective("hold", "a1", within=1),
        objective("claim", "a1"),
        objective("carry", "a1"),
        objective("escort", "a1", seat="1"),
        ObjectiveRule(kind="reach", zone=zone("a1-b1")),
    ],
    ids=lambda rule: rule.kind,
)
def test_the_computer_turns_its_back_on_the_enemy_to_score(level, rule):
    game = finish_turn(mission(LONG, rule)).play("activate 1a")
    while game.pending == (1, "action"):
        game.play(notation.write(game.state, decide(level, view(game.state, 1), game.log)))
    assert points(game) == [25, 0]


@pytest.mark.parametrize(
    ("kind", "why"),
    [("hold", "to hold the Hill at a1"), ("claim", "to claim the Flag at a1, worth 25 a turn")],
)
def test_the_hint_names_the_objective(kind, why):
    game = finish_turn(mission(LONG, objective(kind, "a1"))).play("activate 1a")
    assert hint(view(game.state, 1), "hint")[1] == why


def test_an_escorted_unit_goes_all_the_way_before_the_place_pays():
    rule = objective("escort", "a1", seat="1")
    game = mission(LONG, rule, turns=3).play("activate 1a")
    while game.pending == (1, "action"):
        game.play(notation.write(game.state, decide("normal", view(game.state, 1), game.log)))
    assert game.state.turn == 1 and sides_meeting(game.state, 0) == [1]
