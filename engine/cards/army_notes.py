"""What a player should know about an army, though it breaks no rule."""

from engine.cards.abilities import Ability
from engine.cards.armies import Army
from engine.cards.characters import Advantage, Character
from engine.text import listed


def notes(army: Army) -> list[str]:
    """Abilities that wait for criticals, where the basic rules give their unit none."""
    everything = _abilities(*army.characters, *army.all_cards)
    granted = (e for ability in everything for e in ability.all_effects() if e.to != "self")
    if army.rules == "full" or any(effect.innate == "critical-mastery" for effect in granted):
        return []
    found = []
    for unit in army.units:
        abilities = _abilities(unit.character, *unit.cards)
        idle = [ability.name for ability in abilities if _needs_a_critical(ability)]
        if idle and not _makes_criticals(unit.character, abilities):
            found.append(
                f"{unit.character.name} never makes a critical under the basic rules, "
                f"so {listed(idle)} can do less than the card says"
            )
    return found


def _abilities(*cards: Character | Advantage) -> list[Ability]:
    return [ability for card in cards for ability in card.abilities]


def _needs_a_critical(ability: Ability) -> bool:
    own = [effect for effect in ability.all_effects() if effect.on not in ("attacked", "damaged")]
    conditions = (ability.when, *(effect.when for effect in own)) if own else ()
    return any(when and "critical" in when.attack for when in conditions)


def _makes_criticals(character: Character, abilities: list[Ability]) -> bool:
    effects = (effect for ability in abilities for effect in ability.all_effects())
    return "critical-mastery" in character.innate or any(
        effect.innate == "critical-mastery" or effect.do == "critical" for effect in effects
    )
