"""How an actor walks, swims, climbs, flies and rides, in the world and ahead of it in a client."""

import math
from collections.abc import Mapping
from typing import Annotated, NamedTuple

import msgspec

from game.sandbox.common.bounds import WORLD_EDGE
from game.sandbox.common.clock import STEP
from game.sandbox.common.player import HEIGHT, RADIUS
from game.sandbox.common.riding.drive import drive
from game.sandbox.common.riding.flight import CEILING
from game.sandbox.common.riding.ride import HIPS, Helm, Jolt, Ride, RidePose
from game.sandbox.content.effects import NO_TRAITS
from game.sandbox.content.vehicles import VehicleKind
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import STEP_HEIGHT, Body, Vector, direction
from game.sandbox.voxels.currents import STILL, current, drift, plunge
from game.sandbox.voxels.land import Land

# Blocks a second.
WALK, SPRINT, SNEAK, SWIM, CLIMB, FLY, FLY_FAST, JUMP = 4.3, 6.3, 1.4, 2.6, 2.8, 11.0, 26.0, 8.7
# How quickly speed follows the controls: the gap shrinks to 1/e in this part of a second.
GROUND_GRIP, AIR_GRIP, ICE_GRIP, WATER_GRIP, FLIGHT_GRIP = 15.0, 4.0, 1.6, 5.0, 6.0
EYE, SNEAKING_EYE = 1.62, 1.35
DODGE, DODGE_SECONDS, DODGE_REST = 11.0, 0.3, 0.95  # its speed; it is ready again after the last
RUSHING = 9.5  # blocks a second, above which a ride feels like a sprint
STRIDE = 1.9  # blocks between footsteps


SLOWEST_FLIGHT, FASTEST_FLIGHT = 0.25, 3.0  # of the usual speed
FlightSpeed = Annotated[float, msgspec.Meta(ge=SLOWEST_FLIGHT, le=FASTEST_FLIGHT)]
Push = Annotated[float, msgspec.Meta(ge=-2, le=2)]


class Controls(msgspec.Struct, frozen=True, omit_defaults=True):
    forward: Push = 0.0
    right: Push = 0.0
    jump: bool = False
    sneak: bool = False
    sprint: bool = False
    auto_jump: bool = False
    attack: bool = False
    use: bool = False
    guard: bool = False
    dodge: bool = False
    hold: bool = False  # a finger: it uses what takes time, such as food, and otherwise digs


class Pose(msgspec.Struct, frozen=True, array_like=True):
    """All that one step hands on to the next, but for where the actor looks."""

    position: Vector
    previous: Vector
    velocity: Vector
    grounded: bool
    blocked: bool
    flying: bool
    sprinting: bool
    sneaking: bool
    swimming: bool
    fallen: float
    walked: float
    eye_height: float
    dodge: float = 0.0
    ride: RidePose | None = None
    seat: int = 0
    flight_speed: FlightSpeed = 1.0


class Stride(NamedTuple):
    """What a step did that the world has rules about."""

    splashed: bool
    jumped: bool
    fell: float  # blocks, if it has just landed
    walked: float
    footfall: bool
    jolt: Jolt | None = None  # of what they ride


