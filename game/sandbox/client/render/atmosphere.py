"""The colours of the hour, the weather and the water, as the shaders get them."""

import bisect
import math
from functools import cache
from typing import NamedTuple

import numpy as np

from game.sandbox.client.meshing.relief import cloud_sea_level
from game.sandbox.client.render.context import Part, SceneContext, Shared
from game.sandbox.client.render.relief import ReliefView
from game.sandbox.common.clock import TICK
from game.sandbox.common.sky import sun_direction
from game.sandbox.protocol.events import Event, Lightning
from game.sandbox.voxels.arrays import Array
from models_procedural.color import rgb

OCCLUSION = 0.17  # darkening for each blocked corner
GLOOM, GLOOM_REACH = np.array([0.16, 0.17, 0.17]), 24.0
MOONLIT = 0.45  # of the gloom's light, which all open land gets at night
NIGHT_VISION = (0.8, 0.92, 0.82)
LAMP_REACH = 14.0
OUTDOORS = 10  # sky light at the eye, from which caves count as hidden
FLASH_SECONDS = 0.35
HAZE = 0.7  # the most there is
CAVE_REACH = 50.0  # blocks at which a cave has half of that
# How thick, how deep, and how far off it is half as thick.
DAY_MIST, DAWN_MIST = (0.75, 70.0, 560.0), (0.95, 42.0, 80.0)
CLOUD_DEPTH = 16.0  # of the sea of cloud
MIST_THICKEST, MIST_LASTS = 0.03, 0.26  # the sun's angle, and radians on either side
NIGHT_LIFT = 2.0  # of a dim sky's light, by the brightness setting
GREY = np.array([0.3, 0.55, 0.15])
BURIED = ("#1c1712", 0.9)  # from inside a block, whose own faces cannot be seen
LAVA = ("#d8480f", 2.5)
ABSORBED = np.array([0.045, 0.026, 0.016])  # of daylight, by each block of water
UNDERWATER_TINT, SKYLIGHT = np.array([0.8, 0.98, 1.0]), np.array([0.1, 0.13, 0.08])
UNSEEN = 5e-4  # a smaller change shows in no pixel
THICKEST_DECK = 6
CAVE, WATER, CLARITY, OPENNESS = slice(0, 3), slice(3, 6), 6, 7  # what changes gradually


@cache
def _look_of(*codes: str) -> tuple[float, ...]:
    return tuple(part for code in codes for part in rgb(code)[:3])


