"""Chooses where in a region a structure stands, from a coarse survey of the bare land."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.sandbox.content.registry import Content
from game.sandbox.content.structures import Ground, Placing
from game.sandbox.voxels.arrays import Array
from game.sandbox.worldgen.noise import chance
from game.sandbox.worldgen.terrain import Surface, Terrain

SURVEY = 16  # blocks between the columns by which a site is chosen
SHEET = 512  # the side of what is surveyed at once
ROUGHEST = 3.0  # of a village: blocks from the mean height, on average
TRIES = 24


def _sliding(values: Array, side: int, combine: np.ufunc) -> Array:
    """Over every square of that side."""
    for _ in range(2):
        count = len(values) - side + 1
        values = combine.reduce([values[n : n + count] for n in range(side)]).T
    return values


class Surveyor:
    def __init__(self, wild: Terrain, content: Content) -> None:
        self._wild, self._content = wild, content
        self.survey = lru_cache(512)(self._survey)
        self.styles = cache(self._styles)
        self._measured = lru_cache(128)(self._measure)

    def _survey(self, x: int, y: int, region: int) -> Surface:
        """Regions of all sizes are cut from the same sheets, so no land is surveyed twice."""
        if (x % SHEET, y % SHEET, region) == (0, 0, SHEET):
            return self._wild.surface(x, y, SHEET // SURVEY, SURVEY)
        lefts, nears = (range(at - at % SHEET, at + region, SHEET) for at in (x, y))
        sheets = [[self.survey(left, near, SHEET) for left in lefts] for near in nears]
        rows, columns = (
            slice(at % SHEET // SURVEY, (at % SHEET + region) // SURVEY) for at in (y, x)
        )
        parts = range(len(Surface._fields))
        whole = (np.vstack([np.hstack([each[n] for each in row]) for row in sheets]) for n in parts)
        return Surface(*(part[rows, columns] for part in whole))

    def _styles(self, kind: str) -> list[str | None]:
        """By the number of a biome."""
        return [self._content.style_for(kind, name) for name in self._wild.biome_ids]

    def ranked(
        self, kind: str, placing: Placing, x: int, y: int
    ) -> Iterator[tuple[int, int, str | None]]:
        """The corners of the sites that suit it in the region at x, y, the best first.

        Each comes with the style of the biome at its middle.
        """
        land, side = self.survey(x, y, placing.region), placing.span // SURVEY + 1
        count, styles = len(land.height) - side + 1, self.styles(kind)
        biomes = land.biome[side // 2 :, side // 2 :][:count, :count]
        styled = np.array([style is not None for style in styles])[biomes]
        if not styled.any():
            return
        if isinstance(placing.site, Ground):
            fit, score = self._judge(placing.site, self._measured(x, y, placing.region, side))
            marks = np.arange(count) * SURVEY
            score = score + chance(self._wild.seed + len(kind), x + marks, y + marks[:, None])
        else:
            fit, score = self._gentleness(land, side, styles)
        rim = placing.margin // SURVEY
        rows, columns = np.nonzero((fit & styled)[rim : count - rim, rim : count - rim])
        rows, columns = rows + rim, columns + rim
        order = np.argsort(score[rows, columns], kind="stable").tolist()
        for best in order[:TRIES] if isinstance(placing.site, Ground) else order:
            row, column = rows.item(best), columns.item(best)
            yield x + column * SURVEY, y + row * SURVEY, styles[biomes[row, column]]

    def _measure(self, x: int, y: int, region: int, side: int) -> dict[str, Array]:
        """Each measure of `Ground`, for every site of that side."""
        land = self.survey(x, y, region)
        height, count = land.height, len(land.height) - side + 1
        middle = height[side // 2 :, side // 2 :][:count, :count]
        core = _sliding(height, 3, np.maximum) - _sliding(height, 3, np.minimum)
        return {
            "relief": _sliding(height, side, np.maximum) - _sliding(height, side, np.minimum),
            "core": core[side // 2 - 1 :, side // 2 - 1 :][:count, :count],
            "rise": middle - _sliding(height, side, np.add) / (side * side),
            "altitude": middle - self._wild.sea,
            "depth": (land.water - height)[side // 2 :, side // 2 :][:count, :count],
            "wet": 100 * _sliding(land.wet.astype(np.intp), side, np.add) / (side * side),
        }

    @staticmethod
    def _judge(ground: Ground, measures: dict[str, Array]) -> tuple[Array, Array]:
        fit = np.ones(measures["wet"].shape, bool)
        for name, values in measures.items():
            if limits := getattr(ground, name):
                fit &= (values >= limits[0]) & (values <= limits[1])
        score = np.zeros(fit.shape)
        for name, weight in ground.prefer.items():
            score -= weight * measures[name]
        return fit, score

    def _gentleness(
        self, land: Surface, side: int, styles: list[str | None]
    ) -> tuple[Array, Array]:
        """Level dry land, all the better for one biome and some water nearby."""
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
        fit = (rough < ROUGHEST) & (flooded[:, :, 2:-2, 2:-2].sum(axis=(2, 3)) < 3)
        return fit & ~flooded[:, :, side // 2, side // 2], score
