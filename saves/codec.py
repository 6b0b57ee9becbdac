"""Records to TOML tables and back, with cattrs. A mistake names its place; no key is ignored.

The hooks are closures rather than cattrs' generated ones, which take longer to compile than a
whole save takes to read.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs
from cattrs import BaseConverter
from msgspec import Struct

from engine import effects, limits  # noqa: F401 (cards cannot be read without the words)
from engine.board.squares import Square, Zone, square, zone
from engine.board.terrain import Board
from engine.cards import checks
from engine.cards.abilities import Ability, Condition, Effect, EffectOption, Spend, UnitTest
from engine.cards.armies import Army
from engine.cards.characters import (
    Advantage,
    ArmyPerk,
    Character,
    CharacterOption,
    OptionGroup,
    SummonTerms,
)
from engine.cards.parts import defaults_of
from engine.cards.vocabulary import COUNTS
from engine.cards.words import WORDS
from engine.errors import GameError
from engine.model.records import ActiveEffect, Player, Setup, Unit
from engine.model.steps import Step
from engine.text import slug
from saves import values
from saves.errors import Fault, at, placed
from saves.files import Table

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

_CHECKS: dict[type, Callable[[Any], None]] = {
    Effect: checks.check_effect,
    Ability: checks.check_ability,
    Character: checks.check_character,
    Advantage: checks.check_advantage,
}
_CARD_RECORDS = (
    ArmyPerk,
    CharacterOption,
    OptionGroup,
    SummonTerms,
    Character,
    Advantage,
    Ability,
    Effect,
    EffectOption,
    Condition,
    UnitTest,
    Spend,
    Army,
)
_GAME_RECORDS = (Step, Player, Setup, Unit, ActiveEffect)
"""Their ids and names are the engine's own, and are kept as they were stored."""
_PARAGRAPHS = ("text", "note", "about")
_REQUIRED = object()


class StoredField(NamedTuple):
    kind: Any
    default: object


@cache
def keys_of(record: type) -> dict[str, StoredField]:
    """The stored fields of a record, in the order in which they are declared."""
    if issubclass(record, Struct):
        names, defaults = record.__struct_fields__, defaults_of(record)
    elif attrs.has(record):
        defaults = {f.name: _default(f.default) for f in attrs.fields(record) if f.init}
        names = tuple(defaults)
    else:
        names, defaults = record._fields, record._field_defaults  # type: ignore[attr-defined]
    return {
        name: StoredField(kind, defaults.get(name, _REQUIRED))
        for name, kind in get_type_hints(record).items()
        if name in names
    }


def _default(default: Any) -> object:
    if default is attrs.NOTHING:
        return _REQUIRED
    return default.factory() if hasattr(default, "factory") else default


def _is_record(kind: Any) -> bool:
    return _has_fields(kind) or (isinstance(kind, type) and hasattr(kind, "_fields"))


def _has_fields(kind: Any) -> bool:
    """A record that is not a named tuple."""
    return isinstance(kind, type) and (issubclass(kind, Struct) or attrs.has(kind))


def _made_of(*origins: object) -> Callable[[object], bool]:
    return lambda kind: get_origin(kind) in origins


