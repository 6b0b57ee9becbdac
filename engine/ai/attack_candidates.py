"""The attacks open to the active unit, each with its exact odds."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.ai.attack_tables import (
    KINDS,
    MOST_BLOWS,
    AttackOdds,
    attack_odds,
    counter_blow,
    expected_damage,
    stops_dodge,
)
from engine.ai.effect_values import chance_unresisted, price, worth
from engine.ai.evaluation import Evaluation, Fighter, TargetOutcome
from engine.ai.move_candidates import Destination, MoveFinder
from engine.analysis.odds import blow_odds, most_damage
from engine.analysis.options import Option
from engine.board.lines import obstacle
from engine.errors import Refused
from engine.model.commands import Command
from engine.model.records import AbilityUse, Attack, AttackMode
from engine.model.state import State
from engine.rules import attack_totals, routes
from engine.rules.ability_costs import ability_range
from engine.rules.attack_targets import attack_mode
from engine.rules.conditions import holds
from engine.rules.exemptions import ignores
from engine.rules.intangibility import can_harm
from engine.rules.movement import check_may_move
from engine.rules.specials import check_may_shoot
from engine.rules.stats import amount_of, cost_of, innate_range, part_of_attack
from engine.rules.sweeps import other_victims, sweep_of


class AttackAction(NamedTuple):
    """One attack action on one target."""

    command: Command
    cost: int
    blows: tuple[AttackOdds, ...]
    side_effect_value: float
    """What its other effects are worth."""
    again: bool


class AttackCandidate(NamedTuple):
    """Perhaps a move, then one or more attacks on one target."""

    command: Command
    destination: Destination | None
    at: int
    cost: int
    gain: float
    struck: TargetOutcome
    blows: tuple[AttackOdds, ...]
    side_effect_value: float
    moves: bool


def exact_blow(state: State, attack: Attack, dodges: bool) -> AttackOdds:
    """Against no dodge and, where the target `dodges`, against a basic one."""
    aim, *others = attack_totals.attack_figures(state, attack).numbers()
    dice, critical = (
        attack_totals.attack_dice(state, attack),
        attack_totals.critical_from(state, attack),
    )
    if die := attack_totals.known_die(state, attack):
        aim, dice, critical = aim + die, 0, int(die < critical)
    return attack_odds(
        (aim, *others),
        dice,
        attack_totals.dodge_dice(state, attack._replace(defense="dodge")) if dodges else 0,
        critical,
        cost_of(state, state.units[attack.target], "dodge"),
        most_damage(state, attack),
    )


def standing_at(state: State, number: int, evaluation: Evaluation, at: int) -> State:
    """The position with a unit moved."""
    if state.units[number].at == (square := evaluation.terrain.square(at)):
        return state
    moved = state.copy()
    moved.put(moved.units[number], square)
    moved.units[number].moved = True
    return moved


def side_effect_value(
    evaluation: Evaluation, state: State, use: AbilityUse, blow: AttackOdds, target: Fighter
) -> float:
    """What an attack's effects beyond its own damage are worth."""
    odds = blow.dodged if target.can_dodge(target.ap) else blow.taken
    kills, damages = odds.kills(target.life), odds.kills(1)
    chances = {"hit": odds.hit, "miss": 1 - odds.hit, "damage": damages, "kill": kills}
    dealt = round(odds.expected(target.life) / damages) if damages else 0
    use, value = use._replace(damage=dealt), 0.0
    for effect in use.ability.effects:
        repeats = effect.do == "attack" and effect.to == "target" and effect.on == "after"
        if repeats or part_of_attack(use, effect) or effect.on in ("dodged", "damaged"):
            continue
        if effect.lasts == "attack" and effect.on == "use":
            continue
        chance = chances.get(effect.on or "", 1.0)
        if effect.to == "target":
            chance = max(chance - kills, 0.0)
        value += chance * worth(evaluation, use, (effect,), state) if chance else 0.0
    return value * evaluation.profile.side_effects


def sweep_value(evaluation: Evaluation, state: State, attack: Attack) -> float:
    """What a sweep does to its victims beyond the first. Harm to friends counts against it."""
    if (sweep := sweep_of(state, attack)) is None:
        return 0.0
    value, side = 0.0, state.units[attack.attacker].side
    for unit in other_victims(state, attack, sweep, state.units[attack.target].square):
        if victim := evaluation.fighters.get(unit.id):
            further = attack._replace(target=unit.id, follow_up=True)
            further = further._replace(mode="melee") if attack.mode == "charge" else further
            blow = exact_blow(state, further, victim.can_dodge(victim.ap))
            lost, kills, dodge_ap = expected_damage((blow,), victim.life, victim.ap)
            harm = victim.loss(lost, kills) + evaluation.ap_worth(victim, dodge_ap)
            value += -harm if unit.side == side else harm
    return value * blow_odds(state, attack).hit if sweep.needs_hit else value


