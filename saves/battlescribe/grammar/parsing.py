"""A small grammar engine: rules written as patterns of words, matched against whole sentences.

In a pattern, `a/b` is either word, `[...]` is optional, `(... | ...)` is a choice and `<name>` is
another rule. `#` is a number and `±` a signed one. A rule's function gets the values of the rules
and numbers that it matched, in order, and may return None to turn the match down.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from saves.battlescribe.wording import Words

LONGEST_SENTENCE = 60
_NUMBERS = {"#": re.compile(r"[0-9]{1,2}"), "±": re.compile(r"[+-][0-9]{1,2}")}

Names = Mapping[str, Mapping[Words, Any]]
"""Rules that differ from card to card, such as its own name: the words, and their value."""
RuleAction = Callable[..., Any]


class _Alternatives(NamedTuple):
    options: list[list["_Item"]]


_Item = str | frozenset[str] | _Alternatives


def _compile(tokens: Iterator[str]) -> _Alternatives:
    options: list[list[_Item]] = [[]]
    for token in tokens:
        if token in ")]":
            return _Alternatives([*options, []] if token == "]" else options)
        if token == "|":
            options.append([])
        elif token in "([":
            options[-1].append(_compile(tokens))
        elif token in _NUMBERS or token.startswith("<"):
            options[-1].append(token.strip("<>"))
        else:
            options[-1].append(frozenset(token.split("/")))
    return _Alternatives(options)


class Grammar:
    def __init__(self) -> None:
        self.rules: dict[str, list[tuple[_Alternatives, RuleAction]]] = defaultdict(list)

    def add(self, name: str, pattern: str, meaning: Any = ()) -> None:
        """`meaning` is a function of what was matched, or else the rule's value itself."""
        tokens = re.findall(r"[()\[\]|]|[^\s()\[\]|]+", pattern)
        build = meaning if callable(meaning) else lambda *_: meaning
        self.rules[name].append((_compile(iter(tokens)), build))

    def read(self, name: str, sentence: Words, names: Names) -> Any:
        """The value of a rule that takes up every word, or None."""
        if len(sentence) > LONGEST_SENTENCE:
            return None
        return _Reading(self, sentence, names).ends(name, 0).get(len(sentence))

    def start(self, name: str, sentence: Words, names: Names) -> Any:
        """The value of a rule that takes up the first words, as many as it can, or None."""
        found = _Reading(self, sentence[:LONGEST_SENTENCE], names).ends(name, 0)
        return found[max(found)] if found else None


class _Reading:
    """Only the first reading of a stretch of words is kept, so no text can take long."""

    def __init__(self, grammar: Grammar, sentence: Words, names: Names) -> None:
        self.grammar, self.words, self.names = grammar, sentence, names
        self.known: dict[tuple[str, int], dict[int, Any]] = {}

    def ends(self, name: str, at: int) -> dict[int, Any]:
        """Each place where the rule can end, with its value there."""
        if (name, at) not in self.known:
            found = self.known[name, at] = {}
            for end, value in self._readings(name, at):
                if value is not None:
                    found.setdefault(end, value)
        return self.known[name, at]

    def _readings(self, name: str, at: int) -> Iterator[tuple[int, Any]]:
        if at >= len(self.words):
            return
        if name in _NUMBERS and _NUMBERS[name].fullmatch(self.words[at]):
            yield at + 1, int(self.words[at])
        for run, value in self.names.get(name, {}).items():
            if run and self.words[at : at + len(run)] == run:
                yield at + len(run), value
        for pattern, build in self.grammar.rules.get(name, ()):
            for end, values in self._match([pattern], at):
                yield end, build(*values)

    def _match(self, items: list[_Item], at: int) -> Iterator[tuple[int, tuple[Any, ...]]]:
        if not items:
            yield at, ()
            return
        item, rest = items[0], items[1:]
        if isinstance(item, frozenset):
            if at < len(self.words) and self.words[at] in item:
                yield from self._match(rest, at + 1)
        elif isinstance(item, _Alternatives):
            for option in item.options:
                yield from self._match(option + rest, at)
        else:
            for middle, value in self.ends(item, at).items():
                # A rule with no value of its own, such as "the owner", adds none.
                own = () if value == () else (value,)
                for end, values in self._match(rest, middle):
                    yield end, own + values
