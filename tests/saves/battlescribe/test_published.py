"""The community's data, where a copy lies beside the project."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

from engine.ai.players import decide
from engine.cards.armies import Army, Recruit
from engine.game import apply
from engine.model.records import Player
from engine.model.view import view
from engine.play.invariants import check_position
from engine.play.start import new_game
from saves.battlescribe.cards import import_cards
from saves.battlescribe.report import Report, shares
from saves.battlescribe.sources import read_documents
from saves.library import built_in
from saves.packs import pack_from_text, pack_text

DATA = Path(__file__).resolve().parents[4] / "shared" / "battlescribe"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="no BattleScribe data beside the project")


@cache
def published():
    return import_cards(read_documents([DATA]), built_in().cards, Report()).cards


def test_every_card_is_imported_and_most_are_automated_throughout():
    cards = published()
    found = shares(cards)
    assert (found["characters"].of, found["advantage cards"].of) == (86, 96)
    assert found["characters"].automated >= 76 and found["advantage cards"].automated >= 84
    assert pack_from_text(pack_text(cards)) == cards
    assert not set(cards.characters) & set(built_in().cards.characters)


def test_all_but_three_automated_cards_have_the_characters_that_they_need():
    cast = published().characters
    cards = [c for c in published().advantages.values() if c.automated and c.kind != "organization"]
    lacking = [
        card.kind
        for card in cards
        if not (set(card.needs) <= set(cast) and any(map(card.suits, cast.values())))
    ]
    assert sorted(lacking) == ["equipment", "team", "team"]


def random_army(chance):
    cards = published()
    held = [card for card in cards.advantages.values() if card.automated and not card.on_army]
    plots = [card for card in cards.advantages.values() if card.on_army]
    cast = chance.sample(list(cards.characters.values()), 4)
    units = tuple(Recruit(character, (chance.choice(held),)) for character in cast)
    return Army(name="A", points=300, build="faction", cards=(chance.choice(plots),), units=units)


def played(seed, bot):
    """The last position, and all that was told on the way."""
    chance = Random(seed)
    field = min(built_in().maps.values(), key=lambda found: len(str(found.map)))
    sides = [(Player(name=name, bot=bot), random_army(chance)) for name in ("Red", "Blue")]
    state = new_game(field, sides, str(seed), rules=("basic", "full")[seed % 2], deployed=True)
    told = []
    while not state.over:
        command = decide(bot, view(state, state.pending.seat), f"{seed} {len(told)}")
        state, events = apply(state, command)
        check_position(state)
        told += events
    return state, told


@pytest.mark.parametrize(("seed", "bot"), [(1, "random"), (2, "random"), (3, "easy")])
def test_computer_games_between_imported_armies_run_to_their_end(seed, bot):
    state, told = played(seed, bot)
    assert state.over
    assert any(event.kind == "use" for event in told)
