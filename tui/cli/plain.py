"""The whole game as lines of text, for screen readers, slow links and scripts."""

import codecs
import io
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile

from engine import limits
from engine.analysis.options import (
    Option,
    candidates,
    gnosis_for,
    is_legal,
    options,
    why_unavailable,
)
from engine.errors import GameError, NotUnderstood, Refused
from engine.game import check
from engine.model.records import Event
from engine.model.state import State
from engine.play import notation
from engine.rules.ability_costs import is_face_down
from engine.text import printable
from saves.games import SaveFile
from saves.home import data_folder
from tui.cli import plain_words
from tui.cli.main import warn
from tui.cli.position import hand_lines, outcome, position_lines
from tui.control.runner import Runner

MOST_TARGETS_LISTED = 12
MOST_TARGETS_COUNTED = 100


class PlainGame:
    """Reads one command a line, for whichever person must decide."""

    def __init__(self, runner: Runner, save: SaveFile) -> None:
        self.runner, self.save = runner, save
        self.typed = sys.stdin.isatty()
        self.told = len(runner.match.log)
        self.warned: str | None = None
        self.reported = False
        self.asks: dict[str, Callable[[str], Iterable[str]]] = {
            "help": lambda _: plain_words.HELP,
            "board": lambda _: position_lines(self.shared_view()),
            "card": self.card,
            "odds": self.odds,
            "options": self.options,
            "hand": lambda _: hand_lines(self.own_view(), self.seat),
            "hint": self.hint,
            "log": lambda _: self.story(0),
            "save": self.save_as,
        }
        """What only asks, and decides nothing."""

    @property
    def seat(self) -> int:
        question = self.runner.match.state.pending
        return question.seat if question else (*self.runner.people, 1)[0]

    def own_view(self) -> State:
        return self.runner.view(self.seat if self.seat in self.runner.people else None)

    def shared_view(self) -> State:
        """With several people at one keyboard, secrets are shown only when asked for."""
        people = self.runner.people
        return self.runner.view(people[0] if len(people) == 1 else None)

    def run(self) -> int:
        match = self.runner.match
        say(position_lines(self.shared_view()))
        say(self.story(match.since_last_decision(self.seat)))
        saved = "" if self.runner.save_error else f"Saved as {self.save.path}. "
        say([f"{saved}Type help for the commands."])
        self.carry_on()
        refused = False
        for line in self.lines():
            if line.lower() in ("quit", "exit"):
                break
            try:
                self.obey(line)
            except GameError as error:
                warn(error, "error")
                refused = True
        return int(refused and not self.typed)

    def lines(self) -> Iterator[str]:
        if not self.typed:
            read_utf_16_if_marked()
        while not (self.typed and self.runner.match.state.over):
            print("> " * self.typed, end="", flush=True)
            line = rest = sys.stdin.readline(limits.LONGEST_TEXT)
            if not line:
                return
            while rest and not rest.endswith("\n"):  # the tail of an endless line
                rest = sys.stdin.readline(limits.LONGEST_TEXT)
            if (line := " ".join(line.lstrip("\ufeff").split())) and not line.startswith("#"):
                yield line

    def obey(self, line: str) -> None:
        word, *others = line.split(maxsplit=1)
        word, rest = "help" if word == "?" else word.lower(), "".join(others)
        if word in self.asks:
            say(self.asks[word](rest))
            return
        if line.lower() == "undo":
            self.runner.undo(self.seat)
            self.told = len(self.runner.match.log)
            say(["Undone."])
        else:
            command = notation.read(self.own_view(), line)
            self.runner.submit(self.seat, self.runner.number, command)
        self.carry_on()

    def carry_on(self) -> None:
        """Tell what has happened, let the computer play, and say what the game waits for."""
        self.tell_news()
        while self.runner.play_computer():
            self.tell_news()
        seen = self.shared_view()
        say(plain_words.prompt_lines(seen) if seen.pending else [outcome(seen)])

    def tell_news(self) -> None:
        say(texts(event for entry in self.runner.entries(self.told) for event in entry.events))
        self.told = len(self.runner.match.log)
        if self.runner.save_error and self.runner.save_error != self.warned:
            warn(f"not saved, but play goes on: {self.runner.save_error}")
        self.warned = self.runner.save_error
        if self.runner.failure and not self.reported:  # it may come again with every decision
            from saves.reports import survived

            self.reported = True
            warn(survived(self.runner.failure))

    def story(self, first: int) -> list[str]:
        opening = () if first else self.runner.match.opening
        return texts([*opening, *(e for entry in self.runner.entries(first) for e in entry.events)])

    def card(self, name: str) -> Iterable[str]:
        if not name:
            raise NotUnderstood("the form is: card UNIT")
        seen = self.shared_view()
        return plain_words.card_lines(seen, seen.units[notation.find_unit(seen, name)])

    def odds(self, line: str) -> Iterable[str]:
        from tui.render.previews import preview_lines

        if not line:
            raise NotUnderstood("the form is: odds COMMAND")
        seen = self.own_view()
        check(seen, command := notation.read(seen, line))
        return preview_lines(seen, command)

    def options(self, _: str) -> Iterable[str]:
        seen, alone = self.own_view(), len(self.runner.people) == 1
        menu = [o for o in options(seen) if alone or not (o.power and is_face_down(seen, o.power))]
        return [option_line(seen, option) for option in menu]

    def hint(self, _: str) -> Iterable[str]:
        from engine.ai.players import hint

        seen = self.own_view()
        if seen.over:
            raise Refused("the game is over")
        command, why = hint(seen, f"hint {self.runner.number}")
        return [f"Hint: {notation.write(seen, command)}. {why}"]

    def save_as(self, name: str) -> Iterable[str]:
        if not name:
            raise NotUnderstood("the form is: save NAME")
        path = self.save.save_as(data_folder() / "saves", name, self.runner.match)
        return [f"A copy is saved as {path.stem}."]


def read_utf_16_if_marked() -> None:
    """A file of commands from Notepad or PowerShell."""
    stdin = sys.stdin
    if not (isinstance(stdin, io.TextIOWrapper) and isinstance(stdin.buffer, io.BufferedReader)):
        return
    if stdin.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        stdin.reconfigure(encoding="utf-16", errors="replace")


def option_line(seen: State, option: Option) -> str:
    head = notation.write(seen, option.command) + (f" ({option.cost} AP)" if option.cost else "")
    if reason := why_unavailable(seen, option):
        return f"{head}: no, {reason}"
    if option.aim:
        head += f": {aims_of(seen, option)}"
    extras = [*gnosis_for(seen, option)]
    extras += [f"{option.amounts[0]} to {option.amounts[-1]}"] if len(option.amounts) > 1 else []
    return head + (f" [with {', '.join(extras)}]" if extras else "")


def aims_of(seen: State, option: Option) -> str:
    found = candidates(seen, option, in_range=True)
    found = takewhile(lambda command: command.amount == option.amounts[0], found)
    ways = list(islice((c for c in found if is_legal(seen, c)), MOST_TARGETS_COUNTED + 1))
    if len(ways) > MOST_TARGETS_COUNTED:
        return f"over {MOST_TARGETS_COUNTED} {option.aim}s"
    if len(ways) > MOST_TARGETS_LISTED:
        return f"{len(ways)} {option.aim}s"
    return " ".join(str(c.square or seen.units[c.target or 0].label) for c in ways)


def texts(events: Iterable[Event]) -> list[str]:
    return [event.text for event in events]


def say(lines: Iterable[str]) -> None:
    print("".join(f"{printable(line)}\n" for line in lines), end="", flush=True)
