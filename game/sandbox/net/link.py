"""One TCP connection: frames with a length, and a thread each way to seal and open them."""

import itertools
import logging
import socket
import threading
import time
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import msgspec
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from game.sandbox.common.bounds import UNREADABLE
from game.sandbox.net.messages import Wire

PATIENCE = 15.0  # seconds of silence, after which the other side is taken to have gone
HEARTBEAT = 2.0
LINGER = 1.0  # for last words to get out
BROKEN = (OSError, CryptoError, zlib.error, *UNREADABLE)

log = logging.getLogger(__name__)


class HungUpError(ConnectionError):
    """The other side will send no more."""


class Limits(NamedTuple):
    """On what is received."""

    message: int  # bytes, sealed or opened
    unread: int  # bytes that the game has yet to take
    rate: float  # frames a second, over ten seconds


def send_frame(line: socket.socket, data: bytes) -> None:
    line.sendall(len(data).to_bytes(4) + data)


def read_frame(line: socket.socket, largest: int, seconds: float) -> bytes:
    """The whole of it must come in time, so that nobody can hold a thread by dripping."""
    deadline = time.monotonic() + seconds

    def read(count: int) -> bytes:
        data = bytearray()
        while len(data) < count:
            if time.monotonic() > deadline:
                raise TimeoutError
            if not (piece := line.recv(min(count - len(data), 2**16))):
                raise HungUpError
            data += piece
        return bytes(data)

    if (size := int.from_bytes(read(4))) > largest:
        raise ConnectionError("too large")
    return read(size)


class Link:
    """`send` and `receive` never wait. Once `closed`, what had arrived can still be taken."""

    def __init__(
        self, line: socket.socket, keys: tuple[bytes, bytes], incoming: Any, limits: Limits
    ) -> None:
        """`keys` are for sending, and for receiving; `incoming` is the type of what may come."""
        line.settimeout(PATIENCE)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._line, self._limits, self._decoder = line, limits, msgspec.msgpack.Decoder(incoming)
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._inbox: deque[tuple[Any, int]] = deque()
        # Each of these is added to by one thread only.
        self._queued = self._written = self._arrived = self._taken = self.bytes_sent = 0
        self.closed = False
        self.arrival, self._hung_up = threading.Event(), threading.Event()
        self._writer = threading.Thread(
            None, self._write, "send", [SecretBox(keys[0])], daemon=True
        )
        self._writer.start()
        threading.Thread(None, self._read, "receive", [SecretBox(keys[1])], daemon=True).start()

    @property
    def backlog(self) -> int:
        return self._queued - self._written

    def send(self, message: Wire) -> None:
        if not self.closed:
            data = msgspec.msgpack.encode(message)
            self._queued += len(data)
            self._outbox.put(data)

    def receive(self) -> Iterator[Any]:
        while self._inbox:
            message, size = self._inbox.popleft()
            self._taken += size
            yield message

    def close(self, *, wait: bool = False) -> None:
        """What has been sent goes out first."""
        self.closed = True
        self._outbox.put(None)
        if wait:
            self._writer.join(LINGER)

    def _write(self, box: SecretBox) -> None:
        squeezer = zlib.compressobj(1)
        with suppress(OSError):
            for number in itertools.count():
                try:
                    data = self._outbox.get(timeout=HEARTBEAT)
                except Empty:
                    data = b""
                if data is None:
                    break
                squeezed = data and squeezer.compress(data) + squeezer.flush(zlib.Z_SYNC_FLUSH)
                sealed = box.encrypt(squeezed, number.to_bytes(box.NONCE_SIZE)).ciphertext
                send_frame(self._line, sealed)
                self._written += len(data)
                self.bytes_sent += 4 + len(sealed)
            # Whatever comes after a close resets the connection, and Windows then drops the last
            # words unread. So the other side gets time to hang up first.
            self._line.shutdown(socket.SHUT_WR)
            self._hung_up.wait(LINGER / 2)
        self.closed = True
        with suppress(OSError):
            self._line.shutdown(socket.SHUT_RDWR)
        self._line.close()

    def _read(self, box: SecretBox) -> None:
        """Frames are numbered, so none can be dropped, repeated or reordered unnoticed."""
        inflater, limits = zlib.decompressobj(), self._limits
        times: deque[float] = deque(maxlen=int(10 * limits.rate))
        try:
            for number in itertools.count():
                sealed = read_frame(self._line, limits.message, 4 * PATIENCE)
                squeezed = box.decrypt(sealed, number.to_bytes(box.NONCE_SIZE))
                data = inflater.decompress(squeezed, limits.message)
                times.append(time.monotonic())
                flooding = len(times) == times.maxlen and times[-1] - times[0] < 10
                if inflater.unconsumed_tail or inflater.eof or flooding:
                    raise ConnectionError("too much")
                if self._arrived - self._taken > limits.unread:
                    raise ConnectionError("too much unread")
                if data:
                    self._inbox.append((self._decoder.decode(data), len(data)))
                    self._arrived += len(data)
                    self.arrival.set()
        except HungUpError:
            self._hung_up.set()
        except BROKEN as error:
            log.info("A connection ended: %s", type(error).__name__)
        finally:
            self.close()
            self.arrival.set()
