"""The plain lobby's commands for looking at armies, cards, maps and missions."""

from collections.abc import Iterator

from engine.cards.armies import Army, faults
from engine.cards.characters import Advantage, Character
from engine.cards.search import matches
from engine.errors import Refused, suggest
from engine.text import counted, slug
from saves.armies import army_text, read_army
from tui.control.profile import PlayerProfile
from tui.plain.lobby.verbs import Lines, Verb, require_yes
from tui.plain.words import printed_card_lines

MOST_CARDS_LISTED = 60


class ArmyVerbs:
    def __init__(self, profile: PlayerProfile) -> None:
        self._profile = profile

    def verbs(self) -> list[Verb]:
        return [
            Verb("armies", "your armies and the ready ones; put-army stores one", self._list),
            Verb("army ARMY", "an army, as a file to edit and store", self._show),
            Verb("delete-army ARMY", "delete one of yours", self._delete),
            Verb("cards WORDS", "the cards that match; a single one in full", self._cards),
            Verb("maps", "the maps", self._maps),
            Verb("missions", "the missions", self._missions),
        ]

    def named(self, name: str) -> Army:
        """One of the player's own, or else a ready one. What is typed is never a path."""
        library, own = self._profile.library, self._profile.shelf.path_for(name)
        if own.exists():
            return read_army(own, library.cards)
        for key, army in library.armies.items():
            if slug(name) in (key, slug(army.name)):
                return army
        advice = suggest(name, library.armies) or "; armies lists them"
        raise Refused(f'there is no army called "{name[:40]}"{advice}')

    def _list(self, _: str) -> Iterator[str]:
        library = self._profile.library
        for path, army, error in self._profile.shelf.armies(library.cards):
            yield f"{path.stem}: yours, {_summary(army) if army else error and error.cause}"
        yield from (f"{key}: {_summary(army)}" for key, army in library.armies.items())

    def _show(self, name: str) -> Lines:
        army = self.named(name)
        return [*army_text(army).splitlines(), *(f"# It breaks a rule: {f}" for f in faults(army))]

    def _delete(self, text: str) -> Lines:
        name = text.removesuffix(" yes")
        if not (path := self._profile.shelf.path_for(name)).exists():
            raise Refused(f'you have no army called "{name[:40]}"')
        require_yes(text[len(name) + 1 :], f"delete-army {path.stem}", "It is gone for good.")
        self._profile.shelf.delete(path)
        return [f"{path.stem} is deleted."]

    def _cards(self, words: str) -> Lines:
        cards = self._profile.library.cards
        every: list[Character | Advantage] = [*cards.characters.values()]
        every += cards.advantages.values()
        found = [card for card in every if slug(words) in (card.id, slug(card.name))]
        found = found[:1] or [card for card in every if matches(card, words)]
        if len(found) == 1:
            return printed_card_lines(found[0])
        lines = [f"{card.id}: {card.name}" for card in found[:MOST_CARDS_LISTED]]
        more = len(found) - len(lines)
        return lines + [f"And {more} more."] * bool(more) or ["No card matches."]

    def _maps(self, _: str) -> Iterator[str]:
        for key, found in self._profile.library.maps.items():
            size = f"{found.map.width} by {found.map.height}"
            yield f"{key}: {found.name}, {size}, up to {found.most_seats} seats"

    def _missions(self, _: str) -> Lines:
        return [f"{key}: {m.name}. {m.text}" for key, m in self._profile.library.missions.items()]


def _summary(army: Army) -> str:
    size = f"{counted(len(army.units), 'character')}, {army.cost} of {army.points} points"
    return f"{army.name}, {size}, {army.rules} rules"
