"""The arithmetic of one attack, shared by the odds, the roll and the log."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.model.events import AttackRolled, Sum, terms_of
from engine.model.records import Attack
from engine.model.state import State
from engine.rules.conditions import behind_woods, engaged
from engine.rules.exemptions import ignores
from engine.rules.routes import sees
from engine.rules.stats import Modifier, has, modifiers, standing, total

CHARGE, COUNTER = Modifier("charge", 2), Modifier("counter", -2)
ENGAGED_TARGET, COVER = Modifier("engaged target", -1), Modifier("cover", -2)
NEVER = 11


class Figure(NamedTuple):
    base: int
    changes: Sequence[Modifier]
    total: int


class AttackFigures(NamedTuple):
    attack: Figure
    damage: Figure
    defense: Figure
    armor: Figure

    def numbers(self) -> tuple[int, int, int, int]:
        return self.attack.total, self.damage.total, self.defense.total, self.armor.total


class AttackOutcome(NamedTuple):
    blow: AttackFigures
    total: int
    against: int
    critical: bool
    hit: bool
    damage: int


def attack_figures(state: State, attack: Attack) -> AttackFigures:
    attacker, target = state.units[attack.attacker], state.units[attack.target]
    aim = situation(state, attack) + modifiers(state, attacker, "attack", attack)
    armor = modifiers(state, target, "armor", attack)
    for pierce in standing(state, attacker, "pierce", attack):
        if left := total("armor", target.character.armor, armor):
            armor.append(pierce._replace(amount=-min(pierce.amount, left)))
    if armor and ignores(state, target, "armor-loss", attack):
        short = 1 - target.character.armor - sum(change.amount for change in armor)
        armor += [Modifier("least Armor", short)] * (short > 0)
    damage = modifiers(state, attacker, "damage", attack)
    defense = modifiers(state, target, "defense", attack)
    mine, theirs = attacker.character, target.character
    return AttackFigures(
        Figure(mine.attack, aim, total("attack", mine.attack, aim)),
        Figure(mine.damage, damage, total("damage", mine.damage, damage)),
        Figure(theirs.defense, defense, total("defense", theirs.defense, defense)),
        Figure(theirs.armor, armor, total("armor", theirs.armor, armor)),
    )


def situation(state: State, attack: Attack) -> list[Modifier]:
    if attack.mode != "ranged":
        return {"charge": [CHARGE], "counter": [COUNTER]}.get(attack.mode, [])
    attacker, target = state.units[attack.attacker], state.units[attack.target]
    crowded = engaged(state, target) and not ignores(state, attacker, "engaged-target", attack)
    found = [ENGAGED_TARGET] if crowded else []
    covered = behind_woods(state, attacker.at, target.at) or is_sightless(state, attack)
    return [*found, COVER] if covered and not ignores(state, attacker, "cover", attack) else found


def is_sightless(state: State, attack: Attack) -> bool:
    """Whether it is a shot that is possible only because it needs no line of sight."""
    attacker, target = state.units[attack.attacker], state.units[attack.target]
    aimed = attack.mode == "ranged" and attack.total is None
    return aimed and ignores(state, attacker, "sight", attack) and not sees(state, attacker, target)


def known_die(state: State, attack: Attack) -> int | None:
    """The die that the attack keeps, if it has been rolled or a card sets it."""
    if attack.dice:
        return max(attack.dice)
    if "attack-die" not in state.index.cues:
        return None
    found = standing(state, state.units[attack.attacker], "attack-die", attack)
    return found[-1].amount if found else None


def attack_dice(state: State, attack: Attack) -> int:
    extra = standing(state, state.units[attack.attacker], "dice", attack)
    return _dice(1 + (attack.mode == "charge") + attack.gnosis, extra)


def dodge_dice(state: State, attack: Attack) -> int:
    if not attack.defense:
        return 0
    extra = standing(state, state.units[attack.target], "dodge-dice", attack)
    return _dice(1 + attack.dodge_gnosis, extra)


def _dice(base: int, extra: Sequence[Modifier]) -> int:
    return min(max(base + sum([m.amount for m in extra]), 1), 10)


def critical_from(state: State, attack: Attack) -> int:
    attacker = state.units[attack.attacker]
    if "critical" in state.index.cues and standing(state, attacker, "critical", attack):
        return 1
    if has(state, attacker, "critical-mastery", attack):
        return 9
    return 10 if state.setup.rules == "full" else NEVER


def total_is_told(attack: Attack) -> bool:
    """The others in a blast learn the attack total, so there it is part of the result."""
    effects = attack.use.ability.all_effects() if attack.use else ()
    return any("spreads" in effect.word.traits for effect in effects)


def damage_of(margin: int, damage: int, armor: int, critical: bool) -> int | None:
    """None for a miss. `margin` is the attack total less the defense total."""
    if critical:
        return max(damage + max(margin, 0) - armor, 1)
    return max(damage + margin - armor, 0) if margin >= 0 else None


def outcome(state: State, attack: Attack, dodge_die: int) -> AttackOutcome:
    """For an attack whose dice are rolled, or whose total is known."""
    if attack.total is None and max(attack.dice) >= critical_from(state, attack):
        attack = attack._replace(critical=True)
    found = attack_figures(state, attack)
    rolled = found.attack.total + max(attack.dice) if attack.total is None else attack.total
    against = found.defense.total + dodge_die
    damage = damage_of(rolled - against, found.damage.total, found.armor.total, attack.critical)
    return AttackOutcome(found, rolled, against, attack.critical, damage is not None, damage or 0)


def as_event(attack: Attack, result: AttackOutcome, dodge: tuple[int, ...]) -> AttackRolled:
    aim, damage, defense, armor = result.blow
    rolled = Sum(result.total, result.total)
    if attack.total is None:
        rolled = Sum(result.total, aim.base, terms_of(aim.changes), attack.dice)
    against = Sum(result.against, defense.base, terms_of(defense.changes), dodge)
    if not result.hit:
        return AttackRolled(attack.attacker, attack.target, rolled, against)
    return AttackRolled(
        attack.attacker, attack.target, rolled, against, result.damage,
        Sum(damage.total, damage.base, terms_of(damage.changes)),
        Sum(armor.total, armor.base, terms_of(armor.changes)),
        result.critical,
    )  # fmt: skip
