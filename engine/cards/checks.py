"""Refuses cards that the rules could not play as written, so that none silently does nothing."""

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect, UnitTest
from engine.cards.characters import Advantage, Character
from engine.cards.moments import check_moments
from engine.cards.parts import defaults_of
from engine.cards.words import WORDS
from engine.errors import Invalid, require
from engine.text import listed, slug

_COMMON = (
    "do", "on", "to", "within", "around", "only", "when", "resist", "lasts", "keeps", "every",
)  # fmt: skip
_IN_ATTACK = ("use", "hit", "miss", "damage", "kill", "after")
_TRIGGERS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(v.ATTACKS, _IN_ATTACK),
    **dict.fromkeys(("effect", "movement", "reaction"), ("use",)),
    "counter": (*_IN_ATTACK, "dodged", "damaged"),
    "dodge": ("use", "dodged", "damaged"),
}
_NO_OTHER = (*v.PHASES, "activation", "after", "acting", "escaping", "moving", "moved", "arrival")


def _at_least(record: object, least: int, *keys: str) -> None:
    for key in keys:
        value = getattr(record, key)
        require(value is None or value >= least, f"must be at least {least}, not {value}", key)


def check_character(card: Character) -> None:
    _check_card(card)
    require(card.classes, "a character needs at least one class", "classes")
    _at_least(card, 1, "life", "max_ap", "range")
    _at_least(card, 0, "level", "attack", "damage", "defense", "armor", "resistance")
    _at_least(card, 0, "walk", "run", "recovery", "zone")
    _at_least(card, 0, "summoner")
    _check_options(card)
    if card.summon:
        _at_least(card.summon, 0, "cost", "bind", "stability")
        require(card.affinities, "a summon needs an affinity", "affinities")
        require(not card.summoner, "a summon cannot be a Summoner", "summoner")
    for ability in card.abilities:
        require(not ability.only, f'"{ability.name}": only is for advantage cards', "abilities")


def _check_options(card: Character) -> None:
    most, groups = limits.MOST_ABILITIES, [group.name for group in card.option_groups]
    require(len(card.options) <= most, f"the limit is {most} options a card", "options")
    ids = [slug(option.id) for option in card.options]
    for option in card.options:
        require(slug(option.id), "an option's id needs a letter or a digit", "options")
        require(ids.count(slug(option.id)) == 1, f'two have the id "{option.id}"', "options")
        for name in filter(None, (option.group, option.widens)):
            require(name in groups, f'there is no option group "{name}"', "options")
        _at_least(option, 0, "recovery", "zone")
        _at_least(option, 1, "range")
    names = {a.id for a in card.abilities} | {a.id for o in card.options for a in o.abilities}
    require(len(names) <= most, f"the limit is {most} abilities, with the options'", "options")
    for group in card.option_groups:
        require(0 <= group.least <= group.most, "needs 0 <= least <= most", "option_groups")
        for name in group.excludes:
            require(name in groups, f'there is no option group "{name}"', "option_groups")


def check_advantage(card: Advantage) -> None:
    _check_card(card)
    _at_least(card, 0, "cost")
    _at_least(card, 1, "copies")


def _check_card(card: Character | Advantage) -> None:
    require(slug(card.id), "an id needs a letter or a digit", "id")
    require(card.name.strip(), "a card needs a name", "name")
    most = limits.MOST_ABILITIES
    require(len(card.abilities) <= most, f"the limit is {most} abilities a card", "abilities")
    ids = [ability.id for ability in card.abilities]
    for ability in card.abilities:
        require(ids.count(ability.id) == 1, f'two are called "{ability.name}"', "abilities")


def check_ability(ability: Ability) -> None:
    kind = ability.kind
    require(ability.id, "a name needs a letter or a digit", "name")
    _at_least(ability, 0, "cost", "upkeep", "range")
    _at_least(ability, 1, "per_turn", "per_game")
    if spend := ability.spend:
        require(0 <= spend.least <= spend.most <= 20, "needs 0 <= least <= most <= 20", "spend")
    limited = ability.turn_limit or ability.per_game
    require(limited or not ability.shared_limit, "it has no limit to share", "shared_limit")
    if not ability.automated:
        return
    effects = list(ability.all_effects())
    most = limits.MOST_EFFECTS
    require(len(effects) <= most, f"the limit is {most} effects an ability", "effects")
    require(effects or kind in (*v.ATTACKS, "dodge"), "needs effects, or a text", "effects")
    require(kind != "distance-attack" or ability.range, "a distance attack needs one", "range")
    require(kind == "reaction" or not ability.trigger, "only a reaction has one", "trigger")
    require(ability.trigger != "use", 'a reaction cannot answer "use"', "trigger")
    require(ability.trigger != "removed", "a removed unit cannot react; use a passive", "trigger")
    check_moments(ability)
    _check_target(ability)
    require(kind == "passive" or not ability.per_attack, "only a passive has it", "per_attack")
    if kind == "passive":
        paid = ability.cost or ability.spend or ability.upkeep
        require(not paid, "a passive costs nothing; give the ability another kind", "kind")
        limited = ability.per_turn or ability.per_game or ability.per_attack
        always = any(effect.on == "use" for effect in effects)
        require(not (limited and always), "an effect that is always on has no limit", "effects")
    kept_up = any(e.lasts == "upkeep" or "kept-up" in e.word.traits for e in effects)
    require(not ability.upkeep or kept_up, "no effect lasts while it is paid", "upkeep")
    for effect in effects:
        _check_in_ability(ability, effect)


