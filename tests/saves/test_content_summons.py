"""The built-in Summoners and summons."""

import pytest

from engine.cards.options import find_option, with_options
from engine.rules.stats import stat
from engine.rules.summoning import bonus
from tests.helpers import Game, ability, holding, unit
from tests.saves.built_in import CHARACTERS, LIBRARY

CARD = LIBRARY.cards.characters
SUMMONS = [card for card in CHARACTERS if card.summon]


def test_each_affinity_of_the_published_summoners_has_two_summons_or_more():
    assert len(SUMMONS) >= 6
    for affinity in ("light", "dark", "void"):
        assert sum(affinity in card.affinities for card in SUMMONS) >= 2


@pytest.mark.parametrize("card", SUMMONS, ids=lambda card: card.id)
def test_a_summon_can_be_called_in_the_first_turn(card):
    game = Game("A........z", A=unit(summoner=1, summons=(card,)))
    game.play(f"activate 1a; use summon-{card.id} e1")
    assert str(game.state.units[1].at) == "e1"


def test_vey_shields_what_she_calls_and_binds_it_tighter():
    game = Game("A........z", A=unit(CARD["maudlin-vey"], summons=(CARD["gloom-hound"],)))
    hound = game.play("activate a1; use summon-gloom-hound e1; use tighten-leash e1").state.units[1]
    assert (hound.states, hound.tokens) == ({"shield": 1}, {"bind": 2})


def test_corliss_armors_those_on_hallowed_ground_and_calls_more_cheaply_as_a_leader():
    corliss = CARD["abbess-corliss"]
    game = Game("A....B..z", A=unit(corliss)).play("activate a1; use hallow-ground h1")
    assert [stat(game.state, game[letter], "armor") for letter in "ABz"] == [0, 2, 1]
    assert bonus(game.state, game["A"], "stability") == 1
    leader = with_options(corliss, [find_option(corliss, "mother-superior")])
    game = Game("A........z", A=unit(leader, summons=(CARD["choir-lion"],)))
    assert game.play("activate a1; use summon-choir-lion e1")["A"].ap == 2


def test_the_hart_is_keener_in_the_turn_that_it_arrives():
    game = Game("A........z", A=unit(summoner=1, summons=(CARD["dawn-hart"],)))
    state = game.play("activate 1a; use summon-dawn-hart e1").state
    assert stat(state, state.units[1], "attack") == 6


@pytest.mark.parametrize(
    ("key", "drawing", "command", "life", "ap", "states", "at"),
    [
        ("maudlin-vey", "A.b", "spite-dart", 9, 0, {}, "c1"),
        ("abbess-corliss", "A.b", "rebuke", 7, 0, {}, "c1"),
        ("lantern-moth", "A.b", "wing-flash", 12, 0, {"blind": 1}, "c1"),
        ("dawn-hart", "A.b...", "antler-rush", 4, 0, {}, "e1"),
        ("choir-lion", "Ab", "gilded-claw", 2, 0, {}, "b1"),
        ("gloom-hound", "Ab", "run-down", 8, 0, {}, "b1"),
        ("gloom-hound", "A.b", "cold-howl", 12, 0, {"slow": 1}, "c1"),
        ("barrow-giant", "Ab" + "." * 10, "cairn-fist", 3, 0, {}, "k1"),
        ("barrow-giant", "A.b", "hurl-stone", 5, 0, {}, "c1"),
        ("null-sentinel", "A.b", "hushing-ray", 6, 0, {"seal": 1}, "c1"),
    ],
)
def test_an_attack_or_a_curse_on_a_die_of_seven(key, drawing, command, life, ap, states, at):
    game = Game(drawing, dice=[7, 7, 7], A=unit(CARD[key]), b=unit(ap=0, resistance=0))
    foe = game.play(f"activate a1; use {command} 2b")["b"]
    assert (foe.life, foe.ap, foe.states, game.at("b")) == (life, ap, states, at)


def test_the_moth_heals_and_the_lion_drives_back():
    game = Game("AB.c", A=unit(CARD["lantern-moth"]), B=unit(life=1))
    assert game.play("activate a1; use warm-dust b1")["B"].life == 4
    game = Game("Ab....", dice=[1], A=unit(CARD["choir-lion"]))
    assert game.play("activate a1; use anthem-roar").at("b") == "e1"


def test_the_eel_drains_and_slips_away():
    game = Game("Ab...", dice=[7, 1], A=unit(CARD["hollow-eel"]), b=unit(ap=2))
    assert game.play("activate a1; use numbing-bite b1; pass")["b"].ap == 1
    assert game.play("use slip-between e1").at("A") == "e1"


@pytest.mark.parametrize(
    ("key", "dodge", "dice", "life"),
    [("dawn-hart", "bound-aside", [9, 1, 9], 11), ("null-sentinel", "blank-face", [6, 2], 11)],
)
def test_a_special_dodge_turns_a_hit_into_a_miss(key, dodge, dice, life):
    hexer = holding(ability("Hex", "attack", cost=2, type="magical"))
    game = Game("Ab", dice=dice, A=hexer, b=unit(CARD[key]))
    assert game.play(f"activate a1; use hex b1; use {dodge}")["b"].life == life
