"""Sweeps, chains, exceptions to sight and shooting, and special moves, on invented cards."""

from random import Random

import pytest

from engine.analysis.forecast import forecast
from engine.cards.characters import Cards
from engine.model.view import view
from engine.play import notation
from engine.play.invariants import check_position
from saves.files import parse_toml
from saves.library import CONTENT
from saves.packs import read_pack_file
from saves.save_format import SaveWriter, saved_from
from tests.engine.casting import DRAINED, active, user
from tests.engine.enumeration import agrees, enumerated
from tests.engine.test_stepping_in import computer
from tests.games import GAMES, play, random_match
from tests.helpers import ability, character, effect, holding, unit

SWEEP = user("attack", effect("sweep"), range=2)
CHAIN = user("distance-attack", effect("chain", jump=2), range=8)
VOLLEY = user("distance-attack", effect("chain", amount=1, on="after"), range=8)


def game_of(drawing, me, *dice, **keys):
    """A is active, and no enemy has AP. A die of 8 deals 7."""
    enemies = dict.fromkeys(filter(str.islower, drawing), DRAINED)
    return active(drawing, dice=dice, A=me, **enemies | keys)


def lives(game, letters):
    return [game[letter].life for letter in letters]


def ignoring(rule, **me):
    return user("passive", effect("ignore", rule=rule), me={"range": 12} | me)


def test_a_sweep_needs_nobody_in_contact_or_in_sight_and_rolls_once():
    game = game_of("c.ADb..e", SWEEP, 8).play("use it 2b")
    assert (lives(game, "bcDe"), game.state.rolled) == ([5, 5, 12, 12], 1)


def test_one_victims_dodge_or_defense_spares_no_other():
    game = game_of("cAb", SWEEP, 8, 10, b=unit(ap=1)).play("use it 2b; dodge")
    assert lives(game, "bc") == [12, 5]
    assert lives(game_of("cAb", SWEEP, 8, b=unit(ap=0, defense=30)).play("use it 2b"), "c") == [5]


def test_a_sweep_is_finished_before_a_counter():
    game = game_of(
        "cAb.D", user("attack", effect("sweep"), me={"life": 1, "ap": 1}), 8, 10, 10, b=unit()
    )
    assert lives(game.play("use it 2b; counter"), "Ac") == [0, 5]


def test_a_sweep_may_roll_apart_spare_the_unseen_or_need_a_hit():
    rain = user("distance-attack", effect("sweep", sight=True, separate=True), range=6)
    assert lives(game_of("d#c.A.b", rain, 8, 5).play("use it 2b"), "bcd") == [5, 8, 12]
    burst = user("charge", effect("sweep", radius=0, needs_hit=True))
    for die, life in ((1, 12), (8, 5)):
        assert game_of("A..b ...c", burst, die, die).play("use it 2b")["c"].life == life


def test_a_passive_sweep_strikes_each_victim_once():
    game = game_of("cAb", user("passive", effect("sweep", radius=0)), 8).play("attack 2b")
    assert lives(game, "bc") == [5, 5]


def test_a_line_is_stopped_by_a_wall_and_cannot_be_intercepted():
    lance = user("distance-attack", effect("sweep", line=True), range=8)
    assert "blocks the line" in game_of("A.#.b", lance).refusal("use it 2b")
    game = game_of("A...b.d ..c....", lance, 8, c=unit(), rules="full").play("use it 2b")
    assert lives(game, "bcd") == [5, 12, 5]


def test_a_chain_ends_at_a_miss_or_by_choice_and_strikes_nobody_twice():
    drawing = "A..b.c.d"
    assert lives(game_of(drawing, CHAIN, 8, 1).play("use it 2b; choose 2c"), "bcd") == [5, 12, 12]
    game = game_of(drawing, CHAIN, 8, 8).play("use it 2b; choose 2c")
    assert "2d-d or stop" in game.refusal("choose 2b")
    assert game.play("choose stop").pending == (1, "action")


def test_a_volley_goes_on_after_a_miss_at_what_it_can_see():
    game = game_of("d.c.A.b#e", VOLLEY, 1, 8).play("use it 2b")
    assert "choose 2c-c or stop" in game.refusal("choose 2d")
    assert (lives(game.play("choose 2c"), "bc"), game.pending) == ([12, 5], (1, "action"))


@pytest.mark.parametrize("me", [SWEEP, CHAIN, VOLLEY], ids=["sweep", "chain", "volley"])
def test_the_odds_are_exact(me):
    seen = view(game_of("A.b ... ..c", me, c=unit(ap=1, life=5)).state, 1)
    command = notation.read(seen, "use it 2b")
    assert agrees(forecast(seen, command, dodging=True), enumerated(seen, command, True))


