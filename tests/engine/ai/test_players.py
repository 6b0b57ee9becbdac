"""What holds for every decision: it is legal, repeatable, and made from the view alone."""

from random import Random

import pytest

from engine.ai import attack_tables, players, random_play
from engine.ai.players import decide, hint
from engine.ai.profiles import PROFILES
from engine.ai.terrain_masks import masks_of
from engine.board.lines import line, obstacle
from engine.board.terrain import WOODS
from engine.cards.abilities import Ability
from engine.cards.armies import Army, Recruit
from engine.game import apply, why_not
from engine.model.records import Player
from engine.model.view import view
from engine.play.start import new_game
from saves.library import built_in
from saves.quick import quick_game
from tests.games import close_quarters, random_start
from tests.helpers import Game, unit


def own_choice(level, state, stream):
    """Without the fallback, which would hide a command that the rules refuse."""
    seen = view(state, state.pending.seat)
    return players._think(seen, PROFILES[level], Random(stream), players.never)


def brawl(number):
    """Eight of these hold every built-in character and card between them."""
    library = built_in()
    characters = list(library.cards.characters.values())[number::8]
    cards = list(library.cards.advantages.values())[number::8]
    worn = [card for card in cards if not card.on_army]
    recruits = [Recruit(c, tuple(worn[n :: len(characters)])) for n, c in enumerate(characters)]
    shared = tuple(card for card in cards if card.on_army)
    sides = [
        (Player(name), Army(name=name, points=300, build="faction", cards=shared, units=units))
        for name, units in (("A", tuple(recruits[::2])), ("B", tuple(recruits[1::2])))
    ]
    battlefield = close_quarters(library.maps["crossing"], 2)
    return new_game(battlefield, sides, str(number), rules=("basic", "full")[number % 2], turns=5)


@pytest.mark.parametrize("number", range(8))
def test_every_decision_is_legal_with_all_of_the_built_in_cards(number):
    state, decisions = brawl(number), 0
    while state.pending:
        level = ("easy", "normal", "hard")[decisions % 3]
        state, _ = apply(state, own_choice(level, state, decisions))
        decisions += 1
    assert any(unit.damage_dealt for unit in state.units)


@pytest.mark.parametrize("seed", range(3))
def test_a_hint_is_legal_and_has_a_reason_in_any_position(seed):
    state, rng = random_start(seed, seats=2 + seed, turns=2), Random(seed)
    while state.pending:
        seen = view(state, state.pending.seat)
        command, why = hint(seen, "test")
        assert why_not(state, command) is None
        fighting = seen.pending.tag in ("action", "reaction", "intercept")
        assert fighting or command == decide("hard", seen, "test")
        assert 0 < len(why) < 240 and why.isprintable()
        state, _ = apply(state, command if rng.random() < 0.5 else random_play.decide(seen, rng))


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_decision_depends_on_neither_the_dice_to_come_nor_what_is_cached(level):
    state = quick_game("one")
    for number in range(50):
        seat = state.pending.seat
        command = decide(level, view(state, seat), str(number))
        other = state.copy()
        other.seed = "another"
        other.reindex()
        if number % 10 == 0:
            for cached in (
                masks_of,
                attack_tables.combat_stats,
                attack_tables.attack_sequences,
                attack_tables.expected_damage,
            ):
                cached.cache_clear()
        assert decide(level, view(other, seat), str(number)) == command
        state, _ = apply(state, command)


def test_thinking_leaves_the_view_as_it_was():
    state = brawl(1)
    for number in range(60):
        seen = view(state, state.pending.seat)
        command = decide("hard", seen, str(number))
        assert seen == view(state, state.pending.seat)
        state, _ = apply(state, command)


def test_out_of_time_it_stops_searching_and_still_answers():
    state, asked = quick_game("one"), []
    command = decide("hard", view(state, 1), "test", lambda: asked.append(1) or True)
    assert why_not(state, command) is None
    patient = []
    decide("hard", view(state, 1), "test", lambda: patient.append(1) or False)
    assert 0 < len(asked) < len(patient) / 2


def test_standing_in_for_a_person_it_closes_the_referees_hand_and_approves():
    wish = Ability(name="Wish", kind="effect", cost=1, text="Something happens.")
    game = Game("A..b", A=unit(abilities=(wish,)), referee="approve").play("activate 1a; use wish")
    assert own_choice("normal", game.state, "test").verb == "done"
    assert own_choice("normal", game.play("done").state, "test").verb == "approve"


def test_its_masks_of_sight_and_cover_agree_with_the_rules():
    board = built_in().maps["cloister"].map
    terrain, squares = masks_of(board), list(board.squares())
    for start in Random(1).sample(squares, 12):
        lines = terrain.lines(terrain.number(start))
        for end in squares:
            seen = obstacle(board, (), start, end) is None
            assert bool(lines.sight & board.bit(end)) == seen
            covered = any(board[at] == WOODS for at in (*line(start, end), end))
            assert not seen or bool(lines.cover & board.bit(end)) == covered
