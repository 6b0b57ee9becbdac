"""A table's armies, and the first position of its game."""

from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random

from msgspec.structs import replace

from engine.cards.armies import Army, faults
from engine.cards.characters import Cards
from engine.cards.fill import random_army
from engine.errors import Refused
from engine.model.records import Player
from engine.model.state import State
from engine.play.start import new_game
from saves.armies import army_from_text, army_text
from saves.errors import FileError
from saves.library import Library
from saves.quick import new_seed
from saves.server.records import GameTable, TableSeat, TableSettings
from tui.control.new_game import reserves


def army_lines(army: Army) -> tuple[str, ...]:
    return tuple(filter(None, army_text(replace(army, about="")).splitlines()))


def army_of(chair: TableSeat, cards: Cards) -> Army | None:
    """None with no army, or with one whose cards the host has since taken away."""
    try:
        return army_from_text("\n".join(chair.army), cards) if chair.army else None
    except FileError:
        return None


def why_not_army(army: Army, terms: TableSettings) -> str | None:
    return next(iter(faults(replace(army, points=terms.points, rules=terms.rules))), None)


def computer_armies(library: Library, terms: TableSettings) -> Iterator[Army]:
    """Ready armies of the right size, or else two random ones: building more would be slow."""
    chance = Random(new_seed())
    sized = (army for army in library.armies.values() if army.points == terms.points)
    ready = [army for army in sized if not why_not_army(army, terms)]
    chance.shuffle(ready)
    return cycle(
        ready or (random_army(library.cards, terms.points, terms.rules, chance) for _ in range(2))
    )


def start_position(table: GameTable, library: Library, name_of: Callable[[str], str]) -> State:
    terms, sides = table.terms, []
    if terms.map not in library.maps:
        raise Refused("this table's map is no longer on the server")
    if terms.mission and terms.mission not in library.missions:
        raise Refused("this table's mission is no longer on the server")
    spare = computer_armies(library, terms)
    computers = sum(bool(chair.bot) for chair in table.chairs)
    for seat, chair in enumerate(table.chairs, 1):
        name = name_of(chair.member) if chair.member else "Computer" + f" {seat}" * (computers > 1)
        army = army_of(chair, library.cards)
        if army is None and not chair.bot:
            raise Refused(f"{name} must choose another army: its cards are no longer here")
        sides.append((Player(name, chair.team, chair.bot), army or next(spare)))
    armies = [army for _, army in sides]
    referee = terms.referee == "on" or (
        terms.referee == "auto" and any(army.needs_referee for army in armies)
    )
    return new_game(
        library.maps[terms.map], sides, new_seed(), name=terms.name, rules=terms.rules,
        turns=terms.turns, points=terms.points, referee="approve" if referee else "off",
        reserves=reserves(armies, library.cards) if referee else (), whole_armies=terms.slow,
        mission=library.missions.get(terms.mission),
    )  # fmt: skip
