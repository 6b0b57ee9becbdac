"""One table as lines of text: its seats before the game, and then the game."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.errors import NotUnderstood, Refused
from engine.text import counted, listed
from saves.server.records import GameTable
from tui.control.lobby import clocks, listing
from tui.control.lobby.planning import Plan
from tui.control.lobby.seating import Seating
from tui.control.lobby.table_actions import ASK_ABOUT, TableActions
from tui.plain.lobby.armies import ArmyVerbs
from tui.plain.lobby.game import ServedGame
from tui.plain.lobby.table_form import computer_level
from tui.plain.lobby.verbs import Lines, Say, Verb, number_in, require_yes

_WAYS_TO_END = {
    "draw": "offer a draw, or accept one",
    "decline": "decline a draw",
    "claim-win": "claim the win, when the other has gone or is out of time",
    "abort": "end the game before its first move, with no result",
}


class PlainTable:
    def __init__(
        self,
        seating: Seating,
        number: int,
        armies: ArmyVerbs,
        say: Say,
        warn: Callable[[str], None],
    ) -> None:
        self._seating, self._lobby, self._member = seating, seating.lobby, seating.member
        self.number, self._armies, self._say, self._warn = number, armies, say, warn
        self._game: ServedGame | None = None
        self._planning: ServedGame | None = None
        self._queue_news = ""
        self._seats_told: list[str] = []

    @property
    def table(self) -> GameTable:
        return self._lobby.table(self.number)

    @property
    def game(self) -> ServedGame | None:
        """The one that takes moves now: the plan, while one is being made."""
        return self._planning or self._game

    @property
    def _actions(self) -> TableActions:
        return TableActions(self._lobby, self._member, self.number)

    def verbs(self) -> list[Verb]:
        about = Verb("table", "its terms, seats, clock and spectators", lambda _: self.describe())
        if not self._game:
            return [
                about,
                Verb("sit [SEAT]", "take a free seat", self._sit),
                Verb("bring ARMY", "choose your army, which makes you ready", self._bring),
                Verb("ready", "play with the army that you chose before", self._get_ready),
                Verb("seat SEAT free|easy|normal|hard|ARMY", "as host, change one", self._reseat),
            ]
        if self._planning:
            return [
                Verb("queue", "queue what you have planned", self._queue),
                Verb("cancel", "drop the plan, and keep the queue as it was", self._stop_planning),
            ]
        ways = (Verb(w, does, partial(self._end, w)) for w, does in _WAYS_TO_END.items())
        slow = [
            Verb("plan", "plan your next activations, in secret", self._plan),
            Verb("queue [clear]", "what you have queued, or drop it", self._show_queue),
            Verb("ask-about deadly|every|none", "the blows that wait for you", self._ask_about),
        ]
        return [
            about,
            *ways,
            Verb("absent", "play on without me: standing orders answer", self._be_absent),
            Verb("spectators on|off", "hear their chat, or mute it", self._hear_spectators),
            *slow * self.table.terms.slow,
        ]

    def catch_up(self) -> None:
        table = self.table
        if table.started and not self._game:
            seat = table.seat_of(self._member)
            runner = self._lobby.runner(self.number)
            self._game = ServedGame(runner, [seat] if seat else [], self._say, self._warn)
            self._game.begin()
            if seat and (names := self._actions.draw_offered_by()):
                self._say([f"A draw is offered by {listed(names)}: draw accepts, or decline."])
        if game := self.game:
            news = self._actions.queue_news() if table.seat_of(self._member) else ""
            if news and news != self._queue_news:
                self._say([news])
            self._queue_news = news
            game.catch_up()
        elif (seats := [*self._seat_lines(), *self._advice()]) != self._seats_told:
            self._say(line for line in seats if line not in self._seats_told)
            self._seats_told = seats

    def heading(self) -> Iterator[str]:
        table = self.table
        terms = listing.terms_of(table, self._lobby.library)
        yield f"Table {table.number}, {table.terms.name}: {terms}, {table.terms.turns} turns."
        if table.code and not table.started:
            yield f"Its invitation code is {table.code}"

    def describe(self) -> Iterator[str]:
        lobby, table = self._lobby, self.table
        yield from (*self.heading(), *self._seat_lines())
        if table.started and not table.result:
            left = clocks.seconds_left(table, lobby.clock_time(table))
            yield from [] if left is None else [f"On the clock: {listing.span(left)}."]
        if watching := lobby.onlookers(table):
            yield f"Watching: {listed(map(lobby.members.name, watching))}."

    def _seat_lines(self) -> Iterator[str]:
        table = self.table
        for seat, chair in enumerate(table.chairs, 1):
            parts = [self._lobby.sitter(chair) or "free", chair.bot]
            parts.append(f"team {chair.team}" if chair.team else None)
            if chair.member and not table.started:
                parts.append("ready" if chair.ready else "choosing")
            if chair.member and self._lobby.presence(table, seat) != "here":
                parts.append("away")
            yield f"Seat {seat}: {', '.join(filter(None, parts))}."

    def _advice(self) -> Iterator[str]:
        table = self.table
        seat, free = table.seat_of(self._member), sum(chair.free for chair in table.chairs)
        if seat and not table.chair(seat).ready:
            again = ", or ready for the same one" * bool(table.chair(seat).army)
            yield f"Type bring ARMY to choose your army{again}; armies lists them."
        elif free and not seat:
            yield "Type sit to take a seat."
        elif free:
            yield f"Waiting for {counted(free, 'more player')}. You keep your place if you go."

    def _sit(self, seat: str) -> Lines:
        self._seating.sit(self.number, self._seat_named(seat) if seat else None)
        return ()

    def _bring(self, name: str) -> Lines:
        self._seating.bring(self.number, army := self._armies.named(name))
        return [f"You bring {army.name}."]

    def _get_ready(self, _: str) -> Lines:
        self._seating.get_ready(self.number)
        return ()

    def _reseat(self, text: str) -> Lines:
        typed, _, wanted = text.partition(" ")
        seat = self._seat_named(typed)
        if wanted.lower() == "free" or computer_level(wanted):
            self._seating.reseat(self.number, seat, computer_level(wanted))
            return ()
        self._seating.bring(self.number, army := self._armies.named(wanted), seat)
        return [f"Seat {seat} brings {army.name}."]

    def _seat_named(self, text: str) -> int:
        if not 1 <= (seat := number_in(text, "a seat's number")) <= len(self.table.chairs):
            raise Refused(f"the seats are 1 to {len(self.table.chairs)}")
        return seat

    def _end(self, word: str, answer: str) -> Lines:
        name = word.removesuffix("-win")  # in the notation, claim takes a square
        action = next((way for way in self._actions.ways_to_end() if way.name == name), None)
        if action is None or action.reason:
            raise Refused(action.reason if action else "nobody offers a draw")
        if action.warning:
            require_yes(answer, word, action.warning)
        action.run()
        return ()

    def _be_absent(self, _: str) -> Lines:
        self._seating.set_absent(self.number, True)
        return ["Until you open this table again, standing orders answer your reactions."]

    def _hear_spectators(self, switch: str) -> Lines:
        if switch.lower() not in ("on", "off"):
            raise NotUnderstood("the form is: spectators on|off")
        self._actions.mute_spectators(muted := switch.lower() == "off")
        return [f"The spectators are {'muted' if muted else 'heard'}."]

    def _ask_about(self, blows: str) -> Lines:
        self._actions.ask_about(blows.lower())
        return [f"You are asked about {ASK_ABOUT[self.table.chair(self._actions.seat).ask_about]}."]

    def _plan(self, _: str) -> Lines:
        plan = self._actions.plan()
        self._planning = ServedGame(plan, [plan.seat], self._say, self._warn)
        return [*self._queue_lines(), "Planning: type your activations, then queue, or cancel."]

    def _queue(self, _: str) -> Lines:
        assert self._planning and isinstance(self._planning.runner, Plan)
        self._actions.queue(self._planning.runner)
        return self._stop_planning("")

    def _stop_planning(self, _: str) -> Lines:
        assert self._game
        self._planning, lines = None, self._queue_lines()
        self._game.play_to_next_prompt()
        return lines

    def _show_queue(self, word: str) -> Lines:
        if word.lower() == "clear":
            self._actions.clear_queue()
        elif word:
            raise NotUnderstood("the form is: queue [clear]")
        return self._queue_lines()

    def _queue_lines(self) -> list[str]:
        queued = enumerate(self._actions.queued(), 1)
        return [f"Queued {n}: {', '.join(steps)}" for n, steps in queued] or ["Nothing is queued."]
