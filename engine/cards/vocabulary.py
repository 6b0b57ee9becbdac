"""The closed vocabulary that cards are written in. docs/cards.md explains each word."""

from typing import Literal, NamedTuple, get_args

Faction = Literal["light", "dark", "unaligned"]
Class = Literal["warrior", "mystic", "prowler"]
Role = Literal["leader", "agent"]
Rules = Literal["basic", "full"]
CardKind = Literal["equipment", "power", "plot", "team"]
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
    "equipment", "advanced-deployment", "no-cards",
]  # fmt: skip
Stat = Literal[
    "attack", "damage", "defense", "armor", "life", "resistance", "walk", "run", "max-ap",
    "recovery", "range", "zone", "initiative", "escape", "seek", "gnosis",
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
    "self", "target", "friends", "other-friends", "enemies", "everyone", "army", "enemy-armies"
]
AREAS = ("friends", "other-friends", "enemies", "everyone")
GROUPS = (*AREAS, "army", "enemy-armies")

TriggerName = Literal[
    "use", "hit", "miss", "damage", "kill", "after", "attacked", "dodged", "damaged", "removed",
    "friend-removed", "enemy-removed", "activation", "start", "recovery", "upkeep",
]  # fmt: skip
PHASES = ("start", "recovery", "upkeep")
HEARD_BY_ALL = ("friend-removed", "enemy-removed")

Duration = Literal["attack", "turn", "upkeep", "game"]
ActionName = Literal[
    "walk", "run", "charge", "attack", "seek", "escape", "dodge", "counter", "intercept",
    "move", "react", "special", "ki", "magical", "subterfuge", "hide", "heal", "throw",
]  # fmt: skip
Status = Literal["hidden", "engaged", "moved", "spent", "hurt", StateName]
AttackTag = Literal[
    "melee", "ranged", "charge", "counter", "basic", "special", "critical", AbilityType
]

WordName = Literal[
    "modify", "set", "pierce", "dice", "dodge-dice", "grant", "immune", "cost", "forbid",
    "state", "cure", "heal", "lose-life", "ap", "tokens", "throw", "push", "pull", "move",
    "teleport", "escape", "hide", "reveal", "attack", "blast", "choose",
]  # fmt: skip


class Word(NamedTuple):
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    standing: bool = False
    """It holds for a time, rather than happening once."""


WORDS: dict[str, Word] = {
    "modify": Word(("stat", "amount"), ("per",), standing=True),
    "set": Word(("stat",), ("amount",), standing=True),
    "pierce": Word(("amount",), ("per",), standing=True),
    "dice": Word(("amount",), ("per",), standing=True),
    "dodge-dice": Word(("amount",), ("per",), standing=True),
    "grant": Word(("innate",), standing=True),
    "immune": Word(("state",), standing=True),
    "cost": Word(("action", "amount"), standing=True),
    "forbid": Word(("action",), standing=True),
    "state": Word(("state",), ("level",)),
    "cure": Word(("state",), ("amount",)),
    "heal": Word(("amount",), ("per",)),
    "lose-life": Word(("amount",), ("per",)),
    "ap": Word(("amount",), ("per",)),
    "tokens": Word(("name", "amount"), ("per", "most")),
    "throw": Word(),
    "push": Word(("amount",), ("per",)),
    "pull": Word(("amount",), ("per",)),
    "move": Word(("amount",)),
    "teleport": Word(("amount",)),
    "escape": Word(),
    "hide": Word(),
    "reveal": Word(),
    "attack": Word((), ("amount", "per", "basic")),
    "blast": Word(),
    "choose": Word(("options",)),
}


def states_in(groups: tuple[str, ...]) -> tuple[str, ...]:
    """The states named, with "helpful" and "harmful" spelled out."""
    spelled = {"helpful": HELPFUL, "harmful": HARMFUL}
    return tuple(state for group in groups for state in spelled.get(group, (group,)))
