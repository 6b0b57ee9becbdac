"""What a seat may do at any moment: concede, give standing orders, and arm its cards."""

from typing import cast, get_args

from engine.errors import Refused
from engine.model import events
from engine.model.commands import Command
from engine.model.records import CardInPlay, GnosisRoll, ReactionOrder
from engine.model.state import State, replaced
from engine.model.steps import (
    AskApproval,
    AskReferee,
    Concede,
    Question,
    SetCardArmed,
    SetGnosisOrder,
    SetOrder,
    UpkeepOrder,
)
from engine.rules.places import mark_removed
from engine.rules.referee import undo_unapproved_steps
from engine.rules.registry import Steps, handles, plans
from engine.rules.victory import end_if_decided, sides_in_game
from engine.text import listed, slug

REACTION_ORDERS: tuple[ReactionOrder, ...] = get_args(ReactionOrder)
UPKEEP_ORDERS: tuple[UpkeepOrder, ...] = get_args(UpkeepOrder)
GNOSIS_ROLLS: tuple[GnosisRoll, ...] = get_args(GnosisRoll)


@plans(Question, "concede")
def _plan_concede(state: State, asker: Question, _: Command) -> Steps:
    if not state.in_game(asker.seat):
        raise Refused("you are already out of the game")
    return (Concede(asker.seat),)


@handles(Concede)
def _concede(state: State, step: Concede) -> None:
    for place, waiting in enumerate(state.stack if state.hand else ()):
        if (
            isinstance(waiting, AskReferee | AskApproval)
            and state.units[waiting.use.user].seat == step.seat
        ):
            del state.stack[place:]
            undo_unapproved_steps(state)  # steps that nobody approved
    state.change_seat(step.seat, conceded=True)
    state.emit(events.Conceded(step.seat))
    for unit in state.units:
        if unit.seat == step.seat:
            mark_removed(state, unit)
    if len(sides_in_game(state)) < 2:
        state.hand = None
    end_if_decided(state)


@plans(Question, "order")
def _plan_order(state: State, asker: Question, command: Command) -> Steps:
    """With no unit, it is for all of the seat's."""
    order = next((o for o in REACTION_ORDERS + UPKEEP_ORDERS if o == command.name), None)
    if order is None:
        raise Refused(f"an order is {listed(REACTION_ORDERS + UPKEEP_ORDERS, 'or')}")
    units = [u.id for u in state.units if u.seat == asker.seat and command.target in (None, u.id)]
    if not units:
        raise Refused("orders are for your own units")
    return [SetOrder(asker.seat, unit, order) for unit in units]


@handles(SetOrder)
def _order(state: State, step: SetOrder) -> None:
    orders, unit = state.orders[step.seat - 1], step.unit
    if step.order in UPKEEP_ORDERS:
        paying = set(orders.keep_paying) - {unit} | ({unit} if step.order == "keep" else set())
        orders = orders._replace(keep_paying=tuple(sorted(paying)))
    else:
        given = {**dict(orders.reactions), unit: cast(ReactionOrder, step.order)}
        orders = orders._replace(reactions=tuple(sorted(o for o in given.items() if o[1] != "ask")))
    state.orders = replaced(state.orders, step.seat - 1, orders)


@plans(Question, "gnosis")
def _plan_gnosis(state: State, asker: Question, command: Command) -> Steps:
    if state.setup.rules != "full":
        raise Refused("Gnosis belongs to the full rules")
    if command.name not in GNOSIS_ROLLS:
        raise Refused(f"a standing order spends Gnosis on {listed(GNOSIS_ROLLS, 'or')}")
    return (SetGnosisOrder(asker.seat, command.name, bool(command.amount)),)


@handles(SetGnosisOrder)
def _gnosis(state: State, step: SetGnosisOrder) -> None:
    orders = state.orders[step.seat - 1]
    rolls = [r for r in GNOSIS_ROLLS if (step.spend if r == step.roll else r in orders.gnosis)]
    state.orders = replaced(state.orders, step.seat - 1, orders._replace(gnosis=tuple(rolls)))


def can_be_armed(held: CardInPlay) -> bool:
    """A face-down card with a trigger, which its owner may hold back."""
    if held.card is None or held.revealed:
        return False
    return any(
        ability.kind == "passive" and any(effect.on != "use" for effect in ability.effects)
        for ability in held.card.abilities
    )


@plans(Question, "arm", "disarm")
def _plan_arm(state: State, asker: Question, command: Command) -> Steps:
    steps = [
        SetCardArmed(asker.seat, number, command.verb == "arm")
        for number, held in enumerate(state.cards)
        if held.seat == asker.seat
        and held.card
        and can_be_armed(held)
        and command.name in (slug(held.card.id), slug(held.card.name))
    ]
    if not steps:
        raise Refused(f'you hold no face-down card called "{command.name}" that has a trigger')
    return steps


@handles(SetCardArmed)
def _arm(state: State, step: SetCardArmed) -> None:
    state.change_card(step.card, armed=step.armed)
