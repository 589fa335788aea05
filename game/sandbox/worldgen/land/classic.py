"""The land of format 1 worlds. It must never change, or their visited land would end in cliffs."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

import numpy as np

from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.noise import LATTICE, Octaves, chance, ramp, refine, scramble
from game.sandbox.worldgen.overworld import Overworld
from game.sandbox.worldgen.terrain import Surface

STEEPEST = 240  # a higher world has more sky; its peaks would only be needles
SEA = 48  # water fills the cells below this
LAVA = 8
DEEP_ROCK = 18
SOIL_DEPTH = 4
CAVE_ROOF = 6
HEADROOM = 8


class Classic(Overworld):
    sea = SEA
    fields: ClassVar[Mapping[str, Octaves]] = {  # type: ignore[misc]
        "land": ((1100, 0.75), (330, 0.3), (90, 0.07)),
        "range": ((620, 1), (170, 0.16)),
        "ridge": ((190, 1), (62, 0.22), (23, 0.06)),
        "hills": ((115, 1), (44, 0.36), (17, 0.1)),
        "ledge": ((210, 1), (38, 0.12)),
        "river": ((520, 1), (110, 0.15), (34, 0.02)),
        "warmth": ((900, 1), (120, 0.08)),
        "wetness": ((640, 1), (100, 0.09)),
        "strange": ((560, 1), (70, 0.07)),
        "knolls": ((58, 1),),
    }

    def __init__(self, content: Content, seed: int, height: int) -> None:
        super().__init__(content, "classic", seed, height)
        biomes = self.biomes
        self._relief = (min(height, STEEPEST) - SEA) / 80
        climates = {n: b.climate for n, b in enumerate(biomes.values()) if b.climate}
        self._temperate = np.array(list(climates))
        self._climates = np.array(list(climates.values()), np.float32).T[:, :, None, None]
        self._snowy = np.array([biome.snowy for biome in biomes.values()])
        self._veins = np.array(
            [
                (self.number(ore), *vein.heights, vein.size)
                for ore, vein in content.veins.items()
                for _ in range(vein.count)
            ]
        ).T[:, :, None]

    def surface(self, x: int, y: int, count: int, step: int = 1) -> Surface:
        field = self.sample(x, y, count, step)
        level = self._level(field)
        height = np.minimum(np.floor(SEA + level), self.height - HEADROOM).astype(np.intp)
        marks = np.arange(count) * step
        # Dithering the climate lets neighbouring biomes fray into each other.
        fray = (chance(self.seed, x + marks, y + marks[:, None]) - 0.5).astype(np.float32)
        fray *= 1 / step
        warmth, wetness = field["warmth"] + 0.035 * fray, field["wetness"] - 0.035 * fray
        colder, drier = warmth - self._climates[0], wetness - self._climates[1]
        biome = self._temperate[(colder * colder + drier * drier).argmin(axis=0)]
        biome[field["strange"] + 0.04 * fray > 0.66] = self.playing("strange")
        treeline = level + 3 * fray + 4 * field["knolls"] + 14 * np.minimum(-warmth, 0.3)
        biome[treeline > 34 * self._relief] = self.playing("mountains")
        biome[treeline > 50 * self._relief] = self.playing("peaks")
        shore = (level + 0.5 * fray < 1.1 + 0.8 * field["knolls"]) & (
            biome != self.playing("marsh")
        )
        biome[shore & ~self._snowy[biome]] = self.playing("shore")
        biome[(level < -3) & (field["land"] < -0.3)] = self.playing("sea")
        top, soil = self.tops[biome], self.soils[biome]
        wet = height < SEA
        top[wet] = np.where(field["knolls"] > 0.55, self.number("clay"), self.number("sand"))[wet]
        # Bare rock where it is steep. The outermost columns are never looked at for this.
        slope = np.zeros_like(level)
        slope[1:-1, 1:-1] = np.maximum(
            np.abs(level[1:-1, 2:] - level[1:-1, :-2]), np.abs(level[2:, 1:-1] - level[:-2, 1:-1])
        )
        cliff = slope > 3.4 * step ** (1 if step < 4 else 0.5) * (1 if step < 4 else 1.5)
        top[cliff] = soil[cliff] = self.number("stone")
        mouth = field["knolls"] < -0.66  # where caves may open to the sky
        return Surface(height, biome, top, soil, ~(wet | cliff | mouth), np.full_like(height, SEA))

    def _level(self, field: Mapping[str, Array]) -> Array:
        """Height above the sea."""
        land, hills, knolls = field["land"], field["hills"], field["knolls"]
        inland = ramp(land, -0.3, -0.05)
        level = -12 + 15 * ramp(land, -0.62, -0.16) + 9 * ramp(land, -0.2, 0.8)
        rough = ramp(field["range"], -0.5, 0.4)
        level += hills * (1.6 + 6 * rough * inland)
        level += 8 * ramp(field["ledge"], 0.5, 0.54) * inland * rough
        level -= 13 * ramp(-field["ledge"], 0.55, 0.85) * inland  # lakes
        warmth, wetness = field["warmth"], field["wetness"]
        karst = ramp(warmth, 0.36, 0.5) * ramp(wetness, 0.1, 0.25) * inland
        level += 27 * self._relief * karst * ramp(knolls, 0.25, 0.75)
        marsh = ramp(wetness, 0.42, 0.6) * ramp(-np.abs(warmth - 0.1), -0.36, -0.2) * inland
        level += (0.3 + 1.6 * knolls + hills - level) * marsh
        mountain = ramp(field["range"], 0.28, 0.85) * inland * (1 - marsh)
        crest = 1 - np.abs(field["ridge"])
        level += mountain * (14 + 42 * crest * crest) * self._relief
        valley = (1 - ramp(np.abs(field["river"]), 0.012, 0.1)) * (1 - ramp(mountain, 0.1, 0.5))
        carved: Array = level + (np.minimum(level, -3.2) - level) * valley
        return carved

    def ground(self, x: int, y: int, surface: Surface, step: int) -> Array:
        height, biome, top, soil, fertile, _ = (part[1:-1, 1:-1] for part in surface)
        ceiling, low = max(int(height.max()), SEA), max(0, int(height.min()) - SOIL_DEPTH)
        volume = np.zeros((self.height, *height.shape), np.uint16)
        z = np.arange(low, ceiling)[:, None, None]
        stone = np.uint16(self.number("stone"))
        earth = np.where(z < height - SOIL_DEPTH, stone, soil) if step == 1 else top
        sea = np.where(z < SEA, np.uint16(self.number("water")), np.uint16(AIR))
        volume[:low] = stone
        volume[low:ceiling] = np.where(z < height, earth, sea)
        np.put_along_axis(volume, height[None] - 1, top[None], axis=0)
        volume[SEA - 1][self._snowy[biome] & (height < SEA)] = self.number("ice")
        if step == 1:
            self._add_ores(volume, x, y)
            self._carve_caves(volume, x, y, surface.height, fertile)
            volume[0] = self.number("bedrock")
        return volume

    def _add_ores(self, volume: Array, x: int, y: int) -> None:
        """Each vein is a short random walk."""
        ore, low, high, size = self._veins
        side, walk = volume.shape[1], np.arange(int(size.max()))
        hashes = scramble(self.seed + int(scramble(3, x, y)[0]), np.arange(len(ore))[:, None], walk)
        starts = (
            (hashes[:, :1] >> 4) % side,
            (hashes[:, :1] >> 10) % side,
            low + (hashes[:, :1] >> 16) % (high - low),
        )
        across, along, up = (
            start + np.cumsum((hashes % 3 == axis) * ((hashes >> 2 & 1) * 2 - 1), axis=1)
            for axis, start in enumerate(starts)
        )
        inside = (walk < size) & (np.minimum(across, along) >= 0) & (up > 0) & (up < self.height)
        inside &= np.maximum(across, along) < side
        cells, flat = ((up * side + along) * side + across)[inside], volume.ravel()
        in_rock = flat[cells] == self.number("stone")
        volume[:DEEP_ROCK] = self.number("slate")
        flat[cells[in_rock]] = np.broadcast_to(ore, inside.shape)[inside][in_rock]

    def _carve_caves(self, volume: Array, x: int, y: int, heights: Array, fertile: Array) -> None:
        """Tunnels run where two noises are both near zero; halls open where a third is high."""
        lowest = np.minimum(
            np.minimum(heights[1:-1, :-2], heights[1:-1, 2:]),
            np.minimum(heights[:-2, 1:-1], heights[2:, 1:-1]),
        )
        height = heights[1:-1, 1:-1]
        covered = fertile | (lowest <= SEA)  # never breach the sea, or undermine a tree
        roof = np.where(covered, np.minimum(lowest, height) - CAVE_ROOF, height)
        layers = -(-int(roof.max()) // LATTICE)
        marks, levels = np.arange(0, len(height) + 1, 2 * LATTICE), np.arange(layers + 1) * LATTICE
        spans = np.array([(74, 46), (74, 46), (88, 34)]).T[:, :, None, None, None]
        shifts = np.array([0, 91.3, 177.1])[:, None, None, None]
        lattice = self.noise.space(
            (x + marks) / spans[0] + shifts,
            (y + marks[:, None]) / spans[0],
            levels[:, None, None] / spans[1] - shifts,
        )
        lattice[2] -= 0.5 * ramp(levels.astype(np.float32), 20, 52)[:, None, None]
        for axis, factor in ((3, 2 * LATTICE), (2, 2 * LATTICE), (1, LATTICE)):
            lattice = refine(lattice, factor, axis)
        first, second, hall = lattice
        z = np.arange(len(hall), dtype=np.int16)[:, None, None]
        hollow = (first * first + second * second < 0.0125) | (hall > 0.56)
        hollow &= z < roof.astype(np.int16)
        hollow[:3] = False
        volume[: len(hollow)] *= ~hollow
        volume[:LAVA][hollow[:LAVA]] = self.number("lava")

    @cached_property
    def _spawn(self) -> Cell:
        homely = [n for n, biome in enumerate(self.biomes.values()) if biome.role == "spawn"]
        span, step = 32, 32
        for attempt in range(1000):
            left, near = (attempt * span - span // 2) * step, -span // 2 * step
            land = self.surface(left, near, span, step)
            rows, columns = np.nonzero(np.isin(land.biome, homely) & land.fertile)
            places = sorted(
                zip((left + columns * step).tolist(), (near + rows * step).tolist(), strict=True),
                key=lambda place: (place[0] ** 2 + place[1] ** 2, place),
            )
            for x, y in places:
                if cell := self._good_start(x, y):
                    return cell
        raise AssertionError("land is everywhere")

    def spawn(self) -> Cell:
        return self._spawn

    def _good_start(self, x: int, y: int) -> Cell | None:
        """Dry, open, level ground, with a tree and berries close by."""
        half = 16
        volume = self.generate(x - half, y - half, built=False)
        z = int(self.column(x, y).height)
        around = volume[z - 3 : z + 3, half - 9 : half + 10, half - 9 : half + 10]
        spot = volume[:, half - 1 : half + 2, half - 1 : half + 2]
        solid = np.array([self.blocks.states[n].block.solid for n in spot[z - 1 : z + 6].ravel()])
        level = solid[:9].all() and not solid[9:].any()
        fed = (around == self.number("berry_bush")).any()
        return (x, y, z) if level and fed and np.isin(around, self.trunks).any() else None
