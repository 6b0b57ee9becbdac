"""A view as plain lines and as JSON, for `anima show` and the plain mode."""

from collections.abc import Iterator
from typing import Any

from engine.analysis.mission_words import side_name, unit_roles
from engine.board.squares import Square, column_name
from engine.cards.text import advantage_text
from engine.model.records import CardInPlay, Unit
from engine.model.state import State
from engine.model.view import view
from engine.play.match import Match
from engine.rules.conditions import engaged
from engine.rules.markers import marker_text
from engine.rules.places import whereabouts
from engine.rules.stats import stat
from engine.text import counted, listed
from tui.plain.objectives import objective_lines, objectives_json


def position_lines(seen: State) -> list[str]:
    others = [*objective_lines(seen), *marker_lines(seen)]
    return [headline(seen), *board_lines(seen), *seat_lines(seen), *others]


def headline(seen: State) -> str:
    setup = seen.setup
    score = " : ".join(f"{side_name(seen, side)} {total}" for side, total in seen.score().items())
    turn = f"Turn {seen.turn}/{setup.turns}" if seen.turn else "Deployment"
    return f"{turn}  {setup.name}  {score}"


def outcome(seen: State) -> str:
    winners = listed(map(seen.name, seen.winners))
    return f"Game over: victory for {winners}" if winners else "Game over: a draw"


def board_lines(seen: State) -> list[str]:
    board = seen.board
    width = 3 if board.width > 26 else 2

    def cell(at: Square) -> str:
        unit = seen.unit_at(at)
        return (unit.label.upper() if unit else board[at]).ljust(width)

    heads = "".join(column_name(column).ljust(width) for column in range(board.width))
    rows = (
        f"{row + 1:>2} " + "".join(cell(Square(column, row)) for column in range(board.width))
        for row in range(board.height)
    )
    return [line.rstrip() for line in (f"   {heads}", *rows)]


def seat_lines(seen: State) -> Iterator[str]:
    for seat in seen.setup.seats:
        player, notes = seen.setup.player(seat), []
        notes += [f"team {player.team}"] if player.team is not None else []
        notes += [f"computer, {player.bot}"] if player.bot else []
        notes += [f"{seen.seats[seat - 1].gnosis} Gnosis"] if seen.setup.rules == "full" else []
        notes += [f"zone {seen.setup.zones[seat - 1]}"] if not seen.turn else []
        notes += _cards_of(seen, seat, None)
        yield f"Seat {seat}, {player.name}" + (f" ({'; '.join(notes)})" if notes else "")
        yield from (f"  {unit_line(seen, unit)}" for unit in seen.units if unit.seat == seat)


def marker_lines(seen: State) -> Iterator[str]:
    for marker in seen.markers:
        yield f"Marker at {marker.at}: {marker_text(seen, marker)}"


def unit_line(seen: State, unit: Unit) -> str:
    name = f"{unit.label} {unit.character.name}"
    if not unit.life:
        return f"{name}: removed"
    marks = {
        "active": unit is seen.active, "spent": unit.spent, "hidden": unit.hidden,
        "engaged": engaged(seen, unit),
    }  # fmt: skip
    parts = [
        f"at {unit.at}"
        if unit.at
        else "not deployed"
        if unit.awaits_deployment
        else whereabouts(unit),
        f"life {unit.life}/{stat(seen, unit, 'life')}",
        f"AP {unit.ap}/{stat(seen, unit, 'max-ap')}",
        *(mark for mark, holds in marks.items() if holds),
        *(f"{word} {level}" for word, level in (unit.states | unit.tokens).items() if level),
        *_cards_of(seen, unit.seat, unit.id),
        *unit_roles(seen, unit),
    ]
    return f"{name}: {', '.join(parts)}"


def _cards_of(seen: State, seat: int, holder: int | None) -> list[str]:
    cards = [c for c in seen.cards if (c.seat, c.holder) == (seat, holder) and not c.discarded]
    known = [f"{c.card.name}{'' if c.revealed else ' (face down)'}" for c in cards if c.card]
    unknown = len(cards) - len(known)
    return known + ([counted(unknown, "face-down card")] if unknown else [])


def hand_lines(seen: State, seat: int) -> list[str]:
    def line(held: CardInPlay) -> str:
        assert held.card
        owner = "the army" if held.holder is None else seen.units[held.holder].name
        side = "used" if held.discarded else "revealed" if held.revealed else "face down"
        side += "" if held.armed else ", disarmed"
        return f"{held.card.name} [{held.card.id}], on {owner}, {side}: {advantage_text(held.card)}"

    hand = [line(held) for held in seen.cards if held.seat == seat and held.card]
    return hand or [f"{seen.name(seat)} holds no advantage cards"]


def position_json(seen: State) -> dict[str, Any]:
    """Scripts rely on these keys: add, but never rename or remove."""
    setup, question = seen.setup, seen.pending
    return {
        "name": setup.name,
        "rules": setup.rules,
        "turn": seen.turn,
        "turns": setup.turns,
        "over": seen.over,
        "winners": list(seen.winners),
        "pending": {"seat": question.seat, "kind": question.tag} if question else None,
        "active": seen.active.label if seen.active else None,
        "map": list(seen.board.rows),
        "players": [_player_json(seen, seat) for seat in setup.seats],
        "units": [_unit_json(unit) for unit in seen.units],
        "cards": [_card_json(seen, held) for held in seen.cards],
        "mission": setup.mission.id if setup.mission else None,
        "objectives": objectives_json(seen),
        "markers": [{"name": m.name, "seat": m.seat, "at": str(m.at)} for m in seen.markers],
    }


def _player_json(seen: State, seat: int) -> dict[str, Any]:
    player = seen.setup.player(seat)
    return {
        "seat": seat,
        "name": player.name,
        "team": player.team,
        "bot": player.bot,
        "levels": seen.levels(seat),
        "score": seen.score()[seen.setup.side(seat)],
        "gnosis": seen.seats[seat - 1].gnosis,
    }


def _unit_json(unit: Unit) -> dict[str, Any]:
    return {
        "label": unit.label,
        "seat": unit.seat,
        "character": unit.character.card_id,
        "name": unit.character.name,
        "at": str(unit.at) if unit.at else None,
        "life": unit.life,
        "ap": unit.ap,
        "spent": unit.spent,
        "hidden": unit.hidden,
        "states": unit.states,
        "tokens": unit.tokens,
    }


def _card_json(seen: State, held: CardInPlay) -> dict[str, Any]:
    return {
        "seat": held.seat,
        "holder": None if held.holder is None else seen.units[held.holder].label,
        "id": held.card.id if held.card else None,
        "name": held.card.name if held.card else None,
        "revealed": held.revealed,
        "discarded": held.discarded,
    }


def transcript(match: Match) -> Iterator[str]:
    """Every public decision with what came of it, between the first board and the last."""
    yield from position_lines(view(match.start))
    yield from (f"    {event.text}" for event in match.opening)
    for number, entry in enumerate(match.log, 1):
        if not entry.aside:
            yield f"{number}. {match.state.name(entry.seat)}: {entry.command}"
            yield from (f"    {event.text}" for event in entry.events)
    yield from position_lines(match.view())
