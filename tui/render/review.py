"""A review in sentences, for its screen and for the plain mode."""

from collections.abc import Callable, Iterator

from engine.ai.judging import Judgement
from engine.ai.luck import UnitLuck
from engine.model.state import State
from engine.model.steps import AskAction
from engine.text import counted, listed, percent
from tui.control.review import Finding, Mistake, Review, Swing
from tui.render.previews import preview

_GRADES = ((12, "Blunder"), (5, "Mistake"), (0, "Inaccuracy"))
"""From so many points on."""


def grade(judgement: Judgement) -> str:
    return next(name for least, name in _GRADES if round(judgement.cost) >= least)


def judgement_words(review: Review) -> str:
    mistakes = review.mistakes
    if not review.judged:
        return "No action or reaction to judge."
    judged = f"{counted(review.judged, 'decision')} judged"
    if not mistakes:
        return f"{judged}, and none that the computer would call a mistake."
    grades = [grade(mistake.judgement) for mistake in mistakes]
    counts = (
        counted(grades.count(name), name.lower(), "inaccuracies" * (name == "Inaccuracy"))
        for _, name in _GRADES
        if name in grades
    )
    cost = sum(mistake.judgement.cost for mistake in mistakes)
    return f"{cost:.0f} points given away in {judged}: {', '.join(counts)}."


def luck_words(review: Review) -> str:
    if not review.swings:
        return "No dice decided any damage."
    points = round(sum(swing.points for swing in review.swings))
    net = f"{'gave' if points > 0 else 'took'} {counted(abs(points), 'point')}"
    (dealt, kills), (taken, deaths) = (_beyond_the_odds(review, own) for own in (False, True))
    return (
        f"The dice {net if points else 'came out even'}. Against the odds: damage dealt "
        f"{dealt:+z.1f}, taken {taken:+z.1f}; "
        f"enemies removed {kills:+z.1f}, friends lost {deaths:+z.1f}."
    )


def _beyond_the_odds(review: Review, friends: bool) -> tuple[float, float]:
    """The life and the units lost."""
    units = [u for swing in review.swings for u in swing.units if u.friend == friends]
    life = sum(unit.lost - unit.expected_loss for unit in units)
    return life, sum(unit.removed - unit.expected_removal for unit in units)


def left_out_words(review: Review) -> str:
    count = counted(review.unreadable, "decision")
    return f"Left out: {count} that the save or today's rules do not allow." * bool(
        review.unreadable
    )


def headline(review: Review, finding: Finding) -> str:
    if isinstance(finding, Swing):
        points = finding.points
        kind = "Best dice" if points > 0 else "Worst dice"
        unit = review.match.state.units[finding.units[0].unit]
        gain = "+-"[points < 0] + counted(round(abs(points)), "point")
        return f"{kind}, turn {finding.turn}, {unit.name}: {gain}"
    seen, cost = finding.seen, finding.judgement.cost
    return f"{grade(finding.judgement)}, turn {seen.turn}, {_who(seen)}: -{cost:.0f} points"


def _who(seen: State) -> str:
    if isinstance(seen.pending, AskAction):
        return seen.units[seen.pending.unit].name
    attacker, target = (seen.units[n].name for n in (seen.attack.attacker, seen.attack.target))
    return f"{target} attacked by {attacker}"


def details(review: Review, finding: Finding) -> list[tuple[str, str]]:
    """Each line with its label."""
    if isinstance(finding, Swing):
        return [("Dice", _fate(review, unit)) for unit in finding.units]
    seen, judgement = finding.seen, finding.judgement
    assert judgement.better
    played, better = (preview(seen, c) for c in (finding.played, judgement.better))
    order = ["A standing order chose it."] * finding.by_order
    exposure = [_sentence(judgement.exposure)] * bool(judgement.exposure)
    return [
        ("Played", " ".join((played.headline, *played.odds, *order, *exposure))),
        ("Better", " ".join((better.headline, *better.odds))),
        ("Why", _sentence(judgement.why)),
        *([("Again", _repeats(finding.repeats))] if finding.repeats else []),
    ]


def _repeats(repeats: tuple[Mistake, ...]) -> str:
    turns = sorted({mistake.seen.turn for mistake in repeats})
    when = f"turn{'s' * (len(turns) > 1)} {listed(list(map(str, turns)))}"
    cost = sum(mistake.judgement.cost for mistake in repeats)
    times = counted(len(repeats), "more time")
    return f"The better move was missed {times}, in {when}: -{cost:.0f} points."


def _fate(review: Review, luck: UnitLuck) -> str:
    name, risk = review.match.state.units[luck.unit].name, luck.expected_removal
    lost = round(luck.lost, 1)
    words = f"{name} lost {lost:g} life, where the odds said {luck.expected_loss:.1f}"
    if luck.removed == 1:
        return f"{words}, and died: a {percent(risk)} chance."
    return f"{words}, and survived a {percent(risk)} chance of dying." if risk else f"{words}."


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].rstrip('.')}."


def progress_line(review: Review) -> str:
    """It changes at each quarter of the work, and is empty in the first and at the end."""
    quarters = int(4 * review.progress)
    return f"Review: {percent(quarters / 4)}." if 0 < quarters < 4 else ""


def review_lines(review: Review, how_to_see: Callable[[int], str] | None) -> Iterator[str]:
    """`how_to_see` gives the command that shows a place in the log, if there is one."""
    yield f"Review for {review.match.state.name(review.seat)} (seat {review.seat})."
    yield f"Judgement: {judgement_words(review)}"
    findings = review.findings
    for finding in findings:
        if isinstance(finding, Mistake):
            yield from _finding_lines(review, finding, how_to_see)
    yield f"Luck: {luck_words(review)}"
    for finding in findings:
        if isinstance(finding, Swing):
            yield from _finding_lines(review, finding, how_to_see)
    yield from filter(None, [left_out_words(review)])


def _finding_lines(
    review: Review, finding: Finding, how_to_see: Callable[[int], str] | None
) -> Iterator[str]:
    yield f"{headline(review, finding)}."
    yield from (f"  {label}: {words}" for label, words in details(review, finding))
    if how_to_see:
        yield f"  To see it: {how_to_see(finding.place)}"
