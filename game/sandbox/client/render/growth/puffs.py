"""Particles that change colour and size as they age."""

from __future__ import annotations

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import GeomNode, NodePath, TransparencyAttrib

from game.engine.rendering.graphics import quad_geom, vertex_format
from game.sandbox.client.render.context import SceneContext, shader
from game.sandbox.voxels.arrays import Array

FORMAT = vertex_format(vertex=3, paint=4, spread=1)
MOST = 2400
PLACE, SPEED, TINT, SIZE, AGE, LIFE, KIND = slice(0, 3), slice(3, 6), slice(6, 9), 9, 10, 11, 12


class Puff(IntEnum):
    SMOKE = 0  # drawn first
    SCRAP = 1
    FIREBALL = 2
    FLAME = 3
    SPARK = 4
    GLOW = 5


# For each kind, at four ages: premultiplied red, green, blue and alpha, then size.
AGEING = np.array(
    [
        [
            (0, 0, 0, 0, 0.4),
            (0.2, 0.19, 0.19, 0.6, 0.8),
            (0.17, 0.17, 0.17, 0.38, 1.05),
            (0, 0, 0, 0, 1.3),
        ],
        [(1, 1, 1, 1, 1), (1, 1, 1, 1, 1), (1, 1, 1, 1, 1), (1, 1, 1, 1, 0.2)],
        [
            (1, 0.95, 0.7, 0.8, 0.5),
            (1, 0.58, 0.12, 0.9, 1),
            (0.5, 0.15, 0.05, 0.85, 1.1),
            (0, 0, 0, 0, 1.2),
        ],
        [
            (1, 0.85, 0.35, 0.55, 0.85),
            (1, 0.52, 0.08, 0.75, 1),
            (0.85, 0.22, 0.04, 0.7, 0.6),
            (0.3, 0.04, 0, 0.3, 0.1),
        ],
        [
            (1, 1, 0.9, 0.6, 1),
            (1, 0.85, 0.4, 0.6, 1),
            (1, 0.5, 0.1, 0.6, 0.8),
            (0.5, 0.1, 0, 0.2, 0.3),
        ],
        [(1, 1, 1, 0.3, 1), (0.9, 0.9, 0.9, 0.3, 1), (0.5, 0.5, 0.5, 0.15, 0.8), (0, 0, 0, 0, 0.5)],
    ]
)
LIFT = np.array([1.2, -5, 2.5, 2.4, -9, 0])  # blocks a second, a second
DRAG = np.array([1.8, 3.0, 5.5, 1.0, 1.2, 2.0])


def cards_branch(context: SceneContext, order: int) -> NodePath[Any]:
    root = context.branch("overlay", shader("puffs", "puffs"), order)
    root.set_transparency(TransparencyAttrib.M_premultiplied_alpha)
    root.set_depth_write(False)
    return root


def show_cards(context: SceneContext, root: NodePath[Any], cards: Array) -> None:
    """Each row is a place in the world, a colour with its alpha, and a size."""
    root.node().remove_all_children()
    if len(cards):
        local = (cards - (*context.origin, 0, 0, 0, 0, 0, 0)).astype(np.float32)
        node = GeomNode("cards")
        node.add_geom(quad_geom(FORMAT, local.repeat(4, axis=0)))
        root.attach_new_node(node)


class Puffs:
    def __init__(self, context: SceneContext) -> None:
        self._context = context
        self._root: NodePath[Any] | None = None
        self._rows = np.zeros((0, 13))
        self.rng = np.random.default_rng(0)

    def add(
        self,
        kind: Puff,
        places: ArrayLike,
        size: float,
        life: float,
        speed: float = 0,
        tint: ArrayLike = (1, 1, 1),
    ) -> None:
        """One at each place, flying off in any direction at up to that speed."""
        points = np.reshape(places, (-1, 3))
        rows, rng, count = np.zeros((len(points), 13)), self.rng, len(points)
        ways = rng.normal(size=(count, 3))
        ways *= rng.uniform(0.3, 1, (count, 1)) / np.linalg.norm(ways, axis=1, keepdims=True)
        rows[:, PLACE], rows[:, SPEED], rows[:, TINT], rows[:, KIND] = (
            points,
            speed * ways,
            tint,
            kind,
        )
        rows[:, SIZE], rows[:, LIFE] = (
            size * rng.uniform(0.7, 1.3, count),
            life * rng.uniform(0.6, 1.3, count),
        )
        self._rows = np.concatenate((self._rows, rows))[-MOST:]

    def update(self, dt: float) -> None:
        if not len(self._rows):
            return
        self._rows[:, AGE] += dt
        rows = self._rows = self._rows[self._rows[:, AGE] < self._rows[:, LIFE]]
        kinds = rows[:, KIND].astype(int)
        rows[:, SPEED] *= np.exp(-DRAG[kinds] * dt)[:, None]
        rows[:, SPEED][:, 2] += LIFT[kinds] * dt
        rows[:, PLACE] += rows[:, SPEED] * dt
        share, stage = np.modf(3 * rows[:, AGE] / rows[:, LIFE])
        before, after = (AGEING[kinds, stage.astype(int) + step] for step in (0, 1))
        looks = before + (after - before) * share[:, None]
        looks[:, :3] *= rows[:, TINT]
        looks[:, 4] *= rows[:, SIZE]
        self._root = self._root or cards_branch(self._context, 2)
        cards = np.hstack((rows[:, PLACE], looks))[np.argsort(kinds, kind="stable")]
        show_cards(self._context, self._root, cards)
