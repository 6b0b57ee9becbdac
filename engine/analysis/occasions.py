"""What has just happened, or is about to, for a player who is offered a reaction to it."""

from engine.cards.moments import HAPPENINGS, roll_text
from engine.model.proposals import KeepDice, LoseLife, ResolveResistance, RollDice
from engine.model.state import State
from engine.model.steps import AskOffer, Trigger
from engine.rules.interrupts import innermost


def occasion(seen: State) -> str:
    """As in "Ash has rolled 3 to dodge". Empty where the log's last line says it all."""
    question = seen.pending
    trigger = innermost(seen, Trigger)
    if not (isinstance(question, AskOffer) and trigger and question.use.ability.offered_sparingly):
        return ""
    if trigger.trigger not in HAPPENINGS:
        return ""
    name = seen.units[trigger.unit].name
    return f"{name} {_details(seen, trigger.trigger) or HAPPENINGS[trigger.trigger]}"


def _details(seen: State, moment: str) -> str:
    if moment == "wounded" and (loss := innermost(seen, LoseLife)):
        return f"is about to lose {loss.amount} of {seen.units[loss.unit].life} life"
    if moment == "rolled" and (rolled := innermost(seen, KeepDice)):
        return f"has rolled {_faces(rolled.dice)} {roll_text(rolled.kind)}"
    if moment in ("rolling", "resisting") and (roll := innermost(seen, RollDice)):
        if isinstance(then := roll.then, ResolveResistance):
            return f"is about to resist {then.use.ability.name} (Effect {then.effects[0].resist})"
        return f"is about to roll {roll_text(roll.kind)}"
    if moment == "attack-rolled" and seen.attacks:
        return f"faces an attack roll of {_faces(seen.attack.dice)}"
    if moment == "attacking" and seen.attacks:
        return f"attacks {seen.units[seen.attack.target].name}"
    return ""


def _faces(dice: tuple[int, ...]) -> str:
    return " and ".join(map(str, dice))
