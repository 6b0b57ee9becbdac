"""One line of an authorized_keys file, read as the manual of sshd describes it.

asyncssh's own reader takes any word before a key for an option, and ignores those it does not know.
"""

import ipaddress
import re
import socket
from base64 import b64decode, b64encode
from contextlib import suppress
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from itertools import takewhile

from asyncssh import SSHKey, import_public_key
from msgspec import Struct, field

LONGEST_LINE = 8192
SMALLEST_RSA_BITS = 1024
KEY_TYPES = (
    "ssh-ed25519", "ssh-rsa", "rsa-sha2-256", "rsa-sha2-512", "ssh-dss", "ecdsa-sha2-nistp256",
    "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521",
    "sk-ssh-ed25519@openssh.com", "sk-ecdsa-sha2-nistp256@openssh.com",
)  # fmt: skip
# These allow or forbid what this server never does.
_IDLE_FLAGS = {
    f"{no}{name}"
    for name in ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
    for no in ("", "no-")
}
_HOST, _PORT = r"(\[[^]]{0,1000}\]|[^:/\[\]]{0,1000})", r"(\*|(?P<port>[\w-]+))"
_IDLE_VALUES = {
    "environment": r"\w+=.*",
    "permitopen": f"{_HOST}[:/]{_PORT}",
    "permitlisten": f"({_HOST}:)?{_PORT}",
    "tunnel": r"\d{1,9}|(?i:any)",
}
_OPTION = re.compile(r'(?:([\w-]+)(?:="((?:\\"|[^"])*+)")?)?(,|[ \t]+)', re.ASCII)
_TIME = re.compile(r"(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(Z|UTC)?", re.ASCII | re.I)


class BadKeyLine(ValueError):
    """Why a line admits nobody. It never quotes the line, which might be a private key's."""


class KeyLine(Struct):
    key: SSHKey
    authority: bool = False
    """The key signs certificates, and cannot log in itself."""
    principals: list[str] | None = None
    sources: list[str] | None = None
    expires: float | None = None
    command: str | None = None
    terminal: bool = True
    needs_touch: bool = True
    needs_pin: bool = False
    _given: set[str] = field(default_factory=set)

    def allows_address(self, address: str) -> bool:
        """Names are not looked up, as with sshd's default of `UseDNS no`."""
        if self.sources is None:
            return True
        matched = [p for p in self.sources if _matches(p.removeprefix("!"), address)]
        return bool(matched) and not any(pattern.startswith("!") for pattern in matched)

    def set_flag(self, name: str) -> None:
        match name:
            case "cert-authority":
                self.authority = True
            case "restrict" | "no-pty" | "pty":
                self.terminal = name == "pty"
            case "no-touch-required" | "touch-required":
                self.needs_touch = name == "touch-required"
            case "verify-required" | "no-verify-required":
                self.needs_pin = name == "verify-required"
            case _ if name not in _IDLE_FLAGS:
                raise BadKeyLine(f'"{name[:30]}" is not an option that stands alone')

    def set_value(self, name: str, value: str) -> None:
        if name in self._given and name in ("command", "from", "principals"):
            raise BadKeyLine(f"{name}= is given twice")
        self._given.add(name)
        match name:
            case "command":
                self.command = value
            case "from":
                self.sources = [_checked_source(source) for source in value.lower().split(",")]
            case "principals":
                self.principals = [*takewhile(bool, value.split(","))]  # sshd reads no further
            case "expiry-time":
                self.expires = min(_moment(value), self.expires or float("inf"))
            case _ if name not in _IDLE_VALUES:
                raise BadKeyLine(f'"{name[:30]}" is not an option that takes a value')
            case _ if not _has_form(value, _IDLE_VALUES[name]):
                raise BadKeyLine(f"the value of {name}= is not in the right form")


def read_key_line(text: str) -> KeyLine | None:
    """None for a blank line or a comment. Raises BadKeyLine."""
    rest = text.lstrip(" \t").rstrip(" \t\r")
    if not rest or rest.startswith("#"):
        return None
    if len(rest) > LONGEST_LINE:
        raise BadKeyLine(f"it is over the limit of {LONGEST_LINE:,} characters")
    options = []
    more = _fields(rest)[0] not in KEY_TYPES
    while more:
        if not (found := _OPTION.match(rest)):
            raise BadKeyLine(_why_unreadable(text))
        if found[1]:  # sshd allows a spare comma
            options.append((found[1].lower(), found[2]))
        rest, more = rest[found.end() :], found[3] == ","
    if _fields(rest)[0] not in KEY_TYPES:
        raise BadKeyLine(_why_unreadable(text))
    line = KeyLine(_key(*_fields(rest)[:2]))
    for name, value in options:
        if value is None:
            line.set_flag(name)
        else:
            line.set_value(name, value.replace('\\"', '"'))
    if line.principals is not None and not line.authority:
        raise BadKeyLine("principals= is only for a line with cert-authority")
    return line


