"""What campaigns are made from: organizations, stages, encounters, rewards and their texts."""

from typing import Literal

from msgspec import Struct

from engine.campaign.band import MOST_MEMBERS, Drill
from engine.cards.characters import Advantage, Character
from engine.errors import require
from engine.model.records import Bot

OfferKind = Literal["recruit", "card", "training", "rest", "morale"]
LANES = 3
"""The most battles to choose from at one stage."""


class Organization(Struct, frozen=True, kw_only=True):
    """A side to play, and an enemy for the others."""

    id: str
    name: str
    text: str
    bands: tuple[tuple[Character, ...], ...]
    """A campaign starts with one of these."""
    members: tuple[Character, ...]
    volunteer: Character
    leader: Character
    army_cards: tuple[Advantage, ...] = ()
    strength: int = 100
    """Its enemies' levels in percent, which evens out the organizations."""
    troops: str
    """What a force of it is called when it is the enemy."""
    finale: str
    """Told before the last battle against it."""
    victory: str
    defeat: str


class Difficulty(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    text: str
    morale: int
    computer: Bot
    strength: int
    """The enemies' levels, in percent."""


class Stage(Struct, frozen=True, kw_only=True):
    battles: int
    places: int
    """How many of the band may fight."""
    levels: int
    """The enemy's, for each place."""
    cards: int = 0
    """How many advantage cards the enemy holds."""

    def __post_init__(self) -> None:
        require(1 <= self.battles <= LANES, f"must be 1 to {LANES}", "battles")
        require(2 <= self.places <= MOST_MEMBERS, f"must be 2 to {MOST_MEMBERS}", "places")


class Encounter(Struct, frozen=True, kw_only=True):
    """A reason to fight. With no mission, it is a plain battle."""

    text: str
    mission: str = ""
    seat: int = 1
    places: int = 0
    """Added to the stage's."""
    strength: int = 100
    final: bool = False
    """Whether the last battle may be this."""


class RewardRule(Struct, frozen=True, kw_only=True):
    kind: OfferKind
    levels: tuple[int, int] = (0, 999)
    """The least and the most that a recruit or a drill is worth."""
    first_stage: int = 1


class Danger(Struct, frozen=True, kw_only=True):
    name: str
    strength: int
    rewards: tuple[RewardRule, ...]


class CampaignContent(Struct, frozen=True, kw_only=True):
    wanderers: tuple[Character, ...]
    """Anybody may recruit them."""
    cards: tuple[Advantage, ...]
    camp: tuple[RewardRule, ...]
    """What each camp offers."""
    camp_texts: tuple[str, ...]
    difficulties: tuple[Difficulty, ...]
    stages: tuple[Stage, ...]
    dangers: tuple[Danger, ...]
    """The least first."""
    drills: tuple[Drill, ...]
    encounters: tuple[Encounter, ...]
    organizations: tuple[Organization, ...]
