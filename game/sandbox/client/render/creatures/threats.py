"""Marks of attacks to come, and badges of rank and health, all in one draw."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import numpy as np
from panda3d.core import TransparencyAttrib

from game.engine.rendering.graphics import vertex_format
from game.sandbox.client.render.context import SceneContext, shader
from game.sandbox.client.render.instances import Instances, instanced_format
from game.sandbox.protocol.views import CreatureView
from game.sandbox.voxels.body import lerp
from models_procedural.sandbox.creatures.rig import SQUARE

SHAPES = ("badge", "arc", "lane", "ring")  # as `threat.frag` numbers them
BADGE_SEEN = 20  # blocks
LANE_MARGIN = 0.45  # beside its body, where a rush still hits
OVER_EYES = 0.2  # for each block away: a tall monster's badge comes down, to stay in view


class Threats:
    def __init__(self, context: SceneContext) -> None:
        self._context = context
        root = context.branch("overlay", shader("threat", "threat"), 1)
        root.set_transparency(TransparencyAttrib.M_alpha)
        root.set_depth_write(False)
        root.set_two_sided(True)
        square = np.insert(SQUARE, 2, 0, axis=1).astype(np.float32)
        layout = instanced_format(vertex_format(vertex=3), "spot", "form")
        self._marks = Instances(root, layout, square)

    def show(self, creatures: Iterable[CreatureView]) -> None:
        creatures = creatures if self._context.shows_aids else ()
        rows = [row for creature in creatures for row in self._rows(creature)]
        self._marks.show(np.array(sorted(rows, key=lambda row: -row[4]), np.float32))

    def _rows(self, me: CreatureView) -> Iterator[tuple[float, ...]]:
        context, threat = self._context, me.threat
        feet = lerp(me.previous, me.position, context.client.tick_share)
        (x, y, z), away = context.local(feet), math.dist(feet[:2], context.eye[:2])
        if threat or away < BADGE_SEEN:
            top = min(z + me.height + 0.2, max(z + 1, context.eye[2] + OVER_EYES * away))
            yield x, y, top, me.rank, 0, 2 * me.radius, threat.progress if threat else 0, me.health
        if threat and threat.shape != "shot":
            form = SHAPES.index(threat.shape), threat.reach, threat.progress
            yield x, y, z, math.radians(me.heading), *form, me.radius + LANE_MARGIN
