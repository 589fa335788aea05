"""Where each part of a puppet is at one moment. Places are complex numbers, x + iy."""

import cmath
import math
from typing import NamedTuple

from models_procedural.rogue.figures.puppet import Part, Pose, Puppet

LOOM = Pose(0, 0, -1, 0.03)  # what every figure does, on top of its own poses
LUNGE = Pose(0, -16, 3, 0.06)
RECOIL = Pose(4, 3, 1, -0.09)
TREMBLE_HERTZ = 7
FALL, SCATTER = 130, 46  # units, by the end of a defeat


class Moment(NamedTuple):
    """All but `seconds` run from 0 to 1."""

    seconds: float = 0
    wind: float = 0
    strike: float = 0
    hurt: float = 0
    defeat: float = 0


class Placing(NamedTuple):
    """Takes a point z of the stage to `z * turn + shift`."""

    turn: complex = 1
    shift: complex = 0


def _blend(*weighted: tuple[Pose, float]) -> Pose:
    return Pose(*(sum(pose[i] * weight for pose, weight in weighted) for i in range(4)))


def _pose(part: Part, moment: Moment, *, root: bool) -> Pose:
    motion = part.motion
    cycle = moment.seconds / motion.period - motion.lag * min(1, moment.seconds)
    swing = abs(math.sin(math.pi * cycle)) if motion.bounces else math.sin(2 * math.pi * cycle)
    poses = [(motion.idle, swing), (motion.wind, moment.wind), (motion.strike, moment.strike)]
    if not root:
        return _blend(*poses, (motion.wind, 0.4 * moment.hurt))
    tremble = Pose(dx=0.8 * math.sin(2 * math.pi * TREMBLE_HERTZ * moment.seconds))
    own = (LOOM, moment.wind), (tremble, moment.wind), (LUNGE, moment.strike), (RECOIL, moment.hurt)
    return _blend(*poses, *own)


def _about(pivot: complex, pose: Pose) -> Placing:
    turn = cmath.rect(1 + pose.grow, math.radians(pose.angle))
    return Placing(turn, pivot - pivot * turn + complex(pose.dx, pose.dy))


def _after(outer: Placing, inner: Placing) -> Placing:
    return Placing(outer.turn * inner.turn, outer.turn * inner.shift + outer.shift)


def placings(puppet: Puppet, moment: Moment) -> dict[Part, Placing]:
    jointed: dict[Part, Placing] = {}

    def place(part: Part) -> Placing:
        if part not in jointed:
            own = _about(complex(*part.pivot), _pose(part, moment, root=part is puppet.root))
            jointed[part] = _after(place(part.parent), own) if part.parent else own
        return jointed[part]

    return {
        part: _after(_cut_loose(part, index, moment.defeat), place(part))
        for index, part in enumerate(puppet.parts)
    }


def _cut_loose(part: Part, index: int, share: float) -> Placing:
    """In defeat the joints give way: each part is tossed up a little, then tumbles."""
    if not share:
        return Placing()
    way = math.sin(2.4 * index + 1)
    across = SCATTER * share * (0.6 * way + part.pivot[0] / 80)
    down = FALL * share * (share - 0.42 - 0.12 * math.cos(5 * index))
    return _about(complex(*part.pivot), Pose(50 * way * share, across, down, -0.25 * share))
