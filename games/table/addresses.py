"""This machine's addresses, read from its interfaces, with the likeliest Wi-Fi one first."""

import re
import socket
import time
from collections.abc import Iterable, Iterator
from functools import lru_cache
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
FRESH_SECONDS = 5

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec|bridge)"
    r"|vpn|virtual|vmware|hyper-v|wsl|tailscale|wireguard|wintun|zerotier|nordlynx",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0)|wi-?fi|wireless|802\.11", re.IGNORECASE)


def ranked(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    found = [
        (adapter.nice_name, IPv4Address(each.ip))
        for adapter in adapters
        for each in adapter.ips
        if each.is_IPv4
    ]
    found.sort(
        key=lambda pair: (
            pair[1].is_link_local,
            bool(_VIRTUAL.search(pair[0])),
            not pair[1].is_private,
            not _WIRELESS.search(pair[0]),
        )
    )
    return [str(address) for _, address in found if not address.is_loopback]


@lru_cache(maxsize=1)
def _interfaces_at(moment: float) -> tuple[str, ...]:
    return tuple(ranked(ifaddr.get_adapters()))


def interfaces() -> tuple[str, ...]:
    return _interfaces_at(time.monotonic() // FRESH_SECONDS)


def listens_everywhere() -> bool:
    return settings.LISTEN_ON in ("0.0.0.0", "::")


def reachable() -> tuple[str, ...]:
    """The addresses at which a phone might reach this server, best first."""
    if listens_everywhere():
        return interfaces() or ("localhost",)
    return (f"[{settings.LISTEN_ON}]" if ":" in settings.LISTEN_ON else settings.LISTEN_ON,)


def origin(host: str, port: int | str) -> str:
    return f"http://{host}:{port}"


class HostNames(list[str]):
    """`ALLOWED_HOSTS` that follows the interfaces: a laptop can change networks while it runs."""

    def __init__(self, extra: Iterable[str]) -> None:
        machine = socket.gethostname().removesuffix(".local")
        super().__init__([*LOOPBACK, machine, f"{machine}.local", *map(str.strip, extra)])

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from interfaces()
        yield from reachable()
