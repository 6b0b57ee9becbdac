"""The grammar's sentences. Each is read as effects, and terms that bear on the whole ability."""

from typing import Any, NamedTuple

from attrs import evolve

from engine.cards import vocabulary as v
from engine.cards.abilities import Condition, Effect, Spend, UnitTest
from engine.limits import MOST_REPEATS
from saves.battlescribe.phrases import (
    ALL_ARMOR,
    GRAMMAR,
    ZONE,
    Lead,
    Who,
    add,
    changed,
    during,
    joined,
    modify,
    one,
    same,
)

__all__ = ["GRAMMAR", "Part", "Term", "as_attack"]

STRIKES = ("attack", "distance-attack", "charge")


class Term(NamedTuple):
    """`key` is a key of an ability or of a card, or one that `translation` acts on."""

    key: str
    value: Any = True


Part = Effect | Term


def term(key: str) -> Any:
    return lambda value=True: [Term(key, value)]


def only_in(*kinds: str) -> list[Part]:
    return [Term("kinds", kinds)]


def given(who: Who, effects: list[Effect]) -> list[Part]:
    if not who.aim:
        return [*changed(effects, to=who.to, within=who.within)]
    terms = [Term("target", who.aim), Term("reach", who.within)]
    terms += [Term("sight")] * who.sight + [Term("other", who.only)] * bool(who.only)
    return [*terms, *changed(effects, to="target")]


def led(lead: Lead, parts: list[Part]) -> list[Part] | None:
    effects = [part for part in parts if isinstance(part, Effect)]
    # A standing effect would look at the condition again later, when it means something else.
    if any(e.on or e.when or (lead.on and lead.when and e.standing) for e in effects):
        return None
    return [evolve(p, on=lead.on, when=lead.when) if isinstance(p, Effect) else p for p in parts]


def _they(lead: Lead, effects: list[Effect]) -> list[Part] | None:
    return led(lead, given(Who(lead.they), effects)) if lead.they else None


def _passive(parts: list[Part] | None) -> list[Part] | None:
    return parts and only_in("passive") + parts


def as_attack(effects: list[Effect]) -> list[Effect] | None:
    """A minus to Armor among an attack's figures is the defender's."""
    if any(e.stat not in (None, "attack", "damage") and not _pierces(e) for e in effects):
        return None
    own = [Effect(do="pierce", amount=-e.amount, per=e.per) if _pierces(e) else e for e in effects]
    return changed(own, to="self", lasts="attack")


def _in_attack(effects: list[Effect]) -> list[Part] | None:
    own = as_attack(effects)
    return [*only_in(*v.ATTACKS), *own] if own else None


def _pierces(effect: Effect) -> bool:
    return effect.stat == "armor" and effect.amount < 0


def _figures(effects: list[Effect]) -> list[Part]:
    """Figures with no subject: what they belong to depends on the kind of ability."""
    return [Term("figures", effects)]


def _aura(who: Who, effects: list[Effect]) -> list[Part] | None:
    return given(who, effects) if all(effect.standing for effect in effects) else None


def _blast(to: v.Recipient, radius: int, around: str = "self") -> list[Part] | None:
    if radius == ZONE:
        return None
    return [*only_in(*STRIKES), *one("blast", to=to, within=radius, around=around)]


def _repeats(count: int) -> list[Part] | None:
    return [*only_in(*STRIKES), *one("attack", amount=count - 1)] if count > 1 else None


def _when(when: Condition, effects: list[Any] | None) -> list[Part] | None:
    return led(Lead(when=when), effects) if effects else None


def _secondary(figure: tuple[v.Stat, int]) -> list[Effect]:
    return one("set", stat=figure[0], amount=figure[1], to="self")


def _aimed_at(sort: UnitTest, effects: list[Effect]) -> list[Part] | None:
    if any(effect.stat not in ("attack", "damage") for effect in effects):
        return None
    return _passive(_when(Condition(other=sort), changed(effects, to="self")))


# Someone gets or does something.
add("clause", "<who> <deeds>", given)
add("clause", "<any-friend> <deeds>", _aura)
add("clause", "cast <states> on <picked>", lambda states, who: given(who, states))
add("clause", "give <boons> to <who>", lambda boons, who: given(who, boons))
add("clause", "give/grant <who> <boons> [<lasting>]", lambda *all: _granted(*all))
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
add("clause", "<raised> [<lasting>]", lambda *all: _granted(Who("self"), *all))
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


def _granted(who: Who, effects: list[Effect], lasts: v.Duration | None = None) -> list[Part] | None:
    if lasts and not all(effect.standing for effect in effects):
        return None
    return given(who, changed(effects, lasts=lasts))


