"""The lobby's rules, with no connections and no screens."""

import asyncio

import pytest
from msgspec.structs import replace

from engine.errors import GameError, Refused
from engine.play import notation
from saves.errors import FileError
from saves.games import read_save
from saves.library import built_in
from saves.server.records import Limits, TableSeat, TableSettings
from saves.server.store import ServerStore
from tests.tui.ssh.clients import in_a_loop, until
from tests.tui.ssh.tables import duel
from tui.control.lobby import lobby as lobby_module
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.seating import Seating

TERMS = TableSettings(name="Duel", map="crossing")
LIGHT, DARK = (built_in().armies[name] for name in ("light-150", "dark-150"))


class Ears:
    def __init__(self):
        self.rings = []

    def lobby_changed(self):
        pass

    def your_move(self, table):
        self.rings.append(table)


@pytest.fixture
def open_lobby(tmp_path):
    """Opening another closes the last, like a restart."""
    opened = []

    def close():
        for lobby in opened:
            lobby.close()
            lobby.store.close()

    def open_one(**limits):
        close()
        opened[:] = [Lobby(ServerStore(tmp_path / "server"), built_in(), Limits(**limits), None)]
        opened[0].open()
        return opened[0]

    yield open_one
    opened[0].games.loaded.clear()  # their loop has closed
    close()


def come(lobby, *names):
    people = [Seating(lobby, lobby.members.with_key(f"key of {name}", name).id) for name in names]
    for person in people:
        lobby.arrive(person.member, Ears())
    return people


def started(ann, bob, **keys):
    number = ann.create(TERMS, [TableSeat(member=ann.member), TableSeat()], **keys)
    if code := ann.table(number).code:
        bob.with_code(code)
    bob.sit(number)
    ann.bring(number, LIGHT)
    bob.bring(number, DARK)
    return number


def play(runner, lines, seat=None):
    for line in lines.split(";"):
        state = runner.match.state
        by = seat or state.pending.seat
        runner.submit(by, runner.number, notation.read(state, line, by))


def refusal(work, *arguments):
    with pytest.raises(GameError) as raised:
        work(*arguments)
    return str(raised.value)


@in_a_loop
async def test_a_player_is_their_key_and_a_name_is_only_a_first_choice(open_lobby):
    members = open_lobby().members
    ann = members.with_key("one", "Ann")
    assert members.with_key("one", "somebody else") == ann
    assert [members.with_key(key, "ann").name for key in ("two", "three")] == ["ann 2", "ann 3"]
    assert open_lobby().members.with_key("one", "").name == "Ann"


@pytest.mark.parametrize(
    ("wanted", "given"),
    [("../../etc", "....etc"), ("[/]\x1b[2J", "2J"), ("", "player"), ("Computer", "player"),
     ("x" * 500, "x" * 20), ("Аnn", "player"), ("Zoë", "Zoë"), ("白鷺", "白鷺")],
)  # fmt: skip
@in_a_loop
async def test_any_user_name_becomes_a_fit_name(open_lobby, wanted, given):
    lobby = open_lobby()
    member = lobby.members.with_key("one", wanted)
    assert member.name == given
    assert [path.name for path in (lobby.store.folder / "players").iterdir()] == [member.id]


@in_a_loop
async def test_nobody_can_take_a_name_that_is_held_or_still_in_a_game(open_lobby):
    lobby = open_lobby()
    ann, bob, eve = come(lobby, "Ann", "Bob", "Eve")
    started(ann, bob)
    rename = lobby.members.rename
    rename(ann.member, "Annette")
    for name in ("annette", "Ann-ette", "Ann", "BÖB"):
        assert refusal(rename, eve.member, name) == "somebody else has that name"
    assert refusal(rename, eve.member, "e" * 21) == "a name has at most 20 characters"
    assert "letters, digits" in refusal(rename, eve.member, "[b]Eve")


@in_a_loop
async def test_a_guest_comes_back_by_a_passcode_that_is_not_on_the_disk(open_lobby):
    lobby = open_lobby()
    guest, code = lobby.members.new_guest("Gil")
    assert code not in (lobby.store.home_of(guest.id) / "player.toml").read_text()
    members = open_lobby().members
    assert members.with_code(code.upper().replace("-", " ")) == guest
    assert members.with_code(members.replace_code(guest.id)).id == guest.id
    assert members.with_code(code) is None


