"""Army files, and a player's folder of them."""

from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from engine import limits
from engine.cards.armies import Army, ArmyBuild, Recruit
from engine.cards.characters import Advantage, Cards, Character
from engine.cards.options import find_option, with_options
from engine.cards.vocabulary import Rules
from saves import files
from saves.codec import structure
from saves.errors import Fault, FileError, at, naming
from saves.kinds import check_kind
from saves.packs import find_card

MOST_POINTS = 9999


class _StoredRecruit(Struct, frozen=True, kw_only=True):
    character: str
    cards: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    summons: tuple[str, ...] = ()


class _ArmyFile(Struct, frozen=True, kw_only=True):
    name: str
    points: int
    build: ArmyBuild
    rules: Rules = "basic"
    about: str = ""
    cards: tuple[str, ...] = ()
    units: tuple[_StoredRecruit, ...] = ()


def read_army(path: Path, cards: Cards) -> Army:
    """It may still break the army rules: `engine.cards.armies.faults` says."""
    return army_from_text(files.read_text(path), cards, path)


def army_from_text(text: str, cards: Cards, source: object = "the army") -> Army:
    with naming(source, text):
        check_kind(table := files.parse_toml(text, source), "an army")
        written = structure(table, _ArmyFile)
        if not 0 < written.points <= MOST_POINTS:
            raise Fault(f"must be 1 to {MOST_POINTS}, not {written.points}", "points")
        if len(written.units) > (most := limits.MOST_UNITS_A_SEAT):
            raise Fault(f"{len(written.units)} units; the limit is {most}", "units")
        units = []
        for number, unit in enumerate(written.units, 1):
            with at(f"units {number}"):
                character = find_character(cards, unit.character, unit.options)
                held = find_advantages(cards, unit.cards)
                units.append(Recruit(character, held, find_summons(cards, unit.summons)))
        return Army(
            name=written.name,
            points=written.points,
            build=written.build,
            rules=written.rules,
            about=written.about,
            cards=find_advantages(cards, written.cards),
            units=tuple(units),
        )


def find_character(cards: Cards, name: str, options: tuple[str, ...] = ()) -> Character:
    """With these options, and the cheapest pilot if it needs one and they name none."""
    card = find_card(cards.characters, name, "character")
    return with_options(card, [find_option(card, option) for option in options])


def find_summons(cards: Cards, names: tuple[str, ...]) -> tuple[Character, ...]:
    with at("summons"):
        if len(names) >= (most := limits.MOST_UNITS_A_SEAT):
            raise Fault(f"{len(names)} summons; the limit is {most - 1}")
        return tuple(find_card(cards.characters, name, "summon") for name in names)


def recruit_keys(recruit: Recruit) -> dict[str, object]:
    """As an army file has them, without the empty ones."""
    lists = {
        "options": [option.id for option in recruit.character.picked],
        "cards": [card.id for card in recruit.cards],
        "summons": [summon.id for summon in recruit.summons],
    }
    return {"character": recruit.character.card_id} | {k: ids for k, ids in lists.items() if ids}


def find_advantages(cards: Cards, names: tuple[str, ...]) -> tuple[Advantage, ...]:
    with at("cards"):
        if len(names) > (most := limits.MOST_CARDS_A_SEAT):
            raise Fault(f"{len(names)} cards; the limit is {most}")
        return tuple(find_card(cards.advantages, name, "advantage card") for name in names)


def army_text(army: Army) -> str:
    def keys(cards: tuple[Advantage, ...], **others: object) -> str:
        table = {**others, "cards": [card.id for card in cards]}
        return files.toml_text(
            {key: value for key, value in table.items() if value not in ("", [])}
        )

    head = keys(
        army.cards, points=army.points, build=army.build, rules=army.rules, about=army.about
    )
    units = (f"\n[[units]]\n{files.toml_text(recruit_keys(u))}" for u in army.units)
    return files.toml_text({"name": army.name}) + head + "".join(units)


class StoredArmy(NamedTuple):
    path: Path
    army: Army | None
    error: FileError | None = None


class ArmyFolder:
    """A folder of armies, each in a file named after it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def armies(self, cards: Cards) -> list[StoredArmy]:
        """A file that cannot be read is listed with its error, and hides no other."""
        found = []
        for path in files.toml_files(self.folder):
            try:
                found.append(StoredArmy(path, read_army(path, cards)))
            except FileError as error:
                found.append(StoredArmy(path, None, error))
        return found

    def path_for(self, name: str) -> Path:
        return self.folder / files.file_name(name)

    def save(self, army: Army, replacing: Path | None = None) -> Path:
        """`replacing` is the file that was being edited. No other is ever overwritten."""
        path = self.path_for(army.name)
        if path != replacing and path.exists():
            raise FileError(path, f'there is already an army called "{army.name}"')
        files.write_atomically(path, army_text(army))
        if replacing and replacing.exists() and not replacing.samefile(path):
            files.delete(replacing)
        return path

    def delete(self, path: Path) -> None:
        files.delete(path)
