"""The games that balance is measured on: `normal` against itself, on every map and rule set."""

from itertools import combinations, product
from typing import NamedTuple

from msgspec.structs import replace

from engine.ai.players import decide
from engine.cards.armies import Army
from engine.cards.fill import fill
from engine.game import apply
from engine.model.dice import seed_from
from engine.model.records import Player
from engine.model.view import view
from engine.play.start import new_game
from saves.library import built_in

LIBRARY = built_in()
MAPS = sorted(LIBRARY.maps)
RULES = ("basic", "full")
LEAD_A_PIP = 0.01
"""What a pip above the average of a die adds to a game's lead, by regression."""


class Game(NamedTuple):
    first: Army
    second: Army
    map: str
    rules: str
    seat: int
    """The first army's."""
    seed: str


class Result(NamedTuple):
    """Both figures are the first army's."""

    share: float
    """1 for a win, a half for a draw."""
    lead: float
    """The share of its levels that it has left, less the other's, and less what the dice gave.

    It tells more than a win does, and so guides the search. No reported rate comes from it.
    """


def play(game):
    armies = (game.first, game.second) if game.seat == 1 else (game.second, game.first)
    sides = [(Player(f"Seat {n}", bot="normal"), army) for n, army in enumerate(armies, 1)]
    state = new_game(LIBRARY.maps[game.map], sides, seed_from(game.seed), rules=game.rules)
    decisions = 0
    while question := state.pending:
        command = decide("normal", view(state, question.seat), f"{game.seed} {decisions}")
        state, _ = apply(state, command)
        decisions += 1
    share = float(game.seat in state.winners) if state.winners else 0.5
    return Result(share, _standing(state, game.seat) - _standing(state, 3 - game.seat))


def _standing(state, seat):
    dice = state.seats[seat - 1]
    return _left(state, seat) - LEAD_A_PIP * (dice.dice_total - 5.5 * dice.dice_rolled)


def _left(state, seat):
    """A unit that lives counts for half its level, and its life for the other half."""
    units = [(unit.character, unit.life) for unit in state.units if unit.seat == seat]
    left = sum(card.level * (1 + life / card.life) / 2 for card, life in units if life > 0)
    return left / sum(card.level for card, _ in units)


def ready_armies(points):
    return {name: a for name, a in sorted(LIBRARY.armies.items()) if a.points == points}


def under_rules(ready, rules, rng):
    """The full rules allow more points for cards, so a ready army that meets a built one there
    spends them too, as Fill would."""
    return fill(replace(ready, rules=rules), LIBRARY.cards, rng) if rules == "full" else ready


def meetings(first, second, games, seed, start=0, rule_sets=RULES):
    """Any 12 games in a row hold each map under each rule set, and any 24 each from both seats."""
    settings = list(product(MAPS, rule_sets))
    for number in range(start, start + games):
        laps, place = divmod(number, len(settings))
        seat = 1 + (laps + place + place // len(rule_sets) * (len(rule_sets) - 1)) % 2
        yield Game(first, second, *settings[place], seat, f"{seed} {number}")


def round_robin(armies, games, seed):
    """The games of every pair, by the two armies' ids."""
    return {
        (a, b): list(meetings(armies[a], armies[b], games, f"{seed} {a} {b}", number * games))
        for number, (a, b) in enumerate(combinations(armies, 2))
    }
