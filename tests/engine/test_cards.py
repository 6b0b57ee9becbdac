"""Generated card text, and the checks that refuse a card which could not work."""

import pytest

from engine.cards.abilities import Ability, Condition, EffectOption, Spend, UnitTest
from engine.cards.checks import check_character
from engine.cards.text import advantage_text, heading, innate_names, rules_text
from engine.errors import Invalid
from tests.helpers import ability, advantage, character, effect, plus

HEAL = effect("heal", amount=2)
SHOT = Condition(attack=("ranged",))
EITHER = (
    EffectOption(name="Rest", effects=(HEAL,)),
    EffectOption(name="Rush", effects=(plus("run", 2),)),
)

TEXTS = [
    ("attack", [], {}, "A basic attack."),
    ("attack", [plus("damage", 2), effect("pierce", amount=99)], {},
     "+2 Damage and ignores Armor."),
    ("charge", [effect("dice", amount=2),
                effect("state", state=("shield",), to="self", on="use")], {},
     "+2 attack dice. It gets shield 1."),
    ("attack", [effect("state", state=("poison",), level=2, resist=15),
                effect("ap", amount=-1, resist=15), HEAL], {},
     "On a hit, the target gets poison 2 and loses 1 AP (Effect 15); this unit regains 2 life."),
    ("attack", [effect("throw"), effect("attack")], {"per_game": 2},
     "On dealing damage, the target is thrown. Afterwards, it makes 1 more such attack on the "
     "target. Twice a game."),
    ("attack", [effect("blast", within=0)], {},
     "On a hit, the attack also strikes each other unit in contact with the target."),
    ("charge", [effect("forbid", action="intercept"), effect("forbid", action="dodge")], {},
     "The attack cannot be intercepted. The target cannot dodge."),
    ("attack", [plus("attack", 1, per="spent")], {"spend": Spend(what="ap", most=3)},
     "+1 Attack per extra AP spent. Spend 0 to 3 more AP."),
    ("effect", [plus("defense", 2, to="other-friends", within=4, when=SHOT)], {"upkeep": 1},
     'Each other friend within 4" has +2 Defense against a ranged attack while kept up. '
     "Upkeep 1 AP."),
    ("effect", [effect("cure", state=("harmful",), amount=1)], {"target": "friend", "cost": 0},
     "Pick itself or a friend in its Control Zone. The target loses one of its harmful states. "
     "Once a turn."),
    ("effect", [effect("cost", action="escape", amount=1), effect("set", stat="walk", amount=2)],
     {"target": "enemy", "range": 0},
     "Pick an enemy in contact. The target pays 1 AP more for an escape and has its Walk set to "
     '2" this turn.'),
    ("movement", [effect("teleport", amount=6)], {}, 'It teleports up to 6".'),
    ("dodge", [effect("move", amount=3)], {"when": SHOT},
     'On dodging all damage, it may move up to 3". Only against a ranged attack.'),
    ("reaction", [plus("armor", 3)], {"target": "friend", "range": 2},
     'Use when it or a friend within 2" is attacked. The target has +3 Armor in this attack.'),
    ("passive", [plus("attack", -1, to="enemies", only=UnitTest(classes=("mystic",)))], {"cost": 0},
     "Each enemy in its Control Zone that is a Mystic has -1 Attack."),
    ("passive", [effect("choose", options=EITHER, on="upkeep")], {"cost": 0},
     'In Upkeep, choose Rest (it regains 2 life) or Rush (it has +2" Run this turn).'),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "effects", "keys", "text"), TEXTS)
def test_rules_text_is_generated_from_the_effects(kind, effects, keys, text):
    assert rules_text(ability("It", kind, *effects, **{"cost": 1, **keys})) == text


def test_a_heading_has_the_type_the_kind_and_the_range():
    bolt = ability(
        "Bolt",
        "distance-attack",
        plus("attack", 1, when=SHOT),
        effect("state", state=("blind", "slow")),
        type="ki",
        range=16,
    )
    assert heading(bolt) == 'Ki distance attack, 16"'


def test_an_ability_with_only_text_keeps_it_and_is_marked():
    rite = Ability(name="Rite", kind="effect", text="As you like.")
    assert (rules_text(rite), rite.automated) == ("As you like.", False)


def test_an_advantage_card_says_whom_it_is_for_and_its_terms():
    tonic = advantage(
        "T", ability("T", "effect", HEAL), discard=True, only=UnitTest(faction=("dark",))
    )
    muster = advantage("M", ability("M", "passive", plus("initiative", 2)), kind="plot", copies=1)
    assert advantage_text(tonic) == "It regains 2 life. Only for a character that is Dark. One use."
    assert (
        advantage_text(muster) == "For the army: +2 Initiative. At most 1 an army. Starts revealed."
    )


def test_innate_abilities_are_named():
    card = character(range=16, innate=("flight",), immune=("doom",), zone=12)
    assert innate_names(card) == [
        'Ranged Attack 16"',
        "Flight",
        "Immunity (doom)",
        'Control Zone 12"',
    ]


@pytest.mark.parametrize(
    ("do", "keys", "key"),
    [
        ("modify", {"amount": 1}, "stat"),
        ("hide", {"amount": 1}, "amount"),
        ("heal", {"amount": -1}, "amount"),
        ("heal", {"amount": 1, "lasts": "turn"}, "lasts"),
        ("heal", {"amount": 1, "within": 2}, "to"),
        ("blast", {}, "within"),
        ("attack", {"amount": 9}, "amount"),
        ("state", {"state": ("harmful",)}, "state"),
        ("cost", {"action": "heal", "amount": 1}, "action"),
        ("choose", {"options": EITHER[:1]}, "options"),
    ],
)
def test_an_effect_with_the_wrong_keys_is_refused_naming_the_key(do, keys, key):
    with pytest.raises(Invalid) as caught:
        effect(do, **keys)
    assert caught.value.key == key


@pytest.mark.parametrize(
    ("kind", "effects", "keys", "reason"),
    [
        ("effect", [], {}, "needs effects"),
        ("distance-attack", [], {}, "needs one"),
        ("attack", [], {"target": "friend"}, "can be enemy"),
        ("passive", [HEAL], {}, "needs a trigger"),
        ("passive", [plus("armor", 1)], {"cost": 1}, "costs nothing"),
        ("passive", [effect("throw", on="miss")], {}, "must follow damage"),
        ("passive", [effect("heal", amount=1, on="after", to="target")], {}, "no unit to go to"),
        ("effect", [HEAL], {"upkeep": 1}, "no effect lasts"),
        ("effect", [effect("heal", amount=1, on="hit")], {}, "can be on use"),
        ("effect", [plus("life", 1)], {}, "lasts the game"),
        ("effect", [plus("armor", 1, per="spent")], {}, "has no spend"),
        ("reaction", [HEAL], {"trigger": "removed"}, "cannot react"),
    ],
)
def test_an_ability_that_could_not_work_is_refused(kind, effects, keys, reason):
    with pytest.raises(Invalid, match=reason):
        ability("It", kind, *effects, **keys)


@pytest.mark.parametrize(
    "keys",
    [
        {"life": 0},
        {"armor": -1},
        {"classes": ()},
        {"abilities": (Ability(name="A", text="x"),) * 2},
    ],
)
def test_an_impossible_character_is_refused_naming_the_key(keys):
    with pytest.raises(Invalid) as caught:
        check_character(character(**keys))
    assert [caught.value.key] == list(keys)