# How a special attack is made.
add("edge", "roll/throw # dice <best-die>", lambda n: one("dice", amount=n - 1))
add("edge", "roll [an] additional die/dice", one("dice", amount=1))
add("edge", "[consider that] <self> has/get <innate>", lambda name: one("grant", innate=name))
add("edge", "ignore <target> armor", one("pierce", amount=ALL_ARMOR))
add("edge", "ignore # points of <target> armor", lambda n: one("pierce", amount=n))
add("edges", "<edge> [and <edges>]", joined)
add("making", "(while/when making/using | when rolling for | for) <this>")
add("statement", "<making> [<self>] <edges> | <this> <edges>", _in_attack)
add("statement", "roll/throw # dice <best-die>", lambda n: _in_attack(one("dice", amount=n - 1)))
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
    lambda bonuses: _when(during("critical"), _in_attack(bonuses)),
)
add(
    "statement",
    "if the target is a <sort> [then] (both attacks | <this>) get <bonuses>",
    lambda sort, bonuses: _when(Condition(other=sort), _in_attack(bonuses)),
)
add("statement", "<self> make # [consecutive] attacks <one-target>", _repeats)
add("one-target", "against/on/to (the same | a single) target [unit]")
add("victims", "all enemy units | every/each enemy unit | all enemies", "enemies")
add("victims", "all units | every/each unit", "everyone")
add("sweep", "[<this>] affect/effects/hits | <self> attacks")
add("statement", "<sweep> <victims> <near>", _blast)
# An attack "against each" unit may be one roll or many, so only "against all" is read.
add("all-victims", "all enemy units | all enemies", "enemies")
add("all-victims", "all units", "everyone")
add("statement", "<self> make an attack against <all-victims> <near>", _blast)
add(
    "statement",
    "if/when <this> hits [the/its target] [then] <victims> within # inches of <target> "
    "also suffer the attack",
    lambda to, radius: _blast(to, radius, "target"),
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
        Term("spend", Spend(what="ap", most=MOST_REPEATS)),
        *one("attack", amount=1, per="spent"),
    ],
)
add(
    "statement",
    "<self> may spend any number of additional ap when/while paying for <this>",
    [Term("spend", Spend(what="ap", most=MOST_REPEATS))],
)
add(
    "statement",
    "<this> cannot be intercepted [by the shield maneuver [to avoid reaching its target]]",
    [*only_in(*STRIKES), *one("forbid", action="intercept", to="target", lasts="attack")],
)
add("statement", "<self> carries out a normal attack", only_in("attack"))


def _paid(what: str, most: int, bonuses: list[Effect], *more: Effect) -> list[Part] | None:
    parts = _in_attack(changed(bonuses, per="spent"))
    extra = changed(list(more), per="spent", to="self", lasts="attack")
    return parts and [Term("spend", Spend(what=what, most=most)), *parts, *extra]


