"""Dropped items."""

from __future__ import annotations

import math
from typing import Any

from panda3d.core import NodePath

from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.client.render.slips import Slips
from game.sandbox.protocol.views import DropView
from game.sandbox.voxels.body import lerp


class DropsView(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._nodes: dict[int, NodePath[Any]] = {}

    def update(self, dt: float) -> None:
        context, share, old = self.context, self.client.tick_share, self._nodes
        self._nodes = {}
        for drop in self.client.entities(DropView):
            node = self._nodes[drop.id] = old.pop(drop.id) if drop.id in old else self._make(drop)
            x, y, z = lerp(drop.previous, drop.position, share)
            phase = context.seconds + drop.stack.count + len(drop.stack.item)
            node.set_pos_hpr(
                context.local((x, y, z + 0.24 + 0.05 * math.sin(2.4 * phase))), (70 * phase, 0, 0)
            )
            context.light(node, (x, y, z + 0.2))
        for node in old.values():
            node.remove_node()

    def _make(self, drop: DropView) -> NodePath[Any]:
        node = self.context.props.attach_new_node("drop")
        node.set_scale(0.42 if self.client.items[drop.stack.item].icon else 0.26)
        self.context.models[drop.stack.item].instance_to(node)
        if drop.stack.talismans:
            Slips(self.client.content, node).show(drop.stack)
        return node
