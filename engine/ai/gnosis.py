"""What a point of Gnosis is worth keeping."""

from engine.ai.evaluation import Evaluation


def gnosis_price(evaluation: Evaluation) -> float:
    """A point is lost at the end of the turn, so it is cheap once few rolls are left to come."""
    state = evaluation.state
    assert state.pending
    held = state.seats[state.pending.seat - 1].gnosis
    to_come = sum(
        fighter.ready and bool(evaluation.threats(fighter, fighter.at))
        for fighter in evaluation.fighters.values()
    )
    return min(0.8 * to_come / max(held, 1), 3.0) + 0.05
