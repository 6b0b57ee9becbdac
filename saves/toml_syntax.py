"""Text to a table. Valid TOML is read as it is; only what is not goes through the repairs."""

import re
from typing import Any

import tomli

from engine.limits import DEEPEST_NESTING
from saves.decoding import tidy_text
from saves.errors import FileError

# A dotted key takes time by the square of its length, so a long one is refused unread.
_ENDLESS_KEY = re.compile(rf"""(?:[\w"'-][ \t]*\.[ \t]*[\w"'-]{{0,80}}?){{{DEEPEST_NESTING}}}""")
_IN_QUOTES = 'put text between straight quotes, as in name = "Reed"'
_ADVICE = (
    ("Expected '='", "write a key, = and a value, as in attack = 5; a comment starts with #"),
    ("Invalid statement", "start the line with a key or a [[heading]], or with # for a comment"),
    ("Invalid initial character for a key", "write a key here, as in { do = \"hide\" }"),
    ("Illegal character '\\n'", 'end the text with a quote; put several lines between """ and """'),
    ("Found invalid character '\\n'", "end the text with a quote"),
    ("Illegal character", "remove the control character"),
    ("Found invalid character", "remove the control character"),
    ("Unterminated string", "close the text with the quotes that opened it"),
    ('Expected "\'', "close the text with the quotes that opened it"),
    ("Unescaped '\\'", "write a backslash twice, as \\\\"),
    ("Invalid hex", "write a backslash twice, as \\\\"),
    ("Cannot overwrite", "the key is given twice: remove one, or put a [[heading]] between them"),
    ("Duplicate inline", "the key is given twice: remove one"),
    ("Cannot declare", "to have several, write each heading in double brackets, as in [[units]]"),
    ("Cannot mutate", "give all of them in the list, or all under [[headings]]"),
    ("Cannot redefine", "give its keys in one place"),
    ("Unclosed array", "put a comma after each item, and end the list with ]"),
    ("Unclosed inline", "put a comma after each value, and end the table with }"),
    ("Expected ']", "end the heading with as many brackets as it starts with"),
    ("Expected newline", f"give each key a line of its own, and {_IN_QUOTES}"),
    ("Invalid value", f"give a number, true or false, or {_IN_QUOTES}"),
)  # fmt: skip


def parse_toml(text: str, source: object) -> dict[str, Any]:
    text = tidy_text(text)
    too_deep = FileError(source, f"tables are nested over the limit of {DEEPEST_NESTING} deep")
    suspects = (line for line in text.split("\n") if line.count(".") >= DEEPEST_NESTING)
    if any(("=" in s or "[" in s) and _ENDLESS_KEY.search(s) for s in suspects):
        raise too_deep
    try:
        try:
            table = tomli.loads(text)
        except tomli.TOMLDecodeError:
            table = _parse_repaired(text, source)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise FileError(source, "not valid TOML: a number has too many digits") from None
    if _deeper_than(table, DEEPEST_NESTING):
        raise too_deep
    return table


def _parse_repaired(text: str, source: object) -> dict[str, Any]:
    from saves.excerpts import excerpt_at  # only a mistake pays for these imports
    from saves.toml_scan import TomlScan

    scan = TomlScan(text)
    try:
        return tomli.loads(repaired := scan.repaired())
    except tomli.TOMLDecodeError as error:
        problem, place = error.msg, scan.as_typed(error.pos)
        at_the_end = not repaired[error.pos :].strip()
    advice = next((words for start, words in _ADVICE if problem.startswith(start)), "")
    advice = advice or problem[:1].lower() + problem[1:200]
    if at_the_end and scan.unclosed is not None:
        opened = {"[": "list", "{": "table"}.get(text[scan.unclosed], "text")
        place = scan.unclosed
        advice = f"this {opened} is never closed; close it, unless the file was cut short"
    elif at_the_end and not text.endswith("\n") and problem.startswith(("Invalid v", "Expected '")):
        advice += "; or the file may have been cut short"
    excerpt = excerpt_at(text, min(place, len(text.rstrip("\n"))))
    raise FileError(source, f"not valid TOML at line {excerpt.number}: {advice}", excerpt)


def _deeper_than(value: object, room: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return room == 0 or any(_deeper_than(item, room - 1) for item in items)
