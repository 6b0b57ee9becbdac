"""The flags that the active unit could claim and the relics that it could lift, with their gain."""

from collections.abc import Iterator

from engine.ai.ability_candidates import AbilityCandidate
from engine.ai.move_candidates import MoveFinder
from engine.analysis.options import Option, is_legal
from engine.rules.objective_actions import VERBS, lying_about
from engine.rules.objectives import square_of, takes_part


def taking_candidates(
    mover: MoveFinder, menu: list[Option], with_moves: bool
) -> Iterator[AbilityCandidate]:
    evaluation, fighter = mover.evaluation, mover.fighter
    state, weight = evaluation.state, evaluation.profile.objectives
    if not (weight and takes_part(fighter.unit)) or "berserk" in fighter.unit.states:
        return
    for option in menu:
        verb = option.command.verb
        for number in lying_about(state, verb) if verb in VERBS.values() else ():
            at, gain = square_of(state, number), weight * mover.objectives.taking_worth(number)
            if at is None or not gain:
                continue
            command = option.command._replace(square=at)
            if is_legal(state, command):
                yield AbilityCandidate(command, option.cost, gain)
            elif with_moves:
                around = evaluation.terrain.within(evaluation.terrain.number(at), 0)
                for destination in mover.destinations_in(around & ~fighter.contested, 3):
                    adjacent = not state.board.distance(
                        evaluation.terrain.square(destination.at), at
                    )
                    if adjacent and destination.move.cost + option.cost <= fighter.ap:
                        yield AbilityCandidate(command, option.cost, gain, destination)
