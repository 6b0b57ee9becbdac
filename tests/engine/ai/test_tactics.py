"""What the computer does in positions where one thing is plainly right."""

import pytest

from engine.ai.players import decide, hint
from engine.cards.abilities import Ability, EffectOption
from engine.cards.characters import Advantage
from engine.model.view import view
from engine.play import notation
from saves.library import built_in
from tests.helpers import Game, ability, effect, unit

thinkers = pytest.mark.parametrize("level", ["normal", "hard"])
everyone = pytest.mark.parametrize("level", ["easy", "normal", "hard"])


def choice(game, level):
    seen = view(game.state, game.pending[0])
    return notation.write(game.state, decide(level, seen, "test")).lower()


def activation(game, level):
    """What it does with one unit, while the enemy takes every blow."""
    seat, done = game.pending[0], []
    while game.pending and done[-1:] != ["end"]:
        own = game.pending[0] == seat
        done += [choice(game, level)] if own else []
        game.play(done[-1] if own else "pass")
    return done


@everyone
def test_it_takes_the_kill(level):
    game = Game("bAc", b=unit(ap=0), c=unit(life=1, ap=0), A=unit(ap=2, attack=9))
    assert choice(game.play("activate 1a"), level) == "attack 2c"


@thinkers
def test_it_strikes_the_enemy_that_cannot_dodge(level):
    game = Game("bAc", b=unit(ap=1), c=unit(ap=0), A=unit(ap=3)).play("activate 1a")
    assert choice(game, level) == "attack 2c"


@thinkers
def test_it_activates_the_unit_that_has_a_kill(level):
    game = Game("A" + "." * 30 + "Bc", B=unit(attack=12), c=unit(life=2, ap=4, attack=7))
    assert choice(game, level) == "activate 1b"


@thinkers
def test_it_marks_the_greatest_enemy_for_a_card_that_asks_for_the_mark(level):
    writ = built_in().cards.advantages["hunting-writ"]
    game = Game("ABE......c.d", army_cards={1: [writ]}, c=unit(level=20), d=unit(level=60))
    assert any(line.endswith("quarry 2d") for line in activation(game.play("activate 1a"), level))


@everyone
def test_it_charges(level):
    game = Game("A..........b", b=unit(ap=0)).play("activate 1a")
    assert choice(game, level).startswith("charge 2b")


@everyone
def test_it_dodges_a_charge(level):
    game = Game("A......b", b=unit(ap=2, life=8)).play("activate 1a; charge 2b")
    assert choice(game, level) == "dodge"


@thinkers
def test_it_pays_nothing_to_dodge_a_harmless_blow(level):
    game = Game("Ab", A=unit(damage=0), b=unit(ap=1, armor=9)).play("activate 1a; attack 2b")
    assert choice(game, level) == "pass"


@thinkers
def test_it_counters_an_attacker_that_is_nearly_done_for(level):
    game = Game("Ab", A=unit(ap=2, life=2), b=unit(ap=5, attack=8), first=2)
    game.play("activate 2b; end; activate 1a; attack 2b")
    assert choice(game, level) == "counter"


@thinkers
def test_it_keeps_ap_to_dodge_rather_than_waste_them(level):
    game = Game("Ab", A=unit(ap=2, life=6), b=unit(ap=4, defense=11))
    activation(game, level)
    assert game["A"].ap > 0


@everyone
@pytest.mark.parametrize("barrier", "#=")
def test_it_finds_the_way_round(level, barrier):
    rows = [f"A...{barrier}...b", *[f"....{barrier}...."] * 14, "........."]
    game = Game(" ".join(rows), b=unit(level=50, walk=0, run=0, recovery=0, ap=0))
    while game["b"].life == 12 and game.pending:
        game.play(choice(game, level if game.pending[0] == 1 else "normal"))
    assert game["b"].life < 12


@thinkers
def test_it_steps_aside_for_a_shot(level):
    game = Game(
        "A#.............b ................ ................", A=unit(range=20), b=unit(ap=0)
    )
    done = activation(game, level)
    assert done[1].startswith("walk") and done[2] == "attack 2b"


@thinkers
def test_it_seeks_a_hidden_enemy(level):
    assert "seek" in activation(Game("A....b", b=unit(hidden=True)), level)


