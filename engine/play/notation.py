"""Commands as text: `VERB ARGS [with OPTION...]`. What `write` gives, `read` takes back."""

import re
from collections.abc import Callable

from engine import limits
from engine.board.squares import Square, is_square, square
from engine.errors import NotUnderstood, Refused, suggest
from engine.model.commands import Command
from engine.model.state import State
from engine.rules.ability_commands import names_of, powers_at
from engine.text import listed, printable, slug

FORMS = {
    "deploy": "UNIT SQUARE", "activate": "UNIT", "end": "", "walk": "SQUARE", "run": "SQUARE",
    "charge": "UNIT [SQUARE]", "attack": "UNIT", "seek": "", "escape": "",
    "use": "ABILITY [TARGET...]", "play": "CARD [TARGET...]", "dodge": "", "counter": "",
    "pass": "", "concede": "", "intercept": "UNIT [SQUARE]", "keep": "[ABILITY]",
    "drop": "[ABILITY]", "choose": "OPTION", "place": "[UNIT] SQUARE", "order": "UNIT|all ORDER",
    "gnosis": "ROLL on|off", "arm": "CARD", "disarm": "CARD", "life": "UNIT CHANGE",
    "ap": "UNIT CHANGE", "stat": "UNIT STAT CHANGE", "state": "UNIT STATE LEVEL", "hide": "UNIT",
    "reveal": "UNIT", "bring": "UNIT|CHARACTER SQUARE", "remove": "UNIT", "roll": "",
    "strike": "UNIT", "done": "", "approve": "", "reject": "", "claim": "SQUARE", "lift": "SQUARE",
    "infiltrate": "UNIT", "tokens": "UNIT NAME CHANGE",
}  # fmt: skip
"""What follows each verb."""

_SPELLINGS = {"counterattack": "counter", "defence": "defense", "armour": "armor", "pay": "keep"}
_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")
_LABEL = re.compile(r"[0-9][a-z]")


def write(state: State, command: Command) -> str:
    verb, name, amount = command.verb, command.name, command.amount
    unit = "" if command.target is None else state.units[command.target].label
    at, options = str(command.square or ""), command.options
    if verb in ("use", "play"):
        owner = "" if command.user is None else f"{state.units[command.user].label}:"
        words = [owner + name, unit, at]
        options = options if amount is None else (str(amount), *options)
    elif verb == "gnosis":
        words = [name, "on" if amount else "off"]
    elif verb == "order":
        words = [unit or "all", name]
    else:
        number = "" if amount is None else str(amount) if verb == "state" else f"{amount:+}"
        words = [unit, name, number, at]
    return " ".join(word for word in (verb, *words, "with" if options else "", *options) if word)


def read(state: State, text: str, seat: int | None = None) -> Command:
    """Raises NotUnderstood for a line that is no command, and Refused for a missing unit."""
    if len(text) > limits.LONGEST_COMMAND:
        raise NotUnderstood(f"a command has at most {limits.LONGEST_COMMAND} characters")
    words = printable(text).lower().replace("−", "-").split()
    if not words:
        raise NotUnderstood("the command is empty")
    verb = _SPELLINGS.get(words[0], words[0])
    if verb not in FORMS:
        raise NotUnderstood(f'"{verb}" is not a command{suggest(verb, FORMS)}')
    seat = seat or (state.pending.seat if state.pending else 0)
    reader = _CommandReader(state, seat, verb, words[1:])
    command = _READERS.get(verb, _CommandReader.by_form)(reader)
    if reader.words:
        raise reader.misread()
    return command


def find_unit(state: State, word: str) -> int:
    """The unit named by a label, a square, or a character's name that only one unit has."""
    word = word.strip().lower()
    at = square(word) if is_square(word) else None
    for unit in state.units:
        if unit.label == word or (at and unit.at == at):
            return unit.id
    name = slug(word)
    named = [unit for unit in state.units if slug(unit.character.card_id) == name]
    named = named or [unit for unit in state.units if slug(unit.character.name) == name]
    named = [unit for unit in named if unit.life] or named
    if len(named) == 1:
        return named[0].id
    if named:
        raise Refused(f"{word} could be {listed((unit.label for unit in named), 'or')}")
    if at:
        raise Refused(f"there is no unit at {word}")
    known = [unit.character.card_id for unit in state.units]
    raise Refused(f'there is no unit "{printable(word)}"{suggest(word, known)}')


