"""An attack from its declaration to what follows from it."""

from msgspec.structs import replace

from engine.cards.abilities import Effect
from engine.model import events
from engine.model.proposals import ResolveAttackRoll, ResolveDefenseRoll
from engine.model.records import AbilityUse, Attack, Unit
from engine.model.state import State
from engine.model.steps import (
    ApplyHit,
    AskIntercept,
    DeclareAttack,
    FinishAttack,
    OfferReactions,
    RollAttack,
    RollDefense,
    StartExchange,
    Step,
)
from engine.rules import attack_totals
from engine.rules.ability_costs import renew_per_attack
from engine.rules.conditions import adjacent
from engine.rules.damage import lose_life
from engine.rules.exemptions import ignores
from engine.rules.gnosis import spend_gnosis
from engine.rules.hiding import reveal
from engine.rules.intangibility import can_harm
from engine.rules.lasting import end_effects
from engine.rules.movement import move
from engine.rules.recipients import effect_steps
from engine.rules.registry import Steps, handles
from engine.rules.rolls import unit_roll
from engine.rules.secrets import reveal_if_decisive
from engine.rules.stats import stat
from engine.rules.sweeps import shares_its_die, sweep_steps
from engine.rules.trigger_steps import count_trigger, removal_triggers, trigger_steps
from engine.rules.victory import end_if_decided

_EXCHANGE = (OfferReactions(), RollAttack())


def fighters(state: State, attack: Attack) -> tuple[Unit, Unit]:
    return state.units[attack.attacker], state.units[attack.target]


def attack_continues(state: State, attack: Attack) -> bool:
    """An attack lapses when either unit is gone, or the target is intangible or out of reach."""
    attacker, target = fighters(state, attack)
    if attacker.at is None or target.at is None or attack.foiled:
        return False
    if attack.charge_to and state.places.get(attack.charge_to, attacker.id) != attacker.id:
        return False
    if not can_harm(state, attacker, target, attack.use):
        return False
    if attack.mode == "ranged" or attack.total is not None or attack.charge_to:
        return True
    return state.board.distance(attacker.at, target.at) <= attack.reach


def seats_of_side(state: State, unit: Unit) -> list[int]:
    """Its allies' seats, then its own."""
    setup = state.setup
    allies = [s for s in setup.seats if s != unit.seat and setup.side(s) == unit.side]
    return [*allies, unit.seat]


@handles(DeclareAttack)
def _declare(state: State, step: DeclareAttack) -> Steps:
    attack = step.attack
    attacker, target = fighters(state, attack)
    if not attack_continues(state, attack) or (
        attack.mode == "counter" and "paralyzed" in attacker.states
    ):
        return ()
    if attack.follow_up and not count_trigger(state):
        return ()
    if attacker.hidden:
        attack = attack._replace(from_hiding=True)
    if attack_totals.is_sightless(state, attack):
        attack = attack._replace(sightless=True)
    if state.used_this_turn and attack.total is None and not attack.dice:
        renew_per_attack(state, attacker)
    state.attacks = (*state.attacks, attack)
    if attack.total is not None:
        state.emit(events.CaughtInBlast(attacker.id, target.id, attack.total))
    else:
        ability = attack.use.ability.name if attack.use else ""
        state.emit(events.AttackDeclared(attacker.id, target.id, attack.mode, ability))
    if attacker.hidden and not _stays_hidden(state, attack):
        reveal(state, attacker)
    if attack.mode != "counter":  # a counter's point was spent with its dodge
        spend_gnosis(state, attacker.seat, attack.gnosis)
    steps: list[Step] = [StartExchange()]
    if state.setup.rules == "full" and _can_be_intercepted(state, attack):
        return [*map(AskIntercept, seats_of_side(state, target)), *steps]
    return steps


