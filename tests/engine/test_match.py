"""Numbered decisions, the log, undo and standing orders."""

import pytest
from msgspec.structs import replace

from engine import limits
from engine.errors import Refused
from engine.model.commands import DODGE
from engine.model.records import Player
from engine.play import notation
from engine.play.match import Match
from engine.play.standing_orders import standing_answer
from tests.helpers import Game, ability, advantage, effect, holding, plus, unit


def match_of(drawing, commands="", bot=None, **keys):
    state = Game(drawing, **keys).state
    state.setup = replace(state.setup, players=(Player("P1"), Player("P2", bot=bot)))
    return say(Match(state), commands)


def say(match, commands, seat=None):
    for line in filter(None, commands.split(";")):
        who = seat or match.state.pending.seat
        by = "computer" if match.state.setup.player(who).bot else "person"
        match.submit(who, match.number, notation.read(match.state, line, who), by)
    return match


def test_the_log_holds_each_decision_with_its_dice_in_the_one_notation():
    match = match_of("Ab", "activate A1; ATTACK  b1; dodge", dice=[9, 3])
    assert [(e.seat, e.command, e.dice) for e in match.log] == [
        (1, "activate 1a", ()),
        (1, "attack 2b", ()),
        (2, "dodge", (9, 3)),
    ]
    assert [match.position(n).units[0].ap for n in range(4)] == [4, 4, 2, 2]
    assert (match.since_last_decision(1), match.since_last_decision(2)) == (1, 2)


def test_a_stale_answer_or_anothers_is_refused_with_nothing_changed():
    match = match_of("Ab", "activate 1a; attack 2b")
    before = match.state
    with pytest.raises(Refused, match="moved on"):
        match.submit(2, match.number - 1, DODGE)
    with pytest.raises(Refused, match="P2's decision"):
        match.submit(1, match.number, DODGE)
    assert match.state is before and len(match.log) == 2


def test_a_full_log_takes_only_a_concession(monkeypatch):
    monkeypatch.setattr(limits, "MOST_DECISIONS", 1)
    match = match_of("Ab", "activate 1a")
    with pytest.raises(Refused, match="the limit"):
        say(match, "end")
    assert say(match, "concede").state.over


def test_undo_goes_back_a_decision_at_a_time_and_numbers_never_repeat():
    match = match_of("A...b", "activate 1a; walk d1")
    match.undo(1)
    assert (str(match.state.units[0].at), match.state.units[0].ap, match.number) == ("a1", 4, 3)
    match.undo(1)
    assert (match.state, match.why_no_undo(1)) == (match.start, "there is nothing to undo")


@pytest.mark.parametrize(
    ("commands", "reason"),
    [
        ("seek", "past a die roll"),
        ("charge 2b", "past a reveal"),
        ("play tonic", "past a reveal"),
        ("end; activate 2b", "another player's decision"),
        ("concede", "the game is over"),
    ],
)
def test_undo_stops_at_a_roll_a_reveal_or_another_persons_decision(commands, reason):
    tonic = advantage("Tonic", ability("Tonic", "effect", effect("heal", amount=1)))
    match = match_of("A...b", f"activate 1a; {commands}", A=unit(hidden=True, cards=[tonic]))
    with pytest.raises(Refused, match=reason):
        match.undo(1)


def test_undo_takes_back_the_computers_moves_that_rolled_nothing():
    match = match_of("AC...b", "activate 1a; end; activate 2b; walk e1; end", bot="easy")
    match.undo(1)
    assert [entry.command for entry in match.log] == ["activate 1a"]


def test_standing_orders_are_secret_take_no_number_and_survive_undo():
    match = say(match_of("A...b", "activate 1a; walk b1"), "order all dodge", seat=2)
    assert match.number == 2
    public = [(entry.seat, entry.command, entry.after) for entry in match.public_log()]
    assert public == [(1, "activate 1a", None), (1, "walk b1", None), (0, "order", None)]
    match.undo(1)
    assert match.state.orders[1].reaction(1) == "dodge"


@pytest.mark.parametrize(
    ("order", "attacker", "defender", "answer"),
    [
        ("never", {}, {}, "pass"),
        ("dodge", {}, {}, "dodge"),
        ("dodge", {"attack": 0, "damage": 2}, {}, "pass"),
        ("dodge", {"attack": 0, "damage": 2}, {"life": 1}, "dodge"),
        ("counter", {"ap": 2}, {"attack": 8}, "counter"),
        ("counter", {"armor": 9}, {}, "dodge"),
    ],
)
def test_a_standing_order_answers_and_is_logged(order, attacker, defender, answer):
    match = say(match_of("Ab", A=unit(**attacker), b=unit(**defender)), f"order 2b {order}", seat=2)
    entry = say(match, "activate 1a; attack 2b").log[3]
    assert (entry.seat, entry.command, entry.by) == (2, answer, "order")


def test_an_order_given_at_a_prompt_answers_it_and_ask_brings_prompts_back():
    match = match_of("Ab", "activate 1a; attack 2b; order all never", dice=[1])
    assert match.state.pending.tag == "action"
    assert say(say(match, "order all ask", seat=2), "attack 2b").state.pending.tag == "reaction"


def test_an_order_keeps_paying_an_upkeep():
    stance = holding(ability("Stance", "effect", plus("attack", 1), cost=1, upkeep=1))
    match = match_of(
        "A.b", "order 1a keep; activate 1a; use stance; end; activate 2b; end", A=stance
    )
    assert (match.log[-1].command, match.state.pending.tag) == ("keep stance", "activate")


def test_orders_are_for_ones_own_units():
    assert Game("Ab").refusal("order 2b dodge") == "orders are for your own units"
    assert "an order is ask" in Game("Ab").refusal("order 1a flee")


def test_an_absent_player_dodges_when_it_matters():
    seen = match_of("Ab", "activate 1a; attack 2b").view(2)
    assert (standing_answer(seen), standing_answer(seen, absent=True)) == (None, DODGE)
