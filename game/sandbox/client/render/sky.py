"""The dome, the stars, the sun and the moon."""

from __future__ import annotations

import math
from typing import Any

from panda3d.core import GeomNode, NodePath, TransformState, TransparencyAttrib

from game.engine.rendering.graphics import make_texture, quad_geom
from game.sandbox.client.render.atmosphere import Atmosphere
from game.sandbox.client.render.cards import CARD_FORMAT
from game.sandbox.client.render.context import (
    MIRROR_VIEW,
    Part,
    SceneContext,
    Shared,
    set_shown,
    shader,
)
from game.sandbox.common.sky import SUN_TILT
from game.sandbox.voxels.arrays import Array
from models_procedural.sandbox import heavens


class SkyView(Part):
    def __init__(self, context: SceneContext, atmosphere: Atmosphere) -> None:
        super().__init__(context)
        self._atmosphere = atmosphere
        self._layer(0, "DOME", heavens.dome())
        self._stars = self._layer(1, "STARS", heavens.stars())
        self._sun = self._layer(2, "DISC", heavens.disc(0.15))
        self._moon = self._layer(2, "DISC", heavens.disc(0.11, side=-1))
        self._sun.set_texture(make_texture(heavens.sun(), smooth=False))
        self._phase = self._seen = -1
        self._tinted = -1.0, -1.0
        self._turning = (self._stars, self._sun, self._moon)
        for layer in self._turning:
            layer.set_transparency(TransparencyAttrib.M_alpha)

    def _layer(self, order: int, kind: str, quads: Array) -> NodePath[Any]:
        layer = self.context.branch("sky", shader("sky", "plain", kind), order)
        layer.show(MIRROR_VIEW)
        layer.set_two_sided(True)
        layer.set_depth_write(False)
        node = GeomNode(kind)
        node.add_geom(quad_geom(CARD_FORMAT, quads))
        layer.attach_new_node(node)
        return layer

    def update(self, dt: float) -> None:
        context, air = self.context, self._atmosphere
        if air.changes == self._seen:
            return
        self._seen = air.changes
        turn = TransformState.make_hpr((0, math.degrees(SUN_TILT), -math.degrees(air.sun_angle)))
        for layer in self._turning:  # the sun's card lies along +x
            layer.set_transform(turn)
        clear = max(0.0, 1 - 1.4 * air.overcast) * air.sees_sky
        low = max(0.0, 1 - 4 * abs(math.sin(air.sun_angle)))
        if (clear, low) != self._tinted:
            self._tinted = clear, low
            self._sun.set_color_scale(1, 1 - 0.55 * low, 1 - 0.72 * low, clear)
            self._moon.set_alpha_scale(clear)
        if (phase := int(self.client.sky.days) % heavens.PHASES) != self._phase:
            self._phase = phase
            self._moon.set_texture(make_texture(heavens.moon(phase), smooth=False))
        set_shown(self._stars, context.shared[Shared.HORIZON][3] > 0)
