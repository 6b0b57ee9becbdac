"""Games for tests, with boards drawn as text."""

from engine.board.squares import Square
from engine.board.terrain import Board
from engine.cards.abilities import Ability
from engine.cards.characters import Advantage, Character
from engine.cards.checks import check_ability, check_effect
from engine.cards.words import WORDS
from engine.errors import Refused
from engine.game import apply
from engine.model.records import Player, Setup
from engine.play import notation
from engine.play.invariants import check_position
from engine.play.start import StartingArmy, StartingUnit, open_game

STATS = {
    "level": 40, "faction": "unaligned", "classes": ("warrior",), "attack": 5, "damage": 4,
    "defense": 9, "armor": 1, "life": 12, "resistance": 10, "walk": 8, "run": 12, "max_ap": 5,
    "recovery": 3,
}  # fmt: skip


def character(name="Test", **changes):
    """The letters B and b get different ids, since a save keeps its cards by id."""
    key = f"small-{name}" if len(name) == 1 and name.islower() else name.lower().replace(" ", "-")
    return Character(id=key, name=name, **{**STATS, **changes})


def advantage(name, *abilities, kind="equipment", cost=5, **keys):
    key = name.lower().replace(" ", "-")
    return Advantage(id=key, name=name, kind=kind, cost=cost, abilities=abilities, **keys)


def plus(stat, amount, **keys):
    return effect("modify", stat=stat, amount=amount, **keys)


def effect(do, **keys):
    made = WORDS[do].keys.record(do=do, **keys)
    check_effect(made)
    return made


def ability(name, kind, *effects, **keys):
    made = Ability(name=name, kind=kind, effects=effects, **keys)
    check_ability(made)
    return made


def unit(card=None, *, seat=None, cards=(), ap=None, life=None, hidden=False, states=None,
         tokens=None, summons=(), **stats):  # fmt: skip
    """What a letter on a drawn board stands for. `max_life` is the printed life."""
    if "max_life" in stats:
        stats["life"] = stats.pop("max_life")
    placed = {"cards": tuple(cards), "ap": ap, "life": life, "hidden": hidden, "summons": summons}
    return card, seat, stats, {**placed, "states": states or {}, "tokens": tokens or {}}


def holding(*abilities, **keys):
    return unit(abilities=abilities, **keys)


class Game:
    """Capital letters are seat 1's units and small ones seat 2's, each named by its letter.

    `Game("A.b", dice=[4], b=unit(ap=0)).play("activate a1; walk b1")`
    """

    def __init__(
        self, drawing, *, dice=(), teams=None, army_cards=None, seed="test", objectives=(), **keys
    ):
        rows = drawing.split()
        letters = {
            mark: Square(x, y)
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark.isalpha()
        }
        seats, self._names = {}, {}
        for letter in sorted(letters):
            card, seat, stats, placed = keys.pop(letter, unit())
            entrant = StartingUnit(card or character(letter, **stats), at=letters[letter], **placed)
            seats.setdefault(seat or (1 if letter.isupper() else 2), []).append((letter, entrant))
        order = []
        for own in map(seats.get, sorted(seats)):
            order += [letter for letter, _ in own] + [s.id for _, e in own for s in e.summons]
        self._names = {letter: number for number, letter in enumerate(order)}
        ground = "\n".join("".join("." if m.isalpha() else m for m in row) for row in rows)
        players = tuple(Player(f"P{s}", teams[s - 1] if teams else None) for s in sorted(seats))
        setup = Setup(name="Test", board=Board(ground), players=players, **{"first": 1, **keys})
        forces = [
            StartingArmy(tuple(e for _, e in seats[s]), tuple((army_cards or {}).get(s, ())))
            for s in sorted(seats)
        ]
        self.state = open_game(setup, forces, seed, tuple(dice), objectives=objectives)
        self.events = list(self.state.events)

    def __getitem__(self, letter):
        return self.state.units[self._names[letter]]

    def at(self, letter):
        return str(self[letter].at) if self[letter].at else None

    @property
    def pending(self):
        question = self.state.pending
        return (question.seat, question.tag) if question else None

    @property
    def log(self):
        return "\n".join(event.text for event in self.events)

    def play(self, lines, seat=None):
        for line in lines.split(";"):
            self.state, events = apply(self.state, notation.read(self.state, line, seat), seat)
            self.events += events
            check_position(self.state)
        return self

    def refusal(self, line, seat=None):
        """The reason that a command is refused; it fails the test if the command is taken."""
        try:
            apply(self.state, notation.read(self.state, line, seat), seat)
        except Refused as refused:
            return str(refused)
        raise AssertionError(f"{line!r} was accepted")
