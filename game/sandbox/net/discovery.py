"""Finding worlds nearby: a guest broadcasts a query, and each host answers with its listing."""

import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import msgspec

from game.sandbox.net.addresses import EVERYWHERE, LOOPBACK, Address, is_local, own_networks
from game.sandbox.net.link import BROKEN, read_frame
from game.sandbox.net.messages import LARGEST_PICTURE, Hello, Listing, Query

DISCOVERY_PORT = 47820
# Only Linux broadcasts on loopback. Elsewhere one world of this machine hears the query.
THIS_MACHINE = "127.255.255.255" if sys.platform == "linux" else LOOPBACK
QUERY = msgspec.msgpack.encode(Query(bytes(900)))
ASK_SECONDS, FORGET_SECONDS, POLL = 1.0, 3.5, 0.1
ANSWER_GAP = 0.01  # seconds; so that a flood of queries costs little
MOST_WORLDS = 32


def _datagram_socket() -> socket.socket:
    line = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    line.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
    line.settimeout(POLL)
    return line


class Beacon:
    """A host that listens on one address answers only those on its network."""

    def __init__(self, host: str, listing: Callable[[], Listing]) -> None:
        self._listing, self._open, self._line = listing, True, _datagram_socket()
        self._networks = [n.network for n in own_networks() if host in (EVERYWHERE, str(n.ip))]
        # Several worlds may share the port. macOS allows that only by an option of its own.
        sharing = socket.SO_REUSEPORT if sys.platform == "darwin" else socket.SO_REUSEADDR
        self._line.setsockopt(socket.SOL_SOCKET, sharing, 1)
        try:
            self._line.bind((THIS_MACHINE if host == LOOPBACK else "", DISCOVERY_PORT))
        except OSError:  # it can still be joined by its address
            self._line.close()
        else:
            threading.Thread(target=self._answer, name="beacon", daemon=True).start()

    def close(self) -> None:
        self._open = False

    def _answer(self) -> None:
        with self._line as line:
            while self._open:
                with suppress(OSError):
                    data, asker = line.recvfrom(len(QUERY) + 1)
                    near = any(IPv4Address(asker[0]) in network for network in self._networks)
                    if data == QUERY and near and self._open:
                        line.sendto(msgspec.msgpack.encode(self._listing()), asker)
                    time.sleep(ANSWER_GAP)


@dataclass
class Nearby:
    address: Address
    listing: Listing
    heard: float
    picture: bytes = b""


class Browser:
    def __init__(self, *, loopback: bool) -> None:
        self._loopback, self._open = loopback, True
        self._found: dict[str, Nearby] = {}
        threading.Thread(target=self._ask, name="browser", daemon=True).start()

    @property
    def worlds(self) -> list[Nearby]:
        found = tuple(self._found.values())
        return [each for each in found if time.monotonic() - each.heard < FORGET_SECONDS]

    def close(self) -> None:
        self._open = False

    def _ask(self) -> None:
        asked = -ASK_SECONDS
        with suppress(OSError), _datagram_socket() as line:
            line.bind((LOOPBACK if self._loopback else EVERYWHERE, 0))
            while self._open:
                if time.monotonic() - asked >= ASK_SECONDS:
                    asked, self._found = (
                        time.monotonic(),
                        {w.listing.instance: w for w in self.worlds},
                    )
                    for host in self._audiences():
                        with suppress(OSError):
                            line.sendto(QUERY, (host, DISCOVERY_PORT))
                with suppress(*BROKEN):
                    data, (host, _) = line.recvfrom(len(QUERY))
                    self._note(host, msgspec.msgpack.decode(data, type=Listing))

    def _audiences(self) -> list[str]:
        networks = [] if self._loopback else own_networks()
        others = (str(each.network.broadcast_address) for each in networks if not each.is_loopback)
        return [*others, THIS_MACHINE]

    def _note(self, host: str, listing: Listing) -> None:
        if known := self._found.get(listing.instance):
            if known.address.host == host:
                known.listing, known.heard = listing, time.monotonic()
        elif len(self._found) < MOST_WORLDS and is_local(host):
            world = Nearby(Address(host, listing.port), listing, time.monotonic())
            self._found[listing.instance] = world
            threading.Thread(None, _fetch_picture, "picture", [world], daemon=True).start()


def read_hello(line: socket.socket, seconds: float) -> tuple[Hello, bytes]:
    said = read_frame(line, LARGEST_PICTURE + 2000, seconds)
    return msgspec.msgpack.decode(said, type=Hello), said


def _fetch_picture(world: Nearby) -> None:
    with suppress(*BROKEN), socket.create_connection(world.address, FORGET_SECONDS) as line:
        world.picture = read_hello(line, FORGET_SECONDS)[0].picture
