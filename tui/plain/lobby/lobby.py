"""The plain lobby: where its player is, which commands work there, and what there is to tell."""

from collections.abc import Awaitable, Callable, Iterator

from engine.errors import GameError, NotUnderstood, suggest
from engine.text import listed
from saves.server.records import ChatMessage, GameTable
from tui.control.lobby import chat, listing
from tui.control.lobby.lobby import LOBBY, Lobby
from tui.control.lobby.seating import Seating
from tui.control.lobby.served_profile import ServedProfile
from tui.plain import words
from tui.plain.lobby import table_form
from tui.plain.lobby.armies import ArmyVerbs
from tui.plain.lobby.club import ClubVerbs, OwnLogin
from tui.plain.lobby.game import ServedGame
from tui.plain.lobby.reviews import PlainReviews
from tui.plain.lobby.solo import SoloPlay
from tui.plain.lobby.table import PlainTable
from tui.plain.lobby.verbs import Lines, Say, Verb, number_in, require_yes

CHAT_LINES_SHOWN = 20


def table_line(lobby: Lobby, table: GameTable, member: str) -> str:
    status = listing.status_of(lobby, table, member).words
    unread = len(lobby.unheard(table, member))
    players = listing.players_of(lobby, table) or "nobody seated"
    more = f", {unread} unread" if unread else ""
    return f"Table {table.number}, {table.terms.name} ({players}): {status}{more}"


