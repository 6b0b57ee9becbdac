import pytest

from tests.tui.ssh.club import Club


@pytest.fixture(autouse=True)
def nothing_fails_quietly(caplog, request):
    """The server logs a fault and carries on, which a test must not take for success."""
    yield
    if "fault_expected" not in request.fixturenames:
        faults = [r for r in caplog.get_records("call") if r.levelname in ("ERROR", "CRITICAL")]
        assert not faults, caplog.text


@pytest.fixture
def fault_expected(caplog):
    return caplog


@pytest.fixture
def club(tmp_path, monkeypatch):
    yield (made := Club(tmp_path / "server", monkeypatch))
    made.stop()
