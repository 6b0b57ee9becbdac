"""The order of the seats: rolling for it before deployment and in each turn."""

from engine.model import events
from engine.model.proposals import ResolveRollOff, RollDice, RollKind
from engine.model.state import State
from engine.model.steps import Initiative
from engine.rules.gnosis import dice_by_order
from engine.rules.registry import Steps, handles
from engine.rules.stats import seat_bonus
from engine.rules.trigger_steps import phase_triggers

Ranking = tuple[tuple[int, ...], ...]


@handles(Initiative)
def _initiative(state: State, _: Initiative) -> Steps:
    setup = state.setup
    seats = [seat for seat in setup.seats if state.in_game(seat)]
    first = setup.first
    if state.turn == 1 and first:
        seats.sort(key=lambda seat: (seat - first) % len(setup.players))
        return _set_order(state, seats)
    return roll_off(state, (tuple(seats),), "initiative")


def roll_off(
    state: State, ranking: Ranking, purpose: events.RollOffPurpose,
    rolls: tuple[events.SeatRoll, ...] = (),
) -> Steps:  # fmt: skip
    """Propose the next roll that could break a tie. When no tie is left, set the order."""
    tied = first_tie(ranking)
    if not tied:
        return _set_order(state, [seat for group in ranking for seat in group])
    seat, then = tied[len(rolls)], ResolveRollOff(ranking, purpose, rolls)
    kind: RollKind = "initiative" if state.turn else "deployment"
    return (RollDice(kind, seat, None, then, dice_by_order(state, seat, "initiative")),)


def first_tie(ranking: Ranking) -> tuple[int, ...]:
    return next((group for group in ranking if len(group) > 1), ())


@handles(ResolveRollOff)
def _resolve(state: State, step: ResolveRollOff) -> Steps:
    ranking, tied = step.ranking, first_tie(step.ranking)
    seat = tied[len(step.rolls)]
    rolls = (*step.rolls, events.SeatRoll(seat, step.dice, seat_bonus(state, seat, "initiative")))
    if len(rolls) < len(tied):
        return roll_off(state, ranking, step.purpose, rolls)
    state.emit(events.RolledOff(step.purpose, rolls))
    totals = sorted({roll.total for roll in rolls}, reverse=True)
    groups = [tuple([roll.seat for roll in rolls if roll.total == total]) for total in totals]
    place = ranking.index(tied)
    return roll_off(state, (*ranking[:place], *groups, *ranking[place + 1 :]), "tie")


def _set_order(state: State, seats: list[int]) -> Steps:
    """`seats` are from the highest roll down. The lowest deploys first."""
    state.initiative, state.next_up = tuple(seats if state.turn else reversed(seats)), 0
    if not state.turn:
        return ()
    state.emit(events.InitiativeWon(seats[0]))
    return phase_triggers(state, "action-phase")
