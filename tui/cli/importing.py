"""`anima import`: BattleScribe data to a pack of cards, and rosters to armies."""

import argparse
import shutil
import sys
import textwrap
from pathlib import Path

from engine.text import printable
from tui.cli.common import add_pack_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH",
        help="the data's folder or zip, .gst/.cat/.gstz/.catz files, or .ros/.rosz/.json rosters",
    )  # fmt: skip
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="write here, and not to the data folder"
    )
    parser.add_argument(
        "--force", action="store_true", help="replace a file that was edited, keeping a backup"
    )
    parser.add_argument(
        "--verbose", action="store_true", help="say why each ability is not automated"
    )
    add_pack_option(parser)


def run(args: argparse.Namespace) -> int:
    from saves.battlescribe.job import ImportJob
    from saves.home import data_folder

    job = ImportJob(data_folder(), args.out, args.pack, args.force)
    job.run(args.paths)
    # Only a terminal's lines are wrapped, so a script finds each note on one line.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 10_000
    wrapper = textwrap.TextWrapper(
        width, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    for line in job.lines(args.verbose):
        print(wrapper.fill(printable(line)))
    return 0
