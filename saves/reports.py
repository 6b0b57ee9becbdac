"""A report file for an error that should not have happened."""

import platform
import tempfile
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from saves.errors import FileError
from saves.files import write_atomically
from saves.home import data_folder


def write_report(error: BaseException, home: Path | None = None) -> Path | None:
    """In the data folder, or else the temporary one. None if neither can be written."""
    from importlib.metadata import PackageNotFoundError, version

    try:
        release = version("anima-tactics")
    except PackageNotFoundError:
        release = "(not installed)"
    text = f"anima-tactics {release}, Python {platform.python_version()}, {platform.system()}\n\n"
    text += "".join(traceback.format_exception(error))
    name = f"anima-report-{datetime.now():%Y%m%d-%H%M%S-%f}.txt"
    with suppress(FileError):
        write_atomically(path := (home or data_folder()) / "reports" / name, text)
        return path
    with suppress(FileError, OSError):
        write_atomically(path := Path(tempfile.gettempdir()) / name, text)
        return path
    return None


def report_fault(error: BaseException, home: Path | None = None) -> str:
    """Writes the report for a fault that did not end the game, and gives the words for it."""
    path = write_report(error, home)
    where = f"A report is in {path}" if path else f"It was a {type(error).__name__}."
    return f"something went wrong in the program, but play went on. {where}"