@pytest.mark.parametrize(
    ("rule", "drawing", "life"),
    [
        ("sight", "A.#.b", 7),
        ("sight", "A*#.b", 7),
        ("cover", "A.*.b", 5),
        ("engagement", "cA..b", 5),
        ("engaged-target", "A..bC", 5),
    ],
)
def test_a_rule_of_shooting_is_set_aside(rule, drawing, life):
    assert game_of(drawing, ignoring(rule), 8).play("attack 2b")["b"].life == life


def test_hiding_is_no_help_against_a_hunter():
    game = game_of("A..b", ignoring("hiding"), 8, 8, b=unit(ap=0, hidden=True)).play("charge 2b")
    assert (game["b"].life, game["b"].hidden) == (3, True)


@pytest.mark.parametrize(("gap", "hidden"), [(8, False), (9, True)])
def test_a_sniper_stays_hidden_outside_enemy_zones(gap, hidden):
    game = game_of(f"A{'.' * gap}b", ignoring("exposure", hidden=True), 8).play("attack 2b")
    assert game["A"].hidden == hidden


def test_a_second_charge_and_a_crash_that_does_not_stun():
    rush = ability("Rush", "charge", effect("ignore", rule="one-move"), cost=1)
    game = game_of("A.....b", holding(rush), 8, 8).play("walk b1")
    assert "already moved" in game.refusal("charge 2b")
    assert game.play("use rush 2b").at("A") == "f1"
    game = game_of("Ab.#", user("attack", effect("throw")), 8, b=ignoring("stun", ap=0))
    assert (game.play("use it 2b")["b"].life, game["b"].spent) == (2, False)


def test_a_dash_is_straight_and_may_pass_through_terrain():
    for through in (False, True):
        game = game_of("A#. ... ..b", user("movement", effect("dash", amount=6, through=through)))
        assert game.play("use it c1").at("A") == "c1" if through else game.refusal("use it c1")


def test_an_effect_may_reach_those_along_a_path():
    slow = effect("state", state=("slow",), to="enemies", around="path", within=0)
    game = game_of("A...... ...b... ...c...", user("movement", slow, effect("dash", amount=6)))
    game.play("use it g1")
    assert (game["b"].states, game["c"].states, game.at("A")) == ({"slow": 1}, {}, "g1")


def test_a_unit_is_placed_by_its_user_or_its_target():
    hook = user("effect", effect("place", contact=True, nearest=True), target="enemy")
    game = game_of(".A.#.b ......", hook).play("use it 2b")
    assert "cannot put" in game.refusal("place a1")
    assert game.play("place c1").at("b") == "c1"
    blink = user("movement", effect("place", to="self", contact=True), target="enemy")
    assert game_of("A.#.b.", blink).play("use it 2b; place f1").at("A") == "f1"


def test_the_computer_sweeps_a_crowd_lobs_over_a_wall_and_goes_on_with_a_chain():
    assert computer(game_of("#c# bAd #e#", user("attack", effect("sweep"), cost=2))).startswith(
        "use it"
    )
    assert computer(game_of("A#.b", ignoring("sight"))) == "attack 2b"
    assert computer(game_of("A..b.c", CHAIN, 8).play("use it 2b")) == "choose 2c-c"


def crowded_cards(seed):
    """Characters that each have several abilities of the cards that step in or change an attack."""
    packs = (read_pack_file(CONTENT / "cards" / f"{name}.toml") for name in ("feats", "fortunes"))
    held = [card for pack in packs for card in pack.advantages]
    abilities = [a for card in held for a in card.abilities]
    rng = Random(seed)
    made = [
        character(f"Odd {n}", abilities=tuple(rng.sample(abilities, 8)), life=7, range=6)
        for n in range(6)
    ]
    return Cards({card.id: card for card in made}, {c.id: c for c in held})


@pytest.mark.parametrize("seed", range(GAMES // 2))
def test_games_full_of_them_keep_the_invariants_and_save_at_any_prompt(seed):
    match = random_match(seed, cards=crowded_cards(seed), seats=2 + seed % 2, turns=3)
    writer, kinds = SaveWriter(match), set()
    for _ in play(match, seed):
        check_position(match.state)
        if (steps := tuple(map(type, match.state.stack[-3:]))) not in kinds:
            kinds.add(steps)
            saved = saved_from(parse_toml(writer.text(match), "save"), "save")
            assert saved.match.state == match.state
