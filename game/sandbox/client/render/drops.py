"""Dropped items. They turn and bob in the shader, so those at rest cost Python nothing."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable
from typing import Any

import numpy as np
from panda3d.core import NodePath, PTA_LVecBase4f

from game.engine.rendering.graphics import vertex_format
from game.sandbox.client.render.context import (
    MIRROR_VIEW,
    MOVERS_VIEW,
    Part,
    SceneContext,
    Shared,
    shader,
)
from game.sandbox.client.render.drop_shapes import SPRITE_SIZE, DropShapes, Style
from game.sandbox.client.render.instances import Instances, instanced_format
from game.sandbox.protocol.views import DropView
from game.sandbox.voxels.chunks import Key, TileLight
from game.sandbox.voxels.land import tiles_around
from models_procedural.sandbox.patterns import SIZE

ROWS = ("row_place", "row_step", "row_light", "row_low", "row_high", "row_skin")
FORMAT = instanced_format(vertex_format(vertex=3, axis=3), *ROWS)
BOX = np.array(
    [[(u, v, 0, *axis) for u, v in ((0, 0), (1, 0), (1, 1), (0, 1))] for axis in np.eye(3)],
    np.float32,
)
RECORD = struct.Struct("8d")  # position, phase, the position a tick ago, and the shape's number
FLAT_UNDER = 1.5  # pixels of thickness
RESORT = 2  # blocks that the eye goes before the drops at rest are sorted again


class _Batch:
    """Drops that are sent to the graphics card together: a draw for each style."""

    def __init__(self, context: SceneContext, shapes: DropShapes, root: NodePath[Any]) -> None:
        self._context, self._shapes, self._root = context, shapes, root
        self.records: dict[int, bytes] = {}  # by id
        self.changed = False
        self._draws: dict[Style, Instances] = {}
        self._lights: dict[Key, TileLight | None] = {}
        self._eye, self._view = context.eye, (context.origin, 0.0)

    def update(self, flat_from: float) -> None:
        context, lights = self._context, self._context.client.land.lights
        if self.changed or (
            self.records
            and (
                math.dist(context.eye, self._eye) > RESORT
                or self._view != (context.origin, flat_from)
                or any(lights.get(tile) is not light for tile, light in self._lights.items())
            )
        ):
            self.changed, self._eye, self._view = False, context.eye, (context.origin, flat_from)
            self._send(flat_from)

    def _send(self, flat_from: float) -> None:
        context, land = self._context, self._context.client.land
        records = np.frombuffer(b"".join(self.records.values())).reshape(-1, 8)
        away = np.linalg.norm(records[:, :3] - context.eye, axis=1)
        order = np.argsort(away)  # what is hidden then costs no shading
        records, near = records[order], np.count_nonzero(away < flat_from)
        cells = np.floor(records[:, :3] + (0, 0, 0.2)).astype(int)
        self._lights = {tile: land.lights.get(tile) for tile in tiles_around(cells)}
        rows = np.zeros((len(records), 12), np.float32)
        rows[:, :4] = records[:, :4] - (*context.origin, 0, 0)
        rows[:, 4:7], rows[:, 8:] = records[:, :3] - records[:, 4:7], land.lights_at(cells) / 15
        numbers = records[:, 7].astype(int)
        for style, part in zip(Style, (np.s_[:], np.s_[:near], np.s_[near:]), strict=True):
            owners, boxes = self._shapes.boxes(numbers[part], style)
            if len(boxes) or style in self._draws:
                self._draw(style).show(np.hstack((rows[part][owners], boxes)))

    def _draw(self, style: Style) -> Instances:
        if style not in self._draws:
            draw = Instances(self._root, FORMAT, BOX[1:2] if style is Style.FLAT else BOX)
            if style is not Style.BLOCK:
                draw.node.set_shader(shader("drop", "drop", *dict.fromkeys(("SPRITE", style.name))))
                draw.node.set_texture(self._shapes.sheet)
            self._draws[style] = draw
        return self._draws[style]


class DropsView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        root = context.branch("near", context.textured_shader("drop", "drop"))
        root.show(MIRROR_VIEW | MOVERS_VIEW)
        self._lag = PTA_LVecBase4f.empty_array(1)
        root.set_shader_input("lag", self._lag)
        self._shapes = DropShapes(self.client.content)
        self._lying, self._moving = (_Batch(context, self._shapes, root) for _ in range(2))
        self._read([drop.id for drop in self.client.entities(DropView)])

    def update(self, dt: float) -> None:
        self._read(self.client.take_changed_drops())
        self.asleep = not (
            self.client.entities(DropView) or self._lying.changed or self._moving.changed
        )
        if self.asleep:
            return
        self._lag[0] = (1 - self.client.tick_share, 0, 0, 0)
        pixel = self.context.lens.get_film_size()[1] * self.context.shared[Shared.SCREEN][1]
        flat_from = math.ceil(SPRITE_SIZE / SIZE / (FLAT_UNDER * pixel))
        self._lying.update(flat_from)
        self._moving.update(flat_from)

    def _read(self, ids: Iterable[int]) -> None:
        for key in ids:
            for batch in (self._lying, self._moving):
                batch.changed |= batch.records.pop(key, None) is not None
            if drop := self.client.entity(DropView, key):
                batch, stack = (
                    self._lying if drop.previous == drop.position else self._moving,
                    drop.stack,
                )
                shape = self._shapes.number(stack.item, stack.talismans)
                phase = 0.37 * key % 36
                batch.records[key] = RECORD.pack(*drop.position, phase, *drop.previous, shape)
                batch.changed = True
