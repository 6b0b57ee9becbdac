"""The position after a command that needs no dice."""

from engine.analysis.options import Option, commands
from engine.errors import Refused
from engine.game import apply
from engine.model.commands import Command
from engine.model.dice import NeedsDice
from engine.model.state import State

_NO_CHANGE = ("use", "note", "card", "tokens")


def position_after(seen: State, command: Command) -> State | None:
    """At the next prompt, with its events. None if the command is refused or a die comes first."""
    try:
        return apply(seen, command)[0]
    except (Refused, NeedsDice):
        return None


def changes_nothing(seen: State, command: Command) -> bool:
    """Whether an ability would be paid for and have no result, like healing an unhurt unit."""
    after = position_after(seen, command) if command.verb in ("use", "play") else None
    if after is None or after.pending != seen.pending or after.lasting != seen.lasting:
        return False
    pairs = zip(seen.units, after.units, strict=False)
    gains = any(n > was.tokens.get(name, 0) for was, now in pairs for name, n in now.tokens.items())
    return not gains and all(
        event.kind in _NO_CHANGE or (event.kind == "heal" and not event.amount)
        for event in after.events
    )


def is_pointless(seen: State, option: Option) -> bool:
    """Whether an action could do nothing however it is aimed, like seeking with nobody hidden."""
    if option.command.verb == "seek" and seen.active:
        return not any(enemy.hidden for enemy in seen.enemies(seen.active))
    return bool(option.power) and all(changes_nothing(seen, c) for c in commands(seen, option))


def life_restored(seen: State, command: Command) -> int:
    after = position_after(seen, command)
    return sum(event.amount for event in after.events if event.kind == "heal") if after else 0
