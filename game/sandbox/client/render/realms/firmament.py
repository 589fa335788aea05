"""What the Star Sea adds to the sky. The moon comes out, and lanterns rise, once it is won."""

from __future__ import annotations

import math
from typing import Any

from panda3d.core import GeomNode, NodePath, TransparencyAttrib

from game.engine.rendering.graphics import make_texture, quad_geom
from game.sandbox.client.render.cards import CARD_FORMAT
from game.sandbox.client.render.context import Part, SceneContext, shader
from game.sandbox.common.sky import sun_direction
from game.sandbox.content.realms import STAR_SEA
from game.sandbox.voxels.arrays import Array
from models_procedural.sandbox import firmament, heavens

STARS, LANTERNS = 2200, 700
FIRST_LANTERNS = 0.1  # the share that is lit before the moon is free
WAXING_SECONDS, WAXING_STEPS = 5.0, 24


class Firmament(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self._here = self.client.realm == STAR_SEA
        self._fullness, self._drawn = self._wanted_fullness(), -1
        if not self._here:
            return
        river = self._layer("sky", "sky", "DISC", firmament.river_band())
        river.set_texture(make_texture(firmament.river(), smooth=False))
        river.set_hpr(32, 0, 38)
        self._layer("sky", "starsea", "STARS", firmament.particles(STARS, 1))
        # It hides the small moon that every sky has.
        self._moon = self._layer("sky", "sky", "DISC", heavens.disc(0.34), order=3)
        angle = self.client.content.sky_of(STAR_SEA).sun_angle or 0
        x, y, z = sun_direction(angle + math.pi)
        self._moon.set_hpr(math.degrees(math.atan2(y, x)), 0, -math.degrees(math.asin(z)))
        self._lanterns = self._layer(
            "plants", "starsea", "LANTERNS", firmament.particles(LANTERNS, 2)
        )

    def _layer(
        self, bin_name: str, program: str, kind: str, quads: Array, order: int = 1
    ) -> NodePath[Any]:
        layer = self.context.branch(bin_name, shader(program, "plain", kind), order)
        layer.set_two_sided(True)
        if bin_name == "sky":
            layer.set_depth_write(False)
            layer.set_transparency(TransparencyAttrib.M_alpha)
        node = GeomNode(kind)
        node.add_geom(quad_geom(CARD_FORMAT, quads))
        layer.attach_new_node(node)
        return layer

    def _wanted_fullness(self) -> float:
        """Each phase that is won gives back a little of the moon."""
        guardian = self.client.guardian
        return 1.0 if guardian.beaten else 0.14 * guardian.phase * any(guardian.bars)

    def update(self, dt: float) -> None:
        self.asleep = not self._here
        if self.asleep:
            return
        self._fullness = min(self._wanted_fullness(), self._fullness + dt / WAXING_SECONDS)
        if (step := round(self._fullness * WAXING_STEPS)) != self._drawn:
            self._drawn, share = step, step / WAXING_STEPS
            self._moon.set_texture(make_texture(firmament.great_moon(share), smooth=False))
            self._lanterns.set_alpha_scale(max(FIRST_LANTERNS, share**3))
