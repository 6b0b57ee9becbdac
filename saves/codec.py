"""Records to TOML tables and back, with cattrs. A mistake names its place; no key is ignored.

Records, lists and words have hooks of our own: cattrs' generated ones take longer to compile than
a whole save takes to read.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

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
from engine.model.state import STORED, State
from engine.model.steps import Step
from engine.text import slug
from saves import values
from saves.errors import Fault, at, placed
from saves.files import Table

if TYPE_CHECKING:
    from cattrs import BaseConverter

T = TypeVar("T")
Reader = Callable[[Any], Any]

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
        names = STORED if record is State else record.__struct_fields__
        defaults = defaults_of(record)
    else:
        names, defaults = record._fields, record._field_defaults  # type: ignore[attr-defined]
    return {
        name: StoredField(kind, defaults.get(name, _REQUIRED))
        for name, kind in get_type_hints(record).items()
        if name in names
    }


class Codec:
    """A converter. `refer` teaches one to store a kind of record as a reference."""

    def __init__(self) -> None:
        self._referred: dict[type, Reader] = {}
        self._writers: dict[type, Callable[[Any], Any]] = {
            Struct: self.write_record,
            tuple: self._write_tuple,
            list: self._write_tuple,
        }
        self._readers: dict[object, Reader] = {}
        self.refer(int, values.whole_number, int)
        self.refer(bool, values.yes_or_no, bool)
        self.refer(str, values.text, str)
        self.refer(Square, lambda value: square(values.text(value)), str)
        self.refer(Zone, lambda value: zone(values.text(value)), str)
        self.refer(Board, _read_board, str)

    def refer(self, kind: type[T], read: Callable[[Any], T], write: Callable[[T], Any]) -> None:
        """Before anything is read or written."""
        self._referred[kind], self._writers[kind] = read, write

    @cached_property
    def _converter(self) -> "BaseConverter":
        from cattrs import BaseConverter  # a save opens sooner without it

        converter = BaseConverter()
        for kind, write in self._writers.items():
            converter.register_unstructure_hook(kind, write)
        return converter

    def read(self, value: object, kind: type[T]) -> T:
        """Raises a GameError that says where the fault is."""
        if not (reader := self._readers.get(kind)):
            reader = self._readers[kind] = self._reader(kind)
        found: T = reader(value)
        return found

    def write(self, value: object) -> Any:
        return self._converter.unstructure(value)

    def _reader(self, kind: Any) -> Reader:
        if get_origin(kind) in (Union, UnionType):  # TOML has no null: None is a key left out
            (kind,) = (part for part in get_args(kind) if part is not NoneType)
        if (origin := get_origin(kind)) is Literal:
            return partial(values.one_of, known=get_args(kind))
        if origin in (tuple, list):
            return self._list_reader(kind)
        if origin is dict:
            return self._dict_reader(kind)
        for base in getattr(kind, "__mro__", ()):
            if base in self._referred:
                return self._referred[base]
        if hasattr(kind, "__struct_fields__") or hasattr(kind, "_fields"):
            return partial(self.read_record, record=kind)
        return partial(self._converter.structure, cl=kind)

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

    def _list_reader(self, kind: Any) -> Reader:
        parts, collect = get_args(kind), get_origin(kind)
        fixed = collect is tuple and parts[-1] is not Ellipsis

        def read(items: Any) -> Any:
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

    def _dict_reader(self, kind: Any) -> Reader:
        def read(table: Any) -> dict[str, Any]:
            if not isinstance(table, dict):
                raise Fault(f"must be a table, not {values.described(table)}")
            found = {}
            for key, value in table.items():
                try:
                    found[values.text(key).lower()] = self.read(value, get_args(kind)[1])
                except GameError as error:
                    raise placed(error, key[:40]) from None
            return found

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
