"""Standard input as the lines of a plain game, whatever it holds."""

import codecs
import io
import re
import sys
from collections.abc import Iterator

from engine import limits

_SPACES = re.compile(r"\s+")


def input_lines() -> Iterator[str]:
    """One for each line read, with single spaces. A comment is empty; an endless line is cut."""
    if not sys.stdin.isatty():
        _read_utf_16_if_marked()
    while rest := sys.stdin.readline(limits.LONGEST_TEXT):
        line = rest
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(limits.LONGEST_TEXT)
            if len(line := _SPACES.sub(" ", line)) < limits.LONGEST_TEXT:
                line += rest
        line = " ".join(line.lstrip("\ufeff").split())
        yield "" if line.startswith("#") else line


def is_quit(line: str) -> bool:
    return line.lower() in ("quit", "exit")


def _read_utf_16_if_marked() -> None:
    """Notepad and PowerShell write files of commands in UTF-16."""
    stdin = sys.stdin
    if not (isinstance(stdin, io.TextIOWrapper) and isinstance(stdin.buffer, io.BufferedReader)):
        return
    start = stdin.buffer.peek(4)[:4]
    marked = start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    # Stray bytes that only look like the mark would leave every later line unanswered.
    if marked and start.decode("utf-16", "replace").strip().isascii():
        stdin.reconfigure(encoding="utf-16", errors="replace")
