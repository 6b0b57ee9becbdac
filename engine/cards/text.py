"""A card's rules text, generated from its effects so that the two cannot disagree."""

import re
from itertools import groupby

from engine.cards import vocabulary as v
from engine.cards.abilities import IN_AN_ATTACK, Ability, Effect, stops_intercepting
from engine.cards.army_text import perk_text
from engine.cards.characters import CONTROL_ZONE, Advantage, Character
from engine.cards.moments import moments_text
from engine.cards.phrases import (
    condition_text,
    per_text,
    radius_text,
    standing_text,
    states_text,
    times,
    unit_text,
)
from engine.cards.vocabulary import HEARD_BY_ALL
from engine.cards.words import StandingWord, TextContext, WholeClause
from engine.text import inches, listed, title

NOT_AUTOMATED = "not automated"
KINDS = {
    "distance-attack": "distance attack",
    "dodge": "special dodge",
    "counter": "special counter",
}
TRIGGERS = {
    "hit": "on a hit", "miss": "on a miss", "damage": "on dealing damage",
    "kill": "on removing its target", "after": "afterwards", "attacked": "when attacked",
    "dodged": "on dodging all damage", "damaged": "when damaged by an attack",
    "removed": "when removed", "friend-removed": "when a friend is removed",
    "enemy-removed": "when an enemy is removed", "activation": "when activated",
    "start": "at the start of the game", "recovery": "in Recovery", "upkeep": "in Upkeep",
    "action-phase": "as the Action phase begins",
    "arrival": "on arriving or landing", "summoning": "on calling a summon",
}  # fmt: skip
_TARGETS = {
    "friend": "itself or a friend", "other-friend": "another friend", "enemy": "an enemy",
    "any": "any unit", "square": "a square",
}  # fmt: skip
_GROUPS = {
    "friends": "each friend", "other-friends": "each other friend", "enemies": "each enemy",
    "everyone": "each other unit", "army": "each unit of its army", "enemy-armies": "every enemy",
    "all": "every unit",
}  # fmt: skip
_AS_DEFENDER = ("attacked", "dodged", "damaged", "removed", "attack-rolled", *v.LOSS_MOMENTS)
_DURATIONS = {"turn": "this turn", "upkeep": "while kept up", "game": "for the rest of the game"}


def heading(ability: Ability) -> str:
    """An ability's type, kind and range, as in `Ki distance attack, 16"`."""
    kind = KINDS.get(ability.kind, ability.kind)
    words = f"{title(ability.type)} {kind}" if ability.type else kind
    ranged = ability.range and ability.range < v.ANYWHERE
    return f"{words}, {inches(ability.range or 0)}" if ranged else words


def rules_text(ability: Ability, *, one_use: bool = False) -> str:
    """All that the ability does, apart from its name, cost and heading."""
    if not ability.automated:
        return ability.text
    sentences = [
        _opening(ability),
        *_effect_sentences(ability, ability.effects),
        *terms(ability, one_use),
    ]
    plain = f"A basic {'shot' if ability.kind == 'distance-attack' else ability.kind}."
    return " ".join(f"{s[0].upper()}{s[1:]}." for s in sentences if s) or plain


def advantage_text(card: Advantage) -> str:
    parts = [card.text] if card.text and not card.abilities else []
    users = [_users(ability, card.on_army) for ability in card.abilities]
    if len(set(users)) == 1:
        parts, users = [users[0]] * bool(users[0]), [""] * len(users)
    for ability, who in zip(card.abilities, users, strict=True):
        name = f"{ability.name}:" if len(card.abilities) > 1 else ""
        cost = f"{ability.cost} AP, " if ability.cost else ""
        plain = ability.kind == "passive" or f"{cost}{heading(ability)}" == "effect"
        head = "" if plain else f"({cost}{heading(ability)})"
        parts += filter(None, (name, head, who, rules_text(ability, one_use=card.discard)))
    if card.only:
        owner = "Needs a character" if card.on_army else "Only for a character"
        parts.append(f"{owner} that {unit_text(card.only)}.")
    parts += [f"Not for a character that {unit_text(test)}." for test in card.not_for]
    parts += map(perk_text, card.perks)
    parts += [f"Needs {listed(map(title, card.needs))}."] if card.needs else []
    parts += [f"At most {card.copies} an army."] if card.copies else []
    parts += ["One use."] * card.discard + ["Starts revealed."] * card.starts_revealed
    return " ".join(parts)


