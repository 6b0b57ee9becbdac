"""`anima cards`: the cards that match some words, drawn or as JSON."""

import argparse
import json
from typing import Any

from engine.cards.abilities import Ability
from engine.cards.characters import Advantage, Character
from engine.cards.search import matches
from engine.cards.text import advantage_text, rules_text
from saves.codec import unstructure
from tui.cli.army import library_with_warnings
from tui.cli.common import add_ascii_option, add_pack_option, warn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "each must be in the card's name, faction, organization, class or text"
    parser.add_argument("words", nargs="*", metavar="WORDS", help=about)
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_pack_option(parser)
    add_ascii_option(parser)


def run(args: argparse.Namespace) -> int:
    library, words = library_with_warnings(args.pack), " ".join(args.words)
    for warning in library.warnings(args.pack):
        warn(warning)
    cards = library.cards
    characters = [card for card in cards.characters.values() if matches(card, words)]
    advantages = [card for card in cards.advantages.values() if matches(card, words)]
    if args.json:
        found = {
            "characters": list(map(_card_json, characters)),
            "advantages": list(map(_card_json, advantages)),
        }
        print(json.dumps(found))
    elif characters or advantages:
        _draw(characters, advantages, args.ascii)
    else:
        print("No card matches.")
    return 0


def _draw(characters: list[Character], advantages: list[Advantage], ascii: bool) -> None:
    from tui.cli.printing import card_width, output_look, print_lines
    from tui.render.cards import advantage_card, character_card

    look, width = output_look(ascii), card_width()
    drawn = [character_card(look, card, width) for card in characters]
    drawn += [advantage_card(look, card, width) for card in advantages]
    print_lines(look, (line for card in drawn for line in card))


def _card_json(card: Character | Advantage) -> dict[str, Any]:
    table = {**unstructure(card), "abilities": list(map(_ability_json, card.abilities))}
    if isinstance(card, Advantage):
        table |= {"text": advantage_text(card), "automated": card.automated}
    return table


def _ability_json(ability: Ability) -> dict[str, Any]:
    always = {"id": ability.id, "kind": ability.kind, "cost": ability.cost}
    told = {"text": rules_text(ability), "automated": ability.automated}
    return {**unstructure(ability), **always, **told}
