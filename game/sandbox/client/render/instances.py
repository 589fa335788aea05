"""One mesh drawn many times in one call, each time with its own row of numbers."""

from __future__ import annotations

from typing import Any

from numpy.typing import NDArray
from panda3d.core import (
    Geom,
    GeomNode,
    GeomVertexArrayFormat,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
)

from game.engine.rendering.graphics import quad_geom
from game.sandbox.client.render.context import set_shown


def instanced_format(mesh: GeomVertexFormat, *names: str) -> GeomVertexFormat:
    """With a second array, of one `vec4` of each name for each instance."""
    rows = GeomVertexArrayFormat()
    for name in names:
        rows.add_column(name, 4, Geom.NT_float32, Geom.C_other)
    rows.set_divisor(1)
    layout = GeomVertexFormat(mesh)
    layout.add_array(rows)
    return GeomVertexFormat.register_format(layout)


class Instances:
    def __init__(
        self, parent: NodePath[Any], layout: GeomVertexFormat, quads: NDArray[Any]
    ) -> None:
        self._geoms, self._count = GeomNode("instances"), 0
        self._geoms.add_geom(quad_geom(layout, quads))
        self._geoms.set_bounds(OmniBoundingVolume())
        self._geoms.set_final(True)
        self.node = parent.attach_new_node(self._geoms)
        set_shown(self.node, False)

    def show(self, rows: NDArray[Any]) -> None:
        """Contiguous float32, as the format lays them out."""
        if len(rows):
            data = self._geoms.modify_geom(0).modify_vertex_data()
            data.modify_array_handle(1).copy_data_from(rows)
        if len(rows) != self._count:
            self._count = len(rows)
            set_shown(self.node, self._count > 0)
            self.node.set_instance_count(self._count)
