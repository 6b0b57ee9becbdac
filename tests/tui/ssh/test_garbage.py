from types import SimpleNamespace

import pytest

from tui.ssh import garbage


@pytest.mark.parametrize(
    ("grown", "joined", "quiet", "collects"),
    [
        (10_000, 0, True, False),
        (100_000, 0, True, True),
        (100_000, 0, False, False),
        (600_000, 0, False, True),
        (1_000_000, 100, True, False),
    ],
)
def test_a_full_collection_waits_for_garbage_and_for_a_quiet_moment(
    monkeypatch, grown, joined, quiet, collects
):
    blocks, collections = [1_000_000], []
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: blocks[0]))
    monkeypatch.setattr(garbage, "gc", SimpleNamespace(collect=lambda: collections.append(1)))
    sessions = SimpleNamespace(by_member=[], quiet_for=lambda seconds: quiet)
    collector = garbage.GarbageCollector(sessions)
    blocks[0], sessions.by_member = blocks[0] + grown, range(joined)
    collector.collect_if_due()
    collector.collect_if_due()  # what a collection leaves is not garbage
    assert len(collections) == collects
