from msgspec.structs import replace

from engine.play.match import Match
from saves.games import SaveFile, read_save
from tests.games import random_start
from tests.tui.ssh.clients import in_a_loop, until
from tui.control.lobby.served_runner import ServedRunner


def computers_only(path):
    start = random_start(1)
    players = tuple(replace(player, bot="random") for player in start.setup.players)
    start.setup = replace(start.setup, players=players)
    return ServedRunner(Match(start), SaveFile(path), None)


@in_a_loop
async def test_a_computers_decision_is_on_the_disk_before_anybody_is_told(tmp_path):
    runner, told = computers_only(tmp_path / "game.toml"), []
    runner.watch(lambda: told.append(len(read_save(tmp_path / "game.toml").log)))
    runner.start()
    await until(lambda: len(told) >= 5)
    runner.close()
    assert told[:5] == [1, 2, 3, 4, 5]
    assert read_save(tmp_path / "game.toml").state == runner.match.state


@in_a_loop
async def test_a_disk_that_fails_is_reported_and_play_goes_on(tmp_path):
    runner = computers_only(tmp_path / "game.toml")
    (blocked := tmp_path / ".game.toml.tmp").mkdir()
    runner.start()
    await until(lambda: runner.save_error and len(runner.match.log) >= 2)
    blocked.rmdir()
    await until(lambda: not runner.save_error)
    runner.close()
    assert read_save(tmp_path / "game.toml").state == runner.match.state
