"""Cards made up at random from the whole vocabulary: whatever a pack could get past the checks."""

from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import Literal, get_args, get_origin, get_type_hints

from msgspec.structs import replace

from engine.cards import vocabulary as v
from engine.cards.abilities import Ability, Condition, EffectOption, Spend, UnitTest
from engine.cards.characters import Cards
from engine.cards.checks import check_ability, check_effect
from engine.cards.words import WORDS, StandingWord
from engine.errors import Invalid
from tests.helpers import advantage, character

_key_types = cache(get_type_hints)


def wild_cards(seed):
    maker = _Maker(Random(f"wild {seed}"))
    characters = [maker.character(f"Wild {n}") for n in range(6)]
    advantages = [maker.advantage(f"Card {n}") for n in range(6)]
    return Cards({c.id: c for c in characters}, {a.id: a for a in advantages})


class _Maker:
    def __init__(self, rng):
        self.rng = rng

    def word(self, literal):
        return self.rng.choice(get_args(literal))

    def some(self, chance, **makers):
        return {key: make() for key, make in makers.items() if self.rng.random() < chance}

    def small(self, least=0):
        return self.rng.choice((*range(least, 4), 1, 2, 8))

    def character(self, name):
        return character(
            name,
            faction=self.word(v.Faction),
            life=self.rng.choice((1, 6, 12, 30)),
            abilities=tuple(self.ability(f"{name} {letter}") for letter in "abcd"),
            **self.some(0.3, range=lambda: 8, innate=lambda: (self.word(v.Innate),)),
        )

    def advantage(self, name):
        abilities = (self.ability(f"{name} {letter}") for letter in "ab"[: self.rng.randint(1, 2)])
        return advantage(
            name, *abilities, kind=self.word(v.CardKind), discard=self.rng.random() < 0.3
        )

    def ability(self, name):
        kind = self.rng.choice((*get_args(v.AbilityKind), "passive", "passive", "reaction"))
        count = self.rng.randint(1, 3)
        while True:
            with suppress(Invalid):
                made = Ability(name=name, kind=kind, **self.terms(kind))
                effects = tuple(self.fitting_effect(made) for _ in range(count))
                made = replace(made, effects=effects)
                check_ability(made)
                return made

    def terms(self, kind):
        rng = self.rng
        keys = self.some(0.1, when=self.condition, per_turn=lambda: 9, per_game=lambda: 2)
        if kind != "passive":
            what = rng.choice(("ap", "life", "ire"))
            keys |= self.some(0.15, upkeep=lambda: 1, spend=lambda: Spend(what=what, most=2))
            keys |= self.some(
                0.5, cost=lambda: rng.randint(0, 2), type=lambda: self.word(v.AbilityType)
            )
        if kind in ("effect", "movement", "reaction"):
            keys |= self.some(0.5, target=lambda: self.word(v.TargetKind), range=self.small)
        if kind == "reaction":
            keys |= self.some(0.7, trigger=lambda: self.word(v.TriggerName))
            keys |= self.some(0.15, also=lambda: (self.word(v.TriggerName),))
        if kind in ("passive", "reaction"):
            keys |= self.some(0.15, whose=lambda: self.word(v.Whose))
        return keys | ({"range": 8} if kind == "distance-attack" else {})

    def fitting_effect(self, shell):
        """Tried alone, since few whole abilities made at random would pass."""
        for _ in range(30):
            with suppress(Invalid):
                made = self.effect(nested=False)
                check_ability(replace(shell, effects=(made,)))
                return made
        raise Invalid("nothing fits")

    def effect(self, nested):
        rng = self.rng
        words = [WORDS[name] for name in (*sorted(WORDS), "attack", "modify")]
        word = rng.choice([w for w in words if not (nested and "options" in w.keys.needs)])
        own = {
            "amount": lambda: self.small(-3),
            "per": lambda: rng.choice((*v.COUNTS, "spent", "damage", "ire")),
            "most": lambda: 3,
            "level": lambda: 2,
            "name": lambda: "ire",
            "options": lambda: tuple(
                EffectOption(name=n, effects=(self.effect(True),)) for n in "xy"
            ),
        }

        def maker(key):
            return own.get(key) or partial(self.value, _key_types(word.keys.record)[key])

        keys = {key: maker(key)() for key in word.keys.needs}
        keys |= self.some(0.3, **{key: maker(key) for key in word.keys.takes})
        keys |= self.some(
            0.5, on=lambda: self.word(v.TriggerName), to=lambda: self.word(v.Recipient)
        )
        keys |= self.some(0.12, resist=lambda: 15, when=self.condition, only=self.unit_test)
        if keys.get("to", word.defaults.to) in v.AREAS:
            keys |= self.some(0.5, within=self.small, around=lambda: rng.choice(("self", "target")))
        if isinstance(word, StandingWord):
            keys |= self.some(0.2, lasts=lambda: self.word(v.Duration), keeps=lambda: True)
        check_effect(made := word.keys.record(do=word.name, **keys))
        return made

    def value(self, kind):
        """A value for a key of this type, so that a new word's own keys need nothing here."""
        if get_origin(kind) is Literal:
            return self.word(kind)
        if parts := get_args(kind):  # a list, or a key that may be None
            value = self.value(parts[0])
            return (value,) if get_origin(kind) is tuple else value
        simple = {int: self.small, bool: lambda: True, str: lambda: "ire"}
        return (simple | {UnitTest: self.unit_test, Condition: self.condition})[kind]()

    def unit_test(self):
        key = self.rng.choice(("status", "not_status", "not_status"))
        return UnitTest(**{key: (self.word(v.Status),)})

    def condition(self):
        choices = {
            "user": self.unit_test(),
            "other": self.unit_test(),
            "attack": (self.word(v.AttackTag),),
            "within": self.small(),
            "after": ("move",),
            "same_target": True,
            "from_turn": 2,
            "in_zone": True,
            "nearest": True,
            "not_attack": (self.word(v.AttackTag),),
            "friend_is": self.word(v.FriendPlace),
        }
        return Condition(**dict([self.rng.choice(list(choices.items()))]))
