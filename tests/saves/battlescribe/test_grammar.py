import pytest

from engine.cards.abilities import Ability, Condition, Effect, Spend, UnitTest
from engine.rules.sweeps import Sweep
from saves.battlescribe.headers import Header, passages, read_header
from saves.battlescribe.translation import SourceContext, translate

WREN = SourceContext(
    "Wren Oakhart", {"damage": 9, "defense": 12}, ("First Step: Heron",), ("Frenzy",)
)
ATTACK, SHOT = "ooo — Cut (Ki, Attack)", "ooo — Cut (Ki, Ranged Attack)"
CHARGE, DODGE = "ooo — Cut (Ki, Charge)", "ooo — Cut (Ki, Dodge)"
EFFECT, REACTIVE = "ooo — Cut (Ki, Effect)", "ooo — Cut (Ki, Effect, Reactive)"
MORE, PASSIVE = "ooo+ — Cut (Ki, Attack)", "Cut"


def read(title, text, context=WREN):
    (passage,) = passages(title, text)
    return translate(passage, context)


def plus(stat, amount, **keys):
    return Effect(do="modify", stat=stat, amount=amount, **keys)


def gets(state, level, **keys):
    return Effect(do="state", state=(state,), level=level, **keys)


@pytest.mark.parametrize(
    ("line", "header"),
    [
        (ATTACK, Header("Cut", "attack", "ki", 3)),
        ("oo - Cut (Attack, Magic) ", Header("Cut", "attack", "magical", 2)),
        ("00–Cut (Subterfuge,Ranged Attack", Header("Cut", "distance-attack", "subterfuge", 2)),
        ("o+ — Cut (Special Effect, Reactive)", Header("Cut", "effect", None, 1, True, True)),
        ("o — Cut: Two (Ki, Counterattack))", Header("Cut: Two", "counter", "ki", 1)),
        ("o — Cut (Magic, Sniff)", Header("Cut", None, "magical", 1, odd=True)),
        ("oo — Cut", Header("Cut", None, None, 2)),
        ("Oak Skin (old)", Header("Oak Skin (old)")),
    ],
)
def test_headers(line, header):
    assert read_header(line) == header


@pytest.mark.parametrize(
    "text",
    [
        "Distance (14 inches).", "Distance 14 inches.", "Distance (14 Inches)", "Distance 14.",
        "Ranged (14 In.)", "Ranged (14 inches).", "Distance (14 Inch.).", "Distance (14 inch),",
        "Distance Attack (14 inches).", "Distance (35 Cm / 14 C).", 'Range: 14".', "Distance 14”",
        "Distance\u00a0(14\u00a0inches)", "Distance 14 inches (35 cm).",
    ],
)  # fmt: skip
def test_spellings_of_range(text):
    ability = read(SHOT, f"{text} +1 Damage").ability
    assert (ability.range, [e.amount for e in ability.effects]) == (14, [1])


@pytest.mark.parametrize(
    "text",
    [
        "Slow Lv. 3", "Slow Lv 3", "Slow Lv3", "Slow Lv.3", "Slow lvl 3", "Lv3 Slow", "Lv.3 Slow",
        "Lv. 3 Slow", "Lvl 3 Slow", "Slow (Lv 3)", "slow level three",
    ],
)  # fmt: skip
def test_spellings_of_a_states_level(text):
    assert read(EFFECT, f"Wren suffers {text}.").ability.effects == (
        gets("slow", 3, on="use", to="self"),
    )


HIDDEN, DARK = UnitTest(status=("hidden",)), UnitTest(faction=("dark",))
UNDERSTOOD = [
    (ATTACK, "Damage +1, -3 Armour.", [plus("damage", 1), Effect(do="pierce", amount=3)], {}),
    (ATTACK, "Throw 3 dice and keep the higher.", [Effect(do="dice", amount=2)], {}),
    (ATTACK, "Cut ignores the defender's Armor.", [Effect(do="pierce", amount=99)], {}),
    (ATTACK, "If Cut hits, they suffer Doom Lv 1. Effect: 12", [gets("doom", 1, resist=12)], {}),
    (ATTACK, "If Cut deals damage, it causes Lv2 Posion", [gets("poison", 2, on="damage")], {}),
    (ATTACK, "Wren makes 3 attacks on the same target", [Effect(do="attack", amount=2)], {}),
    (
        ATTACK, "Cut affects every enemy unit within one inch of her.",
        [Sweep(do="sweep")], {"range": 1},
    ),
    (
        ATTACK, "If Cut hits, all units within 4\" of the target also suffer the attack.",
        [Effect(do="blast", within=4)], {},
    ),
    (ATTACK, "Cut may only be used if she is hidden.", [], {"when": Condition(user=HIDDEN)}),
    (
        ATTACK, "Can only be used after a successful hit with Heron.", [],
        {"when": Condition(after=("First Step: Heron",), after_hit=True)},
    ),
    (
        ATTACK, "To use Cut, Wren must sacrifice 4 LP. Cut is not affected by the Frenzy rule.", [],
        {"spend": Spend(what="life", least=4, most=4)},
    ),
    (
        MORE, "She may spend an additional AP to gain +3 Damage.", [plus("damage", 3, per="spent")],
        {"spend": Spend(what="ap", most=1)},
    ),
    (
        ATTACK, "Can only be used after a charge. "
        "The target of Cut must be the same unit that was the target of the charge.",
        [], {"when": Condition(after=("charge",), same_target=True)},
    ),
    (CHARGE, "Wren may charge up to 15 inches", [Effect(do="set", stat="run", amount=15)], {}),
    (DODGE, "+4 Defence. Limit: twice per game", [plus("defense", 4)], {"per_game": 2}),
    (
        EFFECT, "A Dark enemy model within 5 inches loses 2 Life Points. Effect 13.",
        [Effect(do="lose-life", amount=2, resist=13)],
        {"target": "enemy", "range": 5, "when": Condition(other=DARK)},
    ),
    (
        EFFECT, "Friendly units in Wren's Control Zone, except herself, get +2 Armor. Upkeep: oo",
        [plus("armor", 2, to="other-friends")], {"upkeep": 2},
    ),
    (
        REACTIVE, "A friendly unit in her Control Zone gets +1 Armor against a specific attack.",
        [plus("armor", 1)], {"target": "friend", "trigger": "attacked"},
    ),
    (
        REACTIVE, "Activate Cut during the Maintenance Phase. Wren can dodge for free this turn.",
        [Effect(do="cost", action="dodge", amount=-1)], {"trigger": "upkeep"},
    ),
    (
        PASSIVE, "Her attacks against Dark units use her secondary Damage.",
        [Effect(do="set", stat="damage", amount=9, when=Condition(other=DARK))], {},
    ),
    (
        PASSIVE, "When Wren takes damage, the attacker loses an Action Point.",
        [Effect(do="ap", amount=-1, on="damaged", to="target")], {},
    ),
    (
        PASSIVE, "Oakhart regains 3 LP during the Recovery Phase.",
        [Effect(do="heal", amount=3, on="recovery")], {},
    ),
]  # fmt: skip


