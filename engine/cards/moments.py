"""The moments that abilities answer: which ones go together, and each in words."""

from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect
from engine.cards.phrases import radius_text
from engine.errors import require
from engine.text import listed

HAPPENINGS = {
    "hit": "hits", "miss": "misses", "damage": "deals damage", "kill": "removes its target",
    "after": "finishes an action", "attacked": "is attacked", "dodged": "dodges all damage",
    "damaged": "is damaged by an attack", "activation": "is activated", "acting": "is acting",
    "attacking": "declares an attack", "attack-rolled": "has seen the attack roll against it",
    "resisting": "is about to resist", "rolling": "is about to roll", "rolled": "has rolled",
    "wounded": "is about to lose life", "falling": "would be removed", "dying": "is being removed",
    "escaping": "tries to escape", "moving": "starts its movement", "moved": "ends a move",
}  # fmt: skip
"""What a unit does at each moment that another unit can answer."""
_WHOSE = {
    "friend": "it or a friend", "other-friend": "another friend", "enemy": "an enemy",
    "any": "any unit",
}  # fmt: skip
_AT_A_FRIEND = {
    "attacking": "attacks", "hit": "hits", "miss": "misses", "damage": "damages", "kill": "removes",
}  # fmt: skip
_LOSSES = {
    "attack": "an attack", "ability": "another unit's ability", "sacrifice": "its own ability",
    "poison": "poison", "impact": "an impact", "outright": "doom or the like",
}  # fmt: skip
_ROLLS = {
    "attack": "to attack", "dodge": "to dodge", "resistance": "to resist", "escape": "to escape",
    "seek": "to seek", "doom": "for doom",
}  # fmt: skip
_OCCASIONS = dict.fromkeys(v.LOSS_MOMENTS, _LOSSES) | dict.fromkeys(v.ROLL_MOMENTS, _ROLLS)


def losses_text(causes: tuple[str, ...]) -> str:
    """As in "an attack or poison"."""
    others = [cause for cause in _LOSSES if cause not in causes]
    if others == ["outright"]:
        return "loss of life"
    if 0 < len(others) < len(causes):
        return f"anything but {listed((_LOSSES[cause] for cause in others), 'or')}"
    return listed((_LOSSES[cause] for cause in causes), "or")


def roll_text(kind: str) -> str:
    """As in "to dodge"."""
    return _ROLLS[kind]


def moments_text(ability: Ability, moments: tuple[str, ...]) -> str:
    """As in "when another friend in its Control Zone is attacked or is about to resist"."""
    who = "it"
    if ability.whose:
        reach = radius_text(ability.range)
        who = f"{_WHOSE[ability.whose]} {reach}{' and in sight' if ability.sight else ''}"
    return f"when {who} {listed((_happening(ability, moment) for moment in moments), 'or')}"


def _happening(ability: Ability, moment: str) -> str:
    words = HAPPENINGS[moment]
    if ability.whose == "enemy" and moment in v.OF_AN_ATTACKER:
        return f"{_AT_A_FRIEND[moment]} another friend"
    if not ability.of:
        return words
    if moment in v.ROLL_MOMENTS:
        return f"{words} {listed(map(roll_text, ability.of), 'or')}"
    return f"{words} {'to' if moment == 'wounded' else 'by'} {losses_text(ability.of)}"


def check_moments(ability: Ability) -> None:
    """Raises Invalid unless `also`, `whose` and `of` suit the ability's moments."""
    moments = ability.moments
    require(ability.kind == "reaction" or not ability.also, "only a reaction has it", "also")
    require(not {"use", "removed"} & set(ability.also), "a reaction cannot answer that", "also")
    require(len(set(moments)) == len(moments), "names a trigger twice", "also")
    if "acting" in moments:
        require(ability.kind == "reaction", '"acting" is for a reaction', "effects")
        require(ability.whose != "enemy", "only its own player's units act for it", "whose")
    if ability.whose:
        require(moments, "needs a reaction, or a passive with a trigger", "whose")
        require(set(moments) <= set(HAPPENINGS), "that trigger is not one unit's", "whose")
        own = ability.kind == "passive" or ability.target == ability.whose
        require(own, "the target is the unit whose moment it is; leave it out", "target")
    for moment in moments if ability.of else ():
        known = _OCCASIONS.get(moment, {})
        require(known, f'"{moment}" has no kinds to choose among', "of")
        require(set(ability.of) <= set(known), f"here it can be {listed(known, 'or')}", "of")
    require(moments or not ability.of, "needs a trigger", "of")


def check_answers(effect: Effect, ability: Ability, *moments: str) -> None:
    """For a word that changes something under way, and so has meaning only at these moments."""
    own = (effect.on,) if ability.kind == "passive" else ability.moments
    fits = own and set(own) <= set(moments)
    require(fits, f'"{effect.do}" needs the trigger {listed(moments, "or")}', "effects")
