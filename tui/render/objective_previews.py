"""What a command would do for the mission, in a sentence or two."""

from engine.analysis.mission_words import side_name
from engine.analysis.objective_changes import PayChange, pay_changes
from engine.game import check, why_not
from engine.model.commands import Command
from engine.model.records import Attack
from engine.model.state import State
from engine.rules.burdens import relic_of
from engine.rules.objective_actions import lying_about, verbs_in
from engine.rules.objectives import label, square_of


def objective_notes(view: State, command: Command, attack: Attack | None) -> tuple[str, ...]:
    """For a legal command."""
    if not view.objectives or view.pending is None:
        return ()
    if command.verb == "end":
        return _left_untaken(view)
    by_objective: dict[int, list[PayChange]] = {}
    for change in pay_changes(view, check(view, command)):
        by_objective.setdefault(change.objective, []).append(change)
    notes = [_change_text(view, number, changes) for number, changes in by_objective.items()]
    return (*notes, *(_stakes(view, attack) if attack else ()))


def _left_untaken(view: State) -> tuple[str, ...]:
    """It is easy to walk up to a flag and forget to claim it."""
    return tuple(
        f"It could still {verb} the {label(view, number)}."
        for verb in verbs_in(view)
        for number in lying_about(view, verb)
        if why_not(view, Command(verb, square=square_of(view, number))) is None
    )


def _change_text(view: State, number: int, changes: list[PayChange]) -> str:
    objective = view.setup.objectives[number]
    later = [turn for turn in range(view.turn, view.setup.turns + 1) if objective.pays_in(turn)]
    when = "this turn" if later[:1] == [view.turn] else f"in turn {later[0]}" if later else "never"
    changes.sort(key=lambda change: -change.points)
    sums = ", ".join(f"{side_name(view, side)} {points:+}" for _, side, points in changes)
    return f"{label(view, number)}: {sums} {when}."


def _stakes(view: State, attack: Attack) -> list[str]:
    target, objectives = view.units[attack.target], view.setup.objectives
    notes = [
        "Removing it wins the game." if o.wins else f"Removing it scores {o.points}."
        for o in objectives
        if o.kind == "remove" and o.unit == target.id
    ]
    if (relic := relic_of(view, target)) is not None:
        notes.append(f"Any damage makes it drop the {objectives[relic].name}.")
    return notes
