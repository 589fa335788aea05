"""Ores glimmer through the rock, for whoever has the sight."""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import NodePath

from game.sandbox.client.render.context import Part, SceneContext
from game.sandbox.client.render.growth.puffs import cards_branch, show_cards
from game.sandbox.voxels.arrays import Array
from models_procedural.sandbox.textures import average_color

REACH, LOOK_SECONDS = 16, 0.5


class OreSight(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._root: NodePath[Any] | None = None
        self._colours: Array = np.zeros((0, 4))  # by state; only an ore's has any alpha
        self._looked = -1

    def _prepare(self) -> NodePath[Any]:
        self._colours = np.zeros((1 << 16, 4), np.float32)
        for number, state in self.client.content.blocks.states.items():
            if state.is_a("ores"):
                vein = np.array(average_color(state.block.texture.split(" + ")[-1]))
                self._colours[number] = (*vein * max(1, 0.7 / vein.max()), 0.85)
        root = cards_branch(self.context, 3)
        root.set_depth_test(False)
        return root

    def update(self, dt: float) -> None:
        context = self.context
        self.asleep = not self.client.motion.traits.ore_sight
        if self.asleep:
            if self._root:
                self._root.node().remove_all_children()
            return
        self._root = self._root or self._prepare()
        if (moment := int(context.seconds / LOOK_SECONDS)) == self._looked:
            return
        self._looked, (x, y, z) = moment, (int(part // 16) - 1 for part in context.eye)
        z = max(0, z)
        states = self.client.land.box(x, y, 3, range(z, z + 3))[1:-1]
        found = np.argwhere(self._colours[:, 3].take(states))
        places = found[:, ::-1] + np.array((x, y, z)) * 16 + 0.5
        clarity = np.minimum(1, 5 - 5 * np.linalg.norm(places - context.eye, axis=1) / REACH)
        colours = self._colours[states[tuple(found.T)]] * clarity[:, None]
        cards = np.hstack((places, colours, np.full((len(places), 1), 0.5)))
        show_cards(context, self._root, cards[clarity > 0])
