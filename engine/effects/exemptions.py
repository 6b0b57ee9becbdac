"""Standing words that set a rule aside: ignore, veil, attack-die and critical."""

from engine.cards.abilities import Effect
from engine.cards.words import Defaults, Keys, StandingWord, always, never, no_check
from engine.effects.rolls import check_face
from engine.rules import attack_totals
from engine.rules.exemptions import Exemption, check_unveiled, ignores
from engine.text import inches

_DEFAULTS = Defaults(to="picked", to_in_attack="self", on_in_attack="use")
_RULES = {
    "sight": ("may shoot without line of sight (at -2)", "no sight needed"),
    "cover": ("shoots with no penalty for cover", "ignores cover"),
    "engagement": ("may shoot while engaged", "shoots while engaged"),
    "engaged-target": ("shoots with no penalty for an engaged target", "no -1 for engaged foe"),
    "hiding": ("may attack and charge hidden enemies", "attacks hidden foes"),
    "exposure": (
        "stays hidden when it shoots from outside every enemy's Control Zone",
        "stays hidden",
    ),
    "one-move": ("may charge even if it has moved", "even after moving"),
    "damage-resistance": ("may make this dodge despite Damage Resistance", "despite its bulk"),
    "intercept": ("makes attacks that cannot be intercepted", "no intercepts"),
    "armor-loss": ("keeps at least 1 Armor against any attack", "keeps 1 Armor"),
    "stun": ("is not spent by being thrown against something", "never stunned"),
}
"""The card's words for each rule, and the summary's."""

IGNORE = StandingWord(
    name="ignore",
    keys=Keys(Exemption, needs=("rule",)),
    defaults=_DEFAULTS,
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, _: _RULES[effect.rule or ""][0],
    summary=lambda effect: _RULES[effect.rule or ""][1],
    traits=(),
    depends_on="squares",
    label=lambda effect: _RULES[effect.rule or ""][0],
    bears_on=lambda effect: f"ignore {effect.rule}",
    read_by=ignores,
    may_be_secret=never,
    defensive=never,
)


def _veil_label(effect: Effect) -> str:
    return f"cannot be seen by enemies {inches(effect.amount)} or more away"


VEIL = StandingWord(
    name="veil",
    keys=Keys(Effect, needs=("amount",)),
    defaults=_DEFAULTS,
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda effect, _: _veil_label(effect),
    summary=lambda effect: f"unseen from {inches(effect.amount)}",
    traits=(),
    depends_on="recipient",
    label=_veil_label,
    bears_on=lambda _: "veil",
    read_by=check_unveiled,
    may_be_secret=never,
    defensive=always,
)


def _die_label(effect: Effect) -> str:
    return f"takes {effect.amount} for its attack roll, and rolls no dice"


ATTACK_DIE = StandingWord(
    name="attack-die",
    keys=Keys(Effect, needs=("amount",)),
    defaults=_DEFAULTS,
    check=check_face,
    check_in_ability=no_check,
    harmful=lambda effect: effect.amount <= 5,
    text=lambda effect, _: _die_label(effect),
    summary=lambda effect: f"attack die is {effect.amount}",
    traits=(),
    depends_on="recipient",
    label=_die_label,
    bears_on=lambda _: "attack-die",
    read_by=attack_totals.known_die,
    may_be_secret=never,
    defensive=never,
)

CRITICAL = StandingWord(
    name="critical",
    keys=Keys(Effect),
    defaults=_DEFAULTS,
    check=no_check,
    check_in_ability=no_check,
    harmful=never,
    text=lambda *_: "scores a critical on any roll",
    summary=lambda _: "always critical",
    traits=(),
    depends_on="recipient",
    label=lambda _: "scores a critical on any roll",
    bears_on=lambda _: "critical",
    read_by=attack_totals.critical_from,
    may_be_secret=never,
    defensive=never,
)
