"""The lessons that come with the game, in order."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.cards.characters import Cards
from engine.model.dice import seed_from
from engine.play.match import Match
from saves.codec import structure
from saves.errors import Fault, naming
from saves.files import read_toml, toml_files
from saves.lessons import Lesson
from saves.library import CONTENT
from saves.scenarios import Scenario, start_scenario


class Chapter(NamedTuple):
    number: int
    id: str
    """What the settings know it by: its file's name without the number."""
    scenario: Scenario
    lesson: Lesson

    def new_match(self) -> Match:
        # With no library, a change to the built-in cards cannot reach a lesson.
        return Match(start_scenario(self.scenario, Cards, seed_from(self.id)))


def read_chapter(path: Path, number: int) -> Chapter:
    with naming(path):
        scenario = structure(read_toml(path), Scenario)
        if scenario.lesson is None:
            raise Fault('the key "lesson" is missing')
    return Chapter(number, path.stem.lstrip("0123456789-"), scenario, scenario.lesson)


@cache
def course() -> tuple[Chapter, ...]:
    paths = sorted(toml_files(CONTENT / "lessons"))
    return tuple(read_chapter(path, number) for number, path in enumerate(paths, 1))
