"""The rows of the reaction window. One row is a whole answer to the attack."""

from collections.abc import Callable, Iterator

from engine.analysis.options import Option
from engine.analysis.reaction_plans import ReactionPlan, reaction_plans
from engine.model.commands import Command
from engine.model.state import State
from tui.control.game.ability_keys import ability_keys, shared_keys
from tui.control.game.keyed_options import KeyedOption, choices
from tui.keys import ABILITY_KEYS

_DEFENSES = ("dodge", "counter")


def attack_answers(
    view: State, variant: int, with_gnosis: Callable[[Command, Option], Command]
) -> list[KeyedOption]:
    """Each reaction alone, under its own key, then the combinations, then what cannot be taken."""
    target = view.units[view.attack.target]
    plans = reaction_plans(view, variant, with_gnosis)
    plans.sort(key=lambda plan: len(plan.parts))
    # At an intercept, the reactions are those of the prompt that follows a pass.
    unmoved = (p.before_last for p in plans if len(p.parts) == 1 and len(p.steps) == 2)
    position = next(unmoved, view)
    keyed = choices(position, target)
    used = {*ability_keys(view, target).values(), *shared_keys(view, target.seat).values()}
    taken = {choice.action for choice in keyed if choice.option.command.verb != "intercept"}
    spare = (key for n, key in enumerate(ABILITY_KEYS) if n not in used and key not in taken)
    rows = [_row(view, plan, plans, keyed, spare) for plan in plans]
    barred = (c for c in keyed if c.reason and c.option.command.verb != "intercept")
    # Friends who cannot help would crowd out the fight. The menu still gives their reasons.
    return rows + [c for c in barred if not c.option.power or c.option.power.user == target.id]


def _row(
    view: State,
    plan: ReactionPlan,
    plans: list[ReactionPlan],
    keyed: list[KeyedOption],
    spare: Iterator[str],
) -> KeyedOption:
    parts = plan.parts
    if not parts:
        first = plan.steps[0]
        whole = any(len(other.steps) > 1 and other.steps[0] == first for other in plans)
        return KeyedOption(
            "pass", first._replace(label="Take the blow") if whole else first, None, plan
        )
    own = (c.action for c in keyed if _is_same(c.option, parts[0]) and len(parts) == 1)
    # The intercept comes first and then the dodge, as they happen.
    named = sorted(parts, key=lambda part: (part.kind != "intercept", part.kind not in _DEFENSES))
    label = " + ".join(_name(view, part) for part in named)
    option = parts[0]._replace(label=label, cost=sum(part.cost for part in parts))
    return KeyedOption(next(own, "") or next(spare, ""), option, None, plan)


def _is_same(one: Option, other: Option) -> bool:
    same = (one.command.verb, one.power) == (other.command.verb, other.power)
    return same and one.command.verb != "intercept"


def _name(view: State, part: Option) -> str:
    command = part.command
    if command.verb == "intercept":
        return f"Intercept: {view.units[command.target or 0].label.upper()} {command.square}"
    return part.label if command.amount is None else f"{part.label} ({command.amount})"
