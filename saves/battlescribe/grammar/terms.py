"""Sentences that give an ability's range, cost, limits and conditions."""

from engine.cards.abilities import Spend
from saves.battlescribe.grammar.parts import ParsedKey, figures, given, in_attack, term
from saves.battlescribe.grammar.phrases import (
    Who,
    add,
    modify,
    same,
)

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
add("opener", "<bonuses> [both attacks]", figures)
add("opener", "± to <target> armor", lambda n: in_attack([modify("armor", n)]))
add("opener", "action/actions <circles>", term("cost"))
add("opener", "<limit>", same)
add(
    "limit",
    "[limit | this ability is limited to] <times> <period>",
    lambda n, key: [ParsedKey(key, n)],
)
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
    lambda name: [ParsedKey("after", [name]), ParsedKey("after_hit")],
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
    lambda names: [ParsedKey("after", names), ParsedKey("after_hit")],
)
add(
    "term",
    "<self> must sacrifice # lp to use <this> "
    "| (to use | as an additional cost to use) <this> <self> must sacrifice # lp",
    lambda n: [ParsedKey("spend", Spend(what="life", least=n, most=n))],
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
add("statement", "<retire> to <clauses>", lambda parts: [ParsedKey("discard"), *parts])
add(
    "statement",
    "<retire> <in-phase> to <clauses>",
    lambda phase, parts: [ParsedKey("discard"), ParsedKey("trigger", phase), *parts],
)
add(
    "statement",
    "<self> may use it to <deed>",
    lambda deed: given(Who("self"), deed),
)

add(
    "statement",
    "<retire> for the unit to perform [a] free dodge with <bonuses>",
    lambda bonuses: [ParsedKey("discard"), ParsedKey("kind", "dodge"), *figures(bonuses)],
)
