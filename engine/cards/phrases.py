"""Conditions and standing effects in words, shared by card text, refusals and the log."""

from msgspec.structs import replace

from engine.cards.abilities import Condition, Effect, UnitTest
from engine.cards.vocabulary import ANYWHERE
from engine.cards.words import StandingWord
from engine.text import inches, listed, slug, title

_STATS = {
    "max-ap": "maximum AP", "recovery": "AP recovery", "zone": "Control Zone",
    "life": "maximum Life", "escape": "to escape rolls", "seek": "to seek rolls",
    "gnosis": "Gnosis a turn", "stealth": "to the roll needed to find it",
    "free-move": "free move", "intercept": "intercept reach",
}  # fmt: skip
_STATUSES = {
    "moved": "has moved", "haste": "has haste", "slow": "has slow", "shield": "has shield",
    "protection": "has protection", "healing": "has healing", "poison": "is poisoned",
    "seal": "is sealed", "doom": "is doomed", "below-half": "is below half its life",
}  # fmt: skip
ACTIONS = {
    "walk": "a walk", "run": "a run", "charge": "a charge", "attack": "an attack", "seek": "a seek",
    "escape": "an escape", "landing": "landing",
    "move": "a move", "special": "a special action",
    "throw": "a throw",
}  # fmt: skip
_TAGS = {"melee": "hand-to-hand", "ki": "Ki", "magical": "Magical", "subterfuge": "Subterfuge"}
_COUNTS = {
    "damage": "life lost to the blow", "life-lost": "life that it lacks",
    "target-armor": "Armor of the target's", "target-life": "life that the target has left",
    "target-level": "level of the target's", "die": "point of the die",
}  # fmt: skip
_FRIEND_PLACES = {
    None: "", "anywhere": "", "in-zone": " in its Control Zone", "in-sight": " in its sight",
}  # fmt: skip


def stat_name(stat: str) -> str:
    return _STATS.get(stat) or title(stat)


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def per_text(effect: Effect, spending: str = "point") -> str:
    if not effect.per:
        return ""
    what = f"{spending} spent" if effect.per == "spent" else _COUNTS.get(effect.per, effect.per)
    if effect.every == 1:
        return f" per {what}"
    return f" per {effect.every} {what.replace('level ', 'levels ')}"


def radius_text(radius: int | None) -> str:
    if radius is None:
        return "in its Control Zone"
    if radius >= ANYWHERE:
        return "anywhere"
    return f"within {inches(radius)}" if radius else "in contact"


def states_text(groups: tuple[str, ...]) -> str:
    return listed(f"{g} states" if g in ("helpful", "harmful") else g for g in groups)


def standing_text(effect: Effect, amount: int | None = None) -> str:
    """What a standing effect does, without whom, when or how long: "+2 Damage"."""
    word = effect.word
    assert isinstance(word, StandingWord), effect.do
    if amount is not None and amount != effect.amount:
        effect = replace(effect, amount=amount)
    return word.label(effect)


def unit_text(test: UnitTest) -> str:
    """What follows the unit's name: "is Dark and has 5 life or less"."""
    kinds = (
        ("is", test.faction),
        ("is a", test.classes),
        ("is a" if test.organization == ("wanderer",) else "belongs to", test.organization),
        ("is", test.character),
        ("is a", test.kind),
    )
    parts = [f"{verb} {listed(map(title, names), 'or')}" for verb, names in kinds if names]
    parts += [f"is {listed(test.size, 'or')}"] if test.size else []
    parts += [f"is covered by the {test.near_marker} marker"] if test.near_marker else []
    parts += [_STATUSES.get(status, f"is {status}") for status in test.status]
    for status in test.not_status:
        verb, rest = _STATUSES.get(status, f"is {status}").split(" ", 1)
        parts.append(f"{verb} {'no' if verb == 'has' and status != 'moved' else 'not'} {rest}")
    bounds = (
        (test.level_at_least, "is level {} or more"),
        (test.level_at_most, "is level {} or less"),
        (test.life_at_least, "has {} life or more"),
        (test.life_at_most, "has {} life or less"),
        (test.ap_at_most, "has {} AP or less" if test.ap_at_most else "has no AP"),
    )
    parts += [words.format(bound) for bound, words in bounds if bound is not None]
    if test.tokens:
        parts.append(f"has {test.tokens_at_least} or more {test.tokens}")
    parts += [f"is marked {test.marked}"] * bool(test.marked)
    parts += [f"is not marked {test.unmarked}"] * bool(test.unmarked)
    parts += [f"lacks {title(name)}" for name in test.not_innate]
    parts += [f"is not immune to {name}" for name in test.not_immune]
    return listed(parts)


def _attack_text(tags: tuple[str, ...]) -> str:
    kinds = [_TAGS.get(tag, tag) for tag in tags if tag != "defended"]
    noun = [] if kinds and kinds[-1] in ("charge", "counter", "critical") else ["attack"]
    dodge = ["that meets a dodge"] * ("defended" in tags)
    return " ".join(("a" if kinds else "an", *kinds, *noun, *dodge))


def _friend_text(when: Condition, other: str) -> str:
    terms = [unit_text(when.friend)] if when.friend and when.friend != UnitTest() else []
    terms += [f"is engaged with {other}"] * (when.friend_is == "engaging")
    place = _FRIEND_PLACES.get(when.friend_is, "")
    if not terms:
        return f"another friend is{place or ' on the table'}"
    return f"another friend{place} {listed(terms)}"


def condition_text(when: Condition, other: str = "the target", defending: bool = False) -> str:
    parts = []
    if when.after or when.after_hit:
        done = (
            listed((ACTIONS.get(slug(name)) or title(name) for name in when.after), "or")
            or "an attack"
        )
        parts.append(f"right after {done}{' hits' if when.after_hit else ''}")
    if when.same_target:
        parts.append("on the same target" if parts else "on the target of its last action")
    if when.attack:
        parts.append(f"{'against' if defending else 'in'} {_attack_text(when.attack)}")
    if when.using:
        parts.append(f"{'against' if defending else 'with'} {listed(when.using, 'or')}")
    if when.in_cover:
        parts.append("while in cover")
    parts += [f"in attack {when.blow} of the series"] if when.blow else []
    if when.from_turn is not None:
        parts.append(f"from turn {when.from_turn}")
    clauses = [f"it {unit_text(when.user)}"] if when.user else []
    theirs = [unit_text(when.other)] if when.other else []
    theirs += ["is one of its summons"] * when.own_summon
    if when.within is not None:
        theirs.append(f"is within {inches(when.within)}" if when.within else "is adjacent")
    if when.beyond is not None:
        theirs.append(f"is over {inches(when.beyond)} away" if when.beyond else "is not adjacent")
    theirs += ["is in its Control Zone"] * when.in_zone
    theirs += [f"is the nearest {'such ' * bool(when.other)}enemy"] * when.nearest
    clauses += [f"{other} {listed(theirs)}"] if theirs else []
    clauses += [_friend_text(when, other)] if when.friend or when.friend_is else []
    terms = " ".join([*parts, f"if {listed(clauses)}"] if clauses else parts)
    return ", ".join(filter(None, (terms, _exceptions_text(when, defending))))


def _exceptions_text(when: Condition, defending: bool) -> str:
    kinds = listed((_attack_text((tag,)) for tag in when.not_attack), "or")
    found = [f"{'against' if defending else 'in'} {kinds}"] if kinds else []
    if when.not_using:
        found.append(f"{'against' if defending else 'with'} {listed(when.not_using, 'or')}")
    return f"except {listed(found, 'or')}" if found else ""
