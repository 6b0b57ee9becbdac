"""An ability in a line or two: what it is, when it may be used, and what happens to whom."""

import re
from itertools import groupby
from typing import NamedTuple

from engine.cards import text
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect, stops_intercepting
from engine.cards.phrases import unit_text
from engine.text import inches

BY_HAND = "by hand"
_KINDS = {"distance-attack": "shot", "movement": "move"}
_PICKED = {
    "friend": "self/friend", "other-friend": "a friend", "enemy": "a foe", "any": "any unit",
    "square": "a square",
}  # fmt: skip
_GROUPS = {
    "friends": "self+friends", "other-friends": "friends", "enemies": "foes",
    "everyone": "all others", "army": "own army", "enemy-armies": "all foes", "all": "all",
}  # fmt: skip
_MOMENTS = {
    "hit": "on hit", "miss": "on miss", "damage": "on damage", "kill": "on kill", "after": "then",
    "dodged": "if dodged", "damaged": "when damaged", "start": "at game start",
}  # fmt: skip
_BRIEFER = {
    "it or a friend": "self/friend", "another friend": "a friend", "an enemy": "a foe",
    "in its Control Zone": "in zone", "when it is ": "when ",
    "has seen the attack roll against it": "sees the attack roll",
}  # fmt: skip
_NAMES_ITSELF = re.compile(r"(?<=\bif )(?<!\(if )it ")
_DURATIONS = {"turn": " this turn", "game": " all game", "upkeep": ""}


class Summary(NamedTuple):
    """In the order of reading. Where there is too little room, `effects` is the part to cut."""

    kind: str
    """Such as "attack", 'shot 12"' or "on a friend in zone"."""
    condition: str
    effects: str
    terms: str
    """What else it costs, its upkeep and its limits."""

    @property
    def opening(self) -> str:
        return " ".join(filter(None, (self.kind, self.condition)))

    def __str__(self) -> str:
        rest = "; ".join(filter(None, (self.effects, self.terms)))
        return ": ".join(filter(None, (self.opening, rest)))


def summary(ability: Ability) -> Summary:
    condition = text.ability_condition(ability)
    terms = [term for term in text.terms(ability, False) if term != text.only_text(condition)]
    effects = effects_summary(ability) if ability.automated else BY_HAND
    condition, effects = (_NAMES_ITSELF.sub("self ", part) for part in (condition, effects))
    if ability.target == "enemy":
        condition, effects = (
            part.replace("the target", "the foe") for part in (condition, effects)
        )
    return Summary(_kind(ability), condition, effects, ", ".join(terms))


def effects_summary(ability: Ability) -> str:
    """What happens, to whom and at which moment."""
    parts = []
    for moment, run in groupby(ability.effects, lambda effect: effect.on or "use"):
        reaches = groupby(run, lambda effect: (effect.reach, _own_bonus(ability, effect)))
        clauses, subject = [], ""
        for _, group in reaches:
            effects = list(group)
            whom = _recipient(ability, effects[0], bool(subject))
            clauses.append(_clause(ability, effects, "" if whom == subject else whom))
            subject = whom
        when = _moment(ability, moment)
        when += ":" * (when.count(" ") > 1 or when.startswith("when"))
        parts.append(" ".join(filter(None, (when, ", ".join(clauses)))))
    return "; ".join(parts)


def _own_bonus(ability: Ability, effect: Effect) -> bool:
    """Whether it is a change to the attack itself, which needs no recipient."""
    own = effect.standing and effect.to == "self" and effect.on == "use"
    return own and ability.kind in v.ATTACKS


def _kind(ability: Ability) -> str:
    aim, reach = ability.target or "self", _distance(ability.range)
    if ability.trigger and (ability.whose or ability.also):
        return f"react {_briefly(text.trigger_text(ability, ability.moments))}"
    if ability.trigger:
        if ability.trigger == "attacked" and aim != "self":
            return f"react when {_PICKED[aim]} {reach} is attacked"
        picked = f" on {_PICKED[aim]} {reach}" if aim != "self" else ""
        return f"react {_moment(ability, ability.trigger)}{picked}"
    if ability.kind == "passive":
        return (
            "always"
            if ability.automated and all(e.on == "use" for e in ability.effects)
            else "passive"
        )
    if ability.kind != "effect" and not (
        ability.kind == "movement" and aim not in ("self", "square")
    ):
        kind = _KINDS.get(ability.kind, ability.kind)
        return f"{kind} {inches(ability.range)}" if ability.range else kind
    if aim == "self":
        return "on self" if all(e.to == "self" for e in ability.all_effects()) else "area"
    return f"on {_PICKED[aim]} {reach}{' in sight' * ability.sight}"


