"""A player at a terminal, for tests and the benchmark. It only ever connects to 127.0.0.1."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import NamedTuple

import asyncssh
import pyte

PATIENCE = 60
ROOT = Path(__file__).parents[3]
UP, DOWN, RIGHT, LEFT, ENTER = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r"
ESC = "\x1b[27u"  # the unambiguous spelling, which needs no pause after it


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def in_a_loop(test):
    @wraps(test)
    def looped(*arguments, **fixtures):
        asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), 4 * PATIENCE))

    return looped


async def until(condition, what=lambda: ""):
    try:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.01)
    except TimeoutError:
        raise AssertionError(f"it never happened\n{what()}") from None


def log_in(port, name="ann", key=None, **options):
    return asyncssh.connect(
        "127.0.0.1", port, username=name, client_keys=[key] if key else None, known_hosts=None,
        config=None, agent_path=None, gss_host=None, **options,
    )  # fmt: skip


async def run(port, command, name="ann", key=None, given=b"", **options):
    """One fixed command, through a login of its own. What it printed is text."""
    async with log_in(port, name, key, **options) as connection:
        process = await connection.create_process(command, encoding=None)
        with suppress(BrokenPipeError):  # it has answered already
            process.stdin.write(given if isinstance(given, bytes) else given.encode())
            process.stdin.write_eof()
        done = await process.wait()
    return Answer(done.exit_status, done.stdout.decode(), done.stderr.decode())


class Answer(NamedTuple):
    status: int
    out: str
    err: str

    def refuses(self, words):
        return self.status == 1 and not self.out and words in self.err


class Display:
    """What a terminal has been sent, and what it shows."""

    def __init__(self, size=(80, 24)):
        self.screen = pyte.Screen(*size)
        self._stream, self._fed = pyte.ByteStream(self.screen), 0
        self.received, self._rows = bytearray(), {}

    @property
    def text(self):
        if self._fed < len(self.received):
            self._stream.feed(bytes(self.received[self._fed :]))
            self._fed = len(self.received)
        screen = self.screen
        while screen.dirty:  # tests look a hundred times a second, so only changed rows are read
            row = screen.buffer[y := screen.dirty.pop()]
            self._rows[y] = "".join(row[x].data for x in range(screen.columns))
        return "\n".join(self._rows[y] for y in range(screen.lines))

    @property
    def words(self):
        """All that was ever sent, without its escape sequences."""
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", self.received.decode(errors="replace"))

    async def sees(self, *texts):
        await until(
            lambda: all(text in self.text for text in texts), lambda: f"{texts}\n{self.text}"
        )

    async def loses(self, text):
        await until(lambda: text not in self.text, lambda: f"no {text!r}\n{self.text}")

    async def press(self, keys, *expected):
        self.type(keys)
        await self.sees(*expected)

    async def command(self, line, *expected):
        await self.press(f":{line}{ENTER}", *expected)


class Client(Display, asyncssh.SSHClientSession):
    def __init__(self, size):
        super().__init__(size)
        self.errors, self.closed = "", False

    @classmethod
    async def connect(cls, port, name="ann", key=None, *, size=(80, 24), asked=None,
                      term="xterm-256color", env=None, window=2**21, command=None,
                      **options):  # fmt: skip
        """With a key, or else as a guest whose passcode is `password`."""
        client = cls(size)
        client.connection = await log_in(port, name, key, **options)
        client.channel, _ = await client.connection.create_session(
            lambda: client, term_type=term, term_size=asked or size, encoding=None, env=env or {},
            window=window, command=command,
        )  # fmt: skip
        return client

    def data_received(self, data, datatype):
        if datatype:
            self.errors += data.decode()
        else:
            self.received += data

    def connection_lost(self, exc):
        self.closed = True

    def type(self, keys):
        self.channel.write(keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, width, height):
        assert self.text
        self.screen.resize(height, width)
        self.channel.change_terminal_size(width, height)

    def drop(self):
        self.connection.abort()

    async def last_words(self):
        await until(lambda: self.closed, lambda: self.text)
        return self.errors


@asynccontextmanager
async def server_process(home, *arguments):
    """`anima serve` as a host runs it, with `port` and `greeting` added."""
    home.mkdir(parents=True, exist_ok=True)
    with (home / "server.log").open("ab") as log:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "tui", "serve", "--port", "0", *arguments, cwd=ROOT,
            env={**os.environ, "ANIMA_HOME": str(home)}, stdout=asyncio.subprocess.PIPE, stderr=log,
        )  # fmt: skip
    try:
        greeting = await asyncio.wait_for(process.stdout.readuntil(b"starts again."), PATIENCE)
        process.greeting = greeting.decode()
        process.port = int(re.search(r"-p (\d+)", process.greeting)[1])
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
