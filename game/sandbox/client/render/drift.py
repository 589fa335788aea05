"""What hangs in the air and the water: motes, shafts of light, and the spray of waterfalls.

All of it moves in `drift.vert`. Each is made when it is first needed.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from panda3d.core import NodePath, PTA_LVecBase4f

from game.sandbox.client.meshing.streamer import Streamer
from game.sandbox.client.render.atmosphere import Atmosphere
from game.sandbox.client.render.cards import fill_cards
from game.sandbox.client.render.context import Part, SceneContext, shader
from game.sandbox.content.airs import Motes, When
from game.sandbox.voxels.arrays import Array
from models_procedural.color import rgb

MOTES, SHAFTS = 600, 80
ROOM = 32  # a whole number of the rooms in which motes repeat
FADE_SECONDS = 1.5
ALOFT = 22  # blocks above the ground, up to which motes drift
MOST_FALLS, PUFFS = 48, 7
SPRAY_SECONDS = 0.5  # between looks, since in flight new land comes in most frames
SPRAY_STEP = 16  # blocks that the eye moves before waterfalls are chosen again


def _layer(context: SceneContext, kind: str) -> NodePath[Any]:
    return context.translucent("overlay", shader("drift", "drift", kind))


def _scattered(count: int) -> Array:
    return np.random.default_rng(2).random((count, 7))


class MotesView(Part):
    """One kind at a time: it thins away before the next begins."""

    def __init__(self, context: SceneContext, atmosphere: Atmosphere) -> None:
        super().__init__(context)
        self._air = atmosphere
        self._kind: Motes | None = None
        self._when: When = "day"
        self._share = 0.0
        self._seen, self._due = -1, self._wanted()
        self._inputs = PTA_LVecBase4f.empty_array(4)

    @cached_property
    def _root(self) -> NodePath[Any]:
        root = _layer(self.context, "MOTES")
        root.set_shader_input("motes", self._inputs)
        return root

    def _wanted(self) -> tuple[Motes | None, When]:
        air, content = self._air, self.client.content
        when: When = "night" if self.client.sky.night else "day"
        when = "underwater" if air.medium else "underground" if air.openness < 0.3 else when
        rained_out = when in ("day", "night") and self.client.downpour > 0
        if rained_out or not self.context.quality.particles or air.medium not in ("", "water"):
            return None, when
        kinds = (*air.local.motes, *content.air_of("").motes)
        return next((kind for kind in kinds if when in kind.when), None), when

    def update(self, dt: float) -> None:
        if self._seen != self._air.changes:
            self._seen, self._due = self._air.changes, self._wanted()
        context, (wanted, when) = self.context, self._due
        surfaced = (when == "underwater") != (self._when == "underwater")
        change = dt / FADE_SECONDS * (1 if wanted is self._kind else -1)
        self._share, self._when = 0 if surfaced else min(1.0, self._share + change), when
        if self._share <= 0 and wanted is not self._kind:
            self._share, self._kind = 0, wanted
            fill_cards(self._root, _scattered(round(MOTES * wanted.amount) if wanted else 0))
        if not (kind := self._kind):
            return
        relief, ceiling = self._air.relief.map, 1e4
        if when == "underwater":
            ceiling = self._air.surface
        elif relief and self._air.heavens.sun_angle is None:
            ceiling = relief.at(relief.height, *context.eye[:2]) + ALOFT
        x, y, z = (speed * context.seconds % ROOM for speed in kind.velocity)
        self._inputs[0] = (*rgb(kind.colors[0])[:3], 1.1 * self._share)
        self._inputs[1] = (*rgb(kind.colors[1])[:3], kind.glows)
        self._inputs[2] = (x, y, z, kind.wander)
        self._inputs[3] = (*kind.size, kind.tumble, ceiling)


class Shafts(Part):
    def __init__(self, context: SceneContext, atmosphere: Atmosphere) -> None:
        super().__init__(context)
        self._air, self._shown = atmosphere, False

    @cached_property
    def _root(self) -> NodePath[Any]:
        return _layer(self.context, "SHAFTS")

    def update(self, dt: float) -> None:
        if (shown := self._air.medium == "water" and self.context.quality.particles) != self._shown:
            self._shown = shown
            fill_cards(self._root, _scattered(SHAFTS * shown))


def _puffs(falls: Array, eye: Array) -> Array:
    """For the falls that look largest from the eye. A longer drop throws more spray."""
    falls = falls[np.argsort(np.linalg.norm(falls[:, :3] - eye, axis=1) / np.sqrt(falls[:, 3]))]
    falls = falls[:MOST_FALLS].repeat(PUFFS, axis=0)
    # From the place alone, so that a fall's spray does not jump when others come and go.
    seeds = falls[:, :2] @ (0.371, 0.613) % 97 + np.arange(len(falls)) % PUFFS
    luck = seeds[:, None] * (0.7549, 0.618, 0.5698) % 1
    return np.column_stack((falls[:, :3], luck, np.minimum(0.6 + 0.65 * np.sqrt(falls[:, 3]), 6)))


class Spray(Part):
    def __init__(self, context: SceneContext, streamer: Streamer) -> None:
        super().__init__(context)
        self._streamer = streamer
        self._falls: Array = np.empty((0, 4))
        self._chosen: tuple[object, ...] = ()
        self._waited = 0.0

    @cached_property
    def _root(self) -> NodePath[Any]:
        return _layer(self.context, "SPRAY")

    def update(self, dt: float) -> None:
        context = self.context
        shown = context.quality.particles and not context.submerged
        chosen = (shown, context.origin, *(part // SPRAY_STEP for part in context.eye))
        self._waited += dt
        if dt and self._waited < SPRAY_SECONDS and chosen[:2] == self._chosen[:2]:
            return
        falls, before, self._chosen = self._streamer.waters.falls, self._chosen, chosen
        self._waited = 0.0
        if (falls is self._falls and chosen == before) or not len(falls) + len(self._falls):
            return
        self._falls = falls
        puffs = _puffs(falls if shown else falls[:0], np.array(context.eye))
        puffs[:, :2] -= context.origin
        fill_cards(self._root, puffs)
