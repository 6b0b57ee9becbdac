"""The answers that a seat's standing orders give for it."""

from typing import Literal

from engine.analysis.odds import Odds, blow_odds
from engine.analysis.options import is_legal
from engine.model.commands import COUNTER, DODGE, PASS, Command
from engine.model.records import ReactionOrder
from engine.model.state import State
from engine.model.steps import AskIntercept, AskReaction, AskUpkeep
from engine.rules.combat import counterblow, fighters
from engine.rules.reactions import defense_cost
from engine.text import slug

AskAbout = Literal["none", "deadly", "every"]
"""The blows that no order answers. A deadly one could remove the unit if it is not dodged."""

WORTH_A_DODGE = 1.0
"""Life that a dodge must be expected to save, unless it lowers the chance of being removed."""
WORTH_A_COUNTER = 1.5
"""Life that a counter must be expected to take from an attacker that does its best to dodge."""


def standing_answer(
    seen: State, *, absent: bool = False, ask_about: AskAbout = "none"
) -> Command | None:
    """The answer that the deciding seat's orders give, from its view; None if it must be asked.

    An `absent` player keeps paying upkeep, passes offers, and dodges when that is worth it.
    """
    question = seen.pending
    if question is None:
        return None
    orders = seen.orders[question.seat - 1]
    if isinstance(question, AskUpkeep) and (absent or question.unit in orders.keep_paying):
        return Command("keep", name=slug(question.name))
    if isinstance(question, AskReaction | AskIntercept):
        order = orders.reaction(seen.attack.target)
        if (order != "ask" or absent) and not _is_asked_about(seen, ask_about):
            return _reaction(seen, order) if isinstance(question, AskReaction) else PASS
    return PASS if absent and question.tag == "offer" else None


def _is_asked_about(seen: State, ask_about: AskAbout) -> bool:
    if ask_about != "deadly":
        return ask_about == "every"
    return blow_odds(seen, seen.attack).kills(seen.units[seen.attack.target].life) > 0


def _reaction(seen: State, order: ReactionOrder) -> Command:
    if order == "never" or not is_legal(seen, DODGE):
        return PASS
    attack = seen.attack
    life = seen.units[attack.target].life
    taking, dodging = blow_odds(seen, attack), blow_odds(seen, attack._replace(defense="dodge"))
    if order == "counter" and is_legal(seen, COUNTER) and _counter_pays(seen, dodging):
        return COUNTER
    saves = taking.expected(life) - dodging.expected(life) >= WORTH_A_DODGE
    return DODGE if saves or dodging.kills(life) < taking.kills(life) else PASS


def _counter_pays(seen: State, dodging: Odds) -> bool:
    attacker, _ = fighters(seen, seen.attack)
    cost = defense_cost(seen, attacker, "dodge")
    dodges = cost is not None and cost <= attacker.ap
    blow = counterblow(seen.attack, None)._replace(defense="dodge" if dodges else "")
    unharmed = dict(dodging.damage).get(0, 0.0)
    return unharmed * blow_odds(seen, blow).expected(attacker.life) >= WORTH_A_COUNTER