def _users(ability: Ability, on_army: bool) -> str:
    """Whom a card's ability is for."""
    that = f" that {unit_text(ability.only)}" if ability.only else ""
    if not on_army:
        return that and f"For a unit{that}."
    if ability.kind != "passive":
        return f"Any one unit{that} may use it."
    if all(map(_counts_once, ability.effects)):
        return f"For the army, counting any unit{that}:" if that else "For the army:"
    return f"For each unit{that or ' of the army'}:"


def _counts_once(effect: Effect) -> bool:
    """Whether an army card gives it to the army as a whole, rather than to each unit."""
    some_units = effect.do == "deployment" and getattr(effect, "change", "") != "zone"
    removal = effect.on in HEARD_BY_ALL and effect.to == "army"
    return some_units or removal or effect.stat in ("initiative", "gnosis")


def innate_names(card: Character) -> list[str]:
    names = [f"Ranged Attack {inches(card.range)}"] if card.range else []
    names += map(title, card.innate)
    names += _summoning_names(card)
    names += [f"{o.name}{' (pilot)' * (o.kind == 'pilot')}" for o in card.picked]
    names += [title(card.base_size)] if card.base_size != "small" else []
    names += [f"Immunity ({states_text(card.immune)})"] if card.immune else []
    return names + ([f"Control Zone {inches(card.zone)}"] if card.zone != CONTROL_ZONE else [])


def _summoning_names(card: Character) -> list[str]:
    affinity = f" ({v.affinity_text(card.affinities)})" if card.affinities else ""
    if terms := card.summon:
        figures = f"{terms.cost} AP to call, Bind {terms.bind}, Stability {terms.stability}"
        return [f"Summon{affinity}: {figures}"]
    return [f"Summoner {card.summoner}{affinity}"] if card.summoner else []


def other_unit(ability: Ability, trigger: str | None) -> str:
    if trigger in HEARD_BY_ALL or ability.whose:
        return "that unit"
    if trigger == "summoning":
        return "the summon"
    if trigger in _AS_DEFENDER or ability.kind == "dodge":
        return "the attacker"
    return "its opponent" if ability.kind == "passive" and trigger == "use" else "the target"


def trigger_text(ability: Ability, moments: tuple[str, ...]) -> str:
    """As in "on a hit" or "when an enemy in contact tries to escape"."""
    if ability.whose or not any(moment in TRIGGERS for moment in moments):
        return moments_text(ability, moments)
    return listed((TRIGGERS.get(m) or moments_text(ability, (m,)) for m in moments), "or")


def _opening(ability: Ability) -> str:
    if ability.whose:
        return f"use {trigger_text(ability, ability.moments)}" if ability.trigger else ""
    aim = ability.target or "self"
    sight = " and in sight" if ability.sight else ""
    whom = f"{_TARGETS.get(aim)} {radius_text(ability.range)}{sight}"
    if ability.moments == ("attacked",) and aim != "self":
        return f"use when {whom.replace('itself', 'it')} is attacked"
    parts = [f"use {trigger_text(ability, ability.moments)}"] if ability.trigger else []
    moves = any("moves" in e.word.traits and e.to == "self" for e in ability.effects)
    if aim != "self" and ability.kind not in v.ATTACKS and not (aim == "square" and moves):
        parts.append(f"pick {whom}")
    if ability.kind == "attack" and ability.range:
        parts.append(f"reaches {inches(ability.range)}")
    return ", and ".join(parts)


