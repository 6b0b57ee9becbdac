"""Cards beside the board, and the keywords under a full one."""

from typing import get_args

import pytest

from engine.cards import vocabulary
from engine.cards.abbreviations import SHORTEST, abbreviated
from engine.cards.summaries import summary
from engine.cards.text import advantage_text
from saves.library import built_in
from tests.helpers import Game, unit
from tui.render import glossary
from tui.render.cards import character_card, full_card_lines, small_card
from tui.theme import Look

CARDS = built_in().cards.characters


def words(lines):
    return " ".join(" ".join(line.plain.strip("│") for line in lines).split())


@pytest.mark.parametrize("width", [29, 45])
def test_a_small_card_has_all_of_each_summary_or_marks_the_cut(width):
    for card in CARDS.values():
        game = Game("Ab", A=unit(card, states={"blind": 1}))
        drawn = words(small_card(Look(), game.state, game["A"], width))
        for ability in card.abilities:
            parts = [summary(ability).opening, *summary(ability)[2:]]
            levels = range(SHORTEST + 1)
            whole = any(all(abbreviated(part, n) in drawn for part in parts) for n in levels)
            assert whole or "…" in drawn or " more" in drawn, (ability.name, drawn)


def test_every_state_and_innate_ability_has_a_meaning_in_the_glossary():
    assert set(glossary.STATES) == set(vocabulary.STATES)
    assert set(glossary.INNATES) == set(get_args(vocabulary.Innate))


def test_a_full_card_explains_the_keywords_that_are_on_it_and_no_others():
    game = Game("Ab", A=unit(CARDS["grimsel-the-ogre"], states={"poison": 1}))
    drawn = words(full_card_lines(Look(), game.state, game["A"], 60))
    for term in ("Damage Resistance: It cannot dodge", "Poison: Each AP", "Thrown:", "Engaged:"):
        assert term in drawn
    assert "Doom:" not in drawn
    assert "Effect: It fails" in words(character_card(Look(), CARDS["sister-maren"], 60))


@pytest.mark.parametrize(
    ("card", "terms"),
    [
        ("early-muster", {"Initiative": "Added to its player's roll for the order of play."}),
        ("last-watch", {}),
    ],
)
def test_a_word_is_explained_only_in_the_sense_that_the_card_uses(card, terms):
    assert dict(glossary.keywords_in(advantage_text(built_in().cards.advantages[card]))) == terms
