"""A shared world and its guests in one process, over real sockets on loopback."""

import random
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

from game.engine.errors import PlayerError
from game.engine.jobs import Progress
from game.sandbox.common.guests import Persona
from game.sandbox.common.movement import Controls
from game.sandbox.net.addresses import LOOPBACK, Address
from game.sandbox.net.server import Server
from game.sandbox.protocol.events import Notice
from game.sandbox.visit import Visit
from tests.sandbox.worlds import content, new_store, open_world

CODE = "K7M2QX"


class Friend:
    """A guest, with no window."""

    def __init__(self, address, name, code=CODE, key=None):
        key = key or name.encode().ljust(32, b".")
        visit = Visit(str(address), code, Persona(name, 1), key, Progress(), content())
        self.name, self.client, self.connection = name, visit.client, visit.connection
        self.controls, self.ended, self.heard = Controls(), "", []

    def step(self, dt):
        if self.ended:
            return
        try:
            self.connection.exchange()
        except PlayerError as error:
            self.ended = str(error)
            return
        self.client.move(self.controls, dt)
        self.client.receive()
        self.heard += self.client.news
        self.client.news.clear()

    @property
    def landed(self):
        return self.client.land.ready(*self.client.body.position[:2])

    def notices(self):
        return [self.client.words(each.message) for each in self.heard if isinstance(each, Notice)]

    def has(self, item):
        status = self.client.status
        return sum(s.count for s in (*status.bag, status.cursor) if s and s.item == item)

    def close(self):
        self.connection.close()


class Party:
    longest_step = 0.25

    def __init__(self, store=None, loaded=None, packs=(), **meta):
        self.host = open_world(
            store=store or new_store(difficulty="peaceful", **meta), loaded=loaded
        )
        self.world, self.friends = self.host.world, []
        self.server = Server(self.world, Address(LOOPBACK, 0), CODE, list(packs))
        self.address, self._last = self.server.door.address, time.monotonic()

    def step(self):
        """In real time."""
        time.sleep(max(0, self._last + 1 / 60 - time.monotonic()))
        now = time.monotonic()
        dt, self._last = min(self.longest_step, now - self._last), now
        for friend in self.friends:
            friend.step(dt)
        self.server.take_commands()
        self.world.advance(dt)
        self.server.send_events()
        self.world.take_events(self.host.actor)

    def run(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end, seconds + 30)

    def until(self, done, seconds=30):
        deadline = time.monotonic() + seconds
        while not done():
            assert time.monotonic() < deadline, "it never happened"
            self.step()

    def meanwhile(self, work):
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(work)
            self.until(future.done)
        return future.result()

    def join(self, name, role="player", address=None, **options):
        self.server.new_role = role
        friend = self.meanwhile(lambda: Friend(address or self.address, name, **options))
        self.friends.append(friend)
        self.until(lambda: friend.landed and not self.actor(friend).character.arrival)
        return friend

    def guest(self, friend):
        return next(k for k, each in self.server.guests.items() if each.persona.name == friend.name)

    def actor(self, friend):
        return self.server.seats[self.guest(friend)].actor

    def leave(self, friend):
        self.friends.remove(friend)
        friend.close()
        self.until(lambda: self.guest(friend) not in self.server.seats)

    def close(self):
        self.server.close()
        for friend in self.friends:
            friend.close()
        self.world.close()


class BadLine:
    """Passes one connection on, late and unevenly, and keeps a copy of all that crossed."""

    def __init__(self, target, delay=0.0, jitter=0.0):
        self._server = socket.create_server((LOOPBACK, 0))
        self.address, self.copy = Address(*self._server.getsockname()), bytearray()
        self._delay, self._jitter, self._stalled_until = delay, jitter, 0.0
        self.tamper = {"up": bytes, "down": bytes}
        threading.Thread(target=self._accept, args=[target], daemon=True).start()

    def stall(self, seconds):
        self._stalled_until = time.monotonic() + seconds

    def _accept(self, target):
        with self._server:
            near, _ = self._server.accept()
        far = socket.create_connection(target)
        for way, source, sink in (("up", near, far), ("down", far, near)):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            queue = SimpleQueue()
            threading.Thread(target=self._read, args=(way, source, queue), daemon=True).start()
            threading.Thread(target=self._write, args=(sink, queue), daemon=True).start()

    def _read(self, way, source, queue):
        rng = random.Random(way)
        with suppress(OSError):
            while data := source.recv(2**16):
                self.copy += data
                due = time.monotonic() + self._delay + rng.uniform(0, self._jitter)
                queue.put((due, self.tamper[way](data)))
        queue.put((0, b""))

    def _write(self, sink, queue):
        with suppress(OSError), sink:
            while (item := queue.get())[1]:
                time.sleep(max(0, max(item[0], self._stalled_until) - time.monotonic()))
                sink.sendall(item[1])
            sink.shutdown(socket.SHUT_RDWR)
