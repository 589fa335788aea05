"""A replica with a connection: it sends commands, and moves its own body ahead of the answer."""

import math
from collections import deque

from msgspec.structs import replace

from game.sandbox.client.replica import Replica
from game.sandbox.client.wording import Wording
from game.sandbox.client.workbench import Workbench
from game.sandbox.common.clock import STEP, Metronome
from game.sandbox.common.movement import Controls
from game.sandbox.common.player import can_sprint
from game.sandbox.common.riding.ride import Ride, eased, turn_between
from game.sandbox.content.registry import Content
from game.sandbox.protocol.commands import Command, Connection, Look, Move, ToggleFlight
from game.sandbox.protocol.messages import Message
from game.sandbox.protocol.views import VehicleView
from game.sandbox.voxels.body import Body, Vector, lerp
from game.sandbox.worldgen.realms import Terrains

EASING, LONGEST_DRIFT = 0.08, 3.0  # seconds; and blocks, past which a correction is a jump


class Client(Replica):
    def __init__(self, content: Content, terrains: Terrains, connection: Connection) -> None:
        super().__init__(content, terrains)
        self._connection, self._wording = connection, Wording(content)
        self._steps, self._last_move = Metronome(STEP), 0
        self._flight: tuple[int, bool] = 0, False  # as last toggled, and the step that it precedes
        self._unanswered: deque[Move] = deque()
        self._sent_look: tuple[float, float] | None = None
        self.drift: Vector = (0, 0, 0)  # from the body to where it is shown, after a correction
        self._foreseen: dict[int, Vector] = {}  # where the latest step was to end
        self.seconds_aboard, self._seat = 0.0, 0  # in that seat
        self._course: float | None = None  # of their ride, as far as the look has followed it
        self.workbench = Workbench(self, self.send)
        self.receive()

    @property
    def step_share(self) -> float:
        """How far the present moment is into the next step, for `Body.between`."""
        return self._steps.share

    def words(self, message: Message) -> str:
        return self._wording.say(message)

    def send(self, command: Command) -> None:
        self.send_look()
        if isinstance(command, ToggleFlight):
            self._flight = self._last_move + 1, not (self.motion.flying or self.motion.ride)
        self._connection.send(command)
        self.receive()

    def send_look(self) -> None:
        if (look := (self.motion.heading, self.motion.pitch)) != self._sent_look:
            self._sent_look = look
            self._connection.send(Look(*look))

    def move(self, controls: Controls, dt: float) -> None:
        """Send the steps that are due in this frame."""
        self.since_tick += dt
        self.drift = lerp(self.drift, (0, 0, 0), 1 - math.exp(-dt / EASING))
        self._turn_with_ride(dt)
        look = self.motion.heading, self.motion.pitch
        for _ in self._steps.beats(dt):
            self._sent_look, self._last_move = look, self._last_move + 1
            self._unanswered.append(Move(self._last_move, controls, *look))
            self._connection.send(self._unanswered[-1])
        self.send_look()

    def _turn_with_ride(self, dt: float) -> None:
        """A boat or a cart takes its rider's look round with it. The others follow that look."""
        motion, ride = self.motion, self.motion.ride
        if motion.seat != self._seat:
            self.seconds_aboard, self._seat = 0.0, motion.seat
        self.seconds_aboard = self.seconds_aboard + dt if ride else 0.0
        if not (ride and ride.kind.parks):
            self._course = None
        elif self._course is None:
            self._course = ride.heading
        elif abs(turn := eased(0, turn_between(self._course, ride.heading), 9, dt)) > 1e-4:
            self._course += turn
            motion.heading = (motion.heading + turn) % 360

    def receive(self) -> None:
        for event in self._connection.receive():
            self.apply(event)
        self._predict()
        self.climate.follow(self.body.position)

    def _predict(self) -> None:
        """From where the world last put the body, take again the steps that it has yet to answer.

        In one process there are none, so no step is worked out twice.
        """
        motion, status, moves = self.motion, self.status, self._unanswered
        motion.take(self.moved.pose)
        while moves and moves[0].number <= self.moved.after:
            moves.popleft()
        if motion.ride and motion.seat:
            self._ride_along(motion.ride)
            return
        self._note_step(self.moved.after)
        if moves and not status.death and self.body.on_ready_land(self.land):
            look, slowed = (motion.heading, motion.pitch), self.aim.slows
            rested = can_sprint(status.mode, status.hunger)
            for move in moves:
                motion.heading, motion.pitch = move.heading, move.pitch
                if move.number == self._flight[0]:
                    motion.flying = self._flight[1] and status.creative
                motion.step(self.land, move.controls, rested=rested, slowed=slowed)
                self._note_step(move.number)
            motion.heading, motion.pitch = look
            self._foreseen = {moves[-1].number: self.body.position}

    def _ride_along(self, ride: Ride) -> None:
        """A passenger cannot foresee the driver, so they go with the vehicle as others see it."""
        self._foreseen.clear()
        if view := self._entities[VehicleView].get(ride.state.vehicle):
            at = lerp(view.previous, view.position, self.tick_share)
            ride.take(replace(view.pose, position=at, previous=at))
            self.motion.sit()
            self.body.previous = self.body.position

    def _note_step(self, number: int) -> None:
        """If it has ended elsewhere than was foreseen, the view eases there."""
        if foreseen := self._foreseen.pop(number, None):
            x, y, z = (
                d + a - b for d, a, b in zip(self.drift, foreseen, self.body.position, strict=True)
            )
            self.drift = (x, y, z) if math.hypot(x, y, z) < LONGEST_DRIFT else (0, 0, 0)

    @property
    def shown_feet(self) -> Vector:
        return self.shown(self.body)

    def shown(self, body: Body) -> Vector:
        """Of their own, or of their ride's."""
        (x, y, z), (dx, dy, dz) = body.between(self.step_share), self.drift
        return x + dx, y + dy, z + dz
