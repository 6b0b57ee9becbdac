import pytest

from engine.cards.abilities import UnitTest
from engine.cards.armies import Army, Recruit, faults
from engine.cards.options import with_options
from engine.errors import GameError
from saves.packs import pack_from_text, pack_text
from tests.saves.battlescribe.invented import (
    EMPIRE,
    SYSTEM,
    WALKER,
    card,
    catalogue,
    entry,
    group,
    hero,
    hidden_unless,
    imported,
    link,
    node,
    pilot_line,
    power,
    rule,
    stats,
    system,
)


def only_character(*parts):
    cards, report = imported(system(*parts))
    (found,) = cards.characters.values()
    return found, report


def advantage(kind, *parts, cast=()):
    cards, report = imported(system(*cast, group(kind, card("Charm", *parts))))
    return cards.advantages["charm"], report


def test_a_stat_line_its_marks_and_its_innate_abilities():
    found, _ = only_character(
        hero(
            "Wren",
            rule("Ranged Attack", value="(14 Inches)"),
            rule("Critical Mastery"),
            power("Equipment", "Holds two cards."),
            line="6/7 3/9 8 2 17 11 12/16 2/5",
            level=55,
            marks="Neutral,Mystic,Prowler,Church,Agent",
        )
    )
    assert (found.attack, found.damage, found.defense, found.armor) == (6, 3, 8, 2)
    assert (found.life, found.resistance, found.walk, found.run) == (17, 11, 12, 16)
    assert (found.recovery, found.max_ap, found.level, found.range) == (2, 5, 55, 14)
    assert (found.faction, found.organization, found.role) == ("unaligned", "church", "agent")
    assert found.classes == ("mystic", "prowler")
    assert (found.innate, found.abilities) == (("critical-mastery", "equipment"), ())


def test_the_cards_are_the_same_when_read_back_from_a_pack():
    cards, _ = imported(SYSTEM, EMPIRE)
    assert (len(cards.characters), len(cards.advantages)) == (4, 2)
    assert pack_from_text(pack_text(cards)) == cards


def test_upgrades_with_stats_are_characters_and_stubs_and_duplicates_are_not():
    twin = hero("Wren", type="upgrade", id="again")
    found, report = only_character(hero("Wren", type="upgrade"), entry("Soon", type="model"), twin)
    assert found.id == "wren"
    assert 'Wren: typed "upgrade"' in report
    assert "Soon: an empty stub" in report
    assert "Wren: a duplicate" in report


def test_namesakes_with_other_stats_and_built_in_ids_are_kept_apart():
    taken, _ = imported(system(hero("Wren")))
    cards, report = imported(system(hero("Wren"), hero("Wren", level=60, id="x")), taken=taken)
    assert list(cards.characters) == ["wren-2", "wren-3"]
    assert '"wren" is taken' in report


def test_a_character_without_marks_is_placed_by_its_catalogue_and_abilities():
    nobody = hero("Wren", power("oo — Spark (Magic, Attack)", "+1 Damage"), marks="")
    cards, report = imported(system(nobody), catalogue("Church", link("Wren")))
    found = cards.characters["wren"]
    assert (found.faction, found.classes, found.organization) == (
        "unaligned",
        ("mystic",),
        "church",
    )
    assert "no faction" in report and "no class" in report and "no organization" in report


def test_a_wanderer_stays_one_in_an_organizations_catalogue():
    wren = hero("Wren", marks="Dark,Warrior,Wanderer")
    cards, _ = imported(system(wren), catalogue("Church", link("Wren")))
    assert cards.characters["wren"].organization is None


def test_a_gear_s_pilots_are_its_options_and_the_cheapest_is_its_usual_one():
    printed = imported(SYSTEM)[0].characters["brass-heron"]
    usual, ace = with_options(printed), with_options(printed, printed.options[:1])
    assert (usual.recovery, usual.max_ap, usual.level) == (2, 4, 55)
    assert (ace.recovery, ace.attack, ace.level, ace.innate) == (3, 6, 65, ("initiative",))


