"""A table's clock: a limit for each decision or slow move, and then each player's time bank.

A long clock runs by the calendar. A short one runs only while some player is at the table.
"""

import time

from msgspec.structs import replace

from saves.server.records import GameProgress, GameTable, TableSettings

EPOCH = 2_000_000_000
"""Clocks count seconds from here, since those from 1970 are too large a number for our files."""
HOUR, DAY = 3600, 86400
GONE_FROM_A_LIVE_GAME = 5 * 60
GONE_WITH_NO_CLOCK = 7 * DAY
"""Seconds for which a game must wait for somebody who has left, before it can be claimed."""


def seconds_now() -> int:
    return int(time.time()) - EPOCH


def seconds_at(minute: int) -> int:
    """A record's time, by the clocks."""
    return minute * 60 - EPOCH


def is_timed(terms: TableSettings) -> bool:
    return bool(terms.time_limit or terms.time_bank)


def is_long(terms: TableSettings) -> bool:
    return terms.slow or terms.time_limit >= HOUR


def has_short_clock(terms: TableSettings) -> bool:
    return is_timed(terms) and not is_long(terms)


def computer_steps_in(table: GameTable) -> bool:
    """Whether the computer takes a decision when time is out. If not, the game may be claimed."""
    terms, alone = table.terms, sum(not chair.bot for chair in table.chairs) < 2
    return alone or not (terms.slow or terms.time_bank or table.is_rated)


def bank_left(table: GameTable, seat: int) -> int:
    """Before the decision in hand."""
    return max(0, table.terms.time_bank - table.chair(seat).bank_used)


def seconds_left(table: GameTable, now: int) -> int | None:
    """For the person who is waited for, bank and all. None if no clock runs."""
    progress = table.progress
    if not (progress and progress.seat in table.people and is_timed(table.terms)):
        return None
    allowed = table.terms.time_limit + bank_left(table, progress.seat)
    return max(0, allowed - max(0, now - progress.since))


def seconds_until_gone(
    table: GameTable, now: int, *, left_at: int, seen_at: int, walked_out: bool
) -> int | None:
    """Until the waited-for player counts as gone; None if only their clock can say so.

    They left the table at `left_at`, and last came to the server at `seen_at`. They `walked_out` if
    the claimant was there then and has stayed, which tells a live game from one played by turns.
    """
    terms, since = table.terms, table.progress.since if table.progress else now
    if has_short_clock(terms):
        gone_at = left_at + GONE_FROM_A_LIVE_GAME
    elif is_timed(terms):
        if not computer_steps_in(table):
            return None
        gone_at = seen_at + terms.time_limit + GONE_WITH_NO_CLOCK
    elif walked_out and not terms.slow:
        gone_at = max(since, left_at) + GONE_FROM_A_LIVE_GAME
    else:
        gone_at = since + GONE_WITH_NO_CLOCK
    return max(0, gone_at - now)


def moved_on(table: GameTable, turn: int, seat: int, decisions: int, now: int) -> GameTable:
    """The table once its game has reached a decision: the last wait is charged, a new one begun."""
    was = table.progress
    if was and was.seat == seat and (table.terms.slow or decisions <= was.decisions):
        most = max(decisions, was.decisions)
        return replace(table, progress=replace(was, turn=turn, decisions=most))
    if was and was.seat in table.people and table.terms.time_bank:
        over = min(max(0, now - was.since - table.terms.time_limit), bank_left(table, was.seat))
        table = table.changing_chair(was.seat, bank_used=table.chair(was.seat).bank_used + over)
    told = bool(was and was.seat == seat and was.told)
    progress = GameProgress(turn=turn, seat=seat, decisions=decisions, since=now, told=told)
    return replace(table, progress=progress)


def resumed(table: GameTable, stopped_at: int, now: int) -> GameTable:
    """A clock goes on from where it stopped. After a restart, a short one starts afresh."""
    if not table.progress:
        return table
    used = max(0, stopped_at - table.progress.since)
    return replace(table, progress=replace(table.progress, since=now - used))
