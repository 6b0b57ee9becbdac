"""Looks for the strongest legal army, by learning what each card is worth from games."""

from collections import Counter, defaultdict
from itertools import combinations
from math import sqrt

from msgspec.structs import replace

from engine.cards.armies import Army, Recruit, faults
from engine.cards.fill import with_card, with_summon
from engine.cards.options import with_options
from tests.benchmarks.balance_games import LIBRARY, MAPS, RULES, Game, under_rules
from tests.benchmarks.self_play import ready_armies

CARDS = [card for _, card in sorted(LIBRARY.cards.advantages.items())]
SUMMONS = [card for _, card in sorted(LIBRARY.cards.characters.items()) if card.summon]
CHARACTERS = [card for _, card in sorted(LIBRARY.cards.characters.items()) if not card.summon]
NOISE = 0.35
"""The standard deviation of one game's `edge`."""
CAUTION = 80
"""A card's worth is shrunk as if it had played so many more games, all of them level."""
ARMIES_A_ROUND = 8
"""Under each rule set. With two ready armies, every pair of them makes a round of 90 games."""


def parts(army):
    """What an army is made of. The totals, in brackets, let one card's games speak for its like."""
    counts = Counter(card.card_id for card in (*army.characters, *army.summons))
    counts.update(card.id for card in army.all_cards)
    counts.update(f"{c.card_id}+{option.id}" for c in army.characters for option in c.picked)
    fighters = (*army.characters, *army.summons)
    return {
        **counts,
        "(summons)": len(army.summons),
        "(levels)": army.levels / 10,
        "(card points)": (army.cost - army.levels) / 10,
        "(characters)": len(army.units),
        "(offense)": sum(card.attack + card.damage - 8 for card in fighters) / 2,
        "(protection)": sum(card.defense + card.armor - 10 for card in fighters) / 2,
        "(life)": sum(card.life - 13 for card in fighters) / 6,
        "(shooters)": sum(bool(card.range) for card in fighters),
    }


class Worths:
    """A ridge regression of each game's `edge` on the difference between its two armies."""

    def __init__(self):
        self.worth, self.errors, self.games_with = defaultdict(float), [], defaultdict(list)

    def add(self, first, second, edge):
        difference = {key: first.get(key, 0) - second.get(key, 0) for key in first | second}
        for key, amount in difference.items():
            if amount:
                self.games_with[key].append((len(self.errors), amount))
        self.errors.append(edge - sum(self.worth[key] * n for key, n in difference.items()))

    def fit(self):
        for _ in range(12):
            for key, games in self.games_with.items():
                pull = sum(self.errors[game] * amount for game, amount in games)
                step = (pull - CAUTION * self.worth[key]) / self._evidence(key)
                self.worth[key] += step
                for game, amount in games:
                    self.errors[game] -= step * amount

    def _evidence(self, key):
        return CAUTION + sum(amount * amount for _, amount in self.games_with.get(key, ()))

    def doubt(self, key):
        return NOISE / sqrt(self._evidence(key))

    def guess(self, rng, daring):
        """Worths drawn round the estimates, so that cards that have played little get a turn."""
        drawn = {}

        def worth(key):
            if key not in drawn:
                drawn[key] = rng.gauss(self.worth.get(key, 0.0), daring * self.doubt(key))
            return drawn[key]

        # An army that leaves points unspent would only waste a game.
        return lambda army: army.cost / 80 + sum(worth(k) * n for k, n in parts(army).items())


def best_army(value, points, rules, rng, steps=80):
    """Climbs from a random army by dropping a little of it and spending the points again."""
    build = rng.choice(("faction", "faction", "organization"))
    best = _topped_up(Army(name="Found", points=points, build=build, rules=rules), rng)
    for _ in range(steps):
        other = _topped_up(_thinned(best, rng), rng)
        if (value(other) > value(best) or not best.units) and not faults(other):
            best = other
    return best


def _thinned(army, rng):
    def some(things, share):
        return tuple(thing for thing in things if rng.random() > share)

    units = some(army.units, rng.choice((0, 0.25, 0.4)))
    units = tuple(replace(u, cards=some(u.cards, 0.3), summons=some(u.summons, 0.2)) for u in units)
    return replace(army, units=units, cards=some(army.cards, 0.3))


