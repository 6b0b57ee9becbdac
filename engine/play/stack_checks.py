"""That each step on a position's stack will have what it needs when its time comes."""

from engine import limits
from engine.errors import require
from engine.model.dice import FACES
from engine.model.proposals import (
    KeepDice,
    RerollDice,
    ResolveAttackRoll,
    ResolveDefenseRoll,
    ResolveResistance,
    ResolveRollOff,
    Roll,
    RollDice,
    UsesDice,
)
from engine.model.state import State
from engine.model.steps import (
    ApplyHit,
    AskAction,
    AskActivate,
    AskIntercept,
    AskReaction,
    Defend,
    FinishAction,
    FinishAttack,
    Intercept,
    OfferReactions,
    PayForAction,
    RecordReaction,
    RollAttack,
    RollDefense,
    StartExchange,
)
from engine.rules.initiative import first_tie

_CLOSES_AN_ATTACK = (
    StartExchange, RollAttack, ResolveAttackRoll, RollDefense, ResolveDefenseRoll, ApplyHit,
    FinishAttack,
)  # fmt: skip
_ANSWERS_AN_ATTACK = (AskReaction, AskIntercept, Defend, OfferReactions, RecordReaction, Intercept)


def check_steps(state: State) -> None:
    """Raise Invalid for a step that could not be carried out."""
    attacks, dice_to_reroll = 0, False
    for step in state.stack:  # from the last to run to the first
        require(not isinstance(step, UsesDice), "a roll's result has no roll", "stack")
        if isinstance(step, Roll):
            _check_roll(state, step)
            dice_to_reroll |= isinstance(step, KeepDice)
            step = step.then
        if isinstance(step, _CLOSES_AN_ATTACK):
            attacks += 1
            require(attacks <= len(state.attacks), "they do not match the steps to come", "attacks")
        if isinstance(step, RollDefense | ResolveDefenseRoll):
            attack = state.attacks[attacks - 1]
            require(attack.dice or attack.total is not None, "it has not been rolled", "attacks")
        if isinstance(step, _ANSWERS_AN_ATTACK):
            require(attacks, "a reaction has no attack to answer", "stack")
        if isinstance(step, RerollDice):
            require(dice_to_reroll, "a re-roll has no dice", "stack")
        if isinstance(step, PayForAction | FinishAction | AskAction):
            require(state.activation, "an action has no active unit", "activation")
        if isinstance(step, AskAction):
            active = state.active
            same = active and (active.id, active.seat) == (step.unit, step.seat)
            require(same, "the prompt is for another unit than the active one", "activation")
        require(not (isinstance(step, AskActivate) and state.activation), "is open", "activation")
    require(attacks == len(state.attacks), "they do not match the steps to come", "attacks")


def _check_roll(state: State, roll: Roll) -> None:
    then = roll.then
    require(isinstance(then, UsesDice), "must be a step that uses dice", "then")
    if isinstance(roll, RollDice):
        require(roll.count <= limits.BIGGEST_NUMBER, f"{roll.count} dice are too many", "count")
        require(set(roll.set_dice) <= set(FACES), "a die shows 1 to 10", "set_dice")
    elif isinstance(roll, KeepDice):
        require(roll.dice and set(roll.dice) <= set(FACES), "a die shows 1 to 10", "dice")
    if isinstance(then, ResolveResistance):
        require(then.effects, "there is nothing to resist", "effects")
    if isinstance(then, ResolveRollOff):
        seats, tied = [seat for group in then.ranking for seat in group], first_tie(then.ranking)
        known = len(set(seats) & set(state.setup.seats)) == len(seats)
        require(known, "must name each seat at most once", "ranking")
        rolled = (*(made.seat for made in then.rolls if made.dice), roll.seat)
        require(rolled == tied[: len(then.rolls) + 1], "they are not the tied seats'", "rolls")
