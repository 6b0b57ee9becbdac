"""Words about where a unit may be: deployment, take-off, disengage and marker."""

from typing import Literal

from engine.cards.abilities import Ability, Effect, UnitTest
from engine.cards.phrases import unit_text
from engine.cards.words import Defaults, Keys, StandingWord, TextContext, always, never, no_check
from engine.errors import require
from engine.model.arrival_steps import AskSquare
from engine.model.events import Event, event
from engine.model.markers import INFILTRATION
from engine.model.records import AbilityUse, Unit
from engine.model.state import State
from engine.rules import deployment, intangibility, markers
from engine.rules.burdens import is_escorted
from engine.rules.effect_results import InstantWord
from engine.rules.places import leave_table
from engine.rules.registry import Steps
from engine.text import counted, inches, slug

_ON_ITSELF = Defaults(to="picked", to_in_attack="self", on_in_attack="use")


class DeploymentChange(Effect, frozen=True, kw_only=True):
    change: Literal["zone", "advanced", "redeploy"] = "zone"


def _check_always_on(effect: DeploymentChange, ability: Ability) -> None:
    always_on = ability.kind == "passive" and effect.on == "use" and effect.to == "self"
    require(always_on, '"deployment" is a passive that is always on', "effects")


def _deployment_label(effect: DeploymentChange) -> str:
    units = counted(effect.amount, "unit")
    return {
        "zone": f"may deploy up to {inches(effect.amount)} outside its zone",
        "advanced": f"{units} may use Advanced Deployment",
        "redeploy": f"up to {units} may be placed again once all are deployed",
    }[effect.change]


def _deployment_summary(effect: DeploymentChange) -> str:
    return {
        "zone": f"+{inches(effect.amount)} deployment zone",
        "advanced": f"Advanced Deployment for {effect.amount}",
        "redeploy": f"redeploy {effect.amount}",
    }[effect.change]


DEPLOYMENT = StandingWord(
    name="deployment",
    keys=Keys(DeploymentChange, needs=("amount",), takes=("change",)),
    defaults=_ON_ITSELF,
    check=no_check,
    check_in_ability=_check_always_on,
    harmful=never,
    text=lambda effect, _: _deployment_label(effect),
    summary=_deployment_summary,
    traits=(),
    depends_on="recipient",
    label=_deployment_label,
    bears_on=lambda effect: f"deployment {effect.change}",
    read_by=deployment.allowance,
    may_be_secret=never,
    defensive=never,
)


class Disengage(Effect, frozen=True, kw_only=True):
    against: UnitTest | None = None


def _disengage_label(effect: Disengage) -> str:
    whom = f" from an enemy that {unit_text(effect.against)}" if effect.against else ""
    return f"needs no escape{whom}"


DISENGAGE = StandingWord(
    name="disengage",
    keys=Keys(Disengage, takes=("against",)),
    defaults=_ON_ITSELF,
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, _: _disengage_label(effect),
    summary=_disengage_label,
    traits=(),
    depends_on="recipient",
    label=_disengage_label,
    bears_on=lambda _: "disengage",
    read_by=intangibility.holds_back,
    may_be_secret=never,
    defensive=never,
)


class TakeOff(Effect, frozen=True, kw_only=True):
    in_contact: bool = False
    """It must land beside an enemy."""


@event("took-off", "move")
class TookOff(Event):
    unit: int

    def words(self) -> str:
        return f"{self.unit_name} leaves the table until next turn"


def _why_not_take_off(state: State, _effect: Effect, _use: AbilityUse, unit: Unit) -> str | None:
    """A carrier may, and leaves its relic behind."""
    return "being escorted forbids it" if is_escorted(state, unit) else None


def _take_off(state: State, effect: TakeOff, _: AbilityUse, unit: Unit) -> None:
    if is_escorted(state, unit):
        return
    state.emit(TookOff(unit.id))
    leave_table(state, unit, "landing-in-contact" if effect.in_contact else "landing")
    unit.spent = True


def _take_off_text(effect: TakeOff, _: TextContext) -> str:
    where = "beside an enemy" if effect.in_contact else "on any free square"
    return f"leaves the table, and lands {where} as the move of its activation next turn"


TAKE_OFF = InstantWord(
    name="take-off",
    keys=Keys(TakeOff, takes=("in_contact",)),
    defaults=Defaults(to="picked", to_in_attack="self", on_in_attack="after"),
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=_take_off_text,
    summary=lambda _: "fly off, land next turn",
    traits=(),
    depends_on="squares",
    result=_take_off,
    matters=lambda state, _effect, _use, unit: not is_escorted(state, unit),
    refusal=_why_not_take_off,
)


def _check_marker(effect: Effect) -> None:
    require(slug(effect.name) not in ("", INFILTRATION), "needs a name of its own", "name")


def _check_own(effect: Effect, _: Ability) -> None:
    require(effect.to == "self", '"marker" is placed by the user', "effects")


def _marker(state: State, effect: Effect, use: AbilityUse, unit: Unit) -> Steps:
    if use.ability.target != "square" or use.square is None:
        return (AskSquare(unit.seat, unit.id, "marker", effect),)
    barred = markers.why_no_marker(state, effect, use.square)
    return () if barred else (markers.placing(effect, unit.seat, use.square),)


def _why_no_marker(state: State, effect: Effect, use: AbilityUse, _: Unit) -> str | None:
    at = use.square if use.ability.target == "square" else None
    return markers.why_no_marker(state, effect, at) if at else None


def _marker_text(effect: Effect, context: TextContext) -> str:
    where = "there" if context.target == "square" else "anywhere"
    covered = "that piece of woods or rough ground"
    covered = f"all within {inches(effect.amount)}" if effect.amount else covered
    return f"puts its army's {effect.name} marker {where}, to cover {covered}"


MARKER = InstantWord(
    name="marker",
    keys=Keys(Effect, needs=("name",), takes=("amount",)),
    defaults=Defaults(to="self", to_in_attack="self", on_in_attack="after"),
    check=_check_marker,
    check_in_ability=_check_own,
    harmful=never,
    text=_marker_text,
    summary=lambda effect: f"{effect.name} marker",
    traits=(),
    depends_on="squares",
    result=_marker,
    matters=always,
    refusal=_why_no_marker,
)
