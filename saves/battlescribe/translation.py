"""An ability's text as effects: all of it, or else none."""

from collections.abc import Iterable, Mapping
from textwrap import shorten
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.cards import checks
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Condition, Effect, Spend
from engine.errors import Invalid
from saves.battlescribe.grammar import GRAMMAR
from saves.battlescribe.grammar.parsing import Names
from saves.battlescribe.grammar.parts import ParsedKey, SentencePart, as_attack
from saves.battlescribe.grammar.phrases import changed
from saves.battlescribe.headers import Header, Passage
from saves.battlescribe.wording import Words, runs, sentences, words

AbilityKeys = dict[str, Any]
CARD_TERMS = ("discard", "revealed", "copies", "level_at_most")
_KEYS = ("range", "upkeep", "per_turn", "per_game", "spend", "sight", "trigger", "target")
_MOST_EXTRA_AP = 8


class SourceContext(NamedTuple):
    """What a text may refer to: its unit, that unit's secondary figures and other abilities."""

    name: str = ""
    secondary: Mapping[str, int] = {}
    siblings: tuple[str, ...] = ()
    by_hand: tuple[str, ...] = ()
    """Its passive powers that are not automated."""
    card: bool = False


class Translation(NamedTuple):
    ability: Ability
    terms: AbilityKeys
    why_not: str = ""


class _Unclear(Exception):
    """Why an ability stays with the players."""


def translate(passage: Passage, context: SourceContext) -> Translation:
    names = _names(passage.header.name, context)
    read = [(s, GRAMMAR.read("sentence", s, names)) for s in sentences(passage.text)]
    parts: list[SentencePart] = [part for _, found in read for part in found or ()]
    terms = {part.key: part.value for part in parts if isinstance(part, ParsedKey)}
    try:
        _require(not passage.doubt, passage.doubt)
        if unread := next((sentence for sentence, found in read if found is None), None):
            raise _Unclear(f'not understood: "{shorten(" ".join(unread), 70, placeholder="...")}"')
        _require(parts, "it has no rules to read")
        if not context.card and set(terms) & {*CARD_TERMS, "cost"}:
            raise _Unclear("it speaks of an advantage card")
        return Translation(_automated(passage, parts), terms)
    except (_Unclear, Invalid) as reason:
        opening = GRAMMAR.start("openers", read[0][0], names) if read else None
        terms = {part.key: part.value for part in opening or ()} | terms
        return Translation(by_hand(passage, terms), terms, str(reason))


def by_hand(passage: Passage, terms: AbilityKeys | None = None) -> Ability:
    """It keeps the terms that were understood: its cost, range, upkeep, conditions and limits."""
    header, terms = _with_cost(passage.header, terms or {}), terms or {}
    kind = header.kind or "effect"
    kind = "reaction" if header.reactive and kind not in v.REACTIVE else kind
    terms = terms if passage.whole else {key: terms[key] for key in ("range",) if key in terms}
    if "trigger" in terms and kind in ("effect", "passive", "reaction"):
        kind = "reaction"
    active = kind != "passive"
    aimed = kind == "effect" and "target" in terms
    spend = terms["spend"] if "spend" in terms and terms["spend"].most <= 20 else None
    return Ability(
        name=header.name,
        kind=kind,
        type=header.type,
        cost=header.cost,
        spend=Spend(what="ap", most=_MOST_EXTRA_AP) if header.more else spend,
        upkeep=terms.get("upkeep", 0) * active,
        target=terms["target"] if aimed else None,
        range=terms.get("reach" if aimed else "range"),
        trigger=terms.get("trigger") if kind == "reaction" else None,
        when=Condition(user=terms["user"]) if active and "user" in terms else None,
        per_turn=terms.get("per_turn") or None,
        per_game=terms.get("per_game") or None,
        text=passage.text or header.name,
    )


