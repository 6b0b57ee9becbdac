"""Each card that changes the shape of an attack or a move, played where it matters."""

from pathlib import Path

from saves.packs import read_pack_file
from tests.helpers import Game, unit
from tests.saves.test_content_fortunes import BARE, bearing


def acting(card, drawing, *dice, me=None, **others):
    """A holds the card and is active. No enemy has AP. A die of 8 deals 7."""
    enemies = dict.fromkeys(filter(str.islower, drawing), BARE)
    game = Game(drawing, dice=dice, A=bearing(card, **me or {}), **enemies | others)
    return game.play("activate 1a")


def lives(game, letters):
    return [game[letter].life for letter in letters]


def test_every_card_of_the_file_is_played_here():
    pack = read_pack_file(Path(__file__).parents[2] / "saves/content/cards/feats.toml")
    names = {name.removeprefix("test_") for name in globals()}
    assert {card.id.replace("-", "_") for card in pack.advantages} <= names


def test_weighted_net():
    game = acting("weighted-net", "Ab", 10, 1).play("use cast-the-net 2b")
    assert (game["b"].life, game["b"].states) == (12, {"paralyzed": 1})


def test_captors_cudgel():
    game = acting("captors-cudgel", "Ab", 8, 8).play("use subdue 2b")
    assert game["b"].life == 3
    assert game.play("use subdue 2b")["b"].life == 1


def test_long_scythe():
    game = acting("long-scythe", "bDA.c.e", 8).play("use mow 2b")
    assert lives(game, "bcDe") == [5, 5, 12, 12]


def test_sun_lance():
    game = acting("sun-lance", "A.D.b.c#e ......... ....f....", 8, D=BARE).play("use sun-lance 2b")
    assert lives(game, "Dbcef") == [5, 5, 5, 12, 12]


def test_forked_bolt():
    game = acting("forked-bolt", "A..b.c.d.e", 8, 8, 8).play("use forked-bolt 2b")
    game.play("choose 2c; choose 2d")
    assert (lives(game, "bcde"), game.pending) == ([5, 5, 5, 12], (1, "action"))


def test_twin_sickles():
    assert acting("twin-sickles", "Ab", 4, 4).play("use cross-cut 2b")["b"].life == 12 - 3 - 5


def test_lobbed_flask():
    assert acting("lobbed-flask", "A.#.b", 8).play("use lob 2b")["b"].life == 7
    assert acting("lobbed-flask", "A...b", 8).play("use lob 2b")["b"].life == 5


def test_fog_cloak():
    far, near = (
        Game(f"A{'.' * gap}b", A=unit(range=16), b=bearing("fog-cloak")).play("activate 1a")
        for gap in (10, 9)
    )
    assert "cannot be seen" in far.refusal("attack 2b")
    assert "cannot be seen" in far.refusal("charge 2b")
    assert near.play("attack 2b").pending == (2, "reaction")


def test_drilled_form():
    game = acting("drilled-form", "Ab").play("use by-the-book 2b")
    assert (game["b"].life, game.state.rolled) == (7, 0)


def test_hidden_needle():
    assert (
        acting("hidden-needle", "Ab", 1, me={"hidden": True}).play("use needle 2b")["b"].life == 9
    )


def test_wind_boots():
    assert acting("wind-boots", "A....b").play("walk d1")["A"].ap == 4
    game = acting("wind-boots", "c......Ab")
    assert "clear of enemies" in game.refusal("use bolt-away b1")
    assert game.play("use bolt-away c1").at("A") == "c1"


def test_shepherds_crook():
    game = acting("shepherds-crook", "A....Cb").play("use gather-in 1c")
    assert "cannot put" in game.refusal("place c1")
    assert game.play("place b1").at("C") == "b1"
    drawing = "A.....b ....... ....... ....... ...c..."
    for card, pending in ((bearing("shepherds-crook"), "intercept"), (unit(), "reaction")):
        game = Game(drawing, rules="full", A=unit(range=8), c=card)
        assert game.play("activate 1a; attack 2b").pending == (2, pending)


def test_hand_cannon():
    game = acting("hand-cannon", "...A..b", 8).play("use fire 2b")
    assert (game["b"].life, game.at("A")) == (3, "b1")


def test_hunters_pace():
    game = acting("hunters-pace", "A..b....c", 8, 8, b=unit(ap=0, life=1)).play(
        "charge 2b; walk f1"
    )
    assert game.at("A") == "f1"
