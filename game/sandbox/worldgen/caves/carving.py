"""Cuts the caves of a layout out of the land, lines them, and fills and plants them."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np

from game.engine.turns import give_way
from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array
from game.sandbox.voxels.blocks import AIR, OPAQUE, WATER
from game.sandbox.worldgen.caves import figures
from game.sandbox.worldgen.caves.layout import CRYSTAL, DEEPEST, FUNGUS, KINDS, Layout, Storeys
from game.sandbox.worldgen.caves.mouths import outcrops
from game.sandbox.worldgen.caves.ores import Ores
from game.sandbox.worldgen.noise import LATTICE, scramble
from game.sandbox.worldgen.scatter import ODDS, Figures, Planter, Spots, odds, spans
from game.sandbox.worldgen.terrain import Surface, Terrain
from game.sandbox.worldgen.trees import REACH

COVER = 5  # of rock over a cave, except at a mouth
DECK = 2  # the thickness of a passage's floor, where it crosses a hall as a bridge
LEEWAY = 3  # this near a cave, one is in its biome
# A layout is as wide as the surface that trees are planted on. These cut it down to the land being
# made, with one more column all round and without.
RIM, CUT = (np.s_[..., n:-n, n:-n] for n in (REACH - 1, REACH))
INNER = np.s_[..., 1:-1, 1:-1]


def around(values: Array, combine: np.ufunc) -> Array:
    """Of each column and its eight neighbours; the outermost are left off."""
    rows = combine(combine(values[..., :-2, :], values[..., 2:, :]), values[..., 1:-1, :])
    combined: Array = combine(combine(rows[..., :-2], rows[..., 2:]), rows[..., 1:-1])
    return combined


class Caves:
    def __init__(self, terrain: Terrain, content: Content) -> None:
        self._terrain, self._blocks, blocks = terrain, content.blocks, content.blocks
        self.storeys = Storeys(terrain.noise, terrain.seed, terrain.sea, terrain.height)
        self._layout = lru_cache(4)(self.storeys.layout)
        self._ores = Ores(content, terrain.seed, terrain.sea, terrain.height)
        kinds = [content.biomes[name] for name in KINDS]
        self._floors = np.array([blocks[kind.top].number for kind in kinds], np.uint16)
        self._linings = np.array([odds(k.ores, blocks, blocks[k.soil].number) for k in kinds])
        rocks = (
            biome.rock[0] if biome.rock else "stone" if biome.dry or biome.snowy else "mossy_rock"
            for biome in terrain.biomes.values()
        )
        self._outcrops = np.array([blocks[name].number for name in rocks], np.uint16)
        standing = [odds(kind.plants, blocks) for kind in kinds]
        hanging = [odds(kind.hanging, blocks) for kind in kinds]
        self._standing = Planter(blocks, np.array(standing), hanging=False, medium=AIR)
        self._hanging = Planter(blocks, np.array(hanging), hanging=True, medium=AIR)

    @cached_property
    def _figures(self) -> Figures:
        return Figures("cave-figures", figures.cave_figures, self._blocks)

    def biome_at(self, x: int, y: int, z: int, ground: int) -> str | None:
        """None in the open, and in rock that is far from any cave."""
        if z >= ground - COVER:
            return None
        layout = self._layout(x - x % LATTICE, y - y % LATTICE, LATTICE, self.storeys.under(z + 4))
        at = np.s_[:, y % LATTICE, x % LATTICE]
        floor, roof, way = layout.floor[at], layout.roof[at], layout.way_floor[at]
        halls = (floor < roof) & (floor - LEEWAY <= z) & (z <= roof)
        ways = (layout.way_off[at] < 2) & (way - LEEWAY <= z) & (z < way + 2 * LEEWAY)
        storey = max(0, int(np.searchsorted(layout.levels.ravel(), z + LEEWAY, "right")) - 1)
        if halls.any():
            storey = int(halls.argmax())
        elif storey != DEEPEST and not ways.any():
            return None
        return KINDS[layout.kind[at][storey]]

    def _layout_under(self, x: int, y: int, surface: Surface) -> Layout:
        return self._layout(
            x, y, len(surface.height), self.storeys.under(int(surface.height.max()))
        )

    def mouths(self, x: int, y: int, surface: Surface) -> Array:
        """The columns whose ground a passage may have taken away, or its outcrop covered."""
        layout, ground = self._layout_under(x, y, surface), surface.height
        floor, roof = layout.ways(ground)
        opened = layout.surfacing & (floor < ground) & (ground <= roof + 1)
        return np.asarray(opened.any(axis=0) | np.less(*outcrops(layout, ground)).any(axis=0))

    def arch_mouths(
        self, volume: Array, x: int, y: int, wide: Surface, cleared: Callable[[], Array] | None
    ) -> None:
        """`wide` has REACH more columns on every side. No rock is raised in `cleared` columns."""
        layout, ground = self._layout_under(x - REACH, y - REACH, wide), wide.height
        low, high = (each[CUT] for each in outcrops(layout, ground))
        if not (arched := low < high).any():
            return
        arched &= ~around(wide.wet[RIM], np.logical_or) & (~cleared() if cleared else True)
        flat, high, area = volume.ravel(), np.minimum(high, len(volume) - 1), volume[0].size
        cells, columns = spans(volume, arched, low, high)
        flat[cells] = self._outcrops[wide.biome[CUT].ravel()[columns % area]]
        # The ground's own turf creeps up from behind.
        cells, columns = spans(volume, arched & (high - ground[CUT] < 4), high - 1, high)
        flat[cells] = wide.top[CUT].ravel()[columns % area]

    def carve(self, volume: Array, x: int, y: int, surface: Surface) -> None:
        """`surface` has one more column on every side."""
        side, highest = volume.shape[1], int(surface.height.max())
        lowest = around(surface.height, np.minimum)
        self._ores.add(volume, x, y, highest, lowest - 1)
        wide = self._layout(x - REACH, y - REACH, side + 2 * REACH, self.storeys.under(highest))
        # Under the lowest ground nearby, so that no water above or beside is ever reached.
        limit = (lowest - COVER).astype(np.int16)
        marks = np.arange(side)
        hashes = scramble(self._terrain.seed + 32, x + marks, y + marks[:, None])
        hashes = hashes + 7919 * np.arange(len(wide.levels))[:, None, None]
        kind, floor = wide.kind[CUT].copy(), wide.floor[CUT].copy()
        roof = np.minimum(wide.roof[CUT], limit)
        hall, flat = floor < roof, volume.ravel()

        opened = wide.floor[RIM] < wide.roof[RIM]
        low = around(wide.floor[RIM], np.minimum) - 1
        high = np.minimum(around(wide.roof[RIM], np.maximum), limit) + 1
        lined, kinds, mixed = around(opened, np.logical_or), kind.ravel(), hashes.ravel()
        for start, end in ((low, np.minimum(floor, high)), (np.maximum(roof, floor), high)):
            cells, columns = spans(volume, lined, start, end)
            chosen = mixed[columns]
            slots = (chosen + cells // side**2 * (chosen >> 12 | 1)) & ODDS - 1
            flat[cells] = self._linings[kinds[columns], slots]
        cells, columns = spans(volume, hall & (kind == FUNGUS), floor - 1, floor)
        flat[cells] = self._floors[kinds[columns]]
        flat[spans(volume, hall, floor, roof)[0]] = AIR

        give_way()
        way_floor, way_roof = self._carve_ways(volume, wide, surface, limit)
        self._fill_pools(volume, wide, opened & (wide.floor[RIM] < wide.levels), low, limit)
        self._raise_figures(volume, wide, roof * hall)
        self._plant(volume, kind, hashes, np.maximum(floor, wide.levels), roof * hall, 1)
        # Passages are nearly bare, but lights lead in from their mouths.
        inviting = way_roof > limit - 2 * COVER
        grown = inviting | (hashes >> 20 & 7 == 0)
        self._plant(
            volume, np.where(inviting, FUNGUS, kind), hashes, way_floor, way_roof * grown, 2
        )
        volume[0] = self._terrain.number("bedrock")

    def _carve_ways(
        self, volume: Array, wide: Layout, surface: Surface, limit: Array
    ) -> tuple[Array, Array]:
        flat, ground = volume.ravel(), surface.height[INNER].astype(np.int16)
        floor, roof = wide.ways(ground, slice(REACH, -REACH))
        dry = ~around(surface.wet, np.logical_or)
        roof = np.minimum(roof, np.where(wide.surfacing[CUT] & dry, ground, limit))
        bridging = (floor < roof) & (floor > wide.levels + DECK + 1)
        self._fill_gaps(volume, wide, bridging, floor - DECK, floor)
        flat[spans(volume, floor < roof, floor, roof)[0]] = AIR
        return floor, roof

    def _fill_gaps(self, volume: Array, wide: Layout, at: Array, low: Array, high: Array) -> None:
        (cells, columns), flat = spans(volume, at, low, high), volume.ravel()
        gaps = flat[cells] < OPAQUE
        flat[cells[gaps]] = self._floors[wide.kind[CUT].ravel()[columns[gaps]]]

    def _fill_pools(
        self, volume: Array, wide: Layout, pooled: Array, bed: Array, limit: Array
    ) -> None:
        """Their beds and banks are made whole first, in case a passage has come up through them."""
        if pooled.any():
            banks = around(pooled, np.logical_or)
            self._fill_gaps(volume, wide, banks, bed, np.minimum(wide.levels, limit + COVER))
            brim = np.minimum(wide.levels, limit)
            cells, columns = spans(volume, pooled[INNER], wide.floor[CUT], brim)
            lava = self._terrain.number("lava")
            volume.ravel()[cells] = np.where(columns < volume[0].size, lava, WATER)

    def _raise_figures(self, volume: Array, wide: Layout, roofs: Array) -> None:
        """Each is as large as the hall is high at its foot."""
        hall = roofs > 0
        if not (hall & ((wide.kind[CUT] == FUNGUS) | (wide.kind[CUT] == CRYSTAL))).any():
            return
        spots, marks = Spots(*(part[CUT] for part in wide.spots)), np.arange(len(volume[0])) + REACH
        near = spots.within_reach
        foot = (marks[:, None] - spots.dy * near) * len(wide.spots.dx) + marks - spots.dx * near
        kind, floor, roof, off = (
            part.reshape(len(part), -1).take(foot, axis=1)
            for part in (wide.kind, wide.floor, wide.roof, wide.way_off)
        )
        sizes = np.searchsorted(figures.HEIGHTS, roof - floor - 1) - 1
        sizes -= (sizes > 0) & (spots.hashes >> 8 & 3 == 0)
        stands = ((kind == FUNGUS) | (kind == CRYSTAL)) & (sizes >= 0) & (off > 1.2)
        stands &= hall & (spots.hashes >> 10 & 7 > 0) & (floor >= wide.levels)
        shapes = ((kind == CRYSTAL) * figures.SIZES + sizes) * figures.VARIANTS
        shapes += (spots.hashes >> 13) % figures.VARIANTS
        self._figures.stand(volume, spots, shapes, floor - figures.ROOT, roofs * stands, AIR)

    def _plant(
        self, volume: Array, kind: Array, hashes: Array, floor: Array, roof: Array, clear: int
    ) -> None:
        """They leave `clear` blocks between those that stand and those that hang."""
        room = (roof - floor - clear) // 2
        self._standing.plant(volume, kind, hashes, floor, np.minimum(room, 3))
        self._hanging.plant(volume, kind, hashes * 5 >> 2, roof - 1, room)
