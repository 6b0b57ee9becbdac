"""What holds a loss of life down: a cap, a harmless or merciful attack, and lingering."""

from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.model.events import Event, event
from engine.model.proposals import Harm, RemoveUnit
from engine.model.records import Attack, Unit
from engine.model.state import State
from engine.rules.lasting import end_effects
from engine.rules.registry import Steps
from engine.rules.stats import Modifier, may_be_under, standing

LIMITING = ("limit-loss", "no-damage", "spare", "linger")


class LossLimit(Effect, frozen=True, kw_only=True):
    of: tuple[v.Loss, ...] = ()
    """The losses that it holds down; all of them when left out."""


@event("loss-limited", "effect")
class LossLimited(Event):
    """`amount` is the life that the unit is still to lose."""

    unit: int
    amount: int
    cause: str

    def words(self) -> str:
        if not self.amount:
            return f"{self.unit_name} loses no life ({self.cause})"
        return f"{self.unit_name}'s loss is held to {self.amount} ({self.cause})"


def cause_of(harm: Harm) -> str:
    """The name that cards give this kind of loss."""
    if harm.source == "cost" or (harm.source == "ability" and harm.by == harm.unit):
        return "sacrifice"
    return "outright" if harm.source == "doom" else harm.source


def lingers(state: State, unit: Unit) -> Modifier | None:
    """What keeps a fallen unit on the table until the turn ends."""
    found = standing(state, unit, "linger") if may_be_under(state, unit, "linger") else ()
    return found[0] if found else None


def loss_limit(state: State, unit: Unit, cause: str, attack: Attack | None) -> Modifier | None:
    """The most life that the unit can lose at once, under the name of what sets that limit."""
    if state.index.cues.keys().isdisjoint(LIMITING):
        return None
    found = [
        cap
        for cap in standing(state, unit, "limit-loss", attack)
        if isinstance(cap.effect, LossLimit) and cause in (cap.effect.of or (cause,))
    ]
    if attack:
        attacker = state.units[attack.attacker]
        found += standing(state, attacker, "no-damage", attack)
        spared = standing(state, attacker, "spare", attack)
        found += [mercy._replace(amount=unit.life - 1) for mercy in spared]
    if held := lingers(state, unit):
        found.append(held)
    return min(found, key=lambda limit: limit.amount, default=None)


def remove_lingering(state: State) -> Steps:
    """At the end of a turn: the removals that were put off, which nothing can now prevent."""
    due = state.lasting_by_key().get("linger", ()) if state.lasting else ()
    if not due:
        return ()
    end_effects(state, lambda held: held in due)
    units = dict.fromkeys(held.holder for held in due)
    return [RemoveUnit(n, "outright", None, interrupted_by=("falling", "linger")) for n in units]
