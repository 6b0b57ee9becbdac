"""The grammar's phrases: who is meant, what they get or do, and when."""

from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from engine.cards import vocabulary as v
from engine.cards.abilities import Condition, Effect, EffectOption, UnitTest
from engine.text import title
from saves.battlescribe.grammar.parsing import Grammar

ALL_ARMOR = 99
GRAMMAR = Grammar()
add = GRAMMAR.add


class Who(NamedTuple):
    to: v.Recipient
    aim: v.TargetKind | None = None
    """Set where the player picks the unit."""
    within: int | None = None
    only: UnitTest | None = None
    sight: bool = False


class Lead(NamedTuple):
    """The "if" or "when" that opens a sentence."""

    on: v.TriggerName | None = None
    when: Condition | None = None
    they: v.Recipient | None = None
    """Who "they" or "it" then means."""


def same(value: Any) -> Any:
    return value


def joined(*lists: list[Any]) -> list[Any]:
    return [item for items in lists for item in items]


def modify(stat: v.Stat, amount: int) -> Effect:
    return Effect(do="modify", stat=stat, amount=amount)


def changed(effects: list[Effect], **keys: Any) -> list[Effect]:
    return [replace(effect, **keys) for effect in effects]


def one(do: str, **keys: Any) -> list[Effect]:
    return [Effect(do=do, **keys)]


def during(*tags: v.AttackTag) -> Condition:
    return Condition(attack=tags)


# Names. <name>, <title>, <sibling> and <secondary> come from the card being read.
add("self", "[the] <name> | he/she/him/her/himself/herself/itself")
add("self", "[the/its] owner/possessor/bearer/holder [of (this card | <title>)]")
add("self", "[the] unit (carrying | who/that has/holds/possess | that is carrying) this card")
add("own", "<self> | his/her/its/their")
add("this", "this [ranged] attack/charge/dodge/ability | the attack/ability | [the] <title>")
add("target", "[the/its/it] target [unit] | the defender | the affected unit")
add("count", "#", same)
add("count", "a/an", 1)
add("stats", "<stat> [attribute/value]", same)
add("stats", "<stat> [and] <stats>", joined)
for _stat in ("attack", "damage", "defense", "armor", "resistance"):
    add("stat", _stat, [_stat])
add("stat", "speed", ["walk", "run"])
add("stat", "[maximum] lp", ["life"])
add("stat", "zone", ["zone"])
for _state in v.STATES:
    add("state-name", _state, _state)
add("state-names", "<state-name>", lambda name: [name])
add("state-names", "<state-name> [and/or] <state-names>", lambda name, rest: [name, *rest])
add("state-group", "negative status [counters/tokens]", "harmful")
add("state-group", "positive status [counters/tokens]", "helpful")
for _innate in ("critical-mastery", "flight", "open-movement", "advanced-deployment"):
    add("innate", _innate.replace("-", " "), _innate)
for _faction in ("light", "dark"):
    add("sort", _faction, UnitTest(faction=(_faction,)))
for _class in get_args(v.Class):
    add("sort", _class, UnitTest(classes=(_class,)))
add("sort", "paralyzed", UnitTest(status=("paralyzed",)))
add("melee-or-ranged", "melee", during("melee"))
add("melee-or-ranged", "ranged", during("ranged"))
add("phase", "[the/each] recovery [phase]", "recovery")
add("phase", "[the/each] upkeep [phase]", "upkeep")
# The game sets off abilities as a phase closes, and nothing can come between in Recovery.
add("in-phase", "(during | in | at the end of) <phase>", same)
add("in-phase", "in the moment [in] <phase> ends", same)
add("in-phase", "at the beginning/start of the/each recovery phase", "recovery")
add("lasting", "until [the] end of [the] turn | [for/during] this turn", "turn")
add("lasting", "for/during the rest of the turn", "turn")
add("lasting", "for/during the rest of the game", "game")
add("lasting", "for/during <this> | against a specific attack", "attack")
add("lasting", "as long as this ability remains in effect", "upkeep")

