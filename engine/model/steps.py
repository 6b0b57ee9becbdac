"""What the game has still to do, as plain records, so that it can be saved at any prompt.

A new step needs a handler in `engine/rules/` and a row in `saves/step_forms.py`; nothing loads
until it has both. Field names are stored in saves: never change one, and give a new one a default.
"""

from typing import ClassVar, Literal, dataclass_transform

from msgspec import Struct

from engine.board.squares import Square
from engine.cards.abilities import Effect
from engine.model.records import AbilityUse, Attack, GnosisRoll, ReactionOrder

MoveVerb = Literal["steps", "walks", "runs", "moves", "teleports", "is placed"]
UpkeepOrder = Literal["keep", "ask-upkeep"]


@dataclass_transform(frozen_default=True)  # tells mypy that subclasses are frozen too
class Step(Struct, frozen=True):
    """One thing to do."""


class Question(Step):
    """The game waits for a seat. Its tag is the `kind` that scripts see."""

    tag: ClassVar[str]
    seat: int


class AskDeploy(Question):
    tag = "deploy"


class AskActivate(Question):
    tag = "activate"


class AskAction(Question):
    tag = "action"
    unit: int


class AskReaction(Question):
    """About `state.attack`."""

    tag = "reaction"


class AskIntercept(Question):
    tag = "intercept"


class AskUpkeep(Question):
    tag = "upkeep"
    unit: int
    name: str
    cost: int


class AskOffer(Question):
    """A reaction to something other than an attack."""

    tag = "offer"
    use: AbilityUse


class AskChoice(Question):
    tag = "choice"
    effect: Effect
    use: AbilityUse
    units: tuple[int, ...] = ()  # the targets that the first options stand for, if any


class AskPlace(Question):
    """Where an effect moves a unit to."""

    tag = "place"
    unit: int
    effect: Effect
    name: str
    centre: Square | None = None  # if given, the unit must end within `radius` of it
    radius: int = 0


class AskReferee(Question):
    tag = "referee"
    use: AbilityUse
    steps: tuple[str, ...] = ()
    """What has been done so far, in words for the players. No rule reads them."""


class AskApproval(Question):
    tag = "approval"
    use: AbilityUse
    steps: tuple[str, ...] = ()


class StartDeployment(Step):
    """Rolls for the order of deployment."""


class NextDeployment(Step):
    """Finds the next seat with a unit to place."""


class StartGame(Step):
    """Records the opening scores."""


class StartTurn(Step):
    """Begins the next turn."""


class Recovery(Step):
    """Units on the table regain AP and become ready."""


class Upkeep(Step):
    """States wear off, and upkeep falls due."""


class Initiative(Step):
    """Decides the order in which the seats act this turn."""


class NextActivation(Step):
    """Finds the next seat with a ready unit."""


class EndTurn(Step):
    """Ends the turn's effects and, after the last turn, the game."""


class CollectPoison(Step):
    """Poison takes life for the AP that were paid."""


class StartExchange(Step):
    """A charger moves in, and the effects that come before the roll go off."""


class OfferReactions(Step):
    """Asks the target's side whether it reacts."""


class RollAttack(Step):
    """Proposes the attack roll."""


class RollDefense(Step):
    """Proposes the dodge roll, if there is one."""


class UnitStep(Step):
    """A step about one unit."""

    unit: int


class ActivateUnit(UnitStep):
    """Its activation begins."""


class EndActivation(UnitStep):
    """It becomes spent."""


class RevealUnit(UnitStep):
    """It comes out of hiding."""


class TakePoison(UnitStep):
    """It loses the life that poison is due."""


class WearOffStates(UnitStep):
    """Each of its states loses a level."""


class RollDoom(UnitStep):
    """Proposes its doom roll."""


class DeployUnit(UnitStep):
    square: Square


class MoveUnit(UnitStep):
    square: Square
    how: MoveVerb


class PayAp(UnitStep):
    """Pays for a reaction, or for an ability used outside the unit's own actions."""

    amount: int = 0


class Intercept(UnitStep):
    square: Square
    amount: int = 0
    """Its cost in AP."""


class RollEscape(UnitStep):
    gnosis: bool = False


class RollSeek(UnitStep):
    gnosis: bool = False


class UpkeepStep(UnitStep):
    """A step about the ability called `name`, which costs `amount` AP to keep up."""

    name: str
    amount: int = 0


class OweUpkeep(UpkeepStep):
    """Asks whether to pay, or drops an ability that cannot be paid for."""


class PayUpkeep(UpkeepStep):
    """The ability stays in effect."""


class DropUpkeep(UpkeepStep):
    """The ability's effects end."""


class RecordReaction(UnitStep):
    """Notes that an ability has answered this attack, so that it cannot do so again."""

    name: str
    """The `AbilityUse.key`."""


class AnnounceChoice(UnitStep):
    name: str
    """The option's."""


class SeatStep(Step):
    """A step about one seat."""

    seat: int


class Concede(SeatStep):
    """The seat's units leave the game."""


class DeployAutomatically(SeatStep):
    """From now on the seat's units are placed for it, each when its go comes."""


class SetOrder(SeatStep):
    """Gives a unit a standing order for its reactions or its upkeep."""

    unit: int
    order: Literal[ReactionOrder, UpkeepOrder]


class SetGnosisOrder(SeatStep):
    roll: GnosisRoll
    spend: bool


class SetCardArmed(SeatStep):
    card: int
    armed: bool


class PayForAction(Step):
    """Pays for an active action, and counts it against the activation."""

    cost: int
    counts_as: Literal["acting", "moving", "neither"]


class FinishAction(Step):
    """Ends an active action, after everything that it set off."""

    names: tuple[str, ...]


class DeclareAttack(Step):
    attack: Attack


class Defend(Step):
    how: Literal["dodge", "counter"]
    guard: AbilityUse | None = None
    gnosis: bool = False
    counter_gnosis: bool = False


class ApplyHit(Step):
    """The attack and dodge dice have been rolled, with this result."""

    hit: bool
    damage: int
    critical: bool
    total: int
    die: int = 0  # the attack's, where a sweep shares it


class FinishAttack(Step):
    """Closes an attack once its damage has been applied, and sets off what follows from it."""

    hit: bool
    total: int
    square: Square
    """Where the target stood."""
    lost: int = 0
    """The life that the target lost in the end."""
    removed: bool = False
    die: int = 0


class AnnounceAbility(Step):
    """An ability is used: its card is shown, and its limits and extra costs are counted."""

    use: AbilityUse
    cost: int


class FindRecipients(Step):
    """Finds the units reached by some effects that have the same recipients."""

    effects: tuple[Effect, ...]
    use: AbilityUse


class ResistEffects(Step):
    effects: tuple[Effect, ...]
    use: AbilityUse
    unit: int


class ApplyEffect(Step):
    effect: Effect
    use: AbilityUse
    unit: int


class Trigger(Step):
    """Something happened to `unit`, and abilities that wait for it go off one at a time."""

    trigger: str
    unit: int
    other: int | None = None
    square: Square | None = None
    damage: int = 0
    tags: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()
    other_square: Square | None = None
    """Where the other unit stood, should it be gone by now."""
    cause: str = ""
