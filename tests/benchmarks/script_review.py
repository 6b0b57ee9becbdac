"""Each rules script at work, beside its source text, for a reader to compare.

    python -m tests.benchmarks.script_review FOLDER [WORD...] [--games N]

FOLDER holds the BattleScribe data; a WORD keeps only the cards or texts that have it in their name
or fingerprint. For each effect of a script, seeded skirmishes are played twice, with and without
the effect, until the two differ. That decision is printed with both logs.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from engine.ai.random_play import decide
from engine.analysis.options import commands, options
from engine.board.terrain import Board
from engine.cards import vocabulary as v
from engine.cards.armies import card_slots
from engine.cards.characters import Advantage
from engine.cards.options import with_options
from engine.cards.text import heading, rules_text
from engine.errors import Refused
from engine.game import apply
from engine.model.events import AbilityTriggered, CardRevealed, EffectGained
from engine.model.records import Player, Setup
from engine.model.view import view
from engine.play import notation
from engine.play.start import StartingArmy, StartingUnit, open_game
from engine.text import slug
from saves.battlescribe.cards import import_cards
from saves.battlescribe.report import Report
from saves.battlescribe.rules_scripts import shipped_scripts
from saves.battlescribe.sources import read_documents
from saves.library import built_in
from tui.plain.position import unit_line

BOARDS = (
    Board("......\n..*...\n......\n...#..\n......"),
    Board(
        "\n".join(["." * 12, "...**.......", "." * 12, ".....#..=...", ".....#..~...", "." * 12])
    ),
    Board("\n".join(["." * 26, "......**" + "." * 18, "." * 12 + "#" + "." * 13, "." * 26])),
)
ANNOUNCEMENTS = (AbilityTriggered, CardRevealed, EffectGained)
"""They say that an effect is there, and not that it has changed anything."""
EAGERNESS = 0.6
"""How often a player who can use the card under review, or attack, does so."""


def skirmish(card, whole, cards, seed):
    """The card's side against three others, all in a random state and already deployed.

    `whole` is the card with no part left out, so that both games of a pair start alike.
    """
    rng, board = Random(seed), BOARDS[seed // 2 % len(BOARDS)]
    cast = [with_options(cards.characters[key]) for key in sorted(cards.characters)]
    free = [at for at in board.squares() if board.passable(at)]
    squares = iter(rng.sample(free, 12))
    spares = [c for c in built_in().cards.advantages.values() if not (c.on_army or c.only)]
    summons = [c for c in built_in().cards.characters.values() if c.summon]

    def entering(character, held=None):
        if held is None:
            held = (rng.choice(spares),) * (card_slots(character) > 0 and rng.random() < 0.2)
        return StartingUnit(
            character,
            held,
            next(squares),
            life=rng.choice((None, rng.randint(1, character.life))),
            hidden=rng.random() < 0.15,
            states={rng.choice(v.STATES): 2} if rng.random() < 0.2 else {},
            summons=(rng.choice(summons),) if summons and character.summoner else (),
        )

    ours, army_cards = [entering(c) for c in rng.sample(cast, 2)], ()
    if not isinstance(card, Advantage):
        ours.insert(0, _well_placed(entering(card, ()), whole, rng))
    elif card.on_army:
        members = [_member(name, cast, rng) for name in card.needs]
        ours, army_cards = [*map(entering, members), *ours][: max(len(members), 3)], (card,)
    else:
        ours.insert(0, entering(rng.choice([c for c in cast if c.passes(card.only)]), (card,)))
    theirs = [entering(character) for character in rng.sample(cast, 3)]
    players = (Player("Ours"), Player("Theirs"))
    setup = Setup(name="Review", board=board, players=players, rules="full", turns=3, gnosis=2)
    armies = [StartingArmy(tuple(ours), army_cards), StartingArmy(tuple(theirs))]
    if seed % 5 == 4:  # some scripts bear on deployment alone
        zones = built_in().maps["crossing"].zones_for(2)
        setup = replace(setup, board=built_in().maps["crossing"].map, zones=zones, turns=2)
        armies = [replace(a, units=tuple(replace(u, at=None) for u in a.units)) for a in armies]
    return open_game(setup, armies, str(seed))


def _well_placed(starter, card, rng):
    """Often with all its AP, hidden, or holding the tokens that its card speaks of."""
    effects = (e for a in card.abilities for e in a.all_effects() if e.do == "tokens")
    kinds = {e.name: e.most or 6 for e in effects if e.amount > 0 and e.most != 1}
    return replace(
        starter,
        ap=rng.choice((None, card.max_ap)),
        hidden=rng.random() < (0.6 if "prowler" in card.classes else 0.1),
        tokens={kind: rng.randint(1, most) for kind, most in kinds.items() if rng.random() < 0.6},
    )


def _member(name, cast, rng):
    """Another character stands in for one that the data lacks."""
    known = (character for character in cast if slug(character.name) == name)
    return next(known, None) or replace(rng.choice(cast), id=name, name=name)


def next_command(state, names, changed, rng):
    """Most often the ability under review, then the card's others or an attack, then anything."""
    seen = view(state, state.pending.seat)
    menu = [o for o in options(seen) if not o.power or o.power.ability.automated]
    blows = [o for o in menu if o.command.verb in ("attack", "charge")]
    for among, others in ((changed, []), (names, blows)):
        wanted = [o for o in menu if o.power and o.power.ability.name in among] + others
        for option in rng.sample(wanted, len(wanted)) if rng.random() < EAGERNESS else ():
            if legal := commands(seen, option):
                return rng.choice(legal)
    return decide(seen, rng)


