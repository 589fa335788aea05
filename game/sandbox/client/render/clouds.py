"""Clouds in the sky, and the sea of cloud among the peaks."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from panda3d.core import GeomNode, NodePath, SamplerState
from PIL import Image

from game.engine.cache import cached
from game.engine.rendering.graphics import make_texture, quad_geom, vertex_format
from game.sandbox.client.meshing.relief import STEP, Relief, cloud_sea_level
from game.sandbox.client.render.atmosphere import Atmosphere
from game.sandbox.client.render.cards import fill_cards
from game.sandbox.client.render.context import (
    MIRROR_VIEW,
    Part,
    SceneContext,
    Shared,
    set_shown,
    shader,
)
from game.sandbox.common.worker import Worker
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.noise import chance
from models_procedural.sandbox import clouds

FIELD = 3072  # clouds repeat after this many blocks, as in `clouds.vert`
COUNT = 84
WIND = 1.6  # blocks a second
HIGHEST = 250  # above the sea: the tallest peaks reach into the clouds
SORT_STEP = 48  # blocks that the eye moves among the clouds before they are put in order again
SHEET_STEP = 2  # samples of the relief map to each quad of the sea of cloud
HEAP_ROOM, HEAP_ODDS = 4, 0.035  # samples clear of rock on each side; for each that has them


def _drawn_once(draw: Callable[..., Image.Image], *arguments: object) -> Image.Image:
    pixels = cached(draw.__name__, np.ndarray, lambda: np.asarray(draw(*arguments)), arguments)
    return Image.fromarray(pixels)


def _scattered(scale: float) -> Array:
    """Cards as `clouds.vert` reads them: each cloud's side, and then its level card."""
    rng, number = np.random.default_rng(11), np.arange(COUNT)
    spots = (number[:, None] * (0.7549, 0.5698) + 0.05 * rng.random((COUNT, 2))) % 1 * FIELD
    sizes = scale * (55 + 120 * rng.random(COUNT) ** 1.6)
    heights, needs = 0.3 * sizes + scale * rng.uniform(-25, 35, COUNT), number / COUNT * 0.48 - 0.07
    shared, last = np.column_stack((spots, heights, sizes, needs)), clouds.PICTURES - 1
    sides = np.column_stack((shared, number % last, 0 * number))
    return np.concatenate((sides, np.column_stack((shared, [(last, 1)] * COUNT))))


def _heaps(relief: Relief, level: float) -> Array:
    """Cards that stand on the sea of cloud, from the map's corner, wherever no rock is near."""
    row, column = np.nonzero(relief.cover > 0.7)
    left, near = relief.area.corner
    luck = chance(7, left + column * STEP, near + row * STEP) / HEAP_ODDS
    row, column, luck = row[luck < 1], column[luck < 1], luck[luck < 1]
    padded, side = np.pad(relief.height, HEAP_ROOM, "edge"), 2 * HEAP_ROOM + 1
    rock = np.lib.stride_tricks.sliding_window_view(padded, (side, side))[row, column]
    sizes, picture = 24 + 26 * luck, 1000 * luck // 1 % clouds.PICTURES
    cards = (column * STEP, row * STEP, level + 0.14 * sizes, sizes, luck, picture, 0 * luck)
    return np.column_stack(cards).compress(rock.max(axis=(1, 2)) < level + 6, axis=0)


def _sheet(relief: Relief) -> Array:
    cover = relief.cover[::SHEET_STEP, ::SHEET_STEP]
    row, column = np.nonzero(cover[:-1, :-1] + cover[1:, :-1] + cover[:-1, 1:] + cover[1:, 1:])
    corners = np.column_stack((column, row))[:, None] + ((0, 0), (1, 0), (1, 1), (0, 1))
    quads: Array = np.pad(corners * SHEET_STEP * STEP, ((0, 0), (0, 0), (0, 1))).astype(np.float32)
    return quads


def _far_first(cards: Array, offsets: Array) -> Array:
    return cards[np.argsort(-(offsets * offsets).sum(axis=1), kind="stable")]


