"""The paper slips that hang from gear with talismans."""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import NodePath

from game.sandbox.client.render.models import voxel_prop
from game.sandbox.common.inventory import Stack
from game.sandbox.content.registry import Content
from models_procedural.color import rgb
from models_procedural.voxels import Voxels

PAPER, INK, SHINING = (240, 208, 96, 255), (200, 40, 32, 255), 254
SLIP_VOXEL = 1 / 52  # of the gear's width


def slip_voxels(colour: str, grade: int) -> Voxels:
    """Longer by grade, and its end shines in the talisman's colour. It hangs by its top."""
    voxels = np.full((5, 1, 7 + 3 * grade, 4), PAPER, np.uint8)
    voxels[2, 0, 3:-1], voxels[1:4, 0, 3:-1:3] = INK, INK
    voxels[:, 0, :2] = (*(255 * part for part in rgb(colour)[:3]), SHINING)
    return voxels


def slip_place(number: int) -> tuple[float, float]:
    """Its y, and its roll in degrees."""
    return -0.025 * number, 22 + 24 * number


class Slips:
    def __init__(self, content: Content, parent: NodePath[Any]) -> None:
        self._kinds, self.node = content.talismans, parent.attach_new_node("slips")
        self._written: tuple[tuple[str, int], ...] = ()

    def show(self, stack: Stack | None) -> None:
        if (written := stack.talismans if stack else ()) == self._written:
            return
        self._written = written
        self.node.node().remove_all_children()
        for number, (key, grade) in enumerate(written):
            if key in self._kinds:
                voxels, (y, roll) = slip_voxels(self._kinds[key].colour, grade), slip_place(number)
                slip = voxel_prop(voxels, SLIP_VOXEL, (2.5, 0.5, voxels.shape[2]))
                slip.reparent_to(self.node)
                slip.set_pos_hpr((0, y, 0), (0, 0, roll))
