"""Abilities as data: effects, their conditions, and the defaults that keep cards short."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from engine.cards import vocabulary as v
from engine.cards.words import WORDS, StandingWord, Word
from engine.text import slug

IN_AN_ATTACK = ("attacked", "attacking", "attack-rolled")
"""The triggers that come while an attack is still to be decided."""


class UnitTest(Struct, frozen=True, kw_only=True, cache_hash=True):
    """What a unit must be. Every key given must hold; a list of names needs only one of them."""

    status: tuple[v.Status, ...] = ()
    not_status: tuple[v.Status, ...] = ()
    faction: tuple[v.Faction, ...] = ()
    classes: tuple[v.Class, ...] = ()
    organization: tuple[str, ...] = ()
    character: tuple[str, ...] = ()
    level_at_least: int | None = None
    level_at_most: int | None = None
    life_at_least: int | None = None
    life_at_most: int | None = None
    ap_at_most: int | None = None
    tokens: str = ""
    tokens_at_least: int = 1
    size: tuple[v.Size, ...] = ()
    kind: tuple[v.UnitKind, ...] = ()
    near_marker: str = ""
    """The name of a marker of the user's seat that covers its square."""
    marked: str = ""
    unmarked: str = ""
    not_innate: tuple[v.Innate, ...] = ()
    not_immune: tuple[v.StateName, ...] = ()


