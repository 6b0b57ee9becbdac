"""What a sentence is read as: effects, and terms that bear on the whole ability."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.cards import vocabulary as v
from engine.cards.abilities import Condition, Effect
from saves.battlescribe.grammar.phrases import (
    Lead,
    Who,
    changed,
)

STRIKES = ("attack", "distance-attack", "charge")


class ParsedKey(NamedTuple):
    """`key` is a key of an ability or of a card, or one that `translation` acts on."""

    key: str
    value: Any = True


SentencePart = Effect | ParsedKey


def term(key: str) -> Any:
    return lambda value=True: [ParsedKey(key, value)]


def only_in(*kinds: str) -> list[SentencePart]:
    return [ParsedKey("kinds", kinds)]


def given(who: Who, effects: list[Effect]) -> list[SentencePart]:
    if not who.aim:
        return [*changed(effects, to=who.to, within=who.within)]
    terms = [ParsedKey("target", who.aim), ParsedKey("reach", who.within)]
    terms += [ParsedKey("sight")] * who.sight + [ParsedKey("other", who.only)] * bool(who.only)
    return [*terms, *changed(effects, to="target")]


def led(lead: Lead, parts: list[SentencePart]) -> list[SentencePart] | None:
    effects = [part for part in parts if isinstance(part, Effect)]
    # A standing effect would look at the condition again later, when it means something else.
    if any(e.on or e.when or (lead.on and lead.when and e.standing) for e in effects):
        return None
    return [replace(p, on=lead.on, when=lead.when) if isinstance(p, Effect) else p for p in parts]


def about_them(lead: Lead, effects: list[Effect]) -> list[SentencePart] | None:
    return led(lead, given(Who(lead.they), effects)) if lead.they else None


def as_attack(effects: list[Effect]) -> list[Effect] | None:
    """A minus to Armor among an attack's figures is the defender's."""
    if any(e.stat not in (None, "attack", "damage") and not _pierces(e) for e in effects):
        return None
    own = [Effect(do="pierce", amount=-e.amount, per=e.per) if _pierces(e) else e for e in effects]
    return changed(own, to="self", lasts="attack")


def in_attack(effects: list[Effect]) -> list[SentencePart] | None:
    own = as_attack(effects)
    return [*only_in(*v.ATTACKS), *own] if own else None


def _pierces(effect: Effect) -> bool:
    return effect.stat == "armor" and effect.amount < 0


def figures(effects: list[Effect]) -> list[SentencePart]:
    """Figures with no subject: what they belong to depends on the kind of ability."""
    return [ParsedKey("figures", effects)]


def as_aura(who: Who, effects: list[Effect]) -> list[SentencePart] | None:
    return given(who, effects) if all(effect.standing for effect in effects) else None


def provided(when: Condition, effects: list[Any] | None) -> list[SentencePart] | None:
    return led(Lead(when=when), effects) if effects else None


def granted(
    who: Who, effects: list[Effect], lasts: v.Duration | None = None
) -> list[SentencePart] | None:
    if lasts and not all(effect.standing for effect in effects):
        return None
    return given(who, changed(effects, lasts=lasts))
