"""The position as the computer weighs it: what each unit is worth, and where it is in danger."""

from copy import copy
from math import exp, hypot, sqrt
from typing import NamedTuple

from engine.ai import attack_tables
from engine.ai.attack_tables import AttackOdds, ExpectedDamage, attack_sequences, expected_damage
from engine.ai.nearby_units import nearby_units
from engine.ai.objective_stakes import expected_score, stake_in
from engine.ai.profiles import BotProfile, stance
from engine.ai.terrain_masks import Access, masks_of
from engine.ai.unit_figures import figures_of
from engine.model.records import Unit
from engine.model.state import State
from engine.rules.activation import is_ready
from engine.rules.intangibility import holds_back
from engine.rules.recovery import recovered

LEAST_WORTH = 5
"""A unit of level 0 scores nothing, but it still fights."""


class Fighter:
    """A unit on the board, with its figures as they are now."""

    def __init__(self, evaluation: "Evaluation", unit: Unit) -> None:
        state, terrain = evaluation.state, evaluation.terrain
        self.unit, self.id, self.side = unit, unit.id, unit.side
        self.at = terrain.number(unit.square)
        self.bit = 1 << self.at
        self.life, self.ap, self.hidden = unit.life, unit.ap, unit.hidden
        self.ready = is_ready(unit) and unit is not state.active
        self.stats, self.mobility, self.max_ap, self.recovery = figures_of(state, unit)
        self.next_ap = recovered(0 if self.ready else self.ap, self.recovery, self.max_ap)
        """What it is likely to hold next turn: one that is ready will spend what it has."""
        self.engaged, self.engaged_with = False, 0
        self.contested = 0
        """The squares on which it would be engaged."""
        self.foes: list[Fighter] = []
        self.zones = terrain.zones(self.at, self.mobility)
        self.level = max(unit.character.level, LEAST_WORTH)
        worth = self.level * (evaluation.stance.caution if unit.side == evaluation.side else 1)
        self.removal_value: float = worth * evaluation.removal_share
        """What its removal is worth, on top of its life."""
        self.per_life: float = (worth - self.removal_value) / unit.character.life
        profile = evaluation.profile
        self.per_ap: float = worth * profile.ap
        if unit.side != evaluation.side:
            self.per_ap *= profile.enemy_ap
        if state.objectives:
            stake, weight = stake_in(state, unit), profile.objectives
            self.removal_value += weight * stake.removal
            self.per_life += weight * stake.per_life

    def with_life(self, life: int) -> "Fighter":
        other = copy(self)
        other.life = life
        return other

    def loss(self, life: float, removed: float) -> float:
        return life * self.per_life + removed * self.removal_value

    def cost_of(self, taken: ExpectedDamage) -> float:
        return taken[0] * self.per_life + taken[1] * self.removal_value + taken[2] * self.per_ap

    def can_dodge(self, ap: int) -> bool:
        return self.stats.dodge_cost <= ap


class TargetOutcome(NamedTuple):
    """What a plan does to its target, which is less of a threat afterwards."""

    target: int = -1
    kills: float = 0.0
    dodge_ap: int = 0


NOBODY = TargetOutcome()
EnemyAccess = tuple[Fighter, Access]
"""An enemy, and how it gets at a square."""


