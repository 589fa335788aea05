"""What builders' tools mark in the world: the cursor, the selection, the brush and the mirror."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from panda3d.core import GeomNode, NodePath

from game.engine.rendering.graphics import quad_geom, vertex_format
from game.sandbox.client.meshing.faces import face_corners
from game.sandbox.client.render.context import Part, SceneContext, set_shown, shader
from game.sandbox.protocol.tools import Planes, SetMirror
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.clips import Region
from game.sandbox.voxels.shapes import Box
from models_procedural.color import WHITE, Color, fade, rgb

FORMAT = vertex_format(vertex=3)
GOLD, JADE, RED = rgb("#ffd060"), rgb("#6fe6d0"), rgb("#ff5a48")
THICKNESS = 0.0028  # half an edge's, for each block from the eye
HIDDEN = 0.1  # how much of an edge shows through the land
MIRROR_SIZE = 24  # blocks each way from the eye


def _edges(box: Box, half: float) -> list[Box]:
    """Twelve thin bars. Lines would be a pixel wide on most drivers."""
    (x0, y0, z0, x1, y1, z1), bars = box, []
    for a, b in ((0, 0), (0, 1), (1, 0), (1, 1)):
        bars.append((x0, (y0, y1)[a], (z0, z1)[b], x1, (y0, y1)[a], (z0, z1)[b]))
        bars.append(((x0, x1)[a], y0, (z0, z1)[b], (x0, x1)[a], y1, (z0, z1)[b]))
        bars.append(((x0, x1)[a], (y0, y1)[b], z0, (x0, x1)[a], (y0, y1)[b], z1))
    return [
        (a - half, b - half, c - half, d + half, e + half, f + half) for a, b, c, d, e, f in bars
    ]


class GuidesView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root: NodePath[Any] | None = None
        self._shown: object = None
        self._origin: Cell = (0, 0, 0)

    def update(self, dt: float) -> None:
        context, bench = self.context, self.client.workbench
        planes = self.client.tools.mirror
        wanted = context.shows_aids and (bench.tool != "hand" or planes != (None, None))
        wanted = (wanted and bench.allowed) or (context.shows_aids and bool(bench.corner))
        if self._root:
            set_shown(self._root, wanted)
        if not wanted:
            return
        x, y, z = (round(part / 2) * 2 for part in context.eye)
        land = self.client.land.version * (bench.tool == "brush")
        showing = ((x, y, z), bench.tool, bench.cursor, bench.outline, bench.face, bench.order)
        if not self._root or (showing, planes, land) != self._shown:
            self._shown, self._origin = (showing, planes, land), (x, y, z)
            self._root = self._root or context.translucent("overlay", shader("decal", "plain"), 5)
            self._root.node().remove_all_children()
            self._draw(order.planes if isinstance(order := bench.order, SetMirror) else planes)
        self._root.set_pos(context.local(self._origin))

    def _draw(self, planes: Planes) -> None:
        bench = self.client.workbench
        if bench.allowed:
            self._mirror(planes)
        if outline := bench.outline:
            color = RED if outline.too_large else GOLD
            self._frame(outline, color)
            if bench.tool == "select":
                self._faces([self._box(outline)], fade(color, 0.07))
                if not bench.anchor:
                    self._faces([self._box(outline)], fade(color, 0.22), [bench.face])
        if bench.cursor and bench.tool == "brush":
            self._brush(bench.cursor, bench.radius)
        if bench.cursor and bench.tool not in ("hand", "paste"):
            self._frame(cell := Region.between(bench.cursor, bench.cursor), WHITE, 0.6)
            self._faces([self._box(cell)], fade(WHITE, 0.15))

    def _box(self, region: Region) -> Box:
        (x0, y0, z0), (x1, y1, z1), (x, y, z) = region.low, region.high, self._origin
        return x0 - x, y0 - y, z0 - z, x1 - x, y1 - y, z1 - z

    def _faces(
        self, boxes: Sequence[Box], color: Color, faces: Sequence[int] = range(6)
    ) -> NodePath[Any]:
        assert self._root
        quads = [face_corners(box, face) for box in boxes for face in faces]
        node = GeomNode("guide")
        if quads:
            node.add_geom(quad_geom(FORMAT, np.array(quads, np.float32)))
        path = self._root.attach_new_node(node)
        path.set_color_scale(*color)
        return path

    def _frame(self, region: Region, color: Color, weight: float = 1) -> None:
        box = self._box(region)
        gap = math.hypot(*(max(box[n], -box[n + 3], 0) for n in range(3)))
        bars = _edges(box, weight * THICKNESS * (4 + gap))
        self._faces(bars, color)
        self._faces(bars, fade(color, HIDDEN)).set_depth_test(False)

    def _brush(self, middle: Cell, radius: int) -> None:
        """Its rim, laid on the ground."""
        land, tiles = self.client.land, []
        for x in range(middle[0] - radius, middle[0] + radius + 1):
            for y in range(middle[1] - radius, middle[1] + radius + 1):
                if abs(math.dist((x, y), middle[:2]) - radius) < 0.5:
                    levels = range(middle[2] + radius + 6, middle[2] - radius - 8, -1)
                    z = next((z for z in levels if land.get(x, y, z).opaque), middle[2])
                    tiles.append(self._box(Region.between((x, y, z), (x, y, z))))
        self._faces(tiles, fade(GOLD, 0.55), [4])

    def _mirror(self, planes: Planes) -> None:
        far = MIRROR_SIZE
        for axis, plane in enumerate(planes):
            if plane is not None:
                at = (plane + 1) / 2 - self._origin[axis]
                pane = (-far, at, -far, far, at, far) if axis else (at, -far, -far, at, far, far)
                self._faces([pane], fade(JADE, 0.1), [2 * axis])
                steps = range(-far, far + 1, 4)
                posts = [(n, at) if axis else (at, n) for n in steps]
                bars = [(x - 0.015, y - 0.015, -far, x + 0.015, y + 0.015, far) for x, y in posts]
                self._faces(bars, fade(JADE, 0.4))