def revoked_key(text: str) -> SSHKey | None:
    """The key of an `@revoked` line, whatever stands between the two. Raises BadKeyLine."""
    words = text.split()
    if not words or words[0].lower() != "@revoked":
        return None
    for place, word in enumerate(words):
        if word in KEY_TYPES:
            return _key(*words[place : place + 2])
    raise BadKeyLine(_why_unreadable(text))


def _fields(text: str) -> list[str]:
    return re.split(r"[ \t]+", text, maxsplit=2)


def _has_form(value: str, form: str) -> bool:
    if not (found := re.fullmatch(form, value, re.ASCII)):
        return False
    if (port := found.groupdict().get("port")) is None:
        return True
    try:
        return 0 < (int(port) if port.isdecimal() else socket.getservbyname(port, "tcp")) < 2**16
    except (OSError, ValueError):
        return False


def _key(kind: str, encoded: str = "") -> SSHKey:
    kind = "ssh-rsa" if kind.startswith("rsa-") else kind
    try:
        if b64encode(b64decode(encoded)).decode() != encoded:
            raise ValueError  # asyncssh passes over what is not base64
        key = import_public_key(f"{kind} {encoded}")
    except ValueError:
        raise BadKeyLine("the key is damaged or cut short; it must all be on one line") from None
    if kind == "ssh-rsa" and getattr(key.pyca_key, "key_size", 0) < SMALLEST_RSA_BITS:
        raise BadKeyLine(f"an RSA key needs at least {SMALLEST_RSA_BITS} bits")
    return key


def _why_unreadable(text: str) -> str:
    if "BEGIN SSH2 PUBLIC KEY" in text:
        return "this key is in PuTTY's format; convert it with `ssh-keygen -i -f FILE`"
    if "PRIVATE KEY" in text or text.startswith("PuTTY-User-Key-File"):
        return "this is a private key; list the public one, from the .pub file"
    if not any(kind in text for kind in KEY_TYPES):
        return "it has no public key (like `ssh-ed25519 AAAA... name`)"
    if text.lstrip().startswith("@"):
        return "that marker is for known_hosts; an authority's option is cert-authority, with no @"
    if text.replace('\\"', "").count('"') % 2:
        return "a quote is left open"
    return 'what stands before the key is not a list of options (like `no-pty,from="10.*"`)'


def _moment(value: str) -> float:
    if found := _TIME.fullmatch(value):
        year, month, day, hour, minute, second = (int(part or 0) for part in found.groups()[:6])
        zone = UTC if found[7] else None
        with suppress(ValueError, OverflowError, OSError):
            moment = datetime(year, month, day, hour, minute, second, tzinfo=zone).timestamp()
            return max(1.0, moment)
    raise BadKeyLine("expiry-time= must be YYYYMMDD or YYYYMMDDHHMM[SS], with Z after it for UTC")


def _checked_source(source: str) -> str:
    pattern = source.removeprefix("!")
    if not pattern or re.search(r"\s", pattern):
        raise BadKeyLine("from= has an empty pattern, or a space")
    if "/" in pattern and not (pattern.partition("/")[2].isdecimal() and _network(pattern)):
        raise BadKeyLine("from= has a network that is not like 192.0.2.0/24")
    return source


def _network(pattern: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network | None:
    """As in sshd, 10.1 is 10.0.0.1, and a part that begins with 0 is octal."""
    address, slash, bits = pattern.partition("/")
    with suppress(OSError, ValueError):
        address = socket.inet_ntoa(socket.inet_aton(address))
    try:
        return ipaddress.ip_network(address + slash + bits)
    except ValueError:
        return None


def _matches(pattern: str, address: str) -> bool:
    found = ipaddress.ip_address(address.partition("%")[0])
    found = getattr(found, "ipv4_mapped", None) or found
    if network := _network(pattern):
        return found in network
    return fnmatchcase(str(found), pattern.replace("[", "[[]"))