def _names(title: str, context: SourceContext) -> Names:
    def titles(name: str) -> Iterable[Words]:
        return words(name), words(name.rpartition(":")[2])

    return {
        "name": dict.fromkeys(runs(context.name), ()),
        "title": dict.fromkeys(titles(title), ()),
        "sibling": {run: name for name in context.siblings for run in titles(name)},
        "by-hand": {words(name): () for name in context.by_hand},
        "secondary": {(stat,): (stat, value) for stat, value in context.secondary.items()},
    }


def _with_cost(header: Header, terms: AbilityKeys) -> Header:
    """An advantage card gives its cost in its text."""
    if header.kind == "passive" and "cost" in terms:
        return header._replace(kind="effect", cost=terms["cost"])
    return header


def _require(holds: object, reason: str) -> None:
    if not holds:
        raise _Unclear(reason)


def _automated(passage: Passage, parts: list[SentencePart]) -> Ability:
    terms = _terms(parts)
    header = _with_cost(passage.header, terms)
    kind = _kind(header, terms)
    effects = _effects(parts, kind)
    if header.reactive and kind == "effect":
        kind = "reaction"
        terms["trigger"] = _moment(effects)
        if terms.get("target") == "any":  # nobody guards the unit that they attack
            terms["target"] = "friend"
    for part in parts:
        if isinstance(part, ParsedKey) and part.key == "kinds":
            _require(kind in part.value, "its text does not fit its kind")
    extra_ap = "spend" in terms and terms["spend"].what == "ap"
    _require(header.more == extra_ap, "its cost and its text disagree about further AP")
    _settle_terms(terms, effects, kind)
    effects = _resisted([_placed(effect, kind, terms) for effect in effects], terms)
    ability = Ability(
        name=header.name,
        kind=kind,
        type=header.type,
        cost=header.cost,
        when=_condition(terms),
        effects=tuple(effects),
        note=passage.text,
        **{key: terms[key] for key in _KEYS if key in terms},
    )
    for effect in ability.all_effects():
        checks.check_effect(effect)
    checks.check_ability(ability)
    return ability


def _terms(parts: list[SentencePart]) -> AbilityKeys:
    terms: AbilityKeys = {}
    for part in parts:
        if isinstance(part, ParsedKey) and part.key not in ("kinds", "figures"):
            _require(part.key != "target" or "target" not in terms, "it picks more than one unit")
            _require(terms.setdefault(part.key, part.value) == part.value, "its terms disagree")
    return terms


def _kind(header: Header, terms: AbilityKeys) -> v.AbilityKind:
    kind = header.kind
    if kind is None:
        raise _Unclear("its heading does not name one kind of action")
    if kind == "passive" and "discard" in terms:
        kind = terms.get("kind", "effect")
    if "trigger" in terms:
        _require(kind in ("effect", "passive"), "an attack or a move outside an activation")
        return "reaction"
    reacts = header.reactive and kind not in ("effect", *v.REACTIVE)
    _require(not reacts, "an attack or a move outside an activation")
    _require(kind != "movement", "a special movement")
    _require(terms.get("kind", kind) == kind, "its text does not fit its kind")
    return "distance-attack" if kind == "attack" and "range" in terms else kind


def _moment(effects: list[Effect]) -> v.TriggerName:
    """With no moment named, only a guard loses nothing by waiting for an attack."""
    guards = (e.stat in ("defense", "armor") and e.amount > 0 and e.do == "modify" for e in effects)
    _require(all(guards), "it may be used at any moment")
    return "attacked"


def _effects(parts: list[SentencePart], kind: v.AbilityKind) -> list[Effect]:
    effects: list[Effect] = []
    for part in parts:
        if isinstance(part, Effect):
            effects.append(part)
        elif part.key == "figures":
            effects += _owned(part.value, kind)
    return effects


def _owned(figures: list[Effect], kind: v.AbilityKind) -> list[Effect]:
    if kind == "passive":
        return changed(figures, to="self")
    if kind == "dodge" and all(e.stat in ("defense", "armor") and e.amount > 0 for e in figures):
        return changed(figures, to="self", lasts="attack")
    found = as_attack(figures) if kind in v.ATTACKS else None
    _require(found, "its figures belong to nobody")
    return found or []


