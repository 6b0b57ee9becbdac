"""Quick shallow copies of slotted records."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

T = TypeVar("T")


def copier(
    record: type[T], shared: Iterable[str], fixed: Mapping[str, object] | None = None
) -> Callable[[T], T]:
    """A function that makes a record with the `shared` fields of another, and the `fixed` values.

    It is compiled, as attrs compiles `__init__`: every decision copies every unit, and a loop over
    the fields takes several times as long.
    """
    fixed = fixed or {}
    lines = [
        "def copy(old):",
        "new = blank(record)",
        *(f"new.{name} = old.{name}" for name in shared),
        *(f"new.{name} = fixed[{name!r}]" for name in fixed),
        "return new",
    ]
    scope: dict[str, Any] = {"blank": object.__new__, "record": record, "fixed": fixed}
    exec(compile("\n    ".join(lines), f"<copier of {record.__name__}>", "exec"), scope)
    made: Callable[[T], T] = scope["copy"]
    return made
