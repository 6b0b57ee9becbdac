"""Finding an army, a map or a mission by what was typed: a file's path, or a name."""

import os
from pathlib import Path

from engine.board.maps import Map
from engine.cards.armies import Army
from engine.errors import GameError, suggest
from engine.play.missions import Mission
from engine.text import listed, slug
from saves.armies import ArmyFolder, read_army
from saves.home import data_folder
from saves.library import Library
from saves.missions import find_mission, read_mission
from saves.packs import read_pack_file


def find_army(typed: str, library: Library) -> Army:
    """A file, one of the player's own armies, or a ready one."""
    own = ArmyFolder(data_folder() / "armies").path_for(typed)
    if not os.path.exists(typed) and Path(typed).name == typed:
        if os.path.isfile(own):
            return read_army(own, library.cards)
        if slug(typed) in library.armies:
            return library.armies[slug(typed)]
    return read_army(Path(typed), library.cards)


def find_army_or_suggest(name: str, library: Library) -> Army:
    """As `find_army`, but the error for an unknown name lists or suggests the ready armies."""
    own = ArmyFolder(data_folder() / "armies").path_for(name)
    known = slug(name) in library.armies or os.path.exists(own) or os.path.exists(name)
    if not known and Path(name).name == name and not Path(name).suffix:
        advice = suggest(name, library.armies) or f"; the ready ones are {listed(library.armies)}"
        raise GameError(f'there is no army called "{name}"{advice}')
    return find_army(name, library)


def find_map(name: str, library: Library) -> Map:
    """A known map, or the first one in a file."""
    if slug(name) in library.maps and not os.path.isfile(name):
        return library.maps[slug(name)]
    if not os.path.exists(name):
        raise GameError(f'there is no map called "{name}"; there are {listed(library.maps)}')
    if not (maps := read_pack_file(Path(name)).maps):
        raise GameError(f"{name} holds no map")
    return maps[0]


def mission_named(name: str, library: Library) -> Mission:
    """A known mission, or the one in a file."""
    path = Path(name)
    is_path = os.path.isfile(name) and slug(name) not in library.missions
    if is_path or path.suffix.lower() == ".toml" or path.name != name:
        return read_mission(path, library.cards)
    return find_mission(library.missions, name)
