from msgspec.structs import replace

from engine.cards.abilities import Ability, Condition
from engine.cards.armies import Army, Recruit
from engine.cards.army_notes import notes
from tests.helpers import advantage, character, effect, plus

LUCKY = Ability(name="Lucky", effects=(plus("damage", 5, when=Condition(attack=("critical",))),))
KEEN = Ability(name="Keen", effects=(effect("grant", innate="critical-mastery"),))


def army(*cards, **keys):
    recruit = Recruit(character("Wren", abilities=(LUCKY,), **keys), cards)
    return Army(name="A", points=100, build="faction", rules="basic", units=(recruit,))


def test_an_ability_that_waits_for_a_critical_that_cannot_come_is_named():
    (note,) = notes(army())
    assert "Wren" in note and "Lucky" in note


def test_nothing_is_said_where_criticals_can_come():
    assert notes(replace(army(), rules="full")) == []
    assert notes(army(innate=("critical-mastery",))) == []
    assert notes(army(advantage("Lens", KEEN))) == []
