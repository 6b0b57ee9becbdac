"""How well and how fast the computer plays.

python -m tests.benchmarks.strength [PART...] [--games N] [--jobs N] [--seed N]
"""

import argparse
import os
import sys
import time
from collections import Counter
from functools import partial
from random import Random
from statistics import quantiles

from msgspec.structs import replace

from engine.ai.judging import judge
from engine.ai.players import decide
from engine.ai.profiles import PROFILES
from engine.cards.armies import Recruit
from engine.cards.text import heading
from engine.game import apply
from engine.model.dice import seed_from
from engine.model.records import AbilityUse, Player
from engine.model.view import view
from engine.play.start import new_game
from saves.library import built_in
from tests.benchmarks import self_play
from tests.benchmarks.opponents import OPPONENTS
from tui.control.mission_game import usual_seats
from tui.control.simulation import BUILT, ROUND, Series, always_on, interval, play_series
from tui.render.review import grade

MAPS = {150: "crossing", 300: "old-road"}
SMALL_MAPS = ("crossing", "broken-wall", "cloister", "drowned-town", "heron-mere")


class Bench:
    def __init__(self, args):
        self.games, self.jobs, self.seed = args.games, args.jobs, args.seed
        self.library, self.missed, self.uses = built_in(), [], Counter()

    def series(self, bots, points=150, armies=None):
        ready = sorted(name for name, a in self.library.armies.items() if a.points == points)
        return Series(
            bots=bots,
            armies=tuple((name, self.library.armies.get(name)) for name in armies or ready),
            cards=self.library.cards,
            battlefield=self.library.maps[MAPS[points]],
            points=points,
            seed=seed_from(self.seed),
        )

    def play(self, series, games):
        """Rounded up, so that every pair of armies meets equally often."""
        cycle = ROUND * len(series.armies) * (len(series.armies) - 1) // 2
        tally = play_series(series, -(-games // cycle) * cycle, self.jobs)
        if series.bots == ("normal", "normal"):
            for owner, counts in tally.uses.items():
                self.uses.update({(owner, name): times for name, times in counts.items()})
        return tally

    def rate(self, what, count, games, least=0.0, most=1.0):
        low, high = interval(count, games)
        figure = f"{count / games:6.1%} of {games} ({low:.0%} to {high:.0%})"
        self.line(what, figure, f"{least:.0%} to {most:.0%}", least <= count / games <= most)

    def line(self, what, figure, wanted, met):
        print(f"{what:38}{figure:32}{wanted:14}{'' if met else 'MISSED'}".rstrip(), flush=True)
        self.missed += [] if met else [what]


def levels(bench):
    for bots, least in (
        (("normal", "random"), 0.95),
        (("normal", "easy"), 0.70),
        (("hard", "normal"), 0.65),
    ):
        totals = bench.play(bench.series(bots), bench.games).totals
        bench.rate(" beats ".join(bots), totals["bot 0"], totals["games"], least)


def opponents(bench):
    """Against the simple opponents. A game that `hard` does not win is named, to be studied."""
    armies = list(self_play.ready_armies().values())
    for name, opponent in OPPONENTS.items():
        rng = Random(f"{bench.seed} {name}")
        starts = [
            self_play.start(rng.sample(armies, 2), rng.choice(SMALL_MAPS), f"{rng.random()}")
            for _ in range(bench.games // 4)
        ]
        _against(bench, f"hard beats {name}", opponent, starts, 0.85)


def chase(bench):
    """The enemy leads on levels, starts hidden, and runs."""
    rng, armies = Random(f"{bench.seed} chase"), list(self_play.ready_armies().values())
    prowlers = [
        card
        for card in bench.library.cards.characters.values()
        if any(e.do == "hide" and e.to == "self" for a in card.abilities for e in a.effects)
    ]
    starts = []
    for _ in range(bench.games // 4):
        own, units = rng.choice(armies), []
        while sum(r.character.level for r in units) <= sum(r.character.level for r in own.units):
            units.append(Recruit(rng.choice(prowlers)))
        runaways = replace(own, units=tuple(units), cards=())
        state = self_play.start([own, runaways], "heron-mere", f"{rng.random()}")
        for unit in state.units:
            unit.hidden = unit.seat == 2
        starts.append(state)
    _against(bench, "hard catches a hidden leader", OPPONENTS["hide"], starts, 0.85)


def _against(bench, what, opponent, starts, least):
    hard, wins = self_play.player(PROFILES["hard"]), 0
    for number, state in enumerate(starts):
        end = self_play.play(state, [hard, opponent])
        wins += 1 in end.winners
        if 1 not in end.winners:
            left = ", ".join(f"{unit.label} {unit.name} {unit.life}" for unit in end.units)
            print(f"  game {number} on {end.setup.name}, to turn {end.turn}. Life: {left}")
    bench.rate(what, wins, len(starts), least)


def missions(bench):
    """Armies that the computer builds bring in summons, interrupts and the other special cards."""
    totals = Counter()
    two_sided = [m for m in bench.library.missions.values() if usual_seats(m) == 2]
    for mission in two_sided:
        series = replace(
            bench.series(("hard", "normal"), armies=(BUILT, BUILT)), mission=mission,
            battlefield=bench.library.maps[mission.map or MAPS[150]],
            seed=seed_from(f"{bench.seed} {mission.id}"),
        )  # fmt: skip
        totals += bench.play(series, bench.games // len(two_sided)).totals
    bench.rate("hard beats normal in missions", totals["bot 0"], totals["games"], 0.5)


def review(bench):
    """How the review grades each level's play against `normal`. Better play must cost less."""
    armies, costs = list(self_play.ready_armies().values()), []
    for level in ("random", "easy", "normal", "hard"):
        rng, judged = Random(f"{bench.seed} review"), []
        for _ in range(games := max(bench.games // 8, 1)):
            state = self_play.start(rng.sample(armies, 2), rng.choice(SMALL_MAPS), rng.random())
            seats = [partial(decide, level), partial(decide, "normal")]
            for before, command, _ in self_play.decisions(state, seats):
                if before.pending.seat == 1 and (judgement := judge(view(before, 1), command)):
                    judged.append(judgement)
        grades = Counter(grade(judgement) for judgement in judged if judgement.better)
        costs.append(sum(judgement.cost for judgement in judged) / len(judged))
        figure = f"{costs[-1]:.2f} points a decision"
        wanted = f"under {costs[-2]:.2f}" if costs[1:] else ""
        bench.line(f"review of {level}", figure, wanted, costs[-1] == min(costs))
        print(f"  a game: {', '.join(f'{name} {n / games:.1f}' for name, n in grades.items())}")


def speed(bench):
    """By the clock, in one process whose caches start empty, as in a live game."""
    series, waits = bench.series(("hard", "normal"), 300), {"hard": [], "normal": []}
    for number in range(max(bench.games // 10, 1)):
        seating = series.seating(number * (ROUND + 1))
        sides = [(Player(name, bot=series.bots[bot]), army) for bot, name, army in seating]
        state = new_game(series.battlefield, sides, seed_from(f"{bench.seed} {number}"))
        while question := state.pending:
            level, seen = state.setup.player(question.seat).bot, view(state, question.seat)
            started = time.perf_counter()
            command = decide(level, seen, f"{number} {state.rolled}")
            waits[level].append(time.perf_counter() - started)
            state, _ = apply(state, command)
    for level, most in (("hard", 1.0), ("normal", 0.1)):
        p95 = quantiles(waits[level], n=20)[-1]
        figure = f"{p95:.3f} s, worst {max(waits[level]):.2f} s"
        bench.line(
            f"{level}, p95 of {len(waits[level])} decisions", figure, f"{most} s", p95 <= most
        )


def abilities(bench):
    """Armies that the computer builds bring in the cards that no ready army holds."""
    for points, rules in ((150, "basic"), (150, "full"), (300, "full")):
        series = bench.series(("normal", "normal"), points, (BUILT, BUILT))
        bench.play(replace(series, rules=rules, seed=f"{series.seed} {rules}"), bench.games)
    cards = bench.library.cards
    owned = [(f"character {c.id}", a) for c in cards.characters.values() for a in c.abilities]
    owned += [(f"advantage {c.id}", a) for c in cards.advantages.values() for a in c.abilities]
    usable = [(owner, ability) for owner, ability in owned if not always_on(AbilityUse(0, ability))]
    unused = [(owner, a) for owner, a in usable if not bench.uses[owner, a.name]]
    figure = f"{len(usable) - len(unused)} of {len(usable)}"
    bench.line("abilities used", figure, "all", not unused)
    print(f"  {len(owned) - len(usable)} more are always on")
    for owner, ability in unused:
        print(f"  never used: {ability.name}, {heading(ability)}, of {owner}")


PARTS = {
    "speed": speed,
    "levels": levels,
    "opponents": opponents,
    "chase": chase,
    "missions": missions,
    "review": review,
    "abilities": abilities,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--games", type=int, default=200, help="the least for each figure")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    bench = Bench(args)
    self_play.collect_garbage_rarely()
    print(f"{'':38}{'Measured (95% interval)':32}Wanted")
    for part in args.parts or PARTS:
        PARTS[part](bench)
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