def ability_condition(ability: Ability) -> str:
    """When it may be used, as in "if it is hidden"."""
    if not ability.when:
        return ""
    trigger = ability.trigger or next((e.on for e in ability.effects), None)
    attacks = ability.kind in v.ATTACKS and ability.kind != "counter"
    other = "the target" if attacks else other_unit(ability, trigger)
    defending = ability.kind == "counter" or _is_defending(ability, trigger)
    defending |= ability.kind == "passive" and all(map(_defensive, ability.effects))
    return condition_text(ability.when, other, defending)


def only_text(condition: str) -> str:
    exception = condition.removeprefix("except ")
    return f"only {condition}" if exception == condition else f"never {exception}"


def terms(ability: Ability, one_use: bool) -> list[str]:
    """Its further costs, its condition, its limits and its upkeep."""
    terms = []
    if spend := ability.spend:
        what = {"ap": "more AP", "gnosis": "Gnosis"}.get(spend.what, spend.what)
        amount = f"{spend.least} to {spend.most}" if spend.least != spend.most else spend.most
        one_of = "of its " * (amount == 1 and what != "Gnosis" and what.endswith("s"))
        terms.append(f"spend {amount} {one_of}{what}")
    if ability.when:
        terms.append(only_text(ability_condition(ability)))
    for limit, period in ((ability.turn_limit, "turn"), (ability.per_game, "game")):
        if (
            limit
            and limit < v.ANY_NUMBER
            and not one_use
            and not (period == "turn" and ability.per_game == 1)
        ):
            shared = f" among its {ability.shared_limit}" if ability.shared_limit else ""
            terms.append(f"{times(limit)} a {period}{shared}")
    terms += ["once an attack"] * ability.per_attack
    terms += ["once a turn on each unit"] * ability.once_a_target
    return terms + ([f"upkeep {ability.upkeep} AP"] if ability.upkeep else [])


def _effect_sentences(
    ability: Ability, effects: tuple[Effect, ...], chosen: bool = False
) -> list[str]:
    """A sentence for each run of effects on a trigger, or for each clause where there is none."""

    def setting(effect: Effect) -> tuple[object, ...]:
        return (
            effect.reach,
            isinstance(effect.word.text, WholeClause),
            _needs_no_subject(ability, effect),
            effect.action == "intercept",
        )

    sentences = []
    for trigger, run in groupby(effects, lambda effect: effect.on or "use"):
        first, *rest = (_clause(ability, list(group)) for _, group in groupby(run, setting))
        if ability.whose or trigger in HEARD_BY_ALL:  # another unit has been named
            first = re.sub("^it ", "this unit ", first)
        if trigger == "use" or chosen:  # a choice has named its trigger already
            sentences += [first, *rest]
            continue
        own = trigger == "after" and ability.kind == "passive" and not ability.whose
        rest = [re.sub("^it ", "this unit ", part) for part in rest]  # another has been named
        opener = "after an action of its own" if own else trigger_text(ability, (trigger,))
        sentences.append(f"{opener}, {'; '.join([first, *rest])}")
    return sentences


def _needs_no_subject(ability: Ability, effect: Effect) -> bool:
    """Whether it reads "+2 Damage" rather than "it has +2 Damage"."""
    own = effect.standing and effect.to == "self" and effect.on == "use" and not effect.only
    return own and not duration(ability, effect)


def _clause(ability: Ability, effects: list[Effect]) -> str:
    """The text of effects that reach the same units on the same terms."""
    first = effects[0]
    condition = f" {effect_condition(ability, effects)}" if first.when else ""
    if effects == [first] and stops_intercepting(ability, first):
        body = "the attack cannot be intercepted"
    elif isinstance(first.word.text, WholeClause):
        body = "; ".join(_word_text(ability, effect) for effect in effects) + condition
    elif _needs_no_subject(ability, first):
        body = listed(standing_text(e) + per(ability, e) for e in effects) + condition
    else:
        runs = (list(run) for _, run in groupby(effects, lambda effect: effect.lasts))
        said = listed(_predicate(ability, run, condition) for run in runs)
        body = f"{recipient(ability, first)} {said}"
    return body + (f" (Effect {first.resist})" if first.resist is not None else "")


