"""The piece in hand as it would land, with the neighbours that would turn to fit it."""

from __future__ import annotations

import math
from typing import Any

from panda3d.core import (
    ColorWriteAttrib,
    DepthTestAttrib,
    NodePath,
    RenderAttrib,
    TransparencyAttrib,
)

from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.client.render.models import block_model
from game.sandbox.voxels.arrays import Cell
from game.sandbox.voxels.body import middle

ORDER = 40  # in the overlay's bin
SWELL = 1.006  # so that it covers a neighbour that it would replace


class GhostView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root: NodePath[Any] | None = None
        self._cells: NodePath[Any] = NodePath("cells")
        self._models: dict[int, NodePath[Any]] = {}
        self._shown: tuple[tuple[Cell, int], ...] = ()

    def _make(self) -> NodePath[Any]:
        """Depth is drawn first, so that only its nearest faces show through."""
        context = self.context
        root = context.branch("overlay", context.textured_shader("prop", "prop", "GHOST"), ORDER)
        root.set_shader_input("levels", (1, 0, 0, 0))
        root.set_transparency(TransparencyAttrib.M_alpha)
        depth, color = root.attach_new_node("depth"), root.attach_new_node("color")
        depth.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
        color.set_bin("overlay", ORDER + 1)
        color.set_attrib(DepthTestAttrib.make(RenderAttrib.M_less_equal))
        for each in (depth, color):
            self._cells.instance_to(each)
        return root

    def update(self, dt: float) -> None:
        context, client = self.context, self.client
        ghost = client.aim.ghost if context.shows_aids and not client.status.death else ()
        ghost = ghost if client.workbench.tool == "hand" else ()
        if ghost != self._shown:
            self._shown, self._root = ghost, self._root or self._make()
            self._cells.node().remove_all_children()
            for cell, number in ghost:
                if number not in self._models:
                    state = client.content.blocks.states[number]
                    self._models[number] = block_model(client.content, state)
                node = self._cells.attach_new_node("cell")
                node.set_pos(*(at - first for at, first in zip(cell, ghost[0][0], strict=True)))
                node.set_scale(SWELL)
                self._models[number].instance_to(node)
        if ghost and self._root:
            self._root.set_pos(context.local(middle(ghost[0][0])))
            context.light(self._root, middle(ghost[0][0]))
            self._root.set_shader_input("opacity", 0.68 + 0.08 * math.sin(4 * context.seconds))
