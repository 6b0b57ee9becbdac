"""Ready checks, clocks, claims, draws, challenges and spectators, with no connections."""

import asyncio

import pytest
from msgspec.structs import replace

from engine.errors import Refused
from saves.games import read_save
from saves.library import built_in
from saves.replays import first_difference
from saves.server.records import TableSeat
from tests.helpers import Game, unit
from tests.tui.ssh.clients import in_a_loop, until
from tests.tui.ssh.club import TERMS
from tui.control.lobby import clocks, listing
from tui.control.lobby.clocks import DAY

ARMY = built_in().armies["light-150"]


def refused(words):
    return pytest.raises(Refused, match=words)


def seated(club, ann, bob, drawing="AB..cd", **terms):
    number = club.table(Game(drawing), ann, bob, **terms)
    ann.go(number)
    bob.go(number)
    return number


def time_left(club, number):
    table = club.lobby.table(number)
    return clocks.seconds_left(table, club.lobby.clock_time(table))


@in_a_loop
async def test_a_short_clock_starts_only_with_everybody_at_the_table(club):
    ann, bob, _ = club.start()
    number = ann.create(replace(TERMS, time_limit=30), [TableSeat(member=ann.member), TableSeat()])
    ann.bring(number, ARMY)
    bob.go(number)
    bob.sit(number)
    bob.bring(number, ARMY)
    assert not club.lobby.table(number).started
    assert ann.rings == [number] and club.events == [("waiting", ann.member)]
    ann.go(number)
    ann.get_ready(number)
    assert club.lobby.table(number).started and club.events[-1] == ("started", "")


@in_a_loop
async def test_the_computer_steps_in_only_before_a_player_and_the_log_says_so(club):
    ann, bob, eve = club.start()
    number = club.table(Game("AB..cd"), ann, bob, time_limit=30)
    eve.go(number)
    club.wait(1000)
    assert not (await club.settled(number)).log and time_left(club, number) == 30
    bob.go(number)
    club.wait(30)
    club.lobby.games.reconsider(number)
    log = club.lobby.runner(number).match.log
    await until(lambda: read_save(club.lobby.store.game_path(number)).log)
    assert log[0].events[0].text == "Out of time: the computer decides for P1"


@in_a_loop
async def test_the_bank_runs_down_after_the_limit_and_then_the_win_may_be_claimed(club):
    ann, bob, _ = club.start()
    number = seated(club, ann, bob, time_limit=30, time_bank=300)
    club.wait(130)
    ann.play(number, "activate 1a")
    assert time_left(club, number) == 230
    club.wait(20)
    club.lobby.runner(number).undo(1)
    ann.play(number, "activate 1a")
    assert time_left(club, number) == 210
    ann, bob, _ = club.start()
    ann.go(number)
    club.wait(229)
    with refused("P1 has 1 second left"):
        bob.at(number).claim()
    club.wait(1)
    with refused("not waiting for an opponent"):
        ann.at(number).claim()
    bob.at(number).claim()
    assert club.lobby.results.get(number, bob.member).ending == "claimed"
    assert club.lobby.table(number).result == "P2 won"


@pytest.mark.parametrize(
    ("terms", "seconds"),
    [({}, 300), ({"time_limit": 900}, 300), ({"slow": True}, 7 * DAY),
     ({"slow": True, "rated": True, "time_limit": 14 * DAY}, 14 * DAY)],
)  # fmt: skip
@in_a_loop
async def test_a_win_may_be_claimed_once_the_other_has_been_gone_long_enough(club, terms, seconds):
    ann, bob, _ = club.start()
    number = seated(club, ann, bob, **terms)
    assert bob.at(number).why_no_claim()
    ann.hang_up()
    club.wait(seconds - 1)
    assert bob.at(number).why_no_claim() == "P1 has 1 second left"
    club.wait(1)
    bob.at(number).claim()
    assert club.lobby.table(number).result == "P2 won"


@in_a_loop
async def test_a_game_with_no_clock_that_is_played_by_turns_waits_a_week(club):
    ann, bob, _ = club.start()
    number = club.table(Game("AB..cd"), ann, bob, rated=True)
    ann.go(number)
    ann.hang_up()
    club.wait(60)
    bob.go(number)
    club.wait(DAY)
    assert bob.at(number).why_no_claim() == "P1 has 5d23h left"


@in_a_loop
async def test_a_claim_among_three_puts_one_out_and_the_rest_play_on(club):
    ann, bob, eve = club.start()
    number = club.table(Game("A.b.c", c=unit(seat=3)), ann, bob, eve)
    club.wait(7 * DAY)
    eve.at(number).claim()
    table = club.lobby.table(number)
    assert not table.result and club.lobby.waits_for(table) == bob.member
    assert ann.may_leave(table) and not bob.may_leave(table)


@in_a_loop
async def test_a_game_can_be_aborted_only_before_its_first_move(club):
    ann, bob, eve = club.start()
    first, second = seated(club, ann, bob, rated=True), seated(club, ann, bob)
    with refused("no seat"):
        eve.at(first)
    bob.at(first).abort()
    assert club.lobby.table(first).result == "aborted" and not club.lobby.results.recent("")
    match = read_save(club.lobby.store.game_path(first))
    assert match.state.void and first_difference(match) is None
    ann.play(second, "activate 1a")
    with refused("first move has been made"):
        bob.at(second).abort()


