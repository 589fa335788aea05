"""The ghosts of building sites: what is still missing, and in red what is in the way."""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import (
    BoundingBox,
    ColorWriteAttrib,
    DepthTestAttrib,
    GeomNode,
    NodePath,
    RenderAttrib,
)

from game.engine.rendering.graphics import quad_geom, vertex_format
from game.sandbox.client.meshing.looks import face_texture, looks_of
from game.sandbox.client.meshing.surfaces import surface
from game.sandbox.client.render.context import Part, SceneContext, set_shown
from game.sandbox.common.sites import Site, Survey
from game.sandbox.voxels.arrays import DOWN, UP
from game.sandbox.voxels.chunks import Key

FORMAT = vertex_format(vertex=3, picture=4)
SHADES = np.array((0.84, 0.84, 0.74, 0.74, 1, 0.6, 0.9), np.float32)  # by face
IN_THE_WAY, NO_LAYER = -1, -2
MESHES_A_FRAME = 4
ORDER = 10  # after the target's outline, which the ghost's depth would hide


class SitesView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._ghosts: NodePath[Any] | None = None
        self._meshes: dict[tuple[int, Key], tuple[Survey, NodePath[Any]]] = {}
        self._seen: object = None
        self._held = ""

    def _root(self) -> NodePath[Any]:
        """It is drawn twice, first only for depth, so that one sees a single skin."""
        if self._ghosts is None:
            context, self._ghosts = self.context, NodePath("sites")
            program = context.textured_shader("site", "site")
            depth, skin = (context.translucent("overlay", program, ORDER + n) for n in (0, 1))
            depth.set_depth_write(True)
            depth.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
            skin.set_attrib(DepthTestAttrib.make(RenderAttrib.M_less_equal))
            for branch in (depth, skin):
                self._ghosts.instance_to(branch)
            self._ghosts.set_shader_input("held", (NO_LAYER,) * 4)
        return self._ghosts

    def update(self, dt: float) -> None:
        self._follow(MESHES_A_FRAME)

    def settle(self) -> None:
        self._follow(1 << 30)

    def _follow(self, most: int) -> None:
        client, context = self.client, self.context
        if not (client.sites or self._meshes):
            return
        set_shown(self._root(), context.shows_aids)
        self._stress(client.item.block)
        seen = (client.land.version, context.origin, *client.sites.values())
        if seen != self._seen:
            unfinished = [each.update(most) for each in client.sites.values()]
            self._seen = None if any(unfinished) else seen
            self._rebuild()

    def _stress(self, block_id: str) -> None:
        if block_id != self._held:
            self._held, blocks = block_id, self.client.content.blocks
            recipes = (face_texture(blocks[block_id or "air"], face) for face in (0, 2, UP, DOWN))
            known = looks_of(blocks).layers if block_id else {}
            side, front, top, bottom = (known.get(recipe, NO_LAYER) for recipe in recipes)
            self._root().set_shader_input("held", (side, front, top, bottom))

    def _rebuild(self) -> None:
        old, self._meshes = self._meshes, {}
        for number, progress in self.client.sites.items():
            for key, found in progress.surveys.items():
                kept = (number, key) in old and old[number, key][0] is found
                mesh = old.pop((number, key))[1] if kept else self._mesh(progress.site, found)
                mesh.set_pos(self.context.local(found.region.low))
                self._meshes[number, key] = found, mesh
        for _, mesh in old.values():
            mesh.remove_node()

    def _mesh(self, site: Site, found: Survey) -> NodePath[Any]:
        looks, top = looks_of(self.client.content.blocks), site.layers or None
        missing, blocked = found.missing[:top], found.blocked[:top]
        node = GeomNode("site")
        for wrong, numbers in enumerate((missing * ~blocked, blocked * np.uint16(looks.rock))):
            if numbers.any() and len((quads := surface(numbers, looks)).looks):
                vertices = np.empty((len(quads.looks), 4, 7), np.float32)
                vertices[..., :3], vertices[..., 3:5] = quads.corners, quads.uvs()
                vertices[..., 5] = IN_THE_WAY if wrong else quads.layers[:, None]
                vertices[..., 6] = SHADES[quads.faces, None]
                geom = quad_geom(FORMAT, vertices)
                geom.set_bounds(BoundingBox((0, 0, 0), found.region.size))
                node.add_geom(geom)
        return self._root().attach_new_node(node)
