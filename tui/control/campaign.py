"""A campaign being played: each choice is on the disk before it takes effect."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.campaign import battles, offers
from engine.campaign.content import Difficulty, Organization
from engine.campaign.route import new_campaign
from engine.campaign.state import Campaign, Offer
from engine.errors import GameError, Refused
from engine.play.match import Match
from engine.text import printable
from saves import files
from saves.campaigns import (
    CampaignFile,
    CampaignInfo,
    campaign_content,
    campaign_path,
    delete_campaign,
    last_unfinished_campaign,
    read_campaign,
    unused_name,
)
from saves.errors import FileError
from saves.games import SaveFile, read_save
from saves.last_choices import remember
from saves.library import built_in
from saves.record import change_record
from tui.control.profile import PlayerProfile
from tui.control.runner import Runner

NO_COPIES = "a campaign saves itself after every decision, and makes no copies"


class CampaignRun:
    """Its methods raise GameError, having changed nothing. Close it to let another program play."""

    def __init__(self, profile: PlayerProfile, file: CampaignFile, campaign: Campaign) -> None:
        self.profile, self._file, self.campaign = profile, file, campaign
        self._match: Match | None = None
        self.warning = ""
        """For the player, if resuming found the battle's file damaged."""

    @classmethod
    def start(
        cls,
        profile: PlayerProfile,
        name: str,
        organization: Organization,
        difficulty: Difficulty,
        seed: str,
    ) -> "CampaignRun":
        """With no name, it is named after the organization."""
        folder = profile.campaigns_folder
        profile.check_room(folder)
        file = CampaignFile(campaign_path(folder, name or unused_name(folder, organization.id)))
        try:
            if os.path.lexists(file.path):
                raise Refused(f'there is already a campaign called "{file.name}"')
            campaign = new_campaign(campaign_content(), organization, difficulty, seed)
            file.write(campaign)
        except GameError:
            file.close()
            raise
        remember(profile.folder, organization=organization.id, difficulty=difficulty.id)
        return cls(profile, file, campaign)

    @classmethod
    def resume(cls, profile: PlayerProfile, path: Path) -> "CampaignRun":
        file = CampaignFile(path)
        try:
            run = cls(profile, file, read_campaign(path))
            run._read_battle()
            run.settle()
        except GameError:
            file.close()
            raise
        with suppress(OSError):
            path.touch()  # it is now the one played last
        return run

    @property
    def name(self) -> str:
        return self._file.name

    def engage(self, lane: int, fighters: Sequence[int]) -> None:
        campaign = battles.engage(self.campaign, lane, fighters)
        files.delete(self._file.battle_path)  # first, or a crash would leave the last as this one
        self._keep(campaign)

    def take(self, offer: Offer, member: int | None = None) -> None:
        self._keep(offers.take(self.campaign, offer, member))

    def decline(self) -> None:
        self._keep(offers.decline(self.campaign))

    def open_battle(self) -> Runner:
        """The chosen battle, where it was left. Close the runner, and then call `settle`."""
        path = self._file.battle_path
        if not os.path.lexists(path):
            start = battles.opening(self.campaign, built_in().missions, self.profile.settings.name)
            save = SaveFile(path)
            try:
                save.write(Match(start))
            finally:
                save.close()
        runner = self.profile.resume(path)
        self._match = runner.match
        return runner

    def settle(self) -> bool:
        """Take in the result of the battle, if it is over. Returns whether it was."""
        if not (match := self._match) or not match.state.over:
            return False
        self._keep(battles.settle(campaign_content(), self.campaign, match))
        self._match = None
        if self.campaign.over:
            _record(self.profile, self.campaign)
        return True

    def close(self) -> None:
        self._file.close()

    def _read_battle(self) -> None:
        """A damaged one starts again, since a player on a server has no way to mend it."""
        path = self._file.battle_path
        if not (self.campaign.engagement and os.path.lexists(path)):
            return
        files.read_bytes(path, files.BIGGEST_SAVE)  # a disk's refusal is no damage, and may pass
        try:
            match = read_save(path)
            if match.state.seed != battles.battle_seed(self.campaign):
                raise FileError(path, "it holds another game")
        except FileError as error:
            aside = self._file.set_battle_aside()
            kept = "" if self.profile.remote else f" The file is kept as {printable(str(aside))}."
            again = "The battle starts again, with the same dice, as its file cannot be used"
            self.warning = f"{again}: {error.cause}.{kept}"
        else:
            self._match = match

    def _keep(self, campaign: Campaign) -> None:
        self._file.write(campaign)
        self.campaign = campaign


def path_to_resume(profile: PlayerProfile, name: str, seed: int | None = None) -> Path | None:
    """The campaign of that name or, with no name and no seed, the unfinished one played last."""
    if name:
        path = campaign_path(profile.campaigns_folder, name)
        return path if os.path.lexists(path) else None
    found = last_unfinished_campaign(profile.campaigns_folder) if seed is None else None
    return found.path if found else None


def _counts_as_lost(campaign: Campaign | None) -> bool:
    """Whether deleting it would: it is unfinished, and a battle has been chosen."""
    return bool(campaign and not campaign.over and (campaign.results or campaign.engagement))


def deletion_warning(info: CampaignInfo) -> str:
    return "It cannot be brought back." + " It counts as lost." * _counts_as_lost(info.campaign)


def abandon(profile: PlayerProfile, info: CampaignInfo) -> None:
    delete_campaign(info.path)
    if info.campaign and _counts_as_lost(info.campaign):
        _record(profile, info.campaign)


def _record(profile: PlayerProfile, campaign: Campaign) -> None:
    """A record that cannot be read says so on its own page, and must not stop a campaign."""
    key, won = (campaign.organization.id, campaign.difficulty.id), campaign.phase == "won"
    with suppress(GameError):
        change_record(profile.folder, lambda record: record.with_campaign(*key, won=won))
