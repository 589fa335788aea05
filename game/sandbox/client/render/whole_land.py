"""The land for a graphics card, which hardly notices a hidden face: a tile is uploaded once."""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import NodePath

from game.sandbox.client.meshing.builder import Built
from game.sandbox.client.meshing.looks import Pass
from game.sandbox.client.meshing.mesher import FIRST_LID, SIDES, Mesh
from game.sandbox.client.meshing.streamer import Streamer
from game.sandbox.client.render.context import SceneContext, set_shown
from game.sandbox.client.render.districts import Districts, DistrictTileView
from game.sandbox.client.render.land import PLANT_SHARE, LandView
from game.sandbox.client.render.tile_view import TileView
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.tiles import Tile

RANGE_STEP = 8  # blocks that the eye moves before plants and leaves are looked at again


def _quads(mesh: Mesh, kind: Pass, first: int = 0, end: int = SIDES) -> Array:
    """Those of a run of sides."""
    return mesh.vertices[mesh.starts[kind * SIDES + first] : mesh.starts[kind * SIDES + end]]


class WholeLand(LandView):
    def __init__(self, context: SceneContext, streamer: Streamer) -> None:
        super().__init__(context, streamer)
        self._districts = Districts(context)
        self._seen: tuple[float, float] | None = None
        self._closed: dict[Tile, tuple[list[int], list[NodePath[Any]]]] = {}  # lids; their nodes
        self._ranged: dict[Tile, tuple[bool, bool] | None] = {}  # near tiles: plants, lacy leaves

    def apply_quality(self) -> None:
        super().apply_quality()
        self._seen = None

    def _follow_origin(self) -> None:
        self._districts.follow_origin()

    def _view_of(self, built: Built, before: TileView | None) -> TileView:
        return DistrictTileView(self._context, built, before, self._districts)

    def _forget(self, tile: Tile) -> None:
        self._closed.pop(tile, None)
        self._ranged.pop(tile, None)

    def _compose_due(self, changed: list[Tile]) -> None:
        for tile in changed:
            if tile not in self._closed:
                self._upload(self._views[tile])
            if not tile.level:
                self._close_caves(self._views[tile])
        x, y, _ = self._context.eye
        before, self._seen = self._seen, (x // RANGE_STEP, y // RANGE_STEP)
        for tile in changed if before == self._seen else self._ranged:
            if not tile.level:
                self._follow_range(tile, tile.distance(x, y) - 1.5 * RANGE_STEP)

    def _upload(self, view: TileView) -> None:
        tile = view.built.tile
        self._closed[tile] = [], []
        if not tile.level:
            self._ranged[tile] = None
        for mesh in view.built.meshes:
            if self._add_again(view, mesh):
                continue
            if tile.level:  # with all its skirts, which are buried where they are not needed
                land = [_quads(mesh, kind) for kind in (Pass.LEAVES, Pass.SOLID, Pass.CUTOUT)]
                water = _quads(mesh, Pass.WATER).copy()
                passes = {Pass.SOLID: np.concatenate(land), Pass.WATER: water}
            else:
                passes = {kind: _quads(mesh, kind, 0, FIRST_LID) for kind in Pass}
            for kind, quads in passes.items():
                if len(quads):
                    self._add(view, kind, mesh, quads)

    def _close_caves(self, view: TileView) -> None:
        lids, (before, nodes) = self._lids(view.built), self._closed[view.built.tile]
        if lids == before:
            return
        for node in nodes:
            if node is view.nodes.get(Pass.SOLID):
                del view.nodes[Pass.SOLID]
            node.remove_node()
        nodes = []
        for mesh in view.built.meshes if lids else ():
            if id(mesh) in view.geoms:  # a column has no lids
                continue
            quads = np.concatenate([_quads(mesh, Pass.SOLID, side, side + 1) for side in lids])
            if len(quads):
                nodes.append(self._add(view, Pass.SOLID, mesh, quads))
        self._closed[view.built.tile] = lids, nodes

    def _follow_range(self, tile: Tile, distance: float) -> None:
        ranged = distance < PLANT_SHARE * self._context.quality.detail, distance < self.lace_range
        if tile not in self._ranged or ranged == self._ranged[tile]:
            return
        self._ranged[tile] = planted, lacy = ranged
        nodes = self._views[tile].nodes
        if plants := nodes.get(Pass.PLANT):
            set_shown(plants, planted)
        if leaves := nodes.get(Pass.LEAVES):
            branch = self._passes[Pass.CUTOUT if lacy else Pass.SOLID]
            leaves.reparent_to(self._districts.under(branch, tile))
