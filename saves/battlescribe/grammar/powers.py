"""Sentences of powers that work by themselves."""

from engine.cards import vocabulary as v
from engine.cards.abilities import Condition, Effect, UnitTest
from saves.battlescribe.grammar.parts import (
    SentencePart,
    about_them,
    as_aura,
    figures,
    given,
    led,
    only_in,
    provided,
)
from saves.battlescribe.grammar.phrases import (
    Lead,
    Who,
    add,
    changed,
    modify,
    one,
    same,
)


def _passive(parts: list[SentencePart] | None) -> list[SentencePart] | None:
    return parts and only_in("passive") + parts


def _secondary(figure: tuple[v.Stat, int]) -> list[Effect]:
    return one("set", stat=figure[0], amount=figure[1], to="self")


def _aimed_at(sort: UnitTest, effects: list[Effect]) -> list[SentencePart] | None:
    if any(effect.stat not in ("attack", "damage") for effect in effects):
        return None
    return _passive(provided(Condition(other=sort), changed(effects, to="self")))


# Powers that wait for something to happen.
add("power", "<event> <clauses>", led)
add("power", "<clauses> <in-phase>", lambda parts, phase: led(Lead(phase), parts))
add("power", "<event> they <deeds>", about_them)
add(
    "power",
    "<event> <culprit> <deeds>",
    lambda lead, deeds: (
        about_them(lead._replace(they="target"), deeds)
        if lead.on in ("damaged", "removed")
        else None
    ),
)
add(
    "power",
    "<bonuses> -1 lp <in-phase>",
    lambda bonuses, phase: [*figures(bonuses), *one("lose-life", amount=1, on=phase, to="self")],
)
add("statement", "<power>", _passive)

# Powers that are always on.
add("second", "use <own> secondary/second <secondary> [value/attribute]", _secondary)
add("attacks", "[all [of]] <own> attacks")
add("statement", "<attacks> against <sort> units <second>", _aimed_at)
add("statement", "<attacks> against <sort> units get <bonuses>", _aimed_at)
add(
    "statement",
    "<self> get <bonuses> when making an attack against an enemy unit with <low-life>",
    lambda bonuses, n: _aimed_at(UnitTest(life_at_most=n), bonuses),
)
add("guard", "<second>", same)
add("guard", "get <bonuses>", lambda bonuses: changed(bonuses, to="self"))
add(
    "statement",
    "<self> <guard> against <melee-or-ranged> attacks",
    lambda effects, when: (
        _passive(provided(when, effects))
        if all(effect.stat in ("defense", "armor") for effect in effects)
        else None
    ),
)
add(
    "statement",
    "if/while <fact> <self> <deeds>",
    lambda fact, deeds: _passive(provided(Condition(user=fact), as_aura(Who("self"), deeds))),
)
add("always", "<edges>", lambda edges: changed(edges, to="self"))
add("statement", "<attacks> <always>", _passive)
add(
    "statement",
    "any <melee-or-ranged> attack made by <self> <always>",
    lambda *a: _passive(provided(*a)),
)
add(
    "statement",
    "<always> when making <melee-or-ranged> attacks",
    lambda effects, when: _passive(provided(when, effects)),
)
add(
    "statement",
    "enemy units that attempt to escape while engaged with <self> get ± to the roll",
    lambda n: _passive(given(Who("enemies", within=0), [modify("escape", n)])),
)
add(
    "statement",
    "you get ± to all initiative checks/roll",
    lambda n: _passive(given(Who("self"), [modify("initiative", n)])),
)
add(
    "statement",
    "<own> zone is # inches",
    lambda n: _passive(given(Who("self"), one("set", stat="zone", amount=n))),
)
