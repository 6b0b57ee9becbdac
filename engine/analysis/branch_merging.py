"""Finds positions in mid-exchange that will play out alike, so that a forecast may merge them.

Without this, a blast on six units would branch on every combination of their wounds.
"""

from collections.abc import Hashable, Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from engine.cards.abilities import Condition, Effect
from engine.cards.vocabulary import GROUPS, PHASES
from engine.model.proposals import (
    Harm,
    KeepDice,
    RerollDice,
    ResolveResistance,
    ResolveTable,
    ResolveUnitRoll,
    Roll,
)
from engine.model.records import AbilityUse, Attack, Unit
from engine.model.state import State
from engine.model.steps import (
    ApplyEffect,
    AskOffer,
    DeclareAttack,
    FindRecipients,
    ResistEffects,
    Step,
    TakePoison,
    Trigger,
    UnitStep,
)
from engine.rules.interrupts import innermost, interrupter_units
from engine.rules.rolls import kept_and_rerolled

_ABOUT_A_UNIT = (
    UnitStep,
    Trigger,
    ApplyEffect,
    ResistEffects,
    ResolveResistance,
    ResolveUnitRoll,
    Harm,
)


class _Needs(Struct):
    """The parts of a position that the rest of the exchange may read."""

    units: set[int] = field(default_factory=set)
    everyone: bool = False
    squares: bool = False
    """Whether it matters where the other units stand."""

    def add(self, other: "_Needs") -> None:
        self.units |= other.units
        self.everyone |= other.everyone
        self.squares |= other.squares

    def effects(self, use: AbilityUse, effects: Iterable[Effect]) -> None:
        self.units.update(n for n in (use.user, use.target) if n is not None)
        self.squares |= _asks_if_engaged(use.ability.when)
        self.everyone |= _asks_of_others(use.ability.when)
        for effect in effects:
            self.everyone |= effect.word.depends_on == "everything"
            self.everyone |= _asks_of_others(effect.when)
            self.everyone |= effect.to in GROUPS and not effect.aura
            self.squares |= _depends_on_squares(effect)

    def step(self, step: Step) -> None:
        if isinstance(step, Roll):
            step = step.then
        self.everyone |= isinstance(step, ResolveTable)
        if isinstance(step, _ABOUT_A_UNIT):
            self.units.add(step.unit)
        if isinstance(step, DeclareAttack):
            self.attack(step.attack)
        elif isinstance(step, Trigger) and step.other is not None:
            self.units.add(step.other)
        elif isinstance(step, Harm) and step.by is not None:
            self.units.add(step.by)
        elif isinstance(step, UnitStep | ResolveUnitRoll):
            self.squares |= not isinstance(step, TakePoison)
        elif isinstance(step, FindRecipients):
            self.effects(step.use, step.effects)
        elif isinstance(step, ApplyEffect | ResistEffects | ResolveResistance):
            effects = (step.effect,) if isinstance(step, ApplyEffect) else step.effects
            self.squares |= any(map(_depends_on_squares, effects))
            self.everyone |= any(e.word.depends_on == "everything" for e in effects)
            self.carried(step.use)

    def attack(self, attack: Attack) -> None:
        self.units.update((attack.attacker, attack.target))
        self.squares |= attack.total is None
        if attack.guard:
            self.effects(attack.guard, attack.guard.ability.effects)
        if attack.use and attack.follow_up:
            self.carried(attack.use)
        elif attack.use:
            self.effects(attack.use, attack.use.ability.effects)

    def carried(self, use: AbilityUse) -> None:
        """The effects that may come again with each victim."""
        again = [
            e
            for e in use.ability.effects
            if e.on != "after" and not {"spreads", "repeats"}.intersection(e.word.traits)
        ]
        self.effects(use, [e for e in again if e.on != "use" or e.to not in GROUPS])


def _depends_on_squares(effect: Effect) -> bool:
    only = Condition(user=effect.only) if effect.only else None
    return (
        effect.word.depends_on != "recipient"
        or _asks_if_engaged(effect.when)
        or _asks_if_engaged(only)
    )


def _asks_of_others(when: Condition | None) -> bool:
    return bool(when and (when.friend or when.friend_is or when.nearest))


