"""The ghosts of building sites: what is still missing, and in red what is in the way."""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import GeomNode, NodePath

from game.sandbox.client.meshing.looks import looks_of
from game.sandbox.client.render.context import Part, SceneContext, set_shown
from game.sandbox.client.render.ghosts import NOTHING_HELD, ghost_geom, ghost_root
from game.sandbox.common.sites import Site, Survey
from game.sandbox.voxels.chunks import Key

MESHES_A_FRAME = 4


class SitesView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._ghosts: NodePath[Any] | None = None
        self._meshes: dict[tuple[int, Key], tuple[Survey, NodePath[Any]]] = {}
        self._seen: object = None
        self._held = ""

    def _root(self) -> NodePath[Any]:
        if self._ghosts is None:
            self._ghosts = ghost_root(self.context)
        return self._ghosts

    def update(self, dt: float) -> None:
        self._follow(MESHES_A_FRAME)

    def settle(self) -> None:
        self._follow(1 << 30)

    def _follow(self, most: int) -> None:
        client, context = self.client, self.context
        self.asleep = not (client.sites or self._meshes)
        if self.asleep:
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
            held = blocks[block_id].number if block_id else NOTHING_HELD
            self._root().set_shader_input("held", (held, 0, 0, 0))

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
            if geom := ghost_geom(
                numbers, looks, wrong=bool(wrong), blocks=self.client.content.blocks
            ):
                node.add_geom(geom)
        return self._root().attach_new_node(node)
