"""Keeps the relief map around the eye, and lit by the sun, on a thread."""

import math
from typing import NamedTuple

import numpy as np
from panda3d.core import SamplerState, Texture

from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.client.meshing.relief import (
    PATCH,
    STEP,
    Area,
    Relief,
    ReliefMaker,
    Soundings,
    as_dug,
    ground_map,
    lit_map,
    stream_map,
)
from game.sandbox.client.render.block_textures import far_colors
from game.sandbox.client.render.context import SceneContext, Shared
from game.sandbox.common.worker import Worker
from game.sandbox.voxels.arrays import UP, Array
from game.sandbox.voxels.blocks import MAX_TEXTURES
from game.sandbox.voxels.body import Vector

SUN_STEP = 0.006  # radians that the sun moves before the map is lit again
UNHURRIED = 1000  # as a job's distance


class _Order(NamedTuple):
    area: Area
    light: Vector


def _upload(texture: Texture, pixels: Array) -> None:
    texture.setup_2d_texture(len(pixels), len(pixels), Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(pixels[..., [2, 1, 0, 3]].tobytes())


class ReliefView:
    def __init__(self, context: SceneContext) -> None:
        self._context, client = context, context.client
        content, terrain = client.content, client.terrain
        colors = far_colors(content)[looks_of(content.blocks).faces[:, UP] % MAX_TEXTURES]
        cloudy = [content.air_of(biome).cloud_sea for biome in terrain.biome_ids]
        self._maker = ReliefMaker(terrain, colors, cloudy)
        self.map: Relief | None = None
        self._soundings: Soundings = {}
        self._order: _Order | None = None
        maps = {name: Texture(name) for name in ("relief", "ground", "streams")}
        self._lit, self._ground, self._streams = maps.values()
        for texture in maps.values():
            _upload(texture, np.array([[(200, 0, 0, 0)]], np.uint8))
            texture.set_minfilter(SamplerState.FT_linear)
            texture.set_wrap_u(SamplerState.WM_clamp)
            texture.set_wrap_v(SamplerState.WM_clamp)
        self._streams.set_minfilter(SamplerState.FT_nearest)
        self._streams.set_magfilter(SamplerState.FT_nearest)
        context.root.set_shader_inputs(**maps)
        self._worker = Worker("relief", self._bake)

    def _bake(self, order: _Order) -> tuple[Relief, Array]:
        relief = self._maker.make(order.area)
        dug = as_dug(relief, self._context.client.land, self._soundings)
        return relief, lit_map(dug, order.light)

    def take(self, *, wait: bool = False) -> None:
        for relief, lit in self._worker.results(wait=wait):
            _upload(self._lit, lit)
            if relief is not self.map:
                self.map = relief
                _upload(self._ground, ground_map(relief))
                _upload(self._streams, stream_map(relief))
        if self.map:
            (left, near), span = self.map.area.corner, self.map.area.patches * PATCH
            x, y, _ = self._context.local((left - STEP / 2, near - STEP / 2, 0))
            self._context.share(Shared.RELIEF, x, y, 1 / span, self._context.quality.detail)

    def update(self, light: Vector) -> None:
        self.take()
        if (context := self._context).software and self.map:  # it pays for code that a pixel skips
            context.near_river = self.map.has_river(*context.eye[:2], context.quality.detail)
        if not (self._order or context.client.land.lights):  # the ground underfoot comes first
            return
        area, last = Area.around(*self._context.eye[:2], self._context.quality.view), self._order
        if not last or last.area != area or math.dist(last.light, light) > SUN_STEP:
            self._order = _Order(area, light)
            self._worker.schedule([(UNHURRIED, self._order)])

    def close(self) -> None:
        self._worker.close()
