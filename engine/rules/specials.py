"""Special actions and cards used in a unit's own activation, and what they may be aimed at."""

from engine.board.squares import Square
from engine.cards.abilities import Ability, Effect
from engine.errors import Refused
from engine.model.commands import Command
from engine.model.records import AbilityUse, Attack, Unit
from engine.model.state import State
from engine.model.steps import (
    AnnounceAbility,
    AskAction,
    AskReferee,
    DeclareAttack,
    RevealUnit,
    Step,
)
from engine.rules import attack_targets, routes
from engine.rules.ability_costs import (
    ability_cost,
    ability_range,
    check_affordable,
    check_condition,
)
from engine.rules.activation import CountsAs, action, check_calm, check_may_act, named_unit
from engine.rules.effect_results import refusal
from engine.rules.exemptions import ignores
from engine.rules.forced_movement import check_destination
from engine.rules.hiding import reveal
from engine.rules.intangibility import check_can_harm, is_spared
from engine.rules.movement import check_may_move, check_unengaged, check_unmoved
from engine.rules.recipients import effect_steps
from engine.rules.registry import Steps, handles

UNIT_AIMS = ("friend", "other-friend", "enemy", "any")
_HOSTILE = ("enemies", "everyone", "enemy-armies", "all")


def with_amount_spent(state: State, power: AbilityUse, command: Command) -> AbilityUse:
    """The ability with the amount that the command spends on it."""
    spend = power.ability.spend
    if spend is None:
        if command.amount is not None:
            raise Refused(f"{power.ability.name} takes no amount")
        return power._replace(gnosis=True) if command.gnosis else power
    amount = spend.least if command.amount is None else command.amount
    if not spend.least <= amount <= spend.most:
        raise Refused(f"{power.ability.name} spends {spend.least} to {spend.most} {spend.what}")
    return power._replace(spent=amount, gnosis=command.gnosis)


def takes_aim(ability: Ability) -> bool:
    """Whether its command names a unit. One applied by hand may, to have its range checked."""
    return ability.target in UNIT_AIMS and (ability.automated or ability.kind == "effect")


def check_aim(state: State, use: AbilityUse, target: Unit) -> None:
    """For an ability that is not an attack."""
    ability, user = use.ability, state.units[use.user]
    if ability.target == "enemy" or (ability.target == "any" and target.side != user.side):
        attack_targets.check_enemy(user, target)
    elif target.side != user.side:
        raise Refused(f"{target.name} is not a friend")
    elif ability.target == "other-friend" and target is user:
        raise Refused(f"{ability.name} is for another unit")
    attack_targets.check_within(state, user, target.square, ability_range(state, use), target.name)
    if ability.sight and target is not user:
        routes.check_sees(state, user, target)


def own_move(use: AbilityUse) -> Effect | None:
    """The effect that takes the user to the square aimed at."""
    moves = (e for e in use.ability.effects if "moves" in e.word.traits and e.to == "self")
    return next(moves, None) if use.ability.target == "square" else None


def aimed(state: State, use: AbilityUse, command: Command) -> AbilityUse:
    """The use with its target, for any ability but an attack."""
    ability, user = use.ability, state.units[use.user]
    if ability.target == "square":
        at = command.square if command.target is None else named_unit(state, command).at
        return use._replace(square=_checked_square(state, use, routes.check_on_board(state, at)))
    if command.square:
        raise Refused(f"there is no unit at {command.square}")
    if ability.target not in UNIT_AIMS:
        if command.target not in (None, user.id):
            raise Refused(f"{ability.name} takes no target")
        return use
    if command.target is None and ability.target != "friend":
        raise Refused(f"{ability.name} needs a target")
    target = user if command.target is None else named_unit(state, command)
    check_aim(state, use, target)
    return use._replace(target=target.id, square=target.at)


def _checked_square(state: State, use: AbilityUse, at: Square) -> Square:
    user = state.units[use.user]
    if effect := own_move(use):
        check_destination(state, user, effect, at)
    else:
        attack_targets.check_within(state, user, at, ability_range(state, use), str(at))
    if use.ability.sight:
        routes.check_sight(state, user.square, at)
    return at


def instant_steps(state: State, use: AbilityUse) -> list[Step]:
    """The effects of an ability that makes no attack of its own."""
    steps = effect_steps(use, "use", lambda e: use.ability.kind != "counter" or e.to != "target")
    user = state.units[use.user]
    return [RevealUnit(user.id), *steps] if user.hidden and _hostile(state, use) else steps