@in_a_loop
async def test_a_full_server_forgets_only_somebody_who_left_nothing(open_lobby):
    lobby = open_lobby(players=2)
    ann, bob = come(lobby, "Ann", "Bob")
    ann.create(TERMS, [TableSeat(member=ann.member), TableSeat()])
    lobby.depart(ann.member)
    assert "limit of 2 players" in refusal(lobby.members.with_key, "three", "Cy")
    lobby.depart(bob.member)
    lobby.members.with_key("three", "Cy")
    assert sorted(member.name for member in lobby.store.members()) == ["Ann", "Cy"]


@in_a_loop
async def test_the_game_begins_with_the_last_army_on_the_tables_settings(open_lobby):
    lobby = open_lobby()
    ann, bob = come(lobby, "Ann", "Bob")
    terms = replace(TERMS, referee="on", rules="full", turns=6, time_limit=3600, points=200)
    chairs = [
        TableSeat(member=ann.member, team=1),
        TableSeat(team=2),
        TableSeat(bot="easy", team=1),
    ]
    number = ann.create(terms, chairs)
    bob.sit(number)
    bob.bring(number, DARK)
    assert not lobby.table(number).started
    assert ann.army(lobby.table(number), 2) is None
    ann.bring(number, LIGHT)
    setup = read_save(lobby.store.game_path(number)).state.setup
    assert [(p.name, p.team, p.bot) for p in setup.players] == [
        ("Ann", 1, None), ("Bob", 2, None), ("Computer", 1, "easy"),
    ]  # fmt: skip
    assert (setup.referee, setup.rules, setup.turns, setup.points) == ("approve", "full", 6, 200)


@in_a_loop
async def test_nobody_can_take_or_change_anothers_seat(open_lobby):
    lobby = open_lobby()
    ann, bob, eve = come(lobby, "Ann", "Bob", "Eve")
    number = ann.create(TERMS, [TableSeat(member=ann.member), TableSeat()])
    bob.sit(number)
    assert refusal(eve.sit, number, 2) == "that seat is taken"
    assert refusal(eve.sit, number) == "the table is full"
    assert refusal(ann.bring, number, DARK, 2) == "that is not your seat"
    assert refusal(bob.reseat, number, 1, "easy") == "only the table's host can change a seat"
    assert refusal(eve.create, TERMS, [TableSeat(member=ann.member), TableSeat()]).startswith(
        "others"
    )
    assert "over the limit of 150" in refusal(bob.bring, number, built_in().armies["dark-300"])
    ann.bring(number, LIGHT)
    bob.bring(number, DARK)
    assert refusal(ann.reseat, number, 2, "easy") == "that game has already begun"
    assert "concede it first" in refusal(bob.leave, number)


@in_a_loop
async def test_settings_that_cannot_be_played_are_refused(open_lobby):
    (ann,) = come(open_lobby(), "Ann")
    assert "one team" in refusal(ann.create, TERMS, [TableSeat(team=1)] * 2)
    assert "2 to 8 seats" in refusal(ann.create, TERMS, [TableSeat()] * 9)
    assert "9999 points" in refusal(ann.create, replace(TERMS, points=1), [TableSeat()] * 2)
    assert ann.lobby.tables == {}


@in_a_loop
async def test_a_table_by_invitation_needs_its_code_and_guesses_are_few(open_lobby):
    ann, bob, eve = come(open_lobby(), "Ann", "Bob", "Eve")
    number = ann.create(TERMS, [TableSeat(), TableSeat()], invitation=True)
    assert refusal(eve.sit, number) == "that table is by invitation"
    answers = [refusal(eve.with_code, "wrong") for _ in range(7)]
    assert (answers[0], answers[-1][:14]) == ("no table has that code", "too many tries")
    bob.with_code(ann.table(number).code.upper())
    bob.sit(number)
    assert bob.table(number).seat_of(bob.member) == 1


