"""Small things in the world: the outline and cracks of the target, and dropped items."""

from __future__ import annotations

import itertools
import math
from typing import Any

import numpy as np
from panda3d.core import GeomNode, LineSegs, NodePath, TransparencyAttrib
from PIL import Image

from game.engine.graphics import make_texture, quad_geom, vertex_format
from game.sandbox.render.stage import Part, Stage, set_shown, shader
from game.sandbox.sim.drops import Drop, Drops
from game.sandbox.world.faces import FACE_CORNERS, face_corners
from models_procedural.sandbox.patterns import cracks

CRACK_STAGES = 8
DECAL_FORMAT = vertex_format(vertex=3, detail=2)
DROPS_SEEN = 40  # blocks


class TargetView(Part):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._root = stage.branch("overlay", shader("decal", "plain"))
        self._root.set_transparency(TransparencyAttrib.M_alpha)
        self._root.set_depth_write(False)
        edges = LineSegs()
        for start, end in itertools.combinations(itertools.product((0, 1), repeat=3), 2):
            if math.dist(start, end) == 1:
                edges.move_to(*start)
                edges.draw_to(*end)
        self._root.attach_new_node(edges.create()).set_color_scale(0.03, 0.03, 0.06, 0.85)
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
            make_texture(Image.fromarray((when <= stage) * ink), smooth=False)
            for stage in range(CRACK_STAGES)
        ]

    def update(self, dt: float) -> None:
        hit, dug = self.sim.hands.hit, self.sim.hands.dug
        box = (
            hit.state.outline
            if hit and self.stage.shows_aids and not self.sim.player.death
            else None
        )
        set_shown(self._root, box is not None)
        if hit and box:
            x, y, z = (at + low for at, low in zip(hit.cell, box, strict=False))
            self._root.set_pos(self.stage.local((x, y, z)))
            self._root.set_scale(*(max(1e-3, box[axis + 3] - box[axis]) for axis in range(3)))
            set_shown(self._cracks, dug > 0)
            self._cracks.set_texture(self._stages[min(CRACK_STAGES - 1, int(dug * CRACK_STAGES))])


class DropsView(Part):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._nodes: dict[Drop, NodePath[Any]] = {}

    def update(self, dt: float) -> None:
        stage, share, old = self.stage, self.sim.tick_share, self._nodes
        self._nodes = {}
        for drop in self.sim.system(Drops).near(DROPS_SEEN):
            node = self._nodes[drop] = old.pop(drop) if drop in old else self._make(drop)
            x, y, z = drop.body.between(share)
            phase = stage.seconds + drop.stack.count + len(drop.stack.item)
            node.set_pos_hpr(
                stage.local((x, y, z + 0.24 + 0.05 * math.sin(2.4 * phase))), (70 * phase, 0, 0)
            )
            stage.light(node, (x, y, z + 0.2))
        for node in old.values():
            node.remove_node()

    def _make(self, drop: Drop) -> NodePath[Any]:
        node = self.stage.props.attach_new_node("drop")
        node.set_scale(0.42 if self.sim.items[drop.stack.item].icon else 0.26)
        self.stage.models[drop.stack.item].instance_to(node)
        return node
