"""Sentences that say what an action does."""

from engine.cards import vocabulary as v
from engine.cards.abilities import Condition, Effect, Spend
from engine.limits import MOST_REPEATS
from engine.rules.sweeps import Sweep
from saves.battlescribe.grammar.parts import (
    STRIKES,
    ParsedKey,
    SentencePart,
    about_them,
    as_aura,
    given,
    granted,
    in_attack,
    led,
    only_in,
    provided,
)
from saves.battlescribe.grammar.phrases import (
    ALL_ARMOR,
    ZONE,
    Who,
    add,
    changed,
    during,
    joined,
    modify,
    one,
    same,
)


def _blast(to: v.Recipient, radius: int) -> list[SentencePart] | None:
    if radius == ZONE:
        return None
    return [*only_in(*STRIKES), *one("blast", to=to, within=radius, around="target")]


def _sweep(to: v.Recipient, radius: int) -> list[SentencePart] | None:
    if radius == ZONE:
        return None
    sweep = Sweep(do="sweep", to="self", lasts="attack", friends=to == "everyone")
    return [*only_in("attack"), ParsedKey("sweeps", radius), sweep]


def _repeats(count: int) -> list[SentencePart] | None:
    return [*only_in(*STRIKES), *one("attack", amount=count - 1)] if count > 1 else None


def _paid(what: str, most: int, bonuses: list[Effect], *more: Effect) -> list[SentencePart] | None:
    parts = in_attack(changed(bonuses, per="spent"))
    extra = changed(list(more), per="spent", to="self", lasts="attack")
    return parts and [ParsedKey("spend", Spend(what=what, most=most)), *parts, *extra]


# Someone gets or does something.
add("clause", "<who> <deeds>", given)
add("clause", "<any-friend> <deeds>", as_aura)
add("clause", "cast <states> on <picked>", lambda states, who: given(who, states))
add("clause", "give <boons> to <who>", lambda boons, who: given(who, boons))
add("clause", "give/grant <who> <boons> [<lasting>]", granted)
add("clause", "grant <boons> to <who>", lambda boons, who: given(who, boons))
add("clause", "grant the unit <boons>", lambda boons: given(Who("self"), boons))
add("clause", "heal # lp of <who>", lambda n, who: given(who, one("heal", amount=n)))
add(
    "clause",
    "retire/remove/discard all <state-group> from (<target> | the enemy unit)",
    lambda group: given(Who("target"), one("cure", state=(group,))),
)
add(
    "clause",
    "retire/remove/discard # <state-group> from <picked>",
    lambda n, group, who: given(who, one("cure", state=(group,), amount=n)),
)
add(
    "clause",
    "[automatically] detect any/all hidden unit/units <near>",
    lambda near: given(Who("enemies", within=None if near == ZONE else near), one("reveal")),
)
add(
    "clause",
    "move <picked> # inches in the direction of your choice",
    lambda who, n: given(who, one("move", amount=n)),
)
add("raised", "increase <own> <stats> by # [inches]", lambda s, n: [modify(x, n) for x in s])
add(
    "raised",
    "increase the <stats> of <self> by # [inches] | <own> <stats> (increase | is increased) by # "
    "[inches]",
    lambda stats, n: [modify(stat, n) for stat in stats],
)
add(
    "raised",
    "<own> speed is increased to # #",
    lambda walk, run: one("set", stat="walk", amount=walk) + one("set", stat="run", amount=run),
)
add("clause", "<raised> [<lasting>]", lambda *found: granted(Who("self"), *found))
add("clause", "<this> cause throw | cause throw", one("throw", to="target"))
add("clause", "[it/they] cause <states>", lambda states: changed(states, to="target"))
add("clause", "<self> make <again>", same)
add("again", "another attack against/on the same target", one("attack", basic=True))
add(
    "again", "a basic attack against the original target [of the charge]", one("attack", basic=True)
)
add("clause", "<self> does <again>", same)
add("clause", "<self> is able to make a second free attack", one("attack", basic=True))
add("clauses", "<clause> [and <clauses>]", joined)


