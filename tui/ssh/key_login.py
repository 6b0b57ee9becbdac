"""Logging in with a key or a certificate: whether it is admitted, and what it may then do."""

import ipaddress
from typing import Any, NamedTuple

from asyncssh import SSHCertificate, SSHKey
from asyncssh.public_key import CERT_TYPE_USER, SSHOpenSSHCertificate

from engine.errors import Refused
from tui.ssh.key_list import Certificate, Credential, KeyList

_PIN_GIVEN = 0x04  # in the flags, which a security key's signature has before its 4-byte counter


class KeyLogin(NamedTuple):
    credential: Credential
    terminal: bool = True
    command: str | None = None
    """What is run, whatever the client asks for."""
    needs_touch: bool = True
    needs_pin: bool = False

    def is_proved_by(self, signed: bytes, signature: bytes) -> bool:
        key = self.credential.key
        key.set_touch_required(self.needs_touch)
        if not key.verify(signed, signature):
            return False
        asks_pin = self.needs_pin and key.get_algorithm().startswith("sk-")
        return not asks_pin or bool(signature[-5] & _PIN_GIVEN)


def admit(
    offer: SSHKey | SSHCertificate, name: str, address: str, keys: KeyList | None
) -> KeyLogin:
    """Without a list, any plain key is admitted. Raises Refused, with a reason for the log."""
    if isinstance(offer, SSHKey):
        credential = Credential(offer)
        if keys is None:
            return KeyLogin(credential)
        line = keys.line_for(credential, address)
        return KeyLogin(credential, line.terminal, line.command, line.needs_touch, line.needs_pin)
    if keys is None or not isinstance(offer, SSHOpenSSHCertificate):
        raise Refused("only a key list with a cert-authority line admits certificates")
    options: dict[str, Any] = dict(offer.options)
    forced = options.get("force-command")
    certificate = Certificate(offer.signing_key, tuple(offer.principals), forced)
    line = keys.line_for(credential := Credential(offer.key, certificate), address)
    try:
        offer.validate(CERT_TYPE_USER, None if line.principals else name)
    except ValueError as error:
        raise Refused(str(error).lower()) from None
    sources = options.get("source-address")
    if sources and not any(ipaddress.ip_address(address) in network for network in sources):
        raise Refused("the certificate does not allow that address")
    return KeyLogin(
        credential,
        terminal=line.terminal and "permit-pty" in options,
        command=line.command if forced is None else forced,
        needs_touch=line.needs_touch or "no-touch-required" not in options,
        needs_pin=line.needs_pin,
    )
