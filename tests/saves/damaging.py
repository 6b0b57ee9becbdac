"""Single edits to a save. Each is refused in words, or else the game plays, draws and replays."""

import copy
import json
from contextlib import suppress
from random import Random

from engine.errors import GameError
from engine.model.view import view
from engine.play.match import Match
from saves.files import parse_toml
from saves.replays import branch, first_difference
from saves.save_format import SaveWriter, saved_from
from tests.oddities import GAMES, stumble
from tests.saves.test_reading import places_in
from tui.control.game.session import GameSession
from tui.control.runner import Runner, think
from tui.plain import words
from tui.plain.position import position_json, position_lines, transcript
from tui.render.game.painter import Extras, Painter
from tui.theme import Look

PARTS = ("position", "pending", "pending", "start", "game", "characters", "advantages", "log")
_NUMBERS = (-1, 0, 1, 2, 3, 9, 50, 10**9)
_WORDS = (
    "", "a1", "zz99", "x", "turn", "engage", "start", "move", "pay", "order", "end", "counter",
    "hand-stat", "hand-bring", "approve", "reject", "off", "basic", "action", "referee", "approval",
    "poison", True, False, [], {},
)  # fmt: skip


def saves_at_each_prompt(game, seed, known):
    """The table of a save at each stack of steps that is not yet `known`."""
    match = Match(GAMES[game](seed))
    writer = SaveWriter(match)
    for _ in stumble(match, Random(seed), 80):
        if (steps := tuple(map(type, match.state.stack))) not in known:
            known.add(steps)
            table = parse_toml(writer.text(match), "save")
            assert saved_from(table, "save").match.state == match.state
            yield steps[-1].tag if steps else "over", table


def damage(table, part, rng):
    """A copy with one value changed or left out, and the edit in words."""
    table = copy.deepcopy(table)
    position, log = table["position"], table["history"]["log"]
    if part == "log" and log:
        place = rng.choice((len(log) - 1, max(len(log) - 2, 0), rng.randrange(len(log))))
        head, *tail = log[place].split(" | [", 1)
        events, end = json.JSONDecoder().raw_decode(rest := "[" + tail[0])
        edit = _edit(parts := [events, json.loads(rest[end + 3 :])], rng)
        log[place] = " | ".join((head, *map(json.dumps, parts)))
    elif part == "pending":
        keys = ("stack", "attacks", "activation", "lasting", "hand")
        edit = _edit([position.get(key, []) for key in keys], rng)
    else:
        edit = _edit(table.get(part) or position, rng)
    return table, f"{part}: {edit}"


def _edit(value, rng):
    places = list(places_in(value))
    holder, key = rng.choice(places)
    old, kind = holder[key], rng.random()
    told = f"{key} of {str(holder)[:200]}"
    if kind < 0.25:
        del holder[key]
        return f"{told} left out"
    if kind < 0.5:  # what the same key holds elsewhere is likely to be let in
        holder[key] = copy.deepcopy(rng.choice([h[k] for h, k in places if k == key]))
    else:
        holder[key] = rng.choice(_NUMBERS if type(old) is int else _WORDS)
    return f"{told} made {str(holder[key])[:80]}"


def try_out(table, rng):
    """Whether it was let in. Anything but a refusal is raised."""
    try:
        saved = saved_from(table, "save")
    except GameError:
        return False
    match = saved.match
    writer = SaveWriter(match, saved)
    with suppress(GameError):
        first_difference(match)
    list(transcript(match))
    for place in {0, len(match.log) // 2, max(len(match.log) - 1, 0)}:
        with suppress(GameError):
            position_lines(view(match.position(place)))
            list(stumble(branch(match, place, "fresh"), rng, 2))
    _draw(match)
    if question := match.state.pending:
        think("normal", match.view(question.seat), "stream")
    if question and rng.random() < 0.3:
        with suppress(GameError):
            match.undo(question.seat)
    list(stumble(match, rng, 12))
    _draw(match)
    assert saved_from(parse_toml(writer.text(match), "save"), "save").match.state == match.state
    return True


def _draw(match):
    seen = match.view(1)
    position_json(seen), position_lines(seen), seen.pending and words.prompt_lines(seen)
    session = GameSession(Runner(match), tuple(seen.setup.seats))
    session.show()
    Painter(session).paint(Look(), 80, 24, Extras())
