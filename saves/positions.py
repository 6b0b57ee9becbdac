"""A position as a table, and the changes between two of them."""

from functools import partial
from typing import Any

from engine.cards.abilities import Ability
from engine.cards.characters import Advantage, Cards, Character
from engine.model.records import Setup
from engine.model.state import State
from engine.model.steps import Step
from engine.play.invariants import check_position
from saves import values
from saves.codec import Codec
from saves.errors import Fault
from saves.files import Table
from saves.packs import cards_of, find_card
from saves.step_forms import read_step, write_step

_ITEMISED = ("units", "seats", "cards")


def cards_in(state: State) -> Cards:
    """All that a game can ever use."""
    characters = [*(unit.character for unit in state.units), *state.setup.reserves]
    advantages = [held.card for held in state.cards if held.card]
    return cards_of(dict.fromkeys(characters), dict.fromkeys(advantages))


def card_codec(cards: Cards) -> Codec:
    """One that stores these cards by their ids."""
    codec = Codec()
    codec.refer(
        Character,
        lambda name: find_card(cards.characters, values.text(name), "character"),
        lambda card: card.id,
    )
    codec.refer(
        Advantage,
        lambda name: find_card(cards.advantages, values.text(name), "advantage card"),
        lambda card: card.id,
    )
    return codec


class Positions:
    """Writes and reads one game's positions. Its cards are stored once, and referred to by id."""

    def __init__(self, cards: Cards) -> None:
        self.tables = tables = card_codec(cards)
        self._abilities = {
            f"{kind} {card.id} {ability.id}".rstrip(): ability
            for kind, shelf in (("character", cards.characters), ("advantage", cards.advantages))
            for card in shelf.values()
            for ability in (card.powers if isinstance(card, Advantage) else card.abilities)
        }
        self._references = {ability: name for name, ability in reversed(self._abilities.items())}
        tables.refer(Ability, self._read_ability, self._write_ability)
        tables.refer(Step, partial(read_step, tables), partial(write_step, tables))

    def _write_ability(self, ability: Ability) -> Any:
        """One made up by the referee's hand is on no card, so it is written out."""
        return self._references.get(ability) or self.tables.write_record(ability)

    def _read_ability(self, value: object) -> Ability:
        if not isinstance(value, str):
            return self.tables.read_record(value, Ability)
        if (name := " ".join(value.lower().split())) not in self._abilities:
            raise Fault(f"{values.described(value)} is on no card in this save")
        return self._abilities[name]

    def write(self, state: State) -> Table:
        return self.tables.write_record(state, "setup")

    def read(self, table: object, setup: Setup) -> State:
        """Refuses a position that no game could reach."""
        try:
            state = self.tables.read_record(table, State, setup=setup)
            check_position(state)
        except (LookupError, AssertionError, ValueError):
            raise Fault("its parts do not fit together") from None
        if not state.seed:
            raise Fault('the key "seed" is missing')
        if any(held.card is None for held in state.cards):
            raise Fault('the key "card" is missing', "cards")
        return state


def flattened(position: Table) -> Table:
    """Each unit's, seat's and card's keys stand alone, as in "units.3.life"."""
    flat = {key: value for key, value in position.items() if key not in _ITEMISED}
    for key in _ITEMISED:
        items = position.get(key, ())
        flat[key] = len(items)
        for place, item in enumerate(items):
            flat |= {f"{key}.{place}.{name}": value for name, value in item.items()}
    return flat


def unflattened(flat: Table) -> Table:
    position = {key: value for key, value in flat.items() if "." not in key and value is not None}
    for key in _ITEMISED:
        position[key] = [{} for _ in range(min(position[key], 1000))]
    for path, value in flat.items():
        if "." in path and value is not None:
            key, place, name = path.split(".")
            position[key][int(place)][name] = value
    return position


def changes(before: Table, after: Table) -> Table:
    """Between flattened positions. A key that has gone back to its default is None."""
    gone = {key: None for key in before if key not in after}
    return {key: value for key, value in after.items() if before.get(key) != value} | gone


def with_changes(flat: Table, series: list[Table]) -> Table:
    return flat | {key: value for change in series for key, value in change.items()}
