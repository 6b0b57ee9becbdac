"""What is amiss in cards that load: names that refer to nothing, and idle abilities."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from engine.cards.characters import Advantage, Cards, Character
from engine.cards.idle_abilities import idle_in
from engine.cards.parts import CardWarning
from engine.cards.references import KnownNames
from saves.errors import Fault, FileError, in_file
from saves.files import read_text, write_atomically

MOST_WARNINGS = 50
_SEEN = ".seen-warnings"


def warnings_for(
    own: Iterable[Character | Advantage], every: Cards, source: object, tokens: Sequence[str] = ()
) -> list[FileError]:
    """For one file's cards. `every` is all the cards that they may refer to, theirs included."""
    known, found = KnownNames(every, tokens), []
    for card in own:
        key = "characters" if isinstance(card, Character) else "advantages"
        first_uses: dict[str, CardWarning] = {}  # a card may use one unknown name many times
        for warning in known.unknown_in(card):
            first_uses.setdefault(warning.reason, warning)
        for place, reason in (*first_uses.values(), *idle_in(card)):
            found.append(Fault(reason, f'{key} "{card.id[:40]}"', *place))
    more = [FileError(source, f"and {len(found) - MOST_WARNINGS} more warnings")]
    told = [in_file(source, fault) for fault in found[:MOST_WARNINGS]]
    return told + more * (len(found) > MOST_WARNINGS)


def any_new(folder: Path, warnings: Sequence[FileError]) -> bool:
    """Whether any was not there at the last call for this data folder."""
    now = {
        blake2b(str(each).encode(errors="replace"), digest_size=8).hexdigest() for each in warnings
    }
    before: set[str] = set()
    with suppress(FileError):
        before = set(read_text(folder / _SEEN).split())
    if now != before:
        with suppress(FileError):
            write_atomically(folder / _SEEN, "\n".join(sorted(now)))
    return bool(now - before)