def _asks_if_engaged(when: Condition | None) -> bool:
    tests = (when.user, when.other) if when else ()
    return any(
        test and (test.near_marker or "engaged" in test.status + test.not_status) for test in tests
    )


class BranchMerger:
    def __init__(self, start: State) -> None:
        self._start = start
        self._focus = {number for a in start.attacks for number in (a.attacker, a.target)}
        self._focus |= {start.activation.unit} if start.activation else set()
        if isinstance(start.pending, AskOffer):
            self._focus.add(start.pending.use.user)
        self._by_unit: dict[int, _Needs] = {}
        self._closures: dict[frozenset[int], _Needs] = {}

    def key(self, state: State) -> Hashable:
        needs = self._needs(state)
        units = tuple(
            _unit_key(unit)
            if needs.everyone or unit.id in needs.units or unit.poison_due
            else needs.squares and unit.at
            for unit in state.units
        )
        # The game ends, and the exchange with it, when a side's last unit falls.
        safe = frozenset(
            u.side for u in state.units if u.keeps_side_in_game and u.id not in needs.units
        )
        used = (*state.used_this_turn.items(), *state.used_this_game.items())
        left = (
            *((held.discarded, held.holder) for held in state.cards),
            *(s.gnosis for s in state.seats),
        )
        under_way = (_stack_key(state), _attacks_key(state), state.activation, state.lasting)
        return under_way, state.triggers, units, safe, used, left, state.objectives, state.markers

    def _needs(self, state: State) -> _Needs:
        needs = _Needs(set(self._focus))
        for attack in state.attacks:
            needs.attack(attack)
        for step in state.stack:
            needs.step(step)
        needs.squares |= any(_depends_on_squares(held.effect) for held in state.lasting)
        needs.everyone |= any(_asks_of_others(held.effect.when) for held in state.lasting)
        if len(state.units) > len(self._start.units):  # a new unit's abilities are not indexed here
            needs.everyone = True
            return needs
        needs.add(self._closure(frozenset(needs.units)))
        groups = interrupter_units(state)
        while reached := [units for units in groups if units & needs.units]:
            groups = [units for units in groups if units not in reached]
            needs.add(self._closure(frozenset(needs.units.union(*reached))))
            needs.squares = True
        return needs

    def _closure(self, units: frozenset[int]) -> _Needs:
        """What these units' abilities need, and in turn those of each unit that they involve."""
        if units not in self._closures:
            needs = self._closures[units] = _Needs(set(units))
            asked: set[int] = set()
            while fresh := needs.units - asked:
                asked |= fresh
                for unit in fresh:
                    needs.add(self._needs_of_abilities(unit))
        return self._closures[units]

    def _needs_of_abilities(self, unit: int) -> _Needs:
        """What the passives that bear on a unit need, and the abilities that it can trigger."""
        if unit not in self._by_unit:
            index, needs = self._start.index, self._by_unit.setdefault(unit, _Needs())
            for entries in index.standing[unit].values():
                for effect, use, _ in entries:
                    needs.effects(use, [effect])
            for (trigger, heard), uses in index.listeners.items():
                for use in uses if heard == unit and trigger not in (*PHASES, "activation") else ():
                    # A forecast declines every reaction.
                    needs.effects(use, [e for e in use.ability.effects if e.on == trigger])
        return self._by_unit[unit]


def _stack_key(state: State) -> Hashable:
    """Of the dice about to be re-rolled, only their number matters."""
    step = state.stack[-1]
    if not (isinstance(step, RerollDice) and (rolled := innermost(state, KeepDice))):
        return tuple(state.stack)
    kept, dropped = kept_and_rerolled(rolled.dice, step)
    rest = [replace(rolled, dice=kept) if other is rolled else other for other in state.stack[:-1]]
    return *rest, len(dropped)


def _attacks_key(state: State) -> Hashable:
    """Once an attack's dice stand, only the highest matters."""
    return tuple([a._replace(dice=(max(a.dice),)) if a.dice else a for a in state.attacks])


def _unit_key(unit: Unit) -> Hashable:
    marks = (*unit.states.items(), *unit.tokens.items())
    return (
        unit.at,
        unit.life,
        unit.ap,
        unit.hidden,
        unit.spent,
        unit.poison_due,
        unit.waits_for,
        marks,
    )
