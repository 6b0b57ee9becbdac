"""A campaign's route as a drawing: a column for each stage, a row for each lane."""

from rich.text import Text

from engine.campaign.content import LANES, CampaignContent, OfferKind
from engine.campaign.state import Battle, Campaign
from engine.campaign.words import KIND_NAMES
from tui.theme import Look

REWARD_SIGNS: dict[OfferKind, str] = {
    "recruit": "R", "card": "C", "training": "T", "rest": "+", "morale": "M",
}  # fmt: skip
DANGER_STYLES = ("good", "accent", "bad")
_BRACKETS = ("()", "[]", "{}")
_RESULTS = {"won": ("W", "good"), "drawn": ("D", "warning"), "lost": ("L", "bad")}
_NODE = 3
_Cells = dict[tuple[int, int], tuple[str, str]]


def node(battle: Battle) -> Text:
    """Its reward, in brackets that say its danger."""
    brackets = _BRACKETS[battle.danger]
    sign = REWARD_SIGNS[battle.reward.kind] if battle.reward else "★"
    return Text(f"{brackets[0]}{sign}{brackets[1]}", DANGER_STYLES[battle.danger])


def route_lines(
    look: Look, campaign: Campaign, width: int, chosen: tuple[int, int] | None
) -> list[Text]:
    """`chosen` is the stage and lane under the cursor."""
    step = (width - _NODE) // max(1, len(campaign.route) - 1)
    left = (width - _NODE - step * (len(campaign.route) - 1)) // 2
    live = {(stage, result.lane) for stage, result in enumerate(campaign.results)}
    live |= {(stage, lane) for stage, lanes in campaign.lanes_ahead().items() for lane in lanes}
    cells: _Cells = {}
    for stage, battles in enumerate(campaign.route):
        for battle in battles:
            here, x, y = (stage, battle.lane), left + stage * step, 2 * battle.lane
            words, style = (drawn := node(battle)).plain, str(drawn.style)
            if here not in live:
                style = "faint"
            elif stage < campaign.stage:
                letter, tone = _RESULTS[campaign.results[stage].outcome]
                words, style = f" {letter} ", f"bold {tone} on panel"
            if here == chosen:
                style = look.badge(DANGER_STYLES[battle.danger])
            cells |= {(x + n, y): (mark, style) for n, mark in enumerate(words)}
            for lane in battle.leads_to:
                if here in live and (stage + 1, lane) in live:
                    style = "bold text" if here == chosen or stage < campaign.stage else "muted"
                    _link(look, cells, (x + _NODE, y), step - _NODE, lane - battle.lane, style)
    return [
        Text.assemble(*(cells.get((x, y), " ") for x in range(width)), no_wrap=True)
        for y in range(2 * LANES - 1)
    ]


def _link(
    look: Look, cells: _Cells, start: tuple[int, int], gap: int, rise: int, style: str
) -> None:
    x, y = start
    down, up, both = ("\\", "/", "X") if look.ascii else ("╲", "╱", "╳")
    if not rise:
        cells |= {(x + n, y): ("─", style) for n in range(gap)}
    else:
        at = x + gap // 2, y + rise
        cells[at] = both if at in cells else down if rise > 0 else up, style


def legend_lines(content: CampaignContent) -> list[Text]:
    rewards = (
        Text.assemble((sign, "heading"), (f" {KIND_NAMES[kind].lower()}", "muted"))
        for kind, sign in REWARD_SIGNS.items()
    )
    dangers = (
        Text(f"{brackets[0]}{danger.name.lower()}{brackets[1]}", style)
        for danger, brackets, style in zip(content.dangers, _BRACKETS, DANGER_STYLES, strict=True)
    )
    lines = [Text("  ").join(rewards), Text("  ").join(dangers)]
    for line in lines:
        line.justify = "center"
    return lines
