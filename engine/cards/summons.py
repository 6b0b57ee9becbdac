"""Summoners and their summons, as cards: who may take which, and the action that calls one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from engine import limits
from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect
from engine.cards.characters import Advantage, Character
from engine.text import counted


class SummoningBonus(Effect, frozen=True, kw_only=True):
    bonus: Literal["level", "discount", "free", "range", "stability"] = "level"
    affinity: tuple[v.Affinity, ...] = ()


@lru_cache(maxsize=256)
def calling_ability(summon: Character) -> Ability:
    """What a Summoner gains for each different summon that it has."""
    assert summon.summon
    return Ability(
        name=f"Summon {summon.name}"[: limits.LONGEST_NAME].strip(),
        kind="effect",
        cost=summon.summon.cost,
        target="square",
        effects=(Effect(do="summon", name=summon.name),),
    )


def _levels_from(holder: Character, cards: Sequence[Advantage]) -> list[SummoningBonus]:
    abilities = [*holder.abilities, *(ability for card in cards for ability in card.abilities)]
    return [
        effect
        for ability in abilities
        for effect in ability.effects
        if isinstance(effect, SummoningBonus) and effect.bonus == "level"
        if holder.passes(ability.only)
    ]


def summoner_level(holder: Character, cards: Sequence[Advantage] = ()) -> int:
    """How many summons a character may have, with these cards on it or on its army."""
    return holder.summoner + sum(effect.amount for effect in _levels_from(holder, cards))


def affinities(holder: Character, cards: Sequence[Advantage] = ()) -> tuple[v.Affinity, ...]:
    gained = (name for effect in _levels_from(holder, cards) for name in effect.affinity)
    return tuple(dict.fromkeys((*holder.affinities, *gained)))


def summon_faults(
    holder: Character, cards: Sequence[Advantage], summons: Sequence[Character]
) -> Iterator[str]:
    """The rules that a character's summons break."""
    if not summons:
        return
    level, own = summoner_level(holder, cards), affinities(holder, cards)
    if not level:
        yield f"{holder.name} is not a Summoner"
        return
    if len(summons) > level:
        yield f"{holder.name} has {counted(len(summons), 'summon')}, and may have {level}"
    for summon in dict.fromkeys(summons):
        if summon.summon is None:
            yield f"{summon.name} is not a summon"
        elif not set(summon.affinities) & set(own):
            needed = v.affinity_text(summon.affinities)
            yield f"{holder.name} shares no affinity with {summon.name} ({needed})"
