"""The nodes that draw one tile."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Final, Literal

from panda3d.core import (
    BoundingBox,
    BoundingVolume,
    Geom,
    GeomNode,
    GeomVertexArrayFormat,
    GeomVertexFormat,
    NodePath,
    PTA_LVecBase2f,
    ShaderAttrib,
)

from game.engine.rendering.graphics import quad_geom
from game.sandbox.client.meshing.builder import Built
from game.sandbox.client.meshing.looks import Pass
from game.sandbox.client.meshing.mesher import Mesh
from game.sandbox.client.render.context import SceneContext, shader
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.chunks import TILE

LAND_FORMAT = GeomVertexFormat.register_format(
    GeomVertexArrayFormat("cell", 3, Geom.NT_int32, Geom.C_other)
)
BROAD: Final = "broad"  # solid quads that are set apart, to be lit at each pixel
Batch = Pass | Literal["broad"]


class TileView:
    def __init__(self, context: SceneContext, built: Built, before: TileView | None = None) -> None:
        self._context, self.built = context, built
        self.nodes: dict[Batch, NodePath[Any]] = {}  # the first of each pass
        # By the id of their mesh. Those of columns that an edit has left alone are inherited.
        old = before.geoms if before else {}
        self.geoms: dict[int, dict[Batch, Geom]] = {
            id(mesh): old.get(id(mesh), {}) for mesh in built.columns.values()
        }

    def add(self, kind: Batch, branch: NodePath[Any], mesh: Mesh, quads: Array) -> NodePath[Any]:
        """Draw some of the quads of one of its meshes. Returns their node."""
        geom = self._geom(mesh, quads)
        if id(mesh) in self.geoms:
            self.geoms[id(mesh)][kind] = geom
        return self.attach(kind, branch, mesh, geom)

    def attach(self, kind: Batch, branch: NodePath[Any], mesh: Mesh, geom: Geom) -> NodePath[Any]:
        node = GeomNode("tile")
        node.set_bounds_type(BoundingVolume.BT_box)
        node.add_geom(geom)
        return self._hang(kind, branch, mesh, node)

    def _geom(self, mesh: Mesh, quads: Array) -> Geom:
        geom = quad_geom(LAND_FORMAT, quads)
        geom.set_bounds(BoundingBox((-1, -1, mesh.low), (TILE + 1, TILE + 1, mesh.high)))
        return geom

    def _hang(
        self, kind: Batch, branch: NodePath[Any], mesh: Mesh, node: GeomNode
    ) -> NodePath[Any]:
        if first := self.nodes.get(kind):  # the others hang from it
            path = first.attach_new_node(node)
            path.set_z(mesh.base - first.get_z())
        else:
            path = self.nodes[kind] = branch.attach_new_node(node)
            self._place(path, mesh.base)
        return path

    def follow_origin(self) -> None:
        for node in self.nodes.values():
            self._place(node, node.get_z())

    def _place(self, node: NodePath[Any], z: float) -> None:
        tile = self.built.tile
        (x, y, _), step = self._context.local((*tile.corner, 0)), 1 << tile.level
        node.set_pos_hpr_scale((x, y, z), (0, 0, 0), (step, step, 1))

    def clear(self, *kept: Batch) -> None:
        for kind in [kind for kind in self.nodes if kind not in kept]:
            self.nodes.pop(kind).remove_node()

    @cached_property
    def _kept(self) -> PTA_LVecBase2f:
        """Changed in place, which makes no new render state."""
        return PTA_LVecBase2f.empty_array(1)

    def dissolve(self, kept: tuple[float, float] | None) -> None:
        """Draw only the pixels whose dither value lies in this range; None draws them all."""
        context, self._kept[0] = self._context, kept or (0, 1)
        for node in filter(None, map(self.nodes.get, (Pass.SOLID, Pass.LEAVES))):
            if not kept:
                node.clear_attrib(ShaderAttrib)
                continue
            if not node.has_attrib(ShaderAttrib):
                shadows = ["SHADOWS"] * context.quality.shadows
                node.set_shader(
                    shader("land", "far", "FAR", "DISSOLVING", *shadows)
                    if self.built.tile.level
                    else context.textured_shader("land", "land", "SOLID", "DISSOLVING")
                )
                node.set_shader_input("kept", self._kept)
