"""config.toml. The menu needs it before its first frame, so it is read without cattrs."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, get_args

from engine.text import slug
from saves import values
from saves.errors import Fault, at, naming
from saves.files import read_toml, toml_text, write_atomically

Theme = Literal["dark", "light", "colour-blind"]
Colours = Literal["auto", "truecolor", "256", "16", "none"]
Pace = Literal["slow", "normal", "fast", "instant"]


class Settings(NamedTuple):
    name: str = ""
    theme: Theme = "dark"
    ascii: bool = False
    colours: Colours = "auto"
    pace: Pace = "normal"
    bell: bool = True
    tutorial_offered: bool = False
    lessons_done: tuple[str, ...] = ()
    keys: Mapping[str, str] = MappingProxyType({})
    """The key for each action that the player has moved."""


def load_settings(folder: Path) -> Settings:
    """The defaults where there is no file; FileError for a broken one."""
    path = folder / "config.toml"
    if not path.is_file():
        return Settings()
    found = {}
    with naming(path):
        for key, value in values.by_key(read_toml(path), Settings._fields).items():
            with at(key):
                found[key] = _read(key, value)
    return Settings(**found)


def _read(key: str, value: Any) -> Any:
    kind = Settings.__annotations__[key]
    if kind in (Theme, Colours, Pace):
        return values.one_of(value, get_args(kind))
    if key == "keys":
        if not isinstance(value, dict):
            raise Fault(f"must be a table, not {values.described(value)}")
        return {slug(action): values.name(typed) or "space" for action, typed in value.items()}
    if key == "lessons_done":
        return tuple(map(values.name, value if isinstance(value, list) else [value]))
    return values.yes_or_no(value) if kind is bool else values.name(value)


def save_settings(folder: Path, settings: Settings) -> None:
    """A file that cannot be read is refused, since it holds somebody's edits."""
    if load_settings(folder) != settings:
        table = {**settings._asdict(), "keys": dict(settings.keys)}
        write_atomically(folder / "config.toml", toml_text(table))