@in_a_loop
async def test_a_draw_is_offered_once_a_turn_and_lapses_when_the_other_plays_on(club):
    ann, bob, _ = club.start()
    number = seated(club, ann, bob)
    ann.at(number).offer_draw()
    ann.play(number, "activate 1a; end")
    assert bob.at(number).draw_offered_by() == ["Ann"]
    bob.play(number, "activate 2c")
    with refused("nobody offers"):
        bob.at(number).decline_draw()
    with refused("one draw a turn"):
        ann.at(number).offer_draw()
    bob.at(number).offer_draw()
    ann, bob, _ = club.start()
    ann.at(number).offer_draw()
    assert club.lobby.results.get(number, ann.member).ending == "agreed"
    assert club.lobby.table(number).result == "a draw"


@in_a_loop
async def test_hints_are_for_tables_that_allow_them_and_for_a_lone_person(club):
    ann, bob, _ = club.start()
    me = TableSeat(member=ann.member)
    alone = ann.create(replace(TERMS, rated=True), [me, TableSeat(bot="easy")])
    ann.bring(alone, ARMY)
    tables = (seated(club, ann, bob), seated(club, ann, bob, hints=True), alone)
    assert [club.lobby.runner(n).hints_allowed for n in tables] == [False, True, True]
    assert not club.lobby.table(alone).is_rated
    with refused("computer takes no draws"):
        ann.at(alone).offer_draw()
    with refused("rated game cannot allow hints"):
        ann.create(replace(TERMS, rated=True, hints=True), [me, TableSeat()])


@in_a_loop
async def test_a_challenge_keeps_a_seat_and_fills_nobodys_list(club):
    ann, bob, eve = club.start(games_per_player=2)

    def challenge(by, name):
        return by.create(TERMS, [TableSeat(member=by.member), by.challenge_seat(name)])

    for name, words in (("Bobb", 'did you mean "bob"'), ("ann", "yourself")):
        with refused(words):
            challenge(ann, name)
    first, second = challenge(ann, "bob"), challenge(eve, "BOB")
    with refused("yet to answer"):
        challenge(ann, "Bob")
    with refused("table is full"):
        eve.sit(first)
    assert bob.rings == [first, second]
    assert listing.status_of(club.lobby, bob.table(first), bob.member).words == "challenge"
    challenge(bob, "Ann")
    bob.leave(second)
    assert "Bob declines" in club.lobby.unheard(eve.table(second), eve.member)[0].text
    ann.leave(first)
    assert first not in club.lobby.tables


@in_a_loop
async def test_a_table_may_play_a_mission_that_fits_it(club):
    ann, *_ = club.start()
    chairs = [TableSeat(member=ann.member), TableSeat(bot="easy")]
    for mission, words in (("crown", "sides"), ("nothing", "no such mission")):
        with refused(words):
            ann.create(replace(TERMS, mission=mission), chairs)
    ann.bring(number := ann.create(replace(TERMS, mission="hill"), chairs), ARMY)
    assert club.lobby.runner(number).setup.mission.id == "hill"


@in_a_loop
async def test_spectators_chat_apart_and_can_be_muted_until_the_end(club):
    ann, bob, eve = club.start()
    lobby, number = club.lobby, seated(club, ann, bob)
    eve.go(number)
    ann.at(number).mute_spectators(True)
    lobby.say(eve.member, "Charge!")
    lobby.say(bob.member, "Good luck")

    def heard(person):
        return [(line.name, line.spectator) for line in lobby.chat(number, person.member)]

    assert heard(ann) == [("Bob", False)]
    assert heard(bob) == heard(eve) == [("Eve", True), ("Bob", False)]
    ann.play(number, "concede")
    assert heard(ann) == heard(bob)


@in_a_loop
async def test_moves_and_table_chat_disturb_nobody_in_the_lobby(club):
    ann, bob, eve = club.start()
    number = seated(club, ann, bob)
    await asyncio.sleep(0)
    before = eve.told_of_changes
    ann.play(number, "activate 1a; end")
    club.lobby.say(ann.member, "Yours")
    await club.settled(number)
    assert eve.told_of_changes == before and bob.rings == [number]


@in_a_loop
async def test_a_claim_cannot_be_undone_by_its_loser_while_others_play_on(club):
    ann, bob, eve = club.start()
    number = club.table(Game("A.b.c", c=unit(seat=3)), ann, bob, eve)
    ann.play(number, "activate a1")
    club.wait(8 * DAY)
    bob.at(number).claim()
    with refused("cannot undo"):
        club.lobby.runner(number).undo(1)


@in_a_loop
async def test_offers_of_a_draw_lapse_when_a_player_goes_out(club):
    ann, bob, eve = club.start()
    number = club.table(Game("A.b.c", c=unit(seat=3)), ann, bob, eve)
    ann.at(number).offer_draw()
    bob.at(number).offer_draw()
    eve.play(number, "concede")
    ann.at(number).offer_draw()
    bob.at(number).offer_draw()
    assert club.lobby.table(number).result == "a draw"


@in_a_loop
async def test_a_player_cannot_call_another_without_end_by_withdrawing_challenges(club):
    ann, bob, _ = club.start(games_per_player=1)
    with refused("too many new tables"):
        for _ in range(40):
            ann.leave(ann.create(TERMS, [TableSeat(member=ann.member), ann.challenge_seat("Bob")]))
    assert 20 < len(bob.rings) < 40


@in_a_loop
async def test_asking_for_a_rematch_tells_a_stranger_nothing_of_an_invited_table(club):
    ann, bob, eve = club.start()
    with refused("by invitation"):
        eve.rematch(club.table(Game("A.b"), ann, bob, code="abcd-efgh"))