class Codec:
    """A converter. `refer` teaches one to store a kind of record as a reference."""

    def __init__(self) -> None:
        self._converter = converter = BaseConverter()
        self._readers: dict[object, Hook] = {}
        for applies, factory in (
            (_is_record, self._record_reader),
            (_made_of(tuple, list), self._list_reader),
            (_made_of(dict), self._dict_reader),
            (_made_of(Literal), _word_reader),
        ):
            converter.register_structure_hook_factory(applies, factory)
        for kind in (tuple, list):
            converter.register_unstructure_hook(kind, self._write_tuple)
        converter.register_unstructure_hook_func(_has_fields, self.write_record)
        self.refer(int, values.whole_number, int)
        self.refer(bool, values.yes_or_no, bool)
        self.refer(str, values.text, str)
        self.refer(Square, lambda value: square(values.text(value)), str)
        self.refer(Zone, lambda value: zone(values.text(value)), str)
        self.refer(Board, _read_board, str)

    def refer(self, kind: type[T], read: Callable[[Any], T], write: Callable[[T], Any]) -> None:
        self._converter.register_structure_hook(kind, lambda value, _: read(value))
        self._converter.register_unstructure_hook(kind, write)
        self._readers.clear()

    def read(self, value: object, kind: type[T]) -> T:
        """Raises a GameError that says where the fault is."""
        if not (reader := self._readers.get(kind)):
            reader = self._readers[kind] = self._reader(kind)
        found: T = reader(value, kind)
        return found

    def write(self, value: object) -> Any:
        return self._converter.unstructure(value)

    def _reader(self, kind: Any) -> Hook:
        if get_origin(kind) in (Union, UnionType):  # TOML has no null: None is a key left out
            (kind,) = (part for part in get_args(kind) if part is not NoneType)
        hook = self._converter.get_structure_hook(kind)
        return lambda value, _: hook(value, kind)

    def _record_reader(self, record: type) -> Hook:
        return lambda table, _: self.read_record(table, record)

    def read_record(self, table: object, record: type[T], **given: object) -> T:
        """Fields that are `given` are not the table's to hold."""
        check = _CHECKS.get(record)
        if record is Effect:
            table = {"do": table} if isinstance(table, str) else table
            record = _effect_record(table)
        elif record is Character:
            table = _with_walk_and_run(table)
        keys = keys_of(record)  # type: ignore[arg-type]
        if isinstance(table, str):  # a name stands for a table that needs nothing else
            needed = [name for name, key in keys.items() if key.default is _REQUIRED]
            table = {needed[0]: table} if len(needed) == 1 else table
        stored = values.by_key(table, [key for key in keys if key not in given] if given else keys)
        made = dict(given)
        for name, key in keys.items():
            if name in stored:
                try:
                    if name in _PARAGRAPHS and record in (Character, Advantage, Ability):
                        made[name] = values.paragraphs(stored[name])
                    else:
                        made[name] = _tidy(record, name, self.read(stored[name], key.kind))
                except GameError as error:
                    raise placed(error, name) from None
            elif key.default is _REQUIRED and name not in given:
                if NoneType not in get_args(key.kind):
                    raise Fault(f'the key "{name}" is missing')
                made[name] = None
        found = record(**made)
        if check:
            check(found)
        return found

    def _list_reader(self, kind: Any) -> Hook:
        parts, collect = get_args(kind), get_origin(kind)
        fixed = collect is tuple and parts[-1] is not Ellipsis

        def read(items: Any, _: object) -> Any:
            if not isinstance(items, list):  # one value stands for a list of one
                words = isinstance(items, str) and get_origin(parts[0]) is Literal
                items = re.split("[,/]", items) if words else [items]
            if parts[0] == tuple[Zone, ...] and all(isinstance(item, str) for item in items):
                items = [items] if items else []  # one layout of zones
            if fixed and len(items) != len(parts):
                raise Fault(f"must be a list of {len(parts)}")
            found = []
            for place, item in enumerate(items):
                try:
                    found.append(self.read(item, parts[place if fixed else 0]))
                except GameError as error:
                    raise placed(error, f" {_item_name(item, place)}") from None
            return collect(found)

        return read

    def _dict_reader(self, kind: Any) -> Hook:
        def read(table: Any, _: object) -> dict[str, Any]:
            if not isinstance(table, dict):
                raise Fault(f"must be a table, not {values.described(table)}")
            found = {}
            for key, value in table.items():
                try:
                    found[key] = self.read(value, get_args(kind)[1])
                except GameError as error:
                    raise placed(error, key[:40]) from None
            return values.respelled(found, lambda key: values.text(key).lower())

        return read

    def _write_tuple(self, items: Any) -> Any:
        if hasattr(items, "_fields"):
            return self.write_record(items)
        return [self.write(item) for item in items]

    def write_record(self, record: object, *left_out: str) -> Table:
        """Keys that have their default are left out too."""
        return {
            name: value if type(value) in (int, str, bool) else self.write(value)
            for name, key in keys_of(type(record)).items()  # type: ignore[arg-type]
            if (value := getattr(record, name)) is not None
            and value != key.default
            and name not in left_out
        }


def _effect_record(table: object) -> Any:
    """Effect, or the subclass of it that holds the keys of the table's word."""
    for key, value in table.items() if isinstance(table, dict) else ():
        if key == "do" or slug(key) == "do":
            try:
                return WORDS[values.one_of(value, WORDS)].keys.record
            except GameError as error:
                raise placed(error, "do") from None
    return Effect


def _with_walk_and_run(table: object) -> object:
    """A character's table, with `walk = "8/12"` or `move = "8/12"` made into its two keys."""
    if not isinstance(table, dict):
        return table
    for key, value in table.items():
        if isinstance(value, str) and "/" in value and slug(key) in ("walk", "move", "movement"):
            with at(key):
                walk, run = map(values.whole_number, value.split("/", 1))
                for other in (v for k, v in table.items() if slug(k) == "run"):
                    if values.whole_number(other) != run:
                        raise Fault(f"the run is {run} here and {other} under run; remove one")
            rest = {k: v for k, v in table.items() if k != key and slug(k) != "run"}
            return rest | {"Walk" if "walk" in rest else "walk": walk, "run": run}
    return table


def _word_reader(kind: Any) -> Hook:
    known = get_args(kind)
    return lambda value, _: values.one_of(value, known)


def _read_board(value: object) -> Board:
    if isinstance(value, list) and all(isinstance(row, str) for row in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        raise Fault(f"must be rows of squares in triple quotes, not {values.described(value)}")
    return Board(value)


def _item_name(item: object, place: int) -> str:
    if isinstance(item, Mapping):
        named = {slug(key): value for key, value in item.items()}
        for key in ("id", "name", "character"):
            if isinstance(named.get(key), str) and "do" not in named:
                return values.described(named[key])
    return str(place + 1)


def _tidy(record: type, key: str, value: Any) -> Any:
    """Bounds and spellings for the records that people write."""
    too_big = type(value) is int and abs(value) > limits.BIGGEST_NUMBER
    if too_big and issubclass(record, _CARD_RECORDS):
        raise Fault(f"{value} is over the limit of {limits.BIGGEST_NUMBER}")
    if not isinstance(value, str):
        return value
    if key == "do":
        return values.one_of(value, WORDS)
    if key in ("id", "name") and not issubclass(record, _GAME_RECORDS):
        value = values.name(value)
    if key == "id":
        return values.name("-".join(value.lower().split()))
    if record is Character and key in ("organization", "team"):
        # Measured as it will be saved, since a letter such as ß grows.
        word = values.name(slug(value))
        return None if word in ("", "none", "wanderer", "wanderers") else word
    return value.lower() if key in ("per", "what") and value.lower() in _KEYWORDS else value


_KEYWORDS = (*COUNTS, "ap", "life", "gnosis")


@cache
def _plain() -> Codec:
    return Codec()


def structure(data: object, kind: type[T]) -> T:
    """Raises a GameError that names the place; `errors.naming` adds the file."""
    return _plain().read(data, kind)


def unstructure(value: object) -> Any:
    return _plain().write(value)
