"""Addresses on a local network. No name is ever looked up, so nothing here reaches the internet."""

import ipaddress
import unicodedata
from typing import NamedTuple

import ifaddr

from game.engine.errors import PlayerError

PORT = 47821  # for playing; if it is taken, the system chooses
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
PREFIXES = range(8, 33)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return self.host if self.port == PORT else f"{self.host}:{self.port}"


def own_networks() -> list[ipaddress.IPv4Interface]:
    """The likeliest first: a home's, and not a VPN's or a virtual machine's. Loopback is last."""
    found = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    # Windows gives 255 for a prefix that it does not know, and a tunnel may claim every address.
    interfaces = (
        ipaddress.IPv4Interface((ip.ip, ip.network_prefix if ip.network_prefix in PREFIXES else 32))
        for ip in found
    )
    return sorted(interfaces, key=_unlikelihood)


def _unlikelihood(own: ipaddress.IPv4Interface) -> tuple[bool, ...]:
    # A laptop is seldom its network's first address, except on one that it has made itself.
    made_here = int(own.ip) <= int(own.network.network_address) + 1
    return own.is_loopback, own.is_link_local, made_here


def is_local(host: str) -> bool:
    """Private, or on one of this machine's own networks, as at some schools."""
    ip = ipaddress.IPv4Address(host)
    return not (ip.is_multicast or ip.is_global) or any(ip in n.network for n in own_networks())


def parse_address(text: str) -> Address:
    typed = "".join(unicodedata.normalize("NFKC", text).replace("。", ".").lower().split())
    host, _, port = typed.partition(":")
    try:
        address = Address(
            str(ipaddress.IPv4Address(host.replace("localhost", LOOPBACK))), int(port or PORT)
        )
        if not 0 <= address.port < 2**16:
            raise ValueError(port)
    except ValueError:
        raise PlayerError("地址应写成 192.168.1.5 或 192.168.1.5:47821 的样子。") from None
    if not is_local(address.host):
        raise PlayerError("这不是局域网里的地址。方寸不连接互联网。")
    return address
