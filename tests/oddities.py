"""Games of every kind that a file could ask for, from the tiny to the largest that is allowed."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from engine import limits
from engine.analysis.options import commands, options
from engine.board.squares import Square
from engine.board.terrain import Board
from engine.cards.abilities import Ability, Spend
from engine.cards.characters import Cards
from engine.cards.vocabulary import STATES
from engine.errors import Refused
from engine.model.commands import Command
from engine.model.records import Player, Setup
from engine.play.notation import FORMS
from engine.play.start import StartingArmy, StartingUnit, open_game
from engine.rules.referee import STATS, STEP_VERBS
from saves.quick import quick_game
from tests.games import random_command, random_start
from tests.helpers import Game, ability, advantage, character, effect, holding, plus, unit
from tests.wild import wild_cards

HUGE = limits.BIGGEST_NUMBER
ODD_NAMES = (
    "[/ a", "[@click=app.quit]x[/]", "../../up",
    "名前" * 30, '"{0}\\ %s', "x\u0301" * 30, "👩👍🏽 1",
    "שלום a", "with", "a1", "'''x | y", "W" * 60,
)  # fmt: skip


def with_bots(state, level, people=(1,)):
    players = enumerate(state.setup.players, 1)
    players = tuple(p if seat in people else replace(p, bot=level) for seat, p in players)
    state.setup = replace(state.setup, players=players)
    return state


def oddly_named(seed):
    rng = Random(seed)

    def renamed(card, name):
        names = rng.sample(ODD_NAMES, len(card.abilities))
        abilities = tuple(replace(a, name=n) for a, n in zip(card.abilities, names, strict=True))
        return replace(card, name=name, abilities=abilities)

    cards = wild_cards(seed)
    shelves = (cards.characters, cards.advantages)
    cards = Cards(*({k: renamed(c, rng.choice(ODD_NAMES)) for k, c in s.items()} for s in shelves))
    state = random_start(seed, cards=cards, deployed=True, name=rng.choice(ODD_NAMES))
    players = tuple(replace(p, name=rng.choice(ODD_NAMES)) for p in state.setup.players)
    state.setup = replace(state.setup, players=players)
    return state


def refereed(seed):
    words = "Do as the card says, [b]at length[/b]. " * 100
    by_hand = holding(
        Ability(name="Rite", kind="effect", cost=1, text=words[: limits.LONGEST_TEXT].strip()),
        Ability(name="Veil", kind="dodge", cost=1, text="Dodge, and more."),
        Ability(name="Knack", text="At any time.", per_turn=2),
    )
    table = {"referee": "approve", "rules": "full", "gnosis": 2, "reserves": (character("Wolf"),)}
    hands = dict.fromkeys("AbcD", by_hand)
    return Game("Ab.. cD.. ....", seed=str(seed), turns=3, **table, **hands).state


def tiny(seed):
    return Game(("Ab", "A b", "A#b")[seed % 3], seed=str(seed), turns=2, b=unit(life=3)).state


def far_reaching(number):
    """The most abilities that a card may have, of every kind, each as large as it may be."""
    area = {"to": "everyone", "within": HUGE}
    kinds = (
        lambda n: ability(n, "effect", effect("lose-life", amount=1, **area), target="square",
                          range=HUGE, cost=1),
        lambda n: ability(n, "movement", effect("teleport", amount=HUGE), cost=1),
        lambda n: ability(n, "movement", effect("move", amount=HUGE), cost=1),
        lambda n: ability(n, "distance-attack", effect("blast", within=HUGE), range=HUGE, cost=1),
        lambda n: ability(n, "attack", effect("dice", amount=8), effect("attack", amount=8),
                          plus("damage", 1, per="spent"), spend=Spend(what="ap", most=20), cost=1),
        lambda n: ability(n, "dodge", effect("dodge-dice", amount=8), cost=1),
        lambda n: ability(n, "passive", plus("armor", 1, **area)),
        lambda n: ability(n, "effect", effect("push", amount=HUGE), target="any", range=HUGE),
        lambda n: ability(n, "charge", effect("throw", on="damage"), cost=1),
        lambda n: ability(n, "effect", effect("move", amount=HUGE, to="army"), cost=1),
        lambda n: ability(n, "effect", effect("state", state=("poison",), level=HUGE, resist=15,
                                              **area), cost=1),
        lambda n: ability(n, "counter", effect("dice", amount=8), cost=1),
    )  # fmt: skip
    return tuple(kinds[n % len(kinds)](f"Feat {n + 1}") for n in range(number))


def largest(seed, *, seats=8, units=26, huge=False, abilities=0, cards=0):
    """On a 99x99 map with scattered terrain."""
    rng, size = Random(seed), limits.MOST_COLUMNS
    rows = ["".join(rng.choices(".#*~", (94, 2, 2, 2), k=size)) for _ in range(size)]
    open_ground = [Square(x, y) for y in range(size) for x in range(size) if rows[y][x] == "."]
    places = iter(rng.sample(open_ground, seats * units))
    names = "level attack damage defense armor life resistance walk run max_ap recovery range zone"
    figures = dict.fromkeys(names.split(), HUGE) if huge else {}
    giant = character("Giant", abilities=far_reaching(abilities), **figures)
    charm = advantage("Charm", ability("Charm", "passive", plus("resistance", 1)), kind="plot")
    forces = [
        StartingArmy(
            tuple(StartingUnit(giant, at=next(places)) for _ in range(units)), (charm,) * cards
        )
        for _ in range(seats)
    ]
    setup = Setup(
        name="Largest",
        board=Board("\n".join(rows)),
        players=tuple(Player(f"Player {seat + 1}") for seat in range(seats)),
        rules="full",
        turns=limits.MOST_TURNS,
        gnosis=HUGE if huge else 0,
        first=1,
    )
    return open_game(setup, forces, str(seed))


GAMES = {
    "quick": lambda seed: quick_game(str(seed), level="easy"),
    "hot seat": lambda seed: random_start(seed, seats=2, deployed=True),
    "full rules": lambda seed: with_bots(random_start(seed, rules="full", deployed=True), "random"),
    "deployment": lambda seed: with_bots(random_start(seed, seats=3), "easy", people=(1, 2)),
    "eight players": lambda seed: random_start(seed, seats=8, deployed=True),
    "watched": lambda seed: with_bots(tiny(seed), "random", people=()),
    "referee": refereed,
    "odd names": oddly_named,
    "tiny": tiny,
    "99x99": lambda seed: largest(seed, seats=2, units=3, huge=seed % 2 == 1, abilities=12),
}


def by_hand_step(state, rng):
    target, at = rng.randrange(len(state.units)), rng.choice(list(state.board.squares()))
    verb = rng.choice((*STEP_VERBS, "strike", "bring", "done", "done"))
    if verb == "bring" and rng.random() < 0.5:
        return Command(verb, None, at, "wolf")
    name = rng.choice({"stat": STATS, "state": STATES}.get(verb, [""]))
    form = FORMS[verb]
    amount = rng.choice((-9, -1, 2)) if form.endswith(("CHANGE", "LEVEL")) else None
    return Command(verb, target if form else None, at if "SQUARE" in form else None, name, amount)


def any_command(seen, rng):
    """Like a random player's, but it takes the referee's hand too. It may be refused."""
    if seen.setup.referee == "off":
        return random_command(seen, rng)
    if seen.pending.tag == "referee":
        return by_hand_step(seen, rng)
    ways = (commands(seen, option) for option in options(seen))
    return rng.choice(rng.choice([found for found in ways if found]))


def stumble(match, rng, decisions):
    """Play on at random, yielding after each attempt."""
    for _ in range(decisions):
        if (question := match.state.pending) is None:
            return
        command = any_command(match.view(question.seat), rng)
        with suppress(Refused):
            match.submit(question.seat, match.number, command)
        yield
