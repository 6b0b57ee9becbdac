"""Card text for what is settled when an army is built: options, perks and restrictions."""

from engine.cards import vocabulary as v
from engine.cards.characters import ArmyPerk, Character, CharacterOption
from engine.cards.options import ADDED
from engine.cards.phrases import stat_name, states_text, unit_text
from engine.text import inches, listed, title

_NAMES = {"life": "Life", "max_ap": "maximum AP", "summoner": "Summoner level"}


def perk_text(perk: ArmyPerk) -> str:
    who = f"Each character that {unit_text(perk.only)}" if perk.only else "Each character"
    return {
        "discount": f"{who} costs {perk.amount} points less.",
        "free-upgrades": f"{who} gets {perk.amount} levels of its upgrades free.",
        "more-upgrades": f"{who} may have {perk.amount} more levels of upgrades.",
        "card-points": f"The army has a further {perk.amount}% of its points for advantage cards.",
        "more-cards": f"The army may have {1 + perk.amount} advantage cards for each character.",
    }[perk.rule]


def army_rules(card: Character) -> list[str]:
    """A sentence for each rule that the character brings to the building of its army."""
    rules = list(map(perk_text, card.perks))
    if card.only_in:
        rules.append(f"Only in a build of {listed(map(title, card.only_in), 'or')}.")
    if card.not_with:
        rules.append(f"Not in an army with {listed(map(title, card.not_with), 'or')}.")
    rules += ["An army may hold any number."] * card.repeatable
    for group in card.option_groups if card.options else ():
        count = group.most if group.least == group.most else f"up to {group.most}"
        members = listed(
            (option.name for option in card.options if option.group == group.name), "or"
        )
        rules.append(f"{group.name[:1].upper()}{group.name[1:]} (pick {count}): {members}.")
    if card.options and card.upgrade_limit is not None:
        rules.append(f"Up to {card.upgrade_limit} levels of upgrades.")
    return rules


def option_text(option: CharacterOption) -> str:
    """All that it changes but the level and the abilities; empty if that is nothing."""
    parts = ["Leader"] * (option.kind == "leader") + [title(option.role or "")]
    parts += [title(option.faction or ""), *map(title, option.classes)]
    for key in ADDED:
        if key != "level" and (amount := getattr(option, key)):
            parts.append(f"{amount:+} {_NAMES.get(key) or stat_name(key)}")
    parts += [f"affinity with {v.affinity_text(option.affinities)}"] * bool(option.affinities)
    parts += [f"recovers {option.recovery} AP"] * (option.recovery is not None)
    parts += [f"Ranged Attack {inches(option.range)}"] if option.range else []
    parts += [f"Control Zone {inches(option.zone)}"] if option.zone else []
    parts += map(title, option.innate)
    parts += [f"Immunity ({states_text(option.immune)})"] * bool(option.immune)
    parts += [f"one more of its {option.widens}"] * bool(option.widens)
    parts += [f"not in an army with {title(name)}" for name in option.not_with]
    text = ", ".join(filter(None, parts))
    return f"{text[0].upper()}{text[1:]}." if text else ""
