"""What one unit can do to another, from their figures alone, so that it is worked out only once.

The computer's own attacks use the rules' exact odds. These tables are for attacks still to come.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from engine.ai.terrain_masks import NEVER, Access
from engine.analysis.odds import Numbers, Odds, figure_odds
from engine.cards.abilities import Ability, Effect
from engine.rules import attack_totals
from engine.rules.intangibility import HARMFUL_TYPES

WeaponKind = Literal["melee", "charge", "shot"]
KINDS: dict[str, WeaponKind] = {"attack": "melee", "charge": "charge", "distance-attack": "shot"}
WORTH_DODGING = 0.7
"""The life that a dodge must save for a defender to be expected to pay for it."""
MOST_BLOWS = 4


class Weapon(NamedTuple):
    kind: WeaponKind
    cost: int
    attack: int = 0
    damage: int = 0
    pierce: int = 0
    dice: int = 0
    blows: int = 1
    undodgeable: bool = False
    once: bool = False
    charge: int = 0
    """For a charge, its bit in `Access.charges`."""
    harms_intangible: bool = False


class BasicCosts(NamedTuple):
    """In AP, or NEVER for an action that the unit may not take."""

    attack: int
    charge: int
    dodge: int
    counter: int


SpecialAttack = tuple[Ability, int, int]
"""With its cost, and for a charge its bit in `Access.charges`."""


class CombatStats(Struct, frozen=True, eq=False):
    """A unit's fighting figures. Equal ones are one object, which makes a quick key."""

    attack: int
    damage: int
    defense: int
    armor: int
    critical_from: int
    level: int
    """As it counts against an intangible unit."""
    safe_up_to: int
    """For an intangible unit, its level; otherwise -1."""
    dodge_cost: int
    counter_cost: int
    weapons: tuple[Weapon, ...]
    """The first is the basic hand-to-hand attack."""


class AttackOdds(Struct, frozen=True, eq=False):
    """One attack's odds, taken and dodged, with the mean and the mean square of its damage."""

    taken: Odds
    dodged: Odds
    mean: float
    square: float
    dodged_mean: float
    dodged_square: float
    saving: float
    """The life that a dodge is expected to save."""
    dodge_cost: int


class AttackSequence(NamedTuple):
    """The attacks of one activation on one target. The cost includes any move."""

    cost: int
    blows: tuple[AttackOdds, ...]
    closes: bool
    """The attacker ends beside its target."""


class ExpectedDamage(NamedTuple):
    lost: float
    kills: float
    dodge_ap: int


@lru_cache(maxsize=4096)
def combat_stats(
    figures: tuple[int, int, int, int, int, int, int],
    costs: BasicCosts,
    shoots: bool,
    specials: tuple[SpecialAttack, ...],
) -> CombatStats:
    weapons = [Weapon("melee", costs.attack), Weapon("charge", costs.charge, charge=1)]
    weapons += [Weapon("shot", costs.attack)] * shoots
    weapons += [_weapon(*special) for special in specials]
    return CombatStats(*figures, costs.dodge, costs.counter, tuple(weapons))


def _weapon(ability: Ability, cost: int, charge: int) -> Weapon:
    def total(key: str, to: str = "self") -> int:
        fitting = (e for e in ability.effects if e.key == key and e.to == to and e.do != "set")
        return sum(e.amount for e in fitting if not (e.when or e.per or e.resist))

    extra = [e.amount or 1 for e in ability.effects if e.do == "attack" and e.to == "target"]
    return Weapon(
        KINDS[ability.kind],
        cost,
        sum(e.amount for e in ability.effects if e.stat == "attack" and _plain(e)),
        total("damage") + total("lose-life", "target"),
        total("pierce"),
        total("dice"),
        1 + sum(extra),
        any(map(stops_dodge, ability.effects)),
        bool(ability.turn_limit or ability.per_game),
        charge,
        ability.type in HARMFUL_TYPES,
    )


def _plain(effect: Effect) -> bool:
    return effect.do == "modify" and effect.to == "self" and not (effect.when or effect.per)


def stops_dodge(effect: Effect) -> bool:
    return effect.do == "forbid" and effect.on == "use" and effect.action in ("dodge", "react")


