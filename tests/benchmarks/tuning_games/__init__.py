"""Quick practice games for the network, played in C from the engine's own odds and reach.

They need a C compiler. A game takes a hundredth of the time of one under the real rules.
"""

import ctypes
import subprocess
import tempfile
from itertools import chain
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from engine.ai import outlook, positions
from engine.ai.attack_tables import attack_sequences
from engine.ai.evaluation import Evaluation
from engine.ai.position_features import side_features
from engine.ai.profiles import PROFILES
from engine.ai.terrain_masks import NEVER, Access, masks_of
from engine.board import paths
from engine.cards.armies import Army, Recruit
from saves.library import built_in
from tests.benchmarks import self_play
from tests.benchmarks.strength import SMALL_MAPS
from tests.benchmarks.tuning_fit import Games

MOST_UNITS, MOST_LIFE, MOST_AP, MOST_BLOWS, ACCESSES, FEATURES = 20, 32, 8, 4, 96, 80
MOST_ENTRIES, MOST_POSITIONS = 500_000, 400
FIND_SEQUENCES = ctypes.CFUNCTYPE(*[ctypes.c_int] * 5)


def struct(integers, pointers):
    """A C struct of some ints and then some pointers."""
    addresses = [p.ctypes.data if isinstance(p, np.ndarray) else p for p in pointers]
    padded = np.array([*integers, *[0] * (len(integers) % 2)], "i4")
    return np.concatenate([padded, np.array(addresses, "u8").view("i4")])


def address(array):
    return ctypes.c_void_p(array.ctypes.data)


def compiled(neurons):
    with tempfile.TemporaryDirectory() as folder:
        constants = {"NEURONS": neurons, "WIN": outlook.WIN, "LEAD_STEP": outlook.LEAD_STEP}
        subprocess.run(
            ["cc", "-O3", "-march=native", "-ffast-math", "-shared", "-fPIC", "-o", "games.so",
             *(f"-D{name}={value}" for name, value in constants.items()),
             Path(__file__).with_name("games.c"), "-lm"],
            cwd=folder, check=True,
        )  # fmt: skip
        return ctypes.CDLL(f"{folder}/games.so")


def traits_of(character):
    army = Army(name="One", points=150, build="faction", units=(Recruit(character),))
    state = self_play.start([army, army], "crossing", "traits").copy()
    state.put(state.units[0], next(state.setup.zones[0].squares()))
    return positions.position_of(Evaluation(state, 1, PROFILES["hard"])).units[0].traits


def fits_the_tables(traits):
    small = traits.life < MOST_LIFE and traits.max_ap < MOST_AP
    return small and len(traits.mobility.charges) <= 2 and traits.level > 0


