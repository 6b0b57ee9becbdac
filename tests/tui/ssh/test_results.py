"""The record of finished games, and the ladder."""

import pytest

from engine.errors import Refused
from engine.play.match import Match
from saves.errors import FileError
from saves.files import parse_toml
from saves.replays import first_difference
from saves.save_format import saved_from
from saves.server.public_games import public_save_text
from tests.helpers import Game, unit
from tests.tui.ssh.clients import in_a_loop, until
from tui.control.lobby import listing


def beat(club, winner, loser, **terms):
    number = club.table(Game("A.b"), winner, loser, **{"rated": True, **terms})
    loser.play(number, "concede")
    return number


def ladder(club):
    return [(row.name, row.won, row.drawn, row.lost) for row in club.lobby.results.ladder()]


@in_a_loop
async def test_a_result_and_its_game_outlive_every_list_and_a_restart(club):
    ann, bob, eve = club.start()
    number = beat(club, ann, bob)
    ann.leave(number)
    bob.leave(number)
    ann, bob, eve = club.start()
    results = club.lobby.results
    (result,) = results.recent(eve.member)
    assert listing.verdict_of(result, how=True) == "P1 won by concession"
    assert (await results.replay(number, eve.member)).state.winners == (1,)
    assert club.lobby.tables == {} and club.lobby.new_number() == number + 1


@in_a_loop
async def test_the_ladder_counts_only_rated_games_and_is_the_same_after_a_restart(club):
    ann, bob, eve = club.start()
    first = beat(club, ann, bob)
    beat(club, eve, ann, rated=False)
    club.lobby.end_table(club.table(Game("A.b"), eve, ann, rated=True), None)
    upset = beat(club, bob, ann)
    beat(club, bob, eve)
    club.lobby.end_table(club.table(Game("A.b"), eve, ann, rated=True), ())
    results = club.lobby.results
    assert ladder(club) == [("Bob", 2, 0, 1), ("Ann", 1, 1, 1), ("Eve", 0, 1, 1)]
    assert results.rating_change(upset, bob.member) > results.rating_change(first, ann.member) > 0
    assert results.head_to_head(ann.member, eve.member)[:3] == (0, 1, 1)
    rows = results.ladder()
    club.start()
    assert club.lobby.results.ladder() == rows


@in_a_loop
async def test_a_provisional_rating_ranks_below_established_ones(club):
    ann, bob, eve = club.start()
    for _ in range(5):
        beat(club, ann, bob)
    beat(club, eve, ann)
    rows = club.lobby.results.ladder()
    assert [(r.name, r.provisional) for r in rows] == [("Ann", 0), ("Bob", 0), ("Eve", 1)]


@in_a_loop
async def test_team_mates_win_together_and_have_no_head_to_head(club):
    ann, bob, eve = club.start()
    game = Game("A.b.c", c=unit(seat=3), teams=(1, 2, 1))
    bob.play(club.table(game, ann, bob, eve, rated=True), "concede")
    assert sorted(ladder(club)) == [("Ann", 1, 0, 0), ("Bob", 0, 0, 1), ("Eve", 1, 0, 0)]
    assert club.lobby.results.head_to_head(ann.member, eve.member).games == []


@in_a_loop
async def test_an_invited_tables_game_is_only_for_its_players(club):
    ann, bob, eve = club.start()
    number, results = beat(club, ann, bob, code="abcd-efgh"), club.lobby.results
    assert results.recent(eve.member) == [] and results.get(number, bob.member)
    for wanted in (number, 99):
        with pytest.raises(Refused, match=f"no finished game {wanted} that you may see"):
            await results.replay(wanted, eve.member)


@in_a_loop
async def test_a_game_that_is_given_away_replays_and_holds_no_orders(club):
    ann, bob, _ = club.start()
    number = club.table(Game("Ab", dice=[6, 2]), ann, bob)
    path = club.lobby.store.game_path(number)
    bob.play(number, "order all never")
    ann.play(number, "activate 1a; attack 2b")
    with pytest.raises(Refused, match="not over"):
        public_save_text(path)
    club.lobby.end_table(number, [2])
    text = public_save_text(path)
    match = saved_from(parse_toml(text, "game"), "game").match
    assert "never" in path.read_text() and "never" not in text
    assert first_difference(match) is None and match.state.winners == (2,)


@in_a_loop
async def test_a_released_servers_games_carry_on_and_enter_the_record(club):
    ann, bob, _ = club.start()
    ended = club.released_table(Match(Game("A.b").play("concede").state), ann, bob, result="P2 won")
    going = club.released_table(Match(Game("A.b").state), ann, bob)
    ann, bob, _ = club.start()
    lobby = club.lobby
    assert not lobby.games.loaded
    await until(lambda: lobby.waits_for(lobby.table(going)) == ann.member)
    (result,) = lobby.results.recent(ann.member)
    assert (result.table, result.rated, result.seat_of(bob.member).won) == (ended, False, True)
    await until(lambda: not lobby.games.loaded)
    club.start()
    assert not any(map(club.lobby.games.must_be_read, club.lobby.tables.values()))


@in_a_loop
async def test_a_damaged_result_is_logged_and_hides_no_other(club, fault_expected):
    ann, bob, _ = club.start()
    first, second = beat(club, ann, bob), beat(club, ann, bob)
    ann.leave(first)
    (club.folder / "results" / f"{first}.toml").write_text("format = 1\nseats = 3")
    club.start()
    await until(lambda: "1.toml" in fault_expected.text)
    assert [result.table for result in club.lobby.results.recent(ann.member)] == [second]


@pytest.mark.parametrize("ending", ["agreed", "played"])
@in_a_loop
async def test_a_side_that_is_out_or_behind_has_no_share_in_a_draw(club, ending):
    ann, bob, eve = club.start()
    third = unit(seat=3, level=5)
    number = club.table(Game("A.b.c", c=third, turns=1), ann, bob, eve, rated=True)
    if ending == "agreed":
        eve.play(number, "concede")
        ann.at(number).offer_draw()
        bob.at(number).offer_draw()
    else:
        for person, square in ((ann, "a1"), (bob, "c1"), (eve, "e1")):
            person.play(number, f"activate {square}; end")
    club.start()
    results = club.lobby.results
    assert ladder(club) == [("Ann", 0, 1, 0), ("Bob", 0, 1, 0), ("Eve", 0, 0, 1)]
    assert results.rating_change(number, eve.member) < 0
    assert results.head_to_head(ann.member, eve.member)[:3] == (1, 0, 0)
    assert results.head_to_head(ann.member, bob.member)[:3] == (0, 1, 0)


@in_a_loop
async def test_a_result_that_cannot_be_written_keeps_its_game_until_it_can(
    club, monkeypatch, fault_expected
):
    def fail(result):
        raise FileError("results", "the disk is full")

    ann, bob, _ = club.start()
    monkeypatch.setattr(club.lobby.store, "write_result", fail)
    number = beat(club, ann, bob)
    ann.leave(number)
    bob.leave(number)
    assert club.lobby.store.game_size(number) and not club.lobby.tables_of(ann.member)
    club.start()
    await until(lambda: not club.lobby.tables)
    assert ladder(club) == [("Ann", 1, 0, 0), ("Bob", 0, 0, 1)]