class Motion:
    def __init__(self, position: Vector, vehicles: Mapping[str, VehicleKind] | None = None) -> None:
        """It needs `vehicles` only to `take` a rider's pose."""
        self._vehicles = vehicles or {}
        self.ride: Ride | None = None
        self.seat = 0  # the driver's is the first
        self.body = Body(position, RADIUS, HEIGHT)
        self.heading = self.pitch = 0.0
        self.pointing: tuple[float, float] | None = None  # a finger's heading and pitch
        self.flying = self.sprinting = self.sneaking = self.swimming = False
        self.fallen = 0.0  # blocks, in the fall so far
        self.walked = 0.0  # blocks, for footsteps and head bobbing
        self.eye_height = EYE
        self.dodge = 0.0  # seconds until the next can begin
        self.traits = NO_TRAITS
        self.flight_speed = 1.0

    @property
    def eye(self) -> Vector:
        body = self.body
        return body.x, body.y, body.z + self.eye_height

    @property
    def ray(self) -> Vector:
        """Where the hands aim."""
        return direction(*self.pointing or (self.heading, self.pitch))

    @property
    def posture(self) -> tuple[str, float, float] | None:
        """A rider's posture and heading, and how far their figure is lowered."""
        ride = self.ride
        return (ride.kind.posture, ride.heading, self.eye_height - EYE) if ride else None

    @property
    def dodging(self) -> bool:
        return self.dodge > DODGE_REST - DODGE_SECONDS

    @property
    def facing(self) -> int:
        return round(self.heading / 90) % 4

    def pose(self) -> Pose:
        body = self.body
        place = body.position, body.previous, (body.vx, body.vy, body.vz)
        gait = self.flying, self.sprinting, self.sneaking, self.swimming
        rest = self.fallen, self.walked, self.eye_height, self.dodge
        ride = self.ride.pose() if self.ride else None
        return Pose(
            *place, body.grounded, body.blocked, *gait, *rest, ride, self.seat, self.flight_speed
        )

    def take(self, pose: Pose) -> None:
        body = self.body
        (body.x, body.y, body.z), body.previous = pose.position, pose.previous
        body.vx, body.vy, body.vz = pose.velocity
        body.grounded, body.blocked, self.flying = pose.grounded, pose.blocked, pose.flying
        self.sprinting, self.sneaking, self.swimming = pose.sprinting, pose.sneaking, pose.swimming
        self.fallen, self.walked, self.eye_height = pose.fallen, pose.walked, pose.eye_height
        self.dodge = pose.dodge
        self.seat, self.flight_speed = pose.seat, pose.flight_speed
        if not pose.ride:
            self.ride = None
            return
        state = pose.ride.state
        if not self.ride or self.ride.state.vehicle != state.vehicle:
            self.ride = Ride(self._vehicles[state.kind], state, pose.ride.position)
        self.ride.take(pose.ride)

    def sit(self) -> None:
        """Follow the seat. The eye is as far above the hips as when standing."""
        assert self.ride
        body, ride = self.body, self.ride
        body.glide(ride.seat(self.seat))
        if ride.body.previous[2] == ride.body.z:  # also after a step up, which `lag` smooths
            body.previous = (*body.previous[:2], body.z)
        body.vx, body.vy, body.vz = ride.body.vx, ride.body.vy, ride.body.vz
        self.eye_height = EYE + min(0.0, ride.hips(self.seat) - HIPS) - ride.state.lag
        body.grounded = self.sneaking = self.swimming = False
        self.sprinting = abs(ride.state.speed) > RUSHING
        self.fallen = self.dodge = 0.0

    def _ride(self, ride: Ride, land: Land, controls: Controls) -> Stride:
        keys = controls.jump, controls.sneak, controls.sprint
        helm = Helm(controls.forward, controls.right, *keys, self.heading, self.pitch)
        jolt = Jolt() if self.seat else drive(ride, land, helm, STEP)
        self.sit()
        return Stride(False, False, 0.0, 0.0, False, jolt)

    def underfoot(self, land: Land) -> State:
        body = self.body
        return land.get(math.floor(body.x), math.floor(body.y), math.floor(body.z - 0.05))

    def step(self, land: Land, controls: Controls, *, rested: bool, slowed: bool) -> Stride:
        if self.ride:
            self.dodge = 0.0
            return self._ride(self.ride, land, controls)
        body = self.body
        x, y, z = body.cell
        feet, was_swimming = land.get(x, y, z), self.swimming
        self.swimming = not self.flying and bool(land.get(x, y, math.floor(body.z + 0.4)).fluid)
        splashed = self.swimming and not was_swimming and body.vz < -3
        self.sneaking = controls.sneak and not (self.flying or self.swimming)
        self.sprinting = controls.sprint and controls.forward > 0.5 and rested and not self.sneaking
        wish = (0.0, 0.0) if self._dodge(controls) else self._steer(land, controls, slowed)
        jumped = self._rise_or_fall(land, controls, feet, wish)
        if self.sneaking and body.grounded:
            self._keep_to_edge(land)
        was_grounded, start = body.grounded, body.position
        body.move(land, STEP)
        if abs(body.x) > WORLD_EDGE or abs(body.y) > WORLD_EDGE:
            body.x, body.y = (max(-WORLD_EDGE, min(WORLD_EDGE, at)) for at in (body.x, body.y))
        if was_grounded and body.grounded and body.z > start[2] + 0.1:
            # The body takes a stair at once; the eye follows smoothly.
            self.eye_height -= body.z - start[2]
            body.previous = (*start[:2], body.z)
        eye = SNEAKING_EYE if self.sneaking else EYE
        self.eye_height += (eye - self.eye_height) * (1 - math.exp(-16 * STEP))
        held = self.swimming or feet.block.climbable or self.flying
        self.fallen = 0.0 if held or body.z > start[2] else self.fallen + start[2] - body.z
        fell = self.fallen * body.grounded
        self.fallen -= fell
        walked = math.dist(start[:2], body.position[:2]) * (body.grounded or self.swimming)
        before, self.walked = self.walked, self.walked + walked
        return Stride(splashed, jumped, fell, walked, before // STRIDE != self.walked // STRIDE)

    def _dodge(self, controls: Controls) -> bool:
        """A dash the way that they are steering, or else backwards. True while it lasts."""
        body, self.dodge = self.body, max(0.0, self.dodge - STEP)
        if controls.dodge and not self.dodge and (body.grounded or self.swimming):
            forward = controls.forward if controls.forward or controls.right else -1
            x, y, _ = direction(self.heading - math.degrees(math.atan2(controls.right, forward)))
            body.vx, body.vy, self.dodge = DODGE * x, DODGE * y, DODGE_REST
        return self.dodging

    def _steer(self, land: Land, controls: Controls, slowed: bool) -> tuple[float, float]:
        body = self.body
        ahead_x, ahead_y, _ = direction(self.heading)
        x = ahead_x * controls.forward + ahead_y * controls.right
        y = ahead_y * controls.forward - ahead_x * controls.right
        length = max(1.0, math.hypot(x, y))
        if self.flying:
            speed, grip = FLY_FAST if self.sprinting else FLY, FLIGHT_GRIP
            speed *= self.flight_speed
        elif self.swimming:
            speed, grip = SWIM * (1.5 if self.sprinting else 1), WATER_GRIP
            speed *= 1 + self.traits.swim
        else:
            slow = self.sneaking or slowed
            speed = SNEAK if slow else SPRINT if self.sprinting else WALK
            speed *= self.traits.pace
            footing = ICE_GRIP if self.underfoot(land).is_a("slippery") else GROUND_GRIP
            grip = footing if body.grounded else AIR_GRIP
        share = 1 - math.exp(-grip * STEP)
        braced = controls.sneak and body.grounded
        carry = current if body.grounded else drift  # a wader stands against a river
        east, north = STILL if self.flying or braced else carry(land, body.cell)
        body.vx += (x / length * speed + east - body.vx) * share
        body.vy += (y / length * speed + north - body.vy) * share
        return x / length, y / length

    def _rise_or_fall(
        self, land: Land, controls: Controls, feet: State, wish: tuple[float, float]
    ) -> bool:
        """True for a jump."""
        body = self.body
        lift = controls.jump - controls.sneak
        if self.flying:
            lift = min(lift, 0) if body.z > land.height + CEILING else lift
            climb = lift * 0.8 * FLY * self.flight_speed
            body.vz += (climb - body.vz) * (1 - math.exp(-2 * FLIGHT_GRIP * STEP))
            self.flying = not (body.grounded and lift < 0)
        elif self.swimming:
            diving = direction(0, self.pitch)[2] * SWIM * 1.5 if self.sprinting else -0.9
            rise = (lift * 3.2 or diving) - plunge(land, body.cell)
            body.vz += (rise - body.vz) * (1 - math.exp(-WATER_GRIP * STEP))
            if (
                body.blocked
                and (controls.jump or controls.auto_jump)
                and self._ledge(land, wish, 1.7)
            ):
                body.vz = 0.85 * JUMP  # out onto the bank
        elif feet.block.climbable and not (body.grounded and not body.blocked):
            body.vz = CLIMB if controls.jump or body.blocked else 0 if controls.sneak else -CLIMB
        elif body.grounded and (
            controls.jump or (controls.auto_jump and self._auto_jumps(land, wish))
        ):
            body.vz = JUMP * (1 + self.traits.leap)
            return True
        else:
            body.fall(STEP)
        return False

    def _auto_jumps(self, land: Land, wish: tuple[float, float]) -> bool:
        steps_up = self.sneaking or self._ledge(land, wish, STEP_HEIGHT)
        return not steps_up and self._ledge(land, wish, 1.2)

    def _ledge(self, land: Land, wish: tuple[float, float], rise: float) -> bool:
        """Whether there is room ahead at this much higher."""
        body, dx, dy = self.body, 0.4 * wish[0], 0.4 * wish[1]
        return any(
            body.fits(land, dx, dy, up) and body.fits(land, 0, 0, up)
            for up in (0, 0.6, 1.05, rise)
            if up <= rise
        )

    def _keep_to_edge(self, land: Land) -> None:
        body = self.body
        if body.fits(land, body.vx * STEP, 0, -STEP_HEIGHT):
            body.vx = 0.0
        if body.fits(land, body.vx * STEP, body.vy * STEP, -STEP_HEIGHT):
            body.vy = 0.0
