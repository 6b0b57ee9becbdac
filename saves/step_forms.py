"""How each kind of step is named in a save. Never change a name: add a row for a new step."""

from engine.model import arrival_steps, objective_steps, proposals, referee_steps, steps
from engine.model.step_types import step_types
from engine.model.steps import Question, Step
from saves import values
from saves.codec import Codec
from saves.errors import Fault, at
from saves.files import Table

Kinds = dict[str, type[Step]]

_BY_TAG: Kinds = {
    **{kind.tag: kind for kind in step_types() if issubclass(kind, Question)},
    "act": steps.PayForAction,
    "done": steps.FinishAction,
    "declare": steps.DeclareAttack,
    "defend": steps.Defend,
    "land": steps.ApplyHit,
    "finish-attack": steps.FinishAttack,
    "announce": steps.AnnounceAbility,
    "spread": steps.FindRecipients,
    "resist": steps.ResistEffects,
    "affect": steps.ApplyEffect,
    "fire": steps.Trigger,
    "set-order": steps.SetOrder,
    "set-gnosis-order": steps.SetGnosisOrder,
    "set-armed": steps.SetCardArmed,
    "claim": objective_steps.ClaimFlag,
    "lift": objective_steps.LiftRelic,
    "infiltrate": arrival_steps.Infiltrate,
    "place-marker": arrival_steps.PlaceMarker,
    "arrive-from-marker": arrival_steps.ArriveFromMarker,
    "come-down": arrival_steps.Land,
    "loosen-bind": arrival_steps.LoosenBind,
    "resolve-stability": arrival_steps.ResolveStability,
    "judge": referee_steps.JudgeSteps,
    "stat-by-hand": referee_steps.ChangeStatByHand,
    "beyond-range": referee_steps.NoteBeyondRange,
    "roll-dice": proposals.RollDice,
    "keep-dice": proposals.KeepDice,
    "reroll-dice": proposals.RerollDice,
    "lose-life": proposals.LoseLife,
    "remove-unit": proposals.RemoveUnit,
    "after-removal": proposals.AfterRemoval,
    "resolve-attack-roll": proposals.ResolveAttackRoll,
    "resolve-defense-roll": proposals.ResolveDefenseRoll,
    "resolve-resistance": proposals.ResolveResistance,
    "resolve-table": proposals.ResolveTable,
    "resolve-doom": proposals.ResolveDoom,
    "resolve-escape": proposals.ResolveEscape,
    "resolve-seek": proposals.ResolveSeek,
    "resolve-roll-by-hand": proposals.ResolveRollByHand,
    "resolve-roll-off": proposals.ResolveRollOff,
}
_PHASES: Kinds = {
    "deployment": steps.StartDeployment,
    "next-deployment": steps.NextDeployment,
    "start": steps.StartGame,
    "turn": steps.StartTurn,
    "recovery": steps.Recovery,
    "upkeep": steps.Upkeep,
    "initiative": steps.Initiative,
    "next-activation": steps.NextActivation,
    "end-turn": steps.EndTurn,
    "poison": steps.CollectPoison,
    "engage": steps.StartExchange,
    "reactions": steps.OfferReactions,
    "attack-roll": steps.RollAttack,
    "defense-roll": steps.RollDefense,
}
_FOR_UNITS: Kinds = {
    "activate": steps.ActivateUnit,
    "end": steps.EndActivation,
    "reveal": steps.RevealUnit,
    "poison-takes": steps.TakePoison,
    "wear-off": steps.WearOffStates,
    "doom": steps.RollDoom,
    "deploy": steps.DeployUnit,
    "move": steps.MoveUnit,
    "pay": steps.PayAp,
    "intercept": steps.Intercept,
    "escape": steps.RollEscape,
    "seek": steps.RollSeek,
    "owe": steps.OweUpkeep,
    "keep": steps.PayUpkeep,
    "drop": steps.DropUpkeep,
    "answered": steps.RecordReaction,
    "chose": steps.AnnounceChoice,
    "hand-hide": referee_steps.HideByHand,
    "hand-remove": referee_steps.RemoveByHand,
    "hand-roll": referee_steps.RollByHand,
    "hand-life": referee_steps.ChangeLifeByHand,
    "hand-ap": referee_steps.ChangeApByHand,
    "hand-tokens": referee_steps.ChangeTokensByHand,
    "hand-state": referee_steps.SetStateByHand,
    "hand-bring": referee_steps.BringInByHand,
    "hand-return": referee_steps.BringBackByHand,
}
_FOR_SEATS: Kinds = {
    "concede": steps.Concede,
    "deploy-auto": steps.DeployAutomatically,
    "take-hand": referee_steps.StartByHand,
    "hand-done": referee_steps.FinishByHand,
}
_SHARED_TAGS = {
    "phase": ("name", _PHASES),
    "do": ("verb", _FOR_UNITS),
    "for-seat": ("verb", _FOR_SEATS),
}
"""Tags that several kinds share, each with the key that tells them apart."""
_STORED_KEYS: dict[type[Step], dict[str, str]] = {steps.MoveUnit: {"how": "name"}}
"""Fields that are stored under another name."""

_HEADINGS: dict[type[Step], Table] = {kind: {"step": tag} for tag, kind in _BY_TAG.items()} | {
    kind: {"step": tag, key: word}
    for tag, (key, kinds) in _SHARED_TAGS.items()
    for word, kind in kinds.items()
}


def check_complete() -> None:
    """Raise TypeError, naming the step, if one could not be saved."""
    for kind in step_types():
        if kind not in _HEADINGS:
            raise TypeError(f"the step {kind.__name__} has no row in saves/step_forms.py")


def write_step(codec: Codec, step: Step) -> Table:
    stored = _STORED_KEYS.get(type(step), {})
    fields = {stored.get(name, name): value for name, value in codec.write_record(step).items()}
    return _HEADINGS[type(step)] | fields


def read_step(codec: Codec, table: object) -> Step:
    if not isinstance(table, dict):
        raise Fault(f"must be a table, not {values.described(table)}")
    keys = {key.lower(): value for key, value in table.items()}
    with at("step"):
        tag = values.one_of(keys.pop("step", ""), [*_BY_TAG, *_SHARED_TAGS])
    if tag in _SHARED_TAGS:
        key, kinds = _SHARED_TAGS[tag]
        with at(key):
            kind = kinds[values.one_of(keys.pop(key, ""), kinds)]
    else:
        kind = _BY_TAG[tag]
    fields = {stored: name for name, stored in _STORED_KEYS.get(kind, {}).items()}
    return codec.read_record({fields.get(key, key): value for key, value in keys.items()}, kind)


check_complete()
