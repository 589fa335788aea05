"""The far realm: islands that float among the stars, with reefs and clouds between them."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from game.sandbox.content.registry import Content
from game.sandbox.voxels.arrays import Array, Cell
from game.sandbox.voxels.blocks import AIR
from game.sandbox.worldgen.moonway import (
    DECK,
    OLD_GATE,
    PAVILION_X,
    TERRACE_X,
    Cells,
    moonway,
    shrine,
)
from game.sandbox.worldgen.noise import Octaves, chance, ramp, scramble
from game.sandbox.worldgen.terrain import Surface, Terrain

PLOT = PAVILION_X  # each square of this side holds at most one large island
# Sky light reaches 14 blocks under a roof, so a wider island would be black underneath.
NARROWEST, WIDEST, LONGEST = 7, 11, 16
LOWEST, HIGHEST = 48, 78
SHRINE_ODDS = 12  # one plot in so many has a shrine instead
ORE_SHARE, ICICLE_SHARE = 0.012, 0.035


class _Columns(NamedTuple):
    """Each array is [y, x]; where there is no land, `low` and `high` are 0."""

    low: Array
    high: Array
    biome: Array
    inland: Array


class StarSea(Terrain):
    fields: ClassVar[Mapping[str, Octaves]] = {  # type: ignore[misc]
        "shore": ((17, 1), (8, 0.4)),
        "swell": ((26, 1),),
        "crumbs": ((21, 1),),
        "drift": ((260, 1),),
    }

    def __init__(self, content: Content, realm: str, seed: int, height: int) -> None:
        super().__init__(content, realm, seed, height)
        self._species = content.species

    def spawn(self) -> Cell:
        return OLD_GATE.cell(0, 0, 2)

    def _plots(self, column: Array, row: Array) -> tuple[Array, ...]:
        """Each plot's hash, whether the way crosses it, whether it lacks an island, its height."""
        hashes = scramble(self.seed + 5, column, row)
        on_way = (row == 0) & (column >= 0) & (column * PLOT <= TERRACE_X)
        vacant = np.where(on_way, column * PLOT == TERRACE_X, (hashes >> 17) % SHRINE_ODDS == 0)
        level = np.where(on_way, DECK, LOWEST + (hashes >> 20) % (HIGHEST - LOWEST))
        return hashes, on_way, vacant, level

    def _islands(self, x: Array, y: Array, field: Mapping[str, Array]) -> tuple[Array, ...]:
        """How far each column is inside its plot's island (1 at the heart, 0 at the shore), the
        height of the land there, its depth, and its biome."""
        column, row = (x + PLOT // 2) // PLOT, (y + PLOT // 2) // PLOT
        hashes, on_way, vacant, level = self._plots(column, row)
        short, long = NARROWEST + hashes % (WIDEST - NARROWEST + 1), LONGEST - (hashes >> 3) % 5
        lengthwise = (hashes >> 6 & 1).astype(bool) & ~on_way
        short = np.where(on_way, WIDEST, short)
        inside = np.ones(hashes.shape)
        for along, plot, radius, shift in (
            (x, column, np.where(lengthwise, long, short), 7),
            (y, row, np.where(lengthwise, short, long), 12),
        ):
            play = PLOT // 2 - 3 - radius
            offset = (
                along - plot * PLOT - ~on_way * play * ((hashes >> shift & 31) / 15.5 - 1)
            ) / radius
            inside -= offset * offset
        inside += 0.24 * field["shore"]
        inside[vacant] = 0  # neither land, nor far enough from it for a reef
        hills = (1.6 + 2.6 * field["swell"]) * inside - 1.5 * ramp(-inside, -0.16, 0)
        level = level + 0.5 + hills * np.where(on_way, ramp(np.abs(y), 6, 12), 1)
        wooded = np.array([n for n, biome in enumerate(self.biomes.values()) if biome.trees])
        biome = wooded[np.where(on_way, column, hashes >> 26) % len(wooded)]
        return inside, level, 2 + short * inside * (0.7 + 1.1 * inside), biome

    def _columns(self, x: int, y: int, count: int, step: int) -> _Columns:
        field, marks = self.sample(x, y, count, step), np.arange(count) * step
        xs, ys = x + marks, y + marks[:, None]
        inside, level, depth, biome = self._islands(xs, ys, field)
        island = inside > 0
        # Reefs and clouds keep away from the islands, the way and the guardian's air.
        off_way = np.maximum(np.abs(ys) - 10, np.abs(xs - PAVILION_X) - TERRACE_X + 10)
        off_terrace = np.maximum(np.abs(ys), np.abs(xs - TERRACE_X)) - 20
        room = ramp(-inside, 0.2, 0.8) * ramp(np.minimum(off_way, off_terrace), 0, 6)
        crumb, cloudy = np.abs(field["crumbs"]) * room - 0.69, field["crumbs"] < 0
        afloat = (LOWEST + HIGHEST) / 2 + np.round(12 * field["drift"]) + 6 * crumb + 4 * cloudy
        high = np.where(island, level, afloat).astype(np.intp)
        jagged = 0.75 + 0.5 * chance(self.seed + 6, xs, ys)
        depth = np.where(island, depth * jagged, 1 + crumb * np.where(cloudy, 10, 26 * jagged))
        land = island | (crumb > 0)
        small = np.where(cloudy, self.playing("cloud"), self.playing("reef"))
        biome = np.where(land, np.where(island, biome, small), self.playing("void"))
        clear = (np.abs(ys) > 7) | (off_way > 0)
        inland = np.where(island, inside > 0.3, land) & clear
        return _Columns((high - depth.astype(np.intp)) * land, high * land, biome, inland)

    def surface(self, x: int, y: int, count: int, step: int = 1) -> Surface:
        _, high, biome, inland = self._columns(x, y, count, step)
        return Surface(high, biome, self.tops[biome], self.soils[biome], inland, 0 * high)

    def ground(self, x: int, y: int, surface: Surface, step: int) -> Array:
        low, high, biome, _ = self._columns(x, y, len(surface.height) - 2, step)
        z = np.arange(self.height)[:, None, None]
        volume: Array = ((z >= low) & (z < high)) * self.soils[biome]
        row, column = np.nonzero(high)
        volume[high[row, column] - 1, row, column] = self.tops[biome[row, column]]
        if step == 1:
            z, row, column = np.nonzero(volume == self.number("moon_rock"))
            hashes = chance(self.seed + 7, x + column, (y + row) * 256 + z)
            ore, hung = hashes < ORE_SHARE, (hashes > 1 - ICICLE_SHARE) & (z == low[row, column])
            volume[z[ore], row[ore], column[ore]] = self.number("star_ore")
            volume[z[hung] - 1, row[hung], column[hung]] = self.number("star_icicle")
        return volume

    def _table(self, cells: Cells) -> Array:
        return np.array([(*cell, self.number(name)) for cell, name in cells.items()])

    @cached_property
    def _buildings(self) -> tuple[Array, Array]:
        return self._table(moonway(self._species)), self._table(shrine())

    def furnish(self, volume: Array, x: int, y: int, step: int) -> None:
        span, (way, one_shrine) = volume.shape[1] * step, self._buildings
        column, row = np.meshgrid(
            *(np.arange(at // PLOT, (at + span) // PLOT + 2) for at in (x, y))
        )
        _, on_way, vacant, level = self._plots(column, row)
        sites = np.stack((column * PLOT, row * PLOT, level, 0 * level), -1)[vacant & ~on_way]
        built = np.concatenate((way, *(one_shrine + site for site in sites)))
        across, along, z, states = (built - (x, y, 0, 0)).T
        here = (np.minimum(across, along) >= 0) & (np.maximum(across, along) < span)
        here &= (states != AIR) if step > 1 else True
        volume[z[here], along[here] // step, across[here] // step] = states[here]