def _topped_up(army, rng):
    additions = [_with_a_card] * rng.choice((0, 0, 1, 2)) + [_with_a_character] * 6
    for addition in (*additions, _with_a_summon, *[_with_a_card] * 5):
        larger = addition(army, rng)
        if larger and not faults(larger):
            army = larger
    return army


def _with_a_character(army, rng):
    room = min(army.points - army.levels, army.points + army.card_allowance - army.cost)
    if not (cheap := [card for card in _likely_recruits(army) if card.level <= room]):
        return None
    # Cheap characters fit more often, so the dear ones, and Summoners with room, get more tries.
    weights = [c.level * (3 * (room >= c.level + 20) + 0.1 if c.summoner else 1) for c in cheap]
    (card,) = rng.choices(cheap, weights)
    picked = [option for option in card.options if rng.random() < 0.25]
    larger = replace(army, units=(*army.units, Recruit(with_options(card, picked))))
    return _with_a_summon(larger, rng) or larger


def _likely_recruits(army):
    """It only saves tries: `faults` has the last word."""
    if army.build == "faction":
        rivals = {{"light": "dark", "dark": "light"}.get(c.faction) for c in army.characters}
        return [card for card in CHARACTERS if card.faction not in rivals]
    present = {card.organization for card in army.characters}
    return [c for c in CHARACTERS if not present or c.organization in {*present, None}]


def _with_a_summon(army, rng):
    places = [n for n, unit in enumerate(army.units) if army.summoner_level(unit)]
    if not places:
        return None
    tries = (with_summon(army, card, rng.choice(places)) for card in rng.sample(SUMMONS, 5))
    return next((larger for larger in tries if not faults(larger)), None)


def _with_a_card(army, rng):
    room = army.points + army.card_allowance - army.cost
    if not army.units or not (cheap := [card for card in CARDS if 0 < card.cost <= room]):
        return None
    card = rng.choice(cheap)
    # A card does the most on the strongest, though not always.
    holder = max(rng.choices(range(len(army.units)), k=3), key=lambda n: army.characters[n].level)
    return with_card(army, card, None if card.on_army else holder)


def trial_games(worths, points, rng):
    """A round of games of armies that may be the best, against each other and the ready ones."""
    for rules in RULES:
        tried = [best_army(worths.guess(rng, 1), points, rules, rng) for _ in range(ARMIES_A_ROUND)]
        ready = rng.sample(list(ready_armies(points).values()), 2)
        armies = tried + [under_rules(army, rules, rng) for army in ready]
        for pair in combinations(armies, 2):
            yield Game(*pair, rng.choice(MAPS), rules, rng.choice((1, 2)), str(rng.random()))


def finalists(worths, points, rules, count, rng):
    """The armies that promise most, no two with the same characters."""
    found = [best_army(worths.guess(rng, 0.5), points, rules, rng, 200) for _ in range(2 * count)]
    found.sort(key=worths.guess(rng, 0))
    distinct = {tuple(sorted(c.card_id for c in army.characters)): army for army in found}
    return sorted(distinct.values(), key=worths.guess(rng, 0), reverse=True)[:count]


def described(army):
    def held(unit):
        extras = (*unit.character.picked, *unit.summons, *unit.cards)
        return unit.character.card_id + "".join(f"+{extra.id}" for extra in extras)

    return ", ".join([*map(held, army.units), *(card.id for card in army.cards)])


def from_description(text, points, rules):
    """The army that `described` gives this text for."""
    characters, advantages = LIBRARY.cards.characters, LIBRARY.cards.advantages
    units, cards = [], []
    for key, *extras in (item.split("+") for item in text.split(", ")):
        if key in advantages:
            cards.append(advantages[key])
            continue
        picked = [option for option in characters[key].options if option.id in extras]
        held = tuple(advantages[extra] for extra in extras if extra in advantages)
        summons = tuple(characters[extra] for extra in extras if extra in characters)
        units.append(Recruit(with_options(characters[key], picked), held, summons))
    army = Army(name="Found", points=points, build="faction", rules=rules)
    army = replace(army, units=tuple(units), cards=tuple(cards))
    army = replace(army, build="organization") if faults(army) else army
    assert not faults(army), f"{text}: {faults(army)}"
    return army
