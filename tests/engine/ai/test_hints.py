"""A hint agrees with the odds on the screen, or says why it does not."""

import re
from collections import Counter
from random import Random

from engine.ai.better_odds import CLEAR_CHANCE, CLEAR_DAMAGE
from engine.ai.hints import explained
from engine.ai.players import hint, never
from engine.analysis.options import legal_commands
from engine.game import apply, why_not
from engine.model.commands import DODGE, END, PASS
from engine.model.view import view
from tests.games import GAMES, random_command, random_start
from tests.helpers import Game, unit
from tui.render.previews import preview

_ODDS = re.compile(r"about (\d+\.\d) damage(?:, (?:dies|kills) (\d+)%)?")
_ROUNDING = 0.1, 0.01


def shown(seen, command):
    """The damage and the chance of a removal as the screen words them, after a dodge if any."""
    found = preview(seen, command)
    dodged = [line for line in found.odds if line.startswith("If it dodges")]
    figures = _ODDS.search((*dodged, found.headline)[0])
    return (float(figures[1]), int(figures[2] or 0) / 100) if figures else None


def clearly_more(one, other):
    damage, removal = one[0] - other[0], one[1] - other[1]
    clear = damage >= CLEAR_DAMAGE + _ROUNDING[0] or removal >= CLEAR_CHANCE + _ROUNDING[1]
    return clear and damage > 0 and (removal > 0 or one[1] == other[1] == 0)


def odds_of_the_others(seen):
    if seen.pending.tag != "action":
        return [odds for c in legal_commands(seen) if (odds := shown(seen, c))]
    enemies = {enemy.id for enemy in seen.enemies(seen.active)}
    aimed = (c for c in legal_commands(seen) if c.target in enemies and not c.square)
    return [odds for command in aimed if (odds := shown(seen, command))]


def fights(seed):
    """The hints of a random game. Some explain a random choice, as for other weights."""
    state, rng = random_start(seed, seats=2, turns=3), Random(seed)
    while state.pending:
        seen = view(state, state.pending.seat)
        command = random_command(seen, rng)
        if seen.pending.tag in ("action", "reaction", "intercept"):
            by_hard = seen.pending.tag == "action" and rng.random() < 0.7
            command, why = hint(seen, "test") if by_hard else explained(seen, command, never)
            yield seen, command, why
        state, _ = apply(state, command)


def test_a_hint_that_the_odds_speak_against_names_the_other_move_and_the_reason():
    explained_at = Counter()
    for seed in range(GAMES // 4):
        for seen, hinted, why in fights(seed):
            assert why_not(seen, hinted) is None
            own, others = shown(seen, hinted), odds_of_the_others(seen)
            acting = seen.pending.tag == "action"
            if promised := re.match(r"then attack .*?about ([\d.]+)(?:[^.]*kills (\d+)%)?", why):
                own = float(promised[1]), int(promised[2] or 0) / 100
            if acting:
                beaten = any(clearly_more(other, own or (0, 0)) for other in others)
            else:
                beaten = own and any(clearly_more(own, other) for other in others)
            first, _, second = why.partition(". ")
            if own and not promised and (quoted := _ODDS.search(first)):
                assert (float(quoted[1]), int(quoted[2] or 0) / 100) == own, (seed, why)
            if beaten:
                assert ", but " in second and (quoted := _ODDS.search(second)), (seed, why)
                assert (float(quoted[1]), int(quoted[2] or 0) / 100) in others, (seed, why)
                explained_at[acting] += 1
    assert explained_at[True] and explained_at[False]


def test_a_blow_taken_to_keep_ap_says_what_a_dodge_would_save():
    game = Game("Ab", A=unit(ap=2), b=unit(ap=1)).play("activate 1a; attack 2b")
    assert explained(view(game.state, 2), PASS, never) == (
        PASS,
        "take it: about 4.2 damage. Dodge is safer (about 1.0 damage), "
        "but costs 1 AP, wanted for its own activation",
    )


def test_with_nothing_against_the_better_odds_the_hint_takes_them():
    game = Game("Ab", turns=1, A=unit(ap=3), b=unit(ap=2)).play("activate 1a; end; activate 2b")
    assert explained(view(game.state, 2), END, never)[0].verb == "attack"
    assert explained(view(game.play("attack 1a").state, 1), PASS, never)[0].verb in (
        DODGE.verb,
        "counter",
    )
