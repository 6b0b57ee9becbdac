"""The varied quick game, the choices that New game remembers, and the record."""

import pytest
from msgspec.structs import replace

from engine.board.generation import generated_map
from engine.model.commands import Command
from engine.model.records import Player
from engine.play.match import Match
from engine.play.start import new_game
from saves.errors import FileError
from saves.last_choices import last_choices, remember
from saves.library import built_in
from saves.quick import quick_game
from saves.record import GameCount, change_record, read_record
from tests.tui.menus.sitting import in_a_loop, sitting
from tui.control.new_game import PlannedSeat
from tui.control.profile import PlayerProfile
from tui.control.quick_game import draw_battle
from tui.control.record import record_when_over, result_against_computer
from tui.control.remembered_game import remember_plan, remembered_plan, usual_plan
from tui.control.runner import Runner

LIBRARY = built_in()


def test_quick_games_vary_the_map_the_armies_the_side_and_the_mission():
    battles = [draw_battle(str(seed), "Ann", "easy", "hill") for seed in range(16)]
    setups = [battle.start.setup for battle in battles]
    assert len({setup.board for setup in setups}) > 11
    assert len({tuple(u.character for u in b.start.units) for b in battles}) > 11
    assert {battle.seat for battle in battles} == {1, 2}
    missions = {battle.mission for battle in battles}
    assert len(missions) >= 6 and not missions & {"hill", "crown"}
    assert all(b.start.setup.player(b.seat) == Player("Ann") and b.start.turn == 1 for b in battles)


@in_a_loop
async def test_the_first_quick_game_is_the_simple_one_and_the_next_has_a_briefing(home):
    async with sitting() as player:
        await player.press("g")
        assert player.app.screen.runner.setup == quick_game().setup
        await player.sees("Enter Activate")
        await player.press("enter q g")
        briefed = player.app.screen.seen
        assert all(held.card is None or held.revealed or held.seat == player.app.screen.seat
                   for held in briefed.cards)  # fmt: skip
        await player.press("d i")
        assert "Attack" in player.text
        await player.press("escape enter")
        setup = player.app.screen.runner.setup
        assert replace(setup, players=()) == replace(briefed.setup, players=())
        assert {each.bot for each in setup.players} == {None, "hard"}
    assert last_choices(home).quick_level == "hard"


@in_a_loop
async def test_new_game_plays_a_mission_on_a_generated_map_and_opens_so_again():
    async with sitting() as player:
        await player.press("n down left left left down enter 7 enter down right")
        mission = player.app.screen.plan.mission
        await player.press("s")
        assert player.page == "Briefing" and mission.name in player.text
        await player.press("enter")
        setup = player.app.screen.runner.setup
        assert (setup.board, setup.turns) == (generated_map(7).map, mission.turns)
        assert setup.mission.id == mission.id
        await player.press("q n")
        assert "Generated" in player.text and mission.name in player.text


def test_a_mission_for_three_sides_is_refused_to_two():
    plan = usual_plan(PlayerProfile())
    plan.choose_mission(LIBRARY.missions["crown"])
    assert "needs at least 3 sides" in plan.refusals()[0]


def test_every_choice_of_new_game_is_remembered():
    profile = PlayerProfile()
    plan, army = usual_plan(profile), LIBRARY.armies["samael-300"]
    plan.choose_map(LIBRARY.maps["old-road"])
    plan.choose_mission(LIBRARY.missions["flags"])
    plan.points, plan.rules, plan.turns, plan.deployed, plan.referee = 300, "full", 4, True, False
    plan.places = [
        PlannedSeat("Ann", None, 1, army, army),
        PlannedSeat(team=1),
        PlannedSeat(bot="hard"),
    ]
    remember_plan(profile, plan)
    assert remembered_plan(profile) == plan


@pytest.mark.parametrize("damage", [("turns = 10", "turns = 0"), ("points", "pints"), ("=", "")])
def test_damaged_choices_give_way_to_the_usual_ones(home, damage):
    profile = PlayerProfile()
    remember_plan(profile, replace(usual_plan(profile), deployed=True))
    path = home / "last-choices.toml"
    path.write_text(path.read_text().replace(*damage))
    assert remembered_plan(profile) == usual_plan(profile)
    remember(home, quick_level="easy")
    assert last_choices(home).quick_level == "easy"


@pytest.mark.parametrize(
    ("players", "winners", "result"),
    [
        ([Player("A"), Player("B", bot="easy")], (), ("easy", "drawn")),
        ([Player("A", bot="hard"), Player("B"), Player("C", bot="easy")], (3,), ("hard", "lost")),
        (
            [Player("A", 1), Player("B", 1, "hard"), Player("C", bot="easy")],
            (1, 2),
            ("easy", "won"),
        ),
        ([Player("A"), Player("B"), Player("C", bot="easy")], (1,), None),
        ([Player("A", bot="easy"), Player("B", bot="easy")], (1,), None),
    ],
)
def test_a_game_counts_when_its_people_are_on_one_side(players, winners, result):
    sides = [(player, LIBRARY.armies["light-150"]) for player in players]
    state = new_game(LIBRARY.maps["crossing"], sides, "seed")
    state.winners = winners
    assert result_against_computer(state) == result


def test_a_game_is_counted_once_when_it_ends(home):
    runner = Runner(Match(quick_game("seed")))
    record_when_over(runner, home, print)
    runner.submit(1, runner.number, Command("concede"))
    record_when_over(runner, home, print)
    runner.save()
    assert read_record(home).games == (GameCount(computer="normal", lost=1),)


def test_a_damaged_record_is_reported_and_never_overwritten(home):
    home.mkdir()
    (home / "record.toml").write_text("games = [")
    with pytest.raises(FileError, match="record"):
        change_record(home, lambda record: record.with_game("", "easy", "won"))
    assert (home / "record.toml").read_text() == "games = ["


@in_a_loop
async def test_the_record_shows_each_mission_and_campaign(home):
    for outcome in ("won", "won", "lost", "drawn"):
        change_record(home, lambda record, o=outcome: record.with_game("Flags", "hard", o))
    change_record(home, lambda record: record.with_campaign("samael", "easy", won=False))
    async with sitting() as player:
        await player.press("r")
        rows = [line.strip("│┃ ").split() for line in player.text.splitlines()]
    assert ["Flags", "·", "·", "★", "2-1-1", "50%"] in rows
    assert ["Samael", "0-1", "·", "·", "0%"] in rows
