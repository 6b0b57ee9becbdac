"""Plans made at random points of random games, and then played against random opponents."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from engine.errors import Refused
from engine.play.queued import QueueDropped, next_queued
from tests.games import play, random_command, random_match
from tui.control.lobby.planning import Plan


def planned(match, seat, rng):
    """None if that seat cannot plan now."""
    try:
        plan = Plan(match.view(seat), seat, len(match.log))
    except Refused:
        return None
    for _ in range(8):
        if (question := plan.match.state.pending) and question.seat == seat:
            with suppress(Refused):
                plan.submit(seat, plan.number, random_command(plan.view(seat), rng))
    with suppress(Refused):
        plan.end_last_activation()
    return plan


@pytest.mark.parametrize("seed", range(4))
def test_planning_changes_nothing_and_a_queue_gives_only_legal_commands_in_its_order(seed):
    rng, match = Random(seed), random_match(seed, seats=2 + seed % 2)
    list(islice(play(match, seed), rng.randrange(15, 50)))
    before, made_at = match.state.copy(), len(match.log)
    plans = {seat: planned(match, seat, rng) for seat in before.setup.seats}
    queues = {seat: plan.queue for seat, plan in plans.items() if plan}
    assert match.state == before
    waiting = dict(queues)
    while (question := match.state.pending) and len(match.log) < made_at + 40:
        seat, command = question.seat, None
        try:
            command = next_queued(match, seat, waiting.get(seat, ()), made_at)
        except QueueDropped:
            del waiting[seat]
        by = "queue" if command else "person"
        match.submit(seat, match.number, command or random_command(match.view(seat), rng), by)
    for seat, queue in queues.items():
        played = [e.command for e in match.log if (e.seat, e.by) == (seat, "queue")]
        assert played == [line for commands in queue for line in commands][: len(played)]
