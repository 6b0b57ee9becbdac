"""`anima serve`: host games over SSH."""

import argparse
import gc
import logging
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tui.cli.common import add_pack_option, warn

if TYPE_CHECKING:
    from tui.ssh.server import Server

PORT = 2222
OPEN_FILES = 10_240
THREAD_SECONDS = 0.0005
"""How long a thread that reads or writes a file may keep the event loop waiting, each time."""


def _port(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add("--port", type=_port, default=PORT, help="0 picks a free one (default: %(default)s)")
    who = parser.add_mutually_exclusive_group().add_argument
    who("--authorized-keys", type=Path, metavar="FILE", help="let in only the keys in this file")
    who("--open", action="store_true", help="let in anyone who can reach the address, guests too")
    add(
        "--on-event", metavar="PROGRAM",
        help="run this, with JSON on its standard input, when a game starts, ends or waits",
    )  # fmt: skip
    add_pack_option(parser)


def run(args: argparse.Namespace) -> int:
    import asyncio

    from saves.home import data_folder
    from saves.library import load_library
    from tui.ssh.admission import check_exposure
    from tui.ssh.server import Server

    check_exposure(args.host, keys=bool(args.authorized_keys), open_to_all=args.open)
    _log_to_standard_error()
    library = load_library(packs=args.pack)
    server = Server(
        data_folder() / "server",
        library,
        args.authorized_keys,
        packs=args.pack,
        on_event=args.on_event,
    )
    server.connections.fit_within(_raise_file_limit())
    for problem in (*library.problems, *server.store.problems):
        warn(str(problem))
    library.problems.clear()  # they name paths, which are not for players to see
    with suppress(KeyboardInterrupt):
        if not asyncio.run(_serve(server, args.host, args.port)):
            warn("a game is NOT SAVED; it will resume from its last good save", "error")
            return 1
    return 0


def _raise_file_limit() -> int:
    """Returns how many files may be open. macOS begins by allowing 256."""
    if sys.platform == "win32":
        return OPEN_FILES
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
    if 0 <= allowed < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            allowed = wanted
    return OPEN_FILES if allowed == resource.RLIM_INFINITY else allowed


def _log_to_standard_error() -> None:
    """Bound now, since a running app may stand in for sys.stderr."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logging.getLogger().addHandler(handler)
    logging.getLogger("anima.server").setLevel(logging.INFO)


async def _serve(server: "Server", host: str, port: int) -> bool:
    """Whether every game was saved."""
    import asyncio

    from tui.ssh import garbage
    from tui.ssh.app import import_all_screens

    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    try:
        import_all_screens()
        gc.collect()
        gc.freeze()  # the cards and the code are never garbage, and looking through them takes long
        gc.set_threshold(*garbage.THRESHOLDS)
        sys.setswitchinterval(THREAD_SECONDS)
        await server.start(host, port)
        print(greeting(server, host), flush=True)
        collecting = asyncio.create_task(garbage.GarbageCollector(server.sessions).run())
        await stopped.wait()
        collecting.cancel()
    finally:
        saved = await server.stop()
    return saved


def greeting(server: "Server", host: str) -> str:
    from tui.ssh.admission import is_loopback

    shown = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
    who = "the keys in your list" if server.keys else "anyone who can reach it, guests too"
    if is_loopback(host):
        who = f"this machine only{', with a key in your list' if server.keys else ''} (see --host)"
    return (
        f"Listening on {host} port {server.port}. Friends type:\n\n"
        f"    ssh -C -p {server.port} NAME@{shown}\n\n"
        f"Host key: {server.host_key.get_fingerprint()} ({server.host_key.get_algorithm()})\n"
        f"Open to:  {who}\n"
        f"Data:     {server.store.folder}\n"
        "Ctrl-C stops the server. Games carry on when it starts again."
    )