class AttackFinder:
    def __init__(self, mover: MoveFinder, menu: list[Option], may_move: bool, free: bool) -> None:
        """`free` is whether it may shoot and charge from where it stands."""
        self.mover, self.evaluation, self.fighter = mover, mover.evaluation, mover.fighter
        self.may_move, self.free = may_move, free
        self._others = self.evaluation.state.places.keys() - {self.fighter.unit.square}
        self._known: dict[tuple[Command, int, AttackMode, bool, int], AttackAction | None] = {}
        cues = self.evaluation.state.index.cues
        self._sweeps = self.fighter.id in cues.get("sweep", ())
        self._exempt = self.fighter.id in cues.get("ignore", ())
        self._asks_the_rules = self._sweeps or self._exempt or "veil" in cues
        self.menu = [(option, self._kind(option), self._reach(option)) for option in menu]

    def _kind(self, option: Option) -> str:
        return KINDS[option.kind]

    def _reach(self, option: Option) -> int:
        if self._kind(option) == "charge":
            return 0
        state = self.evaluation.state
        return (
            ability_range(state, option.power)
            if option.power
            else innate_range(state, self.fighter.unit)
        )

    def attack_candidates(self, with_moves: bool) -> Iterator[AttackCandidate]:
        """Those from where it stands come first, in case there is no time for the rest."""
        targets = [foe for foe in self.fighter.foes if self.menu and self._can_pick(foe)]
        for target in targets:
            yield from self._from(None, target)
            if (self.may_move or self._exempt) and self.free:
                yield from self._charges(target)
        for target in targets if with_moves and self.mover.moves else ():
            for destination in self._approaches(target):
                yield from self._from(destination, target)

    def _can_pick(self, foe: Fighter) -> bool:
        return not foe.hidden or ignores(self.evaluation.state, self.fighter.unit, "hiding")

    def _approaches(self, target: Fighter) -> list[Destination]:
        terrain = self.evaluation.terrain
        zones = [target.zones.contact]
        for reach in sorted({reach for _, _, reach in self.menu if reach}):
            zone = terrain.within(target.at, reach) & terrain.lines(target.at).sight
            for foe in self.fighter.foes:
                zone &= ~foe.zones.contact
            clear = zone & ~terrain.lines(target.at).cover
            zones.append(clear or zone)
        places = self.mover.objectives.paying_now
        zones += [zone & places for zone in zones if zone & places and zone & ~places]
        least = min(option.cost for option, _, _ in self.menu)
        return [
            destination
            for zone in zones
            for destination in self.mover.destinations_in(zone, self.evaluation.profile.kinds // 2)
            if destination.move.cost + least <= self.fighter.ap
        ]

    def _from(self, destination: Destination | None, target: Fighter) -> Iterator[AttackCandidate]:
        at = destination.at if destination else self.fighter.at
        paid = destination.move.cost if destination else 0
        actions = self._actions(at, target, self.fighter.ap - paid)
        for first in actions:
            yield from self._with_follow_ups(first, actions, destination, at, target)

    def _actions(self, at: int, target: Fighter, ap: int) -> list[AttackAction]:
        evaluation, there = self.evaluation, target.unit.square
        here = evaluation.terrain.square(at)
        distance = evaluation.state.board.distance(here, there)
        fitting = [
            (option, kind, reach)
            for option, kind, reach in self.menu
            if kind != "charge" and option.cost <= ap and distance <= reach
        ]
        if not fitting:
            return []
        if self._asks_the_rules:
            return self._allowed_actions(at, target, fitting)
        if distance and obstacle(evaluation.state.board, self._others, here, there):
            return []
        free = self.free or (at != self.fighter.at and distance > 0)
        found = []
        for option, kind, _ in fitting:
            shoots = kind == "shot" or (not option.power and distance > 0)
            if free or not shoots:
                mode: AttackMode = "ranged" if shoots and distance else "melee"
                found.append(self._action(at, option, mode, target))
        return [action for action in found if action]

    def _allowed_actions(
        self, at: int, target: Fighter, fitting: list[tuple[Option, str, int]]
    ) -> list[AttackAction]:
        """Slower, for a game whose cards change who can be aimed at."""
        state = standing_at(self.evaluation.state, self.fighter.id, self.evaluation, at)
        unit, found = state.units[self.fighter.id], []
        for option, kind, reach in fitting:
            use = option.power
            try:
                if use and kind == "shot":
                    check_may_shoot(state, use)
                mode = attack_mode(state, unit, state.units[target.id], reach, use)
            except Refused:
                continue
            found.append(self._action(at, option, mode, target))
        return [action for action in found if action]

    def _action(
        self, at: int, option: Option, mode: AttackMode, target: Fighter
    ) -> AttackAction | None:
        """Squares that differ in neither cover nor having moved share their odds."""
        evaluation = self.evaluation
        cover = mode == "ranged" and evaluation.terrain.lines(target.at).cover >> at & 1
        if self._sweeps or self._exempt:  # then each square is a case of its own
            cover = at
        key = option.command, target.id, mode, at == self.fighter.at, cover
        if key not in self._known:
            state = standing_at(evaluation.state, self.fighter.id, evaluation, at)
            self._known[key] = self._weigh(state, option, mode, target)
        return self._known[key]

    def _weigh(
        self, state: State, option: Option, mode: AttackMode, target: Fighter
    ) -> AttackAction | None:
        dodges = target.can_dodge(target.ap)
        command = option.command._replace(target=target.id)
        use, user = option.power, state.units[self.fighter.id]
        if not can_harm(state, user, target.unit, use):
            return None
        if use is None:
            attack = Attack(user.id, target.id, mode)
            swept = sweep_value(self.evaluation, state, attack)
            return AttackAction(
                command, option.cost, (exact_blow(state, attack, dodges),), swept, True
            )
        ability = use.ability
        if not holds(self.evaluation.state, ability.when, user, target.unit):
            return None
        attack = Attack(user.id, target.id, mode, use)
        use = use._replace(target=target.id, square=target.unit.at, tags=attack.tags)
        undodgeable = any(
            stops_dodge(e) and chance_unresisted(state, e, user, target.unit) > 0.5
            for e in ability.effects
        )
        blow = exact_blow(state, attack, dodges and not undodgeable)
        struck = [blow]
        for effect in ability.effects:
            if effect.do == "attack" and effect.to == "target" and effect.on == "after":
                extra = Attack(user.id, target.id, "melee" if mode == "charge" else mode)
                extra = extra if effect.basic else extra._replace(use=use)
                again = exact_blow(state, extra, dodges and not undodgeable)
                struck += [again] * amount_of(state, effect, use)
        value = side_effect_value(self.evaluation, state, use, blow, target) - price(
            self.evaluation, use
        )
        value += sweep_value(self.evaluation, state, attack)
        limited = ability.turn_limit or ability.per_game or ability.spend or use.card is not None
        return AttackAction(command, option.cost, tuple(struck), value, not limited)

    def _charges(self, target: Fighter) -> Iterator[AttackCandidate]:
        evaluation, fighter = self.evaluation, self.fighter
        for option, kind, _ in self.menu:
            if kind != "charge" or not (option.power or fighter.zones.charge & target.bit):
                continue
            try:
                if not self.may_move:
                    check_may_move(evaluation.state, fighter.unit, "charge", option.power)
                end = routes.charge_end(
                    evaluation.state, fighter.unit, target.unit, None, option.power
                )
            except Refused:
                continue
            at = evaluation.terrain.number(end)
            if first := self._action(at, option, "charge", target):
                acted = evaluation.state.activation and evaluation.state.activation.acted
                actions = [] if acted else self._actions(at, target, fighter.ap - first.cost)
                yield from self._with_follow_ups(first, actions, None, at, target)

    def _with_follow_ups(
        self,
        first: AttackAction,
        actions: list[AttackAction],
        destination: Destination | None,
        at: int,
        target: Fighter,
    ) -> Iterator[AttackCandidate]:
        """An attack alone, and followed by each other one for as long as AP last."""
        paid = first.cost + (destination.move.cost if destination else 0)
        extra = first.side_effect_value + (destination.move.gain if destination else 0.0)
        yield self._candidate(first.command, destination, at, paid, first.blows, extra, target)
        for then in actions:
            if then is first and not first.again:
                continue
            cost, struck = paid, first.blows
            while (cost := cost + then.cost) <= self.fighter.ap and len(struck) < MOST_BLOWS:
                struck += then.blows
                more = extra + then.side_effect_value * (0.3 if then is first else 0.8)
                yield self._candidate(first.command, destination, at, cost, struck, more, target)
                if not then.again:
                    break

    def _candidate(
        self,
        command: Command,
        destination: Destination | None,
        at: int,
        cost: int,
        blows: tuple[AttackOdds, ...],
        extra: float,
        target: Fighter,
    ) -> AttackCandidate:
        evaluation = self.evaluation
        lost, kills, dodge_ap = expected_damage(blows, target.life, target.ap)
        gain = (
            target.loss(lost, kills) + (1 - kills) * evaluation.ap_worth(target, dodge_ap) + extra
        )
        if target.zones.contact >> at & 1:
            gain -= self._counter_risk(blows[0], target, self.fighter.ap - cost)
        struck = TargetOutcome(target.id, kills, dodge_ap)
        return AttackCandidate(
            command, destination, at, cost, gain, struck, blows, extra, at != self.fighter.at
        )

    def _counter_risk(self, blow: AttackOdds, target: Fighter, ap_left: int) -> float:
        """What the target gains by countering rather than dodging, where that pays."""
        cost, fighter, profile = target.stats.counter_cost, self.fighter, self.evaluation.profile
        if target.ap < cost or blow.dodged is blow.taken:
            return 0.0
        lost, kills, dodge_ap = expected_damage(
            (counter_blow(target.stats, fighter.stats),), fighter.life, ap_left
        )
        harm = (1 - blow.dodged.kills(1)) * (fighter.loss(lost, kills) + dodge_ap * fighter.per_ap)
        dearer = self.evaluation.ap_worth(target, cost) - self.evaluation.ap_worth(
            target, target.stats.dodge_cost
        )
        return max(harm - dearer, 0.0) * profile.wariness * profile.side_effects
