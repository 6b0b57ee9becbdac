"""Campaigns on disk, and the content that they are drawn from.

A campaign is `campaigns/NAME.toml`. Its latest battle is an ordinary save of the same name in
`campaigns/battles/`, where the list of saved games does not offer it for copying.
"""

import os
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from engine.campaign.band import Drill
from engine.campaign.checks import check_campaign
from engine.campaign.content import CampaignContent, Difficulty, Organization
from engine.campaign.state import Campaign
from engine.text import printable, slug
from saves import files, values
from saves.codec import Codec
from saves.errors import Fault, FileError, at, naming
from saves.library import CONTENT, built_in
from saves.locks import Lock
from saves.positions import card_codec

FORMAT = 1
_FORMAT_KEY = "campaign_format"


@cache
def campaign_content() -> CampaignContent:
    path = CONTENT / "campaign.toml"
    with naming(path):
        return card_codec(built_in().cards).read(files.read_toml(path), CampaignContent)


@cache
def _campaign_codec() -> Codec:
    codec, content = card_codec(built_in().cards), campaign_content()

    def by_id(kind: type, items: Iterable[Any]) -> None:
        known = {item.id: item for item in items}
        codec.refer(kind, lambda name: known[values.one_of(name, known)], lambda item: item.id)

    by_id(Organization, content.organizations)
    by_id(Difficulty, content.difficulties)
    by_id(Drill, content.drills)
    return codec


def read_campaign(path: Path) -> Campaign:
    table = files.read_toml(path)
    with naming(path):
        stated = [key for key in table if slug(key) == slug(_FORMAT_KEY)]
        if not stated:
            raise Fault(f'this is not a campaign: the key "{_FORMAT_KEY}" is missing')
        with at(_FORMAT_KEY):
            number = values.whole_number(table.pop(stated[0]))
        if number != FORMAT:
            raise Fault(f"this release reads campaigns of format {FORMAT}, not {number}")
        campaign = _campaign_codec().read(table, Campaign)
        check_campaign(campaign_content(), campaign)
        return campaign


class CampaignFile:
    """Where one campaign is kept. It holds the file's lock until it is closed."""

    def __init__(self, path: Path) -> None:
        """Raises InUse if it is being played."""
        self.path, self.battle_path = path, path.parent / "battles" / path.name
        self._lock = Lock(path)
        self._lock.take()

    @property
    def name(self) -> str:
        return printable(self.path.stem)

    def write(self, campaign: Campaign) -> None:
        table = {_FORMAT_KEY: FORMAT, **_campaign_codec().write(campaign)}
        files.write_atomically(self.path, files.toml_text(table), locked=True)

    def set_battle_aside(self) -> Path:
        """Move its battle to a name that nothing else has, and return that."""
        path = self.battle_path
        names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        with Lock(path):
            files.rename(path, aside)
        return aside

    def close(self) -> None:
        self._lock.release()


def campaign_path(folder: Path, name: str) -> Path:
    """That of the campaign with this name, whether or not there is one yet."""
    named = (path for path in files.toml_files(folder) if slug(path.stem) == slug(name))
    return next(named, folder / files.file_name(name))


def unused_name(folder: Path, stem: str) -> str:
    names = (stem if number == 1 else f"{stem}-{number}" for number in range(1, 10**6))
    return next(name for name in names if not os.path.lexists(campaign_path(folder, name)))


def delete_campaign(path: Path) -> None:
    file = CampaignFile(path)
    try:
        files.delete(file.battle_path)
        files.delete(path)
    finally:
        file.close()


class CampaignInfo(NamedTuple):
    """A line of the list of campaigns. It has the campaign, or else the error."""

    path: Path
    campaign: Campaign | None = None
    error: FileError | None = None


def list_campaigns(folder: Path) -> Iterator[CampaignInfo]:
    """The one played last comes first. A damaged one hides no other."""
    yield from map(campaign_info, sorted(files.toml_files(folder), key=_last_change, reverse=True))


def last_unfinished_campaign(folder: Path) -> CampaignInfo | None:
    return next((i for i in list_campaigns(folder) if i.campaign and not i.campaign.over), None)


def campaign_info(path: Path) -> CampaignInfo:
    try:
        found = path.stat()
        return _read_info(path, (found.st_ino, found.st_mtime_ns, found.st_size))
    except OSError as error:
        return CampaignInfo(path, error=FileError(path, f"cannot be read: {files.reason(error)}"))


@lru_cache(maxsize=64)
def _read_info(path: Path, stamp: tuple[int, int, int]) -> CampaignInfo:
    """It is read again only when the file's stamp has changed."""
    try:
        return CampaignInfo(path, read_campaign(path))
    except FileError as error:
        return CampaignInfo(path, error=error)


def _last_change(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
