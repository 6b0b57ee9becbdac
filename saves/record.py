"""record.toml: how a player's games against the computer and their campaigns have ended."""

import time
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from engine.campaign.state import Outcome
from engine.model.records import Bot
from saves.codec import structure, unstructure
from saves.errors import naming
from saves.files import read_toml, toml_text, write_atomically
from saves.locks import InUse, Lock

_TRIES = 20
"""Another program holds the lock only for as long as one write takes."""


class GameCount(Struct, frozen=True, kw_only=True):
    mission: str = ""
    """Its name; empty for a plain battle."""
    computer: Bot
    won: int = 0
    drawn: int = 0
    lost: int = 0


class CampaignCount(Struct, frozen=True, kw_only=True):
    organization: str
    difficulty: str
    won: int = 0
    lost: int = 0


class PlayerRecord(Struct, frozen=True, kw_only=True):
    games: tuple[GameCount, ...] = ()
    campaigns: tuple[CampaignCount, ...] = ()

    def with_game(self, mission: str, computer: Bot, outcome: Outcome) -> "PlayerRecord":
        same = (row for row in self.games if (row.mission, row.computer) == (mission, computer))
        old = next(same, GameCount(mission=mission, computer=computer))
        new = replace(old, **{outcome: getattr(old, outcome) + 1})
        return replace(self, games=(*(row for row in self.games if row is not old), new))

    def with_campaign(self, organization: str, difficulty: str, *, won: bool) -> "PlayerRecord":
        key = organization, difficulty
        same = (row for row in self.campaigns if (row.organization, row.difficulty) == key)
        old = next(same, CampaignCount(organization=organization, difficulty=difficulty))
        new = replace(old, won=old.won + won, lost=old.lost + (not won))
        return replace(self, campaigns=(*(row for row in self.campaigns if row is not old), new))


def read_record(folder: Path) -> PlayerRecord:
    """An empty one where there is no file; FileError for a broken one."""
    path = folder / "record.toml"
    if not path.is_file():
        return PlayerRecord()
    with naming(path):
        return structure(read_toml(path), PlayerRecord)


def change_record(folder: Path, change: Callable[[PlayerRecord], PlayerRecord]) -> None:
    """Raises FileError. A file that cannot be read is left as it is."""
    path = folder / "record.toml"
    for tries_left in reversed(range(_TRIES)):
        try:
            with Lock(path):
                text = toml_text(unstructure(change(read_record(folder))))
                write_atomically(path, text, locked=True)
            return
        except InUse:
            if not tries_left:
                raise
            time.sleep(0.01)
