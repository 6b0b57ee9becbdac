"""Positions that no game could reach are refused, naming the key."""

import pytest
from msgspec.structs import replace

from engine.board.squares import square
from engine.errors import Invalid
from engine.model.proposals import RerollDice
from engine.model.steps import AskAction, AskReaction, NextActivation
from engine.play.invariants import check_position
from tests.helpers import Game


def fault(state):
    with pytest.raises(Invalid) as caught:
        state.reindex()
        check_position(state)
    return caught.value.key, str(caught.value)


def at_a_reaction():
    return Game("Ab#.c").play("activate 1a; attack 2b").state.copy()


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("at", square("z9"), "off the 5x1 map"),
        ("at", square("c1"), "stands in wall"),
        ("at", square("a1"), "are both at a1"),
        ("at", None, "has life but no square"),
        ("life", 13, "0 to 12"),
        ("ap", -1, "0 to 5"),
        ("label", "1a", "two are 1a"),
        ("seat", 3, "no seat 3"),
        ("states", {"slow": 0}, "level 0"),
    ],
)
def test_an_impossible_unit(key, value, reason):
    state = at_a_reaction()
    setattr(state.units[2], key, value)
    named, message = fault(state)
    assert named == key and reason in message


def test_a_prompt_for_a_removed_unit():
    state = at_a_reaction()
    state.units[1].at, state.units[1].life = None, 0
    assert "no unit can answer" in fault(state)[1]


@pytest.mark.parametrize(
    ("stack", "reason"),
    [
        ([], "nothing would follow"),
        ([NextActivation(), AskReaction(2)], "no attack to answer"),
        ([NextActivation(), AskAction(1, 0)], "do not match"),
        ([NextActivation(), AskAction(1, 7)], "no unit 7"),
        ([NextActivation(), AskAction(2, 1)], "another unit"),
        ([NextActivation(), RerollDice()], "no dice"),
    ],
)
def test_steps_that_could_not_be_carried_out(stack, reason):
    assert reason in fault(replace(at_a_reaction(), stack=stack))[1]
