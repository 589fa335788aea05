"""What a ride leaves behind it: a boat's wake, a sword's streak, a cloud's puffs."""

from __future__ import annotations

import math
import random
from collections import deque
from functools import cache
from typing import Any, NamedTuple

from panda3d.core import NodePath

from game.sandbox.client.render.context import SceneContext
from game.sandbox.client.render.creatures.puppet import Puppet, model_node
from game.sandbox.common.riding.ride import RideState, water_surface
from game.sandbox.content.vehicles import VehicleKind
from game.sandbox.voxels.body import Vector, direction
from models_procedural.sandbox.vehicles import FLECKS

MOST_FLECKS = 72
SPACING = 0.6  # blocks of travel between them
SECONDS = {"foam": 1.5, "streak": 0.5, "puff": 0.9}


class _Fleck(NamedTuple):
    puppet: Puppet
    born: float
    seconds: float
    start: Vector
    drift: Vector
    size: float


class Trails:
    def __init__(self, context: SceneContext, parent: NodePath[Any]) -> None:
        self._context, self._parent, self._rng = context, parent, random.Random(0)
        self._mesh = cache(lambda name: model_node(FLECKS[name]))
        self._flecks: deque[_Fleck] = deque()

    def follow(self, kind: VehicleKind, state: RideState, at: Vector, went: float) -> None:
        due = (state.travelled - went) // SPACING != state.travelled // SPACING
        if not (due and abs(state.speed) > 1 and self._context.quality.particles):
            return
        (x, y, z), (dx, dy, dz), roll = at, direction(state.heading, state.pitch), self._rng.uniform
        surface = water_surface(self._context.client.land, x, y, z + 0.3) if state.afloat else None
        if surface is not None:
            half, spread = 0.42 * kind.size[0], 0.5 + 0.07 * abs(state.speed)
            for side in (-1, 1, roll(-0.4, 0.4)):
                ahead = kind.size[0] * (0.6 if abs(side) == 1 else -0.9)
                spot = x + dx * ahead + dy * side * half, y + dy * ahead - dx * side * half
                drift = dy * side * spread, -dx * side * spread, 0.0
                size = roll(0.35, 0.6) + 0.03 * abs(state.speed)
                self._add("foam", (*spot, surface + roll(0.03, 0.06)), drift, size, state)
        elif kind.flies:
            tail = x - 1.5 * dx + roll(-0.2, 0.2), y - 1.5 * dy + roll(-0.2, 0.2), z - 1.5 * dz
            name = "streak" if kind.travel == "sword" else "puff"
            self._add(name, tail, (0, 0, roll(-0.3, 0.3)), roll(0.2, 0.42), state)

    def _add(self, name: str, at: Vector, drift: Vector, size: float, state: RideState) -> None:
        puppet = Puppet(self._context, self._parent, self._mesh(name))
        puppet.light((at[0], at[1], at[2] + 0.5))
        streak = name == "streak"
        puppet.node.set_hpr(
            state.heading if streak else 90 * len(self._flecks), state.pitch * streak, 0
        )
        self._flecks.append(_Fleck(puppet, self._context.seconds, SECONDS[name], at, drift, size))

    @property
    def linger(self) -> bool:
        return bool(self._flecks)

    def update(self) -> None:
        flecks, now = self._flecks, self._context.seconds
        while flecks and (len(flecks) > MOST_FLECKS or now > flecks[0].born + flecks[0].seconds):
            flecks.popleft().puppet.node.remove_node()
        for puppet, born, seconds, (x, y, z), (dx, dy, dz), size in flecks:
            age = now - born
            puppet.node.set_pos(self._context.local((x + dx * age, y + dy * age, z + dz * age)))
            puppet.node.set_scale(
                max(0.01, size * math.sin(math.pi * min(1, age / seconds) ** 0.5))
            )
