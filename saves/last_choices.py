"""last-choices.toml: what the menu offers again the next time.

All of it can be chosen again, so a file that cannot be read or written is passed over.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from engine.cards.vocabulary import Rules
from engine.errors import GameError
from engine.model.records import Bot
from saves.codec import structure, unstructure
from saves.files import read_toml, toml_text, write_atomically


@frozen(kw_only=True)
class SeatChoices:
    name: str = ""
    bot: Bot | None = None
    team: int | None = None
    army: tuple[str, ...] = ()
    """The lines of the army's file, or none for a random one."""


@frozen(kw_only=True)
class NewGameChoices:
    map: str = ""
    """Its id, or nothing for a generated one."""
    mission: str = ""
    points: int
    rules: Rules
    turns: int
    deployed: bool
    referee: bool | None = None
    seats: tuple[SeatChoices, ...]


@frozen(kw_only=True)
class LastChoices:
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
    text = toml_text(unstructure(evolve(last_choices(folder), **changes)))
    with suppress(GameError):
        write_atomically(folder / "last-choices.toml", text)