def _stays_hidden(state: State, attack: Attack) -> bool:
    attacker = state.units[attack.attacker]
    return (
        attack.mode == "ranged"
        and ignores(state, attacker, "exposure", attack)
        and all(
            state.board.distance(attacker.square, enemy.square) > stat(state, enemy, "zone")
            for enemy in state.enemies(attacker)
        )
    )


def _can_be_intercepted(state: State, attack: Attack) -> bool:
    """Stepping in would spare nobody from a blast, or from a sweep that shares its die."""
    if attack.mode != "ranged":
        return attack.mode == "charge"
    return attack.total is None and not attack.dice and not shares_its_die(state, attack)


@handles(StartExchange)
def _start_exchange(state: State, _: StartExchange) -> Steps:
    attack = state.attack
    attacker, target = fighters(state, attack)
    if not attack_continues(state, attack):
        return _lapse(state)
    arrival: list[Step] = []
    if attack.charge_to:
        if attack.charge_to != attacker.at:
            arrival = trigger_steps(state, "moved", attacker)
            state.emit(events.Moved(attacker.id, "rushes", attacker.square, attack.charge_to))
            move(state, attacker, attack.charge_to)
        state.change_attack(charge_to=None)
    steps = trigger_steps(state, "attacked", target, attacker, tags=attack.tags)
    if "attacking" in state.index.cues and attack.total is None and not attack.dice:
        steps = trigger_steps(state, "attacking", attacker, target, tags=attack.tags) + steps
    if attack.use:
        use = attack.use._replace(target=target.id, square=target.at, tags=attack.tags)
        first = not attack.follow_up and attack.mode != "counter"
        again = effect_steps(
            use, "use", lambda e: first or (e.to == "target" and _carries(attack, e))
        )
        steps = again + steps
    return (*arrival, *steps, *_EXCHANGE)


def _lapse(state: State) -> Steps:
    state.emit(events.AttackLapsed())
    _close(state)
    return ()


def _close(state: State) -> None:
    depth, attacker = len(state.attacks), state.attack.attacker
    state.attacks = state.attacks[:-1]
    if state.lasting:
        end_effects(
            state,
            lambda e: (
                e.lasts == "attack"
                and (e.attack >= depth or (e.attack == 0 and e.holder == attacker))
            ),
        )


@handles(RollAttack)
def _roll_attack(state: State, _: RollAttack) -> Steps:
    attack = state.attack
    if not attack_continues(state, attack):
        return _lapse(state)
    if attack.total is not None:
        return (RollDefense(),)
    if die := attack_totals.known_die(state, attack):
        return (ResolveAttackRoll(dice=(die,)),)
    attacker = state.units[attack.attacker]
    count = reveal_if_decisive(state, [attacker], lambda: attack_totals.attack_dice(state, attack))
    return (unit_roll("attack", attacker, count, ResolveAttackRoll()),)


@handles(ResolveAttackRoll)
def _resolve_attack_roll(state: State, step: ResolveAttackRoll) -> Steps:
    state.change_attack(dice=step.dice)
    if "attack-rolled" not in state.index.cues:
        return (RollDefense(),)
    attacker, target = fighters(state, state.attack)
    seen = trigger_steps(state, "attack-rolled", target, attacker, tags=state.attack.tags)
    return (*seen, RollDefense())


@handles(RollDefense)
def _roll_defense(state: State, _: RollDefense) -> Steps:
    attack = state.attack
    if not attack_continues(state, attack):
        return _lapse(state)
    target = state.units[attack.target]
    count = reveal_if_decisive(state, [target], lambda: attack_totals.dodge_dice(state, attack))
    resolve = ResolveDefenseRoll()
    return (unit_roll("dodge", target, count, resolve) if count else resolve,)