class Clouds(Part):
    def __init__(self, context: SceneContext, atmosphere: Atmosphere) -> None:
        super().__init__(context)
        self._air, terrain = atmosphere, self.client.terrain
        self._height = min(atmosphere.heavens.cloud_height * terrain.height, terrain.sea + HIGHEST)
        self._cards = _scattered(max(0.55, (self._height - terrain.sea) / HIGHEST))
        self._sky = context.translucent("clouds", shader("clouds", "clouds"))
        self._sky.show(MIRROR_VIEW)
        self._sorted_at: tuple[float, ...] = ()
        self._painted, self._shown = False, True
        self._painter = Worker("clouds", partial(_drawn_once, clouds.sheet))

    def _take_picture(self, *, wait: bool) -> None:
        for picture in self._painter.results(wait=wait):
            self._sky.set_texture(make_texture(picture))
            self._painted = True

    def settle(self) -> None:
        self._take_picture(wait=True)

    def close(self) -> None:
        self._painter.close()

    def update(self, dt: float) -> None:
        context, shown = self.context, self.context.quality.clouds and self._air.sees_sky
        if shown and not self._painted:
            self._painter.schedule([(0, False)])
            self._take_picture(wait=False)
        if (shown := shown and self._painted) != self._shown:
            self._shown = shown
            set_shown(self._sky, shown)
        if not shown:
            return
        blown = WIND * context.seconds % FIELD
        east, north = -context.origin[0] % FIELD, -context.origin[1] % FIELD
        context.share(Shared.DRIFT, east + blown, north, self._height, 0)
        x, y = context.eye[0] - blown, context.eye[1]
        if (place := (x // SORT_STEP, y // SORT_STEP)) != self._sorted_at:
            self._sorted_at = place
            offsets = (self._cards[:, :2] - (x, y) + FIELD / 2) % FIELD - FIELD / 2
            fill_cards(self._sky, _far_first(self._cards, offsets))


class CloudSea(Part):
    """It is weather more than ornament, so it comes and goes with the fog, not with the clouds."""

    def __init__(self, context: SceneContext, atmosphere: Atmosphere) -> None:
        super().__init__(context)
        self._air = atmosphere
        self._relief: Relief | None = None
        self._layers: list[NodePath[Any]] = []
        self._cards = np.empty((0, 7))
        self._sorted_at: tuple[float, ...] = ()

    def _rebuild(self, relief: Relief) -> None:
        context = self.context
        while self._layers:
            self._layers.pop().remove_node()
        if not relief.cover.any():
            return
        sheet = context.translucent("clouds", shader("cloudsea", "cloudsea"), 1)
        node, billows = GeomNode("cloud sea"), make_texture(_drawn_once(clouds.billows))
        node.add_geom(quad_geom(vertex_format(vertex=3), _sheet(relief)))
        sheet.attach_new_node(node)
        billows.set_wrap_u(SamplerState.WM_repeat)
        billows.set_wrap_v(SamplerState.WM_repeat)
        sheet.set_texture(billows)
        heaps = context.translucent("clouds", shader("clouds", "clouds", "HEAPS"), 2)
        heaps.set_texture(make_texture(_drawn_once(clouds.sheet, True)))
        self._cards = _heaps(relief, cloud_sea_level(self.client.terrain))
        self._layers, self._sorted_at = [sheet, heaps], ()

    def update(self, dt: float) -> None:
        context, relief = self.context, self._air.relief.map
        if relief and relief is not self._relief:
            self._relief = relief
            self._rebuild(relief)
        if not (relief and self._layers):
            return
        left, near = relief.area.corner
        for layer in self._layers:
            set_shown(layer, context.quality.fog and not self._air.medium)
            layer.set_pos(context.local((left, near, 0)))
        x, y = context.eye[0] - left, context.eye[1] - near
        if (place := (x // SORT_STEP, y // SORT_STEP)) != self._sorted_at:
            self._sorted_at = place
            cards = _far_first(self._cards, self._cards[:, :2] - (x, y))
            fill_cards(self._layers[1], cards)