# How a special attack is made.
add("edge", "roll/throw # dice <best-die>", lambda n: one("dice", amount=n - 1))
add("edge", "roll [an] additional die/dice", one("dice", amount=1))
add("edge", "[consider that] <self> has/get <innate>", lambda name: one("grant", innate=name))
add("edge", "ignore <target> armor", one("pierce", amount=ALL_ARMOR))
add("edge", "ignore # points of <target> armor", lambda n: one("pierce", amount=n))
add("edges", "<edge> [and <edges>]", joined)
add("making", "(while/when making/using | when rolling for | for) <this>")
add("statement", "<making> [<self>] <edges> | <this> <edges>", in_attack)
add("statement", "roll/throw # dice <best-die>", lambda n: in_attack(one("dice", amount=n - 1)))
add("far-charge", "<self> may charge up to # inches", same)
add("far-charge", "<making> you can increase your run movement to # inches", same)
add(
    "statement",
    "<far-charge> [and <edges>]",
    lambda n, edges=(): [
        *only_in("charge"),
        *changed([*one("set", stat="run", amount=n), *edges], to="self", lasts="attack"),
    ],
)
add(
    "statement",
    "if <this> cause a critical hit deal <bonuses>",
    lambda bonuses: provided(during("critical"), in_attack(bonuses)),
)
add(
    "statement",
    "if the target is a <sort> [then] (both attacks | <this>) get <bonuses>",
    lambda sort, bonuses: provided(Condition(other=sort), in_attack(bonuses)),
)
add("statement", "<self> make # [consecutive] attacks <one-target>", _repeats)
add("one-target", "against/on/to (the same | a single) target [unit]")
add("victims", "all enemy units | every/each enemy unit | all enemies", "enemies")
add("victims", "all units | every/each unit", "everyone")
add("sweep", "[<this>] affect/effects/hits | <self> attacks")
add("statement", "<sweep> <victims> <near>", _sweep)
# An attack "against each" unit may be one roll or many, so only "against all" is read.
add("all-victims", "all enemy units | all enemies", "enemies")
add("all-victims", "all units", "everyone")
add("statement", "<self> make an attack against <all-victims> <near>", _sweep)
add(
    "statement",
    "if/when <this> hits [the/its target] [then] <victims> within # inches of <target> "
    "also suffer the attack",
    _blast,
)
add(
    "statement",
    "<self> recover lp equal to the damage <this> inflicts",
    [*only_in(*STRIKES), *one("heal", amount=1, per="damage", on="damage", to="self")],
)
add(
    "statement",
    "<self> get a bonus to <stat> equal to the lp <self> sacrifices maximum #",
    lambda stats, most: _paid("life", most, [modify(stat, 1) for stat in stats]),
)
add(
    "statement",
    "<self> may spend an additional ap to get <bonuses>",
    lambda bonuses: _paid("ap", 1, bonuses),
)
add("each-ap", "for each additional ap spent [in this way]")
add(
    "statement",
    "<each-ap> <this> [attack] get # inches of additional distance and <bonuses>",
    lambda n, bonuses: _paid("ap", MOST_REPEATS, bonuses, modify("range", n)),
)
add(
    "statement",
    "<each-ap> <self> make an additional attack against the same target",
    [
        *only_in(*STRIKES),
        ParsedKey("spend", Spend(what="ap", most=MOST_REPEATS)),
        *one("attack", amount=1, per="spent"),
    ],
)
add(
    "statement",
    "<self> may spend any number of additional ap when/while paying for <this>",
    [ParsedKey("spend", Spend(what="ap", most=MOST_REPEATS))],
)
add(
    "statement",
    "<this> cannot be intercepted [by the shield maneuver [to avoid reaching its target]]",
    [*only_in(*STRIKES), *one("forbid", action="intercept", to="target", lasts="attack")],
)
add("statement", "<self> carries out a normal attack", only_in("attack"))


# Conditions and triggers.
add("statement", "<clauses>", same)
add("statement", "<lasting> <self> <deed>", lambda lasts, d: granted(Who("self"), d, lasts))
add("statement", "when <title> is used/activated <clauses>", same)
add("answer", "<outcome> [then] <clauses>", led)
add("answer", "<outcome> [then] they/it <deeds>", about_them)
add("statement", "<answer>", lambda parts: only_in(*v.ATTACKS, "dodge") + parts)
