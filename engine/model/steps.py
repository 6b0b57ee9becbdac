"""What the game has still to do, as plain records, so that it can be saved at any prompt.

Tags and field names are stored in saves: never change one, and give a new field a default.
"""

from typing import ClassVar, Literal

from attrs import frozen

from engine.board.squares import Square
from engine.cards.abilities import Effect
from engine.model.records import AbilityUse, Attack


@frozen
class Step:
    tag: ClassVar[str]


@frozen
class Question(Step):
    """The game waits for a seat. Its tag is the `kind` that scripts see."""

    seat: int


@frozen
class AskDeploy(Question):
    tag = "deploy"


@frozen
class AskActivate(Question):
    tag = "activate"


@frozen
class AskAction(Question):
    tag = "action"
    unit: int


@frozen
class AskReaction(Question):
    """About `state.attack`."""

    tag = "reaction"


@frozen
class AskIntercept(Question):
    tag = "intercept"


@frozen
class AskUpkeep(Question):
    tag = "upkeep"
    unit: int
    name: str
    cost: int


@frozen
class AskOffer(Question):
    """A reaction to something other than an attack."""

    tag = "offer"
    use: AbilityUse


@frozen
class AskChoice(Question):
    tag = "choice"
    effect: Effect
    use: AbilityUse


@frozen
class AskPlace(Question):
    """Where an effect moves a unit to."""

    tag = "place"
    unit: int
    effect: Effect
    name: str


@frozen
class AskReferee(Question):
    tag = "referee"
    use: AbilityUse
    steps: tuple[str, ...] = ()


@frozen
class AskApproval(Question):
    tag = "approval"
    use: AbilityUse
    steps: tuple[str, ...] = ()


@frozen
class Phase(Step):
    """A part of the game that needs to know nothing but its name."""

    tag = "phase"
    name: Literal[
        "deployment", "next-deployment", "start", "turn", "recovery", "upkeep", "initiative",
        "next-activation", "end-turn", "poison", "engage", "reactions", "attack-roll",
        "defense-roll",
    ]  # fmt: skip


@frozen
class Do(Step):
    """A decision that was allowed, or a small thing that happens to one unit."""

    tag = "do"
    verb: str
    unit: int
    amount: int = 0
    name: str = ""
    square: Square | None = None
    gnosis: bool = False


@frozen
class ForSeat(Step):
    """A decision that concerns a seat as a whole."""

    tag = "for-seat"
    verb: str
    seat: int
    about: int | None = None
    name: str = ""


@frozen
class PayForAction(Step):
    """Pays for an active action, and counts it against the activation."""

    tag = "act"
    cost: int
    counts_as: Literal["acting", "moving", "neither"]


@frozen
class FinishAction(Step):
    """An active action and all that came of it are over."""

    tag = "done"
    names: tuple[str, ...]


@frozen
class DeclareAttack(Step):
    tag = "declare"
    attack: Attack


@frozen
class Defend(Step):
    tag = "defend"
    how: Literal["dodge", "counter"]
    guard: AbilityUse | None = None
    gnosis: bool = False
    counter_gnosis: bool = False


@frozen
class ApplyHit(Step):
    """The dice have spoken."""

    tag = "land"
    hit: bool
    damage: int
    critical: bool
    total: int


@frozen
class AnnounceAbility(Step):
    """An ability is used: its card is shown, and its limits and extra costs are counted."""

    tag = "announce"
    use: AbilityUse
    cost: int


@frozen
class FindRecipients(Step):
    """Effects with the same recipients find them."""

    tag = "spread"
    effects: tuple[Effect, ...]
    use: AbilityUse


@frozen
class ResistEffects(Step):
    tag = "resist"
    effects: tuple[Effect, ...]
    use: AbilityUse
    unit: int


@frozen
class ApplyEffect(Step):
    tag = "affect"
    effect: Effect
    use: AbilityUse
    unit: int


@frozen
class Trigger(Step):
    """Something happened to `unit`, and abilities that wait for it go off one at a time."""

    tag = "fire"
    trigger: str
    unit: int
    other: int | None = None
    square: Square | None = None
    damage: int = 0
    tags: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()
    other_square: Square | None = None
    """Where the other unit stood, should it be gone by now."""


QUESTIONS: tuple[type[Question], ...] = (
    AskDeploy, AskActivate, AskAction, AskReaction, AskIntercept, AskUpkeep, AskOffer, AskChoice,
    AskPlace, AskReferee, AskApproval,
)  # fmt: skip
_OTHERS: tuple[type[Step], ...] = (
    Phase,
    Do,
    ForSeat,
    PayForAction,
    FinishAction,
    DeclareAttack,
    Defend,
    ApplyHit,
    AnnounceAbility,
    FindRecipients,
    ResistEffects,
    ApplyEffect,
    Trigger,
)
STEPS = {kind.tag: kind for kind in QUESTIONS + _OTHERS}
