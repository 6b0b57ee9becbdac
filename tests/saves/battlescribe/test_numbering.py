"""Ids and names that are numbered to keep them apart."""

from engine import limits
from saves.battlescribe.numbering import free_id, free_name


def test_the_first_free_number_is_taken():
    assert [free_id(key, {"wren", "wren-2"}) for key in ("reed", "wren")] == ["reed", "wren-3"]
    assert free_name("Wren", {"Wren"}.__contains__) == "Wren 2"


def test_the_longest_name_keeps_its_number_within_the_limit():
    name = "x" * limits.LONGEST_NAME
    for numbered in (free_id(name, {name}), free_name(name, name.__eq__)):
        assert numbered.endswith("2") and len(numbered) <= limits.LONGEST_NAME
