"""The members of a band, and how training and wounds change their cards."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.cards.armies import Army, Recruit, card_slots, may_hold
from engine.cards.characters import Advantage, Character

MOST_MEMBERS = 6
FEWEST_MEMBERS = 3
"""Volunteers fill a band up to this."""
MOST_DRILLS = 3
TRAINED_FIGURES = (
    "attack", "damage", "defense", "armor", "life", "resistance", "walk", "run", "max_ap",
    "recovery",
)  # fmt: skip


class Drill(Struct, frozen=True, kw_only=True):
    """A course of training: what it adds to each figure of a card."""

    id: str
    name: str
    text: str = ""
    level: int
    attack: int = 0
    damage: int = 0
    defense: int = 0
    armor: int = 0
    life: int = 0
    resistance: int = 0
    walk: int = 0
    run: int = 0
    max_ap: int = 0
    recovery: int = 0

    @property
    def gains(self) -> dict[str, int]:
        return {name: gain for name in TRAINED_FIGURES if (gain := getattr(self, name))}


class BandMember(Struct, frozen=True, kw_only=True):
    character: Character
    """The card as it is printed."""
    drills: tuple[Drill, ...] = ()
    cards: tuple[Advantage, ...] = ()
    wounded: bool = False
    kills: int = 0

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def level(self) -> int:
        return self.character.level + sum(drill.level for drill in self.drills)

    @property
    def card(self) -> Character:
        """The card with its training, and a third less life if it is wounded."""
        figures = {
            name: getattr(self.character, name) + sum(getattr(d, name) for d in self.drills)
            for name in TRAINED_FIGURES
        }
        figures["life"] -= figures["life"] // 3 if self.wounded else 0
        return replace(self.character, level=self.level, **figures)

    @property
    def healed(self) -> "BandMember":
        return replace(self, wounded=False)

    def why_no_drill(self, drill: Drill) -> str | None:
        if drill in self.drills:
            return f"{self.name} already has {drill.name}"
        if len(self.drills) >= MOST_DRILLS:
            return f"{self.name} has been trained {MOST_DRILLS} times"
        return None

    def why_no_card(self, card: Advantage) -> str | None:
        if not may_hold(self.character, card):
            return f"{self.name} may not take {card.name}"
        if card in self.cards or len(self.cards) >= card_slots(self.character):
            return f"{self.name} already holds {self.cards[-1].name}"
        return None


def levels_of(members: Iterable[BandMember]) -> int:
    return sum(member.level for member in members)


def army_of(name: str, members: Iterable[BandMember], cards: tuple[Advantage, ...] = ()) -> Army:
    """A changed card gets an id of its own, since a save holds each id once."""
    units = tuple(Recruit(_with_own_id(member), member.cards) for member in members)
    levels = sum(unit.character.level for unit in units)
    return Army(name=name, points=levels, build="faction", cards=cards, units=units)


def _with_own_id(member: BandMember) -> Character:
    parts = [member.character.id, *(drill.id for drill in member.drills)]
    return replace(member.card, id="-".join(parts + ["wounded"] * member.wounded))
