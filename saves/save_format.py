"""A match as the text of a save, and back. docs/formats.md describes the file."""

from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

import tomli_w

from engine import limits
from engine.cards.characters import Cards
from engine.model.records import Setup
from engine.model.state import RULES_REVISION, State
from engine.play.invariants import check_setup
from engine.play.match import LogEntry, Match
from engine.text import slug
from saves import history, values
from saves.codec import structure
from saves.errors import Fault, at, naming
from saves.files import Table, toml_text
from saves.kinds import check_kind
from saves.old_ids import with_whole_ids
from saves.packs import Pack, cards_table
from saves.positions import Positions, cards_in, changes, flattened, unflattened, with_changes

FORMAT = 2
"""Format 2 stores events by their fields. A format 1 log reads as it stands, and is kept so."""
_REQUIRED = ("format", "revision", "saved", "game", "position", "start", "characters", "history")
_KEYS = (*_REQUIRED, "advantages", "later")
LATER = "\n[later]\n"
"""The last heading of a long game in play. Each decision after `[position]` is added under it."""
_MARK_EVERY = 100


class SavedGame(NamedTuple):
    match: Match
    saved: datetime
    revision: int
    """Of the rules that the game began under."""
    lines: list[str]
    """The log as it was stored."""
    cards: Cards


def is_save(table: Table) -> bool:
    return bool({"format", "position", "history"} & set(map(slug, table)))


class SaveWriter:
    """Serialises the cards, the start and each log line once, however often the game is saved."""

    def __init__(self, match: Match, resumed: SavedGame | None = None) -> None:
        self._start, self._opening = match.start, match.opening
        self._cards = resumed.cards if resumed else cards_in(match.start)
        self._revision = resumed.revision if resumed else RULES_REVISION
        self._entries: list[LogEntry] = list(match.log) if resumed else []
        self._lines = [_row(line) for line in resumed.lines] if resumed else []
        self._latest: tuple[State, Table, Table] | None = None

    @cached_property
    def _positions(self) -> Positions:
        return Positions(self._cards)

    @cached_property
    def _fixed_text(self) -> tuple[str, str]:
        """What stands before the position, and what stands between that and the log's lines."""
        start, positions = self._start, self._positions
        game = {"game": positions.tables.write_record(start.setup)}
        shelves = [toml_text({key: found}) for key, found in cards_table(self._cards).items()]
        # Short cards are written as one list, which under a heading would belong to that table.
        listed = [text for text in shelves if not text.startswith("[[")]
        return "\n".join((*listed, toml_text(game))), "\n".join((
            toml_text({"start": positions.write(start)}),
            *(text for text in shelves if text not in listed),
            f"[history]\nopening = {_quoted(history.events_text(self._opening, start))}\nlog = [\n",
        ))  # fmt: skip

    def text(self, match: Match) -> str:
        self._catch_up(match)
        saved = datetime.now(UTC).isoformat(timespec="seconds")
        top = f"format = {FORMAT}\nrevision = {self._revision}\nsaved = {saved}\n"
        position = toml_text({"position": self._tables(match.state)[0]})
        head, tail = self._fixed_text
        return "\n".join((top, head, position, tail)) + "".join(self._lines) + "]\n"

    def later_lines(self, match: Match) -> str | None:
        """The decisions since the last call of this or `text`. None if any was taken back."""
        known = len(self._entries)
        if self._catch_up(match) < known:
            return None
        added = enumerate(self._lines[known:], known + 1)
        return "".join(f"{number} = {row.strip().removesuffix(',')}\n" for number, row in added)

    def _catch_up(self, match: Match) -> int:
        """Returns how many lines of the log still hold."""
        log, kept = match.log, min(len(match.log), len(self._entries))
        while kept and log[kept - 1] is not self._entries[kept - 1]:  # after an undo
            kept -= 1
        del self._entries[kept:], self._lines[kept:]
        for place in range(kept, len(log)):
            before = self._tables(match.position(place))[1]
            after = self._tables(match.position(place + 1))[1]
            line = history.write_line(log[place], changes(before, after), match.start)
            self._lines.append(_row(line))
            self._entries.append(log[place])
        return kept

    def _tables(self, state: State) -> tuple[Table, Table]:
        """A position as it is stored, and flattened."""
        if self._latest is None or self._latest[0] is not state:
            table = self._positions.write(state)
            self._latest = (state, table, flattened(table))
        return self._latest[1:]


def _quoted(line: str) -> str:
    if "'" not in line and line.isprintable():
        return f"'{line}'"
    return tomli_w.dumps({"_": line}).removeprefix("_ = ").rstrip()


def _row(line: str) -> str:
    return f"    {_quoted(line)},\n"