class Fog(NamedTuple):
    start: float  # from here to the end, land fades into the sky
    end: float
    reach: float = 1.0  # where the haze is half as thick as it gets
    haze: float = 0.0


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
        self.relief, self.local = ReliefView(context), self.client.content.air_of("")
        self._blend, self._begun = np.zeros(8), False
        self._valley = (0.0, 0.0)  # by the eye: its floor, and its cover by the sea of cloud
        self._cloud_sea = cloud_sea_level(self.client.terrain)
        self.openness, self.sees_sky = 1.0, True
        self.surface = 0.0  # of the water that the eye is in
        self._flash = 0.0
        self.sun_angle = self.overcast = 0.0
        self.light_from = (0.0, 0.0, 1.0)
        self.medium = ""  # the liquid or solid block that the eye is in
        self.changes = 0
        self._seen: tuple[object, ...] = ()
        self._waited = 0.0
        self._reached: tuple[float, ...] = ()  # what the blend has come to rest at
        self._painted: object = None  # all that the shared colours were worked out from

    @property
    def underground(self) -> bool:
        return self.context.light_at(self.context.eye)[0] < OUTDOORS

    def settle(self) -> None:
        self.relief.update(self.light_from)
        self.relief.take(wait=True)

    def close(self) -> None:
        self.relief.close()

    def on_event(self, event: Event) -> None:
        calm = self.context.services.settings.flag("display.reduce_motion")
        if isinstance(event, Lightning) and not calm:
            self._flash = FLASH_SECONDS

    def _palette_at(self, height: float) -> tuple[int, float]:
        """The one above the sun, and how near it is, in steps too fine to see."""
        above = min(max(bisect.bisect(self._heights, height), 1), len(self._heights) - 1)
        low, high = self._heights[above - 1], self._heights[above]
        return above, round(256 * min(1.0, max(0.0, (height - low) / ((high - low) or 1)))) / 256

    def _colors(self, above: int, share: float) -> Colors:
        table = self._table[above - 1] + (self._table[above] - self._table[above - 1]) * share
        if self.overcast:
            dimming = np.array([0.62, 0.6, 0, 0.92, 0, 0])[:, None] * (0.95, 1, 1.08)
            table += ((table * GREY).sum(axis=1, keepdims=True) * dimming - table) * self.overcast
        table[3] *= 1 + self.context.quality.brightness * max(0.0, NIGHT_LIFT * (0.5 - table[3, 1]))
        if self._flash > 0:
            table[[0, 1, 3]] += 0.6 * self._flash / FLASH_SECONDS
        return Colors(*table)

    def update(self, dt: float) -> None:
        """The sky moves only with the world's ticks, so most frames keep the last one's colours."""
        self._follow_medium()
        self._waited += dt
        seen = self.client.sky.days, self.medium, self.context.origin
        if seen != self._seen or not dt or self._flash > 0 or self._waited > 1.5 * TICK:
            self._refresh(self._waited)
            self._seen, self._waited = seen, 0.0
            self.changes += 1

    def _refresh(self, dt: float) -> None:
        context, sky, fixed = self.context, self.client.sky, self.heavens.sun_angle
        flashing, self._flash = self._flash > 0, self._flash - dt
        self.sun_angle = sky.sun_angle if fixed is None else fixed
        self.overcast = sky.overcast if fixed is None else 0.0
        x, y, z = sun_direction(self.sun_angle)
        self.light_from = (x, y, z) if z > -0.16 else (-x, -y, -z)  # the moon takes over
        self.relief.update(self.light_from)
        self._follow_surroundings(dt)
        # What lies under a floating island is sky, not a cave.
        openness = 1.0 if self.medium or fixed is not None else self.openness
        context.share(Shared.SUN, *self.light_from, openness)
        self._share_mist()
        # In the open air, the colours stand still for most of the day and the night.
        client, palette = self.client, self._palette_at(z)
        steady = self._reached and not (self.medium or self._valley[1] or flashing)
        player = client.status.held, client.status.off_hand, client.effects
        weather = self.overcast, client.downpour
        painted = steady and (self._reached, palette, weather, player, context.quality)
        if not steady or painted != self._painted:
            self._painted = painted
            self._share_colors(self._colors(*palette))

    def _share_colors(self, colors: Colors) -> None:
        context = self.context
        if self.medium:
            colors, fog = self._in_medium(colors)
        else:
            colors, fog = self._in_air(colors)
        darkness = max(
            0.0, 1 - 2.1 * max(self.openness, 0.6 * bool(self.medium)) * colors.ambient[1]
        )
        # In the open, eyes used to the night see evenly, which is far cheaper to draw.
        shut = 1.0 if self.medium else max(0.0, min(1.0, (0.9 - self.openness) / 0.4))
        colors.ambient[:] += self._gloom * MOONLIT * darkness * (1 - shut)
        context.daylight = tuple(colors.ambient + colors.direct)
        cover = self.heavens.clouds + (1 - self.heavens.clouds) * self.overcast
        for slot, color, fourth in (
            (Shared.DIRECT, colors.direct, OCCLUSION * context.quality.ambient_occlusion),
            (Shared.AMBIENT, colors.ambient, 0.05 + 0.09 * self.overcast),
            (Shared.ZENITH, colors.zenith, cover),
            (Shared.HORIZON, colors.horizon, colors.stars[0]),
            (Shared.GLOW, colors.glow, self.client.downpour),
            (Shared.CAVE, self._blend[CAVE] * (0.6 + 1.2 * context.quality.brightness), 0),
        ):
            red, green, blue = color.tolist()
            context.share(slot, red, green, blue, fourth)
        context.share(Shared.FOG, fog.start, 1 / (fog.end - fog.start), 1 / fog.reach, fog.haze)
        self._share_near_light(darkness, shut)

    def _follow_surroundings(self, dt: float) -> None:
        """Their look changes over a second or so, as eyes would adjust."""
        context = self.context
        self.local = self.client.content.air_of(self.client.climate.biome_id)
        seen = min(1.0, context.light_at(context.eye)[0] / OUTDOORS)
        wanted = (*_look_of(self.local.cave, self.local.water), self.local.clarity, seen)
        if wanted != self._reached:
            gap = wanted - self._blend
            if self._begun and abs(gap).max() > UNSEEN:
                self._blend += gap * (1 - math.exp(-2.5 * dt))
                self._reached = ()
            else:
                self._blend, self._reached = np.array(wanted), wanted
            self._begun, self.openness = True, float(self._blend[OPENNESS])
        if (relief := self.relief.map) and self._has_mist:
            x, y, _ = context.eye
            self._valley = relief.at(relief.floor, x, y), relief.at(relief.cover, x, y)

    def _follow_medium(self) -> None:
        context, land = self.context, self.client.land
        cell = land.get(*map(math.floor, context.eye))
        self.medium = cell.fluid if cell.fluid and not self._above_surface() else ""
        if cell.opaque and land.ready(*context.eye[:2]):
            self.medium = cell.id
        context.submerged = bool(self.medium)

    @property
    def _has_mist(self) -> bool:
        return self.heavens.sun_angle is None and self.context.quality.fog

    def _in_air(self, colors: Colors) -> tuple[Colors, Fog]:
        view, rain, shut = self.context.quality.view, self.client.downpour, 1 - self.openness
        self.sees_sky = True
        if not self.context.quality.fog:
            return colors, Fog(0.94 * view, view)
        reach = (150 + 0.3 * view) * (1 - 0.55 * rain)
        fog = Fog(view * (0.7 - 0.4 * rain), view, reach ** (1 - shut) * CAVE_REACH**shut, HAZE)
        cover, over = self._valley[1] * self.openness * self._has_mist, self._over_cloud_sea
        if not cover:
            return colors, fog
        # Under the sea of cloud the sun is weak; in it, all is white.
        within = cover * max(0.0, min(1.0, 1.5 - abs(over + CLOUD_DEPTH / 2) / (CLOUD_DEPTH / 2)))
        white, end = 1.1 * colors.ambient + 0.4 * colors.direct, view ** (1 - within) * 44**within
        self.sees_sky = within < 0.6
        colors = colors._replace(
            zenith=colors.zenith + (white - colors.zenith) * 0.85 * within,
            horizon=colors.horizon + (white - colors.horizon) * within,
            direct=colors.direct * (1 - 0.45 * cover * max(0.0, min(1.0, -over / CLOUD_DEPTH))),
            stars=colors.stars * (1 - within),
        )
        return colors, fog._replace(start=end * (fog.start / view - 0.9 * within), end=end)

    def _in_medium(self, colors: Colors) -> tuple[Colors, Fog]:
        self.sees_sky, light = False, np.zeros(3)
        if self.medium == "water":
            self.surface, daylit = self._surface_above()
            depth = max(0.0, self.surface - self.context.eye[2])
            light = (colors.ambient + 0.75 * colors.direct) * daylit
            horizon = self._blend[WATER] * (0.14 + 0.95 * light[1] * np.exp(-depth * ABSORBED))
            zenith = horizon * 1.15 + light * SKYLIGHT * math.exp(-depth / 22)
            view = min(
                self._blend[CLARITY] * (1 - min(0.25, depth / 200)), self.context.quality.view
            )
        else:
            tint, view = LAVA if self.medium == "lava" else BURIED
            zenith = horizon = np.array(rgb(tint)[:3])
        red, green, blue = (light * UNDERWATER_TINT).tolist()
        self.context.share(Shared.DEPTHS, red, green, blue, self.surface)
        none = np.zeros(3)
        colors = colors._replace(zenith=zenith, horizon=horizon, glow=none, stars=none)
        return colors, Fog(-0.15 * view, view)

    def _surface_above(self) -> tuple[float, bool]:
        """The top of the water, and whether daylight reaches it. A wreck's deck is no top."""
        land, (x, y, z) = self.client.land, map(math.floor, self.context.eye)
        top = z
        for height in range(z, land.height):
            if (state := land.get(x, y, height)).fluid:
                top = height
            elif state is land.blocks.air or height > top + THICKEST_DECK:
                break
        return top + 0.875, land.light(x, y, top + 1)[0] + land.light(x, y, top)[0] > 0

    @property
    def _over_cloud_sea(self) -> float:
        return self.context.eye[2] - self._cloud_sea

    def _share_mist(self) -> None:
        """By day it only pales the feet of far hills. Before sunrise it fills the valleys."""
        since = (self.sun_angle - MIST_THICKEST + math.pi) % math.tau - math.pi
        share = max(0.0, 1 - (since / MIST_LASTS) ** 2, 0.45 * self.client.downpour)
        thickness, depth, reach = (
            a * (b / a) ** share for a, b in zip(DAY_MIST, DAWN_MIST, strict=True)
        )
        shown, (floor, cover) = self.openness * (self._has_mist and not self.medium), self._valley
        reach *= (
            max(1.0, (self.context.eye[2] - floor) / depth) ** 0.7
        )  # looked down into, it thins
        upright = 1 if self.medium else 0  # in the air, land far below still shows
        brightness = self.context.quality.brightness
        self.context.share(Shared.MIST, thickness * shown, floor, brightness, upright)
        level = self._cloud_sea if self._has_mist else -1000
        self.context.share(Shared.BANK, 1 / depth, reach, level, cover * shown)

    def _above_surface(self) -> bool:
        x, y, z = map(math.floor, self.context.eye)
        return self.context.eye[2] - z > 0.875 and not self.client.land.get(x, y, z + 1).fluid

    @property
    def _gloom(self) -> Array:
        gloom: Array = GLOOM * (1 + 2 * self.context.quality.brightness)
        return gloom

    def _share_near_light(self, darkness: float, shut: float) -> None:
        held = self.client.held_light if self.context.quality.held_light else (0, 0, 0)
        self.context.close_light = bool(darkness and (shut or any(held)))
        red, green, blue = (1.35 * (level / 15) ** 2 * darkness for level in held)
        self.context.share(Shared.LAMP, red, green, blue, 1 / LAMP_REACH)
        red, green, blue = (self._gloom * darkness * shut).tolist()
        reach = GLOOM_REACH
        if self.client.motion.traits.night_vision and darkness:
            (red, green, blue), reach = (part * darkness for part in NIGHT_VISION), 4 * GLOOM_REACH
            self.context.close_light = True
        self.context.share(Shared.GLOOM, red, green, blue, 1 / reach)
