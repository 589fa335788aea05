"""Debris and sparks, rain and snow, and lightning."""

from __future__ import annotations

import math

import numpy as np
from panda3d.core import Texture

from game.engine.rendering.graphics import vertex_format
from game.sandbox.client.render.cards import fill_cards
from game.sandbox.client.render.context import Part, SceneContext, set_shown, shader
from game.sandbox.client.render.instances import Instances, instanced_format
from game.sandbox.protocol.events import Burst, Event, Lightning
from game.sandbox.voxels.arrays import Array
from models_procedural.sandbox.textures import texture

PARTICLE_FORMAT = vertex_format(vertex=3, paint=4)
MOST_PARTICLES = 1500
DROPS = 1700
ROOF_SPAN, ROOF_STEP = 32, 4  # columns in the roof map, and how far the eye goes before it moves
ROOF_SECONDS = 0.5
# The columns of a particle's row, from which `particles.vert` works out where it is.
PLACE, BORN, SPEED, WEIGHT, PAINT, SIZE = slice(0, 3), 3, slice(4, 7), 7, slice(8, 11), 11
LIFE, FLIGHT, COLUMNS = 12, 13, 16  # seconds until it is gone, and until it lands


class Particles(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        root = context.branch("plants", shader("particles", "plain"))
        layout = instanced_format(vertex_format(vertex=3), "start", "motion", "paint", "times")
        self._cards = Instances(root, layout, np.zeros((4, 3), np.float32))
        self._rows = np.zeros((0, COLUMNS))
        self._sent_for: tuple[int, int] | None = None  # that origin
        self._until = 0.0
        self._rng = np.random.default_rng(0)

    def on_event(self, event: Event) -> None:
        if isinstance(event, Burst) and self.context.quality.particles:
            self._add(self._burst(event))
        elif isinstance(event, Lightning):
            self._add(self._bolt(event))

    def _add(self, rows: Array) -> None:
        now = rows[:, BORN] = self.context.seconds
        alive = self._rows[self._rows[:, BORN] + self._rows[:, LIFE] > now]
        self._rows, self._sent_for = np.concatenate((alive, rows))[-MOST_PARTICLES:], None
        self._until = max(self._until, now + rows[:, LIFE].max(initial=0))

    def _burst(self, burst: Burst) -> Array:
        rng, count, pixels = self._rng, burst.pieces, texture(burst.texture).reshape(-1, 4)
        rows = np.zeros((count, COLUMNS))
        scatter = rng.uniform(-1, 1, (count, 3))
        rows[:, PLACE] = burst.at + scatter * min(0.4, 0.025 * count)
        rows[:, SPEED] = (scatter * 0.6 + (0, 0, 0.7)) * burst.speed
        rows[:, PAINT] = rng.choice(pixels[pixels[:, 3] > 127], count)[:, :3] / 255
        if not burst.glows:
            sky, *glow = (
                np.maximum(self.context.light_at(burst.at), self.context.light_at(self.context.eye))
                / 15
            )
            rows[:, PAINT] *= np.clip(
                sky**2 * np.array(self.context.daylight) + np.square(glow), 0.15, 1
            )
        rows[:, SIZE], rows[:, LIFE] = (
            rng.uniform(0.05, 0.11, count),
            rng.uniform(0.4, 0.9, count),
        )
        rows[:, WEIGHT] = -0.6 if burst.glows else 16
        x, y, z = map(math.floor, burst.at)
        under = (z - down for down in range(1, 5) if self.client.land.get(x, y, z - down).boxes)
        floor = next(under, z - 9) + 1.04
        rows[:, 2] = np.maximum(rows[:, 2], floor)
        rise, weight = rows[:, SPEED][:, 2], rows[:, WEIGHT]
        square = rise**2 + 2 * weight * (rows[:, 2] - floor)
        flight = (rise + np.sqrt(abs(square))) / weight
        rows[:, FLIGHT] = np.where((square >= 0) & (flight >= 0), flight, rows[:, LIFE])
        return rows

    def _bolt(self, strike: Lightning) -> Array:
        rows = np.zeros((420, COLUMNS))
        wander = self._rng.normal(0, 0.13, (21, 3)).repeat(20, axis=0) * (1, 1, 0) + (0, 0, 0.2)
        rows[:, PLACE] = strike.at + wander.cumsum(axis=0)
        rows[:, PAINT], rows[:, SIZE], rows[:, LIFE] = (0.9, 0.93, 1), 0.4, 0.3
        return rows

    def update(self, dt: float) -> None:
        context = self.context
        if context.seconds > self._until and len(self._rows):
            self._rows, self._sent_for = self._rows[:0], None
        if self._sent_for != context.origin:
            self._sent_for, rows = context.origin, self._rows.copy()
            rows[:, :2] -= context.origin
            rows[:, BORN] %= 3600
            self._cards.show(rows.astype(np.float32))
        self.asleep = not len(self._rows)


class Rain(Part):
    """The drops move in the vertex shader; all it needs from here is a map of the roofs."""

    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root = context.translucent("overlay", shader("particles", "plain", "RAIN"), 1)
        drops = np.random.default_rng(0).random((DROPS, 7))
        drops[:, 3] = 0.8 + 0.4 * drops[:, 3]
        fill_cards(self._root, drops, PARTICLE_FORMAT)
        self._roofs = Texture("roofs")
        self._roofs.setup_2d_texture(ROOF_SPAN, ROOF_SPAN, Texture.T_unsigned_byte, Texture.F_red)
        self._root.set_shader_input("roofs", self._roofs)
        self._mapped: tuple[int, ...] = ()
        self._floor = 0

    def update(self, dt: float) -> None:
        context, climate = self.context, self.client.climate
        falling = (
            self.client.downpour > 0 and context.quality.precipitation and not context.submerged
        )
        set_shown(self._root, falling)
        self.asleep = not self.client.downpour
        if not falling:
            return
        x, y = (round(part / ROOF_STEP) * ROOF_STEP - ROOF_SPAN // 2 for part in context.eye[:2])
        if (mapped := (x, y, int(context.seconds / ROOF_SECONDS))) != self._mapped:
            self._mapped = mapped
            self._floor = math.floor(context.eye[2]) - 128  # a texel has room for 256 heights
            roofs = self.client.land.roofs(x, y, ROOF_SPAN).astype(int) - self._floor
            self._roofs.set_ram_image(roofs.clip(0, 255).astype(np.uint8))
        self._root.set_shader_input(
            "shower", (*context.local((x, y, climate.biome.snowy)), self._floor)
        )
