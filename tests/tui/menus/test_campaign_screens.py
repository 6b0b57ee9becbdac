"""A campaign by keys."""

import os

from msgspec.structs import replace

from engine.campaign.band import BandMember
from engine.campaign.battles import engage, opening
from engine.campaign.state import BattleResult, Offer
from engine.play.match import Match
from saves.campaigns import CampaignFile, read_campaign
from saves.library import built_in
from saves.record import read_record
from tests.campaigning import CONTENT, fresh
from tests.tui.menus.sitting import in_a_loop, sitting
from tui.control.campaign import CampaignRun
from tui.control.profile import PlayerProfile
from tui.screens.campaign.menu import CampaignsScreen


def stored(home, campaign):
    file = CampaignFile(home / "campaigns" / "run.toml")
    file.write(campaign)
    file.close()
    return file.path


async def retreat(player):
    await player.sees("Deploy")
    await player.press(":")
    await player.type("concede")
    await player.press("enter")
    await player.sees("See the results")
    while player.page != "ResultsScreen":  # an Enter that comes too soon is passed over
        await player.press("enter")


@in_a_loop
async def test_a_campaign_goes_from_its_start_through_a_battle_to_a_camp(home):
    PlayerProfile().change_settings(pace="instant")
    async with sitting() as player:
        await player.press("m right down left enter")
        assert "Church: battle 1 of 7" in player.text and "●●●●" in player.text
        await player.press("enter space enter")
        await player.sees("Deploy")
        await player.press("q")
        assert "Fight on" in player.text
        await player.press("enter")
        assert not player.app.profile.may_copy(player.app.screen.runner)
        await retreat(player)
        assert "Rematch" not in player.text
        await player.press("enter")
        await player.sees("Morale falls to 3")
        await player.press("enter down down enter down enter")
        assert "Battle 2" in player.text
    campaign = read_campaign(home / "campaigns" / "church.toml")
    assert [len(member.drills) for member in campaign.band] == [0, 1, 0]
    assert [(row.computer, row.lost) for row in read_record(home).games] == [("easy", 1)]


@in_a_loop
async def test_looking_ahead_and_stray_keys_choose_nothing(home):
    band = (*fresh(0).band, BandMember(character=CONTENT.wanderers[0], wounded=True))
    camp = (Offer(kind="recruit", recruit=CONTENT.wanderers[1]), Offer(kind="rest"))
    results = (BattleResult(lane=0, outcome="won"),)
    path = stored(home, campaign := replace(fresh(0), band=band, camp=camp, results=results))
    async with sitting(first=CampaignsScreen("run"), ascii=True) as player:
        await player.press("right right right right right right right right")
        assert "Ahead: the last battle" in player.text and player.text.isascii()
        await player.press("enter enter enter enter")
        assert read_campaign(path) == campaign
        await player.press("y enter end space")
        assert "Every place is taken" in player.text
        await player.press("home space end up space")
        assert "dead if they fall: Anvil Orla" in player.text
        await player.press("escape escape")
        CampaignRun.resume(player.app.profile, path).close()  # its lock is free again
    assert read_campaign(path).phase == "route" and len(read_campaign(path).band) == 5


@in_a_loop
async def test_the_list_shows_endings_and_damage_and_deletes(home):
    stored(home, replace(fresh(0), morale=0, results=(BattleResult(lane=0, outcome="lost"),)))
    (home / "campaigns" / "[b]roken.toml").write_text("campaign_format = 1\n")
    async with sitting() as player:
        await player.press("m down")
        assert "[b]roken" in player.text and "is missing" in player.text
        await player.press("d y down enter")
        assert "D E F E A T" in player.text
    assert [path.name for path in (home / "campaigns").glob("*.toml")] == ["run.toml"]


@in_a_loop
async def test_continue_opens_a_campaign_and_a_useless_reward_is_left_by_one_key(home):
    results, camp = (BattleResult(lane=0, outcome="won"),), (Offer(kind="morale"),)
    path = stored(home, replace(fresh(0), reward=Offer(kind="rest"), camp=camp, results=results))
    async with sitting() as player:
        await player.sees("Campaign run, battle 2 of 7")
        await player.press("enter")
        assert "Go on" in player.text
        await player.press("enter")
    assert read_campaign(path).phase == "camp"


def test_continue_is_for_whichever_was_played_last(home):
    path, profile = stored(home, fresh(0)), PlayerProfile()
    profile.begin(Match(opening(engage(fresh(0), 0, [0]), built_in().missions))).close()
    save = profile.unfinished_game()
    for seconds, wanted in ((-60, None), (60, path)):
        os.utime(path, (0, save.path.stat().st_mtime + seconds))
        found = profile.campaign_to_continue(save)
        assert (found and found.path) == wanted


@in_a_loop
async def test_the_player_is_told_of_a_damaged_battle(home):
    stored(home, engage(fresh(0), 0, [0]))
    (home / "campaigns/battles").mkdir()
    (home / "campaigns/battles/run.toml").write_text("[[")
    async with sitting(first=CampaignsScreen("run")) as player:
        await player.sees("The battle starts again")
        await player.press("enter enter")
        await player.sees("Deploy")
