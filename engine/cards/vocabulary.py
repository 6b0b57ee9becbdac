"""The names that cards are written in, apart from the effect words. docs/cards.md explains each."""

from typing import Literal, get_args

Faction = Literal["light", "dark", "unaligned"]
Class = Literal["warrior", "mystic", "prowler"]
Role = Literal["leader", "agent"]
Rules = Literal["basic", "full"]
CardKind = Literal["equipment", "power", "plot", "team", "organization"]
Size = Literal["small", "medium", "large"]
UnitKind = Literal["summon", "summoner", "gear"]
Affinity = Literal["light", "dark", "void", "fire", "water", "earth", "air"]
OptionKind = Literal["pilot", "upgrade", "leader"]
PerkRule = Literal["discount", "free-upgrades", "more-upgrades", "card-points", "more-cards"]
ORGANIZATIONS = ("empire", "church", "azur-alliance", "samael", "wissenschaft")

HelpfulState = Literal["haste", "shield", "protection", "healing"]
HarmfulState = Literal["slow", "poison", "blind", "seal", "paralyzed", "doom", "berserk"]
StateName = Literal[HelpfulState, HarmfulState]
StateGroup = Literal[StateName, "helpful", "harmful"]
HELPFUL: tuple[str, ...] = get_args(HelpfulState)
HARMFUL: tuple[str, ...] = get_args(HarmfulState)
STATES = HELPFUL + HARMFUL

Innate = Literal[
    "initiative", "critical-mastery", "flight", "open-movement", "damage-resistance",
    "equipment", "advanced-deployment", "no-cards", "infiltration", "intangible",
    "harms-intangible",
]  # fmt: skip
Stat = Literal[
    "attack", "damage", "defense", "armor", "life", "resistance", "walk", "run", "max-ap",
    "recovery", "range", "zone", "initiative", "escape", "seek", "gnosis", "stealth",
    "free-move", "intercept",
]  # fmt: skip
AbilityType = Literal["ki", "magical", "subterfuge"]
AbilityKind = Literal[
    "attack", "distance-attack", "charge", "effect", "movement", "dodge", "counter", "reaction",
    "passive",
]  # fmt: skip
ATTACKS = ("attack", "distance-attack", "charge", "counter")
REACTIVE = ("dodge", "counter", "reaction")

TargetKind = Literal["self", "friend", "other-friend", "enemy", "any", "square"]
"""What the player picks when using an ability. A unit is its own friend."""

Recipient = Literal[
    "self", "target", "friends", "other-friends", "enemies", "everyone", "army", "enemy-armies",
    "all",
]  # fmt: skip
AREAS = ("friends", "other-friends", "enemies", "everyone")
GROUPS = (*AREAS, "army", "enemy-armies", "all")
ANY_NUMBER = 99
"""The limit that a free action gives for none."""
ANYWHERE = 999
"""The range that a card gives for any distance."""

TriggerName = Literal[
    "use", "hit", "miss", "damage", "kill", "after", "attacked", "dodged", "damaged", "removed",
    "friend-removed", "enemy-removed", "activation", "start", "recovery", "upkeep",
    "action-phase", "acting", "attacking", "attack-rolled", "resisting", "rolling", "rolled",
    "wounded", "falling", "dying", "escaping", "moving", "moved",
    "arrival", "summoning",
]  # fmt: skip
PHASES = ("start", "recovery", "upkeep", "action-phase")
HEARD_BY_ALL = ("friend-removed", "enemy-removed")

OF_AN_ATTACKER = ("attacking", "hit", "miss", "damage", "kill")
OFFERED_REGARDLESS = (
    *OF_AN_ATTACKER[1:], *HEARD_BY_ALL, "after", "attacked", "dodged", "damaged", "activation",
    "start", "recovery", "upkeep",
)  # fmt: skip
"""A plain reaction to these is offered even if it would do nothing, as stored games expect."""
LOSS_MOMENTS = ("wounded", "falling", "dying")
ROLL_MOMENTS = ("rolling", "rolled")
Loss = Literal["attack", "ability", "sacrifice", "poison", "impact", "outright"]
"""Why life is lost or a unit is removed."""
Occasion = Literal[Loss, "dodge", "resistance", "doom", "escape", "seek"]
"""A kind of loss or of roll."""
Whose = Literal["friend", "other-friend", "enemy", "any"]

Duration = Literal["attack", "turn", "upkeep", "game"]
ActionName = Literal[
    "walk", "run", "charge", "attack", "seek", "escape", "dodge", "counter", "intercept",
    "move", "react", "special", "ki", "magical", "subterfuge", "hide", "heal", "throw",
    "free-move", "upkeep",
]  # fmt: skip
Status = Literal["hidden", "engaged", "moved", "spent", "hurt", "below-half", "flying", StateName]
FriendPlace = Literal["anywhere", "in-zone", "in-sight", "engaging"]
"""Where a condition looks for a friend. One that is "engaging" is engaged with the other unit."""
COUNTS = ("spent", "damage", "life-lost", "target-armor", "target-life", "target-level", "die")
"""What `per` can count, apart from tokens."""
AttackTag = Literal[
    "melee",
    "ranged",
    "charge",
    "counter",
    "basic",
    "special",
    "critical",
    "defended",
    "sightless",
    AbilityType,
]


def states_in(groups: tuple[str, ...]) -> tuple[str, ...]:
    """The states named, with "helpful" and "harmful" spelled out."""
    spelled = {"helpful": HELPFUL, "harmful": HARMFUL}
    return tuple(state for group in groups for state in spelled.get(group, (group,)))


def affinity_text(affinities: tuple[Affinity, ...]) -> str:
    return ", ".join(name.title() for name in affinities)
