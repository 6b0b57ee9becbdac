"""Conditions and standing effects in words, shared by card text, refusals and the log."""

from attrs import evolve

from engine.cards.abilities import Condition, Effect, UnitTest
from engine.cards.words import StandingWord
from engine.text import inches, listed, slug, title

_STATS = {
    "max-ap": "maximum AP", "recovery": "AP recovery", "zone": "Control Zone",
    "life": "maximum Life", "escape": "to escape rolls", "seek": "to seek rolls",
    "gnosis": "Gnosis a turn",
}  # fmt: skip
_STATUSES = {
    "moved": "has moved", "haste": "has haste", "slow": "has slow", "shield": "has shield",
    "protection": "has protection", "healing": "has healing", "poison": "is poisoned",
    "seal": "is sealed", "doom": "is doomed",
}  # fmt: skip
_ACTIONS = {
    "walk": "a walk", "run": "a run", "charge": "a charge", "attack": "an attack", "seek": "a seek",
    "escape": "an escape", "move": "a move", "special": "a special action",
}  # fmt: skip
_TAGS = {"melee": "hand-to-hand", "ki": "Ki", "magical": "Magical", "subterfuge": "Subterfuge"}


def stat_name(stat: str) -> str:
    return _STATS.get(stat) or title(stat)


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def per_text(effect: Effect, spending: str = "point") -> str:
    units = {"": "", "spent": f" per {spending} spent", "damage": " per life lost to the blow"}
    return units.get(effect.per, f" per {effect.per}")


def each(effect: Effect) -> str:
    """The end of the summary of an effect whose amount is multiplied."""
    return " each" if effect.per else ""


def states_text(groups: tuple[str, ...]) -> str:
    return listed(f"{g} states" if g in ("helpful", "harmful") else g for g in groups)


def standing_text(effect: Effect, amount: int | None = None) -> str:
    """What a standing effect does, without whom, when or how long: "+2 Damage"."""
    word = effect.word
    assert isinstance(word, StandingWord), effect.do
    if amount is not None and amount != effect.amount:
        effect = evolve(effect, amount=amount)
    return word.label(effect)


def unit_text(test: UnitTest) -> str:
    """What follows the unit's name: "is Dark and has 5 life or less"."""
    kinds = (
        ("is", test.faction),
        ("is a", test.classes),
        ("is a" if test.organization == ("wanderer",) else "belongs to", test.organization),
        ("is", test.character),
    )
    parts = [f"{verb} {listed(map(title, names), 'or')}" for verb, names in kinds if names]
    parts += [_STATUSES.get(status, f"is {status}") for status in test.status]
    for status in test.not_status:
        verb, rest = _STATUSES.get(status, f"is {status}").split(" ", 1)
        parts.append(f"{verb} {'no' if verb == 'has' and status != 'moved' else 'not'} {rest}")
    bounds = (
        (test.level_at_least, "is level {} or more"),
        (test.level_at_most, "is level {} or less"),
        (test.life_at_least, "has {} life or more"),
        (test.life_at_most, "has {} life or less"),
    )
    parts += [words.format(bound) for bound, words in bounds if bound is not None]
    if test.tokens:
        parts.append(f"has {test.tokens_at_least} or more {test.tokens}")
    return listed(parts)


def condition_text(when: Condition, other: str = "the target", defending: bool = False) -> str:
    parts = []
    if when.after or when.after_hit:
        done = (
            listed((_ACTIONS.get(slug(name)) or title(name) for name in when.after), "or")
            or "an attack"
        )
        parts.append(f"right after {done}{' hits' if when.after_hit else ''}")
    if when.same_target:
        parts.append("on the same target" if parts else "on the target of its last action")
    if when.attack:
        words = " ".join(_TAGS.get(tag, tag) for tag in when.attack)
        noun = "" if when.attack[-1] in ("charge", "counter", "critical") else " attack"
        parts.append(f"{'against' if defending else 'in'} a {words}{noun}")
    if when.from_turn is not None:
        parts.append(f"from turn {when.from_turn}")
    clauses = [f"it {unit_text(when.user)}"] if when.user else []
    theirs = [unit_text(when.other)] if when.other else []
    if when.within is not None:
        theirs.append(f"is within {inches(when.within)}" if when.within else "is adjacent")
    if when.beyond is not None:
        theirs.append(f"is over {inches(when.beyond)} away" if when.beyond else "is not adjacent")
    clauses += [f"{other} {listed(theirs)}"] if theirs else []
    return " ".join([*parts, f"if {listed(clauses)}"] if clauses else parts)
