"""An Enter that was meant for something else gives no order."""

import asyncio
import time

import pytest

from tests.helpers import Game, unit
from tests.tui.game.driving import runner_for
from tests.tui.game.test_playing import submit
from tui.control.game.controls import Controls
from tui.control.game.hints import Hints
from tui.control.game.session import GameSession


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("tui.control.game.session.seconds_to_show", lambda entry, pace: 0)


def sit_down(game):
    session = GameSession(runner_for(game.state), (1,))
    session.advance()
    return session, Controls(session, {}, dict)


def commands(session):
    return [entry.command for entry in session.runner.match.log]


def others_play(session, lines):
    submit(session.runner, lines)
    session.advance()


def test_the_first_prompt_and_those_that_follow_a_key_take_enter_at_once():
    session, controls = sit_down(Game("A......b"))
    for action in ("confirm", "right", "confirm"):
        controls.act(action)
    assert commands(session) == ["activate 1a", "walk b1"]


def test_enter_just_after_a_wait_is_ignored():
    session, controls = sit_down(Game("A......b", first=2))
    others_play(session, "activate 2b; end")
    controls.act("confirm", session.asked_at + 0.3)
    assert commands(session)[2:] == []
    controls.act("confirm", session.asked_at + 0.5)
    assert commands(session)[2:] == ["activate 1a"]


def test_enter_held_down_to_skip_gives_no_order_until_it_is_let_go():
    session, controls = sit_down(Game("A......b", first=2))
    controls.act("confirm", start := time.monotonic())
    others_play(session, "activate 2b; end")
    for tenths in range(5, 300):
        controls.act("confirm", start + tenths / 10)
    assert commands(session)[2:] == []
    controls.act("confirm", start + 3600)
    assert commands(session)[2:] == ["activate 1a"]


def test_enter_on_a_removal_only_ends_its_moment(monkeypatch):
    monkeypatch.setattr("tui.control.game.session.seconds_to_show", lambda entry, pace: 3600)
    session, controls = sit_down(Game("Ab.....c", dice=[9], b=unit(life=1, ap=0)))
    for action in ("attack", "confirm"):
        controls.act(action)
    assert session.selection.moment.removes and session.selection.command().verb == "end"
    controls.act("confirm")
    assert session.selection.moment is None and commands(session)[-1] == "attack 2b"
    controls.act("confirm")
    assert commands(session)[-1] == "end"


def with_a_hint_after(*actions):
    session, controls = sit_down(Game("A......b"))
    controls.act("confirm")
    controls.act("right")
    work = Hints(session).ask()
    for action in actions:
        controls.act(action)
    asyncio.run(work)
    return session, controls


def test_enter_waits_for_a_hint():
    session, _ = with_a_hint_after("confirm", "finish")
    assert commands(session) == ["activate 1a"] and session.selection.hinted


def test_a_hint_that_comes_after_another_key_is_dropped():
    session, controls = with_a_hint_after("right")
    controls.act("confirm")
    assert commands(session) == ["activate 1a", "walk c1"]


def test_there_is_nothing_to_skip_while_another_person_thinks(monkeypatch):
    monkeypatch.setattr("tui.control.game.session.seconds_to_show", lambda entry, pace: 3600)
    session, _ = sit_down(Game("A......b", first=2))
    assert not session.can_skip
    others_play(session, "activate 2b; walk g1")
    assert session.can_skip


@pytest.mark.parametrize(
    "order", [("right",), ("confirm", "right"), ("walk", "right"), ("run", "right"), ("charge",)]
)
def test_enter_after_escape_never_gives_the_order_that_was_cancelled(order):
    session, controls = sit_down(Game("A......b"))
    for action in (*order, "back", "confirm"):
        controls.act(action)
    assert commands(session) == ["activate 1a"]


@pytest.mark.parametrize("action", ["finish", "best-attack"])
def test_no_order_is_given_by_a_key_that_comes_just_after_the_others_moves(action):
    session, controls = sit_down(Game("Ab", first=2))
    others_play(session, "activate 2b; end")
    controls.act("skip")
    session.advance()
    controls.act(action, session.asked_at + 0.1)
    assert commands(session)[2:] == []
    controls.act(action, session.asked_at + 1)
    assert commands(session)[2] == "activate 1a"
