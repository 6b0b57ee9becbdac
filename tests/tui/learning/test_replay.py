"""Stepping through a saved game, and playing on from it."""

import asyncio
import re
from functools import cache
from itertools import islice

import pytest

from engine.model.commands import Command
from engine.play.match import Match
from saves.games import SaveFile, read_save
from saves.listing import list_saves
from saves.quick import quick_game
from tests.games import play, random_match
from tests.tui.game.driving import screen_text
from tests.tui.menus.sitting import in_a_loop, sitting
from tui.control.profile import PlayerProfile
from tui.control.replay_position import ReplayPosition
from tui.screens.replay import ReplayScreen


@cache
def game(decisions=60, finished=False):
    """A person against the computer, both with face-down cards."""
    match = Match(quick_game("replay"))
    match.submit(2, 0, Command("order", name="never"))
    list(islice(play(match, 1), decisions))
    if finished:
        match.submit(1, match.number, Command("concede"))
    return match


def stored(match, folder):
    save = SaveFile.at(folder / "game.toml")
    save.write(match)
    save.close()
    return save.path


def shown(player):
    return screen_text(player.app)


def hidden_seats(state):
    return {held.seat for held in state.cards if held.card is None}


@pytest.mark.parametrize("seed", range(3))
def test_each_grain_stops_where_it_says_and_goes_back_the_same_way(seed):
    match = random_match(seed, turns=2)
    list(play(match, seed))
    replay = ReplayPosition(match)
    assert replay.decisions(replay.end) == match.decisions
    for size, stops in replay.stops.items():
        assert [replay.after(place, size) for place in stops] == [*stops[1:], replay.end]
        assert [replay.before(place, size) for place in stops] == [0, *stops[:-1]]
    assert all(replay.view(n).pending.tag == "activate" for n in replay.stops["activation"][1:-1])
    turns = replay.stops["turn"][1:-1]
    assert [replay.view(n).turn for n in turns] == list(range(1, len(turns) + 1))


def test_an_unfinished_game_shows_only_the_sole_persons_secrets():
    replay = ReplayPosition(game(10))
    for place in replay.stops["decision"]:
        seen = replay.view(place)
        assert (hidden_seats(seen), seen.seed, seen.orders[1].reactions) == ({2}, None, ())


def test_an_unfinished_game_between_people_shows_nobodys():
    matches = (random_match(seed) for seed in range(20))
    match = next(m for m in matches if any(not held.revealed for held in m.state.cards))
    assert ReplayPosition(match).view(0).cards == match.view(None).cards != match.state.cards


def test_a_finished_game_shows_every_card_but_not_the_seed():
    replay = ReplayPosition(game(10, finished=True))
    assert (hidden_seats(replay.view(0)), replay.view(0).seed) == (set(), None)
    assert not replay.keeps_secrets


@in_a_loop
async def test_the_keys_step_through_a_save_without_running_the_rules(tmp_path, monkeypatch):
    match = read_save(stored(game(), tmp_path))
    monkeypatch.setattr("engine.play.match.apply", None)
    async with sitting(first=ReplayScreen(match)) as player:
        screen, total = player.app.screen, game().decisions
        assert f"Replay 0/{total}" in shown(player)
        await player.press("right right right left")
        assert f"Replay 2/{total}" in shown(player)
        await player.press("pagedown")
        assert shown(player).startswith("Turn 2/10")
        await player.press("down down up")
        assert screen.view.units == game().position(screen.place).units
        assert sum(unit.spent for unit in screen.view.units) == 1
        await player.press("end right")
        assert "The game has got this far" in shown(player)
        assert screen.view.units == game().state.units
        await player.press("home tab i")
        assert "level" in shown(player)
        assert screen.session.feed.events == list(game().opening)


@in_a_loop
async def test_no_key_changes_the_game():
    match = Match(quick_game("keys"))
    list(islice(play(match, 1), 4))
    before = match.state
    async with sitting(first=ReplayScreen(match)) as player:
        await player.press("end u w e X S o h n : c o n c e d e enter escape")
    assert (match.state, len(match.log)) == (before, 4)


@in_a_loop
async def test_autoplay_runs_to_the_end_and_a_step_stops_it():
    profile = PlayerProfile()
    profile.settings = profile.settings._replace(pace="instant")
    async with sitting(profile, ReplayScreen(game(4))) as player:
        await player.press("space")
        async with asyncio.timeout(30):
            while "Replay 4/4" not in shown(player):
                await asyncio.sleep(0.01)
        assert "Space Auto" in shown(player)
        await player.press("space home")
        await asyncio.sleep(0.25)
        assert "Replay 0/4" in shown(player)


@in_a_loop
async def test_playing_on_makes_a_new_save_with_fresh_dice(tmp_path, home):
    path = stored(game(finished=True), tmp_path)
    before = path.read_bytes()
    async with sitting(first=ReplayScreen(read_save(path))) as player:
        await player.press("end enter")
        assert "Step back to play on" in shown(player)
        await player.press("home pagedown")
        place = player.app.screen.place
        await player.press("enter y escape")
        assert player.page == "GameScreen"
        player.app.close_games()
    (save,) = list_saves(home / "saves")
    start = read_save(save.path).start
    assert start.units == game().position(place).units
    assert start.seed != game().state.seed
    assert path.read_bytes() == before


@pytest.mark.parametrize(("remote", "words"), [(False, "face-down"), (True, "Finish this game")])
@in_a_loop
async def test_playing_on_warns_of_secrets_and_a_server_refuses(remote, words, home):
    async with sitting(PlayerProfile(remote=remote), ReplayScreen(game(10))) as player:
        await player.press("enter")
        assert words in shown(player)
        await player.press("enter escape")
        assert player.page == "ReplayScreen"
    assert not (home / "saves").exists()


@in_a_loop
async def test_a_damaged_line_is_told_and_can_be_stepped_past(tmp_path, home):
    path = stored(game(10, finished=True), tmp_path)
    lines = path.read_text(encoding="utf-8").split("\n")
    row = lines.index("log = [") + 3
    lines[row] = re.sub(r" \| \{.*", """ | {"units.0.life":"many"}',""", lines[row])
    path.write_text("\n".join(lines), encoding="utf-8")
    async with sitting(first=ReplayScreen(read_save(path))) as player:
        await player.press("right right")
        assert "cannot be shown" in shown(player)
        assert str(tmp_path) not in shown(player)
        await player.press("enter y")
        assert player.page == "ReplayScreen"
        await player.press("end")
        assert "Victory" in shown(player)
    assert not (home / "saves").exists()
