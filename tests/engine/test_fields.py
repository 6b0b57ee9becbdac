"""A new field of a position must be declared public or secret, and must survive every copy."""

from typing import NamedTuple, get_args, get_type_hints

import pytest
from msgspec import Struct

from engine.model import view as views
from engine.model.records import (
    Activation,
    CardInPlay,
    RefereeSnapshot,
    SeatState,
    StandingOrders,
    Unit,
)
from engine.model.state import PER_DECISION, STORED, State
from engine.model.steps import Step
from engine.model.view import view
from engine.model.visibility import PUBLIC, SECRET
from engine.rules.referee import undo_unapproved_steps
from tests.helpers import Game, ability, advantage, holding, plus, unit


def names(record):
    return list(record.__struct_fields__ if issubclass(record, Struct) else record._fields)


def records_in(kind, found):
    """Printed cards and squares are left out: they never change, and show whole or not at all."""
    for part in get_args(kind):
        records_in(part, found)
    is_record = isinstance(kind, type) and (issubclass(kind, Struct) or hasattr(kind, "_fields"))
    if is_record and kind not in found and not kind.__module__.startswith(NOT_IN_PLAY):
        found.append(kind)
        hints = get_type_hints(kind)
        for part in [hints[name] for name in names(kind)] + kind.__subclasses__():
            records_in(part, found)
    return found


NOT_IN_PLAY = ("engine.cards", "engine.board", "engine.model.events")
RECORDS = records_in(State, [])


def test_every_field_of_a_position_is_declared_public_or_secret():
    assert {Unit, Activation, RefereeSnapshot, *Step.__subclasses__()} <= set(RECORDS)
    undeclared = []
    for record in RECORDS:
        key = Step if issubclass(record, Step) else record
        declared = PUBLIC.get(key, ()) + SECRET.get(key, ()) + PER_DECISION * (record is State)
        undeclared += [f"{record.__name__}.{n}" for n in names(record) if n not in declared]
    assert not undeclared, f"declare {undeclared} in engine/model/visibility.py"


def test_only_a_field_that_a_view_can_hide_is_declared_secret():
    assert set(SECRET) <= {State, Unit, SeatState, StandingOrders, CardInPlay}
    for record, secrets in SECRET.items():
        assert set(secrets) <= set(names(record)) - set(PUBLIC[record])


def test_an_undeclared_field_is_hidden_from_the_other_seats(monkeypatch):
    class Plotting(NamedTuple):
        gnosis: int = 0
        mission: str = ""

    monkeypatch.setitem(PUBLIC, Plotting, ("gnosis",))
    monkeypatch.setattr(views, "_public_seat", views.public_part(Plotting))
    monkeypatch.setitem(PUBLIC, Unit, tuple(n for n in PUBLIC[Unit] if n != "tokens"))
    monkeypatch.setattr(views, "_public_unit", views.public_part(Unit))
    state = Game("A.b", A=unit(tokens={"ki": 1}), b=unit(tokens={"ki": 2})).state
    state.seats = (Plotting(1, "raid"), Plotting(2, "hold"))
    seen = view(state, 1)
    assert seen.seats == (Plotting(1, "raid"), Plotting(2))
    assert [each.tokens for each in seen.units] == [{"ki": 1}, {}]


def test_a_view_has_every_public_field_and_no_secret_one():
    mail = advantage("Mail", ability("Mail", "passive", plus("armor", 1)))
    state = Game("A.b", dice=[4], b=unit(cards=[mail])).play("order all dodge", seat=2).state
    seen = view(state, 1)
    assert (seen.seed, seen.fixed_dice) == (None, ())
    assert (seen.cards, seen.orders) == ((CardInPlay(None, 2, 1),), (StandingOrders(),) * 2)
    for name in set(PUBLIC[State]) - {"cards", "orders", "index"}:
        assert getattr(seen, name) == getattr(state, name), name
    assert (view(state, 2).cards, view(state, 2).orders) == (state.cards, state.orders)


def marked(record):
    """An instance in which each field has a value of its own."""
    return record(**{name: [f"the {name}"] for name in names(record)})


@pytest.mark.parametrize("record", [State, Unit])
def test_a_copy_keeps_every_field(record):
    original = marked(record)
    if record is State:
        original.units = [marked(Unit)]
    copy = original.copy()
    kept = set(names(record)) - set(PER_DECISION if record is State else ())
    lost = [name for name in kept if getattr(copy, name, None) != getattr(original, name)]
    assert not lost, f"{record.__name__}.copy loses {lost}"


def test_an_action_keeps_the_fields_of_the_activation_that_it_does_not_set():
    set_by_an_action = {"acted", "moved", "closed", "actions", "last", "last_hit", "hit"}
    set_by_an_action |= {"unit", "last_target", "target"}
    game = Game("A...b").play("activate 1a")
    marks = {name: f"the {name}" for name in Activation._fields if name not in set_by_an_action}
    game.state.activation = game.state.activation._replace(**marks)
    after = game.play("walk b1").state.activation
    lost = [name for name, mark in marks.items() if getattr(after, name) != mark]
    assert marks and not lost, f"an action loses the activation's {lost}"


NOT_TAKEN_BACK = {
    "setup", "turn", "next_up", "over", "winners", "scores", "void",  # never changed by hand
    "seats", "seed", "fixed_dice", "rolled",  # dice stay rolled
    "cards", "orders",  # only `discarded` goes back: a card that was seen stays face up
    "initiative", "triggers", "hand", "stack",
}  # fmt: skip


def test_rejecting_a_referees_steps_takes_back_every_field_that_they_could_change():
    stored = set(STORED) - NOT_TAKEN_BACK
    missing = stored - set(RefereeSnapshot._fields)
    assert not missing, f"add {missing} to RefereeSnapshot, or to NOT_TAKEN_BACK with the reason"
    feat = ability("Feat", "effect", text="Do something.")
    game = Game("A...b", A=holding(feat), referee="approve").play("activate 1a")
    before, state = game.state, game.play("use feat").state.copy()
    for name in stored:
        setattr(state, name, f"the {name}")
    undo_unapproved_steps(state)
    lost = [name for name in stored if getattr(state, name) != getattr(before, name)]
    assert not lost, f"undo_unapproved_steps does not restore {lost}"


def test_equal_positions_are_not_unequal():
    state = Game("A.b").state
    assert state == state.copy() and (state != state.copy()) is False
    assert state != Game("Ab.").state