class PlainLobby:
    """A visitor of the lobby. It calls `wake` when `catch_up` may have something to say."""

    def __init__(
        self,
        lobby: Lobby,
        member: str,
        login: OwnLogin,
        say: Say,
        warn: Callable[[str], None],
        wake: Callable[[], None],
    ) -> None:
        self._lobby, self._member = lobby, member
        self._say, self._warn, self._wake = say, warn, wake
        self.profile, self._seating = ServedProfile(lobby, member), Seating(lobby, member)
        self._armies = ArmyVerbs(self.profile)
        self._club = ClubVerbs(lobby, member, self.profile, login)
        self.solo = SoloPlay(self.profile, say, warn)
        self.reviews = PlainReviews(lobby, member, wake)
        self._table: PlainTable | None = None
        self._followed: ServedGame | None = None
        self._stop_following: Callable[[], None] = lambda: None
        self._heard = self._last_line(LOBBY)
        self._calls: set[int] = set()
        self._notices: list[str] = []

    @property
    def game(self) -> ServedGame | None:
        return self._table.game if self._table else self.solo.game

    def lobby_changed(self) -> None:
        self._wake()

    def your_move(self, table: int) -> None:
        self._calls.add(table)
        self._wake()

    def told(self, notice: str) -> None:
        self._notices.append(notice)
        self._wake()

    def begin(self) -> None:
        """Always in the lobby, so that a script knows where it is."""
        name = self._lobby.members.name(self._member)
        self._say([f"Lobby. You are {name}.", *self._tables(""), "Type help for the commands."])

    def close(self) -> list[str]:
        """Returns the reasons why any solo games could not be saved."""
        self._stop_following()
        self.reviews.stop()
        self.solo.close()
        return self.solo.unsaved

    async def enter(self, line: str) -> None:
        """Raises GameError for a line that is refused, having changed nothing."""
        word, _, rest = line.partition(" ")
        verbs = {verb.word: verb for group in self._verbs().values() for verb in group}
        if verb := verbs.get("help" if word == "?" else word.lower()):
            if verb.needs_more and not rest:
                raise NotUnderstood(f"the form is: {verb.usage}")
            lines = verb.run(rest)
            self._say(list(await lines if isinstance(lines, Awaitable) else lines))
        elif self.solo.is_open:
            self.solo.enter(line)
        elif self.game:
            self.game.enter(line)
        else:
            advice = suggest(word, verbs) or "; help lists the commands"
            raise NotUnderstood(f'"{word[:20]}" is not a command here{advice}')

    def catch_up(self) -> None:
        if self._table and self._table.number not in self._lobby.tables:
            self._say(["That table has closed.", *self._to_lobby("")])
        if self._table:
            try:
                self._table.catch_up()
            except GameError:  # its save cannot be read
                self._go_to(None)
                raise
        self.solo.catch_up()
        if self.game is not self._followed:
            self._stop_following()
            self._followed = self.game
            self._stop_following = self.game.runner.watch(self._wake) if self.game else lambda: None
        self._say([*self._news(), *self.reviews.news()])

    @property
    def _place(self) -> int:
        return self._table.number if self._table else LOBBY

    def _news(self) -> Iterator[str]:
        lobby = self._lobby
        if self._table or not self.solo.is_open:
            said = [c for c in lobby.chat(self._place, self._member) if c.number > self._heard]
            yield from map(_chat_line, said)
        if self._table or self.solo.is_open:  # in the lobby, a notice is a line of its chat
            yield from (f"{chat.SERVER}: {notice}" for notice in self._notices)
        for number in sorted(self._calls - {self._place}):
            if (table := lobby.tables.get(number)) and lobby.is_move_of(table, self._member):
                yield f"{table_line(lobby, table, self._member)}. Type open {number}."
        self._heard, self._calls, self._notices = self._last_line(self._place), set(), []

    def _last_line(self, place: int) -> int:
        return max((line.number for line in self._lobby.chat(place)), default=0)

    def _verbs(self) -> dict[str, list[Verb]]:
        """Those that work here, under their headings. A game's own words are never taken."""
        here = self._table.verbs() if self._table else self.solo.verbs()
        if game := self.game:
            here = [*here, Verb("hint", "what the computer would do", game.think_of_hint)]
        always = [
            Verb("tables", "your games, open tables and games to watch", self._tables),
            Verb("open TABLE", "go to a table, to sit, play or watch", self._read_and_open),
            Verb("join CODE", "go to a table by its invitation code", self._join),
            Verb("new [SETTINGS]", "set up a table; help new lists the settings", self._new),
            Verb("leave [TABLE]", "give up your place, or take a game off your list", self._leave),
            Verb("rematch [TABLE]", "play a finished game's terms and armies again", self._rematch),
            Verb("review [GAME|stop]", "what cost you most in a finished game", self._review),
            Verb("lobby", "go back to the lobby; your game waits", self._to_lobby),
            Verb("say TEXT", "chat, where you are", self._chat),
            Verb("chat", "what was said lately", self._recent_chat),
            Verb("help [all|new]", "the commands", self._help),
        ]
        groups = {"Here": here, "Tables": always}
        if self.solo.is_open and not self.game:  # a campaign has words of its own
            return {"Tables": [verb for verb in always if verb.word == "lobby"]}
        return groups | {"People": self._club.verbs(), "Armies": self._armies.verbs()}

    def _help(self, topic: str) -> Iterator[str]:
        if topic.lower() == "new":
            yield from table_form.HELP
            return
        groups = self._verbs()
        brief = self._table or self.game
        yield from words.HELP if self.game else ()
        for heading, verbs in groups.items():
            if brief and heading != "Here" and topic.lower() != "all":
                yield f"{heading}: {listed(verb.word for verb in verbs)}."
            else:
                yield from (f"{verb.usage}: {verb.about}" for verb in verbs)
        yield "quit: disconnect" + ". help all explains every command." * bool(brief)

    def _tables(self, _: str) -> list[str]:
        lines = []
        for heading, tables in listing.grouped_tables(self._seating).items():
            lines += [f"{heading}:"] * bool(tables)
            lines += [f"  {table_line(self._lobby, table, self._member)}" for table in tables]
        return lines or ["No table is open yet."]

    def _number(self, text: str) -> int:
        """The table that is named, or else the one that the player is at."""
        return self._place if self._table and not text else number_in(text)

    async def _read_and_open(self, text: str) -> Lines:
        await self._lobby.games.read_ahead(number_in(text))
        return self._open(text)

    def _open(self, text: str) -> Lines:
        if (number := number_in(text)) not in self._lobby.tables:
            raise NotUnderstood(f"there is no table {number}; tables lists them")
        table = self._seating.table(number)
        if table.started:
            self._lobby.runner(number)
            if table.seat_of(self._member):
                self._seating.set_absent(number, False)
        missed = self._lobby.unheard(table, self._member)
        self._go_to(here := PlainTable(self._seating, number, self._armies, self._say, self._warn))
        return [*here.heading(), *map(_chat_line, missed)]

    def _join(self, code: str) -> Lines:
        return self._open(str(self._seating.with_code(code).number))

    def _new(self, text: str) -> Lines:
        terms, chairs, invited = table_form.read_table_form(text, self._seating)
        return self._open(str(self._seating.create(terms, chairs, invitation=invited)))

    def _leave(self, text: str) -> Lines:
        typed = text.removesuffix("yes").strip()
        table = self._seating.table(self._number(typed))
        if self._member not in table.listed_for:
            raise NotUnderstood("that table is not on your list; lobby goes back")
        if self._seating.may_leave(table):
            warning = "It goes off your list." if table.started else "You lose your place."
            require_yes(text[len(typed) :].strip(), f"leave {table.number}", warning)
        self._seating.leave(table.number)
        if table.number == self._place:
            self._go_to(None)
        return [f"You have left table {table.number}."]

    def _rematch(self, text: str) -> Lines:
        return self._open(str(self._seating.rematch(self._number(text))))

    async def _review(self, text: str) -> Lines:
        return await self.reviews.enter(text, self.game, self._place)

    def _to_lobby(self, _: str) -> Lines:
        self._go_to(None)
        return ["Lobby.", *self._tables("")]

    def _go_to(self, table: PlainTable | None) -> None:
        self.solo.close()
        self._table = table
        self._lobby.go_to(self._member, self._place)
        self._heard = self._last_line(self._place)

    def _chat(self, text: str) -> Lines:
        self._lobby.say(self._member, text)
        return ()

    def _recent_chat(self, _: str) -> Lines:
        said = self._lobby.chat(self._place, self._member)[-CHAT_LINES_SHOWN:]
        return [f"{_chat_line(c)} ({listing.age(c.time)})" for c in said] or ["Nothing was said."]


def _chat_line(line: ChatMessage) -> str:
    """It begins with a word of ours, so that no player's text can pass for a prompt."""
    return f"Chat, {chat.speaker(line)}: {line.text}"
