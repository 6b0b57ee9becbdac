"""The small frame that shows a blow or a removal on the board, with its dice."""

from rich.text import Text

from engine.model.events import AttackRolled, Event, Sum
from engine.model.state import State
from engine.rules.stats import stat
from tui.control.game.moments import Moment
from tui.render.bars import label, life_bar, seat_ink
from tui.render.lines import TextPart, box, styled
from tui.render.picture import Picture
from tui.theme import Look

WIDEST, MOST_LINES = 44, 6


def moment_frame(look: Look, view: State, moment: Moment) -> Picture:
    """The last blow's dice, then what each unit lost."""
    blows = [event for event in moment.events if isinstance(event, AttackRolled)]
    lines = [_dice(look, blows[-1])] if blows else []
    lines += [_loss(look, view, number, lost) for number, lost in moment.losses.items()]
    if len(lines) > MOST_LINES:
        more = f"+{len(lines) - MOST_LINES + 1} more, in the log"
        lines[MOST_LINES - 1 :] = [styled(look, (more, "muted"))]
    title = _title(look, view, blows[-1] if blows else moment.events[-1])
    width = min(max(title.cell_len + 6, *(line.cell_len + 4 for line in lines)), WIDEST)
    edge = "bad" if moment.removes else "accent" if any(moment.losses.values()) else "muted"
    framed = box(look, lines, width, title, edge=edge)
    return Picture.of(framed, width, look.style("text on background"))


def _title(look: Look, view: State, event: Event) -> Text:
    if not isinstance(event, AttackRolled):
        return styled(look, ("Removed", "bold bad"))
    verb = "CRITICAL on" if event.critical else "HITS" if event.hit else "MISSES"
    who, whom = (label(look, view.units[number]) for number in (event.unit, event.other))
    return styled(look, who, (f" {verb} ", "bold"), whom)


def _dice(look: Look, blow: AttackRolled) -> Text:
    return styled(
        look, *_roll(look, blow.attack), (" against ", "muted"), *_roll(look, blow.defense)
    )


def _roll(look: Look, roll: Sum) -> list[TextPart]:
    """As in "[7][2]+5=12", with the die that counts first."""
    total: TextPart = (str(roll.total), "bold")
    if not roll.dice:
        return [total]
    kept, *others = sorted(roll.dice, reverse=True)
    die = Text.assemble((f"[{kept}]", look.badge("cursor")))
    dropped = "".join(f"[{face}]" for face in others[:2])
    return [die, (dropped, "muted"), f"{roll.total - kept:+}=", total]


def _loss(look: Look, view: State, number: int, lost: int) -> Text:
    unit = view.units[number]
    name = (unit.character.name[:18], seat_ink(unit.seat))
    change = (f" -{lost} ", "bold warning") if lost else (" unhurt ", "muted")
    if not unit.life:
        removed = Text.assemble((" REMOVED ", look.badge("bad")))
        return styled(look, name, change if lost else " ", removed)
    most = stat(view, unit, "life")
    return styled(look, name, change, life_bar(look, unit.life, most, 6), f" {unit.life}/{most}")