def _check_target(ability: Ability) -> None:
    allowed: tuple[str, ...] = ()
    if ability.kind in ("attack", "distance-attack", "charge"):
        allowed = ("enemy",)
    elif ability.kind in ("dodge", "counter", "passive"):
        allowed = ("self",)
    elif "attacked" in ability.moments:
        allowed = ("self", "friend", "other-friend")
    if allowed:
        require(ability.target in allowed, f"here it can be {listed(allowed, 'or')}", "target")
    if ability.kind in ("charge", "dodge", "counter", "passive") and not ability.whose:
        require(ability.range is None, f"a {ability.kind} has no range", "range")


def _check_in_ability(ability: Ability, effect: Effect) -> None:
    """Raises Invalid unless the effect makes sense in this kind of ability."""

    def fits(holds: object, reason: str) -> None:
        require(holds, f'"{effect.do}" {reason}', "effects")

    if ability.kind == "passive" and effect.on == "use":
        fits(effect.standing, 'in a passive needs a trigger, such as on = "hit"')
        fits(effect.to == "self" or effect.aura, "is always on, so it is on self or an aura")
        fits(effect.lasts == "game", "is always on, so it takes no duration")
    elif ability.kind != "passive":
        triggers = _TRIGGERS[ability.kind]
        fits(effect.on in triggers, f"here can be on {listed(triggers, 'or')}")
    alone = ability.kind in ("effect", "movement") or _has_no_other(ability, effect)
    if alone and effect.to == "target" and not _chosen_for_each(ability, effect):
        fits(ability.target not in ("self", "square"), "has no unit to go to; give a target")
    effect.word.check_in_ability(effect, ability)
    if effect.around == "path":
        fits(
            ability.target == "square" and not effect.standing,
            "on a path happens once, and needs a square",
        )
    if effect.per == "damage":
        check_follows_damage(effect, ability)
    if effect.per == "die":
        rolled = (o.effects for e in ability.effects if e.do == "roll" for o in e.options)
        fits(any(effect in each for each in rolled), 'has per = "die" outside a roll\'s options')
    if effect.per == "spent":
        fits(ability.spend, 'has per = "spent", but the ability has no spend')
    if effect.per.startswith("target-") and effect.per in v.COUNTS:
        always = ability.kind == "passive" and effect.on == "use"
        aimless = always or (alone and ability.target in ("self", "square"))
        fits(not aimless, f'has per = "{effect.per}", but no unit to count it on')
    if effect.key in ("zone", "grant flight"):
        fits(not _asks_zone_or_flight(ability, effect), "cannot depend on a zone or on flying")
    if effect.stat in ("life", "max-ap"):
        steady = effect.lasts == "game" and not (effect.aura or effect.per or effect.to in v.AREAS)
        always = ability.kind == "passive" and effect.on == "use"
        plain = not (effect.when or (always and (ability.when or effect.only)))
        fits(steady and plain, "of a maximum lasts the game, with no area, per or condition")
    fits(effect.lasts != "upkeep" or ability.upkeep, "lasts while an upkeep is paid; give one")


def _chosen_for_each(ability: Ability, effect: Effect) -> bool:
    """In the options of a choice that goes to other units, `target` is each of those."""
    choices = (e for e in ability.effects if e.to != "self")
    return any(effect in option.effects for e in choices for option in e.options)


def _asks_zone_or_flight(ability: Ability, effect: Effect) -> bool:
    """Working either out would then need its own answer."""
    conditions = [when for when in (ability.when, effect.when) if when]
    tests = [test for when in conditions for test in when.tests] + [effect.only or UnitTest()]
    return any(when.in_zone or when.friend_is == "in-zone" for when in conditions) or any(
        "flying" in test.status + test.not_status for test in tests
    )


def _has_no_other(ability: Ability, effect: Effect) -> bool:
    moments = (effect.on,) if ability.kind == "passive" else ability.moments
    return not ability.whose and any(moment in _NO_OTHER for moment in moments)


def _set_off_by(ability: Ability, effect: Effect) -> v.TriggerName | None:
    return effect.on if ability.kind == "passive" else ability.trigger


def check_follows_damage(effect: Effect, ability: Ability) -> None:
    follows = {effect.on, _set_off_by(ability, effect)} & {
        "hit",
        "damage",
        "damaged",
        "kill",
        "wounded",
    }
    require(follows, f'"{effect.do}" must follow damage', "effects")


def check_repeats(effect: Effect) -> None:
    """For an amount that counts dice or attacks."""
    require(effect.amount <= limits.MOST_REPEATS, f"the limit is {limits.MOST_REPEATS}", "amount")


def check_effect(effect: Effect) -> None:
    """Raises Invalid unless the effect has the keys of its word, and no others."""
    require(effect.do in WORDS, f'"{effect.do}" is not known', "do")
    word = effect.word
    keys = word.keys
    record: type = keys.record
    for key, default in defaults_of(record).items():
        if getattr(effect, key) == default:
            if key in keys.needs:
                raise Invalid(f'"{effect.do}" needs it', key)
        elif key not in (*_COMMON, *keys.needs, *keys.takes):
            raise Invalid(f'"{effect.do}" does not take it', key)
    _at_least(effect, 0, "within", "resist", *(() if keys.signed else ("amount",)))
    _at_least(effect, 1, "level", "most", "every")
    require(effect.per or effect.every == 1, "it needs a per to count", "every")
    require(effect.standing or not effect.lasts, f'"{effect.do}" happens once', "lasts")
    word.check(effect)
    if effect.within is not None or effect.around:
        in_area = (effect.to or word.defaults.to) in v.AREAS
        require(in_area, f"an area needs to = {listed(v.AREAS, 'or')}", "to")
