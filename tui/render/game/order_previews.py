"""The previews that only the game screen has: a move with its attack, and what a move opens up."""

from engine.analysis.approaches import Approach, PossibleHit
from engine.game import why_not
from engine.model.state import State
from engine.text import percent
from tui.control.game.orders import refused_attack
from tui.control.game.selection import Selection
from tui.render.game.marks import hits_from_there
from tui.render.game.threat_map import threat_words
from tui.render.previews import Preview, preview


def order_preview(view: State, order: Approach) -> Preview:
    if not (order.move and order.after_move and view.active):
        return preview(view, order.command)
    move, blow = preview(view, order.move), preview(order.after_move, order.command)
    cost = view.active.ap - order.after_move.units[view.active.id].ap
    action = order.option.label if order.option and order.option.power else "attack"
    amount_and_odds = blow.headline.rpartition(" (")[2]
    gnosis = " with Gnosis" * bool(order.command.options)
    whom = view.units[order.command.target or 0].label.upper()
    headline = f"{order.move.verb.title()} to {order.move.square} and {action} {whom}{gnosis}"
    kept = (warning for warning in move.warnings if warning.startswith("poison"))
    return blow._replace(
        headline=f"{headline} ({f'{cost}+' * bool(cost)}{amount_and_odds}",
        odds=(*blow.odds, *move.odds),
        warnings=(*blow.warnings, *kept),
    )


def move_preview(selection: Selection, view: State, found: Preview) -> Preview:
    """A move's preview, with whom the unit could hit from there and who could hit it."""
    command, notes = selection.command(), list(found.odds)
    assert command and command.square
    if hits := hits_from_there(selection):
        notes.append(f"From there: {_hits_in_words(hits)}.")
    if selection.threat:
        notes.append(threat_words(selection, command.square))
    headline, enemy = found.headline, view.unit_at(selection.cursor)
    if command.square != selection.cursor and not selection.hinted:
        goal = f"toward {enemy.label.upper()}" if enemy else "as near as it gets"
        headline = headline.replace(f" to {command.square}:", f" to {command.square}, {goal}:")
        if enemy and view.active:
            reason = why_not(view, refused_attack(view, view.active, enemy)) or ""
            reason = reason.replace(enemy.name, "it").removeprefix("it is ")
            notes.append(f"Cannot hit it: {reason}.")
    return found._replace(headline=headline, odds=tuple(notes))


def _hits_in_words(hits: list[PossibleHit]) -> str:
    """As in "attack 2G 70%, 2R 60%; Dart on 2H 50%". A lone enemy has its name."""
    by_attack: dict[str, list[str]] = {}
    for hit in hits:
        how = f"{hit.option.label} on" if hit.option.power else "attack"
        whom = hit.enemy.label.upper() if len(hits) > 1 else hit.enemy.name
        by_attack.setdefault(how, []).append(f"{whom} {percent(hit.chance)}")
    return "; ".join(f"{how} {', '.join(targets)}" for how, targets in by_attack.items())
