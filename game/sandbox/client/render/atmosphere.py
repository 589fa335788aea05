"""The colours of the hour, the weather and the water, as the shaders get them."""

import bisect
import math
from typing import NamedTuple

import numpy as np

from game.sandbox.client.render.context import Part, SceneContext, Shared
from game.sandbox.common.sky import sun_direction
from game.sandbox.protocol.events import Event, Lightning
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.land.classic import SEA
from models_procedural.color import rgb

OCCLUSION = 0.17  # darkening for each blocked corner
GLOOM, GLOOM_REACH = (0.16, 0.17, 0.17), 24.0
LAMP_REACH = 14.0
OUTDOORS = 10  # sky light at the eye, from which caves count as hidden
FLASH_SECONDS = 0.35
MIST, MIST_TOP = 0.8, SEA + 16
MIST_THICKEST, MIST_LASTS = 0.03, 0.26  # the sun's angle, and radians on either side
NIGHT_LIFT = 2.0  # of a dim sky's light, by the brightness setting
GREY = np.array([0.3, 0.55, 0.15])
BURIED = ("#1c1712", 0.9)  # from inside a block, whose own faces cannot be seen
LIQUID_FOG = {"water": ("#1f5f96", 30.0), "lava": ("#d8480f", 2.5)}


class Colors(NamedTuple):
    zenith: Array
    horizon: Array
    glow: Array
    ambient: Array
    direct: Array
    stars: Array


class Atmosphere(Part):
    def __init__(self, context: SceneContext) -> None:
        super().__init__(context)
        self.heavens = self.client.content.sky_of(self.client.realm)
        palettes = self.heavens.palettes
        self._heights = [palette.sun for palette in palettes]
        self._table = np.array(
            [
                [
                    *(rgb(code)[:3] for code in (p.zenith, p.horizon, p.glow, p.ambient, p.direct)),
                    [p.stars] * 3,
                ]
                for p in palettes
            ]
        )
        self._openness: float | None = None
        self._flash = 0.0
        self.sun_angle = self.overcast = 0.0
        self.light_from = (0.0, 0.0, 1.0)
        self.medium = ""  # the liquid or solid block that the eye is in

    @property
    def underground(self) -> bool:
        return self.context.light_at(self.context.eye)[0] < OUTDOORS

    def on_event(self, event: Event) -> None:
        calm = self.context.services.settings.flag("display.reduce_motion")
        if isinstance(event, Lightning) and not calm:
            self._flash = FLASH_SECONDS

    def _colors(self, height: float) -> Colors:
        above = min(max(bisect.bisect(self._heights, height), 1), len(self._heights) - 1)
        low, high = self._heights[above - 1], self._heights[above]
        share = min(1.0, max(0.0, (height - low) / ((high - low) or 1)))
        table = self._table[above - 1] + (self._table[above] - self._table[above - 1]) * share
        if self.overcast:
            dimming = np.array([0.62, 0.6, 0, 0.92, 0, 0])[:, None] * (0.95, 1, 1.08)
            table += ((table * GREY).sum(axis=1, keepdims=True) * dimming - table) * self.overcast
        table[3] *= 1 + self.context.quality.brightness * max(0.0, NIGHT_LIFT * (0.5 - table[3, 1]))
        if self._flash > 0:
            table[[0, 1, 3]] += 0.6 * self._flash / FLASH_SECONDS
        return Colors(*table)

    def update(self, dt: float) -> None:
        context, sky, fixed = self.context, self.client.sky, self.heavens.sun_angle
        self._flash -= dt
        self.sun_angle = sky.sun_angle if fixed is None else fixed
        self.overcast = sky.overcast if fixed is None else 0.0
        x, y, z = sun_direction(self.sun_angle)
        colors = self._colors(z)
        self.light_from = (x, y, z) if z > -0.16 else (-x, -y, -z)  # the moon takes over
        seen = min(1.0, context.light_at(context.eye)[0] / OUTDOORS)
        before = seen if self._openness is None else self._openness
        self._openness = openness = before + (seen - before) * (1 - math.exp(-2.5 * dt))
        rain = self.client.downpour
        zenith, horizon, glow, stars = colors.zenith, colors.horizon, colors.glow, colors.stars[0]
        view = context.quality.view
        start = view * (0.6 - 0.35 * rain if context.quality.fog else 0.94)
        haze = (0.0007 + 0.004 * rain, 0.3 + 0.3 * rain) if context.quality.fog else (0, 0)
        cell = self.client.land.get(*map(math.floor, context.eye))
        self.medium = cell.id if cell.liquid and not self._above_surface() else ""
        if cell.opaque and self.client.land.ready(*context.eye[:2]):
            self.medium = cell.id
        if self.medium:
            tint, view = LIQUID_FOG.get(self.medium, BURIED)
            brightness = 1 if any(cell.light) else 0.15 + 1.3 * colors.ambient[1]
            zenith = horizon = np.array(rgb(tint)[:3]) * brightness
            glow, stars, start, haze = 0 * glow, 0, -0.35 * view, (0, 0)
            openness = max(openness, 0.6)
        context.daylight = tuple(colors.ambient + colors.direct)
        cover = self.heavens.clouds + (1 - self.heavens.clouds) * self.overcast
        context.share(Shared.SUN, *self.light_from, openness)
        for slot, color, fourth in (
            (Shared.DIRECT, colors.direct, OCCLUSION * context.quality.ambient_occlusion),
            (Shared.AMBIENT, colors.ambient, 0.05 + 0.09 * self.overcast),
            (Shared.ZENITH, zenith, cover),
            (Shared.HORIZON, horizon, stars),
            (Shared.GLOW, glow, rain),
        ):
            red, green, blue = color.tolist()
            context.share(slot, red, green, blue, fourth)
        context.share(Shared.FOG, start, 1 / (view - start), *haze)
        self._share_mist(openness * (fixed is None and context.quality.fog and not self.medium))
        self._share_near_light(1 - 2.1 * openness * float(colors.ambient[1]))

    def _share_mist(self, share: float) -> None:
        """It fills the valleys before sunrise, and thins as the sun climbs."""
        since = (self.sun_angle - MIST_THICKEST + math.pi) % math.tau - math.pi
        upright = 1 if self.medium else 0  # in the air, land far below still shows
        thickness = MIST * share * max(0.0, 1 - (since / MIST_LASTS) ** 2)
        self.context.share(
            Shared.MIST, thickness, MIST_TOP, self.context.quality.brightness, upright
        )

    def _above_surface(self) -> bool:
        x, y, z = map(math.floor, self.context.eye)
        return self.context.eye[2] - z > 0.875 and not self.client.land.get(x, y, z + 1).liquid

    def _share_near_light(self, darkness: float) -> None:
        darkness = max(0.0, darkness)
        self.context.close_light = darkness > 0 or bool(self.medium)
        held = self.client.item.light if self.context.quality.held_light else (0, 0, 0)
        red, green, blue = (1.35 * (level / 15) ** 2 * darkness for level in held)
        self.context.share(Shared.LAMP, red, green, blue, 1 / LAMP_REACH)
        red, green, blue = (
            part * darkness * (1 + 2 * self.context.quality.brightness) for part in GLOOM
        )
        self.context.share(Shared.GLOOM, red, green, blue, 1 / GLOOM_REACH)