def outcome(state, command):
    """The next state, all that is logged, and what is compared."""
    try:
        after, events = apply(state, command)
    except Refused as refusal:
        return None, [f"refused: {refusal}"], None
    return after, [event.text for event in events], (_results(events), _figures(after))


def _results(events):
    return [event.text for event in events if not isinstance(event, ANNOUNCEMENTS)]


def _figures(state):
    return [(u.at, u.life, u.ap) for u in state.units], state.pending and state.pending.tag


def first_difference(card, control, cards, seed) -> list[str] | None:
    """Odd seeds take their commands from the game without the effect, to show what it forbids."""
    games = [skirmish(each, card, cards, seed) for each in (card, control)]
    names, rng = {ability.name for ability in card.abilities}, Random(seed)
    changed = {ability.name for ability in card.abilities if ability not in control.abilities}
    told, usual_start = ([event.text for event in game.events] for game in games)
    if len({(tuple(_results(game.events)), game.pending.tag) for game in games}) > 1:
        return ["as the game starts", *_logs(games[0], told, games[1], usual_start)]
    anyone = isinstance(card, Advantage) and card.on_army
    while games[0].pending and games[1].pending:
        if not (anyone or games[0].units[0].life or games[0].attacks):
            break
        command = next_command(games[seed % 2], names, changed, rng)
        (one, log, result), (other, usual_log, usual) = (outcome(g, command) for g in games)
        if result != usual:
            scene = _scene(games[0], told, names, command, " ".join(log + usual_log))
            return [*scene, *_logs(one, log, other, usual_log)]
        games, told = [one, other], told + log
    return None


def _scene(state, told, names, command, log) -> Iterator[str]:
    for unit in state.units:
        if unit.id in (0, command.target) or unit is state.active or unit.name in log:
            card = unit.character
            yield f"{unit_line(state, unit)} (level {card.level} {card.faction})"
    for line in [line for line in told if any(name in line for name in names)][-2:]:
        yield f"earlier: {line}"
    yield f"turn {state.turn}, seat {state.pending.seat}: {notation.write(state, command)}"


