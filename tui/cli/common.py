"""What several commands share: options, the check for a terminal, and warnings."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import GameError
from engine.text import printable
from saves.errors import FileError

if TYPE_CHECKING:
    import argparse


def add_pack_option(parser: "argparse.ArgumentParser", dest: str = "pack") -> None:
    parser.add_argument(
        "--pack", dest=dest, action="append", default=[], type=Path, metavar="FILE",
        help="also load this pack of cards, or this map; may be repeated",
    )  # fmt: skip


def add_ascii_option(parser: "argparse.ArgumentParser") -> None:
    from argparse import SUPPRESS

    # Suppressed, so that a subcommand's default does not undo `anima --ascii COMMAND`.
    parser.add_argument(
        "--ascii", action="store_true", default=SUPPRESS, help="draw with ASCII alone"
    )


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def require_terminal(instead: str = "anima play --plain") -> None:
    if not has_terminal():
        raise GameError(f"the full screen needs a terminal; `{instead}` does without")


def warn(message: object, kind: str = "warning") -> None:
    """One line on standard error, whatever it holds, and then any line of a file at fault."""
    excerpt = message.excerpt.lines() if isinstance(message, FileError) and message.excerpt else ()
    with suppress(OSError):
        print(f"{kind}: {printable(str(message))}", *excerpt, sep="\n", file=sys.stderr, flush=True)
