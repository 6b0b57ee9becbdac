"""A character with its options: a Gear's pilot, an Agent's upgrades, being a Leader."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Any
from zlib import crc32

from msgspec.structs import replace

from engine.cards.abilities import Ability
from engine.cards.characters import Character, CharacterOption, OptionGroup
from engine.errors import Invalid, suggest
from engine.text import counted, listed, slug

ADDED = (
    "level", "attack", "damage", "defense", "armor", "life", "resistance", "walk", "run", "max_ap",
    "summoner",
)  # fmt: skip
_JOINED = ("affinities", "innate", "immune", "not_with")
_REPLACED = ("recovery", "range", "zone", "faction", "classes", "role")


def find_option(card: Character, typed: str) -> CharacterOption:
    """By its id or else its name."""
    for key in ("id", "name"):
        for option in card.options:
            if slug(getattr(option, key)) == slug(typed):
                return option
    hint = suggest(slug(typed), [option.id for option in card.options])
    raise Invalid(f'{card.name} has no option "{typed[:60]}"{hint}', "options")


def with_options(
    card: Character, picked: Sequence[CharacterOption] = (), taken: Collection[str] = ()
) -> Character:
    """A group that needs a pick and has none gets its cheapest, of those not `taken` if it can."""
    picked = list(picked)
    for group in card.option_groups:
        unpicked = [o for o in card.options if o.group == group.name and o not in picked]
        unpicked.sort(key=lambda option: (option.id in taken, option.level))
        picked += unpicked[: max(group.least - len(in_group(picked, group)), 0)]
    return _applied(card, tuple(o for o in card.options if o in picked)) if picked else card


def in_group(options: Sequence[CharacterOption], group: OptionGroup) -> list[CharacterOption]:
    return [option for option in options if option.group == group.name]


@lru_cache(maxsize=512)
def _applied(card: Character, picked: tuple[CharacterOption, ...]) -> Character:
    changes: dict[str, Any] = {
        key: max(getattr(card, key) + sum(getattr(o, key) for o in picked), 0) for key in ADDED
    }
    changes |= {key: max(changes[key], 1) for key in ("life", "max_ap")}
    for key in _JOINED:
        joined = (item for source in (card, *picked) for item in getattr(source, key))
        changes[key] = tuple(dict.fromkeys(joined))
    for option in picked:
        given = {key: getattr(option, key) for key in _REPLACED}
        changes |= {key: value for key, value in given.items() if value not in (None, ())}
        changes |= {"role": "leader"} if option.kind == "leader" else {}
    # A save keeps its cards by id, so each different set of options needs one of its own.
    mark = crc32(" ".join(option.id for option in picked).encode())
    return replace(
        card,
        id=f"{card.id[:50]}+{mark:08x}",
        base=card.id,
        abilities=_abilities(card, picked),
        options=(),
        picked=tuple(replace(option, abilities=()) for option in picked),
        **changes,
    )


def _abilities(card: Character, picked: Sequence[CharacterOption]) -> tuple[Ability, ...]:
    """Nothing drops the abilities of an option that drops others itself."""
    dropped = {slug(name) for option in picked for name in option.drops}
    usual = [
        *card.abilities,
        *(a for option in picked if not option.drops for a in option.abilities),
    ]
    kept = [ability for ability in usual if ability.id not in dropped]
    kept += [ability for option in picked if option.drops for ability in option.abilities]
    return tuple({ability.id: ability for ability in kept}.values())


def upgrade_levels(character: Character) -> int:
    return sum(option.level for option in character.picked if option.kind == "upgrade")


def most_in(group: OptionGroup, picked: Sequence[CharacterOption]) -> int:
    return group.most + sum(option.widens == group.name for option in picked)


def option_faults(character: Character, more_levels: int = 0) -> Iterator[str]:
    """The rules that a character's own options break."""
    name, picked = character.name, character.picked
    for group in character.option_groups:
        chosen = [option.name for option in in_group(picked, group)]
        if len(chosen) > (most := most_in(group, picked)):
            yield f"{name} may have {most} from {group.name}, not {len(chosen)}: {listed(chosen)}"
        if len(chosen) < group.least:
            yield f"{name} needs {group.least} from {group.name}"
        for other in group.excludes if chosen else ():
            if any(option.group == other for option in picked):
                yield f"{name} cannot have options from both {group.name} and {other}"
    if character.upgrade_limit is not None:
        spent, most = upgrade_levels(character), character.upgrade_limit + more_levels
        if spent > most:
            yield f"{name} has {counted(spent, 'level')} of upgrades, and may have {most}"
