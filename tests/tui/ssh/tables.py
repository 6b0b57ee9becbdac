"""Tables put into a server's folder with their game already under way."""

from engine.cards.abilities import Ability
from engine.cards.characters import Advantage
from engine.play.match import Match
from saves.games import SaveFile
from saves.server.records import GameTable, TableSeat, TableSettings
from tests.helpers import Game, ability, character, effect, unit

SECRETS = {1: "Quillon", 2: "Zephyrine"}
"""A word from the name of each seat's face-down card, and of its ability."""
_RIDDLE = Ability(name="Riddle", cost=1, text="An enemy who cannot answer loses 3 life.")


def _charm(word):
    power = ability(f"{word} Surge", "effect", effect("heal", amount=1), cost=1)
    return Advantage(
        id=word.lower(), name=f"{word} Charm", kind="equipment", cost=5, abilities=(power,)
    )


def duel(store, first, second, **terms):
    """Ash on b2 faces Birch on c2, and seat 1 is to act."""
    game = Game(
        "..... .Ab.. .....",
        referee="approve" if terms.get("referee") == "on" else "off", dice=[6, 2, 6, 2, 6, 2],
        A=unit(character("Ash", abilities=(_RIDDLE,)), cards=[_charm(SECRETS[1])]),
        b=unit(character("Birch"), cards=[_charm(SECRETS[2])]),
    )  # fmt: skip
    number = store.last_number() + 1
    save = SaveFile(store.game_path(number))
    save.write(Match(game.state))
    save.close()
    chairs = tuple(TableSeat(member=member, ready=True) for member in (first, second))
    terms = TableSettings(name="Duel", map="crossing", **terms)
    store.write_table(
        GameTable(number=number, host=first, terms=terms, chairs=chairs, started=True)
    )
    return number
