"""Turns news of a creature into a row of numbers, from which `herd.glsl` animates it."""

from __future__ import annotations

import math
import struct
from enum import IntFlag, auto
from typing import NamedTuple

from game.sandbox.content.creatures import RANK_GROWTH
from game.sandbox.protocol.views import CreatureView
from models_procedural.sandbox.creatures.rig import Model

Light = tuple[int, int, int, int]

ROWS = (
    *("row_start", "row_end", "row_body", "row_limbs", "row_body_gap", "row_limbs_gap"),
    *("row_wings", "row_pace", "row_build", "row_kind"),
)
ROW = struct.Struct(f"{4 * len(ROWS)}f")
NECK = 1.1  # radians that a head can turn
TOPPLE_SECONDS = 0.25
REARING = 0.26  # radians, at the height of a wind-up
EASE, APPEAR_SECONDS = 13, 0.35  # as in `herd.glsl`
CYCLE = 20 * math.pi  # seconds after which all its sways repeat


class Manner(IntFlag):
    """As in `herd.glsl`."""

    STEPS = auto()
    SWIMS = auto()
    FLOATS = auto()
    SLITHERS = auto()
    BANKS = auto()
    CALM = auto()
    ARMS = auto()
    FEEDS = auto()
    SWELLS = auto()
    REARS = auto()


GAITS = {
    "walk": Manner.STEPS,
    "swim": Manner.SWIMS | Manner.BANKS,
    "float": Manner.FLOATS,
    "slither": Manner.STEPS | Manner.SLITHERS,
}
ACTS = {"arms": Manner.ARMS, "feed": Manner.FEEDS, "swell": Manner.SWELLS, "rear": Manner.REARS}


class Build(NamedTuple):
    """What animation needs to know of a model."""

    gait: str
    act: str
    lift: float
    length: float
    manners: tuple[int, int]  # when it is not flying, and when it is


def build_of(model: Model, *, hostile: bool) -> Build:
    length = model.scale / 16 * max(abs(each.at[1]) + each.size[1] / 2 for each in model.limbs)
    manner = GAITS.get(model.gait, Manner(0)) | ACTS.get(model.act, Manner(0))
    manner |= Manner(0) if hostile else Manner.CALM
    aloft = manner if Manner.FLOATS in manner else manner & ~Manner.STEPS | Manner.BANKS
    lift = model.lift * (0.5 if model.gait == "hop" else 1)
    return Build(model.gait, model.act, lift, length, (manner.value, aloft.value))


def _wrapped(angle: float) -> float:
    return (angle + math.pi) % math.tau - math.pi


def _goals(me: CreatureView, build: Build, speed: float) -> tuple[float, ...]:
    """Its body's heading, lean, roll and act; its stride, head's yaw and nod, squash; its wings."""
    heading, lean, act, climb = (
        math.radians(me.heading),
        math.radians(me.lean),
        me.act,
        me.velocity[2],
    )
    toppled = min(1, me.dying / TOPPLE_SECONDS) if me.dying else 0
    yaw = nod = 0.0
    if build.gait == "swim" and not me.grounded:
        lean += math.atan2(climb, speed + 1)
    elif build.gait == "swim" and not me.swimming:
        toppled = 1
    if me.gaze and me.gaze[:2] != me.position[:2]:
        (x, y, z), (to_x, to_y, to_z) = me.position, me.gaze
        yaw = _wrapped(math.atan2(x - to_x, to_y - y) - heading)
        yaw = max(-NECK, min(NECK, yaw)) * (abs(yaw) < 2 * NECK)
        nod = 0.6 * math.atan2(to_z - z - me.height, math.hypot(to_x - x, to_y - y) + 0.5)
    return (
        heading,
        lean + REARING * act if build.act == "rear" else lean,
        math.pi / 2 * toppled,
        act,
        min(0.8, 0.42 * speed),
        yaw,
        nod,
        min(0.14, 0.03 * abs(climb)) if build.gait == "hop" else 0,
        1 if me.flying or not (me.grounded or me.swimming) else act * (build.act == "wings"),
    )


class Animation:
    """Of one creature. Each part of its pose is a goal, less a gap that shrinks as time passes."""

    def __init__(self, me: CreatureView, build: Build, born: float) -> None:
        self.view, self.build, self._born = me, build, born
        self.light: Light = (0, 0, 0, 0)
        self.row = b""
        self._goals, self._gaps = _goals(me, build, math.hypot(*me.velocity[:2])), [0.0] * 9
        self._since, self._phase, self._cadence = 0.0, float(me.id), 0.0

    def follow(self, me: CreatureView, light: Light, now: float, origin: tuple[int, int]) -> None:
        build, passed, (vx, vy, _) = self.build, now - self._since, me.velocity
        speed, root, left = math.hypot(vx, vy), math.sqrt(me.height), math.exp(-EASE * passed)
        goals = _goals(me, build, speed)
        gaps = [
            goal - old + gap * left
            for goal, old, gap in zip(goals, self._goals, self._gaps, strict=True)
        ]
        gaps[0], gaps[1] = _wrapped(gaps[0]), _wrapped(gaps[1])
        self.view, self.light, self._goals, self._gaps, self._since = me, light, goals, gaps, now
        self._phase = (self._phase + passed * self._cadence) % math.tau
        self._cadence = min(16, (4 if build.gait == "swim" else 2) + 5 * speed / root)
        (x, y, z), (to_x, to_y, to_z), (east, north) = me.previous, me.position, origin
        sky, red, green, blue = light
        # fmt: off
        self.row = ROW.pack(
            x - east, y - north, z, now % 3600,
            to_x - east, to_y - north, to_z, min(1, (now - self._born) / APPEAR_SECONDS),
            *goals[:8], *gaps[:8],
            goals[8], gaps[8], (now + 0.37 * me.id) % CYCLE, round(110 / root) / 10,
            self._phase, self._cadence, me.sting, me.threat.progress if me.threat else 0,
            me.scale * (1 + RANK_GROWTH * me.rank), me.height, me.radius, build.length,
            build.lift, me.rank, sky | red << 4 | green << 8 | blue << 12, build.manners[me.flying],
        )
        # fmt: on
