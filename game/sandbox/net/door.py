"""The host's listening socket, and the check of the code. All of it runs on threads of its own."""

import hmac
import secrets
import socket
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec

from game.engine.errors import PlayerError
from game.sandbox.net.addresses import PORT, Address, is_local
from game.sandbox.net.keys import guest_id, new_private_key, public_key, session_keys, stretch
from game.sandbox.net.link import BROKEN, Limits, Link, read_frame, send_frame
from game.sandbox.net.messages import Accepted, FromGuest, Hello, Knock, Listing, Refusal

GUEST_LIMITS = Limits(message=2**18, unread=2**21, rate=400)
HANDSHAKE_SECONDS = 5.0
MOST_KNOCKING, MOST_FROM_ONE = 32, 10  # at once
# Wrong codes within half a minute, after which no code is looked at.
WRONG_FROM_ONE, WRONG_IN_ALL, FORGET_SECONDS = 5, 40, 30.0
WRONG_PAUSE = 0.5
POLL = 0.2  # how soon a thread sees that the door has closed


class Arrival(NamedTuple):
    link: Link
    guest: str
    at: float


class Door:
    def __init__(
        self, address: Address, code: str, listing: Callable[[], Listing], *, any_port: bool
    ) -> None:
        """With `any_port`, another is taken if that of `address` is in use."""
        self._listing, self.picture = listing, b""
        self.set_code(code)
        self._server = _listen(address, any_port)
        self._server.settimeout(POLL)
        self.address = Address(*self._server.getsockname())
        self._lock = threading.Lock()
        self._knocking: Counter[str] = Counter()
        self._wrong: deque[tuple[float, str]] = deque(maxlen=WRONG_IN_ALL)
        self._arrivals: deque[Arrival] = deque()
        self._open = True
        self._thread = threading.Thread(target=self._accept, name="door", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def set_code(self, code: str) -> None:
        salt = secrets.token_bytes(16)
        self.code, self._secret = code, (salt, stretch(code, salt))

    def arrivals(self) -> Iterator[Arrival]:
        """Those who have shown the code."""
        while self._arrivals:
            yield self._arrivals.popleft()

    def close(self) -> None:
        self._open = False
        with suppress(OSError):
            self._server.shutdown(socket.SHUT_RDWR)
        self._server.close()
        for each in self.arrivals():
            each.link.close()

    def _accept(self) -> None:
        while self._open:
            try:
                line, (host, _) = self._server.accept()
            except TimeoutError:
                continue
            except OSError:  # closed, or out of descriptors
                time.sleep(POLL)
                continue
            with self._lock:
                room = (
                    self._knocking.total() < MOST_KNOCKING and self._knocking[host] < MOST_FROM_ONE
                )
                if welcome := room and is_local(host):
                    self._knocking[host] += 1
            if welcome:
                threading.Thread(None, self._greet, "knock", (line, host), daemon=True).start()
            else:
                line.close()

    def _greet(self, line: socket.socket, host: str) -> None:
        arrival = None
        with suppress(*BROKEN):
            arrival = self._check(line, host)
        with self._lock:
            self._knocking -= Counter([host])
        if not arrival:
            line.close()
        elif self._open:
            self._arrivals.append(arrival)
        else:
            arrival.link.close()

    def _check(self, line: socket.socket, host: str) -> Arrival | None:
        line.settimeout(HANDSHAKE_SECONDS)
        secret, private = self._secret, new_private_key()
        hello = Hello(self._listing(), self.picture, secret[0], public_key(private))
        send_frame(line, said := msgspec.msgpack.encode(hello))
        knock = msgspec.msgpack.decode(read_frame(line, 256, HANDSHAKE_SECONDS), type=Knock)
        keys = session_keys(secret[1], private, knock.key, said + knock.key + knock.nonce)
        with self._lock:
            recent = [who for when, who in self._wrong if time.monotonic() - when < FORGET_SECONDS]
            barred = len(recent) >= WRONG_IN_ALL or recent.count(host) >= WRONG_FROM_ONE
            right = hmac.compare_digest(keys.proof, knock.proof) and secret is self._secret
            if not (barred or right):
                self._wrong.append((time.monotonic(), host))
        if barred or not right:
            time.sleep(WRONG_PAUSE)
            send_frame(line, msgspec.msgpack.encode(Refusal("slow" if barred else "code")))
            return None
        send_frame(line, msgspec.msgpack.encode(Accepted()))
        link = Link(line, (keys.to_guest, keys.to_host), FromGuest, GUEST_LIMITS)
        return Arrival(link, guest_id(knock.key), time.monotonic())


def _listen(address: Address, any_port: bool) -> socket.socket:
    try:
        return socket.create_server(address)
    except OSError as error:
        if any_port and address.port == PORT:
            return _listen(Address(address.host, 0), any_port)
        raise PlayerError(
            f"无法在 {address.host}:{address.port} 上等候：端口已被占用，或不是本机的地址。"
        ) from error
