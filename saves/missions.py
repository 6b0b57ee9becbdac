"""Mission files."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from engine.cards.characters import Cards
from engine.errors import suggest
from engine.play.missions import Mission
from engine.text import slug
from saves.codec import structure
from saves.errors import Fault, at, naming
from saves.files import read_toml
from saves.kinds import check_kind
from saves.packs import cards_of, find_card


def read_mission(path: Path, cards: Cards) -> Mission:
    """The mission takes a copy of each of `cards` that its extra units need."""
    table = read_toml(path)
    with naming(path):
        check_kind(table, "a mission")
        mission = structure(table, Mission)
        known = cards.characters | cards_of(mission.characters, ()).characters
        with at("units"):
            found = [find_card(known, extra.character, "character") for extra in mission.units]
        pairs = zip(mission.units, found, strict=True)
        return replace(
            mission,
            id=mission.id or slug(path.stem) or slug(mission.name),
            units=tuple(replace(extra, character=card.id) for extra, card in pairs),
            characters=tuple(dict.fromkeys(found)),
        )


def find_mission(missions: Mapping[str, Mission], typed: str) -> Mission:
    """By its id or else its name, in any case and spacing."""
    wanted = slug(typed)
    found = [mission for mission in missions.values() if slug(mission.id) == wanted]
    found += [mission for mission in missions.values() if slug(mission.name) == wanted]
    if not found:
        hint = suggest(wanted, missions) or f"; the missions are {', '.join(missions)}"
        raise Fault(f'there is no mission "{typed[:60]}"{hint}')
    return found[0]
