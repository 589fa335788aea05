"""Addresses on a local network. No name is ever looked up, so nothing here reaches the internet."""

import ipaddress
import unicodedata
from typing import NamedTuple

import ifaddr

from game.engine.errors import PlayerError

PORT = 47821  # for playing; if it is taken, the system chooses
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return self.host if self.port == PORT else f"{self.host}:{self.port}"


def own_networks() -> list[ipaddress.IPv4Interface]:
    """Loopback comes last."""
    found = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    interfaces = (ipaddress.IPv4Interface(f"{ip.ip}/{ip.network_prefix}") for ip in found)
    return sorted(interfaces, key=lambda each: (each.is_loopback, each.is_link_local))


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
