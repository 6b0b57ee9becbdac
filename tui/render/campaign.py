"""The parts of a campaign's page: the band, a battle to come, an offer, and the ending."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from engine.campaign import offers, words
from engine.campaign.band import BandMember, levels_of
from engine.campaign.battles import usual_fighters
from engine.campaign.state import Battle, Campaign, Offer
from engine.cards.text import advantage_text
from engine.text import counted, listed
from saves.library import built_in
from tui.render.cards import character_card
from tui.render.text import plain, spread
from tui.theme import Look


def mission_name(battle: Battle) -> str:
    return built_in().missions[battle.mission].name if battle.mission else "Open battle"


def morale_marks(campaign: Campaign) -> Text:
    lost = max(0, campaign.difficulty.morale - campaign.morale)
    style = "bad" if campaign.morale < 2 else "good"
    return Text.assemble("morale ", ("●" * campaign.morale, style), ("○" * lost, "muted"))


def member_name(member: BandMember) -> Text:
    """With ! for a wound, a star for each drill, and + for each card."""
    return Text.assemble(
        ("! " * member.wounded, "bold bad"),
        plain(member.name, "warning" if member.wounded else "text"),
        " " * bool(member.drills or member.cards),
        ("★" * len(member.drills), "accent"),
        ("+" * len(member.cards), "subterfuge"),
    )


def member_line(member: BandMember, width: int) -> Text:
    return spread(member_name(member), Text(str(member.level), "muted"), width)


def member_detail(look: Look, member: BandMember, width: int, height: int) -> RenderableType:
    notes = [*words.member_notes(member), counted(member.kills, "kill")]
    card = character_card(look, member.card, width, height=max(height - 1, 9))
    return Group(plain(", ".join(notes), "accent"), *card)


def battle_detail(campaign: Campaign, battle: Battle) -> RenderableType:
    own = levels_of(campaign.band[place] for place in usual_fighters(campaign, battle))
    theirs = levels_of(battle.enemies)
    style = "bad" if theirs > own + 10 else "good" if own > theirs + 10 else "accent"
    odds = Text.assemble(
        (f"{battle.places} of yours", "heading"),
        (f" ({own} levels)", style),
        " against ",
        (f"{len(battle.enemies)}", "heading"),
        (f" ({theirs})", style),
    )
    lines = [plain(battle.text, "italic muted"), odds]
    lines.append(Text(", ").join(map(member_name, battle.enemies)))
    if reward := battle.reward:
        name, summary = words.offer_name(reward), words.offer_summary(reward)
        lines += [Text(), Text.assemble(plain(name, "bold good"), plain(f": {summary}"))]
    if battle.mission:
        text = built_in().missions[battle.mission].text
        seat = f"You are seat {battle.seat}. " * ("seat" in text.lower())
        lines += [Text(), plain(seat + text, "muted")]
    return Group(*lines)


def offer_detail(
    look: Look, campaign: Campaign, offer: Offer, width: int, height: int
) -> RenderableType:
    if offer.recruit:
        return Group(*character_card(look, offer.recruit, width, height=max(height, 9)))
    lines: list[Text] = []
    if drill := offer.drill:
        gains = f"{words.drill_gains(drill)}, and {drill.level} levels"
        lines += [plain(drill.text, "italic muted"), Text(), plain(gains, "bold good"), Text()]
        lines.append(Text("For one member, for the rest of the campaign."))
    for card in offer.cards:
        whose = "for the whole band" if card.on_army else "for one member"
        lines += [Text.assemble(plain(card.name, "bold subterfuge"), (f"  {whose}", "muted"))]
        lines += [plain(advantage_text(card)), Text()]
    if offer.kind == "rest":
        lines += _healing(member for member in campaign.band if member.wounded)
    if offer.kind == "morale":
        lines.append(Text(f"Morale rises to {campaign.morale + 1}. At 0 the campaign is lost."))
    if reason := offers.why_useless(campaign, offer):
        lines.insert(0, plain(f"Of no use now: {reason}.", "warning"))
    return Group(*lines)


def _healing(wounded: Iterable[BandMember]) -> list[Text]:
    lines = [plain(f"{m.name}: life {m.card.life} → {m.healed.card.life}", "good") for m in wounded]
    return [*lines, Text(), Text(words.WOUND_RULE, "muted")]


def report_lines(campaign: Campaign) -> RenderableType:
    return Group(Text(), *(plain(line, tone) for line, tone in words.report(campaign)), Text())


def ending_detail(campaign: Campaign) -> RenderableType:
    word, style = ("VICTORY", "good") if campaign.phase == "won" else ("DEFEAT", "bad")
    rule = "━" * 10, "frame"
    banner = Text.assemble(rule, (f"  {' '.join(word)}  ", f"bold {style}"), rule, justify="center")
    lines = [banner, Text(), plain(words.ending(campaign), "italic"), Text()]
    best = max((*campaign.band, *campaign.dead), key=lambda member: member.kills, default=None)
    if best and best.kills:
        lines.append(plain(f"{best.name} removed the most enemies: {best.kills}."))
    dead = listed(member.name for member in campaign.dead)
    return Group(*lines, plain(f"The dead: {dead}." if dead else "Nobody died.", "muted"))
