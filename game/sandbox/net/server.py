"""A world that is open to guests."""

import logging
import secrets
import time
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from game.engine.errors import PlayerError
from game.sandbox.common.guests import MOST_PLAYERS, GuestRole, Persona, one_line, same_name
from game.sandbox.net.addresses import Address
from game.sandbox.net.discovery import Beacon
from game.sandbox.net.door import HANDSHAKE_SECONDS, Arrival, Door
from game.sandbox.net.link import Link
from game.sandbox.net.messages import (
    LARGEST_PICTURE,
    Listing,
    Reason,
    Refusal,
    Request,
    Welcome,
    version,
)
from game.sandbox.net.packs import Packs
from game.sandbox.net.seat import Seat
from game.sandbox.protocol.events import news
from game.sandbox.storage.character import HOST
from game.sandbox.storage.guests import GUESTS, MOST_GUESTS, Guest, Guests
from game.sandbox.world.world import World

log = logging.getLogger(__name__)


class Server:
    """Call `take_commands` before the world advances, and `send_events` after."""

    def __init__(
        self, world: World, address: Address, code: str, packs: Packs, *, any_port: bool = False
    ) -> None:
        self._world, self._packs, self._instance = world, packs, secrets.token_hex(8)
        kind: Any = Guests
        self.guests: dict[str, Guest] = world.store.load(GUESTS, kind) or {}
        self.seats: dict[str, Seat] = {}
        self.new_role: GuestRole = "player"
        self.on_news: Callable[[str], object] = bool  # who has come or gone
        self._waiting: list[Arrival] = []
        self._clock = time.monotonic()
        self.door = Door(address, code, lambda: self._listing, any_port=any_port)
        self._list()
        self.door.start()
        self._beacon = Beacon(address.host, lambda: self._listing)
        world.shared.options.shared = True

    def show_picture(self, picture: bytes | None) -> None:
        self.door.picture = picture if picture and len(picture) <= LARGEST_PICTURE else b""

    def _list(self) -> None:
        everyone, name = self._world.shared.everyone, self._world.meta.name[:32]
        host = next((actor.persona.name for actor in everyone if actor.name == HOST), "")
        self._listing = Listing(
            version(), self._instance, name, host, len(everyone), self.door.address.port
        )

    def take_commands(self) -> None:
        now = time.monotonic()
        dt, self._clock = now - self._clock, now
        self._waiting += self.door.arrivals()
        self._waiting = [each for each in self._waiting if not self._answer(each)]
        for guest, seat in tuple(self.seats.items()):
            gone = seat.link.closed  # read first, so that their last commands are not missed
            self._guarded(guest, seat.take_commands, dt)
            if gone:
                self._unseat(guest, "broken")

    def send_events(self) -> None:
        for guest, seat in tuple(self.seats.items()):
            self._guarded(guest, seat.send_events)

    def _guarded(self, guest: str, work: Callable[..., None], *arguments: float) -> None:
        try:
            work(*arguments)
        except Exception:  # whatever one guest brings about ends that connection, and no other
            log.exception("A guest was dropped")
            self._unseat(guest, "broken")

    def _answer(self, arrival: Arrival) -> bool:
        """False while their request has yet to come."""
        link, request = arrival.link, next(arrival.link.receive(), None)
        if (
            request is None
            and not link.closed
            and time.monotonic() - arrival.at < HANDSHAKE_SECONDS
        ):
            return False
        if link.closed or not (
            isinstance(request, Request) and (name := one_line(request.persona.name))
        ):
            _turn_away(link, "broken")
        elif reason := self._objection(arrival.guest, name):
            _turn_away(link, reason)
        else:
            self._seat(arrival.guest, replace(request.persona, name=name), link)
        return True

    def _objection(self, guest: str, name: str) -> Reason | None:
        known, everyone = self.guests.get(guest), self._world.shared.everyone
        taken = [each.persona.name for key, each in self.guests.items() if key != guest]
        taken += [actor.persona.name for actor in everyone if actor.name != guest]
        if known and known.removed:
            return "removed"
        if guest not in self.seats and len(everyone) >= MOST_PLAYERS:
            return "full"
        if not known and len(self.guests) >= MOST_GUESTS:
            return "full"
        return "name" if any(same_name(name, other) for other in (*taken, Persona().name)) else None

    def _seat(self, guest: str, persona: Persona, link: Link) -> None:
        self._unseat(guest, "replaced")  # their last connection may not have timed out yet
        world, known = self._world, self.guests.setdefault(guest, Guest(persona, self.new_role))
        known.persona = persona
        try:
            actor = world.join(guest, persona, known.role)
        except PlayerError:  # their record is damaged, and is left as it is
            _turn_away(link, "broken")
            return
        link.send(Welcome(world.meta.seed, world.meta.height, world.meta.land, self._packs))
        self.seats[guest] = Seat(world, actor, link)
        self._changed("guest_joined", persona)

    def _unseat(self, guest: str, reason: Reason, *, wait: bool = False) -> None:
        if seat := self.seats.pop(guest, None):
            _turn_away(seat.link, reason, wait=wait)
            self._world.leave(seat.actor)
            self._changed("guest_left", seat.actor.persona)

    def _changed(self, message: str, persona: Persona) -> None:
        self._list()
        self._world.save({GUESTS: self.guests})
        for actor in self._world.shared.everyone:
            if actor.persona is not persona:
                actor.emit(news(message, persona.name))
        self.on_news(self._world.shared.content.messages[message].format(persona.name))

    def set_role(self, guest: str, role: GuestRole) -> None:
        self.guests[guest].role = role
        if seat := self.seats.get(guest):
            self._world.set_role(seat.actor, role)
            seat.actor.emit(news(f"now_{role}"))
        self._world.save({GUESTS: self.guests})

    def set_removed(self, guest: str, removed: bool) -> None:
        self.guests[guest].removed = removed
        if removed:
            self._unseat(guest, "removed")
        self._world.save({GUESTS: self.guests})

    def close(self) -> None:
        self.door.close()
        self._beacon.close()
        for arrival in self._waiting:
            _turn_away(arrival.link, "closed")
        for guest in tuple(self.seats):
            self._unseat(guest, "closed", wait=True)
        self._world.shared.options.shared = False


def _turn_away(link: Link, reason: Reason, *, wait: bool = False) -> None:
    link.send(Refusal(reason))
    link.close(wait=wait)
