"""Correspondence tables: deployment, orders while away, queues and the clock."""

import asyncio

import pytest
from msgspec.structs import replace

from engine.errors import Refused
from saves.games import read_save
from saves.library import built_in
from saves.replays import first_difference
from saves.server.records import TableSeat
from tests.helpers import Game, unit
from tests.tui.ssh.clients import in_a_loop
from tests.tui.ssh.club import TERMS
from tui.control.lobby import listing
from tui.control.lobby.clocks import DAY

FIELD = "A........c ..........  B........d"


def commands(match, by):
    return [entry.command for entry in match.log if entry.by == by]


@pytest.mark.parametrize("seed", ["1", "2"])
@in_a_loop
async def test_deployment_and_two_turns_at_four_a_side_take_at_most_8_logins(
    club, monkeypatch, seed
):
    """Each plans only to the end of the turn in hand, and comes only when it is their move."""
    monkeypatch.setattr("tui.control.lobby.starting.new_seed", lambda: seed)
    ann, bob, _ = club.start()
    army = built_in().armies["light-300"]
    army = replace(army, units=army.units[:4], cards=())
    terms = replace(TERMS, slow=True, points=300, time_limit=3 * DAY)
    number = ann.create(terms, [TableSeat(member=ann.member), TableSeat()])
    ann.bring(number, army)
    ann.hang_up()
    logins, person = 2, bob
    bob.sit(number)
    bob.bring(number, army)
    while True:
        person.go(number)
        seat, match = person.at(number).seat, await club.settled(number)
        if (match.state.pending.seat, match.state.turn) == (seat, 0):
            person.play(number, "deploy auto")
        while match.state.turn < 3 and match.state.pending.seat == seat:
            ready = [u.label for u in match.state.units if u.seat == seat and not u.spent]
            person.queue(number, ";".join(f"activate {label}; end" for label in ready))
            await club.settled(number)
        person.hang_up()
        if (await club.settled(number)).state.turn == 3:
            break
        logins, person = logins + 1, (ann, bob)[match.state.pending.seat - 1]
    assert logins <= 8
    assert len(commands(match, "queue")) == 32 and first_difference(match) is None


@in_a_loop
async def test_an_army_deploys_whole(club):
    ann, bob, _ = club.start()
    number = ann.create(replace(TERMS, slow=True), [TableSeat(member=ann.member), TableSeat()])
    bob.sit(number)
    for person in (ann, bob):
        person.bring(number, built_in().armies["light-150"])
    match = read_save(club.lobby.store.game_path(number))
    seat = match.state.pending.seat
    with pytest.raises(Refused, match="deploy your army first"):
        ann.at(number).plan()
    own = [u for u in match.state.units if u.seat == seat]
    for each, at in zip(own, match.state.setup.zones[seat - 1].squares(), strict=False):
        (ann, bob)[seat - 1].play(number, f"deploy {each.label} {at}")
    assert club.lobby.runner(number).match.state.pending.seat == 3 - seat


@pytest.mark.parametrize(
    ("ask_about", "life", "order", "answer"),
    [("deadly", 30, "ask", "dodge"), ("deadly", 30, "never", "pass"), ("deadly", 2, "never", None),
     ("none", 2, "ask", "dodge"), ("every", 30, "dodge", None)],
)  # fmt: skip
@in_a_loop
async def test_orders_answer_for_a_player_who_is_away(club, ask_about, life, order, answer):
    ann, bob, _ = club.start()
    number = club.table(Game("Ab", b=unit(max_life=life)), ann, bob, slow=True)
    bob.at(number).ask_about(ask_about)
    bob.play(number, f"order all {order}")
    ann, bob, _ = club.start()
    ann.go(number)
    club.events.clear()
    ann.play(number, "activate 1a; attack 2b")
    match = await club.settled(number)
    assert commands(match, "order") == [answer] * bool(answer)
    assert club.events.count(("waiting", bob.member)) == (not answer)
    if answer:
        assert match.log[-1].events[0].text == "A standing order answers for P2"


@in_a_loop
async def test_a_player_at_the_table_is_asked_as_usual(club):
    ann, bob, _ = club.start()
    number = club.table(Game("Ab", b=unit(max_life=30)), ann, bob, slow=True)
    bob.go(number)
    ann.play(number, "activate 1a; attack 2b")
    assert (await club.settled(number)).state.pending.tag == "reaction"
    bob.hang_up()
    assert commands(await club.settled(number), "order") == ["dodge"]