# Places: 0 is contact, and ZONE the Control Zone.
ZONE = -1
add("near", "within/inside/in/with (<own> zone | the zone of <self>)", ZONE)
add("near", "within # inches [of/from <self>] | which is # inches or less from <self>", same)
add("near", "[that are] in [base] contact with <own> [base] | engaged with <self>", 0)


def _radius(near: int) -> int | None:
    return None if near == ZONE else near


def _picked(aim: v.TargetKind, *details: Any) -> Who:
    *tests, near = details
    return Who("target", aim, _radius(near), next(iter(tests), None))


def _area(to: v.Recipient, near: int) -> Who:
    # Nobody is in contact with themselves.
    return Who("other-friends" if to == "friends" and near == 0 else to, within=_radius(near))


add("side", "friendly", "friend")
add("side", "enemy", "enemy")
add("side", "enemy or friendly | friendly or enemy", "any")
add("pick", "a/an/1 [single] <side> [<sort>] unit <near>", _picked)
add("pick", "a/an/1 <sort> <side> unit <near>", lambda sort, aim, near: _picked(aim, sort, near))
add("pick", "a/1 unit <near>", lambda near: _picked("any", near))
add("pick", "<self> or a/any friendly unit <near>", lambda near: _picked("friend", near))
add("picked", "<pick>", same)
add("picked", "<pick> [and] in <own> line of sight", lambda who: who._replace(sight=True))
add("group", "[all] friendly units | each/every friendly unit", "friends")
add("group", "[all] enemy units | each/every enemy unit | all enemies", "enemies")
add("area", "<group> <near>", _area)
add("area", "<group> <near> except <self>", lambda to, near: _others(_area(to, near)))
# "Any friendly unit" may be one or all, so it is read only where an aura makes it all.
add("any-friend", "any friendly unit <near>", lambda near: _area("friends", near))
add("any-friend", "any friendly unit <near> except <self>", lambda n: _others(_area("friends", n)))
add("who", "<self>", Who("self"))
add("who", "<target>", Who("target"))
add("who", "<picked> | <area>", same)


def _others(who: Who) -> Who | None:
    return who._replace(to="other-friends") if "friends" in who.to else None


def _bonus(amount: int, stats: list[v.Stat]) -> list[Effect]:
    return [modify(stat, amount) for stat in stats]


def _state_at(name: v.StateName, level: int) -> list[Effect]:
    return one("state", state=(name,), level=level)


def _one_of(states: list[Effect]) -> list[Effect]:
    return one(
        "choose", options=tuple(EffectOption(name=title(e.state[0]), effects=(e,)) for e in states)
    )


# What a unit can get.
add("bonus", "± [to] [<own>] <stats>", _bonus)
add("bonus", "<stat> ±", lambda stats, amount: _bonus(amount, stats))
add("bonus", "± to [the] dodge", lambda amount: [modify("defense", amount)])
add("bonuses", "<bonus> [[and] <bonuses>]", joined)
add("state", "<state-name> [at] lv #", _state_at)
add("state", "lv # <state-name>", lambda level, name: _state_at(name, level))
add("states", "<state> [[and] <states>]", joined)
add("either-state", "<state> or <state> | <state> <either-state>", joined)
add("boon", "<bonus> | <state>", same)
add("boon", "[the innate ability] <innate>", lambda innate: one("grant", innate=innate))
add("boon", "1 of the following status <either-state>", _one_of)
add(
    "boon",
    "lv # of 1 of the next/following status <state-names>",
    lambda level, names: _one_of(joined(*(_state_at(name, level) for name in names))),
)
add("boon", "<count> [additional/extra] ap", lambda n: one("ap", amount=n))
add("boons", "<boon> [[and] <boons>]", joined)