def _settle_terms(terms: AbilityKeys, effects: list[Effect], kind: v.AbilityKind) -> None:
    """Turn the terms that are not an ability's keys into ones that are."""
    _require("range" not in terms or kind == "distance-attack", "a range on no distance attack")
    if terms.get("sweeps"):
        terms["range"] = terms["sweeps"]
    if "target" in terms:
        _require(kind in ("effect", "reaction"), "it picks a unit outside an action")
        _require("other" not in terms or kind == "effect", "it picks a sort of unit in a reaction")
        terms["range"] = terms["reach"]
    if "not-self" in terms:
        _require(terms.get("target") == "friend", "it picks no friend")
        terms["target"] = "other-friend"
    if "ap-a-turn" in terms:
        _require([(e.do, e.amount) for e in effects] == [("ap", 1)], "its limit is unclear")
        terms["per_turn"] = terms["ap-a-turn"]
    moves = [effect for effect in effects if effect.do in ("move", "push")]
    _require(moves or "moves" not in terms, "it moves nobody")
    # The game's extra moves ignore engagement, and one who shoots is never engaged.
    free = "moves" in terms or (kind == "distance-attack" and all(e.to == "self" for e in moves))
    _require(free or not moves, "it does not say whether an engaged unit is moved")
    aimed = "target" in terms or kind in v.ATTACKS
    _require(aimed or not {"other", "sight"} & set(terms), "it picks nobody")


def _placed(effect: Effect, kind: v.AbilityKind, terms: AbilityKeys) -> Effect:
    """The effect with its time. The vocabulary's defaults never stand in for a silent text."""
    if effect.to == "target" and kind not in v.ATTACKS and "target" not in terms:
        _require(kind == "passive" and effect.on in ("hit", "damage", "damaged", "removed"), "who?")
    timed = effect.on or effect.do in ("attack", "blast", "throw")
    if kind in (*v.ATTACKS, "dodge") and not (timed or effect.standing):
        raise _Unclear("it does not say when in the attack it happens")
    if effect.do == "throw" and effect.on == "hit":  # a hit that does no damage throws nobody
        return replace(effect, on="damage")
    if not effect.standing:
        return effect
    if kind == "passive" and not effect.on:
        _require(not effect.lasts, "it does not say when it starts")
    elif "upkeep" in terms:
        _require(effect.lasts in (None, "turn", "upkeep"), "its upkeep and its time disagree")
        return replace(effect, lasts="upkeep")
    _require(effect.lasts or (kind == "passive" and not effect.on), "it does not say how long")
    in_attack = kind in (*v.ATTACKS, "dodge") or terms.get("trigger") == "attacked"
    _require(effect.lasts != "attack" or in_attack, "it names no attack")
    return replace(effect, keeps="keeps" in terms and effect.to in v.AREAS)


def _resisted(effects: list[Effect], terms: AbilityKeys) -> list[Effect]:
    difficulty = terms.get("resist", terms.get("enemies-resist"))
    if difficulty is None:
        return effects

    def resistible(e: Effect) -> bool:
        return e.to not in (None, "self") and e.do not in ("attack", "blast", "throw")

    reached = [effect for effect in effects if resistible(effect)]
    _require(reached, "its Effect bears on nothing")
    _require(not any(e.to in v.AREAS and e.standing for e in reached), "an aura that is resisted")
    # In the game, friends do resist what harms them.
    spared = "enemies-resist" in terms and terms.get("target") != "enemy"
    _require(not (spared and any(e.harmful for e in reached)), "friends would not resist it")
    return [replace(e, resist=difficulty) if resistible(e) else e for e in effects]


def _condition(terms: AbilityKeys) -> Condition | None:
    keys = {key: terms[key] for key in ("user", "other", "after_hit") if key in terms}
    after, same = terms.get("after", []), terms.get("same_target")
    _require(same in (None, after), "its target is that of an action that it need not follow")
    when = Condition(after=tuple(after), same_target=bool(same), **keys)
    return None if when == Condition() else when