def reach_flags(terrain, mobility):
    """For each pair of squares, what a unit on the first can do to the second."""
    board = terrain.board
    squares = board.stride * board.height
    flags = np.zeros((squares, squares), "u2")
    blocked = 0 if mobility.flies else board.impassable
    slow = 0 if mobility.flies or mobility.open_movement else board.difficult
    for at in range(squares):
        if not terrain.passable >> at & 1:
            continue
        zones = terrain.zones(at, mobility)
        walks = paths.reach(board, terrain.square(at), mobility.walk, blocked, slow)
        ends = (
            walks.mask(paths.FREE_MOVE),
            walks.mask(),
            terrain.runs(at, mobility.run, mobility.flies),
        )
        masks = (
            zones.contact, zones.step, zones.walk, zones.run, zones.shot, zones.walk_and_shot,
            zones.cover, *(zones.each_charge or (zones.charge, 0)),
            *(mask & terrain.passable for mask in ends),
        )  # fmt: skip
        packed = b"".join(mask.to_bytes(squares // 8 + 1, "little") for mask in masks)
        rows = np.frombuffer(packed, "u1").reshape(len(masks), -1)
        bits = np.unpackbits(rows, axis=1, count=squares, bitorder="little")
        flags[at] = (1 << np.arange(len(masks))) @ bits
    return flags


class PracticeGames:
    def __init__(self, neurons):
        self.library = compiled(neurons)
        every = (traits_of(c) for c in built_in().cards.characters.values() if not c.summon)
        self.traits = [traits for traits in every if fits_the_tables(traits)]
        self.mobilities = list(dict.fromkeys(t.mobility for t in self.traits))
        self.maps = {}
        self._characters = np.array([self._figures(t) for t in self.traits], "i4")
        self._blow = np.zeros((MOST_ENTRIES, 2 + 2 * MOST_LIFE), "f4")
        self._blows = np.zeros((MOST_ENTRIES, 1 + MOST_BLOWS), "i4")
        self._damage = np.zeros((MOST_ENTRIES, MOST_LIFE, MOST_BLOWS + 1, 4), "i4")
        self._sequences = np.zeros((MOST_ENTRIES, 1 + 2 * MOST_AP), "i4")
        self._known = np.zeros(len(self.traits) ** 2 * MOST_AP * ACCESSES, "i4")
        self._numbers = {}, {}, {}
        self._callback = FIND_SEQUENCES(self._find_sequences)
        self._tables = struct(
            [len(self.traits)],
            [self._characters, self._blow, self._blows, self._damage, self._sequences, self._known,
             ctypes.cast(self._callback, ctypes.c_void_p).value],
        )  # fmt: skip

    def _figures(self, traits):
        stats, mobility = traits.stats, traits.mobility
        return (
            traits.level, traits.life, traits.max_ap, traits.recovery, stats.weapons[0].cost,
            stats.dodge_cost, stats.counter_cost, mobility.walk_cost, mobility.run_cost,
            stats.attack + stats.damage, stats.defense + stats.armor, mobility.range, mobility.run,
            len(stats.weapons), self.mobilities.index(mobility),
        )  # fmt: skip

    def _entry(self, level, table, item, row):
        """The number of an item in a table, from 1. `row` makes its row, if it is new."""
        numbers = self._numbers[level]
        if item not in numbers:
            numbers[item], values = len(numbers) + 1, row(item)
            table[numbers[item], : len(values)] = values
        return numbers[item]

    def _blow_row(self, blow):
        chances = np.zeros((2, MOST_LIFE))
        for dodged, odds in enumerate((blow.taken, blow.dodged)):
            for amount, chance in odds.damage:
                chances[dodged, min(amount, MOST_LIFE - 1)] += chance
        return blow.mean, blow.saving, *chances.flat

    def _blows_row(self, blows):
        return len(blows), *(self._entry(0, self._blow, blow, self._blow_row) for blow in blows)

    def _sequences_row(self, found):
        pairs = ((s.cost, self._entry(1, self._blows, s.blows, self._blows_row)) for s in found)
        return len(found), *chain(*pairs)

    def _find_sequences(self, attacker, target, ap, code):
        one, other = self.traits[attacker], self.traits[target]
        walk, run = one.mobility.walk_cost, one.mobility.run_cost
        access = Access(
            (0, walk, run, NEVER)[code // 24], code // 6 % 4, (0, walk, NEVER)[code // 2 % 3],
            bool(code % 2),
        )  # fmt: skip
        found = attack_sequences(one.stats, other.stats, ap, access)
        return self._entry(2, self._sequences, found, self._sequences_row)

    def _use_map(self, name):
        field = built_in().maps[name]
        terrain = masks_of(field.map)
        if name not in self.maps:
            self.maps[name] = np.stack([reach_flags(terrain, m) for m in self.mobilities])
        reach = self.maps[name]
        self._squares = np.stack(
            np.divmod(np.arange(reach.shape[1], dtype="i4"), terrain.stride), 1
        )
        self._map = struct([reach.shape[1], terrain.stride], [reach, self._squares])
        self.library.set_up(address(self._tables), address(self._map))
        return terrain, field.zones[0]

    def start(self, rng):
        """Two armies of any characters, each deployed in a loose group. A few games are large."""
        terrain, zones = self._use_map(rng.choice(SMALL_MAPS))
        points, units = 300 if rng.random() < 0.03 else 150, []
        for side, zone in enumerate(zones):
            army, left = [], points - rng.choice((0, 0, 10))
            for number in rng.sample(range(len(self.traits)), len(self.traits)):
                if self.traits[number].level <= left and len(army) < MOST_UNITS // 2:
                    army.append(number)
                    left -= self.traits[number].level
            free = [at for at in zone.squares() if terrain.board.passable(at)]
            centre = rng.choice(free)
            free.sort(key=lambda at: terrain.board.distance(at, centre) + 6 * rng.random())
            for number, at in zip(army, free, strict=False):
                traits = self.traits[number]
                ap = min(traits.recovery + 1, traits.max_ap)
                units.append((number, side, terrain.number(at), traits.life, ap, positions.READY))
        position = np.zeros(3 + 6 * MOST_UNITS, "i4")
        turns = rng.choice((10, 10, 10, 10, 6))
        position[: 3 + 6 * len(units)] = len(units), turns - 1, 0, *chain(*units)
        return terrain, position

    def lead(self, position, first, second, noise, seed, record=None):
        """Plays a game between two tables of weights, and gives the first one's final lead."""
        return self.library.play(
            address(position), address(first), address(second),
            None if record is None else address(record), ctypes.c_float(noise), ctypes.c_long(seed),
        )  # fmt: skip

    def self_play(self, weights, count, noise, rng):
        features = np.empty((MOST_POSITIONS * MOST_UNITS, FEATURES), "f4")
        sides, units = np.empty(len(features), "i4"), np.empty(MOST_POSITIONS, "i4")
        luck, games = np.empty(MOST_POSITIONS, "f4"), []
        for _ in range(count):
            record = struct([0, 0, MOST_POSITIONS], [features, sides, units, luck])
            lead = self.lead(
                self.start(rng)[1], weights, weights, noise, rng.getrandbits(31), record
            )
            kept, rows = record[:2]
            result = outlook.final_log_odds(lead)
            games.append(Games(
                features[:rows].copy(), (1 - 2 * sides[:rows]).astype("f4"), units[:kept].copy(),
                luck[:kept].copy(), np.array([kept]), np.array([result], "f4"),
            ))  # fmt: skip
        return Games.joined(games)

    def check_features(self, rng):
        """Fails unless C and the engine give the same features for some positions."""
        rows = np.empty((MOST_UNITS, FEATURES), "f4")
        for _ in range(200):
            terrain, position = self.start(rng)
            position[1:3] = rng.randrange(10), rng.randrange(2)
            units = position[3:].reshape(-1, 6)[: position[0]]
            free = [n for n in range(terrain.passable.bit_length()) if terrain.passable >> n & 1]
            placed, lead = [], 0
            for unit, at in zip(units, rng.sample(free[:150], len(units)), strict=True):
                traits = self.traits[unit[0]]
                unit[2:] = (
                    at,
                    rng.randint(1, traits.life),
                    rng.randint(0, traits.max_ap),
                    rng.randrange(4),
                )
                sided = replace(traits, side=int(unit[1]))
                placed.append(positions.PlacedUnit(sided, *unit[2:].tolist(), False))
                lead += traits.level * (1 - 2 * sided.side)
            seen = positions.Position(
                terrain, tuple(placed), 0, lead, not position[2], int(position[1])
            )
            wanted = [list(chain(*unit)) for unit in chain(*side_features(seen))]
            count = self.library.features_of(address(position), address(rows))
            np.testing.assert_allclose(rows[:count], np.array(wanted, "f4"), atol=1e-3)
