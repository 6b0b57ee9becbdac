"""Finding cards by words."""

from functools import lru_cache

from engine.cards.army_text import army_rules
from engine.cards.characters import Advantage, Character
from engine.cards.text import NOT_AUTOMATED, advantage_text, heading, innate_names, rules_text
from engine.text import slug

_SPELLINGS = {"defence": "defense", "armour": "armor", "neutral": "unaligned"}


def matches(card: Character | Advantage, words: str) -> bool:
    """Whether every word is somewhere on the card, in any case and without its accents."""
    return all(_SPELLINGS.get(word, word) in _words_on(card) for word in slug(words).split("-"))


@lru_cache(maxsize=4096)
def _words_on(card: Character | Advantage) -> str:
    parts = [card.id, card.name]
    if isinstance(card, Advantage):
        parts += [card.kind, advantage_text(card), "" if card.automated else NOT_AUTOMATED]
        return slug(" ".join(parts))
    parts += [card.faction, card.organization or "wanderer", *card.classes, *innate_names(card)]
    parts += [card.role or "", card.team or ""]
    parts += [*army_rules(card), *(option.name for option in card.options)]
    for ability in card.abilities:
        parts += [ability.name, heading(ability), rules_text(ability)]
        parts += [] if ability.automated else [NOT_AUTOMATED]
    return slug(" ".join(parts))