def _predicate(ability: Ability, effects: list[Effect], condition: str) -> str:
    """What follows the recipient's name, for effects that last equally long."""
    said = [_word_text(ability, effect) for effect in effects]
    if not effects[0].standing:
        return listed(said) + condition
    for place in reversed(range(1, len(said))):
        if said[place - 1].startswith("has "):
            said[place] = said[place].removeprefix("has ")
    return listed(said) + condition + duration(ability, effects[0])


def effect_condition(ability: Ability, effects: list[Effect]) -> str:
    first = effects[0]
    assert first.when
    other = other_unit(ability, ability.trigger or first.on)
    if ability.kind == "reaction" and ability.target != "self" and not ability.whose:
        other = "the target"
    if not first.standing:
        return condition_text(first.when, other, _is_defending(ability, first.on))
    # A lasting effect's condition is looked at in each fight of its holder's.
    if first.lasts != "attack" or first.to != "self" or ability.kind == "effect":
        other = "its opponent"
    return condition_text(first.when, other, all(map(_defensive, effects)))


def _is_defending(ability: Ability, trigger: str | None) -> bool:
    """Whether the attack that its conditions speak of is an enemy's."""
    return ability.kind == "dodge" or (ability.trigger or trigger) in _AS_DEFENDER


def duration(ability: Ability, effect: Effect) -> str:
    if ability.kind == "passive" and effect.on == "use":
        return ""
    if effect.lasts != "attack":
        stays = ", even after leaving" if effect.keeps and effect.to in v.AREAS else ""
        return f" {_DURATIONS[effect.lasts or 'turn']}{stays}"
    if ability.kind in (*v.ATTACKS, "dodge") and effect.on == "use":
        return ""
    under_way = ability.trigger in IN_AN_ATTACK or effect.on in IN_AN_ATTACK
    return " in this attack" if under_way else " in its next attack"


def recipient(ability: Ability, effect: Effect) -> str:
    if effect.to in v.GROUPS:
        whom = _GROUPS[effect.to]
        if effect.to in v.AREAS:
            whom += f" {radius_text(effect.within)}"
            centre = "the square" if ability.target == "square" else "the target"
            joint = "with" if effect.within == 0 else "of"
            whom += f" {joint} {centre}" if effect.around == "target" else ""
            whom += f" {joint} its path" if effect.around == "path" else ""
            whom += " and in sight" * ability.areas_need_sight
        if effect.to == "friends" and effect.around != "target":
            whom += " (itself too)"
    elif effect.to == "target":
        picked = ability.kind != "passive" and ability.target != "self" and not ability.whose
        picked |= any(e.to in v.GROUPS and e.options for e in ability.effects)
        whom = "the target" if picked else other_unit(ability, ability.trigger or effect.on)
    else:
        whom = "it"
    if effect.only is None:
        return whom
    terms = unit_text(effect.only)
    if whom == "it":
        return f"if it {terms}, it"
    return f"{whom} that {terms}" if effect.to in v.GROUPS else f"{whom}, if it {terms},"


def _word_text(ability: Ability, effect: Effect) -> str:
    options = tuple(
        f"{option.name} ({'; '.join(said) or 'nothing'})"
        for option in effect.options
        for said in [_effect_sentences(ability, option.effects, True)]
    )
    whom, each = recipient(ability, effect), per(ability, effect)
    text = effect.word.text
    write = text.text if isinstance(text, WholeClause) else text
    return write(effect, TextContext(ability.kind, ability.target, whom, each, options))


def _defensive(effect: Effect) -> bool:
    return isinstance(effect.word, StandingWord) and effect.word.defensive(effect)


def per(ability: Ability, effect: Effect) -> str:
    what = ability.spend.what if ability.spend else ""
    return per_text(effect, "extra AP" if what == "ap" else what)
