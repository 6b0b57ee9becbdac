"""The record that describes an effect word, and the table of all words.

The words themselves are in `engine/effects/`. Each enters `WORDS` when its file is imported, which
lets the layers below that folder ask about a word without naming it.
"""

from collections.abc import Callable
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args

from msgspec import Struct, StructMeta

from engine.cards import vocabulary as v

E = TypeVar("E")
"""`Effect`, or the subclass of it that holds a word's own keys."""

Trait = Literal["moves", "repeats", "spreads", "kept-up", "steps-in"]
"""How the rules treat a word apart from the others. docs/adding-a-word.md explains each."""
DependsOn = Literal["recipient", "squares", "everything"]


class Keys(NamedTuple, Generic[E]):
    """The keys that a word takes, besides those that every effect takes."""

    record: type[E]
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    """These may be left out."""
    signed: bool = False
    """Whether `amount` may be negative."""
    usual_amount: int = 0
    """What `amount` counts as when it is left out."""


class Defaults(NamedTuple):
    """What `to` and `on` are when a card leaves them out."""

    to: v.Recipient | Literal["picked"]
    """Outside an attack. "picked" is the unit that the player picked, or else the user."""
    to_in_attack: v.Recipient
    on_in_attack: v.TriggerName


class TextContext(NamedTuple):
    """What a word's card text needs to know about its ability."""

    kind: v.AbilityKind
    target: v.TargetKind | None
    whom: str
    """The recipient: "it", "the target", "each enemy in contact"."""
    per: str
    """The effect's `per` key in words, with a leading space, or nothing."""
    options: tuple[str, ...]
    """The text of each of the effect's options."""


class WholeClause(NamedTuple, Generic[E]):
    """Card text that names its recipient itself, rather than following the recipient's name."""

    text: Callable[[E, TextContext], str]


class _NamesMissingParts(StructMeta):
    def __call__(cls, **parts: Any) -> Any:
        # The error that msgspec would raise names one part, and not the word.
        if missing := [part for part in cls.__struct_fields__ if part not in parts]:
            word = f'the word "{parts["name"]}"' if "name" in parts else "a word"
            raise TypeError(f"{word} lacks {', '.join(missing)}: see docs/adding-a-word.md")
        return super().__call__(**parts)


class Word(Struct, Generic[E], metaclass=_NamesMissingParts, frozen=True, kw_only=True, eq=False):
    """The parts that every word has. No part has a default."""

    name: str
    keys: Keys[E]
    defaults: Defaults
    check: Callable[[E], None]
    """Raises Invalid for keys that make no sense together."""
    check_in_ability: Callable[[E, Any], None]
    """Raises Invalid if the effect makes no sense in the Ability given."""
    harmful: Callable[[E], bool]
    """Whether a friend would resist it."""
    text: Callable[[E, TextContext], str] | WholeClause[E]
    """Card text to follow the recipient's name: "regains 3 life"."""
    summary: Callable[[E], str]
    """A few words for a small card: "heal 3"."""
    traits: tuple[Trait, ...]
    depends_on: DependsOn
    """What its result looks at besides the user. A forecast merges positions that agree on it."""

    def __post_init__(self) -> None:
        word = f'the word "{self.name}"'
        if self.name in WORDS:
            raise TypeError(f"{word} is defined twice")
        for part in self.__struct_fields__:
            if getattr(self, part) is None:
                raise TypeError(f"{word} has None for {part}")
        for name, given, known in (
            ("traits", self.traits, get_args(Trait)),
            ("depends_on", (self.depends_on,), get_args(DependsOn)),
        ):
            for unknown in set(given) - set(known):
                raise TypeError(f'{word} has "{unknown}" for {name}, which can be {known}')
        record: Any = self.keys.record
        for key in (*self.keys.needs, *self.keys.takes):
            if key not in record.__struct_fields__:
                raise TypeError(f'{word} has the key "{key}", which {record.__name__} lacks')
        WORDS[self.name] = self


class StandingWord(Word[E], frozen=True, kw_only=True):
    """A word that holds for a time. It does nothing itself: a rule reads it."""

    label: Callable[[E], str]
    """What it does, without whom, when or how long: "+2 Damage"."""
    bears_on: Callable[[E], str]
    """The key that a rule gives `stats.standing` to find it."""
    read_by: Callable[..., object]
    """A rule that asks for that key. A test sees that it does."""
    may_be_secret: Callable[[E], bool]
    """Whether it changes only a result, or its own side's choices, so its card may be face down."""
    defensive: Callable[[E], bool]
    """Whether the attack that its condition speaks of is one against its holder."""


class _Words(dict[str, Word[Any]]):
    def __missing__(self, name: str) -> Word[Any]:
        hint = "" if self else ": import engine.effects first"
        raise LookupError(f'there is no effect word "{name}"{hint}')


WORDS = _Words()


def always(*_: object) -> bool:
    return True


def never(*_: object) -> bool:
    return False


def no_check(*_: object) -> None:
    """For a `check`, `check_in_ability` or `refusal` that lets everything by."""
