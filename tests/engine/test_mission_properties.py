"""What holds of every mission, tried on seeded random games with 2 to 8 seats."""

from collections import Counter
from random import Random

import pytest

from engine.ai.players import decide
from engine.analysis.mission_words import how_to_win
from engine.board.squares import Square
from engine.game import apply, why_not
from engine.model.events.objectives import ObjectivePaid
from engine.model.records import Player
from engine.model.view import view
from engine.play.invariants import check_position
from engine.play.match import Match
from engine.play.start import new_game
from saves.files import parse_toml
from saves.library import built_in
from saves.save_format import SaveWriter, saved_from
from tests.engine.test_properties import shown, with_other_secrets
from tests.games import GAMES, play, random_command, random_start
from tui.plain.objectives import objective_lines, objectives_json

MISSIONS = built_in().missions
each_mission = pytest.mark.parametrize("name", MISSIONS)
ROUNDS = range(max(GAMES // 8, 1))


def start_of(name, seed, turns=4):
    """The first random table with sides enough."""
    mission = MISSIONS[name]
    seeds = (f"{name} {seed} {attempt}" for attempt in range(100))
    fit = next(s for s in seeds if len(random_start(s).score()) >= mission.least_sides)
    return random_start(fit, turns=turns, mission=mission)


@each_mission
@pytest.mark.parametrize("seed", ROUNDS)
def test_games_end_with_the_points_that_the_log_gives_and_a_save_goes_on_alike(name, seed):
    match, text = Match(start_of(name, seed)), None
    for _ in play(match, seed):
        check_position(match.state)
        if text is None and (match.state.turn == 3 or match.state.over):
            text = SaveWriter(match).text(match)
    paid = Counter()
    for event in (event for entry in match.log for event in entry.events):
        if isinstance(event, ObjectivePaid):
            paid[event.seat] += event.amount
    end = match.state
    assert end.over and paid == Counter({side: end.objective_points(side) for side in end.score()})
    resumed = saved_from(parse_toml(text, "save"), "save").match
    list(play(resumed, seed))
    assert resumed.state == end
    assert [entry.events for entry in resumed.log] == [entry.events for entry in match.log]


@each_mission
@pytest.mark.parametrize("seed", ROUNDS)
def test_nothing_about_the_objectives_gives_a_secret_away(name, seed):
    rng, state = Random(seed), start_of(name, f"twin {seed}", turns=3)
    deck = [card for card in built_in().cards.advantages.values() if not card.starts_revealed]
    twin = with_other_secrets(state, 1, deck, rng)
    while question := state.pending:
        seen, twin_seen = view(state, 1), view(twin, 1)
        assert seen == twin_seen and seen.seed is None
        if question.tag == "activate":
            assert objective_lines(state) == objective_lines(seen)
            assert objectives_json(twin) == objectives_json(seen)
        command = random_command(view(state, question.seat), rng)
        before, (state, events) = state, apply(state, command)
        twin, twin_events = (twin, []) if why_not(twin, command) else apply(twin, command)
        if shown(state, 1) == shown(twin, 1) == shown(before, 1):
            assert events == twin_events
        else:
            twin = with_other_secrets(state, 1, deck, rng)


@each_mission
def test_the_computer_plays_it_to_the_end(name):
    state = start_of(name, "computer", turns=2)
    while question := state.pending:
        level = "normal" if question.seat == 1 else "easy"
        state, _ = apply(state, decide(level, view(state, question.seat), str(state.rolled)))
    check_position(state)


def on_map(name, battlefield, seats, points=150):
    army = built_in().armies[f"light-{points}"]
    sides = [(Player(f"P{seat}"), army) for seat in range(seats)]
    return new_game(built_in().maps[battlefield], sides, "seed", mission=MISSIONS[name])


@each_mission
def test_it_fits_every_map_with_each_objective_on_a_square_of_its_own(name):
    for place, battlefield in enumerate(built_in().maps):
        state = on_map(name, battlefield, max((2, 3, 5, 8)[place % 4], MISSIONS[name].least_sides))
        squares = [objective.at for objective in state.setup.objectives if objective.at]
        assert len(set(squares)) == len(squares) and all(map(state.board.passable, squares))
        assert len(how_to_win(state)) > 1


@pytest.mark.parametrize("battlefield", built_in().maps)
@pytest.mark.parametrize("name", ["flags", "beacons"])
def test_the_places_of_two_seats_mirror_each_other(name, battlefield):
    state = on_map(name, battlefield, 2)
    one, two = ([o.at for o in state.setup.objectives if o.seat == seat] for seat in (1, 2))
    width, height = state.board.width, state.board.height
    assert [Square(width - 1 - x, height - 1 - y) for x, y in one] == two


def test_reinforcements_arrive_in_their_zone_and_grow_with_the_game():
    state = on_map("last-stand", "crossing", 2)
    late = [unit.id for unit in state.units if unit.waits_for == "turn"]
    larger = on_map("last-stand", "old-road", 2, 300)
    assert sum(unit.waits_for == "turn" for unit in larger.units) == 2 * len(late) > 0
    match = Match(state)
    for _ in play(match, 1):
        for unit in (match.state.units[number] for number in late):
            assert (unit.waits_for == "turn") == (match.state.turn < unit.arrives_in)
    arrivals = [e for entry in match.log for e in entry.events if e.tag == "reinforced"]
    assert [event.unit for event in arrivals] == late
    assert all(state.setup.zones[1].holds(event.square) for event in arrivals)
