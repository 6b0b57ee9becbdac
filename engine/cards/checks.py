"""Refuses cards that the rules could not play as written, so that none silently does nothing."""

from attrs import fields

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect
from engine.cards.characters import Advantage, Character
from engine.errors import require
from engine.text import listed, slug

_COMMON = ("do", "on", "to", "within", "around", "only", "when", "resist", "lasts", "keeps")
_OWN_KEYS = [key for key in fields(Effect) if key.name not in _COMMON]
_SIGNED = ("modify", "ap", "tokens", "cost")
_NEVER_PAID_FOR = ("move", "react", "hide", "heal", "throw")
_IN_ATTACK = ("use", "hit", "miss", "damage", "kill", "after")
_TRIGGERS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(v.ATTACKS, _IN_ATTACK),
    **dict.fromkeys(("effect", "movement", "reaction"), ("use",)),
    "counter": (*_IN_ATTACK, "dodged", "damaged"),
    "dodge": ("use", "dodged", "damaged"),
}
_NO_OTHER = (*v.PHASES, "activation", "after")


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
    for ability in card.abilities:
        require(not ability.only, f'"{ability.name}": only is for advantage cards', "abilities")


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
    _check_aim(ability)
    if kind == "passive":
        paid = ability.cost or ability.spend or ability.upkeep
        require(not paid, "a passive costs nothing; give the ability another kind", "kind")
        limited = ability.per_turn or ability.per_game
        always = any(effect.on == "use" for effect in effects)
        require(not (limited and always), "an effect that is always on has no limit", "effects")
    kept_up = any(e.lasts == "upkeep" or e.do == "hide" for e in effects)
    require(not ability.upkeep or kept_up, "no effect lasts while it is paid", "upkeep")
    for effect in effects:
        _check_place(ability, effect)


def _check_aim(ability: Ability) -> None:
    allowed: tuple[str, ...] = ()
    if ability.kind in ("attack", "distance-attack", "charge"):
        allowed = ("enemy",)
    elif ability.kind in ("dodge", "counter", "passive"):
        allowed = ("self",)
    elif ability.trigger == "attacked":
        allowed = ("self", "friend", "other-friend")
    if allowed:
        require(ability.target in allowed, f"here it can be {listed(allowed, 'or')}", "target")
    if ability.kind in ("charge", "dodge", "counter", "passive"):
        require(ability.range is None, f"a {ability.kind} has no range", "range")


def _check_place(ability: Ability, effect: Effect) -> None:
    """Whether an effect makes sense in this kind of ability."""

    def fits(holds: object, reason: str) -> None:
        require(holds, f'"{effect.do}" {reason}', "effects")

    if ability.kind == "passive" and effect.on == "use":
        fits(effect.standing, 'in a passive needs a trigger, such as on = "hit"')
        fits(effect.to == "self" or effect.aura, "is always on, so it is on self or an aura")
        fits(effect.lasts == "game", "is always on, so it takes no duration")
    elif ability.kind != "passive":
        triggers = _TRIGGERS[ability.kind]
        fits(effect.on in triggers, f"here can be on {listed(triggers, 'or')}")
    moment = effect.on if ability.kind == "passive" else ability.trigger
    alone = ability.kind in ("effect", "movement") or moment in _NO_OTHER
    if alone and effect.to == "target":
        fits(ability.target not in ("self", "square"), "has no unit to go to; give a target")
    if effect.do == "blast":
        fits(ability.kind in v.ATTACKS and effect.on == "hit", "follows an attack's hit")
    if effect.do == "throw" or effect.per == "damage":
        fits({effect.on, moment} & {"hit", "damage", "damaged", "kill"}, "must follow damage")
    if effect.per == "spent":
        fits(ability.spend, 'has per = "spent", but the ability has no spend')
    if effect.stat in ("life", "max-ap"):
        steady = effect.lasts == "game" and not (effect.aura or effect.per or effect.to in v.AREAS)
        always = ability.kind == "passive" and effect.on == "use"
        plain = not (effect.when or (always and (ability.when or effect.only)))
        fits(steady and plain, "of a maximum lasts the game, with no area, per or condition")
    fits(effect.lasts != "upkeep" or ability.upkeep, "lasts while an upkeep is paid; give one")


def check_effect(effect: Effect) -> None:
    """Whether an effect has the keys of its word, and no others."""
    word = v.WORDS[effect.do]
    for key in _OWN_KEYS:
        given = getattr(effect, key.name) != key.default
        require(given or key.name not in word.needs, f'"{effect.do}" needs it', key.name)
        allowed = key.name in word.needs + word.takes
        require(allowed or not given, f'"{effect.do}" does not take it', key.name)
    _at_least(effect, 0, "within", "resist", *(() if effect.do in _SIGNED else ("amount",)))
    _at_least(effect, 1, "level", "most")
    require(word.standing or not effect.lasts, f'"{effect.do}" happens once', "lasts")
    if effect.do == "blast":
        require(effect.within is not None, '"blast" needs it', "within")
        require(effect.to in (None, *v.AREAS), "a blast reaches an area", "to")
    elif effect.within is not None or effect.around:
        require(effect.to in v.AREAS, f"an area needs to = {listed(v.AREAS, 'or')}", "to")
    if effect.do in ("attack", "dice", "dodge-dice"):
        most = limits.MOST_REPEATS
        require(effect.amount <= most, f"the limit is {most}", "amount")
    if effect.do == "state":
        require(set(effect.state) <= set(v.STATES), "name each state to apply", "state")
    if effect.do == "cost":
        require(effect.action not in _NEVER_PAID_FOR, "that has no cost to change", "action")
    if effect.do == "choose":
        names = {slug(option.name) for option in effect.options} - {""}
        require(len(names) == len(effect.options) > 1, "give two or more named ones", "options")
        nested = any(e.options for option in effect.options for e in option.effects)
        require(not nested, "a choice cannot hold another choice", "options")