def _distance(radius: int | None) -> str:
    if radius is None:
        return "in zone"
    if radius >= v.ANYWHERE:
        return "anywhere"
    return f"within {inches(radius)}" if radius else "in contact"


def _briefly(words: str) -> str:
    for long, short in _BRIEFER.items():
        words = words.replace(long, short)
    return words


def _moment(ability: Ability, moment: str) -> str:
    if moment == "use":
        return ""
    if ability.whose or (moment not in text.TRIGGERS and moment not in _MOMENTS):
        return _briefly(text.trigger_text(ability, (moment,)))
    if ability.kind == "passive" and moment in ("after", "dodged"):
        return "after acting" if moment == "after" else "on a clean dodge"
    return _MOMENTS.get(moment) or text.TRIGGERS[moment]


def _recipient(ability: Ability, effect: Effect, after_another: bool) -> str:
    """Nothing where the kind of action has said it, unless another unit has been named since."""
    if effect.options:
        return "choose" if effect.do == "choose" else "roll"
    if effect.to in v.GROUPS:
        whom, beside_self = _GROUPS[effect.to], ability.kind in v.ATTACKS and not effect.around
        if effect.to in v.AREAS:
            whom += f" {_distance(effect.within)}"
        if effect.to in v.AREAS and effect.around == "target" and ability.target != "square":
            whom += " with target" if effect.within == 0 else " of target"
        elif effect.to in v.AREAS and effect.within is not None and beside_self:
            whom += " with self" if effect.within == 0 else " of self"
        whom += " on its way" * (effect.around == "path")
    elif effect.to == "self":
        own_figures = effect.standing and effect.on == "use" and ability.target == "enemy"
        obvious = ability.target in ("self", "square") or (
            own_figures and ability.kind in v.ATTACKS
        )
        alone = all(other.to == "self" for other in ability.effects) or effect.standing
        said = ability.kind == "counter" and effect.on != "use"
        whom = "" if obvious and alone and not (after_another or said) else "self"
    elif effect.to == "target":
        whom = _target(ability, effect, after_another)
    else:
        whom = text.recipient(ability, effect).removeprefix("the ")
    return f"{whom} (if it {unit_text(effect.only)})".lstrip() if effect.only else whom


def _target(ability: Ability, effect: Effect, after_another: bool) -> str:
    if ability.kind in v.ATTACKS:
        return "" if "repeats" in effect.word.traits and not effect.basic else "foe"
    if ability.trigger == "attacked" and ability.target == "other-friend":
        return "friend"
    if ability.kind != "passive" and ability.target != "self":
        return "target" if after_another else ""
    return text.other_unit(ability, ability.trigger or effect.on).removeprefix("the ")


def _clause(ability: Ability, effects: list[Effect], whom: str) -> str:
    first = effects[0]
    if effects == [first] and stops_intercepting(ability, first):
        return "no intercept"
    runs = groupby(effects, lambda effect: _duration(ability, effect))
    said = ", ".join(_results(ability, list(run)) + lasts for lasts, run in runs)
    condition = text.effect_condition(ability, effects) if first.when else ""
    resist = f"(Effect {first.resist})" if first.resist is not None else ""
    return " ".join(filter(None, (whom, said, condition, resist)))


def _results(ability: Ability, effects: list[Effect]) -> str:
    """A multiplier that they share is said once, after the last."""
    pers = [text.per(ability, effect) for effect in effects]
    words = [effect.word.summary(effect) for effect in effects]
    if ability.kind not in v.ATTACKS:  # there is no attack for it to be one more than
        words = [re.sub(r"^(\d+) more attack", r"takes \1 attack", word) for word in words]
    if len(set(pers)) == 1:
        return (" and " if pers[0] else ", ").join(dict.fromkeys(words)) + pers[0]
    return ", ".join(dict.fromkeys(word + per for word, per in zip(words, pers, strict=True)))


def _duration(ability: Ability, effect: Effect) -> str:
    if not effect.standing or not (full := text.duration(ability, effect)):
        return ""
    return _DURATIONS.get(effect.lasts or "turn", "" if "this attack" in full else full)
