"""The list of accepted commands has all that the rules accept, and nothing else."""

from itertools import islice, product
from random import Random

import pytest

from engine.analysis.accepted import accepted_commands
from engine.analysis.options import is_legal
from engine.board.maps import Map
from engine.cards.abilities import Ability
from engine.game import check
from engine.model.commands import ANY_TIME, Command
from engine.model.dice import seed_from
from engine.model.records import Player
from engine.model.view import view
from engine.play import notation
from engine.play.match import Match
from engine.play.start import new_game
from engine.rules.ability_commands import powers_at
from engine.rules.registry import PLANNERS
from saves.codec import structure
from saves.library import built_in
from tests.games import GAMES, random_army
from tests.helpers import Game, holding
from tests.wild import wild_cards

YARD = {"name": "Yard", "map": ".....\n.#...\n...*.\n.....", "zones": ["a1-e1", "a4-e4"]}
GNOSIS = (("gnosis",), ("counter-gnosis",), ("gnosis", "counter-gnosis"))


def small_game(seed):
    """On a board so small that every command can be tried."""
    rng, cards = Random(seed), wild_cards(seed) if seed % 4 == 3 else None
    sides = [(Player(name), random_army(rng, 2, cards)) for name in "AB"]
    mission = built_in().missions[rng.choice(("flags", "relic"))] if seed % 4 == 1 else None
    rules = "basic" if seed % 4 == 2 else "full"
    return new_game(structure(YARD, Map), sides, seed_from(seed), rules=rules, mission=mission)


def every_command(state):
    """All that the notation can spell, found without asking the menus."""
    question = state.pending
    targets, squares = [None, *range(len(state.units))], [None, *state.board.squares()]
    heads = [
        Command(verb)
        for kind, verb in PLANNERS
        if kind is type(question) and verb not in ("use", "play", *ANY_TIME)
    ]
    heads += [Command("choose", name=str(number)) for number in range(1, 9)]
    for use in powers_at(state, question):
        spend = use.ability.spend
        amounts = range(spend.least, spend.most + 1) if spend else [None]
        named = Command("use", name=use.ability.id, user=use.user)
        heads += [named._replace(amount=amount) for amount in amounts]
    for head in heads:
        form = notation.FORMS[head.verb]
        for target, at in product(
            targets if "UNIT" in form or "TARGET" in form else [None],
            squares if "SQUARE" in form or "TARGET" in form else [None],
        ):
            if is_legal(state, command := head._replace(target=target, square=at)):
                yield command
                lucky = (command._replace(options=words) for words in GNOSIS)
                yield from (each for each in lucky if is_legal(state, each))


def check_list(state):
    """Returns the list. Two spellings are one command if they lead to the same steps."""
    seen = view(state, state.pending.seat)
    listed = accepted_commands(seen)
    lines = [notation.write(seen, command) for command in listed]
    assert len(set(lines)) == len(lines)
    plans = [tuple(check(state, notation.read(seen, line))) for line in lines]
    for command in set(every_command(state)) - set(listed):
        assert command.verb in ("use", "choose", "place"), command
        assert tuple(check(state, command)) in plans, notation.write(state, command)
    return listed


def positions(match, rng):
    """Picks a verb first, or else nearly every command would be a move."""
    while match.state.pending:
        listed = check_list(match.state)
        yield match.state
        listed = [command for command in listed if command.name != "auto"]
        verb = rng.choice(sorted({command.verb for command in listed}))
        command = rng.choice([command for command in listed if command.verb == verb])
        match.submit(match.state.pending.seat, match.number, command)


@pytest.mark.parametrize("seed", range(GAMES // 2))
def test_the_list_is_what_the_rules_accept(seed):
    played = list(islice(positions(Match(small_game(seed)), Random(seed)), 30))
    assert {"deploy", "action"} <= {state.pending.tag for state in played}


def lines_of(game):
    return [notation.write(game.state, command) for command in accepted_commands(game.state)]


def test_squares_of_a_charge_and_runs_that_stop_short_are_spelled_out():
    game = Game("A...b ..... ..#.. .....", rules="full", gnosis=1).play("activate a1")
    lines = lines_of(game)
    assert {"charge 2b", "charge 2b d1", "charge 2b d2 with gnosis", "run d4"} <= set(lines)
    assert "concede" not in lines


def test_what_any_unit_applies_by_hand_is_listed_and_then_its_steps():
    omen = Ability(name="Omen", kind="passive", text="Something happens.")
    game = Game("AB.c", referee="on", B=holding(omen)).play("activate a1")
    check_list(game.state)
    assert "use omen" in lines_of(game)
    lines = lines_of(game.play("use omen"))
    assert {"done", "roll", "life 2c -1", "place 2c c1", "strike 2c", "bring a c1"} <= set(lines)
    assert not {"place 2c a1", "strike 1b", "bring 2c c1"} & set(lines)
    assert all(is_legal(game.state, notation.read(game.state, line)) for line in lines)
