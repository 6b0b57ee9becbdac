"""A plain game on a server, where others and the computer move while the player reads."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from engine.ai.players import hint
from engine.errors import Refused
from engine.model.state import State
from engine.play import notation
from saves.games import SaveFile
from tui.control.runner import Runner, off_the_loop
from tui.plain import words
from tui.plain.game import PlainGame, texts
from tui.plain.lobby.verbs import Lines, Say
from tui.plain.objectives import briefing_lines
from tui.plain.position import outcome, position_lines


class ServedGame(PlainGame):
    """For the seats given. With none, the player watches. `catch_up` says what has changed."""

    def __init__(
        self, runner: Runner, seats: Sequence[int], say: Say, warn: Callable[[str], None]
    ) -> None:
        super().__init__(runner, cast(SaveFile, runner.store), say, warn)
        self.seats = tuple(seats)
        self._prompted: object = None
        del self.queries["hint"], self.queries["review"], self.queries["save"]

    @property
    def seat(self) -> int:
        question = self.runner.match.state.pending
        if not self.seats:
            raise Refused("you are watching: you have no seat in this game")
        return question.seat if question and question.seat in self.seats else self.seats[0]

    @property
    def waits_for_computer(self) -> bool:
        """Whether it is thinking, in a game that this player is still in."""
        state = self.runner.match.state
        thinking = state.pending and state.pending.seat not in self.runner.people
        return bool(thinking) and any(map(state.in_game, self.seats))

    @property
    def has_own_keyboard(self) -> bool:
        return len(self.seats) == 1

    def own_view(self) -> State:
        return self.runner.view(self.seat if self.seats else None)

    def shared_view(self) -> State:
        return self.runner.view(self.seats[0] if len(self.seats) == 1 else None)

    def begin(self) -> None:
        seen = self.shared_view()
        self.say([*position_lines(seen), *briefing_lines(seen)])
        if self.seats:
            self.say(self.log_lines(self.runner.match.since_last_decision(self.seat)))
        self.say(["Type help for the commands."])
        self.play_to_next_prompt()

    def enter(self, line: str) -> None:
        word = line.split()[0].lower()
        if word in ("?", "undo", *self.queries):
            return super().enter(line)
        command = notation.read(self.own_view(), line, self.seat)
        self.runner.submit(self.seat, self.runner.number, command)
        return self.play_to_next_prompt()

    def play_to_next_prompt(self) -> None:
        """The prompt waits for `catch_up`, since a standing order may yet answer it."""
        self._prompted = None
        self.say_new_events()

    def catch_up(self) -> None:
        self.say_new_events()
        state = self.runner.match.state
        seat = state.pending.seat if state.pending else 0
        moment = (seat, self.runner.number if seat in self.seats else 0)
        if moment == self._prompted:
            return
        self._prompted = moment
        if not seat:
            self.say([outcome(self.shared_view())])
        elif seat in self.seats:
            self.say(words.prompt_lines(self.shared_view()))
        elif seat in self.runner.people:
            self.say([f"Waiting for {state.name(seat)}."])

    def say_new_events(self) -> None:
        """The reason why a game is not saved names a path, so it is left to the host's log."""
        runner = self.runner
        if self.entries_shown > len(runner.match.log):
            self.say(["A decision is taken back."])
        self.say(texts(e for entry in runner.entries(self.entries_shown) for e in entry.events))
        self.entries_shown = len(runner.match.log)
        if runner.save_error and not self.last_save_error:
            self.warn("not saved, but play goes on: the server cannot write its files")
        self.last_save_error = runner.save_error

    def options(self, _: str) -> Iterable[str]:
        self._check_my_decision()
        return super().options(_)

    async def think_of_hint(self, _: str) -> Lines:
        if not self.runner.hints_allowed:
            raise Refused("this table does not allow hints")
        self._check_my_decision()
        seen, seed = self.own_view(), f"hint {self.runner.number}"
        command, why = await off_the_loop(self.runner.executor, hint, seen, seed)
        return [f"Hint: {notation.write(seen, command)}. {why}"]

    def _check_my_decision(self) -> None:
        if (question := self.runner.match.state.pending) is None:
            raise Refused("the game is over")
        if question.seat != self.seat:
            raise Refused("it is not your decision")
