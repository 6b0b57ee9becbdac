"""`anima admin`: the host's tools, on the running server."""

import argparse
import json
from pathlib import Path

from engine.text import printable

_FOR_A_PLAYER = {
    "kick": "disconnect a player, who may come back",
    "mute": "stop a player's chat",
    "unmute": "let a player chat again",
    "ban": "disconnect a player, and refuse all their keys and their passcode",
    "unban": "let a banned player in again",
    "rekey": "give a player a new key, in place of their keys and passcode",
}
_LISTS = {
    "list": "list the players and the tables",
    "players": "list the players, with their keys",
    "tables": "list the tables",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    tools = parser.add_subparsers(dest="tool", metavar="TOOL", required=True)

    def add_tool(name: str, summary: str) -> argparse.ArgumentParser:
        return tools.add_parser(name, help=summary, description=f"{summary.capitalize()}.")

    for name, summary in _LISTS.items():
        add_tool(name, summary).add_argument("--json", action="store_true", help="as JSON")
    for name, summary in _FOR_A_PLAYER.items():
        add_tool(name, summary).add_argument("player", metavar="PLAYER", help="a name or an id")
    add = tools.choices["rekey"].add_argument
    add("key", metavar="KEY", help="a .pub file, a public key's line, or its SHA256: fingerprint")
    add("--keep", action="store_true", help="keep their other keys and their passcode")
    add_tool("end", "end a table with no result").add_argument("table", type=int, metavar="TABLE")
    add = add_tool("decide", "end a table's game with a result, which counts").add_argument
    add("table", type=int, metavar="TABLE")
    add("winner", metavar="WINNER", help="a player's name, a seat's number, or draw")
    add_tool("notice", "tell everybody something").add_argument("text", nargs="+", metavar="TEXT")
    add_tool("reload", "read the packs and maps again")


def run(args: argparse.Namespace) -> int:
    from saves.home import data_folder
    from tui.ssh.admin_socket import ask_server

    names = ("tool", "player", "keep", "table", "winner")
    request = {name: getattr(args, name) for name in names if hasattr(args, name)}
    if args.tool == "rekey":
        request["key"] = _key_text(args.key)
    if args.tool == "notice":
        request["text"] = " ".join(args.text)
    answer = ask_server(data_folder() / "server", request)
    lines = answer.pop("lines")
    print(json.dumps(answer) if getattr(args, "json", False) else "\n".join(map(printable, lines)))
    return 0


def _key_text(given: str) -> str:
    from saves.files import read_text

    written_out = given.startswith("SHA256:") or " AAAA" in given
    return given if written_out else read_text(Path(given)).lstrip("\ufeff")
