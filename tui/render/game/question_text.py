"""What a window of answers says above them: who is asked what, and what bears on it."""

from rich.text import Text

from engine.analysis.occasions import occasion
from engine.cards.summaries import effects_summary
from engine.cards.text import rules_text
from engine.cards.vocabulary import GROUPS
from engine.model.state import State
from engine.model.steps import AskApproval, AskChoice, AskOffer, AskUpkeep
from engine.text import listed
from tui.render.bars import seat_ink
from tui.render.lines import clip, paragraph, styled
from tui.render.previews import attack_sums
from tui.theme import Look

MOST_LINES = 5
_VERBS = {"melee": "attacks", "ranged": "shoots at", "charge": "charges", "counter": "counters"}


def question_title(look: Look, view: State) -> Text:
    assert view.pending
    who = clip(look, styled(look, f" {view.name(view.pending.seat)}"), 14).append(" ")
    who.stylize(look.badge(seat_ink(view.pending.seat)))
    return styled(look, who, (f" {_title(view)}", "bold"))


def _title(view: State) -> str:
    match question := view.pending:
        case AskUpkeep():
            unit = view.units[question.unit]
            return f"Upkeep: {unit.name} has {unit.ap} AP"
        case AskOffer():
            return f"{view.units[question.use.user].name} may use {question.use.ability.name}"
        case AskChoice():
            what = "its next target" if question.units else "one"
            if question.effect.to in GROUPS and question.use.target is not None:
                what += f" for {view.units[question.use.target].name}"
            return f"{question.use.ability.name}: choose {what}"
        case AskApproval():
            user = view.units[question.use.user]
            return f"{user.name} applied {question.use.ability.name} by hand"
    attack = view.attack
    attacker, target = view.units[attack.attacker], view.units[attack.target]
    if attack.total is not None:
        return f"{target.name} is caught in {attacker.name}'s blast"
    if attack.dice:
        return f"{target.name} is caught in {attacker.name}'s sweep, rolled {max(attack.dice)}"
    how = f" with {attack.use.ability.name}" if attack.use else ""
    return f"{attacker.name} {_VERBS[attack.mode]} {target.name}{how}"


def explanation(look: Look, view: State, width: int) -> list[Text]:
    question = view.pending
    if isinstance(question, AskChoice):
        return []  # each answer says what it does
    if isinstance(question, AskUpkeep):
        powers = (use.ability for use in view.index.powers[question.unit])
        text = " ".join(rules_text(ability) for ability in powers if ability.name == question.name)
    elif isinstance(question, AskOffer | AskApproval):
        text = rules_text(question.use.ability)
    else:
        return _about_the_attack(look, view, width)
    lines = _at_most(look, paragraph(look, text, width, "muted"))
    if why := occasion(view):
        lines = paragraph(look, f"{why}.", width, "accent")[:2] + lines
    if isinstance(question, AskApproval):
        steps = f"Steps: {'; '.join(question.steps) or 'none'}."
        lines += _at_most(look, paragraph(look, steps, width))
    return lines


def _about_the_attack(look: Look, view: State, width: int) -> list[Text]:
    attack = view.attack
    attacker, target = view.units[attack.attacker], view.units[attack.target]
    words = f"{attack_sums(view, attack)}. {attacker.label.upper()} has {attacker.ap} AP left."
    words += " The figures include poison." * ("poison" in target.states)
    if attack.use and (effects := effects_summary(attack.use.ability)):
        words += f" {attack.use.ability.name}: {effects}."
    lines = paragraph(look, words, width, "muted")[:3]
    for line in lines:
        line.highlight_regex(r"\d+ AP left", look.style("bold recovery"))
    if chosen := _chosen(view):
        lines += paragraph(look, f"Already chosen: {listed(chosen)}.", width, "accent")[:1]
    return lines


def _chosen(view: State) -> list[str]:
    attack = view.attack
    names = {use.key: use.ability.name for powers in view.index.powers for use in powers}
    basic = [attack.defense.title()] * bool(attack.defense and not attack.guard)
    return basic + [names.get(key, key.title()) for key in attack.reactions]


def _at_most(look: Look, lines: list[Text]) -> list[Text]:
    more = styled(look, (f"+{len(lines) - MOST_LINES + 1} more lines, in the log", "muted"))
    return lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], more]