@lru_cache(maxsize=8192)
def attack_odds(
    figures: Numbers, dice: int, dodge_dice: int, critical_from: int, dodge_cost: int,
    most: int | None = None,
) -> AttackOdds:  # fmt: skip
    taken = dodged = figure_odds(figures, dice, 0, critical_from).at_most(most)
    if dodge_dice:
        dodged = figure_odds(figures, dice, dodge_dice, critical_from).at_most(most)
    mean, square, dodged_mean, dodged_square = (
        sum(amount**power * chance for amount, chance in odds.damage)
        for odds in (taken, dodged)
        for power in (1, 2)
    )
    return AttackOdds(
        taken, dodged, mean, square, dodged_mean, dodged_square, mean - dodged_mean, dodge_cost
    )


@lru_cache(maxsize=16384)
def _blow(attacker: CombatStats, target: CombatStats, weapon: Weapon, aim: int) -> AttackOdds:
    charges = weapon.kind == "charge"
    attack = attacker.attack + weapon.attack + aim + attack_totals.CHARGE.amount * charges
    armor = max(target.armor - weapon.pierce, 0)
    figures = attack, max(attacker.damage + weapon.damage, 0), target.defense, armor
    dice = max(1 + charges + weapon.dice, 1)
    dodges = target.dodge_cost != NEVER and not weapon.undodgeable
    return attack_odds(figures, dice, dodges, attacker.critical_from, target.dodge_cost)


def counter_blow(attacker: CombatStats, target: CombatStats) -> AttackOdds:
    return _blow(attacker, target, attacker.weapons[0], attack_totals.COUNTER.amount)


@lru_cache(maxsize=65536)
def attack_sequences(
    attacker: CombatStats, target: CombatStats, ap: int, access: Access
) -> tuple[AttackSequence, ...]:
    """The best sequence at each cost that buys a better one, the cheapest first."""
    moves = {"melee": access.melee, "shot": access.shot}
    aim = attack_totals.COVER.amount * access.cover
    armed = [(w, _blow(attacker, target, w, aim * (w.kind == "shot"))) for w in attacker.weapons]
    if attacker.level <= target.safe_up_to:
        armed = [(weapon, blow) for weapon, blow in armed if weapon.harms_intangible]
    found = []
    for first, blow in armed:
        move = 0 if first.charge & access.charges else moves.get(first.kind, NEVER)
        if move == NEVER or (cost := move + first.cost) > ap:
            continue
        closes = first.kind != "shot"
        found.append(AttackSequence(cost, (blow,) * first.blows, closes))
        for then, again in armed:
            if then.kind != ("melee" if closes else "shot") or (then.once and then is first):
                continue
            times = min((ap - cost) // max(then.cost, 1), 1 if then.once else MOST_BLOWS)
            for count in range(1, times + 1):
                blows = (blow,) * first.blows + (again,) * then.blows * count
                found.append(AttackSequence(cost + count * then.cost, blows[:MOST_BLOWS], closes))
    best: list[AttackSequence] = []
    for sequence in sorted(found, key=lambda each: (each.cost, -_weight(each))):
        if not best or _weight(sequence) > _weight(best[-1]):
            best.append(sequence)
    return tuple(best)


def _weight(sequence: AttackSequence) -> float:
    return sum(blow.mean + 2 * blow.dodged_mean for blow in sequence.blows)


@lru_cache(maxsize=65536)
def expected_damage(blows: tuple[AttackOdds, ...], life: int, ap: int) -> ExpectedDamage:
    """Exactly what some blows in a row do to a unit that has so many AP for dodges."""
    alive, used = {life: 1.0}, 0
    for blow in blows:
        dodging = used + blow.dodge_cost <= ap and blow.saving >= WORTH_DODGING
        used += dodging * blow.dodge_cost
        after: dict[int, float] = {}
        for left, chance in alive.items():
            for amount, share in (blow.dodged if dodging else blow.taken).damage:
                if amount < left:
                    after[left - amount] = after.get(left - amount, 0.0) + chance * share
        alive = after
    kept = sum(left * chance for left, chance in alive.items())
    return ExpectedDamage(life - kept, max(1 - sum(alive.values()), 0.0), used)
