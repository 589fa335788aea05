"""Quads whose four corners start out alike, and are spread by their vertex shader."""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import GeomNode, GeomVertexFormat, NodePath

from game.engine.rendering.graphics import quad_geom, vertex_format
from game.sandbox.voxels.arrays import Array

CARD_FORMAT = vertex_format(vertex=3, detail=4)


def fill_cards(branch: NodePath[Any], rows: Array, layout: GeomVertexFormat = CARD_FORMAT) -> None:
    """A card for each row, in place of whatever the branch held."""
    branch.node().remove_all_children()
    if len(rows):
        node = GeomNode("cards")
        node.add_geom(quad_geom(layout, rows.astype(np.float32).repeat(4, axis=0)))
        branch.attach_new_node(node)
