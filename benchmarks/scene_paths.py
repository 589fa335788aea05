"""Where each scene is in a world, and the camera's path through it. All is chosen by rule."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.sandbox.content.loading import load_content
from game.sandbox.content.nature import HOME_REALM, LandId
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import OPAQUE, WATER
from game.sandbox.voxels.body import Vector
from game.sandbox.worldgen.finding import nearest_biome
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.realms import Terrains
from game.sandbox.worldgen.terrain import BATCH, Terrain, batch_of

HEIGHT = 384
BIOMES = {
    "open": ("grassland", "steppe"),
    "forest": ("forest",),
    "sea": ("ocean", "kelp_sea", "coral_sea", "deep_sea"),
}
LANDSCAPES = ("open", "forest", "village", "cave", "sea")
# A block, and how many layers of it are piled on flat land.
BUILDS = {"fences": ("planks_fence", 2), "lanterns": ("lantern", 8), "wires": ("wire", 8)}
BUILD_SIDE, BUILD_FRAMES = 64, 24
SCENES = (*LANDSCAPES, *BUILDS, "starsea")
SPACING, SURVEY, PATCH = 32, 128, 7  # blocks between samples; samples along the survey, and a scene
FRAMES, FRAME_SECONDS, WALKING_SPEED = 72, 1 / 30, 4.3
LOOKS = {"left": 90, "ahead": 0}  # the pictures, and their turns from the path's first pose
STRETCH = 12  # cells that the walk passes through
HEADROOM, LEEWAY = 3, 4  # blocks over the feet; and between them and the scene's own level


class Pose(NamedTuple):
    feet: Vector
    heading: float  # degrees anticlockwise from north; the look is level


class Scene(NamedTuple):
    name: str
    seed: int
    land: LandId
    realm: str
    path: list[Pose]
    build: tuple[Cell, Cell, str] | None = None  # two corners, and what fills them


def middle_of_biome(terrain: Terrain, scene: str) -> tuple[int, int]:
    """The spot nearest the origin that has the most of those biomes within 96 blocks."""
    # In pieces, not to swell the memory's peak.
    starts = range(-SURVEY // 2 * SPACING, SURVEY // 2 * SPACING, 16 * SPACING)
    biomes = np.block([[terrain.surface(x, y, 16, SPACING).biome for x in starts] for y in starts])
    fits = np.isin(biomes, [terrain.biome_ids.index(name) for name in BIOMES[scene]])
    counts = sliding_window_view(fits, (PATCH, PATCH)).sum(axis=(2, 3))
    best = np.argwhere(counts == counts.max()) + PATCH // 2 - SURVEY // 2
    row, column = min(best.tolist(), key=lambda at: math.hypot(*at))
    return column * SPACING, row * SPACING


def _floors(terrain: Terrain, left: int, near: int, level: int | None) -> Array:
    """Where one can stand in a batch, or float, nearest that level or the surface; else NaN."""
    volume = np.pad(terrain.generate(left, near), ((0, HEADROOM + 1), (0, 0), (0, 0)))
    in_way = [n for n, state in terrain.blocks.states.items() if state.block.solid or state.fluid]
    overhead = sliding_window_view(np.isin(volume[1:], in_way), HEADROOM, axis=0)
    clear = overhead.sum(axis=-1) == 0
    under = volume[: len(clear)]
    surface = terrain.surface(left, near, BATCH)
    wanted = np.maximum(surface.height, surface.water) if level is None else level
    away = np.abs(np.arange(1, len(clear) + 1)[:, None, None] - wanted)
    away = np.where(clear & ((under >= OPAQUE) | (under == WATER)), away, np.inf)
    return np.where(away.min(axis=0) <= LEEWAY, away.argmin(axis=0) + 1, np.nan)


def _walk_near(terrain: Terrain, x: int, y: int, level: int | None = None) -> list[Pose]:
    """Along the nearest stretch, north or east, with no step over a block; with one full turn."""
    left, near = batch_of(x) - BATCH, batch_of(y) - BATCH
    starts = range(0, 3 * BATCH, BATCH)
    floors = np.block(
        [[_floors(terrain, left + dx, near + dy, level) for dx in starts] for dy in starts]
    )
    stretches = []
    for axis, (east, north) in enumerate(((0, 1), (1, 0))):
        heights = sliding_window_view(floors, STRETCH, axis=axis)
        for row, column in np.argwhere((np.abs(np.diff(heights)) <= 1).all(axis=-1)).tolist():
            start = left + column, near + row
            away = np.hypot(start[0] + east * STRETCH / 2 - x, start[1] + north * STRETCH / 2 - y)
            stretches.append((away, start, east, north, heights[row, column].tolist()))
    _, (x, y), east, north, steps = min(stretches)
    walked = _walked()
    feet = zip(
        (x + 0.5 + east * walked).tolist(),
        (y + 0.5 + north * walked).tolist(),
        np.take(steps, np.floor(walked + 0.5 + [[-0.4], [0.4]]).astype(int)).max(axis=0).tolist(),
        strict=True,
    )
    return [Pose(at, (360 * n / FRAMES - 90 * east) % 360) for n, at in enumerate(feet)]


def _walked() -> Array:
    return np.arange(FRAMES) * FRAME_SECONDS * WALKING_SPEED


def _before_build(name: str, seed: int) -> Scene:
    """Along its southern side, from a little above it, looking across it to left and right."""
    (block, layers), half = BUILDS[name], BUILD_SIDE // 2
    floor = int(_terrains(seed, "flat")[HOME_REALM].column(0, 0).height)
    sweep = 30 * np.sin(2 * np.pi * np.arange(BUILD_FRAMES) / BUILD_FRAMES)
    path = [
        Pose((x - 1.5, -8.0, floor + layers + 2.0), heading % 360)
        for x, heading in zip(_walked()[:BUILD_FRAMES].tolist(), sweep.tolist(), strict=True)
    ]
    build = (-half, 0, floor), (half - 1, BUILD_SIDE - 1, floor + layers - 1), block
    return Scene(name, seed, "flat", HOME_REALM, path, build)


@cache
def _terrains(seed: int, land: LandId) -> Terrains:
    return Terrains(load_content(), seed, HEIGHT, land)


def find_scene(name: str, seed: int) -> Scene:
    if name in BUILDS:
        return _before_build(name, seed)
    realm = "starsea" if name == "starsea" else HOME_REALM
    terrain = _terrains(seed, "continents")[realm]
    if name in BIOMES:
        path = _walk_near(terrain, *middle_of_biome(terrain, name))
    elif name == "village":
        assert isinstance(terrain, Overworld)
        village = terrain.atlas.nearest("village", 0, 0, SURVEY * SPACING)
        assert village
        path = _walk_near(terrain, *village.site.middle)
    else:
        spot = nearest_biome(terrain, "dripstone", 0, 0) if name == "cave" else terrain.spawn()
        assert spot
        path = _walk_near(terrain, *spot)
    return Scene(name, seed, "continents", realm, path)