@handles(ResolveDefenseRoll)
def _resolve_defense_roll(state: State, step: ResolveDefenseRoll) -> Steps:
    attack, dodge = state.attack, step.dice
    if not attack_continues(state, attack):
        return _lapse(state)
    attacker, target = fighters(state, attack)
    result = reveal_if_decisive(
        state,
        (attacker, target),
        lambda: attack_totals.outcome(state, attack, max(dodge, default=0)),
        lambda found: _hit_step(attack, found),
    )
    state.emit(attack_totals.as_event(attack, result, dodge))
    state.change_attack(dice=())
    hit = _hit_step(attack, result)
    return (replace(hit, die=max(attack.dice)) if shares_its_die(state, attack) else hit,)


def _hit_step(attack: Attack, result: attack_totals.AttackOutcome) -> ApplyHit:
    total = result.total if result.hit and attack_totals.total_is_told(attack) else 0
    return ApplyHit(result.hit, result.damage, result.critical, total)


@handles(ApplyHit)
def _apply_hit(state: State, step: ApplyHit) -> Steps:
    """The attack stays open while its damage is proposed, so effects that last for it count."""
    if step.critical:
        state.change_attack(critical=True)
    attack = state.attack
    attacker, target = fighters(state, attack)
    finish = FinishAttack(step.hit, step.total, target.square, die=step.die)
    if not step.damage:
        return (finish,)
    cause = attack.use.ability.name if attack.use else "the attack"
    return (*lose_life(target, step.damage, "attack", cause, attacker, attack.tags), finish)


@handles(FinishAttack)
def _finish_attack(state: State, step: FinishAttack) -> Steps:
    attack = state.attack
    attacker, target = fighters(state, attack)
    swept = sweep_steps(state, attack, step)
    _close(state)
    if state.activation and state.active is attacker and attack.total is None:
        state.change_activation(hit=step.hit or state.activation.hit, target=target.id)
    where, lost, tags = step.square, step.lost, attack.tags
    happened = ["hit" if step.hit else "miss"]
    happened += ["damage"] * (lost > 0) + ["kill"] * step.removed
    use = attack.use and attack.use._replace(
        target=target.id, square=where, damage=lost, total=step.total, tags=tags
    )
    steps: list[Step] = []
    for trigger in happened:
        if use:
            steps += effect_steps(use, trigger, lambda e: _carries(attack, e))
        steps += trigger_steps(state, trigger, attacker, target, lost, tags, where)
    steps += swept + _defender_steps(state, attack, lost)
    if step.removed:
        steps += removal_triggers(state, target, attacker, where)
        end_if_decided(state)
    if use and not attack.follow_up:
        steps += effect_steps(use, "after")
    return steps


def _carries(attack: Attack, effect: Effect) -> bool:
    """Extra attacks and blasts carry an ability's other effects, but do not multiply."""
    chosen = (e for option in effect.options for e in option.effects)
    traits = {trait for e in (effect, *chosen) for trait in e.word.traits}
    if "spreads" in traits and attack.total is not None:
        return False
    return "repeats" not in traits or not attack.follow_up


def _defender_steps(state: State, attack: Attack, lost: int) -> list[Step]:
    """What the defender sets off by taking damage or dodging it, and its counterattack."""
    attacker, target = fighters(state, attack)
    if not lost and not attack.defense:
        return []
    trigger = "damaged" if lost else "dodged"
    guard = attack.guard and attack.guard._replace(
        target=attacker.id, square=attacker.at, damage=lost, tags=attack.tags
    )
    steps = effect_steps(guard, trigger) if guard else []
    steps += trigger_steps(state, trigger, target, attacker, lost, attack.tags)
    if attack.defense != "counter" or target.at is None:
        return steps
    if lost or not adjacent(state, attacker, target):
        state.emit(events.CounterLost(target.id, damaged=lost > 0))
        return steps
    return [*steps, DeclareAttack(counterblow(attack, guard))]


def counterblow(attack: Attack, guard: AbilityUse | None) -> Attack:
    return Attack(attack.target, attack.attacker, "counter", guard, attack.counter_gnosis)
