from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tui.ssh import garbage

NEW_OBJECTS, EVERYTHING = ["collect", "freeze"], ["unfreeze", "collect", "freeze"]


@pytest.mark.parametrize(
    ("second", "grown", "joined", "quiet", "expected"),
    [
        (1, 10_000, 0, True, []),
        (30, 0, 0, False, NEW_OBJECTS),
        (1, 100_000, 0, False, NEW_OBJECTS),
        (1, 1_000_000, 100, True, NEW_OBJECTS),
        (1, 100_000, 0, True, EVERYTHING),
        (1, 300_000, 0, False, EVERYTHING),
    ],
)
def test_a_full_collection_waits_for_garbage_and_for_a_quiet_moment(
    monkeypatch, second, grown, joined, quiet, expected
):
    blocks = [1_000_000]
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: blocks[0]))
    monkeypatch.setattr(garbage, "gc", gc := Mock())
    sessions = SimpleNamespace(by_member=[], quiet_for=lambda seconds: quiet)
    collector = garbage.GarbageCollector(sessions)
    blocks[0], sessions.by_member = blocks[0] + grown, range(joined)
    collector.collect_what_is_due(second)
    collector.collect_what_is_due(second + 1)  # what a collection leaves is not garbage
    assert [name for name, *_ in gc.method_calls] == expected
