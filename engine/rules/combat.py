"""An attack from its declaration to what follows from it."""

from engine.cards.abilities import Effect
from engine.model import events
from engine.model.dice import roll
from engine.model.records import AbilityUse, Attack, Unit
from engine.model.state import State
from engine.model.steps import ApplyHit, AskIntercept, DeclareAttack, Phase, Step
from engine.rules import attack_totals
from engine.rules.conditions import adjacent
from engine.rules.gnosis import spend_gnosis
from engine.rules.hiding import reveal
from engine.rules.life import chain_goes_on, end_effects, fire, lose_life
from engine.rules.movement import move
from engine.rules.recipients import effect_steps
from engine.rules.registry import Steps, handles
from engine.rules.secrets import reveal_if_decisive

_EXCHANGE = (Phase("reactions"), Phase("attack-roll"))


def fighters(state: State, attack: Attack) -> tuple[Unit, Unit]:
    return state.units[attack.attacker], state.units[attack.target]


def goes_on(state: State, attack: Attack) -> bool:
    """An attack lapses when either unit is gone, or a hand-to-hand target is out of reach."""
    attacker, target = fighters(state, attack)
    if attacker.at is None or target.at is None:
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
    if not goes_on(state, attack) or (attack.mode == "counter" and "paralyzed" in attacker.states):
        return ()
    if attack.follow_up and not chain_goes_on(state):
        return ()
    if attacker.hidden:
        attack = attack._replace(from_hiding=True)
    state.attacks = (*state.attacks, attack)
    if attack.total is not None:
        state.emit(events.CaughtInBlast(attacker.id, target.id, attack.total))
    else:
        ability = attack.use.ability.name if attack.use else ""
        state.emit(events.AttackDeclared(attacker.id, target.id, attack.mode, ability))
    reveal(state, attacker)
    if attack.mode != "counter":  # a counter's point was spent with its dodge
        spend_gnosis(state, attacker.seat, attack.gnosis)
    steps: list[Step] = [Phase("engage")]
    if state.setup.rules == "full" and attack.mode in ("charge", "ranged") and attack.total is None:
        return [*map(AskIntercept, seats_of_side(state, target)), *steps]
    return steps


@handles("engage")
def _engage(state: State, _: Phase) -> Steps:
    attack = state.attack
    attacker, target = fighters(state, attack)
    if not goes_on(state, attack):
        return _lapse(state)
    if attack.charge_to:
        if attack.charge_to != attacker.at:
            state.emit(events.Moved(attacker.id, "rushes", attacker.square, attack.charge_to))
            move(state, attacker, attack.charge_to)
        state.change_attack(charge_to=None)
    steps = fire(state, "attacked", target, attacker, tags=attack.tags)
    if attack.use:
        use = attack.use._replace(target=target.id, square=target.at, tags=attack.tags)
        first = not attack.follow_up and attack.mode != "counter"
        again = effect_steps(
            use, "use", lambda e: first or (e.to == "target" and _carries(attack, e))
        )
        steps = again + steps
    return (*steps, *_EXCHANGE)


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


@handles("attack-roll")
def _attack_roll(state: State, _: Phase) -> Steps:
    attack = state.attack
    if not goes_on(state, attack):
        return _lapse(state)
    if attack.total is None:
        attacker = state.units[attack.attacker]
        count = reveal_if_decisive(
            state, [attacker], lambda: attack_totals.attack_dice(state, attack)
        )
        state.change_attack(dice=roll(state, attacker.seat, count))
    return (Phase("defense-roll"),)


@handles("defense-roll")
def _defense_roll(state: State, _: Phase) -> Steps:
    attack = state.attack
    attacker, target = fighters(state, attack)
    count = reveal_if_decisive(state, [target], lambda: attack_totals.dodge_dice(state, attack))
    dodge = roll(state, target.seat, count) if count else ()
    result = reveal_if_decisive(
        state,
        (attacker, target),
        lambda: attack_totals.outcome(state, attack, max(dodge, default=0)),
        lambda found: _landing(attack, found),
    )
    state.emit(attack_totals.as_event(attack, result, dodge))
    state.change_attack(dice=())
    return (_landing(attack, result),)


def _landing(attack: Attack, result: attack_totals.AttackOutcome) -> ApplyHit:
    total = result.total if result.hit and attack_totals.total_is_told(attack) else 0
    return ApplyHit(result.hit, result.damage, result.critical, total)


@handles(ApplyHit)
def _land(state: State, step: ApplyHit) -> Steps:
    attack = state.attack._replace(critical=True) if step.critical else state.attack
    attacker, target = fighters(state, attack)
    _close(state)
    if state.activation and state.active is attacker and attack.total is None:
        state.change_activation(hit=step.hit or state.activation.hit, target=target.id)
    where, lost, tags = target.at, min(step.damage, target.life), attack.tags
    removal = lose_life(state, target, step.damage, attacker)
    happened = ["hit" if step.hit else "miss"]
    happened += ["damage"] * (lost > 0) + ["kill"] * (target.at is None)
    use = attack.use and attack.use._replace(
        target=target.id, square=where, damage=lost, total=step.total, tags=tags
    )
    steps: list[Step] = []
    for trigger in happened:
        if use:
            steps += effect_steps(use, trigger, lambda e: _carries(attack, e))
        steps += fire(state, trigger, attacker, target, lost, tags, where)
    steps += _reply(state, attack, lost) + removal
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


def _reply(state: State, attack: Attack, lost: int) -> list[Step]:
    """What the defender gets from being damaged, or from dodging it all."""
    attacker, target = fighters(state, attack)
    if not lost and not attack.defense:
        return []
    trigger = "damaged" if lost else "dodged"
    guard = attack.guard and attack.guard._replace(
        target=attacker.id, square=attacker.at, damage=lost, tags=attack.tags
    )
    steps = effect_steps(guard, trigger) if guard else []
    steps += fire(state, trigger, target, attacker, lost, attack.tags)
    if attack.defense != "counter" or target.at is None:
        return steps
    if lost or not adjacent(state, attacker, target):
        state.emit(events.CounterLost(target.id, damaged=lost > 0))
        return steps
    return [*steps, DeclareAttack(counterblow(attack, guard))]


def counterblow(attack: Attack, guard: AbilityUse | None) -> Attack:
    return Attack(attack.target, attack.attacker, "counter", guard, attack.counter_gnosis)
