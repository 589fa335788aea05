"""A model in the scene: one node, posed in its shader."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from panda3d.core import (
    BoundingSphere,
    GeomNode,
    NodePath,
    OmniBoundingVolume,
    PTA_LVecBase4f,
    Texture,
    TransparencyAttrib,
)
from PIL import Image

from game.engine.rendering.graphics import make_texture, quad_geom, vertex_format
from game.sandbox.client.render.context import (
    MIRROR_VIEW,
    MOVERS_VIEW,
    SceneContext,
    set_shown,
    shader,
)
from game.sandbox.voxels.body import Vector
from models_procedural.sandbox.creatures.rig import Array, Model, build

FORMAT = vertex_format(vertex=3, facing=3, place=2, pivot=3, joint=2)
MOST_BLOBS = 64  # as in `blob.vert`
BLOB_DEPTH = 4  # blocks below a creature that its shadow still falls on


def puppet_branch(context: SceneContext, *defines: str) -> NodePath[Any]:
    branch = context.branch("near", shader("creature", "creature", *defines))
    branch.show(MIRROR_VIEW | MOVERS_VIEW)
    return branch


def skin_texture(skin: Array) -> Texture:
    return make_texture(Image.fromarray(skin[::-1]), smooth=False)


def model_node(model: Model) -> NodePath[Any]:
    mesh, skin = build(model)
    geom = quad_geom(FORMAT, mesh)
    geom.set_bounds(BoundingSphere((0, 0, 0), 1.3 * np.linalg.norm(mesh[..., :3], axis=2).max()))
    node = GeomNode("creature")
    node.add_geom(geom)
    path = NodePath(node)
    path.set_texture(skin_texture(skin))
    return path


class Puppet:
    """`rig.glsl` explains the pose. Writing to it changes no render state, so it is cheap."""

    def __init__(self, context: SceneContext, parent: NodePath[Any], mesh: NodePath[Any]) -> None:
        self._context = context
        self.node = mesh.copy_to(parent)
        self.pose = PTA_LVecBase4f.empty_array(3)
        self.node.set_shader_input("pose", self.pose)

    def light(self, point: Vector) -> None:
        sky, red, green, blue = self._context.light_at(point)
        self.pose[0] = (sky / 15, red / 15, green / 15, blue / 15)


class Blobs:
    """Round shadows, all in one draw. To change them, `add` them all and then `show`."""

    def __init__(self, context: SceneContext) -> None:
        self._context, self._count, self._shown = context, 0, 0
        self._blobs = PTA_LVecBase4f.empty_array(2 * MOST_BLOBS)
        square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], np.float32)
        node = GeomNode("blobs")
        node.add_geom(quad_geom(vertex_format(vertex=3), square))
        node.set_bounds(OmniBoundingVolume())
        self._root = context.branch("overlay", shader("blob", "blob"), -1)
        self._root.attach_new_node(node)
        self._root.set_transparency(TransparencyAttrib.M_alpha)
        self._root.set_depth_write(False)
        self._root.set_shader_input("blobs", self._blobs)
        set_shown(self._root, False)

    def add(self, previous: Vector, feet: Vector, radius: float, *, grounded: bool) -> None:
        """It goes from one to the other in the course of a tick. There must be room for it."""
        ground = None if grounded else self._ground(feet)
        if ground is None and not grounded:
            return
        (east, north), at = self._context.origin, 2 * self._count
        # Beside real shadows, a blob only sets a creature on the ground.
        radius *= 0.8 if self._context.quality.shadows else 1.35
        for x, y, z in (previous, feet):
            level = z if ground is None else min(z, ground)
            self._blobs[at] = x - east, y - north, level, radius / (1 + 0.25 * (z - level))
            at += 1
        self._count += 1

    def _ground(self, feet: Vector) -> float | None:
        x, y, top = map(math.floor, feet)
        for z in range(top, top - BLOB_DEPTH, -1):
            if (state := self._context.client.land.get(x, y, z)).boxes:
                return min(feet[2], z + min(1, state.boxes[0][5]))
            if state.fluid:
                break
        return None

    def show(self) -> None:
        if self._count != self._shown:
            set_shown(self._root, self._count > 0)
            self._root.set_instance_count(self._count)
        self._shown, self._count = self._count, 0
