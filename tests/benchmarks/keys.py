"""The fewest keys that play a person's part in a recorded game, found by trying the real controls.

    python -m tests.benchmarks.keys [-v] [SAVE...]

Every decision must come out as it was recorded, down to the square. Where the computer played
both sides, both are counted. To compare two versions of the game, run this file with each.
"""

import sys
from collections import deque
from pathlib import Path

from engine.board.squares import between_centres
from engine.play import notation
from engine.play.match import Match
from saves.games import read_save
from tui.control.game import selection
from tui.control.game.controls import CURSOR_STEPS, JUMP, Controls
from tui.control.game.session import GameSession
from tui.control.runner import Runner
from tui.keys import ABILITY_KEYS, BY_NAME

RECORDED = sorted((Path(__file__).parent / "recorded").glob("*.toml"))
MOVING_KEYS = ("confirm", "next", "previous", "more", "less", "back", *CURSOR_STEPS)
CHOSEN = ("cursor", "aim", "variant", "gnosis", "row")
"""What keys change in the selection, short of a decision."""
MOST_KEYS, FURTHER = 12, 3
"""The search goes this much further than the first way found, for an order of several commands."""


class Sent(Exception):
    pass


def replayed(path):
    """The game with all its positions."""
    stored = read_save(path)
    match = Match(stored.start)
    for entry in stored.log:
        command = notation.read(match.state, entry.command, entry.seat)
        match.submit(entry.seat, match.number, command, "person")
    return match


def chosen(controls):
    unit = getattr(controls.selection, "next_to_act", None)
    return *(getattr(controls.selection, name, None) for name in CHOSEN), unit and unit.id


def sit_down(game, seat, place, choice):
    session = GameSession(
        Runner(Match(game.start, state=game.position(place), log=game.log[:place])), (seat,)
    )
    session.pace = "instant"
    session.advance()
    controls = Controls(session, {}, dict)
    controls.guard_seconds = -1
    if choice:
        restore(controls, choice)
    return controls


def restore(controls, choice):
    *values, unit = choice
    controls.selection.recent_units = [] if unit is None else [unit]
    for name, value in zip(CHOSEN, values, strict=True):
        setattr(controls.selection, name, value)


def play_others(game, controls):
    """Up to the seat's next decision. False if the game has strayed from the record."""
    session, runner, match = (
        controls.session,
        controls.session.runner,
        controls.session.runner.match,
    )
    while True:
        session.advance()
        getattr(controls, "take_early_action", str)()
        place = len(match.log)
        if place > len(game.log) or match.state != game.position(place):
            return False
        if place == len(game.log) or (entry := game.log[place]).seat == session.seat:
            return True
        runner.submit(entry.seat, runner.number, notation.read(match.state, entry.command))


def ways_on(game, seat, place, choice):
    """Keys that take the next recorded decisions, each with the place and selection reached."""
    controls = sit_down(game, seat, place, choice)
    view = controls.selection.view
    wanted = notation.read(game.position(place), game.log[place].command)
    following = game.log[place + 1 : place + 2]
    ordered = wanted.verb == "activate" and following and following[0].seat == seat
    pointed = notation.read(game.position(place + 1), following[0].command) if ordered else wanted
    coming = {
        entry.command.split()[0] for entry in game.log[place : place + 3] if entry.seat == seat
    }
    further = FURTHER * (pointed.verb in ("walk", "run") and bool(coming & {"attack", "use"}))
    further += (JUMP + 1) * bool(ordered and pointed[1:3] != (None, None))

    def send(_seat, _number, command):
        raise Sent(command)

    controls.session.runner.submit, controls.session.undo = send, lambda: False
    keys = useful_keys(controls, wanted, coming)
    queue, most = deque([(chosen(controls), ())]), MOST_KEYS
    seen = {queue[0][0]}
    while queue and len(queue[0][1]) < most:
        before, pressed = queue.popleft()
        for key in keys if view.attacks else worth_trying(keys, view, pointed, before, pressed):
            restore(controls, before)
            try:
                controls.act(key)
            except Sent as sent:
                order = getattr(controls.selection, "order", str)()
                alike = is_alike(sent.args[0], wanted)
                if key in ("confirm", "finish") and getattr(order, "activated", None):
                    alike = alike and is_alike(order.move or order.command, pointed)
                found = (alike or view.attacks) and try_keys(
                    game, seat, place, choice, (*pressed, key)
                )
                if found:
                    most = min(most, len(pressed) + 1 + further)
                    yield (*pressed, key), *found
                continue
            after = chosen(controls)
            _, aim, variant, *_ = after
            aimed_otherwise = aim and aim.command.verb != wanted.verb
            if after not in seen and not aimed_otherwise and abs(variant) <= 2 * FURTHER:
                seen.add(after)
                queue.append((after, (*pressed, key)))


