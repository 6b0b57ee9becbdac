"""A chat's lines: adding one, and which of a table's a member hears."""

from collections.abc import Sequence

from saves.server.records import ChatMessage, GameTable, now

CHAT_LINES_KEPT = 200
SERVER = "Server"
"""The name on the server's own lines. No player can take it."""


def with_line(
    said: Sequence[ChatMessage], name: str, text: str, move: int = 0, *, spectator: bool = False
) -> tuple[ChatMessage, ...]:
    """Spectators' lines are counted apart, so that they cannot push the players' out."""
    line = ChatMessage(
        number=said[-1].number + 1 if said else 1, name=name, text=text, time=now(), move=move,
        spectator=spectator,
    )  # fmt: skip
    old = [each for each in said if each.spectator == spectator][: 1 - CHAT_LINES_KEPT]
    return (*(each for each in said if each not in old), line)


def heard_by(table: GameTable, member: str) -> tuple[ChatMessage, ...]:
    """A player who mutes the spectators can read their lines once the game is over."""
    seat = table.seat_of(member)
    if seat and table.chair(seat).mutes_spectators and not table.result:
        return tuple(line for line in table.chat if not line.spectator)
    return table.chat


def unheard(table: GameTable, member: str) -> list[ChatMessage]:
    """The players' chat that one of them has missed."""
    if (seat := table.seat_of(member)) is None:
        return []
    return [c for c in table.chat if c.number > table.chair(seat).heard and not c.spectator]


def speaker(line: ChatMessage) -> str:
    return f"{line.name} (watching)" if line.spectator else line.name
