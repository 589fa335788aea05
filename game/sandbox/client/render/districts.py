"""Tiles that share a transform, since Panda spends a third of a draw call on one of its own.

Each vertex says instead, in a fourth word, where in its district its tile lies. That suits tiles
that are uploaded once.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import (
    BoundingBox,
    Geom,
    GeomNode,
    GeomVertexArrayFormat,
    GeomVertexFormat,
    NodePath,
)

from game.engine.rendering.graphics import quad_geom
from game.sandbox.client.meshing.builder import Built
from game.sandbox.client.meshing.mesher import Mesh
from game.sandbox.client.render.context import SceneContext
from game.sandbox.client.render.tile_view import Batch, TileView
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.chunks import TILE
from game.sandbox.voxels.tiles import COARSEST, Tile

SPAN = TILE << COARSEST  # blocks
FORMAT = GeomVertexFormat.register_format(
    GeomVertexArrayFormat("cell", 4, Geom.NT_int32, Geom.C_other)
)


def _rounded_up(quads: int) -> int:
    """By at most a sixteenth, to a count whose indices the card probably has already."""
    return quads + -quads % max(16, 1 << quads.bit_length() >> 5)


class Districts:
    def __init__(self, context: SceneContext) -> None:
        self._context = context
        self._nodes: dict[tuple[NodePath[Any], int, int], NodePath[Any]] = {}

    def under(self, branch: NodePath[Any], tile: Tile) -> NodePath[Any]:
        x, y = (at - at % SPAN for at in tile.corner)
        if not (node := self._nodes.get((branch, x, y))):
            node = self._nodes[branch, x, y] = branch.attach_new_node("district")
            node.set_pos(self._context.local((x, y, 0)))
        return node

    def follow_origin(self) -> None:
        for (branch, x, y), node in tuple(self._nodes.items()):
            if node.get_num_children():
                node.set_pos(self._context.local((x, y, 0)))
            else:
                self._nodes.pop((branch, x, y)).remove_node()


class DistrictTileView(TileView):
    def __init__(
        self, context: SceneContext, built: Built, before: TileView | None, districts: Districts
    ) -> None:
        super().__init__(context, built, before)
        self._districts = districts

    def _geom(self, mesh: Mesh, quads: Array) -> Geom:
        tile = self.built.tile
        x, y = (at % SPAN for at in tile.corner)
        count = len(quads)
        vertices = np.empty((_rounded_up(count), 4, 4), np.uint32)
        vertices[count:] = 0
        for word in range(3):  # NumPy is slow over rows as short as a vertex
            vertices[:count, :, word] = quads[:, :, word]
        # As `land.vert` reads it.
        spot = tile.level << 1 | x // TILE << 4 | y // TILE << 8 | mesh.base << 12
        vertices.view(np.int32)[:, :, 3] = spot
        geom, step = quad_geom(FORMAT, vertices), 1 << tile.level
        low = x - step, y - step, mesh.base + mesh.low
        high = x + tile.span + step, y + tile.span + step, mesh.base + mesh.high
        geom.set_bounds(BoundingBox(low, high))
        return geom

    def _hang(
        self, kind: Batch, branch: NodePath[Any], mesh: Mesh, node: GeomNode
    ) -> NodePath[Any]:
        parent = self.nodes.get(kind) or self._districts.under(branch, self.built.tile)
        path = parent.attach_new_node(node)
        self.nodes.setdefault(kind, path)
        return path
