"""Each card that steps in at the last moment, played where it matters and where it does not."""

from pathlib import Path

import pytest

from saves.packs import read_pack_file
from tests.helpers import Game, ability, effect, holding, unit
from tests.saves.built_in import LIBRARY

BARE = unit(ap=0)
HEX = ability(
    "Hex", "effect", effect("state", state=("slow",), resist=15), target="enemy", type="magical"
)


def bearing(card, **keys):
    return unit(cards=[LIBRARY.cards.advantages[card]], **keys)


def struck(card, *dice, drawing="Ab.c", **keys):
    """A has attacked b, who holds the card. A die of 8 deals 7."""
    return Game(drawing, dice=dice, b=bearing(card, **{"ap": 0} | keys)).play(
        "activate 1a; attack 2b"
    )


def test_every_card_of_the_file_is_played_here():
    pack = read_pack_file(Path(__file__).parents[2] / "saves/content/cards/fortunes.toml")
    names = {name.removeprefix("test_") for name in globals()}
    assert {card.id.replace("-", "_") for card in pack.advantages} <= names


@pytest.mark.parametrize(("die", "life"), [(10, 5), (8, 5), (5, 8)])
def test_tower_plate(die, life):
    assert struck("tower-plate", die)["b"].life == life


def test_warding_bell():
    game = Game("Ab.c", dice=[8], b=BARE, c=bearing("warding-bell"))
    game.play("activate 1a; attack 2b; use ring-out")
    assert (game["b"].life, game["c"].ap) == (8, 3)


def test_blood_oath():
    game = Game("Ab.c", dice=[8], b=BARE, c=bearing("blood-oath"))
    game.play("activate 1a; attack 2b; use take-the-wound")
    assert (game["b"].life, game["c"].life) == (12, 5)


@pytest.mark.parametrize(("resistance_die", "life"), [(2, 12), (3, 5)])
def test_dread_mask(resistance_die, life):
    game = struck("dread-mask", resistance_die, 8)
    assert (game["b"].life, game["A"].ap, game.pending) == (life, 2, (1, "action"))


@pytest.mark.parametrize(("die", "life"), [(6, 0), (7, 1)])
def test_ember_heart(die, life):
    game = struck("ember-heart", 8, die, life=2)
    assert (game["b"].life, game.state.cards[0].discarded) == (life, True)


def test_last_watch():
    game = struck("last-watch", 8, 10, life=2).play("attack 2b; end; activate 2b")
    assert game["b"].life == 1
    assert game.play("end; activate 2c; end")["b"].place == "removed"


def test_powder_keg():
    assert struck("powder-keg", 8, life=2)["A"].life == 9
    game = Game("A.b.C", A=bearing("powder-keg")).play("activate 1a; use light-the-fuse")
    assert (game["A"].place, game["b"].life) == ("removed", 9)


def test_phoenix_ash():
    game = Game("Ab.c", dice=[8], b=unit(ap=0, life=2), c=bearing("phoenix-ash"))
    game.play("activate 1a; attack 2b; use scatter-ash")
    assert (game.at("b"), game["b"].life, game["b"].spent) == ("b1", 3, True)


def test_troll_blood():
    game = Game("A..b", A=bearing("troll-blood", life=5))
    assert game.play("activate 1a; end; activate 2b; end")["A"].life == 6


@pytest.mark.parametrize(("drawing", "life"), [("A....b", 10), ("A.....b", 12)])
def test_witch_iron(drawing, life):
    game = Game(drawing, A=holding(HEX), b=bearing("witch-iron"))
    assert game.play("activate 1a; use hex 2b")["A"].life == life


def test_lucky_coin():
    game = struck("lucky-coin", 8, 2, 9, ap=1).play("dodge; use flip-again")
    assert game["b"].life == 12
    assert struck("lucky-coin", 8, 9, ap=1).play("dodge").pending == (1, "action")


def test_loaded_die():
    game = Game("Ab", dice=[3], A=bearing("loaded-die"), b=BARE)
    assert game.play("activate 1a; attack 2b; use nudge")["b"].life == 9


def test_foretold_hour():
    game = struck("foretold-hour", 10, ap=1).play("dodge; use as-foretold")
    assert (game["b"].life, game.state.rolled) == (12, 1)


def test_hares_nerve():
    game = struck("hares-nerve", 8, 5, ap=1).play("pass; use last-instant")
    assert (game["b"].life, game["b"].ap) == (12, 0)
    assert struck("hares-nerve", 3, ap=1).play("pass").pending == (1, "action")


def test_sergeants_horn():
    game = Game("C.Ab", dice=[1, 8], C=bearing("sergeants-horn"), b=BARE)
    assert game.play("activate 1a; attack 2b; use strike-now")["b"].life == 5
    game = Game("A.b.c", dice=[4], A=holding(HEX), c=bearing("sergeants-horn"))
    assert game.play("activate 1a; use hex 2b; use stand-firm")["b"].states == {}
    game = Game("CA...............b", C=bearing("sergeants-horn")).play("activate 1a")
    assert "runs 12" in game.refusal("run p1")
    assert (game.play("use step-lively; run p1").at("A"), game["C"].ap) == ("p1", 3)


def test_hooked_glaive():
    game = Game(".Ab", dice=[8, 9], A=unit(ap=1), b=bearing("hooked-glaive"))
    game.play("activate 1a; escape")
    assert (game["A"].life, game.state.activation.escaped, game["b"].ap) == (5, True, 4)


def test_caltrops():
    game = Game("..A.b", b=bearing("caltrops")).play("activate 1a; walk a1")
    assert game["A"].life == 11
    game = Game("A....b", A=unit(hidden=True), b=bearing("caltrops")).play("activate 1a; walk d1")
    assert (game["A"].hidden, game["A"].life) == (False, 12)


def test_dawn_muster():
    drawing, cards = "AC...............b", {1: [LIBRARY.cards.advantages["dawn-muster"]]}
    assert Game(drawing, army_cards=cards).play("pass").pending == (1, "activate")
    game = Game(drawing, army_cards=cards).play("use dawn-muster; activate 1c; run p1")
    assert game.at("C") == "p1"
