"""A game's objectives in words: what each pays for, and how it stands."""

from collections import Counter

from engine.model.objectives import Objective
from engine.model.records import Unit
from engine.model.state import State
from engine.rules import objectives as rules
from engine.rules.burdens import relic_of
from engine.text import counted, inches, listed


def side_name(state: State, side: int) -> str:
    setup = state.setup
    return "+".join(state.name(seat) for seat in setup.seats if setup.side(seat) == side)


def how_to_win(state: State) -> list[str]:
    """A sentence for each kind of objective, for the reinforcements and for the game's end."""
    labels: dict[str, list[str]] = {}
    for number, objective in enumerate(state.setup.objectives):
        labels.setdefault(rule_text(state, objective), []).append(rules.label(state, number))
    lines = [f"{_joined(names)}: {text}." for text, names in labels.items()]
    score = "levels left plus objective points" if labels else "the levels left"
    ending = f"After turn {state.setup.turns} the highest score wins: {score}."
    return [*lines, *reinforcement_lines(state), f"{ending} The last side standing wins at once."]


def _joined(labels: list[str]) -> str:
    """As in "Flag at c2 and d4"."""
    name, at, _ = labels[0].partition(" at ")
    return listed([labels[0], *(other.removeprefix(name + at) for other in labels[1:])])


def rule_text(state: State, objective: Objective) -> str:
    """What it pays, to whom, and for what."""
    marked = "" if objective.unit is None else state.units[objective.unit].name
    near = f"within {inches(objective.within)}" if objective.within else "on or next to it"
    what = {
        "hold": f"to the side with the most levels {near}",
        "claim": "to the side that last claimed it",
        "carry": "to its carrier's side; a carrier only walks, and drops it when wounded",
        "reach": "for each unengaged unit in it",
        "escort": f"when {marked}, who only walks, ends a turn {near}",
        "remove": "for removing it",
    }[objective.kind]
    if objective.kind == "remove":
        when = ""
    elif objective.turns:
        when = f" in turn{'s' * (len(objective.turns) > 1)} {listed(map(str, objective.turns))}"
    else:
        when = ", once," if objective.pays_once else " a turn"
    if objective.seat and not objective.pays_once and objective.pays != "anyone":
        owner = side_name(state, state.setup.side(objective.seat))
        if objective.kind == "reach":
            whose = "unit" if objective.pays == "owner" else "enemy"
            what = f"for each unengaged {whose} of {owner} in it"
        else:
            what += f", if that is {'' if objective.pays == 'owner' else 'not '}{owner}"
    return f"{objective.points}{when} {what}" + ", which wins at once" * objective.wins


def reinforcement_lines(state: State) -> list[str]:
    waves = Counter((u.arrives_in, u.seat) for u in state.units if u.waits_for == "turn")
    return [
        f"Turn {turn} brings {counted(count, 'more unit')} for {state.name(seat)}."
        for (turn, seat), count in sorted(waves.items())
    ]


def standing_text(state: State, number: int) -> str:
    """Who has it now."""
    objective, standing = state.setup.objectives[number], state.objectives[number]
    if rules.is_finished(state, number):
        return "done" if objective.pays_once and standing.paid else "no longer in play"
    match objective.kind:
        case "hold":
            return _holding(state, objective)
        case "claim" if standing.claimed_by:
            return f"claimed by {side_name(state, standing.claimed_by)}"
        case "claim":
            return "unclaimed"
        case "carry" if standing.carrier is not None:
            carrier = state.units[standing.carrier]
            return f"carried by {carrier.name} at {carrier.at}"
        case "carry":
            return "on the ground"
        case "reach":
            inside = Counter(rules.sides_meeting(state, number)).items()
            units = (f"{counted(n, 'unit')} of {side_name(state, side)}" for side, n in inside)
            return listed(units) or "nobody scores"
    assert objective.unit is not None
    marked = state.units[objective.unit]
    if objective.kind == "remove":
        return f"{marked.name}, " * (marked.name != objective.name) + f"{marked.life} life"
    return f"{marked.name} is there" if rules.sides_meeting(state, number) else "not yet reached"


def _holding(state: State, objective: Objective) -> str:
    levels = rules.levels_inside(state, objective)
    side, totals = rules.holder(levels), [*sorted(levels.values(), reverse=True), 0, 0]
    words = f"tied at {totals[0]} levels" if totals[0] else "empty"
    if side:
        words = f"held by {side_name(state, side)}, {totals[0]} levels to {totals[1]}"
    later = [turn for turn in objective.turns if turn >= state.turn]
    return words + (f"; pays from turn {later[0]}" if later and later[0] > state.turn else "")


def points_due(state: State) -> Counter[int]:
    """What the end of this turn would pay each side, as things stand."""
    due: Counter[int] = Counter()
    for payment in () if state.over else rules.payments_due(state):
        due[payment.side] += payment.points
    return due


def due_text(state: State) -> str:
    due = points_due(state)
    paid = listed(f"{side_name(state, side)} {points}" for side, points in sorted(due.items()))
    if any(objective.pays_in(state.turn) for objective in state.setup.objectives):
        return f"As things stand, this turn pays {paid or 'nobody'}."
    return "Nothing pays at the end of this turn."


def unit_roles(state: State, unit: Unit) -> list[str]:
    """What the mission has made of a unit."""
    roles = []
    if (relic := relic_of(state, unit)) is not None:
        roles.append(f"carries the {state.setup.objectives[relic].name}")
    kinds = {objective.kind for objective in state.setup.objectives if objective.unit == unit.id}
    roles += ["escorted"] * ("escort" in kinds) + ["marked"] * ("remove" in kinds)
    return roles + [f"arrives in turn {unit.arrives_in}"] * (unit.waits_for == "turn")


def winning_deed(state: State) -> str | None:
    """As in "removing Hale", if an objective won the game at once."""
    for number, objective in enumerate(state.setup.objectives):
        if objective.wins and any(
            side in state.winners for side, _ in state.objectives[number].paid
        ):
            if objective.kind == "remove" and objective.unit is not None:
                return f"removing {state.units[objective.unit].name}"
            return f"taking the {rules.label(state, number)}"
    return None
