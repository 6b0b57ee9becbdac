"""The plain game for programs: each line is answered with one JSON object."""

from collections.abc import Callable, Iterable
from typing import Any

from engine import limits
from engine.analysis.accepted import accepted_commands
from engine.errors import GameError
from engine.model.state import State
from engine.play import notation
from engine.text import printable
from saves.games import SaveFile
from tui.control.runner import Runner
from tui.plain.game import PlainGame
from tui.plain.odds_json import odds_json
from tui.plain.position import position_json

Answer = dict[str, Any]


class JsonGame(PlainGame):
    """Programs rely on the keys of its answers: add, but never rename or remove."""

    def __init__(self, runner: Runner, save: SaveFile, warn: Callable[[str], None]) -> None:
        super().__init__(runner, save, self._add_text, warn)
        self._news: Answer = {}
        """What the next answer has to tell of the line that it answers."""
        self._legal: tuple[State | None, list[str]] = None, []
        """Kept with their position, since a program may ask the odds of each in turn."""

    def first_answer(self) -> Answer:
        """Its events are those since the deciding seat's last decision."""
        earlier = self.log_lines(self.runner.match.since_last_decision(self.seat))
        self.play_to_next_prompt()
        self._news["events"][:0] = map(printable, earlier)
        return self.answer("")

    def answer(self, line: str) -> Answer:
        """An empty line does nothing."""
        try:
            if line:
                self.enter(line)
        except GameError as error:
            self._news = {"error": printable(str(error))}
        seen, news, self._news = self.own_view(), self._news, {}
        position = {"state": position_json(seen), "legal": self._legal_lines(seen)}
        return {"error": None, "events": [], **position, **news}

    def own_view(self) -> State:
        return self.shared_view() if self.runner.match.state.over else super().own_view()

    def play_to_next_prompt(self) -> None:
        while self.runner.play_computer():
            pass
        self._news["events"] = [printable(text) for text in self.new_events()]
        self.warn_of_faults()

    def odds(self, line: str) -> Iterable[str]:
        self._news["odds"] = odds_json(*self.asked_about(line))
        return ()

    def _add_text(self, lines: Iterable[str]) -> None:
        if text := [printable(line) for line in lines]:
            self._news.setdefault("text", []).extend(text)

    def _legal_lines(self, seen: State) -> list[str]:
        match = self.runner.match
        if len(match.log) >= limits.MOST_DECISIONS:
            return []  # only `concede` is left
        if self._legal[0] is not match.state:
            self._legal = match.state, [notation.write(seen, c) for c in accepted_commands(seen)]
        return self._legal[1]
