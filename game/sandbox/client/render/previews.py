"""The ghost of what a builder's next click would make. It is meshed on a thread."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import numpy as np
from msgspec.structs import replace
from panda3d.core import Geom, GeomNode, NodePath

from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.client.meshing.surfaces import TooDetailedError
from game.sandbox.client.render.context import Part, SceneContext, set_shown
from game.sandbox.client.render.ghosts import ghost_geom, ghost_root
from game.sandbox.common.figures import line, round_mask, round_region
from game.sandbox.common.roofing import LONGEST_ROOF, roof
from game.sandbox.common.worker import Worker
from game.sandbox.protocol.tools import Draw, LayRoof, Paste
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR
from game.sandbox.voxels.clips import KEEP, Clip, Region, gathered

Wanted = tuple[Draw | LayRoof | Paste, Clip | None]
Made = tuple[Cell | None, Geom | None]  # a clip's ghost follows the cursor, so it has no place


class PreviewView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._worker: Worker[Wanted, Made] | None = None
        self._node = GeomNode("preview")
        self._ghost: NodePath[Any] = NodePath(self._node)
        self._wanted: Wanted | None = None
        self._low: Cell | None = None

    def _want(self) -> Wanted | None:
        bench = self.client.workbench
        order, outline = bench.order, bench.outline
        if not (outline and isinstance(order, Draw | LayRoof | Paste)) or outline.too_large:
            return None
        if isinstance(order, LayRoof) and max(outline.size) > LONGEST_ROOF:
            return None
        if isinstance(order, Paste):
            return replace(order, low=(0, 0, 0), air=False), bench.clip
        return order, None

    def _cells(self, order: Draw | LayRoof) -> tuple[Region, Array]:
        blocks = self.client.content.blocks
        if isinstance(order, LayRoof):
            return gathered(
                {cell: state.number for cell, state in roof(blocks, order.plan).items()}
            )
        number = blocks[order.block or "air"].number or blocks["glass"].number
        if order.figure == "line":
            return gathered(dict.fromkeys(line(order.start, order.end), number))
        sphere = order.figure == "sphere"
        region = round_region(order.start, order.end, None if sphere else order.height)
        return region, round_mask(region, sphere=sphere, hollow=order.hollow) * np.uint16(number)

    def _make(self, wanted: Wanted) -> Made:
        (order, clip), blocks, low = wanted, self.client.content.blocks, None
        if isinstance(order, Paste):
            assert clip
            numbers = clip.oriented(blocks, order.turns, order.flip).numbers(blocks)
        else:
            (low, _), numbers = self._cells(order)
        with suppress(TooDetailedError):  # then its outline must do
            return low, ghost_geom(np.where(numbers == KEEP, AIR, numbers), looks_of(blocks))
        return low, None

    def update(self, dt: float, *, wait: bool = False) -> None:
        bench = self.client.workbench
        wanted = self._want() if bench.tool != "hand" else None
        if not self._worker:
            if not wanted:
                return
            self._worker = Worker("preview", self._make)
            self._ghost.reparent_to(ghost_root(self.context))
        if wanted != self._wanted:
            self._wanted = wanted
            self._worker.schedule([(0, wanted)] if wanted else [])
        for place, geom in self._worker.results(wait=wait):
            self._low = place
            self._node.remove_all_geoms()
            if geom:
                self._node.add_geom(geom)
        if not wanted:
            self._node.remove_all_geoms()
        set_shown(self._ghost, self.context.shows_aids)
        if low := self._low or (bench.pasted and bench.pasted.low):
            self._ghost.set_pos(self.context.local(low))

    def settle(self) -> None:
        self.update(0, wait=True)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
