"""Seeded random games over all of the built-in content."""

import os
from random import Random

from msgspec.structs import replace

from engine.ai import random_play
from engine.analysis.options import gnosis_for, options
from engine.board.squares import Square, Zone
from engine.board.terrain import Board
from engine.cards.armies import Army, Recruit
from engine.game import why_not
from engine.model.commands import Command
from engine.model.dice import seed_from
from engine.model.records import Player
from engine.play.match import Match
from engine.play.start import new_game
from engine.rules.seats import GNOSIS_ROLLS, REACTION_ORDERS, UPKEEP_ORDERS
from saves.library import built_in

GAMES = int(os.environ.get("ANIMA_TEST_GAMES", "8"))
"""How many a property is tried on. Set it to a few hundred for a deeper search."""


def random_army(rng, size, cards=None):
    """It need not be legal: the rules must cope with any mix."""
    cards = cards or built_in().cards
    characters = rng.sample([cards.characters[key] for key in sorted(cards.characters)], size)
    deck = [cards.advantages[key] for key in sorted(cards.advantages)]
    hand = rng.sample(deck, min(rng.randint(0, size + 1), len(deck)))
    worn = [card for card in hand if not card.on_army]
    units = [Recruit(c, tuple(worn[place::size])) for place, c in enumerate(characters)]
    army_cards = tuple(card for card in hand if card.on_army)
    return Army(name="Mixed", points=300, build="faction", cards=army_cards, units=tuple(units))


def close_quarters(battlefield, seats):
    """The middle of a map with zones a few inches apart, where random play comes to blows."""
    board, across = battlefield.map, (seats + 1) // 2
    width, height = max(5 * across, 9), 9
    left, top = (board.width - width) // 2, (board.height - height) // 2
    rows = [list(row[left : left + width]) for row in board.rows[top : top + height]]
    corners = [Square(seat // 2 * 5, seat % 2 * 7) for seat in range(seats)]
    zones = tuple(Zone(at, Square(at.column + 3, at.row + 1)) for at in corners)
    for column, row in (at for zone in zones for at in zone.squares()):
        rows[row][column] = "."
    return replace(battlefield, map=Board("\n".join(map("".join, rows))), zones=(zones,))


def random_start(seed, *, seats=None, rules=None, turns=None, cards=None, **table):
    """2 to 8 seats, with or without teams, under either rule set."""
    rng = Random(f"set-up {seed}")
    seats = seats or rng.choice((2, 2, 2, 3, 4, 5, 6, 7, 8))
    maps = built_in().maps
    battlefield = maps[rng.choice(sorted(maps))]
    if rng.random() < 0.7:
        battlefield = close_quarters(battlefield, seats)
    teams = rng.randint(2, seats - 1) if seats > 2 and rng.random() < 0.6 else 0
    sides = [
        (
            Player(f"Player {seat + 1}", seat % teams + 1 if teams else None),
            random_army(rng, rng.randint(1, max(10 // seats, 2)), cards),
        )
        for seat in range(seats)
    ]
    return new_game(
        battlefield,
        sides,
        seed_from(seed),
        rules=rules or rng.choice(("basic", "full")),
        turns=turns or rng.randint(2, 6),
        **table,
    )


def random_match(seed, **table):
    return Match(random_start(seed, **table))


def random_command(seen, rng):
    """Legal for the deciding seat, now and then with Gnosis."""
    command = random_play.decide(seen, rng)
    if seen.seats[seen.pending.seat - 1].gnosis and rng.random() < 0.3:
        offered = (
            o
            for o in options(seen)
            if o.command.name == command.name and o.command.verb == command.verb
        )
        extras = next((gnosis_for(seen, option) for option in offered), ())
        lucky = command._replace(options=tuple(e for e in extras if rng.random() < 0.7))
        return command if why_not(seen, lucky) else lucky
    return command


def random_aside(state, seat, rng):
    """Something that a seat may say at any moment. It may be refused."""
    own = [held.card.id for held in state.cards if held.seat == seat and held.card]
    return rng.choice(
        [
            Command("order", name=rng.choice(REACTION_ORDERS + UPKEEP_ORDERS)),
            Command("gnosis", name=rng.choice(GNOSIS_ROLLS), amount=rng.randint(0, 1)),
            Command(rng.choice(("arm", "disarm")), name=rng.choice(own or ["none"])),
            Command("concede") if rng.random() < 0.3 else Command("order", name="ask"),
        ]
    )


def play(match, seed):
    """Play a match to its end, yielding each `(seat, command)` once it has been submitted.

    The same seed from the same point of a match gives the same commands.
    """
    while question := match.state.pending:
        rng = Random(f"{seed} {len(match.log)}")
        seat = rng.choice(match.state.setup.seats)
        command = random_aside(match.state, seat, rng) if rng.random() < 0.02 else None
        if command is None or why_not(match.state, command, seat):
            seat, command = question.seat, random_command(match.view(question.seat), rng)
        match.submit(seat, match.number, command)
        yield seat, command
