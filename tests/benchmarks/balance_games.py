"""The games that balance is measured on: `normal` against itself, on every map and rule set."""

from itertools import combinations, product
from math import tanh
from statistics import mean
from typing import NamedTuple

from msgspec.structs import replace

from engine.ai.profiles import PROFILES
from engine.cards.armies import Army, faults
from engine.cards.fill import fill, with_card
from engine.game import begin, run
from saves.library import built_in
from tests.benchmarks import self_play

LIBRARY = built_in()
MAPS = sorted(LIBRARY.maps)
RULES = ("basic", "full")
NORMAL = PROFILES["normal"]
REROLLS = 5


class Game(NamedTuple):
    first: Army
    second: Army
    map: str
    rules: str
    seat: int
    """The first army's."""
    seed: str


def _start(game, first, second):
    """The first position, and a player for each seat from the two armies' profiles."""
    order = 1 if game.seat == 1 else -1
    state = self_play.start((game.first, game.second)[::order], game.map, game.seed, game.rules)
    return state, [self_play.player(profile) for profile in (first, second)[::order]]


def _share(end, seat):
    return float(seat in end.winners) if end.winners else 0.5


def share_won(game, first=NORMAL, second=NORMAL):
    """The first army's: 1 for a win, a half for a draw."""
    return _share(self_play.play(*_start(game, first, second)), game.seat)


def edge(game, first=NORMAL, second=NORMAL):
    """An estimate of how far the first army's chance to win lies above a half.

    It blends the result with the margin, and takes off what each roll gave beyond other rolls in
    its place. That tells as much as two results do. It guides searches; no rate comes from it.
    """
    luck = 0.0
    for before, command, after in self_play.decisions(*_start(game, first, second)):
        if after.rolled != before.rolled:
            others = (_rerolled(before, command, f"{game.seed} {n}") for n in range(REROLLS))
            luck += _ahead(after, game.seat) - mean(_ahead(other, game.seat) for other in others)
    margin = _left(after, game.seat) - _left(after, 3 - game.seat)
    return 0.4 * (_share(after, game.seat) - 0.5) + 0.5 * margin - 0.43 * luck


def _rerolled(state, command, seed):
    other = begin(state, command)
    other.seed = seed
    run(other)
    return other


def _ahead(state, seat):
    """From -1 to 1. A blow counts most while the game is close."""
    own, other = _left(state, seat), _left(state, 3 - seat)
    return tanh(5 * (own - other) / (own + other or 1))


def _left(state, seat):
    """Its share of its levels. A unit that lives counts half, and its life the other half."""
    units = [(unit.character, unit.life) for unit in state.units if unit.seat == seat]
    left = sum(card.level * (1 + life / card.life) / 2 for card, life in units if life > 0)
    return left / sum(card.level for card, _ in units)


def under_rules(ready, rules, rng):
    """The full rules allow more points for cards, so a ready army that meets a built one there
    spends them too, as Fill would."""
    return fill(replace(ready, rules=rules), LIBRARY.cards, rng) if rules == "full" else ready


def with_whetstones(ready, rules, rng):
    """As `under_rules`, but it first gives its strongest the best of the cheap cards."""
    army, card = replace(ready, rules=rules), LIBRARY.cards.advantages["whetstone"]
    for place in sorted(range(len(army.units)), key=lambda n: -army.characters[n].level):
        larger = with_card(army, card, place)
        if card not in army.units[place].cards and not faults(larger):
            army = larger
    return under_rules(army, rules, rng)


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
