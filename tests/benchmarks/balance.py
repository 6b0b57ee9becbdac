"""How even the ready armies are, and how strong an army can be built.

python -m tests.benchmarks.balance [PART...] [--games N] [--rounds N] [--jobs N] [--seed TEXT]
"""

import argparse
import multiprocessing
import os
import sys
from collections import defaultdict
from math import sqrt
from random import Random
from statistics import mean, variance

from saves.quick import QUICK_ARMIES
from tests.benchmarks import army_search
from tests.benchmarks.balance_games import (
    LIBRARY,
    RULES,
    edge,
    meetings,
    round_robin,
    share_won,
    under_rules,
    with_whetstones,
)
from tests.benchmarks.self_play import collect_garbage_rarely, ready_armies
from tui.control.simulation import interval

ARMY_AIM = (0.43, 0.57)
PAIR_AIM = (0.35, 0.65)
BUILT_AIM = (0.0, 0.65)
FINALISTS = 4
CHALLENGERS = {
    "juniper-thorn, sparrow-finn, sister-maren, kite-rider-emeny": "basic",
    "vetch, sabeth-two-blade, ruddock-wolfkin, cellar-ghoul": "basic",
    "vetch, ruddock-wolfkin, anvil-orla, fuse-maddock": "basic",
    "yarrow-oldblade, juniper-thorn, sister-maren, azur-freelance": "basic",
    "clockwork-sentry+deep-reserves, vetch+deep-reserves, boiler-knight+deep-reserves, "
    "fuse-maddock": "full",
    "duke-garrowby+oak-heart, vetch+whetstone, outrider-jessup+blood-oath, fuse-maddock": "full",
    "vetch+whetstone, boiler-knight+siege-plate, tessaly-roke, lay-penitent": "full",
    "kite-rider-emeny+oak-heart, surgeon-edda, juniper-thorn+spell-thrift, sister-maren": "full",
}
"""The strongest armies that have been found, each with its rules."""


class Bench:
    def __init__(self, args, play_all):
        self.games, self.rounds, self.seed = args.games, args.rounds, args.seed
        self.play_all, self.missed = play_all, []

    def play(self, games, result=share_won):
        """Each game with its result."""
        games = list(games)
        return list(zip(games, self.play_all(result, games), strict=True))

    def rate(self, what, shares, aim=(0.0, 1.0)):
        """An aim is missed when the whole interval lies outside it."""
        rate, (low, high) = mean(shares), interval(sum(shares), len(shares))
        verdict = "" if aim[0] <= rate <= aim[1] else "outside the aim, but within the interval"
        if high < aim[0] or low > aim[1]:
            verdict = "MISSED"
            self.missed.append(what)
        figure = f"{rate:6.1%} of {len(shares)} ({low:.0%} to {high:.0%})"
        print(f"{what:44}{figure:30}{verdict}".rstrip(), flush=True)


def field(bench, points):
    """Every pair of ready armies, equally often."""
    armies, pairs, seats = defaultdict(lambda: defaultdict(list)), {}, []
    for (a, b), games in round_robin(ready_armies(points), bench.games, bench.seed).items():
        played = bench.play(games)
        pairs[a, b] = [share for _, share in played]
        for game, share in played:
            armies[a][game.rules].append(share)
            armies[b][game.rules].append(1 - share)
            seats.append(share if game.seat == 1 else 1 - share)
    for name, by_rules in armies.items():
        bench.rate(name, [share for shares in by_rules.values() for share in shares], ARMY_AIM)
        for rules in RULES:
            bench.rate(f"  {rules} rules", by_rules[rules], ARMY_AIM)
    for (a, b), shares in sorted(pairs.items(), key=lambda pair: -abs(mean(pair[1]) - 0.5)):
        bench.rate(f"{a} against {b}", shares, PAIR_AIM)
    print(f"{points}: the pairings' true rates lie about {spread(pairs.values()):.1%} from even")
    bench.rate(f"{points}: seat 1", seats, ARMY_AIM)
    bench.rate(f"{points}: drawn", [share == 0.5 for share in seats], (0.0, 0.1))


