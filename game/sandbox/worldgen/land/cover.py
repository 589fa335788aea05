"""What covers the continents: the biome, top and soil of each column."""

import numpy as np

from game.engine.turns import give_way
from game.sandbox.content.nature import Role
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.land.landforms import LANDFORMS
from game.sandbox.worldgen.land.relief import Relief
from game.sandbox.worldgen.noise import chance
from game.sandbox.worldgen.terrain import Surface, Terrain

MEADOW, BARE, SNOW = 92, 124, 150  # levels, in a temperate climate and a world 384 high
HEADROOM = 8
SOIL_SLOPE = 2.2  # the rise over two blocks past which no soil lies under the turf
FROZEN = -0.5
FRINGE = 0.07  # of misfit: where green land suits this nearly as well as desert, it is steppe


def highest_beside(values: Array) -> Array:
    """Of the four neighbours, for all but the outermost columns."""
    across = np.maximum(values[1:-1, :-2], values[1:-1, 2:])
    highest: Array = np.maximum(across, np.maximum(values[:-2, 1:-1], values[2:, 1:-1]))
    return highest


class Cover:
    def __init__(self, terrain: Terrain, scale: float) -> None:
        self._terrain, self._scale = terrain, scale
        biomes = list(terrain.biomes.values())
        self._roles = {biome.role: n for n, biome in reversed(list(enumerate(biomes)))}
        open_to_all = ("", "spawn")
        climates = {
            n: b.climate for n, b in enumerate(biomes) if b.climate and b.role in open_to_all
        }
        self._temperate = np.array(list(climates))
        self._climates = np.array(list(climates.values()), np.float32).T[:, :, None, None]
        self._landforms = np.array([self._roles[role] for role in LANDFORMS] + [0])
        self._steep = np.array(
            [LANDFORMS[b.role].steep if b.role in LANDFORMS else 3.4 for b in biomes]
        )
        self.snowy = np.array([biome.snowy for biome in biomes])
        self.frozen = self.snowy & [
            biome.role != "frozen_sea" for biome in biomes
        ]  # that has floes
        self._patches = {b.role: [terrain.number(name) for name in b.patches] for b in biomes}
        self.thick = np.zeros(2**16, bool)  # soils, by state
        self.thick[self._patches["karst"] + self._patches["glacier"]] = True
        self._dry = np.array([biome.dry for biome in biomes])
        # The desert's fringe is the biome of the nearest climate; the rest are green.
        dry, places = self._dry[self._temperate], self._climates[:, :, 0, 0].T
        nearest = (np.square(places - places[dry.argmax()]).sum(axis=1) + 9 * dry).argmin()
        self._fringe = self._temperate[nearest]
        self._green = ~dry & (self._temperate != self._fringe)
        rocks = [[terrain.number(name) for name in biome.rock or ["stone"]] for biome in biomes]
        layers = np.arange(terrain.height)
        self.rocks = np.array([np.take(each, layers % len(each)) for each in rocks], np.uint16).T
        self.rocks[: terrain.sea - 4] = terrain.number("stone")

    def surface(self, relief: Relief, step: int) -> Surface:
        give_way()
        terrain, field, level = self._terrain, relief.field, relief.level
        height = np.minimum(np.floor(terrain.sea + level), terrain.height - HEADROOM).astype(
            np.intp
        )
        water = terrain.sea + (relief.water * (field["edge"] < 0)).astype(np.intp)
        biome = self._biomes(relief, step)
        top, soil = terrain.tops[biome], terrain.soils[biome]
        slope = np.zeros_like(level)
        slope[1:-1, 1:-1] = np.maximum(
            np.abs(level[1:-1, 2:] - level[1:-1, :-2]), np.abs(level[2:, 1:-1] - level[:-2, 1:-1])
        ) / (step if step < 4 else 0.8 * step)
        rock = self.rocks[height - 1, biome]
        cliff = slope > self._steep[biome]
        np.copyto(soil, rock, where=cliff | ((slope > SOIL_SLOPE) & ~self.snowy[biome]))
        np.copyto(top, rock, where=cliff)
        land = Surface(height, biome, top, soil, ~cliff, water)
        if (towers := (biome == self._roles["karst"]) & (slope > SOIL_SLOPE)).any():
            crags = towers & (slope * (0.45 + field["rubble"] + field["knolls"]) > 4.5)
            top[towers], soil[crags] = rock[towers], self._patches["karst"][0]
            top[crags & (slope > 7)] = self._patches["karst"][0]
        wet = land.wet
        bed = np.where(field["knolls"] > 0.55, terrain.number("clay"), terrain.number("sand"))
        bed[(level > 24 * self._scale) | (field["knolls"] < -0.6)] = terrain.number("gravel")
        np.copyto(top, bed, where=wet & (top != terrain.number("mud")), casting="unsafe")
        np.copyto(soil, top, where=wet & (soil != rock))
        land.fertile[wet] = False
        # No water may stand beside dry air.
        brim = highest_beside(water * wet) * ~wet[1:-1, 1:-1]
        np.maximum(height[1:-1, 1:-1], brim, out=height[1:-1, 1:-1])
        self._work_the_land(relief, land, step)
        return Surface(*(part[1:-1, 1:-1] for part in land))

    def _biomes(self, relief: Relief, step: int) -> Array:
        field, level = relief.field, relief.level
        # Dithering lets neighbouring biomes fray into each other.
        fray = (chance(self._terrain.seed, relief.x, relief.y) - 0.5).astype(np.float32) / step
        wobble = field["knolls"] + 0.7 * fray
        warmth, wetness = field["warmth"] + 0.012 * fray, field["wetness"] - 0.015 * fray
        altitude = level / self._scale
        colder = warmth - np.maximum(altitude - 35, 0) / 150 - self._climates[0]
        drier = wetness - self._climates[1]
        misfit = colder * colder + drier * drier
        biome: Array = self._temperate[misfit.argmin(axis=0)]
        if (desert := self._dry[biome]).any():
            close = misfit[self._green].min(axis=0) < misfit.min(axis=0) + FRINGE
            biome[desert & close] = self._fringe

        def put(role: Role, where: Array) -> None:
            biome[where] = self._roles[role]

        inward, edge = field["inward"] + 0.015 * wobble, field["edge"] + 5 * wobble
        mild = (np.abs(warmth - 0.08) < 0.42) & (wetness > -0.36) & (relief.marsh < 0.3)
        put("spawn", mild & (inward > 0.1) & (inward < 0.3))  # open ground at a landform's foot
        put("marsh", relief.marsh + 0.1 * wobble > 0.4)
        treeline = altitude + 6 * wobble - 45 * warmth
        put("meadow", treeline > MEADOW)
        put("mountains", treeline > BARE)
        put("peaks", treeline > SNOW)
        formed = inward > 0.2 + 0.05 * field["hills"] + 0.36 * relief.within("volcano")
        snowcap = relief.within("plateau") & (altitude + 6 * wobble > 142)
        np.copyto(biome, self._landforms[relief.landform], where=formed & ~snowcap)
        put("oasis", self._dry[biome] & (edge < 15))
        put("salt_lake", relief.within("plateau", 0.5) & (edge < 24))
        low = level + 0.5 * fray < 1.7 + 0.8 * field["knolls"]
        coastal = (field["shore"] < 0.04) & (field["edge"] > 3) & (relief.marsh < 0.3)
        put("shore", low & coastal & ~self.snowy[biome])
        tidal = (warmth > 0.2) & (wetness > 0.05) & (np.abs(altitude + wobble) < 3.2)
        put("mangrove", tidal & (field["shore"] < 0.07) & ~formed)
        put("delta", (field["delta"] + 0.04 * wobble > 0.2) & (level < 4) & (warmth > FROZEN))
        at_sea = (level < -3) & (field["floor"] < -2)
        if at_sea.any():
            put("sea", at_sea)
            put(
                "kelp_sea",
                at_sea
                & (warmth < 0.12)
                & (level < -8 * self._scale)
                & (field["coast"] + 0.1 * wobble > -0.15),
            )
            put("coral_sea", at_sea & (warmth > 0.22) & (field["floor"] > -19))
            put("deep_sea", at_sea & (field["floor"] + 3 * wobble < -34))
            put("frozen_sea", at_sea & (warmth < FROZEN))
        return biome

    def _work_the_land(self, relief: Relief, land: Surface, step: int) -> None:
        """Paddies, tea hedges and ice."""
        field = relief.field
        (mud, green, golden), (tea,) = self._patches["terraces"], self._patches["tea"]
        if (farmed := field.get("farmed")) is not None:
            tier = np.floor(field["contour"])
            bund = np.zeros_like(farmed)
            bund[1:-1, 1:-1] = highest_beside(-tier) > -tier[1:-1, 1:-1]
            paddy = farmed & (~bund | (step > 1)) & (np.abs(field["knolls"]) > 0.04)
            crop = chance(self._terrain.seed + 3, tier, field["knolls"] > 0) + 0.3 * field["coast"]
            land.top[paddy] = np.where(crop > 0.72, golden, green)[paddy]
            land.soil[farmed], land.fertile[farmed] = mud, False
            flooded = paddy & ~bund & (crop < 0.45)
            land.water[flooded], land.top[flooded] = land.height[flooded], mud
            land.height[flooded] -= 1
        garden = (land.biome == self._roles["tea"]) & (field["edge"] > 10)
        if garden.any():
            garden &= (
                (np.abs(field["knolls"]) > 0.07) & (field["knolls"] < 0.7) & (relief.level > 4)
            )
            hedge = garden & ((relief.y + 1.2 * field["bend_x"]) % 4 < 2 + 2 * (step > 2))
            land.top[hedge], land.fertile[garden] = tea, False
            land.height[hedge] += 1
        if (ice := field.get("ice")) is not None:
            land.top[ice] = land.soil[ice] = self._patches["glacier"][0]
            land.fertile[ice] = True
