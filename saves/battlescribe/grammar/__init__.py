"""The grammar of card text. It knows phrases, and no card's name."""

from saves.battlescribe.grammar import actions, powers, terms  # noqa: F401  (they add their rules)
from saves.battlescribe.grammar.phrases import GRAMMAR, add, joined, same

__all__ = ["GRAMMAR"]

add("openers", "<opener> [<openers>]", joined)
add("closers", "<closer> [<closers>]", joined)
add("sentence", "<term>", same)
add("sentence", "[<openers>] [<statement>] [<closers>]", joined)
