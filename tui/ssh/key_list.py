"""The host's list of the keys that may log in."""

import codecs
import time
from pathlib import Path
from typing import NamedTuple

from asyncssh import SSHKey

from engine.errors import Refused
from saves import files
from saves.errors import FileError
from tui.control.lobby.games import log
from tui.ssh.command_words import FIXED_COMMANDS
from tui.ssh.key_lines import BadKeyLine, KeyLine, read_key_line, revoked_key

MOST_LINES_LOGGED = 50


class Certificate(NamedTuple):
    """As much of a client's certificate as the list has a say in."""

    authority: SSHKey
    principals: tuple[str, ...]
    command: str | None


class Credential(NamedTuple):
    """What a client logs in with."""

    key: SSHKey
    certificate: Certificate | None = None


class KeyList:
    """An authorized_keys file, which may be edited while the server runs."""

    def __init__(self, path: Path) -> None:
        """Raises FileError for a file that cannot be read, or that admits nobody."""
        self._path = path
        self._lines: dict[bytes, list[tuple[int, KeyLine]]] = {}
        self._revoking_lines: dict[bytes, int] = {}
        self._text: str | None = _read_text(path)
        self._parse(self._text)
        if not self._lines:
            raise FileError(path, "it holds no public key (a line like `ssh-ed25519 AAAA... name`)")

    def reload(self) -> None:
        try:
            text = _read_text(self._path)
        except FileError as error:
            if self._text is not None:
                log.error("%s; nobody is let in", error)
            self._text, self._lines = None, {}
            return
        if text != self._text:
            self._text = text
            self._parse(text)

    def line_for(self, credential: Credential, address: str) -> KeyLine:
        """The first line that admits it. Raises Refused, with a reason for the host's log."""
        key, certificate = credential
        listed = certificate.authority if certificate else key
        for each in (key, listed):
            if number := self._revoking_lines.get(each.public_data):
                raise Refused(f"line {number} revokes {'it' if each is key else 'its authority'}")
        reasons = []
        for number, line in self._lines.get(listed.public_data, ()):
            if (reason := _why_not(line, certificate, address)) is None:
                return line
            reasons.append(f"line {number} {reason}")
        what = "its certificate's authority" if certificate else "it"
        raise Refused("; ".join(reasons) or f"{what} is on no usable line of the key list")

    def _parse(self, text: str) -> None:
        self._lines, self._revoking_lines, skipped = {}, {}, 0
        for number, written in enumerate(text.split("\n"), 1):
            try:
                if key := revoked_key(written):
                    self._revoking_lines[key.public_data] = number
                elif line := read_key_line(written):
                    self._lines.setdefault(line.key.public_data, []).append((number, line))
            except BadKeyLine as reason:
                if (skipped := skipped + 1) <= MOST_LINES_LOGGED:
                    log.warning("%s: line %d is skipped: %s", self._path, number, reason)
        if skipped > MOST_LINES_LOGGED:
            log.warning("%s: %d lines are skipped in all", self._path, skipped)


def _read_text(path: Path) -> str:
    """Keys and options are ASCII, so a comment's encoding does not matter."""
    data = files.read_bytes(path)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", errors="replace")


def _why_not(line: KeyLine, certificate: Certificate | None, address: str) -> str | None:
    if line.authority != bool(certificate):
        return "is for certificates only" if line.authority else "is not marked cert-authority"
    if line.expires and line.expires < time.time():
        return f"expired on {time.strftime('%Y-%m-%d %H:%M', time.localtime(line.expires))}"
    if not line.allows_address(address):
        return "does not allow that address (from=)"
    if _is_unknown(line.command):
        return "forces a command that this server does not have"
    if certificate is None:
        return None
    if line.principals is not None and not {*line.principals} & {*certificate.principals}:
        return "allows none of the certificate's principals"
    if len({line.command, certificate.command} - {None}) > 1:
        return "and the certificate force different commands"
    if _is_unknown(certificate.command):
        return "would admit it, but the certificate forces a command that this server does not have"
    return None


def _is_unknown(forced: str | None) -> bool:
    return forced is not None and next(iter(forced.split()), "") not in FIXED_COMMANDS
