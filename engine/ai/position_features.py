"""The figures of a position that its outlook is worked out from, each scaled to about 0 to 1.

Every figure is capped, so that a unit unlike any in the fitted games counts as the nearest that is.
"""

from functools import lru_cache
from math import dist, exp, sqrt
from typing import NamedTuple

from engine.ai.attack_tables import WORTH_DODGING, CombatStats, attack_sequences, expected_damage
from engine.ai.network import Features
from engine.ai.positions import ACTING, READY, PlacedUnit, Position, UnitTraits
from engine.ai.terrain_masks import ADJACENT, NEVER, Access, TerrainMasks
from engine.rules.recovery import recovered

UnitFeatures = tuple[Features, ...]
"""In groups, since a plan leaves most groups of most units as they were."""
FAR = 24
"""Greater distances, in inches, all look the same."""


class Threat:
    """The most that one unit could do to another in an activation."""

    __slots__ = ("bare", "gain", "kills", "left", "lost", "savings")

    def __init__(self, attacker: CombatStats, ap: int, access: Access, target: UnitTraits,
                 life: int, dodge_ap: int) -> None:  # fmt: skip
        cost, blows, _ = attack_sequences(attacker, target.stats, ap, access)[-1]
        self.lost, self.kills, _ = expected_damage(blows, life, dodge_ap)
        self.bare = sum([blow.mean for blow in blows])
        """The damage if no blow is dodged."""
        self.savings = [blow.saving for blow in blows if blow.saving >= WORTH_DODGING]
        self.gain = _size(target) * (self.lost / target.life + self.kills)
        self.left = ap - cost


@lru_cache(maxsize=32768)
def _threat(
    attacker: CombatStats, ap: int, access: Access, target: UnitTraits, life: int, dodge_ap: int
) -> Threat | None:
    if not attack_sequences(attacker, target.stats, ap, access):
        return None
    return Threat(attacker, ap, access, target, life, dodge_ap)


class Relation(NamedTuple):
    """Of a unit to one enemy."""

    inches: int
    now: Threat | None
    next_turn: Threat | None


def _size(traits: UnitTraits) -> float:
    return min(traits.level, 100) / 40


def _next_ap(unit: PlacedUnit) -> int:
    """One that has yet to act will spend most of what it holds."""
    kept = min(unit.ap, 1) if unit.progress else unit.ap
    return recovered(kept, unit.traits.recovery, unit.traits.max_ap)


@lru_cache(maxsize=16384)
def _relation(terrain: TerrainMasks, unit: PlacedUnit, engaged: bool, foe: PlacedUnit) -> Relation:
    traits = unit.traits
    inches = min(round(dist(terrain.square(unit.at), terrain.square(foe.at))), FAR)
    access = terrain.zones(unit.at, traits.mobility).access(1 << foe.at, engaged)
    if access is None or foe.hidden:
        return Relation(inches, None, None)
    later = _threat(traits.stats, _next_ap(unit), access, foe.traits, foe.life, _next_ap(foe))
    if unit.progress >= ACTING and access is not ADJACENT:  # it can only shoot from where it is
        access = Access(NEVER, 0, NEVER if access.shot else 0, access.cover)
    if not unit.progress:
        return Relation(inches, None, later)
    now = _threat(traits.stats, unit.ap, access, foe.traits, foe.life, foe.ap)
    return Relation(inches, now, later)


@lru_cache(maxsize=4096)
def _condition(traits: UnitTraits, life: int, ap: int, progress: int) -> Features:
    stats, size, health = traits.stats, _size(traits), min(life / traits.life, 1)
    ready, later = progress == READY, recovered(ap, traits.recovery, traits.max_ap)
    power = (stats.attack + stats.damage - 9) / 3
    toughness = (stats.defense + stats.armor - 10) / 3
    return (
        size, size * health, health, min(life, 24) / 12, 4 / (life + 3), min(ap, 6) / 4,
        ap >= stats.dodge_cost, ap >= 2 * stats.dodge_cost, ap >= stats.counter_cost,
        min(later, 6) / 4, later >= 4, ap + traits.recovery > traits.max_ap,
        size * min(later, 6) / 4, ready, ready * min(ap, 6) / 4, progress == ACTING,
        progress >= ACTING, max(min(traits.recovery, 5), 2) - 3, stats.dodge_cost == NEVER,
        max(min(power, 2), -2), max(min(toughness, 2), -2), min(traits.mobility.range, 20) / 12,
        min(traits.mobility.run, 20) / 12, min(len(stats.weapons) - 2, 4) / 2,
    )  # fmt: skip


@lru_cache(maxsize=8192)
def _danger(traits: UnitTraits, life: int, ap: int, threats: tuple[Threat, ...]) -> Features:
    """What all the enemies that can reach it could do together, and the worst of them alone."""
    if not threats:
        return (0.0,) * 8
    savings = sorted([saving for threat in threats for saving in threat.savings], reverse=True)
    dodges = ap // traits.stats.dodge_cost if traits.stats.dodge_cost else len(savings)
    lost = sum([threat.bare for threat in threats]) - sum(savings[:dodges])
    removed = 1 / (1 + exp(min((life - 0.5 - lost) / (0.7 * sqrt(max(lost, 0)) + 0.3), 30)))
    size = _size(traits)
    return (
        1.0, min(len(threats), 4) / 2, size * min(lost, life) / traits.life, removed,
        size * removed, max([threat.gain for threat in threats]),
        min(dodges, len(savings), 4) / 2, min(max(len(savings) - dodges, 0), 4) / 2,
    )  # fmt: skip


