"""The outline and the cracks of the block in the crosshair."""

from __future__ import annotations

import itertools
import math

import numpy as np
from panda3d.core import GeomNode, LineSegs, TransparencyAttrib
from PIL import Image

from game.engine.rendering.graphics import make_texture, quad_geom, vertex_format
from game.sandbox.client.meshing.faces import FACE_CORNERS, face_corners
from game.sandbox.client.render.context import Part, SceneContext, set_shown, shader
from models_procedural.sandbox.patterns import cracks

CRACK_STAGES = 8
DECAL_FORMAT = vertex_format(vertex=3, detail=2)
# A finger covers much of its block, so the outline must catch the eye.
OUTLINES = {"crosshair": ((0.03, 0.03, 0.06, 0.85), 1), "finger": ((1.0, 0.9, 0.55, 1.0), 3)}


class TargetView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root = context.branch("overlay", shader("decal", "plain"))
        self._root.set_transparency(TransparencyAttrib.M_alpha)
        self._root.set_depth_write(False)
        self._drawn: object = None
        edges = LineSegs()
        for start, end in itertools.combinations(itertools.product((0, 1), repeat=3), 2):
            if math.dist(start, end) == 1:
                edges.move_to(*start)
                edges.draw_to(*end)
        self._edges = self._root.attach_new_node(edges.create())
        cube = [
            (*corner, *uv)
            for face in range(6)
            for corner, uv in zip(
                face_corners((0, 0, 0, 1, 1, 1), face), FACE_CORNERS[face], strict=True
            )
        ]
        node = GeomNode("cracks")
        node.add_geom(quad_geom(DECAL_FORMAT, np.array(cube, np.float32)))
        self._cracks = self._root.attach_new_node(node)
        self._cracks.set_shader(shader("decal", "plain", "DISC"))
        when, ink = cracks(CRACK_STAGES)[..., None], np.array([12, 10, 18, 170], np.uint8)
        self._stages = [
            make_texture(Image.fromarray((when <= context) * ink), smooth=False)
            for context in range(CRACK_STAGES)
        ]

    def update(self, dt: float) -> None:
        cell, dug = self.client.aim.cell, self.client.aim.dug
        shown = (
            self.context.shows_aids
            and self.context.aimed_by != "nothing"
            and not self.client.status.death
        )
        box = self.client.land.get(*cell).outline if cell and shown else None
        if (drawn := (cell, box, dug, self.context.aimed_by, self.context.origin)) == self._drawn:
            return
        self._drawn = drawn
        set_shown(self._root, box is not None)
        if cell and box:
            color, thickness = OUTLINES[self.context.aimed_by]
            self._edges.set_color_scale(color)
            self._edges.set_render_mode_thickness(thickness, 1)
            x, y, z = (at + low for at, low in zip(cell, box, strict=False))
            self._root.set_pos(self.context.local((x, y, z)))
            self._root.set_scale(*(max(1e-3, box[axis + 3] - box[axis]) for axis in range(3)))
            set_shown(self._cracks, dug > 0)
            self._cracks.set_texture(self._stages[min(CRACK_STAGES - 1, int(dug * CRACK_STAGES))])
