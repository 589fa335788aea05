"""Something that is ridden: its body, and all that one step hands on to the next."""

import math
from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from game.sandbox.common.bounds import WORLD_EDGE, Number, Text
from game.sandbox.common.tracks import End
from game.sandbox.content.vehicles import VehicleKind
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.blocks import State
from game.sandbox.voxels.body import Body, Vector, direction
from game.sandbox.voxels.land import Land

HIPS = 0.56  # blocks above the feet
LOOK_AHEAD = (0.3, 0.6, 0.9)  # seconds of travel at which the land should be ready
CREEP = 3.0  # blocks a second, towards land that is not


class Steed(msgspec.Struct):
    """A creature, for as long as it is ridden."""

    health: Number
    memory: dict[Text, Number | Text]


class Riding(msgspec.Struct):
    """What is saved with a rider."""

    kind: Text
    seat: Annotated[int, msgspec.Meta(ge=0, le=8)] = 0
    steed: Steed | None = None


class Helm(NamedTuple):
    """The driver's controls, and where they look."""

    forward: float = 0.0
    right: float = 0.0
    jump: bool = False
    sneak: bool = False
    sprint: bool = False
    heading: float = 0.0
    pitch: float = 0.0


class Track(NamedTuple):
    """A cart's place on the rails."""

    cell: Cell
    rear: End
    front: End
    along: float  # blocks from the rear end


class RideState(msgspec.Struct, array_like=True):
    vehicle: int  # its entity
    kind: str
    heading: float = 0.0
    pitch: float = 0.0
    speed: float = 0.0  # forwards
    effort: float = 0.0  # how hard it is driven; for a junk, how much sail is set
    energy: float = 1.0  # a share of stamina or fuel; for a wild mount, of its trust
    spent: bool = False  # a mount is out of breath, or flight has nothing left to burn
    vigour: float = 1.0  # one animal's speed and leap, against its coat's
    tack: Literal["wild", "bare", "saddled"] = "saddled"
    lag: float = 0.0  # it takes a step up at once, and is shown this much lower for a moment
    travelled: float = 0.0
    seconds: float = 0.0
    fallen: float = 0.0
    afloat: bool = False
    wind: tuple[float, float] = (0.0, 0.0)  # the heading that it blows to, and its strength
    stream: tuple[float, float] = (0.0, 0.0)  # of the river that it is on
    track: Track | None = None


class RidePose(msgspec.Struct, frozen=True, array_like=True):
    state: RideState
    position: Vector
    previous: Vector
    velocity: Vector
    grounded: bool


class Jolt(NamedTuple):
    """What a step did that the world has rules about."""

    fell: float = 0.0  # blocks, if it has just landed
    crashed: float = 0.0  # speed lost against a wall
    splashed: bool = False


def turn_between(start: float, end: float) -> float:
    """The shorter way, in degrees."""
    return (end - start + 180) % 360 - 180


def bearing(dx: float, dy: float) -> float:
    return math.degrees(math.atan2(-dx, dy)) % 360


def eased(value: float, goal: float, rate: float, dt: float) -> float:
    return goal + (value - goal) * math.exp(-rate * dt)


def water_surface(land: Land, x: float, y: float, z: float) -> float | None:
    """Of the water at or just under a point, however deep; at most two blocks are looked up."""
    column, row, level = math.floor(x), math.floor(y), math.floor(z)
    wet = (up for up in (level, level - 1) if land.get(column, row, up).fluid == "water")
    if (top := next(wet, None)) is None:
        return None
    while top < level + 2 and land.get(column, row, top + 1).fluid == "water":
        top += 1
    state = land.get(column, row, top)
    return top + (state.pieces[0].box[5] / 16 if state.liquid else 0.875)


def _lit(cell: Cell, state: State) -> bool:
    return bool(state.props["lit"])


class Ride:
    def __init__(self, kind: VehicleKind, state: RideState, position: Vector) -> None:
        self.kind, self.state = kind, state
        self.body = Body(position, kind.size[0] / 2, kind.size[1])
        self.body.step_height = {"hoof": 1.05, "pole": 0.3, "sail": 0.3}.get(kind.travel, 0.6)
        self.powered: Callable[[Cell, State], bool] = _lit

    @property
    def heading(self) -> float:
        return self.state.heading

    def pose(self) -> RidePose:
        body = self.body
        velocity = body.vx, body.vy, body.vz
        return RidePose(replace(self.state), body.position, body.previous, velocity, body.grounded)

    def take(self, pose: RidePose) -> None:
        body, self.state = self.body, replace(pose.state)
        (body.x, body.y, body.z), body.previous = pose.position, pose.previous
        (body.vx, body.vy, body.vz), body.grounded = pose.velocity, pose.grounded

    def hips(self, seat: int) -> float:
        """The height of a rider's hips over its underside."""
        return self.kind.seats[seat][2] + HIPS * (self.kind.posture == "stand")

    def seat(self, seat: int) -> Vector:
        """Where a rider's body is. Never lower than the ride's, which is clear of the land."""
        (right, ahead, _), (dx, dy, _) = self.kind.seats[seat], direction(self.state.heading)
        body, lift = self.body, max(0.0, self.hips(seat) - HIPS)
        return body.x + ahead * dx + right * dy, body.y + ahead * dy - right * dx, body.z + lift

    def turn_to(self, heading: float, most: float) -> None:
        turn = turn_between(self.state.heading, heading)
        self.state.heading = (self.state.heading + max(-most, min(most, turn))) % 360

    def safe_speed(self, land: Land, speed: float) -> float:
        """Less, if land ahead is still being made: it eases off, and meets no unseen wall."""
        body, (dx, dy, _) = self.body, direction(self.state.heading)
        for seconds in LOOK_AHEAD if speed > CREEP else ():
            if not land.ready(body.x + dx * speed * seconds, body.y + dy * speed * seconds):
                return max(CREEP, speed * (seconds - LOOK_AHEAD[0]))
        return speed

    def move(self, land: Land, dt: float) -> Jolt:
        """By its velocity, through the land."""
        body, state = self.body, self.state
        start, was_grounded, before = body.position, body.grounded, math.hypot(body.vx, body.vy)
        body.move(land, dt)
        body.x, body.y = (max(-WORLD_EDGE, min(WORLD_EDGE, part)) for part in (body.x, body.y))
        if was_grounded and body.grounded and body.z > start[2] + 0.1:
            state.lag = min(1.2, state.lag + body.z - start[2])
            body.previous = (*start[:2], body.z)
        state.travelled += math.dist(start[:2], body.position[:2])
        held = state.afloat or self.kind.flies or body.z > start[2]
        state.fallen = 0.0 if held else state.fallen + start[2] - body.z
        fell = state.fallen * body.grounded
        state.fallen -= fell
        return Jolt(fell, before - math.hypot(body.vx, body.vy))
