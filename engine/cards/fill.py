"""Completing an army: "fill the rest for me", and how the computer builds its own."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec.structs import replace

from engine import limits
from engine.cards.armies import Army, ArmyBuild, Recruit, faults
from engine.cards.characters import Advantage, Cards, Character
from engine.cards.options import with_options
from engine.cards.vocabulary import Rules
from engine.text import slug

DRAFTS = 8
"""How many armies are drafted, of which the best is kept: enough to spend the points, and few
enough to keep the variety."""


def fill(army: Army, cards: Cards, rng: Random) -> Army:
    """The army with its spare points spent. Nothing is taken out, and no new rule is broken.

    A fault that more characters can mend, such as a team card without its team, is mended where
    the points allow. Cards that are not automated come last: the computer cannot use them.
    """
    drafts = [_draft(army, cards, rng) for _ in range(DRAFTS)]
    return max(drafts, key=_score)


def random_army(cards: Cards, points: int, rules: Rules, rng: Random) -> Army:
    """A legal army of either build. It is empty only if the points buy no character."""
    builds: list[ArmyBuild] = ["faction", "organization"]
    rng.shuffle(builds)
    empty = (Army(name="Random army", points=points, build=build, rules=rules) for build in builds)
    filled = (fill(army, cards, rng) for army in empty)
    first = next(filled)
    if first.cost >= 0.9 * points:
        return first
    return max(first, next(filled), key=_score)  # a small organization cannot spend a big limit


def with_character(army: Army, character: Character) -> Army:
    """A Gear gets the cheapest pilot that the army does not have yet."""
    pilots = [o.id for c in army.characters for o in c.picked if o.kind == "pilot"]
    return replace(army, units=(*army.units, Recruit(with_options(character, taken=pilots))))


def with_recruit(army: Army, place: int, **changes: Any) -> Army:
    """The army with the character, the cards or the summons at a place in its list changed."""
    units = list(army.units)
    units[place] = replace(units[place], **changes)
    return replace(army, units=tuple(units))


def with_summon(army: Army, summon: Character, summoner: int) -> Army:
    return with_recruit(army, summoner, summons=(*army.units[summoner].summons, summon))


def with_card(army: Army, card: Advantage, holder: int | None) -> Army:
    """The army with a card added. `holder` is a place in its list, or None for the army itself."""
    if holder is None:
        return replace(army, cards=(*army.cards, card))
    return with_recruit(army, holder, cards=(*army.units[holder].cards, card))


def new_faults(before: Army, after: Army) -> list[str]:
    """The rules that an addition would break. A fault that it only makes worse counts as new."""
    known = faults(before)
    return [fault for fault in faults(after) if fault not in known]


def _draft(army: Army, cards: Cards, rng: Random) -> Army:
    # Shuffled from a sorted list, so that the order in which packs load changes nothing.
    characters = [cards.characters[key] for key in sorted(cards.characters)]
    advantages = [cards.advantages[key] for key in sorted(cards.advantages)]
    rng.shuffle(characters)
    rng.shuffle(advantages)
    characters.sort(key=lambda character: _pick_order(army, character))
    for_cards = rng.randint(0, army.points // 12)
    summons = [card for card in characters if card.summon]
    characters = [card for card in characters if not card.summon]
    army = _with_characters(army, characters, summons, for_cards)
    return _with_characters(_with_cards(army, advantages), characters, summons, 0)


def _room(army: Army, kept_back: int) -> int:
    """The levels that are still to be spent."""
    return min(army.points - army.levels, army.points + army.card_allowance - army.cost - kept_back)


def _with_characters(
    army: Army, characters: list[Character], summons: list[Character], kept_back: int
) -> Army:
    """A Summoner gets its summons before the next character is picked."""
    army = _with_summons(army, summons, kept_back)
    room = _room(army, kept_back)
    for character in characters:
        if len(army.units) + len(army.summons) >= limits.MOST_UNITS_A_SEAT:
            break
        if character.level <= room and _may_join(army, character):
            larger = with_character(army, character)
            if _room(larger, kept_back) >= 0:
                army = _with_summons(larger, summons, kept_back)
                room = _room(army, kept_back)
    return army


def _with_summons(army: Army, summons: list[Character], kept_back: int) -> Army:
    for place, recruit in enumerate(army.units):
        level = army.summoner_level(recruit)
        for summon in summons if level else ():
            if len(army.units[place].summons) < level and summon.level <= _room(army, kept_back):
                larger = with_summon(army, summon, place)
                army = army if new_faults(army, larger) else larger
    return army


def _with_cards(army: Army, advantages: list[Advantage]) -> Army:
    for card in advantages:
        room = army.points + army.card_allowance - army.cost
        fresh = card.automated and card not in army.all_cards
        has_place = len(army.bought_cards) < army.most_cards
        if card.kind == "organization":
            has_place = army.most_organization_cards > 0
        if fresh and card.cost <= room and has_place:
            army = next(
                (new for new in _ways_to_add(army, card) if not new_faults(army, new)), army
            )
    return army


def _pick_order(army: Army, character: Character) -> tuple[bool, bool]:
    """A sort key: first those that the army's cards need, last those that are not automated."""
    names = {slug(character.id), slug(character.name)}
    needed = any(slug(name) in names for card in army.all_cards for name in card.needs)
    takers = [card.only for card in army.cards if card.only]
    lacking = [test for test in takers if not any(c.passes(test) for c in army.characters)]
    return not (needed or any(map(character.passes, lacking))), _unautomated(character) > 0


def _ways_to_add(army: Army, card: Advantage) -> Iterator[Army]:
    if card.on_army:
        yield with_card(army, card, None)
        return
    # A card leaves play with its holder, and does the most for the strongest.
    for place in sorted(range(len(army.units)), key=lambda n: -army.units[n].character.level):
        yield with_card(army, card, place)


def _may_join(army: Army, character: Character) -> bool:
    # Judged without the cards: a newcomer can only mend their faults, or reword them.
    perks = tuple(card for card in army.cards if card.perks)
    bare = replace(army, cards=perks, units=tuple(map(Recruit, army.characters)))
    return not new_faults(bare, with_character(bare, character))


def _unautomated(character: Character) -> int:
    return sum(not ability.automated for ability in character.abilities)


def _score(army: Army) -> tuple[int, float]:
    """Higher is better: fewest faults, then most levels, with a little for cards and variety."""
    classes = {name for character in army.characters for name in character.classes}
    shoots = any(
        character.range or any(a.kind == "distance-attack" for a in character.abilities)
        for character in army.characters
    )
    card_count = min(len(army.all_cards), 1 + army.points // 300)
    worth = army.levels + 0.8 * (army.cost - army.levels) + 3 * (len(classes) + shoots + card_count)
    return -len(faults(army)), worth - 2 * sum(map(_unautomated, army.characters))
