"""A guest's end of the line, which a client uses as it would a world in its own process."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace

from game.engine.errors import PlayerError
from game.sandbox.common.clock import TICK
from game.sandbox.common.movement import Pose
from game.sandbox.common.player import HOTBAR
from game.sandbox.content.registry import Content
from game.sandbox.net.joining import LOST
from game.sandbox.net.link import PATIENCE, Link
from game.sandbox.net.messages import REASONS, Commands, Describe, Described, Events, Refusal
from game.sandbox.net.mirror import DEEDS, PREPARATIONS, Mirror
from game.sandbox.net.slots import SlotGuesses
from game.sandbox.protocol.commands import Command, Look, Move, PointAt, Select
from game.sandbox.protocol.events import (
    Aimed,
    CompanyChanged,
    Edited,
    EffectsChanged,
    Entered,
    EntitiesChanged,
    Event,
    LandChanged,
    LandDiffers,
    SitesChanged,
    Status,
    Swing,
    Ticked,
    ViewMoved,
    WindowChanged,
)
from game.sandbox.worldgen.realms import Terrains

BUFFERED_TICKS = 4  # of entities; with more waiting, they are hurried on
WIDEST_VIEW, FINEST_VIEW = 1100, 264
IN_ONE_MESSAGE = 256


@contextmanager
def blaming_the_host() -> Iterator[None]:
    """A host may send well-formed nonsense. Whatever fails for that ends the visit, and no more."""
    try:
        yield
    except PlayerError:
        raise
    except Exception as error:
        logging.getLogger(__name__).exception("A visit ended")
        raise PlayerError(REASONS["broken"]) from error


class RemoteConnection:
    """Only `exchange` and the waits touch the line. They raise PlayerError once it has ended."""

    def __init__(self, link: Link, content: Content, terrains: Terrains) -> None:
        self._link, self._content, self._terrains = link, content, terrains
        self.pose: Callable[[], Pose] | None = None  # where the client has put the body
        self.mirror: Mirror | None = None
        self.heard = time.monotonic()
        self._outgoing: list[Any] = []
        self._sent = self._applied = self._last_deed = 0
        self._selected: tuple[int, int] | None = None  # a slot, and the command that chose it
        self._events: list[Event] = []
        self._ticks: deque[tuple[Ticked | None, EntitiesChanged | None]] = deque()
        self._tick, self._next_tick = -1, 0.0
        self._aim = Aimed()
        self._status: Status | None = None
        self._window, self._slots = WindowChanged(), SlotGuesses()
        self._shown: dict[type, Event] = {}
        self._posed = self._watching = False
        self._state: dict[str, object] | None = None

    def close(self) -> None:
        self._flush()
        self._link.close(wait=True)
        if self.mirror:
            self.mirror.close()

    def send(self, command: Command) -> None:
        self._outgoing.append(command)
        self._sent += 1
        if not isinstance(command, Move | Look | PointAt):
            self._last_deed = self._sent
        self._slots.note(command, self._sent)
        if isinstance(command, Select):
            self._selected = command.slot, self._sent
        foreseen = (*PREPARATIONS, *DEEDS) if self._hands_on_land else PREPARATIONS
        if self.mirror and self.pose and isinstance(command, foreseen):
            if not self._posed:
                self.mirror.put_body(self.pose())
            self._posed = True
            self.mirror.foresee(command, self._sent)

    @property
    def _hands_on_land(self) -> bool:
        """Only then can the mirror tell what they will do."""
        return not (self._watching or self._aim.target or self._aim.bed)

    def _flush(self) -> None:
        outgoing, self._outgoing = self._outgoing, []
        for start in range(0, len(outgoing), IN_ONE_MESSAGE):
            self._link.send(Commands(outgoing[start : start + IN_ONE_MESSAGE]))

    def receive(self) -> list[Event]:
        events, self._events, self._posed = self._events, [], False
        self._flush()
        if self.mirror:
            events += self.mirror.news()
        return [*events, *self._due_ticks(), *self._foreseen()]

    def exchange(self, *, wait: bool = False) -> None:
        """Once a frame. With `wait`, until the land in view is made."""
        self._exchange()
        if mirror := self.mirror:
            mirror.settle(self._applied)
            mirror.update(wait=wait)
            while mirror.wanted:
                self.send(mirror.wanted.pop())

    def _exchange(self) -> None:
        self._flush()
        closed = self._link.closed
        for message in self._link.receive():
            self.heard = time.monotonic()
            if isinstance(message, Events):
                self._take(message)
            elif isinstance(message, Described):
                self._state = msgspec.json.decode(message.state, type=dict[str, object])
            else:
                raise PlayerError(
                    REASONS[message.reason if isinstance(message, Refusal) else "broken"]
                )
        if closed:
            raise PlayerError(LOST)

    def wait_until(self, done: Callable[[], object]) -> None:
        deadline = time.monotonic() + 2 * PATIENCE
        while True:
            self._link.arrival.clear()
            self._exchange()
            if done():
                return
            if not self._link.arrival.wait(deadline - time.monotonic()):
                raise PlayerError(LOST)

    def wait_for_answers(self) -> None:
        """To all but steps, so that a script's next line sees what its last one did."""
        self.wait_until(lambda: self._applied >= self._last_deed)

    def wait_for_world(self) -> None:
        self.wait_until(lambda: self._status)

    def describe(self) -> dict[str, object]:
        """As the host has it, once all that has been sent is done."""
        self._flush()
        self._state = None
        self._link.send(Describe())
        self.wait_until(lambda: self._state is not None)
        return self._state or {}

    def _take(self, batch: Events) -> None:
        self._applied, ticked = batch.applied, None
        for event in batch.all:
            match event:
                case Entered():
                    self._enter(event)
                case ViewMoved(view=view) if self.mirror:
                    if not (view.distance <= WIDEST_VIEW and view.detail <= FINEST_VIEW):
                        raise ValueError("too wide a view")
                    self.mirror.follow(view)
                    self._events.append(event)
                case LandDiffers() if self.mirror:
                    self.mirror.correct(event)
                case Ticked() if batch.tick != self._tick:
                    ticked, self._tick = event, batch.tick
                case Aimed():
                    self._aim = event
                case Status():
                    self._status = event
                case WindowChanged():
                    self._window = event
                case Ticked() | Edited() | LandChanged() | EntitiesChanged() | Swing(beat=0):
                    pass  # the mirror has shown these, or the next tick will
                case SitesChanged() if self.mirror:
                    self.mirror.take_sites(event)
                    self._events.append(event)
                case EffectsChanged() if self.mirror:
                    self.mirror.take_traits(event.traits)
                    self._events.append(event)
                case CompanyChanged():
                    self._watching = event.me.role == "visitor"
                    self._events.append(event)
                case _:
                    self._events.append(event)
        moved = (
            msgspec.json.decode(batch.entities, type=EntitiesChanged) if batch.entities else None
        )
        if ticked or moved:
            self._ticks.append((ticked, moved))

    def _enter(self, event: Entered) -> None:
        if self.mirror:
            self.mirror.close()
            self.mirror = None
        self.mirror = Mirror(self._content, event.realm, self._terrains[event.realm])
        self._ticks.clear()
        self._shown.clear()
        self._events.append(event)

    def _due_ticks(self) -> list[Event]:
        """Ticks arrive in bunches, and are shown evenly, so that others move smoothly."""
        now, events = time.monotonic(), list[Event]()
        while self._ticks:
            ticked, moved = self._ticks[0]
            if ticked and now < self._next_tick and len(self._ticks) <= 2 * BUFFERED_TICKS:
                break
            self._ticks.popleft()
            if ticked:
                late = now - self._next_tick if 0 <= now - self._next_tick < TICK else 0.0
                self._next_tick = (
                    now - late + TICK * (0.9 if len(self._ticks) >= BUFFERED_TICKS // 2 else 1)
                )
                events.append(replace(ticked, late=late))
            events += [moved] if moved else []
        return events

    def _foreseen(self) -> list[Event]:
        """Slots, the crosshair and the ghost of a piece answer at once."""
        status, aim, mirror = self._status, self._aim, self.mirror
        if not (status and mirror):
            return []
        status, window = self._slots.over(mirror.realm, status, self._window, self._applied)
        if self._selected and self._selected[1] > self._applied:
            status = replace(status, selected=self._selected[0] % HOTBAR)
        if self._shown.get(Status) != status:
            mirror.take_status(status)
        if self._hands_on_land:
            own = mirror.aim
            aim = replace(aim, cell=own.cell, dug=own.dug, ghost=own.ghost, turnable=own.turnable)
        changed: list[Event] = [
            each for each in (status, window, aim) if self._shown.get(type(each)) != each
        ]
        self._shown |= {type(each): each for each in changed}
        return changed