def _hostile(state: State, use: AbilityUse) -> bool:
    """Whether it is aimed at an enemy, or at an area that enemies are not spared from."""
    effects = list(use.ability.all_effects())
    if any(e.to in _HOSTILE and not e.aura for e in effects):
        return True
    picked = use.ability.target in UNIT_AIMS or any(e.to == "target" for e in effects)
    target = state.units[use.user if use.target is None else use.target]
    return picked and target.side != state.units[use.user].side


def check_special(state: State, use: AbilityUse) -> None:
    """What an active ability needs, whatever it is aimed at."""
    unit, ability = state.units[use.user], use.ability
    check_may_act(state, unit, follows=bool(ability.when and ability.when.after))
    check_affordable(state, use)
    if ability.kind == "effect":
        check_calm(unit)
    elif ability.kind == "charge" and ability.automated:
        check_may_move(state, unit, "charge", use)
    elif ability.kind in ("movement", "charge"):
        check_unmoved(state)
        check_may_act(state, unit, "move")
        attack_targets.check_no_rage(state, unit)
    elif ability.kind == "distance-attack" and ability.automated:
        check_may_shoot(state, use)


def check_may_shoot(state: State, use: AbilityUse) -> None:
    unit = state.units[use.user]
    if not ignores(state, unit, "engagement", Attack(unit.id, unit.id, "ranged", use)):
        check_unengaged(state, unit)


def plan_special(state: State, question: AskAction, command: Command, power: AbilityUse) -> Steps:
    unit, ability = state.units[question.unit], power.ability
    use = with_amount_spent(state, power, command)
    check_special(state, use)
    names = (ability.id, "special", *_BASIC_NAMES.get(ability.kind, ()))
    steps: list[Step]
    if not ability.automated:
        use = use if command.target is None else aimed(state, use, command)
        check_condition(state, use, None if use.target is None else state.units[use.target])
        steps = [AskReferee(unit.seat, use)]
    elif ability.kind in ("effect", "movement"):
        use, steps = _effect(state, use, command)
    else:
        use, steps = _attack(state, use, command)
    cost = ability_cost(state, use)
    first, *rest = action(question, cost, _counts_as(use), names, *steps)
    return (AnnounceAbility(use, cost), first, *rest)


_BASIC_NAMES = {
    "attack": ("attack",),
    "distance-attack": ("attack",),
    "charge": ("charge", "move"),
    "movement": ("move",),
}


def _counts_as(use: AbilityUse) -> CountsAs:
    ability = use.ability
    if ability.kind in ("charge", "movement"):
        return "moving"
    free_card = use.card is not None and ability.kind == "effect" and not ability.cost
    return "neither" if free_card else "acting"


def _attack(state: State, use: AbilityUse, command: Command) -> tuple[AbilityUse, list[Step]]:
    unit, kind = state.units[use.user], use.ability.kind
    if command.target is None:
        raise Refused(f"{use.ability.name} needs an enemy to attack")
    target = named_unit(state, command)
    check_condition(state, use, target)
    use = use._replace(target=target.id, square=target.at)
    if kind == "charge":
        return use, [DeclareAttack(attack_targets.charge(state, unit, target, command, use))]
    if command.square:
        raise Refused(f"{use.ability.name} takes no square")
    check_can_harm(state, unit, target, use)
    mode = attack_targets.attack_mode(state, unit, target, ability_range(state, use), use)
    reach = use.ability.range or 0  # the printed one, so that no face-down card shows in it
    return use, [DeclareAttack(Attack(unit.id, target.id, mode, use, use.gnosis, reach=reach))]


def _effect(state: State, use: AbilityUse, command: Command) -> tuple[AbilityUse, list[Step]]:
    unit, effects = state.units[use.user], use.ability.effects
    use = aimed(state, use, command)
    target = unit if use.target is None else state.units[use.target]
    check_condition(state, use, None if use.target is None else target)
    if all(e.to == "target" and is_spared(state, e, use, target) for e in effects):
        check_can_harm(state, unit, target, use)
    if len(effects) == 1 and effects[0].to in ("self", "target"):
        recipient = unit if effects[0].to == "self" else target
        if why := refusal(state, effects[0], use, recipient):
            raise Refused(why)
    return use, instant_steps(state, use)


@handles(RevealUnit)
def _reveal(state: State, step: RevealUnit) -> None:
    reveal(state, state.units[step.unit])
