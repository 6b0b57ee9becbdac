"""`--on-event`: what the host's program is told, and that no game waits for it."""

import json

import pytest

from engine.errors import Refused
from tests.tui.ssh.clients import in_a_loop, until
from tests.tui.ssh.serving import ask, prepare_duel, serving
from tui.control.lobby.event_hook import find_program


def program(folder, text):
    (path := folder / "my hook").write_text(f"#!/bin/sh\ncd '{folder}'\n{text}\n")
    path.chmod(0o700)
    return str(path)


def test_a_program_that_cannot_be_run_is_refused_at_the_start(tmp_path):
    (tmp_path / "hook").touch()
    for name, words in ((f"{tmp_path}/hook", "chmod"), ("echo hello", "takes no arguments")):
        with pytest.raises(Refused, match=words):
            find_program(name)


@in_a_loop
async def test_each_event_comes_once_as_json_and_in_no_other_way(home, tmp_path):
    name = "$(touch made); `touch made`"
    async with serving(
        home, on_event=program(tmp_path, 'cat >> events; echo "$#" >> counts')
    ) as server:
        await ask(server, "bob", "status")
        await ask(server, "ann", "plain", f'new slow seats=me,bob name="{name}"\nbring light-150\n')
        await ask(server, "bob", "plain", "open 1\nbring dark-150\ndeploy auto\n")
        await ask(server, "ann", "plain", "open 1\nconcede\n")
    events = [json.loads(line) for line in (tmp_path / "events").read_text().splitlines()]
    assert [(event["event"], event["player"], event["result"]) for event in events] == [
        ("waiting", "bob", None), ("started", None, None), ("waiting", "ann", None),
        ("ended", None, "bob won"),
    ]  # fmt: skip
    assert {event["name"] for event in events} == {name} and not (tmp_path / "made").exists()
    assert set((tmp_path / "counts").read_text().split()) == {"0"}


@pytest.mark.parametrize(("text", "logged"), [("sleep 600", "is stopped"), ("exit 3", "status 3")])
@in_a_loop
async def test_a_slow_or_failing_program_is_only_logged(
    home, tmp_path, monkeypatch, caplog, text, logged
):
    monkeypatch.setattr("tui.control.lobby.event_hook.SECONDS_TO_RUN", 0.2 + 60 * ("3" in text))
    prepare_duel(home)
    async with serving(home, on_event=program(tmp_path, text)) as server:
        assert "P2 won" in (await ask(server, "ann", "plain", "open 1\nconcede\nresults\n")).out
        await until(lambda: logged in caplog.text)