class Condition(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A `when`. `user` has the ability; `other` is its target, its opponent or who set it off."""

    user: UnitTest | None = None
    other: UnitTest | None = None
    attack: tuple[v.AttackTag, ...] = ()
    within: int | None = None
    beyond: int | None = None
    after: tuple[str, ...] = ()
    """The user's last action in this activation: a basic one, or an ability's name."""
    after_hit: bool = False
    same_target: bool = False
    """The other unit is the one that the user's last action attacked."""
    from_turn: int | None = None
    blow: int | None = None
    """The attack is this one, counting from 1, of those that one ability makes."""
    own_summon: bool = False
    """The other unit is one of the user's summons."""
    not_attack: tuple[v.AttackTag, ...] = ()
    using: tuple[str, ...] = ()
    """The attack is made with one of these abilities."""
    not_using: tuple[str, ...] = ()
    in_cover: bool = False
    """The user has cover against a shot from the other unit."""
    in_zone: bool = False
    """The other unit is in the user's Control Zone."""
    nearest: bool = False
    """No enemy that passes the test for `other` is nearer than the other unit."""
    friend: UnitTest | None = None
    """Some other friend on the table passes this, and stands where `friend_is` says."""
    friend_is: v.FriendPlace | None = None

    @property
    def tests(self) -> tuple[UnitTest, ...]:
        return tuple(test for test in (self.user, self.other, self.friend) if test)


class EffectOption(Struct, frozen=True, kw_only=True, cache_hash=True):
    name: str
    effects: tuple["Effect", ...]


class Effect(Struct, frozen=True, kw_only=True, cache_hash=True, dict=True):
    """One use of an effect word. The word's `keys` say which of those from `stat` on it takes."""

    do: str
    on: v.TriggerName | None = None
    to: v.Recipient | None = None
    within: int | None = None
    """An area's radius: 0 for contact, the Control Zone when left out."""
    around: Literal["self", "target", "path"] | None = None
    only: UnitTest | None = None
    when: Condition | None = None
    resist: int | None = None
    lasts: v.Duration | None = None
    keeps: bool = False
    """A standing effect on an area stays with those it reached, rather than being an aura."""

    stat: v.Stat | None = None
    amount: int = 0
    per: str = ""
    """Multiplies the amount: one of `vocabulary.COUNTS`, or a kind of token that the user holds."""
    every: int = 1
    """The amount counts once for each so many of `per`."""
    most: int | None = None
    state: tuple[v.StateGroup, ...] = ()
    level: int = 1
    innate: v.Innate | None = None
    action: v.ActionName | None = None
    name: str = ""
    basic: bool = False
    options: tuple[EffectOption, ...] = ()

    @property
    def word(self) -> Word[Any]:
        return WORDS[self.do]

    @cached_property
    def standing(self) -> bool:
        """Whether it holds for a time, rather than happening once."""
        return isinstance(self.word, StandingWord)

    @cached_property
    def key(self) -> str:
        """What a standing effect bears on; an instant one's word."""
        word = self.word
        return word.bears_on(self) if isinstance(word, StandingWord) else self.do

    @cached_property
    def base_amount(self) -> int:
        """The amount before `per` multiplies it, with the word's default."""
        return self.amount or self.word.keys.usual_amount

    @cached_property
    def aura(self) -> bool:
        """Whether it covers whoever is in the area at the moment."""
        fixed = self.keeps or self.resist is not None or self.around == "target"
        return self.to in v.GROUPS and self.standing and not fixed

    @cached_property
    def reach(self) -> tuple[object, ...]:
        """Whom it reaches, and on what terms. Neighbouring effects that agree share one roll."""
        kept_condition = self.standing and self.when is not None
        apart = (self.aura, "spreads" in self.word.traits, kept_condition)
        return self.to, self.within, self.around, self.only, self.resist, self.when, apart

    @property
    def harmful(self) -> bool:
        return self.word.harmful(self)


class Spend(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A cost beyond the AP. The player picks the amount, unless `least` and `most` are equal."""

    what: str
    """"ap", "life", "gnosis", or a kind of token."""
    least: int = 0
    most: int


class Ability(Struct, frozen=True, kw_only=True, cache_hash=True, dict=True):
    name: str
    kind: v.AbilityKind = "passive"
    type: v.AbilityType | None = None
    cost: int = 0
    spend: Spend | None = None
    upkeep: int = 0
    target: v.TargetKind | None = None
    range: int | None = None
    """Left out: contact for an attack, the Control Zone for anything else."""
    sight: bool = False
    trigger: v.TriggerName | None = None
    """What a reaction answers."""
    also: tuple[v.TriggerName, ...] = ()
    """Further triggers that it answers."""
    whose: v.Whose | None = None
    """It answers what happens to these units within its range, and that unit is its target."""
    of: tuple[v.Occasion, ...] = ()
    """The kinds of loss or of roll that it answers; all of them when left out."""
    when: Condition | None = None
    per_turn: int | None = None
    per_game: int | None = None
    once_a_target: bool = False
    """It may be used on each unit only once a turn."""
    per_attack: bool = False
    """It goes off once for an attack of its user's, however many units that strikes."""
    shared_limit: str = ""
    """Abilities of one card with the same name here count their uses together."""
    only: UnitTest | None = None
    """On an advantage card: which characters get this ability."""
    effects: tuple[Effect, ...] = ()
    text: str = ""
    """Rules for people to apply. With no effects, the ability is "not automated"."""
    note: str = ""
    """Flavour, or the words that an automated ability was translated from."""

    def __post_init__(self) -> None:
        # Defaults are settled here, so the rules, the card text and saves all see the same thing.
        if self.kind == "reaction" and self.trigger is None:
            force_setattr(self, "trigger", "attacked")
        if self.target is None:
            force_setattr(self, "target", self._usual_target())
        force_setattr(self, "effects", tuple(map(self._completed, self.effects)))

    @cached_property
    def id(self) -> str:
        return slug(self.name)

    @cached_property
    def automated(self) -> bool:
        return bool(self.effects) or not self.text

    @cached_property
    def summons(self) -> str:
        """The name of the summon that it calls, if it calls one."""
        return next((effect.name for effect in self.effects if effect.do == "summon"), "")

    @cached_property
    def buys_reach(self) -> bool:
        """Whether what is spent on it changes how far it reaches."""
        return any(e.per == "spent" and e.key in ("range", "run") for e in self.effects)

    @cached_property
    def moments(self) -> tuple[v.TriggerName, ...]:
        """The triggers that a reaction or a passive waits for."""
        if self.kind != "passive":
            return (self.trigger, *self.also) if self.trigger else ()
        return tuple(dict.fromkeys(e.on for e in self.effects if e.on and e.on != "use"))

    @property
    def offered_sparingly(self) -> bool:
        """Whether it is a reaction that can be used only when it would change something."""
        choosy = self.range == v.ANYWHERE or any(e.only and e.only.character for e in self.effects)
        return bool(self.whose or self.also or choosy) or self.trigger not in v.OFFERED_REGARDLESS

    @cached_property
    def same_for_any_user(self) -> bool:
        """Whether it makes no difference which unit of an army uses it."""
        everywhere = self.range == v.ANYWHERE and self.target != "other-friend"
        reached = ("all", "target") if everywhere else ("all",)
        free = not (self.cost or self.spend or self.when)
        return free and bool(self.effects) and all(e.to in reached for e in self.effects)

    @property
    def areas_need_sight(self) -> bool:
        """Where nothing is picked, `sight` is asked of each unit in an area."""
        return self.sight and self.target == "self" and not self.whose

    @cached_property
    def reactive(self) -> bool:
        return self.kind in v.REACTIVE

    @cached_property
    def turn_limit(self) -> int | None:
        """The most uses a turn. A free action has one, unless its card gives more."""
        free = self.cost == 0 and self.kind != "passive"
        return 1 if free and self.per_turn is None else self.per_turn

    def all_effects(self) -> Iterator[Effect]:
        """Its effects, and those inside its choices."""
        for effect in self.effects:
            yield effect
            for option in effect.options:
                yield from option.effects

    def _usual_target(self) -> v.TargetKind:
        if self.kind in ("attack", "distance-attack", "charge"):
            return "enemy"
        if self.whose and self.kind == "reaction":
            return self.whose
        moves = any("moves" in e.word.traits and e.to in (None, "self") for e in self.effects)
        return "square" if self.kind == "movement" and moves else "self"

    def _completed(self, effect: Effect) -> Effect:
        to = effect.to or self._usual_recipient(effect)
        on = effect.on or self._usual_trigger(effect, to)
        lasts = effect.lasts or (self._usual_duration(on) if effect.standing else None)
        around = effect.around
        spreads = "spreads" in effect.word.traits
        if around is None and (spreads or (self.target == "square" and to in v.AREAS)):
            around = "self" if self.kind == "movement" else "target"
        options = tuple(
            replace(
                option, effects=tuple(self._completed(replace(e, on=on)) for e in option.effects)
            )
            for option in effect.options
        )
        return replace(effect, to=to, on=on, lasts=lasts, around=around, options=options)

    def _usual_recipient(self, effect: Effect) -> v.Recipient:
        defaults = effect.word.defaults
        if self.kind in v.ATTACKS:
            return defaults.to_in_attack
        if defaults.to != "picked":
            return defaults.to
        return "self" if self.target in ("self", "square") else "target"

    def _usual_trigger(self, effect: Effect, to: v.Recipient) -> v.TriggerName:
        if self.kind == "dodge":
            return "use" if effect.standing else "dodged"
        if self.kind not in v.ATTACKS:
            return "use"
        on = effect.word.defaults.on_in_attack
        # What is sent to another unit needs a hit, unless it bears on that unit's reply.
        stops_reply = effect.action in ("dodge", "counter", "react", "intercept")
        return "hit" if on == "use" and to != "self" and not stops_reply else on

    def _usual_duration(self, on: v.TriggerName) -> v.Duration:
        if self.upkeep:
            return "upkeep"
        if self.kind == "passive":
            return "game" if on == "use" else "attack" if on in IN_AN_ATTACK else "turn"
        in_attack = self.kind in (*v.ATTACKS, "dodge") or self.trigger in IN_AN_ATTACK
        return "attack" if in_attack and on == "use" else "turn"


def stops_intercepting(ability: Ability, effect: Effect) -> bool:
    """Whether the effect keeps every unit from intercepting its own attack."""
    own = ability.kind in v.ATTACKS and effect.on == "use" and effect.to == "target"
    return own and effect.key == "forbid intercept" and not (effect.when or effect.only)
