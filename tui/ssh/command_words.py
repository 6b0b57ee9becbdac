"""The fixed commands that the server answers itself, and how a client's line is read as one."""

from typing import NamedTuple

from engine.errors import NotUnderstood

LONGEST_COMMAND = 200


class CommandForm(NamedTuple):
    usage: str
    flag: str = ""
    least_words: int = 0
    most_words: int = 0


FIXED_COMMANDS = {
    "status": CommandForm("status [--json]", "--json"),
    "plain": CommandForm("plain"),
    "link": CommandForm("link [CODE]", most_words=3),
    "put-army": CommandForm("put-army [--replace] < FILE", "--replace"),
    "get-game": CommandForm("get-game N", least_words=1, most_words=1),
    "standings": CommandForm("standings [--json]", "--json"),
}


class ClientCommand(NamedTuple):
    name: str
    argument: str = ""
    flagged: bool = False


def read_command(line: str) -> ClientCommand:
    """Raises NotUnderstood. There is no shell, so no character is special."""
    if len(line) > LONGEST_COMMAND:
        raise NotUnderstood(f"a command has at most {LONGEST_COMMAND} characters")
    name, *words = line.split() or [""]
    if (form := FIXED_COMMANDS.get(name)) is None:
        raise NotUnderstood(
            f"this server runs no commands but {', '.join(FIXED_COMMANDS)}: "
            "connect without one to play"
        )
    others = [word for word in words if word != form.flag]
    unknown_flag = any(word.startswith("-") for word in others)
    if unknown_flag or not form.least_words <= len(others) <= form.most_words:
        raise NotUnderstood(f"the form is: {form.usage}")
    return ClientCommand(name, " ".join(others), form.flag in words)