@in_a_loop
async def test_games_are_limited_for_a_player_and_for_the_server(open_lobby):
    ann, bob, eve = come(open_lobby(games_per_player=1, tables=2), "Ann", "Bob", "Eve")
    first = ann.create(TERMS, [TableSeat()] * 2)
    second = bob.create(TERMS, [TableSeat()] * 2)
    assert "limit of 1 unfinished games" in refusal(ann.create, TERMS, [TableSeat()] * 2)
    assert "limit of 1 unfinished games" in refusal(ann.sit, second)
    assert "limit of 2 tables" in refusal(eve.create, TERMS, [TableSeat()] * 2)
    ann.leave(first)
    ann.sit(second)
    bob.leave(second)
    assert [(t.number, t.host) for t in ann.lobby.store.tables()] == [(second, ann.member)]


@in_a_loop
async def test_chat_is_text_of_a_limited_length_and_pace(open_lobby):
    lobby = open_lobby()
    (ann,) = come(lobby, "Ann")
    lobby.say(ann.member, "[b]hi\x1b[2J\nthere")
    assert "at most 200 characters" in refusal(lobby.say, ann.member, "x" * 201)
    with pytest.raises(Refused, match="a line a second"):
        for _ in range(100):
            lobby.say(ann.member, "again")
    assert open_lobby().chat(0)[0].text == "[b]hi[2J there"


@in_a_loop
async def test_a_mere_drop_decides_nothing_but_playing_on_without_me_does(open_lobby):
    lobby = open_lobby()
    ann, bob = come(lobby, "Ann", "Bob")
    number = duel(lobby.store, ann.member, bob.member)
    lobby = open_lobby()
    ann, bob = come(lobby, "Ann", "Bob")
    runner = lobby.runner(number)
    play(runner, "activate b2; attack c2")
    lobby.depart(bob.member)
    await asyncio.sleep(0)
    assert runner.match.state.pending.tag == "reaction"
    assert lobby.presence(lobby.table(number), 2) == "away"
    bob.set_absent(number, True)
    await asyncio.sleep(0)
    assert (runner.match.log[-1].seat, runner.match.log[-1].by) == (2, "order")
    assert open_lobby().table(number).chair(2).absent


@in_a_loop
async def test_a_rematch_is_one_table_that_waits_for_both(open_lobby, monkeypatch):
    monkeypatch.setattr(lobby_module, "FINISHED_GAMES_KEPT", 2)
    lobby = open_lobby()
    ann, bob = come(lobby, "Ann", "Bob")
    number = started(ann, bob, invitation=True)
    assert refusal(ann.rematch, number) == "the game is not over"
    for _ in range(3):
        play(lobby.runner(number), "concede", seat=2)
        assert lobby.table(number).result == "Ann won"
        again = bob.rematch(number)
        assert not lobby.table(again).started
        assert ann.rematch(number) == again
        number = again
    assert lobby.table(number).started and lobby.table(number).code
    assert sorted(lobby.tables) == [2, 3, 4]
    assert [result.table for result in lobby.results.recent(ann.member)] == [3, 2, 1]


@in_a_loop
async def test_a_game_whose_save_was_written_has_started_whatever_its_table_says(open_lobby):
    lobby = open_lobby()
    number = started(*come(lobby, "Ann", "Bob"))
    lobby.store.write_table(replace(lobby.table(number), started=False))
    seed = lobby.runner(number).match.state.seed
    lobby = open_lobby()
    assert lobby.table(number).started and lobby.runner(number).match.state.seed == seed


@in_a_loop
async def test_a_damaged_save_stops_no_other_game_and_is_left_alone(open_lobby, fault_expected):
    lobby = open_lobby()
    ann, bob = come(lobby, "Ann", "Bob")
    first, second = started(ann, bob), started(ann, bob)
    lobby.store.game_path(first).write_text("format = ")
    lobby = open_lobby()
    await until(lambda: "1.toml" in fault_expected.text)
    assert lobby.runner(second).match.state.turn == 0
    with pytest.raises(FileError, match="not valid TOML"):
        lobby.runner(first)
    assert lobby.store.game_path(first).read_text() == "format = "