def _chances(threats: list[Threat]) -> Features:
    """Its best attack."""
    if not threats:
        return (0.0,) * 6
    best = max(threats, key=lambda threat: threat.gain)
    bare = max([threat.bare for threat in threats])
    return 1.0, min(len(threats), 4) / 2, best.gain, best.kills, best.left > 0, min(bare, 16) / 8


@lru_cache(maxsize=8192)
def _attacks(relations: tuple[Relation, ...]) -> Features:
    nearest = min([relation.inches for relation in relations])
    return (
        *_chances([relation.now for relation in relations if relation.now]),
        *_chances([relation.next_turn for relation in relations if relation.next_turn]),
        nearest / 12, min(nearest, 6) / 6,
    )  # fmt: skip


def _context(position: Position, own: list[PlacedUnit], foes: list[PlacedUnit]) -> Features:
    """What is the same for all the units of a side."""
    ours = own[0].traits.side == position.side
    lead, had_the_go = position.lead * (1 if ours else -1), position.own_go == ours
    ready = sum([unit.progress == READY for unit in own])
    waiting = sum([unit.progress == READY for unit in foes])
    goes_next = ready > 0 and not (had_the_go and waiting)
    goes_last = ready > waiting or (ready == waiting > 0 and had_the_go)
    strength, against = (
        sum([(unit.traits.level + 5) * (0.8 + unit.life / unit.traits.life) for unit in units])
        for units in (own, foes)
    )
    share = (strength - against) / (strength + against)
    late, ahead = 1 / (1 + position.turns_left), (lead > 0) - (lead < 0)
    return (
        goes_next, goes_last, min(ready, 4) / 3, min(waiting, 4) / 3, not waiting, not ready,
        max(min(ready - waiting, 2), -2) / 2, 1 / len(own), 1 / len(foes),
        max(min(len(own) - len(foes), 2), -2) / 2, 2 * share, 2 * abs(share), late,
        min(position.turns_left, 9) / 9, not position.turns_left, ahead, ahead * late,
        max(min(lead, 60), -60) / 40,
    )  # fmt: skip


def side_features(position: Position) -> list[list[UnitFeatures]]:
    """For each unit of the side that the position is seen from, and for each of its enemies."""
    terrain, side = position.terrain, position.side
    own = [unit for unit in position.units if unit.traits.side == side]
    foes = [unit for unit in position.units if unit.traits.side != side]
    ours, theirs = _relations(terrain, own, foes), _relations(terrain, foes, own)
    best, against = _best_gains(ours), _best_gains(theirs)
    return [
        _unit_features(
            position, own, (_context(position, own, foes), best + against), ours, theirs
        ),
        _unit_features(
            position, foes, (_context(position, foes, own), against + best), theirs, ours
        ),
    ]


Relations = list[tuple[int, tuple[Relation, ...]]]
"""For each unit of a side: how many enemies engage it, and its relation to each enemy."""


def _relations(terrain: TerrainMasks, own: list[PlacedUnit], foes: list[PlacedUnit]) -> Relations:
    seen, found = sum([1 << foe.at for foe in foes if not foe.hidden]), []
    for unit in own:
        contact = terrain.zones(unit.at, unit.traits.mobility).contact
        engaged = 0 if unit.hidden else (contact & seen).bit_count()
        found.append((engaged, tuple([_relation(terrain, unit, engaged > 0, foe) for foe in foes])))
    return found


def _best_gains(side: Relations) -> Features:
    """Of a side's best attack this turn, and the next."""
    relations = [relation for _, each in side for relation in each]
    return (
        max([r.now.gain for r in relations if r.now], default=0.0),
        max([r.next_turn.gain for r in relations if r.next_turn], default=0.0),
    )


def _unit_features(
    position: Position, own: list[PlacedUnit], shared: UnitFeatures, ours: Relations,
    theirs: Relations,
) -> list[UnitFeatures]:  # fmt: skip
    found = []
    lead = position.lead if own[0].traits.side == position.side else -position.lead
    late = 1 / (1 + position.turns_left)
    squares = [position.terrain.square(unit.at) for unit in own]
    for place, unit in enumerate(own):
        traits, _, life, ap, progress, _ = unit
        (engaged, relations), here = ours[place], squares[place]
        against = [each[place] for _, each in theirs]
        gaps = [dist(here, there) for there in squares if there is not here]
        apart = min(round(min(gaps, default=0)), 12)
        # Whether its loss would be the loss of the lead.
        decisive = late * (0 <= lead <= traits.level)
        found.append((
            *shared,
            _condition(traits, life, ap, progress),
            _danger(traits, life, ap, tuple([r.now for r in against if r.now])),
            _danger(
                traits, life, _next_ap(unit), tuple([r.next_turn for r in against if r.next_turn])
            ),
            _attacks(relations),
            (engaged > 0, engaged > 1, apart / 6, decisive),
        ))  # fmt: skip
    return found
