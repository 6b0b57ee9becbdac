"""Upgrades, Leaders, Summoners, organization advantages and the data's limits."""

from engine.cards.options import find_option, option_faults, with_options
from tests.saves.battlescribe.invented import (
    card,
    entry,
    group,
    hero,
    hidden_unless,
    imported,
    node,
    power,
    rule,
    system,
)


def limit(value, field="selections", scope="parent"):
    return node("constraint", type="max", value=value, field=field, scope=scope)


def when_taken(key, **change):
    return node("modifier", node("condition", type="atLeast", value=1, childId=key), **change)


def upgrade(name, text, level=5):
    return entry(name, power(name, text), level=level)


def wren(*parts, **keys):
    return imported(system(hero("Wren", *parts, **keys)))[0].characters["wren"]


def built(printed, *names):
    return with_options(printed, [find_option(printed, name) for name in names])


def test_upgrades_change_the_level_and_the_figures_within_the_data_s_budget():
    tough = upgrade("Tough", "Wren gets +4 Life Points.")
    swift = upgrade("Swift", "Wren's Speed is increased to 12/16.", 10)
    printed = wren(group("Upgrades", tough, swift, limit(10, "levels")), marks="Empire,Agent")
    both = built(printed, "tough", "swift")
    assert (both.level, both.life, both.walk, both.run, both.abilities) == (55, 17, 12, 16, ())
    assert list(option_faults(both)) == ["Wren has 15 levels of upgrades, and may have 10"]
    assert printed.only_in == ("empire",)


def test_groups_that_shut_each_other_out():
    sun = group("Sun", upgrade("Glow", "Wren gets +1 Attack."), when_taken("g-moon", field="x"))
    moon = group("Moon", upgrade("Pale", "Wren gets +1 Armor."), when_taken("g-sun", field="x"))
    assert "both Sun and Moon" in next(option_faults(built(wren(sun, moon), "glow", "pale")))


def test_a_leader_s_option_is_known_by_its_own_mark_or_by_the_one_that_it_gives():
    crown = entry("Crown", level=5, marks="Leader")
    marked = when_taken("e-sceptre", type="add", field="category", value="c-leader")
    printed = wren(crown, entry("Sceptre", level=5), marked)
    assert [built(printed, name).role for name in ("crown", "sceptre")] == ["leader"] * 2
    assert printed.role is None


def test_skills_are_picked_with_the_army_and_an_upgrade_allows_a_second():
    def skill(name):
        return entry(name, power(f"oo — {name} (Ki, Attack)", "+1 Damage."))

    skills = group("Skills", *map(skill, ("Cut", "Jab", "Chop")), when_taken("e-drill", field="x"))
    printed = wren(entry("Drill", level=5), skills, line="4/6 4 9 1 13 10 8/12 3/4")
    assert [(a.name, a.when) for a in built(printed, "jab").abilities] == [("Jab", None)]
    assert "may have 1 from skills" in next(option_faults(built(printed, "jab", "cut")))
    drilled = built(printed, "jab", "cut", "drill")
    assert (drilled.attack, len(drilled.abilities), list(option_faults(drilled))) == (6, 2, [])


def test_a_summoner_s_level_and_affinities():
    told = wren(rule("Summoner (Level 2)"), power("Affinity", "Light, Void"))
    assert (told.summoner, told.affinities, told.abilities) == (2, ("light", "void"), ())
    corrected = wren(rule("Summoner (Level 1)", value="Level 3 - Affinity: Dark"))
    assert (corrected.summoner, corrected.affinities) == (3, ("dark",))
    assert wren(rule("Summoner (Level 1)")).affinities == ("light", "dark", "void")


def test_organization_advantages_and_the_limits_on_cards():
    creed = entry("Old Creed", power("Old Creed", "Everyone hums."))
    axe = card("Axe", "The bearer gets +2 Damage.", hidden_unless("c-mystic", type="instanceOf"))
    cards, _ = imported(
        system(
            hero("Wren", marks="Light,Mystic,Empire"),
            entry("Organizational Advantages", group("Empire", creed)),
            group("Plot", card("Mist", "Fog.", limit(1, scope="roster"))),
            group("Equipment", axe),
        )
    )
    creed, mist, axe = map(cards.advantages.get, ("old-creed", "mist", "axe"))
    assert (creed.kind, creed.only.organization, mist.copies) == ("organization", ("empire",), 1)
    assert not axe.suits(cards.characters["wren"])


def test_a_gear_with_no_pilot_is_large():
    golem = wren(power("Golem", "Wren is a Gear and cannot be assigned Advantage Cards."))
    assert (golem.is_a("gear"), golem.base_size, wren().base_size) == (True, "large", "small")
    assert wren(power("Golem", "Wren is a Gear.")).innate == ("no-cards",)