def spread(pairings):
    """The root mean square of their distances from a half, less the part that chance explains."""
    squares = ((mean(each) - 0.5) ** 2 - variance(each) / len(each) for each in pairings)
    return sqrt(max(mean(squares), 0))


def quick(bench):
    armies = (LIBRARY.armies[name] for name in QUICK_ARMIES)
    played = bench.play(meetings(*armies, 4 * bench.games, f"{bench.seed} quick"))
    bench.rate(" against ".join(QUICK_ARMIES), [share for _, share in played], PAIR_AIM)


def against_the_field(bench, army, games, seed, result=share_won, equip=under_rules):
    """The results of so many games against each ready army, under the army's own rules."""
    results = []
    for number, (name, ready) in enumerate(ready_armies(army.points).items()):
        rng = Random(f"{seed} {name}")
        played = meetings(army, ready, games, f"{seed} {name}", number * games, (army.rules,))
        played = (game._replace(second=equip(ready, army.rules, rng)) for game in played)
        results += [figure for _, figure in bench.play(played, result)]
    return results


def strongest(bench, worths, rules, rng):
    """The finalists play the field, and the worse half drops out until one is left."""
    edges = {army: [] for army in army_search.finalists(worths, 150, rules, FINALISTS, rng)}
    while len(edges) > 1:
        seed = rng.random()
        for army, so_far in edges.items():
            so_far += against_the_field(bench, army, 6, seed, edge)
        ranked = sorted(edges, key=lambda army: -mean(edges[army]))
        edges = {army: edges[army] for army in ranked[: len(ranked) // 2]}
    return next(iter(edges))


def search(bench):
    """The winner is measured on new games, since those that chose it flatter it."""
    worths, rng = army_search.Worths(), Random(bench.seed)
    for _ in range(bench.rounds):
        for game, won in bench.play(army_search.trial_games(worths, 150, rng), edge):
            worths.add(army_search.parts(game.first), army_search.parts(game.second), won)
        worths.fit()
    cards = sorted((key for key in worths.worth if key[0] != "("), key=worths.worth.get)
    print("The best bargains, as the chance to win that each adds:")
    for key in reversed(cards[-12:]):
        print(f"  {key:42}{worths.worth[key]:+.1%} ± {1.96 * worths.doubt(key):.1%}")
    for rules in RULES:
        challenge(bench, strongest(bench, worths, rules, rng))


def challenge(bench, army):
    text = army_search.described(army)
    print(text)
    results = against_the_field(bench, army, bench.games // 2, f"{bench.seed} {text}")
    bench.rate(f"  against the field, {army.rules} rules", results, BUILT_AIM)
    if army.rules == "full":
        seed = f"{bench.seed} {text} whetstones"
        results = against_the_field(bench, army, bench.games // 2, seed, equip=with_whetstones)
        bench.rate("  against the field with Whetstones", results, BUILT_AIM)


def challengers(bench):
    for text, rules in CHALLENGERS.items():
        challenge(bench, army_search.from_description(text, 150, rules))


PARTS = {
    "150": lambda bench: field(bench, 150),
    "300": lambda bench: field(bench, 300),
    "quick": quick,
    "challengers": challengers,
    "search": search,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--games", type=int, default=48, help="for each pair of armies")
    parser.add_argument("--rounds", type=int, default=25, help="of the search, each of 90 games")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if args.games < 2:
        parser.error("--games must be 2 or more, for the two rule sets")
    collect_garbage_rarely()
    print(f"{'':44}Won, a draw as half (95% interval)")
    with multiprocessing.Pool(args.jobs) as pool:
        bench = Bench(args, map if args.jobs == 1 else pool.map)
        for part in args.parts or PARTS:
            PARTS[part](bench)
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