# Conditions and triggers.
add("statement", "<clauses>", same)
add("statement", "<lasting> <self> <deed>", lambda lasts, d: _granted(Who("self"), d, lasts))
add("statement", "when <title> is used/activated <clauses>", same)
add("answer", "<outcome> [then] <clauses>", led)
add("answer", "<outcome> [then] they/it <deeds>", _they)
add("statement", "<answer>", lambda parts: only_in(*v.ATTACKS, "dodge") + parts)
add("power", "<event> <clauses>", led)
add("power", "<clauses> <in-phase>", lambda parts, phase: led(Lead(phase), parts))
add("power", "<event> they <deeds>", _they)
add(
    "power",
    "<event> <culprit> <deeds>",
    lambda lead, deeds: (
        _they(lead._replace(they="target"), deeds) if lead.on in ("damaged", "removed") else None
    ),
)
add(
    "power",
    "<bonuses> -1 lp <in-phase>",
    lambda bonuses, phase: [*_figures(bonuses), *one("lose-life", amount=1, on=phase, to="self")],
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
        _passive(_when(when, effects))
        if all(effect.stat in ("defense", "armor") for effect in effects)
        else None
    ),
)
add(
    "statement",
    "if/while <fact> <self> <deeds>",
    lambda fact, deeds: _passive(_when(Condition(user=fact), _aura(Who("self"), deeds))),
)
add("always", "<edges>", lambda edges: changed(edges, to="self"))
add("statement", "<attacks> <always>", _passive)
add(
    "statement",
    "any <melee-or-ranged> attack made by <self> <always>",
    lambda *a: _passive(_when(*a)),
)
add(
    "statement",
    "<always> when making <melee-or-ranged> attacks",
    lambda effects, when: _passive(_when(when, effects)),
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

# Terms.
add("length", "# [inches] | # cm # c/inches", lambda *numbers: numbers[-1])
add("length", "# inches # cm", lambda inches, _: inches)
add("period", "per/a/each turn/round", "per_turn")
add("period", "per/a game", "per_game")
add("times", "once", 1)
add("times", "twice", 2)
add("times", "# [times]", same)
add("circles", "o", 1)
for _count in range(2, 7):
    add("circles", "o" * _count, _count)
add("opener", "distance/ranged/range [attack] [of] <length>", term("range"))
add("opener", "<bonuses> [both attacks]", _figures)
add("opener", "± to <target> armor", lambda n: _in_attack([modify("armor", n)]))
add("opener", "action/actions <circles>", term("cost"))
add("opener", "<limit>", same)
add("limit", "[limit | this ability is limited to] <times> <period>", lambda n, key: [Term(key, n)])
add("closer", "<limit>", same)
add("closer", "effect #", term("resist"))
add("closer", "effect # (only if used on enemy | enemies only)", term("enemies-resist"))
add("closer", "upkeep <circles>", term("upkeep"))
add("used", "can/may only be used/executed/done/activated | must be activated")
add("only", "[<this>] <used> | <self> can/may only use <this>")
add("term", "<only> if <fact> | to use <this> <fact>", term("user"))
add("term", "<only> on a <sort> unit", term("other"))
add("term", "(<only> | <this> may/can be used | activate <this>) <in-phase>", term("trigger"))
add("previous", "charge", ["charge"])
add("previous", "<sibling>", lambda name: [name])
add("previous", "charge or <sibling>", lambda name: ["charge", name])
add(
    "term",
    "<only> [immediately] after <self> hits a unit with [the] <sibling> [[ranged] attack]",
    lambda name: [Term("after", [name]), Term("after_hit")],
)
add(
    "term",
    "(the target of <this> | <this> target) must be the same "
    "(unit that was the target of the <previous> | as <previous> target was)",
    term("same_target"),
)
add("following", "<only> [immediately] after/following [making/resolving] a")
add("term", "<following> <previous>", term("after"))
add(
    "term",
    "<following> successful [hit with] <previous>",
    lambda names: [Term("after", names), Term("after_hit")],
)
add(
    "term",
    "<self> must sacrifice # lp to use <this> "
    "| (to use | as an additional cost to use) <this> <self> must sacrifice # lp",
    lambda n: [Term("spend", Spend(what="life", least=n, most=n))],
)
add("term", "<self> may not use <this> on himself/herself/itself", term("not-self"))
add(
    "term",
    "<this> (is not affected by | does not benefit from) the "
    "(<by-hand> rule/ability | rule <by-hand>)",
    [],  # the game never applies that rule by itself
)
add("term", "requires line of sight", term("sight"))
add("term", "the bonus is kept even if the units leave <own> zone", term("keeps"))
add("term", "this is limited to # ap per turn", term("ap-a-turn"))
add(
    "term",
    "<this> (can be used to | will) move (units engaged in combat | engaged units)",
    term("moves"),
)
add("term", "lv ±", lambda _: [])  # the price of an option, which a roster states as a cost

# Terms of advantage cards.
add("retire", "retire/discard/remove [this card]")
add("term", "(<retire> | this card is discarded) after (use | it is used)", term("discard"))
add("term", "reveal this card at the start/beginning of the game", term("revealed"))
add("term", "only units of lv # or lower can use (<title> | this card)", term("level_at_most"))
add(
    "term",
    "this [advantage] card can/may only be carried/taken by [at maximum] # unit in a party",
    term("copies"),
)
add("statement", "<retire> to <clauses>", lambda parts: [Term("discard"), *parts])
add(
    "statement",
    "<retire> <in-phase> to <clauses>",
    lambda phase, parts: [Term("discard"), Term("trigger", phase), *parts],
)
add(
    "statement",
    "<self> may use it to <deed>",
    lambda deed: given(Who("self"), deed),
)

add(
    "statement",
    "<retire> for the unit to perform [a] free dodge with <bonuses>",
    lambda bonuses: [Term("discard"), Term("kind", "dodge"), *_figures(bonuses)],
)

add("openers", "<opener> [<openers>]", joined)
add("closers", "<closer> [<closers>]", joined)
add("sentence", "<term>", same)
add("sentence", "[<openers>] [<statement>] [<closers>]", joined)
