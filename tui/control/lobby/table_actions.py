"""What a player may do about a game besides its moves. Each raises Refused, changing nothing."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from engine.errors import Refused
from engine.model.commands import Command
from engine.model.state import State
from engine.play.queued import place_in
from engine.play.standing_orders import AskAbout
from engine.text import listed
from saves.server.records import GameTable
from tui.control.lobby import clocks
from tui.control.lobby.games import logging_file_errors
from tui.control.lobby.listing import clock_face, span
from tui.control.lobby.lobby import Lobby
from tui.control.lobby.planning import Plan

ASK_ABOUT: dict[AskAbout, str] = {
    "deadly": "blows that could remove a unit", "none": "no blows", "every": "every blow",
}  # fmt: skip


class TableAction(NamedTuple):
    name: str
    """One word, for typing."""
    label: str
    run: Callable[[], None]
    reason: str | None
    """Why it cannot be done now."""
    warning: str = ""
    """For one that cannot be taken back."""


class TableActions:
    def __init__(self, lobby: Lobby, member: str, number: int) -> None:
        self._lobby, self._member, self._number = lobby, member, number
        if (seat := self.table.seat_of(member)) is None:
            raise Refused("you have no seat at that table")
        self.seat, self._name = seat, lobby.members.name(member)

    @property
    def table(self) -> GameTable:
        return self._lobby.table(self._number)

    @property
    def _state(self) -> State:
        return self._lobby.runner(self._number).match.state

    def ways_to_end(self) -> list[TableAction]:
        """Aborting, a draw and a claim, each with the reason if it is not open now."""
        draw = TableAction("draw", "Offer a draw", self.offer_draw, self.why_no_draw())
        draws = [draw]
        if self.draw_offered_by():
            accept = draw._replace(label="Accept the draw", warning="The game ends in a draw.")
            draws = [accept, TableAction("decline", "Decline the draw", self.decline_draw, None)]
        aborted = "The game ends with no result, and is not recorded."
        claimed = "The player who is waited for loses the game."
        return [
            *draws,
            TableAction("claim", "Claim the win", self.claim, self.why_no_claim(), claimed),
            TableAction("abort", "Abort the game", self.abort, self.why_no_abort(), aborted),
        ]

    def why_no_abort(self) -> str | None:
        log = self._lobby.runner(self._number).match.log
        moved = any(entry.command.startswith("activate") for entry in log)
        return self._why_not_playing() or ("the first move has been made" if moved else None)

    def abort(self) -> None:
        _refuse(self.why_no_abort())
        self._lobby.runner(self._number).end_early("aborted")
        self._note(f"{self._name} aborts the game.")

    def draw_offered_by(self) -> list[str]:
        """The others whose offer this player has yet to answer."""
        table = self.table
        if table.chair(self.seat).offers_draw or self._why_not_playing():
            return []
        return [self._lobby.sitter(chair) for chair in table.chairs if chair.offers_draw]

    def why_no_draw(self) -> str | None:
        table, state = self.table, self._state
        chair = table.chair(self.seat)
        if reason := self._why_not_playing():
            return reason
        if any(state.in_game(seat) for seat in state.setup.seats if seat not in table.people):
            return "the computer takes no draws"
        if chair.offers_draw:
            return "your offer stands"
        again = chair.offered_on_turn == state.turn and not self.draw_offered_by()
        return "you may offer one draw a turn" if again else None

    def offer_draw(self) -> None:
        """Or accept one. The game is drawn once all who are still in it agree."""
        _refuse(self.why_no_draw())
        state = self._state
        table = self.table.changing_chair(self.seat, offers_draw=True, offered_on_turn=state.turn)
        others = [s for s in table.people if state.in_game(s) and not table.chair(s).offers_draw]
        if not others:
            return self._lobby.runner(self._number).end_early("agreed")
        self._lobby.save_table(table)
        return self._note(f"{self._name} offers a draw.")

    def decline_draw(self) -> None:
        if not self.draw_offered_by():
            raise Refused("nobody offers a draw")
        table = self.table
        for seat in table.people:
            table = table.changing_chair(seat, offers_draw=False)
        self._lobby.save_table(table)
        self._note(f"{self._name} declines the draw.")

    def why_no_claim(self) -> str | None:
        lobby, state, table = self._lobby, self._state, self.table
        if reason := self._why_not_playing():
            return reason
        seat = state.pending.seat if state.pending else self.seat
        if seat not in table.people or state.setup.side(seat) == state.setup.side(self.seat):
            return "the game is not waiting for an opponent"
        member, waits = table.people[seat], []
        if not clocks.computer_steps_in(table):
            waits.append(clocks.seconds_left(table, lobby.clock_time(table)))
        if member not in lobby.at_table(self._number):
            waits.append(self._seconds_until_gone(member))
        wait = min((each for each in waits if each is not None), default=None)
        if wait is None:
            return f"{state.name(seat)} is here"
        left = clock_face(wait) if wait > clocks.DAY else span(wait)
        return f"{state.name(seat)} has {left} left" if wait else None

    def _seconds_until_gone(self, member: str) -> int | None:
        lobby, table = self._lobby, self.table
        left_at, mine = lobby.left_at(table, member), lobby.visits.get(self._member)
        here_since = mine.since if mine and mine.table == table.number else None
        return clocks.seconds_until_gone(
            table,
            clocks.seconds_now(),
            left_at=lobby.opened_at if left_at is None else left_at,
            seen_at=clocks.seconds_at(next((m.seen for m in lobby.members if m.id == member), 0)),
            walked_out=left_at is not None and here_since is not None and here_since <= left_at,
        )

    def claim(self) -> None:
        """The waited-for player concedes. With more than two sides, the others play on."""
        _refuse(self.why_no_claim())
        runner = self._lobby.runner(self._number)
        question = runner.match.state.pending
        assert question
        runner.submit(question.seat, runner.number, Command("concede"), "server")

    def mute_spectators(self, muted: bool) -> None:
        self._change(mutes_spectators=muted)

    def ask_about(self, blows: str) -> None:
        """Which blows wait for this player at a slow table. Standing orders answer the rest."""
        self._check_slow()
        if blows not in ASK_ABOUT:
            raise Refused(f"the blows to ask about are {listed(get_args(AskAbout), 'or')}")
        self._change(ask_about=blows)

    def queued(self) -> tuple[tuple[str, ...], ...]:
        """The activations that are still to be played, or to be finished."""
        chair, log = self.table.chair(self.seat), self._lobby.runner(self._number).match.log
        return chair.queue[place_in(chair.queue, self.seat, log[chair.queued_at :]).activation :]

    def plan(self) -> Plan:
        """A plan to add to, which begins with what is queued. `queue` makes it count."""
        self._check_slow()
        match = self._lobby.runner(self._number).match
        plan = Plan(match.view(self.seat), self.seat, len(match.log))
        plan.carry_over(self.queued())
        return plan

    def queue(self, plan: Plan) -> None:
        log = self._lobby.runner(self._number).match.log
        _refuse(self._why_not_playing())
        if any(entry.seat == self.seat and entry.by == "queue" for entry in log[plan.begun_at :]):
            raise Refused("part of your old queue was played meanwhile, so plan again")
        plan.end_last_activation()
        self._change(queue=plan.queue, queued_at=min(plan.begun_at, len(log)), queue_dropped="")

    def clear_queue(self) -> None:
        self._change(queue=(), queue_dropped="")

    def queue_news(self) -> str:
        """Why the queue was dropped, until the player next decides or queues."""
        reason = self.table.chair(self.seat).queue_dropped
        return reason and f"Your queue was dropped: {reason}."

    def _change(self, **changes: object) -> None:
        table = self.table.changing_chair(self.seat, **changes)
        self._lobby.store.write_table(table)
        self._lobby.tables[self._number] = table
        self._lobby.games.reconsider(self._number)

    def _note(self, text: str) -> None:
        with logging_file_errors():
            self._lobby.notice(text, self._number)

    def _check_slow(self) -> None:
        if not self.table.terms.slow:
            raise Refused("that is for correspondence tables")

    def _why_not_playing(self) -> str | None:
        if self._state.over:
            return "the game is over"
        return None if self._state.in_game(self.seat) else "you are out of the game"


def _refuse(reason: str | None) -> None:
    if reason:
        raise Refused(reason)
