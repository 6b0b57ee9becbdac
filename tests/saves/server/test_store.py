import shutil
import tomllib
from pathlib import Path

import pytest

from saves.errors import FileError
from saves.server.records import Limits, Member, TableSeat
from saves.server.store import ServerStore

KEPT = Path(__file__).with_name("format_1")
"""Written by the first release. Never change it: every later one must read it."""


@pytest.fixture
def store(tmp_path):
    opened = ServerStore(shutil.copytree(KEPT, tmp_path / "server"))
    yield opened
    opened.close()


def test_a_folder_of_the_first_format_is_read(store):
    red, blue = store.members()
    (table,) = store.tables()
    assert (red.name, red.table, blue.name, blue.solo) == ("Red", 3, "Blue", "quick-game")
    assert (table.terms.time_limit, table.result, table.listed_for) == (86400, "Red won", [red.id])
    assert table.chair(3) == TableSeat(bot="hard", team=2)
    assert (table.chat[0].move, store.chat().lines[0].text) == (12, "Anyone for a game?")
    assert store.problems == []


def test_what_was_read_is_written_back_the_same(store):
    for member in store.members():
        store.write_member(member)
    store.write_table(store.tables()[0])
    store.write_chat(store.chat())
    for path in KEPT.rglob("*.toml"):
        written = store.folder / path.relative_to(KEPT)
        assert tomllib.loads(written.read_text()) == tomllib.loads(path.read_text())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "format: this release reads format 1, not 2"),
        ("format = 1", "", 'the key "format" is missing'),
        ("turns = 8", "turnz = 8", 'unknown key "turnz"'),
        ("number = 3", "number = 9", "belongs in"),
        ("move = 12", "move = ", "not valid TOML"),
    ],
)
def test_a_damaged_file_is_named_left_alone_and_its_number_not_used_again(store, old, new, cause):
    path = store.folder / "tables" / "3.toml"
    path.write_text(damaged := path.read_text().replace(old, new))
    assert store.tables() == []
    assert "3.toml" in str(store.problems[0]) and cause in str(store.problems[0])
    assert (path.read_text(), store.last_number()) == (damaged, 3)


def test_a_members_id_cannot_be_a_path(store):
    path = store.home_of(store.members()[0].id) / "player.toml"
    path.write_text('format = 1\nid = "../.."\nname = "Red"\n')
    assert [member.name for member in store.members()] == ["Blue"]
    assert "hexadecimal" in str(store.problems[0])


def test_two_servers_cannot_share_a_folder(store):
    with pytest.raises(FileError, match="another server is already using this folder"):
        ServerStore(store.folder)
    store.close()
    ServerStore(store.folder).close()


def test_only_the_owner_can_read_the_folder_and_its_secrets(store):
    assert store.host_key(lambda: "first") == store.host_key(lambda: "second") == "first"
    store.write_member(Member(id="a" * 32, name="Guest", code="hash"))
    for path in (store.folder, store.host_key_path, store.home_of("a" * 32) / "player.toml"):
        assert path.stat().st_mode & 0o077 == 0


def test_a_host_may_change_the_limits_within_reason(store):
    assert store.limits() == Limits()
    (store.folder / "limits.toml").write_text("connections = 5\n")
    assert store.limits() == Limits(connections=5)
    (store.folder / "limits.toml").write_text("columns = 10\n")
    with pytest.raises(FileError, match=r"limits\.toml: columns: must be 80 to 1000"):
        store.limits()
