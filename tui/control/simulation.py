"""Plays many games between computer players, and counts what happened in them."""

import gc
import multiprocessing
import signal
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from itertools import combinations
from math import sqrt
from random import Random

from msgspec import Struct, field

from engine import limits
from engine.ai.players import decide
from engine.board.maps import Map
from engine.cards.armies import Army
from engine.cards.characters import Cards
from engine.cards.fill import fill
from engine.cards.vocabulary import Rules
from engine.errors import GameError
from engine.game import apply
from engine.model.dice import seed_from
from engine.model.events import AbilityTriggered, AbilityUsed, Event
from engine.model.records import AbilityUse, Bot, Player
from engine.model.state import State
from engine.model.view import view
from engine.play.missions import Mission
from engine.play.start import new_game
from tui.control.workers import ctrl_c_held_back, depend_on_parent, usable_workers

ROUND = 4
"""In so many games each bot has had each seat with each of two armies."""
BUILT = "auto"
"""Stands for an army that the computer builds anew for each round."""


class Series(Struct, frozen=True, kw_only=True):
    """The settings of a run of games. Game n is the same in any process, and in any order."""

    bots: tuple[Bot, Bot]
    armies: tuple[tuple[str, Army | None], ...]
    """Two or more, by name; each pair meets in turn. None is built from `cards`."""
    cards: Cards = Cards()
    battlefield: Map
    points: int
    rules: Rules = "basic"
    turns: int | None = None
    seed: str
    mission: Mission | None = None
    seats: int = 2
    """With more than two, the two bots and their armies take the seats in turn."""

    def seating(self, number: int) -> list[tuple[int, str, Army]]:
        """For each seat: which of the bots has it, and its army with that army's name."""
        rounds, game = divmod(number, ROUND)
        pairs = list(combinations(range(len(self.armies)), 2))
        Random(self.seed).shuffle(pairs)
        armies = [self._army(place, rounds) for place in pairs[rounds % len(pairs)]]
        if game in (1, 2):
            armies.reverse()
        seats = [(bot, *army) for bot, army in enumerate(armies)]
        return (seats[::-1] if game % 2 else seats) * (self.seats // 2)

    def start(self, number: int) -> State:
        sides = [
            (Player(f"Seat {seat}", bot=self.bots[bot]), army)
            for seat, (bot, _, army) in enumerate(self.seating(number), 1)
        ]
        return new_game(
            self.battlefield, sides, seed_from(f"{self.seed} game {number}"), rules=self.rules,
            turns=self.turns, points=self.points, mission=self.mission,
        )  # fmt: skip

    def _army(self, place: int, rounds: int) -> tuple[str, Army]:
        name, army = self.armies[place]
        if army is None:
            empty = Army(name=name, points=self.points, build="faction", rules=self.rules)
            army = fill(empty, self.cards, Random(f"{self.seed} {rounds} {place}"))
        return name, army


class Tally(Struct):
    """Counts of what happened. They are whole numbers, so the order of games changes nothing."""

    totals: Counter[str] = field(default_factory=Counter)
    armies: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    characters: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    advantages: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    uses: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """By "character ID" or "advantage ID", and then the ability's name."""

    def _tables(self) -> tuple[defaultdict[str, Counter[str]], ...]:
        return self.armies, self.characters, self.advantages, self.uses

    def add(self, other: "Tally") -> None:
        self.totals.update(other.totals)
        for mine, theirs in zip(self._tables(), other._tables(), strict=True):
            for name, counts in theirs.items():
                mine[name].update(counts)


def play_game(series: Series, number: int, tally: Tally) -> None:
    seating = series.seating(number)
    levels = [series.bots[bot] for bot, _, _ in seating]
    state = series.start(number)
    stream, events, decisions = seed_from(f"computer {state.seed}"), list(state.events), 0
    while (question := state.pending) and decisions < limits.MOST_DECISIONS:
        seen = view(state, question.seat)
        command = decide(levels[question.seat - 1], seen, f"{stream} {decisions}")
        state, news = apply(state, command)
        events += news
        decisions += 1
    tally.totals.update(games=1, decisions=decisions, turns=state.turn)
    _count_result(state, seating, tally)
    _count_uses(state, events, tally)


def _count_result(state: State, seating: list[tuple[int, str, Army]], tally: Tally) -> None:
    drawn = int(not state.winners)
    tally.totals.update(draws=drawn, removals=int(any(not unit.life for unit in state.units)))
    tally.totals.update(scored=int(any(objective.paid for objective in state.objectives)))
    for seat, (bot, name, army) in enumerate(seating, 1):
        won = int(seat in state.winners)
        tally.totals.update({f"bot {bot}": won, f"seat {seat}": won})
        tally.armies[name].update(games=1, wins=won, draws=drawn)
        for card in army.all_cards:
            tally.advantages[card.id].update(games=1, wins=won)
    for unit in state.units:
        tally.characters[unit.character.card_id].update(
            games=1, wins=int(unit.seat in state.winners), damage=unit.damage_dealt,
            kills=unit.kills, survived=int(unit.life > 0),
        )  # fmt: skip


def _count_uses(state: State, events: list[Event], tally: Tally) -> None:
    used = Counter(
        (e.unit, e.ability) for e in events if isinstance(e, AbilityUsed | AbilityTriggered)
    )
    for unit in state.units:
        for power in state.index.powers[unit.id]:
            if not always_on(power):
                name = power.ability.name
                tally.uses[_owner(state, power)][name] += used[unit.id, name]


def always_on(power: AbilityUse) -> bool:
    """Whether it is a passive ability that applies all the time, and so is never used."""
    ability = power.ability
    steady = all(effect.on == "use" for effect in ability.effects)
    return ability.kind == "passive" and ability.automated and steady


def _owner(state: State, power: AbilityUse) -> str:
    card = None if power.card is None else state.cards[power.card].card
    return (
        f"advantage {card.id}" if card else f"character {state.units[power.user].character.card_id}"
    )


def play_games(series: Series, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        play_game(series, number, tally)
    return tally


def play_series(
    series: Series, games: int, jobs: int = 1, progress: Callable[[int], None] = lambda _: None
) -> Tally:
    """`progress` is told how many games are done."""
    # Random games are so quick that sending them one by one would take longer than playing them.
    size = max(min(20, games // (4 * jobs)), 1) if set(series.bots) == {"random"} else 1
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    jobs, total = usable_workers(min(jobs, games)), Tally()
    parts = (
        (play_games(series, b) for b in batches)
        if jobs == 1
        else _play_in_workers(series, batches, jobs)
    )
    try:
        for part in parts:
            total.add(part)
            progress(total.totals["games"])
    finally:
        parts.close()
    return total


def _play_in_workers(
    series: Series, batches: Iterator[range], jobs: int
) -> Generator[Tally, None, None]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(series,))
    running: set[Future[Tally]] = set()
    # Ctrl-C is only noted: raised inside the pool, it can leave a lock held and shutdown stuck.
    interrupts: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    try:
        while not interrupts:
            if len(running) < 2 * jobs and (batch := next(batches, None)):
                with ctrl_c_held_back():  # it may start a worker
                    running.add(pool.submit(_play_batch, batch))
                continue
            if not running:
                return
            done, running = wait(running, timeout=0.1, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
        raise KeyboardInterrupt
    except (BrokenExecutor, OSError) as error:
        if interrupts:
            raise KeyboardInterrupt from error
        raise GameError("a worker process stopped or could not start; try fewer --jobs") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others if running else ():
            worker.terminate()
        pool.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, usual)


_series: list[Series] = []
"""In a worker, the series that it plays."""


def _start_worker(series: Series) -> None:
    depend_on_parent()
    _series[:] = [series]
    gc.freeze()
    gc.set_threshold(50_000)  # the caches are large, and hold no garbage


def _play_batch(numbers: range) -> Tally:
    return play_games(_series[0], numbers)


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which holds near 0 and 1 too."""
    z = 1.96
    centre = (wins + z * z / 2) / (games + z * z)
    half = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(centre - half, 0.0), min(centre + half, 1.0)
