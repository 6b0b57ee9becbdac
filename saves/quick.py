"""The quick game, and seeds for new games."""

from os import urandom

from engine.model.dice import seed_from
from engine.model.records import Bot, Player
from engine.model.state import State
from engine.play.start import new_game
from saves.library import built_in

QUICK_MAP, QUICK_ARMIES = "crossing", ("light-150", "dark-150")


def new_seed(number: int | None = None) -> str:
    """Secret and unguessable, unless a number asks for a game that can be repeated."""
    return urandom(16).hex() if number is None else seed_from(number)


def quick_game(seed: str | None = None, name: str = "", level: Bot = "normal") -> State:
    """Already deployed, against the computer, with the person to act first."""
    library = built_in()
    mine, theirs = (library.armies[army] for army in QUICK_ARMIES)
    sides = [(Player(name or "Player"), mine), (Player("Computer", bot=level), theirs)]
    battlefield = library.maps[QUICK_MAP]
    return new_game(
        battlefield, sides, seed or new_seed(), name="Quick game", first=1, deployed=True
    )