@thinkers
def test_on_the_last_turn_it_attacks_when_behind_and_keeps_away_when_ahead(level):
    def last_turn(own_level):
        weak = unit(level=own_level, life=5, ap=3)
        game = Game("." * 14 + "A..........b", A=weak, b=unit(life=9), turns=1)
        return activation(game, level)[1], game["A"].at.column

    assert last_turn(30)[0].startswith("charge")
    assert last_turn(50)[1] < 12


@thinkers
def test_it_values_abilities_by_their_effects_and_not_their_names(level):
    def special(name, more):
        return ability(name, "attack", effect("modify", stat="damage", amount=more), cost=2)

    fighter = unit(ap=2, abilities=(special("Doom Blade", 1), special("Feeble Tap", 5)))
    game = Game("Ab", A=fighter, b=unit(ap=0)).play("activate 1a")
    assert choice(game, level) == "use feeble-tap 2b"


@everyone
def test_it_leaves_alone_what_is_not_automated(level):
    by_hand = Ability(name="Wish", kind="effect", cost=1, text="You win the game.")
    game = Game("Ab", A=unit(abilities=(by_hand,)), referee="on")
    assert not any("wish" in line for line in activation(game, level))


@thinkers
def test_it_heals_the_friend_that_is_hurt(level):
    mend = ability("Mend", "effect", effect("heal", amount=5), cost=2, target="friend")
    game = Game("BAC" + "." * 30 + "d", A=unit(abilities=(mend,)), C=unit(life=3))
    assert "use mend 1c" in activation(game.play("activate 1a"), level)


@thinkers
def test_it_plays_a_card_for_the_ap_that_an_attack_needs(level):
    wind = ability("Wind", "effect", effect("ap", amount=2))
    card = Advantage(id="wind", name="Wind", kind="power", cost=5, discard=True, abilities=(wind,))
    game = Game("Ab", A=unit(ap=0, cards=[card]), b=unit(ap=0, life=2))
    assert activation(game, level)[1:3] == ["play wind", "attack 2b"]


@thinkers
def test_it_spends_gnosis(level):
    game = Game("Ab", b=unit(ap=0), A=unit(ap=2), rules="full", gnosis=1).play("activate 1a")
    assert choice(game, level) == "attack 2b with gnosis"


@thinkers
def test_a_tough_friend_intercepts_for_one_that_would_fall(level):
    game = Game("A.......b ......c..", b=unit(life=2, ap=0), c=unit(armor=6), rules="full")
    assert choice(game.play("activate 1a; charge 2b"), level).startswith("intercept 2c")


@thinkers
def test_it_makes_the_choice_that_helps(level):
    options = (
        EffectOption(name="Ward", effects=(effect("state", state=("protection",)),)),
        EffectOption(name="Mend", effects=(effect("heal", amount=6),)),
    )
    gift = ability("Gift", "effect", effect("choose", options=options), cost=1)
    game = Game("A........b", A=unit(life=3, abilities=(gift,))).play("activate 1a; use gift")
    assert choice(game, level) == "choose mend"


@thinkers
@pytest.mark.parametrize(("stat", "verb"), [("defense", "keep"), ("seek", "drop")])
def test_it_keeps_up_only_what_is_worth_its_upkeep(level, stat, verb):
    ward = ability("Ward", "effect", effect("modify", stat=stat, amount=3), cost=1, upkeep=1)
    game = Game("Ab", A=unit(abilities=(ward,)))
    game.play("activate 1a; use ward; end; activate 2b; end")
    assert choice(game, level) == f"{verb} ward"


@thinkers
def test_it_pays_to_stay_hidden_near_an_enemy(level):
    cloak = ability("Cloak", "effect", effect("hide"), cost=1, upkeep=1)
    game = Game("A..b", A=unit(abilities=(cloak,)))
    game.play("activate 1a; use cloak; end; activate 2b; end")
    assert choice(game, level) == "keep cloak"


def test_a_hint_gives_the_figures_behind_it():
    game = Game("Ab", A=unit(ap=2), b=unit(ap=0, life=6)).play("activate 1a")
    command, why = hint(view(game.state, 1), "test")
    assert (command.verb, why) == ("attack", "it cannot dodge: about 3.6 damage, kills 40%")
    game = Game("Ab", A=unit(ap=2), b=unit(ap=1)).play("activate 1a; attack 2b")
    assert hint(view(game.state, 2), "test")[1] == "cuts the damage from about 4.2 to 1.0"