class _CommandReader:
    """Takes a command's words from the front."""

    def __init__(self, state: State, seat: int, verb: str, words: list[str]) -> None:
        self.state, self.seat, self.verb, self.words = state, seat, verb, words

    def misread(self) -> NotUnderstood:
        return NotUnderstood(f"the form is: {self.verb} {FORMS[self.verb]}".strip())

    def take(self) -> str:
        if not self.words:
            raise self.misread()
        return self.words.pop(0)

    def options(self) -> tuple[str, ...]:
        """Remove the words that follow `with`, and return them."""
        if "with" not in self.words:
            return ()
        place = self.words.index("with")
        self.words, options = self.words[:place], self.words[place + 1 :]
        if not options:
            raise NotUnderstood('"with" needs an option after it, as in: with gnosis')
        return tuple(options)

    def name(self, known: set[str]) -> str:
        """The longest run of words that spells a known name, or else the next word."""
        for length in range(len(self.words), 1, -1):
            if (name := slug(" ".join(self.words[:length]))) in known:
                del self.words[:length]
                return name
        word = self.take()
        return slug(word) or word

    def unit(self) -> int:
        return find_unit(self.state, self.name({slug(u.character.name) for u in self.state.units}))

    def square(self) -> Square:
        return square(self.take())

    def number(self) -> int:
        if not _NUMBER.fullmatch(word := self.take()):
            raise NotUnderstood(f'"{word}" is not a number')
        return int(word)

    def by_form(self) -> Command:
        options = self.options()
        target = at = amount = None
        name = ""
        for part in FORMS[self.verb].split():
            if part == "UNIT" or (part == "[UNIT]" and len(self.words) > 1):
                target = self.unit()
            elif part == "SQUARE" or (part == "[SQUARE]" and self.words):
                at = self.square()
            elif part in ("CHANGE", "LEVEL"):
                amount = self.number()
            elif part == "NAME":
                name = slug(self.take())
            elif part in ("STAT", "STATE"):
                word = self.take()
                name = slug(_SPELLINGS.get(word, word))
        return Command(self.verb, target, at, name, amount, options=options)

    def named(self) -> Command:
        """The rest of the line is one name."""
        name, self.words = slug(" ".join(self.words)), []
        if not name and "[" not in FORMS[self.verb]:
            raise self.misread()
        return Command(self.verb, name=name)

    def deploy(self) -> Command:
        if self.words == ["auto"]:
            return Command(self.verb, name=self.take())
        return self.by_form()

    def order(self) -> Command:
        target = None if self.words[:1] == ["all"] and self.take() else self.unit()
        return self.named()._replace(target=target)

    def gnosis(self) -> Command:
        name, switch = self.take(), self.take()
        if switch not in ("on", "off"):
            raise self.misread()
        return Command(self.verb, name=name, amount=int(switch == "on"))

    def bring(self) -> Command:
        if len(self.words) == 2 and _LABEL.fullmatch(self.words[0]):
            return Command(self.verb, self.unit(), self.square())
        if len(self.words) < 2:
            raise self.misread()
        at = square(self.words.pop())
        return self.named()._replace(square=at)

    def ability(self) -> Command:
        state, user = self.state, None
        if (
            self.words
            and _LABEL.fullmatch(self.words[0].partition(":")[0])
            and ":" in self.words[0]
        ):
            owner, _, self.words[0] = self.words[0].partition(":")
            user = find_unit(state, owner)
        own = [
            u for unit in state.units if unit.seat == self.seat for u in state.index.powers[unit.id]
        ]
        # Where two abilities share a name, the one that is meant comes last, and so wins.
        likely = powers_at(state, state.pending) if state.pending else []
        own += [
            u
            for u in reversed(likely)
            if user in (None, u.user) and state.units[u.user].seat == self.seat
        ]
        powers = {name: use for use in own for name in names_of(state, use, self.verb)}
        name = self.name(set(powers))
        options = self.options()
        amounts = [int(word) for word in options if _NUMBER.fullmatch(word)]
        if len(amounts) > 1:
            raise NotUnderstood("give one amount")
        target = at = None
        if name not in powers:
            self.words = []  # the rules say what is wrong with the name
        elif self.words and is_square(self.words[0]) and powers[name].ability.target == "square":
            at = self.square()
        elif self.words:
            target = self.unit()
            at = self.square() if self.words else None
        options = tuple(word for word in options if not _NUMBER.fullmatch(word))
        return Command(self.verb, target, at, name, amounts[0] if amounts else None, user, options)


_READERS: dict[str, Callable[[_CommandReader], Command]] = {
    "use": _CommandReader.ability,
    "play": _CommandReader.ability,
    "deploy": _CommandReader.deploy,
    "order": _CommandReader.order,
    "gnosis": _CommandReader.gnosis,
    "bring": _CommandReader.bring,
    **dict.fromkeys(("keep", "drop", "choose", "arm", "disarm"), _CommandReader.named),
}
