"""`anima campaign`: start or resume a campaign, on the full screen or as plain lines."""

import argparse
from contextlib import closing

from tui.cli.common import add_ascii_option, require_terminal, warn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", nargs="?", default="", metavar="NAME", help="by default, the one played last")
    add("--seed", type=int, metavar="N", help="the route and dice of a new campaign")
    add("--plain", action="store_true", help="lines of text, for screen readers and scripts")
    add_ascii_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.plain:
        from tui.cli.plain import enter_lines, print_lines
        from tui.control.profile import PlayerProfile
        from tui.plain.campaign import PlainCampaign

        campaign = PlainCampaign(PlayerProfile(), args.name, print_lines, warn, args.seed)
        with closing(campaign):
            campaign.begin()
            return enter_lines(campaign.enter, lambda: campaign.over)
    require_terminal("anima campaign --plain")
    from tui.launch import open_app
    from tui.screens.campaign.menu import CampaignsScreen

    return open_app(CampaignsScreen(args.name, args.seed), ascii=args.ascii)
