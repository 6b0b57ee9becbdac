"""Who has which ability, worked out once a game so that the rules need not search the cards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.cards import vocabulary as v
from engine.cards.abilities import Effect
from engine.cards.armies import may_hold
from engine.cards.summons import calling_ability
from engine.model.records import AbilityUse, CardInPlay, Unit

_Cards = tuple[CardInPlay, ...]
_WHOSE: dict[v.Whose | None, v.Recipient] = {
    None: "self", "friend": "friends", "other-friend": "other-friends", "enemy": "enemies",
    "any": "all",
}  # fmt: skip


class StandingEffect(NamedTuple):
    effect: Effect
    use: AbilityUse
    aura: bool


class AbilityIndex:
    def __init__(self, units: Sequence[Unit], cards: Sequence[CardInPlay]) -> None:
        self.powers: list[list[AbilityUse]] = [list(_powers(unit, cards)) for unit in units]
        """Every ability of each unit, its cards' included."""
        for unit in units:
            if unit.summoner is not None and unit.character.summon:
                call = AbilityUse(unit.summoner, calling_ability(unit.character))
                self.powers[call.user] += [call] * (call not in self.powers[call.user])
        self.standing: list[dict[str, list[StandingEffect]]] = [{} for _ in units]
        """The passives that may bear on each unit, by what they bear on."""
        self.words: list[set[str]] = [set() for _ in units]
        """The words of those passives."""
        self.cards_on: list[list[tuple[int, str]]] = [[] for _ in units]
        """The cards that those passives come from, each with what it bears on."""
        self.listeners: dict[tuple[str, int], list[AbilityUse]] = {}
        """The abilities that wait for a trigger to happen to a unit."""
        self.guardians: list[AbilityUse] = []
        """Reactions that can answer an attack on a friend."""
        self.aides: dict[int, list[AbilityUse]] = {}
        """The reactions that can be used while a unit is acting, by that unit."""
        self.cues: dict[str, set[int]] = {}
        """For each word and trigger on a card in this game, the units that it may concern."""
        self.views: dict[tuple[int, ...], AbilityIndex] = {}
        """The index without some face-down cards, by their numbers."""
        self.cards_seen: dict[int | None, tuple[_Cards, _Cards, tuple[int, ...]]] = {}
        """For each seat's last view: the cards, what it saw of them, and which were face down."""
        for powers in self.powers:
            for use in powers:
                self._add(use, units)

    def _add(self, use: AbilityUse, units: Sequence[Unit]) -> None:
        ability = use.ability
        if not ability.automated:
            for moment in (m for m in ability.moments if m not in ("attacked", "acting")):
                self._listen(moment, use, units)
            return
        for effect in ability.all_effects():
            reached = (use.user,) if effect.to == "self" else range(len(units))
            self.cues.setdefault(effect.do, set()).update(reached)
        for trigger in ability.moments:
            if trigger != "attacked" or ability.kind == "passive":
                self._listen(trigger, use, units)
            elif ability.target != "self":
                self.guardians.append(use)
        if ability.kind == "passive":
            for effect in ability.effects:
                if effect.on == "use":
                    self._stand(effect, use, units)

    def _stand(self, effect: Effect, use: AbilityUse, units: Sequence[Unit]) -> None:
        entry = StandingEffect(effect, use, effect.aura)
        for unit in units:
            if in_group(effect.to, units[use.user], unit):
                self.standing[unit.id].setdefault(effect.key, []).append(entry)
                self.words[unit.id].add(effect.do)
                if use.card is not None:
                    self.cards_on[unit.id].append((use.card, effect.key))

    def _listen(self, trigger: str, use: AbilityUse, units: Sequence[Unit]) -> None:
        group = _WHOSE[use.ability.whose]
        if trigger in v.HEARD_BY_ALL:
            group = "other-friends" if trigger == "friend-removed" else "enemies"
        for unit in units:
            if in_group(group, units[use.user], unit):
                self.cues.setdefault(trigger, set()).add(unit.id)
                if trigger == "acting":
                    self.aides.setdefault(unit.id, []).append(use)
                else:
                    self.listeners.setdefault((trigger, unit.id), []).append(use)


def in_group(group: v.Recipient | None, user: Unit, unit: Unit) -> bool:
    """Whether a unit is of the right side for an effect, wherever it stands."""
    match group:
        case "friends":
            return unit.side == user.side
        case "other-friends":
            return unit.side == user.side and unit.id != user.id
        case "enemies" | "enemy-armies":
            return unit.side != user.side
        case "everyone":
            return unit.id != user.id
        case "all":
            return True
        case "army":
            return unit.seat == user.seat
    return unit.id == user.id


def _powers(unit: Unit, cards: Sequence[CardInPlay]) -> Iterator[AbilityUse]:
    for ability in unit.character.abilities:
        yield AbilityUse(unit.id, ability)
    for number, held in enumerate(cards):
        if held.card and held.seat == unit.seat and held.holder in (None, unit.id):
            if held.passed_on and not may_hold(unit.character, held.card):
                continue
            for ability in held.card.powers:
                if unit.character.passes(ability.only):
                    yield AbilityUse(unit.id, ability, number)