def _logs(one, log, other, usual_log) -> Iterator[str]:
    for label, state, lines in (("with", one, log), ("without", other, usual_log)):
        asks = f" [then asks: {state.pending.tag}]" if state and state.pending else ""
        yield f"{label}: {' | '.join(lines[:14])}{asks}"
    for unit, usual in zip(one.units, other.units, strict=False) if one and other else ():
        if (unit.life, unit.ap) != (usual.life, usual.ap):
            yield f"{unit.label} has {unit.life} life, {unit.ap} AP, not {usual.life}, {usual.ap}"


def controls(card, text, documents):
    """For each part of a script, its name and the card without that part."""
    own = [a for a in card.abilities if any(a.name.startswith(b.name) for b in text.abilities)]
    own = [a for a in own if any(a.effects[: len(b.effects)] == b.effects for b in text.abilities)]
    for ability in own:
        others = [other for other in card.abilities if other is not ability]
        if not ability.effects and ability.automated:
            yield ability.name, replace(card, abilities=tuple(others))
        for number, effect in enumerate(ability.effects):
            rest = ability.effects[:number] + ability.effects[number + 1 :]
            lesser = (replace(a, effects=rest) if a is ability else a for a in card.abilities)
            label = f"{ability.name}, effect {number + 1} ({effect.do})"
            yield label, replace(card, abilities=tuple(lesser))
    script = shipped_scripts()[text.fingerprint]
    if script.amends or (script.card and not isinstance(card, Advantage)):
        with patch.dict(shipped_scripts(), {script.text: script._replace(amends=(), card={})}):
            usual = card_of(text, import_cards(documents, built_in().cards, Report()))
        if usual != card:
            yield "its changes to the rest of the card", usual


def card_of(text, imported):
    """The card that has the text, with the option that holds it taken."""
    cards, found = imported.cards, imported.entries.get(text.entry)
    if found and found.kind == "advantage":
        return cards.advantages[found.key]
    card = next(card for card in cards.characters.values() if card.name == text.card)
    chosen = found.key if found and found.kind == "option" else None
    return with_options(card, [option for option in card.options if option.id == chosen])


def review(text, imported, documents, games) -> tuple[int, int]:
    """Print one script. Returns how many of its parts were seen to matter, of how many."""
    script, header = shipped_scripts()[text.fingerprint], text.passage.header
    terms = " ".join(map(str, filter(None, (header.type, header.kind, header.cost))))
    print(f"\n=== {text.card}: {header.name} [{text.fingerprint}]")
    print(f"source ({terms}{', reactive' * header.reactive}): {text.passage.text}")
    for key in ("does", "assumes", "by_hand", "card", "amends"):
        if value := getattr(script, key):
            print(f"{key}: {value}")
    for ability in text.abilities:
        print(f"card text: {ability.name} ({ability.cost} AP, {heading(ability)}): ", end="")
        print(rules_text(ability))
    card, cards, seen = card_of(text, imported), imported.cards, []
    for label, control in controls(card, text, documents):
        found = (first_difference(card, control, cards, seed) for seed in range(games))
        seen.append(lines := next(filter(None, found), None))
        print(f"--- {label}" + ("" if lines else f": NO DIFFERENCE in {games} games"))
        for line in lines or ():
            print(f"    {line}")
    return sum(map(bool, seen)), len(seen)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--games", type=int, default=30, help="the most for one effect")
    args = parser.parse_args()
    documents, report = read_documents([args.folder]), Report()
    imported = import_cards(documents, built_in().cards, report)
    texts = {t.fingerprint: t for t in reversed(report.texts) if t.fingerprint in shipped_scripts()}
    counts = [
        review(text, imported, documents, args.games)
        for text in reversed(texts.values())
        for about in [f"{text.card} {text.passage.header.name} {text.fingerprint}".lower()]
        if not args.words or any(word.lower() in about for word in args.words)
    ]
    seen, parts = (sum(column) for column in zip((0, 0), *counts, strict=True))
    print(f"\n{len(counts)} scripts; {seen} of their {parts} parts were seen to matter")
    for key in shipped_scripts().keys() - texts.keys():
        print(f"No text in this data has the script {key}")


if __name__ == "__main__":
    main()
