"""Telling one kind of file from another, for when the wrong one is given."""

from engine.text import slug
from saves.errors import Fault
from saves.files import Table

# The first kind that has all of its keys present is the one.
_TELLTALES = (
    ("a saved game", {"format", "position"}),
    ("a scenario", {"map", "players"}),
    ("a mission", {"objectives"}),
    ("an army", {"points", "build"}),
    ("a map", {"map", "zones"}),
)
_PACK_KEYS = {"characters", "advantages", "maps"}


def check_kind(table: Table, *wanted: str) -> None:
    """Refuses only a file that is plainly of another kind."""
    keys = set(map(slug, table))
    pack = keys & _PACK_KEYS and keys <= {*_PACK_KEYS, "name", "about"}
    kinds = (kind for kind, telltales in _TELLTALES if telltales <= keys)
    kind = "a pack" if pack else next(kinds, wanted[0])
    if kind not in wanted:
        raise Fault(f"this is {kind}, not {wanted[0]}")
