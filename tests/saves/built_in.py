"""The built-in content, in the lists that its tests go through."""

from engine.cards.summons import calling_ability
from saves.library import built_in

LIBRARY = built_in()
CHARACTERS = list(LIBRARY.cards.characters.values())
ADVANTAGES = list(LIBRARY.cards.advantages.values())
CARDS = CHARACTERS + ADVANTAGES
ABILITIES = [ability for card in CARDS for ability in card.abilities]
ABILITIES += [calling_ability(card) for card in CHARACTERS if card.summon]
EFFECTS = [effect for ability in ABILITIES for effect in ability.all_effects()]
