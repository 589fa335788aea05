"""Flat things of light: the veils of open gates, and the warnings of the guardian's blows."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import GeomNode, NodePath, Texture, TransparencyAttrib

from game.engine.rendering.graphics import make_texture, quad_geom, vertex_format
from game.sandbox.client.render.context import Part, SceneContext, shader
from game.sandbox.client.render.models import voxel_prop
from game.sandbox.common.clock import TICK
from game.sandbox.content.nature import HOME_REALM
from game.sandbox.protocol.views import AttackView
from game.sandbox.voxels.body import middle
from game.sandbox.worldgen.moongate import Gate
from models_procedural.sandbox import dragon, vistas
from models_procedural.sandbox.heavens import SQUARE

SIGIL_FORMAT = vertex_format(vertex=3)
VEIL_RADIUS = 2.2
METEOR_SPEED = 22.0  # blocks a second
WAVE_SIDES = 48


def cards(parent: NodePath[Any], corners: ArrayLike) -> NodePath[Any]:
    node = GeomNode("sigil")
    node.add_geom(quad_geom(SIGIL_FORMAT, np.ascontiguousarray(corners, np.float32)))
    path = parent.attach_new_node(node)
    path.set_two_sided(True)
    return path


class Veils(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._nodes: dict[Gate, NodePath[Any]] = {}

    @cached_property
    def _vista(self) -> Texture:
        at_home = self.client.realm == HOME_REALM
        return make_texture(
            vistas.stacked(vistas.star_sea() if at_home else vistas.home()), smooth=False
        )

    def update(self, dt: float) -> None:
        old, self._nodes = self._nodes, {}
        for gate in self.client.gates.open:
            node = self._nodes[gate] = old.pop(gate) if gate in old else self._make()
            node.set_pos_hpr(self.context.local(middle(gate.cell(0, 2))), (90 * gate.facing, 0, 0))
        for node in old.values():
            node.remove_node()
        self.asleep = not self._nodes

    def _make(self) -> NodePath[Any]:
        node = self.context.branch("plants", shader("sigil", "veil"))
        cards(node, np.insert(SQUARE * VEIL_RADIUS, 1, 0, axis=1)).set_texture(self._vista)
        return node


class Marks(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._nodes: dict[int, list[NodePath[Any]]] = {}

    @cached_property
    def _meteor(self) -> NodePath[Any]:
        return voxel_prop(dragon.meteor(), 0.16, (4.5, 4.5, 4.5))

    def update(self, dt: float) -> None:
        old, self._nodes = self._nodes, {}
        for attack in self.client.entities(AttackView):
            nodes = self._nodes[attack.id] = (
                old.pop(attack.id) if attack.id in old else self._make(attack)
            )
            self._pose(attack, attack.age + TICK * self.client.tick_share, *nodes)
        for nodes in old.values():
            for node in nodes:
                node.remove_node()
        self.asleep = not self._nodes

    def _make(self, attack: AttackView) -> list[NodePath[Any]]:
        mark = self.context.branch("overlay", shader("sigil", "mark", attack.kind.upper()))
        mark.set_transparency(TransparencyAttrib.M_alpha)
        mark.set_depth_write(False)
        if attack.kind == "meteor":
            cards(mark, np.insert(SQUARE * attack.width, 2, 0, axis=1))
            stone = self.context.props.attach_new_node("meteor")
            self._meteor.instance_to(stone)
            return [mark, stone]
        if attack.kind == "lane":
            floor = (SQUARE + np.array((0, 1))) * (attack.width, attack.length / 2)
            cards(mark, np.insert(floor, 2, 0, axis=1))
        else:
            turn = (np.arange(WAVE_SIDES)[:, None] + (SQUARE[:, 0] > 0)) * 2 * np.pi / WAVE_SIDES
            crest = np.broadcast_to(SQUARE[:, 1] > 0, turn.shape)
            reach = np.where(crest, 1, 0.93)
            cards(
                mark, np.dstack((np.cos(turn) * reach, np.sin(turn) * reach, crest * attack.width))
            )
        return [mark]

    def _pose(
        self, attack: AttackView, age: float, mark: NodePath[Any], *stones: NodePath[Any]
    ) -> None:
        x, y, z = self.context.local(attack.position)
        mark.set_pos_hpr((x, y, z + 0.03), (attack.heading, 0, 0))
        if attack.kind == "lane":
            mark.set_shader_input("mark", (attack.width, attack.length, age / attack.seconds, 0))
            return
        mark.set_shader_input("mark", (attack.width, 0, age / attack.seconds, 0))
        if attack.kind == "wave":
            radius = max(0.01, attack.length * age / attack.seconds)
            mark.set_scale(radius, radius, 1)
        for stone in stones:
            height = max(0.0, attack.seconds - age) * METEOR_SPEED
            stone.set_pos_hpr((x + 0.36 * height, y, z + height), (0, 0, 20))
