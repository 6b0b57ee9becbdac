"""A new table's settings and seats, as typed after `new`."""

import re
from typing import Any, NamedTuple, get_args

from engine import limits
from engine.errors import NotUnderstood, suggest
from engine.model.records import Bot
from engine.text import listed, slug
from saves.quick import QUICK_MAP
from saves.server.records import TableSeat, TableSettings
from tui.control.lobby.clocks import DAY, HOUR
from tui.control.lobby.seating import Seating
from tui.plain.lobby.verbs import number_in

HELP = """\
new sets up a table for you and one other. Any of these may follow it:
  name="Friday game"  points=150  rules=basic|full  turns=10  map=ID  mission=ID
  seats=me,free (each is me, free, easy, normal, hard, or a player to challenge)  teams=1,2,1,2
  clock=30s|5m|8h|3d  bank=10m  referee=auto|on|off
  slow (by correspondence)  rated  hints  invited (only with its code)""".splitlines()
_SETTING = re.compile(r"""([^\s=]+)(?:=(?:"([^"]*)"|(\S*)))?""")
_SECONDS = {"s": 1, "m": 60, "h": HOUR, "d": DAY}
_SWITCHES = ("slow", "rated", "hints", "invited")
_CHOICES = {"rules": ("basic", "full"), "referee": ("auto", "on", "off")}
_CLOCKS = {"clock": "time_limit", "bank": "time_bank"}
_KEYS = ("name", "points", "turns", "map", "mission", "seats", "teams", *_CHOICES, *_CLOCKS)


class TableForm(NamedTuple):
    terms: TableSettings
    chairs: list[TableSeat]
    invited: bool


def read_table_form(text: str, seating: Seating) -> TableForm:
    given: dict[str, str] = {}
    for found in _SETTING.finditer(text):
        key, value = found[1].lower(), found[2] or found[3] or ""
        if key not in (*_KEYS, *_SWITCHES):
            advice = suggest(key, (*_KEYS, *_SWITCHES)) or "; help new lists them"
            raise NotUnderstood(f'a table has no setting "{key[:20]}"{advice}')
        if bool(value) == (key in _SWITCHES):
            raise NotUnderstood(f"the form is: {key}" + "=VALUE" * (key in _KEYS))
        given[key] = value
    chairs = _chairs(given.pop("seats", "me,free"), given.pop("teams", ""), seating)
    invited, library = given.pop("invited", None) is not None, seating.lobby.library
    fitting = [key for key, found in library.maps.items() if found.most_seats >= len(chairs)]
    terms: dict[str, Any] = {
        "name": seating.default_table_name,
        "map": QUICK_MAP if QUICK_MAP in fitting or not fitting else fitting[0],
    }
    if mission := library.missions.get(slug(given.get("mission", ""))):
        terms |= {"turns": mission.turns, "map": mission.map or terms["map"]}
    terms |= {_CLOCKS.get(key, key): _value(key, value) for key, value in given.items()}
    return TableForm(TableSettings(**terms), chairs, invited)


def _value(key: str, text: str) -> object:
    if key in _SWITCHES:
        return True
    if key in ("points", "turns"):
        number = number_in(text, f"a number of {key}")
        if key == "turns" and not 1 <= number <= limits.MOST_TURNS:
            raise NotUnderstood(f"a game has 1 to {limits.MOST_TURNS} turns")
        return number
    if key in _CLOCKS:
        if not (found := re.fullmatch(r"([0-9]{1,7})([smhd])", text.lower())):
            raise NotUnderstood(f"{key} is a number with s, m, h or d after it, as in 30s")
        return int(found[1]) * _SECONDS[found[2]]
    if key in _CHOICES and text.lower() not in _CHOICES[key]:
        raise NotUnderstood(f"{key} is {listed(_CHOICES[key], 'or')}")
    return text if key == "name" else slug(text)


def computer_level(text: str) -> Bot | None:
    return next((level for level in get_args(Bot) if level == text.lower()), None)


def _chairs(sitters: str, teams: str, seating: Seating) -> list[TableSeat]:
    names = [name.strip() for name in sitters.split(",")]
    if len(names) > limits.MOST_SEATS:
        raise NotUnderstood(f"a table has 2 to {limits.MOST_SEATS} seats")
    numbers = [number_in(team.strip(), "a team's number") for team in teams.split(",") if teams]
    if numbers and (len(numbers) != len(names) or not 0 < min(numbers) <= max(numbers) <= 8):
        raise NotUnderstood("teams has a number from 1 to 8 for each seat")

    def chair(name: str, team: int | None) -> TableSeat:
        if name.lower() in ("me", "free") or computer_level(name):
            member = seating.member if name.lower() == "me" else ""
            return TableSeat(member=member, bot=computer_level(name), team=team)
        return TableSeat(member=seating.challenge_seat(name).member, challenged=True, team=team)

    return [chair(name, numbers[n] if numbers else None) for n, name in enumerate(names)]
