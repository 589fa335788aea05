"""Poses every creature at once. Arrays here are [what, creature]; `rig.glsl` takes the result."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from game.sandbox.content.creatures import RANK_GROWTH
from game.sandbox.protocol.views import CreatureView
from game.sandbox.voxels.body import Vector
from models_procedural.sandbox.creatures.rig import Model

Array = NDArray[Any]

ROWS = ("row_x", "row_y", "row_z", "row_light", "row_head", "row_limbs", "row_wave", "row_look")
GAITS, ACTS = (get_args(get_type_hints(Model)[field]) for field in ("gait", "act"))
NECK = 1.1  # radians that a head can turn
APPEAR_SECONDS, TOPPLE_SECONDS = 0.35, 0.25
INSECT = 0.3  # blocks tall; too slight for a shadow
EASE = 13  # a second
REARING, GAPE = 0.26, 0.55  # radians, at the height of a wind-up
# What is kept from frame to frame. Those from `HEADING` on ease towards their goals.
GROWN, CLOCK, PHASE, HEADING, LEAN, ROLL, ACT, STRIDE, YAW, NOD, SQUASH, SPREAD = range(12)


def build_of(model: Model, *, hostile: bool) -> tuple[float, ...]:
    """What animation needs to know of a model."""
    length = model.scale / 16 * max(abs(each.at[1]) + each.size[1] / 2 for each in model.limbs)
    return GAITS.index(model.gait), ACTS.index(model.act), model.lift, length, hostile


def _wrapped(angle: Array) -> Array:
    return (angle + math.pi) % math.tau - math.pi


class Animation:
    def __init__(self) -> None:
        self._places: dict[int, int] = {}  # by id
        self._state = np.zeros((12, 0))

    def read(self, creatures: Sequence[CreatureView], builds: Array, *, grown: bool) -> None:
        """Take in a tick's news. Newcomers swell into view, unless they are to be `grown`."""
        told = np.array(
            [
                (
                    *(*me.previous, *me.position, *me.velocity, *(me.gaze or me.position)),
                    *(me.heading, me.lean, me.act, me.scale, me.radius, me.height, me.sting),
                    *(me.dying, me.grounded, me.flying, me.swimming, me.rank, me.id),
                    me.threat.progress if me.threat else 0,
                )
                for me in creatures
            ]
        ).T
        self._start, self._end = told[0:3], told[3:6]
        (vx, vy, vz), (dx, dy, dz) = told[6:9], told[9:12] - self._end
        heading, lean = np.radians(told[12:14])
        act, scale, self.radius, self.height, self._sting, dying = told[14:20]
        grounded, flying, swimming = told[20:23] > 0
        self.grounded, self.shadowed = grounded, ~(swimming | (flying & (self.height <= INSECT)))
        self._rank, ids, self._threat = told[23:]
        gait, acting, self._lift, self.length, hostile = builds
        walks, hops, floats, swims, slithers = (gait == number for number in range(len(GAITS)))
        self._arms, self._feeds, wings, self._swells, self._rears = (
            acting == number for number in range(len(ACTS))
        )
        speed = np.hypot(vx, vy)
        stranded = swims & grounded & ~swimming
        self._size, self._floats, self._calm = (
            scale * (1 + RANK_GROWTH * self._rank),
            floats,
            1 - hostile,
        )
        self._steps, self._swims = (walks | slithers) & ~flying, swims
        self._bank = 0.9 * (flying | swims) * ~floats
        self._lift = self._lift * np.where(hops, 0.5, 1)
        self._wave = self.length * (0.07 * swims + 0.11 * slithers)
        self._cadence = np.minimum(16, 2 + 2 * swims + 5 * speed / np.sqrt(self.height))
        self._beat = 11 / np.sqrt(self.height)
        yaw = _wrapped(np.arctan2(-dx, dy) - heading)
        gazing = (dx != 0) | (dy != 0)
        dive = np.arctan2(vz, speed + 1) * (swims & ~grounded)
        self._goals = np.array(
            (
                heading,
                lean + dive + REARING * act * self._rears,
                math.pi / 2 * np.maximum(np.minimum(1, dying / TOPPLE_SECONDS), stranded),
                act,
                np.minimum(0.8, 0.42 * speed),
                yaw.clip(-NECK, NECK) * (gazing & (abs(yaw) < 2 * NECK)),
                0.6 * np.arctan2(dz - self.height, np.hypot(dx, dy) + 0.5) * gazing,
                np.minimum(0.14, 0.03 * abs(vz)) * hops,
                np.where(flying | ~(grounded | swimming), 1, act * wings),
            )
        )
        places = np.array([self._places.get(me.id, -1) for me in creatures])
        fresh = np.vstack((np.full(len(ids), float(grown)), 0.37 * ids, ids, self._goals))
        fresh[:, places >= 0] = self._state[:, places[places >= 0]]
        self._state, self._places = fresh, {me.id: place for place, me in enumerate(creatures)}

    def feet(self, share: float) -> Array:
        feet: Array = self._start + (self._end - self._start) * share
        return feet

    def pose(self, dt: float, feet: Array, origin: Vector, light: Array) -> Array:
        """Advance, and return a row of `ROWS` for each creature."""
        state = self._state
        gaps = self._goals - state[HEADING:]
        gaps[:2] = _wrapped(gaps[:2])
        state[HEADING:] += gaps * (1 - math.exp(-EASE * dt))
        state[GROWN] = np.minimum(1, state[GROWN] + dt / APPEAR_SECONDS)
        state[CLOCK] += dt
        state[PHASE] = (state[PHASE] + dt * self._cadence) % math.tau
        rows = np.empty((4 * len(ROWS), state.shape[1]), np.float32)
        self._place(rows, feet - np.array(origin)[:, None], -self._bank * gaps[0].clip(-0.7, 0.7))
        rows[12:16] = light
        self._move_limbs(rows)
        return np.ascontiguousarray(rows.T)

    def _place(self, rows: Array, feet: Array, bank: Array) -> None:
        state = self._state
        grown, squash, roll = state[GROWN], state[SQUASH], state[ROLL]
        size = self._size * np.maximum(0.01, grown * (2 - grown))
        size *= 1 + 0.25 * state[ACT] * self._swells
        wide, tall = size * (1 - squash / 2), size * (1 + squash)
        angles = np.array((state[HEADING], state[LEAN], roll + bank))
        (ch, cp, cr), (sh, sp, sr) = np.cos(angles), np.sin(angles)
        # It leans about its middle, not its feet, and a rearing one stays on its hind legs.
        back = self.height / 2 * sp
        rise = self.height / 2 * (1 - cp) + self.radius * 0.45 * roll
        rise += 0.08 * np.sin(2.2 * state[CLOCK]) * self._floats
        rise += 0.35 * self.length * np.maximum(0, sp) * self._rears
        rows[0:3] = (
            (ch * cr - sh * sp * sr) * wide,
            -sh * cp * wide,
            (ch * sr + sh * sp * cr) * tall,
        )
        rows[4:7] = (sh * cr + ch * sp * sr) * wide, ch * cp * wide, (sh * sr - ch * sp * cr) * tall
        rows[8:11] = -cp * sr * wide, sp * wide, cp * cr * tall
        rows[3:12:4] = feet + np.array((-back * sh, back * ch, rise))

    def _move_limbs(self, rows: Array) -> None:
        state = self._state
        clock, phase, act, stride = state[CLOCK], state[PHASE], state[ACT], state[STRIDE]
        step, beat = np.sin(phase), np.sin(clock * self._beat)
        swing = stride * step * self._steps + 0.2 * np.sin(2.2 * clock) * self._floats
        feeding = act * (0.95 + 0.12 * np.sin(13 * clock)) * self._feeds
        raised = act * self._lift * self._arms
        wag = 0.16 * np.sin(2.7 * clock) * self._calm + 0.4 * swing
        wag += 1.6 * np.minimum(0, act) * np.sin(17 * clock) * self._calm * self._feeds  # gladness
        wag += (0.3 + 0.3 * stride) * step * self._swims
        rows[16:20] = swing, state[YAW], state[NOD] - feeding, self._sting
        rows[20:22] = raised + 0.7 * swing, raised - 0.7 * swing
        rows[22:24] = state[SPREAD] * (1.35 + 0.6 * beat), wag
        rows[24:27] = phase, self._wave * (0.35 + stride), 3.2 / self.length
        rows[27] = 0.3 * step + 0.6 * beat * state[SPREAD]
        rows[28:31], rows[31] = (GAPE * abs(act), self._rank, self._threat), 0
