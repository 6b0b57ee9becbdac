"""The whole game as lines of text, for screen readers, slow links and scripts."""

import shlex
from collections.abc import Callable, Iterable
from itertools import islice, takewhile

from engine.analysis.mission_words import how_to_win
from engine.analysis.options import (
    Option,
    candidates,
    gnosis_for,
    is_legal,
    options,
    why_unavailable,
)
from engine.errors import NotUnderstood, Refused
from engine.game import check
from engine.model.commands import Command
from engine.model.events import Event
from engine.model.state import State
from engine.play import notation
from engine.rules.ability_costs import is_face_down
from saves.games import SaveFile
from saves.home import data_folder
from tui.control.runner import Runner
from tui.plain import words
from tui.plain.objectives import briefing_lines, objective_lines
from tui.plain.position import hand_lines, outcome, position_lines

MOST_TARGETS_LISTED = 12
MOST_TARGETS_COUNTED = 100


class PlainGame:
    """Takes one command a line, for whichever person must decide."""

    def __init__(
        self,
        runner: Runner,
        save: SaveFile,
        say: Callable[[Iterable[str]], None],
        warn: Callable[[str], None],
    ) -> None:
        self.runner, self.save, self.say, self.warn = runner, save, say, warn
        self.entries_shown = len(runner.match.log)
        self.last_save_error: str | None = None
        self.reported_failure = False
        self.queries: dict[str, Callable[[str], Iterable[str]]] = {
            "help": lambda _: words.HELP,
            "board": lambda _: position_lines(self.shared_view()),
            "mission": self.mission,
            "card": self.card,
            "odds": self.odds,
            "options": self.options,
            "hand": lambda _: hand_lines(self.own_view(), self.seat),
            "hint": self.hint,
            "log": lambda _: self.log_lines(0),
            "review": self.review,
            "save": self.save_as,
        }
        """The commands that decide nothing."""

    @property
    def seat(self) -> int:
        question = self.runner.match.state.pending
        return question.seat if question else (*self.runner.people, 1)[0]

    @property
    def has_own_keyboard(self) -> bool:
        return len(self.runner.people) == 1

    def own_view(self) -> State:
        return self.runner.view(self.seat if self.seat in self.runner.people else None)

    def shared_view(self) -> State:
        """With several people at one keyboard, secrets are shown only when asked for."""
        people = self.runner.people
        return self.runner.view(people[0] if len(people) == 1 else None)

    def begin(self) -> None:
        """Say the position, what happened since the last decision, and what the game waits for."""
        self.say(position_lines(self.shared_view()))
        self.say(briefing_lines(self.shared_view()))
        self.say(self.log_lines(self.runner.match.since_last_decision(self.seat)))
        saved = "" if self.runner.save_error else f"Saved as {self.save.path}. "
        self.say([f"{saved}Type help for the commands."])
        self.play_to_next_prompt()

    def enter(self, line: str) -> None:
        """Raises GameError for a line that is refused, having changed nothing."""
        word, *others = line.split(maxsplit=1)
        word, rest = "help" if word == "?" else word.lower(), "".join(others)
        if word in self.queries:
            self.say(self.queries[word](rest))
            return
        if line.lower() == "undo":
            self.runner.undo(self.seat)
            self.entries_shown = len(self.runner.match.log)
            self.say(["Undone."])
        else:
            command = notation.read(self.own_view(), line)
            self.runner.submit(self.seat, self.runner.number, command)
        self.play_to_next_prompt()

    def play_to_next_prompt(self) -> None:
        """Tell what has happened, let the computer play, and say what the game waits for."""
        self.say_new_events()
        while self.runner.play_computer():
            self.say_new_events()
        seen = self.shared_view()
        self.say(words.prompt_lines(seen) if seen.pending else [outcome(seen)])

    def say_new_events(self) -> None:
        self.say(self.new_events())
        self.warn_of_faults()

    def new_events(self) -> list[str]:
        """Those since it was last asked."""
        entries = self.runner.entries(self.entries_shown)
        self.entries_shown = len(self.runner.match.log)
        return texts(event for entry in entries for event in entry.events)

    def warn_of_faults(self) -> None:
        if self.runner.save_error and self.runner.save_error != self.last_save_error:
            self.warn(f"not saved, but play goes on: {self.runner.save_error}")
        self.last_save_error = self.runner.save_error
        if (
            self.runner.failure and not self.reported_failure
        ):  # it may come again with every decision
            from saves.reports import report_fault

            self.reported_failure = True
            self.warn(report_fault(self.runner.failure))

    def log_lines(self, first: int) -> list[str]:
        opening = () if first else self.runner.match.opening
        return texts([*opening, *(e for entry in self.runner.entries(first) for e in entry.events)])

    def mission(self, _: str) -> Iterable[str]:
        seen = self.shared_view()
        return [*briefing_lines(seen), *objective_lines(seen)] or how_to_win(seen)

    def card(self, name: str) -> Iterable[str]:
        if not name:
            raise NotUnderstood("the form is: card UNIT")
        seen = self.shared_view()
        return words.card_lines(seen, seen.units[notation.find_unit(seen, name)])

    def odds(self, line: str) -> Iterable[str]:
        from tui.render.previews import preview_lines

        return preview_lines(*self.asked_about(line))

    def asked_about(self, line: str) -> tuple[State, Command]:
        """The deciding seat's view, and the legal command whose odds are asked for."""
        if not line:
            raise NotUnderstood("the form is: odds COMMAND")
        seen = self.own_view()
        check(seen, command := notation.read(seen, line))
        return seen, command

    def options(self, _: str) -> Iterable[str]:
        seen, alone = self.own_view(), self.has_own_keyboard
        menu = [o for o in options(seen) if alone or not (o.power and is_face_down(seen, o.power))]
        return [option_line(seen, option) for option in menu]

    def hint(self, _: str) -> Iterable[str]:
        from engine.ai.players import hint

        seen = self.own_view()
        if seen.over:
            raise Refused("the game is over")
        if not self.runner.hints_allowed:
            raise Refused("hints are off at this table")
        command, why = hint(seen, f"hint {self.runner.number}")
        return [f"Hint: {notation.write(seen, command)}. {why}"]

    def review(self, _: str) -> Iterable[str]:
        """For each person who played. It is said as it comes, after its progress."""
        from tui.control.review import Review
        from tui.render.review import progress_line, review_lines

        replay = f"anima replay {shlex.quote(self.save.path.stem)} --at"
        for seat in self.runner.people or (1,):
            review, told = Review(self.runner.match, seat), ""
            for _progress in review.work():
                if (line := progress_line(review)) not in ("", told):
                    self.say([told := line])
            self.say(review_lines(review, lambda place: f"{replay} {place}"))
        return ()

    def save_as(self, name: str) -> Iterable[str]:
        if not name:
            raise NotUnderstood("the form is: save NAME")
        path = self.save.save_as(data_folder() / "saves", name, self.runner.match)
        return [f"A copy is saved as {path.stem}."]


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
