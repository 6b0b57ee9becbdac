"""Rich drawings on standard output."""

import shutil
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from saves.errors import FileError
from saves.home import data_folder
from saves.settings import Settings, load_settings
from tui.cli.common import warn
from tui.theme import Look, detect_depth, shows_unicode

WIDEST_CARD = 64


def settings_or_defaults() -> Settings:
    try:
        return load_settings(data_folder())
    except FileError as error:
        warn(error)
        return Settings()


def output_look(ascii: bool) -> Look:
    settings = settings_or_defaults()
    depth = detect_depth() if settings.colours == "auto" else settings.colours
    ascii = ascii or settings.ascii or not shows_unicode()
    return Look(settings.theme, ascii, depth if sys.stdout.isatty() else "none")


def card_width() -> int:
    return min(max(shutil.get_terminal_size().columns, 36), WIDEST_CARD)


def print_lines(look: Look, lines: Iterable[Text]) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    # Captured, since Rich would exit by itself on a closed pipe.
    with console.capture() as drawn:
        for line in lines:
            console.print(line if look.depth != "none" else line.plain)
    print(drawn.get(), end="")
