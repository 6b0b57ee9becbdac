"""The built-in characters that infiltrate, fly off, give orders or have options."""

import pytest

from engine.cards.options import find_option, with_options
from engine.game import run
from engine.model.arrival_steps import ArriveFromMarker
from engine.rules.stats import stat
from tests.helpers import Game, unit
from tests.saves.built_in import LIBRARY

CARD = LIBRARY.cards.characters
STILL = unit(ap=0, resistance=0, max_life=20)


def built(key, *options):
    return with_options(CARD[key], [find_option(CARD[key], name) for name in options])


@pytest.mark.parametrize(
    ("key", "command", "foe", "lost", "states"),
    [
        ("quiet-ysolde", "wire-noose", STILL, 8, {"seal": 1}),
        ("drowned-bride", "cold-embrace", unit(ap=0, armor=6, max_life=20), 7, {}),
        ("lychgate-tam", "salted-edge", STILL, 6, {}),
        ("lychgate-tam", "salted-edge", unit(CARD["barrow-giant"], ap=0, life=20), 10, {}),
        ("lychgate-tam", "hamstring-giant", STILL, 6, {"slow": 1}),
        ("lychgate-tam", "hamstring-giant", unit(ap=0, size="medium", max_life=20), 10, {}),
        ("heron-gear", "piston-beak", unit(ap=0, armor=3, max_life=20), 9, {}),
        ("heron-gear", "rivet-gun", STILL, 5, {}),
        ("azur-freelance", "hired-steel", STILL, 7, {}),
    ],
)
def test_an_attack_on_a_die_of_seven(key, command, foe, lost, states):
    game = Game("A.b" if command == "rivet-gun" else "Ab", dice=[7, 7], A=unit(built(key)), b=foe)
    game.play(f"activate a1; use {command} 2b")
    assert (20 - game["b"].life, game["b"].states) == (lost, states)


def test_ysolde_hits_harder_on_arrival_and_can_hide_again():
    game = Game("A..b", A=unit(CARD["quiet-ysolde"]))
    state, square = game.state, game["A"].at
    state.put(game["A"], None)
    state.stack.append(ArriveFromMarker(0, square))
    run(state)
    assert (stat(state, game["A"], "damage"), game["A"].hidden) == (5, True)
    assert Game("A..b", A=unit(CARD["quiet-ysolde"])).play("activate a1; use lie-low")["A"].hidden


def test_the_bride_pulls_her_victim_into_ground_that_it_must_pay_to_leave():
    game = Game("A.....b.", dice=[1], A=unit(CARD["drowned-bride"]))
    assert game.play("activate a1; use undertow g1; end").at("b") == "c1"
    assert game.play("activate c1; walk d1")["b"].ap == 3


def test_ibb_dives_on_landing():
    game = Game("A.....b", dice=[9, 1, 4], A=unit(CARD["stormhawk-ibb"]), b=unit(recovery=0, ap=0))
    game.play("activate a1; use climb-the-sky; activate 2b; end; place f1; use talon-dive 2b")
    assert game["b"].life == 5


def test_kessane_has_three_orders_each_turn():
    game = Game("A.B..Cd", dice=[7], A=unit(CARD["arbiter-kessane"]), C=unit(ap=0), d=STILL)
    game.play("activate a1; use strike-now 1c; use shift-ground 1b; place d1")
    assert (game["d"].life, game.at("B"), game["A"].ap) == (14, "d1", 4)
    assert game.refusal("use take-heart 1c") == "needs 2 orders, has 0"
    game.play("end; activate 2d; end; activate 1b; end; activate 1c; end")
    assert game["A"].tokens == {"orders": 3}


def test_tam_walks_away_from_a_giant():
    game = Game("..Ab", A=unit(CARD["lychgate-tam"]), b=unit(size="large"))
    assert game.play("activate c1; walk a1").at("A") == "a1"


def test_each_pilot_makes_another_gear():
    gears = [built("heron-gear", pilot.id) for pilot in CARD["heron-gear"].options]
    assert [(gear.level, gear.recovery, gear.attack, gear.armor) for gear in gears] == [
        (50, 2, 5, 3), (55, 2, 5, 4), (65, 3, 6, 3),
    ]  # fmt: skip
    assert Game("A.b", A=unit(gears[1], life=9)).play("activate a1; use patch-up")["A"].life == 12


def test_the_freelance_ducks():
    game = Game("Ab", dice=[5, 1], b=unit(built("azur-freelance", "veteran")))
    assert game.play("activate a1; attack b1; use duck-away")["b"].life == 9
