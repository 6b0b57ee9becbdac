"""Character cards and advantage cards."""

from msgspec import Struct, field

from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect, UnitTest
from engine.cards.words import StandingWord
from engine.text import slug

CONTROL_ZONE = 8


class SummonTerms(Struct, frozen=True, kw_only=True, cache_hash=True):
    cost: int
    """The AP that its Summoner pays to call it."""
    bind: int = 1
    stability: int = 7


class CharacterOption(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A change to a character, picked when its army is built. `options.with_options` makes it."""

    id: str
    name: str
    kind: v.OptionKind = "upgrade"
    group: str = ""
    """The name of one of the character's `option_groups`."""
    about: str = ""
    widens: str = ""
    """A group from which it allows one more option."""
    drops: tuple[str, ...] = ()
    """The names of abilities that the character loses."""
    not_with: tuple[str, ...] = ()
    """Characters that may not be in the same army."""

    # These add to the character's own.
    level: int = 0
    attack: int = 0
    damage: int = 0
    defense: int = 0
    armor: int = 0
    life: int = 0
    resistance: int = 0
    walk: int = 0
    run: int = 0
    max_ap: int = 0
    summoner: int = 0
    affinities: tuple[v.Affinity, ...] = ()
    innate: tuple[v.Innate, ...] = ()
    immune: tuple[v.StateGroup, ...] = ()
    abilities: tuple[Ability, ...] = ()
    """One with the name of an ability of the character's takes its place."""

    # These replace the character's own.
    recovery: int | None = None
    range: int | None = None
    zone: int | None = None
    faction: v.Faction | None = None
    classes: tuple[v.Class, ...] = ()
    role: v.Role | None = None


class OptionGroup(Struct, frozen=True, kw_only=True, cache_hash=True):
    """How many of the options in a group are picked."""

    name: str
    least: int = 0
    most: int = 1
    excludes: tuple[str, ...] = ()
    """Groups from which nothing may then be picked."""


class ArmyPerk(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A change to the rules for building the army that a card is in."""

    rule: v.PerkRule
    amount: int
    only: UnitTest | None = None
    """The characters that a discount or more upgrades are for."""


class Character(Struct, frozen=True, kw_only=True, cache_hash=True):
    id: str
    name: str
    level: int
    faction: v.Faction
    organization: str | None = None
    classes: tuple[v.Class, ...]
    attack: int
    damage: int
    defense: int
    armor: int
    life: int
    resistance: int
    walk: int
    run: int
    max_ap: int
    recovery: int
    range: int | None = None
    team: str | None = None
    role: v.Role | None = None
    zone: int = CONTROL_ZONE
    innate: tuple[v.Innate, ...] = ()
    immune: tuple[v.StateGroup, ...] = ()
    about: str = ""
    abilities: tuple[Ability, ...] = ()
    size: v.Size | None = None
    """Left out: large for a Gear or a character with Damage Resistance, and otherwise small."""
    gear: bool = False
    """It is a Gear although it has no pilots."""
    summoner: int = 0
    """Its Summoner level."""
    affinities: tuple[v.Affinity, ...] = ()
    summon: SummonTerms | None = None
    """Only a summon has these."""
    options: tuple[CharacterOption, ...] = ()
    option_groups: tuple[OptionGroup, ...] = ()
    not_with: tuple[str, ...] = ()
    """Characters that may not be in the same army."""
    only_in: tuple[str, ...] = ()
    """The organizations, or the factions, whose builds may take it."""
    repeatable: bool = False
    """An army may hold it more than once."""
    upgrade_limit: int | None = None
    """The most levels that its upgrades may add."""
    perks: tuple[ArmyPerk, ...] = ()
    base: str = ""
    """For a character with its options applied: the id of the card that it was made from."""
    picked: tuple[CharacterOption, ...] = ()
    """The options applied, without their abilities, which the character now has."""

    @property
    def card_id(self) -> str:
        """The id of its card, whatever options it has."""
        return self.base or self.id

    @property
    def is_gear(self) -> bool:
        return self.gear or any(o.kind == "pilot" for o in (*self.options, *self.picked))

    @property
    def base_size(self) -> v.Size:
        large = self.is_gear or "damage-resistance" in self.innate
        return self.size or ("large" if large else "small")

    def is_a(self, kind: v.UnitKind) -> bool:
        return self.is_gear if kind == "gear" else bool(getattr(self, kind))

    def passes(self, test: UnitTest | None) -> bool:
        """Whether it passes the keys of a test that depend on the card alone."""
        if test is None:
            return True
        return (
            (not test.faction or self.faction in test.faction)
            and (not test.classes or any(name in self.classes for name in test.classes))
            and _named(self.organization or "wanderer", test.organization)
            and (_named(self.card_id, test.character) or _named(self.name, test.character))
            and not any(name in self.innate for name in test.not_innate)
            and not any(name in v.states_in(self.immune) for name in test.not_immune)
            and (not test.size or self.base_size in test.size)
            and (not test.kind or any(map(self.is_a, test.kind)))
            and (test.level_at_least is None or self.level >= test.level_at_least)
            and (test.level_at_most is None or self.level <= test.level_at_most)
        )


def _named(name: str, among: tuple[str, ...]) -> bool:
    return not among or slug(name) in map(slug, among)


class Advantage(Struct, frozen=True, kw_only=True, cache_hash=True):
    """Its abilities go to its holder or, for a plot or team card, to each unit of the army."""

    id: str
    name: str
    kind: v.CardKind
    cost: int
    text: str = ""
    about: str = ""
    revealed: bool = False
    discard: bool = False
    """It leaves play after one use."""
    only: UnitTest | None = None
    """Who may hold it. An army card needs one such character in the army."""
    needs: tuple[str, ...] = ()
    """Characters that must all be in the army."""
    copies: int | None = None
    """The most in one army; any number when left out."""
    not_for: tuple[UnitTest, ...] = ()
    """A character that passes any of these may not hold it."""
    perks: tuple[ArmyPerk, ...] = ()
    abilities: tuple[Ability, ...] = ()

    @property
    def on_army(self) -> bool:
        return self.kind in ("plot", "team", "organization")

    def suits(self, character: Character) -> bool:
        return character.passes(self.only) and not any(map(character.passes, self.not_for))

    @property
    def automated(self) -> bool:
        return bool(self.abilities or self.perks) and all(
            ability.automated for ability in self.abilities
        )

    @property
    def powers(self) -> tuple[Ability, ...]:
        """Its abilities. A card with nothing but text has one, to be applied by hand."""
        if self.perks:
            return self.abilities
        return self.abilities or (Ability(name=self.name, text=self.text or self.name),)

    @property
    def starts_revealed(self) -> bool:
        """True also for a card that could change another seat's choices, or open a prompt."""
        shown = self.revealed or self.kind == "organization"
        return shown or any(
            (ability.kind == "reaction" and not set(ability.moments) <= {"attacked", "acting"})
            or (ability.kind == "passive" and any(map(_must_be_shown, ability.effects)))
            for ability in self.abilities
        )


def _must_be_shown(effect: Effect) -> bool:
    word = effect.word
    if not isinstance(word, StandingWord) or effect.on != "use":
        return False
    return effect.to != "self" or not word.may_be_secret(effect)


class Cards(Struct, frozen=True):
    """The cards that armies can be built from, by id."""

    characters: dict[str, Character] = field(default_factory=dict)
    advantages: dict[str, Advantage] = field(default_factory=dict)