class Evaluation:
    def __init__(self, state: State, side: int, profile: BotProfile) -> None:
        self.state, self.side, self.profile = state, side, profile
        self.terrain = masks_of(state.board)
        self.turns_left = state.setup.turns - state.turn
        self.expected_score = expected_score(state, profile.objectives)
        self.stance = stance(state, side, profile, self.expected_score)
        self.removal_share: float = (
            profile.removal + (0.97 - profile.removal) / (1 + self.turns_left) ** 1.5
        )
        """The share of a unit's worth that only its removal takes: wounds score nothing."""
        self.fighters = {unit.id: Fighter(self, unit) for unit in nearby_units(state, side)}
        for fighter in self.fighters.values():
            fighter.foes = [other for other in self.fighters.values() if other.side != fighter.side]
            for foe in fighter.foes:
                if not foe.hidden:
                    fighter.contested |= foe.zones.contact
                    touches = not fighter.hidden and foe.bit & fighter.zones.contact
                    if touches and holds_back(state, foe.unit, fighter.unit):
                        fighter.engaged_with |= foe.bit
            fighter.engaged = fighter.engaged_with > 0
        self._threats: dict[tuple[int, int], list[EnemyAccess]] = {}
        self._elsewhere: dict[tuple[int, int, bool], float] = {}
        self._position_values: dict[tuple[int, int, int, int, TargetOutcome], float] = {}

    def threats(self, fighter: Fighter, at: int) -> list[EnemyAccess]:
        found = self._threats.get((fighter.id, at))
        if found is None:
            bit = 1 << at
            found = self._threats[fighter.id, at] = [
                (foe, access)
                for foe in fighter.foes
                if (access := foe.zones.access(bit, foe.engaged_with & ~fighter.bit > 0))
            ]
        return found

    def _gain_elsewhere(self, foe: Fighter, fighter: Fighter, now: bool) -> float:
        """What an enemy could gain by attacking somebody else, this turn or the next."""
        best = self._elsewhere.get((foe.id, fighter.id, now))
        if best is None:
            best, engaged = 0.0, foe.engaged_with & ~fighter.bit > 0
            for other in foe.foes:
                if other.id != fighter.id and not other.hidden:
                    access = foe.zones.access(other.bit, engaged)
                    ap = foe.ap if now else foe.next_ap
                    if access and (options := attack_sequences(foe.stats, other.stats, ap, access)):
                        dodge_ap = other.ap if now else other.next_ap
                        best = max(
                            best,
                            other.cost_of(expected_damage(options[-1].blows, other.life, dodge_ap)),
                        )
            best = self._elsewhere[foe.id, fighter.id, now] = best * self.profile.other_targets
        return best

    def _incoming_attacks(
        self, fighter: Fighter, at: int, ap: int, struck: TargetOutcome, now: bool
    ) -> list[tuple[AttackOdds, float]]:
        """The blows that a unit is open to, each with the share of it that standing there adds.

        An enemy that has other targets would do its harm anyway.
        """
        incoming = []
        for foe, access in self.threats(fighter, at):
            if now and not foe.ready:
                continue
            held, share = foe.ap if now else foe.next_ap, 1.0
            if foe.id == struck.target:
                held, share = held - struck.dodge_ap * now, 1 - struck.kills
            if options := attack_sequences(foe.stats, fighter.stats, held, access):
                blows = options[-1].blows
                if other := self._gain_elsewhere(foe, fighter, now):
                    harm = fighter.cost_of(expected_damage(blows, fighter.life, ap)) + 1e-9
                    share *= (hypot(harm, other) - other) / harm
                for blow in blows:
                    incoming.append((blow, share))
        return incoming

    def danger(
        self, fighter: Fighter, at: int, ap: int, struck: TargetOutcome = NOBODY
    ) -> tuple[float, float]:
        """The points that it can expect to lose there this turn, and its AP spent on dodges."""
        incoming = self._incoming_attacks(fighter, at, ap, struck, True)
        return _expected_loss(fighter, incoming, ap) if incoming else (0.0, 0.0)

    def position_value(
        self, fighter: Fighter, at: int, ap: int, struck: TargetOutcome = NOBODY
    ) -> float:
        """What it is worth to a unit to end its activation on a square, with so many AP."""
        key = fighter.id, fighter.life, at, ap, struck
        value = self._position_values.get(key)
        if value is None:
            unseen = 0.25 if fighter.hidden and struck is NOBODY else 1.0
            wariness = unseen * self.profile.wariness
            loss, dodge_ap = self.danger(fighter, at, ap, struck)
            value = -loss * wariness
            if self.turns_left:
                later = recovered(ap - dodge_ap * unseen, fighter.recovery, fighter.max_ap)
                value += later * fighter.per_ap
                value += self.profile.foresight * self._next_turn(
                    fighter, at, later, struck, wariness
                )
            self._position_values[key] = value
        return value

    def _next_turn(
        self, fighter: Fighter, at: int, ap: float, struck: TargetOutcome, wariness: float
    ) -> float:
        """Its best attack from there next turn, less the attacks that it will be open to."""
        bit, held = 1 << at, int(ap + 0.5)
        engaged = fighter.contested & bit > 0 and not fighter.hidden
        incoming = self._incoming_attacks(fighter, at, held, struck, False)
        loss, dodge_ap = _expected_loss(fighter, incoming, held) if incoming else (0.0, 0.0)
        best = 0.0
        for foe in fighter.foes:
            # Lines are the same both ways, so one set of masks serves every square.
            access = self.terrain.zones(foe.at, fighter.mobility).access(bit, engaged)
            if access and (options := attack_sequences(fighter.stats, foe.stats, held, access)):
                gain = foe.cost_of(
                    expected_damage(options[-1].blows, foe.life, foe.stats.dodge_cost)
                )
                best = max(best, gain * (0.3 if foe.hidden else 1))
        return best * self.profile.own_attacks - wariness * (loss + dodge_ap * fighter.per_ap)

    def ap_worth(self, fighter: Fighter, ap: int) -> float:
        """What it loses by paying so many AP out of turn."""
        if ap <= 0:
            return 0.0
        left = max(fighter.ap - ap, 0)
        poison = self.poison(fighter, ap)
        kept = self.position_value(fighter, fighter.at, fighter.ap) - self.position_value(
            fighter, fighter.at, left
        )
        if fighter.ready or fighter.unit is self.state.active:
            busy = 1.0 if self.threats(fighter, fighter.at) else 0.3
            kept = max(kept, (fighter.ap - left) * fighter.per_ap * busy)
        return max(kept, 0.0) + poison

    def poison(self, fighter: Fighter, ap: int) -> float:
        if "poison" not in fighter.unit.states:
            return 0.0
        return fighter.loss(min(ap, fighter.life), ap + fighter.unit.poison_due >= fighter.life)


def _expected_loss(
    fighter: Fighter, incoming: list[tuple[AttackOdds, float]], ap: int
) -> tuple[float, float]:
    """Blows that may come, summed as a bell curve. The worst are dodged while AP last."""
    mean = variance = dodge_ap = 0.0
    cost = fighter.stats.dodge_cost
    usable = ap - ap % cost if cost else ap
    if 0 < ap < len(incoming) * cost:
        incoming.sort(key=lambda pair: -pair[0].saving)
    for blow, chance in incoming:
        amount, square = blow.mean, blow.square
        if blow.saving >= attack_tables.WORTH_DODGING and (dodge_ap < usable or not cost):
            share = min((usable - dodge_ap) / (chance * cost), 1.0) if chance and cost else 1.0
            dodge_ap += share * chance * cost
            amount -= share * blow.saving
            square -= share * (square - blow.dodged_square)
        mean += chance * amount
        variance += chance * square - (chance * amount) ** 2
    spread = 0.6 * sqrt(max(variance, 0.0)) + 0.1
    removed = 1 / (1 + exp(min((fighter.life - 0.5 - mean) / spread, 30)))
    return min(mean, fighter.life) * fighter.per_life + removed * fighter.removal_value, dodge_ap
