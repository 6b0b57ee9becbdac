"""Ids and names for things that would otherwise share one."""

from collections.abc import Callable, Collection
from itertools import chain, count

from saves.battlescribe.headers import card_name


def free_id(wanted: str, taken: Collection[str]) -> str:
    """`wanted`, or else the first of `wanted-2`, `wanted-3`... that is free."""
    return _first_free(wanted, lambda n: f"{wanted[:54].strip('-')}-{n}", taken.__contains__)


def free_name(wanted: str, is_taken: Callable[[str], bool]) -> str:
    """`wanted`, or else the first of `wanted 2`, `wanted 3`... that is free."""
    return _first_free(wanted, lambda n: card_name(f"{wanted[:50]} {n}"), is_taken)


def _first_free(
    wanted: str, numbered: Callable[[int], str], is_taken: Callable[[str], bool]
) -> str:
    return next(each for each in chain([wanted], map(numbered, count(2))) if not is_taken(each))
