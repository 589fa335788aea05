"""Translucent blocks that are not there yet: a blueprint's site, or a tool's preview."""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import (
    BoundingBox,
    ColorWriteAttrib,
    DepthTestAttrib,
    Geom,
    NodePath,
    RenderAttrib,
)

from game.engine.rendering.graphics import quad_geom, vertex_format
from game.sandbox.client.meshing.looks import Looks
from game.sandbox.client.meshing.surfaces import surface
from game.sandbox.client.render.context import SceneContext
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import AIR, Blocks
from game.sandbox.voxels.clips import restated

FORMAT = vertex_format(vertex=3, picture=4, block=1)
SHADES = np.array((0.84, 0.84, 0.74, 0.74, 1, 0.6, 0.9), np.float32)  # by face
IN_THE_WAY, NOTHING_HELD = -1, -1
ORDER = 10  # after the target's outline, which the ghost's depth would hide


def ghost_root(context: SceneContext) -> NodePath[Any]:
    """It is drawn twice, first only for depth, so that one sees a single skin."""
    root: NodePath[Any] = NodePath("ghosts")
    program = context.textured_shader("site", "site")
    depth, skin = (context.translucent("overlay", program, ORDER + n) for n in (0, 1))
    depth.set_depth_write(True)
    depth.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
    skin.set_attrib(DepthTestAttrib.make(RenderAttrib.M_less_equal))
    for branch in (depth, skin):
        root.instance_to(branch)
    root.set_shader_input("held", (NOTHING_HELD, 0, 0, 0))
    return root


def ghost_geom(
    numbers: Array, looks: Looks, *, wrong: bool = False, blocks: Blocks | None = None
) -> Geom | None:
    """Safe on any thread. What is `wrong` is red. With `blocks`, the one `held` is gold."""
    if not (numbers.any() and len((quads := surface(numbers, looks)).looks)):
        return None
    vertices = np.empty((len(quads.looks), 4, 8), np.float32)
    vertices[..., :3], vertices[..., 3:5] = quads.corners, quads.uvs()
    vertices[..., 5] = IN_THE_WAY if wrong else quads.layers[:, None]
    vertices[..., 6] = SHADES[quads.faces, None]
    kinds = restated(quads.states, blocks, lambda state: blocks[state.id]) if blocks else None
    vertices[..., 7] = AIR if kinds is None else kinds[:, None]
    geom = quad_geom(FORMAT, vertices)
    geom.set_bounds(BoundingBox((0, 0, 0), numbers.shape[::-1]))
    return geom
