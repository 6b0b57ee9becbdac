"""Which positions in the middle of an exchange have one future, so a forecast may join them."""

from collections.abc import Hashable, Iterable, Iterator

from engine.cards.abilities import Effect
from engine.cards.vocabulary import GROUPS, PHASES
from engine.pieces import Attack, Use
from engine.state import State
from engine.steps import Affect, Declare, Do, Fire, Resist, Spread, Step


class Futures:
    def __init__(self, start: State) -> None:
        self._everyone = range(len(start.units))
        self._focus = {number for a in start.attacks for number in (a.attacker, a.target)}
        self._focus |= {start.activation.unit} if start.activation else set()
        self._heard_by: dict[int, set[int]] = {}
        """Those that may be touched by the abilities that wait for something to befall a unit."""
        for (trigger, unit), uses in start.index.listeners.items():
            for use in uses if trigger not in PHASES else ():
                effects = [e for e in use.ability.effects if trigger in (e.on, use.ability.trigger)]
                self._heard_by.setdefault(unit, set()).update(self._reached(use, effects))

    def key(self, state: State) -> Hashable:
        """Of a unit that nothing more can touch, only its square counts."""
        involved = set(self._focus)
        for attack in state.attacks:
            involved.update(self._in_attack(attack))
        for step in state.stack:
            involved.update(self._in_step(step))
        involved.update(*[self._heard_by.get(unit, ()) for unit in involved])
        units = tuple(
            (
                u.at,
                u.life,
                u.ap,
                u.hidden,
                u.spent,
                u.poison_due,
                *u.states.items(),
                *u.tokens.items(),
            )
            if u.id in involved or u.poison_due
            else u.at
            for u in state.units
        )
        used = (*state.used_this_turn.items(), *state.used_this_game.items())
        left = (*(held.discarded for held in state.cards), *(s.gnosis for s in state.seats))
        return tuple(state.stack), state.attacks, state.activation, state.lasting, units, used, left

    def _in_step(self, step: Step) -> Iterator[int]:
        if isinstance(step, Do | Fire | Affect | Resist):
            yield step.unit
        if isinstance(step, Declare):
            yield from self._in_attack(step.attack)
        elif isinstance(step, Fire) and step.other is not None:
            yield step.other
        elif isinstance(step, Spread):
            yield from self._reached(step.use, step.effects)
        elif isinstance(step, Affect | Resist):
            yield from self._carried(step.use)

    def _in_attack(self, attack: Attack) -> Iterator[int]:
        yield from (attack.attacker, attack.target)
        for use in filter(None, (attack.use, attack.guard)):
            yield from (
                self._carried(use) if attack.follow_up else self._reached(use, use.ability.effects)
            )

    def _carried(self, use: Use) -> Iterable[int]:
        """By the effects that may come again with each victim."""
        effects = use.ability.effects
        again = [e for e in effects if e.options or e.on not in ("use", "after")]
        return self._reached(use, [e for e in again if e.do not in ("blast", "attack")])

    def _reached(self, use: Use, effects: Iterable[Effect]) -> Iterable[int]:
        if any((e.to in GROUPS and not e.aura) or e.options for e in effects):
            return self._everyone
        return [use.user] if use.target is None else [use.user, use.target]
