"""Where structures are. Each kind has a grid of regions, with at most one in each.

A structure is planned whole, from the seed and the bare land alone, and then cut to whatever is
being generated. That is why it comes out the same in any order of loading.
"""

import math
import threading
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.sandbox.content.registry import Content
from game.sandbox.content.structures import StructureKind
from game.sandbox.voxels.arrays import Cell
from game.sandbox.worldgen.structures.blueprints import Drafter
from game.sandbox.worldgen.structures.choices import Chooser
from game.sandbox.worldgen.structures.plot import TALLEST, Plot, Site, Structure
from game.sandbox.worldgen.structures.relics import build_ruin, build_tomb
from game.sandbox.worldgen.structures.village import Village
from game.sandbox.worldgen.terrain import Terrain

SPAWN_CLEARANCE = 72  # 64 blocks stay wild, and a felled tree's crown reaches further than its site
SURVEY = 16  # blocks between the columns by which a village's site is chosen
ROUGHEST = 3.0  # blocks from the mean height, on average


class Grid(NamedTuple):
    region: int
    span: int  # of a site
    coarsest: int  # the step of the furthest land that shows it


# Where sites overlap, the earlier kind has the place.
GRIDS: dict[StructureKind, Grid] = {
    "village": Grid(448, 112, 16),
    "tomb": Grid(256, 72, 2),
    "ruin": Grid(208, 32, 4),
}


class Atlas:
    """Safe to use from several threads: all that it remembers can be worked out again."""

    def __init__(self, wild: Terrain, content: Content) -> None:
        self._wild, self._content = wild, content
        self.site = lru_cache(4096)(self._site)
        self._planned = lru_cache(96)(self._structure)
        self._lock_of = lru_cache(96)(lambda site: threading.Lock())

    def structure(self, site: Site) -> Structure | None:
        with self._lock_of(site):  # or the land's thread and the meshes' would both plan it
            return self._planned(site)

    @cached_property
    def spawn(self) -> Cell:
        return self._wild.spawn()

    @cached_property
    def drafter(self) -> Drafter:
        return Drafter(self._content)

    def sites(self, kind: StructureKind, x: int, y: int, span: int) -> Iterator[Site]:
        """Those that overlap a square."""
        region = GRIDS[kind].region
        for row in range(y // region, (y + span - 1) // region + 1):
            for column in range(x // region, (x + span - 1) // region + 1):
                if (site := self.site(kind, column, row)) and site.gap(x, y, span) < 0:
                    yield site

    def within(self, x: int, y: int, span: int, step: int = 1) -> Iterator[Structure]:
        for kind, grid in GRIDS.items():
            if step <= grid.coarsest:
                yield from filter(None, map(self.structure, self.sites(kind, x, y, span)))

    def nearest(
        self, kind: StructureKind, x: int, y: int, reach: int, style: str = ""
    ) -> Structure | None:
        radius = GRIDS[kind].region // 2
        while radius < 2 * reach:
            sites = self.sites(kind, x - radius, y - radius, 2 * radius)
            away = {s: math.hypot(s.x + s.span / 2 - x, s.y + s.span / 2 - y) for s in sites}
            for site in sorted(away, key=lambda site: away[site]):
                near = away[site] <= min(radius, reach)
                found = self.structure(site) if near and self._may_be(site, style) else None
                if found and style in ("", found.style):
                    return found
            radius *= 2
        return None

    def _may_be(self, site: Site, style: str) -> bool:
        """Far quicker than planning it."""
        middle = site.x + site.span // 2, site.y + site.span // 2
        return (
            not style or self._content.style_for(site.kind, self._wild.biome_at(*middle)) == style
        )

    def _site(self, kind: StructureKind, column: int, row: int) -> Site | None:
        region, span, _ = GRIDS[kind]
        rng = Chooser(self._wild.seed, kind, column, row)
        if kind == "village":
            return self._survey(column * region, row * region)
        x, y = (at * region + 4 * rng.between(0, (region - span) // 4) for at in (column, row))
        return Site(kind, x, y, span)

    def _survey(self, x: int, y: int) -> Site | None:
        """The gentlest dry land in a region, all the better for one biome and some water nearby."""
        wild, (region, span, _) = self._wild, GRIDS["village"]
        land, side = wild.surface(x, y, region // SURVEY, SURVEY), span // SURVEY + 1
        styles = [self._content.style_for("village", name) for name in wild.biome_ids]
        numbers = np.array([styles.index(style) if style else -1 for style in styles])[land.biome]
        heights, biomes = (sliding_window_view(a, (side, side)) for a in (land.height, numbers))
        core = heights[:, :, 2:-2, 2:-2]
        middle = heights[:, :, side // 2, side // 2, None, None]
        style = biomes[:, :, side // 2, side // 2]
        rough = np.abs(core - middle).sum(axis=(2, 3)) / core[0, 0].size
        flooded = sliding_window_view(land.wet, (side, side))
        wet = flooded.sum(axis=(2, 3))
        foreign = (biomes != style[:, :, None, None]).sum(axis=(2, 3))
        score = rough + 0.03 * foreign + 0.04 * np.abs(wet - 4)
        appeals = [self._content.styles[name].appeal if name else 0 for name in styles]
        score -= np.array(appeals)[style]
        fit = (style >= 0) & (rough < ROUGHEST) & (flooded[:, :, 2:-2, 2:-2].sum(axis=(2, 3)) < 3)
        rows, columns = np.nonzero(fit & ~flooded[:, :, side // 2, side // 2])
        for best in np.argsort(score[rows, columns], kind="stable").tolist():
            site = Site(
                "village", x + columns.item(best) * SURVEY, y + rows.item(best) * SURVEY, span
            )
            if site.gap(*self.spawn[:2]) > SPAWN_CLEARANCE:
                return site
        return None

    def _structure(self, site: Site) -> Structure | None:
        wild, (kind, x, y, span) = self._wild, site
        earlier = list(GRIDS)[: list(GRIDS).index(kind)]
        if site.gap(*self.spawn[:2]) <= SPAWN_CLEARANCE or any(
            any(self.sites(other, x, y, span)) for other in earlier
        ):
            return None
        land = wild.surface(x, y, span)
        middle = slice(span // 4, -span // 4)
        counts = np.bincount(land.biome[middle, middle].ravel())
        commonest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        styles = (self._content.style_for(kind, wild.biome_ids[biome]) for biome in commonest)
        style = next(filter(None, styles), None)
        if not style or land.height[middle, middle].max() + TALLEST > wild.height:
            return None
        plot, rng = Plot(site, land, wild.height, self.drafter, style), Chooser(wild.seed, *site)
        if kind == "village":
            return Village(plot, rng, self._content.species).build()
        return build_tomb(plot, rng) if kind == "tomb" else build_ruin(plot, rng)
