"""One guest, as the host sees them: their commands are paced, and their events batched."""

import math
import time
from collections import deque
from typing import Any, get_args

import msgspec

from game.sandbox.common.clock import STEP
from game.sandbox.net.link import Link
from game.sandbox.net.messages import Commands, Describe, Described, Events, pack_entities
from game.sandbox.protocol.commands import (
    AskTheWay,
    ClipPiece,
    Command,
    FetchBox,
    HangPhoto,
    HoldBlueprint,
    Look,
    Move,
    MoveSite,
    OpenMap,
    PointAt,
    RaiseSite,
    RunConsole,
    Say,
    ShareMarker,
    StowNearby,
    Survey,
)
from game.sandbox.protocol.events import Burst, EntitiesChanged, Event, Lightning, Sound
from game.sandbox.protocol.tools import AnyToolCommand
from game.sandbox.world.actor import Actor
from game.sandbox.world.features.answers import Answers
from game.sandbox.world.world import World

SAVED_STEPS = 150  # that can be made up for after a stall, so nobody outruns the clock by more
EVEN_BACKLOG, LONG_BACKLOG = 4, 20  # steps; up to the first, they are spread evenly over frames
MOST_WAITING = 4000  # commands
# Every other command is paid for from an allowance, in units of a second's worth.
ALLOWANCE, USUAL_COST = 4.0, 1 / 150
COSTS: dict[type[Command], float] = {
    Say: 0.5,
    ShareMarker: 1.0,
    RunConsole: 0.1,
    Survey: 0.05,
    ClipPiece: 0.02,
    FetchBox: 2.0,
    RaiseSite: 1.0,
    MoveSite: 0.1,
    Look: 1 / 1000,
    PointAt: 1 / 1000,
}
# What these cost depends on what they ask for, so they are timed, and wait out any debt.
TIMED = (
    *(RunConsole, AskTheWay, OpenMap, StowNearby, HangPhoto, FetchBox, RaiseSite, HoldBlueprint),
    *get_args(AnyToolCommand),
)
TIME_SHARE, SAVED_TIME = 0.2, 1.0  # of the host's; and the most seconds saved up, or owed
CONGESTED = 2**18  # bytes waiting to be sent
MOST_UNSENT = 20_000  # events
EARSHOT = 80


class BrokenGuestError(Exception):
    """They have broken the protocol."""


class Seat:
    def __init__(self, world: World, actor: Actor, link: Link) -> None:
        self._world, self.actor, self.link = world, actor, link
        self._waiting: deque[Command | Describe] = deque()
        self._steps_waiting = self._applied = 0
        self._steps, self._even_steps, self._allowance = 0.0, 0.0, ALLOWANCE
        self._time = SAVED_TIME
        self._news, self._tick = True, -1

    def take_commands(self, dt: float) -> None:
        """`dt` is real time."""
        self._queue_arrivals()
        self._steps = min(SAVED_STEPS, self._steps + 1.02 * dt / STEP)  # clocks differ a little
        hurry = 1 if self._steps_waiting <= EVEN_BACKLOG else 1.5
        self._even_steps = min(2, self._even_steps) + hurry * dt / STEP
        self._allowance = min(ALLOWANCE, self._allowance + dt)
        self._time = min(SAVED_TIME, self._time + TIME_SHARE * dt)
        while self._waiting and self._pay_for(self._waiting[0]):
            if isinstance(command := self._waiting.popleft(), Describe):
                self._news = True
                self.send_events()
                self.link.send(Described(msgspec.json.encode(self._world.describe(self.actor))))
                continue
            self._apply(command)

    def _apply(self, command: Command) -> None:
        began = time.thread_time()
        self._world.apply(self.actor, command)
        if isinstance(command, TIMED):
            self._time = max(-SAVED_TIME, self._time - (time.thread_time() - began))
        self._applied += 1
        self._news |= not isinstance(command, Move | Look | PointAt)

    def _queue_arrivals(self) -> None:
        for message in self.link.receive():
            if isinstance(message, Commands):
                self._waiting += message.all
                self._steps_waiting += sum(isinstance(each, Move) for each in message.all)
            elif isinstance(message, Describe):
                self._waiting.append(message)
            else:
                raise BrokenGuestError("asked to join twice")
            if len(self._waiting) > MOST_WAITING:
                raise BrokenGuestError("too many commands")

    def _pay_for(self, command: Command | Describe) -> bool:
        if isinstance(command, Move):
            if self._steps < 1 or (self._even_steps < 1 and self._steps_waiting <= LONG_BACKLOG):
                return False
            self._steps, self._even_steps = self._steps - 1, max(0, self._even_steps - 1)
            self._steps_waiting -= 1
            return True
        if isinstance(command, Describe) and self._awaits_answer():
            return False
        if self._time < 0 and isinstance(command, TIMED):
            return False
        cost = COSTS.get(type(command), USUAL_COST) if isinstance(command, Command) else 0.02
        if affordable := self._allowance >= cost:
            self._allowance -= cost
        return affordable

    def _awaits_answer(self) -> bool:
        return self._world.realm_of(self.actor).system(Answers).owes(self.actor)

    def send_events(self) -> None:
        """After each tick, and at once after a command. A slow line gets fewer, larger batches."""
        actor, world = self.actor, self._world
        if self.link.backlog > CONGESTED:
            actor.events[:] = [each for each in actor.events if not isinstance(each, Sound | Burst)]
            if len(actor.events) > MOST_UNSENT:
                raise BrokenGuestError("too slow")
        elif self._news or world.ticks != self._tick:
            self._news, self._tick = False, world.ticks
            events = list(filter(self._noticed, world.take_events(actor)))
            moved = [each for each in events if isinstance(each, EntitiesChanged)]
            rest: list[Any] = [each for each in events if not isinstance(each, EntitiesChanged)]
            self.link.send(
                Events(self._applied, self._tick, rest, b"".join(map(pack_entities, moved)))
            )

    def _noticed(self, event: Event) -> bool:
        at = getattr(event, "at", None)
        return (
            not at
            or isinstance(event, Lightning)
            or math.dist(at, self.actor.body.position) < EARSHOT
        )