def without_torn_end(stored: bytes) -> bytes:
    """A save without what a crash left of the last decision to be added to it."""
    start = stored.rfind(LATER.encode())
    if start < 0:
        return stored
    unwritten = stored.find(b"\0", start)
    return stored[: stored.rfind(b"\n", 0, unwritten if unwritten >= 0 else None) + 1]


def saved_from(table: Table, source: object) -> SavedGame:
    """The stored position is the authority: nothing is replayed."""
    with naming(source):
        if _format_of(table) == 1:
            table = with_whole_ids(table)
        parts = values.by_key(table, _KEYS)
        for key in _REQUIRED:
            if key not in parts:
                raise Fault(f'the key "{key}" is missing; the file may have been cut short')
        pack = structure({key: parts.get(key, []) for key in ("characters", "advantages")}, Pack)
        positions = Positions(cards := pack.cards)
        with at("game"):
            check_setup(setup := positions.tables.read(parts["game"], Setup))
        with at("position"):
            state = positions.read(parts["position"], setup)
        with at("start"):
            start = positions.read(parts["start"], setup)
        with at("history"):
            later = parts.get("later", {})
            match, lines = _match(parts["history"], later, positions, start, state, source)
        with at("revision"):
            revision = values.whole_number(parts["revision"])
        return SavedGame(match, _moment(parts["saved"]), revision, lines, cards)


def _format_of(table: Table) -> int:
    stated = [value for key, value in table.items() if slug(key) == "format"]
    if not stated:
        check_kind(table, "a saved game")
        raise Fault('this is not a saved game: the key "format" is missing')
    with at("format"):
        number = values.whole_number(stated[0])
    if number > FORMAT:
        newer = f"format {number} is from a newer release; this one reads format {FORMAT}"
        raise Fault(f"{newer}. Upgrade anima-tactics to open it")
    if number < 1:
        raise Fault(f"there is no format {number}")
    return number


def _moment(value: object) -> datetime:
    try:
        moment = value if isinstance(value, datetime) else datetime.fromisoformat(str(value))
        return moment.astimezone()
    except (ValueError, OverflowError, OSError):
        raise Fault(f"must be a date and time, not {values.described(value)}", "saved") from None


def _later_lines(later: object, before: int) -> list[object]:
    numbers = range(before + 1, before + 1 + len(later)) if isinstance(later, dict) else ()
    if not isinstance(later, dict) or list(later) != [str(number) for number in numbers]:
        raise Fault(f'the lines of "later" must be numbered from {before + 1}, with none missing')
    return list(later.values())


def _match(
    table: object, later: object, positions: Positions, start: State, state: State, source: object
) -> tuple[Match, list[str]]:
    parts = values.by_key(table, ("opening", "log"))
    lines = parts.get("log")
    if not isinstance(lines, list):
        raise Fault('the list "log" is missing; the file may have been cut short')
    written_whole = len(lines)
    lines = lines + _later_lines(later, written_whole)
    if len(lines) > (most := 2 * limits.MOST_DECISIONS):
        raise Fault(f"{len(lines):,} lines; the limit is {most:,}", "log")
    seats = len(state.setup.players)
    # A unit that the referee's hand brought in may have been taken back again.
    exact = state.setup.referee == "off" and not later
    units = len(state.units) if exact else seats * limits.MOST_UNITS_A_SEAT
    with at("opening"):
        opening = history.read_events(parts.get("opening"), start)
    log, changed = [], []
    for number, line in enumerate(lines, 1):
        try:
            entry, change = history.read_line(line, start, units)
        except Fault as fault:
            raise Fault(fault.reason, f"log {number}") from None
        log.append(entry)
        changed.append(change)

    marks: list[Table] = []  # flattened, so that going through a long log takes linear time

    def flat_after(decisions: int) -> Table:
        marks[:] = marks or [flattened(positions.write(start))]
        while len(marks) <= decisions // _MARK_EVERY:
            first = (len(marks) - 1) * _MARK_EVERY
            marks.append(with_changes(marks[-1], changed[first : first + _MARK_EVERY]))
        mark, since = divmod(decisions, _MARK_EVERY)
        return with_changes(marks[mark], changed[decisions - since : decisions])

    def position_from(flat: Table) -> State:
        try:
            position = unflattened(flat)
        except (LookupError, TypeError, ValueError):
            raise Fault("the line is damaged") from None
        return positions.read(position, start.setup)

    if later:
        with at(f"log {len(lines)}"):
            flat = flattened(positions.write(state))
            state = position_from(with_changes(flat, changed[written_whole:]))

    @lru_cache(maxsize=64)
    def stored_position(decisions: int) -> State:
        if decisions == len(changed):
            return state
        with naming(source), at("history", f"log {decisions}"):
            return position_from(flat_after(decisions))

    return Match(
        start, opening=opening, state=state, log=log, stored_position=stored_position
    ), lines