# What a unit does, or has done to it.
add("deed", "get/suffer <boons> | become <state>", same)
add("deed", "has <innate>", lambda innate: one("grant", innate=innate))
add("deed", "(recover | heal | is healed) # lp", lambda n: one("heal", amount=n))
add("deed", "recover <count> [additional/extra] ap", lambda n: one("ap", amount=n))
add(
    "deed",
    "recover <count> more/additional ap/action per turn",
    lambda n: [modify("recovery", n)],
)
add("deed", "recover # ap instead of #", lambda n, usual: [modify("recovery", n - usual)])
add("deed", "lose # lp", lambda n: one("lose-life", amount=n))
add("deed", "lose <count> ap", lambda n: one("ap", amount=-n))
add("deed", "lose any/all <state-group>", lambda group: one("cure", state=(group,)))
add("deed", "become hidden", one("hide"))
add("deed", "cannot move [at all]", one("forbid", action="move"))
add("deed", "cannot recover lp [for any reason]", one("forbid", action="heal"))
add("deed", "is immune to all <state-group>", lambda group: one("immune", state=(group,)))
add("deed", "is immune to <state-names>", lambda names: one("immune", state=tuple(names)))
add("deed", "is unaffected by throws slams or pushes", one("forbid", action="throw"))
add(
    "deed",
    "may/can dodge (for free | any attack as a free action [without spending ap])",
    one("cost", action="dodge", amount=-1),
)
add("deed", "[is] has <own> <stats> increased by # [inches]", lambda stats, n: _bonus(n, stats))
add(
    "deed",
    "[may] automatically escape/escapes [from] melee/combat "
    "[for free | as if they had conducted a successful escape attempt]",
    one("escape"),
)
add("deed", "are/is moved # inches away in a straight line", lambda n: one("push", amount=n))
add(
    "deed",
    "may move up to # inches even if he/she/it has already moved this turn",
    lambda n: one("move", amount=n),
)
add("best-die", "and keep/take/choose the highest/higher [result/roll/1]")
add("deed", "roll/throw # dice <best-die>", lambda n: one("dice", amount=n - 1))


def _timed(effects: list[Effect], lasts: v.Duration | None = None) -> list[Effect] | None:
    if lasts and not all(effect.standing for effect in effects):
        return None
    return changed(effects, lasts=lasts)


add("timed", "<deed> [<lasting>]", _timed)
add("deeds", "<timed> [and (<deeds> | <states>)]", joined)

# Facts about the card's own unit.
add("fact", "<self> is/has hidden", UnitTest(status=("hidden",)))
add("fact", "<self> is a <sort>", same)
add("low-life", "# or less/fewer lp | # lp or less/fewer/lower [remaining]", same)
add("fact", "<self> [must] has <low-life>", lambda n: UnitTest(life_at_most=n))

# Leads within a special action.
add("outcome", "if/when <this> hits/impacts [the/its target]", Lead("hit", they="target"))
add("outcome", "if <this> is successful", Lead("hit"))
add("outcome", "if <this> cause/deals/does [any] damage", Lead("damage"))
add("outcome", "if <this> destroys (an enemy unit | its target)", Lead("kill"))
add("outcome", "after <this> [roll] is resolved | after resolving <this>", Lead("after"))
add("outcome", "if the dodge is successful | if <self> dodges successfully", Lead("dodged"))

# Leads of a power that works by itself.
add("when", "if/when/whenever | each/every time")
add("wounded", "<when> <self> suffer/takes damage")
add("event", "<wounded>", Lead("damaged", they="self"))
add(
    "event",
    "<wounded> (in melee | due to a melee attack)",
    Lead("damaged", during("melee"), "self"),
)
add("event", "<wounded> from a magical ability", Lead("damaged", during("magical"), "self"))
add("event", "<when> <own> attacks do/cause damage", Lead("damage"))
add("event", "<when> an attack made by <self> cause damage", Lead("damage", they="self"))
add("event", "<when> <self> cause damage with [a] melee attack", Lead("damage", during("melee")))
add("event", "<when> <self> cause a critical hit", Lead("hit", during("critical")))
add("event", "<when> <self> destroys/eliminates an enemy unit", Lead("kill", they="self"))
add("event", "<when> <self> (dies | is reduced to 0 or fewer/less lp)", Lead("removed"))
add("event", "<in-phase>", Lead)
add("culprit", "the attacker | the unit who/that (inflicted it | caused the damage)")
add("culprit", "the unit that caused the demise of <self>")
