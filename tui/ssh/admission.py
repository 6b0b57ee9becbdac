"""Which addresses the server may listen on, and how clients' addresses are counted."""

import ipaddress

from engine.errors import Refused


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