@pytest.mark.parametrize(("title", "text", "effects", "keys"), UNDERSTOOD)
def test_understood(title, text, effects, keys):
    found, header = read(title, text), read_header(title)
    assert not found.why_not
    assert found.ability == Ability(
        name="Cut",
        kind="reaction" if header.reactive else header.kind,
        type=header.type,
        cost=header.cost,
        effects=tuple(effects),
        note=text,
        **keys,
    )


@pytest.mark.parametrize(("title", "text"), [case[:2] for case in UNDERSTOOD])
@pytest.mark.parametrize("more", ["{}. It rains.", "Unless it rains, {}", "{} unless it rains"])
def test_one_clause_more_and_nothing_is_automated(title, text, more):
    ability = read(title, text := more.format(text.rstrip("."))).ability
    assert (ability.automated, ability.effects, ability.text) == (False, (), text)
    assert (ability.cost, ability.type) == (read_header(title).cost, read_header(title).type)


@pytest.mark.parametrize(
    ("title", "text", "reason"),
    [
        (EFFECT, "Wren gets +2 Attack.", "how long"),
        (EFFECT, "Wren recovers 1d6 LP.", "not understood"),
        (EFFECT, "Wren recovers 2.5 LP.", "not understood"),
        (EFFECT, "Quill recovers 2 LP.", "not understood"),
        (EFFECT, "Wren recovers 2 LP. Effect 14.", "bears on nothing"),
        (EFFECT, "Any friendly unit within 3 inches recovers 2 LP.", "not understood"),
        (EFFECT, "A friendly unit gains Haste Lv 1.", "not understood"),
        (EFFECT, "The target suffers Slow Lv 1.", "who"),
        (
            EFFECT,
            "Move an enemy unit within 6 inches 2 inches in the direction of your choice",
            "engaged",
        ),
        (EFFECT, "+2 Attack.", "belong to nobody"),
        (EFFECT, "", "no rules"),
        (ATTACK, "Wren gets Haste Lv 1.", "when in the attack"),
        (ATTACK, "+2 Armor.", "belong to nobody"),
        (ATTACK, "Distance 8. Distance 12.", "disagree"),
        (ATTACK, "Wren makes 30 attacks against the same target.", "limit"),
        (SHOT, "+2 Damage.", "distance attack needs"),
        (MORE, "+2 Damage.", "further AP"),
        (REACTIVE, "Wren gets Haste Lv 1.", "any moment"),
        ("o — Cut (Ki, Attack, Reactive)", "+2 Damage.", "outside an activation"),
        (PASSIVE, "Wren recovers 2 LP.", "needs a trigger"),
        (PASSIVE, "Wren gets +1 Attack until the end of the turn.", "when it starts"),
        (PASSIVE, "Her attacks against Dark units use her secondary Attack.", "not understood"),
    ],
)
def test_a_text_that_leaves_a_doubt_is_not_automated(title, text, reason):
    found = read(title, text)
    assert not found.ability.automated
    assert reason in found.why_not


def test_by_hand_keeps_the_range_the_limit_and_further_ap():
    text = "Distance 9 inches, and it sings. Limit: once per game."
    ability = read("oo+ — Cut (Ki, Ranged Attack)", text).ability
    assert (ability.range, ability.per_game, ability.spend.what) == (9, 1, "ap")
    assert read("o — Cut (Ki, Attack, Reactive)", "It sings.").ability.kind == "reaction"


def test_a_cards_text_gives_its_cost_and_its_end():
    text = "Actions: oo - The holder regains 4 LP. Discard this card after use."
    found = read("Salve", text, SourceContext(card=True))
    assert (found.ability.kind, found.ability.cost, found.terms["discard"]) == ("effect", 2, True)
    assert found.ability.automated
