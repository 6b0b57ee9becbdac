"""Who may connect: anyone, or only the holders of some keys."""

import ipaddress
from pathlib import Path

from asyncssh import SSHAuthorizedKeys, SSHKey, import_authorized_keys

from engine.errors import Refused
from saves import files
from saves.errors import FileError
from tui.control.lobby.games import log


def is_loopback(host: str) -> bool:
    """By its spelling alone: any other name might be made to point anywhere."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def check_exposure(host: str, *, keys: bool, open_to_all: bool) -> None:
    if not (is_loopback(host) or keys or open_to_all):
        raise Refused(
            f"other machines could reach {host or 'that address'}: give --authorized-keys FILE "
            "to say who may play, or --open to let in anyone"
        )


def network_of(address: str) -> str:
    """What connections are counted by. One IPv6 customer has a whole /64 of addresses."""
    found = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(found, ipaddress.IPv4Address):
        return address
    return str(found.ipv4_mapped or ipaddress.IPv6Network((int(found), 64), strict=False))


class KeyList:
    """An authorized_keys file. It is read at each login, so a change needs no restart."""

    def __init__(self, path: Path) -> None:
        self._path, self._text = path, ""
        self._keys: SSHAuthorizedKeys | None = None
        self._read()

    def admits(self, key: SSHKey, address: str) -> bool:
        try:
            return self._read().validate(key, address, address) is not None
        except FileError as error:
            log.error("%s; nobody is let in", error)
            return False

    def _read(self) -> SSHAuthorizedKeys:
        text = files.read_text(self._path).lstrip("\ufeff")
        if self._keys is None or text != self._text:
            try:
                self._keys, self._text = import_authorized_keys(text), text
            except ValueError:
                problem = "it holds no public key (a line like `ssh-ed25519 AAAA... name`)"
                raise FileError(self._path, problem) from None
        return self._keys