def is_alike(command, wanted):
    return command._replace(square=wanted.square and command.square) == wanted


def useful_keys(controls, wanted, coming):
    view = controls.selection.view
    answers = getattr(controls.selection, "answers", controls.selection.choices)
    keys = [
        a.action for a in answers if a.action and (view.attacks or a.option.command.verb in coming)
    ]
    if wanted.verb == "activate":  # an action's key activates the unit as well
        keys += [*coming & {"attack", "charge", "seek", "escape", "walk", "run"}]
        keys += ABILITY_KEYS * bool(coming & {"use", "play"})
    keys += ["gnosis"] * bool(wanted.options) + [*{"finish", "best-attack"} & {*BY_NAME}]
    moving = ("up", "down", "confirm") if view.attacks else MOVING_KEYS
    return sorted({*moving, *keys}, key=list(BY_NAME).index)


def worth_trying(keys, view, wanted, choice, pressed):
    """Away from the units and the square that is wanted, only the cursor's keys."""
    cursor, _, variant, *_ = choice
    if view.unit_at(cursor) or not pressed:
        return [key for key in keys if not (variant and key in CURSOR_STEPS)]
    if variant:
        return [key for key in keys if key in ("confirm", "finish")]
    near = wanted.square and between_centres(cursor, wanted.square) <= JUMP
    return [
        *CURSOR_STEPS,
        "next",
        "previous",
        *[key for key in keys if near and key in ("confirm", "more", "finish")],
    ]


def try_keys(game, seat, place, choice, keys):
    controls = sit_down(game, seat, place, choice)
    for key in keys:
        controls.act(key)
    if len(controls.session.runner.match.log) <= place or not play_others(game, controls):
        return None
    return len(controls.session.runner.match.log), chosen(controls)


def fewest_keys(game, seat):
    """The keys for all the seat's decisions. One that no keys take is typed as a command."""
    first = next(place for place, entry in enumerate(game.log) if entry.seat == seat)
    best = {first: {None: ()}}
    while (place := min(best)) < len(game.log):
        starts = best.pop(place)
        fewest = min(starts.values(), key=len)
        found = [
            (so_far + keys, reached, then)
            for choice, so_far in starts.items()
            if len(so_far) == len(fewest)
            for keys, reached, then in ways_on(game, seat, place, choice)
        ]
        if not found:
            later = range(place + 1, len(game.log))
            reached = next((n for n in later if game.log[n].seat == seat), len(game.log))
            found = [((*fewest, ":", *game.log[place].command, "confirm"), reached, None)]
        for keys, reached, then in found:
            known = best.setdefault(reached, {})
            known[then] = min(known.get(then, keys), keys, key=len)
    return min((keys for starts in best.values() for keys in starts.values()), key=len)


def main():
    selection.MOST_CACHED = 10**6  # the search looks at far more squares than a person does
    for path in [Path(word) for word in sys.argv[1:] if word != "-v"] or RECORDED:
        game = replayed(path)
        setup = game.start.setup
        seats = [seat for seat in setup.seats if not setup.player(seat).bot] or setup.seats
        keys = [key for seat in seats for key in fewest_keys(game, seat)]
        decisions = sum(entry.seat in seats for entry in game.log)
        print(f"{path.stem}: {len(keys)} keys for {decisions} decisions, {keys.count(':')} typed")
        if "-v" in sys.argv:
            print(*keys)


if __name__ == "__main__":
    main()