@in_a_loop
async def test_a_queue_is_played_in_its_turn_across_turns_and_a_restart(club):
    ann, bob, _ = club.start()
    number = club.table(Game(FIELD), ann, bob, slow=True)
    bob.queue(number, "activate 2c; walk h1; end; activate 2d; end; activate 2c; walk f1")
    assert "h1" not in club.lobby.store.game_path(number).read_text()
    ann.play(number, "activate 1a; end")
    match = await club.settled(number)
    assert commands(match, "queue") == ["activate 2c", "walk h1", "end"]
    assert match.log[2].events[0].text == "A queued activation is played for P2: c"
    ann, bob, _ = club.start()
    assert len(bob.at(number).queued()) == 2
    ann.queue(number, "activate 1b; end; activate 1a; end")
    assert str((await club.settled(number)).state.units[2].at) == "f1"
    assert not any(chair.queue for chair in club.lobby.store.tables()[0].chairs)


@pytest.mark.parametrize(
    ("moves", "why"),
    [("activate 1a; charge 2c; end", "c was attacked"), ("activate 1b; walk h3; end", "walk h3")],
)
@in_a_loop
async def test_a_queue_is_dropped_whole_after_an_attack_or_if_it_is_illegal(club, moves, why):
    ann, bob, _ = club.start()
    number = club.table(Game(FIELD, c=unit(max_life=40)), ann, bob, slow=True)
    bob.play(number, "order all never")
    bob.queue(number, "activate 2d; walk h3; end; activate 2c; end")
    ann.play(number, moves)
    match = await club.settled(number)
    assert not commands(match, "queue") and match.state.pending.tag == "activate"
    assert why in bob.at(number).queue_news() and not ann.at(number).queue_news()
    assert club.events[-1] == ("waiting", bob.member) and not club.lobby.chat(number)


@in_a_loop
async def test_a_queued_attack_waits_for_its_answer_and_stops_when_its_target_falls(club):
    ann, bob, _ = club.start()
    game = Game("Ab..c", dice=[9], b=unit(life=1))
    number = club.table(game, ann, bob, slow=True)
    ann.queue(number, "activate 1a; attack 2b; attack 2b")
    assert (await club.settled(number)).state.pending.seat == 2
    bob.play(number, "pass")
    match = await club.settled(number)
    assert commands(match, "queue") == ["activate 1a", "attack 2b"]
    assert (match.state.pending.tag, match.state.units[1].life) == ("action", 0)


@in_a_loop
async def test_a_plan_tells_nothing_of_the_dice_and_takes_only_moves(club):
    ann, bob, _ = club.start()
    live = club.table(Game("Ab"), ann, bob)
    with pytest.raises(Refused, match="correspondence"):
        ann.at(live).plan()
    plans = []
    for seed in "12":
        number = club.table(Game("Ab", seed=seed, A=unit(attack=20)), ann, bob, slow=True)
        plans.append(plan := ann.at(number).plan())
        for line in ("activate 1a", "attack 2b", "end"):
            plan.enter(line)
    assert plans[0].match.state == plans[1].match.state
    assert plan.match.state.units[1].life == 12
    with pytest.raises(Refused, match="cannot be queued"):
        plan.enter("concede")


@in_a_loop
async def test_the_days_run_for_a_whole_move_and_through_a_restart(club):
    ann, bob, _ = club.start()
    number = club.table(Game(FIELD), ann, bob, slow=True, time_limit=3 * DAY)
    club.wait(DAY)
    ann.play(number, "activate 1a")
    await club.settled(number)
    club.wait(DAY)
    club.events.clear()
    ann, bob, _ = club.start()
    await asyncio.sleep(0)
    lobby = club.lobby
    assert listing.status_of(lobby, lobby.table(number), ann.member).words == "your move, 1d0h"
    assert not lobby.games.loaded and not club.events
    club.wait(DAY)
    bob.go(number)
    assert not commands(await club.settled(number), "computer")
    bob.at(number).claim()
    assert lobby.table(number).result == "P2 won"
