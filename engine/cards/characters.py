"""Character cards and advantage cards."""

from attrs import field, frozen

from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Effect, UnitTest
from engine.cards.words import StandingWord
from engine.text import slug

CONTROL_ZONE = 8


@frozen(kw_only=True, cache_hash=True)
class Character:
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

    def passes(self, test: UnitTest | None) -> bool:
        """Whether it passes the keys of a test that depend on the card alone."""
        if test is None:
            return True
        return (
            (not test.faction or self.faction in test.faction)
            and (not test.classes or any(name in self.classes for name in test.classes))
            and _named(self.organization or "wanderer", test.organization)
            and (_named(self.id, test.character) or _named(self.name, test.character))
            and not any(name in self.innate for name in test.not_innate)
            and not any(name in v.states_in(self.immune) for name in test.not_immune)
            and (test.level_at_least is None or self.level >= test.level_at_least)
            and (test.level_at_most is None or self.level <= test.level_at_most)
        )


def _named(name: str, among: tuple[str, ...]) -> bool:
    return not among or slug(name) in map(slug, among)


@frozen(kw_only=True, cache_hash=True)
class Advantage:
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
    abilities: tuple[Ability, ...] = ()

    @property
    def on_army(self) -> bool:
        return self.kind in ("plot", "team")

    @property
    def automated(self) -> bool:
        return bool(self.abilities) and all(ability.automated for ability in self.abilities)

    @property
    def powers(self) -> tuple[Ability, ...]:
        """Its abilities. A card with nothing but text has one, to be applied by hand."""
        return self.abilities or (Ability(name=self.name, text=self.text or self.name),)

    @property
    def starts_revealed(self) -> bool:
        """True also for a card that could change another seat's choices, or open a prompt."""
        return self.revealed or any(
            ability.trigger not in (None, "attacked")
            or (ability.kind == "passive" and any(map(_must_be_shown, ability.effects)))
            for ability in self.abilities
        )


def _must_be_shown(effect: Effect) -> bool:
    word = effect.word
    if not isinstance(word, StandingWord) or effect.on != "use":
        return False
    return effect.to != "self" or not word.may_be_secret(effect)


@frozen
class Cards:
    """The cards that armies can be built from, by id."""

    characters: dict[str, Character] = field(factory=dict)
    advantages: dict[str, Advantage] = field(factory=dict)
