"""Options, summons, perks and organization advantages in an army."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.cards.abilities import Ability, UnitTest
from engine.cards.armies import Army, Recruit, faults
from engine.cards.characters import ArmyPerk, Cards, CharacterOption, OptionGroup, SummonTerms
from engine.cards.fill import fill, with_character
from engine.cards.options import find_option, with_options
from engine.errors import Invalid
from saves.armies import army_from_text, army_text
from tests.helpers import advantage, character, effect, plus


def option(name, **keys):
    return CharacterOption(id=name.lower(), name=name, **keys)


def picked(card, *names):
    return with_options(card, [find_option(card, name) for name in names])


def army(*units, **keys):
    units = tuple(u if isinstance(u, Recruit) else Recruit(u) for u in units)
    return Army(**{"name": "Army", "points": 400, "build": "faction", "units": units} | keys)


EDGE, KEEN = (Ability(name="Edge", effects=(plus("damage", n),)) for n in (1, 2))
PILOTS = tuple(
    option(name, kind="pilot", group="pilots", level=level, recovery=recovery)
    for name, level, recovery in (("Ace", 15, 4), ("Cadet", 0, 2))
)
GEAR = character(
    "Gear", organization="empire", repeatable=True, options=PILOTS,
    option_groups=(OptionGroup(name="pilots", least=1),),
)  # fmt: skip
AGENT = character(
    "Agent", organization="empire", upgrade_limit=10, abilities=(EDGE,), only_in=("empire",),
    options=(
        option("Mail", level=5, armor=2, group="iron"), option("Keen", level=5, abilities=(KEEN,)),
        option("Wings", level=5, innate=("flight",), group="air"),
        option("Chief", kind="leader", level=20),
    ),
    option_groups=(OptionGroup(name="iron", excludes=("air",)), OptionGroup(name="air")),
)  # fmt: skip
CALLER = character("Caller", summoner=1, affinities=("dark",))
IMP, DOVE = (
    character(name, level=20, affinities=(kind,), summon=SummonTerms(cost=2))
    for name, kind in (("Imp", "dark"), ("Dove", "light"))
)
PACT = advantage(
    "Pact", Ability(name="Pact", effects=(effect("summoning", amount=1, affinity=("light",)),))
)
CREED, OATH = (advantage(name, EDGE, kind="organization", cost=0) for name in ("Creed", "Oath"))
CARDS = Cards({c.id: c for c in (GEAR, AGENT, CALLER, IMP, DOVE)}, {"pact": PACT, "creed": CREED})


def test_options_change_the_level_the_figures_and_the_abilities():
    made = picked(AGENT, "keen", "Mail", "chief")
    assert (made.level, made.armor, made.abilities, made.role) == (70, 3, (KEEN,), "leader")
    assert made == picked(AGENT, "chief", "mail", "keen")
    assert made.card_id == "agent" and made.id != picked(AGENT, "mail").id
    assert made.passes(UnitTest(character=("agent",)))


def test_an_unknown_option_is_named_with_the_nearest():
    with pytest.raises(Invalid, match=r'Agent has no option "wigs".*wings'):
        find_option(AGENT, "wigs")


def test_a_gear_gets_the_cheapest_pilot_that_is_free():
    two = with_character(with_character(army(), GEAR), GEAR)
    assert [(c.level, c.recovery, c.base_size) for c in two.characters] == [
        (40, 2, "large"),
        (55, 4, "large"),
    ]
    assert faults(two) == []


IN_EMPIRE = {"build": "organization", "rules": "full"}


@pytest.mark.parametrize(
    ("made", "fault"),
    [
        (army(picked(GEAR), picked(GEAR)), "Cadet pilots 2 Gears"),
        (army(picked(GEAR, "ace", "cadet")), "Gear may have 1 from pilots, not 2"),
        (army(GEAR), "Gear needs 1 from pilots"),
        (army(AGENT), "only in a build of Empire"),
        (army(picked(AGENT, "mail", "wings"), **IN_EMPIRE), "from both iron and air"),
        (army(picked(AGENT, "chief"), **IN_EMPIRE, points=200), "1 Leader"),
        (army(AGENT, picked(AGENT, "keen"), build="organization"), "in the army 2 times"),
        (army(CALLER, character("Rival", not_with=("caller",))), "in an army with Caller"),
        (army(IMP), "Imp is a summon"),
        (army(Recruit(CALLER, summons=(IMP, IMP))), "2 summons, and may have 1"),
        (army(Recruit(CALLER, summons=(DOVE,))), "shares no affinity with Dove"),
        (army(Recruit(character("Ash"), summons=(IMP,))), "Ash is not a Summoner"),
        (army(Recruit(CALLER, summons=(CALLER,))), "Caller is not a summon"),
        (army(AGENT, cards=(CREED,), build="organization"), "under the full rules"),
        (army(AGENT, cards=(CREED, OATH), **IN_EMPIRE, points=399), "399 points allow 1"),
        (army(AGENT, cards=(CREED, CREED), **IN_EMPIRE), "2 copies of Creed"),
        (
            army(
                Recruit(CALLER, (advantage("Axe", EDGE, not_for=(UnitTest(kind=("summoner",)),)),))
            ),
            "Caller may not take Axe",
        ),
    ],
)
def test_each_rule_is_named_alone(made, fault):
    (found,) = faults(made)
    assert fault in found


def test_summons_cost_their_level_and_a_card_may_allow_more():
    made = army(Recruit(CALLER, (PACT,), (IMP, DOVE)))
    assert (made.levels, made.cost, faults(made)) == (80, 85, [])


def test_organization_advantages_take_no_card_s_place():
    assert faults(army(Recruit(AGENT, (PACT,)), cards=(CREED, OATH), **IN_EMPIRE)) == []


def test_perks_change_the_prices_and_the_limits():
    def under(*perks):
        card = advantage("Perks", kind="organization", cost=0, perks=perks)
        agent = Recruit(picked(character_with_room, "mail", "keen", "boots"))
        return army(agent, picked(GEAR), cards=(card,), **IN_EMPIRE)

    boots = option("Boots", level=5, walk=2)
    character_with_room = character(
        "Agent",
        upgrade_limit=10,
        options=(*AGENT.options, boots),
        option_groups=AGENT.option_groups,
    )
    assert "15 levels of upgrades, and may have 10" in faults(under())[0]
    assert faults(under(ArmyPerk(rule="more-upgrades", amount=5))) == []
    assert under().levels - under(ArmyPerk(rule="free-upgrades", amount=20)).levels == 15
    gears = ArmyPerk(rule="discount", amount=5, only=UnitTest(kind=("gear",)))
    assert under().levels - under(gears).levels == 5
    assert under(ArmyPerk(rule="card-points", amount=10)).card_allowance == 80
    assert under(ArmyPerk(rule="more-cards", amount=1)).most_cards == 4


def test_an_army_file_keeps_options_and_summons_and_may_leave_out_the_pilot():
    made = army(picked(GEAR, "ace"), Recruit(CALLER, (PACT,), (IMP, IMP)), cards=(CREED,))
    assert army_from_text(army_text(made), CARDS) == made
    bare = 'name = "Old"\npoints = 99\nbuild = "faction"\nunits = [{ character = "gear" }]'
    assert army_from_text(bare, CARDS).characters == [picked(GEAR, "cadet")]


def test_filling_gives_summons_to_a_summoner_and_never_fields_one_alone():
    filled = fill(army(CALLER, points=60), CARDS, Random(1))
    assert (filled.units, faults(filled)) == ((Recruit(CALLER, summons=(IMP,)),), [])


def test_filling_uses_the_places_for_summons_that_an_army_card_gives():
    pact = replace(PACT, kind="plot", cost=0)
    filled = fill(army(CALLER, points=CALLER.level + 40, cards=(pact,)), CARDS, Random(1))
    assert (len(filled.summons), faults(filled)) == (2, [])


def test_a_changed_army_is_priced_by_its_own_perks():
    cheap = advantage("Cheap", kind="plot", perks=(ArmyPerk(rule="discount", amount=5),))
    plain = army(CALLER)
    assert plain.levels == CALLER.level
    assert replace(plain, cards=(cheap,)).levels == CALLER.level - 5
