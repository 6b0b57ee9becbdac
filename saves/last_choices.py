"""last-choices.toml: what the menu offers again the next time.

All of it can be chosen again, so a file that cannot be read or written is passed over.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.cards.vocabulary import Rules
from engine.errors import GameError
from engine.model.records import Bot
from saves.codec import structure, unstructure
from saves.files import read_toml, toml_text, write_atomically


class SeatChoices(Struct, frozen=True, kw_only=True):
    name: str = ""
    bot: Bot | None = None
    team: int | None = None
    army: tuple[str, ...] = ()
    """The lines of the army's file, or none for a random one."""


class NewGameChoices(Struct, frozen=True, kw_only=True):
    map: str = ""
    """Its id, or nothing for a generated one."""
    mission: str = ""
    points: int
    rules: Rules
    turns: int
    deployed: bool
    referee: bool | None = None
    seats: tuple[SeatChoices, ...]


class LastChoices(Struct, frozen=True, kw_only=True):
    quick_level: Bot | None = None
    """None until the first quick game."""
    quick_mission: str = ""
    organization: str = ""
    difficulty: str = "normal"
    new_game: NewGameChoices | None = None


def last_choices(folder: Path) -> LastChoices:
    try:
        return structure(read_toml(folder / "last-choices.toml"), LastChoices)
    except GameError:
        return LastChoices()


def remember(folder: Path, **changes: Any) -> None:
    text = toml_text(unstructure(replace(last_choices(folder), **changes)))
    with suppress(GameError):
        write_atomically(folder / "last-choices.toml", text)
