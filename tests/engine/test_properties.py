"""What holds of every game, tried on seeded random ones with built-in and made-up cards."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import fields, replace

from engine.analysis.forecast import forecast
from engine.analysis.options import commands, legal_commands, list_actions, options, why_unavailable
from engine.cards.summaries import summary
from engine.cards.text import advantage_text, rules_text
from engine.errors import Refused
from engine.game import apply, check, why_not
from engine.model.commands import ANY_TIME, Command
from engine.model.events.table import DecidedFor
from engine.model.state import State
from engine.model.steps import AskAction
from engine.model.view import view
from engine.play import notation
from engine.play.invariants import check_position
from saves.library import built_in
from tests.engine.enumeration import TooMany, agrees, enumerated
from tests.games import GAMES, play, random_command, random_match
from tests.wild import wild_cards

SEEDS = range(GAMES)


def match_for(seed):
    """Every third has made-up cards."""
    return random_match(seed, cards=wild_cards(seed) if seed % 3 == 2 else None)


def positions(seed, every=1):
    match = match_for(seed)
    for number, _ in enumerate(play(match, seed)):
        if match.state.pending and number % every == seed % every:
            yield match.state


def fingerprint(state):
    """Deep, so that it would show a change inside a dict that copies share."""
    skipped = ("setup", "units", "cards", "index", "_sorted")
    kept = [getattr(state, f.name) for f in fields(State) if f.name not in skipped]
    units = [replace(unit, character=None) for unit in state.units]
    return repr(units), state.cards, [x.copy() if hasattr(x, "copy") else x for x in kept]


def test_the_random_games_cover_both_rule_sets_teams_and_2_to_8_players():
    setups = [random_match(seed).state.setup for seed in range(40)]
    assert {len(setup.players) for setup in setups} == set(range(2, 9))
    assert len({(setup.rules, setup.players[0].team) for setup in setups}) == 4


@pytest.mark.parametrize("seed", range(30))
def test_games_end_with_the_invariants_kept_and_their_log_plays_again(seed):
    match = match_for(seed)
    for _ in play(match, seed):
        check_position(match.state)
    state = match.start
    for entry in match.log:
        state, events = apply(state, notation.read(state, entry.command, entry.seat), entry.seat)
        of_the_rules = [event for event in entry.events if not isinstance(event, DecidedFor)]
        assert (events, state.dice) == (of_the_rules, entry.dice)
    assert state.over and state == match.state


@pytest.mark.parametrize("seed", SEEDS)
def test_apply_never_changes_the_state_that_it_is_given(seed):
    rng = Random(seed)
    for state in positions(seed, every=2):
        before = fingerprint(state)
        apply(state, random_command(view(state, state.pending.seat), rng))
        assert fingerprint(state) == before


def imaginable(state, rng):
    """Commands of every form, most of them illegal."""
    units = [None, *range(len(state.units))]
    squares = [None, *rng.sample(list(state.board.squares()), 12)]
    for verb in notation.FORMS.keys() - {*ANY_TIME, "use", "play"}:
        form = notation.FORMS[verb]
        for target in units if "UNIT" in form else [None]:
            for at in squares[:: 1 if form == "SQUARE" else 6] if "SQUARE" in form else [None]:
                yield Command(verb, target, at)
    for name in {use.ability.id for powers in state.index.powers for use in powers}:
        yield from (Command("use", target, name=name) for target in units)
        yield from (Command("use", square=at, name=name) for at in squares[1::4])


def plain(command):
    """As the menu would give it, with no square that may be left out."""
    optional = command.target is not None and command.verb not in ("deploy", "place")
    return command._replace(square=None) if optional else command


@pytest.mark.parametrize("seed", SEEDS)
def test_every_offered_command_is_accepted_and_any_other_is_refused(seed):
    rng = Random(seed)
    for state in positions(seed, every=9):
        seen, before = view(state, state.pending.seat), fingerprint(state)
        offered = legal_commands(seen)
        plans = {tuple(check(state, command)) for command in offered}
        for command in rng.sample(offered, min(len(offered), 10)):
            check_position(apply(state, command)[0])
        for option in options(seen):
            assert (why_unavailable(seen, option) is None) == bool(commands(seen, option))
        for command in imaginable(state, rng):
            try:
                apply(state, command)
            except Refused:
                continue
            assert tuple(check(state, plain(command))) in plans, command
        assert fingerprint(state) == before


def aimed_actions(seen, rng):
    """One way of taking each action that may roll."""
    for option in options(seen):
        moves = option.command.verb in ("walk", "run", "end") or option.aim == "square"
        if seen.pending.tag == "action" and not moves and (ways := commands(seen, option)):
            yield rng.choice(ways)


@pytest.mark.parametrize("seed", SEEDS)
def test_stated_odds_equal_the_enumerated_outcomes_of_the_real_resolution(seed):
    rng = Random(seed)
    for state in positions(seed, every=7):
        seen = view(state, state.pending.seat)
        for command in aimed_actions(seen, rng):
            dodging = rng.random() < 0.2
            try:
                due = enumerated(seen, command, dodging, most=150)
            except TooMany:
                continue
            assert agrees(forecast(seen, command, dodging=dodging), due), command


def with_other_secrets(state, seat, deck, rng):
    """The same game, had the other seats chosen other face-down cards."""
    cards = tuple(
        held if held.revealed or held.seat == seat else held._replace(card=rng.choice(deck))
        for held in state.cards
    )
    twin = replace(state.copy(), cards=cards)
    twin.reindex()
    return twin


@pytest.mark.parametrize("seed", SEEDS)
def test_games_that_differ_only_in_secrets_look_the_same_until_one_is_used(seed):
    rng, seat, state = Random(seed), 1, match_for(seed).state
    cards = wild_cards(seed) if seed % 3 == 2 else built_in().cards
    deck = [card for card in cards.advantages.values() if not card.starts_revealed]
    twin = with_other_secrets(state, seat, deck, rng)
    while question := state.pending:
        assert view(state, seat) == view(twin, seat)
        if question.seat == seat and rng.random() < 0.15:
            assert_same_choices(state, twin, seat, rng)
        command = random_command(view(state, question.seat), rng)
        refused = why_not(twin, command)
        assert not (refused and question.seat == seat)
        before, (state, events) = state, apply(state, command)
        twin, twin_events = (twin, []) if refused else apply(twin, command)
        if shown(state, seat) == shown(twin, seat) == shown(before, seat):
            assert (events, state.dice) == (twin_events, twin.dice)
        else:
            twin = with_other_secrets(state, seat, deck, rng)


def shown(state, seat):
    return [held.revealed for held in state.cards if held.seat != seat]


def assert_same_choices(state, twin, seat, rng):
    seen, twin_seen = view(state, seat), view(twin, seat)
    assert options(seen) == options(twin_seen)
    assert legal_commands(seen) == legal_commands(state) == legal_commands(twin)
    for command in imaginable(state, rng):
        assert why_not(state, command) == why_not(twin, command)
    for command in aimed_actions(seen, rng):
        assert forecast(seen, command) == forecast(twin_seen, command)


@settings(max_examples=3 * GAMES)
@given(st.integers(0, 10**6))
def test_no_cards_that_pass_the_checks_crash_or_hang_a_game_a_forecast_or_their_text(seed):
    cards, rng = wild_cards(seed), Random(seed)
    for card in cards.characters.values():
        assert all(rules_text(ability) and str(summary(ability)) for ability in card.abilities)
    assert all(map(advantage_text, cards.advantages.values()))
    match = random_match(seed, cards=cards, turns=3)
    for _ in play(match, seed):
        check_position(state := match.state)
        if state.pending and rng.random() < 0.1:
            seen = view(state, state.pending.seat)
            found = forecast(seen, random_command(seen, rng), dodging=True, branches=200)
            assert 0 <= found.hit <= 1 + 1e-9


@pytest.mark.parametrize("seed", range(3))
def test_a_menu_that_was_kept_is_the_one_that_would_be_worked_out(seed):
    match, menus = random_match(seed, seats=2, turns=3), 0
    for _ in play(match, seed):
        if isinstance(question := match.state.pending, AskAction):
            seen, menus = match.view(question.seat), menus + 1
            assert options(seen) == list_actions(seen, question)
    assert menus