def test_the_first_of_two_stat_lines_stands_and_the_other_is_by_hand():
    cut = "ooo — Cut (Ki, Attack)"
    sun = node("infoGroup", stats("Sun"), power(cut, "+1 Damage"))
    moon = node("infoGroup", stats("Moon", "7 7 7 0 13 9 6/10 3/4"), power(cut, "+6 Damage"))
    found, report = only_character(entry("Twins", sun, moon, level=50, marks="Light,Warrior"))
    assert found.attack == 5
    marks = [(ability.name, ability.automated) for ability in found.abilities]
    assert marks == [("Cut", True), ("Moon", False), ("Cut 2", False)]
    assert "Attack 7" in found.abilities[1].text and "Only as Moon" in found.abilities[2].text
    assert "two stat lines" in report


@pytest.mark.parametrize(
    "typed", [{"join": "Doom, Blind"}, {"value": "(Doom, Blindness)", "join": ""}]
)
def test_immunities_wherever_they_were_typed(typed):
    assert only_character(hero("Wren", rule("Immunity", **typed)))[0].immune == ("doom", "blind")


def test_an_immunity_to_nothing_is_reported_and_an_unknown_rule_is_kept_as_text():
    found, report = only_character(hero("Wren", rule("Immunity"), rule("Burrowing")))
    assert [(a.name, a.automated) for a in found.abilities] == [("Burrowing", False)]
    assert "does not say to what" in report


def test_one_name_for_different_abilities_keeps_each_meaning():
    title = "ooo — Cut (Ki, Attack)"
    cast = hero("Wren", power(title, "+1 Damage")), hero("Quill", power(title, "+4 Attack"))
    cards, _ = imported(system(*cast))
    effects = [found.abilities[0].effects[0] for found in cards.characters.values()]
    assert [(effect.stat, effect.amount) for effect in effects] == [("damage", 1), ("attack", 4)]


def test_several_abilities_in_one_text():
    text = "Hardy: Wren gets +1 Armor.\n\no — Mend (Magic, Effect)\nWren recovers 2 LP.\n1 per turn"
    found, _ = only_character(hero("Wren", power("Lore", text)))
    assert [(a.name, a.cost, a.automated, a.per_turn) for a in found.abilities] == [
        ("Hardy", 0, True, None),
        ("Mend", 1, True, 1),
    ]


def test_abilities_under_a_condition_stay_by_hand_and_show_it():
    text = "At night Wren may use this:\no — Mend (Magic, Effect)\nWren recovers 2 LP."
    mend = only_character(hero("Wren", power("Lore", text)))[0].abilities[1]
    assert (mend.automated, mend.cost, mend.kind) == (False, 1, "effect")
    assert "At night" in mend.text


def test_an_ability_that_a_named_power_announces_stays_by_hand():
    text = "Rage: When hurt, Wren has the following ability:\no — Cut (Ki, Attack)\n+1 Damage"
    found, _ = only_character(hero("Wren", power("Lore", text)))
    assert [(a.name, a.automated) for a in found.abilities] == [("Rage", False), ("Cut", False)]


def test_a_pilots_innate_abilities():
    ace = pilot_line("Ace", "ooo", innate="Flight, Immunity (Slow, Doom), Calls: Elk, Owl")
    found, _ = only_character(hero("Wren", group("Pilot", entry("Ace", ace)), line=WALKER))
    found = with_options(found)
    assert (found.innate, found.immune, found.recovery) == (("flight",), ("slow", "doom"), 3)
    assert [ability.name for ability in found.abilities] == ["Calls: Elk, Owl"]


def test_a_character_that_may_hold_no_cards():
    found, _ = only_character(hero("Wren", power("Proud", "Wren can't have Advantage Cards.")))
    assert (found.innate, found.abilities) == (("no-cards",), ())


def test_a_stated_control_zone_is_the_cards_own():
    found, _ = only_character(hero("Wren", power("Aura", "Wren’s Control Zone is 11 inches.")))
    assert (found.zone, found.abilities) == (11, ())


def test_a_dodge_that_damage_resistance_would_forbid_stays_usable_by_hand():
    screen = power("oo — Screen (Magic, Dodge)", "+2 Defense.")
    (found,) = only_character(hero("Wren", screen, rule("Damage Resistance")))[0].abilities
    assert (found.kind, found.automated, found.cost) == ("reaction", False, 2)


@pytest.mark.parametrize(
    "line", ["5 four 9 1 13 10 8/12 3/4", "5 4 9 1 0 10 8/12 3/4", "5 4 9 1 9 9 8 3/4"]
)
def test_an_unreadable_stat_line_skips_only_its_character(line):
    found, report = only_character(hero("Wren"), hero("Quill", line=line))
    assert found.name == "Wren"
    assert "Skipped:\n  Quill: " in report


