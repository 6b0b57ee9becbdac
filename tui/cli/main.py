"""The `anima` command. Each subcommand is imported only when it is the one asked for."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import GameError
from tui import __version__
from tui.cli.common import add_pack_option, require_terminal, warn

if TYPE_CHECKING:
    import argparse

COMMANDS = {
    "play": ("play", "play a quick game or a scenario, or resume a save"),
    "campaign": ("campaign", "start or resume a campaign"),
    "show": ("show", "print a saved game's position"),
    "saves": ("saved_games", "list the saved games"),
    "cards": ("cards", "print the cards that match some words"),
    "missions": ("missions", "list the missions"),
    "army": ("army", "check an army against the rules"),
    "replay": ("replay", "step through a saved game, or verify its log"),
    "review": ("review", "find the decisions that cost most in a finished game"),
    "simulate": ("simulate", "play the computer against itself"),
    "serve": ("serve", "host games over SSH"),
    "admin": ("admin", "the host's tools, on the running server"),
    "import": ("importing", "turn BattleScribe data into a pack, or a roster into an army"),
}
"""The module and the help line of each."""
INTERRUPTED = 130


def build_parser(argv: Sequence[str]) -> "argparse.ArgumentParser":
    import argparse  # the menu opens sooner without it

    parser = argparse.ArgumentParser(
        prog="anima",
        description="Anima Tactics in a terminal. With no command, it opens the main menu.",
        epilog="Data is kept in the user data folder, or in $ANIMA_HOME.",
    )
    parser.add_argument("--version", action="version", version=f"anima-tactics {__version__}")
    parser.add_argument("--ascii", action="store_true", help="draw with ASCII alone")
    add_pack_option(parser, "menu_packs")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    # Help and errors list them all, but a plain start need not wait for that.
    for name in argv[:1] if argv and argv[0] in COMMANDS else COMMANDS:
        module, summary = COMMANDS[name]
        subparser = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if name in argv:
            import_module(f"tui.cli.{module}").add_arguments(subparser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    gc.disable()  # start-up makes no garbage worth looking for
    _reopen_closed_streams()
    _replace_unencodable_text()
    argv = sys.argv[1:] if argv is None else argv
    try:
        status = _run(build_parser(argv).parse_args(argv)) if argv else _open_menu()
        sys.stdout.flush()
    except GameError as error:
        warn(error, "error")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _silence_output()  # the reader has all that it wants, as with `| head`
        return 0
    except Exception as error:
        return _report(error)
    finally:
        gc.enable()
    return status


def _open_menu(packs: Sequence[Path] = (), ascii: bool = False) -> int:
    require_terminal()
    from tui.launch import open_menu

    return open_menu(packs=packs, ascii=ascii)


def _run(args: "argparse.Namespace") -> int:
    if args.command is None:
        return _open_menu(args.menu_packs, args.ascii)
    if hasattr(args, "pack"):
        args.pack = [*args.menu_packs, *(args.pack or ())]
    if args.command != "play" or args.plain or args.json:
        gc.enable()  # the full screen does so after its first frame
    status: int = import_module(f"tui.cli.{COMMANDS[args.command][0]}").run(args)
    return status


def _reopen_closed_streams() -> None:
    """On the null device: else a save would get their descriptor, and errors be written to it."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            nowhere = open(os.devnull, mode)  # noqa: SIM115 (for as long as the program runs)
            setattr(sys, name, nowhere)
            setattr(sys, f"__{name}__", nowhere)


def _replace_unencodable_text() -> None:
    """A stray byte, or a character that the terminal lacks, must not end a game."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        with suppress(AttributeError, ValueError, OSError):
            stream.reconfigure(errors="replace")  # type: ignore[union-attr]


def _silence_output() -> None:
    """Python flushes standard output as it exits, and would fail again."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _report(error: Exception) -> int:
    from saves.files import reason
    from saves.reports import write_report

    if isinstance(error, OSError) and not error.filename and _output_is_broken():
        warn(f"cannot write the output: {reason(error)}", "error")
        _silence_output()
        return 1
    path = write_report(error)
    where = f"A report is in {path}" if path else f"{type(error).__name__}: {error}"
    warn(f"something went wrong; any game is saved up to its last decision. {where}", "error")
    return 1


def _output_is_broken() -> bool:
    try:
        print(end=" ", flush=True)
    except OSError:
        return True
    return False