def test_names_and_texts_lose_control_characters():
    found, _ = only_character(hero("[b]Wren\u009b\u202e", power("Odd\u0085", "a\u009b31m\tb")))
    assert (found.name, found.abilities[0].text) == ("[b]Wren", "a31m b")


def test_a_cards_kind_comes_from_its_group():
    cards, _ = imported(SYSTEM)
    mist, stone = cards.advantages.values()
    assert (mist.kind, mist.cost, mist.automated) == ("plot", 10, False)
    assert mist.text == "Nobody can see the far bank."
    assert (stone.kind, stone.cost, stone.automated) == ("equipment", 5, True)


@pytest.mark.parametrize(
    ("child", "test"),
    [
        ("c-mystic", UnitTest(classes=("mystic",))),
        ("c-dark", UnitTest(faction=("dark",))),
        ("c-tide-guild", UnitTest(organization=("tide-guild",))),
        ("c-caller", UnitTest(character=("quill",))),
        ("e-wren", UnitTest(character=("wren",))),
    ],
)
def test_who_may_take_a_card(child, test):
    cast = hero("Wren"), hero("Quill", marks="Dark,Mystic,Caller")
    assert advantage("Power", "Hums.", hidden_unless(child), cast=cast)[0].only == test


def test_restrictions_and_costs_in_a_text_hold_even_by_hand():
    text = "Church unit only. Actions: oo - It hums. Only units of Level 30 or lower can use Charm."
    charm, _ = advantage("Equipment", f"{text} Discard after use.")
    assert charm.only == UnitTest(organization=("church",), level_at_most=30)
    assert charm.discard and not charm.automated
    assert (charm.abilities[0].kind, charm.abilities[0].cost) == ("effect", 2)


def test_a_plot_card_about_one_unit_is_not_given_to_them_all():
    assert not advantage("Plot", "The owner gets +1 Attack.")[0].automated


def test_a_team_needs_its_members_and_gives_each_its_own_abilities():
    text = (
        "Wren and Quill form a Team.\nWren's Additional Abilities:\nBond: Wren gains Flight.\n"
        "Quill’s Additional Abilities\nBond: Quill reads minds."
    )
    cast = hero("Wren Oakhart", marks="Wanderer"), hero("Mother Quill", marks="Wanderer")
    cards, _ = imported(system(*cast, group("Team", card("Team Old Friends", text))))
    team, (wren, quill) = cards.advantages["team-old-friends"], cards.characters.values()
    assert wren.team == quill.team == "old-friends"
    assert [(a.automated, wren.passes(a.only), quill.passes(a.only)) for a in team.abilities] == [
        (True, True, False),
        (False, False, True),
    ]
    army = Army(name="A", points=99, build="faction", cards=(team,), units=(Recruit(wren),))
    assert faults(army) == ["Team Old Friends needs Mother Quill in the army"]


def test_a_team_of_characters_that_the_data_lacks_is_reported():
    charm, report = advantage("Team", "Ash and Elm form a team.")
    assert charm.needs == ("ash", "elm")
    assert "until a pack has Ash, Elm" in report


def test_links_that_go_round_in_a_circle_end():
    ring = group("Ring", link("Ring", "g"), link("Wren"), entry("Hat", level=5))
    assert only_character(hero("Wren", link("Ring", "g")), ring)[0].level == 40


def test_the_newest_revision_is_read():
    cards, report = imported(system(hero("Wren")), system(hero("Wren", level=45), revision=2))
    assert [found.level for found in cards.characters.values()] == [45]
    assert "another revision" in report


def test_another_games_data_is_refused_alone_or_mixed_in():
    tank = entry("Tank", power("Gun", "Boom"), type="model")
    with pytest.raises(GameError, match='"Iron War" is another game'):
        imported(system(tank, name="Iron War"))
    with pytest.raises(GameError, match='"Tanks" is another game'):
        imported(SYSTEM, catalogue("Tanks", tank, game="iron"))


def test_a_catalogue_without_its_system_says_what_is_missing():
    cards, report = imported(EMPIRE)
    assert list(cards.characters) == ["pike-levy"]
    assert "2 entries of Empire: in files that were not given" in report
    with pytest.raises(GameError, match="import the whole folder"):
        imported(catalogue("Church", link("Wren")))
